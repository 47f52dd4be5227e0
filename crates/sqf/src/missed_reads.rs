//! Notes where scripts use a shared variable that has no value. A host with several machines then looks for it on the
//! others.

use rustc_hash::FxHashSet;

use super::bytecode::Op;
use super::vm::Scope;
use super::{Runtime, Symbol, Value};
use tickscope_base::clock::Nanos;
use tickscope_base::source::Span;

/// How many instructions after a read may hold the `isNil` that tests its result.
const TEST_DISTANCE: usize = 48;

#[derive(Clone, Copy, Debug)]
pub struct MissedRead {
    pub owner: Value,
    pub symbol: Symbol,
    pub span: Span,
}

#[derive(Clone, Default)]
pub(crate) struct MissedReads {
    new: Vec<(MissedRead, Nanos)>,
    /// A place is noted once, so a loop costs nothing more.
    seen: FxHashSet<Span>,
}

impl Runtime {
    /// The first miss at each place, since the last call, with the time that its script had spent by then.
    pub fn take_missed_reads(&mut self) -> Vec<(MissedRead, Nanos)> {
        std::mem::take(&mut self.missed_reads.new)
    }

    /// The instruction that has just begun found no value. A script that only tests for one has missed nothing.
    #[cold]
    pub(crate) fn note_missed_read(&mut self, owner: Value, symbol: Symbol) {
        if let Some(span) = self.current_span()
            && !self.missed_reads.seen.contains(&span)
            && !self.is_result_tested()
        {
            self.missed_reads.seen.insert(span);
            self.missed_reads.new.push((MissedRead { owner, symbol, span }, self.spent()));
        }
    }

    /// Whether the read ends the block of an `isNil`, or goes into a local that `isNil` tests soon after.
    fn is_result_tested(&self) -> bool {
        let frame = &self.fiber.frame;
        let ahead = &self.heap.chunk(frame.code).instructions[frame.pc as usize..];
        match ahead[0].op {
            Op::End => matches!(frame.scope, Scope::IsNil),
            Op::SetLocal(local) | Op::SetPrivate(local) => ahead.windows(2).take(TEST_DISTANCE).any(|pair| {
                matches!((pair[0].op, pair[1].op), (Op::Push(name), Op::Unary(test))
                    if name.named_symbol() == Some(local) && test.name() == "isNil")
            }),
            _ => false,
        }
    }
}
