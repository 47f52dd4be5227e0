//! The scripts that are alive as a run ends.

use serde::Serialize;

use crate::run::Run;
use tickscope_base::activity::{LiveScript, LiveState};
use tickscope_base::clock::to_seconds;

/// A script in the queue of an Arma machine.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "LiveScript", optional_fields))]
pub struct ReportLiveScript {
    pub machine: String,
    pub script: String,
    /// It is `waiting` for a condition, and `ready` if it needs only a turn.
    #[cfg_attr(test, ts(type = r#""asleep" | "waiting" | "ready""#))]
    pub state: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The real time at which it came into this state.
    pub since: f64,
}

impl Run {
    pub(super) fn alive(&self) -> Vec<ReportLiveScript> {
        let mut alive = Vec::new();
        for info in self.trace().machine_infos() {
            for LiveScript { name, state, span, since, .. } in self.simulation().live_scripts(info.id) {
                let place = span.map(|span| self.sources().place(span));
                let (file, line) = place.map(|place| (place.file.to_string(), place.line)).unzip();
                let state = match state {
                    LiveState::Asleep { .. } => "asleep",
                    LiveState::Waiting => "waiting",
                    LiveState::Ready => "ready",
                };
                let (machine, script) = (info.name.to_string(), name.to_string());
                alive.push(ReportLiveScript { machine, script, state, file, line, since: to_seconds(since) });
            }
        }
        alive
    }
}
