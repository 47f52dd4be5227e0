//! The date and the time of day.

use super::arguments_or_unknown;
use crate::commands::{Command, NOTHING, nular, unary};
use crate::game::Game;
use crate::world::Calendar;
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Outcome, Runtime, Value};

/// Finding the month takes a while.
const DATE_STEPS: u64 = 32;

pub const COMMANDS: &[Command] = &[
    nular("dayTime", |game, _, _, _| Ok(calendar(game, 0.0).hour_of_day().into())),
    nular("date", |game, rt, _, _| {
        rt.count_steps(DATE_STEPS)?;
        Ok(rt.heap.new_array(&calendar(game, 0.0).date().map(Value::from)).into())
    }),
    unary("setDate", ARRAY, |game, rt, _, list| {
        game.world.calendar.set(game.clock.game_time, date(rt, list)?);
        NOTHING
    }),
    unary("skipTime", NUMBER, |game, _, _, hours| {
        calendar(game, hours.number()?.into());
        NOTHING
    }),
    nular("timeMultiplier", |game, _, _, _| Ok(game.world.calendar.multiplier.into())),
    unary("setTimeMultiplier", NUMBER, |game, _, _, factor| {
        calendar(game, 0.0).multiplier = f64::from(factor.number()?).clamp(0.1, 120.0);
        NOTHING
    }),
];

/// The calendar as it stands now, after skipping some hours.
fn calendar(game: &mut Game, skipped: f64) -> &mut Calendar {
    game.world.calendar.advance(game.clock.game_time, skipped);
    &mut game.world.calendar
}

fn date(rt: &Runtime, list: Value) -> Outcome<[f64; 5]> {
    let mut date = [0.0; 5];
    for (part, value) in date.iter_mut().zip(arguments_or_unknown::<5>(rt, list, 5)?) {
        *part = value.number()?.into();
    }
    Ok(date)
}
