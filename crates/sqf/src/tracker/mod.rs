//! The language's part in a hunt: cutting a script off where a schedule says, and logging what scripts share.
//!
//! Like the observer, a tracker is called before each instruction through the loop's test for fuel, so a run without one
//! pays nothing. Logging only reads the runtime. A witness is therefore replayed with its cuts alone.

mod accesses;
mod cuts;
mod sharing;
mod values;

use crate::Runtime;
use crate::bytecode::Op;
use tickscope_base::access::{Actor, Cut, TrackedTurn};
use tickscope_base::clock::Nanos;
use tickscope_base::source::Span;

#[derive(Clone)]
pub(crate) struct Tracker {
    cuts: cuts::Cuts,
    log: Option<accesses::Log>,
    turn: TrackedTurn,
    turn_start: Nanos,
    /// Where the message that is being handled was sent.
    sender: Option<Span>,
}

impl Runtime {
    /// Follows `cuts` from now on, and logs up to `most_accesses`.
    pub fn track(&mut self, machine: u16, cuts: Vec<Cut>, most_accesses: usize) {
        self.tracker = (!cuts.is_empty() || most_accesses > 0).then(|| {
            Box::new(Tracker {
                cuts: cuts::Cuts::new(cuts),
                log: (most_accesses > 0).then(|| accesses::Log::new(most_accesses, self.random.clone())),
                turn: TrackedTurn { machine, ..TrackedTurn::default() },
                turn_start: 0,
                sender: None,
            })
        });
    }

    /// Says whose work comes next. `sender` is for a message.
    #[inline]
    pub fn begin_tracked_turn(&mut self, actor: Actor, frame: u32, start: Nanos, sender: Option<Span>) {
        if let Some(tracker) = &mut self.tracker {
            tracker.turn = TrackedTurn { actor, frame, number: tracker.turn.number + 1, ..tracker.turn };
            (tracker.turn_start, tracker.sender) = (start, sender);
            tracker.cuts.begin_turn();
            tracker.log.iter_mut().for_each(|log| log.random = self.random.clone());
        }
    }

    /// Gives the stall that a cut in this turn asked for.
    #[inline]
    pub fn end_tracked_turn(&mut self) -> Nanos {
        if self.tracker.is_some() { self.end_turn_of_tracker() } else { 0 }
    }

    #[cold]
    fn end_turn_of_tracker(&mut self) -> Nanos {
        self.with_tracker(Self::note_draw);
        let Some(tracker) = &mut self.tracker else { return 0 };
        let stall = tracker.cuts.take_stall();
        (tracker.turn.actor, tracker.sender) = (Actor::Engine, None);
        if tracker.log.is_none() && tracker.cuts.are_spent() {
            self.tracker = None;
        }
        stall
    }

    /// The cuts whose moment has not come.
    pub fn unused_cuts(&self) -> impl Iterator<Item = &Cut> {
        self.tracker.iter().flat_map(|tracker| tracker.cuts.unused())
    }

    /// The instruction at `pc` is about to run. Says whether the turn ends before it instead.
    #[cold]
    #[inline(never)]
    pub(crate) fn track_instruction(&mut self, op: Op, pc: usize, fuel: i64) -> bool {
        (self.fiber.frame.pc, self.meter.fuel) = (pc as u32 + 1, fuel);
        let op = op.unfused();
        let is_cut = self.with_tracker(|runtime, tracker| {
            let is_cut = runtime.pass_cut_point(tracker, op);
            if !is_cut && tracker.log.is_some() {
                runtime.note_draw(tracker);
                runtime.note_instruction(tracker, op);
            }
            is_cut
        });
        is_cut == Some(true)
    }

    fn with_tracker<T>(&mut self, action: impl FnOnce(&Self, &mut Tracker) -> T) -> Option<T> {
        let mut tracker = self.tracker.take()?;
        let result = action(self, &mut tracker);
        self.tracker = Some(tracker);
        Some(result)
    }
}
