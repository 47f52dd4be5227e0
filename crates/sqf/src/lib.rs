//! The SQF language: from text to a script that can be stopped between any two instructions.
//!
//! A file goes through [`preprocess`] and [`syntax`] to the compiler, which turns each block into straight-line
//! instructions and prices them from the table in [`cost`]. [`source_map`] leads from expanded text back to the line
//! that a person wrote.
//!
//! A [`Runtime`] is all that scripts share: compiled code, globals and the heap. A [`Value`] names what is in the heap
//! by index and not by pointer, so a clone of a runtime is a checkpoint. The collector cannot see a value that is held
//! outside, so whoever keeps one must give it to a [`Marker`]. A value goes to another runtime as a [`Parcel`].
//!
//! A [`Fiber`] is one script. It runs until its *fuel*, a budget of virtual time, is spent, or until it waits or ends,
//! and a [`Stop`] says which. Nothing here knows of the scheduler that chooses the next one. Real work is counted apart,
//! in [`steps`], so that an endless loop is refused however little virtual time it takes.
//!
//! A [`command`] is a row in a table. Those that need only the language are in `commands`, and those that need a game
//! come from a [`Host`]. Any other name in the [`dictionary`] is a *stand-in*: it gives a neutral result, and the script
//! goes on.

/// `?` for the hottest code. A build that is optimised for size makes two calls of each `?`.
macro_rules! attempt {
    ($outcome:expr) => {
        match $outcome {
            Ok(value) => value,
            Err(fault) => return Err(fault),
        }
    };
}

mod bytecode;
pub mod command;
mod commands;
mod compiler;
pub mod cost;
pub mod data;
pub mod dictionary;
mod fault;
mod formula;
mod loader;
mod missed_reads;
mod parcel;
pub mod preprocess;
mod races;
mod runtime;
pub mod source_map;
mod stand_in;
pub mod steps;
pub mod stuck;
pub mod syntax;
mod tracker;
mod vm;

pub use data::{Marker, Symbol, Type, Value};
pub use fault::{Fault, Outcome};
pub use missed_reads::MissedRead;
pub use parcel::Parcel;
pub use races::Sent;
pub use runtime::Runtime;
pub use stand_in::is_literal;
pub use vm::{Fiber, Host, Mode, Reply, Stop, frozen};

pub fn is_command(word: &str) -> bool {
    dictionary::find(word).is_some()
}
