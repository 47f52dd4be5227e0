//! A stretch of a run's real time, and how zooming and panning move it.

use serde::{Deserialize, Serialize};

use tickscope_base::clock::{MICROSECOND, Nanos};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stretch {
    pub start: Nanos,
    pub length: Nanos,
}

impl Stretch {
    const SHORTEST: Nanos = 2 * MICROSECOND;

    pub fn between(one: Nanos, other: Nanos) -> Self {
        Self { start: one.min(other), length: one.abs_diff(other) }
    }

    pub fn end(self) -> Nanos {
        self.start + self.length
    }

    pub fn holds(self, time: Nanos) -> bool {
        (self.start..=self.end()).contains(&time)
    }

    /// The time at this share of the way along.
    pub fn at(self, share: f64) -> Nanos {
        (self.start as f64 + self.length as f64 * share) as Nanos
    }

    /// How far along a time is: 0 at the start and 1 at the end.
    pub fn share(self, time: Nanos) -> f64 {
        (time as i64 - self.start as i64) as f64 / self.length.max(1) as f64
    }

    /// Of the same length, with `time` at this share of the way along.
    pub fn placing(self, time: Nanos, share: f64) -> Self {
        Self { start: time.saturating_add_signed((-share * self.length as f64) as i64), ..self }
    }

    /// Shorter by a factor. The time at `share` stays where it is.
    pub fn zoomed(self, factor: f64, share: f64) -> Self {
        let length = ((self.length as f64 / factor) as Nanos).max(Self::SHORTEST);
        Self { length, ..self }.placing(self.at(share), share)
    }

    /// Moved, and if need be shortened, to lie in a run that ends at `end`.
    pub fn within(self, end: Nanos) -> Self {
        let length = self.length.min(end).max(Self::SHORTEST);
        Self { start: self.start.min(end.saturating_sub(length)), length }
    }

    /// Moved no further than it takes to show `time`, with a little of what follows.
    pub fn following(self, time: Nanos) -> Self {
        self.placing(time, self.share(time).clamp(0.1, 0.8))
    }
}
