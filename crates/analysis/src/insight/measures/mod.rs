//! A run in plain numbers, for comparing it with others.

mod activity;

use serde::{Deserialize, Serialize};

pub use activity::Activity;

use super::findings::{Finding, Kind, find_up_to};
use tickscope_base::clock::{Nanos, to_seconds};
use tickscope_base::source::{Place, Sources};
use tickscope_model::trace::Trace;
use tickscope_model::trace::horde::HordeTotals;

/// Times are in nanoseconds. Numbers about scripts leave out the background load; those about frames include it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Measures {
    pub frames: u32,
    /// The real time that those frames took.
    pub elapsed: Nanos,
    pub mean_frame: Nanos,
    pub longest_frame: Nanos,
    pub fps: f64,
    pub scheduled_time: Nanos,
    pub unscheduled_time: Nanos,
    /// Sleeps that ended, or are overdue. With none, lateness is 0.
    pub sleeps: u32,
    /// From a sleep's deadline to the frame in which it ended.
    pub worst_lateness: Nanos,
    pub mean_lateness: Nanos,
    /// The sleep that was latest.
    pub worst_sleep: Option<Place>,
    /// The longest that a script could run and had no turn.
    pub longest_wait: Nanos,
    /// When the last script that ended did. Handlers do not count.
    pub completion: Option<Nanos>,
    /// Whether every script has ended.
    pub finished: bool,
    pub scripts: u32,
    pub most_alive: u32,
    pub turns: u32,
    pub cut_offs: u32,
    pub log_lines: u32,
    /// Distinct errors, however often each arose.
    pub errors: u32,
    /// In the order of [`Kind::ALL`].
    pub findings: [u32; Kind::ALL.len()],
    /// As the last frame left them.
    pub horde: HordeTotals,
    pub most_living: u32,
}

impl Measures {
    /// Over the frames that began before the real time `until`, or over the whole trace.
    pub fn of(trace: &Trace, sources: &Sources, until: Option<Nanos>) -> Self {
        let last = until.map_or(trace.last_frame(), |until| last_frame_before(trace, until));
        Self::with_findings(trace, sources, last, &find_up_to(trace, last))
    }

    /// Up to frame `last`, for a caller that has its findings already.
    pub(super) fn with_findings(trace: &Trace, sources: &Sources, last: u32, findings: &[Finding]) -> Self {
        let frames = trace.frames().get(1..=last as usize).unwrap_or_default();
        let own = Activity::by_group(trace, last, 1, &|_| 0)[0];
        let errors = trace.diagnostics().iter().filter(|seen| seen.first_frame <= last && seen.diagnostic.is_error());
        let mut measures = Self {
            frames: last,
            sleeps: own.sleeps,
            worst_lateness: own.worst_lateness,
            mean_lateness: own.total_lateness / Nanos::from(own.sleeps.max(1)),
            worst_sleep: own.worst_sleep.map(|span| sources.place(span)),
            longest_wait: own.longest_wait,
            completion: own.last_end,
            finished: own.alive == 0,
            scripts: own.scripts,
            most_alive: own.most_alive,
            turns: own.turns,
            cut_offs: own.cut_offs,
            log_lines: trace.log().partition_point(|entry| entry.frame <= last) as u32,
            errors: errors.count() as u32,
            ..Self::default()
        };
        for frame in frames {
            measures.elapsed = frame.start + frame.length;
            measures.longest_frame = measures.longest_frame.max(frame.length);
            measures.scheduled_time += frame.scheduled_time;
            measures.unscheduled_time += frame.unscheduled_time;
            measures.most_living = measures.most_living.max(frame.horde.living);
            measures.horde = frame.horde;
        }
        if measures.elapsed > 0 {
            measures.mean_frame = measures.elapsed / Nanos::from(last);
            measures.fps = f64::from(last) / to_seconds(measures.elapsed);
        }
        findings.iter().for_each(|finding| measures.findings[finding.kind as usize] += 1);
        measures
    }

    pub fn findings_of(&self, kind: Kind) -> u32 {
        self.findings[kind as usize]
    }

    pub fn total_findings(&self) -> u32 {
        self.findings.iter().sum()
    }
}

/// The real time at which a trace's last frame ends.
pub fn elapsed(trace: &Trace) -> Nanos {
    trace.frames().last().map_or(0, |frame| frame.start + frame.length)
}

/// The last frame that began before `time`, or 0.
pub fn last_frame_before(trace: &Trace, time: Nanos) -> u32 {
    trace.frames().partition_point(|frame| frame.start < time).saturating_sub(1) as u32
}
