//! The lines of a project that set a variable, whether or not they can still run.

use super::effects::{Effect, is_of_the_game};
use super::text;
use crate::bytecode::Op;
use crate::{Runtime, Value};
use tickscope_base::source::{FileId, Span};

#[derive(Clone, Copy)]
pub struct Writer {
    pub span: Span,
    /// Whether a stand-in's result goes into the value.
    pub is_from_stand_in: bool,
}

impl Runtime {
    /// Those in `files`, each of which is a file's code. `None` for a variable that the game or a library may set.
    pub fn writers_of(&self, name: &str, files: &[Value]) -> Option<Vec<Writer>> {
        let symbol = self.symbols.find(name).filter(|_| !is_of_the_game(name));
        let names_it = |op| match op {
            Op::SetGlobal(set) => Some(set) == symbol,
            Op::Push(text) => symbol.is_some() && text.named_symbol() == symbol,
            _ => false,
        };
        let mut effects = Vec::new();
        for chunk in files.iter().map(|code| self.heap.chunk(*code)) {
            if chunk.instructions.iter().any(|instruction| names_it(instruction.op)) {
                chunk.blocks.iter().for_each(|block| _ = self.read_block(chunk, block.entry, &mut effects));
            }
        }
        let writers = effects.into_iter().filter_map(|effect| match effect {
            Effect::Sets(set, writer) if !set.contains(text::HOLE) && text::fits(&set, name) => writer,
            _ => None,
        });
        (!is_of_the_game(name)).then(|| writers.collect())
    }

    /// Whether a stand-in's result has decided anything in this file. A neutral value carries no mark, so any local
    /// there may be one.
    pub fn relies_on_stand_in(&self, file: FileId) -> bool {
        self.reliances().iter().any(|it| it.span.is_some_and(|span| span.file == file))
    }
}
