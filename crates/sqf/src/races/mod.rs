//! Watches for lost updates: a script reads a shared variable, another changes it, and the first then writes a value
//! that it worked out from what it read.
//!
//! Each read marks its value with an [`Origin`](crate::data::Origin), and commands pass the mark to their results. A
//! write looks for the newest read of its own variable among the origins of its value. So a constant loses nothing, and
//! neither does `queue = queue - _done`, which has a fresh read beside the stale one.

mod ledger;
mod sending;

use std::hash::{BuildHasher, Hash, Hasher};

use ecow::EcoString;
use rustc_hash::FxBuildHasher;

use super::data::{Heap, Origin};
use super::{Outcome, Parcel, Runtime, Symbol, Type, Value};
pub use ledger::Ledger;
use ledger::{Read, Start, Variable};
pub use sending::Sent;
use tickscope_base::hazard::{Hazard, Sighting};

/// How much of an array or a string is looked at. Watching must not make a write slower for a larger value.
const SAMPLE: usize = 16;
/// What a record counts for towards the next collection, which is what drops those that no value carries.
const RECORD_BYTES: usize = 64;
/// The writer of what comes over the network.
const NO_SCRIPT: u32 = u32::MAX;

impl Runtime {
    /// Marks `value`, which the running script has just read from a shared variable.
    #[inline(always)]
    pub(crate) fn read_shared(&mut self, owner: Value, symbol: Symbol, value: Value) -> Value {
        if value.can_have_origin() { value.with_origin(self.note_read((owner, symbol), value)) } else { value }
    }

    #[inline(never)]
    fn note_read(&mut self, variable: Variable, value: Value) -> Option<Origin> {
        let reader = self.running_script();
        let (origin, is_own_value) = self.races.read(variable, reader, value, || self.heap.digest(value));
        // A script may park a value in one variable on its way to another. What others stored is their affair.
        match origin.zip(value.origin()).filter(|_| is_own_value) {
            Some((origin, parked)) => Some(self.races.join(origin, parked)),
            None => origin,
        }
    }

    /// A script's own write to a shared variable.
    pub(super) fn write_shared(&mut self, owner: Value, symbol: Symbol, value: Value) {
        let (variable, found, writer) = ((owner, symbol), self.variable(owner, symbol), self.running_script());
        let stale = self.races.may_overwrite(variable, writer).then(|| self.stale_read(variable, value)).flatten();
        // An array that is still the same one has every change that was made to it in place.
        let is_shared = |other: Value| found.is(Type::Array) && other.is(Type::Array) && other.id() == found.id();
        if let Some(read) = stale
            && !is_shared(value)
            && !is_shared(read.value)
            && read.digest != self.heap.digest(found)
        {
            let [read, found, written] = [read.value, found, value].map(brief);
            self.note_hazard(Hazard::LostUpdate { variable: self.name_of(symbol).clone(), read, found, written });
            self.observe_lost_update(symbol);
            self.track_fault();
        }
        self.forget_elements(value);
        // A hash map carries no origin, so one that is only stored again must not pass for a new start.
        if value.origin().is_none() && !(value.is(Type::HashMap) && value == found) {
            let stretch = self.running_stretch();
            let is_default = found.is_nil() && self.fiber.unset_reads.contains(&Some(variable));
            self.races.reset(variable, stretch, if is_default { Start::Default } else { Start::Afresh });
        }
        self.write_as(writer, variable, found, value);
    }

    /// A value that another machine has sent. A script that builds on what was there before loses it.
    pub fn receive_shared(&mut self, owner: Value, symbol: Symbol, parcel: &Parcel) {
        let (variable, value) = ((owner, symbol), self.unpack(parcel));
        self.races.reset(variable, NO_SCRIPT, Start::Afresh);
        self.write_as(NO_SCRIPT, variable, self.variable(owner, symbol), value);
        self.races.share(variable, value, parcel.digest());
    }

    #[inline]
    fn write_as(&mut self, writer: u32, variable: Variable, found: Value, value: Value) {
        let digest = self.heap.digest(value);
        if digest != self.heap.digest(found) {
            self.races.change(variable, writer, digest);
        }
        self.note_race_records();
        self.set_variable(variable.0, variable.1, value);
    }

    /// The newest read of `variable` that went into `value`, if another script has changed the variable since.
    fn stale_read(&self, variable: Variable, value: Value) -> Option<Read> {
        let mut newest = value.origin().and_then(|origin| self.races.newest_read(variable, None, origin));
        for origin in self.heap.as_items(value).unwrap_or(&[]).iter().take(SAMPLE).filter_map(|part| part.origin()) {
            newest = self.races.newest_read(variable, newest, origin);
        }
        newest.filter(|read| self.races.is_overtaken(read))
    }

    /// Whoever reads a stored array gets its elements as they are then, wherever they came from.
    fn forget_elements(&mut self, value: Value) {
        if value.is(Type::Array)
            && let Ok(array) = value.array()
        {
            self.heap[array].iter_mut().take(SAMPLE).for_each(|element| *element = element.without_origin());
        }
    }

    /// Marks a command's result with the origins of its operands.
    #[inline(always)]
    pub(crate) fn derive(&mut self, result: Value, left: Value, right: Value) -> Value {
        let has_marked_argument = |list: &[Value]| list.iter().take(SAMPLE).any(|item| item.may_have_origin());
        let is_format = || result.is(Type::String) && self.heap.as_items(right).is_some_and(has_marked_argument);
        if (left.may_have_origin() | right.may_have_origin()) || is_format() {
            self.derive_from_marked(result, left, right)
        } else {
            result
        }
    }

    #[inline(never)]
    fn derive_from_marked(&mut self, result: Value, left: Value, right: Value) -> Value {
        // `getVariable` has marked its own result, and an element of a private array has kept its mark.
        if !result.can_have_origin() || (result.origin().is_some() && left.origin().is_none() && !left.is(Type::Number))
        {
            return result;
        }
        let is_format = result.is(Type::String) && left.is(Type::Nil);
        let arguments = self.heap.as_items(right).filter(|_| is_format).unwrap_or(&[]).iter().take(SAMPLE).copied();
        let origins = [left, right].into_iter().chain(arguments).filter_map(Value::origin);
        let origin = origins.reduce(|all, next| self.races.join(all, next));
        self.note_race_records();
        result.with_origin(origin)
    }

    /// `getVariable` with a default. The first update of a variable can be lost too, so its name is remembered.
    pub(crate) fn read_or_default(&mut self, owner: Value, name: Value, default: Value) -> Outcome {
        const MOST_NAMES: usize = 50_000;
        let has_room = default.can_have_origin() && self.symbols.all().len() < MOST_NAMES;
        let symbol = if has_room { Some(self.symbol(name)?) } else { self.known_symbol(name)? };
        let Some(symbol) = symbol else { return Ok(default) };
        Ok(self.get_variable(owner, symbol, default))
    }

    /// A script's own read of any owner's variable.
    pub(crate) fn get_variable(&mut self, owner: Value, symbol: Symbol, default: Value) -> Value {
        let value = self.variable(owner, symbol);
        if value.is(Type::Nil) {
            self.note_unset(owner, symbol);
        }
        self.read_shared(owner, symbol, value.or(default))
    }

    #[inline]
    pub(crate) fn note_race_records(&mut self) {
        self.heap.charge(RECORD_BYTES * self.races.take_growth());
    }

    /// Fibers are numbered when they first touch a shared variable.
    fn running_script(&mut self) -> u32 {
        *self.fiber.number.get_or_insert_with(|| self.races.new_script())
    }

    /// A new one begins after each wait. Its numbers come from the same count.
    fn running_stretch(&mut self) -> u32 {
        *self.fiber.stretch.get_or_insert_with(|| self.races.new_script())
    }

    pub(super) fn note_hazard(&mut self, hazard: Hazard) {
        if let Some(span) = self.current_span().filter(|span| self.sighted.insert(*span)) {
            self.sightings.push(Sighting { span, hazard });
        }
    }
}

impl Heap {
    /// Equal for equal contents, and nearly always different otherwise. Keeping the value itself for a later
    /// comparison would keep its memory, and watching must change nothing.
    #[inline]
    fn digest(&self, value: Value) -> u64 {
        if value.is(Type::Number) { value.id().into() } else { self.digest_of_contents(value) }
    }

    fn digest_of_contents(&self, value: Value) -> u64 {
        let mut hasher = FxBuildHasher.build_hasher();
        let items = self.as_items(value).unwrap_or(std::slice::from_ref(&value));
        let length = if value.is(Type::HashMap) { value.map().map_or(0, |map| self[map].len()) } else { items.len() };
        (value.kind() as u8, length).hash(&mut hasher);
        for item in items.iter().take(SAMPLE).chain(items.iter().skip(SAMPLE).rev().take(SAMPLE)) {
            match self.as_text(*item).map(|text| text.as_bytes()) {
                Some(text) => (text.len(), &text[text.len().saturating_sub(4 * SAMPLE)..]).hash(&mut hasher),
                None => item.hash(&mut hasher),
            }
        }
        hasher.finish()
    }
}

/// Only numbers and Booleans are shown, as a string or an array that was read may have been freed since.
fn brief(value: Value) -> EcoString {
    let mut text = String::new();
    if let Some(number) = value.as_number() {
        super::data::write_number(&mut text, number);
    }
    value.as_boolean().map_or(text, |truth| truth.to_string()).into()
}
