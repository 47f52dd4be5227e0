//! What the page draws of a ZQuest frame.

use ecow::EcoString;
use serde::{Deserialize, Serialize};

use crate::session::protocol::{Family, Location, Window};
use tickscope_base::ScriptId;
use tickscope_base::fixed::Fixed;
use tickscope_model::scenario::{Buttons, Freeze};
use tickscope_model::trace::scene::Scene;
use tickscope_model::trace::zquest::{Mode, Timing};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ZquestView {
    pub column: Column,
    pub detail: Detail,
    pub values: Window<Value>,
    /// As it stood at the playhead.
    pub scene: Scene,
    pub freeze: Freeze,
    pub held: Buttons,
    pub suspended: Vec<u8>,
    /// The state in a few sentences, for a screen reader.
    pub spoken: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub mode: Mode,
    pub rows: Vec<Row>,
    /// The row that the playhead is on. Absent when the frame is shown whole.
    pub current: Option<u32>,
    /// Whether all but the game screen is a sample that stands for a moment, because frames pass too fast to follow.
    pub is_sampled: bool,
}

/// One step of the frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub point: Option<u8>,
    pub label: EcoString,
    /// The constant that `WaitTo` takes for it.
    pub constant: Option<EcoString>,
    pub is_waitdraw: bool,
    pub work: Work,
    pub timing: Timing,
    /// Why it does less than its label says.
    pub reason: Option<EcoString>,
    pub rules_matter: bool,
    /// The first few groups of scripts that ran here or wait here.
    pub scripts: Vec<Presence>,
    /// How many scripts are in none of those groups.
    pub unlisted: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Work {
    Done,
    Partial,
    Skipped,
    /// The game has work here, but our world has nothing for it to move.
    Unmodelled,
}

/// A script at a step, or several instances of it that did the same there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Presence {
    /// The first, if there are several.
    pub script: ScriptId,
    pub name: EcoString,
    pub family: Family,
    pub count: u32,
    /// Whether it ran here. Otherwise it waits to.
    pub has_run: bool,
    /// Whether it ran here and will next run here too.
    pub returns: bool,
    /// The call that it stopped at, or how it ended.
    pub stop: EcoString,
    pub location: Option<Location>,
}

/// The current step in full, or else the whole frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    pub notes: Vec<EcoString>,
    /// Those of the step, then those that wait for no step of this frame.
    pub scripts: Vec<Presence>,
    pub unlisted: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Value {
    pub name: EcoString,
    /// At the playhead. Absent while its owner does not exist.
    pub value: Option<Fixed>,
    pub is_pinned: bool,
    /// The frame's last change up to the playhead, or else its next.
    pub change: Option<ValueChange>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ValueChange {
    pub row: u32,
    pub before: Option<Fixed>,
    /// Absent for the engine.
    pub by: Option<(EcoString, Family)>,
    pub is_ahead: bool,
}

/// Which values the person wants to see.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Watch {
    pub filter: EcoString,
    pub pinned: Vec<EcoString>,
}
