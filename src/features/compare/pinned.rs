//! The pinned run. It only ever goes forward, so it needs no checkpoints.

use tickscope_analysis::insight::measures::elapsed;
use tickscope_analysis::simulation::Simulation;
use tickscope_base::clock::Nanos;
use tickscope_base::limits::PAGE_DETAIL_BYTES;
use tickscope_base::source::Sources;
use tickscope_model::scenario::Scenario;
use tickscope_model::trace::{Probe, Trace};

pub struct Pinned {
    pub scenario: Scenario,
    pub trace: Trace,
    /// Started by the first step, so that pinning costs nothing until the panel works.
    simulation: Option<Simulation>,
}

impl Pinned {
    pub fn new(scenario: Scenario) -> Self {
        Self { scenario, trace: Trace::with_detail_limit(PAGE_DETAIL_BYTES), simulation: None }
    }

    pub fn step(&mut self) {
        let record = match &mut self.simulation {
            Some(simulation) => simulation.step(Probe::OFF),
            None => {
                let (simulation, record) = Simulation::start(&self.scenario);
                self.simulation = Some(simulation);
                record
            }
        };
        self.trace.push(record);
    }

    pub fn sources(&self) -> Option<&Sources> {
        self.simulation.as_ref().map(Simulation::sources)
    }

    /// Whether nothing more can happen in it.
    pub fn has_ended(&self) -> bool {
        let frame = self.trace.last_frame();
        let acts_later = self.scenario.actions.last().is_some_and(|action| action.frame > frame);
        frame > 0 && !acts_later && self.simulation.as_ref().is_some_and(Simulation::is_idle)
    }

    /// Whether it can go on, and has yet to reach `time`, or its own last frame if that is wanted.
    pub fn falls_short(&self, time: Nanos, wants_whole: bool) -> bool {
        let is_short = elapsed(&self.trace) < time || (wants_whole && self.trace.last_frame() < self.scenario.frames);
        is_short && !self.has_ended() && !self.trace.is_full()
    }
}
