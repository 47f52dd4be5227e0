//! Halts a run in which scripts, each within its own limits, would together hang the simulation.

use ecow::eco_format;

use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::limits::{FRAME_INSTRUCTIONS, LEAST_WASTE};
use tickscope_base::source::Span;
use tickscope_zscript::{Stop, Vm};

/// Several times what a full screen of scripts needs. Only a chain that feeds itself gets here.
const MOST_RUNS: u32 = 20_000;

#[derive(Clone, Debug, Default)]
pub struct Watchdog {
    steps_at_frame_start: u64,
    runs_in_frame: u32,
    /// Steps spent on scripts that then ran into a limit.
    wasted: u64,
    has_halted: bool,
}

impl Watchdog {
    pub fn begin_frame(&mut self, steps: u64) {
        (self.steps_at_frame_start, self.runs_in_frame) = (steps, 0);
    }

    pub fn has_halted(&self) -> bool {
        self.has_halted
    }

    /// Called after every run of a script. True if all scripts must now end.
    pub fn review(&mut self, machine: &mut Vm, stop: Stop, steps_before: u64, span: Option<Span>) -> bool {
        self.runs_in_frame += 1;
        if stop == Stop::Failed {
            self.wasted += LEAST_WASTE.max(machine.steps() - steps_before);
        }
        let hang = |cause| Diagnostic::error(span, eco_format!("This would hang the game: one frame passed {cause}"));
        let reason = if self.wasted > FRAME_INSTRUCTIONS {
            Diagnostic::warning(None, "The run was stopped, because scripts kept running into limits")
        } else if machine.steps() - self.steps_at_frame_start > FRAME_INSTRUCTIONS {
            hang(format!("the limit of {} million instructions", FRAME_INSTRUCTIONS / 1_000_000))
        } else if self.runs_in_frame > MOST_RUNS {
            hang(format!("the limit of {MOST_RUNS} script runs"))
                .with_hint("Look for scripts or events that keep setting each other off.")
        } else {
            return false;
        };
        machine.diagnostics.add(reason);
        self.has_halted = true;
        true
    }
}
