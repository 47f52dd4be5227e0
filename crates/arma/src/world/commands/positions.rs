//! Positions in each format, headings, distances and velocity.

use Format::{Agl, Asl, Atl};

use super::{PLACE, arguments_or_unknown, change, locate, object, place, point, real, vector};
use crate::commands::{Command, binary, nular, unary};
use crate::game::Game;
use crate::world::geometry::{self, Point, heading, level, offset, placed, raised, turned, wrapped};
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Outcome, Reply, Runtime, Value};

/// The distance to a null object.
const NOWHERE: f64 = 1e10;
const EYE_HEIGHT: f64 = 1.6;

/// What a height is measured from: the sea, the terrain, or whichever of them is on top.
#[derive(Clone, Copy)]
enum Format {
    Asl,
    Atl,
    Agl,
}

pub const COMMANDS: &[Command] = &[
    unary("getPos", OBJECT, get_agl),
    unary("position", OBJECT, get_agl),
    unary("getPosVisual", OBJECT, get_agl),
    unary("visiblePosition", OBJECT, get_agl),
    unary("getPosATL", OBJECT, get_atl),
    unary("getPosATLVisual", OBJECT, get_atl),
    unary("getPosASL", OBJECT, get_asl),
    unary("getPosASLVisual", OBJECT, get_asl),
    unary("getPosASLW", OBJECT, get_asl),
    unary("visiblePositionASL", OBJECT, get_asl),
    unary("getPosWorld", OBJECT, get_asl),
    unary("getPosWorldVisual", OBJECT, get_asl),
    binary(OBJECT, "setPos", ARRAY, |game, rt, object, at| set(game, rt, object, at, Agl)),
    binary(OBJECT, "setPosATL", ARRAY, |game, rt, object, at| set(game, rt, object, at, Atl)),
    binary(OBJECT, "setPosASL", ARRAY, |game, rt, object, at| set(game, rt, object, at, Asl)),
    binary(OBJECT, "setPosASLW", ARRAY, |game, rt, object, at| set(game, rt, object, at, Asl)),
    binary(OBJECT, "setPosWorld", ARRAY, |game, rt, object, at| set(game, rt, object, at, Asl)),
    unary("AGLToASL", ARRAY, |game, rt, _, at| convert(game, rt, at, Agl, Asl)),
    unary("ASLToAGL", ARRAY, |game, rt, _, at| convert(game, rt, at, Asl, Agl)),
    unary("ATLToASL", ARRAY, |game, rt, _, at| convert(game, rt, at, Atl, Asl)),
    unary("ASLToATL", ARRAY, |game, rt, _, at| convert(game, rt, at, Asl, Atl)),
    unary("getDir", OBJECT, direction),
    unary("vectorDir", OBJECT, forwards),
    binary(OBJECT, "modelToWorld", ARRAY, |game, rt, object, local| to_world(game, rt, object, local, Agl)),
    binary(OBJECT, "modelToWorldWorld", ARRAY, |game, rt, object, local| to_world(game, rt, object, local, Asl)),
    binary(OBJECT, "worldToModel", ARRAY, to_model),
    unary("getDirVisual", OBJECT, direction),
    unary("vectorDirVisual", OBJECT, forwards),
    binary(OBJECT, "modelToWorldVisual", ARRAY, |game, rt, object, local| to_world(game, rt, object, local, Agl)),
    binary(OBJECT, "modelToWorldVisualWorld", ARRAY, |game, rt, object, local| to_world(game, rt, object, local, Asl)),
    binary(OBJECT, "worldToModelVisual", ARRAY, to_model),
    unary("direction", OBJECT, direction),
    unary("eyePos", OBJECT, |game, rt, _, unit| {
        let at = locate(game, rt, unit)?.map(|at| raised(at, EYE_HEIGHT));
        vector(rt, at.unwrap_or_default())
    }),
    binary(OBJECT, "setDir", NUMBER, |game, _, object, degrees| {
        let direction = wrapped(real(degrees)?);
        change(game, object, |object| object.direction = direction)
    }),
    binary(OBJECT, "setVectorDir", ARRAY, face),
    binary(OBJECT, "setVectorDirAndUp", ARRAY, |game, rt, object, list| {
        let [forwards] = arguments_or_unknown(rt, list, 2)?;
        face(game, rt, object, forwards)
    }),
    binary(PLACE, "getDir", PLACE, |game, rt, from, to| {
        Ok(heading(place(game, rt, from)?, place(game, rt, to)?).into())
    }),
    binary(OBJECT, "getRelDir", PLACE, |game, rt, from, to| {
        Ok(wrapped(heading(place(game, rt, from)?, place(game, rt, to)?) - facing(game, from)).into())
    }),
    binary(PLACE, "getPos", ARRAY, |game, rt, from, list| step(game, rt, from, list, 0.0)),
    binary(OBJECT, "getRelPos", ARRAY, |game, rt, from, list| step(game, rt, from, list, facing(game, from))),
    binary(OBJECT, "getRelPos", OBJECT, to_model),
    binary(PLACE, "distance", PLACE, |game, rt, from, to| Ok(span(game, rt, from, to, geometry::distance)?.into())),
    binary(NUMBER, "distance", NUMBER, |_, _, a, b| Ok(libm::hypot(real(a)?, real(b)?).into())),
    binary(
        PLACE,
        "distance2D",
        PLACE,
        |game, rt, from, to| Ok(span(game, rt, from, to, geometry::distance_2d)?.into()),
    ),
    binary(PLACE, "distanceSqr", PLACE, |game, rt, from, to| {
        Ok(span(game, rt, from, to, |from, to| offset(from, to).iter().map(|part| part * part).sum())?.into())
    }),
    unary("velocity", OBJECT, |game, rt, _, of| vector(rt, object(game, of).map_or([0.0; 3], |it| it.velocity))),
    unary("velocityModelSpace", OBJECT, |game, rt, _, of| vector(rt, own_velocity(game, of))),
    unary("speed", OBJECT, |game, _, _, of| Ok((3.6 * own_velocity(game, of)[1]).into())),
    binary(OBJECT, "setVelocity", ARRAY, |game, rt, object, velocity| {
        let velocity = point(rt, velocity)?;
        change(game, object, |object| object.velocity = velocity)
    }),
    binary(OBJECT, "setVelocityModelSpace", ARRAY, |game, rt, object, velocity| {
        let velocity = point(rt, velocity)?;
        change(game, object, |object| object.velocity = turned(velocity, object.direction))
    }),
    unary("getTerrainHeightASL", ARRAY, |game, rt, _, at| Ok(game.world.terrain.height(level(point(rt, at)?)).into())),
    unary("surfaceIsWater", ARRAY, |game, rt, _, at| Ok(game.world.terrain.is_water(level(point(rt, at)?)).into())),
    unary("surfaceNormal", ARRAY, |game, rt, _, at| {
        let normal = game.world.terrain.normal(level(point(rt, at)?));
        vector(rt, normal)
    }),
    nular("worldSize", |game, _, _, _| Ok(game.world.terrain.size.into())),
];

fn datum(game: &Game, at: Point, format: Format) -> f64 {
    match format {
        Asl => 0.0,
        Atl | Agl => game.world.terrain.surface(at),
    }
}

fn give(game: &Game, rt: &mut Runtime, at: Option<Point>, format: Format) -> Outcome<Reply> {
    vector(rt, at.map_or([0.0; 3], |at| raised(at, -datum(game, at, format))))
}

fn get_agl(game: &mut Game, rt: &mut Runtime, _: Value, object: Value) -> Outcome<Reply> {
    let at = locate(game, rt, object)?;
    give(game, rt, at, Agl)
}

fn get_atl(game: &mut Game, rt: &mut Runtime, _: Value, object: Value) -> Outcome<Reply> {
    let at = locate(game, rt, object)?;
    give(game, rt, at, Atl)
}

fn get_asl(game: &mut Game, rt: &mut Runtime, _: Value, object: Value) -> Outcome<Reply> {
    let at = locate(game, rt, object)?;
    give(game, rt, at, Asl)
}

/// A unit that is moved leaves its vehicle.
fn set(game: &mut Game, rt: &mut Runtime, object: Value, at: Value, format: Format) -> Outcome<Reply> {
    let at = point(rt, at)?;
    let at = raised(at, datum(game, at, format));
    super::crews::dismount(game, rt, Value::NIL, object)?;
    change(game, object, |object| object.position = at)
}

fn convert(game: &Game, rt: &mut Runtime, at: Value, from: Format, to: Format) -> Outcome<Reply> {
    let at = point(rt, at)?;
    give(game, rt, Some(raised(at, datum(game, at, from))), to)
}

fn facing(game: &Game, of: Value) -> f64 {
    object(game, of).map_or(0.0, |object| object.direction)
}

fn direction(game: &mut Game, _: &mut Runtime, _: Value, of: Value) -> Outcome<Reply> {
    Ok(facing(game, of).into())
}

fn forwards(game: &mut Game, rt: &mut Runtime, _: Value, of: Value) -> Outcome<Reply> {
    vector(rt, object(game, of).map_or([0.0; 3], |object| turned([0.0, 1.0, 0.0], object.direction)))
}

fn face(game: &mut Game, rt: &mut Runtime, object: Value, forwards: Value) -> Outcome<Reply> {
    let direction = heading([0.0; 3], point(rt, forwards)?);
    change(game, object, |object| object.direction = direction)
}

fn own_velocity(game: &Game, of: Value) -> Point {
    object(game, of).map_or([0.0; 3], |object| turned(object.velocity, -object.direction))
}

fn to_world(game: &Game, rt: &mut Runtime, object: Value, local: Value, format: Format) -> Outcome<Reply> {
    let local = point(rt, local)?;
    let at = locate(game, rt, object)?.map(|from| placed(from, facing(game, object), local));
    give(game, rt, at, format)
}

fn to_model(game: &mut Game, rt: &mut Runtime, object: Value, at: Value) -> Outcome<Reply> {
    let local = turned(offset(place(game, rt, object)?, place(game, rt, at)?), -facing(game, object));
    vector(rt, local)
}

/// The point on the terrain at `[distance, heading]` from a place.
fn step(game: &Game, rt: &mut Runtime, from: Value, list: Value, turn: f64) -> Outcome<Reply> {
    let [away, degrees] = rt.heap.arguments(list, 2)?;
    let at = placed(place(game, rt, from)?, turn + real(degrees)?, [0.0, real(away)?, 0.0]);
    give(game, rt, Some([at[0], at[1], game.world.terrain.surface(at)]), Agl)
}

fn span(game: &Game, rt: &mut Runtime, from: Value, to: Value, measure: fn(Point, Point) -> f64) -> Outcome<f64> {
    Ok(locate(game, rt, from)?.zip(locate(game, rt, to)?).map_or(NOWHERE, |(from, to)| measure(from, to)))
}
