//! A job: one payload's flight, from its launch to its landing or its cancellation.

use std::rc::Rc;

use ecow::{EcoString, eco_format};

use super::options::Config;
use super::publish::set;
use super::{ENTRY_BYTES, MOST_JOBS, Refusal, on_map};
use crate::game::Game;
use crate::world::geometry::Point;
use crate::world::{Class, Object, ObjectId, Side};
use tickscope_base::clock::Nanos;
use tickscope_base::diagnostic::Severity;
use tickscope_model::scenario::HordeOption::{EffectTime, FlightTime};
use tickscope_model::trace::horde::{Ending, Flight, HordeState};
use tickscope_sqf::dictionary::{Form, Operator};
use tickscope_sqf::{Fault, Runtime, Value, cost};

pub const EFFECT_FUNCTION: &str = "FF_horror_fnc_spawnFX";
const PENDING: &str = "FF_horror_spawnPending";
/// How far to the south a flight begins that has neither a unit nor a controller to begin at, in metres.
const APPROACH: f64 = 100.0;

#[derive(Clone)]
pub struct Job {
    pub id: u32,
    /// An index.
    pub controller: Option<usize>,
    /// Which of its controller's launches it is, from 1.
    pub launch: u32,
    pub class: EcoString,
    /// Present if the payload exists already.
    pub unit: Option<ObjectId>,
    pub route: Route,
    /// A player has claimed it, which is all that can happen to a unit that does not exist yet.
    pub is_taken: bool,
    /// Its entry in `FF_horror_spawnJobs`.
    pub record: Value,
}

/// Places are ASL, and times are game time.
#[derive(Clone, Copy)]
pub struct Route {
    pub from: Point,
    pub to: Point,
    pub start: Nanos,
    pub end: Nanos,
    pub closes: Nanos,
}

/// A flight's JIP event.
#[derive(Clone, Copy)]
pub struct Effect {
    pub job: u32,
    pub controller: Option<usize>,
    pub route: Route,
}

pub enum Payload {
    Class(EcoString),
    Unit(ObjectId),
}

impl Route {
    pub fn flight(&self) -> Flight {
        Flight { from: on_map(self.from), to: on_map(self.to), start: self.start, end: self.end }
    }
}

impl Game {
    /// Gives the job's number. The caller publishes the job table.
    pub(super) fn launch(
        &mut self,
        rt: &mut Runtime,
        payload: Payload,
        to: Point,
        config: &Rc<Config>,
        controller: Option<usize>,
    ) -> Result<u32, Refusal> {
        if self.hordes.jobs.len() >= MOST_JOBS {
            return Err(eco_format!("{MOST_JOBS} jobs are pending, which is the limit"));
        }
        let owner = controller.map(|index| &self.hordes.controllers[index]);
        if let Some(owner) = owner {
            owner.refuse_if_over()?;
            if owner.is_full() {
                return Err("The horde has as many living and incoming units as its maxAlive allows".into());
            }
        }
        let (class, unit, from) = match payload {
            Payload::Class(class) => (class, None, owner.map_or([to[0], to[1] - APPROACH, to[2]], |it| it.center)),
            Payload::Unit(id) => {
                let unit = self.fit_payload(id)?;
                (unit.class.name.clone(), Some(id), self.world.position(unit))
            }
        };
        if let Some(unit) = unit {
            self.set_flying(rt, unit, true);
        }
        let (start, hordes) = (self.clock.game_time, &mut self.hordes);
        let end = start + config.time(FlightTime);
        let route = Route { from, to, start, end, closes: end + config.time(EffectTime) };
        hordes.jobs_made += 1;
        let id = hordes.jobs_made;
        let launch = controller.map_or(0, |index| hordes.controllers[index].launches + 1);
        let mut job = Job { id, controller, launch, class, unit, route, is_taken: false, record: Value::NIL };
        job.record = job.describe(rt, controller.map(|index| hordes.controllers[index].object), config);
        hordes.jobs.push(job);
        if let Some(index) = controller {
            hordes.controllers[index].incoming += 1;
            hordes.controllers[index].launches = launch;
        }
        let effect = Effect { job: id, controller, route };
        hordes.effects.push(effect);
        hordes.charge(rt, cost::HORDE_LAUNCH, 1);
        rt.heap.charge(ENTRY_BYTES);
        if let Some(survey) = &mut hordes.survey {
            survey.occupy(to);
        }
        self.send_trail(rt, effect);
        Ok(id)
    }

    fn fit_payload(&self, id: ObjectId) -> Result<&Object, Refusal> {
        let unit = self.world.object(id).filter(|unit| unit.is_alive() && unit.class.is_person());
        match unit {
            None => Err("The payload is not a living unit".into()),
            Some(unit) if unit.is_player => Err("The payload is a player".into()),
            Some(_) if self.hordes.jobs.iter().any(|job| job.unit == Some(id)) => {
                Err("The payload is in flight already".into())
            }
            Some(unit) => Ok(unit),
        }
    }

    fn set_flying(&mut self, rt: &mut Runtime, unit: ObjectId, is_flying: bool) {
        if let Some(object) = self.world.object_mut(unit) {
            object.is_hidden.set(is_flying);
            object.is_simulated.set(!is_flying);
        }
        set(rt, unit.into(), PENDING, is_flying.into());
        self.broadcast(rt, unit, PENDING);
    }

    /// Why a job may not land.
    pub(super) fn cause_to_cancel(&self, job: &Job) -> Option<Ending> {
        let payload = job.unit.map(|unit| self.world.object(unit));
        if job.controller.is_some_and(|index| self.hordes.controllers[index].state == HordeState::Stopped) {
            Some(Ending::ControllerStopped)
        } else if payload.is_some_and(|unit| !unit.is_some_and(Object::is_alive)) {
            Some(Ending::PayloadDied)
        } else {
            (job.is_taken || payload.flatten().is_some_and(|unit| unit.is_player)).then_some(Ending::TakenOver)
        }
    }

    /// The only way out of the list of jobs, so a job ends once. The caller publishes the job table.
    pub(super) fn end_job(&mut self, rt: &mut Runtime, position: usize, ending: Ending) {
        let job = self.hordes.jobs.remove(position);
        self.hordes.ended.push((job.id, ending));
        if let Some(index) = job.controller {
            let controller = &mut self.hordes.controllers[index];
            controller.incoming -= 1;
            if ending != Ending::Landed {
                controller.history.cancelled += 1;
                controller.history.last_cancelled = Some((self.clock.frame, job.id, ending));
            }
        }
        if ending == Ending::Landed {
            self.land(rt, &job);
        } else if let Some(effect) = self.hordes.effects.iter_mut().rfind(|effect| effect.job == job.id) {
            effect.route.closes = self.clock.game_time;
            let effect = *effect;
            self.send_trail(rt, effect);
        }
        if let Some(unit) = job.unit {
            self.set_flying(rt, unit, false);
        }
        if job.unit.is_some() || ending != Ending::Landed {
            // A unit has reappeared, or a place is free again.
            self.hordes.survey = None;
        }
    }

    fn land(&mut self, rt: &mut Runtime, job: &Job) {
        // Before a new unit exists, so that it is counted once.
        let players = self.survey().players.clone();
        let unit = job.unit.unwrap_or_else(|| self.create_unit(rt, job));
        self.world.dismount(unit);
        let Some(object) = self.world.object_mut(unit) else { return };
        (object.position, object.velocity) = (job.route.to, [0.0; 3]);
        let group = object.group;
        for (player, _) in players {
            self.world.reveal(group, player, 4.0);
        }
        self.survey().occupy(job.route.to);
        self.balance(rt, unit, job.unit.is_none());
        self.hordes.charge(rt, cost::HORDE_LANDING, 1);
        if let Some(index) = job.controller {
            if job.unit.is_some() {
                self.hordes.controllers.iter_mut().for_each(|it| it.units.retain(|(member, _)| *member != unit));
            }
            self.hordes.controllers[index].units.push((unit, job.launch));
        }
        if job.unit.is_none() {
            self.start_unit_script(rt, unit);
        }
    }

    /// In a group of its own, since knowledge and locality belong to groups.
    fn create_unit(&mut self, rt: &mut Runtime, job: &Job) -> ObjectId {
        let group = self.world.add_group(&mut rt.heap, Side::East, self.role.id);
        let body = Object::new(Class::unit(job.class.clone()), job.route.to, self.role.id);
        let unit = self.world.add_object(&mut rt.heap, Object { is_cleared_when_dead: true, ..body });
        self.world.join(&mut rt.heap, unit, group);
        self.world.group_mut(group).into_iter().for_each(|group| group.is_deleted_when_empty = true);
        set(rt, unit.into(), PENDING, Value::FALSE);
        self.broadcast(rt, unit, PENDING);
        self.charge_command(rt, "createUnit");
        unit
    }

    fn start_unit_script(&mut self, rt: &mut Runtime, unit: ObjectId) {
        let settings = Rc::clone(&self.settings);
        let Some(path) = &settings.world.unit_script else { return };
        let Some(file) = rt.sources.find(path) else {
            return rt.report(Severity::Warning, Fault::new(eco_format!("The unit script {path} was not found")));
        };
        self.charge_command(rt, "execVM");
        if rt.costs.given("execVM").is_none() {
            self.hordes.charge(rt, cost::COMPILED_BYTE, rt.sources.get(file).text.len());
        }
        let this = rt.heap.new_array(&[unit.into()]);
        match self.start_file(rt, file, this) {
            Ok(script) if script.id() != 0 => self.credit_newest(rt.current_span(), Some(self.running.id)),
            Ok(_) => {}
            Err(fault) => rt.report(Severity::Error, fault),
        }
    }

    fn charge_command(&mut self, rt: &mut Runtime, name: &str) {
        self.hordes.bill +=
            Operator::find(name, Form::Binary).map_or(0, |operator| rt.price_of_call(operator)) as Nanos;
    }
}
