//! Adding and removing event handlers: the mission's, and those of objects and groups.

use ecow::eco_format;

use super::{Command, NOTHING, binary, unary};
use crate::events::{HANDLER_BYTES, Listener, MISSION, MISSION_EVENTS, OBJECT_EVENTS, is_shared};
use crate::game::{Game, name_from_place};
use crate::handlers::{Event, Handler, Numbered};
use crate::world::commands::id;
use crate::world::shortened;
use tickscope_base::diagnostic::Severity;
use tickscope_base::limits::clipped;
use tickscope_model::trace::ScriptKind;
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Fault, Outcome, Reply, Runtime, Value, steps};

pub const COMMANDS: &[Command] = &[
    unary("addMissionEventHandler", ARRAY, add_to_mission),
    unary("removeMissionEventHandler", ARRAY, |game, rt, _, list| remove_one(game, rt, MISSION, list)),
    unary("removeAllMissionEventHandlers", STRING, |game, rt, _, event| remove(game, rt, MISSION, event, None)),
    unary("onEachFrame", CODE.or(STRING), |game, rt, _, code| {
        let code = rt.to_code(code)?;
        game.handlers.on_each_frame =
            if rt.is_blank(code)? { None } else { Some(handler(game, rt, "onEachFrame", code, Value::NIL)?) };
        NOTHING
    }),
    unary("onPlayerConnected", CODE.or(STRING), |game, rt, _, code| replace(game, rt, "onPlayerConnected", code)),
    unary("onPlayerDisconnected", CODE.or(STRING), |game, rt, _, code| replace(game, rt, "onPlayerDisconnected", code)),
    binary(OBJECT.or(GROUP), "addEventHandler", ARRAY, add_listener),
    binary(OBJECT, "addMPEventHandler", ARRAY, add_listener),
    binary(OBJECT.or(GROUP), "removeEventHandler", ARRAY, remove_one),
    binary(OBJECT, "removeMPEventHandler", ARRAY, remove_one),
    binary(OBJECT.or(GROUP), "removeAllEventHandlers", STRING, |game, rt, of, event| remove(game, rt, of, event, None)),
    binary(OBJECT, "removeAllMPEventHandlers", STRING, |game, rt, of, event| remove(game, rt, of, event, None)),
];

/// One that runs in every frame, and so is a single script in the trace.
pub fn handler(game: &mut Game, rt: &mut Runtime, what: &str, code: Value, arguments: Value) -> Outcome<Handler> {
    rt.count_steps(steps::TRACED_SCRIPT)?;
    rt.heap.charge(HANDLER_BYTES);
    let identity = game.introduce(name_from_place(rt, what), ScriptKind::Handler, rt.current_span());
    Ok(Handler { identity, code, arguments })
}

fn add_to_mission(game: &mut Game, rt: &mut Runtime, _: Value, list: Value) -> Outcome<Reply> {
    let [name, code, arguments] = rt.heap.arguments(list, 2)?;
    let (name, code) = (shortened(rt.heap.text(name)?), rt.to_code(code)?);
    let arguments = if arguments.is_nil() { rt.heap.new_array(&[]) } else { arguments };
    let Some(event) = Event::named(&name) else {
        note_if_silent(rt, &name, &MISSION_EVENTS);
        return Ok(game.listeners.add(MISSION, &name, Listener::new(rt, code, arguments))?.into());
    };
    let handler = handler(game, rt, event.name(), code, arguments)?;
    Ok(game.handlers.of(event).add("handlers of this event", handler)?.into())
}

pub fn add_listener(game: &mut Game, rt: &mut Runtime, thing: Value, list: Value) -> Outcome<Reply> {
    let [event, code] = rt.heap.arguments(list, 2)?;
    let (event, code) = (shortened(rt.heap.text(event)?), rt.to_code(code)?);
    note_if_silent(rt, &event, &OBJECT_EVENTS);
    if rt.heap.handles.is_null(thing) || is_shared(&event) {
        rt.hand_over(code);
    }
    if rt.heap.handles.is_null(thing) {
        return Ok((-1.0_f32).into());
    }
    let listener = Listener::new(rt, code, Value::NIL);
    if is_shared(&event) {
        let shared = (game.pack(rt, code)?, listener.origin);
        let Some(object) = game.world.object_mut(id(thing)) else { return NOTHING };
        return Ok(object.shared_handlers.of_mut(&event).add("handlers of this event", shared)?.into());
    }
    game.world.watch(thing, game.role.id);
    Ok(game.listeners.add(thing, &event, listener)?.into())
}

fn note_if_silent(rt: &mut Runtime, event: &str, raised: &[&str]) {
    if !raised.iter().any(|name| name.eq_ignore_ascii_case(event)) {
        let event = clipped(event, 64);
        let note = Fault::new(eco_format!("The event \"{event}\" never happens here, so this handler does not run"));
        let hint =
            eco_format!("A `fire` action raises it by hand. The events that do happen are {}.", raised.join(", "));
        rt.report(Severity::Note, note.with_hint(hint));
    }
}

fn replace(game: &mut Game, rt: &mut Runtime, event: &str, code: Value) -> Outcome<Reply> {
    let code = rt.to_code(code)?;
    game.listeners.find_mut(MISSION, event).into_iter().for_each(|list| list.entries.clear());
    game.listeners.add(MISSION, event, Listener::new(rt, code, Value::NIL))?;
    NOTHING
}

pub fn remove_one(game: &mut Game, rt: &mut Runtime, subject: Value, list: Value) -> Outcome<Reply> {
    let [event, number] = rt.heap.arguments(list, 2)?;
    remove(game, rt, subject, event, Some(number))
}

/// Without a number, all of the event's go.
pub fn remove(
    game: &mut Game,
    rt: &mut Runtime,
    subject: Value,
    event: Value,
    number: Option<Value>,
) -> Outcome<Reply> {
    fn from<T>(list: &mut Numbered<T>, number: Option<Value>, is_object: bool) -> Outcome<Reply> {
        match number {
            Some(number) => drop(list.remove(number)?),
            None => list.entries.clear(),
        }
        // An object gives the numbers at the end of its list out again. The mission never does.
        if is_object {
            list.reuse_numbers();
        }
        NOTHING
    }
    let event = shortened(rt.heap.text(event)?);
    match Event::named(&event).filter(|_| subject == MISSION) {
        Some(event) => from(game.handlers.of(event), number, false),
        None if is_shared(&event) => {
            let list = game.world.object_mut(id(subject)).and_then(|object| object.shared_handlers.find_mut(&event));
            list.map_or(NOTHING, |list| from(list, number, true))
        }
        None => game.listeners.find_mut(subject, &event).map_or(NOTHING, |list| from(list, number, subject != MISSION)),
    }
}
