//! Operators that a class overloads, each with a function such as `static operator Point plus(Point a, Point b)`.

use ecow::eco_format;

use super::Compiler;
use super::expressions::Value;
use super::scopes::Space;
use super::types::{Base, MISMATCH, Type};
use crate::ast::Infix;
use crate::operator::{Bits, Operator};
use tickscope_base::source::Span;

/// The functions for `a + b` and for `a += b`, and so on.
fn function_names(infix: Infix) -> Option<[&'static str; 2]> {
    let Infix::Plain(operator) = infix else { return None };
    Some(match operator {
        Operator::Add => ["plus", "plus_assign"],
        Operator::Subtract => ["minus", "minus_assign"],
        Operator::Multiply => ["times", "times_assign"],
        Operator::Divide => ["divide", "divide_assign"],
        Operator::Remainder => ["modulo", "modulo_assign"],
        Operator::Bits { operation: Bits::Left, .. } => ["lshift", "lshift_assign"],
        Operator::Bits { operation: Bits::Right, .. } => ["rshift", "rshift_assign"],
        _ => return None,
    })
}

impl Compiler<'_> {
    /// The overloads of `a + b`, which either operand's class may have.
    pub(super) fn infix_overloads(&self, infix: Infix, operands: [Value; 2]) -> Vec<u32> {
        let Some([name, _]) = function_names(infix) else { return Vec::new() };
        operands.iter().flat_map(|operand| self.operators(operand.of_type, name)).collect()
    }

    /// The overloads of `a += b`.
    pub(super) fn assignment_overloads(&self, infix: Infix, target: Type) -> Vec<u32> {
        function_names(infix).map_or_else(Vec::new, |[_, name]| self.operators(target, name))
    }

    pub(super) fn operators(&self, owner: Type, name: &'static str) -> Vec<u32> {
        let Type { base: Base::Class(class), dimensions: 0 } = owner else { return Vec::new() };
        let latest = self.names.get(&(self.classes[class as usize].scope, Space::Function, name));
        let mut found = self.overloads(latest.copied());
        found.retain(|&index| self.functions[index as usize].syntax.modifiers.is_operator);
        found
    }

    pub(super) fn overloads_index(&self, owner: Type) -> bool {
        ["index_get", "index_set"].iter().any(|name| !self.operators(owner, name).is_empty())
    }

    /// Calls `index_get` or `index_set`. The first operand is the object.
    pub(super) fn call_index_operator(&mut self, name: &'static str, operands: &[Value], span: Span) -> Value {
        let overloads = self.operators(operands[0].of_type, name);
        if overloads.is_empty() {
            self.error(span, &eco_format!("This needs the operator `{name}`, which the class does not have"));
            return Value::of(Type::UNTYPED);
        }
        self.call_operator(&overloads, operands, span)
    }

    /// The operands are on the stack.
    pub(super) fn call_operator(&mut self, overloads: &[u32], operands: &[Value], span: Span) -> Value {
        let Some((_, best)) = self.best_fit(overloads, operands).filter(|(cost, _)| *cost < MISMATCH) else {
            self.error(span, "None of the class's overloads of this operator takes these operands");
            return Value::of(Type::UNTYPED);
        };
        self.complete_call(best, operands, self.here(), span)
    }
}
