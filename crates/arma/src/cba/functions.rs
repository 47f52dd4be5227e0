//! The `CBA_fnc_` functions that fill the lists.

use ecow::eco_format;

use super::{Callback, Condition, NextFrame, PerFrame};
use crate::commands::{Function, NOTHING, parameters};
use crate::game::{Game, name_from_place};
use tickscope_base::clock::{self, to_seconds};
use tickscope_base::limits::LIVE_SCRIPTS;
use tickscope_model::trace::ScriptKind;
use tickscope_sqf::{Fault, Mode, Outcome, Reply, Runtime, Type, Value};

pub const FUNCTIONS: &[Function] = &[
    Function { name: "CBA_fnc_addPerFrameHandler", run: add_per_frame_handler },
    Function {
        name: "CBA_fnc_removePerFrameHandler",
        run: |game, rt, this| {
            let [handle] = parameters(rt, this);
            Ok(game.cba.per_frame.remove(handle.or(-1.0_f32))?.is_some().into())
        },
    },
    Function {
        name: "CBA_fnc_getPerFrameHandlerDelay",
        run: |game, rt, this| {
            let [handle] = parameters(rt, this);
            Ok(per_frame(game, handle)?.map_or(-1.0, |entry| to_seconds(entry.delay)).into())
        },
    },
    Function { name: "CBA_fnc_setPerFrameHandlerDelay", run: set_delay },
    Function {
        name: "CBA_fnc_waitAndExecute",
        run: |game, rt, this| {
            let [code, arguments, delay] = parameters(rt, this);
            let deadline = game.clock.game_time + clock::delay(delay.or(0_u32).number()?);
            let callback = callback(game, rt, "waitAndExecute", code, arguments)?;
            game.cba.new_waits.push_back((deadline, callback));
            NOTHING
        },
    },
    Function {
        name: "CBA_fnc_execNextFrame",
        run: |game, rt, this| {
            let [code, arguments] = parameters(rt, this);
            after_frames(game, rt, "execNextFrame", [code, arguments], 1)
        },
    },
    Function {
        name: "CBA_fnc_execAfterNFrames",
        run: |game, rt, this| {
            let [code, arguments, frames] = parameters(rt, this);
            match libm::ceilf(frames.or(0_u32).number()?) as u32 {
                0 => direct_call(game, rt, this),
                frames => after_frames(game, rt, "execAfterNFrames", [code, arguments], frames),
            }
        },
    },
    Function { name: "CBA_fnc_waitUntilAndExecute", run: wait_until },
    Function { name: "CBA_fnc_directCall", run: direct_call },
];

fn code_or_empty(rt: &mut Runtime, code: Value) -> Outcome {
    if code.is_nil() { Ok(rt.empty_code()) } else { code.expect(Type::Code) }
}

fn arguments_or_empty(rt: &mut Runtime, arguments: Value) -> Value {
    if arguments.is(Type::Nil) { rt.heap.new_array(&[]) } else { arguments }
}

fn callback(game: &mut Game, rt: &mut Runtime, what: &'static str, code: Value, arguments: Value) -> Outcome<Callback> {
    if game.cba.len() >= LIVE_SCRIPTS {
        return Err(Fault::limit(eco_format!(
            "There are more CBA handlers and waits than the limit of {LIVE_SCRIPTS}"
        )));
    }
    let (code, arguments, origin) = (code_or_empty(rt, code)?, arguments_or_empty(rt, arguments), rt.current_span());
    let identity = match game.cba.identities.get(&(what, origin)) {
        Some(known) => known.clone(),
        None => {
            let identity = game.introduce(name_from_place(rt, what), ScriptKind::Handler, origin);
            game.cba.identities.insert((what, origin), identity.clone());
            identity
        }
    };
    Ok(Callback { identity, code, arguments })
}

fn add_per_frame_handler(game: &mut Game, rt: &mut Runtime, this: Value) -> Outcome<Reply> {
    let [code, delay, arguments] = parameters(rt, this);
    let delay = clock::delay(delay.or(0_u32).number()?);
    let callback = callback(game, rt, "per-frame handler", code, arguments)?;
    if rt.is_blank(callback.code)? {
        return Ok((-1.0_f32).into());
    }
    // Start-up lies before the clock's zero.
    let due = if game.clock.frame == 0 { game.clock.origin as i64 - 1 } else { game.now(rt) as i64 };
    Ok(game.cba.per_frame.add("per-frame handlers", PerFrame { callback, delay, due })?.into())
}

fn per_frame(game: &mut Game, handle: Value) -> Outcome<Option<&mut PerFrame>> {
    let handle = u32::try_from(handle.or(-1.0_f32).index()?).ok();
    Ok(handle.and_then(|handle| game.cba.per_frame.entries.get_mut(&handle)))
}

/// The next call comes the new delay after the last one was due, or at once if that has passed.
fn set_delay(game: &mut Game, rt: &mut Runtime, this: Value) -> Outcome<Reply> {
    let ([handle, delay], now) = (parameters(rt, this), game.now(rt) as i64);
    let Some(entry) = per_frame(game, handle)? else { return Ok(false.into()) };
    let delay = clock::delay(delay.or(0_u32).number()?);
    (entry.due, entry.delay) = ((entry.due - entry.delay as i64).saturating_add(delay as i64).max(now), delay);
    Ok(true.into())
}

fn after_frames(
    game: &mut Game,
    rt: &mut Runtime,
    what: &'static str,
    [code, arguments]: [Value; 2],
    frames: u32,
) -> Outcome<Reply> {
    let callback = callback(game, rt, what, code, arguments)?;
    game.cba.next_frame.push_back(NextFrame { callback, added_in: game.clock.frame, frames_left: frames });
    NOTHING
}

fn wait_until(game: &mut Game, rt: &mut Runtime, this: Value) -> Outcome<Reply> {
    let [condition, statement, arguments, timeout, on_timeout] = parameters(rt, this);
    let (statement, seconds) = (code_or_empty(rt, statement)?, timeout.or(-1.0_f32).number()?);
    let timeout =
        (seconds >= 0.0).then_some((game.clock.game_time + clock::delay(seconds), code_or_empty(rt, on_timeout)?));
    let test = callback(game, rt, "waitUntilAndExecute", condition, arguments)?;
    game.cba.conditions.add("conditions", Condition { test, statement, timeout })?;
    NOTHING
}

fn direct_call(_: &mut Game, rt: &mut Runtime, this: Value) -> Outcome<Reply> {
    let [code, arguments] = parameters(rt, this);
    Ok(Reply::Call { code: code_or_empty(rt, code)?, this: arguments_or_empty(rt, arguments), mode: Mode::Unscheduled })
}
