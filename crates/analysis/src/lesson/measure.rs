//! The numbers that a check can take from a run.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::run::Run;
use crate::insight::findings::{Kind, find_up_to};
use crate::insight::measures::Measures;
use crate::machines::Share;
use tickscope_base::clock::to_seconds;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Measure {
    /// How many lines the given files printed.
    Lines,
    /// The same, with repeats counted once.
    DifferentLines,
    /// The frame of the first such line.
    LineFrame,
    /// Its game time, in seconds.
    LineTime,
    /// The most seconds that passed without one, from the start to the end of the scenario.
    LineGap,
    /// The last value of a global variable, or of a member such as `Hero->X`.
    Value,
    /// Its highest value less its lowest.
    ValueSpread,
    Findings,
    Errors,
    /// In milliseconds.
    LongestFrame,
    /// By how many milliseconds the longest frame exceeds the set length, so one bound suits every frame rate.
    Overrun,
    /// The latest sleep's, in milliseconds.
    Lateness,
    MostScripts,
    Living,
    MostLiving,
    /// How many breaks a hunt finds. It is the only one that is not taken from a single run.
    Breaks,
}

/// A number with the words around it.
pub(super) struct Reading {
    pub number: f64,
    pub lead: &'static str,
    /// For one, and for any other number.
    pub unit: [&'static str; 2],
}

impl Measure {
    pub(super) fn is_of_lines(self) -> bool {
        matches!(self, Self::Lines | Self::DifferentLines | Self::LineFrame | Self::LineTime | Self::LineGap)
    }

    pub(super) fn is_of_variable(self) -> bool {
        matches!(self, Self::Value | Self::ValueSpread)
    }

    /// The number on these machines as it stands after the server's frame `last`, or why there is none.
    pub(super) fn take(self, of: &str, last: u32, run: &Run, shares: &[Share]) -> Result<Reading, String> {
        if let Some(meddling) = run.meddling().filter(|_| self.is_of_variable()) {
            return Err(meddling);
        }
        let findings = || find_up_to(&run.trace, last.min(run.trace.last_frame()));
        let measures = || Measures::of_shares(shares.iter().copied(), run.sources(), &findings());
        let mut lines = run.given_lines(of, shares);
        let counts = |machine, frame| frame <= last && shares.iter().any(|share| share.id == machine);
        let values = run.values.iter().filter(|(machine, frame, _)| counts(*machine, *frame)).map(|(.., value)| *value);
        let reading = |lead, number, unit| Reading { number, lead, unit: [unit; 2] };
        let count = |count: u32, one, many| Reading { number: count.into(), lead: "", unit: [one, many] };
        let milliseconds = |seconds: f64, unit| reading("", libm::round(seconds * 10_000.0) / 10.0, unit);
        Ok(match self {
            Self::Lines => count(lines.count() as u32, "time", "times"),
            Self::DifferentLines => {
                count(lines.map(|line| &line.text).collect::<BTreeSet<_>>().len() as u32, "line", "lines")
            }
            Self::LineFrame => reading("in frame ", lines.next().ok_or("never")?.frame.into(), ""),
            Self::LineTime => reading("at ", to_seconds(lines.next().ok_or("never")?.game_time), "s"),
            Self::LineGap => {
                // A run stops early once its scripts have ended, and the time that it leaves out has no lines.
                let end = f64::from(run.scenario.frames.min(last)) / run.scenario.fps;
                let times = lines.map(|line| to_seconds(line.at)).chain([end]);
                let (_, gap) = times.fold((0.0, 0.0), |(before, gap), time| (time, f64::max(gap, time - before)));
                reading("a gap of ", gap, "s")
            }
            Self::Value => reading("", values.clone().next_back().ok_or("never set")?.ok_or("not a number")?, ""),
            Self::ValueSpread => {
                let ends = values.flatten().map(|value| (value, value));
                let (low, high) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).ok_or("never set")?;
                reading("", high - low, "")
            }
            Self::Findings => {
                let (measures, kind) = (measures(), Kind::ALL.into_iter().find(|kind| kind.name() == of));
                count(kind.map_or(measures.total_findings(), |kind| measures.findings_of(kind)), "finding", "findings")
            }
            Self::Errors => count(measures().errors, "error", "errors"),
            Self::LongestFrame => milliseconds(to_seconds(measures().longest_frame), "ms"),
            Self::Overrun => {
                let frames = shares.iter().flat_map(|share| &share.trace.frames()[1..=share.last as usize]);
                let overrun = frames.map(|frame| frame.length.saturating_sub(frame.set_length)).max();
                milliseconds(to_seconds(overrun.unwrap_or(0)), "ms over")
            }
            Self::Lateness => milliseconds(to_seconds(measures().worst_lateness), "ms"),
            Self::MostScripts => count(measures().most_alive, "script", "scripts"),
            Self::Living => count(measures().horde.living, "unit", "units"),
            Self::MostLiving => count(measures().most_living, "unit", "units"),
            Self::Breaks => unreachable!("a hunt judges it"),
        })
    }
}
