//! The references that variables, scripts and the engine's members hold. An array's own are in its count.

use std::collections::BTreeMap;

use super::heap::position_in;
use super::{Thread, Vm};
use crate::program::{Claim, Place};
use crate::{Host, Name};
use tickscope_base::fixed::Fixed;

/// In the order in which a script's go as it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holder {
    Instance(u32),
    /// By its place on the stack, so a scope's are the last.
    Local(u32),
    Global(u32),
    /// An object's member, by its name's number and its index.
    Member(u16, Option<Fixed>),
}

/// Sorted, so that destructors run in the same order on every platform.
pub type Held = BTreeMap<Holder, Fixed>;

impl Vm {
    /// Accounts for the store that comes next, whose operands are on the stack.
    pub(super) fn hold(&mut self, place: Place, claim: Claim) {
        let operand = |depth| self.running.stack.iter().rev().nth(depth).copied().unwrap_or_default();
        let (value, index, array) = (operand(0), operand(1), operand(2));
        let (held, holder) = match place {
            Place::Local(slot) => (&mut self.running.held, Holder::Local(self.running.frame.base + slot)),
            Place::Instance(slot) => (&mut self.running.held, Holder::Instance(slot)),
            Place::Global(slot) => (&mut self.held_by_globals, Holder::Global(slot)),
            Place::Host { name, on_object, indexed } => {
                let object = if on_object { operand(1 + usize::from(indexed)) } else { Fixed::ZERO };
                (self.held_by_engine.entry(object).or_default(), Holder::Member(name.0, indexed.then_some(index)))
            }
            Place::Element if let Some((object, name)) = self.heap.viewed(array) => {
                (self.held_by_engine.entry(object).or_default(), Holder::Member(name.0, Some(index)))
            }
            Place::Element => {
                if let Some(position) = self.heap.get(array).and_then(|elements| position_in(elements.len(), index)) {
                    self.counts.replace_element(&self.heap, array, position, value, claim);
                }
                return;
            }
        };
        let reference = self.counts.retain(&self.heap, value, claim);
        let old = if reference.is_true() { held.insert(holder, reference) } else { held.remove(&holder) };
        self.counts.release(old.into_iter());
    }

    /// Accounts for an element of the new array on top of the stack.
    pub(super) fn hold_element(&mut self, index: usize, claim: Claim) {
        let array = self.running.stack.last().copied().unwrap_or_default();
        if let Some(&value) = self.peek(array).and_then(|elements| elements.get(index)) {
            self.counts.replace_element(&self.heap, array, index, value, claim);
        }
    }

    /// Whether an element of an array, or of an engine member that is read whole, is a reference.
    pub(super) fn is_reference(&self, array: Fixed, index: Fixed) -> bool {
        match self.heap.viewed(array) {
            Some((object, name)) => self
                .held_by_engine
                .get(&object)
                .is_some_and(|held| held.contains_key(&Holder::Member(name.0, Some(index)))),
            None => self.counts.held_at(array, index.int() as usize).is_true(),
        }
    }

    /// The locals from `slot` on go out of scope.
    pub(super) fn release_locals(&mut self, slot: u32) {
        let gone = self.running.held.split_off(&Holder::Local(self.running.frame.base + slot));
        self.counts.release(gone.into_values());
    }

    /// `OwnObject`: the running script takes over the reference of any earlier owner.
    pub(super) fn own(&mut self, pointer: Fixed) {
        let Some(count) = self.counts.by_pointer.get_mut(&pointer) else { return };
        count.is_global = false;
        let earlier = count.owner.replace(self.running.id);
        count.references += u32::from(earlier.is_none());
        if earlier != Some(self.running.id) {
            self.running.owned.push(pointer);
        }
    }

    pub(super) fn release_thread(&mut self, Thread { id, held, mut owned, .. }: Thread) {
        let counts = &mut self.counts.by_pointer;
        owned.retain(|pointer| {
            counts.get_mut(pointer).is_some_and(|count| count.owner.take_if(|owner| *owner == id).is_some())
        });
        self.counts.release(held.into_values().chain(owned));
    }

    /// Lets go of what an engine object held, if it is gone.
    pub(super) fn review_engine_object(&mut self, host: &dyn Host, object: Fixed) {
        let Some(held) = self.held_by_engine.get(&object) else { return };
        let is_needed = match held.first_key_value() {
            Some((&Holder::Member(name, _), _)) => !object.is_true() || host.length(object, Name(name)).is_some(),
            _ => false,
        };
        if !is_needed {
            self.counts.release(self.held_by_engine.remove(&object).unwrap_or_default().into_values());
        }
    }
}
