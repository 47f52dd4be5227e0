//! A map that remembers the order of its entries, and removes one without moving the others.

use std::collections::BTreeMap;
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// `IndexMap` keeps order too, but each removal from it shifts all later entries.
#[derive(Clone)]
pub struct Ordered<K, V> {
    positions: FxHashMap<K, u64>,
    entries: BTreeMap<u64, V>,
    added: u64,
}

impl<K, V> Default for Ordered<K, V> {
    fn default() -> Self {
        Self { positions: FxHashMap::default(), entries: BTreeMap::new(), added: 0 }
    }
}

impl<K: Eq + Hash, V> Ordered<K, V> {
    /// Puts the entry last, and gives the one that had its key.
    pub fn push(&mut self, key: K, value: V) -> Option<V> {
        self.added += 1;
        self.entries.insert(self.added, value);
        self.positions.insert(key, self.added).and_then(|former| self.entries.remove(&former))
    }

    pub fn remove(&mut self, key: &K) -> Option<V> {
        self.entries.remove(&self.positions.remove(key)?)
    }

    pub fn get(&self, key: &K) -> Option<&V> {
        self.entries.get(self.positions.get(key)?)
    }

    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        self.entries.get_mut(self.positions.get(key)?)
    }

    /// Oldest first.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &V> {
        self.entries.values()
    }
}
