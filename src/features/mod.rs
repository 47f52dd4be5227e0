//! One folder for each thing that a person can do in the playground.
//!
//! A feature's own files are plain Rust, tested natively: the view model that the session's worker makes for it, and
//! for a canvas its `picture`. Its `ui` is the Yew panel that draws that view model, and is built only for the browser.
//! The analysis behind a tool is in `tickscope_analysis`, since the command line needs it too.

pub mod arma;
pub mod calibration;
pub mod compare;
pub mod editor;
pub mod horde;
pub mod hunt;
pub mod lessons;
pub mod machines;
pub mod overview;
pub mod projects;
pub mod sharing;
pub mod sweep;
pub mod timeline;
pub mod watch;
pub mod why;
pub mod zquest;
