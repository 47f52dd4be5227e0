//! Runs an attempt at a lesson, a slice at a time, and judges it.

use serde::{Deserialize, Serialize};

use super::goal::{Criterion, Seen, is_in};
use super::{Lesson, is_among};
use crate::simulation::Simulation;
use tickscope_base::observation::{Holder, Interest, Write};
use tickscope_model::scenario::Scenario;
use tickscope_model::trace::{Probe, Trace};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judgement {
    /// One for each criterion, in order. A goal has a last one, that no script has an error.
    pub verdicts: Vec<Verdict>,
    /// A sentence for each change that the check left out: to the settings, or to a given file.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    pub text: String,
    pub passed: bool,
    /// Such as `in frame 21` or `3 times`.
    pub measured: String,
}

impl Judgement {
    pub fn passed(&self) -> bool {
        self.verdicts.iter().all(|verdict| verdict.passed)
    }
}

pub struct Check {
    scenario: Scenario,
    given: Vec<String>,
    criteria: Vec<Criterion>,
    /// The criteria that are still to be judged. Each run serves all that it can.
    waiting: Vec<usize>,
    run: Option<Attempt>,
    outcome: Judgement,
}

struct Attempt {
    /// The criterion that it was set up for.
    lead: usize,
    simulation: Simulation,
    trace: Trace,
    values: Vec<(u32, Option<f64>)>,
    meddled: Option<Write>,
}

impl Check {
    /// The lesson's goal, with the learner's files from `attempt` and all else from the lesson.
    pub fn new(lesson: &Lesson, attempt: &Scenario) -> Self {
        let mut check = Self::of(lesson, &lesson.goal);
        let (start, notes) = (&lesson.start, &mut check.outcome.notes);
        check.scenario.files = attempt.files.clone();
        if check.scenario != *attempt {
            notes.push("The check used the lesson’s own settings and actions, not your changes to them.".into());
        }
        check.scenario.files.retain(|path, _| !lesson.is_given(path));
        for (path, text) in start.files.iter().filter(|(path, _)| is_among(&lesson.given, path)) {
            if attempt.files.get(path) != Some(text) {
                notes.push(format!("{path} is given, so the check used the lesson’s own copy."));
            }
            check.scenario.files.insert(path.clone(), text.clone());
        }
        let no_errors = Verdict { text: "No script has an error".into(), passed: true, measured: "none".into() };
        check.outcome.verdicts.push(no_errors);
        check
    }

    /// Whether the start bears out the prediction's answer.
    pub fn of_prediction(lesson: &Lesson) -> Self {
        Self::of(lesson, &lesson.prediction.evidence)
    }

    fn of(lesson: &Lesson, criteria: &[Criterion]) -> Self {
        let verdicts = criteria.iter().map(|criterion| Verdict { text: criterion.text.clone(), ..Verdict::default() });
        Self {
            scenario: lesson.start.clone(),
            given: lesson.given.clone(),
            criteria: criteria.to_vec(),
            waiting: (0..criteria.len()).collect(),
            run: None,
            outcome: Judgement { verdicts: verdicts.collect(), notes: Vec::new() },
        }
    }

    /// Runs a frame, and goes on while `has_time` allows. Gives the outcome once there is no more to run.
    pub fn advance(&mut self, has_time: &mut dyn FnMut() -> bool) -> Option<Judgement> {
        while !self.waiting.is_empty() {
            self.step();
            if !has_time() {
                break;
            }
        }
        self.waiting.is_empty().then(|| self.outcome.clone())
    }

    /// Runs all that is left.
    pub fn finish(mut self) -> Judgement {
        self.advance(&mut || true);
        self.outcome
    }

    /// Roughly how much is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let frame = self.run.as_ref().map_or(0, |run| run.simulation.frame());
        let judged = (self.criteria.len() - self.waiting.len()) as f64;
        (judged + f64::from(frame) / f64::from(self.scenario.frames.max(1))) / self.criteria.len().max(1) as f64
    }

    fn step(&mut self) {
        let Some(run) = &mut self.run else {
            self.run = Some(self.start_run());
            return;
        };
        run.trace.push(run.simulation.step(Probe::OFF));
        run.note_writes(&self.given);
        let is_over = run.simulation.frame() >= self.scenario.frames || run.simulation.is_idle() || run.trace.is_full();
        if let Some(run) = self.run.take_if(|_| is_over) {
            self.judge(&run);
        }
    }

    fn start_run(&self) -> Attempt {
        // A run that watches a variable also serves the criteria that watch none.
        let watching = self.waiting.iter().find(|index| !self.criteria[**index].variable().is_empty());
        let lead = *watching.unwrap_or(&self.waiting[0]);
        let (criterion, mut scenario) = (&self.criteria[lead], self.scenario.clone());
        scenario.fps = criterion.fps.unwrap_or(scenario.fps);
        scenario.seed = criterion.seed.unwrap_or(scenario.seed);
        scenario.arma.background_load = criterion.load.unwrap_or(scenario.arma.background_load);
        let (mut simulation, first) = Simulation::start(&scenario);
        if watching.is_some() {
            simulation.observe(Interest { variable: criterion.variable().into(), costs: false });
        }
        let mut run = Attempt { lead, simulation, trace: Trace::new(), values: Vec::new(), meddled: None };
        run.trace.push(first);
        run.note_writes(&self.given);
        run
    }

    fn judge(&mut self, run: &Attempt) {
        let sources = run.simulation.sources();
        let (values, meddled) = (&run.values, run.meddled.as_ref());
        let seen = Seen { trace: &run.trace, sources, given: &self.given, values, meddled };
        self.waiting.retain(|&index| {
            let is_served = self.criteria[run.lead].shares_run_with(&self.criteria[index]);
            if is_served {
                let verdict = &mut self.outcome.verdicts[index];
                (verdict.passed, verdict.measured) = self.criteria[index].judge(&seen);
            }
            !is_served
        });
        let error = run.trace.diagnostics().iter().map(|seen| &seen.diagnostic).find(|seen| seen.is_error());
        let no_errors = self.outcome.verdicts.get_mut(self.criteria.len()).filter(|verdict| verdict.passed);
        if let (Some(error), Some(verdict)) = (error, no_errors) {
            verdict.passed = false;
            verdict.measured = match error.span.map(|span| sources.place(span)) {
                Some(at) => format!("{}, line {}: {}", at.file, at.line, error.message),
                None => error.message.to_string(),
            };
        }
    }
}

impl Attempt {
    fn note_writes(&mut self, given: &[String]) {
        let mut writes = self.simulation.take_observation().writes;
        // A learner's local, or an object's variable, may happen to have the same name.
        writes.retain(|write| write.holder == Holder::Global);
        let sources = self.simulation.sources();
        if self.meddled.is_none() {
            self.meddled =
                writes.iter().find(|write| write.script.is_some() && !is_in(given, sources, write.span)).cloned();
        }
        self.values.extend(writes.last().map(|write| (self.simulation.frame(), write.value.number)));
    }
}
