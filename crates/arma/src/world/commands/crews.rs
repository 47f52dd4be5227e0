//! Units in vehicles.

use super::{id, list, object};
use crate::commands::{Command, NOTHING, binary, unary};
use crate::game::Game;
use crate::world::{Object, Seat};
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Outcome, Reply, Runtime, Value};

pub const COMMANDS: &[Command] = &[
    unary("vehicle", OBJECT, |game, _, _, unit| {
        Ok(object(game, unit).and_then(|unit| unit.vehicle).unwrap_or(id(unit)).into())
    }),
    unary("objectParent", OBJECT, |game, _, _, unit| {
        Ok(object(game, unit).and_then(|unit| unit.vehicle).unwrap_or_default().into())
    }),
    unary("crew", OBJECT, |game, rt, _, vehicle| match object(game, vehicle) {
        Some(unit) if unit.class.is_person() => list(rt, vec![vehicle]),
        found => list(rt, found.iter().flat_map(|it| &it.crew).map(|row| row.1.into()).collect()),
    }),
    unary("driver", OBJECT, |game, _, _, vehicle| occupant(game, vehicle, Some(Seat::Driver))),
    unary("gunner", OBJECT, |game, _, _, vehicle| occupant(game, vehicle, Some(Seat::Gunner))),
    unary("commander", OBJECT, |game, _, _, vehicle| occupant(game, vehicle, Some(Seat::Commander))),
    unary("effectiveCommander", OBJECT, |game, _, _, vehicle| occupant(game, vehicle, None)),
    binary(OBJECT, "in", OBJECT, |game, _, unit, vehicle| {
        Ok(object(game, unit).is_some_and(|it| it.vehicle.unwrap_or(id(unit)) == id(vehicle)).into())
    }),
    binary(OBJECT, "moveInDriver", OBJECT, |game, rt, unit, to| board(game, rt, unit, to, Seat::Driver)),
    binary(OBJECT, "moveInGunner", OBJECT, |game, rt, unit, to| board(game, rt, unit, to, Seat::Gunner)),
    binary(OBJECT, "moveInCommander", OBJECT, |game, rt, unit, to| board(game, rt, unit, to, Seat::Commander)),
    binary(OBJECT, "moveInCargo", OBJECT.or(ARRAY), |game, rt, unit, to| board(game, rt, unit, to, Seat::Cargo)),
    binary(OBJECT, "moveInAny", OBJECT.or(ARRAY), |game, rt, unit, vehicle| {
        let vehicle = id(carrier(game, rt, vehicle)?);
        let seats = [Seat::Driver, Seat::Commander, Seat::Gunner, Seat::Cargo];
        Ok(seats.into_iter().any(|seat| game.world.board(id(unit), vehicle, seat)).into())
    }),
    unary("moveOut", OBJECT, dismount),
];

/// A person on foot fills every seat of their own.
fn occupant(game: &Game, vehicle: Value, seat: Option<Seat>) -> Outcome<Reply> {
    let within = |it: &Object| match seat {
        _ if it.class.is_person() => Some(id(vehicle)),
        Some(seat) => it.seated(seat),
        None => it.chief(),
    };
    Ok(object(game, vehicle).and_then(within).unwrap_or_default().into())
}

/// A vehicle, alone or first in an array. Its crew is paid for.
pub fn carrier(game: &Game, rt: &mut Runtime, value: Value) -> Outcome {
    let vehicle = rt.heap.as_items(value).and_then(<[Value]>::first).copied().unwrap_or(value);
    rt.heap.pay(object(game, vehicle).map_or(0, |vehicle| vehicle.crew.len()))?;
    Ok(vehicle)
}

fn board(game: &mut Game, rt: &mut Runtime, unit: Value, vehicle: Value, seat: Seat) -> Outcome<Reply> {
    let vehicle = carrier(game, rt, vehicle)?;
    game.world.board(id(unit), id(vehicle), seat);
    NOTHING
}

pub fn pay_to_leave(game: &Game, rt: &mut Runtime, unit: Value) -> Outcome<()> {
    carrier(game, rt, object(game, unit).and_then(|unit| unit.vehicle).unwrap_or_default().into()).map(drop)
}

pub fn dismount(game: &mut Game, rt: &mut Runtime, _: Value, unit: Value) -> Outcome<Reply> {
    pay_to_leave(game, rt, unit)?;
    game.world.dismount(id(unit));
    NOTHING
}
