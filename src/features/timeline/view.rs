//! What the page asks of the timeline, and what it gets. Places across are in pixels from the left of `View::shown`.

use std::ops::Range;

use ecow::EcoString;
use serde::{Deserialize, Serialize};

use crate::session::protocol::{Family, Location, Window};
use tickscope_analysis::insight::timeline::{Peak, Stretch};
use tickscope_base::ScriptId;
use tickscope_base::clock::Nanos;
use tickscope_model::scenario::MachineName;
use tickscope_model::trace::TurnEnd;
use tickscope_model::trace::network::MachineId;

/// What the page wants to see of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Look {
    /// Absent until the person chooses.
    pub zoom: Option<Zoom>,
    /// Whether the person has moved away from a playing playhead.
    pub has_panned: bool,
    /// In pixels.
    pub width: u32,
    pub rows: Range<u32>,
    /// The families whose scripts each have a lane.
    pub expanded: Vec<Family>,
    pub hovered: Option<Pick>,
    pub selected: Option<Pick>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Zoom {
    Run,
    /// Whichever frame the playhead is in.
    Frame,
    Stretch(Stretch),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pick {
    /// A lane's nearest turn, if it is within reach.
    Near { row: u32, time: Nanos, reach: Nanos },
    /// The nearest turn of any lane.
    AtPlayhead,
    /// It lapses if an edit gives its place in the frame to another script.
    Turn { machine: MachineId, frame: u32, place: u32, script: ScriptId },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// What it answers.
    pub look: Look,
    pub zoom: Zoom,
    pub shown: Stretch,
    /// When the run's last known frame ends.
    pub end: Nanos,
    pub turns: u32,
    /// Whether the trace has more than is shown yet.
    pub is_reading: bool,
    /// Whether a turn's length is its cost. Otherwise it only shows the order.
    pub has_costs: bool,
    /// Turns before this time were dropped to save memory.
    pub kept_from: Nanos,
    /// The playhead's frame, or its turn.
    pub playhead: Stretch,
    pub frames: Vec<Frames>,
    /// The whole run, across the same width.
    pub overview: Vec<Frames>,
    pub strip: Option<Strip>,
    pub markers: Vec<Marker>,
    pub lanes: Window<Lane>,
    pub arrows: Vec<Arrow>,
    /// Above 1 where there are too many messages to draw them all.
    pub messages_per_arrow: u32,
    pub hovered: Option<Slice>,
    pub selected: Option<Slice>,
}

/// One frame, or all that start in one column.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frames {
    pub across: [f32; 2],
    pub numbers: Range<u32>,
    pub peak: Peak,
}

/// What a view adds under the frames.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Strip {
    /// Units, up to the most that the run has had.
    Hordes { most: u32 },
    /// The steps of the playhead's frame.
    Steps(Vec<Step>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub across: [f32; 2],
    pub point: Option<u8>,
    pub label: EcoString,
    pub is_skipped: bool,
    /// As the playhead counts.
    pub stop: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Marker {
    pub x: f32,
    pub frame: u32,
    /// Otherwise it is an input.
    pub is_finding: bool,
    pub text: EcoString,
    /// How many of its kind it hides.
    pub others: u32,
    pub location: Option<Location>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lane {
    /// Whether it only heads the lanes of the machine that it names.
    pub is_machine: bool,
    pub name: EcoString,
    pub family: Family,
    /// How many scripts it holds. It is 0 for one script of an expanded family.
    pub scripts: u32,
    /// Those that start on screen.
    pub turns: u32,
    pub bars: Vec<Bar>,
    /// The name of the script in each of `bars` that has room for it.
    pub names: Vec<(u32, EcoString)>,
    pub gaps: Vec<Gap>,
}

/// A message, from the turn that sent it to its handling.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrow {
    pub name: EcoString,
    /// A time and a row for each end. Where no script sent or handled it, the row is the machine's.
    pub ends: [(Nanos, u32); 2],
}

/// A turn, or neighbouring columns of short turns.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub across: [f32; 2],
    /// How much of that time its turns fill, from 0 to 3.
    pub shade: u8,
}

/// Time between two turns of a script.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gap {
    pub across: [f32; 2],
    pub wait: Wait,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wait {
    /// It asked for this long.
    Asleep(Nanos),
    /// By this much.
    Late(Nanos),
    /// It was cut off, or is waiting for a condition or a timing point.
    ForTurn,
}

/// One turn, in full.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slice {
    pub pick: Pick,
    pub machine: MachineId,
    /// Present where there are several.
    pub machine_name: Option<MachineName>,
    pub script: ScriptId,
    pub name: EcoString,
    pub family: Family,
    pub row: u32,
    /// Its machine's own.
    pub frame: u32,
    pub time: Stretch,
    pub end: TurnEnd,
    /// The sleep that it woke from: how long it asked for, and how late it was.
    pub woke: Option<(Nanos, Nanos)>,
    pub location: Option<Location>,
    /// The playhead's number for it, while the playhead is in its frame.
    pub stop: Option<u32>,
    /// The turn before it in its lane, the one after, and the nearest in the lanes above and below.
    pub neighbours: [Option<Pick>; 4],
}
