//! Running any scenario, and what can be learned from the run.
//!
//! [`simulation::Simulation`] hides which game a scenario is for. It runs one frame at a time and is plain data, so a
//! clone of it is a checkpoint. [`report::Run`] steps one to its end and keeps the trace, and [`report`] turns that into
//! the JSON that the command line and the npm package give.
//!
//! [`insight`] answers questions about a run: its findings, why a script was late, what a change did, and where a
//! sweep breaks it. [`lesson`] reads a lesson's folder and judges an attempt against its goal. None of them knows how
//! its answer is shown, so the page and the command line always agree.

mod coverage;
pub mod insight;
pub mod lesson;
mod machines;
pub mod report;
mod run;
pub mod simulation;
