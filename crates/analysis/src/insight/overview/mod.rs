//! What a mission did on one machine: how it started, what is alive, where its time went and what it only guessed.

mod alive;
mod flame;
mod start_up;

use ecow::EcoString;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub use self::alive::Waiters;
pub use self::flame::{Bar, Cost};
pub use self::start_up::{StartUp, Step, Timing};
use crate::run::Run;
use crate::simulation::Simulation;
pub use tickscope_base::activity::{Decision, Reliance};
use tickscope_model::trace::Trace;
use tickscope_model::trace::network::MachineId;

/// A project with fewer files can be followed from its log and its queue.
const FEWEST_FILES: usize = 8;

/// Whether an Arma project with this many files is shown its overview without asking.
pub fn is_offered(files: usize) -> bool {
    files >= FEWEST_FILES
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    pub machine: MachineId,
    /// What its engine kept has gone with it, so only its start-up is known.
    pub has_left: bool,
    pub start_up: StartUp,
    /// Those that wait for a condition come first, the longest wait at the top.
    pub alive: Vec<Waiters>,
    /// Dearest first. Scripts with one name are counted together.
    pub scripts: Vec<Cost>,
    /// Dearest first, by the time in the function itself.
    pub functions: Vec<Cost>,
    /// Each bar is followed by those inside it.
    pub flame: Vec<Bar>,
    /// Those that decided a wait come first.
    pub stand_ins: Vec<Mattered>,
    /// How many more were used, and were not seen to decide anything.
    pub other_stand_ins: usize,
}

/// A stand-in that decided something.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mattered {
    /// The first of its gravest kind.
    pub reliance: Reliance,
    pub other_places: usize,
}

impl Overview {
    /// Up to the frame at which `simulation` stands; `trace` may go further. ZQuest has none, and nor has a machine
    /// that has yet to join.
    pub fn of(simulation: &Simulation, trace: &Trace, machine: MachineId) -> Option<Self> {
        trace.machine_name(machine)?;
        let start_up = StartUp::of(trace, machine, trace.frame_at(machine, simulation.frame())?)?;
        let activity = simulation.activity(machine);
        let (has_left, activity) = (activity.is_none(), activity.unwrap_or_default());
        let flame = flame::bars(&activity.calls, simulation.sources());
        let stand_ins = mattered(activity.reliances);
        Some(Self {
            machine,
            has_left,
            start_up,
            alive: alive::grouped(simulation.live_scripts(machine)),
            scripts: flame::scripts(&flame),
            functions: flame::functions(&flame),
            flame,
            other_stand_ins: activity.stand_ins.saturating_sub(stand_ins.len()),
            stand_ins,
        })
    }

    pub fn of_all(simulation: &Simulation, trace: &Trace) -> Vec<Self> {
        trace.machine_infos().iter().filter_map(|info| Self::of(simulation, trace, info.id)).collect()
    }
}

impl Run {
    /// Of every machine, by id.
    pub fn overviews(&self) -> Vec<Overview> {
        Overview::of_all(self.simulation(), self.trace())
    }

    pub fn overview(&self, machine: MachineId) -> Option<Overview> {
        Overview::of(self.simulation(), self.trace(), machine)
    }
}

impl Mattered {
    /// Such as "decided a wait".
    pub fn words(&self) -> &'static str {
        match self.reliance.decision {
            Decision::Wait => "decided a wait",
            Decision::Loop => "decided a loop",
            Decision::Branch => "decided a branch",
        }
    }
}

fn mattered(mut reliances: Vec<Reliance>) -> Vec<Mattered> {
    reliances.sort_by_key(|reliance| reliance.decision);
    let (mut list, mut rows) = (Vec::<Mattered>::new(), FxHashMap::<EcoString, usize>::default());
    for reliance in reliances {
        let row = *rows.entry(reliance.stand_in.clone()).or_insert(list.len());
        match list.get_mut(row) {
            Some(known) => known.other_places += 1,
            None => list.push(Mattered { reliance, other_places: 0 }),
        }
    }
    list
}
