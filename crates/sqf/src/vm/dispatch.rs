//! Finds the implementation of a command for its operands, and runs it.

use super::errors::cannot_suspend;
use super::mismatch::mismatch;
use super::{Host, Reply, Scope, Stop};
use crate::command::{Body, Command};
use crate::data::Types;
use crate::dictionary::{Form, Operator};
use crate::stand_in::{calls_given_code, is_unmodelled_form};
use crate::{Outcome, Runtime, Symbol, Type, Value, steps};

impl Runtime {
    /// Sees to a command of the language that only gives a value, as most do.
    #[inline(never)]
    pub(crate) fn dispatch(
        &mut self,
        operator: Operator,
        left: Value,
        right: Value,
        host: &mut dyn Host,
    ) -> Outcome<Option<Stop>> {
        let is_plain = !(left.was_placeholder() | right.was_placeholder());
        let outcome = match self.commands.find(operator, left, right) {
            Some(&Command { body: Body::Unary(run), .. }) if is_plain => run(self, right),
            Some(&Command { body: Body::Binary(run), .. }) if is_plain => run(self, left, right),
            found => return self.dispatch_other(found.map(|it| it.body), operator, left, right, host),
        };
        self.conclude(outcome, operator, left, right)
    }

    #[inline(never)]
    fn dispatch_other(
        &mut self,
        body: Option<Body>,
        operator: Operator,
        left: Value,
        right: Value,
        host: &mut dyn Host,
    ) -> Outcome<Option<Stop>> {
        if (left.was_placeholder() | right.was_placeholder())
            && let Some(value) = self.take_from_placeholder(operator, left, right)
        {
            self.push(value);
            return Ok(None);
        }
        let Some(body) = body else {
            return self.dispatch_unmatched(operator, left, right, host);
        };
        let outcome = match body {
            Body::Nular(run) => {
                self.pay_for_command(operator, right);
                run(self)
            }
            Body::Unary(run) => run(self, right),
            Body::Binary(run) => run(self, left, right),
            Body::WithHost(run) => run(self, host, left, right),
            Body::Maths(run) => right.number().map(|number| run(number).into()),
            Body::Control(run) => {
                if let Err(fault) = run(self, left, right) {
                    return Err(fault.in_command(operator.name()));
                }
                attempt!(self.settle());
                return Ok(None);
            }
            Body::Host(number) => {
                if !right.is(Type::Nil) {
                    self.meter.steps += steps::GAME_COMMAND;
                }
                self.pay_for_command(operator, right);
                match host.command(self, number, left, right) {
                    Ok(reply) => return self.obey(reply),
                    Err(fault) => Err(fault),
                }
            }
        };
        self.conclude(outcome, operator, left, right)
    }

    #[inline(always)]
    fn conclude(&mut self, outcome: Outcome, operator: Operator, left: Value, right: Value) -> Outcome<Option<Stop>> {
        let value = match outcome {
            Ok(value) => self.derive(value, left, right),
            Err(fault) => self.excuse(fault.in_command(operator.name()), left, right)?,
        };
        self.push(value);
        attempt!(self.settle());
        Ok(None)
    }

    /// Runs the commands that take elements out of a placeholder, or that would make a real empty array of it.
    #[cold]
    fn take_from_placeholder(&mut self, operator: Operator, left: Value, right: Value) -> Option<Value> {
        let list = if operator.form() == Form::Binary { left } else { right };
        if !self.is_placeholder(list) {
            return self.mix_with_placeholder(operator, left, right);
        }
        let value = match operator.name() {
            "select" | "#" | "deleteAt" if right.is(Type::Number) => Value::UNKNOWN,
            "selectRandom" | "selectMax" | "selectMin" | "selectRandomWeighted" => Value::UNKNOWN,
            "+" if operator.form() == Form::Binary && !self.is_placeholder(right) => return None,
            "select" | "apply" | "+" | "-" | "arrayIntersect" => self.heap.new_array(&[]).as_placeholder(),
            _ => return None,
        };
        self.note_placeholder(list);
        Some(value)
    }

    /// A list that a placeholder was added to may hold more than it shows, so taking the rest away leaves a placeholder.
    fn mix_with_placeholder(&mut self, operator: Operator, left: Value, right: Value) -> Option<Value> {
        let is_sum = operator.name() == "+" && self.is_placeholder(right);
        let is_mixed = left.is(Type::Array) && (is_sum || (operator.name() == "-" && left.was_placeholder()));
        let Body::Binary(run) = self.commands.find(operator, left, right).filter(|_| is_mixed)?.body else {
            return None;
        };
        let value = run(self, left, right).ok()?;
        let is_doubtful = is_sum || self.heap.as_items(value).is_some_and(<[Value]>::is_empty);
        Some(if is_doubtful { value.as_placeholder() } else { value })
    }

    pub(super) fn obey(&mut self, reply: Reply) -> Outcome<Option<Stop>> {
        self.settle()?;
        match reply {
            Reply::Value(value) => self.push(value),
            Reply::Wait if !self.can_suspend() => {
                let nothing = self.survive(cannot_suspend())?;
                self.push(nothing);
            }
            Reply::Wait => {
                self.push(Value::NIL);
                return Ok(Some(Stop::Waiting));
            }
            Reply::Work(time) => {
                self.push(Value::NIL);
                return Ok((!self.begin_work(time as i64)).then_some(Stop::OutOfFuel));
            }
            Reply::Call { code, this, mode } => {
                self.call(code.expect(Type::Code)?, Scope::Plain)?;
                self.bind(Symbol::THIS, this);
                if mode == super::Mode::Unscheduled {
                    self.fiber.frame.mode = mode;
                }
            }
        }
        Ok(None)
    }

    #[inline(never)]
    fn dispatch_unmatched(
        &mut self,
        operator: Operator,
        left: Value,
        right: Value,
        host: &mut dyn Host,
    ) -> Outcome<Option<Stop>> {
        self.hand_over(left);
        self.hand_over(right);
        let overloads = self.commands.overloads(operator);
        let could_be = |types: Types, value: Value| types.holds(value) || value.is(Type::Unknown);
        let mut possible =
            overloads.iter().filter(|c| could_be(c.signature.left, left) && could_be(c.signature.right, right));
        let has_effects = |command: &Command| matches!(command.body, Body::Control(_) | Body::Host(_));
        // `list select unknown` is more likely an element than a filter.
        let possible = possible.clone().find(|command| !has_effects(command)).or_else(|| possible.next());
        let value = if let Some(command @ Command { signature, .. }) = possible.copied() {
            if has_effects(&command) {
                // Control flow and waits must still happen, so they take an unknown value as a neutral one.
                let (left, right) = (self.made_known(left, signature.left), self.made_known(right, signature.right));
                if signature.left.holds(left) && signature.right.holds(right) {
                    return self.dispatch(operator, left, right, host);
                }
            }
            Value::UNKNOWN
        } else if overloads.is_empty() || is_unmodelled_form(operator, left, right) {
            host.stand_in(self, operator, left, right);
            self.pay_for_command(operator, right);
            let result = self.stand_in_command(operator, host)?;
            if result.is(Type::Code) && calls_given_code(operator) {
                let this = if operator.form() == Form::Binary { self.heap.new_array(&[left, right]) } else { right };
                return self.obey(Reply::Call { code: result, this, mode: super::Mode::Unscheduled });
            }
            result
        } else if right.is(Type::Nil) || (left.is(Type::Nil) && operator.form() == Form::Binary) {
            // The game passes nil on without running the command.
            Value::NIL
        } else {
            self.excuse(mismatch(operator, overloads, left, right), left, right)?
        };
        self.push(value);
        Ok(None)
    }

    fn made_known(&mut self, value: Value, wanted: Types) -> Value {
        match wanted.iter().next() {
            Some(kind) if !wanted.holds(value) => self.neutral(kind).as_placeholder(),
            _ => value,
        }
    }
}
