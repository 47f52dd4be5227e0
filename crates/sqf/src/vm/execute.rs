//! The instruction loop.

use std::rc::Rc;

use super::{Host, Mode, Scope, Stop};
use crate::bytecode::{Chunk, Instruction, Op};
use crate::formula::{Destination, Operand};
use crate::{Outcome, Runtime, Symbol, Type, Value};

impl Runtime {
    pub(super) fn execute(&mut self, host: &mut dyn Host) -> Outcome<Stop> {
        if self.fiber.owed > 0 && !self.work_off() {
            return Ok(Stop::OutOfFuel);
        }
        loop {
            let chunk = Rc::clone(self.heap.chunk(self.fiber.frame.code));
            if let Some(stop) = self.execute_in_chunk(&chunk, host)? {
                return Ok(stop);
            }
        }
    }

    /// Runs until the fiber stops or passes into another chunk's code.
    ///
    /// The common case of a common instruction ends in `continue`, with the position and fuel still in registers.
    /// Everything else falls through to [`Runtime::perform`].
    #[inline(never)]
    fn execute_in_chunk(&mut self, chunk: &Chunk, host: &mut dyn Host) -> Outcome<Option<Stop>> {
        let chunk_index = self.fiber.frame.code.id();
        let instructions = &chunk.instructions[..];
        let (mut pc, mut fuel) = (self.fiber.frame.pc as usize, self.meter.fuel);
        let mut alarm = self.alarm();

        loop {
            let instruction = &instructions[pc];
            if fuel <= alarm {
                self.meter.fuel = fuel;
                if self.look_up(&instruction.op, pc) {
                    self.fiber.frame.pc = pc as u32;
                    return Ok(Some(Stop::OutOfFuel));
                }
                alarm = self.alarm();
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
                Op::WithNumber(arithmetic, number, cost) => {
                    let left = self.fiber.stack.peek(0);
                    if fuel > alarm
                        && let Some(result) = arithmetic.with_number(*left, number)
                    {
                        *left = result;
                        (pc, fuel) = (pc + 1, fuel - i64::from(cost));
                    } else {
                        self.push(number.into());
                    }
                    continue;
                }
                Op::Formula(head, index) => {
                    let formula = &chunk.formulas.as_slice()[index as usize];
                    let fuel_for_last = fuel - formula.middle_cost;
                    if fuel_for_last > alarm
                        && let Some(result) = self.work_out(formula)
                    {
                        match formula.destination {
                            Destination::Stack => self.push(result),
                            Destination::Local(symbol) => self.assign(symbol, result),
                            Destination::Private(symbol) => self.bind(symbol, result),
                        }
                        (pc, fuel) = (pc + formula.further, fuel_for_last - formula.last_cost);
                        continue;
                    }
                    match head {
                        Operand::Number(number) => {
                            self.push(number.into());
                            continue;
                        }
                        Operand::Local(symbol) if self.push_local(symbol) => continue,
                        Operand::Local(_) => {}
                    }
                }
                Op::WithLocal(arithmetic, symbol, cost) => {
                    let right = self.local(symbol);
                    let left = self.fiber.stack.peek(0);
                    if fuel > alarm
                        && let Some(result) = arithmetic.apply(*left, right)
                    {
                        *left = result;
                        (pc, fuel) = (pc + 1, fuel - i64::from(cost));
                        continue;
                    }
                    if self.push_local(symbol) {
                        continue;
                    }
                }
                Op::LocalWithNumber(arithmetic, symbol, number, cost) => {
                    let fuel_for_last = fuel - instruction.cost;
                    if fuel_for_last > alarm
                        && let Some(result) = arithmetic.with_number(self.local(symbol), number)
                    {
                        self.push(result);
                        (pc, fuel) = (pc + 2, fuel_for_last - i64::from(cost));
                        continue;
                    }
                    if self.push_local(symbol) {
                        continue;
                    }
                }
                Op::IfThen { then, otherwise } => match (self.fiber.stack.peek(0).as_boolean(), otherwise) {
                    (Some(false), None) => {
                        pc = self.yield_nil(instructions, pc, fuel > alarm);
                        continue;
                    }
                    (Some(true), _) | (Some(false), Some(_)) if self.has_room_for_scope() => {
                        let block = if self.pop().id() != 0 { then } else { otherwise.unwrap_or(then) };
                        pc = self.enter_own(chunk, pc, Value::code(chunk_index, block), Scope::Plain);
                        continue;
                    }
                    _ => {}
                },
                Op::IfExitWith(then) => match self.fiber.stack.peek(0).as_boolean() {
                    Some(false) => {
                        pc = self.yield_nil(instructions, pc, fuel > alarm);
                        continue;
                    }
                    Some(true) if self.has_room_for_scope() => {
                        self.pop();
                        pc = self.enter_own(chunk, pc, Value::code(chunk_index, then), Scope::ExitWith);
                        continue;
                    }
                    _ => {}
                },
                Op::End => {
                    if let Some(left) = self.next_pass(pc, fuel) {
                        (pc, fuel) = (self.fiber.frame.entry as usize, left);
                        continue;
                    }
                }
                Op::Params(count, first) => {
                    // The other names and the making of their list are plain instructions, as this one is.
                    let fuel_for_last = fuel - i64::from(count) * instruction.cost;
                    if fuel_for_last <= alarm {
                        self.push(first);
                        continue;
                    }
                    pc += usize::from(count) + 1;
                    fuel = fuel_for_last - instructions[pc - 1].cost;
                }
                _ => {}
            }
            (self.fiber.frame.pc, self.meter.fuel) = (pc as u32, fuel);
            let flow = match instruction.op {
                Op::End => self.end_block(),
                Op::MakeArray(count) => {
                    self.make_array(count);
                    Ok(None)
                }
                Op::Params(count, _) => {
                    self.bind_parameters(&instructions[pc - 2 - usize::from(count)..pc - 2]).map(|()| None)
                }
                Op::Call(operator) => self.call_with_argument(operator, host),
                Op::Unary(operator) => {
                    let right = self.pop();
                    self.dispatch(operator, Value::NIL, right, host)
                }
                Op::Binary(operator) => {
                    let (right, left) = (self.pop(), self.pop());
                    self.dispatch(operator, left, right, host)
                }
                _ => self.perform(&instruction.op, host),
            };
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
            if fuel > alarm && matches!(instructions[pc].op, Op::Pop) {
                self.pop();
                pc += 1;
            }
        }
    }

    /// The alarm has gone off before the instruction at `pc`. Says whether the turn ends here.
    #[inline(never)]
    fn look_up(&mut self, op: &Op, pc: usize) -> bool {
        let fuel = self.meter.fuel;
        if fuel <= 0 && self.suspends_before(op) {
            return true;
        }
        if fuel <= self.call_stacks.due {
            self.sample_call_stack();
        }
        if self.tracker.is_some() && self.track_instruction(*op, pc, fuel) {
            // The turn lasts to the end of the cycle, as if it had begun that much later.
            self.meter.fuel = 0;
            return true;
        }
        if self.observer.is_some() {
            self.observe_instruction(*op, pc, fuel);
        }
        false
    }

    /// Puts nil in place of a false condition, and gives the next position. Mostly the nil is only dropped.
    #[inline(always)]
    fn yield_nil(&mut self, instructions: &[Instruction], pc: usize, may_skip: bool) -> usize {
        if may_skip && matches!(instructions[pc].op, Op::Pop) {
            self.pop();
            return pc + 1;
        }
        *self.fiber.stack.peek(0) = Value::NIL;
        pc
    }

    /// Enters a block of the running chunk from `pc`, and gives its first position.
    #[inline(always)]
    fn enter_own(&mut self, chunk: &Chunk, pc: usize, code: Value, scope: Scope) -> usize {
        let entry = chunk.entry(code);
        self.fiber.frame.pc = pc as u32;
        self.enter_at(code, entry, scope);
        entry as usize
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
}
