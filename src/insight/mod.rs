//! What can be learned from a trace. Nothing here runs a script.

pub mod chrome_trace;
pub mod findings;
