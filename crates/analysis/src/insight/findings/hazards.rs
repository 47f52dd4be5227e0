//! The findings that an engine saw as they happened, put into words.

use ecow::eco_format;

use super::{Found, Kind};
use tickscope_base::hazard::Hazard;
use tickscope_model::trace::Trace;

pub fn find(trace: &Trace, last: u32, found: &mut Found) {
    for (frame, sighting) in trace.sightings().iter().filter(|(frame, _)| *frame <= last) {
        let (kind, message) = match &sighting.hazard {
            Hazard::LostUpdate { variable, read, found, written } => {
                let message = if [read, found, written].iter().any(|value| value.is_empty()) {
                    eco_format!(
                        "Another script changed {variable} after this one read it. This write in frame {frame} builds on the old value, so that change is lost"
                    )
                } else {
                    eco_format!(
                        "This script read {variable} as {read}, and another then changed it to {found}. This write of {written} in frame {frame} builds on the {read}, so that change is lost"
                    )
                };
                (Kind::Race, message)
            }
            Hazard::LoopCap { passes } => (
                Kind::LoopCap,
                eco_format!(
                    "This unscheduled `while` left after {passes} passes in frame {frame}, whatever its condition"
                ),
            ),
            Hazard::StaleDraw { member, read, rendered } => (
                Kind::StaleRead,
                eco_format!(
                    "This read {member} as {read} and drew with it, but it was {rendered} when frame {frame} was rendered"
                ),
            ),
        };
        found.add(kind, Some(sighting.span), *frame, 0, || message);
    }
}
