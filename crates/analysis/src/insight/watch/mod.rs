//! What observed replays tell: a variable's history, and each line's cost.

mod history;
mod profile;

pub use history::{History, Writes};
pub use profile::{Line, Profile};

/// A place of the playhead: a machine's own frame, and a stop in it. Without a stop it is the end of the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Until {
    pub frame: u32,
    pub stop: Option<u32>,
}
