//! ZScript, the language of ZQuest Classic: a compiler, and a machine that knows nothing of frames or the world.

mod fixed;
mod host;
mod program;
mod vm;

pub use fixed::Fixed;
pub use host::{Host, Name, Reply, Stop};
pub use program::{GlobalDecl, Program, ScriptDecl, ScriptType};
pub use vm::{Coroutine, Library, Machine, compile};
