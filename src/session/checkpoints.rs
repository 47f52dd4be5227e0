//! Clones of a simulation to replay from: close together near the playhead, and sparser further away.

use tickscope_analysis::simulation::Simulation;
use tickscope_base::limits::MEGABYTE;

/// They may take this many times the newest one's memory, within these bounds. So a small run has all its checkpoints,
/// a larger one has fewer, and only a very large one takes the most memory.
const USUAL_CHECKPOINTS: usize = 24;
const LEAST_BYTES: usize = 8 * MEGABYTE;
const MOST_BYTES: usize = 48 * MEGABYTE;
const MOST_CHECKPOINTS: usize = 64;
/// What a frame costs to replay when no script runs in it, in instructions.
const FRAME_WORK: u64 = 500;
/// A replay this short is not worth a checkpoint.
const LEAST_GAP: u64 = 50_000;

pub struct Checkpoints {
    /// In order of frame. The first is start-up's and is never dropped.
    kept: Vec<Checkpoint>,
}

struct Checkpoint {
    simulation: Simulation,
    bytes: usize,
}

impl Checkpoints {
    pub fn new(start: &Simulation) -> Self {
        Self { kept: vec![Checkpoint { simulation: start.clone(), bytes: start.memory() }] }
    }

    /// The latest checkpoint that has not run past `frame`.
    pub fn at_or_before(&self, frame: u32) -> &Simulation {
        &self.kept[self.count_through(frame) - 1].simulation
    }

    /// Keeps a clone if replaying up to it would cost clearly more than the clone does.
    pub fn offer(&mut self, simulation: &Simulation) {
        let index = self.count_through(simulation.frame());
        let previous = &self.kept[index - 1];
        let gap = replay_cost(simulation).saturating_sub(replay_cost(&previous.simulation));
        if gap < LEAST_GAP.max(previous.bytes as u64 / 4) {
            return;
        }
        let bytes = simulation.memory();
        if bytes <= MOST_BYTES {
            self.kept.insert(index, Checkpoint { simulation: simulation.clone(), bytes });
            self.thin(replay_cost(simulation), (USUAL_CHECKPOINTS * bytes).clamp(LEAST_BYTES, MOST_BYTES));
        }
    }

    pub fn discard_after(&mut self, frame: u32) {
        self.kept.truncate(self.count_through(frame));
    }

    fn count_through(&self, frame: u32) -> usize {
        self.kept.partition_point(|checkpoint| checkpoint.simulation.frame() <= frame)
    }

    /// Drops those that leave the smallest gap for their distance from `here`.
    fn thin(&mut self, here: u64, room: usize) {
        while self.kept.len() > MOST_CHECKPOINTS || self.bytes() > room {
            let cost = |index: usize| replay_cost(&self.kept[index].simulation);
            let worth = |index: usize| {
                (cost(index + 1) - cost(index - 1)) as f64 / (cost(index).abs_diff(here) + LEAST_GAP) as f64
            };
            let last = self.kept.len() - 1;
            self.kept.remove((1..last).min_by(|&a, &b| worth(a).total_cmp(&worth(b))).unwrap_or(last));
        }
    }

    fn bytes(&self) -> usize {
        self.kept[1..].iter().map(|checkpoint| checkpoint.bytes).sum()
    }
}

/// The work of reaching this state from start-up.
pub fn replay_cost(simulation: &Simulation) -> u64 {
    simulation.work() + u64::from(simulation.frame()) * FRAME_WORK
}

#[cfg(test)]
mod tests {
    use super::*;
    use tickscope_model::scenario::Scenario;
    use tickscope_model::trace::Probe;

    #[test]
    fn a_long_run_keeps_few_checkpoints_and_the_densest_are_the_newest() {
        let (mut simulation, _) = Simulation::start(&Scenario::from_files([("init.sqf", "")]));
        let mut checkpoints = Checkpoints::new(&simulation);
        for _ in 0..100_000 {
            simulation.step(Probe::OFF);
            checkpoints.offer(&simulation);
        }
        assert_eq!(checkpoints.kept.len(), MOST_CHECKPOINTS);
        for distance in [1, 100, 1_000, 10_000, 90_000] {
            let frame = 100_000 - distance;
            assert!(frame - checkpoints.at_or_before(frame).frame() <= 100 + distance / 2, "{distance} frames back");
        }
    }
}
