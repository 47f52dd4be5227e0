//! What an engine reports about one frame.

use ecow::EcoString;
use serde::{Deserialize, Serialize};

use super::arma::ArmaFrame;
use super::horde::HordeTotals;
use super::network::MachineId;
use super::zquest::ZquestFrame;
use tickscope_base::ScriptId;
use tickscope_base::clock::Nanos;
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::source::Span;
use tickscope_base::stand_in::StandInUse;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FrameRecord {
    pub summary: FrameSummary,
    /// Scripts created in this frame. Their ids carry on from the last frame's.
    pub scripts: Vec<ScriptInfo>,
    /// Turns in which a script ran or ended, in order. A turn that only tests a deadline is counted, not listed.
    pub turns: Vec<Turn>,
    pub log: Vec<LogEntry>,
    /// Each distinct diagnostic, with how often it arose.
    pub diagnostics: Vec<(Diagnostic, u32)>,
    /// The stand-ins that were used for the first time.
    pub stand_ins: Vec<StandInUse>,
    pub sightings: Vec<tickscope_base::hazard::Sighting>,
    /// Scripts that `scriptName` has given another name.
    pub renamed: Vec<(ScriptId, EcoString)>,
    /// In a frame of an Arma server: what other machines and the network did meanwhile, if anything.
    pub network: Option<Box<super::network::NetworkRecord>>,
    /// In start-up's record: what comments have silenced, if anything.
    pub silences: Option<Box<super::Silences>>,
    /// Present when a probe asked for it.
    pub detail: Option<FrameDetail>,
}

impl FrameRecord {
    /// The detail of one machine's frame, out of the server's record of the step in which it ran.
    pub fn into_detail(self, machine: MachineId, frame: u32) -> Option<FrameDetail> {
        if machine == MachineId::SERVER {
            return self.detail.filter(|_| self.summary.number == frame);
        }
        let mut frames = self.network?.frames.into_iter();
        frames.find(|ran| (ran.machine, ran.record.summary.number) == (machine, frame))?.record.detail
    }
}

/// Finer detail than a trace keeps, to be had by replaying a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Probe {
    pub detail: bool,
    /// Whether the detail includes the hordes and their world.
    pub hordes: bool,
}

impl Probe {
    pub const OFF: Self = Self { detail: false, hordes: false };
    pub const DETAIL: Self = Self { detail: true, hordes: false };
    pub const HORDES: Self = Self { detail: true, hordes: true };
}

#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "few frames have one")]
pub enum FrameDetail {
    Arma(ArmaFrame),
    Zquest(ZquestFrame),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FrameSummary {
    /// From 1; start-up is frame 0.
    pub number: u32,
    /// Real time at which the frame began.
    pub start: Nanos,
    pub length: Nanos,
    /// The length that the frame rate asks for.
    pub set_length: Nanos,
    pub game_time: Nanos,
    pub scheduled_time: Nanos,
    pub unscheduled_time: Nanos,
    /// Scripts in the queue when the cycle began.
    pub queued: u32,
    /// Those of them that got a turn.
    pub served: u32,
    /// Whether the cycle had a loading screen's budget.
    pub loading_screen: bool,
    /// Whether the mission has ended on this machine.
    pub mission_ended: bool,
    /// Where the frame's longest unscheduled call spent most of its time, if that call was long.
    pub costliest: Option<Span>,
    pub horde: HordeTotals,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScriptInfo {
    pub id: ScriptId,
    /// The name it was created with: its file, or the place that started it.
    pub name: EcoString,
    pub kind: ScriptKind,
    /// The command that created it.
    pub origin: Option<Span>,
    pub parent: Option<ScriptId>,
    pub created_frame: u32,
}

impl ScriptInfo {
    /// The scripts of a background load have this name, and a number.
    pub const BACKGROUND: &str = "background";

    /// A trigger has this name, and its own or its place.
    pub const TRIGGER: &str = "trigger";

    pub fn is_trigger(&self) -> bool {
        self.kind == ScriptKind::Handler && self.name.split(' ').next() == Some(Self::TRIGGER)
    }

    /// Whether it only stands for a server's other scripts. A file's name has an extension, so it never passes.
    pub fn is_background(&self) -> bool {
        let number = self.name.strip_prefix(Self::BACKGROUND).and_then(|rest| rest.strip_prefix(' '));
        self.origin.is_none() && number.is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ScriptKind {
    Sqf,
    Sqs,
    Fsm,
    /// Unscheduled code that the engine calls: an event handler or an action's condition.
    Handler,
    Console,
    ZScript,
}

impl ScriptKind {
    /// Whether it takes its turns in Arma's scheduler.
    pub fn is_queued(self) -> bool {
        matches!(self, Self::Sqf | Self::Sqs | Self::Fsm)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    pub script: ScriptId,
    /// Real time since the run began.
    pub start: Nanos,
    pub length: Nanos,
    pub end: TurnEnd,
    /// The last thing that it did, or the wait that it is still in.
    pub span: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TurnEnd {
    Finished,
    /// The timer ran out.
    CutOff,
    /// It began a sleep.
    Slept(Sleep),
    /// Its deadline was tested and has not come.
    StillAsleep,
    /// Its condition was false.
    Waiting,
    Terminated,
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sleep {
    pub clock: Clock,
    pub asked: Nanos,
    /// On `clock`.
    pub deadline: Nanos,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Clock {
    Game,
    Real,
}

/// A script or a callback that has code ahead of it which it has never reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pending {
    pub machine: super::network::MachineId,
    pub script: ScriptId,
    pub span: Option<Span>,
    pub holdup: Holdup,
}

/// What stands between a script and its next code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Holdup {
    Time {
        left: Nanos,
    },
    Frames {
        left: u32,
    },
    Condition,
    /// It has only its turn to wait for.
    Work,
}

/// Something that a script printed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogEntry {
    pub frame: u32,
    /// Real time since the run began; it lies within the turn that printed.
    pub at: Nanos,
    pub game_time: Nanos,
    pub script: ScriptId,
    /// The script's name when it printed.
    pub name: EcoString,
    pub span: Option<Span>,
    pub text: EcoString,
}
