//! A mission: its machines, and the order in which their frames run.

mod actions;
mod build;
mod players;
mod start;
mod stuck;
mod tracking;
mod unsent;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::rc::Rc;

use ecow::{EcoString, eco_format};

use crate::machine::Machine;
use tickscope_base::access::Tracks;
use tickscope_base::activity::{Activity, LiveScript};
use tickscope_base::clock::Nanos;
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::observation::{Interest, Observation};
use tickscope_base::source::{Sources, Span};
use tickscope_model::lobby::Lobby;
use tickscope_model::scenario::{Action, ActionKind};
use tickscope_model::trace::network::{MachineFrame, MachineId, NetworkRecord};
use tickscope_model::trace::{FrameRecord, Pending, Probe};

pub(crate) use build::TABLE;
pub use build::{check, is_modelled};
pub(crate) use players::Newcomer;

/// The other machines go on while the server is stuck in one frame, and all their frames belong to that one step.
const MOST_FRAMES_IN_A_STEP: usize = 200_000;

/// A run between two of the server's frames. It is plain data, so a clone is a checkpoint.
#[derive(Clone)]
pub struct Mission {
    /// The world and the network rest with it.
    server: Machine,
    /// The machine with id 1 comes first. One that has left leaves a gap.
    others: Vec<Option<Machine>>,
    /// When each of the others begins its next frame.
    due: BinaryHeap<Reverse<(Nanos, MachineId)>>,
    /// Those still to come, soonest first.
    actions: VecDeque<Action>,
    setup: Rc<start::Setup>,
    /// The scenario's frame rate, as the last action left it.
    fps: f64,
    /// The actions so far that gave a stand-in a result, which a late joiner needs too.
    given_results: Vec<ActionKind>,
    suspects: unsent::Suspects,
    reviews: stuck::Reviews,
    /// What the scripts of all machines hold, as of each one's last collection.
    live_bytes: usize,
    /// The work of the machines that have left.
    past_work: u64,
    /// For machines that have yet to join.
    interest: Option<Interest>,
    /// Present in a tracked run.
    tracks: Option<Tracks>,
}

impl Mission {
    /// Runs the server's next frame, and then every other machine's that begins before the one after it.
    ///
    /// Frames run whole, in the order in which they begin. That is enough to keep cause before effect: a message is
    /// handled in a frame that begins after it was sent, and so after the frame that sent it began.
    pub fn step(&mut self, probe: Probe) -> FrameRecord {
        let for_others = self.hand_out_actions();
        let mut record = self.on(MachineId::SERVER, |server| server.step(probe)).unwrap_or_default();
        self.follow_connections();
        for_others.into_iter().for_each(|(name, action)| self.hand_to(name, action, &mut record));

        let until = self.server.game.clock.now;
        while let Some(&Reverse((start, id))) = self.due.peek()
            && start < until
            && !self.server.game.watchdog.has_halted()
        {
            self.due.pop();
            self.run_other(id, |machine| machine.step(probe));
            if self.server.game.network.record.frames.len() > MOST_FRAMES_IN_A_STEP {
                let message = eco_format!(
                    "The run was stopped: other machines ran over {MOST_FRAMES_IN_A_STEP} frames in one of the server's"
                );
                record.diagnostics.push((Diagnostic::error(None, message), 1));
                self.server.game.watchdog.halt();
            }
        }
        self.review_suspects();
        self.review_waits();
        self.finish_step(record, probe)
    }

    /// The last frame that the server has run.
    pub fn frame(&self) -> u32 {
        self.server.game.clock.frame
    }

    /// Whether nothing more can happen without a new action.
    pub fn is_idle(&self) -> bool {
        let game = &self.server.game;
        let has_news = |machine: &Machine| machine.game.has_news_from(&game.world);
        let is_busy = self.machines().any(|machine| machine.is_busy() || has_news(machine))
            || game.world.is_busy()
            || game.network.is_busy()
            || game.are_hordes_busy();
        game.watchdog.has_halted() || (!is_busy && self.actions.is_empty())
    }

    /// The scripts and callbacks that have code ahead of them which has never run.
    pub fn pending(&self) -> Vec<Pending> {
        self.machines().flat_map(Machine::pending).collect()
    }

    pub fn live_scripts(&self, machine: MachineId) -> Vec<LiveScript> {
        self.machines().find(|it| it.game.role.id == machine).map(Machine::live_scripts).unwrap_or_default()
    }

    /// `None` for a machine that is not there.
    pub fn activity(&self, machine: MachineId) -> Option<Activity> {
        self.machines().find(|it| it.game.role.id == machine).map(Machine::activity)
    }

    /// Whether the error at this place only keeps files from compiling that no machine has asked for.
    pub fn is_in_unused_file(&self, error: Span) -> bool {
        let own = Some(error.file).filter(|file| self.server.game.programs.is_broken(*file));
        let broken: Vec<_> = self.server.runtime.files_broken_by(error).chain(own).collect();
        let is_asked = |file| self.machines().any(|machine| machine.runtime.asked_in_vain.contains(file));
        !broken.is_empty() && !broken.iter().any(is_asked)
    }

    pub fn has_actions_ahead(&self) -> bool {
        !self.actions.is_empty() || self.machines().any(|machine| !machine.actions.is_empty())
    }

    pub fn set_actions(&mut self, actions: &[Action]) {
        self.actions = actions.iter().filter(|action| action.frame > self.frame()).cloned().collect();
    }

    pub fn lobby(&self) -> &Lobby {
        &self.server.game.description.lobby
    }

    pub fn sources(&self) -> &Sources {
        &self.server.runtime.sources
    }

    /// Roughly the bytes that a clone takes.
    pub fn memory(&self) -> usize {
        // Their instructions are shared, and the tables that point to them take about a quarter as much.
        let shared = self.others.iter().flatten().count() * (self.setup.code_bytes() / 4 * 3);
        self.machines().map(|machine| machine.runtime.heap.footprint()).sum::<usize>().saturating_sub(shared)
    }

    /// Instructions, turns and frames so far.
    pub fn work(&self) -> u64 {
        self.past_work + self.machines().map(Machine::work).sum::<u64>()
    }

    /// Observes every machine. What the others than the server see comes with their frames in a step's record.
    pub fn observe(&mut self, interest: Interest) {
        for index in 0..=self.others.len() {
            self.on(MachineId(index as u16), |machine| machine.runtime.observe(interest.clone()));
        }
        self.interest = Some(interest);
    }

    /// What was observed on the server in the last frame.
    pub fn take_observation(&mut self) -> Observation {
        self.server.take_observation()
    }

    /// What was observed on another machine outside any frame: the values that it had when observing began.
    pub fn take_observation_on(&mut self, machine: MachineId) -> Observation {
        self.on(machine, Machine::take_observation).unwrap_or_default()
    }

    /// How many there have been so far.
    pub fn machine_count(&self) -> usize {
        1 + self.others.len()
    }

    /// Those of all machines. A name may be repeated.
    pub fn variable_names(&self) -> Vec<EcoString> {
        self.machines().flat_map(|machine| machine.runtime.variable_names()).collect()
    }

    pub fn collect_eagerly(&mut self) {
        for machine in [&mut self.server].into_iter().chain(self.others.iter_mut().flatten()) {
            machine.runtime.eager_collection = true;
            machine.runtime.heap.hasten_collection();
        }
    }

    fn machines(&self) -> impl Iterator<Item = &Machine> {
        [&self.server].into_iter().chain(self.others.iter().flatten())
    }

    /// Does something on a machine, with the world and the network in its hands. `None` if it has left.
    fn on<T>(&mut self, id: MachineId, work: impl FnOnce(&mut Machine) -> T) -> Option<T> {
        let (live_bytes, tracks) = (&mut self.live_bytes, &mut self.tracks);
        let counted = |machine: &mut Machine| {
            machine.game.bytes_elsewhere = *live_bytes - machine.game.bytes_counted;
            let result = work(machine);
            tracks.iter_mut().for_each(|tracks| machine.hand_in_accesses(tracks));
            machine.game.bytes_counted =
                machine.runtime.heap.live_bytes().saturating_sub(machine.game.shared_code_bytes);
            *live_bytes = machine.game.bytes_elsewhere + machine.game.bytes_counted;
            result
        };
        let Some(index) = id.index().checked_sub(1) else { return Some(counted(&mut self.server)) };
        let machine = self.others[index].as_mut()?;
        machine.swap_shared(&mut self.server);
        let result = counted(machine);
        machine.swap_shared(&mut self.server);
        Some(result)
    }

    /// Runs a frame of a machine other than the server, or its start-up, and books its next.
    fn run_other(&mut self, machine: MachineId, frame: impl FnOnce(&mut Machine) -> FrameRecord) {
        let run = |it: &mut Machine| (frame(it), it.take_observation(), it.game.clock.moment());
        if let Some((record, observation, next)) = self.on(machine, run) {
            self.server.game.network.record.frames.push(MachineFrame { machine, record, observation });
            self.due.push(Reverse((next, machine)));
        }
    }

    fn finish_step(&mut self, mut record: FrameRecord, probe: Probe) -> FrameRecord {
        let network = &mut self.server.game.network;
        if probe.detail {
            network.record.in_flight = network.packets().map(|(to, packet)| packet.message(to)).collect();
        }
        if network.record != NetworkRecord::default() {
            record.network = Some(Box::new(std::mem::take(&mut network.record)));
        }
        record
    }
}

impl Machine {
    fn work(&self) -> u64 {
        self.runtime.steps() + self.game.scheduler.turns_given + u64::from(self.game.clock.frame)
    }
}
