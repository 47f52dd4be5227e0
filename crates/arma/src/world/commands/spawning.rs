//! The command and the library functions that make whole groups and crews.

use ecow::{EcoString, eco_format};

use super::{class_name, elements, group_id, id, place, real};
use crate::commands::{Command, Function, binary, parameters, unary};
use crate::game::Game;
use crate::world::geometry::Point;
use crate::world::{Class, GroupId, Object, ObjectId, Side};
use tickscope_base::diagnostic::Severity;
use tickscope_sqf::cost::USUAL_COUNT;
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Fault, Outcome, Reply, Runtime, Type, Value, steps};

/// Between the places of two units of a new group.
const METRES_APART: f64 = 3.0;
/// The least at which a spawned aircraft starts, in metres.
const FLYING_HEIGHT: f64 = 50.0;

pub const COMMANDS: &[Command] = &[
    unary("createVehicleCrew", OBJECT, create_crew),
    binary(GROUP.or(SIDE), "createVehicleCrew", OBJECT, create_crew),
];

pub const FUNCTIONS: &[Function] = &[
    Function { name: "BIS_fnc_spawnGroup", run: spawn_group },
    Function { name: "BIS_fnc_spawnVehicle", run: spawn_vehicle },
    Function {
        name: "BIS_fnc_spawnCrew",
        run: |game, rt, this| {
            let [vehicle, group] = parameters(rt, this);
            let (vehicle, group) = (vehicle.expect(Type::Object)?, group.expect(Type::Group)?);
            let crew = add_crew(game, rt, id(vehicle), GroupId(group.id()))?;
            super::list(rt, crew)
        },
    },
];

/// Without an `owner` the crew joins those who are aboard, or else is of the vehicle's own side.
fn create_crew(game: &mut Game, rt: &mut Runtime, owner: Value, vehicle: Value) -> Outcome<Reply> {
    let Some(class) = super::object(game, vehicle).map(|it| it.class.clone()).filter(|it| !it.is_person()) else {
        return Ok(GroupId(0).into());
    };
    let group = match group_id(game, vehicle) {
        _ if !owner.is_nil() => group_of(game, rt, owner)?,
        GroupId(0) => {
            let side = side_of_maker(rt, &class);
            new_group(game, rt, side)?
        }
        aboard => aboard,
    };
    let crew = add_crew(game, rt, id(vehicle), group)?;
    rt.pay_for_size(crew.len() as f64, None);
    Ok(group.into())
}

fn spawn_group(game: &mut Game, rt: &mut Runtime, this: Value) -> Outcome<Reply> {
    let [at, side, members] = parameters(rt, this);
    let ([x, y, z], side) = (place(game, rt, at)?, Side::of(side.expect(Type::Side)?));
    let classes = classes_of(game, rt, members, side)?;
    let group = new_group(game, rt, side)?;
    for (index, name) in classes.into_iter().enumerate() {
        let (class, at) = (Class::guess(name.clone()), [x + METRES_APART * index as f64, y, z]);
        if class.is_vehicle() {
            let vehicle = add_vehicle(game, rt, class, at)?;
            add_crew(game, rt, vehicle, group)?;
        } else {
            let unit = add(game, rt, Class::unit(name), at)?;
            game.world.join(&mut rt.heap, unit, group);
        }
    }
    Ok(group.into())
}

/// A group is given as a list of classes, a number of units or a class of `CfgGroups`.
fn classes_of(game: &Game, rt: &mut Runtime, members: Value, side: Side) -> Outcome<Vec<EcoString>> {
    if let Some(count) = members.as_number() {
        // The limit on steps refuses an endless number before the list takes any memory.
        rt.count_steps(steps::ENTITY * u64::from(count as u32))?;
        return Ok(vec![soldier_of(side); count as usize]);
    }
    let known = match members.kind() {
        Type::Config => game.classes_in_group(members),
        Type::Unknown => None,
        _ if rt.is_placeholder(members) => None,
        _ => {
            let names = elements(rt, members.expect(Type::Array)?)?.into_iter();
            let class = |name: Value| if name.is(Type::Unknown) { Ok(soldier_of(side)) } else { class_name(rt, name) };
            Some(names.map(class).collect::<Outcome<_>>()?)
        }
    };
    Ok(known.unwrap_or_else(|| {
        let note = Fault::new(eco_format!("Who is in this group is not known here, so it has {USUAL_COUNT} soldiers"));
        rt.report(Severity::Note, note.with_hint("Give a number or a list of classes for another size."));
        vec![soldier_of(side); USUAL_COUNT as usize]
    }))
}

fn spawn_vehicle(game: &mut Game, rt: &mut Runtime, this: Value) -> Outcome<Reply> {
    let [at, heading, class, owner] = parameters(rt, this);
    let (at, heading, class) = (place(game, rt, at)?, real(heading)?, Class::guess(class_name(rt, class)?));
    let group = group_of(game, rt, owner)?;
    let vehicle = add_vehicle(game, rt, class, at)?;
    super::change(game, vehicle.into(), |it| it.direction = heading.rem_euclid(360.0))?;
    let crew = add_crew(game, rt, vehicle, group)?;
    let crew = rt.heap.adopt_array(crew)?;
    super::list(rt, vec![vehicle.into(), crew, group.into()])
}

/// Fills the empty seats, and gives those who sit in them.
fn add_crew(game: &mut Game, rt: &mut Runtime, vehicle: ObjectId, group: GroupId) -> Outcome<Vec<Value>> {
    let found = game.world.object(vehicle).filter(|it| !it.class.is_person()).zip(game.world.group(group));
    let Some((object, side)) = found.map(|(object, group)| (object, group.side)) else { return Ok(Vec::new()) };
    rt.heap.pay(object.crew.len())?;
    let seats: Vec<_> = object.class.crew_seats().iter().filter(|seat| object.seated(**seat).is_none()).collect();
    let (at, mut crew, is_led) = (object.position, Vec::new(), game.world.members(group).next().is_some());
    for seat in seats {
        let unit = add(game, rt, Class::unit(soldier_of(side)), at)?;
        game.world.join(&mut rt.heap, unit, group);
        game.world.board(unit, vehicle, *seat);
        crew.push(unit.into());
    }
    let chief = game.world.object(vehicle).and_then(Object::chief).filter(|_| !is_led);
    if let Some((chief, group)) = chief.zip(game.world.group_mut(group)) {
        group.chosen_leader = chief;
    }
    Ok(crew)
}

fn add_vehicle(game: &mut Game, rt: &mut Runtime, class: Class, [x, y, z]: Point) -> Outcome<ObjectId> {
    let height = if class.is_kind_of("Air") { z.max(FLYING_HEIGHT) } else { z };
    add(game, rt, class, [x, y, height])
}

fn add(game: &mut Game, rt: &mut Runtime, class: Class, at: Point) -> Outcome<ObjectId> {
    rt.count_steps(steps::ENTITY)?;
    rt.heap.check_room()?;
    Ok(game.world.add_object(&mut rt.heap, Object::new(class, at, game.role.id)))
}

/// A group, or a new one of a side.
fn group_of(game: &mut Game, rt: &mut Runtime, owner: Value) -> Outcome<GroupId> {
    if owner.is(Type::Group) {
        Ok(GroupId(owner.id()))
    } else {
        new_group(game, rt, Side::of(owner.expect(Type::Side)?))
    }
}

fn new_group(game: &mut Game, rt: &mut Runtime, side: Side) -> Outcome<GroupId> {
    rt.count_steps(steps::ENTITY)?;
    Ok(game.world.add_group(&mut rt.heap, side, game.role.id))
}

fn soldier_of(side: Side) -> EcoString {
    match side {
        Side::West => "B_Soldier_F",
        Side::East => "O_Soldier_F",
        Side::Independent => "I_Soldier_F",
        _ => "C_man_1",
    }
    .into()
}

/// The game and most mods put a side's letter at the start of a class's name, as in `O_MRAP_02_F` or `CUP_B_M1A1`.
fn side_of_maker(rt: &mut Runtime, class: &Class) -> Side {
    let letters = [("B", Side::West), ("O", Side::East), ("I", Side::Independent), ("C", Side::Civilian)];
    let side = |part: &str| letters.iter().find(|(letter, _)| letter.eq_ignore_ascii_case(part)).map(|row| row.1);
    class.name.split('_').take(2).find_map(side).unwrap_or_else(|| {
        let note = Fault::new(eco_format!("The side of {} is not known here, so its crew is civilian", class.name));
        rt.report(Severity::Note, note.with_hint("Have the crew join a group of the side that you mean."));
        Side::Civilian
    })
}
