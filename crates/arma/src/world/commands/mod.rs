//! The world's commands, and the ways in which they read their operands.

mod calendar;
mod creation;
mod crews;
mod groups;
mod markers;
mod positions;
mod properties;
mod searches;
mod sites;
mod spawning;
mod state;
mod towns;
mod waypoints;

use ecow::EcoString;

use super::geometry::Point;
use super::{GroupId, Object, ObjectId, shortened};
use crate::commands::{Command, NOTHING};
use crate::game::Game;
use tickscope_base::diagnostic::Severity;
use tickscope_sqf::data::Types;
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Fault, Outcome, Reply, Runtime, Type, Value, steps};

pub use spawning::FUNCTIONS;

pub fn all() -> Vec<Command> {
    let things = [creation::COMMANDS, crews::COMMANDS, groups::COMMANDS, state::COMMANDS, properties::COMMANDS];
    let places = [calendar::COMMANDS, markers::COMMANDS, positions::COMMANDS, searches::COMMANDS];
    let others = [sites::COMMANDS, spawning::COMMANDS, towns::COMMANDS, waypoints::COMMANDS];
    [things.concat(), places.concat(), others.concat()].concat()
}

const PLACE: Types = OBJECT.or(ARRAY);
const TEAM: Types = OBJECT.or(GROUP);

/// Anything but an object is null.
pub fn id(value: Value) -> ObjectId {
    ObjectId(if value.is(Type::Object) { value.id() } else { 0 })
}

/// A group, or a unit's or a vehicle's. Anything else is null.
pub fn group_id(game: &Game, value: Value) -> GroupId {
    if value.is(Type::Group) {
        return GroupId(value.id());
    }
    let group = game.world.spokesman(id(value)).map(|object| object.group);
    group.filter(|group| game.world.group(*group).is_some()).unwrap_or_default()
}

fn object(game: &Game, value: Value) -> Option<&Object> {
    game.world.object(id(value))
}

/// False for a null object.
fn test(game: &Game, value: Value, holds: fn(&Object) -> bool) -> Outcome<Reply> {
    Ok(object(game, value).is_some_and(holds).into())
}

/// Does nothing to a null object.
fn change(game: &mut Game, value: Value, apply: impl FnOnce(&mut Object)) -> Outcome<Reply> {
    game.world.object_mut(id(value)).map(apply);
    NOTHING
}

/// A class's name, with the work of guessing its family counted.
fn class_name(rt: &mut Runtime, name: Value) -> Outcome<EcoString> {
    let name = shortened(rt.heap.text(name)?);
    rt.count_steps(steps::CLASS_BYTE * (4 + name.len() as u64)).map(|()| name)
}

pub fn real(value: Value) -> Outcome<f64> {
    Ok(value.or(0_u32).number()?.into())
}

fn flag(value: Value, default: bool) -> Outcome<bool> {
    value.or(default).boolean()
}

/// Two or three numbers.
fn point(rt: &mut Runtime, value: Value) -> Outcome<Point> {
    match *rt.heap.items(value)? {
        [x, y] => Ok([real(x)?, real(y)?, 0.0]),
        [x, y, z] => Ok([real(x)?, real(y)?, real(z)?]),
        // The game stops here, but an empty array is what a stand-in gives in place of a position.
        [] => {
            let warning = Fault::new("An empty position was read as [0,0,0]");
            rt.report(Severity::Warning, warning.with_hint("If it comes from a stand-in, give that a result."));
            Ok([0.0; 3])
        }
        ref items => Err(Fault::wrong_count(items.len(), 3)),
    }
}

/// Where an object, a group's leader or an AGL position is, in ASL. `None` for a null.
fn locate(game: &Game, rt: &mut Runtime, value: Value) -> Outcome<Option<Point>> {
    let world = &game.world;
    let id = match value.kind() {
        Type::Object => id(value),
        Type::Group => world.leader(GroupId(value.id())),
        Type::Location => return Ok(world.town(value.id())),
        Type::Unknown => return Ok(None),
        _ => return Ok(Some(world.terrain.above_surface(point(rt, value)?))),
    };
    Ok(world.object(id).map(|object| world.position(object)))
}

/// A null is at the origin.
pub fn place(game: &Game, rt: &mut Runtime, value: Value) -> Outcome<Point> {
    Ok(locate(game, rt, value)?.unwrap_or_default())
}

fn vector(rt: &mut Runtime, point: Point) -> Outcome<Reply> {
    // Adding zero keeps "-0" out of what scripts print.
    Ok(rt.heap.new_array(&point.map(|part| Value::from(part + 0.0))).into())
}

fn text(rt: &mut Runtime, text: &str) -> Outcome<Reply> {
    Ok(rt.heap.new_string(text)?.into())
}

pub fn list(rt: &mut Runtime, items: Vec<Value>) -> Outcome<Reply> {
    Ok(rt.heap.adopt_array(items)?.into())
}

/// The arguments of a command that is often given a stand-in's result. An empty list reads as unknown values.
pub fn arguments_or_unknown<const N: usize>(rt: &Runtime, list: Value, required: usize) -> Outcome<[Value; N]> {
    if rt.heap.items(list)?.is_empty() { Ok([Value::UNKNOWN; N]) } else { rt.heap.arguments(list, required) }
}

/// An array's elements, paid for, or a lone value as a list of one.
fn elements(rt: &mut Runtime, value: Value) -> Outcome<Vec<Value>> {
    let items = rt.heap.as_items(value).map_or_else(|| vec![value], <[Value]>::to_vec);
    rt.heap.pay(items.len())?;
    Ok(items)
}
