//! Reference counts, which decide when an object is destroyed.
//!
//! ZScript 3 destroys an object when its last reference goes. What is a reference depends on declared types: a `Door`
//! variable is one, and an `int` with the same number is not. So the compiler says where one is made, as a [`Claim`].
//! A new or returned object starts with a reference from the *autorelease pool*. The first variable to hold it takes
//! that one over, and any that are left go when the script waits.
//!
//! Nothing is destroyed here. A reference that goes is queued, and `destructors.rs` works through the queue between
//! instructions, so that a destructor is an ordinary call and a long chain of objects needs no recursion.
//!
//! An array with no references lets go of its elements and is otherwise left to the heap's collector, since old scripts
//! keep arrays in plain `int`s. It has no [`Count`] until it holds something or is held.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::heap::Heap;
use crate::program::Claim;
use tickscope_base::fixed::Fixed;

/// What a count costs. A constant, so that limits fall alike on every platform.
const COUNT_BYTES: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Counts {
    pub by_pointer: FxHashMap<Fixed, Count>,
    /// Those that have been put in the pool since it was last drained. Some have since left it.
    pool: Vec<Fixed>,
    /// The last is done first.
    pub queue: Vec<Pending>,
}

#[derive(Clone, Debug, Default)]
pub struct Count {
    pub references: u32,
    /// The reference that each element is, or 0. It may be shorter than the array.
    pub held: Rc<Vec<Fixed>>,
    /// The routine, until it has been called.
    pub destructor: Option<u32>,
    /// The thread that `OwnObject` gave a reference to.
    pub owner: Option<u64>,
    pub is_instance: bool,
    /// It is declared as an array of numbers, so it holds nothing even when it is passed as an `untyped[]`.
    pub is_numbers: bool,
    /// `GlobalObject` keeps it with no reference.
    pub is_global: bool,
    is_pooled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pending {
    Release(Fixed),
    /// Calls the destructor of an object that is in a cycle.
    Destruct(Fixed),
    /// Breaks the cycles whose destructors have run.
    BreakCycles,
    /// What is under this waits for a running destructor to return.
    Barrier,
}

impl Counts {
    pub fn bytes(&self) -> usize {
        COUNT_BYTES * self.by_pointer.len()
    }

    /// Gives the value if it is now a reference, and otherwise 0.
    pub fn retain(&mut self, heap: &Heap, value: Fixed, claim: Claim) -> Fixed {
        let is_certain = matches!(claim, Claim::Declared | Claim::Loose);
        match self.by_pointer.get_mut(&value) {
            _ if claim == Claim::Number => return Fixed::ZERO,
            Some(count) if count.is_pooled && is_certain => count.is_pooled = false,
            Some(count) => count.references += 1,
            None if is_certain && heap.get(value).is_some() => {
                self.by_pointer.insert(value, Count { references: 1, ..Count::default() });
            }
            None => return Fixed::ZERO,
        }
        value
    }

    /// Queues references to go, in this order. 0 stands for none.
    pub fn release(&mut self, references: impl DoubleEndedIterator<Item = Fixed>) {
        self.queue.extend(references.rev().filter(|pointer| pointer.is_true()).map(Pending::Release));
    }

    /// The count of something that may be new, and is then put in the pool.
    pub fn of(&mut self, pointer: Fixed) -> &mut Count {
        self.by_pointer.entry(pointer).or_insert_with(|| {
            self.pool.push(pointer);
            Count { references: 1, is_pooled: true, ..Count::default() }
        })
    }

    pub fn autorelease(&mut self, value: Fixed) {
        if let Some(count) = self.by_pointer.get_mut(&value).filter(|count| !count.is_pooled) {
            (count.references, count.is_pooled) = (count.references + 1, true);
            self.pool.push(value);
        }
    }

    pub fn drain_pool(&mut self) {
        let mut pool = std::mem::take(&mut self.pool);
        pool.retain(|pointer| {
            self.by_pointer.get_mut(pointer).is_some_and(|count| std::mem::take(&mut count.is_pooled))
        });
        self.release(pool.into_iter());
    }

    pub fn lift_barriers(&mut self) {
        self.queue.retain(|pending| *pending != Pending::Barrier);
    }

    pub fn held_at(&self, array: Fixed, index: usize) -> Fixed {
        self.by_pointer.get(&array).and_then(|count| count.held.get(index).copied()).unwrap_or_default()
    }

    /// An element is about to become `value`.
    pub fn replace_element(&mut self, heap: &Heap, array: Fixed, index: usize, value: Fixed, claim: Claim) {
        let is_refused = claim != Claim::Declared && self.by_pointer.get(&array).is_some_and(|count| count.is_numbers);
        let reference = if is_refused { Fixed::ZERO } else { self.retain(heap, value, claim) };
        if reference.is_true() || self.held_at(array, index).is_true() {
            let held = Rc::make_mut(&mut self.of(array).held);
            held.resize(held.len().max(index + 1), Fixed::ZERO);
            let old = std::mem::replace(&mut held[index], reference);
            self.release([old].into_iter());
        }
    }

    /// The references from `index` on, if there are any.
    fn held_from(&mut self, array: Fixed, index: usize) -> Option<&mut Vec<Fixed>> {
        self.by_pointer
            .get_mut(&array)
            .filter(|count| index < count.held.len())
            .map(|count| Rc::make_mut(&mut count.held))
    }

    pub fn insert_element(&mut self, heap: &Heap, array: Fixed, index: usize, value: Fixed, claim: Claim) {
        if let Some(held) = self.held_from(array, index) {
            held.insert(index, Fixed::ZERO);
        }
        self.replace_element(heap, array, index, value, claim);
    }

    /// Its reference passes to the pool, so that the caller can still use it.
    pub fn remove_element(&mut self, array: Fixed, index: usize) {
        if let Some(reference) = self.held_from(array, index).map(|held| held.remove(index)) {
            self.autorelease(reference);
            self.release([reference].into_iter());
        }
    }

    pub fn truncate(&mut self, array: Fixed, size: usize) {
        let cut = self.held_from(array, size).map(|held| held.split_off(size));
        self.release(cut.into_iter().flatten());
    }

    /// What only cycles keep, in the order of the pointers. A count that other objects do not account for comes from a
    /// variable, the engine or the pool, so all that it leads to is in use.
    pub fn unreachable(&self) -> Vec<Fixed> {
        let mut outside: FxHashMap<Fixed, u32> = self
            .by_pointer
            .iter()
            .map(|(&pointer, count)| (pointer, count.references + u32::from(count.is_global)))
            .collect();
        for reference in self.by_pointer.values().flat_map(|count| count.held.iter()) {
            outside.entry(*reference).and_modify(|references| *references -= 1);
        }
        let mut reached: Vec<Fixed> =
            outside.iter().filter(|(_, left)| **left > 0).map(|(&pointer, _)| pointer).collect();
        while let Some(pointer) = reached.pop() {
            if outside.remove(&pointer).is_some() {
                reached.extend(self.by_pointer[&pointer].held.iter());
            }
        }
        let mut unreachable: Vec<Fixed> = outside.into_keys().collect();
        unreachable.sort_unstable();
        unreachable
    }
}
