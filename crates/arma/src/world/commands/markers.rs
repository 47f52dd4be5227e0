//! Map markers. A Local form changes one for the machine that runs it. A global form then sends the whole of that
//! machine's marker to everyone, with its earlier local changes, as the game does.

use ecow::EcoString;

use super::{PLACE, arguments_or_unknown, elements, flag, list, place, real, text, vector};
use crate::commands::{Command, NOTHING, binary, nular, unary};
use crate::game::Game;
use crate::world::geometry::Area;
use crate::world::{MapMarker, Seen};
use tickscope_model::trace::network::MachineId;
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Outcome, Parcel, Reply, Runtime, Type, Value, steps};

const GLOBAL: bool = true;
const LOCAL: bool = false;

pub const COMMANDS: &[Command] = &[
    unary("createMarker", ARRAY, create::<GLOBAL>),
    unary("createMarkerLocal", ARRAY, create::<LOCAL>),
    unary("deleteMarker", STRING, delete::<GLOBAL>),
    unary("deleteMarkerLocal", STRING, delete::<LOCAL>),
    nular("allMapMarkers", |game, rt, _, _| {
        rt.count_steps(game.world.markers.values().len() as u64)?;
        let seen = game.world.markers.values().filter_map(|it| it.on(game.role.id).as_ref());
        let names = seen.map(|it| rt.heap.new_string(it.name.clone())).collect::<Outcome<_>>()?;
        list(rt, names)
    }),
    unary("markerPos", STRING.or(ARRAY), position),
    unary("getMarkerPos", STRING.or(ARRAY), position),
    unary("markerSize", STRING, size),
    unary("getMarkerSize", STRING, size),
    unary("markerDir", STRING, |game, rt, _, name| Ok(find(game, rt, name)?.map_or(0.0, |it| it.direction).into())),
    unary("markerAlpha", STRING, |game, rt, _, name| {
        Ok(find(game, rt, name)?
            .map_or(0_u32.into(), |it| it.properties.get("alpha").map_or(1_u32.into(), |value| rt.unpack(value)))
            .into())
    }),
    unary("markerShadow", STRING, |game, rt, _, name| {
        Ok(find(game, rt, name)?
            .map_or(Value::FALSE, |it| it.properties.get("shadow").map_or(Value::TRUE, |value| rt.unpack(value)))
            .into())
    }),
    unary("markerPolyline", STRING, |game, rt, _, name| {
        let path = find(game, rt, name)?.and_then(|it| it.properties.get("polyline")).map(|path| rt.unpack(path));
        let path = path.map_or(Ok(Vec::new()), |path| elements(rt, path))?;
        list(rt, path)
    }),
    binary(STRING, "setMarkerPos", PLACE, set_position::<GLOBAL>),
    binary(STRING, "setMarkerPosLocal", PLACE, set_position::<LOCAL>),
    binary(STRING, "setMarkerSize", ARRAY, set_size::<GLOBAL>),
    binary(STRING, "setMarkerSizeLocal", ARRAY, set_size::<LOCAL>),
    binary(STRING, "setMarkerDir", NUMBER, set_direction::<GLOBAL>),
    binary(STRING, "setMarkerDirLocal", NUMBER, set_direction::<LOCAL>),
    binary(STRING, "setMarkerShape", STRING, set_shape::<GLOBAL>),
    binary(STRING, "setMarkerShapeLocal", STRING, set_shape::<LOCAL>),
    binary(STRING, "setMarkerPolyline", ARRAY, set_polyline::<GLOBAL>),
    binary(STRING, "setMarkerPolylineLocal", ARRAY, set_polyline::<LOCAL>),
    binary(STRING, "setMarkerColor", STRING, |game, rt, name, value| set::<GLOBAL>(game, rt, name, "color", value)),
    binary(STRING, "setMarkerColorLocal", STRING, |game, rt, name, value| set::<LOCAL>(game, rt, name, "color", value)),
    binary(STRING, "setMarkerType", STRING, |game, rt, name, value| set::<GLOBAL>(game, rt, name, "type", value)),
    binary(STRING, "setMarkerTypeLocal", STRING, |game, rt, name, value| set::<LOCAL>(game, rt, name, "type", value)),
    binary(STRING, "setMarkerText", STRING, |game, rt, name, value| set::<GLOBAL>(game, rt, name, "text", value)),
    binary(STRING, "setMarkerTextLocal", STRING, |game, rt, name, value| set::<LOCAL>(game, rt, name, "text", value)),
    binary(STRING, "setMarkerBrush", STRING, |game, rt, name, value| set::<GLOBAL>(game, rt, name, "brush", value)),
    binary(STRING, "setMarkerBrushLocal", STRING, |game, rt, name, value| set::<LOCAL>(game, rt, name, "brush", value)),
    binary(STRING, "setMarkerAlpha", NUMBER, |game, rt, name, value| set::<GLOBAL>(game, rt, name, "alpha", value)),
    binary(STRING, "setMarkerAlphaLocal", NUMBER, |game, rt, name, value| set::<LOCAL>(game, rt, name, "alpha", value)),
    binary(STRING, "setMarkerShadow", BOOL, |game, rt, name, value| set::<GLOBAL>(game, rt, name, "shadow", value)),
    binary(STRING, "setMarkerShadowLocal", BOOL, |game, rt, name, value| set::<LOCAL>(game, rt, name, "shadow", value)),
    unary("markerColor", STRING, |game, rt, _, name| word(game, rt, name, "color", "Default")),
    unary("getMarkerColor", STRING, |game, rt, _, name| word(game, rt, name, "color", "Default")),
    unary("markerType", STRING, |game, rt, _, name| word(game, rt, name, "type", "")),
    unary("getMarkerType", STRING, |game, rt, _, name| word(game, rt, name, "type", "")),
    unary("markerText", STRING, |game, rt, _, name| word(game, rt, name, "text", "")),
    unary("markerBrush", STRING, |game, rt, _, name| word(game, rt, name, "brush", "Solid")),
    unary("markerShape", STRING, |game, rt, _, name| word(game, rt, name, "shape", "ICON")),
];

fn key(rt: &mut Runtime, name: Value) -> Outcome<EcoString> {
    let key = rt.heap.text(name)?.to_ascii_lowercase();
    rt.heap.pay_text(key.len()).map(|()| key)
}

pub fn find<'a>(game: &'a Game, rt: &mut Runtime, name: Value) -> Outcome<Option<&'a MapMarker>> {
    Ok(game.world.markers.get(&key(rt, name)?).and_then(|marker| marker.on(game.role.id).as_ref()))
}

/// Does nothing to a marker that this machine does not have.
fn change<const IS_GLOBAL: bool>(
    game: &mut Game,
    rt: &mut Runtime,
    name: Value,
    apply: impl FnOnce(&mut MapMarker),
) -> Outcome<Reply> {
    if let Some(seen) = game.world.markers.get_mut(&key(rt, name)?)
        && let Some(mut marker) = seen.on(game.role.id).clone()
    {
        apply(&mut marker);
        put::<IS_GLOBAL>(seen, game.role.id, Some(marker));
    }
    NOTHING
}

fn put<const IS_GLOBAL: bool>(seen: &mut Seen<Option<MapMarker>>, here: MachineId, marker: Option<MapMarker>) {
    if IS_GLOBAL { seen.set(marker) } else { seen.set_on(here, marker) }
}

pub fn area(game: &Game, rt: &mut Runtime, name: Value) -> Outcome<Option<Area>> {
    Ok(find(game, rt, name)?.map(|marker| {
        let shape = marker.properties.get("shape").and_then(Parcel::as_text);
        let is_rectangle = shape.is_some_and(|shape| shape == "RECTANGLE");
        Area { centre: marker.position, size: marker.size, direction: marker.direction, is_rectangle, height: None }
    }))
}

/// A name that is taken makes nothing, and gives the empty string.
fn create<const IS_GLOBAL: bool>(game: &mut Game, rt: &mut Runtime, _: Value, list: Value) -> Outcome<Reply> {
    let [name, at] = rt.heap.arguments(list, 2)?;
    let (key, position) = (key(rt, name)?, game.world.terrain.over_surface(place(game, rt, at)?));
    if find(game, rt, name)?.is_some() {
        return text(rt, "");
    }
    let marker = MapMarker { name: rt.heap.text(name)?.clone(), position, size: [1.0; 2], ..MapMarker::default() };
    rt.count_steps(steps::ENTITY)?;
    rt.heap.charge(marker.bytes());
    let mut seen = game.world.markers.remove(&key).unwrap_or_default();
    put::<IS_GLOBAL>(&mut seen, game.role.id, Some(marker));
    game.world.markers.push(key, seen);
    Ok(name.into())
}

fn delete<const IS_GLOBAL: bool>(game: &mut Game, rt: &mut Runtime, _: Value, name: Value) -> Outcome<Reply> {
    let key = key(rt, name)?;
    let Some(seen) = game.world.markers.get_mut(&key) else { return NOTHING };
    put::<IS_GLOBAL>(seen, game.role.id, None);
    if seen.versions().all(Option::is_none) {
        game.world.markers.remove(&key);
    }
    NOTHING
}

fn position(game: &mut Game, rt: &mut Runtime, _: Value, given: Value) -> Outcome<Reply> {
    let [name, keeps_height] = if given.is(Type::Array) { rt.heap.arguments(given, 1)? } else { [given, Value::NIL] };
    let [x, y, z] = find(game, rt, name)?.map_or([0.0; 3], |marker| marker.position);
    vector(rt, [x, y, if flag(keeps_height, false)? { z } else { 0.0 }])
}

fn size(game: &mut Game, rt: &mut Runtime, _: Value, name: Value) -> Outcome<Reply> {
    let size = find(game, rt, name)?.map_or([0.0; 2], |marker| marker.size);
    Ok(rt.heap.new_array(&size.map(Value::from)).into())
}

/// An unknown marker gives the empty string, which is how scripts test for one.
fn word(game: &Game, rt: &mut Runtime, name: Value, property: &str, default: &str) -> Outcome<Reply> {
    match find(game, rt, name)?.map(|marker| marker.properties.get(property)) {
        Some(Some(value)) => Ok(rt.unpack(value).into()),
        Some(None) => text(rt, default),
        None => text(rt, ""),
    }
}

fn set<const IS_GLOBAL: bool>(
    game: &mut Game,
    rt: &mut Runtime,
    name: Value,
    property: &'static str,
    value: Value,
) -> Outcome<Reply> {
    let value = rt.pack(value, |_| false)?;
    rt.heap.charge(value.bytes());
    change::<IS_GLOBAL>(game, rt, name, |marker| marker.properties.set(property, value))
}

fn set_shape<const IS_GLOBAL: bool>(game: &mut Game, rt: &mut Runtime, name: Value, shape: Value) -> Outcome<Reply> {
    let shape = rt.heap.new_string(rt.heap.text(shape)?.to_ascii_uppercase())?;
    set::<IS_GLOBAL>(game, rt, name, "shape", shape)
}

fn set_polyline<const IS_GLOBAL: bool>(game: &mut Game, rt: &mut Runtime, name: Value, path: Value) -> Outcome<Reply> {
    let shape = rt.heap.new_string("POLYLINE")?;
    set::<IS_GLOBAL>(game, rt, name, "shape", shape)?;
    set::<IS_GLOBAL>(game, rt, name, "polyline", path)
}

fn set_position<const IS_GLOBAL: bool>(game: &mut Game, rt: &mut Runtime, name: Value, at: Value) -> Outcome<Reply> {
    let position = game.world.terrain.over_surface(place(game, rt, at)?);
    change::<IS_GLOBAL>(game, rt, name, |marker| marker.position = position)
}

fn set_size<const IS_GLOBAL: bool>(game: &mut Game, rt: &mut Runtime, name: Value, size: Value) -> Outcome<Reply> {
    let [across, along] = arguments_or_unknown(rt, size, 2)?;
    let size = [real(across)?, real(along)?];
    change::<IS_GLOBAL>(game, rt, name, |marker| marker.size = size)
}

fn set_direction<const IS_GLOBAL: bool>(
    game: &mut Game,
    rt: &mut Runtime,
    name: Value,
    degrees: Value,
) -> Outcome<Reply> {
    let direction = real(degrees)?;
    change::<IS_GLOBAL>(game, rt, name, |marker| marker.direction = direction)
}
