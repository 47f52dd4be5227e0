//! What the page asks of a session, and the small view models that it gets back.

use std::ops::Range;

use ecow::EcoString;
use serde::{Deserialize, Serialize};

use super::tools::ToolViews;
use crate::features::arma::ArmaView;
use crate::features::horde::HordeView;
use crate::features::machines::MachinesView;
use crate::features::zquest::{Watch, ZquestView};
use crate::features::{compare, lessons as lesson, timeline, watch, why};
use tickscope_base::ScriptId;
use tickscope_base::clock::Nanos;
use tickscope_base::diagnostic::Severity;
use tickscope_base::observation::Holder;
use tickscope_model::lobby::Lobby;
use tickscope_model::scenario::{Action, ActionKind};
use tickscope_model::trace::network::MachineId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "only a few exist at a time")]
pub enum Request {
    /// Starts afresh with a scenario in its JSON form. It runs even if some of its files do not compile.
    Open {
        scenario: String,
        frame: u32,
    },
    /// Reruns with new files or settings. The playhead and the session's own actions are kept.
    Edit {
        scenario: String,
    },
    /// An [`Request::Edit`] that changes one file of the last scenario sent, which spares a large project its JSON.
    EditFile {
        path: String,
        text: String,
    },
    /// Reruns with these actions.
    SetActions(Vec<Action>),
    /// Does something in the next frame, shows that frame, and discards the actions after it.
    Act(ActionKind),
    /// Goes to one of the server's frames, which is what a run is counted in.
    Seek(u32),
    Visit(Spot),
    StepFrames(i32),
    /// Goes to the next frame in which something happens.
    SkipAhead,
    /// A turn is the finest step of a frame: one script's in Arma, and one timing point in ZQuest.
    StepTurn(Direction),
    /// Goes to a turn of this frame, or shows the frame whole.
    SelectTurn(Option<u32>),
    /// Plays on for `elapsed` of the viewer's time.
    Advance {
        elapsed: Nanos,
        speed: Speed,
    },
    Look(Viewport),
    Compare(compare::Request),
    /// Asks for the trace so far as Chrome trace-event JSON, in the next view.
    ExportTrace,
    /// Sets the lesson whose goal each edit is judged by.
    Lesson(Option<lesson::Folder>),
}

/// A place in one machine's run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    pub machine: MachineId,
    /// As that machine counts them.
    pub frame: u32,
    /// Absent for the frame as a whole.
    pub turn: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    Back,
    Forward,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Speed {
    TurnByTurn,
    /// A multiple of real time.
    Times(f64),
}

/// The part of a run that is on screen. Nothing else crosses to the page.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Viewport {
    /// The machine whose queue is shown. The playhead's turn and a followed script are that machine's.
    pub machine: MachineId,
    pub rows: Range<u32>,
    /// The machine whose queue stands beside that one's.
    pub beside: Option<MachineId>,
    pub rows_beside: Range<u32>,
    pub log: Range<u32>,
    /// Keeps the log to one machine's lines.
    pub log_machine: Option<MachineId>,
    /// Whether `log` gives only a length, and the newest lines are wanted.
    pub log_at_end: bool,
    /// The line of the log that is shown in full below it.
    pub opened_line: Option<u32>,
    pub follow: Option<Follow>,
    pub watch: Watch,
    /// Whether an Arma run is shown as its hordes, instead of its queue.
    pub on_map: bool,
    /// The path of the file in the editor.
    pub file: EcoString,
    /// Absent while paused.
    pub playing: Option<Speed>,
    pub drawer: Option<Drawer>,
    pub tab: Tab,
    pub timeline: timeline::Look,
    pub why: why::Look,
    pub variables: watch::Look,
    pub compare: compare::Look,
    pub horde: crate::features::horde::Look,
}

/// The wide panels, of which one at most is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Drawer {
    Timeline,
    Compare,
    Sweep,
    Overview,
}

/// What the output pane shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tab {
    #[default]
    Log,
    Why,
    Findings,
    Watch,
    Problems,
    StandIns,
}

impl Viewport {
    /// Each machine numbers its own scripts and log lines, so a choice by number does not carry over. The
    /// machine that stood beside the chosen one changes places with it.
    pub fn show_machine(&mut self, machine: MachineId) {
        let before = std::mem::replace(&mut self.machine, machine);
        if before != machine {
            self.beside = self.beside.map(|beside| if beside == machine { before } else { beside });
            self.variables.holder.take_if(|holder| matches!(holder, Holder::Script(_)));
            self.follow.take_if(|follow| matches!(follow, Follow::Script(_)));
            self.why.subject = None;
        }
    }

    /// Whether the two differ only in the log and the tools.
    pub fn is_same_stage(&self, other: &Self) -> bool {
        (&self.rows, &self.follow, &self.file, self.playing) == (&other.rows, &other.follow, &other.file, other.playing)
            && (&self.watch, self.on_map, self.machine) == (&other.watch, other.on_map, other.machine)
            && (self.beside, &self.rows_beside) == (other.beside, &other.rows_beside)
    }
}

/// A script to keep track of, wherever it is in the queue.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Follow {
    Script(ScriptId),
    Named(EcoString),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    View(Box<View>),
    /// The playhead is still on its way.
    Replaying {
        frame: u32,
        goal: u32,
    },
    /// The scenario could not be read. The run on screen stays.
    Refused(String),
}

/// Everything that the page draws for one position of the playhead.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub position: Position,
    /// Whether this is an older run, kept because the files no longer compile.
    pub stale: bool,
    pub engine: EngineView,
    /// Absent if the run never has more than one.
    pub machines: Option<Box<MachinesView>>,
    /// Whether the hordes have anything to show at the playhead.
    pub has_hordes: bool,
    pub running: Option<Location>,
    pub log: Window<LogLine>,
    /// The viewport's opened line and its text, if this run has printed it by the playhead.
    pub opened_line: Option<(u32, EcoString)>,
    pub problems: Window<Problem>,
    pub findings: Window<Problem>,
    /// What the findings speak for, in words. Empty while their tab is closed.
    pub findings_cover: EcoString,
    pub stand_ins: Window<StandIn>,
    pub lobby: Lobby,
    pub console_answer: Option<Problem>,
    pub actions: Vec<Action>,
    pub tools: ToolViews,
    /// The answer to [`Request::ExportTrace`].
    pub export: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Position {
    /// The server's.
    pub frame: u32,
    /// The chosen one, or the server while that is not in the mission.
    pub machine: MachineId,
    /// The frame of `machine` that is shown.
    pub own_frame: u32,
    /// The turn that is running, from 0. Absent when the frame is shown whole.
    pub turn: Option<u32>,
    pub turns: u32,
    /// The far end of the scrubber.
    pub last_frame: u32,
    /// Whether nothing more can happen after this point without a new action.
    pub ended: bool,
    pub game_time: Nanos,
    pub length: Nanos,
    pub set_length: Nanos,
    /// The frame rate that is set at this frame.
    pub fps: f64,
}

impl Position {
    /// The frame that is shown, if it is not the server's.
    pub fn frame_elsewhere(&self) -> Option<u32> {
        (self.machine != MachineId::SERVER).then_some(self.own_frame)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum EngineView {
    Arma(Box<ArmaView>),
    Zquest(Box<ZquestView>),
    Hordes(Box<HordeView>),
}

/// Some neighbouring items of a long list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Window<T> {
    pub total: u32,
    pub first: u32,
    pub items: Vec<T>,
}

impl<T> Window<T> {
    /// The most that one window holds, however tall the screen.
    const MOST: u32 = 400;

    /// The `wanted` items, moved back if the list ends sooner.
    pub fn of(total: usize, wanted: &Range<u32>, item: impl FnMut(usize) -> T) -> Self {
        let total = total as u32;
        let count = (wanted.len() as u32).min(Self::MOST).min(total);
        let first = wanted.start.min(total - count);
        Self { total, first, items: (first as usize..(first + count) as usize).map(item).collect() }
    }
}

/// A span in a form that needs no source text to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    pub path: EcoString,
    pub bytes: Range<u32>,
    pub line: u32,
    pub column: u32,
    /// False for text that the editor does not hold, such as a console line.
    pub in_project: bool,
}

/// Scripts that one command started under one name are a family, and share a colour. Counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Family(pub u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LogLine {
    pub machine: MachineId,
    /// In that machine's own log.
    pub index: u32,
    /// That machine's own.
    pub frame: u32,
    pub game_time: Nanos,
    pub name: EcoString,
    pub family: Family,
    pub text: EcoString,
    pub location: Option<Location>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub severity: Severity,
    pub message: EcoString,
    pub hint: Option<EcoString>,
    pub location: Option<Location>,
    /// The server's frame when it first arose; 0 is compilation and start-up.
    pub frame: u32,
    pub count: u32,
    /// Absent where there is only one machine.
    pub seen_on: Option<SeenOn>,
    /// For an error that arose in the run: its first machine, and its index among that machine's diagnostics.
    pub traced: Option<(MachineId, u32)>,
}

/// The machines that have a problem.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeenOn {
    pub names: EcoString,
    pub first: Spot,
}

/// A command or library function that is not modelled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StandIn {
    pub name: EcoString,
    /// Its first use.
    pub location: Option<Location>,
    /// Absent if the run has not reached it.
    pub cost: Option<Nanos>,
    pub result: EcoString,
    /// False for a mere value, such as a missing macro, which has no cost to set.
    pub is_called: bool,
}
