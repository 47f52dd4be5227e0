//! What the engine models, for those who describe it and run nothing.

use super::commands::FUNCTIONS;
use super::mission::{TABLE, is_modelled};
use tickscope_model::scenario::ArmaSettings;
use tickscope_sqf::command::Signature;
use tickscope_sqf::cost::{self, Costs, Tariff};
use tickscope_sqf::dictionary::{self, Form, Operator};

/// The operands that a command takes, with one signature for each left operand. A stand-in has none.
pub fn signatures(operator: Operator) -> Vec<Signature> {
    let mut merged: Vec<Signature> = Vec::new();
    for command in TABLE.with(|commands| commands.overloads(operator).to_vec()) {
        match merged.iter_mut().find(|known| known.left == command.signature.left) {
            Some(known) => known.right = known.right.or(command.signature.right),
            None => merged.push(command.signature),
        }
    }
    merged
}

/// The names of the library functions that really run.
pub fn functions() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.iter().map(|function| function.name)
}

/// Whether a name is a command with a form that is not modelled, or is named like a library function that is not.
pub fn can_stand_in(name: &str) -> bool {
    match dictionary::find(name) {
        Some(word) => Form::ALL.into_iter().filter_map(|form| word.form(form)).any(|form| !is_modelled(form)),
        None => {
            let is_function = !name.starts_with('_') && name.to_ascii_lowercase().contains("_fnc_");
            is_function && !functions().any(|known| known.eq_ignore_ascii_case(name))
        }
    }
}

pub fn cost_settings(settings: &ArmaSettings) -> cost::Settings<'_> {
    cost::Settings { scale: settings.cpu_scale, costs: &settings.costs, rates: &settings.cost_rates }
}

/// Of a library function, or of each form of a command.
pub fn tariffs(costs: &Costs, name: &str) -> Vec<Tariff> {
    match dictionary::find(name) {
        Some(word) => {
            Form::ALL.into_iter().filter_map(|form| word.form(form)).map(|it| *costs.of_command(it)).collect()
        }
        None => vec![costs.of_function(name, functions().any(|known| known.eq_ignore_ascii_case(name)))],
    }
}
