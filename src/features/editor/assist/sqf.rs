//! SQF's commands and library functions, described from the tables that run them.

use ecow::{EcoString, eco_format};

use super::ranking::{Origin, Ranking};
use super::{Card, Usage};
use crate::features::editor::highlight::Kind;
use tickscope_arma::{is_modelled, reference};
use tickscope_base::clock::{MICROSECOND, MILLISECOND};
use tickscope_model::scenario::{ArmaSettings, Scenario};
use tickscope_sqf::cost::{Costs, Grade, Tariff};
use tickscope_sqf::data::{Type, Types, types};
use tickscope_sqf::dictionary::{self, Form, Operator, Word};

/// An operand of a stand-in, whose type is not checked.
const UNCHECKED: &str = "…";

pub fn offer(ranking: &mut Ranking) {
    for word in dictionary::words().filter(|word| word.name().starts_with(|c: char| c.is_ascii_alphabetic())) {
        let origin = if operators(word).any(is_modelled) { Origin::Modelled } else { Origin::StandIn };
        ranking.offer(word.name(), Kind::Command, origin);
    }
    for name in reference::functions() {
        ranking.offer(name, Kind::Command, Origin::Modelled);
    }
}

pub fn cards(names: &[&str], scenario: &Scenario) -> Vec<Option<Card>> {
    let settings = &scenario.arma;
    let costs = Costs::new(reference::cost_settings(settings), is_modelled);
    let card = |name: &&str| match dictionary::find(name) {
        Some(word) => Some(Card {
            usages: operators(word).map(|operator| command(operator, &costs, settings)).collect(),
            note: operators(word)
                .find_map(|operator| rate(costs.of_command(operator)))
                .or_else(|| operators(word).any(takes_bulk).then(|| "Code run and items visited cost extra.".into())),
        }),
        None => function(name, &costs, settings),
    };
    names.iter().map(card).collect()
}

fn operators(word: Word) -> impl Iterator<Item = Operator> {
    Form::ALL.into_iter().filter_map(move |form| word.form(form))
}

fn takes_bulk(operator: Operator) -> bool {
    let is_bulk = |side: Types| !is_any(side) && side.iter().any(|kind| matches!(kind, Type::Array | Type::Code));
    reference::signatures(operator).iter().any(|signature| is_bulk(signature.left) || is_bulk(signature.right))
}

fn command(operator: Operator, costs: &Costs, settings: &ArmaSettings) -> Usage {
    let name = operator.name();
    let form = |left: EcoString, right: EcoString| match operator.form() {
        Form::Nular => [EcoString::new(), name.into(), EcoString::new()],
        Form::Unary => [EcoString::new(), name.into(), right],
        Form::Binary => [left, name.into(), right],
    };
    let modelled = is_modelled(operator);
    let mut forms = Vec::new();
    for signature in reference::signatures(operator) {
        let written = form(operand(signature.left), operand(signature.right));
        if !forms.contains(&written) {
            forms.push(written);
        }
    }
    if !modelled {
        forms.push(form(UNCHECKED.into(), UNCHECKED.into()));
    }
    let tariff = costs.of_command(operator);
    let returns = given_result(name, settings).filter(|_| !modelled).unwrap_or(operator.returns_name());
    Usage { forms, returns: returns.into(), cost: duration(tariff.call), grade: grade(tariff.grade), modelled }
}

fn function(name: &str, costs: &Costs, settings: &ArmaSettings) -> Option<Card> {
    let known = reference::functions().find(|known| known.eq_ignore_ascii_case(name));
    if known.is_none() && !reference::can_stand_in(name) {
        return None;
    }
    let tariff = costs.of_function(name, known.is_some());
    let usage = Usage {
        forms: vec![[eco_format!("{UNCHECKED} call"), known.unwrap_or(name).into(), EcoString::new()]],
        returns: given_result(name, settings).filter(|_| known.is_none()).unwrap_or("Any").into(),
        cost: duration(tariff.call),
        grade: if costs.given(name).is_some() { "given" } else { "assumed" },
        modelled: known.is_some(),
    };
    let note = match known {
        Some(_) => "The work that it does or starts costs extra.",
        None => "If your scripts define this function, their code runs instead.",
    };
    Some(Card { usages: vec![usage], note: Some(rate(&tariff).unwrap_or(note.into())) })
}

fn grade(grade: Option<Grade>) -> &'static str {
    match grade {
        None => "given",
        Some(Grade::Published) => "published",
        Some(Grade::Assumed | Grade::Nominal) => "assumed",
    }
}

fn rate(tariff: &Tariff) -> Option<EcoString> {
    tariff.rate.map(|it| eco_format!("Each {} adds {} ({}).", it.size.unit(), duration(it.times(1.0)), grade(it.grade)))
}

fn given_result<'a>(name: &str, settings: &'a ArmaSettings) -> Option<&'a str> {
    settings.stand_ins.iter().find(|(given, _)| given.eq_ignore_ascii_case(name)).map(|(_, result)| result.as_str())
}

fn operand(accepted: Types) -> EcoString {
    if is_any(accepted) {
        return "Any".into();
    }
    accepted.iter().map(Type::label).collect::<Vec<_>>().join(" | ").into()
}

/// A command that takes all but a few types is not worth a list of twenty.
fn is_any(accepted: Types) -> bool {
    accepted.iter().count() * 4 > types::ANY.iter().count() * 3
}

fn duration(nanoseconds: i64) -> EcoString {
    let (unit, symbol) = if nanoseconds < MILLISECOND as i64 { (MICROSECOND, "µs") } else { (MILLISECOND, "ms") };
    eco_format!("{} {symbol}", nanoseconds as f64 / unit as f64)
}
