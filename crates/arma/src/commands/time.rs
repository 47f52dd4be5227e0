//! Clocks, sleeps, loading screens, and the two helpers that stand for heavy code.

use super::{Command, Function, NOTHING, nular, unary};
use crate::game::Game;
use crate::library::run_helper;
use tickscope_base::clock::{self, Nanos, to_seconds};
use tickscope_base::diagnostic::Severity;
use tickscope_model::trace::{Clock, Sleep};
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Fault, Mode, Outcome, Reply, Runtime, Value};

pub const COMMANDS: &[Command] = &[
    unary("sleep", NUMBER, |game, rt, _, seconds| sleep(game, rt, Clock::Game, seconds)),
    unary("uiSleep", NUMBER, |game, rt, _, seconds| sleep(game, rt, Clock::Real, seconds)),
    nular("time", |game, _, _, _| Ok(to_seconds(game.clock.game_time).into())),
    nular("serverTime", |game, _, _, _| Ok(to_seconds(game.clock.frame_start).into())),
    nular("diag_tickTime", |game, rt, _, _| Ok(to_seconds(game.now(rt)).into())),
    nular("diag_frameNo", |game, _, _, _| Ok(game.clock.frame.into())),
    nular("diag_deltaTime", |game, _, _, _| Ok(game.clock.recent_seconds().next().unwrap_or_default().into())),
    nular("diag_fps", |game, _, _, _| {
        Ok((game.clock.recent_seconds().count() as f64 / game.clock.recent_seconds().sum::<f64>()).into())
    }),
    nular("diag_fpsMin", |game, _, _, _| Ok((1.0 / game.clock.recent_seconds().fold(0.0, f64::max)).into())),
    nular("accTime", |game, _, _, _| Ok(game.clock.acceleration().into())),
    unary("setAccTime", NUMBER, |game, rt, _, factor| {
        if !game.role.is_multiplayer() {
            game.clock.set_acceleration(factor.number()?);
        } else if factor.number()? != 1.0 {
            let warning = Fault::new("setAccTime does nothing in multiplayer");
            rt.report(Severity::Warning, warning.with_hint("To try it, make the mission single player."));
        }
        NOTHING
    }),
    unary("startLoadingScreen", ARRAY, |game, _, _, _| {
        (game.clock.loading_screen, game.clock.is_paused) =
            (true, game.role.mode != tickscope_model::scenario::Mode::Dedicated);
        NOTHING
    }),
    nular("endLoadingScreen", |game, _, _, _| {
        (game.clock.loading_screen, game.clock.is_paused) = (false, false);
        NOTHING
    }),
    unary("progressLoadingScreen", NUMBER, |_, _, _, _| NOTHING),
    nular("uiTime", |game, _, _, _| Ok(to_seconds(game.clock.frame_start).into())),
    unary("spawn", CODE, |game, rt, _, code| run_helper(game, rt, "[] spawn (_this # 0)", &[code], Mode::Scheduled)),
    unary("waitUntil", SCRIPT, |game, rt, _, script| {
        run_helper(game, rt, "waitUntil { scriptDone (_this # 0) }; nil", &[script], Mode::Scheduled)
    }),
    unary("waitUntil", ARRAY, |game, rt, _, list| {
        const WAIT: &str = "private _end = time + _this # 1; waitUntil { scriptDone (_this # 0) || time >= _end }; nil";
        let [script, timeout] = rt.heap.arguments(list, 2)?;
        run_helper(game, rt, WAIT, &[script.expect(tickscope_sqf::Type::Script)?, timeout], Mode::Scheduled)
    }),
];

pub const FUNCTIONS: &[Function] = &[
    Function { name: "TS_fnc_work", run: |_, rt, this| Ok(Reply::Work(milliseconds(rt, this)?)) },
    Function {
        name: "TS_fnc_block",
        run: |_, rt, this| {
            rt.spend(milliseconds(rt, this)? as i64);
            NOTHING
        },
    },
];

fn sleep(game: &mut Game, rt: &mut Runtime, clock: Clock, seconds: Value) -> Outcome<Reply> {
    let asked = clock::delay(seconds.number()?);
    let from = if clock == Clock::Real { game.now(rt) } else { game.clock.game_time };
    game.requested_sleep = rt.can_suspend().then_some(Sleep { clock, asked, deadline: from + asked });
    Ok(Reply::Wait)
}

/// A number, alone or in an array.
fn milliseconds(rt: &Runtime, this: Value) -> Outcome<Nanos> {
    let number = rt.heap.as_items(this).and_then(<[Value]>::first).copied().unwrap_or(this);
    // A delay is exact to the microsecond, so the same digits read as milliseconds are exact to the nanosecond.
    Ok(clock::delay(number.number()?) / 1_000)
}
