//! Displays, controls and cameras. They are inert: they exist, take their time over a commit, and hold handlers, which
//! the `fire` action can raise.

use ecow::eco_format;
use rustc_hash::FxHashMap;

use super::events::{add_listener, remove, remove_one};
use super::{Command, NOTHING, binary, unary};
use crate::game::Game;
use crate::world::commands::{id, place};
use crate::world::{Class, Object, shortened};
use tickscope_base::clock::{Nanos, delay};
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Outcome, Reply, Runtime, Type, Value, steps};

/// The displays that a mission has from its start: the game's main one, and the map.
const STANDING: [i64; 2] = [46, 12];
/// Those that scripts make are numbered from here, above any that `findDisplay` knows.
const FIRST_MADE: u32 = 100;

#[derive(Clone, Default)]
pub struct Displays {
    made: u32,
    /// By their display and idc. Our displays have no config, so any control that a script asks for is there.
    controls: FxHashMap<(Value, i64), Value>,
    /// When each camera's or control's last commit is over.
    commits: FxHashMap<Value, Nanos>,
}

pub const COMMANDS: &[Command] = &[
    unary("findDisplay", NUMBER.or(STRING), |game, rt, _, idd| {
        let is_up = game.role.has_interface() && game.clock.frame > 1 && !game.clock.is_starting;
        let idd = idd.index().ok().filter(|idd| is_up && STANDING.contains(idd));
        Ok(open(rt, Type::Display, idd.unwrap_or(0) as u32).into())
    }),
    binary(DISPLAY, "createDisplay", STRING, |game, rt, parent, _| make(game, rt, parent, Type::Display)),
    binary(DISPLAY, "ctrlCreate", ARRAY, |game, rt, parent, _| make(game, rt, parent, Type::Control)),
    binary(DISPLAY, "displayCtrl", NUMBER, |game, rt, display, idc| {
        let key = (display, idc.index()?);
        if let Some(control) = game.displays.controls.get(&key) {
            return Ok((*control).into());
        }
        let control = make(game, rt, display, Type::Control)?;
        if let Reply::Value(control) = control {
            game.displays.controls.insert(key, control);
        }
        Ok(control)
    }),
    binary(STRING, "camCreate", ARRAY, |game, rt, class, at| {
        rt.count_steps(steps::ENTITY)?;
        let camera = Object::new(Class::logic(shortened(rt.heap.text(class)?)), place(game, rt, at)?, game.role.id);
        Ok(Value::from(game.world.add_object(&mut rt.heap, Object { only_on: Some(game.role.id), ..camera })).into())
    }),
    unary("camDestroy", OBJECT, |game, rt, _, camera| {
        game.displays.commits.remove(&camera);
        game.world.delete(&mut rt.heap, id(camera));
        NOTHING
    }),
    binary(OBJECT, "camCommit", NUMBER, commit),
    binary(OBJECT, "camCommitPrepared", NUMBER, commit),
    binary(CONTROL, "ctrlCommit", NUMBER, commit),
    unary("camCommitted", OBJECT, is_committed),
    unary("ctrlCommitted", CONTROL, is_committed),
    binary(DISPLAY, "displayAddEventHandler", ARRAY, add_listener),
    binary(CONTROL, "ctrlAddEventHandler", ARRAY, add_listener),
    binary(DISPLAY, "displayRemoveEventHandler", ARRAY, remove_one),
    binary(CONTROL, "ctrlRemoveEventHandler", ARRAY, remove_one),
    binary(DISPLAY, "displayRemoveAllEventHandlers", STRING, |game, rt, of, event| remove(game, rt, of, event, None)),
];

fn commit(game: &mut Game, _: &mut Runtime, thing: Value, seconds: Value) -> Outcome<Reply> {
    game.displays.commits.insert(thing, time_for(game, thing) + delay(seconds.number()?));
    NOTHING
}

fn is_committed(game: &mut Game, _: &mut Runtime, _: Value, thing: Value) -> Outcome<Reply> {
    Ok(game.displays.commits.get(&thing).is_none_or(|end| *end <= time_for(game, thing)).into())
}

/// A control moves in real time, and a camera in the game's.
fn time_for(game: &Game, thing: Value) -> Nanos {
    if thing.is(Type::Control) { game.clock.frame_start } else { game.clock.game_time }
}

/// A null parent has only null children.
fn make(game: &mut Game, rt: &mut Runtime, parent: Value, kind: Type) -> Outcome<Reply> {
    if rt.heap.handles.is_null(parent) {
        return Ok(Value::handle(kind, 0).into());
    }
    rt.count_steps(steps::ENTITY)?;
    rt.heap.charge(128);
    game.displays.made += 1;
    Ok(open(rt, kind, FIRST_MADE + game.displays.made).into())
}

fn open(rt: &mut Runtime, kind: Type, number: u32) -> Value {
    let handle = Value::handle(kind, number);
    if number != 0 {
        rt.heap.handles.open(handle, eco_format!("{} #{number}", kind.label()));
    }
    handle
}
