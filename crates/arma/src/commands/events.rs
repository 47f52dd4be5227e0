//! Adding and removing handlers and actions.

use ecow::eco_format;

use super::{Command, NOTHING, binary, unary};
use crate::game::{Game, name_from_place};
use crate::handlers::{Event, Handler};
use crate::user_actions::{ActionScript, UserAction, plain_title};
use tickscope_base::diagnostic::Severity;
use tickscope_base::limits::clipped;
use tickscope_base::source::extension;
use tickscope_model::trace::ScriptKind;
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Fault, Outcome, Reply, Runtime, Value, steps};

pub const COMMANDS: &[Command] = &[
    unary("addMissionEventHandler", ARRAY, add_handler),
    unary("removeMissionEventHandler", ARRAY, |game, rt, _, list| {
        let [event, number] = rt.heap.arguments(list, 2)?;
        if let Some(event) = Event::named(rt.heap.text(event)?) {
            game.handlers.of(event).remove(number)?;
        }
        NOTHING
    }),
    unary("removeAllMissionEventHandlers", STRING, |game, rt, _, event| {
        if let Some(event) = Event::named(rt.heap.text(event)?) {
            game.handlers.of(event).entries.clear();
        }
        NOTHING
    }),
    unary("onEachFrame", CODE.or(STRING), |game, rt, _, code| {
        let code = rt.to_code(code)?;
        game.handlers.on_each_frame =
            if rt.is_blank(code)? { None } else { Some(handler(game, rt, "onEachFrame", code, Value::NIL)?) };
        NOTHING
    }),
    binary(OBJECT, "addAction", ARRAY, add_action),
    binary(OBJECT, "removeAction", NUMBER, |game, _, target, number| {
        let actions = &mut game.user_actions.0;
        if actions.entries.get(&(number.index()? as u32)).is_some_and(|action| action.target == target) {
            actions.remove(number)?;
        }
        NOTHING
    }),
    unary("removeAllActions", OBJECT, |game, rt, _, target| {
        rt.heap.pay(game.user_actions.0.entries.len())?;
        game.user_actions.0.entries.retain(|_, action| action.target != target);
        NOTHING
    }),
    unary("actionIDs", OBJECT, |game, rt, _, target| {
        rt.heap.pay(game.user_actions.0.entries.len())?;
        let own = game.user_actions.0.entries.iter().filter(|(_, action)| action.target == target);
        Ok(rt.heap.adopt_array(own.map(|(number, _)| (*number).into()).collect())?.into())
    }),
];

fn handler(game: &mut Game, rt: &mut Runtime, what: &str, code: Value, arguments: Value) -> Outcome<Handler> {
    rt.count_steps(steps::TRACED_SCRIPT)?;
    rt.heap.charge(256);
    let identity = game.introduce(name_from_place(rt, what), ScriptKind::Handler, rt.current_span());
    Ok(Handler { identity, code, arguments })
}

fn add_handler(game: &mut Game, rt: &mut Runtime, _: Value, list: Value) -> Outcome<Reply> {
    let [name, code, arguments] = rt.heap.arguments(list, 2)?;
    let (name, code) = (rt.heap.text(name)?.clone(), rt.to_code(code)?);
    let Some(event) = Event::named(&name) else {
        let name = clipped(&name, 64);
        let note = Fault::new(eco_format!("The event \"{name}\" never happens here, so this handler does not run"));
        rt.report(Severity::Note, note.with_hint("EachFrame and Draw3D are the mission events that fire."));
        return Ok(0_u32.into());
    };
    let arguments = if arguments.is_nil() { rt.heap.new_array(&[]) } else { arguments };
    let handler = handler(game, rt, event.name(), code, arguments)?;
    Ok(game.handlers.of(event).add("handlers of this event", handler)?.into())
}

fn add_action(game: &mut Game, rt: &mut Runtime, target: Value, list: Value) -> Outcome<Reply> {
    let [title, script, arguments, _priority, _show, _hide, _shortcut, condition] = rt.heap.arguments(list, 2)?;
    let title = rt.heap.text(title)?;
    let title = plain_title(clipped(title, 1_000));
    let is_path = rt.heap.as_text(script).is_some_and(|text| matches!(extension(text).as_str(), "sqf" | "sqs"));
    let script = match is_path.then(|| rt.find_file(script)).transpose()? {
        Some(Some(file)) => ActionScript::File(file),
        Some(None) => ActionScript::Code(rt.empty_code()),
        None => ActionScript::Code(rt.to_code(script)?),
    };
    rt.count_steps((title.len() + rt.heap.as_text(condition).map_or(0, |text| text.len())) as u64 / 8)?;
    let is_always = |text: &ecow::EcoString| text.trim().is_empty() || text.trim().eq_ignore_ascii_case("true");
    let condition = if condition.is_nil() || rt.heap.as_text(condition).is_some_and(is_always) {
        None
    } else {
        let code = rt.to_code(condition)?;
        Some((handler(game, rt, "action condition", code, Value::NIL)?.identity, code))
    };
    let is_on_offer = condition.is_none().then_some(true);
    Ok(game
        .user_actions
        .0
        .add("actions", UserAction { title, target, script, arguments, condition, is_on_offer })?
        .into())
}
