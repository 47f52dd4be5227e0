//! Compiled code. A block is straight-line: all control flow enters other blocks.

use std::ops::Range;

use ecow::EcoString;

use super::dictionary::Operator;
use super::formula::{Formula, Operand};
use super::{Symbol, Value};
use tickscope_base::source::Span;

/// One compiled text, with every block inside it. A code value names a chunk and one of its blocks.
#[derive(Debug, Default)]
pub struct Chunk {
    pub instructions: Vec<Instruction>,
    /// One for each instruction. Empty for library code, whose errors belong to its caller.
    pub spans: Vec<Span>,
    pub blocks: Vec<BlockInfo>,
    pub formulas: Vec<Formula>,
    /// The strings that instructions hold, for the collector.
    pub constants: Vec<Value>,
    pub text: EcoString,
}

#[derive(Debug)]
pub struct BlockInfo {
    pub entry: u32,
    pub text: Range<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub op: Op,
    /// Virtual nanoseconds.
    pub cost: i64,
}

#[derive(Clone, Copy, Debug)]
#[repr(u8)] // A plain tag is quicker to jump on than one that is folded into a field.
pub enum Op {
    Push(Value),
    Pop,
    GetLocal(Symbol),
    SetLocal(Symbol),
    SetPrivate(Symbol),
    GetGlobal(Symbol),
    SetGlobal(Symbol),
    MakeArray(u32),
    /// The body of a library function that is not modelled.
    StandIn(Symbol),
    Nular(Operator),
    Unary(Operator),
    Binary(Operator),
    /// `Binary`, with a short cut for two numbers.
    Arithmetic(Arithmetic, Operator),
    /// `Binary`, with a short cut for `arguments call code`.
    Call(Operator),
    // These five stand in place of the first instruction of a sequence, and do the whole of it if they can. The rest
    // of the sequence still follows them, so that a script can be cut off or observed at any point within it.
    // The `u32` is the price of the `Arithmetic`, which saves looking it up.
    /// `Push` of a number, then `Arithmetic`.
    WithNumber(Arithmetic, f32, u32),
    /// `GetLocal`, then `Arithmetic`.
    WithLocal(Arithmetic, Symbol, u32),
    /// `GetLocal`, `Push` of a number, then `Arithmetic`.
    LocalWithNumber(Arithmetic, Symbol, f32, u32),
    /// The formula of the chunk with this index, whose first instruction reads this operand.
    Formula(Operand, u32),
    /// `Push` of this name and of further locals' names, so many in all, then `MakeArray` and `params`.
    Params(u8, Value),
    /// `if … then {…}`, with or without `else {…}`, for blocks of this chunk.
    IfThen {
        then: u32,
        otherwise: Option<u32>,
    },
    IfExitWith(u32),
    /// The body of a library function that the host implements.
    Function(u16),
    End,
}

#[derive(Clone, Copy, Debug)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Less,
    Greater,
    AtMost,
    AtLeast,
    Equal,
    Unequal,
}

impl Op {
    /// The plain instruction that a short cut, or the start of a sequence, stands in place of.
    pub fn unfused(self) -> Self {
        match self {
            Self::WithNumber(_, number, _) | Self::Formula(Operand::Number(number), _) => Self::Push(number.into()),
            Self::WithLocal(_, symbol, _) | Self::LocalWithNumber(_, symbol, ..) => Self::GetLocal(symbol),
            Self::Formula(Operand::Local(symbol), _) => Self::GetLocal(symbol),
            Self::Params(_, name) => Self::Push(name),
            Self::Call(operator) => Self::Binary(operator),
            _ => self,
        }
    }
}

impl Chunk {
    /// The first instruction of a code value's block.
    #[inline(always)]
    pub fn entry(&self, code: Value) -> u32 {
        self.blocks.as_slice()[code.block()].entry
    }

    pub fn text_of(&self, code: Value) -> &str {
        &self.text[self.blocks[code.block()].text.clone()]
    }

    pub fn bytes(&self) -> usize {
        256 + 36 * self.instructions.len() + 24 * self.blocks.len() + self.text.len()
    }
}
