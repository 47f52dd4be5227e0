//! SQF's grammar.

mod lexer;
mod parser;

use std::ops::Range;

use ecow::EcoString;

use super::dictionary::Operator;
use tickscope_base::source::Span;

pub use parser::parse;

/// Parsed code. The outermost block is the last.
#[derive(Debug, Default)]
pub struct Syntax<'a> {
    pub blocks: Vec<Block<'a>>,
}

/// The inside of `{ }`, in postfix order. It is flat, so a chain of any length needs no recursion to walk or drop.
#[derive(Debug)]
pub struct Block<'a> {
    pub nodes: Vec<(Node<'a>, Span)>,
    /// Its bytes in the parsed text.
    pub text: Range<usize>,
    pub span: Span,
}

#[derive(Debug, PartialEq)]
pub enum Node<'a> {
    Number(f32),
    String(EcoString),
    /// An index into [`Syntax::blocks`].
    Code(u32),
    Variable(&'a str),
    /// Gathers this many values.
    Array(u32),
    Command(Operator),
    Assign {
        name: &'a str,
        private: bool,
    },
    /// Drops the value of a statement that is not its block's last.
    Discard,
}
