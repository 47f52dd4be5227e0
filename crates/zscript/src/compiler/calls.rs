//! Calls, and the choice between overloads.

use std::rc::Rc;

use ecow::{EcoString, eco_format};

use super::Compiler;
use super::expressions::Value;
use super::references::element_claim;
use super::routines::Job;
use super::scopes::{PRELUDE, ScopeId, Space};
use super::types::{Base, Type};
use crate::ast::{self, Expr, ExprKind, Path, Word};
use crate::machine::NATIVES;
use crate::maths::MATHS;
use crate::program::{Claim, Op};
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::fixed::Fixed;
use tickscope_base::source::Span;
use tickscope_base::words::counted;

pub struct Function<'a> {
    pub syntax: &'a ast::Function,
    pub scope: ScopeId,
    /// Whose instance it takes as a hidden first argument.
    pub class: Option<u32>,
    /// The overload declared before it in the same scope.
    pub earlier: Option<u32>,
    pub signature: Option<Rc<Signature>>,
    pub routine: Option<u32>,
}

pub struct Signature {
    pub returns: Type,
    pub parameters: Vec<Type>,
    /// Those that are constants, for each parameter.
    defaults: Vec<Option<Fixed>>,
}

impl<'a> Compiler<'a> {
    pub(super) fn overloads(&self, latest: Option<u32>) -> Vec<u32> {
        std::iter::successors(latest, |&index| self.functions[index as usize].earlier).collect()
    }

    pub(super) fn signature(&mut self, index: u32) -> Rc<Signature> {
        let function = &self.functions[index as usize];
        if let Some(signature) = &function.signature {
            return signature.clone();
        }
        let (syntax, class, outer) =
            (function.syntax, function.class, std::mem::replace(&mut self.scope, function.scope));
        let constructed = Type::of(class.filter(|_| syntax.path.name.text != "~").map_or(Base::Void, Base::Class));
        let returns = syntax.returns.as_ref().map_or(constructed, |name| self.qualified_type(name).0);
        let parameters: Vec<Type> =
            syntax.parameters.iter().map(|each| self.qualified_type(&each.type_name).0).collect();
        // A default may call the function itself, so the types are stored before the defaults are worked out.
        let early = Signature { returns, parameters: parameters.clone(), defaults: vec![None; parameters.len()] };
        self.functions[index as usize].signature = Some(Rc::new(early));
        let defaults = syntax.parameters.iter().map(|parameter| self.probe(parameter.default.as_ref()?).constant);
        let signature = Rc::new(Signature { returns, parameters, defaults: defaults.collect() });
        self.scope = outer;
        self.functions[index as usize].signature.insert(signature).clone()
    }

    pub(super) fn check_unique(&mut self, index: u32) {
        let Function { syntax, earlier, .. } = self.functions[index as usize];
        let signature = self.signature(index);
        for other in self.overloads(earlier) {
            let rival = self.functions[other as usize].syntax;
            let both_defined = syntax.body.is_some() && rival.body.is_some() && syntax.is_variadic == rival.is_variadic;
            if both_defined && self.signature(other).parameters == signature.parameters && !self.lacks_import {
                let name = &syntax.path.name;
                self.error(name.span, &eco_format!("`{}` is already declared with these parameters", name.text));
            }
        }
    }

    pub(super) fn call(&mut self, path: &'a Path, arguments: &'a [Expr]) -> Value {
        let name = &path.name;
        match (name.text.as_str(), arguments.first().map(|argument| &*argument.kind)) {
            ("OPTION_VALUE", Some(ExprKind::Name(option))) => {
                let value = self.current().options.value(&option.name.text);
                return self.push(value, Type::INT, name.span);
            }
            ("IS_INCLUDED", Some(ExprKind::String(codes))) => {
                let text = codes.iter().filter_map(|code| char::from_u32(code.int() as u32)).collect();
                return self.push(self.is_included(&Word { text, span: name.span }).into(), Type::BOOL, name.span);
            }
            _ => {}
        }
        let scopes = self.resolve(Space::Function, path);
        let mut candidates: Vec<u32> =
            scopes.iter().flat_map(|&latest| self.overloads(Some(latest)).into_iter().rev()).collect();
        // Inside a class, its methods are called on `this`.
        let has_object = candidates.iter().any(|&index| self.functions[index as usize].class.is_some());
        let has_object = has_object && self.load_this(name.span, false);
        candidates.retain(|&index| has_object || self.functions[index as usize].class.is_none());
        if candidates.is_empty() && !scopes.is_empty() {
            self.error(name.span, &eco_format!("`{0}` needs an object, as in `object->{0}()`", name.text));
        }
        self.call_best(name, &candidates, arguments, has_object)
    }

    pub(super) fn arguments(&mut self, arguments: &'a [Expr], span: Span) -> Vec<Value> {
        if arguments.len() > usize::from(u16::MAX) {
            self.error(span, "A call can have 65,535 arguments, which is the limit");
        }
        let mut values = Vec::new();
        for argument in arguments {
            values.push(self.value(argument));
        }
        values
    }

    /// Of those that fit equally well, the first wins. With none, the mistake has been reported.
    pub(super) fn call_best(
        &mut self,
        name: &Word,
        candidates: &[u32],
        arguments: &'a [Expr],
        has_object: bool,
    ) -> Value {
        let start = self.here();
        let values = self.arguments(arguments, name.span);
        let Some((_, best)) = self.best_fit(candidates, &values) else {
            self.wrong_count(name, candidates, values.len());
            return Value::of(Type::UNTYPED);
        };
        let value = self.complete_call(best, &values, start, name.span);
        if has_object && self.functions[best as usize].class.is_none() {
            self.emit(Op::Slide(1), name.span);
            return Value::of(value.of_type);
        }
        value
    }

    /// The cost of the overload that fits best, and its index.
    pub(super) fn best_fit(&mut self, candidates: &[u32], values: &[Value]) -> Option<(u32, u32)> {
        let costs = candidates.iter().filter_map(|&index| Some((self.cost(index, values)?, index)));
        costs.min_by_key(|(cost, _)| *cost)
    }

    fn cost(&mut self, index: u32, values: &[Value]) -> Option<u32> {
        let (syntax, signature) = (self.functions[index as usize].syntax, self.signature(index));
        let named = syntax.parameters.len() - usize::from(syntax.is_variadic);
        let lacks = syntax.parameters[..named].iter().skip(values.len()).any(|parameter| parameter.default.is_none());
        if lacks || (values.len() > named && !syntax.is_variadic) {
            return None;
        }
        let is_prototype = syntax.body.is_none() && !syntax.modifiers.is_internal;
        let mut cost = u32::from(syntax.is_variadic || is_prototype);
        for (position, value) in values.iter().enumerate() {
            let wanted =
                if position < named { signature.parameters[position] } else { signature.parameters[named].element() };
            cost = cost.saturating_add(2 * self.conversion_cost(value.of_type, wanted));
        }
        Some(cost)
    }

    fn wrong_count(&mut self, name: &Word, candidates: &[u32], count: usize) {
        if candidates.is_empty() || self.lacks_import {
            return;
        }
        let mut hint = EcoString::from("It is called as");
        for (position, &index) in candidates.iter().take(6).enumerate() {
            let parameters = &self.functions[index as usize].syntax.parameters;
            let names: Vec<&str> = parameters.iter().map(|parameter| parameter.name.text.as_str()).collect();
            hint.push_str(&eco_format!(
                "{} `{}({})`",
                if position > 0 { " or" } else { "" },
                name.text,
                names.join(", ")
            ));
        }
        let message = eco_format!("`{}` cannot take {}", name.text, counted(count, "argument"));
        self.report(Diagnostic::error(name.span, message).with_hint(hint + "."));
    }

    /// Adds what the arguments, whose code begins at `start`, leave out, and calls.
    pub(super) fn complete_call(&mut self, index: u32, values: &[Value], start: u32, span: Span) -> Value {
        let Function { syntax, scope, .. } = self.functions[index as usize];
        let signature = self.signature(index);
        let named = syntax.parameters.len() - usize::from(syntax.is_variadic);
        let mut constants: Vec<Option<Fixed>> = values.iter().map(|value| value.constant).collect();
        for (parameter, &default) in signature.defaults[..named].iter().enumerate().skip(values.len()) {
            let op = default.map_or_else(|| Op::Call(self.default_routine(index, parameter)), Op::Push);
            self.emit(op, span);
            constants.push(default);
        }
        if syntax.is_variadic && !syntax.modifiers.is_internal {
            self.emit(Op::Array((constants.len() - named) as u32), span);
            let element = signature.parameters[named].element();
            self.hold_elements(values.iter().skip(named).map(|value| element_claim(element, value.of_type)), span);
        }
        let returns = returned_type(&signature, syntax.is_variadic, values);
        let name = &syntax.path.name.text;
        if name.starts_with("ArrayPush") && self.is_prelude(scope) {
            // Only the caller's types say whether the new element is a reference.
            let claim = element_claim(values[0].of_type.element(), values[1].of_type);
            self.emit(Op::Push(Fixed(if self.is_counting() { claim } else { Claim::Number } as i32)), span);
            constants.push(None);
        }
        if self.current().options.no_logging
            && self.is_prelude(scope)
            && (name.starts_with("Trace") || name.starts_with("printf"))
        {
            self.rewind(start);
            self.emit(Op::Push(Fixed::ZERO), span);
        } else if let Op::Maths { function, .. } = self.emit_call(index, constants.len(), span)
            && let Some(constants) = constants.into_iter().collect::<Option<Vec<Fixed>>>()
        {
            self.rewind(start);
            return self.push(MATHS[usize::from(function)].1(&constants), returns, span);
        }
        Value::of(returns)
    }

    /// Each default is compiled once and called, so that defaults that use one another cannot multiply their code.
    fn default_routine(&mut self, function: u32, parameter: usize) -> u32 {
        let known = self.default_routines.get(&(function, parameter)).copied();
        let routine = known.unwrap_or_else(|| self.schedule(Job::Default { function, parameter }));
        self.default_routines.insert((function, parameter), routine);
        routine
    }

    fn is_prelude(&self, scope: ScopeId) -> bool {
        scope == PRELUDE || self.scopes[scope as usize].parent == Some(PRELUDE) && scope > super::GLOBAL
    }

    pub(super) fn emit_call(&mut self, index: u32, count: usize, span: Span) -> Op {
        let Function { syntax, scope, .. } = self.functions[index as usize];
        let (name, count, is_prelude) = (syntax.path.name.text.as_str(), count as u16, self.is_prelude(scope));
        let op = if !syntax.modifiers.is_internal {
            Op::Call(self.routine(index))
        } else if let Some(function) = MATHS.iter().position(|(known, _)| is_prelude && *known == name) {
            Op::Maths { function: function as u8, count }
        } else if let Some(function) = NATIVES.iter().position(|(known, _)| is_prelude && *known == name) {
            Op::Native { function: function as u8, count }
        } else {
            Op::Host { name: self.host_name(name, span), on_object: false, count }
        };
        self.emit(op, span);
        if matches!(op, Op::Native { .. }) {
            self.emit_if_counting(&[Op::Settle], span);
        }
        op
    }

    /// Calls one of the language's own functions, whatever the script means by its name.
    pub(super) fn call_prelude(&mut self, name: &'static str, count: usize, span: Span) {
        let index = self.names[&(PRELUDE, Space::Function, name)];
        self.emit_call(index, count, span);
    }
}

/// A template's result follows the first argument that has a template's type.
fn returned_type(signature: &Signature, is_variadic: bool, values: &[Value]) -> Type {
    if signature.returns.base != Base::Template {
        return if signature.returns.base == Base::Auto { Type::UNTYPED } else { signature.returns };
    }
    let position = signature.parameters.iter().position(|parameter| parameter.base == Base::Template);
    let Some((position, value)) = position.and_then(|position| Some((position, values.get(position)?))) else {
        return Type::UNTYPED;
    };
    let is_spread = is_variadic && position + 1 == signature.parameters.len();
    let peeled = signature.parameters[position].dimensions.saturating_sub(is_spread.into());
    Type { dimensions: value.of_type.dimensions.saturating_sub(peeled), ..value.of_type }
        .nested(signature.returns.dimensions)
}
