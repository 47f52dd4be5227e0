//! What an object is and how it fares: class, name, damage, hiding, and its event handlers.

use ecow::eco_format;

use super::{arguments_or_unknown, change, class_name, id, object, test, text};
use crate::commands::{Command, NOTHING, binary, unary};
use crate::game::Game;
use crate::library::run_helper;
use crate::world::events::{DEATH_EVENTS, ObjectHandler};
use crate::world::{Class, Object, ObjectId, shortened};
use tickscope_base::diagnostic::Severity;
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Fault, Mode, Outcome, Reply, Runtime, Type, Value};

pub const COMMANDS: &[Command] = &[
    unary("typeOf", OBJECT, |game, rt, _, of| text(rt, object(game, of).map_or("", |it| &it.class.name))),
    binary(OBJECT, "isKindOf", STRING, |game, rt, of, kind| {
        let kind = rt.heap.text(kind)?;
        Ok(object(game, of).is_some_and(|it| it.class.is_kind_of(kind)).into())
    }),
    binary(STRING, "isKindOf", STRING.or(ARRAY), |_, rt, class, kind| {
        let [kind] = if kind.is(Type::Array) { rt.heap.arguments(kind, 1)? } else { [kind] };
        let class = class_name(rt, class)?;
        Ok((!class.is_empty() && Class::guess(class).is_kind_of(rt.heap.text(kind)?)).into())
    }),
    unary("name", OBJECT, |game, rt, _, of| match game.world.spokesman(id(of)) {
        None => text(rt, "Error: No vehicle"),
        Some(it) if !it.name.is_empty() => text(rt, &it.name),
        Some(it) if it.class.is_person() => {
            text(rt, &eco_format!("Unit {}", object(game, of).and_then(Object::chief).unwrap_or(id(of)).0))
        }
        Some(_) => text(rt, "Error: No unit"),
    }),
    binary(OBJECT, "setName", STRING.or(ARRAY), |game, rt, of, name| {
        let [name] = if name.is(Type::Array) { rt.heap.arguments(name, 1)? } else { [name] };
        let name = shortened(rt.heap.text(name)?);
        change(game, of, |it| it.name = name)
    }),
    unary("vehicleVarName", OBJECT, |game, rt, _, of| text(rt, object(game, of).map_or("", |it| &it.variable_name))),
    binary(OBJECT, "setVehicleVarName", STRING, |game, rt, of, name| {
        let name = shortened(rt.heap.text(name)?);
        change(game, of, |it| it.variable_name = name)?;
        super::groups::pay_for_group(game, rt, super::group_id(game, of))?;
        game.world.relabel(&mut rt.heap, id(of));
        NOTHING
    }),
    unary("isPlayer", OBJECT.or(ARRAY), |game, rt, _, of| {
        let [of] = if of.is(Type::Array) { arguments_or_unknown(rt, of, 1)? } else { [of] };
        Ok(game.world.spokesman(id(of)).is_some_and(|it| it.is_player).into())
    }),
    unary("alive", OBJECT, |game, _, _, of| test(game, of, Object::is_alive)),
    unary("canMove", OBJECT, |game, _, _, of| test(game, of, Object::is_alive)),
    unary("canFire", OBJECT, |game, _, _, of| {
        test(game, of, |it| it.is_alive() && (it.class.is_person() || !it.crew.is_empty()))
    }),
    unary("lifeState", OBJECT, |game, rt, _, of| match object(game, of) {
        None => text(rt, ""),
        Some(it) if !it.is_alive() => text(rt, "DEAD"),
        Some(it) => text(rt, if it.damage < 0.1 { "HEALTHY" } else { "INJURED" }),
    }),
    unary("damage", OBJECT, damage),
    unary("getDammage", OBJECT, damage),
    binary(OBJECT, "setDamage", NUMBER.or(ARRAY), set_damage),
    binary(OBJECT, "setDammage", NUMBER, set_damage),
    unary("isObjectHidden", OBJECT, |game, _, _, of| test(game, of, |it| it.is_hidden)),
    unary("hideObject", OBJECT, |game, rt, _, of| hide(game, rt, of, Value::TRUE)),
    unary("hideObjectGlobal", OBJECT, |game, rt, _, of| hide(game, rt, of, Value::TRUE)),
    binary(OBJECT, "hideObject", BOOL, hide),
    binary(OBJECT, "hideObjectGlobal", BOOL, hide),
    unary("simulationEnabled", OBJECT, |game, _, _, of| test(game, of, |it| it.is_simulated)),
    binary(OBJECT, "enableSimulation", BOOL, simulate),
    binary(OBJECT, "enableSimulationGlobal", BOOL, simulate),
    unary("captive", OBJECT, |game, _, _, of| test(game, of, |it| it.is_captive)),
    binary(OBJECT, "setCaptive", BOOL.or(NUMBER), |game, _, of, status| {
        change(game, of, |it| it.is_captive = status.as_number().map_or(status == Value::TRUE, |number| number != 0.0))
    }),
    binary(OBJECT.or(GROUP), "addEventHandler", ARRAY, add_handler),
    binary(OBJECT, "addMPEventHandler", ARRAY, add_handler),
    binary(OBJECT.or(GROUP), "removeEventHandler", ARRAY, remove_handler),
    binary(OBJECT, "removeMPEventHandler", ARRAY, remove_handler),
    binary(OBJECT.or(GROUP), "removeAllEventHandlers", STRING, |game, rt, of, event| remove(game, rt, of, event, None)),
    binary(OBJECT, "removeAllMPEventHandlers", STRING, |game, rt, of, event| remove(game, rt, of, event, None)),
];

fn damage(game: &mut Game, _: &mut Runtime, _: Value, of: Value) -> Outcome<Reply> {
    Ok(object(game, of).map_or(0.0, |it| it.damage).into())
}

fn hide(game: &mut Game, _: &mut Runtime, of: Value, truth: Value) -> Outcome<Reply> {
    change(game, of, |it| it.is_hidden = truth == Value::TRUE)
}

fn simulate(game: &mut Game, _: &mut Runtime, of: Value, truth: Value) -> Outcome<Reply> {
    change(game, of, |it| it.is_simulated = truth == Value::TRUE)
}

/// Killed handlers run before the command returns.
fn set_damage(game: &mut Game, rt: &mut Runtime, of: Value, given: Value) -> Outcome<Reply> {
    let [damage, effects, killer, instigator] =
        if given.is(Type::Array) { rt.heap.arguments(given, 1)? } else { [given, Value::NIL, Value::NIL, Value::NIL] };
    if !game.world.set_damage(id(of), damage.number()?) {
        return NOTHING;
    }
    let mut calls = Vec::new();
    for event in DEATH_EVENTS {
        for (number, handler) in game.world.handlers(id(of), event) {
            if let Some(code) = handler.code {
                let event = rt.heap.new_string(event)?;
                calls.push(rt.heap.new_array(&[event, number.into(), code]));
            }
        }
    }
    if calls.is_empty() {
        return NOTHING;
    }
    let this = rt.heap.new_array(&[of, killer.or(ObjectId(0)), instigator.or(ObjectId(0)), effects.or(true)]);
    const FIRE: &str = "{ _x params ['_thisEvent', '_thisEventHandler'];
        call { scopeName 'handler call'; (_this # 0) call (_x # 2) } } forEach (_this # 1); nil";
    let arguments = [this, rt.heap.adopt_array(calls)?];
    run_helper(game, rt, FIRE, &arguments, Mode::Unscheduled)
}

fn add_handler(game: &mut Game, rt: &mut Runtime, of: Value, list: Value) -> Outcome<Reply> {
    let [event, code] = rt.heap.arguments(list, 2)?;
    let (event, code) = (shortened(rt.heap.text(event)?), Some(rt.to_code(code)?));
    if of.is(Type::Group) || !DEATH_EVENTS.iter().chain(&["Deleted"]).any(|name| name.eq_ignore_ascii_case(&event)) {
        let note = Fault::new(eco_format!("The event \"{event}\" never happens here, so this handler does not run"));
        rt.report(Severity::Note, note.with_hint("Killed, MPKilled and Deleted are the object events that fire."));
    }
    let number = game.world.handlers(id(of), &event).count();
    let Some(object) = game.world.object_mut(id(of)) else { return Ok(of.is(Type::Group).then_some(0).into()) };
    rt.heap.pay(object.handlers.len())?;
    rt.heap.charge(ObjectHandler::BYTES);
    object.handlers.push(ObjectHandler { event, code, origin: rt.current_span() });
    Ok(number.into())
}

fn remove_handler(game: &mut Game, rt: &mut Runtime, of: Value, list: Value) -> Outcome<Reply> {
    let [event, number] = rt.heap.arguments(list, 2)?;
    remove(game, rt, of, event, Some(number.index()?))
}

fn remove(game: &mut Game, rt: &mut Runtime, of: Value, event: Value, only: Option<i64>) -> Outcome<Reply> {
    let Some(object) = game.world.object_mut(id(of)) else { return NOTHING };
    rt.heap.pay(object.handlers.len())?;
    let event = rt.heap.text(event)?;
    for (number, handler) in (0..).zip(object.handlers.iter_mut().filter(|it| it.event.eq_ignore_ascii_case(event))) {
        handler.code = handler.code.filter(|_| only.is_some_and(|only| only != number));
    }
    // Gaps at the end hold nobody's number, and would grow without end under a script that adds and removes.
    while object.handlers.pop_if(|handler| handler.code.is_none()).is_some() {}
    NOTHING
}
