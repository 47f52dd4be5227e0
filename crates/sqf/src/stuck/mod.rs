//! What a host needs to prove that a wait cannot end. The proof has two halves.
//!
//! 1. A [`Rehearsal`] runs the wait on a copy of the runtime. If a whole pass does nothing but read, and leaves the script
//!    as it was, the wait goes on for as long as what it read stays the same. Those reads are its [`Input`]s.
//! 2. A [`Reach`] starts from all else that is alive, and follows code, names, values and files to everything that might
//!    still run. It takes every branch, and a name that is built at run time stands for all the names that it could be.
//!
//! A wait is stuck if the reach changes none of its inputs. Both halves err towards "it may end". Code that cannot be
//! read leaves a [`Doubt`], which the host weighs against what the project shows of the wait's real writer.

mod clues;
mod effects;
mod names;
mod reach;
mod rehearsal;
mod text;
mod writers;

pub(crate) use clues::Clues;
pub use reach::{Doubt, Reach, Scene};
pub use rehearsal::{Input, Rehearsal, Source};
pub use text::fits;
pub use writers::Writer;
