//! A number, a Boolean, a string or an array can carry the reads of shared variables that it was worked out from.
//!
//! The mark sits in bits that these types leave free, so it follows the value through locals, arguments and containers
//! at no cost. Only a command that makes a new value has to pass it on. Scripts cannot see it.

use super::Value;
use super::types::{ARRAY, BOOL, NUMBER, STRING};

/// The top bit of the extra field says that the rest of the field is an origin.
const MARKED: u32 = 1 << 23;

/// Names a record in [`crate::races`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Origin(u32);

impl Origin {
    /// `None` if a value has too few bits for it.
    #[inline]
    pub fn new(index: usize) -> Option<Self> {
        (index < MARKED as usize).then_some(Self(index as u32))
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The origins that a collection has met.
#[derive(Default)]
pub(crate) struct LiveOrigins(Vec<bool>);

impl LiveOrigins {
    pub fn add(&mut self, origin: Origin) {
        if self.0.len() <= origin.index() {
            self.0.resize(origin.index() + 1, false);
        }
        self.0[origin.index()] = true;
    }

    #[inline]
    pub fn has(&self, index: usize) -> bool {
        self.0.get(index) == Some(&true)
    }
}

impl Value {
    #[inline(always)]
    pub(crate) fn can_have_origin(self) -> bool {
        const { NUMBER.or(BOOL).or(STRING).or(ARRAY) }.holds(self) && !self.was_placeholder()
    }

    /// The quick test for the instruction loop. It also holds for final code and hash maps, which use the same bit.
    #[inline(always)]
    pub(crate) fn may_have_origin(self) -> bool {
        self.extra() & MARKED != 0
    }

    #[inline(always)]
    pub(crate) fn origin(self) -> Option<Origin> {
        (self.may_have_origin() && self.can_have_origin()).then_some(Origin(self.extra() & !MARKED))
    }

    /// The value with this origin in place of its own. With none, or for another type, it stays as it is.
    #[must_use]
    #[inline(always)]
    pub(crate) fn with_origin(self, origin: Option<Origin>) -> Self {
        match origin {
            Some(Origin(number)) if self.can_have_origin() => self.with_extra(MARKED | number),
            _ => self,
        }
    }

    /// For a new number or Boolean. It takes the origin of a number, or none if that has none.
    #[must_use]
    #[inline(always)]
    pub(crate) fn marked_like(self, number: Self) -> Self {
        self.with_extra(number.extra())
    }

    /// For a value that passes to another runtime, or out of the collector's sight, where its origin would mean nothing.
    #[must_use]
    #[inline(always)]
    pub fn without_origin(self) -> Self {
        if self.origin().is_some() { self.with_extra(0) } else { self }
    }
}
