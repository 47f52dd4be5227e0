//! The scenario's timed actions. They count the server's frames, and another machine performs its own in its next one.

use ecow::{EcoString, eco_format};

use super::Mission;
use crate::machine::Machine;
use tickscope_base::diagnostic::Diagnostic;
use tickscope_model::scenario::{ActionKind, MachineName};
use tickscope_model::trace::FrameRecord;

impl Mission {
    /// Gives the server the actions of its coming frame, and returns those for other machines. They are handed on
    /// after that frame, since a machine may join in it.
    pub(super) fn hand_out_actions(&mut self) -> Vec<(MachineName, ActionKind)> {
        let (frame, mut for_others) = (self.frame().saturating_add(1), Vec::new());
        while let Some(action) = self.actions.pop_front_if(|action| action.frame <= frame) {
            self.reviews.is_disturbed = true;
            let performer = match action.kind {
                ActionKind::Console { machine, .. }
                | ActionKind::Fire { machine, .. }
                | ActionKind::UseAction { machine: Some(machine), .. } => machine,
                ActionKind::UseAction { .. } if self.server.game.role.is_dedicated() => MachineName::Client(1),
                _ => MachineName::Server,
            };
            match action.kind {
                ActionKind::Fps(fps) => self.set_fps_of_others(fps),
                ActionKind::StandIn { .. } => {
                    self.others.iter_mut().flatten().for_each(|other| other.actions.push_back(action.kind.clone()));
                    self.given_results.push(action.kind.clone());
                }
                _ => {}
            }
            match performer {
                MachineName::Server => self.server.actions.push_back(action.kind),
                _ => for_others.push((performer, action.kind)),
            }
        }
        for_others
    }

    /// `record` is the server's, which takes the warning if there is no such machine.
    pub(super) fn hand_to(&mut self, name: MachineName, action: ActionKind, record: &mut FrameRecord) {
        let frame = self.frame();
        match self.others.iter_mut().flatten().find(|machine| machine.game.role.name == name) {
            Some(machine) => machine.actions.push_back(action),
            None => {
                let message = eco_format!("There is no {name} in frame {frame}, so its action did nothing");
                record.diagnostics.push((Diagnostic::warning(None, message), 1));
            }
        }
    }

    /// A machine with a frame rate of its own keeps it.
    fn set_fps_of_others(&mut self, fps: f64) {
        self.fps = fps;
        for machine in self.others.iter_mut().flatten() {
            if self.setup.overrides(machine.game.role.name).fps.is_none() {
                machine.actions.push_back(ActionKind::Fps(fps));
            }
        }
    }
}

impl Machine {
    pub(crate) fn perform_actions(&mut self) {
        while let Some(action) = self.actions.pop_front() {
            if let Err(reason) = self.perform(action) {
                let message = eco_format!("{reason} in frame {}", self.game.clock.frame);
                self.runtime.diagnostics.add(Diagnostic::warning(None, message));
            }
        }
    }

    fn perform(&mut self, action: ActionKind) -> Result<(), EcoString> {
        match action {
            ActionKind::Console { code, .. } => self.run_console(&code),
            ActionKind::UseAction { title, .. } => self.use_action(&title),
            ActionKind::Fire { event, on, arguments, .. } => self.fire_by_hand(&event, &on, &arguments)?,
            ActionKind::StandIn { name, result } => self.runtime.give_stand_in_result(&name, &result, &mut self.game),
            ActionKind::Fps(fps) => self.game.clock.set_fps(fps),
            ActionKind::Join(position) => self.admit_player(position)?,
            ActionKind::Leave(name) => self.dismiss(name)?,
            ActionKind::Horde(action) => self.perform_horde_action(&action),
            ActionKind::Hold(_)
            | ActionKind::Freeze(_)
            | ActionKind::Warp
            | ActionKind::Game(_)
            | ActionKind::Suspend { .. } => {}
        }
        Ok(())
    }
}
