//! A loop over a stand-in's list makes no pass, so the lists that it would have filled are unknown too.

use std::rc::Rc;

use crate::bytecode::Op;
use crate::{Runtime, Symbol, Type, Value};

/// How much of a loop's body is looked into.
const MOST_INSTRUCTIONS: usize = 1000;

impl Runtime {
    /// Finds the statements in `body` that begin with a variable and add to it, as `_found pushBack _x` does.
    #[cold]
    pub(crate) fn doubt_lists_filled_by(&mut self, body: Value) {
        let chunk = Rc::clone(self.heap.chunk(body));
        // The blocks inside a block are compiled just before it.
        let (before, own) = (&chunk.blocks[..body.block()], &chunk.blocks[body.block()]);
        let inner = before.iter().rev().take_while(|block| block.text.start >= own.text.start).take(MOST_INSTRUCTIONS);
        let end = chunk.blocks.get(body.block() + 1).map_or(chunk.instructions.len(), |next| next.entry as usize);
        let instructions = &chunk.instructions[inner.last().unwrap_or(own).entry as usize..end];
        let mut first = None;
        for op in instructions.iter().take(MOST_INSTRUCTIONS).map(|instruction| instruction.op.unfused()) {
            self.meter.steps += 1;
            match (*first.get_or_insert(op), op) {
                (_, Op::Pop | Op::End | Op::SetLocal(_) | Op::SetPrivate(_) | Op::SetGlobal(_)) => first = None,
                (Op::GetLocal(list) | Op::GetGlobal(list), Op::Binary(command))
                    if matches!(command.name(), "pushBack" | "pushBackUnique" | "append") =>
                {
                    self.doubt_list(list);
                }
                _ => {}
            }
        }
    }

    fn doubt_list(&mut self, name: Symbol) {
        for variable in [&mut self.locals[name.index()].value, &mut self.globals[name.index()]] {
            if variable.is(Type::Array) && self.heap.as_items(*variable).is_some_and(<[Value]>::is_empty) {
                *variable = variable.as_placeholder();
            }
        }
    }
}
