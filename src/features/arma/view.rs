//! What the page draws of the Arma scheduler.

use std::ops::Range;

use ecow::EcoString;
use serde::{Deserialize, Serialize};

use super::fsm::FsmView;
use crate::session::protocol::{Family, Location, Window};
use tickscope_base::ScriptId;
use tickscope_base::clock::Nanos;
use tickscope_model::scenario::MachineName;
use tickscope_model::trace::arma::ScriptState;
use tickscope_model::trace::{ScriptKind, TurnEnd};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArmaView {
    /// Absent if the run never has more than one.
    pub machine: Option<MachineName>,
    /// As that machine counts them.
    pub frame: u32,
    /// Whether the figures are averages over the last second, because frames pass too fast to follow.
    pub is_summary: bool,
    pub cycle: Cycle,
    pub items: Window<Item>,
    /// The item whose turn it is, when stepping by turn.
    pub current: Option<u32>,
    /// The item that is the line where the budget ran out.
    pub out_of_budget: Option<u32>,
    /// The followed script's item.
    pub followed_item: Option<u32>,
    pub followed: Option<Followed>,
    pub fsm: Option<FsmView>,
    /// Titles of the `addAction` entries on offer.
    pub actions: Vec<EcoString>,
    /// The state in a sentence or two, for a screen reader.
    pub spoken: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cycle {
    pub budget: Nanos,
    pub budget_per_script: bool,
    pub loading_screen: bool,
    /// Scheduled time up to the playhead.
    pub used: Nanos,
    /// The time that the budget bar's whole width stands for.
    pub scale: Nanos,
    pub segments: Vec<Segment>,
    pub queued: u32,
    pub served: u32,
    pub unscheduled: Nanos,
    pub frame_length: Nanos,
    /// Whether script time has made the frame longer than the frame rate asks for.
    pub slowed: bool,
}

/// A stretch of the budget bar: one turn, or several that are too thin to tell apart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Segment {
    pub family: Family,
    /// Empty if it stands for several scripts.
    pub name: EcoString,
    /// Since the timer started.
    pub time: Range<Nanos>,
}

/// One line of the list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Item {
    Heading(Section),
    Script(ScriptRow),
    /// The line where the budget ran out, and how many scripts stand below it.
    OutOfBudget(u32),
    Family(FamilyRow),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Section {
    Before,
    Queue,
    Created,
    After,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScriptRow {
    pub script: ScriptId,
    pub name: EcoString,
    pub family: Family,
    pub kind: ScriptKind,

    /// Its place in the queue, from 1.
    pub place: Option<u32>,
    pub state: ScriptState,
    /// The state that an FSM is in at the playhead.
    pub fsm_state: Option<EcoString>,
    pub waited: Nanos,
    pub waited_frames: u32,
    pub outcome: TurnResult,
    pub location: Option<Location>,
    pub followed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TurnResult {
    /// Its turn is later in this frame than the playhead.
    Pending,
    NoTurn,
    Turn {
        /// Since the timer started; unscheduled code counts from 0.
        time: Range<Nanos>,
        end: TurnEnd,
    },
}

/// What a family of scripts did over the last second.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FamilyRow {
    pub family: Family,
    pub name: EcoString,
    /// One of its scripts that is still alive.
    pub member: Option<ScriptId>,
    pub alive: u32,
    pub kind: ScriptKind,
    pub unscheduled: bool,
    /// Turns in which one of them ran.
    pub runs_per_second: f64,
    pub time_per_frame: Nanos,
    pub location: Option<Location>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Followed {
    pub name: EcoString,
    pub family: Family,
    /// Absent if it has ended or has yet to be created, and in a summary.
    pub row: Option<ScriptRow>,
    pub last_sleep: Option<SleepTaken>,
}

/// Both on the clock that the sleep counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SleepTaken {
    pub asked: Nanos,
    pub took: Nanos,
}
