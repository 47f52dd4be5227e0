//! What SQF costs in virtual time. Every figure is an estimate.
//!
//! Published ones are from the Code Optimisation page of the Bohemia community wiki, measured in game version 1.82 on
//! hardware that it does not name. They time a whole statement, so a command's own share is the figure less the
//! plain instructions around it.

use std::collections::BTreeMap;

use super::dictionary::{self, Form, Operator};
use tickscope_base::clock::{self, MICROSECOND, Nanos, SECOND};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Published,
    Assumed,
}

#[derive(Clone, Copy, Debug)]
pub struct Figure {
    pub microseconds: f64,
    pub grade: Grade,
}

/// A published statement, of which `instructions` plain ones are not the thing measured.
const fn published(microseconds: f64, instructions: u8) -> Figure {
    Figure { microseconds: microseconds - instructions as f64 * 0.11, grade: Grade::Published }
}

const fn assumed(microseconds: f64) -> Figure {
    Figure { microseconds, grade: Grade::Assumed }
}

/// Pushing a value, reading or writing a variable, or a command that is not listed below.
pub const INSTRUCTION: Figure = published(0.11, 0);
pub const FOR_PASS: Figure = published(0.18, 0);
/// Also of `apply`, `count`, `select` and `findIf`.
pub const FOR_EACH_PASS: Figure = published(0.38, 0);
/// `while { _i < 9 } do { _i = _i + 1 }`
pub const WHILE_PASS: Figure = published(0.78, 7);
/// For each element, or eight bytes of text, that a command visits.
pub const ELEMENT: Figure = assumed(0.01);
/// For each byte that is preprocessed or compiled. It takes a 2 KB file to `execVM`'s published 506 µs.
pub const COMPILED_BYTE: Figure = assumed(0.115);
/// Writing a script error to the report, which takes four lines where `diag_log` takes one.
pub const LOGGED_ERROR: Figure = assumed(64.0);
/// A command or library function that is not modelled.
pub const STAND_IN: Figure = assumed(1.0);
/// What `createVehicle` adds when it must find room: the published 78,000 µs of NONE, less those of CAN_COLLIDE.
pub const FREE_PLACE_SEARCH: Figure = published(78_000.0 - 2_700.0, 0);
/// A turn that only tests a sleeper's deadline.
pub const SLEEP_TEST: Figure = assumed(0.11);
/// A pass of the horde scheduler, apart from what follows. Creating a unit costs what `createUnit` does.
pub const HORDE_PASS: Figure = assumed(10.0);
/// For each job, JIP event and unit that a pass tests.
pub const HORDE_ENTRY: Figure = assumed(0.5);
/// For each controller that is running or paused.
pub const HORDE_CONTROLLER: Figure = assumed(10.0);
/// For each position that placement tries.
pub const HORDE_ATTEMPT: Figure = assumed(15.0);
pub const HORDE_LAUNCH: Figure = assumed(40.0);
/// Placing, revealing and balancing.
pub const HORDE_LANDING: Figure = assumed(40.0);
/// A script's call of a horde function.
pub const HORDE_CALL: Figure = assumed(20.0);

const COMMANDS: &[(&str, Form, Figure)] = &[
    ("call", Form::Unary, published(0.7, 1)),
    ("call", Form::Binary, published(1.3, 2)),
    ("then", Form::Binary, published(1.1, 3)),
    ("else", Form::Binary, published(1.5 - 1.1, 1)),
    ("exitWith", Form::Binary, assumed(0.77)),
    ("select", Form::Binary, published(0.8, 2)),
    ("str", Form::Unary, published(1.6, 1)),
    ("format", Form::Unary, published(2.2, 3)),
    ("get", Form::Binary, published(1.8, 3)),
    ("diag_log", Form::Unary, published(16.0, 1)),
    ("getPosATL", Form::Unary, published(1.6, 1)),
    ("setPos", Form::Binary, published(6.3, 2)),
    ("nearEntities", Form::Binary, published(7.5, 2)),
    ("nearestObjects", Form::Unary, published(14.5, 4)),
    ("execVM", Form::Unary, published(275.0, 1)),
    ("execVM", Form::Binary, published(275.0, 2)),
    ("createVehicle", Form::Unary, published(2_700.0, 0)),
    ("createVehicle", Form::Binary, published(2_700.0, 0)),
    ("exec", Form::Binary, assumed(275.0)),
    ("execFSM", Form::Unary, assumed(275.0)),
    ("execFSM", Form::Binary, assumed(275.0)),
    ("createVehicleLocal", Form::Unary, assumed(2_700.0)),
    ("createVehicleLocal", Form::Binary, assumed(2_700.0)),
    ("createUnit", Form::Binary, assumed(2_700.0)),
    ("createAgent", Form::Unary, assumed(2_700.0)),
    ("createSimpleObject", Form::Unary, assumed(270.0)),
    ("getPos", Form::Unary, assumed(2.0)),
    ("position", Form::Unary, assumed(2.0)),
    ("getPosASL", Form::Unary, assumed(1.5)),
    ("getPosWorld", Form::Unary, assumed(1.5)),
    ("setPosATL", Form::Binary, assumed(6.0)),
    ("setPosASL", Form::Binary, assumed(6.0)),
    ("setPosWorld", Form::Binary, assumed(6.0)),
    ("nearObjects", Form::Binary, assumed(14.0)),
    ("nearestObject", Form::Unary, assumed(14.0)),
    ("nearestObject", Form::Binary, assumed(14.0)),
    ("remoteExec", Form::Unary, assumed(5.0)),
    ("remoteExec", Form::Binary, assumed(5.0)),
    ("remoteExecCall", Form::Unary, assumed(5.0)),
    ("remoteExecCall", Form::Binary, assumed(5.0)),
    ("spawn", Form::Unary, assumed(5.0)),
    ("spawn", Form::Binary, assumed(5.0)),
    ("allMissionObjects", Form::Unary, assumed(6_000.0)),
];

/// No instruction costs more, which keeps the longest unbroken run within 64 bits.
const DEAREST: Nanos = 60 * SECOND;

/// The table in nanoseconds, with a scenario's settings applied.
#[derive(Debug)]
pub struct Costs {
    pub instruction: i64,
    pub for_pass: i64,
    pub for_each_pass: i64,
    pub while_pass: i64,
    pub sleep_test: i64,
    by_operator: Vec<i64>,
    /// By lower-case name.
    overrides: BTreeMap<String, f64>,
    scale: f64,
}

impl Costs {
    /// `overrides` are microseconds by the name of a command or library function. `scale` multiplies them too.
    pub fn new(scale: f64, overrides: &BTreeMap<String, f64>, is_modelled: impl Fn(Operator) -> bool) -> Self {
        let overrides: BTreeMap<_, _> =
            overrides.iter().map(|(name, cost)| (name.to_ascii_lowercase(), *cost)).collect();
        // Loops and plain instructions are never free, or a busy script would never be cut off.
        let price = |figure: Figure| scaled(figure.microseconds, scale).max(1);
        let mut by_operator = vec![0; Operator::count()];
        let (instruction, stand_in) = (price(INSTRUCTION), price(STAND_IN));
        for operator in dictionary::words().flat_map(|word| Form::ALL.map(|form| word.form(form))).flatten() {
            by_operator[operator.index()] = if is_modelled(operator) { instruction } else { stand_in };
        }
        for (name, form, figure) in COMMANDS {
            if let Some(operator) = Operator::find(name, *form) {
                by_operator[operator.index()] = price(*figure);
            }
        }
        for (name, microseconds) in &overrides {
            for operator in Form::ALL.into_iter().filter_map(|form| Operator::find(name, form)) {
                by_operator[operator.index()] = scaled(*microseconds, scale);
            }
        }
        Self {
            instruction,
            for_pass: price(FOR_PASS),
            for_each_pass: price(FOR_EACH_PASS),
            while_pass: price(WHILE_PASS),
            sleep_test: price(SLEEP_TEST),
            by_operator,
            overrides,
            scale,
        }
    }

    pub fn of(&self, operator: Operator) -> i64 {
        self.by_operator[operator.index()]
    }

    /// The scenario's own cost for a command or function, if it gives one.
    pub fn given(&self, name: &str) -> Option<i64> {
        self.overrides.get(&name.to_ascii_lowercase()).map(|microseconds| scaled(*microseconds, self.scale))
    }

    /// What `count` of something cost.
    #[inline]
    pub fn times(&self, figure: Figure, count: u64) -> i64 {
        (figure.microseconds * MICROSECOND as f64 * self.scale * count as f64 + 0.5) as i64
    }
}

/// The table's own figure for a command, if it has one.
pub fn listed(operator: Operator) -> Option<Figure> {
    COMMANDS.iter().find(|(name, form, _)| (*name, *form) == (operator.name(), operator.form())).map(|row| row.2)
}

fn scaled(microseconds: f64, scale: f64) -> i64 {
    clock::duration(microseconds * scale, MICROSECOND).min(DEAREST) as i64
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_row_names_a_command() {
        for (name, form, _) in super::COMMANDS {
            assert!(super::Operator::find(name, *form).is_some(), "{name}");
        }
    }
}
