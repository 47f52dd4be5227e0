//! Hands a round's jobs to workers as they come free, and gives the outcomes back in the order of the jobs.

use std::collections::VecDeque;

use wasm_bindgen::prelude::*;
use yew::Callback;

use super::worker::{Kind, Opening};
use crate::web::connection::GARBLED;
use crate::web::host::{Host, OnFailure, Worker};
use tickscope_model::scenario::Scenario;

/// A search whose jobs and outcomes are bytes, so that the download holds one pool for every kind.
pub trait Planner {
    fn next_round(&mut self) -> Vec<Vec<u8>>;
    fn take_bytes(&mut self, outcome: &[u8]) -> postcard::Result<()>;
}

/// What a worker has said: an outcome, a heartbeat, or why it has died.
pub struct Heard {
    line: usize,
    answer: Result<Vec<u8>, String>,
}

impl Heard {
    pub(super) fn is_heartbeat(&self) -> bool {
        self.answer.as_ref().is_ok_and(Vec::is_empty)
    }
}

pub struct Pool {
    host: Host,
    on_heard: Callback<Heard>,
    /// Each worker's first message.
    opening: Vec<u8>,
    /// A worker is started only once a job waits for it.
    lines: Vec<Line>,
    /// The round's jobs that no worker has yet, with their numbers.
    waiting: VecDeque<(usize, Vec<u8>)>,
    /// By the job's number. Those before `given` have gone to the planner.
    outcomes: Vec<Option<Vec<u8>>>,
    given: usize,
}

struct Line {
    worker: Worker,
    /// The number of the job that it is doing.
    job: Option<usize>,
    _on_answer: Closure<dyn Fn(Vec<u8>)>,
    _on_failure: OnFailure,
}

impl Pool {
    pub(super) fn new(host: &Host, kind: Kind, scenario: &Scenario, on_heard: Callback<Heard>) -> Self {
        let opening = postcard::to_allocvec(&Opening { kind, scenario: scenario.to_json() }).unwrap_or_default();
        let (lines, waiting, outcomes) = Default::default();
        Self { host: host.clone(), on_heard, opening, lines, waiting, outcomes, given: 0 }
    }

    /// False if the search is over.
    pub(super) fn begin_round(&mut self, planner: &mut dyn Planner) -> bool {
        self.waiting = planner.next_round().into_iter().enumerate().collect();
        (self.outcomes, self.given) = (vec![None; self.waiting.len()], 0);
        while self.lines.len() < self.outcomes.len().min(self.host.most_searchers() as usize) {
            self.lines.push(self.start_worker());
        }
        self.hand_out();
        !self.outcomes.is_empty()
    }

    /// False if the search is over.
    pub(super) fn hear(&mut self, heard: Heard, planner: &mut dyn Planner) -> Result<bool, String> {
        if heard.is_heartbeat() {
            return Ok(true);
        }
        let outcome = heard.answer?;
        let job = self.lines.get_mut(heard.line).and_then(|line| line.job.take()).ok_or(GARBLED)?;
        self.outcomes[job] = Some(outcome);
        self.hand_out();
        while let Some(outcome) = self.outcomes.get_mut(self.given).and_then(Option::take) {
            self.given += 1;
            planner.take_bytes(&outcome).map_err(|_| GARBLED)?;
        }
        Ok(self.given < self.outcomes.len() || self.begin_round(planner))
    }

    /// Gives the outcomes that were waiting for an earlier job's.
    pub(super) fn give_the_rest(&mut self, planner: &mut dyn Planner) {
        self.outcomes.drain(..).flatten().for_each(|outcome| _ = planner.take_bytes(&outcome));
    }

    fn hand_out(&mut self) {
        for line in self.lines.iter_mut().filter(|line| line.job.is_none()) {
            let Some((number, job)) = self.waiting.pop_front() else { return };
            line.job = Some(number);
            line.worker.send(job);
        }
    }

    fn start_worker(&self) -> Line {
        let (line, hear, hear_death) = (self.lines.len(), self.on_heard.clone(), self.on_heard.clone());
        let on_answer = Closure::<dyn Fn(Vec<u8>)>::new(move |bytes| hear.emit(Heard { line, answer: Ok(bytes) }));
        let on_failure = OnFailure::new(move |reason| hear_death.emit(Heard { line, answer: Err(reason) }));
        let worker = self.host.start_searcher(&on_answer, &on_failure);
        worker.send(self.opening.clone());
        Line { worker, job: None, _on_answer: on_answer, _on_failure: on_failure }
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.worker.stop();
    }
}
