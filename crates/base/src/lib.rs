//! What every other layer of Tickscope shares.
//!
//! A run must give the same result on every platform, so this crate has the only [`clock`] (whole nanoseconds of
//! virtual time) and the only [`random`] draws. [`limits`] has every bound that keeps an input from hanging a run.
//!
//! A person's files become [`source::Sources`], and a [`source::Span`] is a range of bytes in one of them. Everything
//! that Tickscope has to say about code is a [`diagnostic::Diagnostic`] with such a span, whether the editor, the log
//! or the command line shows it. [`pasted`] rewords the errors that a forum's curly quotes cause.
//!
//! The languages may not depend on the trace, so the facts that they hand up to it are defined here: an
//! [`observation`] of writes and costs, a [`hazard`] such as a lost update, an [`access`] to something shared,
//! and the use of a [`stand_in`].

pub mod access;
pub mod activity;
pub mod clock;
pub mod diagnostic;
pub mod fixed;
pub mod hazard;
pub mod limits;
mod missions;
pub mod observation;
pub mod pasted;
pub mod paths;
pub mod random;
pub mod source;
pub mod stand_in;
pub mod words;

/// Counts up from 0 in order of creation, and is never used twice in a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct ScriptId(pub u32);
