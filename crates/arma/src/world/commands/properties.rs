//! Settings that scripts write, read back and wait on. They have no other effect.

use Initial::{Flag, Number, Word};

use super::{TEAM, group_id, id, text};
use crate::commands::{Command, NOTHING, binary, unary};
use crate::game::Game;
use crate::world::{GroupId, Properties};
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Outcome, Reply, Runtime, Type, Value};

enum Initial {
    Number(f32),
    Flag(bool),
    Word(&'static str),
}

pub const COMMANDS: &[Command] = &[
    unary("fuel", OBJECT, |game, rt, _, of| get(game, rt, of, "fuel", Number(1.0))),
    binary(OBJECT, "setFuel", NUMBER, |game, rt, of, value| {
        set(game, rt, of, "fuel", value.number()?.clamp(0.0, 1.0).into())
    }),
    unary("skill", OBJECT, |game, rt, _, of| get(game, rt, of, "skill", Number(0.5))),
    unary("isEngineOn", OBJECT, |game, rt, _, of| get(game, rt, of, "isEngineOn", Flag(false))),
    binary(OBJECT, "engineOn", BOOL, |game, rt, of, value| set(game, rt, of, "isEngineOn", value)),
    unary("stopped", OBJECT, |game, rt, _, of| get(game, rt, of, "stopped", Flag(false))),
    binary(OBJECT, "stop", BOOL, |game, rt, of, value| set(game, rt, of, "stopped", value)),
    unary("unitPos", OBJECT, |game, rt, _, of| get(game, rt, of, "unitPos", Word("Auto"))),
    binary(OBJECT, "setUnitPos", STRING, |game, rt, of, value| set(game, rt, of, "unitPos", value)),
    unary("rank", OBJECT, |game, rt, _, of| get(game, rt, of, "rank", Word("PRIVATE"))),
    binary(OBJECT, "setRank", STRING, |game, rt, of, value| set(game, rt, of, "rank", value)),
    binary(OBJECT, "setUnitRank", STRING, |game, rt, of, value| set(game, rt, of, "rank", value)),
    unary("dynamicSimulationEnabled", TEAM, |game, rt, _, of| {
        get(game, rt, of, "dynamicSimulationEnabled", Flag(false))
    }),
    binary(TEAM, "enableDynamicSimulation", BOOL, |game, rt, of, value| {
        set(game, rt, of, "dynamicSimulationEnabled", value)
    }),
    unary("behaviour", OBJECT, |game, rt, _, of| get(game, rt, group_id(game, of).into(), "behaviour", Word("AWARE"))),
    binary(TEAM, "setBehaviour", STRING, |game, rt, of, value| {
        set(game, rt, group_id(game, of).into(), "behaviour", value)
    }),
    binary(TEAM, "setBehaviourStrong", STRING, |game, rt, of, value| {
        set(game, rt, group_id(game, of).into(), "behaviour", value)
    }),
    unary("combatMode", TEAM, |game, rt, _, of| get(game, rt, group_id(game, of).into(), "combatMode", Word("YELLOW"))),
    binary(TEAM, "setCombatMode", STRING, |game, rt, of, value| {
        set(game, rt, group_id(game, of).into(), "combatMode", value)
    }),
    unary("speedMode", TEAM, |game, rt, _, of| get(game, rt, group_id(game, of).into(), "speedMode", Word("NORMAL"))),
    binary(TEAM, "setSpeedMode", STRING, |game, rt, of, value| {
        set(game, rt, group_id(game, of).into(), "speedMode", value)
    }),
    unary("formation", TEAM, |game, rt, _, of| get(game, rt, group_id(game, of).into(), "formation", Word("WEDGE"))),
    binary(TEAM, "setFormation", STRING, |game, rt, of, value| {
        set(game, rt, group_id(game, of).into(), "formation", value)
    }),
    binary(OBJECT, "setSkill", NUMBER, |game, rt, of, value| set(game, rt, of, "skill", value)),
    // Sub-skills are not kept.
    binary(OBJECT, "setSkill", ARRAY, |_, _, _, _| NOTHING),
];

fn properties(game: &mut Game, of: Value) -> Option<&mut Properties> {
    if of.is(Type::Group) {
        game.world.group_mut(GroupId(of.id())).map(|group| &mut group.properties)
    } else {
        game.world.object_mut(id(of)).map(|object| &mut object.properties)
    }
}

/// A null gives zero, false or the empty string.
fn get(game: &mut Game, rt: &mut Runtime, of: Value, name: &str, initial: Initial) -> Outcome<Reply> {
    let found = properties(game, of).map(|properties| properties.get(name).map(|value| rt.unpack(value)));
    match (found.flatten(), initial) {
        (Some(value), _) => Ok(value.into()),
        (None, Number(number)) => Ok(found.map_or(0.0, |_| number).into()),
        (None, Flag(truth)) => Ok((truth && found.is_some()).into()),
        (None, Word(word)) => text(rt, found.map_or("", |_| word)),
    }
}

fn set(game: &mut Game, rt: &mut Runtime, of: Value, name: &'static str, value: Value) -> Outcome<Reply> {
    let value = rt.pack(value, |_| false)?;
    if let Some(properties) = properties(game, of) {
        properties.set(name, value);
    }
    NOTHING
}
