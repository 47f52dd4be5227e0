//! Tickscope simulates how games schedule scripts, one frame at a time in virtual time.
//!
//! A [`scenario::Scenario`] goes into a [`simulation::Simulation`], and a [`trace::Trace`] comes out.
//! `docs/architecture.md` is the map.

pub mod clock;
pub mod diagnostic;
pub mod limits;
pub mod pasted;
pub mod paths;
pub mod random;
pub mod source;

pub mod scenario;
pub mod trace;

pub mod sqf;
pub mod zscript;

pub mod arma;
pub mod zquest;

pub mod insight;
pub mod lesson;
pub mod link;
pub mod picture;
pub mod report;
pub mod session;
pub mod simulation;

pub mod assist;
pub mod highlight;

#[cfg(target_arch = "wasm32")]
pub mod web;
