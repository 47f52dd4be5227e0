//! What one machine's scripts have done so far, as its engine keeps it. Unlike a trace's turns, none of it is dropped.

use ecow::EcoString;
use serde::{Deserialize, Serialize};

use crate::clock::Nanos;
use crate::source::Span;

/// One call stack: a script's name, or a function under the stack that called it. A parent comes before its children.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallNode {
    /// Absent for a script.
    pub parent: Option<u32>,
    /// Absent for code that no global holds.
    pub name: Option<EcoString>,
    /// Where the code begins. Library code has no place.
    pub span: Option<Span>,
    /// For a script, all the time that it ran. For a function, the time of the samples that ended in it.
    pub time: Nanos,
}

/// A place where a stand-in's result chose what a script did next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reliance {
    pub stand_in: EcoString,
    pub decision: Decision,
    pub span: Option<Span>,
}

/// The gravest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Decision {
    Wait,
    Loop,
    Branch,
}

/// A script in the scheduler's queue, between two frames.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LiveScript {
    pub name: EcoString,
    pub state: LiveState,
    pub span: Option<Span>,
    /// The real time at which it came into this state.
    pub since: Nanos,
    /// The code of the `waitUntil` that it is in, even if it sleeps there.
    pub condition: Option<EcoString>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LiveState {
    Asleep {
        left: Nanos,
    },
    /// It tests a condition once a turn.
    Waiting,
    /// It has only its turn to wait for.
    Ready,
}

#[derive(Clone, Debug, Default)]
pub struct Activity {
    pub calls: Vec<CallNode>,
    /// In the order that they were first seen.
    pub reliances: Vec<Reliance>,
    /// How many different stand-ins were used.
    pub stand_ins: usize,
}
