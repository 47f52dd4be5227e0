//! Looking for somewhere to put things: roads, and level or empty ground. Missions try these in loops until one is found.

use super::{PLACE, id, list, place, real, vector};
use crate::commands::{Command, binary, stand_in};
use crate::game::Game;
use crate::world::Object;
use crate::world::geometry::{Point, distance_2d, level};
use crate::world::towns::ROAD;
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Outcome, Reply, Runtime, Value, steps};

/// How many places `findEmptyPosition` tries, and the room that it leaves around each, in metres.
const TRIES: u32 = 8;
const ROOM: f64 = 3.0;

pub const COMMANDS: &[Command] = &[
    // A real map has far more roads than our towns do, so finding none proves nothing.
    binary(PLACE, "nearRoads", NUMBER, |game, rt, centre, radius| {
        let centre = place(game, rt, centre)?;
        let roads = within(game, rt, centre, real(radius)?, |it| it.is_of_map && it.class.name == ROAD)?;
        if roads.is_empty() || rt.has_given_result("nearRoads") {
            stand_in(game, rt, "nearRoads")
        } else {
            list(rt, roads)
        }
    }),
    binary(ARRAY, "isFlatEmpty", ARRAY, is_flat_empty),
    binary(ARRAY, "findEmptyPosition", ARRAY, |game, rt, centre, given| {
        let ([least, most], [x, y, _]) = (rt.heap.arguments(given, 2)?, place(game, rt, centre)?);
        let (least, most) = (real(least)?, real(most)?);
        for turn in 0..TRIES {
            let (away, angle) = (least + (most - least).max(0.0) * f64::from(turn) / f64::from(TRIES), f64::from(turn));
            let at = [x + away * libm::sin(angle), y + away * libm::cos(angle), 0.0];
            if !game.world.terrain.is_water(level(at)) && within(game, rt, at, ROOM, is_obstacle)?.is_empty() {
                return vector(rt, at);
            }
        }
        list(rt, Vec::new())
    }),
];

/// It gives the place in ASL, or an empty array. A negative distance or gradient is not tested, and the shore never is.
fn is_flat_empty(game: &mut Game, rt: &mut Runtime, at: Value, given: Value) -> Outcome<Reply> {
    let [room, _mode, gradient, _radius, ground, _shore, ignored] = rt.heap.arguments(given, 0)?;
    let ([x, y, _], terrain) = (place(game, rt, at)?, game.world.terrain);
    let (room, gradient, ground) = (real(room.or(-1.0_f32))?, real(gradient.or(-1.0_f32))?, real(ground)?);
    let is_right_ground = ground < 0.0 || terrain.is_water([x, y]) == (ground > 1.0);
    let is_level = gradient < 0.0 || libm::tan(terrain.slope_degrees([x, y]).to_radians()) <= gradient;
    let is_empty = within(game, rt, [x, y, 0.0], room, is_obstacle)?.into_iter().all(|it| id(it) == id(ignored));
    if is_right_ground && is_level && is_empty {
        vector(rt, terrain.above_surface([x, y, 0.0]))
    } else {
        list(rt, Vec::new())
    }
}

fn is_obstacle(object: &Object) -> bool {
    !object.class.is_logic() && object.extent.is_none() && object.class.name != ROAD
}

fn within(
    game: &Game,
    rt: &mut Runtime,
    centre: Point,
    radius: f64,
    wanted: fn(&Object) -> bool,
) -> Outcome<Vec<Value>> {
    rt.count_steps(steps::ENTITY)?;
    rt.heap.pay(game.world.object_count())?;
    let found = game.world.objects().filter(|(_, it)| distance_2d(centre, it.position) <= radius && wanted(it));
    Ok(found.map(|(id, _)| id.into()).collect())
}
