//! The path of a flight, and how its trail fades.

use super::camera::{Point, between};
use tickscope_base::clock::Nanos;
use tickscope_model::trace::horde::{Flight, Trail};

/// The part flown so far, as a quadratic curve. It bows to one side, which reads as height from above.
pub struct Arc {
    pub tail: Point,
    pub bend: Point,
    pub head: Point,
}

impl Arc {
    pub fn of(&Flight { from, to, start, end }: &Flight, now: Nanos) -> Self {
        let (flown, middle) = (progress(start, end, now), between(from, to, 0.5));
        let apex = [middle[0] - 0.15 * (to[1] - from[1]), middle[1] + 0.15 * (to[0] - from[0])];
        let bend = between(from, apex, flown);
        Self { tail: from, bend, head: between(bend, between(apex, to, flown), flown) }
    }
}

/// 1 in flight, and down to 0 as the effect window closes.
pub fn strength(trail: &Trail, now: Nanos) -> f32 {
    if now < trail.flight.end { 1.0 } else { 1.0 - progress(trail.flight.end, trail.closes, now) }
}

fn progress(start: Nanos, end: Nanos, now: Nanos) -> f32 {
    if now >= end { 1.0 } else { now.saturating_sub(start) as f32 / end.saturating_sub(start).max(1) as f32 }
}
