//! Maxima over any range of frames, from a pyramid that grows with the run.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use tickscope_base::clock::Nanos;
use tickscope_model::trace::{FrameSummary, Turn};

const FAN: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Peak {
    pub length: Nanos,
    /// The first frame of that length.
    pub longest: u32,
    /// Whether a frame took longer than its frame rate allows.
    pub overran: bool,
    /// A frame's turns, added up.
    pub work: Nanos,
    pub living: u32,
    /// The living and those in flight.
    pub units: u32,
}

impl Peak {
    pub(super) fn of(frame: &FrameSummary, turns: &[Turn]) -> Self {
        Self {
            length: frame.length,
            longest: frame.number,
            overran: frame.length > frame.set_length,
            work: turns.iter().map(|turn| turn.length).sum(),
            living: frame.horde.living,
            units: frame.horde.living + frame.horde.incoming,
        }
    }

    fn and(self, later: Self) -> Self {
        Self {
            length: self.length.max(later.length),
            longest: if later.length > self.length { later.longest } else { self.longest },
            overran: self.overran || later.overran,
            work: self.work.max(later.work),
            living: self.living.max(later.living),
            units: self.units.max(later.units),
        }
    }
}

/// Each level sums up the complete groups of `FAN` in the level below.
#[derive(Default)]
pub(super) struct Peaks(Vec<Vec<Peak>>);

impl Peaks {
    pub fn len(&self) -> usize {
        self.0.first().map_or(0, Vec::len)
    }

    pub fn push(&mut self, mut peak: Peak) {
        for level in &mut self.0 {
            level.push(peak);
            if !level.len().is_multiple_of(FAN) {
                return;
            }
            peak = level[level.len() - FAN..].iter().copied().fold(Peak::default(), Peak::and);
        }
        self.0.push(vec![peak]);
    }

    pub fn truncate(&mut self, mut length: usize) {
        for level in &mut self.0 {
            level.truncate(length);
            length /= FAN;
        }
    }

    pub fn over(&self, Range { mut start, mut end }: Range<usize>) -> Peak {
        let (mut early, mut late) = (Peak::default(), Peak::default());
        for level in &self.0 {
            while start < end && !start.is_multiple_of(FAN) {
                early = early.and(level[start]);
                start += 1;
            }
            while start < end && !end.is_multiple_of(FAN) {
                end -= 1;
                late = level[end].and(late);
            }
            if start >= end {
                break;
            }
            (start, end) = (start / FAN, end / FAN);
        }
        early.and(late)
    }
}
