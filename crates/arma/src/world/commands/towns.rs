//! Locations, which here are only the towns.

use ecow::eco_format;

use super::{elements, list, place, real, text, vector};
use crate::commands::{Command, unary};
use crate::game::Game;
use crate::world::geometry::distance_2d;
use crate::world::towns::{HALF_WIDTH, kind_of, name_of};
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Outcome, Reply, Runtime, Type, Value};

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

fn nearest(game: &Game, rt: &mut Runtime, centre: Value, kinds: Value, radius: f64) -> Outcome<Vec<Value>> {
    let (centre, kinds) = (place(game, rt, centre)?, elements(rt, kinds)?);
    let is_wanted = |number: u32| {
        let mut names = kinds.iter().filter_map(|kind| rt.heap.as_text(*kind));
        kinds.is_empty() || names.any(|name| name.is_empty() || name.eq_ignore_ascii_case(kind_of(number)))
    };
    let towns = (1..).zip(&*game.world.towns).map(|(number, at)| (distance_2d(centre, *at), number));
    let mut towns: Vec<_> = towns.filter(|(away, number)| *away <= radius && is_wanted(*number)).collect();
    towns.sort_by(|one, other| one.0.total_cmp(&other.0));
    let found: Vec<_> = towns.into_iter().map(|(_, number)| Value::handle(Type::Location, number)).collect();
    found.iter().for_each(|town| rt.heap.handles.open(*town, eco_format!("Location {}", name_of(town.id()))));
    rt.count_steps((52 + game.world.towns.len() as u64) * (1 + kinds.len() as u64)).map(|()| found)
}

fn position(game: &mut Game, rt: &mut Runtime, _: Value, town: Value) -> Outcome<Reply> {
    vector(rt, game.world.town(town.id()).unwrap_or_default())
}

fn name(_: &mut Game, rt: &mut Runtime, _: Value, town: Value) -> Outcome<Reply> {
    text(rt, &if town.id() == 0 { "".into() } else { name_of(town.id()) })
}
