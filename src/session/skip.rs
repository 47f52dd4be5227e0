//! Finding the next frame in which something happens, so that a long wait is passed in one step.

use rustc_hash::FxHashSet;

use super::run::Run;
use tickscope_base::ScriptId;
use tickscope_model::trace::network::{Delivery, MachineId, MessageKind};
use tickscope_model::trace::{ScriptKind, Trace, Turn, TurnEnd};

/// It gives up after this many frames, which is over an hour at 50 FPS. Any other request stops it sooner.
const MOST_FRAMES: u32 = 200_000;

#[derive(Clone, Copy)]
pub struct Skip {
    /// The last frame that was passed over.
    pub frame: u32,
    pub limit: u32,
    /// A machine whose next frame is all that is waited for.
    awaited: Option<MachineId>,
}

impl Skip {
    pub fn after(frame: u32) -> Self {
        Self { frame, limit: frame.saturating_add(MOST_FRAMES), awaited: None }
    }

    pub fn to_next_frame_of(machine: MachineId, frame: u32) -> Self {
        Self { awaited: Some(machine), ..Self::after(frame) }
    }

    /// Gives the frame to stop at, or nothing if the time ran out first.
    pub fn search(&mut self, run: &mut Run, mut has_time: impl FnMut() -> bool) -> Option<u32> {
        loop {
            if self.frame >= run.clamp(self.limit) {
                return Some(self.frame);
            } else if self.frame >= run.frontier() {
                run.look_ahead();
            } else {
                self.frame += 1;
                if self
                    .awaited
                    .map_or_else(|| has_event(run, self.frame), |it| !run.frames_in(it, self.frame).is_empty())
                {
                    return Some(self.frame);
                }
            }
            if !has_time() {
                return None;
            }
        }
    }
}

fn has_event(run: &Run, step: u32) -> bool {
    run.scenario.actions.binary_search_by_key(&step, |action| action.frame).is_ok()
        || run.trace.machines().any(|(machine, own)| run.frames_in(machine, step).any(|frame| is_eventful(own, frame)))
        || has_new_variable(&run.trace, step)
}

/// Whether a variable arrives that did not arrive in the step before. A call shows as the script that it starts.
fn has_new_variable(trace: &Trace, step: u32) -> bool {
    let (all, name) = (trace.deliveries(), |(_, it): &(u32, Delivery)| it.message.name.clone());
    let before = |step| all.partition_point(|(handled_in, _)| *handled_in < step);
    let earlier: FxHashSet<_> = all.range(before(step - 1)..before(step)).map(name).collect();
    let mut arrived = all.range(before(step)..before(step + 1));
    arrived.any(|it| it.1.message.kind == MessageKind::Variable && !earlier.contains(&name(it)))
}

/// What only repeats from frame to frame is no event: a false condition, a handler's call, more of the same work.
fn is_eventful(trace: &Trace, frame: u32) -> bool {
    let info = |script: ScriptId| &trace.scripts()[script.0 as usize];
    let is_event = |turn: &Turn| match (turn.end, info(turn.script).kind) {
        _ if info(turn.script).is_background() => false,
        (TurnEnd::StillAsleep, _) => false,
        // It has woken, or begun, if it was not already at work.
        (TurnEnd::CutOff, _) => previous(trace, frame, turn).is_none_or(|before| before.end != TurnEnd::CutOff),
        (TurnEnd::Waiting, _) => previous(trace, frame, turn).is_none_or(|before| before.span != turn.span),
        (_, ScriptKind::Handler) => trace.end_of(turn.script).is_some_and(|end| end.frame == frame),
        _ => true,
    };
    // A dropped frame cannot be judged, so it is not passed over.
    frame < trace.first_kept_frame()
        || trace.log().binary_search_by_key(&frame, |entry| entry.frame).is_ok()
        || trace.diagnostics().binary_search_by_key(&frame, |seen| seen.first_frame).is_ok()
        || trace.scripts().binary_search_by_key(&frame, |script| script.created_frame).is_ok()
        || trace.frames()[frame as usize].horde != trace.frames()[frame as usize - 1].horde
        || trace.turns(frame).iter().any(is_event)
}

/// The same script's last turn in an earlier frame.
fn previous<'a>(trace: &'a Trace, frame: u32, turn: &Turn) -> Option<&'a Turn> {
    let mut earlier = (trace.first_kept_frame()..frame).rev().flat_map(|frame| trace.turns(frame));
    earlier.find(|other| other.script == turn.script)
}
