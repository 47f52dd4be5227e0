//! ZScript, the language of ZQuest Classic: a compiler, and a machine that knows nothing of frames or the world.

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
