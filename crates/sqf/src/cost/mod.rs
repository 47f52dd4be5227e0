//! What SQF costs in virtual time. Every figure is an estimate.
//!
//! Published ones are from the Code Optimisation page of the Bohemia community wiki, measured in game version 1.82 on
//! hardware that it does not name. They time a whole statement, so a command's own share is the figure less the
//! plain instructions around it.
//!
//! A command or a library function has a [`Row`] in the table: a cost for each call and, where its work has a [`Size`],
//! a rate for each unit of that. A stand-in without a row of its own takes its family's.

mod assumed;
mod size;
mod table;

use std::collections::BTreeMap;

use super::dictionary::{self, Form, Operator};
pub(crate) use assumed::Assumed;
pub use size::{Size, USUAL_COUNT};
pub use table::{Row, row_of_command, row_of_function};
use tickscope_base::clock::{self, MICROSECOND, Nanos, SECOND};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Published,
    Assumed,
    /// That of a plain instruction, for a light command that has no figure of its own.
    Nominal,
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
/// A command or library function that is not modelled, and is of no family.
pub const STAND_IN: Figure = assumed(1.0);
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

/// No instruction costs more, which keeps the longest unbroken run within 64 bits.
const DEAREST: Nanos = 60 * SECOND;

/// What a scenario says of costs. Each is in microseconds, by the name of a command or library function.
#[derive(Clone, Copy)]
pub struct Settings<'s> {
    /// Multiplies the table, and the other two.
    pub scale: f64,
    /// For a call. One that is given stands for the whole of it, unless a rate is given too.
    pub costs: &'s BTreeMap<String, f64>,
    /// For each unit of a call's size.
    pub rates: &'s BTreeMap<String, f64>,
}

impl Default for Settings<'_> {
    fn default() -> Self {
        static NONE: BTreeMap<String, f64> = BTreeMap::new();
        Self { scale: 1.0, costs: &NONE, rates: &NONE }
    }
}

/// The price of one command or function in one scenario, in nanoseconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tariff {
    pub call: i64,
    /// `None` where the scenario gives the figure, here and in [`Rate`].
    pub grade: Option<Grade>,
    pub rate: Option<Rate>,
}

#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub size: Size,
    pub each: f64,
    pub grade: Option<Grade>,
}

/// The table in nanoseconds, with a scenario's settings applied.
#[derive(Debug)]
pub struct Costs {
    pub instruction: i64,
    pub for_pass: i64,
    pub for_each_pass: i64,
    pub while_pass: i64,
    pub sleep_test: i64,
    /// By their number. Most commands visit only a few, and a product in floating point would be much of their work.
    few_elements: [i64; 16],
    /// Each operator's place in `tariffs`, of which there are few.
    by_operator: Vec<u16>,
    tariffs: Vec<Tariff>,
    /// By lower-case name.
    given_costs: BTreeMap<String, f64>,
    given_rates: BTreeMap<String, f64>,
    scale: f64,
}

impl Costs {
    pub fn new(Settings { scale, costs, rates }: Settings, is_modelled: impl Fn(Operator) -> bool) -> Self {
        let lower = |given: &BTreeMap<String, f64>| {
            given.iter().map(|(name, cost)| (name.to_ascii_lowercase(), *cost)).collect::<BTreeMap<_, _>>()
        };
        let price = |figure| table_price(figure, scale);
        let mut made = Self {
            instruction: price(INSTRUCTION),
            for_pass: price(FOR_PASS),
            for_each_pass: price(FOR_EACH_PASS),
            while_pass: price(WHILE_PASS),
            sleep_test: price(SLEEP_TEST),
            few_elements: Default::default(),
            by_operator: vec![0; Operator::count()],
            tariffs: Vec::new(),
            given_costs: lower(costs),
            given_rates: lower(rates),
            scale,
        };
        made.few_elements = std::array::from_fn(|count| made.times(ELEMENT, count as u64));
        made.tariffs = table::ROWS.iter().map(|row| made.tariff("", row)).collect();
        for operator in dictionary::words().flat_map(|word| Form::ALL.map(|form| word.form(form))).flatten() {
            made.by_operator[operator.index()] = table::place_of(operator, is_modelled(operator));
        }
        for name in costs.keys().chain(rates.keys()) {
            for operator in Form::ALL.into_iter().filter_map(|form| Operator::find(name, form)) {
                let tariff = made.tariff(name, row_of_command(operator, is_modelled(operator)));
                made.by_operator[operator.index()] = made.tariffs.len() as u16;
                made.tariffs.push(tariff);
            }
        }
        made
    }

    fn tariff(&self, name: &str, row: &Row) -> Tariff {
        let given = self.given(name);
        let rate = row.rate.and_then(|(size, figure)| {
            let (microseconds, grade) = match self.given_rates.get(&name.to_ascii_lowercase()) {
                Some(rate) => (*rate, None),
                None => given.is_none().then_some((figure.microseconds, Some(figure.grade)))?,
            };
            Some(Rate { size, each: microseconds * self.scale * MICROSECOND as f64, grade })
        });
        let call = given.unwrap_or_else(|| table_price(row.call, self.scale));
        Tariff { call, grade: given.is_none().then_some(row.call.grade), rate }
    }

    #[inline]
    pub fn of_command(&self, operator: Operator) -> &Tariff {
        &self.tariffs[usize::from(self.by_operator[operator.index()])]
    }

    /// A function that is modelled pays for the instructions that it runs, and has no cost of its own without a row.
    pub fn of_function(&self, name: &str, is_modelled: bool) -> Tariff {
        match row_of_function(name, is_modelled) {
            Some(row) => self.tariff(name, row),
            None => Tariff { call: self.given(name).unwrap_or(0), ..Tariff::default() },
        }
    }

    /// The scenario's own cost for a command or function, if it gives one.
    pub fn given(&self, name: &str) -> Option<i64> {
        self.given_costs.get(&name.to_ascii_lowercase()).map(|microseconds| scaled(*microseconds, self.scale))
    }

    #[inline(always)]
    fn of_elements(&self, count: u64) -> i64 {
        if count < self.few_elements.len() as u64 {
            self.few_elements[count as usize]
        } else {
            self.times(ELEMENT, count)
        }
    }

    /// What `count` of something cost.
    #[inline]
    pub fn times(&self, figure: Figure, count: u64) -> i64 {
        (figure.microseconds * MICROSECOND as f64 * self.scale * count as f64 + 0.5) as i64
    }
}

impl Rate {
    pub fn times(self, size: f64) -> i64 {
        (self.each * size).clamp(0.0, DEAREST as f64) as i64
    }
}

/// Nothing in the table is free, or a busy script would never be cut off.
fn table_price(figure: Figure, scale: f64) -> i64 {
    scaled(figure.microseconds, scale).max(1)
}

fn scaled(microseconds: f64, scale: f64) -> i64 {
    clock::duration(microseconds * scale, MICROSECOND).min(DEAREST) as i64
}
