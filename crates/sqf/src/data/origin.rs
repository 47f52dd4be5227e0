//! A number, a string or an array can carry the reads of shared variables that it was worked out from.
//!
//! The mark sits in bits that these types leave free, so it follows the value through locals, arguments and containers
//! at no cost. Only a command that makes a new value has to pass it on. Scripts cannot see it.

use super::{Type, Value};

/// The top bit of the extra field says that the rest of the field is an origin.
const MARKED: u32 = 1 << 23;

/// Names a record in [`crate::races`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Origin(u32);

impl Origin {
    /// Numbers come round again, long after their records have gone.
    pub fn next(self) -> Self {
        Self((self.0 + 1) % MARKED)
    }
}

impl Value {
    #[inline(always)]
    pub(crate) fn can_have_origin(self) -> bool {
        (self.is(Type::Number) || self.is(Type::String) || self.is(Type::Array)) && !self.was_placeholder()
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

    /// For comparing values by identity, and for a number that passes to another runtime, where its origin means nothing.
    #[must_use]
    #[inline(always)]
    pub fn without_origin(self) -> Self {
        if self.origin().is_some() { self.with_extra(0) } else { self }
    }
}
