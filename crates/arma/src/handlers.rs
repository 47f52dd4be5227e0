//! Mission event handlers. Those of EachFrame and Draw3D fire every frame; no other event happens here.

use std::collections::BTreeMap;

use ecow::{EcoString, eco_format};

use super::Engine;
use super::script::Identity;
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

    pub fn is_empty(&self) -> bool {
        self.all().next().is_none()
    }

    pub fn mark(&self, marker: &mut Marker) {
        self.all().for_each(|handler| marker.mark_all([handler.code, handler.arguments]));
    }
}

impl Engine {
    /// A handler that runs into a limit is removed, as it would do so again in every frame.
    pub(super) fn fire(&mut self, event: Event) {
        for number in self.game.handlers.of(event).numbers() {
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
        if let Some(handler) = self.game.handlers.on_each_frame.clone().filter(|_| event == Event::EachFrame)
            && self.call_handler(&handler.identity, handler.code, &[]) == Stop::RUNAWAY
        {
            self.game.handlers.on_each_frame = None;
        }
    }
}
