//! What can be learned from a trace, or from runs of a scenario through the public API.

pub mod chrome_trace;
pub mod compare;
pub mod findings;
pub mod measures;
pub mod overview;
pub mod sweep;
pub mod timeline;
pub mod watch;
pub mod why;
