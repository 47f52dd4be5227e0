//! Compiled code. A block is straight-line: all control flow enters other blocks.

use std::ops::Range;

use ecow::EcoString;

use super::dictionary::Operator;
use super::{Symbol, Value};
use crate::source::Span;

/// One compiled text, with every block inside it. A code value names a unit and one of its blocks.
#[derive(Debug, Default)]
pub struct Unit {
    pub instructions: Vec<Instruction>,
    /// One for each instruction. Empty for library code, whose errors belong to its caller.
    pub spans: Vec<Span>,
    pub blocks: Vec<BlockInfo>,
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
    // These are `Binary` with a short cut for two numbers.
    Add(Operator),
    Subtract(Operator),
    Multiply(Operator),
    Divide(Operator),
    Remainder(Operator),
    Less(Operator),
    Greater(Operator),
    AtMost(Operator),
    AtLeast(Operator),
    Equal(Operator),
    Unequal(Operator),
    /// `if … then {…}`, with or without `else {…}`, for blocks of this unit.
    IfThen {
        then: u32,
        otherwise: Option<u32>,
    },
    IfExitWith(u32),
    /// The body of a library function that the host implements.
    Function(u16),
    End,
}

impl Unit {
    pub fn text_of(&self, code: Value) -> &str {
        &self.text[self.blocks[code.block()].text.clone()]
    }

    pub fn bytes(&self) -> usize {
        256 + 36 * self.instructions.len() + 24 * self.blocks.len() + self.text.len()
    }
}
