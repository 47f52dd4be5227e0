//! ZScript, the language of ZQuest Classic: a compiler, and a VM that knows nothing of frames or the world.
//!
//! [`compile`] takes the files through `lexer`, `parser` and `compiler` to one [`Program`]. It declares everything
//! first and resolves a name when it is first used, so only the part of a [`Library`] that a quest uses is compiled.
//! A library is ZScript text: the [`PRELUDE`] has the language's own functions, and a game adds its types and members.
//!
//! A [`Vm`] holds what all scripts share, such as globals and arrays, and a [`Coroutine`] is one running script. Both
//! are plain data, so a clone is a checkpoint. ZScript has no time budget: [`Vm::run`] goes on until the script waits,
//! ends or passes a limit, and a [`Stop`] says which.
//!
//! What a library declares `internal` and the VM does not provide is asked of a [`Host`], by name. That includes the
//! waits. The host answers [`Reply::Suspend`] and remembers what the script waits for, so every rule of timing stays in
//! `tickscope_zquest`.

mod ast;
mod compiler;
mod host;
mod lexer;
mod library;
mod machine;
mod maths;
mod operator;
mod parser;
mod program;

pub use compiler::{Declaration, Meaning, check_library, compile, describe_library};
pub use host::{Host, Name, Reply, Stop};
pub use library::{Library, PRELUDE};
pub use machine::{Coroutine, Vm};
pub use program::{Named, Program, ScriptDecl, ScriptType};
