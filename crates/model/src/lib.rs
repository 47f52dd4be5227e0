//! A run's input and its output, with no rule of any game.
//!
//! A [`scenario::Scenario`] holds all that decides a run: files, settings, a seed and timed actions. People keep
//! scenarios in files, links and drafts, so the JSON form has versioned types of its own and is checked as it is read.
//!
//! An engine turns a scenario into one [`trace::FrameRecord`] for each frame, and a [`trace::Trace`] keeps those
//! compactly. Finer detail, such as a frame's whole queue, is not kept: whoever wants it replays that frame with a
//! [`trace::Probe`] on. That keeps a plain run fast and small.

mod checked;
pub mod scenario;
pub mod trace;
pub mod view_kind;

pub use checked::Checked;
