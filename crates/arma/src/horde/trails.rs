//! A flight's trail: a message to every player's machine, which stays in the JIP queue until its window has closed.

use ecow::{EcoString, eco_format};

use super::global;
use super::jobs::{EFFECT_FUNCTION, Effect};
use super::publish::{job_name, vector};
use crate::game::Game;
use crate::machine::Machine;
use crate::network::{Keep, Packet, Payload, Target, Targets};
use tickscope_base::clock::to_seconds;
use tickscope_base::diagnostic::Severity;
use tickscope_sqf::{Runtime, Type};

impl Game {
    /// It is sent again if its window closes early, so that the machines that show it can stop.
    pub(super) fn send_trail(&mut self, rt: &mut Runtime, effect: Effect) {
        self.send_for_horde(rt, Payload::Trail(effect), Target::Viewers.into(), Keep::Queued(jip_id(effect.job)));
    }

    pub(super) fn withdraw_trail(&mut self, rt: &mut Runtime, job: u32) {
        self.send_for_horde(rt, Payload::Nothing, Targets::default(), Keep::Remove(jip_id(job)));
    }

    fn send_for_horde(&mut self, rt: &mut Runtime, payload: Payload, targets: Targets, keep: Keep) {
        if let Err(fault) = self.send(rt, payload, targets, keep) {
            rt.report(Severity::Error, fault);
        }
    }
}

fn jip_id(job: u32) -> EcoString {
    eco_format!("FF_horror_{}", job_name(job))
}

impl Machine {
    /// Our own `spawnFX` does nothing, so only one that a script has put in its place is started.
    pub(crate) fn receive_trail(&mut self, packet: &Packet, effect: Effect) {
        let (game, rt) = (&mut self.game, &mut self.runtime);
        if let Some(known) = game.trails.iter_mut().find(|known| known.job == effect.job) {
            *known = effect;
            return;
        }
        game.trails.retain(|known| known.route.closes > game.clock.game_time);
        game.trails.push(effect);
        let (code, route) = (global(rt, EFFECT_FUNCTION), effect.route);
        if code.is(Type::Code) && code != game.hordes.default_effect && route.closes > game.clock.game_time {
            let [start, end, closes] = [route.start, route.end, route.closes].map(|time| to_seconds(time).into());
            let (name, from, to) =
                (rt.heap.store_string(job_name(effect.job)), vector(rt, route.from), vector(rt, route.to));
            let this = rt.heap.new_array(&[name, from, to, start, end, closes, game.role.player.into()]);
            self.run_received(packet, EFFECT_FUNCTION.into(), code, this, true);
        }
    }
}
