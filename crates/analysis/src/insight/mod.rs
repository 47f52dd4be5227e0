//! What can be learned from a trace, or from runs of a scenario through the public API.

pub mod calibration;
pub mod chrome_trace;
pub mod compare;
pub mod findings;
pub mod hunt;
pub mod measures;
pub mod overview;
pub mod search;
pub mod sweep;
pub mod timeline;
mod trial;
pub mod watch;
pub mod why;
