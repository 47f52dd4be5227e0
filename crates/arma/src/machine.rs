//! One machine of a mission, and its frame.

use std::collections::VecDeque;

use crate::game::Game;
use crate::recorder::Phase;
use tickscope_model::scenario::ActionKind;
use tickscope_model::trace::{FrameRecord, Probe};
use tickscope_sqf::{Fiber, MissedRead, Runtime};

#[derive(Clone)]
pub struct Machine {
    pub(crate) runtime: Runtime,
    /// All that commands can reach, apart from the runtime.
    pub(crate) game: Game,
    /// What a person has done, for this machine's next frame.
    pub(crate) actions: VecDeque<ActionKind>,
    /// The variables that scripts, and the functions that remote calls, have asked for in vain,
    /// since the mission last took them.
    pub(crate) missed_reads: Vec<MissedRead>,
    /// Unscheduled code never outlives its call, so one fiber serves it all.
    pub(crate) spare_fiber: Fiber,
}

impl Machine {
    /// One frame.
    pub fn step(&mut self, probe: Probe) -> FrameRecord {
        self.game.clock.begin_frame();
        self.game.recorder.begin_frame(probe);
        self.game.watchdog.begin_frame(self.runtime.steps());
        self.follow_start_up();

        self.game.recorder.phase = Phase::Before;
        self.follow_lifecycle();
        if self.game.lifecycle.has_ended {
            return self.pass_ended_frame();
        }
        self.finish_deletions();
        if self.game.role.is_server() {
            self.advance_world();
        }
        self.deliver_messages();
        self.perform_actions();
        self.follow_player();
        self.run_each_frame();
        self.test_triggers();
        self.complete_waypoints();
        self.test_action_conditions();

        self.game.recorder.phase = Phase::Cycle;
        self.run_cycle();

        self.game.recorder.phase = Phase::After;
        self.draw();

        self.runtime.review_assumed_costs(self.game.clock.now - self.game.clock.frame_start);

        // The engine's own work comes last, and fills the frame to its length.
        self.game.clock.end_frame();
        self.finish_record()
    }

    /// A machine whose mission has ended shows the debriefing, and takes no notice of anything.
    fn pass_ended_frame(&mut self) -> FrameRecord {
        // The server's end stops the whole run. Another machine's frames go on, and its scripts would seem to starve.
        if !self.game.role.is_server() {
            self.game.start_up.script = None;
            self.game.scheduler.terminate_all();
            self.run_cycle();
        }
        self.actions.clear();
        self.game.network.discard_messages(self.game.role.id);
        self.game.clock.end_frame();
        self.finish_record()
    }

    /// Whether it has anything of its own left to do. The world and the network are the mission's to ask.
    pub fn is_busy(&self) -> bool {
        let game = &self.game;
        if game.lifecycle.has_ended {
            return false;
        }
        game.has_mission_scripts()
            || game.triggers.is_busy()
            || game.has_event_due()
            || game.handlers.is_busy(game.role.has_interface())
            || !game.cba.is_empty()
            || game.user_actions.is_busy()
            || game.start_up.is_busy()
            || !self.actions.is_empty()
    }

    /// Exchanges what all machines share with another. It rests with the server, which lends it to each other machine
    /// for a frame and takes it back the same way, so a mission with one machine never moves it.
    pub fn swap_shared(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.game.world, &mut other.game.world);
        std::mem::swap(&mut self.game.network, &mut other.game.network);
        std::mem::swap(&mut self.game.watchdog, &mut other.game.watchdog);
        std::mem::swap(&mut self.runtime.sources, &mut other.runtime.sources);
        self.runtime.heap.handles.swap_shared(&mut other.runtime.heap.handles);
        self.game.world.viewer = self.game.role.id;
        other.game.world.viewer = other.game.role.id;
    }
}
