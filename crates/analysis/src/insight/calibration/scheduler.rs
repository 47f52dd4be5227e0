//! From the experiments on frames and turns to a frame rate, a headroom and a background load.

use super::result::Measurements;
use super::{Settings, rounded};
use tickscope_base::limits::BACKGROUND_LOAD;
use tickscope_model::scenario::{ArmaSettings, Budget};

/// In milliseconds: a cycle, and what a background script takes of it.
pub const BUDGET: f64 = 3.0;
const TURN: f64 = 0.5;
/// Less free time than this, in milliseconds, cannot be told from none.
const LEAST_FREE: f64 = 0.1;

/// Gives the frame rate. The switches must be settled.
pub fn fit(measured: &Measurements, settings: &mut Settings) -> Option<f64> {
    let is_shared = settings.budget != Some(Budget::PerScript);
    settings.background_load = load(measured, is_shared).map(|load| (load.round() as u32).min(BACKGROUND_LOAD));
    let mut frame = *measured.get("frame")?.first().filter(|length| **length > 0.0)?;
    if let Some(&[burdened, burden]) = measured.get("burdened") {
        // The part of the burden that did not lengthen the frame is the headroom that other scripts had left.
        let others = TURN * f64::from(settings.background_load.unwrap_or(0));
        let used = if is_shared { others.min(BUDGET) } else { others };
        let free = (frame + burden - burdened).max(0.0);
        if free < LEAST_FREE && used > 0.0 {
            // Their work has lengthened the frame too, by as much as it exceeds the usual headroom.
            frame = (frame - (used - ArmaSettings::default().headroom_ms).max(0.0)).max(1.0);
        } else {
            settings.headroom_ms = Some((10.0 * (free + used).min(frame).min(1000.0)).round() / 10.0);
        }
    }
    Some(rounded(1000.0 / frame, 3).clamp(1.0, 1000.0))
}

fn load(measured: &Measurements, is_shared: bool) -> Option<f64> {
    let &[others, frames_a_turn] = measured.get("turns")? else { return None };
    if !is_shared {
        return Some(others);
    }
    let by_effect = match measured.get("slice") {
        _ if frames_a_turn > 1.02 => frames_a_turn * BUDGET / TURN,
        // A light load leaves every script a turn in each frame, and shows only in what a busy one is left with.
        Some(&[slice, frames]) => (BUDGET * frames - slice).max(0.0) / TURN,
        _ => return None,
    };
    // A script that is cut off needs a second turn, so a cycle serves six or seven. The count settles that, if it fits.
    Some(if (0.9 * by_effect..=1.25 * by_effect + 1.0).contains(&others) && by_effect >= 0.5 {
        others
    } else {
        by_effect
    })
}
