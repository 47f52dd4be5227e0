//! A sweep in a worker of its own, so that playback goes on. `www/worker.ts` drives it, and the page ends it.

use js_sys::Date;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::web::worker::{protocol_error, slice, throw_panics};
use tickscope_analysis::insight::search::{Search, Worker};
use tickscope_analysis::insight::sweep::{Plan, Results, Sweep, SweepJob, Sweeper};
use tickscope_model::scenario::Scenario;

/// The page hears of progress no oftener than this.
const REPORT_MS: f64 = 80.0;

#[derive(Serialize, Deserialize)]
pub struct Order {
    /// In its JSON form.
    pub scenario: String,
    pub plan: Plan,
}

#[derive(Serialize, Deserialize)]
pub enum Progress {
    Working { share: f64, results: Results },
    Done(Results),
    Refused(String),
}

#[wasm_bindgen]
#[derive(Default)]
pub struct SweepWorker {
    sweep: Option<(Sweep, Sweeper)>,
    /// The rest of the round.
    jobs: std::collections::VecDeque<SweepJob>,
    reported_at: f64,
}

#[wasm_bindgen]
impl SweepWorker {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        throw_panics();
        Self::default()
    }

    /// Takes an order, and answers only to refuse it.
    pub fn handle(&mut self, order: &[u8]) -> Result<Option<Vec<u8>>, JsError> {
        let Order { scenario, plan } = postcard::from_bytes(order).map_err(protocol_error)?;
        let scenario = Scenario::from_json(&scenario).map_err(|error| error.to_string());
        match scenario.and_then(|scenario| Sweep::start(scenario, plan)) {
            Ok(mut sweep) => {
                self.jobs = sweep.next_jobs().into();
                let sweeper = Sweeper::new(sweep.scenario().clone());
                self.sweep = Some((sweep, sweeper));
            }
            Err(reason) => return answer(&Progress::Refused(reason)),
        }
        Ok(None)
    }

    #[wasm_bindgen(js_name = hasWork)]
    pub fn has_work(&self) -> bool {
        !self.jobs.is_empty()
    }

    /// Works for one slice, and answers if it is time to.
    pub fn work(&mut self) -> Result<Option<Vec<u8>>, JsError> {
        let (Some((sweep, sweeper)), has_time) = (&mut self.sweep, slice()) else { return Ok(None) };
        while has_time()
            && let Some(job) = self.jobs.pop_front()
        {
            sweeper.work(&job, &mut || true).into_iter().for_each(|outcome| sweep.take(outcome));
            if self.jobs.is_empty() {
                self.jobs = sweep.next_jobs().into();
            }
        }
        if !self.jobs.is_empty() && Date::now() < self.reported_at + REPORT_MS {
            return Ok(None);
        }
        self.reported_at = Date::now();
        let (share, results) = (sweep.share_done(), sweep.results().clone());
        answer(&if self.jobs.is_empty() { Progress::Done(results) } else { Progress::Working { share, results } })
    }
}

fn answer(progress: &Progress) -> Result<Option<Vec<u8>>, JsError> {
    postcard::to_allocvec(progress).map(Some).map_err(protocol_error)
}
