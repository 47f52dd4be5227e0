//! The findings that an engine saw as they happened, put into words.

use ecow::{EcoString, eco_format};

use super::{Finding, Found, Kind, SERVER_OWNS};
use tickscope_base::hazard::{Clash, Hazard, Loss};
use tickscope_model::trace::Trace;
use tickscope_model::trace::network::MachineId;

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
            Hazard::CrossedUpdate { variable, sent, other, coming, clash } => {
                let with =
                    |word, value: &str| if value.is_empty() { "".into() } else { eco_format!(" {word} {value}") };
                let (sent, coming) = (with("as", sent), with("to", coming));
                let rest = match clash {
                    Clash::Overwriting => {
                        "is still on its way here. Each overwrites the other, so one of the two changes is lost"
                    }
                    Clash::Alike => {
                        "is still on its way here. Both came to the same value, so the two changes count as one"
                    }
                    Clash::AtServer => "has gone to the server alone. This overwrites it there, so it is lost",
                };
                let message =
                    eco_format!("This sends {variable}{sent} in frame {frame}, while {other}'s change{coming} {rest}");
                (Kind::Race, message)
            }
            Hazard::LoopCap { passes } => (
                Kind::LoopCap,
                eco_format!(
                    "This unscheduled `while` left after {passes} passes in frame {frame}, whatever its condition"
                ),
            ),
            Hazard::StaleDraw { member, read, rendered, frame } => (
                Kind::StaleRead,
                eco_format!(
                    "This read {member} as {read} and drew with it, but it was {rendered} when frame {frame} was rendered"
                ),
            ),
            Hazard::LostWrite { loss, member, frame } => (Kind::LostWrite, lost_write(*loss, member, *frame)),
            Hazard::ClearedRead { member, held: Some(held) } => (
                Kind::ClearedRead,
                eco_format!(
                    "{member} held {held} until step 15 of frame {frame} cleared it, and this read came after that"
                ),
            ),
            Hazard::ClearedRead { member, held: None } => (
                Kind::ClearedRead,
                eco_format!("This read {member} in frame {frame}, after a wait had let the event and its data go"),
            ),
            Hazard::SecondWaitdraw => (
                Kind::SecondWaitdraw,
                eco_format!(
                    "This script had already resumed from `Waitdraw` in frame {frame}, so this one acts as `Waitframe`"
                ),
            ),
            Hazard::EarlyCount { missed, frame, arrival } => (
                Kind::EarlyCount,
                eco_format!(
                    "This looked for enemies in frame {frame} and not again, so it missed the {missed} that arrived in frame {arrival}"
                ),
            ),
        };
        // Some hazards can only be told a little after the frame in which the script went wrong.
        let cause = match sighting.hazard {
            Hazard::StaleDraw { frame, .. } | Hazard::LostWrite { frame, .. } => frame,
            // The playhead cannot stand on start-up.
            Hazard::EarlyCount { frame, .. } => frame.max(1),
            _ => *frame,
        };
        let remedy = if let Hazard::CrossedUpdate { .. } = sighting.hazard { SERVER_OWNS } else { kind.remedy() };
        found.add_first(Finding {
            kind,
            machine: MachineId::SERVER,
            span: sighting.span,
            frame: cause,
            message,
            remedy,
        });
    }
}

fn lost_write(loss: Loss, member: &str, frame: u32) -> EcoString {
    match loss {
        Loss::Button => eco_format!(
            "This set {member} in frame {frame}, and step 2 read the buttons afresh before the Hero or a script had used it"
        ),
        Loss::Sword => {
            eco_format!(
                "This set the sword's {member} in frame {frame}, and step 16 then put the sword back in the Hero's hand"
            )
        }
        Loss::Draw => {
            eco_format!("This drew after frame {frame} was rendered, and step 0 of the next cleared the draw")
        }
    }
}
