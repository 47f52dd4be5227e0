//! The line to the worker. One batch of requests is in flight at a time, and newer ones replace those that wait.

use wasm_bindgen::prelude::*;
use yew::Callback;

use super::host::{Host, OnFailure, Worker};
use crate::session::edits::Sent;
use crate::session::protocol::{Reply, Request};
use crate::web::worker::Answer;
use tickscope_base::clock::{Nanos, SECOND};

/// A worker that owes an answer for this long is taken to be stuck.
const PATIENCE: Nanos = 15 * SECOND;
pub const STUCK: &str = "it was stuck for 15 seconds";
pub const GARBLED: &str = "its answer could not be read";

pub struct Connection {
    worker: Worker,
    pub project: Sent,
    /// As the last answer gave it.
    pub still_for: Nanos,
    outbox: Vec<Request>,
    sent: u32,
    answered: u32,
    /// The batch that opens the scenario on screen. Answers to earlier ones are about another run.
    opened: u32,
    replaying: bool,
    silence: Nanos,
    _on_answer: Closure<dyn Fn(Vec<u8>)>,
    _on_failure: OnFailure,
}

impl Connection {
    /// Starts a worker. `on_answer` gets the reason if it dies.
    pub fn new(host: &Host, on_answer: Callback<Result<Answer, String>>) -> Self {
        let on_death = on_answer.clone();
        let on_failure = OnFailure::new(move |reason| on_death.emit(Err(reason)));
        let on_answer = Closure::<dyn Fn(Vec<u8>)>::new(move |bytes: Vec<u8>| {
            on_answer.emit(postcard::from_bytes(&bytes).map_err(|_| GARBLED.into()))
        });
        Self {
            worker: host.start_worker(&on_answer, &on_failure),
            project: Sent::default(),
            still_for: 0,
            outbox: Vec::new(),
            sent: 0,
            answered: 0,
            opened: 0,
            replaying: false,
            silence: 0,
            _on_answer: on_answer,
            _on_failure: on_failure,
        }
    }

    pub fn queue(&mut self, request: Request) {
        if matches!(request, Request::Open { .. }) {
            self.outbox.clear();
            self.opened = self.sent + 1;
        }
        let is_outdated = |last: &mut Request| match (&*last, &request) {
            (Request::EditFile { path: one, .. }, Request::EditFile { path: other, .. }) => one == other,
            (Request::Edit { .. } | Request::EditFile { .. }, Request::Edit { .. })
            | (Request::Seek(_), Request::Seek(_))
            | (Request::Look(_), Request::Look(_)) => true,
            _ => false,
        };
        self.outbox.pop_if(is_outdated);
        self.outbox.push(request);
    }

    /// Sends what is queued, unless a batch is still in flight.
    pub fn flush(&mut self) {
        if self.answered == self.sent
            && !self.outbox.is_empty()
            && let Ok(batch) = postcard::to_allocvec(&std::mem::take(&mut self.outbox))
        {
            self.worker.send(batch);
            self.sent += 1;
        }
    }

    /// The answer's reply, if it is about the scenario on screen.
    pub fn receive(&mut self, answer: Answer) -> Option<Reply> {
        (self.answered, self.silence, self.still_for) = (answer.batches, 0, answer.still_for);
        self.replaying = matches!(answer.reply, Reply::Replaying { .. });
        (answer.batches >= self.opened).then_some(answer.reply)
    }

    /// Whether the last reply accounts for every request.
    pub fn is_caught_up(&self) -> bool {
        self.answered == self.sent && self.outbox.is_empty() && !self.replaying
    }

    /// Counts the time that the page has waited, and says whether that is too long.
    pub fn is_stuck_after(&mut self, elapsed: Nanos) -> bool {
        self.silence = if self.is_caught_up() { 0 } else { self.silence + elapsed };
        self.silence > PATIENCE
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.worker.stop();
    }
}
