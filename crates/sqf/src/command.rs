//! How commands are declared, and the table that finds one by its operands' types.

use super::data::types::NIL;
use super::data::{Types, Value};
use super::dictionary::{Form, Operator};
use super::{Host, Outcome, Runtime};

/// A command's name and the operands that one implementation of it takes.
#[derive(Clone, Copy, Debug)]
pub struct Signature {
    pub name: &'static str,
    pub form: Form,
    pub left: Types,
    pub right: Types,
}

impl Signature {
    pub const fn nular(name: &'static str) -> Self {
        Self { name, form: Form::Nular, left: NIL, right: NIL }
    }

    pub const fn unary(name: &'static str, right: Types) -> Self {
        Self { name, form: Form::Unary, left: NIL, right }
    }

    pub const fn binary(left: Types, name: &'static str, right: Types) -> Self {
        Self { name, form: Form::Binary, left, right }
    }
}

#[derive(Clone, Copy)]
pub struct Command {
    pub signature: Signature,
    pub(super) body: Body,
}

#[derive(Clone, Copy)]
pub(super) enum Body {
    Nular(fn(&mut Runtime) -> Outcome),
    Unary(fn(&mut Runtime, Value) -> Outcome),
    Binary(fn(&mut Runtime, Value, Value) -> Outcome),
    /// A command of the language that has something to tell the host.
    WithHost(WithHost),
    /// A function of one number.
    Maths(fn(f32) -> f32),
    /// Enters or leaves scopes, and sees to its own result.
    Control(fn(&mut Runtime, Value, Value) -> Outcome<()>),
    /// The host's command with this number.
    Host(u16),
}

pub(super) const fn nular(name: &'static str, run: fn(&mut Runtime) -> Outcome) -> Command {
    Command { signature: Signature::nular(name), body: Body::Nular(run) }
}

pub(super) const fn unary(name: &'static str, right: Types, run: fn(&mut Runtime, Value) -> Outcome) -> Command {
    Command { signature: Signature::unary(name, right), body: Body::Unary(run) }
}

pub(super) const fn binary(
    left: Types,
    name: &'static str,
    right: Types,
    run: fn(&mut Runtime, Value, Value) -> Outcome,
) -> Command {
    Command { signature: Signature::binary(left, name, right), body: Body::Binary(run) }
}

type WithHost = fn(&mut Runtime, &mut dyn Host, Value, Value) -> Outcome;

pub(super) const fn with_host(signature: Signature, run: WithHost) -> Command {
    Command { signature, body: Body::WithHost(run) }
}

pub(super) const fn maths(name: &'static str, run: fn(f32) -> f32) -> Command {
    Command { signature: Signature::unary(name, super::data::types::NUMBER), body: Body::Maths(run) }
}

pub(super) const fn control(signature: Signature, run: fn(&mut Runtime, Value, Value) -> Outcome<()>) -> Command {
    Command { signature, body: Body::Control(run) }
}

/// Every implementation of every operator. An operator with none is a stand-in.
pub struct Commands {
    by_operator: Vec<Vec<Command>>,
}

impl Commands {
    /// The language's commands and the host's. A host command is known by its position in `host`.
    ///
    /// # Panics
    /// If a signature names a form that the dictionary lacks. That is a mistake in our tables, which any test shows.
    pub fn new(host: impl IntoIterator<Item = Signature>) -> Self {
        let host = (0..).zip(host).map(|(number, signature)| Command { signature, body: Body::Host(number) });
        let mut by_operator = vec![Vec::new(); Operator::count()];
        for command in super::commands::all().chain(host) {
            let Signature { name, form, .. } = command.signature;
            let operator =
                Operator::find(name, form).unwrap_or_else(|| panic!("the dictionary has no {form:?} {name}"));
            by_operator[operator.index()].push(command);
        }
        Self { by_operator }
    }

    #[inline(always)]
    pub fn overloads(&self, operator: Operator) -> &[Command] {
        &self.by_operator.as_slice()[operator.index()]
    }

    /// The first implementation that takes these operands.
    #[inline(always)]
    pub(super) fn find(&self, operator: Operator, left: Value, right: Value) -> Option<&Command> {
        let mut overloads = self.overloads(operator);
        while let [command, rest @ ..] = overloads {
            if command.signature.left.holds(left) && command.signature.right.holds(right) {
                return Some(command);
            }
            overloads = rest;
        }
        None
    }

    pub fn is_modelled(&self, operator: Operator) -> bool {
        !self.overloads(operator).is_empty()
    }
}
