//! What the npm package calls. `www/index.ts` gives it types and loads the module.

use ecow::EcoString;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::to_js;
use tickscope_analysis::report::Run;
use tickscope_analysis::report::{ReportDiagnostic, ReportLogEntry};
use tickscope_base::clock::to_seconds;
use tickscope_model::scenario::{Scenario, ScenarioError};
use tickscope_model::trace::{Turn, TurnEnd};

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
        let trace = self.0.trace();
        let summary = trace.frames().last().copied().unwrap_or_default();
        to_js(&Frame {
            frame: summary.number,
            time: to_seconds(summary.game_time),
            real_time: to_seconds(summary.start),
            length: to_seconds(summary.length),
            queued: summary.queued,
            served: summary.served,
            turns: trace.turns(summary.number).iter().map(|turn| FrameTurn::new(turn, &self.0)).collect(),
            log: self.0.log_since(summary.number),
            diagnostics: self.0.diagnostics_since(summary.number),
        })
    }

    pub fn report(&self) -> JsValue {
        to_js(&self.0.report())
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    frame: u32,
    time: f64,
    real_time: f64,
    length: f64,
    queued: u32,
    served: u32,
    turns: Vec<FrameTurn>,
    log: Vec<ReportLogEntry>,
    diagnostics: Vec<ReportDiagnostic>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FrameTurn {
    id: u32,
    script: EcoString,
    real_time: f64,
    length: f64,
    end: &'static str,
}

impl FrameTurn {
    fn new(turn: &Turn, run: &Run) -> Self {
        let script = run.trace().scripts().get(turn.script.0 as usize);
        Self {
            id: turn.script.0,
            script: script.map(|script| script.name.clone()).unwrap_or_default(),
            real_time: to_seconds(turn.start),
            length: to_seconds(turn.length),
            end: match turn.end {
                TurnEnd::Finished => "finished",
                TurnEnd::CutOff => "cutOff",
                TurnEnd::Slept(_) | TurnEnd::StillAsleep => "asleep",
                TurnEnd::Waiting => "waiting",
                TurnEnd::Terminated => "terminated",
                TurnEnd::Failed => "failed",
            },
        }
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
