//! A run's input and its output, with no rule of any game. The games write these types and the analyses read them, so
//! neither needs the other's insides.
//!
//! A [`scenario::Scenario`] holds all that decides a run: files, settings, a seed and timed actions. People keep
//! scenarios in files, links and drafts, so the JSON form has versioned types of its own, in `scenario/stored`, and is
//! checked as it is read. The types that the games use can therefore change without breaking what anybody has saved.
//!
//! A game turns a scenario into one [`trace::FrameRecord`] for each frame, and a [`trace::Trace`] keeps those
//! compactly. In Arma the frames are the server's, and a record carries the other machines' frames and the messages
//! between them. A trace that outgrows its limit drops the turns and log of its early frames, and keeps their summary.
//!
//! Finer detail, such as a frame's whole queue, is not kept: whoever wants it replays that frame with a
//! [`trace::Probe`] on. That keeps a plain run fast and small.

mod checked;
pub mod lobby;
pub mod scenario;
pub mod trace;
pub mod view_kind;

pub use checked::Checked;
