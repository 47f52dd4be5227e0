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
    /// A value that is not a number or a Boolean is left empty.
    LostUpdate { variable: EcoString, read: EcoString, found: EcoString, written: EcoString },
    /// The script sends the variable without having had the change of the machine `other`, and one of the two values
    /// rests on the old one.
    CrossedUpdate { variable: EcoString, sent: EcoString, other: EcoString, coming: EcoString, clash: Clash },
    /// An unscheduled `while` left at its cap.
    LoopCap { passes: u32 },
    /// A draw follows a value that the engine changed again before that frame was rendered.
    StaleDraw { member: EcoString, read: f64, rendered: f64, frame: u32 },
    /// What was written in that frame was wiped out unused. A draw has no member.
    LostWrite { loss: Loss, member: EcoString, frame: u32 },
    /// The engine had cleared the member before the script looked. What an event's data held is not kept.
    ClearedRead { member: EcoString, held: Option<f64> },
    /// A script that was resumed from `Waitdraw` called it again.
    SecondWaitdraw,
    /// Enemies were counted in `frame` alone, and this many more came in the frame `arrival`.
    EarlyCount { missed: u32, frame: u32, arrival: u32 },
}

/// How two machines' changes to one variable meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clash {
    /// Each overwrites the other's.
    Overwriting,
    /// Both came to the same value.
    Alike,
    /// The other's went to the server alone.
    AtServer,
}

/// What a lost write was to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    Button,
    /// The position or direction of the Hero's sword.
    Sword,
    Draw,
}
