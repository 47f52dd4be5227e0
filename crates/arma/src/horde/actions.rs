//! What a person does to the hordes, through the form and the map.

use ecow::eco_format;

use super::Refusal;
use super::controller::Order;
use super::options::Config;
use crate::Engine;
use tickscope_base::diagnostic::Diagnostic;
use tickscope_model::scenario::{HordeAction, HordeOptions, Machine};

impl Engine {
    pub(crate) fn perform_horde_action(&mut self, action: &HordeAction) {
        self.game.running.machine = Machine::Server;
        if let Err(refusal) = self.try_horde_action(action) {
            let message = eco_format!("A horde action in frame {} did nothing. {refusal}", self.game.clock.frame);
            self.runtime.diagnostics.add(Diagnostic::warning(None, message));
        }
    }

    fn try_horde_action(&mut self, action: &HordeAction) -> Result<(), Refusal> {
        let (game, rt) = (&mut self.game, &mut self.runtime);
        let count = game.hordes.controllers.len();
        let index = |number: u32| {
            let index = (number as usize).checked_sub(1).filter(|index| *index < count);
            index.ok_or_else(|| eco_format!("There is no controller {number}"))
        };
        match *action {
            HordeAction::Create { position: [x, y], ref options } => {
                let center = game.world.terrain.above_surface([x, y, 0.0]);
                game.create_horde(rt, center, Config::new(HordeOptions::default(), options)?).map(drop)
            }
            HordeAction::Edit { controller, ref options } => {
                let index = index(controller)?;
                let config = Config::new(game.hordes.controllers[index].config.options.clone(), options)?;
                game.command_horde(rt, index, Order::Edit(config))
            }
            HordeAction::Pause(controller) => game.command_horde(rt, index(controller)?, Order::Pause),
            HordeAction::Resume(controller) => game.command_horde(rt, index(controller)?, Order::Resume),
            HordeAction::Stop(controller) => game.command_horde(rt, index(controller)?, Order::Stop),
            HordeAction::TakeOver(id) => {
                let job = game.hordes.jobs.iter_mut().find(|job| job.id == id);
                let job = job.ok_or_else(|| eco_format!("Job {id} is not pending"))?;
                job.is_taken = true;
                if let Some(unit) = job.unit.and_then(|unit| game.world.object_mut(unit)) {
                    unit.is_player = true;
                }
                Ok(())
            }
            HordeAction::Join(position) => {
                if let Some(player) = self.join_player(position) {
                    self.game.replay_effects(&mut self.runtime, player);
                }
                Ok(())
            }
            HordeAction::MovePlayer { player, position } => {
                self.move_player(player, position);
                Ok(())
            }
            HordeAction::Kill(unit) => {
                self.kill_unit(unit);
                Ok(())
            }
        }
    }
}
