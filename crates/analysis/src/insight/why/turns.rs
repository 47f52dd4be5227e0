//! Finding one script's turns in a trace.

use tickscope_base::ScriptId;
use tickscope_base::clock::Nanos;
use tickscope_model::trace::{Trace, Turn, TurnEnd};

#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub frame: u32,
    /// Among the frame's listed turns.
    pub index: usize,
    pub turn: &'a Turn,
}

impl<'a> Found<'a> {
    pub fn previous(self, trace: &'a Trace) -> Option<Self> {
        before(trace, self.turn.script, self.frame, self.index)
    }

    pub fn is_last(self) -> bool {
        matches!(self.turn.end, TurnEnd::Finished | TurnEnd::Terminated | TurnEnd::Failed)
    }
}

/// The script's first turn in or after `frame`.
pub fn from(trace: &Trace, script: ScriptId, frame: u32) -> Option<Found<'_>> {
    (frame..=trace.last_frame()).find_map(|frame| {
        let (index, turn) = trace.turns(frame).iter().enumerate().find(|(_, turn)| turn.script == script)?;
        Some(Found { frame, index, turn })
    })
}

/// The script's last turn before the one at `index` in `frame`.
pub fn before(trace: &Trace, script: ScriptId, frame: u32, index: usize) -> Option<Found<'_>> {
    (trace.scripts()[script.0 as usize].created_frame..=frame).rev().find_map(|number| {
        let turns = trace.turns(number);
        let turns = if number == frame { &turns[..index.min(turns.len())] } else { turns };
        let index = turns.iter().rposition(|turn| turn.script == script)?;
        Some(Found { frame: number, index, turn: &turns[index] })
    })
}

/// The script's last turn in `frame` that had begun by `time`.
pub fn during(trace: &Trace, script: ScriptId, frame: u32, time: Nanos) -> Option<Found<'_>> {
    let turns = trace.turns(frame);
    let index = turns.iter().rposition(|turn| turn.script == script && turn.start <= time)?;
    Some(Found { frame, index, turn: &turns[index] })
}
