//! Halts a run in which scripts, each within its own limits, would together hang the simulation.
//!
//! All machines share one, so that a runaway in `init.sqf` is not paid for again by each of a hundred clients.

use ecow::eco_format;

use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::limits::{FRAME_INSTRUCTIONS, LEAST_WASTE};
use tickscope_sqf::{Fiber, Runtime, Stop, steps};

#[derive(Clone, Debug, Default)]
pub struct Watchdog {
    steps_at_frame_start: u64,
    /// Steps spent on scripts that then ran into a limit.
    wasted: u64,
    /// What this frame's handler calls count for, beside their instructions.
    call_steps: u64,
    has_halted: bool,
}

impl Watchdog {
    pub fn begin_frame(&mut self, steps: u64) {
        (self.steps_at_frame_start, self.call_steps) = (steps, 0);
    }

    #[inline]
    pub fn has_halted(&self) -> bool {
        self.has_halted
    }

    pub fn halt(&mut self) {
        self.has_halted = true;
    }

    pub fn count_call(&mut self) {
        self.call_steps += steps::HANDLER_CALL;
    }

    /// For a runaway that no single run of a fiber shows.
    pub fn waste(&mut self, steps: u64) {
        self.wasted += steps;
    }

    /// Called after every run of a fiber.
    pub fn review(&mut self, runtime: &mut Runtime, fiber: &Fiber, stop: Stop, steps_before: u64) {
        if stop == Stop::RUNAWAY {
            self.wasted += LEAST_WASTE.max(runtime.steps() - steps_before + runtime.heap.bytes() as u64 / 8);
        }
        if self.has_halted
            || self.wasted.max(runtime.steps() - self.steps_at_frame_start + self.call_steps) <= FRAME_INSTRUCTIONS
        {
            return;
        }
        self.has_halted = true;
        let span = runtime.span_of(fiber);
        runtime.diagnostics.add(if self.wasted > FRAME_INSTRUCTIONS {
            Diagnostic::warning(None, "The run was stopped, because scripts kept running into limits")
        } else {
            let millions = FRAME_INSTRUCTIONS / 1_000_000;
            Diagnostic::error(
                span,
                eco_format!(
                    "This would freeze the game: one frame passed the limit of {millions} million instructions"
                ),
            )
        });
    }
}
