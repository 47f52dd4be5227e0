//! What happened in a run.

pub mod arma;
mod diagnostics;
pub mod horde;
pub mod network;
mod record;
pub mod scene;
mod silence;
mod store;
pub mod zquest;

pub use diagnostics::TracedDiagnostic;
pub use record::*;
pub use silence::Silences;
pub use store::{Delay, Pause, ScriptEnd, Trace};
pub use tickscope_base::{ScriptId, observation};
