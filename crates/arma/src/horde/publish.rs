//! The variables that show the model to scripts.

use ecow::{EcoString, eco_format};

use super::Hordes;
use super::controller::{Controller, state_name};
use super::jobs::Job;
use super::options::{Config, flat_pool};
use crate::game::Game;
use crate::world::ObjectId;
use crate::world::geometry::Point;
use std::rc::Rc;
use tickscope_base::clock::to_seconds;
use tickscope_base::diagnostic::Severity;
use tickscope_model::trace::horde::JOB_TABLE;
use tickscope_sqf::data::Key;
use tickscope_sqf::{Runtime, Value};

/// What an entry of a hash map counts towards the next collection.
const MAP_ENTRY_BYTES: usize = 80;

impl Controller {
    /// What changes as it runs.
    pub fn publish(&self, rt: &mut Runtime) {
        let object = self.object.into();
        if rt.heap.handles.is_null(object) {
            return;
        }
        let units: Vec<Value> = self.units.iter().map(|(unit, _)| (*unit).into()).collect();
        let variables = [
            ("hordeState", rt.heap.store_string(state_name(self.state).into())),
            ("hordeWave", self.wave.into()),
            ("hordeRemaining", self.remaining.into()),
            ("hordeNext", to_seconds(self.next).into()),
            ("hordeUnits", rt.heap.new_array(&units)),
            ("hordeCounts", rt.heap.new_array(&[units.len().into(), self.incoming.into()])),
            ("hordeSkipped", self.skipped.into()),
        ];
        for (name, value) in variables {
            set(rt, object, name, value);
        }
    }

    /// All of its variables, as it is created or edited.
    pub fn publish_settings(&self, rt: &mut Runtime) {
        let (object, config, pool) = (self.object.into(), self.config.to_map(rt), flat_pool(rt, &self.config.pool));
        set(rt, object, "hordeConfig", config);
        set(rt, object, "hordePool", pool);
        self.publish(rt);
    }
}

impl Game {
    /// Sends the other machines a controller's state and options, each if it has changed. They get no other variable.
    pub(super) fn broadcast_horde(&mut self, rt: &mut Runtime, index: usize) {
        let controller = &mut self.hordes.controllers[index];
        let (object, state, config) = (controller.object, controller.state, Rc::clone(&controller.config));
        let sent = controller.broadcast.replace((state, Rc::clone(&config)));
        if sent.as_ref().is_none_or(|sent| !Rc::ptr_eq(&sent.1, &config)) {
            self.broadcast(rt, object, "hordeConfig");
        }
        if sent.is_none_or(|sent| sent.0 != state) {
            self.broadcast(rt, object, "hordeState");
        }
    }

    pub(super) fn broadcast(&mut self, rt: &mut Runtime, object: ObjectId, name: &str) {
        let symbol = rt.intern(name);
        if self.world.is_shared(object.into())
            && let Err(fault) = self.broadcast_variable(rt, object.into(), symbol)
        {
            rt.report(Severity::Error, fault);
        }
    }
}

impl Job {
    pub fn describe(&self, rt: &mut Runtime, controller: Option<ObjectId>, config: &Config) -> Value {
        let entries = [
            ("id", rt.heap.store_string(job_name(self.id))),
            ("payload", self.unit.map_or_else(|| rt.heap.store_string(self.class.clone()), Value::from)),
            ("destination", vector(rt, self.route.to)),
            ("start", to_seconds(self.route.start).into()),
            ("end", to_seconds(self.route.end).into()),
            ("effectEnd", to_seconds(self.route.closes).into()),
            ("controller", controller.unwrap_or_default().into()),
            ("options", config.to_map(rt)),
        ];
        new_map(rt, &entries)
    }
}

impl Hordes {
    /// Refills the same hash map, so that a script may keep hold of it.
    pub(super) fn publish_jobs(&self, rt: &mut Runtime) {
        let Ok(table) = self.job_table.map() else { return };
        rt.heap[table].clear();
        for job in &self.jobs {
            rt.heap[table].insert(Key::String(job_name(job.id)), job.record);
        }
        rt.set_global(JOB_TABLE, self.job_table);
    }
}

/// The ID that scripts know a job by.
pub fn job_name(id: u32) -> EcoString {
    eco_format!("job_{id}")
}

pub fn set(rt: &mut Runtime, owner: Value, name: &str, value: Value) {
    let symbol = rt.intern(name);
    rt.set_variable(owner, symbol, value);
}

pub fn vector(rt: &mut Runtime, point: Point) -> Value {
    rt.heap.new_array(&point.map(Value::from))
}

pub fn new_map(rt: &mut Runtime, entries: &[(&str, Value)]) -> Value {
    let map = rt.heap.new_map();
    rt.heap.charge(MAP_ENTRY_BYTES * entries.len());
    for (name, value) in entries {
        rt.heap[map].insert(Key::String((*name).into()), *value);
    }
    map.into()
}
