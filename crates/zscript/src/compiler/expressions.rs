//! Expressions. Constants are folded as they are compiled.

use std::rc::Rc;

use super::Compiler;
use super::references::element_claim;
use super::types::{Base, Type};
use crate::ast::{Expr, ExprKind, Infix};
use crate::operator::{Bits, Operator};
use crate::program::Op;
use tickscope_base::fixed::Fixed;
use tickscope_base::source::Span;

/// What an expression leaves on the stack. A constant's code is a single push.
#[derive(Clone, Copy)]
pub struct Value {
    pub of_type: Type,
    pub constant: Option<Fixed>,
}

impl Value {
    pub fn of(of_type: Type) -> Self {
        Self { of_type, constant: None }
    }
}

impl<'a> Compiler<'a> {
    /// An expression whose result is used.
    pub(super) fn value(&mut self, expr: &'a Expr) -> Value {
        let value = self.expression(expr);
        if value.of_type == Type::VOID {
            self.error(expr.span, "Expected a value, but this gives none");
            return Value::of(Type::UNTYPED);
        }
        value
    }

    /// Finds an expression's type and constant value, and keeps no code.
    pub(super) fn probe(&mut self, expr: &'a Expr) -> Value {
        // Definitions use one another at any depth of an expression, so that depth counts towards their limit.
        self.probes += 1;
        let start = self.here();
        let value = self.value(expr);
        self.rewind(start);
        self.probes -= 1;
        value
    }

    pub(super) fn constant(&mut self, expr: &'a Expr) -> Fixed {
        let reported = self.diagnostics.len();
        self.probe(expr).constant.unwrap_or_else(|| {
            if reported == self.diagnostics.len() && !self.lacks_import {
                self.error(expr.span, "Expected a constant: a value that is known before the script runs");
            }
            Fixed::ONE
        })
    }

    pub(super) fn push(&mut self, value: Fixed, of_type: Type, span: Span) -> Value {
        self.emit(Op::Push(value), span);
        Value { of_type, constant: Some(value) }
    }

    pub(super) fn expression(&mut self, expr: &'a Expr) -> Value {
        if self.probes == 0 {
            return self.any_expression(expr);
        }
        if !self.descend(expr.span) {
            return self.push(Fixed::ONE, Type::UNTYPED, expr.span);
        }
        let value = self.any_expression(expr);
        self.depth -= 1;
        value
    }

    fn any_expression(&mut self, expr: &'a Expr) -> Value {
        let span = expr.span;
        match &*expr.kind {
            ExprKind::Number(value) => self.push(*value, Type::INT, span),
            ExprKind::Long(value) => self.push(*value, Type::LONG, span),
            ExprKind::Character(value) => self.push(*value, Type::of(Base::Char), span),
            ExprKind::Bool(truth) => self.push((*truth).into(), Type::BOOL, span),
            ExprKind::String(codes) => self.string(codes, span),
            ExprKind::Array { size, items } => self.array(size.as_ref(), items, span),
            ExprKind::Name(_) | ExprKind::Member(..) | ExprKind::Index(..) => self.read(expr),
            ExprKind::Call(path, arguments) => self.call(path, arguments),
            ExprKind::New(path, arguments) => self.construct(path, arguments),
            ExprKind::Delete(object) => self.delete(object),
            ExprKind::Method(object, name, arguments) => self.method(object, name, arguments),
            ExprKind::Cast(type_name, operand) => {
                Value { of_type: self.qualified_type(type_name).0, ..self.value(operand) }
            }
            ExprKind::Negate(operand) => self.unary(operand, Operator::Multiply, span),
            ExprKind::Not(operand) => self.unary(operand, Operator::Equal, span),
            ExprKind::Complement(operand) => {
                self.unary(operand, Operator::Bits { operation: Bits::Xor, long: false }, span)
            }
            ExprKind::Step { target, by, gives_old } => self.step(target, *by, *gives_old),
            ExprKind::Chain(first, rest) => {
                let mut left = self.value(first);
                for (infix, span, right) in rest {
                    left = self.infix(left, *infix, right, *span);
                }
                left
            }
            ExprKind::Choice(test, yes, no) => self.choice(test, yes, no),
            ExprKind::Assign(target, infix, value) => self.assign(target, *infix, value),
        }
    }

    fn string(&mut self, codes: &[Fixed], span: Span) -> Value {
        self.emit(Op::String(self.program.strings.len() as u32), span);
        self.program.strings.push(Rc::new([codes, &[Fixed::ZERO]].concat()));
        Value::of(Type::of(Base::Char).nested(1))
    }

    fn array(&mut self, size: Option<&'a Expr>, items: &'a [Expr], span: Span) -> Value {
        let mut types = Vec::new();
        for item in items {
            types.push(self.value(item).of_type);
        }
        self.emit(Op::Array(items.len() as u32), span);
        self.hold_elements(types.iter().map(|&item| element_claim(Type::UNTYPED, item)), span);
        if let Some(size) = size {
            self.resize(size, items.len());
        }
        Value::of(types.first().copied().unwrap_or_default().nested(1))
    }

    /// Each unary operator is a binary one with a constant: `x * -1`, `x == 0` and `x ^ -1`.
    fn unary(&mut self, operand: &'a Expr, operator: Operator, span: Span) -> Value {
        let left = self.value(operand);
        let is_wide = left.of_type == Type::LONG || self.current().options.wide_bits;
        let constant = match operator {
            Operator::Equal => Fixed::ZERO,
            Operator::Bits { .. } if is_wide => Fixed(-1),
            _ => Fixed::from_int(-1),
        };
        let right = self.push(constant, Type::INT, span);
        self.binary(left, operator, right, span)
    }

    /// Applies an operator to the value on the stack and `right`.
    pub(super) fn infix(&mut self, left: Value, infix: Infix, right: &'a Expr, span: Span) -> Value {
        let options = self.current().options;
        match infix {
            Infix::Plain(operator) => {
                let second = self.value(right);
                let overloads = self.infix_overloads(infix, [left, second]);
                if !overloads.is_empty() {
                    return self.call_operator(&overloads, &[left, second], span);
                }
                let value = self.binary(left, operator, second, span);
                if options.truncate_by_literal
                    && operator == Operator::Divide
                    && matches!(*right.kind, ExprKind::Number(_))
                {
                    let zero = self.push(Fixed::ZERO, Type::INT, span);
                    return self.binary(value, Operator::Bits { operation: Bits::Or, long: false }, zero, span);
                }
                value
            }
            Infix::Near => {
                let right = self.value(right);
                let apart = self.binary(left, Operator::Apart, right, span);
                let margin = self.push(options.margin, Type::INT, span);
                self.binary(apart, Operator::LessOrEqual, margin, span)
            }
            Infix::And | Infix::Or if !options.short_circuit => {
                let left = self.truth(left, span);
                let right = self.value(right);
                let right = self.truth(right, span);
                let operator = if matches!(infix, Infix::And) { Operator::Multiply } else { Operator::Add };
                let value = self.binary(left, operator, right, span);
                self.truth(value, span)
            }
            Infix::And | Infix::Or => {
                let value = self.unless_decided(left, matches!(infix, Infix::Or), right, span);
                self.truth(value, span)
            }
            Infix::OrElse => self.unless_decided(left, true, right, span),
        }
    }

    /// Keeps the value on the stack if its truth is `decisive`, and otherwise replaces it with `right`.
    fn unless_decided(&mut self, left: Value, decisive: bool, right: &'a Expr, span: Span) -> Value {
        let start = self.emit(Op::Copy(1), span);
        let skip = self.emit(Op::JumpIf(decisive, 0), span);
        self.emit(Op::Pop, span);
        let right = self.value(right);
        self.land(skip);
        match left.constant.and_then(|first| if first.is_true() == decisive { Some(first) } else { right.constant }) {
            Some(value) => {
                self.rewind(start - 1);
                self.push(value, left.of_type, span)
            }
            None => Value::of(left.of_type),
        }
    }

    fn truth(&mut self, value: Value, span: Span) -> Value {
        let zero = self.push(Fixed::ZERO, Type::INT, span);
        self.binary(value, Operator::NotEqual, zero, span)
    }

    fn binary(&mut self, left: Value, operator: Operator, right: Value, span: Span) -> Value {
        let either = |wanted: Type| left.of_type == wanted || right.of_type == wanted;
        let long = either(Type::LONG);
        let number = match left.of_type.base {
            _ if long => Type::LONG,
            Base::Enum(_) if left.of_type == right.of_type => left.of_type,
            _ => Type::INT,
        };
        let (operator, of_type) = match operator {
            Operator::Equal if either(Type::BOOL) => (Operator::SameTruth, Type::BOOL),
            Operator::NotEqual if either(Type::BOOL) => (Operator::OtherTruth, Type::BOOL),
            Operator::Power { .. } => (Operator::Power { long }, number),
            Operator::Bits { operation, .. } => {
                (Operator::Bits { operation, long: long || self.current().options.wide_bits }, number)
            }
            Operator::Add | Operator::Subtract | Operator::Multiply | Operator::Divide | Operator::Remainder => {
                (operator, number)
            }
            _ => (operator, Type::BOOL),
        };
        if let (Some(left), Some(right)) = (left.constant, right.constant)
            && !operator.divides_by_zero(right)
        {
            self.rewind(self.here() - 2);
            return self.push(operator.apply(left, right), of_type, span);
        }
        self.emit(Op::Binary(operator), span);
        Value::of(of_type)
    }

    fn choice(&mut self, test: &'a Expr, yes: &'a Expr, no: &'a Expr) -> Value {
        let (start, span) = (self.here(), test.span);
        let test = self.value(test);
        let to_no = self.emit(Op::JumpIf(false, 0), span);
        let yes = self.expression(yes);
        let to_end = self.emit(Op::Jump(0), span);
        self.land(to_no);
        let no = self.expression(no);
        self.land(to_end);
        match test.constant.and_then(|test| if test.is_true() { yes.constant } else { no.constant }) {
            Some(value) => {
                self.rewind(start);
                self.push(value, yes.of_type, span)
            }
            None => Value::of(yes.of_type),
        }
    }
}
