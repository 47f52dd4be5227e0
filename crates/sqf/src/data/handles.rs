//! The game's things as the language sees them: a label, variables, and whether they still exist.

use ecow::EcoString;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Symbol, Value};

pub type Variables = IndexMap<Symbol, Value, FxBuildHasher>;

#[derive(Clone, Default)]
pub struct Handles(FxHashMap<Value, Entry>);

#[derive(Clone, Default)]
pub(super) struct Entry {
    label: EcoString,
    pub variables: Variables,
}

impl Handles {
    /// Brings a handle to life, or changes what `str` prints for it.
    pub fn open(&mut self, handle: Value, label: EcoString) {
        self.0.entry(handle).or_default().label = label;
    }

    /// From now on every copy of the handle is null.
    pub fn close(&mut self, handle: Value) {
        self.0.remove(&handle);
    }

    pub fn is_null(&self, handle: Value) -> bool {
        !self.0.contains_key(&handle)
    }

    pub fn label(&self, handle: Value) -> Option<&EcoString> {
        self.0.get(&handle).map(|entry| &entry.label)
    }

    pub fn variables(&self, handle: Value) -> Option<&Variables> {
        self.0.get(&handle).map(|entry| &entry.variables)
    }

    pub fn variables_mut(&mut self, handle: Value) -> Option<&mut Variables> {
        self.0.get_mut(&handle).map(|entry| &mut entry.variables)
    }

    /// Those that exist, by type and number.
    pub fn all(&self) -> Vec<Value> {
        let mut all: Vec<_> = self.0.keys().copied().collect();
        all.sort_unstable_by_key(|handle| (handle.kind() as u8, handle.id()));
        all
    }

    /// In no fixed order, which marking does not mind.
    pub(super) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.0.values()
    }
}
