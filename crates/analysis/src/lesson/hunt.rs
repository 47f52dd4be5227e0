//! A check that the hunt judges. It goes one job at a time, so that the page can answer the learner in between.

use std::collections::VecDeque;

use super::goal::Criterion;
use crate::insight::hunt::{Hunt, HuntJob, Hunter, Options};
use crate::insight::search::{Search, Worker};
use tickscope_model::scenario::Scenario;

/// Fewer than a hunt's own default, since it is made again after each edit.
const SCHEDULES: u32 = 60;

pub(super) struct Hunting {
    hunt: Hunt,
    hunter: Hunter,
    /// The rest of the round.
    jobs: VecDeque<HuntJob>,
}

impl Hunting {
    pub fn start(scenario: Scenario, criterion: &Criterion) -> Self {
        let options = Options { runs: criterion.schedules.unwrap_or(SCHEDULES), ..Options::default() };
        let hunt = Hunt::start(scenario, options).expect("reading the lesson has checked its engine and `schedules`");
        Self { hunter: Hunter::new(hunt.scenario().clone()), hunt, jobs: VecDeque::new() }
    }

    /// Does one job. Once no more could change the verdict, it gives whether the check holds and what was measured.
    pub fn step(&mut self, criterion: &Criterion) -> Option<(bool, String)> {
        if self.jobs.is_empty() {
            self.jobs = self.hunt.next_jobs().into();
        }
        let job = self.jobs.pop_front();
        if let Some(outcome) = job.as_ref().and_then(|job| self.hunter.work(job, &mut || true)) {
            self.hunt.take(outcome);
        }
        let results = self.hunt.results();
        let count = results.breaks.len() as f64;
        let is_settled = criterion.at_most.map_or(criterion.allows(count), |most| count > most);
        if job.is_some() && !is_settled {
            return None;
        }
        let measured = match results.breaks.first() {
            None if results.is_empty() => return Some((false, "nothing ran".into())),
            None => format!("no break in {} schedules", results.covered.runs),
            Some(found) => {
                let place = found.fault.place.as_ref();
                let at = place.map(|at| format!(" at {}, line {}", at.file, at.line)).unwrap_or_default();
                format!("a schedule breaks it{at}: {}", found.fault.message)
            }
        };
        Some((criterion.allows(count), measured))
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.hunt.share_done()
    }
}
