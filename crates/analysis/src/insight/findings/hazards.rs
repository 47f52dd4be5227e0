//! The findings that an engine saw as they happened, put into words.

use ecow::eco_format;

use super::{Found, Kind};
use tickscope_base::hazard::Hazard;
use tickscope_model::trace::Trace;

pub fn find(trace: &Trace, last: u32, found: &mut Found) {
    for (frame, sighting) in trace.sightings().iter().filter(|(frame, _)| *frame <= last) {
        let (kind, message) = match &sighting.hazard {
            Hazard::LostUpdate { variable, read, found } => {
                let change = if read.is_empty() || found.is_empty() {
                    "".into()
                } else {
                    eco_format!(" from {read} to {found}")
                };
                let message = eco_format!(
                    "This script read {variable} and was cut off. Another changed it{change}, and this write in frame {frame} undoes that"
                );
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
