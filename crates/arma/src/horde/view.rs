//! The hordes as the trace shows them.

use rustc_hash::FxHashMap;

use super::controller::{Origin, state_name};
use super::on_map;
use super::placement::REJECTION_LIFE;
use crate::game::Game;
use tickscope_model::scenario::{Creation, HordeOption, HordeRef, Scripted};
use tickscope_model::trace::horde::{Broadcast, Controller, HordeFrame, HordeState, Job, Player, Trail, Unit};
use tickscope_sqf::Runtime;
use tickscope_sqf::data::Key;

impl Game {
    pub(crate) fn horde_frame(&self, rt: &Runtime) -> HordeFrame {
        let (hordes, now) = (&self.hordes, self.clock.game_time);
        let number = |index: Option<usize>| index.map(|index| index as u32 + 1);
        let (mut scripted, of) = (0, hordes.scripted().count() as u32);
        let mut name = |origin: &Origin| match origin {
            Origin::Placed(number) => HordeRef::Placed(*number),
            Origin::Scripted(creation) => {
                scripted += 1;
                HordeRef::Scripted(Scripted { number: scripted, of, creation: Creation::clone(creation) })
            }
        };
        let controllers = (1..).zip(&hordes.controllers).map(|(number, it)| Controller {
            number,
            origin: name(&it.origin),
            is_removed: it.is_removed,
            center: on_map(it.center),
            options: it.config.options.clone(),
            state: it.state,
            wave: it.wave,
            remaining: it.remaining,
            next: it.next,
            living: it.units.len() as u32,
            incoming: it.incoming,
            skipped: it.skipped,
            decision: it.decision,
        });
        let jobs = hordes.jobs.iter().map(|job| Job {
            id: job.id,
            controller: number(job.controller),
            launch: job.launch,
            class: job.class.clone(),
            unit: job.unit.map(|unit| unit.0),
            flight: job.route.flight(),
        });
        // The server has the JIP events themselves, and any other machine those that it was sent.
        let is_open = |effect: &&super::Effect| effect.route.closes > now;
        let received = self.trails.iter().filter(is_open).filter(|_| !self.role.is_server());
        let trails = hordes.effects.iter().chain(received).map(|effect| Trail {
            job: effect.job,
            controller: number(effect.controller),
            flight: effect.route.flight(),
            closes: effect.route.closes,
        });
        let players = self.world.players().map(|(player, body)| Player {
            name: body.name.clone(),
            position: on_map(self.world.position(body)),
            is_alive: body.is_alive(),
            joined_at: player.joined_at,
        });
        HordeFrame {
            players: players.collect(),
            controllers: controllers.collect(),
            histories: hordes.controllers.iter().map(|it| it.history).collect(),
            jobs: jobs.collect(),
            trails: trails.collect(),
            units: self.units_on_ground(),
            rejections: hordes.rejections.iter().filter(|it| it.at + REJECTION_LIFE > now).copied().collect(),
            pass: hordes.last_pass.clone(),
            machine_units: self.machine_units().into_iter().map(|(_, count)| count).collect(),
            broadcasts: if self.role.is_server() { Vec::new() } else { self.broadcasts(rt) },
        }
    }

    fn broadcasts(&self, rt: &Runtime) -> Vec<Broadcast> {
        use HordeState::{Complete, Paused, Running, Stopped};
        let received = self.world.objects().filter_map(|(id, object)| {
            let text = rt.heap.as_text(rt.variable_named(id.into(), "hordeState")?)?;
            let state = [Running, Paused, Stopped, Complete].into_iter().find(|it| state_name(*it) == text.as_str())?;
            let config = rt.variable_named(id.into(), "hordeConfig").and_then(|config| config.map().ok());
            let read = |option: HordeOption| {
                Some(rt.heap[config?].get(&Key::String(option.spec().name.into()))?.as_number()? as u32)
            };
            let center = on_map(self.world.position(object));
            Some(Broadcast { center, state, waves: read(HordeOption::Waves), max_alive: read(HordeOption::MaxAlive) })
        });
        received.collect()
    }

    fn units_on_ground(&self) -> Vec<Unit> {
        let hordes = &self.hordes;
        // A unit in flight has 0, and a horde's has that horde's number and its launch.
        let mut numbers = FxHashMap::<u32, (u32, u32)>::default();
        for (number, controller) in (1..).zip(&hordes.controllers) {
            numbers.extend(controller.units.iter().map(|(unit, launch)| (unit.0, (number, *launch))));
        }
        numbers.extend(hordes.jobs.iter().filter_map(|job| Some((job.unit?.0, (0, 0)))));
        let living = self.world.objects().filter(|(_, object)| object.class.is_person() && object.is_alive());
        let units = living.filter_map(|(id, unit)| {
            let (controller, launch) = numbers.get(&id.0).copied().unzip();
            let launch = launch.unwrap_or(0);
            let is_listed = controller == Some(0) || unit.is_player && self.world.players().any(|it| it.0.id == id);
            (!is_listed).then(|| Unit { id: id.0, controller, launch, position: on_map(self.world.position(unit)) })
        });
        units.collect()
    }
}
