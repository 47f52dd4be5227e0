//! Commands that print. Their text goes to the log.

use super::{Command, NOTHING, binary, unary};
use crate::game::Game;
use tickscope_sqf::data::types::*;
use tickscope_sqf::data::{Quotes, Types};
use tickscope_sqf::{Outcome, Reply, Runtime, Value, steps};

const WORDS: Types = STRING.or(TEXT);
const SPEAKER: Types = OBJECT.or(ARRAY);

pub const COMMANDS: &[Command] = &[
    unary("systemChat", STRING, say),
    unary("hint", WORDS, say),
    unary("hintSilent", WORDS, say),
    unary("hintCadet", WORDS, say),
    unary("hintC", STRING, say),
    binary(SPEAKER, "sideChat", STRING, say),
    binary(SPEAKER, "commandChat", STRING, say),
    binary(OBJECT, "globalChat", STRING, say),
    binary(OBJECT, "groupChat", STRING, say),
    binary(OBJECT, "vehicleChat", STRING, say),
    binary(OBJECT, "customChat", ARRAY, |game, rt, speaker, list| {
        let [_channel, text] = rt.heap.arguments(list, 2)?;
        say(game, rt, speaker, text)
    }),
    unary("diag_log", ANY, |game, rt, _, value| print(game, rt, value, Quotes::Always)),
];

fn say(game: &mut Game, rt: &mut Runtime, _speaker: Value, text: Value) -> Outcome<Reply> {
    print(game, rt, text, Quotes::Nested)
}

fn print(game: &mut Game, rt: &mut Runtime, value: Value, quotes: Quotes) -> Outcome<Reply> {
    let text = rt.heap.print(value, quotes)?;
    rt.heap.pay_text(text.len())?;
    rt.count_steps(steps::LOG_LINE)?;
    game.log(rt, text.into());
    NOTHING
}
