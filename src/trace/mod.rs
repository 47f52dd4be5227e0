//! What happened in a run.

pub mod arma;
mod diagnostics;
mod hazard;
pub mod horde;
pub mod observation;
mod record;
pub mod scene;
mod store;
pub mod zquest;

pub use diagnostics::TracedDiagnostic;
pub use hazard::{Hazard, Sighting};
pub use record::*;
pub use store::Trace;
