//! A run in plain numbers, for comparing it with others.

mod activity;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

pub use activity::Activity;

use super::findings::{Finding, Kind, find_up_to};
use crate::machines::{Share, shares};
use tickscope_base::clock::{Nanos, to_seconds};
use tickscope_base::source::{Place, Sources};
use tickscope_model::trace::Trace;
use tickscope_model::trace::horde::HordeTotals;

/// Times are in nanoseconds. Numbers about scripts leave out the background load; those about frames include it.
///
/// Over several machines, counts and totals are sums, and each "worst", "longest" and "most" is that of any one machine.
/// `frames`, `elapsed` and `mean_frame` are the server's, and `fps` is the slowest machine's.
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
    /// Distinct errors, however often and on however many machines each arose.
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
        Self::of_shares(shares(trace, last), sources, findings)
    }

    /// Over these machines alone.
    pub(crate) fn of_shares<'a>(
        shares: impl Iterator<Item = Share<'a>>,
        sources: &Sources,
        findings: &[Finding],
    ) -> Self {
        let mut all = Self { finished: true, ..Self::default() };
        let (mut total_lateness, mut errors): (Nanos, _) = (0, FxHashSet::default());
        for (index, share) in shares.enumerate() {
            let own = Activity::by_group(share.trace, share.last, 1, &|_| 0)[0];
            if own.worst_lateness > all.worst_lateness {
                all.worst_lateness = own.worst_lateness;
                all.worst_sleep = own.worst_sleep.map(|span| sources.place(span));
            }
            total_lateness = total_lateness.saturating_add(own.total_lateness);
            all.sleeps += own.sleeps;
            all.longest_wait = all.longest_wait.max(own.longest_wait);
            all.completion = all.completion.max(own.last_end);
            all.finished &= own.alive == 0;
            all.scripts += own.scripts;
            all.most_alive = all.most_alive.max(own.most_alive);
            all.turns += own.turns;
            all.cut_offs += own.cut_offs;
            all.log_lines += share.log().len() as u32;
            all.add_frames(share, index == 0);
            errors.extend(share.errors().map(|seen| (seen.diagnostic.span, &seen.diagnostic.message)));
            for finding in findings.iter().filter(|finding| finding.machine == share.id) {
                all.findings[finding.kind as usize] += 1;
            }
        }
        Self { mean_lateness: total_lateness / Nanos::from(all.sleeps.max(1)), errors: errors.len() as u32, ..all }
    }

    fn add_frames(&mut self, share: Share, is_first: bool) {
        let frames = share.trace.frames().get(1..=share.last as usize).unwrap_or_default();
        let (Some(first), Some(last)) = (frames.first(), frames.last()) else { return };
        for frame in frames {
            self.longest_frame = self.longest_frame.max(frame.length);
            self.scheduled_time += frame.scheduled_time;
            self.unscheduled_time += frame.unscheduled_time;
            self.most_living = self.most_living.max(frame.horde.living);
        }
        let elapsed = last.start + last.length - first.start;
        let fps = f64::from(share.last) / to_seconds(elapsed);
        if is_first {
            (self.frames, self.elapsed, self.horde, self.fps) = (share.last, elapsed, last.horde, fps);
            self.mean_frame = elapsed / Nanos::from(share.last);
        }
        self.fps = self.fps.min(fps);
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
