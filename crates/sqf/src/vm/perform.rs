//! What an instruction does once the loop has stored its position and fuel: all that can fail, allocate or call out.

use super::{Host, Scope, Stop};
use crate::bytecode::{Instruction, Op};
use crate::dictionary::Operator;
use crate::{Outcome, Runtime, Symbol, Type, Value};

impl Runtime {
    /// The rarer instructions, and the rarer cases of the others. A browser optimises a small loop sooner, so
    /// this is kept out of it.
    #[inline(never)]
    pub(crate) fn perform(&mut self, op: &Op, host: &mut dyn Host) -> Outcome<Option<Stop>> {
        match op.unfused() {
            Op::GetLocal(symbol) => self.read_undefined(symbol)?,
            Op::GetGlobal(symbol) => self.read_global(symbol, host)?,
            Op::StandIn(symbol) => return Ok((!self.call_stand_in(symbol, host)?).then_some(Stop::OutOfFuel)),
            Op::SetGlobal(symbol) => {
                let value = self.pop();
                self.write_shared(self.current_namespace(), symbol, value);
            }
            Op::MakeArray(count) => self.make_array(count),
            Op::IfThen { then, otherwise } => attempt!(self.branch(then, otherwise, Scope::Plain)),
            Op::IfExitWith(then) => attempt!(self.branch(then, None, Scope::ExitWith)),
            Op::Function(number) => {
                let (this, work) = (self.local(Symbol::THIS), self.work_of_modelled_function(number));
                let reply = match host.function(self, number, this) {
                    Ok(reply) => reply,
                    Err(fault) => self.excuse(fault, Value::NIL, this)?.into(),
                };
                let stop = self.obey(reply)?;
                return Ok(stop.or_else(|| (work > 0 && !self.begin_work(work)).then_some(Stop::OutOfFuel)));
            }
            Op::Nular(operator) => return self.dispatch(operator, Value::NIL, Value::NIL, host),
            Op::Arithmetic(_, operator) => {
                let (right, left) = (self.pop(), self.pop());
                return self.dispatch(operator, left, right, host);
            }
            // The loop itself sees to these.
            _ => {}
        }
        Ok(None)
    }

    /// What `params` does with the list of plain names that these instructions would push.
    #[inline(always)]
    pub(super) fn bind_parameters(&mut self, names: &[Instruction]) -> Outcome<()> {
        let arguments = self.arguments_or_unknown(self.local(Symbol::THIS));
        let mut all_given = true;
        for (index, instruction) in names.iter().enumerate() {
            if let Op::Push(name) | Op::Params(_, name) = instruction.op
                && let Some(symbol) = name.named_symbol()
            {
                let value = crate::commands::argument(self, arguments, index);
                all_given &= !value.is_nil();
                self.bind(symbol, value);
            }
        }
        self.push(all_given.into());
        self.pay_for_elements(names.len() as u64);
        self.count_steps(names.len() as u64)
    }

    #[inline(always)]
    fn branch(&mut self, then: u32, otherwise: Option<u32>, scope: Scope) -> Outcome<()> {
        let condition = self.pop();
        // With nil for a condition the game runs neither block.
        let block = match condition.as_boolean() {
            Some(true) => Some(then),
            Some(false) => otherwise,
            None if condition.is(Type::Nil) => None,
            _ if condition.boolean().map_err(|fault| fault.in_command("if"))? => Some(then),
            _ => otherwise,
        };
        match block {
            Some(block) => self.enter(Value::code(self.fiber.frame.code.id(), block), scope),
            None => self.give(Value::NIL),
        }
    }

    #[inline(never)]
    fn read_global(&mut self, symbol: Symbol, host: &mut dyn Host) -> Outcome<()> {
        let value = self.variable(self.current_namespace(), symbol);
        let value = self.read_shared(self.current_namespace(), symbol, value);
        if !value.is(Type::Nil) {
            return self.give(value);
        }
        self.note_unset(self.current_namespace(), symbol);
        let frame = &self.fiber.frame;
        let is_tested = matches!(
            (frame.scope, self.heap.chunk(frame.code).instructions[frame.pc as usize].op),
            (Scope::IsNil, Op::End)
        );
        if !is_tested && let Some(value) = self.stand_in_global(symbol, host)? {
            return self.give(value);
        }
        self.note_missed_read(self.current_namespace(), symbol);
        self.read_undefined(symbol)
    }

    #[inline(always)]
    pub(super) fn make_array(&mut self, count: u32) {
        let start = self.fiber.stack.len() - count as usize;
        let array = self.heap.new_array(&self.fiber.stack[start..]);
        self.fiber.stack.truncate(start);
        self.push(array);
    }

    #[inline(always)]
    pub(super) fn call_with_argument(&mut self, operator: Operator, host: &mut dyn Host) -> Outcome<Option<Stop>> {
        let (code, this) = (self.pop(), self.pop());
        if !code.is(Type::Code) {
            return self.dispatch(operator, this, code, host);
        }
        if let Err(fault) = self.call(code, Scope::Plain) {
            return Err(fault.in_command("call"));
        }
        self.bind(Symbol::THIS, this);
        Ok(None)
    }
}
