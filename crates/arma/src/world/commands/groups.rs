//! Sides, groups and knowledge.

use super::{TEAM, arguments_or_unknown, elements, flag, group_id, id, list, object, text};
use crate::commands::{Command, NOTHING, binary, nular, unary};
use crate::game::Game;
use crate::world::{GroupId, ObjectId, Side, shortened};
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Outcome, Reply, Runtime, Type, Value, steps};

/// Sides that like each other less than this are enemies.
const FRIENDSHIP: f32 = 0.6;

pub const COMMANDS: &[Command] = &[
    nular("west", |_, _, _, _| Ok(Side::West.into())),
    nular("blufor", |_, _, _, _| Ok(Side::West.into())),
    nular("east", |_, _, _, _| Ok(Side::East.into())),
    nular("opfor", |_, _, _, _| Ok(Side::East.into())),
    nular("independent", |_, _, _, _| Ok(Side::Independent.into())),
    nular("resistance", |_, _, _, _| Ok(Side::Independent.into())),
    nular("civilian", |_, _, _, _| Ok(Side::Civilian.into())),
    nular("sideUnknown", |_, _, _, _| Ok(Side::Unknown.into())),
    nular("sideEnemy", |_, _, _, _| Ok(Side::Enemy.into())),
    nular("sideFriendly", |_, _, _, _| Ok(Side::Friendly.into())),
    nular("sideLogic", |_, _, _, _| Ok(Side::Logic.into())),
    nular("sideEmpty", |_, _, _, _| Ok(Side::Empty.into())),
    nular("sideAmbientLife", |_, _, _, _| Ok(Side::AmbientLife.into())),
    nular("playerSide", |game, _, _, _| Ok(group_side(game, game.role.player.into()).into())),
    unary("side", TEAM, |game, _, _, of| Ok(side(game, of).into())),
    binary(SIDE, "countSide", ARRAY, |game, rt, wanted, units| {
        Ok(elements(rt, units)?.into_iter().filter(|unit| side(game, *unit) == Side::of(wanted)).count().into())
    }),
    binary(SIDE, "getFriend", SIDE, |game, _, side, other| {
        Ok(u32::from(!game.world.is_hostile(Side::of(side), Side::of(other))).into())
    }),
    binary(SIDE, "setFriend", ARRAY, |game, rt, side, list| {
        let [other, liking] = rt.heap.arguments(list, 2)?;
        game.world.set_hostile(Side::of(side), Side::of(other), liking.number()? < FRIENDSHIP);
        NOTHING
    }),
    unary("createGroup", SIDE.or(ARRAY), |game, rt, _, given| {
        let [side, tidy] =
            if given.is(Type::Array) { arguments_or_unknown(rt, given, 1)? } else { [given, Value::NIL] };
        let tidy = flag(tidy, false)?;
        rt.count_steps(steps::ENTITY)?;
        let id = game.world.add_group(&mut rt.heap, Side::of(side), game.role.id);
        game.world.group_mut(id).into_iter().for_each(|group| group.is_deleted_when_empty = tidy);
        Ok(id.into())
    }),
    unary("deleteGroup", GROUP, |game, rt, _, group| {
        let group = paid_group(game, rt, group)?;
        game.world.delete_group(&mut rt.heap, group);
        NOTHING
    }),
    binary(GROUP, "deleteGroupWhenEmpty", BOOL, |game, _, group, tidy| {
        if let Some(group) = game.world.group_mut(GroupId(group.id())) {
            group.is_deleted_when_empty = tidy.boolean()?;
        }
        NOTHING
    }),
    unary("group", OBJECT, |game, _, _, unit| Ok(group_id(game, unit).into())),
    unary("units", TEAM, |game, rt, _, of| {
        let group = paid_group(game, rt, of)?;
        list(rt, game.world.members(group).map(Value::from).collect())
    }),
    unary("units", SIDE, |game, rt, _, side| {
        rt.count_steps(steps::LOOK_UP * game.world.object_count() as u64)?;
        super::searches::select(game, rt, &|id, it| {
            it.is_alive() && it.group.0 != 0 && group_side(game, id.into()) == Side::of(side)
        })
    }),
    unary("leader", TEAM, |game, rt, _, of| Ok(game.world.leader(paid_group(game, rt, of)?).into())),
    binary(GROUP, "selectLeader", OBJECT, |game, _, group, unit| {
        let is_member = group_id(game, unit).0 == group.id();
        if let Some(group) = game.world.group_mut(GroupId(group.id())).filter(|_| is_member) {
            group.chosen_leader = id(unit);
        }
        NOTHING
    }),
    binary(ARRAY, "join", TEAM, join),
    binary(ARRAY, "joinSilent", TEAM, join),
    nular("allGroups", |game, rt, _, _| list(rt, game.world.groups().map(|(id, _)| id.into()).collect())),
    unary("groups", SIDE, |game, rt, _, side| {
        let groups = groups_of(game, rt, Side::of(side))?;
        list(rt, groups.into_iter().map(Value::from).collect())
    }),
    unary("groupId", GROUP, |game, rt, _, group| {
        text(rt, game.world.group(GroupId(group.id())).map_or("", |group| &group.name))
    }),
    binary(TEAM, "setGroupId", ARRAY, rename),
    binary(TEAM, "setGroupIdGlobal", ARRAY, rename),
    binary(TEAM, "reveal", OBJECT.or(ARRAY), reveal),
    binary(TEAM, "forgetTarget", OBJECT, |game, rt, who, target| {
        let group = paid_group(game, rt, who)?;
        game.world.forget_target(group, id(target));
        NOTHING
    }),
    binary(TEAM, "knowsAbout", OBJECT, |game, rt, who, target| {
        Ok(game.world.knowledge(paid_group(game, rt, who)?, id(target)).into())
    }),
    binary(SIDE, "knowsAbout", OBJECT, |game, rt, side, target| {
        Ok(side_knowledge(game, rt, Side::of(side), id(target))?.into())
    }),
];

pub fn pay_for_group(game: &Game, rt: &mut Runtime, id: GroupId) -> Outcome<()> {
    rt.heap.pay(game.world.group(id).map_or(0, |group| group.units.len() + group.known.len()))
}

fn paid_group(game: &Game, rt: &mut Runtime, of: Value) -> Outcome<GroupId> {
    let id = group_id(game, of);
    pay_for_group(game, rt, id).map(|()| id)
}

fn side(game: &Game, of: Value) -> Side {
    if of.is(Type::Group) { group_side(game, of) } else { game.world.side_of(id(of)) }
}

fn group_side(game: &Game, of: Value) -> Side {
    game.world.group(group_id(game, of)).map_or(Side::Unknown, |group| group.side)
}

fn groups_of(game: &Game, rt: &mut Runtime, side: Side) -> Outcome<Vec<GroupId>> {
    rt.heap.pay(game.world.groups().len())?;
    Ok(game.world.groups().filter(|(_, group)| group.side == side).map(|(id, _)| id).collect())
}

/// Units that join `grpNull` get a new group.
fn join(game: &mut Game, rt: &mut Runtime, units: Value, to: Value) -> Outcome<Reply> {
    let mut group = group_id(game, to);
    for unit in elements(rt, units)? {
        if object(game, unit).is_some_and(|unit| unit.class.is_person() || unit.class.is_logic()) {
            paid_group(game, rt, unit)?;
            if group.0 == 0 {
                group = game.world.add_group(&mut rt.heap, group_side(game, unit), game.role.id);
            }
            game.world.join(&mut rt.heap, id(unit), group);
        }
    }
    NOTHING
}

fn rename(game: &mut Game, rt: &mut Runtime, of: Value, list: Value) -> Outcome<Reply> {
    let ([name], id) = (arguments_or_unknown(rt, list, 1)?, group_id(game, of));
    if let Some(group) = game.world.group_mut(id) {
        group.name = shortened(rt.heap.text(name)?);
        rt.heap.handles.open(id.into(), group.label());
    }
    NOTHING
}

/// With no level given, the group learns what its side knows, or else 1.
fn reveal(game: &mut Game, rt: &mut Runtime, who: Value, what: Value) -> Outcome<Reply> {
    let [target, level] = if what.is(Type::Array) { arguments_or_unknown(rt, what, 2)? } else { [what, Value::NIL] };
    let level = if level.is_nil() {
        Some(side_knowledge(game, rt, group_side(game, who), id(target))?).filter(|level| *level > 0.0).unwrap_or(1.0)
    } else {
        level.number()?
    };
    let group = paid_group(game, rt, who)?;
    rt.heap.charge(8);
    game.world.reveal(group, id(target), level);
    NOTHING
}

fn side_knowledge(game: &mut Game, rt: &mut Runtime, side: Side, target: ObjectId) -> Outcome<f32> {
    let (knowledge, groups_asked) = game.world.side_knowledge(side, target);
    rt.count_steps(steps::LOOK_UP * groups_asked as u64).map(|()| knowledge)
}
