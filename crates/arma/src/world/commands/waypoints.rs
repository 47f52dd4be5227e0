//! Waypoints, which scripts name as `[group, number]`.

use super::{TEAM, arguments_or_unknown, group_id, list, place, real, text, vector};
use crate::commands::{Command, NOTHING, binary, unary};
use crate::game::Game;
use crate::world::{GroupId, Waypoint, shortened};
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Outcome, Reply, Runtime, Value, steps};

pub const COMMANDS: &[Command] = &[
    binary(TEAM, "addWaypoint", ARRAY, |game, rt, of, given| {
        let ([at, _radius, before], group) = (rt.heap.arguments(given, 1)?, group_id(game, of));
        let waypoint = Waypoint::new(game.world.terrain.over_surface(place(game, rt, at)?));
        let before = before.as_number().filter(|number| *number >= 0.0).map(|number| number as usize);
        rt.count_steps(steps::ENTITY)?;
        rt.heap.charge(Waypoint::BYTES);
        let number = game.world.add_waypoint(group, waypoint, before);
        list(rt, vec![group.into(), number.into()])
    }),
    unary("waypoints", TEAM, |game, rt, _, of| {
        let id = group_id(game, of);
        let count = game.world.group(id).map_or(0, |group| group.route.as_ref().map_or(1, |it| it.waypoints.len()));
        let names = (0..count).map(|number| rt.heap.new_array(&[id.into(), number.into()])).collect();
        list(rt, names)
    }),
    unary("currentWaypoint", TEAM, |game, _, _, of| {
        Ok(game
            .world
            .group(group_id(game, of))
            .map_or(0, |group| group.route.as_ref().map_or(1, |it| it.current))
            .into())
    }),
    binary(TEAM, "setCurrentWaypoint", ARRAY, |game, rt, _, name| {
        let (group, number) = named(game, rt, name)?;
        game.world.route_mut(group).into_iter().for_each(|route| route.current = number.min(route.waypoints.len()));
        NOTHING
    }),
    unary("deleteWaypoint", ARRAY, |game, rt, _, name| {
        let (group, number) = named(game, rt, name)?;
        if let Some(route) = game.world.route_mut(group).filter(|route| number < route.waypoints.len()) {
            rt.count_steps(route.waypoints.len() as u64)?;
            route.waypoints.remove(number);
            route.current -= usize::from(number < route.current);
        }
        NOTHING
    }),
    binary(ARRAY, "setWaypointType", STRING, |game, rt, name, kind| {
        let kind = shortened(rt.heap.text(kind)?).to_ascii_uppercase();
        change(game, rt, name, |it| it.kind = kind)
    }),
    unary("waypointType", ARRAY, |game, rt, _, name| {
        let kind = find(game, rt, name)?.map(|it| it.kind.clone()).unwrap_or_default();
        text(rt, &kind)
    }),
    binary(ARRAY, "setWaypointPosition", ARRAY, |game, rt, name, given| {
        let [at] = arguments_or_unknown(rt, given, 1)?;
        let position = game.world.terrain.over_surface(place(game, rt, at)?);
        change(game, rt, name, |it| it.position = position)
    }),
    unary("waypointPosition", ARRAY, position),
    unary("getWPPos", ARRAY, position),
    binary(ARRAY, "setWaypointCompletionRadius", NUMBER, |game, rt, name, metres| {
        let radius = real(metres)?;
        change(game, rt, name, |it| it.radius = radius)
    }),
    binary(ARRAY, "setWaypointStatements", ARRAY, |game, rt, name, given| {
        rt.hand_over(given);
        let [condition, statement] = rt.heap.arguments(given, 2)?;
        let statements = [rt.heap.text(condition)?, rt.heap.text(statement)?].map(|it| (it.clone(), rt.current_span()));
        change(game, rt, name, |it| it.statements = statements)
    }),
];

fn named(game: &Game, rt: &Runtime, name: Value) -> Outcome<(GroupId, usize)> {
    let [group, number] = arguments_or_unknown(rt, name, 2)?;
    Ok((group_id(game, group), usize::try_from(number.index()?).unwrap_or(usize::MAX)))
}

fn find<'a>(game: &'a Game, rt: &Runtime, name: Value) -> Outcome<Option<&'a Waypoint>> {
    let (group, number) = named(game, rt, name)?;
    Ok(game.world.group(group).and_then(|group| group.route.as_ref()?.waypoints.get(number)))
}

fn change(game: &mut Game, rt: &Runtime, name: Value, apply: impl FnOnce(&mut Waypoint)) -> Outcome<Reply> {
    let (group, number) = named(game, rt, name)?;
    game.world.route_mut(group).and_then(|route| route.waypoints.get_mut(number)).map(apply);
    NOTHING
}

fn position(game: &mut Game, rt: &mut Runtime, _: Value, name: Value) -> Outcome<Reply> {
    let position = find(game, rt, name)?.map_or([0.0; 3], |it| it.position);
    vector(rt, position)
}
