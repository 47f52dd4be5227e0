//! Two runs over the same span of time: what differs in what went in, and in what came out.

mod diff;
mod inputs;
mod log;
mod plot;
mod rows;
mod scripts;

use ecow::EcoString;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

pub use diff::align_lines;
pub use inputs::{ChangedFile, ChangedLine, Inputs, Setting};
pub use log::{ALIGNED_LINES, LogRow, Printed, align_logs};
pub use plot::{BUCKETS, Plot, Series};
pub use rows::{Change, Quantity, Row, Verdict, measure_rows, measure_rows_of};
pub use scripts::{FamilyRow, family_rows};

use super::findings::{Finding, find_up_to};
use super::measures::{Measures, last_frame_before};
use crate::machines::{Share, shares};
use tickscope_base::clock::Nanos;
use tickscope_base::source::{Place, Sources, Span};
use tickscope_model::scenario::MachineName;
use tickscope_model::trace::Trace;

/// One run, measured up to a time. Making it reads the whole trace; comparing two does not.
pub struct Side {
    pub until: Nanos,
    pub last_frame: u32,
    pub measures: Measures,
    pub plot: Plot,
    findings: Vec<(Finding, Place)>,
    /// The machine of each of `findings`, and when its frame began.
    finding_moments: Vec<(MachineName, Nanos)>,
    families: Vec<scripts::Family>,
    errors: FxHashSet<EcoString>,
    kept_from: Nanos,
}

impl Side {
    pub fn of(trace: &Trace, sources: &Sources, until: Nanos) -> Self {
        let last_frame = last_frame_before(trace, until);
        let findings = find_up_to(trace, last_frame);
        let shares: Vec<_> = shares(trace, last_frame).collect();
        let errors = shares.iter().copied().flat_map(Share::errors);
        let placed = |finding: &Finding| {
            let message = match shares[finding.machine.index()].label.map(|name| name.to_string()) {
                Some(name) if !finding.message.contains(&name) => ecow::eco_format!("{}, on {name}", finding.message),
                _ => finding.message.clone(),
            };
            (Finding { message, ..finding.clone() }, sources.place(finding.span))
        };
        let moment = |finding: &Finding| {
            let share = shares[finding.machine.index()];
            (share.name, share.start_of(finding.frame))
        };
        Self {
            until,
            last_frame,
            measures: Measures::with_findings(trace, sources, last_frame, &findings),
            plot: Plot::of(trace, last_frame, until),
            findings: findings.iter().map(placed).collect(),
            finding_moments: findings.iter().map(moment).collect(),
            families: shares.iter().flat_map(|share| scripts::families(*share, sources)).collect(),
            errors: errors.map(|seen| seen.diagnostic.message.clone()).collect(),
            kept_from: kept_from(trace),
        }
    }

    /// For this run and the other, whether it has an error that they do not share.
    fn own_errors_beside(&self, other: &Self) -> [bool; 2] {
        [(self, other), (other, self)]
            .map(|(a, b)| a.measures.errors > b.measures.errors || !a.errors.is_subset(&b.errors))
    }

    /// Whether either trace has dropped turns. What is read from turns then covers less, or unlike, time.
    pub fn is_partial_beside(&self, other: &Self) -> bool {
        self.kept_from.max(other.kept_from) > 0
    }
}

/// The real time before which any machine has dropped its turns and log.
fn kept_from(trace: &Trace) -> Nanos {
    let losers = trace.machines().map(|(_, own)| own).filter(|own| own.first_kept_frame() > 0);
    let start = |own: &Trace| own.frames().get(own.first_kept_frame() as usize).map_or(Nanos::MAX, |frame| frame.start);
    losers.map(start).max().unwrap_or(0)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Came,
    Went,
    Stayed,
}

/// A finding as the present run has it, or as the pinned run had it if it went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FindingRow {
    pub fate: Fate,
    pub kind: EcoString,
    pub message: EcoString,
    pub span: Span,
    pub place: Place,
}

/// Those that came, then those that went, then the rest. One stays if its line only moved or was reworded.
pub fn finding_rows(pinned: &Side, present: &Side, inputs: &Inputs) -> Vec<FindingRow> {
    let (old, new) = (&pinned.findings, &present.findings);
    let lines: Vec<_> = old.iter().map(|(_, place)| inputs.line_now(place)).collect();
    let is_alike = |a: usize, b: usize| {
        (old[a].0.kind, &old[a].1.file, pinned.finding_moments[a].0)
            == (new[b].0.kind, &new[b].1.file, present.finding_moments[b].0)
    };
    let is_in_place = |a: usize, b: usize| lines[a] == Some(new[b].1.line) && is_alike(a, b);
    let is_rewritten = |a: usize, b: usize| lines[a].is_none() && is_alike(a, b) && inputs.is_new_line(&new[b].1);
    let pairs = diff::pair_up(old.len(), new.len(), &[&is_in_place, &is_rewritten]);
    let mut rows = Vec::new();
    for wanted in [Fate::Came, Fate::Went, Fate::Stayed] {
        for pair in &pairs {
            let (fate, (finding, place)) = match *pair {
                (Some(_), Some(index)) => (Fate::Stayed, &new[index]),
                (None, Some(index)) if present.finding_moments[index].1 >= pinned.kept_from => {
                    (Fate::Came, &new[index])
                }
                (Some(index), None) if pinned.finding_moments[index].1 >= present.kept_from => {
                    (Fate::Went, &old[index])
                }
                // The other trace has dropped the frames that would tell.
                _ => continue,
            };
            if fate == wanted {
                let (kind, message) = (finding.kind.name().into(), finding.message.clone());
                rows.push(FindingRow { fate, kind, message, span: finding.span, place: place.clone() });
            }
        }
    }
    rows
}
