//! What each wait does in each kind of script.

use ecow::eco_format;

use super::host::{Call, Request};
use super::pipeline::POINTS;
use super::rule_sets::Contradiction;
use super::script::{Waiting, is_one_shot};
use tickscope_base::diagnostic::{Diagnostic, Severity};
use tickscope_base::fixed::Fixed;
use tickscope_base::limits::NESTING;
use tickscope_model::scenario::{QuestRule, Rules, Slot};
use tickscope_model::trace::zquest::Mode;
use tickscope_zscript::{Reply, Vm};

const NO_WAIT: Reply = Reply::Value(Fixed::ZERO);
const TIMING_INIT: i32 = -1;

impl Call<'_> {
    pub fn wait_frames(&mut self, machine: &mut Vm, count: Fixed) -> Reply {
        if count.0 <= 0 {
            return NO_WAIT;
        }
        let passes = count.0.unsigned_abs().div_ceil(Fixed::SCALE as u32) - 1;
        self.wait(machine, Request::Wait(Waiting::Frames(passes)))
    }

    pub fn wait_draw(&mut self, machine: &mut Vm) -> Reply {
        match self.slot {
            Slot::Generic => refuse(machine, "A generic script cannot Waitdraw", "Use `WaitTo(SCR_TIMING_WAITDRAW)`."),
            Slot::FrozenGeneric => refuse(machine, "A frozen script cannot Waitdraw", "Use `Waitframe()`."),
            Slot::Ffc if self.game.has_rule(QuestRule::NoFfcWaitdraw) => {
                let message = "Under qr_NOFFCWAITDRAW an FFC script cannot Waitdraw, so this waits for the next frame";
                machine.complain(message.into(), "Turn that quest rule off.");
                self.wait_frames(machine, Fixed::ONE)
            }
            _ => self.wait(machine, Request::Waitdraw),
        }
    }

    pub fn wait_to(&mut self, machine: &mut Vm, timing: i32, or_later: bool) -> Reply {
        match self.slot {
            Slot::Generic => {}
            Slot::FrozenGeneric => return NO_WAIT,
            _ => return refuse(machine, "Only a generic script can WaitTo", "Use `Waitdraw()` or `Waitframe()`."),
        }
        let now = self.game.moment.point.map_or(TIMING_INIT, i32::from);
        // At start-up the engine's record of the current timing still holds its first value, the start of a frame.
        let is_start_up = now == TIMING_INIT && matches!(self.game.moment.mode, Mode::Normal | Mode::Launch);
        if timing == now || (is_start_up && timing == 0) {
            return NO_WAIT;
        }
        let Some(point) = u8::try_from(timing).ok().filter(|point| usize::from(*point) < POINTS.len()) else {
            let hint = "Use one from `SCR_TIMING_START_FRAME` to `SCR_TIMING_END_FRAME`.";
            return refuse(machine, &format!("WaitTo was given {timing}, which is not a timing of the frame"), hint);
        };
        if or_later {
            self.game.recorder.annotate(|step| step.rules_matter = true);
            let note = Contradiction::AtLeast.note(self.game.rules, machine.current_span());
            machine.diagnostics.add(note);
            let is_satisfied = match self.game.rules {
                Rules::Documented => timing < now,
                Rules::Source => timing > now,
            };
            if is_satisfied {
                return NO_WAIT;
            }
        }
        self.wait(machine, Request::Wait(Waiting::Timing { point, or_later }))
    }

    pub fn wait_event(&mut self, machine: &mut Vm) -> Reply {
        match self.slot {
            Slot::Generic => self.wait(machine, Request::Wait(Waiting::Event)),
            Slot::FrozenGeneric => self.wait_frames(machine, Fixed::ONE),
            _ => refuse(machine, "Only a generic script can WaitEvent", "Test for the change once a frame."),
        }
    }

    pub fn run_frozen(&mut self, machine: &mut Vm, generic: usize) -> Reply {
        if self.game.frozen_depth >= NESTING {
            machine.report(Severity::Error, eco_format!("RunFrozen is nested past the limit of {NESTING}"));
            return Reply::Quit;
        }
        self.request = Some(Request::RunFrozen(generic));
        Reply::Suspend
    }

    fn wait(&mut self, machine: &mut Vm, request: Request) -> Reply {
        if is_one_shot(self.slot) {
            let kind = match self.slot {
                Slot::Pickup => "A pickup",
                Slot::OnExit => "An onExit",
                Slot::OnSave => "An onSave",
                _ => "A start-up",
            };
            machine.report(Severity::Note, eco_format!("{kind} script runs only once, so this wait ends it"));
            return self.quit_at_wait();
        }
        if self.slot == Slot::ItemAction && !self.game.has_rule(QuestRule::ItemScriptsKeepRunning) {
            let note = Diagnostic::note(
                machine.current_span(),
                "An item's action script runs only once, so this wait ends it",
            );
            machine.diagnostics.add(note.with_hint("It goes on under the quest rule qr_ITEMSCRIPTSKEEPRUNNING."));
            return self.quit_at_wait();
        }
        self.request = Some(request);
        Reply::Suspend
    }

    /// The wait's own note says why the script ends, so nothing else is blamed.
    fn quit_at_wait(&mut self) -> Reply {
        self.wants = Default::default();
        Reply::Quit
    }
}

fn refuse(machine: &mut Vm, message: &str, hint: &str) -> Reply {
    machine.complain(eco_format!("{message}, so the script goes straight on"), hint);
    NO_WAIT
}
