//! A machine's waits that do nothing but read: `waitUntil`, `while`, SQS's `@` and CBA's conditions.

use rustc_hash::FxHashMap;

use crate::machine::Machine;
use crate::script::{Body, Identity};
use tickscope_base::ScriptId;
use tickscope_base::clock::to_seconds;
use tickscope_base::source::Span;
use tickscope_sqf::stuck::{Doubt, Input, Reach, Rehearsal, Source};
use tickscope_sqf::{Fiber, Symbol, Value};

/// Waits beyond these are taken to be alive, so that a crowd of them costs a review little.
const MOST_REHEARSALS: usize = 512;
const MOST_AT_ONE_PLACE: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Waiter {
    Script(ScriptId),
    /// CBA's, by its number.
    Condition(u32),
}

impl Waiter {
    pub fn handle(self) -> Option<Value> {
        if let Self::Script(id) = self { Some(Identity { id, ..Identity::default() }.handle()) } else { None }
    }
}

pub struct Wait {
    /// Its position among the connected ones.
    pub machine: usize,
    pub waiter: Waiter,
    /// As the trace knows it.
    pub script: ScriptId,
    pub span: Span,
    pub inputs: Vec<Input>,
    /// The strongest that there is about any of its inputs.
    pub doubt: Option<Doubt>,
}

impl Wait {
    /// Whether the end of this wait would change an input of `other`. `behind` is all that would then run.
    pub fn holds_up(&self, behind: &Reach, other: &Self, input: &Input) -> bool {
        match input.source {
            Source::Script => (other.machine, Some(input.value)) == (self.machine, self.waiter.handle()),
            _ => behind.names(other.machine, input),
        }
    }
}

impl Machine {
    /// In order of creation. The machine must have the world in its hands.
    pub(super) fn waits(&self, machine: usize, steps: &mut usize) -> Vec<Wait> {
        let (game, runtime, role) = (&self.game, &self.runtime, self.game.role);
        if game.lifecycle.has_ended {
            return Vec::new();
        }
        let constants = vec![
            ("player", role.player.into()),
            ("time", to_seconds(game.clock.game_time).into()),
            ("isServer", role.is_server().into()),
            ("isDedicated", role.is_dedicated().into()),
            ("hasInterface", role.has_interface().into()),
            ("isMultiplayer", role.is_multiplayer().into()),
        ];
        let (mut rehearsal, mut waits) = (Rehearsal::new(runtime, constants), Vec::new());
        let (mut tries, mut left) = (FxHashMap::<Span, usize>::default(), MOST_REHEARSALS);
        let mut add = |(waiter, script), span, rehearse: &mut dyn FnMut() -> Option<Vec<Input>>| {
            let tried = tries.entry(span).or_default();
            if *tried < MOST_AT_ONE_PLACE && left > 0 {
                (*tried, left) = (*tried + 1, left - 1);
                waits.extend(rehearse().map(|inputs| Wait { machine, waiter, script, span, inputs, doubt: None }));
            }
        };
        for script in game.scheduler.live().into_iter().filter(|script| !script.is_terminated) {
            let waiter = (Waiter::Script(script.identity.id), script.identity.id);
            match script.body.as_deref() {
                Some(Body::Sqf(fiber)) if let Some(span) = runtime.span_of_wait(fiber) => {
                    add(waiter, span, &mut || rehearsal.of_script(fiber));
                }
                Some(Body::Sqs(cursor)) if let Some((code, span)) = cursor.condition() => {
                    let is_timeless =
                        |inputs: &Vec<Input>| !inputs.iter().any(|it| it.name.eq_ignore_ascii_case("_time"));
                    add(waiter, span, &mut || rehearsal.of_condition(cursor.fiber.clone(), code).filter(is_timeless));
                }
                _ => {}
            }
        }
        for (number, script, code, arguments) in game.cba.endless_conditions() {
            let Some(span) = runtime.span_of_code(code) else { continue };
            add((Waiter::Condition(number), script), span, &mut || {
                let mut fiber = Fiber::default();
                fiber.set_local(Symbol::THIS, arguments);
                rehearsal.of_condition(fiber, code)
            });
        }
        *steps += rehearsal.steps + 4 * game.scheduler.len();
        waits
    }

    pub(super) fn still_waits(&self, waiter: Waiter, span: Span) -> bool {
        let scheduler = &self.game.scheduler;
        !self.game.lifecycle.has_ended
            && match waiter {
                Waiter::Script(id) => match scheduler.find(id).and_then(|slot| scheduler[slot].body.as_deref()) {
                    Some(Body::Sqf(fiber)) => self.runtime.span_of_wait(fiber) == Some(span),
                    Some(Body::Sqs(cursor)) => cursor.condition().is_some_and(|(_, own)| own == span),
                    _ => false,
                },
                Waiter::Condition(number) => self.game.cba.endless_conditions().any(|(it, ..)| it == number),
            }
    }
}
