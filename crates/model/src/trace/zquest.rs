//! One ZQuest frame in full: each step, the scripts that ran in it, and the world as it left it.

use std::rc::Rc;

use ecow::EcoString;
use serde::{Deserialize, Serialize};

use super::scene::Scene;
use crate::scenario::{Buttons, Freeze, Slot};
use tickscope_base::ScriptId;
use tickscope_base::clock::Nanos;
use tickscope_base::fixed::Fixed;
use tickscope_base::source::Span;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ZquestFrame {
    pub mode: Mode,
    /// In the order they happened. A normal frame has one for each of the 39 timing points, skipped ones included.
    pub steps: Vec<Step>,
    /// Frame 1 alone also carries start-up, since the playhead never stands on frame 0.
    pub start_up: Vec<Run>,
    /// Every script that was alive as the frame began, or that began during it.
    pub scripts: Vec<Instance>,
    /// As the frame began. Steps give the changes.
    pub values: Vec<(EcoString, Fixed)>,
    /// The freeze in force, whether an action or a script's message brought it.
    pub freeze: Freeze,
    pub held: Buttons,
    /// The `Game->Suspend[]` indexes that are set as the frame ends.
    pub suspended: Vec<u8>,
}

/// Which of the engine's loops ran the frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    #[default]
    Normal,
    Scrolling,
    Warping,
    /// A generic script under `RunFrozen`.
    Frozen,
    /// `onLaunch` has yet to end.
    Launch,
    Subscreen,
    Map,
    /// The Hero's death animation, or the `onDeath` script.
    Dying,
    /// The game has exited, and waits to be continued.
    GameOver,
    /// `onF6Menu` has yet to end.
    F6Menu,
    /// The game is won, and `onWin` has yet to end.
    Ending,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// The timing point that it ends in, as an index into the pipeline's table. Other loops have steps with none.
    pub point: Option<u8>,
    /// What the engine does here, in a few words.
    pub label: &'static str,
    /// When it begins. Scripts have no cost here, so this only orders steps, turns and log lines.
    pub at: Nanos,
    /// Why some or all of its work was left out.
    pub skipped_work: Option<Skip>,
    pub is_partly_done: bool,
    pub timing: Timing,
    /// Whether the two rule sets would treat this step differently, in this frame.
    pub rules_matter: bool,
    pub runs: Vec<Run>,
    pub changes: Vec<Change>,
    /// Shared with the step before, if nothing that shows has changed.
    pub scene: Rc<Scene>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Skip {
    Frozen(Freeze),
    /// By this `Game->Suspend[]` index.
    Suspended(u8),
    /// It is not part of the loop that ran the frame.
    Loop(Mode),
    /// A quest rule moves it to another step.
    QuestRule,
    /// The frame is the pause before a scroll, and `qr_FIXSCRIPTSDURINGSCROLLING` is off.
    ScrollPause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Timing {
    Fired,
    /// It fired with the other missed ones, just before the Waitdraw point.
    Late,
    Skipped,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Instance {
    pub script: ScriptId,
    /// With a number, where a script has several instances.
    pub name: EcoString,
    pub slot: Slot,
    /// As the frame began.
    pub wait: Wait,
    pub span: Option<Span>,
}

/// A script's run from one wait to the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub script: ScriptId,
    pub name: EcoString,
    /// Whether the timing woke it after the step's work, and it was not itself part of that work.
    pub on_timing: bool,
    /// Where it stopped.
    pub span: Option<Span>,
    pub wait: Wait,
}

/// What a script is waiting for. `point` is where it will next run, if nothing skips that step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wait {
    NotStarted {
        point: Option<u8>,
    },
    Frames {
        point: u8,
        left: u32,
    },
    Draw {
        point: u8,
    },
    Timing {
        point: u8,
        or_later: bool,
    },
    Event,
    /// It has called `RunFrozen`.
    Blocked,
    Finished,
    Failed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    /// As a script would write it, such as `Hero->X`, or the name of a global variable.
    pub name: EcoString,
    /// Absent once its owner is gone.
    pub value: Option<Fixed>,
    /// Absent if the engine changed it.
    pub by: Option<ScriptId>,
}
