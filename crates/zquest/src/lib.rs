//! ZQuest Classic's frame: which script runs when, and in what world.
//!
//! A frame is a fixed list of 39 steps. Each does some of the engine's work, such as moving the enemies or running one
//! type of script, and then fires the *timing* that generic scripts can wait for. [`pipeline`] is that table. Scripts
//! have no budget here, so all that matters is their order.
//!
//! To follow a run, read [`Engine::step`] and then `steps.rs`, which plans a frame as a queue of small tasks. `loops.rs`
//! has the frames that differ, such as scrolling. `waits.rs` says where each wait resumes, and `freeze.rs` what a freeze
//! skips. [`slots`] decides which scripts start.
//!
//! The [`world`] has what moves, and never runs a script: it reports what happened, and the pipeline answers. Scripts
//! reach it through `host.rs`, by the names that [`library`] declares. The language itself is `tickscope_zscript`.

mod carriers;
mod detail;
mod enemies;
mod freeze;
mod game;
mod generic;
mod hazards;
mod host;
mod interludes;
mod items;
pub mod library;
mod loops;
mod observing;
pub mod pipeline;
mod program;
mod recorder;
mod rule_sets;
mod running;
mod saving;
mod script;
pub mod slots;
mod start;
mod steps;
mod waits;
mod wants;
mod watchdog;
mod work_queue;
pub mod world;

use std::collections::VecDeque;

use game::Game;
use hazards::trials::Trials;
use loops::Transition;
use tickscope_base::clock::FramePacer;
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::source::Sources;
use tickscope_model::scenario::{Action, ActionKind, Freeze};
use tickscope_model::trace::{FrameRecord, Holdup, Pending, Probe};
use tickscope_zscript::Vm;
use watchdog::Watchdog;
use work_queue::{Agenda, WorkItem};

pub use program::{check, check_together};

#[derive(Clone)]
pub struct Engine {
    machine: Vm,
    /// All that a script can reach, apart from the machine.
    game: Game,
    work_queue: Agenda,
    /// Those still to come, soonest first.
    actions: VecDeque<Action>,
    pacer: FramePacer,
    watchdog: Watchdog,
    trials: Trials,
    sources: Sources,
    is_idle: bool,
}

impl Engine {
    /// One frame.
    pub fn step(&mut self, probe: Probe) -> FrameRecord {
        self.prepare_trials();
        self.run_frame(probe);
        self.try_suspects();
        self.finish_frame()
    }

    fn run_frame(&mut self, probe: Probe) {
        self.game.recorder.begin_frame();
        self.watchdog.begin_frame(self.machine.steps());
        self.game.world.count_frame();
        self.perform_actions();
        self.game.recorder.set_length(self.pacer.next_length());
        if probe.detail {
            self.begin_detail();
        }

        // What `RunFrozen` has interrupted is finished before another frame is planned.
        if self.work_queue.is_empty() {
            let was_frozen = self.game.freezes.has_message;
            self.game.settle_freezes();
            if self.game.freezes.has_message && !was_frozen && self.game.asked_freeze != Freeze::Message {
                let message = "Under qr_MSGFREEZE a message stops global, FFC and most other scripts until it closes";
                let hint = "A generic script goes on through it.";
                self.machine.diagnostics.add(Diagnostic::note(None, message).with_hint(hint));
            }
            self.plan_frame();
            if std::mem::take(&mut self.game.is_save_due) {
                self.plan_save();
                self.work_queue.next(WorkItem::Step("The game is saved"));
            }
        }
        self.follow_work_queue();
    }

    fn perform_actions(&mut self) {
        let frame = self.frame();
        while let Some(action) = self.actions.pop_front_if(|action| action.frame <= frame) {
            self.trials.note_action(Action { frame, kind: action.kind.clone() });
            let game = &mut self.game;
            match action.kind {
                ActionKind::Fps(fps) => self.pacer = FramePacer::new(fps),
                ActionKind::Hold(buttons) => game.world.held = buttons,
                ActionKind::Freeze(freeze) => {
                    if (freeze == Freeze::Message) != (game.asked_freeze == Freeze::Message) {
                        game.world.show_message(freeze == Freeze::Message);
                    }
                    game.asked_freeze = freeze;
                }
                ActionKind::Warp => game.next_transition = Some(Transition::Warp),
                ActionKind::Game(action) => self.perform_game_action(action),
                ActionKind::Suspend { index, on } => game.suspended.set(index.into(), on),
                ActionKind::Console { .. }
                | ActionKind::UseAction { .. }
                | ActionKind::Fire { .. }
                | ActionKind::StandIn { .. }
                | ActionKind::Join(_)
                | ActionKind::Leave(_)
                | ActionKind::Horde(_) => {}
            }
        }
    }

    fn finish_frame(&mut self) -> FrameRecord {
        self.adopt_all(None);
        self.end_orphans();
        self.observe_world();
        self.is_idle = self.work_queue.is_empty() && self.game.is_at_rest();
        let sightings = self.game.take_sightings();
        let mut record = self.game.recorder.finish_frame();
        record.diagnostics = self.machine.diagnostics.take();
        record.sightings = sightings;
        record.stand_ins = self.game.world.take_stand_ins();
        record.detail = self.finish_detail();
        record
    }

    pub fn frame(&self) -> u32 {
        self.game.recorder.frame()
    }

    pub fn is_idle(&self) -> bool {
        self.watchdog.has_halted() || (self.is_idle && self.actions.is_empty())
    }

    /// The scripts that are in the middle of a `Waitframes`.
    pub fn pending(&self) -> Vec<Pending> {
        let pending = self.game.scripts.all().iter().filter_map(|script| {
            let script::Waiting::Frames(passes @ 1..) = script.waiting else { return None };
            let span = self.machine.span_of(script.coroutine.as_ref()?);
            Some(Pending {
                machine: Default::default(),
                script: script.id,
                span,
                holdup: Holdup::Frames { left: passes + 1 },
            })
        });
        pending.collect()
    }

    pub fn has_actions_ahead(&self) -> bool {
        !self.actions.is_empty()
    }

    pub fn set_actions(&mut self, actions: &[Action]) {
        self.actions = actions.iter().filter(|action| action.frame > self.frame()).cloned().collect();
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    pub fn memory(&self) -> usize {
        self.machine.memory() + self.game.world.memory() + self.game.generics.memory()
    }

    pub fn work(&self) -> u64 {
        /// A frame with no scripts takes about as long as this many instructions.
        const STEPS_PER_FRAME: u64 = 1_000;
        self.machine.steps() + u64::from(self.frame()) * STEPS_PER_FRAME
    }
}
