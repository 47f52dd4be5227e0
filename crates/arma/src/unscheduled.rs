//! Code that the engine calls directly. It runs to its end, however long that takes, and cannot wait.

use ecow::eco_format;

use super::script::Identity;
use crate::machine::Machine;
use tickscope_base::clock::FOREVER;
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::limits::clipped;
use tickscope_base::source::Span;
use tickscope_model::trace::arma::{Row, ScriptState};
use tickscope_model::trace::{ScriptKind, Turn, TurnEnd};
use tickscope_sqf::data::Quotes;
use tickscope_sqf::{Mode, Stop, Value};

/// A console line's result is cut to this many bytes.
const SHOWN_RESULT: usize = 500;

impl Machine {
    /// Calls a handler as a turn of its own in the trace.
    pub(super) fn call_handler(&mut self, identity: &Identity, code: Value, locals: &[(&str, Value)]) -> Stop {
        self.call_unscheduled(identity, ScriptKind::Handler, code, locals)
    }

    fn call_unscheduled(
        &mut self,
        identity: &Identity,
        kind: ScriptKind,
        code: Value,
        locals: &[(&str, Value)],
    ) -> Stop {
        if self.game.watchdog.has_halted() {
            return Stop::RUNAWAY;
        }
        let mut fiber = std::mem::take(&mut self.spare_fiber);
        fiber.restart(&self.runtime, code, Mode::Unscheduled);
        fiber.clear_locals();
        for (name, value) in locals {
            fiber.set_local(self.runtime.intern(name), *value);
        }
        let (start, first) = (self.game.clock.now, self.runtime.span_of(&fiber));
        self.game.running = identity.clone();
        self.game.watchdog.count_call();
        self.observe_turn_start();
        let stop = self.run_fiber(&mut fiber, FOREVER);

        let end = if matches!(stop, Stop::Finished(_)) { TurnEnd::Finished } else { TurnEnd::Failed };
        let (length, span) = (self.game.clock.now - start, self.runtime.span_of(&fiber));
        let turn = Turn { script: identity.id, start, length, end, span };
        self.game.recorder.note_cost(length, || self.runtime.costliest_line());
        self.game.recorder.unscheduled_turn(turn, || Row {
            script: identity.id,
            name: identity.name.clone(),
            kind,
            state: ScriptState::Ready,
            span: first,
            waited: 0,
            waited_frames: 0,
            turn: Some(turn),
            fsm: None,
        });
        self.note_misses(start);
        self.observe_turn_end(None);
        self.spare_fiber = fiber;
        stop
    }

    /// Runs a line as the debug console does, and shows its result in a note.
    pub(super) fn run_console(&mut self, text: &str) {
        let file = self.runtime.sources.add_loose("console", text);
        let Some(code) = self.runtime.load(file) else { return };
        let identity = self.game.introduce("console".into(), ScriptKind::Console, None);
        if let Stop::Finished(value) = self.call_unscheduled(&identity, ScriptKind::Console, code, &[])
            && !value.is_nil()
            && let Ok(result) = self.runtime.heap.print(value, Quotes::Always)
        {
            let more = if result.len() > SHOWN_RESULT { "…" } else { "" };
            let message = eco_format!("Result: {}{more}", clipped(&result, SHOWN_RESULT));
            self.runtime.diagnostics.add(Diagnostic::note(Span::new(file, 0..0), message));
        }
    }
}
