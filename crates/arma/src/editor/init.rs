//! What each machine does for the editor's entities as it starts: their names, triggers, init fields and attributes.

use std::rc::Rc;

use ecow::eco_format;

use super::Kind;
use crate::machine::Machine;
use tickscope_model::trace::ScriptKind;
use tickscope_sqf::{Stop, Value};

impl Machine {
    /// All have their names before `preInit`, so a field may use an object that comes later in the file.
    pub(crate) fn name_editor_entities(&mut self) {
        (0..self.game.editor.entities.len()).for_each(|index| self.name_entity(index));
    }

    /// They run on every machine, and so again on each late joiner.
    pub(crate) fn run_init_fields(&mut self) {
        (0..self.game.editor.entities.len()).for_each(|index| self.run_init_field(index));
    }

    /// A late joiner has taken a slot whose unit did not exist until now.
    pub(crate) fn welcome_entity(&mut self, index: usize) {
        self.name_entity(index);
        self.run_init_field(index);
    }

    /// The editor's fields get `this` and the like as globals, which last for the one call.
    pub(crate) fn with_globals<T>(&mut self, globals: &[(&str, Value)], call: impl FnOnce(&mut Self) -> T) -> T {
        globals.iter().for_each(|(name, value)| self.runtime.set_global(name, *value));
        let result = call(self);
        globals.iter().for_each(|(name, _)| self.runtime.set_global(name, Value::NIL));
        result
    }

    fn name_entity(&mut self, index: usize) {
        let (editor, placed) = (Rc::clone(&self.game.editor), self.game.world.placed[index]);
        let entity = &editor.entities[index];
        if placed.is_nil() || self.runtime.heap.handles.is_null(placed) {
            return;
        }
        if let Kind::Trigger { settings, is_server_only, .. } = &entity.kind {
            if *is_server_only && !self.game.role.is_server() {
                return;
            }
            self.game.triggers.add(self.game.placed_object(index), (**settings).clone());
        }
        if !entity.name.is_empty() {
            self.runtime.set_global(&entity.name, placed);
        }
    }

    /// The game applies attributes on the server alone.
    fn run_init_field(&mut self, index: usize) {
        let (editor, placed) = (Rc::clone(&self.game.editor), self.game.world.placed[index]);
        let entity = &editor.entities[index];
        let attributes = if self.game.role.is_server() { &entity.attributes[..] } else { &[] };
        if placed.is_nil()
            || self.runtime.heap.handles.is_null(placed)
            || (entity.init.is_none() && attributes.is_empty())
        {
            return;
        }
        let identity = self.game.introduce(eco_format!("init of {}", entity.label()), ScriptKind::Handler, None);
        if let Some(code) = entity.init {
            let this = self.runtime.heap.new_array(&[placed]);
            self.with_globals(&[("this", placed)], |machine| machine.call_handler(&identity, code, &[("_this", this)]));
        }
        for &(expression, value) in attributes {
            let value =
                if let Stop::Finished(value) = self.call_handler(&identity, value, &[]) { value } else { Value::NIL };
            self.call_handler(&identity, expression, &[("_this", placed), ("_value", value)]);
        }
    }
}
