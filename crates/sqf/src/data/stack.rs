//! A list for the instruction loop. A build that is optimised for size calls `Vec`'s methods, and inlines these.

use std::ops::{Deref, DerefMut};

#[derive(Debug)]
pub struct Stack<T> {
    /// Those from `len` on are stale.
    slots: Vec<T>,
    len: usize,
}

impl<T> Default for Stack<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), len: 0 }
    }
}

impl<T: Copy + Default> Stack<T> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        *self.add() = item;
    }

    /// A new top, which is stale until it is written. A large item is copied only once this way.
    #[inline(always)]
    pub fn add(&mut self) -> &mut T {
        let len = self.len;
        self.len = len + 1;
        if len < self.slots.len() { &mut self.slots.as_mut_slice()[len] } else { self.grow() }
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self) -> &mut T {
        self.slots.push_mut(T::default())
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        let (slots, last) = (self.slots.as_slice(), self.len.wrapping_sub(1));
        if last >= slots.len() {
            return None;
        }
        self.len = last;
        Some(slots[last])
    }

    /// The item with `depth` others above it, which must be there.
    #[inline(always)]
    pub fn peek(&mut self, depth: usize) -> &mut T {
        &mut self.slots.as_mut_slice()[self.len - 1 - depth]
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        if len < self.len {
            self.len = len;
        }
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }
}

impl<T: Copy> Clone for Stack<T> {
    fn clone(&self) -> Self {
        Self { slots: self.to_vec(), len: self.len }
    }
}

impl<T> Deref for Stack<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.slots[..self.len]
    }
}

impl<T> DerefMut for Stack<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.slots[..self.len]
    }
}
