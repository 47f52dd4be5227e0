//! SQS scripts. Each line is unscheduled code, and a turn can end only between two lines.

mod commands;
mod program;

use std::rc::Rc;

use ecow::{EcoString, eco_format};

use super::cycle::BUDGET;
use crate::machine::Machine;
use program::{Line, LineKind};
use tickscope_base::clock::{self, Nanos, SECOND};
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::limits::{UNBROKEN_INSTRUCTIONS, clipped};
use tickscope_base::source::Span;
use tickscope_model::scenario::SqsLimit;
use tickscope_model::trace::{Clock, Sleep, TurnEnd};
use tickscope_sqf::{Fiber, Marker, Outcome, Symbol, Value, steps};

pub use commands::COMMANDS;
pub use program::Program;

/// A running SQS script.
#[derive(Clone)]
pub struct Cursor {
    program: Rc<Program>,
    /// Its locals last from line to line.
    pub fiber: Fiber,
    next: usize,
    /// Whether a `goto` has ever taken it back to an earlier line.
    pub has_looped: bool,
    /// The line that ran last.
    pub span: Option<Span>,
    /// The game time at which `_time` was 0. Assigning to `_time` moves it, even to before the mission began.
    epoch: i64,
    time_symbol: Symbol,
}

impl Cursor {
    /// The code of the `@` line that it stands at.
    pub fn condition(&self) -> Option<(Value, Span)> {
        let line = self.program.lines.get(self.next)?;
        matches!(line.kind, LineKind::UntilTrue).then_some((line.code, line.span))
    }

    pub fn mark_ahead(&self, marker: &mut Marker) {
        self.program.mark_from(self.next, marker);
    }
}

/// What `goto` or `exit` has asked for. It takes effect once the whole line has run.
#[derive(Clone)]
pub enum Jump {
    To(EcoString),
    Exit,
}

impl Machine {
    pub(super) fn sqs_turn(&mut self, cursor: &mut Cursor) -> TurnEnd {
        let (start, steps_before) = (self.game.clock.now, self.runtime.steps());
        let mut lines = 0;
        while let Some(&line) = cursor.program.lines.get(cursor.next) {
            if self.game.settings.sqs == SqsLimit::Limited && self.game.clock.now - start >= BUDGET {
                return TurnEnd::CutOff;
            }
            lines += 1;
            if self.runtime.steps() - steps_before + lines * steps::SQS_LINE > UNBROKEN_INSTRUCTIONS {
                self.runtime.diagnostics.add(tickscope_sqf::frozen().at(line.span));
                self.game.watchdog.waste(UNBROKEN_INSTRUCTIONS);
                return TurnEnd::Failed;
            }
            (cursor.next, cursor.span) = (cursor.next + 1, Some(line.span));
            self.game.requested_jump = None;
            let end = self.run_line(cursor, line).unwrap_or_else(|fault| {
                self.runtime.diagnostics.add(fault.at(line.span));
                Some(TurnEnd::Failed)
            });
            self.follow_jump(cursor, line);
            if let Some(end) = end {
                return end;
            }
        }
        TurnEnd::Finished
    }

    /// Says how the turn ends, if it does.
    fn run_line(&mut self, cursor: &mut Cursor, line: Line) -> Outcome<Option<TurnEnd>> {
        // No line is free, or one that loops on itself would never use up its time.
        self.spend_overhead(line.span, self.runtime.costs.instruction as Nanos);
        if let LineKind::Conditional(condition) = line.kind {
            let Some(value) = self.evaluate(cursor, condition) else { return Ok(Some(TurnEnd::Failed)) };
            if !value.or(false).boolean()? {
                return Ok(None);
            }
        }
        let Some(value) = self.evaluate(cursor, line.code) else { return Ok(Some(TurnEnd::Failed)) };
        let now = self.game.clock.game_time;
        let asked = match line.kind {
            LineKind::Delay => clock::delay(value.or(0_u32).number()?),
            LineKind::UntilTime => {
                (cursor.epoch + signed_delay(value.or(0_u32).number()?) - now as i64).max(0) as Nanos
            }
            LineKind::UntilTrue if !value.or(false).boolean()? => {
                cursor.next -= 1;
                return Ok(Some(TurnEnd::Waiting));
            }
            _ => 0,
        };
        Ok((asked > 0).then_some(TurnEnd::Slept(Sleep { clock: Clock::Game, asked, deadline: now + asked })))
    }

    /// `None` if the code failed.
    fn evaluate(&mut self, cursor: &mut Cursor, code: Value) -> Option<Value> {
        let now = self.game.clock.game_time as i64;
        let elapsed = Value::from((now - cursor.epoch) as f64 / SECOND as f64);
        cursor.fiber.set_local(cursor.time_symbol, elapsed);
        let value = self.run_in_scope(&mut cursor.fiber, code)?;
        if let Some(assigned) =
            Some(cursor.fiber.local(cursor.time_symbol)).filter(|time| *time != elapsed).and_then(Value::as_number)
        {
            cursor.epoch = now - signed_delay(assigned);
        }
        Some(value)
    }

    fn follow_jump(&mut self, cursor: &mut Cursor, line: Line) {
        let (end, following) = (cursor.program.lines.len(), cursor.next);
        cursor.next = match self.game.requested_jump.take() {
            None => cursor.next,
            Some(Jump::Exit) => end,
            Some(Jump::To(label)) => cursor.program.label(&label).unwrap_or_else(|| {
                let message = eco_format!("There is no label \"{}\", so the script ends", clipped(&label, 64));
                self.runtime.diagnostics.add(Diagnostic::warning(line.span, message));
                end
            }),
        };
        cursor.has_looped |= cursor.next < following;
    }
}

fn signed_delay(seconds: f32) -> i64 {
    clock::delay(seconds) as i64 - clock::delay(-seconds) as i64
}
