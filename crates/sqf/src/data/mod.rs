//! Values and the heap that holds them.

mod collect;
mod compare;
mod cycles;
mod handles;
mod heap;
mod key;
mod kind;
mod nested;
mod origin;
mod print;
mod shown;
mod slab;
mod stack;
mod symbol;
mod value;

pub use collect::Marker;
pub use handles::Handles;
pub use heap::{Heap, Map, check_length};
pub use key::Key;
pub use kind::{Type, Types, types};
pub(crate) use origin::{LiveOrigins, Origin};
pub use print::{Quotes, append, write_fixed, write_number};
pub(super) use stack::Stack;
pub use symbol::{Symbol, Symbols};
pub use value::{ArrayId, Flag, MapId, Value};
