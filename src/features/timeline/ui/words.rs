//! The timeline in words, for tooltips and screen readers.

use super::selection::Target;
use crate::features::timeline::{Frames, Slice, Strip, View};
use crate::web::format::{count, duration, plural};
use tickscope_model::trace::TurnEnd;

pub fn summary(view: &View) -> String {
    let (Some(first), Some(last)) = (view.frames.first(), view.frames.last()) else { return "No frames yet.".into() };
    let (from, to) = (count(first.numbers.start), count(last.numbers.end - 1));
    let mut text = format!("{} of the run, frames {from} to {to}.", duration(view.shown.length));
    let overran = view.frames.iter().map(|frames| frames.peak).filter(|peak| peak.overran);
    if let Some(peak) = overran.max_by_key(|peak| peak.length) {
        text += &format!(" The longest is frame {}, at {}.", count(peak.longest), duration(peak.length));
    }
    for (is_finding, noun) in [(true, "finding"), (false, "input")] {
        let markers = view.markers.iter().filter(|marker| marker.is_finding == is_finding);
        text += &format!(" {}.", plural(markers.map(|marker| 1 + marker.others).sum(), noun));
    }
    if !view.arrows.is_empty() {
        let about = if view.messages_per_arrow > 1 { "About " } else { "" };
        text += &format!(" {about}{}.", plural(view.arrows.len() as u32 * view.messages_per_arrow, "message"));
    }
    text
}

/// A heading, and what stands under it.
pub fn about(target: &Target, view: &View) -> Option<[String; 2]> {
    Some(match target {
        Target::Marker(marker) => {
            let kind = if marker.is_finding { "Finding" } else { "Input" };
            let more = if marker.others > 0 { format!(", and {} more", count(marker.others)) } else { String::new() };
            [format!("{kind} in frame {}{more}", count(marker.frame)), marker.text.to_string()]
        }
        Target::Frames(frames) => about_frames(frames, view),
        Target::Step(step) => {
            let point = step.point.map_or("Step".into(), |point| format!("Timing point {point}"));
            [point, format!("{}{}", step.label, if step.is_skipped { " (skipped)" } else { "" })]
        }
        Target::Lane(_) => view.hovered.as_ref().map(|slice| [slice.name.to_string(), about_slice(slice, view)])?,
    })
}

pub fn about_slice(slice: &Slice, view: &View) -> String {
    let on = slice.machine_name.map(|name| format!(" on {name}")).unwrap_or_default();
    let mut text = format!("Frame {}{on}: ", count(slice.frame));
    if let Some((asked, late)) = slice.woke {
        let late = if late == 0 { "on time".into() } else { duration(late) + " late" };
        text += &format!("woke {late} from a {} sleep, ", duration(asked));
    }
    text += &if view.has_costs { format!("ran {}, ", duration(slice.time.length)) } else { "ran, ".into() };
    text + &match slice.end {
        TurnEnd::Finished => "finished".into(),
        TurnEnd::CutOff => "was cut off".into(),
        TurnEnd::Slept(sleep) => format!("asked to sleep {}", duration(sleep.asked)),
        TurnEnd::StillAsleep | TurnEnd::Waiting => "then waited".into(),
        TurnEnd::Terminated => "was terminated".into(),
        TurnEnd::Failed => String::from("failed"),
    }
}

fn about_frames(Frames { numbers, peak, .. }: &Frames, view: &View) -> [String; 2] {
    let (heading, mut text) = match numbers.len() {
        1 => (format!("Frame {}", count(numbers.start)), String::new()),
        _ => (format!("Frames {} to {}", count(numbers.start), count(numbers.end - 1)), "Up to ".into()),
    };
    text += &duration(peak.length);
    if view.has_costs {
        text += &format!(", with {} of scripts", duration(peak.work));
    }
    if peak.overran {
        text += ". Longer than the frame rate allows";
    }
    if let Some(Strip::Hordes { .. }) = view.strip {
        text += &format!(". {} living, {} incoming", count(peak.living), count(peak.units - peak.living));
    }
    [heading, text]
}
