//! The public way to run a scenario, whichever engine it is for.

use crate::diagnostic::Diagnostic;
use crate::scenario::{Action, Scenario};
use crate::source::Sources;
use crate::trace::{FrameRecord, Probe};

/// A run between two frames. It is plain data, so a clone is a checkpoint.
#[derive(Clone)]
pub struct Simulation {
    sources: Sources,
    frame: u32,
}

impl Simulation {
    /// Compiles the files and runs start-up. The record is frame 0's, and holds the compiler's diagnostics.
    pub fn start(scenario: &Scenario) -> (Self, FrameRecord) {
        let sources = Sources::new(scenario.files.iter().map(|(path, text)| (path.as_str(), text.as_str())));
        (Self { sources, frame: 0 }, FrameRecord::default())
    }

    /// Runs the next frame.
    pub fn step(&mut self, _probe: Probe) -> FrameRecord {
        self.frame += 1;
        let mut record = FrameRecord::default();
        record.summary.number = self.frame;
        record
    }

    /// The last frame that has run.
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// Whether nothing more can happen without a new action. Stepping on is harmless.
    pub fn is_idle(&self) -> bool {
        true
    }

    /// Replaces the actions still to come with those of `actions` that lie after the current frame.
    pub fn set_actions(&mut self, _actions: &[Action]) {}

    /// The texts that spans so far point into. A console line joins them in the frame that runs it.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// Roughly the bytes that a clone takes.
    pub fn memory(&self) -> usize {
        0
    }

    /// Instructions and turns so far: a portable measure of what a replay costs.
    pub fn work(&self) -> u64 {
        0
    }
}

/// Compiles each script file on its own, and runs nothing.
pub fn check(_scenario: &Scenario) -> Checked {
    Checked::default()
}

#[derive(Debug, Default)]
pub struct Checked {
    pub sources: Sources,
    /// How many of the files are scripts.
    pub scripts: usize,
    pub diagnostics: Vec<Diagnostic>,
}
