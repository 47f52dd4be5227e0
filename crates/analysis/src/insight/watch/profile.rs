//! What each line has cost, from a replay that can go back without starting again.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Until;
use crate::simulation::Simulation;
use tickscope_base::observation::{Cost, Interest, Site};
use tickscope_base::source::FileId;
use tickscope_model::trace::Probe;
use tickscope_model::trace::network::MachineId;

/// Bounds on the totals that are kept to go back to: how many, and their entries in all.
const MOST_MILESTONES: usize = 64;
const MOST_ENTRIES: usize = 200_000;

type Totals = FxHashMap<Site, Cost>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// From 1.
    pub number: u32,
    /// In the unit of [`Cost::amount`].
    pub cost: u64,
    /// How often its busiest instruction ran.
    pub runs: u64,
    pub cut_offs: u32,
}

#[derive(Default)]
pub struct Profile {
    machine: MachineId,
    simulation: Option<Simulation>,
    /// The last of the server's frames whose costs are counted. The simulation may still be on its way there.
    counted: u32,
    /// Of the frames before that one.
    totals: Totals,
    /// Those of the machine's frames that began in that one, if it has been replayed since going back.
    latest: Option<Vec<(u32, Cost)>>,
    /// The totals through some earlier frames, in order.
    milestones: Vec<(u32, Totals)>,
    /// How many times the milestones have been thinned to every other one.
    thinnings: u32,
}

impl Profile {
    /// The default is the server's, or the only machine's.
    pub fn on(machine: MachineId) -> Self {
        Self { machine, ..Self::default() }
    }

    pub fn machine(&self) -> MachineId {
        self.machine
    }

    pub fn is_at(&self, frame: u32) -> bool {
        self.counted == frame && self.latest.is_some()
    }

    /// Replays one frame on the way to `goal`. `checkpoint` gives a simulation that has not run past a frame.
    pub fn step_towards(&mut self, goal: u32, checkpoint: &dyn Fn(u32) -> Simulation) {
        let known = self.milestones.iter().rfind(|(frame, _)| *frame < goal);
        if self.simulation.is_none() || self.counted >= goal || known.is_some_and(|(frame, _)| *frame > self.counted) {
            (self.counted, self.totals) = known.cloned().unwrap_or_default();
            (self.simulation, self.latest) = (Some(checkpoint(self.counted)), None);
        }
        if let Some(costs) = self.latest.take() {
            add(&mut self.totals, &costs);
            self.offer_milestone();
        } else if let Some(simulation) = &mut self.simulation {
            if simulation.frame() < self.counted {
                simulation.step(Probe::OFF);
                return;
            }
            simulation.observe(Interest { costs: true, ..Interest::default() });
        }
        if let Some(simulation) = &mut self.simulation {
            let others = simulation.step(Probe::OFF).network.into_iter().flat_map(|network| network.frames);
            let others = others.map(|it| (it.machine, it.record.summary.number, it.observation));
            let all =
                [(MachineId::SERVER, simulation.frame(), simulation.take_observation())].into_iter().chain(others);
            let own = all.filter(|(machine, ..)| *machine == self.machine);
            let costs = own.flat_map(|(_, frame, seen)| seen.costs.into_iter().map(move |cost| (frame, cost)));
            (self.counted, self.latest) = (simulation.frame(), Some(costs.collect()));
        }
    }

    /// The run has changed from `frame` on.
    pub fn forget_from(&mut self, frame: u32) {
        self.milestones.retain(|(through, _)| *through < frame);
        (self.simulation, self.latest) = (None, None);
    }

    /// The lines of `file` that have run, in order, and the cost of all code. `until` lies in the last frame replayed.
    pub fn lines(&self, file: Option<FileId>, until: Until) -> Option<(Vec<Line>, u64)> {
        let (simulation, latest) = (self.simulation.as_ref()?, self.latest.as_ref()?);
        let last = (until.frame, until.stop.unwrap_or(u32::MAX));
        let mut totals = self.totals.clone();
        add(&mut totals, &latest[..latest.partition_point(|(frame, cost)| (*frame, cost.stop) <= last)]);
        let (mut lines, mut whole) = (Vec::<Line>::new(), 0_u64);
        for cost in totals.values() {
            whole = whole.saturating_add(cost.amount);
            let Some(span) = cost.site.0.filter(|span| Some(span.file) == file) else { continue };
            let number = simulation.sources().get(span.file).line_of(span.start);
            lines.resize(lines.len().max(number as usize), Line::default());
            let line = &mut lines[number as usize - 1];
            (line.number, line.cost) = (number, line.cost.saturating_add(cost.amount));
            (line.runs, line.cut_offs) = (line.runs.max(cost.runs), line.cut_offs + cost.cut_offs);
        }
        lines.retain(|line| line.cost > 0 || line.runs > 0 || line.cut_offs > 0);
        Some((lines, whole))
    }

    fn offer_milestone(&mut self) {
        let last = self.milestones.last().map_or(0, |(frame, _)| *frame);
        if u64::from(self.counted) < u64::from(last) + (8 << self.thinnings.min(32)) {
            return;
        }
        self.milestones.push((self.counted, self.totals.clone()));
        if self.milestones.len() > MOST_MILESTONES.min(MOST_ENTRIES / self.totals.len().max(1)) {
            let mut keeps = true;
            self.milestones.retain(|_| {
                keeps = !keeps;
                keeps
            });
            self.thinnings += 1;
        }
    }
}

fn add(totals: &mut Totals, costs: &[(u32, Cost)]) {
    for (_, cost) in costs {
        let total = totals.entry(cost.site).or_insert(Cost { amount: 0, runs: 0, cut_offs: 0, ..*cost });
        total.amount = total.amount.saturating_add(cost.amount);
        total.runs += cost.runs;
        total.cut_offs += cost.cut_offs;
    }
}
