//! How much of a frame's script time is our guess. Where that is most of it, a note says which costs those are.

use std::cmp::Reverse;

use ecow::{EcoString, eco_format};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Figure, Grade};
use crate::dictionary::Operator;
use crate::{Runtime, Symbol};
use tickscope_base::clock::{MICROSECOND, MILLISECOND, Nanos};
use tickscope_base::diagnostic::{Diagnostic, Severity};
use tickscope_base::source::Span;

/// A frame with less script time would go the same way if the guess were wrong threefold.
const LEAST_TIME: Nanos = MILLISECOND;
/// An item is named if it has at least this part of the assumed time.
const LEAST_PART: i64 = 5;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Item {
    Command(Operator),
    Function(Symbol),
    /// Such as "compiling".
    Work(&'static str),
}

const ELEMENTS: Item = Item::Work("going through long arrays and texts");

#[derive(Clone, Copy, Default)]
struct Entry {
    time: i64,
    /// The dearest single use, and its place.
    dearest: i64,
    span: Option<Span>,
}

#[derive(Clone, Default)]
pub struct Assumed {
    in_frame: IndexMap<Item, Entry, FxBuildHasher>,
    /// Kept apart, as most commands add to it.
    elements: Entry,
    reported: FxHashSet<Item>,
}

impl Runtime {
    /// What `count` of some work cost, for a caller that goes on to spend it.
    pub fn price(&mut self, work: &'static str, figure: Figure, count: u64) -> i64 {
        let time = self.costs.times(figure, count);
        if figure.grade == Grade::Assumed {
            self.note_assumed(Item::Work(work), time);
        }
        time
    }

    pub(crate) fn pay(&mut self, work: &'static str, figure: Figure, count: u64) {
        let time = self.price(work, figure, count);
        self.spend(time);
    }

    /// The same for a command that the host carries out by itself.
    pub fn price_of_call(&mut self, operator: Operator) -> i64 {
        let tariff = *self.costs.of_command(operator);
        if tariff.grade == Some(Grade::Assumed) {
            self.note_assumed(Item::Command(operator), tariff.call);
        }
        tariff.call
    }

    #[inline(always)]
    pub(crate) fn pay_for_elements(&mut self, count: u64) {
        let time = self.costs.of_elements(count);
        self.spend(time);
        self.assumed.elements.time = self.assumed.elements.time.saturating_add(time);
        if time > self.assumed.elements.dearest {
            self.note_dearest_elements(time);
        }
    }

    #[cold]
    #[inline(never)]
    fn note_dearest_elements(&mut self, time: i64) {
        (self.assumed.elements.dearest, self.assumed.elements.span) = (time, self.current_span());
    }

    pub(super) fn note_assumed(&mut self, item: Item, time: i64) {
        let entry = self.assumed.in_frame.entry(item).or_default();
        entry.time = entry.time.saturating_add(time);
        if time > entry.dearest {
            (entry.dearest, entry.span) = (time, self.fiber.span(&self.heap));
        }
    }

    /// Ends a frame in which scripts ran for `script_time`. Each cost gets one note in a run.
    #[inline]
    pub fn review_assumed_costs(&mut self, script_time: Nanos) {
        let elements = std::mem::take(&mut self.assumed.elements);
        if script_time >= LEAST_TIME {
            self.assumed.in_frame.insert(ELEMENTS, elements);
            self.report_assumed_costs(script_time);
        }
        self.assumed.in_frame.clear();
    }

    fn report_assumed_costs(&mut self, script_time: Nanos) {
        let Assumed { in_frame, reported, .. } = &mut self.assumed;
        let total = in_frame.values().fold(0, |sum: i64, entry| sum.saturating_add(entry.time));
        if total as Nanos <= script_time / 2 {
            return;
        }
        let mut items: Vec<_> = in_frame.iter().map(|(item, entry)| (*item, *entry)).collect();
        items.sort_by_key(|(_, entry)| Reverse(entry.time));
        let named = items.iter().skip(1).take_while(|(_, entry)| entry.time >= total / LEAST_PART).count() + 1;
        if items[..named].iter().filter(|(item, _)| reported.insert(*item)).count() == 0 {
            return;
        }
        let words = |(item, entry): &(Item, Entry)| {
            let name: EcoString = match item {
                Item::Command(operator) => eco_format!("`{}`", operator.name()),
                Item::Function(symbol) => eco_format!("`{}`", self.name_of(*symbol)),
                Item::Work(work) => (*work).into(),
            };
            eco_format!("{name} ({} ms)", (entry.time / (10 * MICROSECOND as i64)) as f64 / 100.0)
        };
        let list = items[..named].iter().map(words).collect::<Vec<_>>().join(", ");
        let message = eco_format!("This frame's script time rests mostly on assumed costs: {list}");
        let hint =
            "Measure your own game with Match my game or `tickscope calibrate`, or give a figure in `arma.costs`.";
        self.diagnostics.add(Diagnostic::new(Severity::Note, items[0].1.span, message).with_hint(hint));
    }
}
