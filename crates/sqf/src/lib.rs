//! The SQF language: text goes through the preprocessor, the parser and the compiler to a suspendable VM.
//!
//! Nothing here knows of the scheduler. A [`Fiber`] runs until its fuel is spent or it waits, and the commands that
//! need a game come from a [`Host`].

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
mod loader;
mod missed_reads;
mod parcel;
pub mod preprocess;
mod races;
mod runtime;
pub mod source_map;
mod stand_in;
pub mod steps;
pub mod syntax;
mod vm;

pub use data::{Marker, Symbol, Type, Value};
pub use fault::{Fault, Outcome};
pub use missed_reads::MissedRead;
pub use parcel::Parcel;
pub use runtime::Runtime;
pub use stand_in::is_literal;
pub use vm::{Fiber, Host, Mode, Reply, Stop, frozen};

pub fn is_command(word: &str) -> bool {
    dictionary::find(word).is_some()
}
