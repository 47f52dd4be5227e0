//! The instruction loop.

use std::cmp::Reverse;

use ecow::{EcoString, eco_format};

use super::heap::position_in;
use super::{Frame, Member, NATIVES, Vm};
use crate::maths::MATHS;
use crate::program::{Op, Place};
use crate::{Host, Name, Reply, Stop};
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::fixed::Fixed;
use tickscope_base::limits;
use tickscope_base::source::Span;

/// What a visit to the engine costs, in instructions.
const HOST_STEPS: usize = 4;
/// For how many instructions before the limit the loops are watched, to find the one that never ends.
const WATCHED_STEPS: u64 = limits::UNBROKEN_INSTRUCTIONS / 10;

/// A loop, ranked by how near the script's top it is: its depth of calls, then where it starts.
type Suspect = (Reverse<(usize, u32)>, Option<Span>);

impl Vm {
    pub(super) fn execute(&mut self, host: &mut dyn Host) -> Stop {
        let program = self.program.clone();
        let code = program.code.as_slice();
        let deadline = self.steps + limits::UNBROKEN_INSTRUCTIONS;
        let mut suspect: Option<Suspect> = None;
        let mut arguments = Vec::new();
        // An observer shares the test for the deadline, so that a plain run pays nothing for it.
        let alarm = if self.observer.is_some() { 0 } else { deadline };
        while self.steps < alarm || self.observe_instruction(host, self.steps < deadline) {
            self.steps += 1;
            let at = self.running.frame.next;
            self.running.frame.next += 1;
            let value = match code[at as usize] {
                Op::Push(value) => value,
                // A member that is read whole is a new array, and a loop may do nothing else that checks for room.
                Op::Load(Place::Host { .. }) if self.heap.bytes > limits::SCRIPT_MEMORY_BYTES && !self.has_room() => {
                    return self.out_of_memory();
                }
                Op::Load(place) => self.load(host, place),
                Op::Store(place @ Place::Host { .. }) => match self.store(host, place) {
                    _ if host.has_ended_script() && !self.is_in_destructor() => return Stop::Finished,
                    value => value,
                },
                Op::Store(place) => self.store(host, place),
                Op::Binary(operator) => {
                    let (right, left) = (self.pop(), self.pop());
                    if operator.divides_by_zero(right) {
                        self.error("Division by zero".into());
                    }
                    operator.apply(left, right)
                }
                Op::Pop => {
                    self.pop();
                    continue;
                }
                Op::Copy(count) => {
                    let start = self.running.stack.len() - usize::from(count);
                    self.running.stack.extend_from_within(start..);
                    continue;
                }
                Op::Slide(count) => {
                    let top = self.pop();
                    self.running.stack.truncate(self.running.stack.len() - usize::from(count));
                    top
                }
                Op::Jump(target) => {
                    if target <= at && self.steps + WATCHED_STEPS > deadline {
                        let rank = Reverse((self.running.callers.len(), target));
                        if suspect.is_none_or(|(best, _)| rank > best) {
                            suspect = Some((rank, self.current_span()));
                        }
                    }
                    self.running.frame.next = target;
                    continue;
                }
                Op::JumpIf(wanted, target) => {
                    if self.pop().is_true() == wanted {
                        self.running.frame.next = target;
                    }
                    continue;
                }
                Op::Call(routine) => match self.enter(routine) {
                    Some(stop) => return stop,
                    None => continue,
                },
                Op::Return => {
                    let Some(caller) = self.running.callers.pop() else { return Stop::Finished };
                    let value = self.pop();
                    self.running.stack.truncate(self.running.frame.base as usize);
                    self.running.frame = caller;
                    value
                }
                op @ (Op::Hold(..)
                | Op::HoldElement(..)
                | Op::ReleaseLocals(_)
                | Op::Autorelease
                | Op::Instance(_)
                | Op::Numbers
                | Op::Settle
                | Op::EndDestructor) => match self.count_references(op) {
                    Some(stop) => return stop,
                    None => continue,
                },
                _ if !self.has_room() => return self.out_of_memory(),
                Op::String(index) => self.heap.add(program.strings[index as usize].clone()),
                Op::Array(count) => {
                    self.take(count as usize, &mut arguments);
                    self.new_array(&arguments)
                }
                Op::Maths { function, count } => {
                    self.take(count.into(), &mut arguments);
                    MATHS[usize::from(function)].1(&arguments)
                }
                Op::Native { function, count } => {
                    self.take(count.into(), &mut arguments);
                    let (name, native) = NATIVES[usize::from(function)];
                    self.refresh_views(host, &arguments, name.contains("printf"));
                    native(self, host, &arguments)
                }
                Op::Host { name, on_object, count } => {
                    match self.call_host(host, name, on_object, count, &mut arguments) {
                        Reply::Value(value) => value,
                        Reply::Quit => return Stop::Finished,
                        Reply::Suspend => {
                            self.running.awaits_result = true;
                            return Stop::Suspended;
                        }
                    }
                }
            };
            self.running.stack.push(value);
        }
        let millions = limits::UNBROKEN_INSTRUCTIONS / 1_000_000;
        self.fail(
            suspect.and_then(|(_, span)| span),
            eco_format!("This would hang the game: it ran {millions} million instructions without a wait"),
            "The game goes on only while a script waits. Call `Waitframe()` on every pass of the loop.",
        )
    }

    /// Kept out of the loop, since most programs have none of these instructions.
    #[inline(never)]
    fn count_references(&mut self, op: Op) -> Option<Stop> {
        let top = self.running.stack.last().copied().unwrap_or_default();
        match op {
            Op::Hold(place, claim) => self.hold(place, claim),
            Op::HoldElement(index, claim) => self.hold_element(index as usize, claim),
            Op::ReleaseLocals(slot) => self.release_locals(slot),
            Op::Autorelease => self.counts.autorelease(top),
            Op::Instance(destructor) => {
                let count = self.counts.of(top);
                (count.is_instance, count.destructor) = (true, destructor);
            }
            Op::Numbers => self.counts.of(top).is_numbers = true,
            Op::EndDestructor => self.end_destructor(),
            _ => return self.settle(),
        }
        None
    }

    #[inline(always)]
    fn pop(&mut self) -> Fixed {
        let Some(value) = self.running.stack.pop() else { return Fixed::ZERO };
        value
    }

    fn take(&mut self, count: usize, into: &mut Vec<Fixed>) {
        let start = self.running.stack.len() - count;
        into.clear();
        into.extend_from_slice(&self.running.stack[start..]);
        self.running.stack.truncate(start);
    }

    pub(super) fn enter(&mut self, routine: u32) -> Option<Stop> {
        if self.running.callers.len() >= limits::CALL_DEPTH {
            let message = eco_format!("Calls are nested more than {} deep, which is the limit", limits::CALL_DEPTH);
            return Some(self.fail(None, message, "A function that calls itself needs a case in which it does not."));
        }
        if !self.has_room() {
            return Some(self.out_of_memory());
        }
        let routine = self.program.routines[routine as usize];
        self.charge(routine.locals as usize / 8);
        let thread = &mut self.running;
        let base = thread.stack.len() as u32 - routine.parameters;
        thread.stack.resize((base + routine.locals) as usize, Fixed::ZERO);
        thread.callers.push(std::mem::replace(&mut thread.frame, Frame { next: routine.start + 1, base }));
        None
    }

    fn call_host(
        &mut self,
        host: &mut dyn Host,
        name: Name,
        on_object: bool,
        count: u16,
        arguments: &mut Vec<Fixed>,
    ) -> Reply {
        self.charge(HOST_STEPS);
        // They stay on the stack, where a collection sees them if the host runs another script meanwhile.
        let start = self.running.stack.len() - usize::from(count) - usize::from(on_object);
        arguments.clear();
        arguments.extend_from_slice(&self.running.stack[start..]);
        let reply = host.call(self, on_object.then(|| arguments[0]), name, &arguments[usize::from(on_object)..]);
        self.running.stack.truncate(start);
        if on_object && !self.held_by_engine.is_empty() {
            self.review_engine_object(host, arguments[0]);
        }
        reply
    }

    fn member(&mut self, name: Name, on_object: bool, indexed: bool) -> Member {
        self.charge(HOST_STEPS);
        let index = indexed.then(|| self.pop());
        (on_object.then(|| self.pop()), name, index)
    }

    #[inline(always)]
    fn load(&mut self, host: &mut dyn Host, place: Place) -> Fixed {
        match place {
            Place::Local(slot) => self.running.stack.as_slice()[(self.running.frame.base + slot) as usize],
            Place::Global(slot) => self.globals[slot as usize],
            Place::Instance(slot) => self.running.instance.get(slot as usize).copied().unwrap_or_default(),
            Place::Element if let Some((object, name, index)) = self.viewed_member() => {
                host.get(self, object, name, index)
            }
            Place::Element => self.element().map_or(Fixed::from_int(-1), |(_, _, value)| value),
            Place::Host { name, on_object, indexed } => {
                let (object, name, index) = self.member(name, on_object, indexed);
                host.get(self, object, name, index)
            }
        }
    }

    #[inline(always)]
    fn store(&mut self, host: &mut dyn Host, place: Place) -> Fixed {
        let value = self.pop();
        match place {
            Place::Local(slot) => self.running.stack.as_mut_slice()[(self.running.frame.base + slot) as usize] = value,
            Place::Global(slot) => self.globals[slot as usize] = value,
            Place::Instance(slot) => {
                let instance = &mut self.running.instance;
                instance.resize(instance.len().max(slot as usize + 1), Fixed::ZERO);
                instance[slot as usize] = value;
            }
            Place::Element if let Some(member) = self.viewed_member() => self.store_member(host, member, value),
            Place::Element => {
                if let Some((array, index, _)) = self.element() {
                    self.heap.edit(array, |elements| elements[index] = value);
                }
            }
            Place::Host { name, on_object, indexed } => {
                let member = self.member(name, on_object, indexed);
                self.store_member(host, member, value);
            }
        }
        value
    }

    fn store_member(&mut self, host: &mut dyn Host, member: Member, value: Fixed) {
        if self.heap.get(value).is_some() {
            self.lent.insert(member, value);
        } else if !self.lent.is_empty() {
            self.lent.remove(&member);
        }
        if self.lent.len() > self.prune_at {
            self.lent.retain(|(object, name, _), _| object.is_none_or(|object| host.length(object, *name).is_some()));
            self.prune_at = 2 * self.lent.len() + 64;
        }
        host.set(self, member.0, member.1, member.2, value);
    }

    /// Pops an array and an index if the array is a view, and gives the member that they stand for.
    fn viewed_member(&mut self) -> Option<Member> {
        let &[.., array, _] = self.running.stack.as_slice() else { return None };
        let (object, name) = self.heap.viewed(array)?;
        let (_, _, index) = self.member(name, true, true);
        Some((Some(object), name, index))
    }

    /// Pops an array and an index, and gives the array, the position and what is there.
    fn element(&mut self) -> Option<(Fixed, usize, Fixed)> {
        let (index, array) = (self.pop(), self.pop());
        let Some(elements) = self.heap.get(array) else {
            self.not_an_array(array);
            return None;
        };
        let size = elements.len();
        let found = position_in(size, index).map(|position| (array, position, elements[position]));
        if found.is_none() {
            self.error(eco_format!("Index {} is outside an array of size {size}", index.int()));
        }
        found
    }

    fn out_of_memory(&mut self) -> Stop {
        let megabytes = limits::SCRIPT_MEMORY_BYTES / limits::MEGABYTE;
        let message = eco_format!("Scripts use more than {megabytes} MB of memory, which is the limit");
        self.fail(None, message, "An array is kept for as long as a variable or another array holds it.")
    }

    fn fail(&mut self, span: Option<Span>, message: EcoString, hint: &str) -> Stop {
        self.diagnostics.add(Diagnostic::error(span.or(self.current_span()), message).with_hint(hint));
        Stop::Failed
    }
}
