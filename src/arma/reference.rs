//! What the engine models, for those who describe it and run nothing.

use super::commands::FUNCTIONS;
use super::start::TABLE;
use crate::sqf::command::Signature;
use crate::sqf::dictionary::Operator;

/// The operands that each implementation takes. A stand-in has none.
pub fn signatures(operator: Operator) -> Vec<Signature> {
    TABLE.with(|commands| commands.overloads(operator).iter().map(|command| command.signature).collect())
}

/// The names of the library functions that really run.
pub fn functions() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.iter().map(|function| function.name)
}
