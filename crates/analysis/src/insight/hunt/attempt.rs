//! One tracked run, and what it has that the plain run lacks.

use ecow::EcoString;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::cause;
use super::change::Changes;
use super::faults::{self, FaultKey, RACE, RunFault, UNSENT};
use super::history::{History, Index};
use super::leads::{self, Lead};
use super::values::{self, Values};
use super::words::Teller;
use crate::insight::trial::Timing;
use crate::run::{Ending, Run};
use tickscope_base::access::FinalValue;
use tickscope_model::scenario::Scenario;

/// A schedule whose faults differ from the plain run's.
#[derive(Serialize, Deserialize)]
pub struct Suspect {
    pub changes: Changes,
    /// The gravest first. It is never empty.
    pub faults: Vec<FaultKey>,
    /// Whether the plain run is the one that has them.
    pub is_plain_bad: bool,
}

/// The scenario's own run, which every other is compared with.
pub struct Plain {
    pub attempt: Attempt,
    pub timing: Timing,
    /// Those that the survey has made leads of.
    pub pairs: FxHashSet<u64>,
}

/// One tracked run.
pub struct Attempt {
    pub run: Run,
    /// What a run of it alone is made from.
    pub scenario: Scenario,
    pub history: History,
    pub values: Values,
    pub faults: Vec<RunFault>,
}

/// A fault that one of two runs has and the other lacks, with what is known of its cause.
pub struct Sign {
    pub fault: RunFault,
    pub culprit: Option<Index>,
    pub value: Option<FinalValue>,
}

impl Attempt {
    pub fn of(mut run: Run, scenario: Scenario) -> Self {
        let history = History::of(run.take_tracks(), run.trace());
        let values = Values::of(&history, run.ending() == Some(Ending::Idle));
        Self { faults: faults::of(&run), run, scenario, history, values }
    }

    fn has(&self, key: &FaultKey) -> bool {
        self.faults.iter().any(|fault| fault.key == *key)
    }

    /// `is_known` says which pairs need none.
    pub fn leads(&self, is_known: impl Fn(u64) -> bool) -> Vec<Lead> {
        leads::find(&self.scenario, &self.run, &self.history, &is_known)
    }

    pub fn teller(&self) -> Teller<'_> {
        Teller { run: &self.run, history: &self.history }
    }

    /// The faults that this run has and `good` lacks.
    fn signs_against(&self, good: &Self) -> impl Iterator<Item = Sign> {
        self.faults.iter().filter(|fault| !good.has(&fault.key)).map(|fault| self.sign(good, fault))
    }

    fn variable_of(&self, sign: &Sign) -> Option<&EcoString> {
        Some(&self.history.events[sign.culprit?].access.name)
    }

    fn sign(&self, good: &Self, fault: &RunFault) -> Sign {
        Sign {
            fault: fault.clone(),
            culprit: cause::culprit(&good.history, &self.history, fault, self.run.sources()),
            value: None,
        }
    }
}

impl Plain {
    /// What `attempt` has newly broken or, if `is_plain_bad`, has mended.
    pub fn signs(&self, attempt: &Attempt, changes: &Changes, is_plain_bad: bool) -> Vec<Sign> {
        let plain = &self.attempt;
        if is_plain_bad {
            // A run that was too slow to get to an error has not mended it.
            let is_mended = |sign: &Sign| {
                let turn = |index: Index| plain.history.events[index].access.turn;
                let event = cause::event_of(&plain.history, &sign.fault, plain.run.sources());
                sign.culprit.zip(event).is_some_and(|(culprit, event)| turn(culprit) == turn(event))
            };
            let races = plain.faults.iter().filter(|fault| fault.key.kind == RACE && changes.len() == 0);
            let mended = plain.signs_against(attempt).filter(|sign| sign.fault.key.kind != RACE && is_mended(sign));
            return races.map(|race| plain.sign(plain, race)).chain(mended).collect();
        }
        let mut signs: Vec<_> = attempt.signs_against(plain).collect();
        if signs.iter().any(|sign| sign.culprit.is_none()) && cause::draws_differ(&plain.history, &attempt.history) {
            signs.retain(|sign| sign.culprit.is_some());
        }
        if changes.changes_speed() && attempt.run.ending() != Some(Ending::Idle) {
            // That finding is withdrawn once the machine has a value, and a slow one may not have got as far.
            signs.retain(|sign| sign.fault.key.kind != UNSENT);
        }
        // Where the plain run loses an update, it is no model of how that variable should go.
        let spared = plain.faults.iter().filter(|fault| fault.key.kind == RACE && !attempt.has(&fault.key));
        let spared: Vec<_> = spared.map(|race| plain.variable_of(&plain.sign(plain, race))).collect();
        signs.retain(|sign| sign.fault.key.kind != RACE || !spared.contains(&attempt.variable_of(sign)));
        // A joiner who comes at another time rightly finds other values.
        if signs.is_empty() && !changes.moves_join() && spared.is_empty() {
            let differences = values::differences((&plain.history, &plain.values), (&attempt.history, &attempt.values));
            let differences = differences.into_iter().filter(|it| !faults::is_silenced(&attempt.run, &it.fault));
            signs.extend(differences.map(|it| Sign {
                fault: it.fault,
                culprit: Some(it.culprit),
                value: Some(it.value),
            }));
        }
        signs
    }

    pub fn suspects(&self, attempt: &Attempt, changes: &Changes) -> Vec<Suspect> {
        let suspect = |is_plain_bad| {
            let faults: Vec<_> =
                self.signs(attempt, changes, is_plain_bad).into_iter().map(|sign| sign.fault.key).collect();
            (!faults.is_empty()).then(|| Suspect { changes: changes.clone(), faults, is_plain_bad })
        };
        [false, true].into_iter().filter_map(suspect).collect()
    }
}
