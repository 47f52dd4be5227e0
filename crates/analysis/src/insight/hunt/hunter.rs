//! The runs of a hunt: the plain one, one for each schedule, and those that shrink and confirm a break.

use serde::{Deserialize, Serialize};

use super::attempt::{Attempt, Plain, Sign, Suspect};
use super::change::{Change, Changes};
use super::faults::{self, FaultKey};
use super::leads::{self, Lead};
use super::results::{Break, Covered};
use super::{conditions, witness, words};
use crate::insight::search::{GoOn, Worker};
use crate::insight::trial::{Timing, Trial};
use crate::run::Run;
use tickscope_base::access::Actor;
use tickscope_model::scenario::{Scenario, TimerCut};

/// A schedule's own leads are followed only while it has fewer changes than this.
const DEEPEST: usize = 3;
/// How many leads one schedule may add.
const MOST_NEW_LEADS: usize = 12;
/// A fault that no changed order explains must not be in a plain run this many times as long.
const CONTROL_SPANS: u64 = 3;

#[derive(Serialize, Deserialize)]
pub struct HuntJob(pub(super) Job);

#[derive(Serialize, Deserialize)]
pub struct HuntOutcome(pub(super) Outcome);

#[derive(Serialize, Deserialize)]
pub(super) enum Job {
    Survey,
    Try { changes: Changes, leads: u32 },
    Confirm(Suspect),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Outcome {
    Surveyed {
        covered: Covered,
        conditions: Vec<Changes>,
        leads: Vec<Lead>,
        suspects: Vec<Suspect>,
    },
    Tried {
        schedule: u64,
        leads_tried: u32,
        leads: Vec<Lead>,
        suspects: Vec<Suspect>,
    },
    /// `rest` has the suspect's faults that this has not settled.
    Confirmed {
        found: Option<Box<Break>>,
        rest: Option<Suspect>,
    },
}

pub struct Hunter {
    scenario: Scenario,
    plain: Option<Plain>,
    /// The plain run's, until the survey takes them.
    leads: Vec<Lead>,
}

impl Worker for Hunter {
    type Job = HuntJob;
    type Outcome = HuntOutcome;

    fn new(scenario: Scenario) -> Self {
        Self { scenario, plain: None, leads: Vec::new() }
    }

    fn work(&mut self, HuntJob(job): &HuntJob, go_on: GoOn) -> Option<HuntOutcome> {
        if self.plain.is_none() {
            let attempt = Attempt::of(Run::start_tracked(&self.scenario).finished(go_on)?, self.scenario.clone());
            self.leads = attempt.leads(|_| false);
            let pairs = self.leads.iter().map(|lead| lead.pair).collect();
            self.plain = Some(Plain { timing: Timing::of(&self.scenario, &attempt.run), attempt, pairs });
        }
        let plain = self.plain.as_ref()?;
        Some(HuntOutcome(match job {
            Job::Survey => {
                let leads = std::mem::take(&mut self.leads);
                self.survey(plain, leads)
            }
            Job::Try { changes, leads } => self.try_schedule(plain, changes, *leads, go_on)?,
            Job::Confirm(suspect) => self.confirm(plain, suspect, go_on)?,
        }))
    }
}

impl Hunter {
    fn survey(&self, plain: &Plain, leads: Vec<Lead>) -> Outcome {
        let Attempt { run, history, faults, .. } = &plain.attempt;
        let covered = Covered {
            span: plain.timing.span,
            machines: run.trace().machine_infos().len() as u32,
            has_joiner: conditions::own_join_ms(&self.scenario).is_some(),
            accesses: history
                .events
                .iter()
                .filter(|it| it.location.is_some() && it.access.turn.actor != Actor::Engine)
                .count() as u32,
            is_cut_short: history.is_cut_short,
            plain: Some(run.coverage()),
            plain_faults: faults
                .iter()
                .filter(|it| it.key.kind != faults::WARNING)
                .map(|it| words::reported(run, it))
                .collect(),
            ..Covered::default()
        };
        let conditions = conditions::of(&self.scenario, run.trace(), history);
        Outcome::Surveyed { covered, conditions, leads, suspects: plain.suspects(&plain.attempt, &Changes::default()) }
    }

    fn attempt(&self, plain: &Plain, changes: &Changes, go_on: GoOn) -> Option<Attempt> {
        let overtime = changes.overtime(conditions::own_join_ms(&self.scenario).unwrap_or(0));
        let trial = Trial::run(changes.applied_to(&self.scenario), &plain.timing, overtime, Run::start_tracked, go_on)?;
        let (run, scenario) = trial.into_parts();
        Some(Attempt::of(run, scenario))
    }

    fn try_schedule(&self, plain: &Plain, changes: &Changes, leads_tried: u32, go_on: GoOn) -> Option<Outcome> {
        let attempt = self.attempt(plain, changes, go_on)?;
        let (suspects, mut leads) = (plain.suspects(&attempt, changes), Vec::new());
        if suspects.is_empty() && changes.len() < DEEPEST && !changes.changes_speed() {
            leads = attempt.leads(|pair| plain.pairs.contains(&pair));
            leads.iter_mut().for_each(|lead| lead.changes = Changes::together([changes, &lead.changes].into_iter()).0);
            leads.retain(|lead| lead.changes.is_gentle());
            leads::sort(&mut leads);
            leads.truncate(MOST_NEW_LEADS);
        }
        Some(Outcome::Tried { schedule: changes.id(), leads_tried, leads, suspects })
    }

    /// Drops halves of the changes, then single ones, and then makes the rest milder, while the first fault stays.
    fn shrink(&self, plain: &Plain, suspect: &Suspect, go_on: GoOn) -> Option<Changes> {
        let mut still_shows = |changes: &Changes| {
            let signs = plain.signs(&self.attempt(plain, changes, go_on)?, changes, suspect.is_plain_bad);
            Some(signs.iter().any(|sign| sign.fault.key == suspect.faults[0]))
        };
        let (mut changes, mut size) = (suspect.changes.clone(), suspect.changes.len().div_ceil(2));
        while size > 0 {
            let mut start = 0;
            while start < changes.len() && size < changes.len() {
                let mut fewer = changes.clone();
                fewer.0.drain(start..changes.len().min(start + size));
                if still_shows(&fewer)? { changes = fewer } else { start += size }
            }
            size = if size > 1 { size.div_ceil(2) } else { 0 };
        }
        for index in 0..changes.len() {
            for ease in [|cut: &mut TimerCut| cut.stall_ms = 0, |cut: &mut TimerCut| cut.turns = 1] {
                let mut milder = changes.clone();
                if let Change::Cut(cut) = &mut milder.0[index] {
                    ease(cut);
                }
                if milder != changes && still_shows(&milder)? {
                    changes = milder;
                }
            }
        }
        Some(changes)
    }

    fn confirm(&self, plain: &Plain, suspect: &Suspect, go_on: GoOn) -> Option<Outcome> {
        let changes = self.shrink(plain, suspect, go_on)?;
        let attempt = self.attempt(plain, &changes, go_on)?;
        let mut signs = plain.signs(&attempt, &changes, suspect.is_plain_bad);
        let (good, bad) = if suspect.is_plain_bad { (&attempt, &plain.attempt) } else { (&plain.attempt, &attempt) };
        if changes.len() == 0 {
            // The plain run's lost updates have nothing to do with each other.
            signs.retain(|sign| sign.fault.key == suspect.faults[0]);
        }
        let is_settled =
            |key: &&FaultKey| **key == suspect.faults[0] || signs.iter().any(|sign| sign.fault.key == **key);
        let faults: Vec<_> = suspect.faults.iter().filter(|key| !is_settled(key)).cloned().collect();
        let rest = (!faults.is_empty()).then(|| Suspect { changes: suspect.changes.clone(), faults, ..*suspect });
        let Some(sign) = signs.iter().find(|sign| sign.fault.key == suspect.faults[0]) else {
            return Some(Outcome::Confirmed { found: None, rest });
        };

        let witness = witness::of(bad, sign);
        let mut is_real = replays(&witness, sign, go_on)?;
        if is_real && sign.culprit.is_none() {
            let overtime = plain.timing.span * (CONTROL_SPANS - 1);
            let control = Trial::run(self.scenario.clone(), &plain.timing, overtime, Run::start, go_on)?;
            is_real = !faults::of(&control.run).iter().any(|fault| fault.key == sign.fault.key);
        }
        let found =
            is_real.then(|| witness::describe(good, bad, sign, &signs, &changes, suspect.is_plain_bad, &witness));
        Some(Outcome::Confirmed { found: found.map(Box::new), rest })
    }
}

/// Whether the witness, written out and read back, shows the fault in an ordinary run.
fn replays(witness: &Scenario, sign: &Sign, go_on: GoOn) -> Option<bool> {
    let mut stored = Scenario::from_files(witness.files.clone());
    if stored.apply_settings(&witness.settings_json()).is_err() {
        return Some(false);
    }
    let Some(value) = &sign.value else {
        return Some(faults::of(&Run::start(&stored).finished(go_on)?).iter().any(|fault| fault.key == sign.fault.key));
    };
    let tracks = Run::start_tracked(&stored).finished(go_on)?.take_tracks();
    Some(tracks.values.contains(value))
}
