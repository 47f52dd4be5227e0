//! One Arma frame in full: the queue as the cycle found it, and what became of each script.

use ecow::EcoString;
use serde::{Deserialize, Serialize};

use super::horde::HordeFrame;
use super::{ScriptKind, Sleep, Turn};
use tickscope_base::ScriptId;
use tickscope_base::clock::Nanos;
use tickscope_base::source::{FileId, Span};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ArmaFrame {
    /// Console lines and EachFrame handlers, in order.
    pub before: Vec<Row>,
    /// Every queued script, oldest stamp first. Those that got a turn come first.
    pub queue: Vec<Row>,
    /// Draw3D handlers, in order.
    pub after: Vec<Row>,
    /// Scripts created too late for this frame's cycle.
    pub created: Vec<Row>,
    /// Real time at which the timer started.
    pub cycle_start: Nanos,
    pub budget: Nanos,
    /// Whether each script has `budget` to itself.
    pub budget_per_script: bool,
    pub loading_screen: bool,
    /// Titles of the `addAction` entries on offer as the frame ends.
    pub actions: Vec<EcoString>,
    /// Present when a probe asked for it.
    pub horde: Option<HordeFrame>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub script: ScriptId,
    /// As `scriptName` has left it.
    pub name: EcoString,
    pub kind: ScriptKind,
    /// Before its turn.
    pub state: ScriptState,
    /// Where it stood before its turn.
    pub span: Option<Span>,
    /// Real time from its last turn, or its creation, to the start of this cycle.
    pub waited: Nanos,
    pub waited_frames: u32,
    /// Absent if the budget ran out first.
    pub turn: Option<Turn>,
    pub fsm: Option<FsmStep>,
}

/// An FSM's states, as indexes into its definition. They are absent before its first update.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FsmStep {
    pub file: FileId,
    pub before: Option<u32>,
    pub after: Option<u32>,
    /// Among the links of the state that it left, which in a first update is the initial one.
    pub link: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ScriptState {
    /// It has not run yet.
    New,
    /// It was cut off, and has more to do.
    Ready,
    Asleep {
        sleep: Sleep,
        left: Nanos,
    },
    /// Its deadline has passed, which nothing notices until its turn.
    Due {
        sleep: Sleep,
        late: Nanos,
    },
    /// It tests a condition once a turn.
    Waiting,
    /// It ends at its next turn.
    Terminating,
}
