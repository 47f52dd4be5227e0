//! What each freeze skips. The rule sets differ only over its timings.

use std::ops::RangeInclusive;

use tickscope_model::scenario::{Freeze, Rules};
use tickscope_model::trace::zquest::Timing;

const FFCS: u8 = 3;
/// From FFCs to combo scripts.
const EARLY_SCRIPTS: RangeInclusive<u8> = 3..=8;
/// From push blocks to collisions.
const ACTION: RangeInclusive<u8> = 9..=21;
const ITEMS: u8 = 11;
const ENEMIES: u8 = 12;

/// Those in force for a frame. A script's message can come on top of the one that an action asked for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Freezes {
    pub asked: Freeze,
    pub has_message: bool,
}

impl Freezes {
    pub fn main(self) -> Freeze {
        if self.asked == Freeze::None && self.has_message { Freeze::Message } else { self.asked }
    }

    pub fn stopping_work(self, point: u8) -> Option<Freeze> {
        let is_early = EARLY_SCRIPTS.contains(&point);
        match self.asked {
            Freeze::Screen if ACTION.contains(&point) => Some(Freeze::Screen),
            Freeze::Ffc if point == FFCS => Some(Freeze::Ffc),
            _ => (self.has_message && (is_early || ACTION.contains(&point))).then_some(Freeze::Message),
        }
    }

    /// Missed timings have no work between them, so their burst is the same as firing each in its place.
    pub fn timing(self, point: u8, rules: Rules) -> Timing {
        match (self.stopping_work(point).filter(|_| ACTION.contains(&point)), rules) {
            (Some(Freeze::Screen), Rules::Documented) => Timing::Skipped,
            (Some(Freeze::Screen), Rules::Source) => Timing::Late,
            (Some(Freeze::Message), Rules::Documented) if point != ITEMS && point != ENEMIES => Timing::Skipped,
            _ => Timing::Fired,
        }
    }

    pub fn rules_matter(self, point: u8) -> bool {
        self.timing(point, Rules::Documented) != self.timing(point, Rules::Source)
    }
}
