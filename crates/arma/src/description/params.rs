//! The lobby's parameters: `class Params`, `paramsArray`, and the values that a scenario chooses.

use std::collections::BTreeMap;

use ecow::{EcoString, EcoVec, eco_format};

use super::{Audience, InitCode};
use crate::commands::{Function, parameters};
use crate::config::Configs;
use crate::config::tree::{Id, Item, Tree};
use tickscope_base::diagnostic::{Diagnostic, nearest};
use tickscope_base::limits::clipped;
use tickscope_model::lobby::Parameter;
use tickscope_sqf::{Runtime, Value};

/// Of parameters, and of one's values. No real lobby has more.
const MOST_LISTED: usize = 400;
const LONGEST_TEXT: usize = 160;

pub const FUNCTIONS: &[Function] = &[Function {
    name: "BIS_fnc_getParamValue",
    run: |game, rt, this| {
        let ([name, default], symbol) = (parameters(rt, this), rt.intern("paramsArray"));
        let tree = &game.description.configs.tree;
        rt.count_steps(classes(tree).count() as u64)?;
        let name = rt.heap.text(name)?;
        let position = classes(tree).position(|class| tree.get(class).name.eq_ignore_ascii_case(name));
        // A script may have changed the array.
        let values = rt.heap.as_items(rt.variable(Runtime::MISSION_NAMESPACE, symbol)).unwrap_or(&[]);
        Ok(position.and_then(|position| values.get(position).copied()).unwrap_or(default.or(0_u32)).into())
    },
}];

fn classes(tree: &Tree) -> impl Iterator<Item = Id> {
    tree.classes(tree.find(Id::MISSION, "Params").unwrap_or(Id::NULL))
}

/// The parameters that offer a choice. Missions use the others as headings.
pub fn listed(Configs { tree, strings, .. }: &Configs) -> EcoVec<Parameter> {
    let words = |text: &EcoString| {
        EcoString::from(clipped(
            strings.get(text).filter(|_| text.starts_with('$')).unwrap_or(text).trim(),
            LONGEST_TEXT,
        ))
    };
    let parameter = |class| {
        let (name, texts) = (tree.get(class).name.clone(), tree.list(class, "texts"));
        let values = tree.list(class, "values").iter().filter_map(Item::number).take(MOST_LISTED);
        let choice = |(index, value): (usize, f32)| match texts.get(index) {
            Some(Item::Text(snippet, _)) => (value, words(&snippet.text)),
            other => (value, eco_format!("{}", other.and_then(Item::number).unwrap_or(value))),
        };
        let title = tree.text(class, "title").map(|title| words(&title.text)).filter(|title| !title.is_empty());
        let (title, default) = (title.unwrap_or(words(&name)), tree.number(class, "default").unwrap_or(0.0));
        Parameter { name, title, default, choices: values.enumerate().map(choice).collect() }
    };
    classes(tree).take(MOST_LISTED).map(parameter).filter(|it| it.choices.len() > 1).collect()
}

/// Sets `paramsArray`, and gives the calls of the parameters that name a `function` or a `file`.
pub fn apply(runtime: &mut Runtime, tree: &Tree, chosen: &BTreeMap<String, f64>) -> Vec<InitCode> {
    let all: Vec<_> = classes(tree).collect();
    let mut values: Vec<_> = all.iter().map(|class| tree.number(*class, "default").unwrap_or(0.0)).collect();
    for (name, value) in chosen {
        let names = || all.iter().map(|class| tree.get(*class).name.as_str());
        let Some(position) = names().position(|known| known.eq_ignore_ascii_case(name)) else {
            let warning = Diagnostic::warning(None, eco_format!("The mission has no lobby parameter \"{name}\""));
            let hint = nearest(name, names()).map(|name| eco_format!("Did you mean {name}?"));
            runtime.diagnostics.add(Diagnostic { hint, ..warning });
            continue;
        };
        values[position] = *value as f32;
        let offered = tree.list(all[position], "values");
        if !offered.is_empty() && !offered.iter().filter_map(Item::number).any(|it| it == values[position]) {
            let message = eco_format!("The lobby does not offer {value} for {name}");
            runtime.diagnostics.add(Diagnostic::warning(tree.get(all[position]).span, message));
        }
    }
    if !all.is_empty() {
        let array = runtime.heap.new_array(&values.iter().copied().map(Value::from).collect::<Vec<_>>());
        runtime.set_global("paramsArray", array);
    }
    all.into_iter().zip(values).filter_map(|(class, value)| call(tree, class, value)).collect()
}

fn call(tree: &Tree, class: Id, value: f32) -> Option<InitCode> {
    let text = |key| tree.text(class, key).map(|it| it.text.clone()).filter(|text| !text.is_empty());
    let is_name = |text: &EcoString| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let code = match text("function").filter(is_name) {
        Some(function) => eco_format!("[{value}] call {function}"),
        None => eco_format!("[{value}] execVM \"{}\"", text("file")?.replace("\"", "\"\"")),
    };
    let audience = if tree.number(class, "isGlobal") > Some(0.0) { Audience::All } else { Audience::Server };
    Some(InitCode::library(eco_format!("parameter {}", tree.get(class).name), audience, code))
}
