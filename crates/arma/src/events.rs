//! Handlers of events that happen now and then: a death, a deletion, a change of owner, a player who connects.
//!
//! A handler exists only on the machine that added it. Those of `addMPEventHandler` belong to the object, and so to
//! every machine. `handlers.rs` has the ones that run in every frame.

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashMap;

use crate::game::Game;
use crate::handlers::Numbered;
use crate::machine::Machine;
use crate::network::{Keep, Payload, Target};
use crate::world::ObjectId;
use tickscope_base::source::Span;
use tickscope_model::trace::ScriptKind;
use tickscope_sqf::{Marker, Outcome, Parcel, Runtime, Stop, Value};

/// The subject of the mission's own events.
pub const MISSION: Value = Value::NIL;

/// The events that the simulation raises by itself. A handler for any other is kept, and gets a note.
pub const MISSION_EVENTS: [&str; 10] = [
    "EachFrame",
    "Draw3D",
    "PreloadFinished",
    "Ended",
    "EntityCreated",
    "EntityRespawned",
    "EntityKilled",
    "PlayerConnected",
    "PlayerDisconnected",
    "HandleDisconnect",
];
pub const OBJECT_EVENTS: [&str; 7] =
    ["Killed", "MPKilled", "Respawn", "MPRespawn", "WaypointComplete", "Deleted", "Local"];

/// What a handler counts towards the memory limit.
pub const HANDLER_BYTES: usize = 256;

#[derive(Clone, Copy)]
pub struct Listener {
    pub code: Value,
    /// `_thisArgs`.
    pub arguments: Value,
    pub origin: Option<Span>,
}

impl Listener {
    /// One that the running command adds.
    pub fn new(rt: &mut Runtime, code: Value, arguments: Value) -> Self {
        rt.heap.charge(HANDLER_BYTES);
        Self { code, arguments, origin: rt.current_span() }
    }
}

/// One subject's handlers. Each event numbers its own.
#[derive(Clone)]
pub struct ByEvent<T>(FxHashMap<EcoString, Numbered<T>>);

impl<T> Default for ByEvent<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T> ByEvent<T> {
    pub fn of(&self, event: &str) -> Option<&Numbered<T>> {
        if self.0.is_empty() { None } else { self.0.get(&EcoString::from(event).to_ascii_lowercase()) }
    }

    pub fn of_mut(&mut self, event: &str) -> &mut Numbered<T> {
        self.0.entry(EcoString::from(event).to_ascii_lowercase()).or_default()
    }

    pub fn find_mut(&mut self, event: &str) -> Option<&mut Numbered<T>> {
        self.0.get_mut(&EcoString::from(event).to_ascii_lowercase())
    }

    /// In no fixed order.
    pub fn all(&self) -> impl Iterator<Item = &T> {
        self.0.values().flat_map(|list| list.entries.values())
    }
}

/// A machine's handlers, by their subject: an object, a group, a namespace or [`MISSION`].
#[derive(Clone, Default)]
pub struct Listeners(FxHashMap<Value, ByEvent<Listener>>);

impl Listeners {
    pub fn add(&mut self, subject: Value, event: &str, listener: Listener) -> Outcome<u32> {
        self.0.entry(subject).or_default().of_mut(event).add("handlers of this event", listener)
    }

    pub fn find_mut(&mut self, subject: Value, event: &str) -> Option<&mut Numbered<Listener>> {
        self.0.get_mut(&subject)?.find_mut(event)
    }

    pub fn numbers(&self, subject: Value, event: &str) -> Vec<u32> {
        self.0.get(&subject).and_then(|events| events.of(event)).map(Numbered::numbers).unwrap_or_default()
    }

    pub fn get(&self, subject: Value, event: &str, number: u32) -> Option<Listener> {
        self.0.get(&subject)?.of(event)?.entries.get(&number).copied()
    }

    /// A respawned unit has the handlers of its last body, which loses them.
    pub fn pass_on(&mut self, from: Value, to: Value) {
        if let Some(events) = self.0.remove(&from) {
            self.0.insert(to, events);
        }
    }

    pub fn forget(&mut self, subject: Value) {
        self.0.remove(&subject);
    }

    pub fn mark(&self, marker: &mut Marker) {
        for listener in self.0.values().flat_map(ByEvent::all) {
            marker.count(HANDLER_BYTES);
            marker.mark_all([listener.code, listener.arguments]);
        }
    }
}

/// Whether an event's handlers belong to the object, and run on every machine.
pub fn is_shared(event: &str) -> bool {
    event.get(..2).is_some_and(|start| start.eq_ignore_ascii_case("mp"))
}

impl Game {
    /// The numbers of the handlers that run here.
    pub fn handler_numbers(&self, subject: Value, event: &str) -> Vec<u32> {
        if !is_shared(event) {
            return self.listeners.numbers(subject, event);
        }
        let object = self.world.object(ObjectId(subject.id()));
        object.and_then(|object| object.shared_handlers.of(event)).map(Numbered::numbers).unwrap_or_default()
    }

    pub fn handler(&self, rt: &mut Runtime, subject: Value, event: &str, number: u32) -> Option<Listener> {
        if !is_shared(event) {
            return self.listeners.get(subject, event, number);
        }
        let (code, origin) =
            self.world.object(ObjectId(subject.id()))?.shared_handlers.of(event)?.entries.get(&number)?;
        Some(Listener { code: rt.unpack(code), arguments: Value::NIL, origin: *origin })
    }

    /// The events that a death raises on this machine, with their subjects. `Killed` is for the unit's owner alone.
    pub fn death_events(&self, unit: ObjectId) -> impl Iterator<Item = (Value, &'static str)> + use<> {
        let is_local = self.world.owner_of(unit.into()) == Some(self.role.id);
        let everywhere = [(unit.into(), "MPKilled"), (MISSION, "EntityKilled")];
        is_local.then_some((unit.into(), "Killed")).into_iter().chain(everywhere)
    }

    /// The letter that tells the other machines of a death, if there are any to tell.
    pub fn news_of_death(&self, unit: ObjectId, arguments: &Parcel) -> Option<(Payload, Target)> {
        let is_news = self.network.all_roles().len() > 1 && self.world.is_shared(unit.into());
        is_news.then(|| (Payload::Death { unit, arguments: arguments.clone() }, Target::AllBut(self.role.id)))
    }
}

impl Machine {
    /// Calls this machine's handlers of an event that no running script has caused.
    pub(crate) fn raise(&mut self, subject: Value, event: &str, arguments: &Parcel) {
        self.raise_with(subject, event, arguments, &[]);
        if event == "Deleted" {
            self.game.listeners.forget(subject);
        }
    }

    /// `names` are locals for the first arguments. Says whether a handler gave true.
    pub(crate) fn raise_with(&mut self, subject: Value, event: &str, arguments: &Parcel, names: &[&str]) -> bool {
        let mut is_accepted = false;
        for number in self.game.handler_numbers(subject, event) {
            let Some(listener) = self.game.handler(&mut self.runtime, subject, event, number) else { continue };
            let identity = self.game.introduce(eco_format!("{event} handler"), ScriptKind::Handler, None);
            self.game.credit_newest(listener.origin, None);
            let this = self.runtime.unpack(arguments);
            let mut locals = vec![
                ("_this", this),
                ("_thisEvent", self.runtime.heap.store_string(event.into())),
                ("_thisEventHandler", number.into()),
                ("_thisArgs", listener.arguments),
            ];
            locals.extend(names.iter().copied().zip(self.runtime.heap.as_items(this).unwrap_or_default().to_vec()));
            is_accepted |= self.call_handler(&identity, listener.code, &locals) == Stop::Finished(Value::TRUE);
        }
        is_accepted
    }

    pub(crate) fn raise_death(&mut self, unit: ObjectId, arguments: &Parcel) {
        self.game.death_events(unit).for_each(|(subject, event)| self.raise(subject, event, arguments));
    }

    /// A death that no script has caused.
    pub(crate) fn kill(&mut self, unit: ObjectId, killer: ObjectId) {
        if !self.game.world.set_damage(unit, 1.0, killer) {
            return;
        }
        for unit in [unit].into_iter().chain(self.game.world.kill_crew(unit, killer)) {
            let arguments = Parcel::plain_array(&[unit.into(), killer.into(), killer.into(), true.into()]);
            if let Some((news, others)) = self.game.news_of_death(unit, &arguments) {
                self.game.tell(news, others.into(), Keep::No);
            }
            self.raise_death(unit, &arguments);
        }
    }

    /// What this machine deleted in its last frame becomes null everywhere. Another machine's `Deleted` handlers run
    /// when the news reaches it. What the handlers delete in their turn waits for another frame.
    pub(crate) fn finish_deletions(&mut self) {
        let here = self.game.role.id;
        for id in self.game.world.take_doomed(here) {
            let (subject, arguments) = (id.into(), Parcel::plain_array(&[id.into()]));
            self.raise(subject, "Deleted", &arguments);
            let watchers = self.game.world.remove(&mut self.runtime.heap, id);
            if watchers.iter().any(|machine| *machine != here) {
                let others = watchers.into_iter().filter(|machine| *machine != here).map(Target::Machine).collect();
                self.game.tell(Payload::Event { subject, name: "Deleted", arguments }, others, Keep::No);
            }
        }
        for thing in self.game.world.take_gone() {
            self.game.network.forget(thing);
            self.game.network.faults.forget(thing);
        }
    }
}
