//! The events of a mission's course: its preload, new entities, its end, and those that a person raises by hand.

use ecow::{EcoString, eco_format};

use crate::commands::{Command, Function, NOTHING, parameters, unary};
use crate::events::{Listener, MISSION};
use crate::game::Game;
use crate::library::run_helper;
use crate::machine::Machine;
use crate::respawn::PlayerState;
use crate::world::{ObjectId, World, shortened};
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::source::Span;
use tickscope_model::trace::ScriptKind;
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Marker, Mode, Outcome, Parcel, Reply, Runtime, Stop, Type, Value};

pub const COMMANDS: &[Command] = &[unary("endMission", STRING, end), unary("failMission", STRING, end)];

pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "BIS_fnc_endMission",
        run: |game, rt, this| {
            run_helper(game, rt, "endMission ((_this # 0) param [0, 'end1', ['']])", &[this], Mode::Scheduled)
        },
    },
    Function { name: "CBA_fnc_addClassEventHandler", run: add_class_handler },
];

/// The game runs these on things that nobody does here.
const SILENT_SCRIPTS: [&str; 9] = [
    "exit.sqf",
    "exit.sqs",
    "initIntro.sqf",
    "initJIPCompatible.sqf",
    "onFlare.sqs",
    "onPlayerKilled.sqs",
    "onPlayerRespawn.sqs",
    "onPlayerRespawnAsSeagull.sqs",
    "onTeamSwitch.sqs",
];

#[derive(Clone, Default)]
pub struct Lifecycle {
    has_preloaded: bool,
    pub has_announced_roster: bool,
    /// The kind of end that has been asked for, and where, until `Ended` has been raised.
    pub ending: Option<(EcoString, Option<Span>)>,
    pub has_ended: bool,
    pub player: PlayerState,
    /// The newest object that this machine has told its handlers of.
    last_announced: ObjectId,
    class_handlers: Vec<ClassHandler>,
}

/// CBA's handler for every object of a class.
#[derive(Clone)]
struct ClassHandler {
    class: EcoString,
    event: EcoString,
    listener: Listener,
    /// Objects up to this one were there before it, and have yet to be given it.
    owed_to: Option<ObjectId>,
}

impl Lifecycle {
    pub fn mark(&self, marker: &mut Marker) {
        marker.count(crate::events::HANDLER_BYTES * self.class_handlers.len());
        marker.mark_all(self.class_handlers.iter().map(|handler| handler.listener.code));
    }
}

pub fn note_silent_scripts(runtime: &mut Runtime) {
    for name in SILENT_SCRIPTS {
        if let Some(file) = runtime.sources.in_mission(name) {
            let note = Diagnostic::note(
                Span::new(file, 0..0),
                eco_format!("The game starts {name} on an event that never happens here"),
            );
            runtime.diagnostics.add(note.with_hint("To try it, start it from the console."));
        }
    }
}

fn end(game: &mut Game, rt: &mut Runtime, _: Value, kind: Value) -> Outcome<Reply> {
    game.lifecycle.ending.get_or_insert((shortened(rt.heap.text(kind)?), rt.current_span()));
    NOTHING
}

/// An `init` handler runs for objects that exist already only if it asks to. Any other is added to them too.
fn add_class_handler(game: &mut Game, rt: &mut Runtime, this: Value) -> Outcome<Reply> {
    let [class, event, code, _inherits, _excluded, is_retroactive] = parameters(rt, this);
    let (class, event) = (shortened(rt.heap.text(class)?), shortened(rt.heap.text(event)?).to_ascii_lowercase());
    let (code, is_owed) = (rt.to_code(code)?, is_retroactive == Value::TRUE || !event.starts_with("init"));
    let (listener, owed_to) = (Listener::new(rt, code, Value::NIL), is_owed.then_some(game.lifecycle.last_announced));
    game.lifecycle.class_handlers.push(ClassHandler { class, event, listener, owed_to });
    Ok(true.into())
}

impl Game {
    /// Whether one of these events is still to be raised for a handler.
    pub fn has_event_due(&self) -> bool {
        let is_preload_due = !self.lifecycle.has_preloaded && self.role.has_interface();
        let is_heard = |event| !self.listeners.numbers(MISSION, event).is_empty();
        self.lifecycle.ending.is_some()
            || (self.is_roster_due() && (is_heard("PlayerConnected") || is_heard("onPlayerConnected")))
            || matches!(self.lifecycle.player, PlayerState::Waiting(_))
            || (is_preload_due && is_heard("PreloadFinished"))
            || self.lifecycle.class_handlers.iter().any(|handler| handler.owed_to.is_some())
    }

    /// Whether this machine has yet to notice its player's death, or objects that its handlers should hear of.
    pub fn has_news_from(&self, world: &World) -> bool {
        let Lifecycle { has_ended, player, last_announced, .. } = self.lifecycle;
        let has_died = player == PlayerState::Alive && world.object(self.role.player).is_some_and(|it| !it.is_alive());
        !has_ended && (has_died || (world.newest_object() > last_announced && self.is_listening_for_entities()))
    }

    fn is_roster_due(&self) -> bool {
        !self.lifecycle.has_announced_roster && self.role.is_server() && self.role.is_multiplayer()
    }

    fn is_listening_for_entities(&self) -> bool {
        !self.lifecycle.class_handlers.is_empty() || !self.listeners.numbers(MISSION, "EntityCreated").is_empty()
    }
}

impl Machine {
    /// At the start of a frame. After `Ended` nothing more runs on this machine, or on any if it is the server.
    pub(crate) fn follow_lifecycle(&mut self) {
        let game = &mut self.game;
        if !game.lifecycle.has_preloaded && game.start_up.has_begun && !game.clock.is_starting {
            game.lifecycle.has_preloaded = true;
            if game.role.has_interface() {
                self.raise(MISSION, "PreloadFinished", &Parcel::plain_array(&[]));
            }
        }
        if self.game.is_roster_due() && !self.game.clock.is_starting {
            self.announce_roster();
        }
        self.announce_entities();
        if let Some((kind, span)) = self.game.lifecycle.ending.take() {
            self.raise(MISSION, "Ended", &Parcel::text(kind.clone()));
            let note = eco_format!("The mission ended as \"{kind}\" in frame {}", self.game.clock.frame);
            self.runtime.diagnostics.add(Diagnostic::note(span, note));
            self.game.lifecycle.has_ended = true;
            if self.game.role.is_server() {
                self.game.watchdog.halt();
            }
        }
    }

    /// The game tells of a new object at once. Here each machine does so at the start of its next frame.
    pub(crate) fn announce_entities(&mut self) {
        for index in 0..self.game.lifecycle.class_handlers.len() {
            if let Some(last) = self.game.lifecycle.class_handlers[index].owed_to.take() {
                self.game
                    .world
                    .made_between(ObjectId(0), last)
                    .into_iter()
                    .for_each(|id| self.give_class_handler(index, id));
            }
        }
        let newest = self.game.world.newest_object();
        let last = std::mem::replace(&mut self.game.lifecycle.last_announced, newest);
        if last < newest && self.game.is_listening_for_entities() {
            for id in self.game.world.made_between(last, newest) {
                self.raise(MISSION, "EntityCreated", &Parcel::plain(id.into()));
                (0..self.game.lifecycle.class_handlers.len()).for_each(|index| self.give_class_handler(index, id));
            }
        }
    }

    fn give_class_handler(&mut self, index: usize, id: ObjectId) {
        let ClassHandler { class, event, listener, .. } = self.game.lifecycle.class_handlers[index].clone();
        if !self.game.world.object(id).is_some_and(|object| object.class.is_kind_of(&class)) {
            return;
        }
        if event.starts_with("init") {
            let identity = self.game.introduce(eco_format!("{event} handler of {class}"), ScriptKind::Handler, None);
            self.game.credit_newest(listener.origin, None);
            let this = self.runtime.heap.new_array(&[id.into()]);
            self.call_handler(&identity, listener.code, &[("_this", this)]);
        } else if self.game.listeners.add(id.into(), &event, listener).is_ok() {
            self.game.world.watch(id.into(), self.game.role.id);
        }
    }

    /// The `fire` action. `subject` and `arguments` are SQF, and an empty subject is the mission.
    pub(crate) fn fire_by_hand(&mut self, event: &str, subject: &str, arguments: &str) -> Result<(), EcoString> {
        let or =
            |text: &'_ str, otherwise| if text.trim().is_empty() { String::from(otherwise) } else { text.to_owned() };
        let file =
            self.runtime.sources.add_loose("fire", &format!("[{}, {}]", or(subject, "nil"), or(arguments, "[]")));
        let Some(code) = self.runtime.load(file) else { return Ok(()) };
        let identity = self.game.introduce(eco_format!("fire {}", shortened(event)), ScriptKind::Console, None);
        let Stop::Finished(pair) = self.call_handler(&identity, code, &[]) else { return Ok(()) };
        let [on, arguments] = parameters(&self.runtime, pair);
        let on = if on.is(Type::Nil) && subject.trim().is_empty() { MISSION } else { on.or(ObjectId(0)) };
        if self.game.handler_numbers(on, event).is_empty() {
            return Err(eco_format!(
                "Nothing on {} has a handler for that {} event",
                self.game.role.name,
                shortened(event)
            ));
        }
        let arguments = self.runtime.pack(arguments, |_| false).map_err(|_| "The event's arguments are too large")?;
        self.raise(on, event, &arguments);
        Ok(())
    }
}
