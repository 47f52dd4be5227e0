//! Which arrays and hash maps more than one script can reach. Nearly all others are short-lived lists of arguments.
//!
//! A container is shared once a variable holds it or it is handed to another script, and so is all that is inside it.

use rustc_hash::FxHashMap;

use crate::data::Heap;
use crate::{Symbol, Type, Value};

/// The first variable that held it, with that variable's owner.
pub(super) type Holder = Option<(Value, Symbol)>;

#[derive(Clone, Default)]
pub(super) struct Sharing {
    /// By whether it is a hash map, and its slot. Slots are used again, so each container also has a number.
    containers: FxHashMap<(bool, u32), (u32, Holder)>,
    numbers_given: u32,
}

fn key(value: Value) -> Option<(bool, u32)> {
    (value.is(Type::Array) || value.is(Type::HashMap)).then(|| (value.is(Type::HashMap), value.id()))
}

impl Sharing {
    pub fn find(&self, value: Value) -> Option<(u32, Holder)> {
        self.containers.get(&key(value)?).copied()
    }

    /// Each container is searched once, or twice if it gains a holder, so the work is no more than making them was.
    pub fn share(&mut self, heap: &Heap, value: Value, holder: Holder) {
        let (mut next, mut pending) = (Some(value), Vec::new());
        while let Some(value) = next {
            let known = self.find(value);
            if let Some(slot) = key(value).filter(|_| known.is_none_or(|(_, old)| old.is_none() && holder.is_some())) {
                self.numbers_given += 1;
                self.containers.insert(slot, (known.map_or(self.numbers_given, |(number, _)| number), holder));
                pending.extend(heap.elements(value).filter(|element| key(*element).is_some()));
            }
            next = pending.pop();
        }
    }

    pub fn keep_live(&mut self, heap: &Heap) {
        self.containers.retain(|(is_map, slot), _| heap.is_in_use(*is_map, *slot));
    }
}
