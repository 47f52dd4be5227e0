//! A hunt's results as the command line and the npm package give them.

use ecow::EcoString;
use serde::Serialize;
use serde_json::value::RawValue;

use super::{Extent, ReportUnreached};
use crate::insight::hunt::{Break, Results, Step};
use crate::insight::sweep::Fault;
use tickscope_base::clock::to_seconds;

/// Rises when a field changes its meaning or goes. Adding one does not raise it.
const VERSION: u32 = 1;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct HuntReport {
    #[cfg_attr(test, ts(type = "1"))]
    pub version: u32,
    /// The gravest first.
    pub breaks: Vec<ReportBreak>,
    /// In a sentence.
    #[cfg_attr(test, ts(type = "string"))]
    pub answer: EcoString,
    /// What was and was not looked at, in sentences.
    #[cfg_attr(test, ts(type = "string[]"))]
    pub covered: Vec<EcoString>,
    /// How many schedules were tried.
    pub runs: u32,
    /// The seconds of real time that each was given.
    pub span: f64,
    /// The ways to reorder two accesses that the plain run showed, and how many of them were tried.
    pub leads: u32,
    pub leads_tried: u32,
    pub interrupted: bool,
    /// These three are of the plain run.
    pub coverage: Extent,
    pub unreached: Vec<ReportUnreached>,
    pub plain_faults: Vec<ReportHuntFault>,
}

/// A schedule that breaks the scenario.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Break"))]
pub struct ReportBreak {
    pub fault: ReportHuntFault,
    /// The other faults that it brings.
    pub also: Vec<ReportHuntFault>,
    /// What it changes, a sentence for each. There are none if the plain run breaks.
    #[cfg_attr(test, ts(type = "string[]"))]
    pub changes: Vec<EcoString>,
    #[cfg_attr(test, ts(type = "string"))]
    pub explanation: EcoString,
    #[cfg_attr(test, ts(type = "string"))]
    pub remedy: EcoString,
    /// The accesses that changed places, in a run that works and in the witness.
    pub good: Vec<ReportStep>,
    pub bad: Vec<ReportStep>,
    /// With the hunted scenario's `files`, this is the witness.
    #[cfg_attr(test, ts(type = "Omit<import(\"./scenario.js\").Scenario, \"files\">"))]
    pub settings: Box<RawValue>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "HuntFault"))]
pub struct ReportHuntFault {
    #[cfg_attr(test, ts(type = "\"error\" | \"warning\" | \"value\" | FindingKind"))]
    pub kind: EcoString,
    /// In a run with several.
    pub machine: Option<String>,
    #[cfg_attr(test, ts(type = "string | null"))]
    pub file: Option<EcoString>,
    pub line: Option<u32>,
    pub column: Option<u32>,
    /// That machine's own.
    pub frame: u32,
    #[cfg_attr(test, ts(type = "string"))]
    pub message: EcoString,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "HuntStep"))]
#[serde(rename_all = "camelCase")]
pub struct ReportStep {
    #[cfg_attr(test, ts(type = "string"))]
    pub script: EcoString,
    #[cfg_attr(test, ts(type = "string | null"))]
    pub file: Option<EcoString>,
    pub line: Option<u32>,
    /// Such as "reads funds as 0".
    #[cfg_attr(test, ts(type = "string"))]
    pub action: EcoString,
    /// Whether the schedule held it up.
    pub after_cut: bool,
}

impl From<&Results> for HuntReport {
    fn from(results: &Results) -> Self {
        let (covered, plain) = (&results.covered, results.covered.plain.as_ref());
        Self {
            version: VERSION,
            breaks: results.breaks.iter().map(ReportBreak::from).collect(),
            answer: results.headline(),
            covered: results.coverage(),
            runs: covered.runs,
            span: to_seconds(covered.span),
            leads: covered.leads,
            leads_tried: covered.leads_tried,
            interrupted: !covered.is_finished,
            coverage: plain.map_or(Extent::Nothing, |plain| plain.extent),
            unreached: plain.iter().flat_map(|plain| &plain.unreached).map(ReportUnreached::from).collect(),
            plain_faults: covered.plain_faults.iter().map(ReportHuntFault::from).collect(),
        }
    }
}

impl From<&Break> for ReportBreak {
    fn from(found: &Break) -> Self {
        let steps = |steps: &[Step]| steps.iter().map(ReportStep::from).collect();
        Self {
            fault: (&found.fault).into(),
            also: found.also.iter().map(ReportHuntFault::from).collect(),
            changes: found.changes.clone(),
            explanation: found.explanation.clone(),
            remedy: found.remedy.clone(),
            good: steps(&found.good),
            bad: steps(&found.bad),
            settings: RawValue::from_string(found.settings.clone()).expect("a scenario's settings are JSON"),
        }
    }
}

impl From<&Fault> for ReportHuntFault {
    fn from(Fault { kind, place, machine, frame, message, .. }: &Fault) -> Self {
        Self {
            kind: kind.clone(),
            machine: machine.map(|name| name.to_string()),
            file: place.as_ref().map(|place| place.file.clone()),
            line: place.as_ref().map(|place| place.line),
            column: place.as_ref().map(|place| place.column),
            frame: *frame,
            message: message.clone(),
        }
    }
}

impl From<&Step> for ReportStep {
    fn from(Step { who, place, action, is_after_cut, .. }: &Step) -> Self {
        let (file, line) = place.as_ref().map(|place| (place.file.clone(), place.line)).unzip();
        Self { script: who.clone(), file, line, action: action.clone(), after_cut: *is_after_cut }
    }
}
