//! Work that is many runs of one scenario, as a sweep and a hunt are, cut into jobs for any number of cores.
//!
//! A [`Search`] only plans, and a [`Worker`] only runs. The plan goes in rounds, and hears of each round's outcomes in
//! the order of its jobs. So the answer does not depend on how many workers there are, or on which finishes first.

use serde::Serialize;
use serde::de::DeserializeOwned;

use tickscope_model::scenario::Scenario;

pub trait Search {
    type Worker: Worker;

    /// What each worker is made from.
    fn scenario(&self) -> &Scenario;

    /// The next round. It is empty once the search is over. Every outcome of the last round must have been given.
    fn next_jobs(&mut self) -> Vec<Job<Self>>;

    /// In the order of the jobs. A search that is stopped early may have gaps in its last round.
    fn take(&mut self, outcome: Outcome<Self>);

    /// From 0 to 1.
    fn share_done(&self) -> f64;
}

pub type Job<S> = <<S as Search>::Worker as Worker>::Job;
pub type Outcome<S> = <<S as Search>::Worker as Worker>::Outcome;

/// Called after every frame. A job stops as soon as it gives false.
pub type GoOn<'a> = &'a mut dyn FnMut() -> bool;

/// It keeps the scenario's own run between jobs, and must stay on the thread that made it.
pub trait Worker {
    type Job: Send + Sync + Serialize + DeserializeOwned;
    type Outcome: Send + Serialize + DeserializeOwned;

    fn new(scenario: Scenario) -> Self;

    /// `None` if it was stopped.
    fn work(&mut self, job: &Self::Job, go_on: GoOn) -> Option<Self::Outcome>;
}

/// Does all of a search on this thread.
pub fn finish<S: Search>(search: &mut S) {
    let mut worker = S::Worker::new(search.scenario().clone());
    loop {
        let jobs = search.next_jobs();
        if jobs.is_empty() {
            return;
        }
        jobs.iter().filter_map(|job| worker.work(job, &mut || true)).for_each(|outcome| search.take(outcome));
    }
}
