//! Opening and closing displays. Nothing is drawn, but a class's `onLoad` runs, since that is where missions keep the
//! display for their other scripts.

use ecow::{EcoString, eco_format};

use super::displays::{close, control, make};
use super::{Command, NOTHING, binary, parameters, unary};
use crate::config::tree::{Id, Tree};
use crate::game::Game;
use crate::library::run_helper;
use crate::world::shortened;
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Mode, Outcome, Reply, Runtime, Type, Value, steps};

/// `_this` is the result, and a list of handlers with their arguments. An error ends only that one handler.
const RUN_HANDLERS: &str = "{ call { scopeName 'handler call'; (_x # 1) call (_x # 0) } } forEach _this # 1; _this # 0";

#[derive(Clone)]
pub struct Shown {
    pub display: Value,
    pub idd: Option<i64>,
    class: Id,
    place: Place,
}

#[derive(Clone, PartialEq)]
enum Place {
    Dialog,
    Child,
    /// Each layer shows one title at a time.
    Layer(EcoString),
}

pub const COMMANDS: &[Command] = &[
    unary("createDialog", STRING.or(ARRAY), |game, rt, _, given| {
        let (display, handlers) = show(game, rt, given, Place::Dialog)?;
        run(game, rt, if given.is(Type::Array) { display } else { (display.id() != 0).into() }, handlers)
    }),
    binary(DISPLAY, "createDisplay", STRING, |game, rt, parent, name| {
        if rt.heap.handles.is_null(parent) {
            return Ok(parent.into());
        }
        let (display, handlers) = show(game, rt, name, Place::Child)?;
        run(game, rt, display, handlers)
    }),
    unary("cutRsc", ARRAY, |game, rt, _, given| title(game, rt, "0".into(), given)),
    unary("titleRsc", ARRAY, |game, rt, _, given| title(game, rt, "".into(), given)),
    binary(NUMBER.or(STRING), "cutRsc", ARRAY, |game, rt, layer, given| {
        let name = rt.heap.as_text(layer).map(|name| shortened(name));
        title(game, rt, name.unwrap_or_else(|| eco_format!("{}", layer.as_number().unwrap_or(0.0))), given)
    }),
    unary("closeDialog", NUMBER, |game, rt, _, code| {
        rt.heap.pay(game.displays.shown.len())?;
        let newest = game.displays.shown.iter().rfind(|it| it.place == Place::Dialog).map(|it| it.display);
        newest.map_or(NOTHING, |display| unload(game, rt, display, code))
    }),
    binary(DISPLAY, "closeDisplay", NUMBER, unload),
];

fn title(game: &mut Game, rt: &mut Runtime, layer: EcoString, given: Value) -> Outcome<Reply> {
    let place = Place::Layer(layer);
    rt.heap.pay(game.displays.shown.len())?;
    let last = game.displays.shown.iter().find(|it| it.place == place).map(|it| it.display);
    last.map_or(Ok(()), |display| close(game, rt, display))?;
    let (_, handlers) = show(game, rt, given, place)?;
    run(game, rt, Value::NIL, handlers)
}

/// Makes a display of the class that `given` names or begins with, which may be the game's. Gives its `onLoad`
/// handlers and those of its controls too.
fn show(game: &mut Game, rt: &mut Runtime, given: Value, place: Place) -> Outcome<(Value, Vec<Value>)> {
    let ([name], description) = (parameters(rt, given), std::rc::Rc::clone(&game.description));
    let (name, tree) = (shortened(rt.heap.text(name)?), &description.configs.tree);
    let is_title = matches!(place, Place::Layer(_));
    let find = |root| tree.find(if is_title { tree.find(root, "RscTitles")? } else { root }, &name);
    let class = find(Id::MISSION).or_else(|| find(Id::GAME)).unwrap_or(Id::NULL);
    let idd = tree.number(class, "idd").map(|idd| idd as i64).filter(|idd| *idd >= 0 && !is_title);
    let display =
        if game.role.has_interface() { make(game, rt, Type::Display)? } else { Value::handle(Type::Display, 0) };
    // The game's own displays keep themselves in `uiNamespace`, under their class's name.
    if class == Id::NULL && name.starts_with("Rsc") {
        let (ui, symbol) = (rt.ui_namespace(), rt.intern(&name));
        rt.set_variable(ui, symbol, display);
    }
    if !game.role.has_interface() {
        return Ok((display, Vec::new()));
    }
    game.displays.shown.push(Shown { display, idd, class, place });

    let mut handlers = Vec::new();
    for member in ["controlsBackground", "controls"].into_iter().flat_map(|list| tree.find(class, list)) {
        for class in tree.members(member) {
            rt.count_steps(steps::LOOK_UP)?;
            if tree.text(class, "onLoad").is_some() {
                let control = control(game, rt, display, tree.number(class, "idc").unwrap_or(-1.0) as i64)?;
                handlers.extend(handler(rt, tree, class, "onLoad", &[control])?);
            }
        }
    }
    handlers.extend(handler(rt, tree, class, "onLoad", &[display])?);
    Ok((display, handlers))
}

/// `onUnload` is given a display that is null already.
fn unload(game: &mut Game, rt: &mut Runtime, display: Value, code: Value) -> Outcome<Reply> {
    let class = game.displays.shown.iter().find(|it| it.display == display).map_or(Id::NULL, |it| it.class);
    close(game, rt, display)?;
    let handler = handler(rt, &game.description.configs.tree, class, "onUnload", &[display, code])?;
    run(game, rt, Value::NIL, handler.into_iter().collect())
}

/// A class's handler as a pair of its code and its arguments.
fn handler(rt: &mut Runtime, tree: &Tree, class: Id, event: &str, arguments: &[Value]) -> Outcome<Option<Value>> {
    let Some(snippet) = tree.text(class, event).filter(|it| !it.text.is_empty()) else { return Ok(None) };
    rt.count_steps(snippet.text.len() as u64)?;
    let compiled = rt.compile_here(&snippet.text, Some(snippet.map.clone()));
    let arguments = rt.heap.new_array(arguments);
    Ok(rt.reported(compiled).map(|code| rt.heap.new_array(&[code, arguments])))
}

fn run(game: &mut Game, rt: &mut Runtime, result: Value, handlers: Vec<Value>) -> Outcome<Reply> {
    if handlers.is_empty() {
        return Ok(result.into());
    }
    let handlers = rt.heap.adopt_array(handlers)?;
    run_helper(game, rt, RUN_HANDLERS, &[result, handlers], Mode::Unscheduled)
}
