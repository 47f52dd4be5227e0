//! Making and deleting objects.

use super::{PLACE, change, class_name, elements, group_id, id, place, real};
use crate::commands::{Command, NOTHING, binary, unary};
use crate::game::Game;
use crate::library::run_helper;
use crate::world::geometry::{Point, placed};
use crate::world::{Class, Object, ObjectId};
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Mode, Outcome, Reply, Runtime, Value, steps};

pub const COMMANDS: &[Command] = &[
    unary("createVehicle", ARRAY, |game, rt, _, list| {
        let arguments = rt.heap.arguments(list, 2)?;
        create_vehicle(game, rt, "createVehicle", arguments)
    }),
    binary(STRING, "createVehicle", PLACE, |game, rt, class, at| {
        create_vehicle(game, rt, "createVehicle", [class, at, Value::NIL, Value::NIL, Value::NIL])
    }),
    unary("createVehicleLocal", ARRAY, |game, rt, _, list| {
        let arguments = rt.heap.arguments(list, 2)?;
        create_vehicle(game, rt, "createVehicleLocal", arguments)
    }),
    binary(STRING, "createVehicleLocal", PLACE, |game, rt, class, at| {
        create_vehicle(game, rt, "createVehicleLocal", [class, at, Value::NIL, Value::NIL, Value::NIL])
    }),
    unary("createSimpleObject", ARRAY, |game, rt, _, list| {
        let [class, at] = rt.heap.arguments(list, 2)?;
        let at = super::point(rt, at)?;
        let made = create(game, rt, class, Class::guess, at)?.into();
        change(game, made, |object| object.is_simulated.set(false))?;
        Ok(made.into())
    }),
    unary("createAgent", ARRAY, |game, rt, _, list| {
        let [class, at, markers, radius] = rt.heap.arguments(list, 2)?;
        let at = scatter(game, rt, at, markers, radius)?;
        Ok(create(game, rt, class, Class::unit, at)?.into())
    }),
    binary(GROUP, "createUnit", ARRAY, |game, rt, group, list| {
        let [class, at, markers, radius] = rt.heap.arguments(list, 5)?;
        let at = scatter(game, rt, at, markers, radius)?;
        Ok(create_unit(game, rt, class, group, at)?.into())
    }),
    binary(STRING, "createUnit", ARRAY, |game, rt, class, list| {
        let [at, group, init] = rt.heap.arguments(list, 2)?;
        let at = place(game, rt, at)?;
        let unit = create_unit(game, rt, class, group, at)?;
        if init.is_nil() || unit.0 == 0 {
            return NOTHING;
        }
        let arguments = [unit.into(), rt.to_code(init)?];
        const INIT: &str = "this = _this # 0; [this] call (_this # 1); this = nil";
        run_helper(game, rt, INIT, &arguments, Mode::Unscheduled)
    }),
    binary(OBJECT, "setVehiclePosition", ARRAY, |game, rt, object, list| {
        let [at, markers, radius] = rt.heap.arguments(list, 3)?;
        let at = scatter(game, rt, at, markers, radius)?;
        change(game, object, |object| object.position = at)?;
        Ok(super::object(game, object).is_some().into())
    }),
    unary("deleteVehicle", PLACE, |game, rt, _, objects| {
        let objects = elements(rt, objects)?;
        delete(game, rt, objects)
    }),
    unary("deleteVehicleCrew", OBJECT, |game, rt, _, vehicle| {
        let crew = super::object(game, vehicle).iter().flat_map(|it| &it.crew).map(|row| row.1.into()).collect();
        delete(game, rt, crew)
    }),
    binary(OBJECT, "deleteVehicleCrew", OBJECT, |game, rt, vehicle, unit| {
        let is_aboard = super::object(game, unit).is_some_and(|unit| unit.vehicle == Some(id(vehicle)));
        delete(game, rt, is_aboard.then_some(unit).into_iter().collect())
    }),
];

fn delete(game: &mut Game, rt: &mut Runtime, objects: Vec<Value>) -> Outcome<Reply> {
    for object in objects {
        super::groups::pay_for_group(game, rt, group_id(game, object))?;
        super::crews::pay_to_leave(game, rt, object)?;
        game.world.delete(&mut rt.heap, id(object));
    }
    NOTHING
}

fn create(
    game: &mut Game,
    rt: &mut Runtime,
    class: Value,
    classify: fn(ecow::EcoString) -> Class,
    at: Point,
) -> Outcome<ObjectId> {
    let class = class_name(rt, class)?;
    if class.is_empty() {
        return Ok(ObjectId(0));
    }
    rt.count_steps(steps::ENTITY)?;
    let object = Object::new(classify(class), at, game.role.id);
    Ok(game.world.add_object(&mut rt.heap, object))
}

fn create_vehicle(game: &mut Game, rt: &mut Runtime, command: &str, arguments: [Value; 5]) -> Outcome<Reply> {
    let [class, at, markers, radius, special] = arguments;
    let at = scatter(game, rt, at, markers, radius)?;
    let is_exact = |text: &ecow::EcoString| ["CAN_COLLIDE", "FLY"].iter().any(|it| text.eq_ignore_ascii_case(it));
    let needs_room = !rt.heap.as_text(special).is_some_and(is_exact) && at[..2] != [0.0; 2];
    if needs_room {
        rt.pay_for_size(1.0, None);
    }
    let (made, only_on) =
        (create(game, rt, class, Class::guess, at)?.into(), command.ends_with("Local").then_some(game.role.id));
    change(game, made, |object| object.only_on = only_on)?;
    Ok(made.into())
}

fn create_unit(game: &mut Game, rt: &mut Runtime, class: Value, group: Value, at: Point) -> Outcome<ObjectId> {
    let group = group_id(game, group);
    if group.0 == 0 {
        return Ok(ObjectId(0));
    }
    let unit = create(game, rt, class, Class::unit, at)?;
    game.world.join(&mut rt.heap, unit, group);
    Ok(unit)
}

/// A random point within `radius` of the position or of one of the markers.
fn scatter(game: &Game, rt: &mut Runtime, at: Value, markers: Value, radius: Value) -> Outcome<Point> {
    let terrain = &game.world.terrain;
    let mut centre = terrain.over_surface(place(game, rt, at)?);
    let count = rt.heap.as_items(markers).map_or(0, <[Value]>::len);
    let chosen = if count > 0 { rt.random.below(count + 1) } else { 0 };
    if let Some(&name) = rt.heap.as_items(markers).and_then(|names| names.get(chosen)) {
        centre = super::markers::find(game, rt, name)?.map_or(centre, |marker| marker.position);
    }
    let radius = real(radius)?;
    if radius > 0.0 {
        let away = radius * f64::from(rt.random.unit()).sqrt();
        centre = placed(centre, 360.0 * f64::from(rt.random.unit()), [0.0, away, 0.0]);
    }
    Ok(terrain.above_surface(centre))
}
