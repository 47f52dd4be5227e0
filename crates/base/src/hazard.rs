//! Timing faults that leave no mark in the turns, so that an engine must note them as they happen.

use ecow::EcoString;

use crate::source::Span;

/// The first time that a hazard is seen at a place.
#[derive(Clone, Debug, PartialEq)]
pub struct Sighting {
    pub span: Span,
    pub hazard: Hazard,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Hazard {
    /// The script writes what it worked out from an earlier read of the variable, which another has changed since.
    /// A value that is not a number is left empty.
    LostUpdate { variable: EcoString, read: EcoString, found: EcoString, written: EcoString },
    /// An unscheduled `while` left at its cap.
    LoopCap { passes: u32 },
    /// A draw follows a coordinate that the engine moved again before the frame was rendered.
    StaleDraw { member: EcoString, read: f64, rendered: f64 },
}
