//! Turns the hordes of an Arma frame into their view model.

mod look;
pub mod picture;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "wasm32")]
pub(crate) mod ui;
mod view;
mod words;

pub use look::{Look, renumbered};
pub use view::*;
pub use words::state_name;

use super::arma::ArmaView;
use crate::session::scene::Scene;
use tickscope_model::scenario::HordeOption;
use tickscope_model::trace::FrameSummary;
use tickscope_model::trace::horde::{Controller, History, HordeFrame, HordeTotals};
use tickscope_model::trace::network::MachineId;

const MOST_POINTS: usize = 300;

pub(crate) fn view(scene: Scene, frame: &HordeFrame, scheduler: ArmaView) -> HordeView {
    let (now, is_server) = (scene.summary(), scene.machine == MachineId::SERVER);
    let is_steady = scheduler.is_summary;
    let row = |(controller, history): (&Controller, &History)| {
        let Controller { number, state, wave, remaining, living, incoming, skipped, ref options, .. } = *controller;
        let progress = Progress { wave, remaining, counts: HordeTotals { living, incoming, skipped } };
        let waves = options[HordeOption::Waves] as u32;
        ControllerRow {
            number,
            state,
            // An edit may set fewer waves than have begun, and then the present one is the last.
            waves: if waves == 0 { 0 } else { waves.max(wave) },
            limit: options[HordeOption::MaxAlive] as u32,
            progress,
            reason: words::reason(controller, history, is_steady),
        }
    };
    let shown =
        frame.controllers.iter().cloned().zip(&frame.histories).filter(|(controller, _)| !controller.is_removed);
    let (controllers, histories) = shown.unzip();
    let frame = HordeFrame { controllers, histories, ..frame.clone() };
    let controllers: Vec<_> = frame.controllers.iter().zip(&frame.histories).map(row).collect();
    HordeView {
        spoken: match is_server {
            true => words::spoken(&controllers, now.horde, frame.jobs.len()),
            false => picture::words::summary(&frame, false),
        },
        is_server,
        totals: now.horde,
        controllers,
        pass: frame.pass.as_ref().map(|pass| PassView {
            frame: pass.frame,
            gap: pass.gap,
            age: now.game_time.saturating_sub(pass.at),
            steps: words::steps(pass, &frame.controllers),
        }),
        chart: chart(&scene.trace.frames()[1..]),
        scheduler,
        frame,
    }
}

/// Takes the words from an earlier view, so that they stand long enough to read. The map and the counts move on.
pub(crate) fn hold_words(view: &mut HordeView, sample: &HordeView) {
    for (row, earlier) in view.controllers.iter_mut().zip(&sample.controllers) {
        if (row.number, row.state) == (earlier.number, earlier.state) {
            row.reason.clone_from(&earlier.reason);
        }
    }
    view.pass.clone_from(&sample.pass);
}

fn chart(frames: &[FrameSummary]) -> Chart {
    // With a power of two, the points stay put as the run grows.
    let stride = frames.len().div_ceil(MOST_POINTS).next_power_of_two();
    let peak = |most: HordeTotals, frame: &FrameSummary| HordeTotals {
        living: most.living.max(frame.horde.living),
        incoming: most.incoming.max(frame.horde.incoming),
        skipped: most.skipped.max(frame.horde.skipped),
    };
    let points = frames.chunks(stride).map(|frames| frames.iter().fold(HordeTotals::default(), peak));
    Chart { points: points.collect(), stride: stride as u32 }
}
