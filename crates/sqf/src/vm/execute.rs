//! The instruction loop.

use std::rc::Rc;

use super::{Host, Mode, Scope, Stop};
use crate::bytecode::Op;
use crate::{Outcome, Runtime, Symbol, Type, Value};

impl Runtime {
    pub(super) fn execute(&mut self, host: &mut dyn Host) -> Outcome<Stop> {
        if self.fiber.owed > 0 && !self.work_off() {
            return Ok(Stop::OutOfFuel);
        }
        loop {
            if let Some(stop) = self.execute_in_chunk(host)? {
                return Ok(stop);
            }
        }
    }

    /// Runs until the fiber stops or passes into another chunk's code.
    ///
    /// The common case of a common instruction ends in `continue`, with the position and fuel still in registers.
    /// Everything else falls through to [`Runtime::perform`].
    fn execute_in_chunk(&mut self, host: &mut dyn Host) -> Outcome<Option<Stop>> {
        let chunk_index = self.fiber.frame.code.id();
        let chunk = Rc::clone(self.heap.chunk(self.fiber.frame.code));
        let instructions = &chunk.instructions[..];
        let (mut pc, mut fuel) = (self.fiber.frame.pc as usize, self.meter.fuel);
        let mut alarm = self.alarm();

        loop {
            let instruction = &instructions[pc];
            if fuel <= alarm {
                if fuel <= 0 && self.suspends_before(&instruction.op) {
                    (self.fiber.frame.pc, self.meter.fuel) = (pc as u32, fuel);
                    return Ok(Some(Stop::OutOfFuel));
                }
                if fuel <= self.call_stacks.due {
                    self.meter.fuel = fuel;
                    self.sample_call_stack();
                    alarm = self.alarm();
                }
                if self.tracker.is_some() && self.track_instruction(instruction.op, pc, fuel) {
                    // The turn lasts to the end of the cycle, as if it had begun that much later.
                    (self.fiber.frame.pc, self.meter.fuel) = (pc as u32, 0);
                    return Ok(Some(Stop::OutOfFuel));
                }
                if self.observer.is_some() {
                    self.observe_instruction(instruction.op, pc, fuel);
                }
            }
            pc += 1;
            fuel -= instruction.cost;
            match instruction.op {
                Op::Push(value) => {
                    self.push(value);
                    continue;
                }
                Op::Pop => {
                    self.pop();
                    continue;
                }
                Op::GetLocal(symbol) if self.push_local(symbol) => continue,
                Op::GetGlobal(symbol) => {
                    let value = self.globals.as_slice()[symbol.index()];
                    if !value.is(Type::Nil) && self.current_namespace() == Self::MISSION_NAMESPACE {
                        let value = self.read_shared(Self::MISSION_NAMESPACE, symbol, value);
                        self.push(value);
                        continue;
                    }
                }
                Op::SetLocal(symbol) => {
                    let value = self.pop();
                    self.assign(symbol, value);
                    continue;
                }
                Op::SetPrivate(symbol) => {
                    let value = self.pop();
                    self.bind(symbol, value);
                    continue;
                }
                Op::Arithmetic(arithmetic, _) => {
                    let stack = &mut self.fiber.stack;
                    if let Some(result) = arithmetic.apply(*stack.peek(1), *stack.peek(0)) {
                        stack.pop();
                        *stack.peek(0) = result;
                        continue;
                    }
                }
                Op::WithNumber(arithmetic, number) => {
                    let (left, right) = (self.fiber.stack.peek(0), Value::from(number));
                    if fuel > alarm
                        && let Some(result) = arithmetic.apply(*left, right)
                    {
                        *left = result;
                        (pc, fuel) = (pc + 1, fuel - instructions[pc].cost);
                    } else {
                        self.push(right);
                    }
                    continue;
                }
                Op::AssignWithNumber(arithmetic, symbol, number) => {
                    let (fuel_for_last, right) = (fuel - instructions[pc].cost, Value::from(number));
                    if fuel_for_last > alarm
                        && let Some(result) = arithmetic.apply(*self.fiber.stack.peek(0), right)
                    {
                        self.pop();
                        self.assign(symbol, result);
                        (pc, fuel) = (pc + 2, fuel_for_last - instructions[pc + 1].cost);
                    } else {
                        self.push(right);
                    }
                    continue;
                }
                Op::WithLocal(arithmetic, symbol) => {
                    let right = self.local(symbol);
                    let left = self.fiber.stack.peek(0);
                    if fuel > alarm
                        && let Some(result) = arithmetic.apply(*left, right)
                    {
                        *left = result;
                        (pc, fuel) = (pc + 1, fuel - instructions[pc].cost);
                        continue;
                    }
                    if self.push_local(symbol) {
                        continue;
                    }
                }
                Op::LocalWithNumber(arithmetic, symbol, number) => {
                    let fuel_for_last = fuel - instructions[pc].cost;
                    if fuel_for_last > alarm
                        && let Some(result) = arithmetic.apply(self.local(symbol), Value::from(number))
                    {
                        self.push(result);
                        (pc, fuel) = (pc + 2, fuel_for_last - instructions[pc + 1].cost);
                        continue;
                    }
                    if self.push_local(symbol) {
                        continue;
                    }
                }
                Op::IfThen { otherwise: None, .. } | Op::IfExitWith(_) => {
                    let condition = self.fiber.stack.peek(0);
                    if condition.as_boolean() == Some(false) {
                        *condition = Value::NIL;
                        continue;
                    }
                }
                Op::End => {
                    if let Some(left) = self.next_pass(pc, fuel) {
                        (pc, fuel) = (self.fiber.frame.entry as usize, left);
                        continue;
                    }
                }
                Op::Params(count, first) => {
                    let rest = &instructions[pc..pc + usize::from(count) + 1];
                    let fuel_for_last = fuel - rest[..rest.len() - 1].iter().map(|it| it.cost).sum::<i64>();
                    if fuel_for_last <= alarm {
                        self.push(first);
                        continue;
                    }
                    (pc, fuel) = (pc + rest.len(), fuel_for_last - rest[rest.len() - 1].cost);
                }
                _ => {}
            }
            (self.fiber.frame.pc, self.meter.fuel) = (pc as u32, fuel);
            let flow =
                if let Op::End = instruction.op { self.end_block() } else { self.perform(&instruction.op, host) };
            if let Some(stop) = attempt!(flow) {
                return Ok(Some(stop));
            }
            if self.meter.fuel < self.meter.sampler.due {
                self.sample(&instruction.op);
            }
            if self.heap.wants_collection() {
                self.collect(host)?;
            }
            if self.fiber.frame.code.id() != chunk_index {
                return Ok(None);
            }
            (pc, fuel) = (self.fiber.frame.pc as usize, self.meter.fuel);
        }
    }

    /// The fuel at which the loop must look up. An observer, a tracker and the samples of call stacks share the test for
    /// fuel, so that an instruction pays nothing for them.
    #[inline(always)]
    fn alarm(&self) -> i64 {
        if self.observer.is_some() || self.tracker.is_some() { i64::MAX } else { self.call_stacks.due.max(0) }
    }

    /// Says whether the variable is defined. If not, nothing is pushed.
    #[inline(always)]
    fn push_local(&mut self, symbol: Symbol) -> bool {
        let value = self.local(symbol);
        if !value.is(Type::Nil) {
            self.push(value);
        }
        !value.is(Type::Nil)
    }

    /// Tidying up takes no time, so a script whose last instruction empties the timer has still finished.
    fn suspends_before(&self, op: &Op) -> bool {
        let frame = &self.fiber.frame;
        frame.mode == Mode::Scheduled
            && match op {
                Op::Pop => false,
                Op::End => frame.scope.is_loop(),
                _ => true,
            }
    }

    #[inline(always)]
    pub(crate) fn perform(&mut self, op: &Op, host: &mut dyn Host) -> Outcome<Option<Stop>> {
        match *op {
            Op::GetLocal(symbol) | Op::WithLocal(_, symbol) | Op::LocalWithNumber(_, symbol, _) => {
                self.read_undefined(symbol)?
            }
            Op::GetGlobal(symbol) => self.read_global(symbol, host)?,
            Op::StandIn(symbol) => return Ok((!self.call_stand_in(symbol, host)?).then_some(Stop::OutOfFuel)),
            Op::SetGlobal(symbol) => {
                let value = self.pop();
                self.write_shared(self.current_namespace(), symbol, value);
            }
            Op::MakeArray(count) => {
                let start = self.fiber.stack.len() - count as usize;
                let array = self.heap.new_array(&self.fiber.stack[start..]);
                self.fiber.stack.truncate(start);
                self.push(array);
            }
            Op::IfThen { then, otherwise } => attempt!(self.branch(then, otherwise, Scope::Plain)),
            Op::IfExitWith(then) => attempt!(self.branch(then, None, Scope::ExitWith)),
            Op::Function(number) => {
                let this = self.local(Symbol::THIS);
                let reply = match host.function(self, number, this) {
                    Ok(reply) => reply,
                    Err(fault) => self.excuse(fault, Value::NIL, this)?.into(),
                };
                return self.obey(reply);
            }
            Op::Params(count, _) => attempt!(self.bind_parameters(count.into())),
            Op::Call(operator) => {
                let (code, this) = (self.pop(), self.pop());
                if !code.is(Type::Code) {
                    return self.dispatch(operator, this, code, host);
                }
                if let Err(fault) = self.call(code, Scope::Plain) {
                    return Err(fault.in_command("call"));
                }
                self.bind(Symbol::THIS, this);
            }
            Op::Nular(operator) => return self.dispatch(operator, Value::NIL, Value::NIL, host),
            Op::Unary(operator) => {
                let right = self.pop();
                return self.dispatch(operator, Value::NIL, right, host);
            }
            Op::Binary(operator) | Op::Arithmetic(_, operator) => {
                let (right, left) = (self.pop(), self.pop());
                return self.dispatch(operator, left, right, host);
            }
            // The loop itself sees to these.
            Op::Push(_)
            | Op::WithNumber(..)
            | Op::AssignWithNumber(..)
            | Op::Pop
            | Op::SetLocal(_)
            | Op::SetPrivate(_)
            | Op::End => {}
        }
        Ok(None)
    }

    /// What `params` does with the list of `count` plain names that ends before the last two instructions.
    #[inline(never)]
    fn bind_parameters(&mut self, count: usize) -> Outcome<()> {
        let (arguments, frame) = (self.arguments_or_unknown(self.local(Symbol::THIS)), self.fiber.frame);
        let mut all_given = true;
        for index in 0..count {
            if let Op::Push(name) | Op::Params(_, name) =
                self.heap.chunk(frame.code).instructions[frame.pc as usize - 2 - count + index].op
                && let Some(symbol) = name.named_symbol()
            {
                let value = crate::commands::argument(self, arguments, index);
                all_given &= !value.is_nil();
                self.bind(symbol, value);
            }
        }
        self.push(all_given.into());
        attempt!(self.heap.pay(count));
        self.settle()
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
}
