//! Entering and leaving scopes, and the local variables that they own.

use ecow::eco_format;

use super::errors::cannot_suspend;
use super::fiber::Frame;
use super::{Scope, Slot, Stop};
use crate::{Fault, Outcome, Runtime, Symbol, Type, Value};
use tickscope_base::limits::CALL_DEPTH;

/// Blocks can recurse without `call`, and each call may stand in several of them.
const MOST_SCOPES: usize = 10 * CALL_DEPTH;

impl Runtime {
    #[inline(always)]
    pub(crate) fn push(&mut self, value: Value) {
        self.fiber.stack.push(value);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Value {
        let Some(value) = self.fiber.stack.pop() else { return Value::NIL };
        value
    }

    /// The result of a control command that runs no block.
    #[inline(always)]
    pub(crate) fn give(&mut self, value: Value) -> Outcome<()> {
        self.push(value);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn current_namespace(&self) -> Value {
        Value::handle(Type::Namespace, self.fiber.frame.namespace.into())
    }

    #[inline(always)]
    pub(crate) fn local(&self, symbol: Symbol) -> Value {
        self.locals.as_slice()[symbol.index()].value
    }

    #[inline(always)]
    pub(super) fn slot(&mut self, symbol: Symbol) -> &mut Slot {
        &mut self.locals.as_mut_slice()[symbol.index()]
    }

    /// Makes a variable of the innermost scope.
    #[inline(always)]
    pub(crate) fn bind(&mut self, symbol: Symbol, value: Value) {
        let owner = self.fiber.outer.len() as u32 + 1;
        let slot = self.slot(symbol);
        let hidden = *slot;
        *slot = Slot { value, owner };
        if hidden.owner != owner {
            self.fiber.bindings.push((symbol, hidden));
        }
    }

    /// Sets the nearest variable of that name, or makes one.
    #[inline(always)]
    pub(crate) fn assign(&mut self, symbol: Symbol, value: Value) {
        match self.slot(symbol) {
            Slot { owner: 0, .. } => self.bind(symbol, value),
            slot => slot.value = value,
        }
    }

    /// Hides every variable of the outer scopes behind an undefined one.
    pub(crate) fn hide_outer_locals(&mut self) -> Outcome<()> {
        let outer = self.fiber.frame.bindings_base as usize;
        for index in 0..outer {
            let symbol = self.fiber.bindings[index].0;
            if self.locals[symbol.index()].owner as usize <= self.fiber.outer.len() {
                self.bind(symbol, Value::NIL);
            }
        }
        self.count_steps(outer as u64)
    }

    /// Nil unless the innermost scope has the variable. `private "_this"` keeps what is there, which scripts rely on.
    pub(crate) fn own_local(&self, symbol: Symbol) -> Value {
        let Slot { value, owner } = self.locals[symbol.index()];
        if owner as usize > self.fiber.outer.len() { value } else { Value::NIL }
    }

    /// A variable as the scope around the innermost one sees it.
    pub(crate) fn outer_local(&mut self, symbol: Symbol) -> Outcome {
        let own = &self.fiber.bindings[self.fiber.frame.bindings_base as usize..];
        self.heap.pay(own.len())?;
        Ok(own.iter().find(|(name, _)| *name == symbol).map_or(self.local(symbol), |(_, hidden)| hidden.value))
    }

    /// Drops the innermost scope's variables, but for the first `kept`.
    #[inline(always)]
    pub(super) fn unbind(&mut self, kept: usize) {
        while self.fiber.bindings.len() > self.fiber.frame.bindings_base as usize + kept
            && let Some((symbol, hidden)) = self.fiber.bindings.pop()
        {
            *self.slot(symbol) = hidden;
        }
    }

    /// Starts `code` in a new scope.
    #[inline]
    pub(crate) fn enter(&mut self, code: Value, scope: Scope) -> Outcome<()> {
        if !self.has_room_for_scope() {
            return Err(too_deep());
        }
        self.enter_at(code, self.heap.chunk(code).entry(code), scope);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn has_room_for_scope(&self) -> bool {
        self.fiber.outer.len() < MOST_SCOPES
    }

    /// There must be room.
    #[inline(always)]
    pub(super) fn enter_at(&mut self, code: Value, entry: u32, scope: Scope) {
        let fiber = &mut self.fiber;
        let (stack_base, bindings_base) = (fiber.stack.len() as u32, fiber.bindings.len() as u32);
        let saved = fiber.outer.add();
        *saved = fiber.frame;
        let frame = &mut fiber.frame;
        (frame.code, frame.entry, frame.counted, frame.pc) = (code, entry, entry, entry);
        (frame.stack_base, frame.bindings_base, frame.name, frame.scope) = (stack_base, bindings_base, None, scope);
    }

    /// [`Runtime::enter`], counted towards the call depth.
    #[inline(always)]
    pub(crate) fn call(&mut self, code: Value, scope: Scope) -> Outcome<()> {
        if usize::from(self.fiber.frame.calls) >= CALL_DEPTH || !self.has_room_for_scope() {
            return Err(too_deep());
        }
        self.enter_at(code, self.heap.chunk(code).entry(code), scope);
        self.fiber.frame.calls += 1;
        // A deep stack of large literals or many variables is memory too.
        if self.fiber.outer.len().is_multiple_of(64) && self.fiber.bytes() > tickscope_base::limits::SCRIPT_MEMORY_BYTES
        {
            self.heap.hasten_collection();
        }
        Ok(())
    }

    /// Starts other code in the innermost scope, which keeps its variables.
    #[inline(always)]
    pub(crate) fn switch_to(&mut self, code: Value, scope: Scope) {
        let entry = self.heap.chunk(code).entry(code);
        let frame = &mut self.fiber.frame;
        (frame.code, frame.entry, frame.counted, frame.pc, frame.scope) = (code, entry, entry, entry, scope);
        self.fiber.stack.truncate(frame.stack_base as usize);
    }

    /// Starts the innermost block again, with only its first `kept` variables.
    #[inline(always)]
    pub(super) fn repeat_block(&mut self, kept: usize) {
        self.unbind(kept);
        let frame = &mut self.fiber.frame;
        (frame.counted, frame.pc) = (frame.entry, frame.entry);
    }

    /// Blocks have no jumps, so how far one got is how many instructions it ran.
    #[inline(always)]
    fn count_block(&mut self) {
        self.meter.steps += u64::from(self.fiber.frame.pc - self.fiber.frame.counted);
    }

    #[inline(always)]
    fn pop_frame(&mut self) {
        self.unbind(0);
        self.fiber.stack.truncate(self.fiber.frame.stack_base as usize);
        if let Some(outer) = self.fiber.outer.pop() {
            self.fiber.frame = outer;
        }
    }

    /// Leaves the innermost scope, which is not the root, with `value` as its result.
    #[inline]
    pub(super) fn leave(&mut self, value: Value) {
        self.pop_frame();
        self.push(value);
    }

    /// How many scopes lie inside the nearest one that `wanted` accepts.
    pub(crate) fn find_scope(&mut self, wanted: impl Fn(&Frame) -> bool) -> Option<usize> {
        let distance = self.fiber.frames().position(wanted);
        self.meter.steps += distance.unwrap_or(self.fiber.outer.len()) as u64;
        distance
    }

    /// Abandons this many scopes.
    pub(crate) fn unwind(&mut self, scopes: usize) {
        for _ in 0..scopes {
            self.count_block();
            self.pop_frame();
        }
    }

    /// Skips the rest of the innermost block, which then ends as if its last statement had given `value`.
    pub(crate) fn skip_to_end(&mut self, value: Value) {
        self.count_block();
        let frame = &mut self.fiber.frame;
        let chunk = self.heap.chunk(frame.code);
        let end =
            chunk.blocks.get(frame.code.block() + 1).map_or(chunk.instructions.len() as u32, |next| next.entry) - 1;
        (frame.counted, frame.pc) = (end, end);
        self.fiber.stack.truncate(frame.stack_base as usize);
        self.push(value);
    }

    /// Ends the innermost scope early, and with it any loop that it belongs to.
    pub(crate) fn exit(&mut self, value: Value) {
        if self.fiber.frame.scope.is_loop() || matches!(self.fiber.frame.scope, Scope::Switch { .. }) {
            self.fiber.frame.scope = Scope::Plain;
        }
        self.skip_to_end(value);
    }

    /// The `End` instruction.
    #[inline(always)]
    pub(crate) fn end_block(&mut self) -> Outcome<Option<Stop>> {
        let has_value = self.fiber.stack.len() > self.fiber.frame.stack_base as usize;
        let value = if has_value { self.pop() } else { Value::NIL };
        attempt!(self.count_steps(u64::from(self.fiber.frame.pc - self.fiber.frame.counted)));
        if let Scope::Plain = self.fiber.frame.scope {
            self.pop_frame();
            self.push(value);
            return Ok(None);
        }
        self.end_special_block(value)
    }

    #[inline(never)]
    fn end_special_block(&mut self, value: Value) -> Outcome<Option<Stop>> {
        match self.fiber.frame.scope {
            Scope::Root => return Ok(Some(Stop::Finished(value))),
            Scope::Plain | Scope::Try { .. } => self.leave(value),
            Scope::ExitWith => {
                self.pop_frame();
                self.exit(value);
            }
            Scope::IsNil => self.leave(value.is_nil().into()),
            Scope::Switch { default, .. } if default.is(Type::Nil) => self.leave(Value::TRUE),
            Scope::Switch { default, .. } => self.switch_to(default, Scope::Plain),
            Scope::Store { map, key } => {
                self.leave(value);
                self.store(map, key, value).map_err(|fault| fault.in_command("getOrDefaultCall"))?;
            }
            scope @ Scope::Construct { object, pending } => match self.heap[pending].pop() {
                Some(next) => {
                    // All of them share `_self` and `_this`.
                    self.unbind(2);
                    self.switch_to(next, scope);
                }
                None => self.leave(object),
            },
            Scope::WaitUntil => return self.end_wait_test(value),
            _ => attempt!(self.end_pass(value)),
        }
        Ok(None)
    }

    #[inline(never)]
    fn end_wait_test(&mut self, value: Value) -> Outcome<Option<Stop>> {
        let is_over = match value.boolean() {
            Ok(is_over) => is_over,
            Err(fault) => {
                let nil = || Fault::new("Undefined behavior: waitUntil returned nil. True or false expected");
                let fault = if value.is(Type::Nil) { nil() } else { fault.in_command("waitUntil") };
                self.survive(
                    fault.with_hint("The block must end in true or false. The wait goes on until it is true."),
                )?;
                false
            }
        };
        if is_over {
            self.leave(value);
            return Ok(None);
        }
        if !self.can_suspend() {
            // Out of the block first, so that the error points at the `waitUntil`.
            self.leave(Value::NIL);
            return self.survive(cannot_suspend()).map(|_| None);
        }
        self.note_false_wait();
        self.repeat_block(0);
        Ok(Some(Stop::Polling))
    }
}

#[cold]
fn too_deep() -> Fault {
    Fault::limit(eco_format!("Calls are nested deeper than the limit of {CALL_DEPTH}"))
        .with_hint("A function that calls itself needs a case in which it stops.")
}
