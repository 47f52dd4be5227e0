//! One worker of a pool. `www/worker.ts` drives it, and the page ends it.

use js_sys::{Date, Function};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::web::worker::{protocol_error, throw_panics};
use tickscope_analysis::insight::hunt::Hunter;
use tickscope_analysis::insight::search::{GoOn, Worker};
use tickscope_analysis::insight::sweep::Sweeper;
use tickscope_model::scenario::Scenario;

/// How often a job shows that it is getting on. The page takes a silent worker for a stuck one.
const HEARTBEAT_MS: f64 = 250.0;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Kind {
    Sweep,
    Hunt,
}

/// A worker's first message. Each later one is a job.
#[derive(Serialize, Deserialize)]
pub struct Opening {
    pub kind: Kind,
    /// In its JSON form.
    pub scenario: String,
}

/// Turns a job into its outcome.
type Work = Box<dyn FnMut(&[u8], GoOn) -> postcard::Result<Vec<u8>>>;

#[wasm_bindgen]
pub struct SearchWorker {
    work: Option<Work>,
    beat: Function,
}

#[wasm_bindgen]
impl SearchWorker {
    #[wasm_bindgen(constructor)]
    pub fn new(beat: Function) -> Self {
        throw_panics();
        Self { work: None, beat }
    }

    /// Does a whole job, and answers with its outcome.
    pub fn handle(&mut self, message: &[u8]) -> Result<Option<Vec<u8>>, JsError> {
        let Some(work) = &mut self.work else {
            let Opening { kind, scenario } = postcard::from_bytes(message).map_err(protocol_error)?;
            let scenario = Scenario::from_json(&scenario).map_err(|error| JsError::new(&error.to_string()))?;
            self.work = Some(match kind {
                Kind::Sweep => in_bytes(Sweeper::new(scenario)),
                Kind::Hunt => in_bytes(Hunter::new(scenario)),
            });
            return Ok(None);
        };
        let mut last_beat = Date::now();
        let mut go_on = || {
            if (Date::now() - last_beat).abs() >= HEARTBEAT_MS {
                last_beat = Date::now();
                let _ = self.beat.call0(&JsValue::NULL);
            }
            true
        };
        work(message, &mut go_on).map(Some).map_err(protocol_error)
    }
}

fn in_bytes(mut worker: impl Worker + 'static) -> Work {
    Box::new(move |job, go_on| {
        let outcome = worker.work(&postcard::from_bytes(job)?, go_on);
        postcard::to_allocvec(&outcome.expect("the page stops a job only by ending its worker"))
    })
}
