//! Tells the person when a `waitUntil` hangs on something that will not change here.

use std::rc::Rc;

use ecow::eco_format;

use crate::bytecode::Op;
use crate::{Fault, Runtime, Symbol, Type, Value};
use tickscope_base::diagnostic::Severity;

/// A condition is looked into once, when it has been false this often.
const PATIENCE: u8 = 3;
/// How much of a condition is looked into.
const MOST_INSTRUCTIONS: usize = 200;

impl Runtime {
    /// The running block is the condition of a `waitUntil`, and was false.
    pub(crate) fn note_false_wait(&mut self) {
        let code = self.fiber.frame.code;
        let Some(&span) = self.heap.chunk(code).spans.get(self.fiber.frame.pc as usize - 1) else { return };
        let count = self.stand_ins.false_waits.entry(span).or_insert(0);
        *count = count.saturating_add(1);
        if *count == PATIENCE
            && let Some(fault) = self.doubt_condition(code)
        {
            self.report(Severity::Note, fault);
        }
    }

    #[cold]
    fn doubt_condition(&mut self, code: Value) -> Option<Fault> {
        let chunk = Rc::clone(self.heap.chunk(code));
        let (mut blocks, mut budget) = (vec![code.block()], MOST_INSTRUCTIONS);
        while let Some(block) = blocks.pop() {
            let ops = chunk.instructions[chunk.blocks[block].entry as usize..]
                .iter()
                .map(|instruction| instruction.op.unfused());
            let mut previous = Op::End;
            for op in ops.take_while(|op| !matches!(op, Op::End)) {
                budget = budget.checked_sub(1)?;
                match (std::mem::replace(&mut previous, op), op) {
                    (_, Op::Push(inner)) if inner.is(Type::Code) => blocks.push(inner.block()),
                    (Op::Push(name), Op::Unary(test)) if test.name() == "isNil" => {
                        if let Some(name) = self.heap.as_text(name).cloned()
                            && let Some(hint) = self.missing_global_hint(&name)
                        {
                            let message = eco_format!("This waitUntil tests {name}, which no file here sets");
                            return Some(Fault::new(message).with_hint(hint));
                        }
                    }
                    (_, Op::Nular(used) | Op::Unary(used) | Op::Binary(used))
                        if !self.commands.is_modelled(used) && self.stand_ins.noted.contains(used.name()) =>
                    {
                        return Some(on_stand_in(used.name()));
                    }
                    (_, Op::GetGlobal(symbol)) if self.is_stand_in(symbol) => {
                        return Some(on_stand_in(self.name_of(symbol)));
                    }
                    (_, Op::GetLocal(symbol)) if self.local(symbol).is(Type::Unknown) => {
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
    Fault::new(eco_format!("This waitUntil tests {name}, a stand-in whose result never changes"))
        .with_hint(eco_format!("It may wait for ever. Give {name} a result that ends the wait."))
}
