//! The pass and its three steps, and the two ways in which it comes to run.

use std::rc::Rc;

use super::controller::Controller;
use super::global;
use super::jobs::{EFFECT_FUNCTION, Payload};
use super::placement::REJECTION_LIFE;
use crate::game::Game;
use crate::machine::Machine;
use crate::script::Identity;
use crate::world::{ObjectId, World};
use tickscope_base::ScriptId;
use tickscope_base::clock::{MILLISECOND, Nanos};
use tickscope_model::scenario::HordeTick;
use tickscope_model::trace::ScriptKind;
use tickscope_model::trace::horde::{Decision, Ending, HordeState, PASS_FUNCTION, Pass};
use tickscope_sqf::{Runtime, Value, cost};

pub const TICK_FUNCTION: &str = PASS_FUNCTION;
const TICK_SCRIPT: &str = "while { true } do { call FF_horror_fnc_spawnTick; sleep 0.1 }";
pub const PERIOD: Nanos = 100 * MILLISECOND;

#[derive(Clone, Default)]
pub struct Ticker {
    /// The game time at which the handler next runs a pass.
    due: Nanos,
    /// The game time of the latest pass, even if it had nothing to look at.
    last: Nanos,
    /// Introduced at its first turn, so that a mission without hordes never shows it.
    handler: Option<Identity>,
    script: Option<ScriptId>,
}

impl Machine {
    /// After the functions are defined, and before any of the mission's code.
    pub(crate) fn start_hordes(&mut self) {
        let (game, rt) = (&mut self.game, &mut self.runtime);
        game.hordes.default_effect = global(rt, EFFECT_FUNCTION);
        if !game.role.is_server() {
            return;
        }
        game.hordes.job_table = rt.heap.new_map().into();
        game.hordes.publish_jobs(rt);
        if game.settings.horde_tick == HordeTick::Scheduled
            && let Ok(code) = rt.compile_library(&TICK_SCRIPT.into())
            && game.spawn(rt, TICK_FUNCTION.into(), code, Value::NIL).is_ok()
        {
            game.hordes.ticker.script = game.recorder.record.scripts.last().map(|script| script.id);
        }
    }

    /// The EachFrame handler. A pass that a long frame has missed is not made up for.
    pub(crate) fn tick_hordes(&mut self) {
        let (now, game) = (self.game.clock.game_time, &mut self.game);
        if game.settings.horde_tick != HordeTick::PerFrame || !game.role.is_server() || now < game.hordes.ticker.due {
            return;
        }
        game.hordes.ticker.due = (now / PERIOD + 1) * PERIOD;
        if game.hordes.is_empty() {
            game.hordes.ticker.last = now;
            return;
        }
        let known = game.hordes.ticker.handler.take();
        let identity = known.unwrap_or_else(|| game.introduce(TICK_FUNCTION.into(), ScriptKind::Handler, None));
        game.hordes.ticker.handler = Some(identity.clone());
        let code = global(&mut self.runtime, TICK_FUNCTION);
        self.call_handler(&identity, code, &[]);
    }
}

impl Game {
    /// Whether any script is queued but the background load and the one that runs the passes, which never end.
    pub(crate) fn has_mission_scripts(&self) -> bool {
        let ticker = self.hordes.ticker.script.and_then(|id| self.scheduler.find(id));
        self.scheduler.len() > usize::from(ticker.is_some()) + self.background_load as usize
    }

    /// Whether a pass could still change anything by itself.
    pub(crate) fn are_hordes_busy(&self) -> bool {
        let (hordes, world) = (&self.hordes, &self.world);
        let has_news = |it: &Controller| {
            let is_deleted = !it.is_over() && world.object(it.object).is_none();
            is_deleted || it.is_finished() || !it.units.iter().all(|(unit, _)| is_member(world, *unit))
        };
        !(hordes.jobs.is_empty() && hordes.effects.is_empty() && hordes.ended.is_empty())
            || hordes.controllers.iter().any(|it| it.state == HordeState::Running)
            || hordes.controllers.iter().any(has_news)
    }

    /// At most once a frame, whoever asks.
    pub(super) fn run_pass(&mut self, rt: &mut Runtime) {
        let (frame, at) = (self.clock.frame, self.clock.game_time);
        let gap = at - std::mem::replace(&mut self.hordes.ticker.last, at);
        if self.hordes.is_empty() || self.hordes.last_pass.as_ref().is_some_and(|pass| pass.frame == frame) {
            return;
        }
        let spent_before = rt.spent();
        self.hordes.charge(rt, cost::HORDE_PASS, 1);
        self.hordes.charge(rt, cost::HORDE_ENTRY, self.hordes.jobs.len() + self.hordes.effects.len());
        self.hordes.controllers.iter_mut().for_each(|controller| controller.follow_object(&self.world));
        while self.hordes.rejections.pop_front_if(|it| it.at + REJECTION_LIFE <= at).is_some() {}

        self.end_due_jobs(rt);
        let closed = self.hordes.effects.extract_if(.., |effect| effect.route.closes <= at);
        let closed: Vec<_> = closed.map(|effect| effect.job).collect();
        closed.iter().for_each(|job| self.withdraw_trail(rt, *job));
        for index in 0..self.hordes.controllers.len() {
            self.serve_controller(rt, index);
        }

        let hordes = &mut self.hordes;
        hordes.publish_jobs(rt);
        let ended = std::mem::take(&mut hordes.ended);
        // Sending is paid for at once.
        let cost = hordes.bill.saturating_add(rt.spent() - spent_before);
        hordes.last_pass = Some(Pass { frame, at, gap, cost, ended, closed });
    }

    fn end_due_jobs(&mut self, rt: &mut Runtime) {
        let mut position = 0;
        while let Some(job) = self.hordes.jobs.get(position) {
            match self.cause_to_cancel(job).or((job.route.end <= self.clock.game_time).then_some(Ending::Landed)) {
                Some(ending) => self.end_job(rt, position, ending),
                None => position += 1,
            }
        }
    }

    fn serve_controller(&mut self, rt: &mut Runtime, index: usize) {
        let (controller, pending_jobs) = (&mut self.hordes.controllers[index], self.hordes.jobs.len());
        let examined = controller.units.len();
        controller.units.retain(|(unit, _)| is_member(&self.world, *unit));
        let hindrance = controller.hindrance(self.clock.game_time, pending_jobs);
        let mut decision = hindrance.unwrap_or_else(|| self.launch_next(rt, index));

        let controller = &mut self.hordes.controllers[index];
        if controller.is_finished() {
            controller.state = HordeState::Complete;
            decision = if decision == Decision::Landing { Decision::NotRunning } else { decision };
        }
        if controller.decision.replace(decision) != Some(decision) {
            controller.history.decided_since = self.clock.frame;
        }
        controller.history.launched += u32::from(matches!(decision, Decision::Launched { .. }));
        controller.history.note_state(controller.state, self.clock.frame);
        controller.publish(rt);
        let is_active = !controller.is_over();
        self.broadcast_horde(rt, index);
        self.hordes.charge(rt, cost::HORDE_CONTROLLER, is_active.into());
        self.hordes.charge(rt, cost::HORDE_ENTRY, examined);
    }

    fn launch_next(&mut self, rt: &mut Runtime, index: usize) -> Decision {
        let controller = &mut self.hordes.controllers[index];
        controller.use_launch(self.clock.game_time);
        controller.history.last_launch = self.clock.frame;
        let (center, config) = (controller.center, Rc::clone(&controller.config));
        let place = self.find_place(rt, center, &config, Some(index));
        self.hordes.controllers[index].history.was_skipped = place.is_err();
        match place {
            Ok(place) => {
                let class = Payload::Class(config.draw_class(&mut self.hordes.random));
                self.launch(rt, class, place, &config, Some(index))
                    .map_or(Decision::AtJobCap, |job| Decision::Launched { job })
            }
            Err(rejections) => {
                let controller = &mut self.hordes.controllers[index];
                controller.skipped += 1;
                for (total, count) in controller.history.skipped_for.iter_mut().zip(rejections) {
                    *total = total.saturating_add(count);
                }
                Decision::Skipped { rejections }
            }
        }
    }
}

/// A horde loses its dead, and those that a player takes.
fn is_member(world: &World, unit: ObjectId) -> bool {
    world.object(unit).is_some_and(|unit| unit.is_alive() && !unit.is_player)
}
