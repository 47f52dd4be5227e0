//! What happened in a run.

pub mod arma;
mod diagnostics;
mod record;
mod store;

pub use diagnostics::TracedDiagnostic;
pub use record::*;
pub use store::Trace;
