//! Displays, controls and cameras. They are inert: they exist, take their time over a commit, and hold handlers, which
//! the `fire` action can raise.

use ecow::eco_format;
use rustc_hash::FxHashMap;

use super::dialogs::Shown;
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
    /// By their display and idc. Any control that a script asks for is there.
    controls: FxHashMap<(Value, i64), Value>,
    /// When each camera's or control's last commit is over.
    commits: FxHashMap<Value, Nanos>,
    /// Each control's display.
    parents: FxHashMap<Value, Value>,
    /// The displays that were made from a class of the project's, oldest first.
    pub(super) shown: Vec<Shown>,
}

impl Displays {
    /// What it counts towards the memory limit.
    pub fn bytes(&self) -> usize {
        48 * (self.controls.len() + self.commits.len() + self.parents.len()) + 256 * self.shown.len()
    }
}

pub const COMMANDS: &[Command] = &[
    unary("findDisplay", NUMBER.or(STRING), |game, rt, _, idd| {
        let is_up = game.role.has_interface() && game.clock.frame > 1 && !game.clock.is_starting;
        rt.heap.pay(game.displays.shown.len())?;
        let idd = idd.index().ok();
        if let Some(shown) = game.displays.shown.iter().rfind(|shown| shown.idd.is_some() && shown.idd == idd) {
            return Ok(shown.display.into());
        }
        let idd = idd.filter(|idd| is_up && STANDING.contains(idd));
        Ok(open(rt, Type::Display, idd.unwrap_or(0) as u32).into())
    }),
    binary(DISPLAY, "ctrlCreate", ARRAY, |game, rt, display, given| {
        let [_class, idc] = rt.heap.arguments(given, 0)?;
        Ok(new_control(game, rt, display, idc.index().unwrap_or(-1))?.into())
    }),
    binary(DISPLAY, "displayCtrl", NUMBER, |game, rt, display, idc| {
        Ok(control(game, rt, display, idc.index()?)?.into())
    }),
    unary("ctrlParent", CONTROL, |game, _, _, control| {
        Ok(game.displays.parents.get(&control).copied().unwrap_or(Value::handle(Type::Display, 0)).into())
    }),
    unary("ctrlDelete", CONTROL, |game, rt, _, control| {
        let was_there = game.displays.parents.remove(&control).is_some();
        forget(game, rt, control);
        Ok(was_there.into())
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

fn commit(game: &mut Game, rt: &mut Runtime, thing: Value, seconds: Value) -> Outcome<Reply> {
    rt.heap.charge(if game.displays.commits.contains_key(&thing) { 0 } else { 48 });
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

pub(super) fn control(game: &mut Game, rt: &mut Runtime, display: Value, idc: i64) -> Outcome {
    game.displays.controls.get(&(display, idc)).copied().map_or_else(|| new_control(game, rt, display, idc), Ok)
}

/// A null display has only null controls.
fn new_control(game: &mut Game, rt: &mut Runtime, display: Value, idc: i64) -> Outcome {
    if rt.heap.handles.is_null(display) {
        return Ok(Value::handle(Type::Control, 0));
    }
    let control = make(game, rt, Type::Control)?;
    game.displays.parents.insert(control, display);
    game.displays.controls.insert((display, idc), control);
    Ok(control)
}

pub(super) fn make(game: &mut Game, rt: &mut Runtime, kind: Type) -> Outcome {
    rt.count_steps(steps::ENTITY)?;
    rt.heap.charge(256);
    game.displays.made += 1;
    Ok(open(rt, kind, FIRST_MADE + game.displays.made))
}

/// The display and its controls become null. Those that a mission has from its start stay.
pub(super) fn close(game: &mut Game, rt: &mut Runtime, display: Value) -> Outcome<()> {
    if display.id() < FIRST_MADE {
        return Ok(());
    }
    let Displays { controls, parents, shown, .. } = &mut game.displays;
    rt.heap.pay(controls.len() + parents.len() + shown.len())?;
    shown.retain(|it| it.display != display);
    controls.retain(|(parent, _), _| *parent != display);
    let gone: Vec<_> = parents.extract_if(|_, parent| *parent == display).map(|(control, _)| control).collect();
    gone.into_iter().chain([display]).for_each(|thing| forget(game, rt, thing));
    Ok(())
}

fn forget(game: &mut Game, rt: &mut Runtime, thing: Value) {
    game.displays.commits.remove(&thing);
    game.listeners.forget(thing);
    rt.heap.handles.close(thing);
}

fn open(rt: &mut Runtime, kind: Type, number: u32) -> Value {
    let handle = Value::handle(kind, number);
    if number != 0 {
        rt.heap.handles.open(handle, eco_format!("{} #{number}", kind.label()));
    }
    handle
}
