//! The network: a star with the server in the middle.
//!
//! A script posts a [`Letter`], which says what is sent and to whom. The server resolves its targets, and puts a
//! [`Packet`] on the link to each. A client's letter therefore travels to the server first, and goes on from there in
//! the server's next frame. Links are reliable and keep their order. A machine handles the packets that have arrived
//! at the start of each of its frames.
//!
//! Nothing here points into a heap, since sender and receiver have different ones. Values travel as parcels.

mod calls;
mod crossing;
mod delivery;
mod faults;
mod kept;
mod locality;
mod ownership;
mod targets;
mod variables;
mod whitelist;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::LazyLock;

use ecow::{EcoString, eco_format};

use crate::commands::Command;
use crate::game::Game;
use crate::horde::Effect;
use crate::role::Role;
use crate::world::{GroupId, ObjectId, WaypointStatement};
use tickscope_base::clock::{FOREVER, MILLISECOND, Nanos, duration};
use tickscope_base::limits::LIVE_SCRIPTS;
use tickscope_base::random::Random;
use tickscope_base::source::FileId;
use tickscope_model::scenario::NetworkSettings;
use tickscope_model::trace::network::{MachineId, Message, MessageKind, NetworkRecord, Origin};
use tickscope_sqf::dictionary::{Form, Operator};
use tickscope_sqf::{Fault, Outcome, Parcel, Runtime, Value};

pub use calls::{Remote, jip_id, net_id};
pub use faults::Faults;
pub use kept::Keep;
pub use locality::{Rule, rule_for};
pub use targets::{Target, Targets};
pub use whitelist::Whitelist;

/// What a packet counts towards the memory limit, apart from its letter's values.
const PACKET_BYTES: usize = 128;
const JITTER_STREAM: u64 = 4;
/// What a library function sends is paid for at this command's rate.
static REMOTE_EXEC: LazyLock<Option<Operator>> = LazyLock::new(|| Operator::find("remoteExec", Form::Binary));

pub fn commands() -> Vec<Command> {
    [calls::COMMANDS, variables::COMMANDS, ownership::COMMANDS].concat()
}

#[derive(Clone)]
pub struct Network {
    /// By machine id. One that has left keeps its place.
    peers: Vec<Peer>,
    kept: kept::Kept,
    changes: crossing::Changes,
    pub faults: Faults,
    /// What the step in progress has to report.
    pub record: NetworkRecord,
    /// The server's `time`, which a late joiner takes for its own.
    pub server_time: Nanos,
    jitter: Nanos,
    random: Random,
    packets_sent: u64,
    in_flight: usize,
    in_flight_bytes: u64,
}

/// A machine, and its link to the server.
#[derive(Clone)]
struct Peer {
    role: Role,
    has_left: bool,
    latency: Nanos,
    /// By arrival, and then in the order sent.
    inbox: BTreeMap<(Nanos, u64), Packet>,
    /// When the last packet in each direction arrives. Jitter may not carry a later one past it.
    last_to_server: Nanos,
    last_from_server: Nanos,
}

#[derive(Clone)]
pub struct Packet {
    pub letter: Rc<Letter>,
    pub arrives: Nanos,
    pub leg: Leg,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leg {
    /// From a client to the server, which is to pass it on.
    Relay,
    Final,
    /// From the server's store to a late joiner.
    Jip,
}

pub struct Letter {
    pub origin: Origin,
    pub payload: Payload,
    pub targets: Targets,
    pub keep: Keep,
}

pub enum Payload {
    /// A function or a command, by name.
    Call {
        name: EcoString,
        arguments: Parcel,
        is_scheduled: bool,
    },
    /// A script to start, as `initPlayerServer.sqf` is.
    Script {
        file: FileId,
        name: &'static str,
        arguments: Parcel,
    },
    CbaEvent {
        name: EcoString,
        arguments: Parcel,
    },
    Variable {
        owner: Value,
        name: EcoString,
        value: Parcel,
        /// The network's count of packets when it was sent.
        serial: u64,
    },
    /// For the receiver's handlers of an event on an object or a group.
    Event {
        subject: Value,
        name: &'static str,
        arguments: Parcel,
    },
    Death {
        unit: ObjectId,
        arguments: Parcel,
    },
    Respawn {
        new: ObjectId,
        old: ObjectId,
    },
    /// A late joiner's slot has been given its unit. This is its place among the editor's entities.
    SlotFilled(usize),
    /// A group has completed a waypoint.
    Waypoint {
        group: GroupId,
        statement: WaypointStatement,
    },
    /// The receiver is the new owner of this object or group.
    Handover(Value),
    Trail(Effect),
    /// The letter only changes what the server keeps for late joiners.
    Nothing,
}

impl Payload {
    fn describe(&self) -> (MessageKind, EcoString) {
        match self {
            Self::Call { name, .. } | Self::CbaEvent { name, .. } => (MessageKind::Call, name.clone()),
            Self::Script { name, .. } => (MessageKind::Call, (*name).into()),
            Self::Variable { name, .. } => (MessageKind::Variable, name.clone()),
            Self::Event { name, .. } => (MessageKind::Event, (*name).into()),
            Self::Death { .. } => (MessageKind::Event, "Killed".into()),
            Self::Respawn { .. } => (MessageKind::Event, "Respawn".into()),
            Self::SlotFilled(_) => (MessageKind::Event, "init field".into()),
            Self::Waypoint { .. } => (MessageKind::Event, "waypoint".into()),
            Self::Handover(_) => (MessageKind::Event, "Local".into()),
            Self::Trail(_) => (MessageKind::Event, "trail".into()),
            Self::Nothing => (MessageKind::Event, "JIP removal".into()),
        }
    }

    fn bytes(&self) -> usize {
        PACKET_BYTES
            + match self {
                Self::Call { arguments: parcel, .. }
                | Self::Script { arguments: parcel, .. }
                | Self::CbaEvent { arguments: parcel, .. }
                | Self::Variable { value: parcel, .. } => parcel.bytes(),
                _ => 0,
            }
    }
}

impl Packet {
    pub fn message(&self, to: MachineId) -> Message {
        let (kind, name) = self.letter.payload.describe();
        Message { kind, name, origin: self.letter.origin, to, arrives: self.arrives, is_jip: self.leg == Leg::Jip }
    }
}

impl Default for Network {
    fn default() -> Self {
        Self::new(NetworkSettings::default(), 0)
    }
}

impl Network {
    pub fn new(settings: NetworkSettings, seed: u64) -> Self {
        Self {
            peers: Vec::new(),
            kept: Default::default(),
            changes: Default::default(),
            faults: Faults::default(),
            record: NetworkRecord::default(),
            server_time: 0,
            jitter: duration(settings.jitter_ms, MILLISECOND),
            random: Random::new(seed, JITTER_STREAM),
            packets_sent: 0,
            in_flight: 0,
            in_flight_bytes: 0,
        }
    }

    /// Machines must come in the order of their ids.
    pub fn connect(&mut self, role: Role, latency_ms: f64) {
        let latency = duration(latency_ms, MILLISECOND);
        let (inbox, last_to_server, last_from_server) = Default::default();
        self.peers.push(Peer { role, has_left: false, latency, inbox, last_to_server, last_from_server });
        self.record.joined.push(role.info());
    }

    /// What was on its way to the machine is lost. What it has sent still arrives.
    pub fn disconnect(&mut self, machine: MachineId) {
        self.peers[machine.index()].has_left = true;
        self.discard_messages(machine);
        self.record.left.push(machine);
    }

    pub fn discard_messages(&mut self, machine: MachineId) {
        while self.take_arrived(machine, (FOREVER, u64::MAX)).is_some() {}
    }

    pub fn set_player(&mut self, machine: MachineId, unit: ObjectId) {
        self.peers[machine.index()].role.player = unit;
    }

    /// Every machine that there has been, by id.
    pub fn all_roles(&self) -> impl ExactSizeIterator<Item = &Role> {
        self.peers.iter().map(|peer| &peer.role)
    }

    /// The machines that are connected now.
    pub fn roles(&self) -> impl Iterator<Item = &Role> {
        self.peers.iter().filter(|peer| !peer.has_left).map(|peer| &peer.role)
    }

    pub fn role(&self, machine: MachineId) -> &Role {
        &self.peers[machine.index()].role
    }

    pub fn is_busy(&self) -> bool {
        self.in_flight > 0
    }

    /// What its packets and its store count towards the memory limit.
    pub fn bytes(&self) -> usize {
        (self.in_flight_bytes + self.kept.bytes()).min(u32::MAX.into()) as usize
    }

    /// The packets that have yet to be handled, each with the machine that it is on its way to.
    pub fn packets(&self) -> impl Iterator<Item = (MachineId, &Packet)> {
        self.peers.iter().flat_map(|peer| peer.inbox.values().map(|packet| (peer.role.id, packet)))
    }

    /// Puts a packet on the link between the server and `client`. The server's link to itself takes no time.
    fn transmit(&mut self, letter: &Rc<Letter>, client: MachineId, leg: Leg, now: Nanos) {
        let peer = &mut self.peers[client.index()];
        let mut arrives = now;
        // The server has loaded before its first clients leave the briefing, so what it sent meanwhile is there already.
        let is_from_loading = letter.origin.machine == MachineId::SERVER && letter.origin.frame == 0;
        if client != MachineId::SERVER && !is_from_loading {
            let jitter = if self.jitter > 0 { duration(self.random.unit().into(), self.jitter) } else { 0 };
            let last = if leg == Leg::Relay { &mut peer.last_to_server } else { &mut peer.last_from_server };
            arrives = (now + peer.latency + jitter).min(FOREVER).max(*last);
            *last = arrives;
        }
        self.packets_sent += 1;
        self.in_flight += 1;
        self.in_flight_bytes += letter.payload.bytes() as u64;
        let to = if leg == Leg::Relay { MachineId::SERVER } else { client };
        let packet = Packet { letter: Rc::clone(letter), arrives, leg };
        self.peers[to.index()].inbox.insert((arrives, self.packets_sent), packet);
    }

    /// The first packet that arrived by this time and is among the first so many sent.
    fn take_arrived(&mut self, machine: MachineId, (time, sent): (Nanos, u64)) -> Option<Packet> {
        let first = self.peers[machine.index()].inbox.first_entry()?;
        let packet = (first.key().0 <= time && first.key().1 <= sent).then(|| first.remove())?;
        self.in_flight -= 1;
        self.in_flight_bytes -= packet.letter.payload.bytes() as u64;
        Some(packet)
    }
}

impl Game {
    /// Sends something for the running script.
    pub fn send(&mut self, rt: &mut Runtime, payload: Payload, targets: Targets, keep: Keep) -> Outcome<()> {
        let machines = self.network.peers.len();
        let most = LIVE_SCRIPTS * machines;
        if self.network.in_flight >= most {
            return Err(Fault::limit(eco_format!("More messages are on their way than the limit of {most}")));
        }
        rt.count_steps((machines * (4 + targets.len())) as u64)?;
        rt.heap.charge(payload.bytes().saturating_mul(machines));
        // A client sends one copy, which the server passes on.
        let is_sent_to = |role: &&Role| role.id != self.role.id && targets.include(role, &self.world);
        let copies = if self.role.is_server() { self.network.roles().filter(is_sent_to).count().max(1) } else { 1 };
        rt.pay_for_size(payload.bytes() as f64 / 1000.0 * copies as f64, *REMOTE_EXEC);
        let (script, span) = (Some(self.running.id), rt.current_span());
        let origin = Origin { machine: self.role.id, script, span, frame: self.clock.frame, at: self.now(rt) };
        self.post(Letter { origin, payload, targets, keep });
        Ok(())
    }

    /// Sends something that the game itself has to tell, between two scripts' turns.
    pub fn tell(&mut self, payload: Payload, targets: Targets, keep: Keep) {
        let (frame, at) = (self.clock.frame, self.clock.now);
        let origin = Origin { machine: self.role.id, script: None, span: None, frame, at };
        self.post(Letter { origin, payload, targets, keep });
    }

    /// A copy of a value for other machines. An object that exists only here arrives null.
    pub fn pack(&self, rt: &mut Runtime, value: Value) -> Outcome<Parcel> {
        rt.pack(value, |object| self.world.object(ObjectId(object.id())).is_some_and(|it| it.only_on.is_some()))
    }

    fn post(&mut self, mut letter: Letter) {
        // Start-up takes place before the clocks begin.
        letter.origin.at = if self.clock.frame == 0 { self.clock.origin } else { letter.origin.at };
        let (now, letter) = (letter.origin.at, Rc::new(letter));
        if !self.role.is_server() {
            self.network.transmit(&letter, self.role.id, Leg::Relay, now);
        } else if self.route(&letter, now) {
            self.network.transmit(&letter, MachineId::SERVER, Leg::Final, now);
        }
    }

    /// On the server: passes a letter on to the clients that it is for, and says whether it is for the server too.
    fn route(&mut self, letter: &Rc<Letter>, now: Nanos) -> bool {
        self.network.kept.file(letter);
        // Most of what clients send is for the server alone, and its cost need not grow with their number.
        let machines = if letter.targets.are_server_only(&self.world) { 1 } else { self.network.peers.len() };
        for index in 1..machines {
            let peer = &self.network.peers[index];
            if !peer.has_left && letter.targets.include(&peer.role, &self.world) {
                self.network.transmit(letter, peer.role.id, Leg::Final, now);
            }
        }
        letter.targets.include(&self.role, &self.world)
    }
}
