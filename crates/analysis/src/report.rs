//! The versioned report that the command line and the package give.
//!
//! After a change here, `cargo test -p tickscope-analysis api_types` brings the npm package's types up to date.

#[cfg(test)]
mod api_types;
mod frame;

use ecow::EcoString;
use serde::Serialize;

pub use self::frame::ReportFrame;
pub use crate::coverage::{Coverage, Extent, Unreached};
use crate::insight::findings::{self, Finding};
pub use crate::run::{Ending, Run, run};
use tickscope_base::clock::to_seconds;
use tickscope_base::diagnostic::{Diagnostic, Severity};
use tickscope_base::source::{Place, Sources};
use tickscope_model::trace::LogEntry;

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
            scripts: self.trace().scripts().len() as u32,
            log: self.log_since(0),
            diagnostics,
            findings: findings.iter().map(|finding| ReportFinding::new(finding, self.sources())).collect(),
        }
    }

    pub fn log_since(&self, frame: u32) -> Vec<ReportLogEntry> {
        let log = self.trace().log();
        log[log.partition_point(|entry| entry.frame < frame)..].iter().map(ReportLogEntry::from).collect()
    }

    /// Those that first arose in this frame or later.
    pub fn diagnostics_since(&self, frame: u32) -> Vec<ReportDiagnostic> {
        let all = self.trace().diagnostics();
        let recent = all[all.partition_point(|traced| traced.first_frame < frame)..].iter();
        let reported = recent.map(|traced| ReportDiagnostic {
            frame: Some(traced.first_frame),
            ..ReportDiagnostic::new(&traced.diagnostic, traced.count, self.sources())
        });
        reported.collect()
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
        }
    }
}

/// A timing fault seen in the trace.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Finding", optional_fields))]
pub struct ReportFinding {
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
    fn new(finding: &Finding, sources: &Sources) -> Self {
        let (Finding { kind, frame, message, .. }, Place { file, line, column }) =
            (finding.clone(), sources.place(finding.span));
        Self { kind: kind.name(), file, line, column, frame, message, remedy: kind.remedy() }
    }
}
