//! Blocks, branches and jumps.

use super::Compiler;
use super::routines::Exit;
use super::scopes::ScopeId;
use super::types::Type;
use crate::ast::{Condition, Expr, ExprKind, Label, Range, Stmt, StmtKind};
use crate::operator::Operator;
use crate::program::{Op, Place};
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::source::Span;

impl<'a> Compiler<'a> {
    pub(super) fn block(&mut self, statements: &'a [Stmt]) {
        let outer = self.enter_block();
        self.statements(statements);
        self.leave_block(outer);
    }

    pub(super) fn enter_block(&mut self) -> (ScopeId, u32) {
        (self.open(None), self.body.locals)
    }

    pub(super) fn leave_block(&mut self, outer: (ScopeId, u32)) {
        if self.body.locals > outer.1 {
            self.release_locals(outer.1);
        }
        (self.scope, self.body.locals) = outer;
    }

    /// The body of a branch or a loop, which is a scope with or without braces.
    pub(super) fn branch(&mut self, statement: &'a Stmt) {
        self.block(if let StmtKind::Block(statements) = &*statement.kind {
            statements
        } else {
            std::slice::from_ref(statement)
        });
    }

    pub(super) fn statements(&mut self, statements: &'a [Stmt]) {
        for Stmt { span, kind } in statements {
            match &**kind {
                StmtKind::Item(item) => self.declare(item),
                StmtKind::Expr(expr) => {
                    self.expression(expr);
                    self.emit(Op::Pop, expr.span);
                }
                StmtKind::Block(statements) => self.block(statements),
                StmtKind::If { branches, otherwise } => self.branches(branches, otherwise.as_ref()),
                StmtKind::Loop { head, body, otherwise } => self.repetition(head, body, otherwise.as_ref(), *span),
                StmtKind::Switch { value, cases } => self.switch(value, cases),
                StmtKind::Leave { is_break, levels } => self.leave(*is_break, *levels, *span),
                StmtKind::Return(None) => self.finish(*span),
                StmtKind::Return(Some(value)) => {
                    if self.expression(value).of_type != Type::VOID && self.body.returns == Type::VOID {
                        self.report(Diagnostic::warning(value.span, "This function is `void`, so this value is lost"));
                    }
                    self.emit_return(*span);
                }
            }
        }
    }

    /// Gives the jump that is taken when the condition fails.
    pub(super) fn test(&mut self, condition: &'a Condition) -> u32 {
        self.statements(condition.declares.as_slice());
        self.value(&condition.test);
        self.emit(Op::JumpIf(!condition.wanted, 0), condition.test.span)
    }

    fn branches(&mut self, branches: &'a [(Condition, Stmt)], otherwise: Option<&'a Stmt>) {
        let mut ends = Vec::new();
        for (position, (condition, body)) in branches.iter().enumerate() {
            let outer = self.enter_block();
            let next = self.test(condition);
            self.branch(body);
            self.leave_block(outer);
            if otherwise.is_some() || position + 1 < branches.len() {
                ends.push(self.emit(Op::Jump(0), body.span));
            }
            self.land(next);
            if condition.declares.is_some() {
                self.release_locals(outer.1);
            }
        }
        if let Some(otherwise) = otherwise {
            self.branch(otherwise);
        }
        self.land_all(&ends);
    }

    pub(super) fn land_all(&mut self, jumps: &[u32]) {
        jumps.iter().for_each(|&jump| self.land(jump));
    }

    /// A `break` counts switches among its levels, and a `continue` does not.
    fn leave(&mut self, is_break: bool, levels: usize, span: Span) {
        let jump = self.emit(Op::Jump(0), span);
        match self.body.exits.iter_mut().rev().filter(|exit| is_break || exit.is_loop).nth(levels - 1) {
            Some(exit) if is_break => exit.breaks.push(jump),
            Some(exit) => exit.continues.push(jump),
            None if levels > 1 => self.error(span, "This is not inside that many loops"),
            None => self.error(span, "This is not inside a loop"),
        }
    }

    /// Evaluates an expression once, into a local that has no name.
    pub(super) fn keep(&mut self, expr: &'a Expr) -> (Place, Type) {
        let (of_type, place) = (self.value(expr).of_type, self.body.new_local());
        self.set_variable(place, of_type, expr.span);
        (place, of_type)
    }

    fn switch(&mut self, value: &'a Expr, cases: &'a [(Vec<Label>, Vec<Stmt>)]) {
        let outer = self.enter_block();
        let (subject, _) = self.keep(value);
        let entries: Vec<Vec<u32>> = cases
            .iter()
            .map(|(labels, _)| labels.iter().filter_map(|label| self.label(subject, label)).collect())
            .collect();
        let mut unmatched = Some(self.emit(Op::Jump(0), value.span));
        self.body.exits.push(Exit::default());
        for ((labels, statements), entries) in cases.iter().zip(entries) {
            self.land_all(&entries);
            self.land_all(unmatched.take_if(|_| matches!(labels[..], [Label::Default])).as_slice());
            self.block(statements);
        }
        self.land_all(unmatched.as_slice());
        let exit = self.body.exits.pop().unwrap_or_default();
        self.land_all(&exit.breaks);
        self.leave_block(outer);
    }

    /// Gives the jump that is taken when the label matches.
    fn label(&mut self, subject: Place, label: &'a Label) -> Option<u32> {
        match label {
            Label::Default => None,
            Label::Value(text) if matches!(*text.kind, ExprKind::String(_)) => {
                self.emit(Op::Load(subject), text.span);
                self.value(text);
                let compare = if self.current().options.switch_any_case { "stricmp" } else { "strcmp" };
                self.call_prelude(compare, 2, text.span);
                Some(self.emit(Op::JumpIf(false, 0), text.span))
            }
            Label::Value(value) => {
                self.compare(subject, Operator::Equal, value);
                Some(self.emit(Op::JumpIf(true, 0), value.span))
            }
            Label::Range(Range { low, high, has_low, has_high }) => {
                self.compare(subject, if *has_low { Operator::GreaterOrEqual } else { Operator::Greater }, low);
                self.compare(subject, if *has_high { Operator::LessOrEqual } else { Operator::Less }, high);
                self.emit(Op::Binary(Operator::Multiply), low.span);
                Some(self.emit(Op::JumpIf(true, 0), low.span))
            }
        }
    }

    fn compare(&mut self, subject: Place, operator: Operator, constant: &'a Expr) {
        let value = self.constant(constant);
        self.emit_all(&[Op::Load(subject), Op::Push(value), Op::Binary(operator)], constant.span);
    }
}
