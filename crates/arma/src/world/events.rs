//! Event handlers on objects, and the deletions that end a frame later.

use ecow::{EcoString, eco_format};

use super::{ObjectId, World};
use crate::Engine;
use crate::script::Identity;
use tickscope_base::source::Span;
use tickscope_model::trace::ScriptKind;
use tickscope_sqf::Value;

pub const DEATH_EVENTS: [&str; 2] = ["Killed", "MPKilled"];

#[derive(Clone)]
pub struct ObjectHandler {
    pub event: EcoString,
    /// `None` once it is removed.
    pub code: Option<Value>,
    pub origin: Option<Span>,
}

impl ObjectHandler {
    pub const BYTES: usize = 256;
}

impl World {
    /// An object's handlers for an event, each with its number.
    pub fn handlers(&self, id: ObjectId, event: &str) -> impl Iterator<Item = (usize, &ObjectHandler)> {
        let all = self.object(id).into_iter().flat_map(|object| &object.handlers);
        all.filter(|handler| handler.event.eq_ignore_ascii_case(event)).enumerate()
    }
}

impl Engine {
    /// What Deleted handlers delete in their turn waits for another frame.
    pub(crate) fn finish_deletions(&mut self) {
        for id in std::mem::take(&mut self.game.world.doomed) {
            self.fire_object_event(id, "Deleted", &[id.into()]);
            self.game.world.remove(&mut self.runtime.heap, id);
        }
    }

    /// For an event that no script caused. `arguments` must not live in the heap.
    pub(crate) fn fire_object_event(&mut self, id: ObjectId, event: &str, arguments: &[Value]) {
        let handlers = self.game.world.object(id).map_or(0, |object| object.handlers.len());
        let mut number = 0_u32;
        for index in 0..handlers {
            let handler = self.game.world.object(id).and_then(|object| object.handlers.get(index));
            let Some(handler) = handler.filter(|it| it.event.eq_ignore_ascii_case(event)).cloned() else { continue };
            if let Some(code) = handler.code {
                let identity = self.game.introduce(eco_format!("{event} handler"), ScriptKind::Handler, None);
                self.game.credit_newest(handler.origin, None);
                let locals = [
                    ("_this", self.runtime.heap.new_array(arguments)),
                    ("_thisEvent", self.runtime.heap.store_string(event.into())),
                    ("_thisEventHandler", number.into()),
                ];
                self.call_handler(&Identity { machine: Default::default(), ..identity }, code, &locals);
            }
            number += 1;
        }
    }
}
