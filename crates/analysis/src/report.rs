//! The versioned report that the command line and the package give.
//!
//! After a change here, `cargo test -p tickscope-analysis api_types` brings the npm package's types up to date.

mod alive;
#[cfg(test)]
mod api_types;
mod frame;
mod hunt;

use ecow::EcoString;
use serde::Serialize;

pub use self::alive::ReportLiveScript;
pub use self::frame::ReportFrame;
pub use self::hunt::{HuntReport, ReportBreak, ReportHuntFault, ReportStep};
pub use crate::coverage::{Coverage, Extent, Unreached};
use crate::insight::findings::{self, Finding};
use crate::machines::moment;
pub use crate::run::{Ending, Run, run};
use tickscope_base::clock::to_seconds;
use tickscope_base::diagnostic::{Diagnostic, Severity};
use tickscope_base::source::{Place, Sources};
use tickscope_model::trace::network::MachineId;
use tickscope_model::trace::{LogEntry, Trace};

/// Rises when a field changes its meaning or goes. Adding one does not raise it.
pub const VERSION: u32 = 1;

pub(crate) const NOTHING_RAN: &str = "Nothing ran, so nothing was tested";

impl Run {
    pub fn report(&self) -> Report {
        self.report_with(&findings::find(self.trace()))
    }

    /// For a caller that has the findings already.
    pub fn report_with(&self, findings: &[Finding]) -> Report {
        let last = self.trace().frames().last().copied().unwrap_or_default();
        let (Coverage { extent, unreached }, mut diagnostics) = (self.coverage(), self.diagnostics_since(0));
        // A script that does not compile has said why it did not run.
        if extent == Extent::Nothing && !diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error) {
            let error = ReportDiagnostic::new(&Diagnostic::error(None, NOTHING_RAN), 1, self.sources());
            diagnostics.push(ReportDiagnostic { frame: Some(0), ..error });
        }
        Report {
            version: VERSION,
            frames: last.number,
            real_time: to_seconds(last.start + last.length),
            ended: self.ending(),
            coverage: extent,
            unreached: unreached.iter().map(ReportUnreached::from).collect(),
            scripts: self.trace().machines().map(|(_, own)| own.scripts().len() as u32).sum(),
            alive: self.alive(),
            log: self.log_since(0),
            diagnostics,
            findings: findings
                .iter()
                .map(|finding| ReportFinding::new(finding, self.name_of(finding.machine), self.sources()))
                .collect(),
        }
    }

    /// What all machines have printed since the server's `frame` began, in order of real time.
    pub fn log_since(&self, frame: u32) -> Vec<ReportLogEntry> {
        let mut entries = Vec::new();
        for (machine, own, first) in self.frames_since(frame) {
            let log = &own.log()[own.log().partition_point(|entry| entry.frame < first)..];
            entries.extend(log.iter().map(|entry| (moment(own, entry.frame, entry.at), machine, entry)));
        }
        entries.sort_by_key(|(moment, _, _)| *moment);
        entries.into_iter().map(|(_, id, entry)| ReportLogEntry { machine: self.name_of(id), ..entry.into() }).collect()
    }

    /// Those that first arose in this frame of the server's or later. Each machine reports its own.
    pub fn diagnostics_since(&self, frame: u32) -> Vec<ReportDiagnostic> {
        let mut recent = Vec::new();
        for (machine, own, first) in self.frames_since(frame) {
            let all = &own.diagnostics()[own.diagnostics().partition_point(|traced| traced.first_frame < first)..];
            let start = |frame: u32| own.frames()[frame as usize].start;
            recent.extend(all.iter().map(|it| (moment(own, it.first_frame, start(it.first_frame)), machine, it)));
        }
        recent.sort_by_key(|(moment, _, _)| *moment);
        let reported = recent.into_iter().map(|(_, machine, traced)| ReportDiagnostic {
            frame: Some(traced.first_frame),
            machine: self.name_of(machine),
            ..ReportDiagnostic::new(&traced.diagnostic, traced.count, self.sources())
        });
        reported.collect()
    }

    /// Each machine's trace, with the first of its frames that ran in this step or a later one.
    fn frames_since(&self, step: u32) -> impl Iterator<Item = (MachineId, &Trace, u32)> {
        let last_before = move |machine| self.trace().frame_at(machine, step.checked_sub(1)?);
        self.trace().machines().map(move |(id, own)| (id, own, last_before(id).map_or(0, |frame| frame + 1)))
    }

    fn name_of(&self, machine: MachineId) -> Option<String> {
        self.trace().machine_name(machine).map(|name| name.to_string())
    }
}

/// Times are in seconds: `time` on the game's clock, and `realTime` since the run began.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct Report {
    #[cfg_attr(test, ts(type = "1"))]
    pub version: u32,
    /// The last frame that ran.
    pub frames: u32,
    pub real_time: f64,
    /// Absent while the run goes on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ended: Option<Ending>,
    pub coverage: Extent,
    pub unreached: Vec<ReportUnreached>,
    /// How many were created.
    pub scripts: u32,
    /// The scripts still in Arma's queues, without the background load.
    pub alive: Vec<ReportLiveScript>,
    pub log: Vec<ReportLogEntry>,
    pub diagnostics: Vec<ReportDiagnostic>,
    pub findings: Vec<ReportFinding>,
}

/// What a run stopped short of.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Unreached", optional_fields))]
pub struct ReportUnreached {
    #[cfg_attr(test, ts(as = "Option<String>"))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<EcoString>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    #[cfg_attr(test, ts(type = "string"))]
    pub message: EcoString,
}

impl From<&Unreached> for ReportUnreached {
    fn from(Unreached { place, message }: &Unreached) -> Self {
        let (file, line) = place.as_ref().map(|place| (place.file.clone(), place.line)).unzip();
        Self { file, line, message: message.clone() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "LogEntry", optional_fields))]
#[serde(rename_all = "camelCase")]
pub struct ReportLogEntry {
    /// Such as `server` or `client 1`, in a run of Arma's. Frames are that machine's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub machine: Option<String>,
    pub frame: u32,
    /// Game time.
    pub time: f64,
    pub real_time: f64,
    #[cfg_attr(test, ts(type = "string"))]
    pub script: EcoString,
    #[cfg_attr(test, ts(type = "string"))]
    pub text: EcoString,
}

impl From<&LogEntry> for ReportLogEntry {
    fn from(entry: &LogEntry) -> Self {
        Self {
            machine: None,
            frame: entry.frame,
            time: to_seconds(entry.game_time),
            real_time: to_seconds(entry.at),
            script: entry.name.clone(),
            text: entry.text.clone(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Diagnostic", optional_fields))]
pub struct ReportDiagnostic {
    /// Such as `server` or `client 1`, in a run of Arma's. Frames are that machine's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub machine: Option<String>,
    #[cfg_attr(test, ts(type = "Severity"))]
    pub severity: Severity,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(as = "Option<String>"))]
    pub file: Option<EcoString>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<u32>,
    #[cfg_attr(test, ts(type = "string"))]
    pub message: EcoString,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(as = "Option<String>"))]
    pub hint: Option<EcoString>,
    /// How often it arose at this place.
    pub count: u32,
    /// When it first arose. Only `check`, which runs nothing, leaves it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(type = "number", optional = false))]
    pub frame: Option<u32>,
}

impl ReportDiagnostic {
    pub fn new(diagnostic: &Diagnostic, count: u32, sources: &Sources) -> Self {
        let place = diagnostic.span.map(|span| sources.place(span));
        Self {
            severity: diagnostic.severity,
            line: place.as_ref().map(|place| place.line),
            column: place.as_ref().map(|place| place.column),
            file: place.map(|Place { file, .. }| file),
            message: diagnostic.message.clone(),
            hint: diagnostic.hint.clone(),
            count,
            frame: None,
            machine: None,
        }
    }
}

/// A timing fault seen in the trace.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Finding", optional_fields))]
pub struct ReportFinding {
    /// Such as `server` or `client 1`, in a run of Arma's. Frames are that machine's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub machine: Option<String>,
    #[cfg_attr(test, ts(type = "FindingKind"))]
    pub kind: &'static str,
    #[cfg_attr(test, ts(type = "string"))]
    pub file: EcoString,
    pub line: u32,
    pub column: u32,
    /// The frame to look at.
    pub frame: u32,
    #[cfg_attr(test, ts(type = "string"))]
    pub message: EcoString,
    pub remedy: &'static str,
}

impl ReportFinding {
    fn new(finding: &Finding, machine: Option<String>, sources: &Sources) -> Self {
        let (Finding { kind, frame, message, remedy, .. }, Place { file, line, column }) =
            (finding.clone(), sources.place(finding.span));
        Self { machine, kind: kind.name(), file, line, column, frame, message, remedy }
    }
}
