//! The worker's side of the page: a session behind a byte protocol. `www/worker.ts` drives it.

use js_sys::Date;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::session::Session;
use crate::session::protocol::{Reply, Request};
use tickscope_base::clock::Nanos;

/// How long the worker simulates before it looks for newer requests.
const SLICE_MS: f64 = 10.0;
/// The same while it runs ahead. Nobody waits for that, and a keystroke or a paint would wait for it.
const LOOK_AHEAD_SLICE_MS: f64 = 2.0;
/// How often a replay tells of its progress. The page renders for each answer.
const PROGRESS_MS: f64 = 100.0;

#[derive(Serialize, Deserialize)]
pub struct Answer {
    /// How many batches of requests the reply accounts for.
    pub batches: u32,
    pub reply: Reply,
    /// See [`Session::still_for`].
    pub still_for: Nanos,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct SessionWorker {
    session: Session,
    batches: u32,
    answered_at: f64,
}

#[wasm_bindgen]
impl SessionWorker {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        throw_panics();
        Self::default()
    }

    /// Takes a batch of requests, and always answers.
    pub fn handle(&mut self, batch: &[u8]) -> Result<Vec<u8>, JsError> {
        let has_time = slice();
        for request in postcard::from_bytes::<Vec<Request>>(batch).map_err(protocol_error)? {
            // A step by turn needs the frame that the request before it asked for.
            if matches!(request, Request::StepTurn(_)) && !self.session.is_settled() {
                self.session.work(has_time);
            }
            self.session.handle(request);
        }
        self.batches += 1;
        if !self.session.is_settled() {
            self.session.work(has_time);
        }
        // A tool that is one frame behind catches up at once, and the page is spared a second answer.
        if self.session.tools_have_work() {
            self.session.work(lasting(LOOK_AHEAD_SLICE_MS));
        }
        self.answer()
    }

    #[wasm_bindgen(js_name = hasWork)]
    pub fn has_work(&self) -> bool {
        self.session.has_work()
    }

    /// Works for one slice, and answers if the page has something new to show.
    pub fn work(&mut self) -> Result<Option<Vec<u8>>, JsError> {
        let was_replaying = !self.session.is_settled();
        let tools_were_busy = self.session.tools_have_work();
        let is_awaited = was_replaying || tools_were_busy;
        self.session.work(lasting(if is_awaited { SLICE_MS } else { LOOK_AHEAD_SLICE_MS }));
        if !self.session.is_settled() && (Date::now() - self.answered_at).abs() < PROGRESS_MS {
            return Ok(None);
        }
        (is_awaited || !self.session.has_work()).then(|| self.answer()).transpose()
    }

    fn answer(&mut self) -> Result<Vec<u8>, JsError> {
        self.answered_at = Date::now();
        let answer = Answer { batches: self.batches, reply: self.session.reply(), still_for: self.session.still_for() };
        postcard::to_allocvec(&answer).map_err(protocol_error)
    }
}

/// Gives the page a panic's own words. A bare trap is then left to mean that memory ran out: see `www/failure.ts`.
pub fn throw_panics() {
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        wasm_bindgen::throw_str(&panic.to_string())
    }));
}

fn slice() -> impl Fn() -> bool + Copy {
    lasting(SLICE_MS)
}

fn lasting(milliseconds: f64) -> impl Fn() -> bool + Copy {
    let end = Date::now() + milliseconds;
    move || Date::now() < end
}

pub fn protocol_error(error: postcard::Error) -> JsError {
    JsError::new(&format!("the page and its worker disagree: {error}"))
}
