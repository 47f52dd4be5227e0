//! The writes to one variable, from a replay that starts with the run.

use rustc_hash::FxHashMap;

use super::Until;
use crate::simulation::Simulation;
use tickscope_base::observation::{Interest, Write};
use tickscope_model::trace::Probe;

/// When there are twice this many writes, the older ones are dropped.
const KEPT_WRITES: usize = 20_000;
/// For so many holders the last of the dropped writes is kept, as it may still be their value.
const KEPT_HOLDERS: usize = 10_000;

pub struct History {
    simulation: Simulation,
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
        let mut history = Self { simulation, writes: Vec::new(), thinned_through: None, unlisted: 0 };
        history.take_writes();
        history
    }

    /// The last frame that has been replayed.
    pub fn frame(&self) -> u32 {
        self.simulation.frame()
    }

    pub fn simulation(&mut self) -> &mut Simulation {
        &mut self.simulation
    }

    pub fn step(&mut self) {
        if self.writes.len() > 2 * KEPT_WRITES {
            self.thin();
        }
        self.simulation.step(Probe::OFF);
        self.take_writes();
    }

    /// The last frame whose writes are not all kept. To look at that frame or an earlier one, start again.
    pub fn thinned_through(&self) -> Option<u32> {
        self.thinned_through
    }

    /// How many writes there were beyond those that the listed ones count.
    pub fn unlisted(&self) -> u32 {
        self.unlisted
    }

    /// Oldest first, each with its frame.
    pub fn writes(&self, until: Until) -> &[(u32, Write)] {
        let last = (until.frame, until.stop.unwrap_or(u32::MAX));
        &self.writes[..self.writes.partition_point(|(frame, write)| (*frame, write.stop) <= last)]
    }

    fn take_writes(&mut self) {
        let frame = self.frame();
        self.writes.extend(self.simulation.take_observation().writes.into_iter().map(|write| (frame, write)));
    }

    fn thin(&mut self) {
        let recent = self.writes.split_off(self.writes.len() - KEPT_WRITES);
        self.thinned_through = self.writes.last().map(|(frame, _)| *frame);
        let mut holders = FxHashMap::default();
        for (frame, write) in std::mem::take(&mut self.writes).into_iter().rev() {
            let count = match holders.get(&write.holder) {
                Some(&index) => &mut self.writes.as_mut_slice()[index as usize].1.count,
                None if holders.len() == KEPT_HOLDERS => &mut self.unlisted,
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
