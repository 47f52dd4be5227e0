//! What passes between the machines of an Arma mission.
//!
//! Each machine has a trace of its own, with its own frames and script ids. Real time is the same on all of them, so
//! it is what joins their traces. A run is counted in the server's frames, and a **step** is one of those together with
//! the frames of other machines that begin before the server's next.

use ecow::EcoString;
use serde::{Deserialize, Serialize};

use super::FrameRecord;
use crate::scenario::MachineName;
use tickscope_base::ScriptId;
use tickscope_base::clock::Nanos;
use tickscope_base::observation::Observation;
use tickscope_base::source::Span;

/// Counts up from the server's 0, in order of creation. It is not the id that `clientOwner` gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MachineId(pub u16);

impl MachineId {
    pub const SERVER: Self = Self(0);

    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MachineInfo {
    pub id: MachineId,
    pub name: MachineName,
    /// What `clientOwner` gives there.
    pub owner: u32,
    pub has_interface: bool,
    /// The server's frame. It is 0 for a machine that was there from the start.
    pub joined_in: u32,
    pub left_in: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MessageKind {
    /// `remoteExec` and all that is built on it.
    Call,
    /// `publicVariable`, or a public `setVariable`.
    Variable,
    /// Something that the game tells another machine: a death, a change of owner, a horde's trail.
    Event,
}

/// One message on its way to one machine. A broadcast is a message for each receiver.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub kind: MessageKind,
    /// Of the function, the command, the variable or the event.
    pub name: EcoString,
    pub origin: Origin,
    pub to: MachineId,
    /// Real time at which it reached the receiver, which handles it at the start of its next frame.
    pub arrives: Nanos,
    /// Whether it was kept for a late joiner, and so was sent before that machine was there.
    pub is_jip: bool,
}

/// Who sent a message, and when.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    pub machine: MachineId,
    /// In the sender's trace. Absent if the game itself sent it.
    pub script: Option<ScriptId>,
    pub span: Option<Span>,
    /// The sender's own.
    pub frame: u32,
    pub at: Nanos,
}

/// A message that has been handled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Delivery {
    pub message: Message,
    /// The receiver's own.
    pub frame: u32,
    pub at: Nanos,
    /// The first script or handler that it started, in the receiver's trace.
    pub script: Option<ScriptId>,
}

/// A script read a shared variable that had no value on its machine. Only the first at each place is recorded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Miss {
    pub machine: MachineId,
    pub script: ScriptId,
    pub span: Span,
    /// That machine's own.
    pub frame: u32,
    pub at: Nanos,
    pub variable: EcoString,
}

/// A mistake that only shows between machines. It stands unless a later step withdraws it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NetworkFault {
    /// Counts up from 0.
    pub id: u32,
    pub machine: MachineId,
    /// That machine's own.
    pub frame: u32,
    pub span: Span,
    pub kind: NetworkFaultKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NetworkFaultKind {
    /// The machine lacks a variable that `holder` has, and has never been sent it.
    Unsent { variable: EcoString, holder: MachineId },
    /// The command did nothing, since its argument is local to `owner`.
    RemoteArgument { command: &'static str, owner: MachineId },
    /// The command did nothing, since it works only on the server.
    ServerOnly { command: &'static str },
    /// The line has kept up this many messages a second.
    Flood { per_second: u32 },
}

/// A wait that nothing on any machine can end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StuckWait {
    pub machine: MachineId,
    /// One of those that wait there.
    pub script: ScriptId,
    /// That machine's own, in which this was first shown.
    pub frame: u32,
    pub span: Span,
    pub message: EcoString,
}

/// What a step adds beside the server's own frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NetworkRecord {
    pub joined: Vec<MachineInfo>,
    pub left: Vec<MachineId>,
    /// In the order that they ran.
    pub frames: Vec<MachineFrame>,
    pub deliveries: Vec<Delivery>,
    pub misses: Vec<Miss>,
    pub faults: Vec<NetworkFault>,
    /// The ids of earlier faults that have turned out to be none.
    pub withdrawn: Vec<u32>,
    /// All the waits that are stuck now, if that may have changed.
    pub stuck: Option<Vec<StuckWait>>,
    /// The messages that are still to be handled as the step ends. It is filled only when a probe asks for detail. One
    /// that a client has sent is listed as going to the server, until the server has passed it on.
    pub in_flight: Vec<Message>,
}

/// A frame of a machine other than the server.
#[derive(Clone, Debug, PartialEq)]
pub struct MachineFrame {
    pub machine: MachineId,
    pub record: FrameRecord,
    /// Empty unless the run is observed.
    pub observation: Observation,
}
