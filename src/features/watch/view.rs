//! What the page asks of a watch, and what it gets.

use std::ops::Range;

use ecow::EcoString;
use serde::{Deserialize, Serialize};

use crate::session::protocol::{Family, Location, Window};
use tickscope_analysis::insight::watch::Line;
use tickscope_base::clock::Nanos;
use tickscope_base::observation::{Holder, How};
use tickscope_model::trace::network::MachineId;

/// What the page wants to see of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Look {
    /// The variable, as it was typed.
    pub name: EcoString,
    /// Lists only this one's writes.
    pub holder: Option<Holder>,
    pub rows: Range<u32>,
    /// If not, `rows` gives only a length, and the newest writes are wanted.
    pub is_scrolled_back: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub gutter: Option<Gutter>,
    /// On the machine that is shown, as the gutter is.
    pub variable: Option<Variable>,
    pub copies: Option<Copies>,
    /// The frame that the variable's replay has reached, while that is short of the playhead.
    pub replayed: Option<u32>,
    /// Names to pick from, while there is no history to show.
    pub suggestions: Vec<EcoString>,
}

/// What each machine has, as the values read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Copies {
    /// Whose variable it is. Empty for a global.
    pub holder_name: EcoString,
    pub values: Vec<SharedValue>,
    /// How many different values there are. Only the first few are listed.
    pub total: u32,
}

/// A value, and the machines that have it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SharedValue {
    pub value: EcoString,
    pub names: EcoString,
    pub first: MachineId,
    /// Whether the machine that is shown is among them.
    pub is_shown: bool,
}

/// One file's costs up to the playhead.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gutter {
    pub path: EcoString,
    pub lines: Vec<Line>,
    /// The cost of all code, in any file.
    pub whole: u64,
    /// Whether costs are virtual time, and not instructions.
    pub is_time: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variable {
    /// Frames are this machine's own.
    pub machine: MachineId,
    /// The last write to each script's or object's variable of that name, in the order of their first.
    pub values: Window<WriteRow>,
    pub writes: Window<WriteRow>,
    /// How many writes the list stands for. A row may stand for many.
    pub write_count: u32,
    /// The last frame that has lost writes to the bound on memory.
    pub thinned_through: Option<u32>,
    pub sparkline: Option<Sparkline>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WriteRow {
    /// 0 is start-up.
    pub frame: u32,
    pub stop: u32,
    pub game_time: Nanos,
    pub holder: Holder,
    /// Empty for a global.
    pub holder_name: EcoString,
    pub value: EcoString,
    pub how: How,
    pub writer: EcoString,
    /// Absent unless a script wrote it.
    pub family: Option<Family>,
    pub location: Option<Location>,
    /// The step of ZQuest's frame: its timing point, and what the engine does there.
    pub step: (Option<u8>, EcoString),
    pub count: u32,
    /// Whether a race undid it.
    pub is_lost: bool,
}

/// A number's course from the start of the history to the playhead.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sparkline {
    /// Where it steps to a new level: across, and then up, each from 0 to 100.
    pub steps: Vec<[u8; 2]>,
    pub least: EcoString,
    pub most: EcoString,
}
