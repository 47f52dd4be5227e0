//! Starting SQS scripts, and the two commands that steer one.

use super::{Cursor, Jump};
use crate::commands::{Command, NOTHING, binary, nular, unary};
use crate::game::{Game, StartedFrom};
use crate::script::Body;
use tickscope_base::diagnostic::Severity;
use tickscope_base::source::FileId;
use tickscope_model::trace::ScriptKind;
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Fault, Fiber, Outcome, Runtime, Symbol, Value};

pub const COMMANDS: &[Command] = &[
    binary(ANY_OR_NIL, "exec", STRING, |game, rt, this, path| {
        if let Some(file) = rt.find_file(path)? {
            rt.pay_for_file("exec", file);
            game.exec(rt, file, this)?;
        }
        NOTHING
    }),
    unary("goto", STRING, |game, rt, _, label| {
        rt.heap.pay_text(rt.heap.text(label)?.len())?;
        if !is_in_sqs(game) {
            rt.report(Severity::Warning, Fault::new("`goto` does nothing outside an SQS script"));
        } else if !matches!(game.requested_jump, Some(Jump::Exit)) {
            game.requested_jump = Some(Jump::To(rt.heap.text(label)?.clone()));
        }
        NOTHING
    }),
    nular("exit", |game, rt, _, _| {
        if is_in_sqs(game) {
            game.requested_jump = Some(Jump::Exit);
        } else {
            let warning = Fault::new("`exit` does nothing outside an SQS script");
            rt.report(Severity::Warning, warning.with_hint("SQF leaves a scope with `if (…) exitWith {}`."));
        }
        NOTHING
    }),
];

fn is_in_sqs(game: &Game) -> bool {
    game.scheduler.find(game.running.id).is_some_and(|slot| game.scheduler[slot].kind == ScriptKind::Sqs)
}

impl Game {
    /// Queues an SQS file. One that does not compile starts nothing.
    pub fn exec(&mut self, rt: &mut Runtime, file: FileId, this: Value) -> Outcome {
        let Some(program) = self.programs.sqs(rt, file) else { return Ok(Value::NIL) };
        let mut fiber = Fiber::default();
        fiber.set_local(Symbol::THIS, this);
        let (span, epoch) = (program.lines.first().map(|line| line.span), self.clock.game_time as i64);
        let cursor =
            Cursor { program, fiber, next: 0, has_looped: false, span, epoch, time_symbol: rt.intern("_time") };
        self.queue(rt, StartedFrom::File(file), Body::Sqs(cursor))
    }
}
