//! The state of a frame in words, for those who cannot see the queue.

use super::{Cycle, ScriptRow, TurnResult};
use tickscope_base::clock::{MILLISECOND, Nanos};
use tickscope_model::trace::TurnEnd;
use tickscope_model::trace::arma::ArmaFrame;

pub fn state(cycle: &Cycle, current: Option<&ScriptRow>, frame: &ArmaFrame) -> String {
    let milliseconds = |time: Nanos| format!("{:.2} milliseconds", time as f64 / MILLISECOND as f64);
    if let Some(ScriptRow { name, outcome: TurnResult::Turn { time, end }, .. }) = current {
        let ending = match end {
            TurnEnd::Finished => "finished",
            TurnEnd::CutOff => "was cut off",
            TurnEnd::Slept(_) => "went to sleep",
            TurnEnd::StillAsleep => "is still asleep",
            TurnEnd::Waiting => "is waiting for its condition",
            TurnEnd::Terminated => "was terminated",
            TurnEnd::Failed => "failed",
        };
        return format!("{name} ran for {} and {ending}.", milliseconds(time.end - time.start));
    }
    match frame.queue.first() {
        None => "The queue is empty.".into(),
        Some(first) => {
            let (served, queued, used) = (cycle.served, cycle.queued, milliseconds(cycle.used));
            format!("{served} of {queued} had a turn, in {used}. {} was first.", first.name)
        }
    }
}
