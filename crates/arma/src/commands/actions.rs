//! Adding and removing entries of the action menu.

use super::events::handler;
use super::{Command, NOTHING, binary, unary};
use crate::game::Game;
use crate::user_actions::{ActionScript, UserAction, plain_title};
use crate::world::commands::id;
use tickscope_base::limits::clipped;
use tickscope_base::source::extension;
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Outcome, Reply, Runtime, Value};

/// How near the player must be, in metres, unless the script says. The game allows no more.
const FURTHEST: f32 = 50.0;

pub const COMMANDS: &[Command] = &[
    binary(OBJECT, "addAction", ARRAY, add),
    binary(OBJECT, "removeAction", NUMBER, |game, _, target, number| {
        game.user_actions.by_object.get_mut(&id(target)).map(|list| list.remove(number)).transpose()?;
        NOTHING
    }),
    unary("removeAllActions", OBJECT, |game, _, _, target| {
        game.user_actions.by_object.get_mut(&id(target)).into_iter().for_each(|list| list.entries.clear());
        NOTHING
    }),
    unary("actionIDs", OBJECT, |game, rt, _, target| {
        let numbers = game.user_actions.by_object.get(&id(target)).map(|list| list.numbers()).unwrap_or_default();
        Ok(rt.heap.adopt_array(numbers.into_iter().map(Value::from).collect())?.into())
    }),
];

fn add(game: &mut Game, rt: &mut Runtime, target: Value, list: Value) -> Outcome<Reply> {
    let [title, script, arguments, _priority, _show, _hide, _shortcut, condition, radius] =
        rt.heap.arguments(list, 2)?;
    let title = plain_title(clipped(rt.heap.text(title)?, 1_000));
    let radius = radius.as_number().filter(|metres| (0.0..FURTHEST).contains(metres)).unwrap_or(FURTHEST).into();
    let is_path = rt.heap.as_text(script).is_some_and(|text| matches!(extension(text).as_str(), "sqf" | "sqs"));
    if is_path {
        rt.hand_over(script);
    }
    let script = match is_path.then(|| rt.find_file(script)).transpose()? {
        Some(Some(file)) => ActionScript::File(file),
        Some(None) => ActionScript::Code(rt.empty_code()),
        None => ActionScript::Code(rt.to_code(script)?),
    };
    rt.count_steps((title.len() + rt.heap.as_text(condition).map_or(0, |text| text.len())) as u64 / 8)?;
    rt.heap.charge(256 + title.len());
    let is_always = |text: &ecow::EcoString| text.trim().is_empty() || text.trim().eq_ignore_ascii_case("true");
    let condition = if condition.is_nil() || rt.heap.as_text(condition).is_some_and(is_always) {
        None
    } else {
        let code = rt.to_code(condition)?;
        Some((handler(game, rt, "action condition", code, Value::NIL)?.identity, code))
    };
    game.user_actions.is_testing |= condition.is_some();
    let is_on_offer = condition.is_none().then_some(true);
    let action = UserAction { title, script, arguments, condition, radius, is_on_offer };
    Ok(game.user_actions.by_object.entry(id(target)).or_default().add("actions on one object", action)?.into())
}
