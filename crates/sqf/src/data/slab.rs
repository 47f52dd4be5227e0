//! Slots for one kind of heap object, with the marks that the collector needs.

use std::ops::{Index, IndexMut};

use super::Stack;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Free,
    Unmarked,
    Marked,
}

#[derive(Clone, Default)]
pub struct Slab<T> {
    items: Vec<T>,
    states: Vec<State>,
    free: Stack<u32>,
}

impl<T: Default> Slab<T> {
    /// An empty slot. It may keep the buffer of its last occupant, which saves an allocation.
    #[inline(always)]
    pub fn take(&mut self) -> (u32, &mut T) {
        let index = if let Some(index) = self.free.pop() { index } else { self.grow() };
        self.states.as_mut_slice()[index as usize] = State::Unmarked;
        (index, &mut self.items.as_mut_slice()[index as usize])
    }

    #[cold]
    fn grow(&mut self) -> u32 {
        self.items.push(T::default());
        self.states.push(State::Free);
        self.items.len() as u32 - 1
    }

    /// Whether this is the first time that the slot is reached.
    #[inline]
    pub fn mark(&mut self, index: u32) -> bool {
        let before = std::mem::replace(&mut self.states.as_mut_slice()[index as usize], State::Marked);
        debug_assert!(before != State::Free, "a value was in use but not marked in an earlier collection");
        before == State::Unmarked
    }

    /// Frees every unmarked slot, after `empty` has cleared it.
    pub fn sweep(&mut self, empty: impl Fn(&mut T)) {
        for (index, (state, item)) in self.states.iter_mut().zip(&mut self.items).enumerate().rev() {
            match state {
                State::Marked => *state = State::Unmarked,
                State::Unmarked => {
                    empty(item);
                    *state = State::Free;
                    self.free.push(index as u32);
                }
                State::Free => {}
            }
        }
    }

    /// `None` for a slot that is free.
    pub fn get(&self, index: u32) -> Option<&T> {
        self.items.get(index as usize).filter(|_| self.states[index as usize] != State::Free)
    }

    pub fn slots(&self) -> usize {
        self.items.len()
    }
}

impl<T> Index<u32> for Slab<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        &self.items.as_slice()[index as usize]
    }
}

impl<T> IndexMut<u32> for Slab<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.items.as_mut_slice()[index as usize]
    }
}
