//! Two logs as one list, with each line beside its counterpart.

use std::collections::VecDeque;

use ecow::EcoString;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::kept_from;
use crate::machines::{Share, merged_log, moment, shares};
use tickscope_base::clock::Nanos;
use tickscope_model::scenario::MachineName;
use tickscope_model::trace::{LogEntry, Trace};

/// Only this many lines of each log are aligned.
pub const ALIGNED_LINES: usize = 10_000;
const SHOWN_BYTES: usize = 200;

type Line<'a> = (Share<'a>, &'a LogEntry);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LogRow {
    pub pinned: Option<Printed>,
    pub present: Option<Printed>,
    /// Whether it now follows a line that it used to come before.
    pub is_overtaken: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Printed {
    /// Present in a run with several.
    pub machine: Option<MachineName>,
    /// The server's.
    pub frame: u32,
    /// When its frame began.
    pub at: Nanos,
    pub text: EcoString,
}

impl Printed {
    /// The last line that any machine had printed by the end of the server's frame `last`.
    pub fn latest(run: &Trace, last: u32) -> Option<Self> {
        let lines = shares(run, last).filter_map(|share| Some((share, share.log().last()?)));
        Some(Self::of(run, lines.max_by_key(|(share, entry)| moment(share.trace, entry.frame, entry.at))?))
    }

    fn of(run: &Trace, (share, entry): Line) -> Self {
        let text = match entry.text.floor_char_boundary(SHOWN_BYTES) {
            end if end < entry.text.len() => ecow::eco_format!("{}…", &entry.text[..end]),
            _ => entry.text.clone(),
        };
        Self { machine: share.label, frame: run.step_of(share.id, entry.frame), at: share.start_of(entry.frame), text }
    }
}

/// Each trace is given with its last frame. The rows are in the present run's order, and a line that only the pinned
/// run printed stands at its own time.
pub fn align_logs(pinned: (&Trace, u32), present: (&Trace, u32)) -> Vec<LogRow> {
    // A line that only one trace has dropped would seem to have come or gone.
    let from = kept_from(pinned.0).max(kept_from(present.0));
    let [old, new] = [pinned, present].map(|(trace, last)| {
        let kept =
            merged_log(shares(trace, last)).into_iter().filter(|(share, entry)| share.start_of(entry.frame) >= from);
        kept.take(ALIGNED_LINES).collect::<Vec<_>>()
    });
    let partners = partners(&old, &new);
    let mut is_taken = vec![false; old.len()];
    partners.iter().flatten().for_each(|&index| is_taken[index] = true);
    let printed = |index: usize| Printed::of(pinned.0, old[index]);
    let mut gone = (0..old.len()).filter(|&index| !is_taken[index]).map(printed).peekable();
    let alone = |line| LogRow { pinned: Some(line), present: None, is_overtaken: false };
    let (mut rows, mut furthest) = (Vec::new(), None);
    for (entry, partner) in new.iter().zip(partners) {
        let line = Printed::of(present.0, *entry);
        while let Some(earlier) = gone.next_if(|other| other.at <= line.at) {
            rows.push(alone(earlier));
        }
        let is_overtaken = partner.is_some() && partner < furthest;
        furthest = furthest.max(partner);
        rows.push(LogRow { pinned: partner.map(printed), present: Some(line), is_overtaken });
    }
    rows.extend(gone.map(alone));
    rows
}

/// For each new line, the old one of the same machine that it stands for.
/// Among lines that differ only in their numbers, those may be
/// names ("unit 3 done") or readings ("took 0.52 s"). If most recur exactly they are names; readings pair in order.
fn partners(old: &[Line], new: &[Line]) -> Vec<Option<usize>> {
    let mut by_text: FxHashMap<(MachineName, EcoString), VecDeque<usize>> = FxHashMap::default();
    let mut by_shape = by_text.clone();
    for (index, (share, entry)) in old.iter().enumerate() {
        by_text.entry((share.name, entry.text.clone())).or_default().push_back(index);
        by_shape.entry((share.name, shape(&entry.text))).or_default().push_back(index);
    }
    let mut partners: Vec<_> =
        new.iter().map(|(share, entry)| by_text.get_mut(&(share.name, entry.text.clone()))?.pop_front()).collect();
    let mut new_by_shape: FxHashMap<_, VecDeque<usize>> = FxHashMap::default();
    for (index, (share, entry)) in new.iter().enumerate() {
        new_by_shape.entry((share.name, shape(&entry.text))).or_default().push_back(index);
    }
    for (shape, lines) in &new_by_shape {
        let Some(earlier) = by_shape.get(shape) else { continue };
        let exact = lines.iter().filter(|&&line| partners[line].is_some()).count();
        if exact * 2 <= lines.len().min(earlier.len()) {
            for (nth, &line) in lines.iter().enumerate() {
                partners[line] = earlier.get(nth).copied();
            }
        }
    }
    partners
}

/// A line can be megabytes long, and its start is enough to go by.
fn shape(text: &str) -> EcoString {
    text.chars().filter(|c| !c.is_ascii_digit() && !matches!(c, '.' | '-')).take(SHOWN_BYTES).collect()
}
