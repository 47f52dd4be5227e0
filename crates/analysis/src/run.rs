//! Running a scenario to its end.

use serde::Serialize;
use tickscope_base::access::Tracks;
use tickscope_base::source::Sources;
use tickscope_model::scenario::{Action, Scenario};
use tickscope_model::trace::network::MachineId;
use tickscope_model::trace::{FrameRecord, LogEntry, Probe, Trace};

use crate::coverage::Coverage;
use crate::machines::{merged_log, shares};
use crate::simulation::Simulation;

/// Steps until the scenario's `frames`, or until nothing more can happen.
pub fn run(scenario: &Scenario) -> Run {
    let mut run = Run::start(scenario);
    run.finish();
    run
}

/// A simulation with its trace so far.
pub struct Run {
    simulation: Simulation,
    trace: Trace,
    frames: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    /// Nothing more could happen.
    Idle,
    /// It reached the scenario's `frames`.
    Frames,
    TraceFull,
    /// Its owner stopped it early.
    Interrupted,
}

impl Run {
    pub fn start(scenario: &Scenario) -> Self {
        Self::of(scenario, Simulation::start(scenario))
    }

    pub(crate) fn start_tracked(scenario: &Scenario) -> Self {
        Self::of(scenario, Simulation::start_tracked(scenario))
    }

    pub(crate) fn take_tracks(&mut self) -> Tracks {
        self.simulation.take_tracks()
    }

    fn of(scenario: &Scenario, (simulation, start_up): (Simulation, FrameRecord)) -> Self {
        let mut trace = Trace::new();
        trace.push(start_up);
        Self { simulation, trace, frames: scenario.frames }
    }

    /// Runs one frame, also after the run has ended, unless the trace has no room for it.
    pub fn step(&mut self) {
        if !self.trace.is_full() {
            self.trace.push(self.simulation.step(Probe::OFF));
        }
    }

    /// Replaces the actions still to come with those of `actions` that lie after the last frame.
    pub fn set_actions(&mut self, actions: &[Action]) {
        self.simulation.set_actions(actions);
    }

    /// Looks for stuck waits as the scenario's last frame does, for an owner that ends the run by its own clock.
    pub(crate) fn review_waits(&mut self) {
        self.simulation.review_waits().into_iter().for_each(|waits| self.trace.amend_stuck_waits(waits));
    }

    pub fn finish(&mut self) {
        while self.ending().is_none() {
            self.step();
        }
    }

    /// `None` if `go_on`, which is asked after every frame, said no.
    pub(crate) fn finished(mut self, go_on: &mut dyn FnMut() -> bool) -> Option<Self> {
        while self.ending().is_none() {
            self.step();
            go_on().then_some(())?;
        }
        Some(self)
    }

    pub fn ending(&self) -> Option<Ending> {
        if self.trace.is_full() {
            Some(Ending::TraceFull)
        } else if self.simulation.is_idle() {
            Some(Ending::Idle)
        } else {
            (self.simulation.frame() >= self.frames).then_some(Ending::Frames)
        }
    }

    pub(crate) fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    pub fn coverage(&self) -> Coverage {
        Coverage::of(&self.simulation, &self.trace)
    }

    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    /// What all machines have printed, in order of real time.
    pub fn log(&self) -> Vec<(MachineId, &LogEntry)> {
        let lines = merged_log(shares(&self.trace, self.trace.last_frame()));
        lines.into_iter().map(|(share, entry)| (share.id, entry)).collect()
    }

    pub fn sources(&self) -> &Sources {
        self.simulation.sources()
    }
}
