//! Tells the person when a `waitUntil` or a `while` hangs on something that will not change here.

use std::rc::Rc;

use ecow::eco_format;

use crate::bytecode::Op;
use crate::{Fault, Mode, Runtime, Symbol, Type, Value};
use tickscope_base::diagnostic::Severity;

/// A condition is looked into once, when it has been false this often.
const PATIENCE: u8 = 3;
/// How much of a condition is looked into.
const MOST_INSTRUCTIONS: usize = 200;

/// The last few unset variables that a script has looked at, newest first, each with its owner.
pub type UnsetReads = [Option<(Value, Symbol)>; 3];

impl Runtime {
    /// The running block is the condition of a `waitUntil`, and was false.
    pub(crate) fn note_false_wait(&mut self) {
        let code = self.fiber.frame.code;
        let Some(&span) = self.heap.chunk(code).spans.get(self.fiber.frame.pc as usize - 1) else { return };
        let count = self.stand_ins.false_waits.entry(span).or_insert(0);
        *count = count.saturating_add(1);
        let is_due = *count == PATIENCE;
        let unset = std::mem::take(&mut self.fiber.unset_reads);
        if is_due && let Some(fault) = self.doubt_variables("waitUntil", unset).or_else(|| self.doubt_condition(code)) {
            self.report(Severity::Note, fault);
        }
    }

    /// A block of a `while` has ended, and the loop goes on. A scheduled one may be a wait, so one test of its condition
    /// is looked into.
    #[inline]
    pub(crate) fn note_while_block(&mut self, was_body: bool, passes: u32) {
        if passes == u32::from(PATIENCE) && self.fiber.frame.mode != Mode::Unscheduled {
            self.doubt_while(was_body);
        }
    }

    #[cold]
    fn doubt_while(&mut self, was_body: bool) {
        // What the body read is dropped, which leaves only the condition's reads for the next call.
        let unset = std::mem::take(&mut self.fiber.unset_reads);
        let chunk = self.heap.chunk(self.fiber.frame.code);
        let Some(&span) = chunk.spans.get(self.fiber.frame.pc as usize - 1).filter(|_| !was_body) else { return };
        if self.stand_ins.false_waits.insert(span, PATIENCE).is_none()
            && let Some(fault) = self.doubt_variables("while", unset)
        {
            self.report(Severity::Note, fault);
        }
    }

    /// The running script has looked at a shared variable that has no value, by whatever means.
    #[inline]
    pub(crate) fn note_unset(&mut self, owner: Value, symbol: Symbol) {
        let reads = &mut self.fiber.unset_reads;
        if !reads.contains(&Some((owner, symbol))) {
            reads.rotate_right(1);
            reads[0] = Some((owner, symbol));
        }
    }

    #[cold]
    fn doubt_variables(&mut self, command: &str, unset: UnsetReads) -> Option<Fault> {
        unset.into_iter().rev().flatten().find_map(|(owner, symbol)| {
            let name = self.name_of(symbol).clone();
            let hint = if self.is_stand_in(symbol) {
                None
            } else if owner == Self::MISSION_NAMESPACE {
                self.missing_global_hint(&name)
            } else {
                let hint = "Add the script that sets it, or set it at the top with `setVariable`.";
                (!self.is_mentioned(&name, super::globals::is_being_set)).then(|| hint.into())
            }?;
            Some(Fault::new(eco_format!("This {command} tests {name}, which no file here sets")).with_hint(hint))
        })
    }

    #[cold]
    fn doubt_condition(&mut self, code: Value) -> Option<Fault> {
        let chunk = Rc::clone(self.heap.chunk(code));
        let (mut blocks, mut budget) = (vec![code.block()], MOST_INSTRUCTIONS);
        while let Some(block) = blocks.pop() {
            let ops = chunk.instructions[chunk.blocks[block].entry as usize..]
                .iter()
                .map(|instruction| instruction.op.unfused());
            for op in ops.take_while(|op| !matches!(op, Op::End)) {
                budget = budget.checked_sub(1)?;
                match op {
                    Op::Push(inner) if inner.is(Type::Code) => blocks.push(inner.block()),
                    Op::Nular(used) | Op::Unary(used) | Op::Binary(used)
                        if !self.commands.is_modelled(used) && self.stand_ins.noted.contains(used.name()) =>
                    {
                        return Some(on_stand_in(used.name()));
                    }
                    Op::GetGlobal(symbol) if self.is_stand_in(symbol) => {
                        return Some(on_stand_in(self.name_of(symbol)));
                    }
                    Op::GetLocal(symbol) if self.local(symbol).is(Type::Unknown) => {
                        let message =
                            eco_format!("This waitUntil tests {}, which came from a stand-in", self.name_of(symbol));
                        return Some(
                            Fault::new(message).with_hint("It may wait for ever. Give that stand-in a result."),
                        );
                    }
                    _ => {}
                }
            }
        }
        None
    }

    fn is_stand_in(&self, symbol: Symbol) -> bool {
        self.globals[symbol.index()].is_nil() && self.stand_ins.noted.contains(self.name_of(symbol))
    }
}

fn on_stand_in(name: &str) -> Fault {
    Fault::new(eco_format!("This waitUntil tests {name}, a stand-in whose result never changes by itself"))
        .with_hint(eco_format!("It may wait for ever. Give {name} a result that ends the wait."))
}
