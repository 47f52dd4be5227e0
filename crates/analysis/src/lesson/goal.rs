//! The language of goals: a number that is taken from a run, and the bounds that it must keep.

use serde::{Deserialize, Serialize};

use crate::insight::findings::Kind;
use crate::insight::measures::Measures;
use tickscope_base::clock::to_seconds;
use tickscope_base::limits;
use tickscope_base::observation::Write;
use tickscope_base::source::{Sources, Span};
use tickscope_model::scenario::json::unknown;
use tickscope_model::scenario::{Engine, Scenario, ScenarioError};
use tickscope_model::trace::Trace;

/// One worded check.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Criterion {
    /// Plain text.
    pub text: String,
    pub measure: Measure,
    /// The start of a line, a variable's name or a kind of finding.
    #[serde(default)]
    pub of: String,
    pub at_least: Option<f64>,
    pub at_most: Option<f64>,
    /// The last frame that counts.
    pub by: Option<u32>,
    /// In place of the lesson's own, so that a fix cannot be tuned to one run.
    pub fps: Option<f64>,
    pub load: Option<u32>,
    pub seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Measure {
    /// How many lines the given files printed.
    Lines,
    /// The frame of the first such line.
    LineFrame,
    /// Its game time, in seconds.
    LineTime,
    /// The last value of a global variable, or of a member such as `Hero->X`.
    Value,
    Findings,
    Errors,
    /// In milliseconds.
    LongestFrame,
    /// The latest sleep's, in milliseconds.
    Lateness,
    MostScripts,
    Living,
    MostLiving,
}

/// A finished run.
pub(super) struct Seen<'a> {
    pub trace: &'a Trace,
    pub sources: &'a Sources,
    pub given: &'a [String],
    /// The watched variable's last write in each frame that had one.
    pub values: &'a [(u32, Option<f64>)],
    /// Where the learner's own code first wrote to it.
    pub meddled: Option<&'a Write>,
}

impl Criterion {
    /// The variable that its run must watch, or nothing.
    pub(super) fn variable(&self) -> &str {
        if self.measure == Measure::Value { &self.of } else { "" }
    }

    pub(super) fn shares_run_with(&self, other: &Self) -> bool {
        (self.fps, self.load, self.seed) == (other.fps, other.load, other.seed)
            && (other.variable().is_empty() || other.variable() == self.variable())
    }

    pub(super) fn validate(&self, start: &Scenario, has_given: bool) -> Result<(), ScenarioError> {
        let is_of_given = matches!(self.measure, Measure::Lines | Measure::LineFrame | Measure::LineTime);
        let needs_of = is_of_given || self.measure == Measure::Value;
        let message = match (self.at_least, self.at_most) {
            _ if self.text.trim().is_empty() => "`text` must say what is checked",
            (None, None) => "this check cannot fail: add `atLeast` or `atMost`",
            (Some(least), Some(most)) if least > most => "this check cannot pass: `atLeast` is above `atMost`",
            _ if needs_of && self.of.is_empty() => "this measure needs `of`",
            _ if is_of_given && !has_given => {
                "only lines that a file in `given` prints count, and there is no such file"
            }
            _ if self.by.is_some_and(|by| by > start.frames) => "`by` is past the scenario's last frame",
            _ if self.fps.is_some_and(|fps| !limits::FPS.contains(&fps)) => "`fps` must be from 1 to 1,000",
            _ if self.load.is_some_and(|load| load > limits::BACKGROUND_LOAD) => "`load` must be from 0 to 1,000",
            _ if self.load.is_some() && start.engine != Engine::Arma => "`load` is only for Arma",
            _ if needs_of || self.of.is_empty() => return Ok(()),
            _ if self.measure != Measure::Findings => "this measure takes no `of`",
            _ if self.kind().is_some() => return Ok(()),
            _ => return Err(unknown("finding", &self.of, &Kind::ALL.map(Kind::name))),
        };
        Err(ScenarioError::new(message))
    }

    fn kind(&self) -> Option<Kind> {
        Kind::ALL.into_iter().find(|kind| kind.name() == self.of)
    }

    /// Whether it holds, and what was measured.
    pub(super) fn judge(&self, seen: &Seen) -> (bool, String) {
        match self.take(seen) {
            Ok((number, before, after)) => {
                // What is shown is what is judged.
                let number = libm::round(number * 1000.0) / 1000.0;
                let holds =
                    self.at_least.is_none_or(|least| number >= least) && self.at_most.is_none_or(|most| number <= most);
                (holds, format!("{before}{number}{after}"))
            }
            Err(why) => (false, why),
        }
    }

    /// The number with the words around it, or why there is none.
    fn take(&self, seen: &Seen) -> Result<(f64, &'static str, &'static str), String> {
        let last = self.by.unwrap_or(u32::MAX);
        let until = seen.trace.frames().get((last as usize).saturating_add(1)).map(|next| next.start);
        let measures = || Measures::of(seen.trace, seen.sources, until);
        let mut lines = seen.trace.log().iter().filter(|line| {
            line.frame <= last && line.text.starts_with(&self.of) && is_in(seen.given, seen.sources, line.span)
        });
        let count = |count: u32, one, many| (f64::from(count), "", if count == 1 { one } else { many });
        let milliseconds = |time| (libm::round(to_seconds(time) * 10_000.0) / 10.0, "", " ms");
        Ok(match self.measure {
            Measure::Lines => count(lines.count() as u32, " time", " times"),
            Measure::LineFrame => (f64::from(lines.next().ok_or("never")?.frame), "in frame ", ""),
            Measure::LineTime => (to_seconds(lines.next().ok_or("never")?.game_time), "at ", " s"),
            Measure::Value => {
                if let Some(write) = seen.meddled {
                    let place = write.span.map(|span| seen.sources.place(span));
                    let who = place.map_or("your code".into(), |at| format!("{}, line {}", at.file, at.line));
                    return Err(format!("{who} sets {}, which only the given files may do", self.of));
                }
                let value = seen.values.iter().rfind(|(frame, _)| *frame <= last).ok_or("never set")?;
                (value.1.ok_or("not a number")?, "", "")
            }
            Measure::Findings => {
                let measures = measures();
                let found = self.kind().map_or(measures.total_findings(), |kind| measures.findings_of(kind));
                count(found, " finding", " findings")
            }
            Measure::Errors => count(measures().errors, " error", " errors"),
            Measure::LongestFrame => milliseconds(measures().longest_frame),
            Measure::Lateness => milliseconds(measures().worst_lateness),
            Measure::MostScripts => count(measures().most_alive, " script", " scripts"),
            Measure::Living => count(measures().horde.living, " unit", " units"),
            Measure::MostLiving => count(measures().most_living, " unit", " units"),
        })
    }
}

/// Whether the code at `span` is in one of these files.
pub(super) fn is_in(files: &[String], sources: &Sources, span: Option<Span>) -> bool {
    span.is_some_and(|span| {
        sources.in_project().any(|(id, file)| id == span.file && super::is_among(files, &file.path))
    })
}
