//! What a person does to the hordes, through the form and the map.

use ecow::eco_format;

use super::controller::{Order, Origin};
use super::options::Config;
use super::{Hordes, Refusal};
use crate::machine::Machine;
use tickscope_base::diagnostic::Diagnostic;
use tickscope_model::scenario::{Creation, HordeAction, HordeOptions, HordeRef, PayloadRef};

impl Machine {
    pub(crate) fn perform_horde_action(&mut self, action: &HordeAction) {
        if let Err(refusal) = self.try_horde_action(action) {
            let message = eco_format!("A horde action in frame {} did nothing. {refusal}", self.game.clock.frame);
            self.runtime.diagnostics.add(Diagnostic::warning(None, message));
        }
    }

    fn try_horde_action(&mut self, action: &HordeAction) -> Result<(), Refusal> {
        let (game, rt) = (&mut self.game, &mut self.runtime);
        match *action {
            HordeAction::Create { position: [x, y], ref options } => {
                game.hordes.placed += 1;
                let (origin, center) =
                    (Origin::Placed(game.hordes.placed), game.world.terrain.above_surface([x, y, 0.0]));
                game.create_horde(rt, origin, center, Config::new(HordeOptions::default(), options)?).map(drop)
            }
            HordeAction::Edit { ref controller, ref options } => {
                let index = game.hordes.find(controller)?;
                let config = Config::new(game.hordes.controllers[index].config.options.clone(), options)?;
                game.command_horde(rt, index, Order::Edit(config))
            }
            HordeAction::Pause(ref horde) => game.command_horde(rt, game.hordes.find(horde)?, Order::Pause),
            HordeAction::Resume(ref horde) => game.command_horde(rt, game.hordes.find(horde)?, Order::Resume),
            HordeAction::Stop(ref horde) => game.command_horde(rt, game.hordes.find(horde)?, Order::Stop),
            HordeAction::Remove(ref horde) => {
                let index = game.hordes.find(horde)?;
                // This is refused only if the horde is over already.
                _ = game.command_horde(rt, index, Order::Stop);
                let controller = &mut game.hordes.controllers[index];
                controller.is_removed = true;
                controller.units.drain(..).for_each(|(unit, _)| game.world.delete(&mut rt.heap, unit));
                game.world.delete(&mut rt.heap, controller.object);
                Ok(())
            }
            HordeAction::TakeOver(PayloadRef { ref horde, number }) => {
                let index = horde.as_ref().map(|horde| game.hordes.find(horde)).transpose()?;
                let job = game.hordes.jobs.iter_mut().find(|job| match index {
                    Some(_) => job.controller == index && job.launch == number,
                    None => job.id == number,
                });
                let job = job.ok_or_else(|| match horde {
                    Some(horde) => eco_format!("{horde} does not have its launch {number} in flight"),
                    None => eco_format!("Job {number} is not pending"),
                })?;
                job.is_taken = true;
                if let Some(unit) = job.unit.and_then(|unit| game.world.object_mut(unit)) {
                    unit.is_player = true;
                }
                Ok(())
            }
            HordeAction::MovePlayer { player, position } => {
                self.move_player(player, position);
                Ok(())
            }
            HordeAction::Kill(PayloadRef { horde: None, number }) => {
                self.kill_unit(number);
                Ok(())
            }
            HordeAction::Kill(PayloadRef { horde: Some(ref horde), number }) => {
                let units = &game.hordes.controllers[game.hordes.find(horde)?].units;
                let unit = units.iter().find(|(_, launch)| *launch == number).map(|(unit, _)| unit.0);
                self.kill_unit(unit.ok_or_else(|| eco_format!("{horde} has no living unit from its launch {number}"))?);
                Ok(())
            }
        }
    }
}

impl Hordes {
    /// The controllers that code created, with their indices.
    pub(super) fn scripted(&self) -> impl Iterator<Item = (usize, &Creation)> {
        self.controllers.iter().enumerate().filter_map(|(index, controller)| match &controller.origin {
            Origin::Scripted(creation) => Some((index, &**creation)),
            Origin::Placed(_) => None,
        })
    }

    fn find(&self, horde: &HordeRef) -> Result<usize, Refusal> {
        match horde {
            HordeRef::Number(number) => {
                let index = (*number as usize).checked_sub(1).filter(|index| *index < self.controllers.len());
                index.ok_or_else(|| eco_format!("There is no controller {number}"))
            }
            HordeRef::Placed(number) => {
                let index =
                    self.controllers.iter().position(|it| matches!(it.origin, Origin::Placed(n) if n == *number));
                index.ok_or_else(|| eco_format!("{horde} does not exist"))
            }
            HordeRef::Scripted(scripted) => {
                let (indices, created): (Vec<_>, Vec<_>) = self.scripted().unzip();
                let [x, y] = scripted.creation.position;
                scripted.find(&created).map(|found| indices[found]).ok_or_else(|| {
                    eco_format!(
                        "The horde that a script used to create at {x}, {y} is gone, or has changed too much to tell"
                    )
                })
            }
        }
    }
}
