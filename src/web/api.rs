//! What the npm package calls. `www/index.ts` gives it types and loads the module.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::to_js;
use tickscope_analysis::insight::hunt::{self, Options};
use tickscope_analysis::report::{HuntReport, Run};
use tickscope_model::scenario::{Scenario, ScenarioError};

#[wasm_bindgen]
pub struct ScenarioRun(Run);

#[wasm_bindgen]
impl ScenarioRun {
    #[wasm_bindgen(constructor)]
    pub fn new(json: &str) -> Result<Self, JsValue> {
        Ok(Self(Run::start(&read(json)?)))
    }

    pub fn step(&mut self) {
        self.0.step();
    }

    pub fn finish(&mut self) {
        self.0.finish();
    }

    pub fn done(&self) -> bool {
        self.0.ending().is_some()
    }

    pub fn frame(&self) -> u32 {
        self.0.trace().last_frame()
    }

    /// What happened in the last frame that ran.
    pub fn latest(&self) -> JsValue {
        to_js(&self.0.latest_frame())
    }

    pub fn report(&self) -> JsValue {
        to_js(&self.0.report())
    }
}

/// Gives the report as JSON, since each break holds some that is already written.
#[wasm_bindgen(js_name = huntScenario)]
pub fn hunt_scenario(json: &str, runs: Option<f64>, seed: Option<f64>) -> Result<String, JsValue> {
    let usual = Options::default();
    let options =
        Options { runs: runs.map_or(usual.runs, |it| it as u32), seed: seed.map_or(usual.seed, |it| it as u64) };
    let results = hunt::run(&read(json)?, options).map_err(|reason| refuse(ScenarioError::new(reason)))?;
    Ok(serde_json::to_string(&HuntReport::from(&results)).expect("a report is plain data"))
}

/// The scenario's files with a break's settings, as JSON.
#[wasm_bindgen(js_name = witnessOf)]
pub fn witness_of(json: &str, settings: &str) -> Result<String, JsValue> {
    let mut witness = Scenario::from_files(read(json)?.files);
    witness.apply_settings(settings).map_err(refuse)?;
    Ok(witness.to_json())
}

fn read(json: &str) -> Result<Scenario, JsValue> {
    console_error_panic_hook::set_once();
    Scenario::from_json(json).map_err(refuse)
}

/// What is thrown: a plain object with `message`, and with `hint`, `line` and `column` where there are any.
fn refuse(error: ScenarioError) -> JsValue {
    to_js(&Refusal::from(error))
}

#[derive(Serialize)]
struct Refusal {
    message: String,
    hint: Option<String>,
    line: Option<u32>,
    column: Option<u32>,
}

impl From<ScenarioError> for Refusal {
    fn from(ScenarioError { message, hint, position }: ScenarioError) -> Self {
        Self { message, hint, line: position.map(|at| at.line), column: position.map(|at| at.column) }
    }
}
