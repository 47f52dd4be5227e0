//! Loops. Each ends in one backward jump that carries its keyword's span, which is how a hang is placed.

use super::Compiler;
use super::routines::Exit;
use super::types::Type;
use crate::ast::{Expr, LoopHead, Range, Stmt, Word};
use crate::operator::Operator::{Add, Greater, GreaterOrEqual, Less, LessOrEqual, Multiply, OtherTruth, Subtract};
use crate::program::Op::{Binary, Jump, JumpIf, Load, Push};
use crate::program::{Op, Place};
use tickscope_base::fixed::Fixed;
use tickscope_base::source::Span;

/// What a loop's header leaves for its foot.
struct Opening {
    top: u32,
    /// Taken when the loop is over.
    endings: Vec<u32>,
    /// What comes between passes.
    advance: Vec<Op>,
}

impl<'a> Compiler<'a> {
    pub(super) fn repetition(&mut self, head: &'a LoopHead, body: &'a Stmt, otherwise: Option<&'a Stmt>, span: Span) {
        let outer = self.enter_block();
        let mut opening = self.open_loop(head, span);
        self.body.exits.push(Exit { is_loop: true, ..Exit::default() });
        self.branch(body);
        let exit = self.body.exits.pop().unwrap_or_default();
        self.land_all(&exit.continues);
        if !exit.continues.is_empty() {
            self.release_locals(self.body.locals);
        }
        match head {
            LoopHead::While { step, .. } => self.statements(step),
            LoopHead::Do(condition) => opening.endings.push(self.test(condition)),
            LoopHead::Range { .. } => {
                self.emit_all(&opening.advance, span);
                opening.endings.push(self.emit(JumpIf(true, 0), span));
            }
            _ => self.emit_all(&opening.advance, span),
        }
        self.emit(Jump(opening.top), span);
        self.land_all(&opening.endings);
        // What a `for` declares before its first `;` is still in scope in its `else`.
        if !matches!(head, LoopHead::While { .. }) {
            self.leave_block(outer);
        }
        if let Some(otherwise) = otherwise {
            self.branch(otherwise);
        }
        self.leave_block(outer);
        self.land_all(&exit.breaks);
        if !exit.breaks.is_empty() {
            self.release_locals(outer.1);
        }
    }

    fn open_loop(&mut self, head: &'a LoopHead, span: Span) -> Opening {
        let condition = match head {
            LoopHead::While { start, condition, .. } => {
                self.statements(start);
                condition.as_ref()
            }
            LoopHead::Do(_) => None,
            LoopHead::Each { variable, array } => return self.open_each(variable, array, span),
            LoopHead::Range { variable, range, step } => {
                return self.open_range(variable.as_ref(), range, step.as_ref(), span);
            }
            LoopHead::Repeat(count) => {
                let (left, _) = self.keep(count);
                let top = self.here();
                self.emit_all(&[Load(left), Push(Fixed::ONE), Binary(Less)], span);
                let endings = vec![self.emit(JumpIf(true, 0), span)];
                return Opening { top, endings, advance: count_by(left, -1) };
            }
        };
        Opening {
            top: self.here(),
            endings: condition.map(|test| self.test(test)).into_iter().collect(),
            advance: Vec::new(),
        }
    }

    fn open_each(&mut self, variable: &'a Word, array: &'a Expr, span: Span) -> Opening {
        let ((array, of_type), index) = (self.keep(array), self.body.new_local());
        self.emit(Push(Fixed::ZERO), span);
        self.set(index, span);
        let top = self.here();
        self.emit_all(&[Load(index), Load(array)], span);
        self.call_prelude("SizeOfArray", 1, span);
        self.emit(Binary(Less), span);
        let endings = vec![self.emit(JumpIf(false, 0), span)];
        self.emit_all(&[Load(array), Load(index), Load(Place::Element)], span);
        let element = self.declare_local(variable, of_type.element());
        self.set_variable(element, of_type.element(), span);
        Opening { top, endings, advance: count_by(index, 1) }
    }

    /// A negative step goes down from the high end. An end that is left out moves in by the least number.
    fn open_range(
        &mut self,
        variable: Option<&'a Word>,
        range: &'a Range,
        step: Option<&'a Expr>,
        span: Span,
    ) -> Opening {
        let ((low, of_type), (high, _)) = (self.keep(&range.low), self.keep(&range.high));
        for (end, is_included, inwards) in [(low, range.has_low, Add), (high, range.has_high, Subtract)] {
            if !is_included {
                self.emit_all(&[Load(end), Push(Fixed(1)), Binary(inwards)], span);
                self.set(end, span);
            }
        }
        let step = step.map_or(Push(Fixed::ONE), |step| Load(self.keep(step).0));
        let of_type = if of_type == Type::LONG { Type::LONG } else { Type::INT };
        let counter = if let Some(name) = variable { self.declare_local(name, of_type) } else { self.body.new_local() };
        let goes_down = [step, Push(Fixed::ZERO), Binary(Less)];
        // The start is low + (high - low) × goes_down.
        self.emit_all(&[Load(low), Load(high), Load(low), Binary(Subtract)], span);
        self.emit_all(&goes_down, span);
        self.emit_all(&[Binary(Multiply), Binary(Add)], span);
        self.set(counter, span);
        let top = self.here();
        self.emit_all(&[Load(counter), Load(low), Binary(GreaterOrEqual)], span);
        self.emit_all(&[Load(counter), Load(high), Binary(LessOrEqual), Binary(Multiply)], span);
        let endings = vec![self.emit(JumpIf(false, 0), span)];
        // This leaves true if the counter wrapped round, and so moved against its step.
        let moved_down = [Load(counter), Load(counter), step, Binary(Add), Op::Store(counter), Binary(Greater)];
        Opening { top, endings, advance: [&moved_down[..], &goes_down, &[Binary(OtherTruth)]].concat() }
    }
}

fn count_by(counter: Place, step: i32) -> Vec<Op> {
    vec![Load(counter), Push(Fixed::from_int(step)), Binary(Add), Op::Store(counter), Op::Pop]
}
