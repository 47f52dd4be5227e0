//! Measures side by side, and whether each difference is for the better.

use ecow::EcoString;
use serde::{Deserialize, Serialize};

use super::Side;
use crate::insight::measures::Measures;
use tickscope_base::clock::{MILLISECOND, Nanos};
use tickscope_model::scenario::Engine;

/// Times that differ by less than one part in this many count as the same.
const TOLERANCE: u64 = 100;
/// So do times within this of each other, which is the shortest frame that a game can have here.
const LEAST_TIME: Nanos = MILLISECOND;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub label: EcoString,
    pub change: Change,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    pub unit: Quantity,
    /// Absent for a time that has not come, or a script that the run does not have.
    pub pinned: Option<u64>,
    pub present: Option<u64>,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quantity {
    Time,
    Count,
    /// Thousandths of a frame a second.
    Rate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Same,
    Better,
    Worse,
    /// It differs, and only the person knows which they want.
    Different,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Best {
    Low,
    High,
    Neither,
}

impl Change {
    pub(super) fn new(unit: Quantity, best: Best, [pinned, present]: [Option<u64>; 2]) -> Self {
        let [old, new] = [pinned, present].map(|value| value.unwrap_or(u64::MAX));
        let slack = match unit {
            Quantity::Count => 0,
            Quantity::Rate => old.min(new) / TOLERANCE,
            Quantity::Time => (old.min(new) / TOLERANCE).max(LEAST_TIME),
        };
        let verdict = match best {
            _ if old.abs_diff(new) <= slack => Verdict::Same,
            Best::Neither => Verdict::Different,
            _ if (new < old) == (best == Best::Low) => Verdict::Better,
            _ => Verdict::Worse,
        };
        Self { unit, pinned, present, verdict }
    }

    /// A run that has an error of its own may have skipped its work, so a lower cost is no credit to it.
    pub(super) fn discounting(self, [pinned_fails, present_fails]: [bool; 2]) -> Self {
        match self.verdict {
            Verdict::Better if present_fails => Self { verdict: Verdict::Different, ..self },
            Verdict::Worse if pinned_fails => Self { verdict: Verdict::Different, ..self },
            _ => self,
        }
    }
}

/// With the one engine that it means something for, if not both.
type Measure = (&'static str, Quantity, Best, Option<Engine>, fn(&Measures) -> Option<u64>);

const ARMA: Option<Engine> = Some(Engine::Arma);
const ERRORS: &str = "Errors";
const COMPLETION: &str = "All scripts ended at";
/// Of the measures that are judged, those that a trace keeps whole when it drops early turns.
const NEVER_DROPPED: [&str; 5] = [ERRORS, "Findings", "Launches skipped", "Achieved frame rate", "Longest frame"];
const MEASURES: &[Measure] = &[
    ("Worst sleep lateness", Quantity::Time, Best::Low, ARMA, |run| Some(run.worst_lateness)),
    ("Mean sleep lateness", Quantity::Time, Best::Low, ARMA, |run| Some(run.mean_lateness)),
    ("Longest wait for a turn", Quantity::Time, Best::Low, ARMA, |run| Some(run.longest_wait)),
    ("Findings", Quantity::Count, Best::Low, None, |run| Some(run.total_findings().into())),
    (ERRORS, Quantity::Count, Best::Low, None, |run| Some(run.errors.into())),
    (COMPLETION, Quantity::Time, Best::Low, None, |run| run.completion.filter(|_| run.finished)),
    ("Living at the end", Quantity::Count, Best::Neither, ARMA, |run| Some(run.horde.living.into())),
    ("Most living", Quantity::Count, Best::Neither, ARMA, |run| Some(run.most_living.into())),
    ("Incoming at the end", Quantity::Count, Best::Neither, ARMA, |run| Some(run.horde.incoming.into())),
    ("Launches skipped", Quantity::Count, Best::Low, ARMA, |run| Some(run.horde.skipped.into())),
    ("Achieved frame rate", Quantity::Rate, Best::High, None, |run| Some(libm::round(run.fps * 1000.0) as u64)),
    ("Longest frame", Quantity::Time, Best::Low, ARMA, |run| Some(run.longest_frame)),
    ("Scheduled time", Quantity::Time, Best::Neither, ARMA, |run| Some(run.scheduled_time)),
    ("Unscheduled time", Quantity::Time, Best::Neither, ARMA, |run| Some(run.unscheduled_time)),
    ("Most scripts alive", Quantity::Count, Best::Neither, None, |run| Some(run.most_alive.into())),
    ("Turns", Quantity::Count, Best::Neither, None, |run| Some(run.turns.into())),
    ("Cut-offs", Quantity::Count, Best::Neither, ARMA, |run| Some(run.cut_offs.into())),
    ("Sleeps", Quantity::Count, Best::Neither, ARMA, |run| Some(run.sleeps.into())),
    ("Log lines", Quantity::Count, Best::Neither, None, |run| Some(run.log_lines.into())),
];

/// Those that either run has anything to show for: better or worse first, and unchanged last.
pub fn measure_rows(pinned: &Measures, present: &Measures, engine: Engine) -> Vec<Row> {
    rows(pinned, present, engine, false, [pinned.errors > present.errors, present.errors > pinned.errors])
}

/// The same, but it does not judge what is read from turns if either run has dropped some.
pub fn measure_rows_of(pinned: &Side, present: &Side, engine: Engine) -> Vec<Row> {
    rows(
        &pinned.measures,
        &present.measures,
        engine,
        pinned.is_partial_beside(present),
        pinned.own_errors_beside(present),
    )
}

fn rows(pinned: &Measures, present: &Measures, engine: Engine, is_partial: bool, own_errors: [bool; 2]) -> Vec<Row> {
    // Ending sooner is no gain if handlers carry the work on, or if an error brought it about.
    let has_stopped = |run: &Measures| run.completion.is_some_and(|end| end + run.longest_frame >= run.elapsed);
    let ends_compare = [pinned, present].iter().all(|run| run.errors == 0)
        && (pinned.finished == present.finished || has_stopped(if pinned.finished { pinned } else { present }));
    let mut groups: [Vec<Row>; 3] = Default::default();
    for &(label, unit, best, only, read) in MEASURES {
        let values = [read(pinned), read(present)];
        // A script whose turns were all dropped may have ended, or may sleep on.
        let is_known = !(is_partial && label == COMPLETION);
        if is_known && only.is_none_or(|only| only == engine) && values.iter().any(|value| value.unwrap_or(0) > 0) {
            let is_judged =
                if is_partial { NEVER_DROPPED.contains(&label) } else { label != COMPLETION || ends_compare };
            let change = Change::new(unit, if is_judged { best } else { Best::Neither }, values);
            let change = if label == ERRORS { change } else { change.discounting(own_errors) };
            let group = match change.verdict {
                Verdict::Better | Verdict::Worse => 0,
                Verdict::Different => 1,
                Verdict::Same => 2,
            };
            groups[group].push(Row { label: label.into(), change });
        }
    }
    groups.concat()
}
