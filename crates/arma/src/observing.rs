//! The engine's part in an observed replay: whose turn it is, and the time that no instruction takes.

use crate::machine::Machine;
use tickscope_base::clock::Nanos;
use tickscope_base::observation::{Notes, Observation};
use tickscope_base::source::Span;

impl Machine {
    pub fn take_observation(&mut self) -> Observation {
        self.runtime.notes().map(Notes::take).unwrap_or_default()
    }

    #[inline]
    pub(super) fn observe_turn_start(&mut self) {
        if let Some(notes) = self.runtime.notes() {
            notes.move_to(self.game.recorder.stops());
            notes.script = Some(self.game.running.id);
        }
    }

    /// The turn has been recorded. `cut_off_at` is where the timer stopped it, if it did.
    #[inline]
    pub(super) fn observe_turn_end(&mut self, cut_off_at: Option<Span>) {
        if let Some(notes) = self.runtime.notes() {
            if cut_off_at.is_some() {
                notes.cost((cut_off_at, u32::MAX), 0, 0, 1);
            }
            notes.move_to(self.game.recorder.stops());
            notes.script = None;
        }
    }

    /// Takes the time of an SQS line or an FSM update itself, apart from its code.
    pub(super) fn spend_overhead(&mut self, span: Span, time: Nanos) {
        self.game.clock.advance(time);
        self.runtime.call_stacks.switch_to(&self.game.running.name);
        self.runtime.call_stacks.charge(time);
        if let Some(notes) = self.runtime.notes() {
            notes.cost((Some(span), u32::MAX), time, 1, 0);
        }
    }
}
