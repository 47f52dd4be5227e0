//! Map markers. There is one map, so a Local form does what the global one does.

use ecow::EcoString;

use super::{PLACE, arguments_or_unknown, elements, flag, list, place, real, text, vector};
use crate::commands::{Command, NOTHING, binary, nular, unary};
use crate::game::Game;
use crate::world::MapMarker;
use crate::world::geometry::Area;
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Outcome, Reply, Runtime, Type, Value, steps};

pub const COMMANDS: &[Command] = &[
    unary("createMarker", ARRAY, create),
    unary("createMarkerLocal", ARRAY, create),
    unary("deleteMarker", STRING, delete),
    unary("deleteMarkerLocal", STRING, delete),
    nular("allMapMarkers", |game, rt, _, _| {
        let names =
            game.world.markers.values().map(|it| rt.heap.new_string(it.name.clone())).collect::<Outcome<_>>()?;
        list(rt, names)
    }),
    unary("markerPos", STRING.or(ARRAY), position),
    unary("getMarkerPos", STRING.or(ARRAY), position),
    unary("markerSize", STRING, size),
    unary("getMarkerSize", STRING, size),
    unary("markerDir", STRING, |game, rt, _, name| Ok(find(game, rt, name)?.map_or(0.0, |it| it.direction).into())),
    unary("markerAlpha", STRING, |game, rt, _, name| {
        Ok(find(game, rt, name)?.map_or(0_u32.into(), |it| it.properties.get("alpha").unwrap_or(1_u32.into())).into())
    }),
    unary("markerShadow", STRING, |game, rt, _, name| {
        Ok(find(game, rt, name)?.map_or(Value::FALSE, |it| it.properties.get("shadow").unwrap_or(Value::TRUE)).into())
    }),
    unary("markerPolyline", STRING, |game, rt, _, name| {
        let path = find(game, rt, name)?.and_then(|it| it.properties.get("polyline"));
        let path = path.map_or(Ok(Vec::new()), |path| elements(rt, path))?;
        list(rt, path)
    }),
    binary(STRING, "setMarkerPos", PLACE, set_position),
    binary(STRING, "setMarkerPosLocal", PLACE, set_position),
    binary(STRING, "setMarkerSize", ARRAY, set_size),
    binary(STRING, "setMarkerSizeLocal", ARRAY, set_size),
    binary(STRING, "setMarkerDir", NUMBER, set_direction),
    binary(STRING, "setMarkerDirLocal", NUMBER, set_direction),
    binary(STRING, "setMarkerShape", STRING, set_shape),
    binary(STRING, "setMarkerShapeLocal", STRING, set_shape),
    binary(STRING, "setMarkerPolyline", ARRAY, set_polyline),
    binary(STRING, "setMarkerPolylineLocal", ARRAY, set_polyline),
    binary(STRING, "setMarkerColor", STRING, |game, rt, name, value| set(game, rt, name, "color", value)),
    binary(STRING, "setMarkerColorLocal", STRING, |game, rt, name, value| set(game, rt, name, "color", value)),
    binary(STRING, "setMarkerType", STRING, |game, rt, name, value| set(game, rt, name, "type", value)),
    binary(STRING, "setMarkerTypeLocal", STRING, |game, rt, name, value| set(game, rt, name, "type", value)),
    binary(STRING, "setMarkerText", STRING, |game, rt, name, value| set(game, rt, name, "text", value)),
    binary(STRING, "setMarkerTextLocal", STRING, |game, rt, name, value| set(game, rt, name, "text", value)),
    binary(STRING, "setMarkerBrush", STRING, |game, rt, name, value| set(game, rt, name, "brush", value)),
    binary(STRING, "setMarkerBrushLocal", STRING, |game, rt, name, value| set(game, rt, name, "brush", value)),
    binary(STRING, "setMarkerAlpha", NUMBER, |game, rt, name, value| set(game, rt, name, "alpha", value)),
    binary(STRING, "setMarkerAlphaLocal", NUMBER, |game, rt, name, value| set(game, rt, name, "alpha", value)),
    binary(STRING, "setMarkerShadow", BOOL, |game, rt, name, value| set(game, rt, name, "shadow", value)),
    binary(STRING, "setMarkerShadowLocal", BOOL, |game, rt, name, value| set(game, rt, name, "shadow", value)),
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
    Ok(game.world.markers.get(&key(rt, name)?))
}

fn find_mut<'a>(game: &'a mut Game, rt: &mut Runtime, name: Value) -> Outcome<Option<&'a mut MapMarker>> {
    Ok(game.world.markers.get_mut(&key(rt, name)?))
}

pub fn area(game: &Game, rt: &mut Runtime, name: Value) -> Outcome<Option<Area>> {
    Ok(find(game, rt, name)?.map(|marker| {
        let shape = marker.properties.get("shape").and_then(|shape| rt.heap.as_text(shape));
        let is_rectangle = shape.is_some_and(|shape| shape == "RECTANGLE");
        Area { centre: marker.position, size: marker.size, direction: marker.direction, is_rectangle, height: None }
    }))
}

/// A name that is taken makes nothing, and gives the empty string.
fn create(game: &mut Game, rt: &mut Runtime, _: Value, list: Value) -> Outcome<Reply> {
    let [name, at] = rt.heap.arguments(list, 2)?;
    let (key, position) = (key(rt, name)?, game.world.terrain.over_surface(place(game, rt, at)?));
    if game.world.markers.contains_key(&key) {
        return text(rt, "");
    }
    let marker = MapMarker { name: rt.heap.text(name)?.clone(), position, size: [1.0; 2], ..MapMarker::default() };
    rt.count_steps(steps::ENTITY)?;
    rt.heap.charge(marker.bytes());
    game.world.markers.insert(key, marker);
    Ok(name.into())
}

fn delete(game: &mut Game, rt: &mut Runtime, _: Value, name: Value) -> Outcome<Reply> {
    rt.heap.pay(game.world.markers.len())?;
    game.world.markers.shift_remove(&key(rt, name)?);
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
        Some(Some(value)) => Ok(value.into()),
        Some(None) => text(rt, default),
        None => text(rt, ""),
    }
}

fn set(game: &mut Game, rt: &mut Runtime, name: Value, property: &'static str, value: Value) -> Outcome<Reply> {
    if let Some(marker) = find_mut(game, rt, name)? {
        marker.properties.set(property, value);
    }
    NOTHING
}

fn set_shape(game: &mut Game, rt: &mut Runtime, name: Value, shape: Value) -> Outcome<Reply> {
    let shape = rt.heap.new_string(rt.heap.text(shape)?.to_ascii_uppercase())?;
    set(game, rt, name, "shape", shape)
}

fn set_polyline(game: &mut Game, rt: &mut Runtime, name: Value, path: Value) -> Outcome<Reply> {
    let (path, shape) = (rt.heap.deep_copy(path)?, rt.heap.new_string("POLYLINE")?);
    set(game, rt, name, "shape", shape)?;
    set(game, rt, name, "polyline", path)
}

fn set_position(game: &mut Game, rt: &mut Runtime, name: Value, at: Value) -> Outcome<Reply> {
    let position = game.world.terrain.over_surface(place(game, rt, at)?);
    find_mut(game, rt, name)?.into_iter().for_each(|marker| marker.position = position);
    NOTHING
}

fn set_size(game: &mut Game, rt: &mut Runtime, name: Value, size: Value) -> Outcome<Reply> {
    let [across, along] = arguments_or_unknown(rt, size, 2)?;
    let size = [real(across)?, real(along)?];
    find_mut(game, rt, name)?.into_iter().for_each(|marker| marker.size = size);
    NOTHING
}

fn set_direction(game: &mut Game, rt: &mut Runtime, name: Value, degrees: Value) -> Outcome<Reply> {
    let direction = real(degrees)?;
    find_mut(game, rt, name)?.into_iter().for_each(|marker| marker.direction = direction);
    NOTHING
}
