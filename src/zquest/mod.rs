//! ZQuest Classic's frame: which script runs when, and in what world.

pub mod library;
pub mod pipeline;
mod program;
pub mod slots;
pub mod world;
