//! What a tracked run records for the hunt: each use of something that scripts share, and where a script could be cut off.

use ecow::EcoString;

use crate::ScriptId;
use crate::clock::Nanos;
use crate::source::{Place, Span};

#[derive(Clone, Debug, PartialEq)]
pub struct Access {
    pub turn: TrackedTurn,
    /// Real time.
    pub at: Nanos,
    pub span: Option<Span>,
    pub effect: Effect,
    pub target: Target,
    /// Of the variable, of the variable that holds the container, or of the thing. It may be empty.
    pub name: EcoString,
    /// What a variable held, or was given.
    pub value: Brief,
    /// The last place before it at which the timer could have ended this turn.
    pub cut_point: Option<CutPoint>,
    /// Whether it is in the condition of a `waitUntil` or a `while`.
    pub is_test: bool,
    /// Whether it is inside a `while`, and so may come round at any moment of a long game.
    pub is_looping: bool,
    /// Whether it is in unscheduled code, such as an `isNil` block.
    pub is_unscheduled: bool,
}

/// One stretch in which nothing else ran on a machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TrackedTurn {
    pub machine: u16,
    pub actor: Actor,
    /// That machine's own.
    pub frame: u32,
    /// Counts up on that machine.
    pub number: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Actor {
    /// The game, which keeps variables such as `CBA_missionTime`.
    #[default]
    Engine,
    Script(ScriptId),
    /// A variable that another machine sent in this frame of its own. The access has the sender's span.
    Message {
        from: u16,
        frame: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    Read,
    Write,
    /// A command that may start a script, add a handler or send a message.
    Start,
    Clock,
    /// A random number has been drawn.
    Draw,
    /// An error, a warning or a lost update.
    Fault,
}

/// An `owner` is the type and the number of a namespace, an object or a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Nothing,
    Variable {
        owner: u64,
        symbol: u32,
    },
    /// The elements of an array or a hash map that several scripts can reach. Each has its own `number`.
    Inside {
        owner: u64,
        number: u32,
    },
    /// Whether a script has ended.
    Script(ScriptId),
    /// An object or a group, which is the same one on every machine.
    Thing(u64),
}

/// As much of a value as is cheap to keep.
#[derive(Clone, Debug, PartialEq)]
pub enum Brief {
    /// It has none, or one that is not kept.
    Unknown,
    Nil,
    Number(f32),
    Boolean(bool),
    Text(EcoString),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CutPoint {
    pub span: Span,
    /// How often scheduled code had come here on this machine, this time included.
    pub pass: u32,
    /// The instructions since the script's last access. The timer could end a turn at each, and no other script could
    /// tell that from the script waiting here for as many turns.
    pub room: u32,
}

/// An order to end a turn as the timer might.
#[derive(Clone, Debug, PartialEq)]
pub struct Cut {
    pub place: Place,
    /// See [`CutPoint::pass`].
    pub pass: u32,
    /// For how many turns the script gets no further.
    pub turns: u32,
    /// How much longer each of those frames lasts.
    pub stall: Nanos,
}

/// What a variable that scripts changed holds as a run ends.
#[derive(Clone, Debug, PartialEq)]
pub struct FinalValue {
    pub machine: u16,
    pub owner: u64,
    pub name: EcoString,
    /// Whether the mission namespace is its owner.
    pub is_global: bool,
    /// Equal for values that differ only in the order of elements, in rounding, or in which object they name.
    pub digest: u64,
    pub text: EcoString,
}

/// All that a tracked run has recorded.
#[derive(Clone, Debug, Default)]
pub struct Tracks {
    /// In the order that they happened. Frames run whole, so that holds across machines too.
    pub accesses: Vec<Access>,
    pub values: Vec<FinalValue>,
    /// Whether a machine passed its limit, and so recorded only the start of the run.
    pub is_cut_short: bool,
}
