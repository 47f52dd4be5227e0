//! What the npm package calls. `www/index.ts` gives it types and loads the module.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::to_js;
use tickscope_analysis::report::Run;
use tickscope_model::scenario::{Scenario, ScenarioError};

#[wasm_bindgen]
pub struct ScenarioRun(Run);

#[wasm_bindgen]
impl ScenarioRun {
    /// Throws a plain object with `message`, and with `hint`, `line` and `column` where there are any.
    #[wasm_bindgen(constructor)]
    pub fn new(json: &str) -> Result<Self, JsValue> {
        console_error_panic_hook::set_once();
        let scenario = Scenario::from_json(json).map_err(|error| to_js(&Refusal::from(error)))?;
        Ok(Self(Run::start(&scenario)))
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
