//! One lane's turns in order. Running totals give the work in any range from its two ends.

use std::ops::Range;

use super::Stretch;
use tickscope_base::clock::Nanos;
use tickscope_model::trace::{Trace, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub start: Nanos,
    /// The lengths of the track's turns, up to and with this one.
    total: Nanos,
    pub frame: u32,
    /// Among the frame's turns.
    pub place: u32,
}

/// A turn of a column's length or more, or else all the shorter ones that start in one column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clump {
    pub entries: Range<usize>,
    pub start: Nanos,
    pub end: Nanos,
    pub work: Nanos,
}

#[derive(Default)]
pub struct Track(Vec<Entry>);

impl Entry {
    pub fn turn(self, trace: &Trace) -> &Turn {
        &trace.turns(self.frame)[self.place as usize]
    }
}

impl Track {
    pub const EMPTY: Self = Self(Vec::new());

    pub(super) fn push(&mut self, frame: u32, place: u32, turn: &Turn) {
        let total = self.work_before(self.0.len()) + turn.length;
        // Doubling millions of entries would waste more than the trace's limit leaves.
        if self.0.len() == self.0.capacity() {
            self.0.reserve_exact(1 + self.0.len() / 4);
        }
        self.0.push(Entry { start: turn.start, total, frame, place });
    }

    pub(super) fn forget_from(&mut self, frame: u32) {
        self.0.truncate(self.position(frame, 0));
    }

    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    /// How many of its turns come before this one.
    pub fn position(&self, frame: u32, place: u32) -> usize {
        self.0.partition_point(|entry| (entry.frame, entry.place) < (frame, place))
    }

    /// How many of its turns start before this time.
    pub fn count_before(&self, time: Nanos) -> usize {
        self.0.partition_point(|entry| entry.start < time)
    }

    /// The turn that is running at a time, or else the nearest, and how far off that is.
    pub fn nearest(&self, time: Nanos) -> Option<(Entry, Nanos)> {
        let next = self.count_before(time.saturating_add(1));
        let before = next.checked_sub(1).map(|last| (self.0[last], time.saturating_sub(self.end(last))));
        let after = self.0.get(next).map(|entry| (*entry, entry.start - time));
        before.into_iter().chain(after).min_by_key(|(_, distance)| *distance)
    }

    /// The turns that touch a stretch. Columns count from the start of the run, so that panning does not shimmer.
    pub fn clumps(&self, stretch: Stretch, column: Nanos) -> Vec<Clump> {
        let (mut first, stop) = (self.count_before(stretch.start), self.count_before(stretch.end()));
        first -= usize::from(first > 0 && self.end(first - 1) > stretch.start);
        let mut clumps = Vec::new();
        while first < stop {
            let start = self.0[first].start;
            let edge = (start / column + 1) * column;
            // Doubling the step keeps the search near, where the memory is warm.
            let mut reach = 1;
            while first + reach < stop && self.0[first + reach].start < edge {
                reach *= 2;
            }
            let mut next = first + self.0[first..stop.min(first + reach)].partition_point(|entry| entry.start < edge);
            next -= usize::from(next > first + 1 && self.work(next - 1..next) >= column);
            clumps.push(Clump { entries: first..next, start, end: self.end(next - 1), work: self.work(first..next) });
            first = next;
        }
        clumps
    }

    fn end(&self, entry: usize) -> Nanos {
        self.0[entry].start + self.work(entry..entry + 1)
    }

    fn work(&self, entries: Range<usize>) -> Nanos {
        self.work_before(entries.end) - self.work_before(entries.start)
    }

    fn work_before(&self, entry: usize) -> Nanos {
        entry.checked_sub(1).map_or(0, |last| self.0[last].total)
    }
}
