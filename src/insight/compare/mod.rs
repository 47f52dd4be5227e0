//! Two runs over the same span of time: what differs in what went in, and in what came out.

mod diff;
mod inputs;
mod log;
mod plot;
mod rows;
mod scripts;

use ecow::EcoString;
use serde::{Deserialize, Serialize};

pub use diff::align_lines;
pub use inputs::{ChangedFile, ChangedLine, Inputs, Setting};
pub use log::{ALIGNED_LINES, LogRow, Printed, align_logs};
pub use plot::{BUCKETS, Plot, Series};
pub use rows::{Change, Row, Unit, Verdict, measure_rows};
pub use scripts::{FamilyRow, family_rows};

use super::findings::{Finding, find_up_to};
use super::measures::{Measures, last_frame_before};
use crate::clock::Nanos;
use crate::source::{Place, Sources, Span};
use crate::trace::Trace;

/// One run, measured up to a time. Making it reads the whole trace; comparing two does not.
pub struct Side {
    pub until: Nanos,
    pub last_frame: u32,
    pub measures: Measures,
    pub plot: Plot,
    findings: Vec<(Finding, Place)>,
    families: Vec<scripts::Family>,
}

impl Side {
    pub fn of(trace: &Trace, sources: &Sources, until: Nanos) -> Self {
        let last_frame = last_frame_before(trace, until);
        let findings = find_up_to(trace, last_frame);
        let placed = |finding: &Finding| (finding.clone(), sources.place(finding.span));
        Self {
            until,
            last_frame,
            measures: Measures::with_findings(trace, sources, last_frame, &findings),
            plot: Plot::of(trace, last_frame, until),
            findings: findings.iter().map(placed).collect(),
            families: scripts::families(trace, sources, last_frame),
        }
    }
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
    let is_alike = |a: usize, b: usize| old[a].0.kind == new[b].0.kind && old[a].1.file == new[b].1.file;
    let is_in_place = |a: usize, b: usize| lines[a] == Some(new[b].1.line) && is_alike(a, b);
    let is_rewritten = |a: usize, b: usize| lines[a].is_none() && is_alike(a, b) && inputs.is_new_line(&new[b].1);
    let pairs = diff::pair_up(old.len(), new.len(), &[&is_in_place, &is_rewritten]);
    let mut rows = Vec::new();
    for wanted in [Fate::Came, Fate::Went, Fate::Stayed] {
        for pair in &pairs {
            let (fate, (finding, place)) = match *pair {
                (Some(_), Some(index)) => (Fate::Stayed, &new[index]),
                (None, Some(index)) => (Fate::Came, &new[index]),
                (Some(index), None) => (Fate::Went, &old[index]),
                (None, None) => continue,
            };
            if fate == wanted {
                let (kind, message) = (finding.kind.name().into(), finding.message.clone());
                rows.push(FindingRow { fate, kind, message, span: finding.span, place: place.clone() });
            }
        }
    }
    rows
}
