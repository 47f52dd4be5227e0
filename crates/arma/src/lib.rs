//! Arma 3's frame and its script scheduler.

mod background;
mod cba;
mod clock;
mod commands;
pub mod config;
mod cycle;
mod description;
pub mod fsm;
mod game;
mod handlers;
mod horde;
mod library;
mod observing;
mod pending;
mod programs;
mod recorder;
pub mod reference;
mod remote;
mod scheduler;
mod script;
mod sqs;
mod start;
mod unscheduled;
mod user_actions;
mod watchdog;
pub mod world;

use std::collections::VecDeque;

use game::Game;
use handlers::Event;
use recorder::Phase;
use tickscope_base::source::Sources;
use tickscope_model::scenario::{Action, ActionKind};
use tickscope_model::trace::{FrameRecord, Probe};
use tickscope_sqf::{Fiber, Runtime};

pub use description::description_warnings;
pub use horde::{MOST_JOBS, PASS_PERIOD};
pub use start::{ENTRIES, check, is_modelled};
pub use world::Terrain;

#[derive(Clone)]
pub struct Engine {
    runtime: Runtime,
    /// All that commands can reach, apart from the runtime.
    game: Game,
    /// Those still to come, soonest first.
    actions: VecDeque<Action>,
    /// Unscheduled code never outlives its call, so one fiber serves it all.
    spare_fiber: Fiber,
}

impl Engine {
    /// One frame.
    pub fn step(&mut self, probe: Probe) -> FrameRecord {
        self.game.clock.begin_frame();
        self.game.recorder.begin_frame(probe);
        self.game.watchdog.begin_frame(self.runtime.steps());

        self.game.recorder.phase = Phase::Before;
        self.finish_deletions();
        self.advance_world();
        self.deliver_messages();
        self.perform_actions();
        self.run_cba();
        self.tick_hordes();
        self.fire(Event::EachFrame);
        self.test_action_conditions();

        self.game.recorder.phase = Phase::Cycle;
        self.run_cycle();

        self.game.recorder.phase = Phase::After;
        self.fire(Event::Draw3D);

        // The engine's own work comes last, and fills the frame to its length.
        self.game.clock.end_frame();
        self.finish_record()
    }

    fn perform_actions(&mut self) {
        while let Some(action) = self.actions.pop_front_if(|action| action.frame <= self.game.clock.frame) {
            match action.kind {
                ActionKind::Console { code, machine } => self.run_console(&code, machine),
                ActionKind::UseAction(title) => self.use_action(&title),
                ActionKind::Fps(fps) => self.game.clock.set_fps(fps),
                ActionKind::Horde(action) => self.perform_horde_action(&action),
                ActionKind::Hold(_) | ActionKind::Freeze(_) | ActionKind::Warp | ActionKind::Suspend { .. } => {}
            }
        }
    }

    pub fn frame(&self) -> u32 {
        self.game.clock.frame
    }

    pub fn is_idle(&self) -> bool {
        let game = &self.game;
        let is_busy = game.has_mission_scripts()
            || !game.handlers.is_empty()
            || !game.cba.is_empty()
            || game.world.is_busy()
            || game.network.is_busy()
            || game.user_actions.any_tested()
            || game.are_hordes_busy();
        game.watchdog.has_halted() || (!is_busy && self.actions.is_empty())
    }

    pub fn set_actions(&mut self, actions: &[Action]) {
        self.actions = actions.iter().filter(|action| action.frame > self.frame()).cloned().collect();
    }

    pub fn sources(&self) -> &Sources {
        &self.runtime.sources
    }

    pub fn memory(&self) -> usize {
        self.runtime.heap.footprint()
    }

    pub fn work(&self) -> u64 {
        self.runtime.steps() + self.game.scheduler.turns_given + u64::from(self.frame())
    }

    pub fn collect_eagerly(&mut self) {
        self.runtime.eager_collection = true;
        self.runtime.heap.hasten_collection();
    }
}
