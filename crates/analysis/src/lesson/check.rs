//! Judges an attempt at a lesson: plans the runs that its goal needs, and makes them a slice at a time.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::goal::Criterion;
use super::hunt::Hunting;
use super::run::Run;
use super::{Lesson, Variation};
use tickscope_model::scenario::Scenario;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judgement {
    /// One for each criterion, in order. A goal then has one for its guarded variables, if any, and one for errors.
    pub verdicts: Vec<Verdict>,
    /// A sentence for each change that the check left out: to the settings, or to a given file.
    pub notes: Vec<String>,
    /// The message of the first error in any run.
    pub error: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    pub text: String,
    pub passed: bool,
    /// Such as `in frame 21` or `0 times, at 15 frames a second`. It is of the first run that failed, or else the first.
    pub measured: String,
    /// In how many runs it was judged.
    pub runs: u32,
}

impl Judgement {
    pub fn passed(&self) -> bool {
        self.verdicts.iter().all(|verdict| verdict.passed)
    }
}

impl Verdict {
    fn untried(text: &str) -> Self {
        Self { text: text.into(), passed: true, ..Self::default() }
    }

    fn record(&mut self, passed: bool, measured: String) {
        if self.passed && (self.runs == 0 || !passed) {
            (self.passed, self.measured) = (passed, measured);
        }
        self.runs += 1;
    }
}

pub struct Check {
    given: Vec<String>,
    criteria: Vec<Criterion>,
    plans: Vec<Plan>,
    /// How many of the plans are dealt with.
    done: usize,
    run: Option<Run>,
    /// They come after the plans, since each is many runs. Each serves one verdict, and is dropped once it is over.
    hunts: VecDeque<Plan>,
    hunting: Option<Box<Hunting>>,
    outcome: Judgement,
}

/// A run that is to be made.
struct Plan {
    scenario: Scenario,
    /// The variation's words, or nothing for the start.
    condition: String,
    /// A run can watch only one. Empty for none.
    variable: String,
    /// The indexes of those that it serves.
    verdicts: Vec<usize>,
}

impl Plan {
    fn in_this_run(&self, words: String) -> String {
        match self.condition.as_str() {
            "" => words,
            condition => format!("{}, {condition}", words.trim_end_matches('.')),
        }
    }
}

impl Check {
    /// The lesson's goal, with the learner's files from `attempt` and all else from the lesson.
    pub fn new(lesson: &Lesson, attempt: &Scenario) -> Self {
        let (mut start, mut notes) = (Scenario { files: attempt.files.clone(), ..lesson.start.clone() }, Vec::new());
        if start != *attempt {
            notes.push("The check used the lesson’s own settings and actions, not your changes to them.".into());
        }
        start.files.retain(|path, _| !lesson.is_given(path));
        for (path, text) in lesson.start.files.iter().filter(|(path, _)| lesson.is_given(path)) {
            if attempt.files.get(path) != Some(text) {
                notes.push(format!("{path} is given, so the check used the lesson’s own copy."));
            }
            start.files.insert(path.clone(), text.clone());
        }
        let mut check = Self::of(lesson, &start, &lesson.goal, true);
        for variable in &lesson.guarded {
            check.plan(lesson.goal.len(), start.clone(), "", variable);
        }
        // Errors are looked for in plain runs, and a goal may have only hunts.
        if check.plans.is_empty() {
            check.plan(lesson.goal.len(), start.clone(), "", "");
        }
        let guard = (!lesson.guarded.is_empty()).then_some("The lesson’s own variables are left alone");
        check.outcome.verdicts.extend(guard.into_iter().chain(["No script has an error"]).map(Verdict::untried));
        check.outcome.notes = notes;
        check
    }

    /// Whether the start bears out the prediction's answer.
    pub fn of_prediction(lesson: &Lesson) -> Self {
        Self::of(lesson, &lesson.start, &lesson.prediction.evidence, false)
    }

    fn of(lesson: &Lesson, start: &Scenario, criteria: &[Criterion], is_varied: bool) -> Self {
        let verdicts = criteria.iter().map(|criterion| Verdict::untried(&criterion.text)).collect();
        let outcome = Judgement { verdicts, ..Judgement::default() };
        let given = lesson.given.clone();
        let (plans, run, hunts, hunting) = Default::default();
        let mut check = Self { given, criteria: criteria.to_vec(), plans, done: 0, run, hunts, hunting, outcome };
        let variations = lesson.variations.iter().map(|each| (&*each.name, &*each.text, &each.scenario));
        for (name, condition, settings) in [(Variation::START, "", start)].into_iter().chain(variations) {
            for (index, criterion) in criteria.iter().enumerate().filter(|(_, each)| each.applies_to(name, is_varied)) {
                let scenario = criterion.with_own_settings(Scenario { files: start.files.clone(), ..settings.clone() });
                if criterion.is_hunt() {
                    let (condition, variable) = (condition.into(), String::new());
                    check.hunts.push_back(Plan { scenario, condition, variable, verdicts: vec![index] });
                } else {
                    check.plan(index, scenario, condition, criterion.variable());
                }
            }
        }
        check
    }

    /// Has a verdict served by a run that is planned already, or else by a new one.
    fn plan(&mut self, verdict: usize, scenario: Scenario, condition: &str, variable: &str) {
        let can_watch = |plan: &Plan| variable.is_empty() || plan.variable.is_empty() || plan.variable == variable;
        match self.plans.iter_mut().find(|plan| can_watch(plan) && plan.scenario == scenario) {
            Some(plan) => {
                plan.verdicts.push(verdict);
                if plan.variable.is_empty() {
                    plan.variable = variable.into();
                }
            }
            None => {
                let (condition, variable) = (condition.into(), variable.into());
                self.plans.push(Plan { scenario, condition, variable, verdicts: vec![verdict] });
            }
        }
    }

    /// Runs a frame, and goes on while `has_time` allows. Gives the outcome once there is no more to run.
    pub fn advance(&mut self, has_time: &mut dyn FnMut() -> bool) -> Option<Judgement> {
        while self.step() && has_time() {}
        (self.done == self.plans.len() && self.hunts.is_empty()).then(|| self.outcome.clone())
    }

    /// Runs all that is left.
    pub fn finish(mut self) -> Judgement {
        while self.step() {}
        self.outcome
    }

    /// Stops after the first run that fails. A verdict that has not failed by then says nothing.
    pub(super) fn first_failure(mut self) -> Judgement {
        while self.outcome.passed() && self.step() {}
        self.outcome
    }

    /// Roughly how much is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let under_way = self.run.as_ref().map(Run::progress).or(self.hunting.as_ref().map(|it| it.progress()));
        (self.done as f64 + under_way.unwrap_or(0.0)) / (self.plans.len() + self.hunts.len()).max(1) as f64
    }

    /// False if there was nothing left to do.
    fn step(&mut self) -> bool {
        let Some(plan) = self.plans.get(self.done) else { return self.hunt() };
        if let Some(run) = &mut self.run {
            run.step();
        } else if plan.verdicts.iter().any(|&index| self.is_open(index)) {
            self.run = Some(Run::start(plan.scenario.clone(), &self.given, &plan.variable));
            return true;
        }
        if let Some(run) = self.run.take_if(|run| run.is_over()) {
            self.judge(&run);
        }
        self.done += usize::from(self.run.is_none());
        true
    }

    /// Does one job of the next hunt. False if there is none.
    fn hunt(&mut self) -> bool {
        let Some(plan) = self.hunts.front() else { return false };
        let (criterion, verdict) = (&self.criteria[plan.verdicts[0]], &mut self.outcome.verdicts[plan.verdicts[0]]);
        if self.outcome.error.is_some() {
            verdict.record(false, "not hunted, since a script has an error".into());
        } else if verdict.passed {
            let hunting = self.hunting.get_or_insert_with(|| Hunting::start(plan.scenario.clone(), criterion).into());
            let Some((passed, measured)) = hunting.step(criterion) else { return true };
            verdict.record(passed, plan.in_this_run(measured));
        }
        self.hunting = None;
        self.hunts.pop_front();
        true
    }

    /// Whether another run is worth making for this verdict. After an error only a first measurement is: the error
    /// has to be mended anyway, and an endless loop would take seconds to be refused in every run.
    fn is_open(&self, index: usize) -> bool {
        let verdict = &self.outcome.verdicts[index];
        verdict.passed && (verdict.runs == 0 || self.outcome.error.is_none())
    }

    fn judge(&mut self, run: &Run) {
        let (plan, verdicts) = (&self.plans[self.done], &mut self.outcome.verdicts);
        for &index in &plan.verdicts {
            let (passed, measured, quoted) = match self.criteria.get(index) {
                Some(criterion) => criterion.judge(run),
                None if index + 1 == verdicts.len() => continue,
                None => run.meddling().map_or((true, "none is set".into(), None), |meddling| (false, meddling, None)),
            };
            let quoted = quoted.map(|line| format!(": “{line}”")).unwrap_or_default();
            verdicts[index].record(passed, plan.in_this_run(measured) + &quoted);
        }
        // A prediction's evidence has no verdict on errors.
        let Some(no_errors) = verdicts[self.criteria.len()..].last_mut() else { return };
        match run.error() {
            Some((message, placed)) => {
                no_errors.record(false, plan.in_this_run(placed));
                self.outcome.error.get_or_insert(message.into());
            }
            None => no_errors.record(true, "none".into()),
        }
    }
}
