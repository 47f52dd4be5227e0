//! The game's things as the language sees them: a label, variables, and whether they still exist.

use ecow::EcoString;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::types::{CONFIG, GROUP, OBJECT, SIDE};
use super::{Symbol, Value};

pub type Variables = IndexMap<Symbol, Value, FxBuildHasher>;
type Labels = FxHashMap<Value, EcoString>;

#[derive(Clone, Default)]
pub struct Handles {
    /// The labels of the scripts, namespaces and the like that exist.
    own: Labels,
    /// Those of objects, groups, sides and configs, which are the same for all the runtimes of one world.
    shared: Labels,
    /// Each runtime has its own, even on a shared thing. Another may have closed that since.
    variables: FxHashMap<Value, Variables>,
}

fn is_shared(handle: Value) -> bool {
    OBJECT.or(GROUP).or(SIDE).or(CONFIG).holds(handle)
}

impl Handles {
    /// Brings a handle to life, or changes what `str` prints for it.
    pub fn open(&mut self, handle: Value, label: EcoString) {
        self.labels_mut(handle).insert(handle, label);
    }

    /// From now on every copy of the handle is null.
    pub fn close(&mut self, handle: Value) {
        self.labels_mut(handle).remove(&handle);
        self.variables.remove(&handle);
    }

    /// A host with several runtimes keeps one table of shared things, and moves it to whichever is about to run.
    pub fn swap_shared(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.shared, &mut other.shared);
    }

    pub fn is_null(&self, handle: Value) -> bool {
        self.label(handle).is_none()
    }

    pub fn label(&self, handle: Value) -> Option<&EcoString> {
        if is_shared(handle) { &self.shared } else { &self.own }.get(&handle)
    }

    pub fn variables(&self, handle: Value) -> Option<&Variables> {
        self.variables.get(&handle).filter(|_| !self.is_null(handle))
    }

    /// As [`Handles::variables`], for a runtime that does not have the shared table now.
    pub fn variables_at_rest(&self, handle: Value) -> Option<&Variables> {
        self.variables.get(&handle)
    }

    pub fn variables_mut(&mut self, handle: Value) -> Option<&mut Variables> {
        (!self.is_null(handle)).then(|| self.variables.entry(handle).or_default())
    }

    /// Those that have had a variable, by type and number.
    pub fn all(&self) -> Vec<Value> {
        let mut all: Vec<_> = self.variables.keys().copied().collect();
        all.sort_unstable_by_key(|handle| (handle.kind() as u8, handle.id()));
        all
    }

    /// How many take memory here.
    pub(super) fn count(&self) -> usize {
        self.own.len() + self.variables.len()
    }

    /// Drops the variables of what has been closed, and gives the rest in no fixed order, which marking does not mind.
    pub(super) fn live_variables(&mut self) -> impl Iterator<Item = &Variables> {
        self.variables.retain(|handle, _| !is_shared(*handle) || self.shared.contains_key(handle));
        self.variables.values()
    }

    fn labels_mut(&mut self, handle: Value) -> &mut Labels {
        if is_shared(handle) { &mut self.shared } else { &mut self.own }
    }
}
