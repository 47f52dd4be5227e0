//! Where a machine first set a variable. A trace does not keep writes, so this takes an observed replay.

use std::task::Poll;

use ecow::EcoString;

use crate::simulation::Simulation;
use tickscope_base::ScriptId;
use tickscope_base::observation::{Holder, How, Interest, Observation};
use tickscope_base::source::Span;
use tickscope_model::trace::Probe;
use tickscope_model::trace::network::MachineId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wanted {
    pub machine: MachineId,
    pub variable: EcoString,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setter {
    /// That machine's own.
    pub frame: u32,
    pub script: Option<ScriptId>,
    pub span: Option<Span>,
}

/// It goes a frame at a time, so that its owner can drop it.
pub struct Search {
    pub wanted: Wanted,
    simulation: Simulation,
    last: u32,
    found: Option<Setter>,
}

impl Search {
    /// `simulation` stands at start-up, and is replayed as far as the server's frame `last`.
    pub fn start(mut simulation: Simulation, wanted: Wanted, last: u32) -> Self {
        simulation.observe(Interest { variable: wanted.variable.clone(), costs: false });
        let found = setter(0, &simulation.take_observation_on(wanted.machine));
        Self { wanted, simulation, last, found }
    }

    pub fn step(&mut self) -> Poll<Option<Setter>> {
        if self.found.is_some() || self.simulation.frame() >= self.last {
            return Poll::Ready(self.found);
        }
        let (record, on_server) = (self.simulation.step(Probe::OFF), self.simulation.take_observation());
        self.found = if self.wanted.machine == MachineId::SERVER {
            setter(record.summary.number, &on_server)
        } else {
            let frames = record.network.iter().flat_map(|network| &network.frames);
            let mut own = frames.filter(|frame| frame.machine == self.wanted.machine);
            own.find_map(|frame| setter(frame.record.summary.number, &frame.observation))
        };
        Poll::Pending
    }
}

fn setter(frame: u32, observation: &Observation) -> Option<Setter> {
    let mut shared = observation.writes.iter().filter(|write| !matches!(write.holder, Holder::Script(_)));
    // A value with no script behind it came in a message, and so was set elsewhere.
    let write = shared.find(|write| write.script.is_some() || write.how == How::Found)?;
    Some(Setter { frame, script: write.script, span: write.span })
}
