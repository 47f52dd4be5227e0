//! What happened in a run.

pub mod arma;
mod record;

pub use record::*;
