//! How much work one call is: the ground that it searches, the line that it tests, or the things that it makes.

use std::f64::consts::PI;

use super::{Grade, Tariff};
use crate::bytecode::Op;
use crate::cost::assumed::Item;
use crate::dictionary::Operator;
use crate::{Runtime, Symbol, Value};

/// No search covers more than the largest of the game's maps, which is 30,720 m square.
const MOST_HECTARES: f64 = 94_372.0;
/// For a radius or a line, a grid and a count that a stand-in has left unknown.
const USUAL_METRES: f64 = 50.0;
const USUAL_SPACING: f64 = 25.0;
pub const USUAL_COUNT: f64 = 4.0;

/// A number here is a position in the right operand, or in a function's arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// Of the circle with this radius. An operand that is a number is the radius itself.
    Hectares(u8),
    /// The same for a search that tests a grid, whose spacing is at the second position. A hectare counts as one at 25 m.
    Grid(u8, u8),
    /// Of the circle that must be clear of objects. One that is left out is none.
    Clearance(u8),
    /// From this position to the next.
    Metres(u8),
    /// This number, or the length of this list.
    Units(u8),
    /// The command works it out, and calls [`Runtime::pay_for_size`]. This is the name of its unit.
    Counted(&'static str),
}

impl Size {
    /// As in "for each …".
    pub fn unit(self) -> &'static str {
        match self {
            Self::Hectares(_) => "hectare searched",
            Self::Grid(..) => "hectare searched at a precision of 25 m",
            Self::Clearance(_) => "hectare that must be clear",
            Self::Metres(_) => "metre of the line",
            Self::Units(_) => "unit",
            Self::Counted(unit) => unit,
        }
    }

    pub fn hectares(radius: f64) -> f64 {
        (PI * radius.max(0.0) * radius / 10_000.0).min(MOST_HECTARES)
    }
}

impl Runtime {
    /// For a command of the game's or a stand-in, whose instruction has paid for the call.
    #[inline]
    pub(crate) fn pay_for_command(&mut self, operator: Operator, right: Value) {
        let tariff = self.costs.of_command(operator);
        if tariff.rate.is_some() || tariff.grade == Some(Grade::Assumed) {
            let work = self.bill(Item::Command(operator), *tariff, right);
            self.spend(work);
        }
    }

    /// A library function is a script, so the timer can cut it off. Only a cost that the scenario gives is paid at once.
    pub(crate) fn work_of_function(&mut self, symbol: Symbol, tariff: Tariff) -> i64 {
        let call = if tariff.grade.is_some() { tariff.call } else { 0 };
        call + self.bill(Item::Function(symbol), tariff, self.local(Symbol::THIS))
    }

    pub(crate) fn work_of_modelled_function(&mut self, number: u16) -> i64 {
        let priced = self.function_tariffs.iter().find(|(own, ..)| *own == number).copied();
        priced.map_or(0, |(_, symbol, tariff)| self.work_of_function(symbol, tariff))
    }

    /// Pays the running command's rate for a size that only it can work out. `otherwise` stands for a library function.
    pub fn pay_for_size(&mut self, size: f64, otherwise: Option<Operator>) {
        let frame = &self.fiber.frame;
        let running = frame.pc.checked_sub(1).map(|pc| self.heap.chunk(frame.code).instructions[pc as usize].op);
        let operator = if let Some(Op::Unary(it) | Op::Binary(it)) = running { Some(it) } else { otherwise };
        let Some((operator, rate)) = operator.and_then(|it| Some((it, self.costs.of_command(it).rate?))) else {
            return;
        };
        let work = rate.times(size);
        self.spend(work);
        if rate.grade == Some(Grade::Assumed) {
            self.note_assumed(Item::Command(operator), work);
        }
    }

    /// Notes what is assumed of a call, and gives the cost of its size.
    #[inline(never)]
    fn bill(&mut self, item: Item, tariff: Tariff, operand: Value) -> i64 {
        let work = tariff.rate.map_or(0, |rate| rate.times(self.measure(rate.size, operand)));
        let assumed = |time, grade| if grade == Some(Grade::Assumed) { time } else { 0 };
        self.note_assumed(
            item,
            assumed(tariff.call, tariff.grade) + assumed(work, tariff.rate.and_then(|it| it.grade)),
        );
        work
    }

    fn measure(&self, size: Size, operand: Value) -> f64 {
        let items = self.heap.as_items(operand);
        let at = |index: u8| items.map_or(Some(operand), |items| items.get(usize::from(index)).copied());
        let number = |value: Value| value.as_number().map(f64::from).filter(|number| !number.is_nan());
        match size {
            Size::Hectares(index) => Size::hectares(at(index).and_then(number).unwrap_or(USUAL_METRES)),
            Size::Grid(radius, spacing) => {
                let fineness = USUAL_SPACING / at(spacing).and_then(number).unwrap_or(USUAL_SPACING).max(1.0);
                self.measure(Size::Hectares(radius), operand) * fineness * fineness
            }
            Size::Clearance(index) => Size::hectares(at(index).and_then(number).unwrap_or(0.0)),
            Size::Metres(first) => {
                let point = |index| self.heap.as_items(at(index)?).filter(|parts| parts.len() > 1);
                let square = |(from, to): (&Value, &Value)| Some(number(*from)? - number(*to)?).map(|it| it * it);
                let line = point(first)
                    .zip(point(first + 1))
                    .and_then(|(from, to)| from.iter().zip(to).take(3).map(square).sum());
                line.map_or(USUAL_METRES, f64::sqrt)
            }
            Size::Units(index) => {
                let length = |list| self.heap.as_items(list).map(|items| items.len() as f64).filter(|it| *it > 0.0);
                at(index).and_then(|it| number(it).or_else(|| length(it))).unwrap_or(USUAL_COUNT)
            }
            Size::Counted(_) => 0.0,
        }
    }
}
