//! Locations. We have no real map, so there are only a few towns, which the seed lays out.

use ecow::eco_format;

use super::{elements, list, place, real, text, vector};
use crate::commands::{Command, unary};
use crate::game::Game;
use crate::world::geometry::distance_2d;
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Outcome, Reply, Runtime, Type, Value};

const KINDS: [&str; 3] = ["NameCityCapital", "NameCity", "NameVillage"];
/// Of each town, in metres.
const HALF_WIDTH: f64 = 200.0;

pub const COMMANDS: &[Command] = &[
    unary("nearestLocations", ARRAY, |game, rt, _, given| {
        let [centre, kinds, radius] = rt.heap.arguments(given, 3)?;
        let found = nearest(game, rt, centre, kinds, real(radius)?)?;
        list(rt, found)
    }),
    unary("nearestLocation", ARRAY, |game, rt, _, given| {
        let [centre, kind] = rt.heap.arguments(given, 2)?;
        let found = nearest(game, rt, centre, kind, f64::INFINITY)?;
        Ok(found.first().copied().unwrap_or(Value::handle(Type::Location, 0)).into())
    }),
    unary("locationPosition", LOCATION, position),
    unary("position", LOCATION, position),
    unary("getPos", LOCATION, position),
    unary("text", LOCATION, name),
    unary("name", LOCATION, name),
    unary("className", LOCATION, name),
    unary("type", LOCATION, |_, rt, _, town| text(rt, if town.id() == 0 { "" } else { kind_of(town.id()) })),
    unary("size", LOCATION, |_, rt, _, _| list(rt, vec![HALF_WIDTH.into(); 2])),
];

/// The first is the capital, and every third after it a city.
fn kind_of(number: u32) -> &'static str {
    KINDS[if number == 1 { 0 } else { 1 + usize::from(number % 3 != 1) }]
}

fn nearest(game: &Game, rt: &mut Runtime, centre: Value, kinds: Value, radius: f64) -> Outcome<Vec<Value>> {
    let (centre, kinds) = (place(game, rt, centre)?, elements(rt, kinds)?);
    let is_wanted = |number: u32| {
        let mut names = kinds.iter().filter_map(|kind| rt.heap.as_text(*kind));
        kinds.is_empty() || names.any(|name| name.is_empty() || name.eq_ignore_ascii_case(kind_of(number)))
    };
    let towns = (1..).zip(game.world.terrain.towns()).map(|(number, at)| (distance_2d(centre, at), number));
    let mut towns: Vec<_> = towns.filter(|(away, number)| *away <= radius && is_wanted(*number)).collect();
    towns.sort_by(|one, other| one.0.total_cmp(&other.0));
    let found: Vec<_> = towns.into_iter().map(|(_, number)| Value::handle(Type::Location, number)).collect();
    found.iter().for_each(|town| rt.heap.handles.open(*town, eco_format!("Location Town {}", town.id())));
    rt.count_steps(64 * (1 + kinds.len() as u64)).map(|()| found)
}

fn position(game: &mut Game, rt: &mut Runtime, _: Value, town: Value) -> Outcome<Reply> {
    vector(rt, game.world.terrain.towns().nth((town.id() as usize).wrapping_sub(1)).unwrap_or_default())
}

fn name(_: &mut Game, rt: &mut Runtime, _: Value, town: Value) -> Outcome<Reply> {
    text(rt, &if town.id() == 0 { "".into() } else { eco_format!("Town {}", town.id()) })
}
