//! A value is eight bytes that can be copied. Anything larger lives in the heap.

use std::hash::{Hash, Hasher};

use super::{Symbol, Type, types};
use crate::{Fault, Outcome};

/// Bits 0–7 are the type, 8–31 a small extra field, and 32–63 a number or an index.
///
/// `==` is identity, whatever a value's origin. [`Heap::equal`](super::Heap::equal) compares as scripts do.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Value(u64);

impl Default for Value {
    fn default() -> Self {
        Self::NIL
    }
}

impl PartialEq for Value {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        // An origin changes no tag. Testing that first lets the compiler drop the rest for a constant handle or nil.
        self.tag() == other.tag()
            && if other.can_have_origin() {
                self.without_origin().0 == other.without_origin().0
            } else {
                self.0 == other.0
            }
    }
}

impl Hash for Value {
    /// Small whole numbers differ only in their top bits. Our hasher carries a bit upwards alone, so those go first.
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.without_origin().0.rotate_right(32));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArrayId(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapId(pub(super) u32);

/// In the extra field of code or a hash map that `compileFinal` made.
const FINAL: u32 = 1 << 23;

/// In the extra field of a hash map. Flags are set as it is made, so every reference carries them.
#[derive(Clone, Copy)]
pub enum Flag {
    /// `createHashMapObject` made it.
    Object = 1,
    Sealed = 2,
    NoCopy = 4,
    Unscheduled = 8,
}

impl Value {
    pub const NIL: Self = Self::new(Type::Nil, 0, 0);
    /// The nil in a place that was never filled, which prints differently.
    pub const VACANT: Self = Self::new(Type::Nil, 1, 0);
    pub const UNKNOWN: Self = Self::new(Type::Unknown, 0, 0);
    pub const TRUE: Self = Self::new(Type::Bool, 0, 1);
    pub const FALSE: Self = Self::new(Type::Bool, 0, 0);

    #[inline(always)]
    pub(super) const fn new(kind: Type, extra: u32, index: u32) -> Self {
        Self(kind as u64 | (extra as u64) << 8 | (index as u64) << 32)
    }

    /// Something that the game owns. Id 0 is the null of its type.
    #[inline(always)]
    pub const fn handle(kind: Type, id: u32) -> Self {
        Self::new(kind, 0, id)
    }

    #[inline(always)]
    pub(crate) fn code(chunk: u32, block: u32) -> Self {
        Self::new(Type::Code, block, chunk)
    }

    /// Its [`Type`] as a number.
    #[inline(always)]
    pub(super) fn tag(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub fn kind(self) -> Type {
        Type::ALL[usize::from(self.tag())]
    }

    #[inline(always)]
    pub fn is(self, kind: Type) -> bool {
        self.tag() == kind as u8
    }

    /// As `isNil` sees it.
    #[inline(always)]
    pub fn is_nil(self) -> bool {
        self.is(Type::Nil) || self.is(Type::Unknown)
    }

    /// A handle's id, or an index into the heap.
    #[inline(always)]
    pub fn id(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// Tells a handle from those of every type, for records that are read outside the runtime.
    pub(crate) fn handle_number(self) -> u64 {
        u64::from(self.tag()) << 32 | u64::from(self.id())
    }

    #[inline(always)]
    pub(super) fn extra(self) -> u32 {
        self.0 as u32 >> 8
    }

    #[inline(always)]
    pub(super) fn with_extra(self, extra: u32) -> Self {
        Self(self.0 & !0xFFFF_FF00 | u64::from(extra) << 8)
    }

    /// The same contents under another type: `while` wraps code like this, and `if` a Boolean.
    #[must_use]
    #[inline(always)]
    pub(crate) fn retyped(self, kind: Type) -> Self {
        Self(self.0 & !0xFF | kind as u64)
    }

    #[inline(always)]
    pub(crate) fn block(self) -> usize {
        (self.extra() & !FINAL) as usize
    }

    #[inline]
    pub fn is_final(self) -> bool {
        types::CODE.or(types::HASH_MAP).holds(self) && self.extra() & FINAL != 0
    }

    #[must_use]
    pub fn made_final(self) -> Self {
        if types::CODE.or(types::HASH_MAP).holds(self) { Self(self.0 | u64::from(FINAL) << 8) } else { self }
    }

    pub(crate) fn has(self, flag: Flag) -> bool {
        self.extra() & flag as u32 != 0
    }

    pub(crate) fn with(self, flag: Flag) -> Self {
        Self(self.0 | (flag as u64) << 8)
    }

    pub(crate) fn without(self, flag: Flag) -> Self {
        Self(self.0 & !((flag as u64) << 8))
    }

    /// A copy of this hash map keeps its flags, but is not final.
    pub(super) fn copied_to(self, copy: MapId) -> Self {
        Self::new(Type::HashMap, self.extra() & !FINAL, copy.0)
    }

    /// The same code or hash map, with its flags, in another slot or another heap.
    pub(crate) fn moved_to(self, index: u32) -> Self {
        Self::new(self.kind(), self.extra(), index)
    }

    /// A string without the symbol that it may carry.
    pub(crate) fn unnamed(self) -> Self {
        Self::new(Type::String, 0, self.id())
    }

    /// Marks an array as one that a stand-in made. Other values stay as they are.
    #[must_use]
    pub(crate) fn as_placeholder(self) -> Self {
        if self.is(Type::Array) { Self::new(Type::Array, 1, self.id()) } else { self }
    }

    #[inline(always)]
    pub(crate) fn was_placeholder(self) -> bool {
        self.0 as u32 == Self::new(Type::Array, 1, 0).0 as u32
    }

    /// A string literal carries the symbol that it names, so `params` and `getVariable` need no look-up.
    #[must_use]
    pub(crate) fn naming(self, symbol: Symbol) -> Self {
        if symbol.0 + 1 < FINAL { Self::new(Type::String, symbol.0 + 1, self.id()) } else { self }
    }

    #[inline(always)]
    pub(crate) fn named_symbol(self) -> Option<Symbol> {
        if self.is(Type::String) && (1..FINAL).contains(&self.extra()) { Some(Symbol(self.extra() - 1)) } else { None }
    }

    #[inline(always)]
    pub fn expect(self, kind: Type) -> Outcome {
        if self.is(kind) { Ok(self) } else { Err(self.is_not(kind)) }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn is_not(self, kind: Type) -> Fault {
        Fault::wrong_type(self.kind(), kind.into())
    }

    /// A number that carries no origin. One comparison tells.
    #[inline(always)]
    pub(crate) fn as_plain_number(self) -> Option<f32> {
        if self.0 as u32 == Type::Number as u32 { Some(f32::from_bits(self.id())) } else { None }
    }

    #[inline(always)]
    pub fn as_boolean(self) -> Option<bool> {
        if self.is(Type::Bool) { Some(self.id() != 0) } else { None }
    }

    #[inline(always)]
    pub fn as_number(self) -> Option<f32> {
        if self.is(Type::Number) { Some(f32::from_bits(self.id())) } else { None }
    }

    #[inline(always)]
    pub fn number(self) -> Outcome<f32> {
        if self.reads_as(Type::Number) { Ok(f32::from_bits(self.id())) } else { Err(self.is_not(Type::Number)) }
    }

    /// The nearest whole number, with halves to the even one, as the game rounds an index.
    pub fn index(self) -> Outcome<i64> {
        let number = self.number()?;
        let whole = number as i32;
        Ok(if whole as f32 == number { whole } else { libm::rintf(number) as i32 }.into())
    }

    #[inline(always)]
    pub fn boolean(self) -> Outcome<bool> {
        if self.reads_as(Type::Bool) { Ok(self.id() != 0) } else { Err(self.is_not(Type::Bool)) }
    }

    #[inline(always)]
    pub fn array(self) -> Outcome<ArrayId> {
        if self.is(Type::Array) { Ok(ArrayId(self.id())) } else { Err(self.is_not(Type::Array)) }
    }

    pub fn map(self) -> Outcome<MapId> {
        Ok(MapId(self.expect(Type::HashMap)?.id()))
    }

    /// An unknown value's bits read as 0 and as false.
    #[inline(always)]
    fn reads_as(self, kind: Type) -> bool {
        self.is(kind) || self.is(Type::Unknown)
    }

    /// `self`, unless it is nil.
    #[must_use]
    pub fn or(self, fallback: impl Into<Self>) -> Self {
        if self.is(Type::Nil) { fallback.into() } else { self }
    }
}

impl From<f32> for Value {
    #[inline(always)]
    fn from(number: f32) -> Self {
        Self::new(Type::Number, 0, number.to_bits())
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        (number as f32).into()
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        (count as f32).into()
    }
}

impl From<u32> for Value {
    fn from(count: u32) -> Self {
        (count as f32).into()
    }
}

/// A position, or −1 for none.
impl From<Option<usize>> for Value {
    fn from(position: Option<usize>) -> Self {
        position.map_or((-1.0_f32).into(), Self::from)
    }
}

impl From<bool> for Value {
    #[inline(always)]
    fn from(truth: bool) -> Self {
        Self::new(Type::Bool, 0, truth.into())
    }
}

impl From<ArrayId> for Value {
    fn from(array: ArrayId) -> Self {
        Self::new(Type::Array, 0, array.0)
    }
}

impl From<MapId> for Value {
    fn from(map: MapId) -> Self {
        Self::new(Type::HashMap, 0, map.0)
    }
}

#[cfg(test)]
mod tests {
    use std::hash::BuildHasher;

    use rustc_hash::{FxBuildHasher, FxHashSet};

    use crate::data::Key;

    #[test]
    fn whole_numbers_spread_over_a_hash_table() {
        let bucket = |number: u32| FxBuildHasher.hash_one(Key::Plain(number.into())) % 2048;
        let used = (1..=1000).map(bucket).collect::<FxHashSet<_>>().len();
        assert!(used > 600, "{used}");
    }
}
