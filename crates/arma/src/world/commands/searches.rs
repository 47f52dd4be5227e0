//! Lists of objects, by kind, distance and area. Each pays for every object in the world.

use ecow::EcoString;

use super::{PLACE, TEAM, elements, flag, list, locate, markers, object, place, real};
use crate::commands::{Command, binary, nular, unary};
use crate::game::Game;
use crate::world::geometry::{Area, Point, distance, distance_2d};
use crate::world::{Object, ObjectId};
use tickscope_sqf::data::Types;
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Outcome, Reply, Runtime, Type, Value};

const AREA: Types = PLACE.or(STRING);
/// How far `nearestObject` looks.
const NEAREST_RADIUS: f64 = 50.0;

pub const COMMANDS: &[Command] = &[
    nular("allUnits", |game, rt, _, _| {
        select(game, rt, &|_, it| it.class.is_person() && it.is_alive() && it.group.0 != 0)
    }),
    nular("allPlayers", |game, rt, _, _| select(game, rt, &|_, it| it.is_player)),
    nular("playableUnits", |game, rt, _, _| select(game, rt, &|_, it| it.is_player && it.is_alive())),
    nular("allDead", |game, rt, _, _| select(game, rt, &|_, it| !it.is_alive())),
    nular("allDeadMen", |game, rt, _, _| select(game, rt, &|_, it| !it.is_alive() && it.class.is_person())),
    nular("vehicles", |game, rt, _, _| {
        select(game, rt, &|_, it| {
            it.class.is_entity() && !it.class.is_person() && !it.class.is_logic() && it.extent.is_none()
        })
    }),
    unary("allMissionObjects", STRING, |game, rt, _, kind| {
        let kinds = Kinds::read(game, rt, kind)?;
        select(game, rt, &|_, it| !it.is_of_map && kinds.admit(it))
    }),
    unary("entities", STRING, |game, rt, _, kind| {
        let kinds = Kinds::read(game, rt, kind)?;
        select(game, rt, &|_, it| it.class.is_entity() && it.vehicle.is_none() && kinds.admit(it))
    }),
    unary("entities", ARRAY, |game, rt, _, list| {
        let [wanted, unwanted, crews, only_living] = rt.heap.arguments(list, 2)?;
        let (wanted, unwanted) = (Kinds::read(game, rt, wanted)?, Kinds::read(game, rt, unwanted)?);
        let is_listed = entity_test(flag(crews, false)?, flag(only_living, false)?);
        select(game, rt, &|_, it| is_listed(it) && wanted.admit(it) && !unwanted.name(it))
    }),
    binary(AREA, "nearEntities", NUMBER.or(ARRAY), near_entities),
    binary(PLACE, "nearObjects", NUMBER.or(ARRAY), |game, rt, centre, range| near(game, rt, centre, range, &|_| true)),
    unary("nearestObjects", ARRAY, |game, rt, _, given| {
        let [centre, kinds, radius, is_flat] = rt.heap.arguments(given, 3)?;
        let measure = if flag(is_flat, false)? { distance_2d } else { distance };
        let found = nearest(game, rt, centre, kinds, real(radius)?, measure)?;
        list(rt, found)
    }),
    unary("nearestObject", ARRAY, |game, rt, _, given| {
        let [first, kind] = rt.heap.arguments(given, 1)?;
        if first.is(Type::Number) { closest(game, rt, given, Value::NIL) } else { closest(game, rt, first, kind) }
    }),
    binary(PLACE, "nearestObject", STRING.or(NUMBER), closest),
    binary(PLACE, "inArea", AREA, |game, rt, thing, given| {
        let area = area(game, rt, given)?;
        Ok(is_inside(game, rt, thing, area)?.into())
    }),
    binary(ARRAY, "inAreaArray", AREA, |game, rt, things, area| inside(game, rt, things, area, |_, thing| thing)),
    binary(ARRAY, "inAreaArrayIndexes", AREA, |game, rt, things, area| {
        inside(game, rt, things, area, |index, _| index.into())
    }),
    binary(STRING, "countType", ARRAY, |game, rt, kind, things| {
        let (things, kind) = (elements(rt, things)?, rt.heap.text(kind)?);
        Ok(things.into_iter().filter_map(|it| object(game, it)).filter(|it| it.class.is_kind_of(kind)).count().into())
    }),
];

pub fn select(game: &Game, rt: &mut Runtime, wanted: &dyn Fn(ObjectId, &Object) -> bool) -> Outcome<Reply> {
    rt.heap.pay(game.world.object_count())?;
    list(rt, game.world.objects().filter(|(id, it)| wanted(*id, it)).map(|(id, _)| id.into()).collect())
}

/// Class names to search for. With none, anything will do.
struct Kinds(Vec<EcoString>);

impl Kinds {
    fn read(game: &Game, rt: &mut Runtime, given: Value) -> Outcome<Self> {
        let names = elements(rt, given)?.into_iter().filter_map(|name| rt.heap.as_text(name).cloned());
        let names: Vec<_> = names.filter(|name| !name.is_empty()).collect();
        // One at a time, since the product could overflow differently on each platform.
        names.iter().try_for_each(|_| rt.heap.pay(game.world.object_count()))?;
        Ok(Self(names))
    }

    fn name(&self, object: &Object) -> bool {
        self.0.iter().any(|kind| object.class.is_kind_of(kind))
    }

    fn admit(&self, object: &Object) -> bool {
        self.0.is_empty() || self.name(object)
    }
}

fn entity_test(with_crews: bool, only_living: bool) -> impl Fn(&Object) -> bool {
    move |it| it.class.is_entity() && (with_crews || it.vehicle.is_none()) && (!only_living || it.is_alive())
}

/// `range` is a radius, or `[kinds, radius]`.
fn near(game: &Game, rt: &mut Runtime, centre: Value, range: Value, test: &dyn Fn(&Object) -> bool) -> Outcome<Reply> {
    let [kinds, radius] = if range.is(Type::Array) { rt.heap.arguments(range, 2)? } else { [Value::NIL, range] };
    let (kinds, radius, centre) = (Kinds::read(game, rt, kinds)?, real(radius)?, place(game, rt, centre)?);
    select(game, rt, &|_, it| {
        it.vehicle.is_none() && distance(centre, it.position) <= radius && test(it) && kinds.admit(it)
    })
}

fn near_entities(game: &mut Game, rt: &mut Runtime, centre: Value, range: Value) -> Outcome<Reply> {
    if range.is(Type::Number) || rt.heap.items(range)?.get(1).is_some_and(|radius| !radius.is(Type::Bool)) {
        return near(game, rt, centre, range, &entity_test(false, true));
    }
    let [kinds, is_exact, only_living, crews] = rt.heap.arguments(range, 0)?;
    let (kinds, is_exact, area) = (Kinds::read(game, rt, kinds)?, flag(is_exact, false)?, area(game, rt, centre)?);
    let is_listed = entity_test(flag(crews, false)?, flag(only_living, true)?);
    select(game, rt, &|_, it| {
        let is_named = || kinds.0.is_empty() || kinds.0.iter().any(|kind| kind.eq_ignore_ascii_case(&it.class.name));
        area.is_some_and(|area| area.contains(game.world.position(it)))
            && is_listed(it)
            && if is_exact { is_named() } else { kinds.admit(it) }
    })
}

/// Nearest first, and oldest first among equals.
fn nearest(
    game: &Game,
    rt: &mut Runtime,
    centre: Value,
    kinds: Value,
    radius: f64,
    measure: fn(Point, Point) -> f64,
) -> Outcome<Vec<Value>> {
    let (kinds, centre) = (Kinds::read(game, rt, kinds)?, place(game, rt, centre)?);
    rt.heap.pay(game.world.object_count())?;
    let mut keys = Vec::new();
    for (id, object) in game.world.objects() {
        let away = measure(centre, object.position);
        if away <= radius && object.vehicle.is_none() && kinds.admit(object) {
            // The bits of a float that is not negative sort as it does.
            keys.push(u64::from((away as f32).to_bits()) << 32 | u64::from(id.0));
        }
    }
    rt.count_steps(keys.len() as u64 * u64::from(keys.len().max(1).ilog2()) / 2)?;
    keys.sort_unstable();
    Ok(keys.into_iter().map(|key| ObjectId(key as u32).into()).collect())
}

/// A number in place of a kind names a terrain object, and there are none.
fn closest(game: &mut Game, rt: &mut Runtime, centre: Value, kind: Value) -> Outcome<Reply> {
    let found = nearest(game, rt, centre, kind, NEAREST_RADIUS, distance)?;
    Ok(found.first().copied().filter(|_| !kind.is(Type::Number)).unwrap_or(ObjectId(0).into()).into())
}

/// A marker, or `[centre, a, b, angle, isRectangle, c]`. A trigger is a stand-in, and has no area.
fn area(game: &Game, rt: &mut Runtime, given: Value) -> Outcome<Option<Area>> {
    if !given.is(Type::Array) {
        return if given.is(Type::String) {
            markers::area(game, rt, given)
        } else {
            Ok(game.world.area_of(super::id(given)))
        };
    }
    let [centre, across, along, angle, is_rectangle, height] = rt.heap.arguments(given, 3)?;
    let (size, direction, is_rectangle) = ([real(across)?, real(along)?], real(angle)?, flag(is_rectangle, false)?);
    let height = Some(real(height)?).filter(|height| *height > 0.0);
    Ok(locate(game, rt, centre)?.map(|centre| Area { centre, size, direction, is_rectangle, height }))
}

fn is_inside(game: &Game, rt: &mut Runtime, thing: Value, area: Option<Area>) -> Outcome<bool> {
    let at = if TEAM.or(ARRAY).holds(thing) { locate(game, rt, thing)? } else { None };
    Ok(area.zip(at).is_some_and(|(area, at)| area.contains(at)))
}

fn inside(
    game: &Game,
    rt: &mut Runtime,
    things: Value,
    given: Value,
    entry: fn(usize, Value) -> Value,
) -> Outcome<Reply> {
    let (area, mut found) = (area(game, rt, given)?, Vec::new());
    for (index, thing) in elements(rt, things)?.into_iter().enumerate() {
        if is_inside(game, rt, thing, area)? {
            found.push(entry(index, thing));
        }
    }
    list(rt, found)
}
