//! Searches the schedules that the game allows for one that breaks a scenario. `docs/hunt.md` has the rules.
//!
//! The plain run is tracked, and its accesses become a [`history`]. [`order`] says which of them a spawn, a wait or a
//! message puts one after the other, and [`leads`] proposes a [`change`] of schedule for each pair that nothing orders.
//! [`conditions`] adds slow machines and slow links. The [`hunter`] tries a schedule, and compares its [`faults`] and
//! final [`values`] with the plain run's. It shrinks one that breaks, replays it, and has [`cause`] find the accesses
//! that changed places. This file only plans.
//!
//! The ideas are those of Coyote and Shuttle, that a replayable choice stands in for the scheduler, and of the PCT paper
//! (Burckhardt and others, 2010), that most races need only one or two choices to go wrong.

mod attempt;
mod cause;
mod change;
mod conditions;
mod faults;
mod history;
mod hunter;
mod leads;
mod order;
mod results;
mod values;
mod witness;
mod words;

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use self::attempt::Suspect;
use self::change::Changes;
use self::faults::FaultKey;
pub use self::hunter::{HuntJob, HuntOutcome, Hunter};
use self::hunter::{Job, Outcome};
use self::leads::Lead;
pub use self::results::{Break, Covered, Results, Step};
use super::search::{self, Search};
use tickscope_base::limits::HUNT_RUNS;
use tickscope_base::random::Random;
use tickscope_model::scenario::{Engine, Scenario};

/// The schedules of one round. What a round finds guides the next, so it must not depend on the number of cores.
const ROUND: usize = 24;
/// Each is shrunk and explained, which takes runs of its own.
const MOST_BREAKS: usize = 50;
/// Where leads outnumber the runs, up to this many share one. Shrinking sorts out which of them mattered.
const MOST_LEADS_IN_A_RUN: usize = 16;
/// Mixing gives up after this many draws in a row that were tried before.
const MOST_REPEATS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// The most schedules to try.
    pub runs: u32,
    /// Chooses among leads that are equally good, and what is mixed once they are used up.
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { runs: 200, seed: 1 }
    }
}

pub struct Hunt {
    scenario: Scenario,
    options: Options,
    random: Random,
    /// Absent until the plain run has been surveyed.
    results: Option<Results>,
    /// The schedules still to try, each with the number of leads in it.
    planned: VecDeque<(Changes, u32)>,
    /// What a mixed schedule is drawn from.
    ingredients: Vec<Changes>,
    /// These three hold fingerprints.
    conditions: FxHashSet<u64>,
    tried: FxHashSet<u64>,
    pairs: FxHashSet<u64>,
    runs_given: u32,
    suspects: Vec<Suspect>,
    /// The faults that a suspect or a break stands for.
    claimed: FxHashSet<FaultKey>,
}

/// Runs a whole hunt on this thread.
pub fn run(scenario: &Scenario, options: Options) -> Result<Results, String> {
    let mut hunt = Hunt::start(scenario.clone(), options)?;
    search::finish(&mut hunt);
    Ok(hunt.results())
}

impl Hunt {
    pub fn start(mut scenario: Scenario, options: Options) -> Result<Self, String> {
        if scenario.engine == Engine::Zquest {
            return Err("ZQuest runs its scripts in one fixed order, so it has no schedules to hunt through".into());
        }
        if !(1..=HUNT_RUNS).contains(&options.runs) {
            return Err(format!("a hunt tries from 1 to {HUNT_RUNS} schedules"));
        }
        // A witness that has been edited is hunted afresh. Its cuts would name lines that have moved.
        scenario.arma.schedule = Default::default();
        Ok(Self {
            scenario,
            options,
            random: Random::new(options.seed, 0),
            results: None,
            planned: VecDeque::new(),
            ingredients: Vec::new(),
            conditions: FxHashSet::default(),
            tried: FxHashSet::default(),
            pairs: FxHashSet::default(),
            runs_given: 0,
            suspects: Vec::new(),
            claimed: FxHashSet::default(),
        })
    }

    /// What is known so far. Errors come first.
    pub fn results(&self) -> Results {
        let mut results = self.results.clone().unwrap_or_default();
        results.breaks.sort_by_key(|it| (faults::rank(&it.fault.kind), it.changes.len()));
        results
    }

    fn plan(&mut self, conditions: Vec<Changes>, mut leads: Vec<Lead>) {
        self.random.shuffle(&mut leads);
        leads::sort(&mut leads);
        self.pairs.extend(leads.iter().map(|lead| lead.pair));
        let mut seen = FxHashSet::default();
        let leads: Vec<_> = leads.into_iter().map(|lead| lead.changes).filter(|it| seen.insert(it.id())).collect();
        self.conditions = conditions.iter().map(Changes::id).collect();
        self.ingredients = leads.iter().chain(conditions.iter().filter(|it| !it.changes_speed())).cloned().collect();

        // A quarter of the runs is kept for what these ones bring to light.
        let room = (self.options.runs as usize * 3 / 4).saturating_sub(conditions.len()).max(1);
        let size = leads.len().div_ceil(room).clamp(1, MOST_LEADS_IN_A_RUN);
        let mut packs = Vec::new();
        for group in leads.chunks(size * room) {
            // Neighbours in the list are often about one script, and one's cut would upset the other's.
            let count = group.len().div_ceil(size);
            packs.extend((0..count).map(|first| Changes::together(group.iter().skip(first).step_by(count))));
        }
        // In turns, so that a short hunt has some of each.
        let mut conditions = conditions.into_iter().map(|changes| (changes, 0));
        for pack in packs {
            self.planned.extend([Some(pack), conditions.next()].into_iter().flatten());
        }
        self.planned.extend(conditions);
        if let Some(Results { covered, .. }) = &mut self.results {
            (covered.leads, covered.conditions) = (leads.len() as u32, self.conditions.len() as u32);
        }
    }

    fn next_schedule(&mut self) -> Option<(Changes, u32)> {
        while let Some(next) = self.planned.pop_front() {
            if self.tried.insert(next.0.id()) {
                return Some(next);
            }
        }
        None
    }

    /// Two or three ingredients at once, for a race that needs more than one thing to go wrong.
    fn mixed_schedule(&mut self) -> Option<(Changes, u32)> {
        (0..MOST_REPEATS).filter(|_| self.ingredients.len() > 1).find_map(|_| {
            let count = 2 + self.random.below(2);
            let drawn: Vec<_> =
                (0..count).map(|_| &self.ingredients[self.random.below(self.ingredients.len())]).collect();
            let (changes, _) = Changes::together(drawn.into_iter());
            (changes.is_gentle() && self.tried.insert(changes.id())).then_some((changes, 0))
        })
    }

    /// One job for each suspect with a fault that no other stands for. Short schedules go first.
    fn confirmations(&mut self) -> Vec<Job> {
        let found = self.results.as_ref().map_or(0, |results| results.breaks.len());
        let (mut jobs, mut suspects) = (Vec::new(), std::mem::take(&mut self.suspects));
        suspects.sort_by_key(|suspect| (faults::rank(&suspect.faults[0].kind), suspect.changes.weight()));
        for mut suspect in suspects {
            suspect.faults.retain(|fault| !self.claimed.contains(fault));
            if !suspect.faults.is_empty() && found + jobs.len() < MOST_BREAKS {
                self.claimed.extend(suspect.faults.iter().cloned());
                jobs.push(Job::Confirm(suspect));
            }
        }
        jobs
    }

    /// One race often shows as several faults: an assertion, a finding and a final value.
    fn add_break(&mut self, found: Break) {
        let Some(Results { breaks, .. }) = &mut self.results else { return };
        let is_same = |other: &Break| found.variable.is_some() && other.variable == found.variable;
        match breaks.iter_mut().find(|other| is_same(other) && (other.is_of_value() || found.is_of_value())) {
            Some(other) if other.is_of_value() && !found.is_of_value() => *other = found,
            Some(_) => {}
            None => breaks.push(found),
        }
    }
}

impl Search for Hunt {
    type Worker = Hunter;

    fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    fn next_jobs(&mut self) -> Vec<HuntJob> {
        let Some(found) = self.results.as_ref().map(|results| results.breaks.len()) else {
            return vec![HuntJob(Job::Survey)];
        };
        let mut jobs = self.confirmations();
        // Mixing is a last resort. It waits for the leads that this round may still bring.
        let may_mix = self.planned.is_empty() && found + jobs.len() == 0;
        for _ in 0..ROUND.min((self.options.runs - self.runs_given) as usize) {
            let next = if may_mix { self.mixed_schedule() } else { self.next_schedule() };
            let Some((changes, leads)) = next.filter(|_| found < MOST_BREAKS) else { break };
            self.runs_given += 1;
            jobs.push(Job::Try { changes, leads });
        }
        self.results.iter_mut().for_each(|results| results.covered.is_finished = jobs.is_empty());
        jobs.into_iter().map(HuntJob).collect()
    }

    fn take(&mut self, HuntOutcome(outcome): HuntOutcome) {
        match outcome {
            Outcome::Surveyed { covered, conditions, leads, suspects } => {
                (self.results, self.suspects) = (Some(Results { breaks: Vec::new(), covered }), suspects);
                self.plan(conditions, leads);
            }
            Outcome::Tried { schedule, leads_tried, leads, suspects } => {
                self.suspects.extend(suspects);
                let new = leads.into_iter().filter(|lead| self.pairs.insert(lead.pair));
                self.planned
                    .extend(new.filter(|lead| !self.tried.contains(&lead.changes.id())).map(|it| (it.changes, 0)));
                if let Some(Results { covered, .. }) = &mut self.results {
                    (covered.runs, covered.leads_tried) = (covered.runs + 1, covered.leads_tried + leads_tried);
                    covered.conditions_tried += u32::from(self.conditions.contains(&schedule));
                }
            }
            Outcome::Confirmed { found, rest } => {
                found.into_iter().for_each(|found| self.add_break(*found));
                if let Some(rest) = rest {
                    rest.faults.iter().for_each(|fault| _ = self.claimed.remove(fault));
                    self.suspects.push(rest);
                }
            }
        }
    }

    fn share_done(&self) -> f64 {
        let covered = self.results.as_ref().map(|results| &results.covered);
        covered.map_or(0.0, |it| if it.is_finished { 1.0 } else { f64::from(it.runs) / f64::from(self.options.runs) })
    }
}
