//! Frame 0 of a mission: the world, the machines that are there from the start, and their start-up.

use std::rc::Rc;

use super::build::Build;
use super::{Mission, Newcomer};
use crate::clock::Clocks;
use crate::game::Game;
use crate::horde::Hordes;
use crate::machine::Machine;
use crate::network::Network;
use crate::role::Role;
use crate::scheduler::Scheduler;
use crate::world::ObjectId;
use tickscope_base::clock::Nanos;
use tickscope_base::random::Random;
use tickscope_model::scenario::{ArmaSettings, MachineName, MachineSettings, Scenario};
use tickscope_model::trace::network::MachineId;
use tickscope_model::trace::{FrameRecord, Probe};
use tickscope_sqf::Fiber;

const SCRIPT_STREAM: u64 = 1;
const SCHEDULER_STREAM: u64 = 2;
/// Each machine's streams lie this far above those of the machine before.
const STREAMS_PER_MACHINE: u64 = 32;

/// What a new machine is made from. It never changes, so checkpoints share it.
pub(super) struct Setup {
    settings: Rc<ArmaSettings>,
    seed: u64,
    /// How many accesses each machine logs, which is none unless the run is tracked.
    most_accesses: usize,
    /// One for each speed that a machine may have. The first is the scenario's.
    builds: Vec<Build>,
}

impl Setup {
    fn new(scenario: &Scenario, most_accesses: usize) -> Self {
        let mut builds = vec![Build::new(scenario, scenario.arma.cpu_scale)];
        for scale in scenario.arma.machines.values().filter_map(|own| own.cpu_scale) {
            if builds.iter().all(|build| build.cpu_scale != scale) {
                builds.push(Build::new(scenario, scale));
            }
        }
        Self { settings: Rc::new(scenario.arma.clone()), seed: scenario.seed, most_accesses, builds }
    }

    /// What the compiled project takes in a heap.
    pub fn code_bytes(&self) -> usize {
        self.builds[0].runtime.heap.bytes()
    }

    pub fn overrides(&self, name: MachineName) -> MachineSettings {
        self.settings.machines.get(&name).copied().unwrap_or_default()
    }

    /// A machine whose first frame will begin at `origin`. It has an empty world, until the server lends it the real one.
    fn machine(&self, role: Role, fps: f64, origin: Nanos) -> Machine {
        let (own, settings) = (self.overrides(role.name), &self.settings);
        let build = self.builds.iter().find(|build| Some(build.cpu_scale) == own.cpu_scale).unwrap_or(&self.builds[0]);
        let Build { mut runtime, programs, function_names, description, editor, .. } = build.clone();
        let random = |stream| Random::new(self.seed, stream + STREAMS_PER_MACHINE * u64::from(role.id.0));
        runtime.random = random(SCRIPT_STREAM);
        let game = Game {
            role,
            settings: Rc::clone(settings),
            background_load: own.background_load.unwrap_or(settings.background_load),
            clock: Clocks::new(own.fps.unwrap_or(fps), settings.headroom_ms, origin),
            scheduler: Scheduler::new(settings, random(SCHEDULER_STREAM)),
            hordes: Hordes::new(self.seed),
            shared_code_bytes: if role.is_server() { 0 } else { self.code_bytes() },
            programs,
            function_names,
            description,
            editor,
            triggers: Default::default(),
            waypoints_due: 0,
            displays: Default::default(),
            lifecycle: Default::default(),
            start_up: Default::default(),
            handlers: Default::default(),
            listeners: Default::default(),
            user_actions: Default::default(),
            remote: Default::default(),
            trails: Default::default(),
            library: Default::default(),
            cba: Default::default(),
            recorder: Default::default(),
            running: Default::default(),
            world: Default::default(),
            network: Default::default(),
            watchdog: Default::default(),
            newcomers: Vec::new(),
            bytes_counted: 0,
            bytes_elsewhere: 0,
            requested_sleep: None,
            requested_jump: None,
        };
        let mut machine = Machine {
            runtime,
            game,
            actions: Default::default(),
            missed_reads: Vec::new(),
            spare_fiber: Fiber::default(),
        };
        machine.follow_schedule(self.most_accesses);
        machine
    }
}

impl Mission {
    /// Compiles the files and runs every machine's start-up. The record is frame 0's.
    pub fn start(scenario: &Scenario) -> (Self, FrameRecord) {
        Self::start_logging(scenario, 0)
    }

    /// The same, for a run that logs what its scripts share. That is slower, and changes nothing.
    pub fn start_tracked(scenario: &Scenario) -> (Self, FrameRecord) {
        Self::start_logging(scenario, super::tracking::accesses_for_each(scenario))
    }

    fn start_logging(scenario: &Scenario, most_accesses: usize) -> (Self, FrameRecord) {
        let (setup, roster) = (Setup::new(scenario, most_accesses), scenario.roster());
        let (name, mode) = (MachineName::Server, roster.mode);
        let owner = Role::owner_id(name, mode, 0);
        let role = Role { id: MachineId::SERVER, name, mode, owner, player: ObjectId(0), joined_in: 0 };
        let mut server = setup.machine(role, scenario.fps, 0);
        server.game.network = Network::new(scenario.arma.network, scenario.seed);
        server.game.world.lay_out(&mut server.runtime.heap, &scenario.arma.world, scenario.seed);
        server.game.place_editor_entities(&mut server.runtime.heap);
        server.connect_roster(&roster);
        let mut mission = Self {
            server,
            others: Vec::new(),
            due: Default::default(),
            actions: scenario.actions.iter().cloned().collect(),
            setup: Rc::new(setup),
            fps: scenario.fps,
            given_results: Vec::new(),
            suspects: Default::default(),
            reviews: super::stuck::Reviews::until(scenario.frames),
            live_bytes: 0,
            past_work: 0,
            interest: None,
            tracks: (most_accesses > 0).then(Default::default),
        };
        let record = mission.server.boot(Vec::new());
        mission.tracks.iter_mut().for_each(|tracks| mission.server.hand_in_accesses(tracks));
        mission.follow_connections();
        mission.review_suspects();
        let record = mission.finish_step(record, Probe::OFF);
        (mission, record)
    }

    pub(super) fn add_machine(&mut self, Newcomer { role, welcome }: Newcomer) {
        let clock = &self.server.game.clock;
        let mut machine = self.setup.machine(role, self.fps, clock.frame_start);
        machine.game.clock.game_time = clock.game_time;
        machine.runtime.eager_collection = self.server.runtime.eager_collection;
        self.interest.iter().for_each(|interest| machine.runtime.observe(interest.clone()));
        // The server has reported what the compiler had to say.
        machine.runtime.diagnostics.take();
        machine.actions.extend(self.given_results.iter().cloned());
        self.others.push(Some(machine));
        self.run_other(role.id, |machine| machine.boot(welcome));
    }
}

impl Machine {
    fn boot(&mut self, welcome: Vec<crate::network::Packet>) -> FrameRecord {
        self.game.watchdog.begin_frame(self.runtime.steps());
        self.start_hordes();
        self.runtime.set_global("CBA_missionTime", tickscope_base::clock::to_seconds(self.game.clock.game_time).into());
        for (name, text) in &Rc::clone(&self.game.settings).stand_ins {
            self.runtime.give_stand_in_result(name, text, &mut self.game);
        }
        self.perform_actions();
        self.start_up(welcome);
        self.queue_background();
        self.finish_record()
    }
}
