//! What has yet to run for the first time, so that a run can say what it has not seen.

use super::script::{Body, Wait};
use crate::machine::Machine;
use tickscope_model::trace::{Holdup, Pending};

impl Machine {
    pub fn pending(&self) -> Vec<Pending> {
        let (game, runtime) = (&self.game, &self.runtime);
        if game.lifecycle.has_ended {
            return Vec::new();
        }
        let scripts = game.scheduler.live().into_iter().filter(|script| !script.is_terminated).filter_map(|script| {
            let has_code_ahead = match script.body.as_deref()? {
                Body::Sqf(fiber) => fiber.has_code_ahead(&runtime.heap),
                Body::Sqs(cursor) => !cursor.has_looped,
                Body::Fsm(_) => matches!(script.wait, Wait::NotStarted),
                Body::Background { .. } => false,
            };
            let holdup = match script.wait {
                Wait::Sleep(sleep) => {
                    Holdup::Time { left: sleep.deadline.saturating_sub(game.clock.read(sleep.clock)) }
                }
                Wait::Condition => Holdup::Condition,
                Wait::NotStarted | Wait::CutOff => Holdup::Work,
            };
            has_code_ahead.then(|| Pending {
                machine: game.role.id,
                script: script.identity.id,
                span: script.span(runtime),
                holdup,
            })
        });
        let (machine, now) = (game.role.id, game.clock.game_time);
        scripts.chain(game.cba.pending(machine, now)).chain(game.triggers.pending(machine, now)).collect()
    }
}
