//! Tickscope simulates how games schedule scripts, one frame at a time in virtual time.
//!
//! A [`scenario::Scenario`] goes into a [`simulation::Simulation`], and a [`trace::Trace`] comes out. [`insight`] says
//! what the trace means. Those come from the crates under `crates/`, and a Rust program reaches them all from here.
//!
//! This crate adds the playground. A [`session::Session`] is a run with a playhead, which answers requests with view
//! models; each of the [`features`] makes its own and draws it; and `web` joins them into a page.
//! `docs/contributing/architecture.md` is the map.

pub use tickscope_analysis::{insight, lesson, report, simulation};
pub use tickscope_base::{clock, diagnostic, limits, pasted, paths, source};
pub use tickscope_model::{Checked, scenario, trace, view_kind};

pub mod features;
pub mod picture;
pub mod session;
#[cfg(target_arch = "wasm32")]
mod web;
