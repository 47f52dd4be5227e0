//! Watches for lost updates: a script reads a shared variable, is cut off, and writes it after another script has.

use ecow::EcoString;
use rustc_hash::FxHashMap;

use super::{Marker, Runtime, Stop, Symbol, Type, Value};
use tickscope_base::hazard::{Hazard, Sighting};

/// Variables remembered for one script. One that reads more between two waits is watched only in part.
const MOST_READS: usize = 256;

/// What a script has read since it last chose to wait.
#[derive(Clone, Debug, Default)]
pub struct Reads {
    /// By owner and name: the value, and `cut_offs` at the time.
    seen: FxHashMap<(Value, Symbol), (Value, u32)>,
    cut_offs: u32,
}

impl Reads {
    #[inline(always)]
    pub fn note(&mut self, owner: Value, symbol: Symbol, value: Value) {
        // Functions are most of what is read, and nobody updates one from its old value.
        if !value.is(Type::Code) {
            self.remember(owner, symbol, value);
        }
    }

    #[inline(never)]
    fn remember(&mut self, owner: Value, symbol: Symbol, value: Value) {
        if self.seen.len() >= MOST_READS {
            self.seen.clear();
        }
        self.seen.insert((owner, symbol), (value, self.cut_offs));
    }

    /// A script that waits knows that others will run, so what it read before then is its own affair.
    pub fn end_turn(&mut self, stop: Stop) {
        if stop == Stop::OutOfFuel {
            self.cut_offs = self.cut_offs.wrapping_add(1);
        } else {
            self.seen.clear();
        }
    }

    /// Values are told apart by identity, so none may be freed and its slot used again.
    pub fn mark(&self, marker: &mut Marker) {
        marker.mark_all(self.seen.values().map(|(value, _)| *value));
    }
}

impl Runtime {
    /// A script's own write to a shared variable.
    pub(super) fn write_shared(&mut self, owner: Value, symbol: Symbol, value: Value) {
        let (found, reads) = (self.variable(owner, symbol), &mut self.fiber.reads);
        if let Some((read, cut_offs)) = reads.seen.remove(&(owner, symbol))
            && cut_offs != reads.cut_offs
            && read != found
        {
            let variable = self.name_of(symbol).clone();
            self.note_hazard(Hazard::LostUpdate { variable, read: self.brief(read), found: self.brief(found) });
        }
        self.set_variable(owner, symbol, value);
    }

    /// Printing a container would cost the script time, and watching must change nothing.
    fn brief(&self, value: Value) -> EcoString {
        let mut text = String::new();
        match value.as_number() {
            Some(number) => super::data::write_number(&mut text, number),
            None if value.is(Type::Bool) => text.push_str(if value == Value::TRUE { "true" } else { "false" }),
            None if value.is_nil() => text.push_str("nil"),
            None => {}
        }
        text.into()
    }

    pub(super) fn note_hazard(&mut self, hazard: Hazard) {
        if let Some(span) = self.current_span().filter(|span| self.sighted.insert(*span)) {
            self.sightings.push(Sighting { span, hazard });
        }
    }
}
