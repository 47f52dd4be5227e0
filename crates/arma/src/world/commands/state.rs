//! What an object is and how it fares: class, name, damage and hiding.

use ecow::eco_format;

use super::{arguments_or_unknown, change, class_name, id, object, test, text};
use crate::commands::{Command, NOTHING, binary, unary};
use crate::game::Game;
use crate::library::run_helper;
use crate::network::Keep;
use crate::world::{Class, Object, ObjectId, shortened};
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Mode, Outcome, Parcel, Reply, Runtime, Type, Value};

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
    unary("isObjectHidden", OBJECT, |game, _, _, of| {
        Ok(object(game, of).is_some_and(|it| *it.is_hidden.on(game.role.id)).into())
    }),
    unary("hideObject", OBJECT, |game, rt, _, of| hide_here(game, rt, of, Value::TRUE)),
    unary("hideObjectGlobal", OBJECT, |game, _, _, of| change(game, of, |it| it.is_hidden.set(true))),
    binary(OBJECT, "hideObject", BOOL, hide_here),
    binary(OBJECT, "hideObjectGlobal", BOOL, |game, _, of, truth| {
        change(game, of, |it| it.is_hidden.set(truth == Value::TRUE))
    }),
    unary("simulationEnabled", OBJECT, |game, _, _, of| {
        Ok(object(game, of).is_some_and(|it| *it.is_simulated.on(game.role.id)).into())
    }),
    binary(OBJECT, "enableSimulation", BOOL, |game, _, of, truth| {
        let here = game.role.id;
        change(game, of, |it| it.is_simulated.set_on(here, truth == Value::TRUE))
    }),
    binary(OBJECT, "enableSimulationGlobal", BOOL, |game, _, of, truth| {
        change(game, of, |it| it.is_simulated.set(truth == Value::TRUE))
    }),
    unary("isDamageAllowed", OBJECT, |game, _, _, of| test(game, of, |it| it.is_damage_allowed)),
    binary(OBJECT, "allowDamage", BOOL, |game, _, of, value| {
        let is_allowed = value.boolean()?;
        change(game, of, |it| it.is_damage_allowed = is_allowed)
    }),
    unary("captive", OBJECT, |game, _, _, of| test(game, of, |it| it.is_captive)),
    binary(OBJECT, "setCaptive", BOOL.or(NUMBER), |game, _, of, status| {
        change(game, of, |it| it.is_captive = status.as_number().map_or(status == Value::TRUE, |number| number != 0.0))
    }),
];

fn damage(game: &mut Game, _: &mut Runtime, _: Value, of: Value) -> Outcome<Reply> {
    Ok(object(game, of).map_or(0.0, |it| it.damage).into())
}

fn hide_here(game: &mut Game, _: &mut Runtime, of: Value, truth: Value) -> Outcome<Reply> {
    let here = game.role.id;
    change(game, of, |it| it.is_hidden.set_on(here, truth == Value::TRUE))
}

/// This machine's handlers of the death run before the command returns. The others' run when the news reaches them.
fn set_damage(game: &mut Game, rt: &mut Runtime, of: Value, given: Value) -> Outcome<Reply> {
    let [damage, effects, killer, instigator] =
        if given.is(Type::Array) { rt.heap.arguments(given, 1)? } else { [given, Value::NIL, Value::NIL, Value::NIL] };
    if !game.world.set_damage(id(of), damage.number()?, id(killer)) {
        return NOTHING;
    }
    super::crews::carrier(game, rt, of)?;
    let crew = game.world.kill_crew(id(of), id(killer));
    let mut calls = Vec::new();
    for dead in [id(of)].into_iter().chain(crew) {
        let details = [dead.into(), killer.or(ObjectId(0)), instigator.or(ObjectId(0)), effects.or(true)];
        let details = Parcel::plain_array(&details);
        if let Some((news, others)) = game.news_of_death(dead, &details) {
            game.send(rt, news, others.into(), Keep::No)?;
        }
        let mut this = None;
        for (subject, event) in game.death_events(dead) {
            for number in game.handler_numbers(subject, event) {
                if let Some(handler) = game.handler(rt, subject, event, number) {
                    let (event, this) = (rt.heap.new_string(event)?, *this.get_or_insert_with(|| rt.unpack(&details)));
                    calls.push(rt.heap.new_array(&[event, number.into(), handler.arguments, handler.code, this]));
                }
            }
        }
    }
    if calls.is_empty() {
        return NOTHING;
    }
    const FIRE: &str = "{ _x params ['_thisEvent', '_thisEventHandler', '_thisArgs'];
        call { scopeName 'handler call'; (_x # 4) call (_x # 3) } } forEach (_this # 0); nil";
    let arguments = [rt.heap.adopt_array(calls)?];
    run_helper(game, rt, FIRE, &arguments, Mode::Unscheduled)
}
