//! The mission event handlers that fire in every frame: EachFrame and Draw3D. `events.rs` has the others.

use std::collections::BTreeMap;

use ecow::{EcoString, eco_format};

use super::script::Identity;
use crate::machine::Machine;
use tickscope_base::limits::LIVE_SCRIPTS;
use tickscope_sqf::{Fault, Marker, Outcome, Stop, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    EachFrame,
    Draw3D,
}

impl Event {
    pub fn named(name: &str) -> Option<Self> {
        [Self::EachFrame, Self::Draw3D].into_iter().find(|event| event.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::EachFrame => "EachFrame",
            Self::Draw3D => "Draw3D",
        }
    }
}

#[derive(Clone)]
pub struct Handler {
    pub identity: Identity,
    pub code: Value,
    /// `_thisArgs`.
    pub arguments: Value,
}

/// Things that scripts add and remove by number, in the order added.
#[derive(Clone)]
pub struct Numbered<T> {
    pub entries: BTreeMap<u32, T>,
    next: u32,
}

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Self { entries: BTreeMap::new(), next: 0 }
    }
}

impl<T> Numbered<T> {
    /// `what` names them, for the error at the limit.
    pub fn add(&mut self, what: &str, entry: T) -> Outcome<u32> {
        if self.entries.len() >= LIVE_SCRIPTS {
            return Err(Fault::limit(eco_format!("There are more {what} than the limit of {LIVE_SCRIPTS}")));
        }
        self.entries.insert(self.next, entry);
        self.next += 1;
        Ok(self.next - 1)
    }

    pub fn remove(&mut self, number: Value) -> Outcome<Option<T>> {
        Ok(u32::try_from(number.index()?).ok().and_then(|number| self.entries.remove(&number)))
    }

    /// Makes the next number the one after the highest that is in use.
    pub fn reuse_numbers(&mut self) {
        self.next = self.entries.last_key_value().map_or(0, |(number, _)| number + 1);
    }

    /// The numbers in use now. Walking them skips what is removed on the way, and leaves what is added for next time.
    pub fn numbers(&self) -> Vec<u32> {
        self.entries.keys().copied().collect()
    }
}

#[derive(Clone, Default)]
pub struct Handlers {
    by_event: [Numbered<Handler>; 2],
    /// The one that `onEachFrame` sets. It runs after the others.
    pub on_each_frame: Option<Handler>,
}

impl Handlers {
    pub fn of(&mut self, event: Event) -> &mut Numbered<Handler> {
        &mut self.by_event[event as usize]
    }

    fn all(&self) -> impl Iterator<Item = &Handler> {
        self.by_event.iter().flat_map(|list| list.entries.values()).chain(&self.on_each_frame)
    }

    pub fn next_each_frame_number(&self) -> u32 {
        self.by_event[Event::EachFrame as usize].next
    }

    /// Nothing is drawn on a machine without an interface.
    pub fn is_busy(&self, has_interface: bool) -> bool {
        let [each_frame, draw] = self.by_event.each_ref().map(|list| !list.entries.is_empty());
        each_frame || self.on_each_frame.is_some() || (draw && has_interface)
    }

    pub fn mark(&self, marker: &mut Marker) {
        self.all().for_each(|handler| marker.mark_all([handler.code, handler.arguments]));
    }
}

impl Machine {
    /// CBA adds its own handler in `postInit`, so it follows those that `preInit` added and precedes the rest. None
    /// runs before the `postInit` script has begun, which it does in the cycle of frame 1.
    pub(super) fn run_each_frame(&mut self) {
        if !self.game.start_up.has_begun {
            return self.tick_hordes();
        }
        let numbers = self.game.handlers.of(Event::EachFrame).numbers();
        let (early, late) = numbers.split_at(numbers.partition_point(|it| *it < self.game.start_up.first_after_cba));
        self.fire(Event::EachFrame, early);
        self.run_cba();
        self.tick_hordes();
        self.fire(Event::EachFrame, late);
        if let Some(handler) = self.game.handlers.on_each_frame.clone()
            && self.call_handler(&handler.identity, handler.code, &[]) == Stop::RUNAWAY
        {
            self.game.handlers.on_each_frame = None;
        }
    }

    /// Nothing is drawn behind a loading screen, or on a machine without an interface.
    pub(super) fn draw(&mut self) {
        if self.game.role.has_interface() && !self.game.clock.is_loading() {
            let numbers = self.game.handlers.of(Event::Draw3D).numbers();
            self.fire(Event::Draw3D, &numbers);
        }
    }

    /// A handler that runs into a limit is removed, as it would do so again in every frame.
    fn fire(&mut self, event: Event, numbers: &[u32]) {
        for &number in numbers {
            let Some(handler) = self.game.handlers.of(event).entries.get(&number).cloned() else { continue };
            let locals = [
                ("_this", self.runtime.heap.new_array(&[])),
                ("_thisEvent", self.runtime.heap.store_string(EcoString::from(event.name()))),
                ("_thisEventHandler", number.into()),
                ("_thisArgs", handler.arguments),
            ];
            if self.call_handler(&handler.identity, handler.code, &locals) == Stop::RUNAWAY {
                self.game.handlers.of(event).entries.remove(&number);
            }
        }
    }
}
