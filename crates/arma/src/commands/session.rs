//! Where the code runs. The mission is hosted by a player, so its machine is both the server and a client.

use ecow::eco_format;

use super::{Command, NOTHING, nular, unary};
use crate::game::Game;
use crate::remote::{net_id, network_id};
use crate::world::commands::id;
use crate::world::{GroupId, ObjectId};
use tickscope_model::scenario::Machine;
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Outcome, Reply, Runtime, Type, Value};

pub const COMMANDS: &[Command] = &[
    nular("player", |_, _, _, _| Ok(Game::PLAYER.into())),
    nular("isServer", |game, _, _, _| Ok((game.running.machine == Machine::Server).into())),
    nular("hasInterface", yes),
    nular("isMultiplayer", yes),
    nular("isGameFocused", yes),
    nular("isDedicated", no),
    nular("isMultiplayerSolo", no),
    nular("isGamePaused", no),
    nular("didJIP", no),
    nular("isRemoteExecutedJIP", no),
    nular("is3DEN", no),
    nular("clientOwner", |game, _, _, _| Ok(network_id(game.running.machine).into())),
    nular("getClientStateNumber", |_, _, _, _| Ok(10_u32.into())),
    nular("getClientState", |_, rt, _, _| Ok(rt.heap.new_string("BRIEFING READ")?.into())),
    nular("profileName", |_, rt, _, _| Ok(rt.heap.new_string("Player")?.into())),
    unary("getPlayerUID", OBJECT, |game, rt, _, unit| {
        let is_player = game.world.object(id(unit)).is_some_and(|unit| unit.is_player);
        Ok(rt.heap.new_string(if is_player { eco_format!("{:017}", unit.id()) } else { "".into() })?.into())
    }),
    // The unit becomes a player's character, but `player` stays who it was.
    unary("selectPlayer", OBJECT, |game, _, _, unit| {
        if let Some(unit) = game.world.object_mut(id(unit)).filter(|unit| unit.class.is_person()) {
            unit.is_player = true;
        }
        NOTHING
    }),
    // Every machine has a `player` of its own, and here they are all the same object.
    unary("local", OBJECT.or(GROUP), |game, _, _, thing| {
        Ok((thing == Game::PLAYER || owner(game, thing) == Some(network_id(game.running.machine))).into())
    }),
    unary("owner", OBJECT, owner_id),
    unary("groupOwner", GROUP, owner_id),
    unary("netId", OBJECT.or(GROUP), |game, rt, _, thing| {
        Ok(rt.heap.new_string(owner(game, thing).map_or("0:0".into(), |_| net_id(thing)))?.into())
    }),
    unary("objectFromNetId", STRING, |_, rt, _, text| Ok(ObjectId(from_net_id(rt, text, 0)?).into())),
    unary("groupFromNetId", STRING, |_, rt, _, text| Ok(GroupId(from_net_id(rt, text, 1)?).into())),
];

fn yes(_: &mut Game, _: &mut Runtime, _: Value, _: Value) -> Outcome<Reply> {
    Ok(true.into())
}

fn no(_: &mut Game, _: &mut Runtime, _: Value, _: Value) -> Outcome<Reply> {
    Ok(false.into())
}

/// A machine's id. Headless clients come after the client, and a group goes to one with its leader.
fn owner(game: &Game, thing: Value) -> Option<u32> {
    let (machine, unit) = if thing.is(Type::Group) {
        (game.world.group(GroupId(thing.id()))?.owner, game.world.leader(GroupId(thing.id())))
    } else {
        (game.world.object(id(thing))?.owner, id(thing))
    };
    Some(match game.world.object(unit).map_or(0, |unit| unit.headless_client) {
        0 => network_id(machine),
        number => network_id(Machine::Client) + number,
    })
}

/// Only the server is told.
fn owner_id(game: &mut Game, _: &mut Runtime, _: Value, thing: Value) -> Outcome<Reply> {
    Ok(owner(game, thing).filter(|_| game.running.machine == Machine::Server).unwrap_or(0).into())
}

fn from_net_id(rt: &Runtime, text: Value, parity: u32) -> Outcome<u32> {
    let number = rt
        .heap
        .text(text)?
        .strip_prefix("2:")
        .filter(|number| number.len() <= 32)
        .and_then(|number| number.parse::<u32>().ok());
    Ok(number.filter(|number| number % 2 == parity).map_or(0, |number| number / 2))
}
