//! The writes to one variable on every machine, from a replay that starts with the run.

use rustc_hash::FxHashMap;

use super::Until;
use crate::simulation::Simulation;
use tickscope_base::observation::{Interest, Observation, Write};
use tickscope_model::trace::Probe;
use tickscope_model::trace::network::MachineId;

/// When a machine has twice its share of this many writes, its older ones are dropped.
const KEPT_WRITES: usize = 20_000;
/// For so many holders, shared out likewise, the last of the dropped writes is kept, as it may still be their value.
const KEPT_HOLDERS: usize = 10_000;

pub struct History {
    simulation: Simulation,
    /// By id.
    machines: Vec<Writes>,
}

/// Those on one machine. Frames are its own.
#[derive(Default)]
pub struct Writes {
    /// Each with its frame.
    writes: Vec<(u32, Write)>,
    /// The last frame that has lost writes.
    thinned_through: Option<u32>,
    /// Dropped writes that no kept one stands for.
    unlisted: u32,
}

impl History {
    /// `simulation` stands after start-up.
    pub fn new(mut simulation: Simulation, variable: &str) -> Self {
        simulation.observe(Interest { variable: variable.into(), costs: false });
        let mut history = Self { simulation, machines: Vec::new() };
        for machine in (0..history.simulation.machine_count() as u16).map(MachineId) {
            let found = history.simulation.take_observation_on(machine);
            history.add(machine, 0, found);
        }
        history
    }

    /// The last of the server's frames that has been replayed.
    pub fn frame(&self) -> u32 {
        self.simulation.frame()
    }

    pub fn simulation(&mut self) -> &mut Simulation {
        &mut self.simulation
    }

    pub fn step(&mut self) {
        let sharers = self.machines.len();
        for machine in self.machines.iter_mut().filter(|it| it.writes.len() > 2 * KEPT_WRITES / sharers) {
            machine.thin(sharers);
        }
        let record = self.simulation.step(Probe::OFF);
        let observation = self.simulation.take_observation();
        self.add(MachineId::SERVER, self.frame(), observation);
        for other in record.network.into_iter().flat_map(|network| network.frames) {
            self.add(other.machine, other.record.summary.number, other.observation);
        }
    }

    /// Absent for a machine that has yet to join.
    pub fn on(&self, machine: MachineId) -> Option<&Writes> {
        self.machines.get(machine.index())
    }

    /// Those on the server, or on the only machine.
    pub fn writes(&self, until: Until) -> &[(u32, Write)] {
        self.machines[0].until(until)
    }

    fn add(&mut self, machine: MachineId, frame: u32, observation: Observation) {
        self.machines.resize_with(self.machines.len().max(machine.index() + 1), Writes::default);
        self.machines[machine.index()].writes.extend(observation.writes.into_iter().map(|write| (frame, write)));
    }
}

impl Writes {
    /// The last frame whose writes are not all kept. To look at that frame or an earlier one, start again.
    pub fn thinned_through(&self) -> Option<u32> {
        self.thinned_through
    }

    /// How many writes there were beyond those that the listed ones count.
    pub fn unlisted(&self) -> u32 {
        self.unlisted
    }

    /// Oldest first, each with its frame.
    pub fn until(&self, until: Until) -> &[(u32, Write)] {
        let last = (until.frame, until.stop.unwrap_or(u32::MAX));
        &self.writes[..self.writes.partition_point(|(frame, write)| (*frame, write.stop) <= last)]
    }

    fn thin(&mut self, sharers: usize) {
        let recent = self.writes.split_off(self.writes.len() - KEPT_WRITES / sharers);
        self.thinned_through = self.writes.last().map(|(frame, _)| *frame);
        let mut holders = FxHashMap::default();
        for (frame, write) in std::mem::take(&mut self.writes).into_iter().rev() {
            let count = match holders.get(&write.holder) {
                Some(&index) => &mut self.writes.as_mut_slice()[index as usize].1.count,
                None if holders.len() == KEPT_HOLDERS / sharers => &mut self.unlisted,
                None => {
                    holders.insert(write.holder, self.writes.len() as u32);
                    self.writes.push((frame, write));
                    continue;
                }
            };
            *count = count.saturating_add(write.count);
        }
        self.writes.reverse();
        self.writes.extend(recent);
    }
}
