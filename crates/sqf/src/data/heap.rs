//! Strings, arrays, hash maps and code, held by index.
//!
//! Indexes keep values `Copy`, make a whole simulation cloneable, and let a value of any depth be freed without
//! recursion. Sizes are counted by fixed rules, so the memory limit falls at the same place natively and in wasm.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use ecow::{EcoString, eco_format};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::slab::Slab;
use super::{ArrayId, Handles, Key, MapId, Type, Value};
use crate::bytecode::Chunk;
use crate::{Fault, Outcome};
use tickscope_base::limits;

/// Most arrays are a position or a few arguments. Those lie in their slot, where making, reading and cloning them is quick.
pub type Items = SmallVec<[Value; 3]>;
pub type Map = IndexMap<Key, Value, FxBuildHasher>;

pub(super) const OBJECT_BYTES: usize = 48;
pub(super) const VALUE_BYTES: usize = 8;
pub(super) const ENTRY_BYTES: usize = 64;

#[derive(Clone, Default)]
pub struct Heap {
    pub(super) strings: Slab<EcoString>,
    pub(super) arrays: Slab<Items>,
    pub(super) maps: Slab<Map>,
    pub(super) chunks: Slab<Rc<Chunk>>,
    pub(super) ranks: super::cycles::Ranks,
    pub handles: Handles,
    /// What the last collection found alive, and everything made since.
    pub(super) bytes: usize,
    /// What the last collection found alive.
    pub(super) live_bytes: usize,
    pub(super) next_collection: usize,
    /// Elements visited since the VM last took payment for them.
    pub(crate) work: u64,
    /// Real work since then that takes no virtual time.
    pub(crate) steps: u64,
    /// How many decimals the running script prints, if it has chosen with `toFixed`.
    pub(crate) decimals: Option<u8>,
}

#[inline(always)]
pub fn check_length(length: usize) -> Outcome<()> {
    if length > limits::LENGTH { Err(too_long()) } else { Ok(()) }
}

#[cold]
#[inline(never)]
fn too_long() -> Fault {
    Fault::limit(eco_format!("The result is longer than the limit of {}", limits::LENGTH))
}

#[cold]
#[inline(never)]
fn one_command_freezes() -> Fault {
    crate::vm::frozen().with_hint("This one command does all that work, and cannot be cut off. Give it less at a time.")
}

impl Heap {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn live_bytes(&self) -> usize {
        self.live_bytes
    }

    /// What a clone takes: free slots are copied too.
    pub fn footprint(&self) -> usize {
        self.bytes + OBJECT_BYTES * (self.strings.slots() + self.arrays.slots() + self.maps.slots())
    }

    /// Counts memory towards the next collection, which is where the limit is tested.
    #[inline(always)]
    pub fn charge(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_add(bytes);
    }

    /// Fails if one command has made more than could ever be kept.
    #[inline(always)]
    pub fn check_room(&self) -> Outcome<()> {
        if self.bytes > 2 * limits::SCRIPT_MEMORY_BYTES { Err(Self::out_of_memory()) } else { Ok(()) }
    }

    pub(super) fn out_of_memory() -> Fault {
        Fault::limit(eco_format!("Scripts hold more than the memory limit of {} MB", limits::SCRIPT_MEMORY_BYTES >> 20))
    }

    /// Pays for visiting elements. Fails once a single command has done enough to freeze the game.
    #[inline(always)]
    pub fn pay(&mut self, elements: usize) -> Outcome<()> {
        self.work = self.work.saturating_add(elements as u64);
        if self.work > limits::UNBROKEN_INSTRUCTIONS { Err(one_command_freezes()) } else { Ok(()) }
    }

    /// Counts real work that takes no virtual time. It fails as [`Heap::pay`] does.
    pub(super) fn count_steps(&mut self, steps: usize) -> Outcome<()> {
        self.steps = self.steps.saturating_add(steps as u64);
        if self.steps > limits::UNBROKEN_INSTRUCTIONS { Err(one_command_freezes()) } else { Ok(()) }
    }

    /// Pays for reading or writing text, a machine word at a time.
    #[inline(always)]
    pub fn pay_text(&mut self, bytes: usize) -> Outcome<()> {
        self.pay(bytes / 8)
    }

    #[inline]
    pub fn new_string(&mut self, text: impl Into<EcoString>) -> Outcome {
        let text = text.into();
        let length = text.len();
        attempt!(check_length(length));
        attempt!(self.pay_text(length));
        Ok(self.keep_string(text))
    }

    /// The same for borrowed text. A short one is written straight into its slot, which is several times as quick.
    pub fn copy_string(&mut self, text: &str) -> Outcome {
        if text.len() > EcoString::INLINE_LIMIT {
            return self.new_string(text);
        }
        attempt!(self.pay_text(text.len()));
        self.charge(OBJECT_BYTES + text.len());
        let (index, slot) = self.strings.take();
        slot.push_str(text);
        Ok(Value::new(Type::String, 0, index))
    }

    /// For text whose length is known to be within the limit, and which nobody pays for.
    pub fn store_string(&mut self, text: EcoString) -> Value {
        self.keep_string(text)
    }

    #[inline(always)]
    fn keep_string(&mut self, text: EcoString) -> Value {
        self.charge(OBJECT_BYTES + text.len());
        let (index, slot) = self.strings.take();
        *slot = text;
        Value::new(Type::String, 0, index)
    }

    pub fn new_array(&mut self, items: &[Value]) -> Value {
        self.charge(OBJECT_BYTES + VALUE_BYTES * items.len());
        let (index, slot) = self.arrays.take();
        // For a short one, a call to copy memory costs more than the copy.
        match *items {
            [] => {}
            [a] => *slot = Items::from_buf_and_len([a; 3], 1),
            [a, b] => *slot = Items::from_buf_and_len([a, b, b], 2),
            [a, b, c] => *slot = Items::from_buf([a, b, c]),
            _ => slot.extend_from_slice(items),
        }
        ArrayId(index).into()
    }

    /// Takes over a list that a command has built, and pays for its length.
    pub fn adopt_array(&mut self, items: Vec<Value>) -> Outcome {
        check_length(items.len())?;
        self.pay(items.len())?;
        self.charge(OBJECT_BYTES + VALUE_BYTES * items.len());
        self.check_room()?;
        let (index, slot) = self.arrays.take();
        *slot = items.into();
        Ok(ArrayId(index).into())
    }

    pub fn new_map(&mut self) -> MapId {
        self.charge(2 * OBJECT_BYTES);
        MapId(self.maps.take().0)
    }

    /// A slot for code that is about to be compiled, which needs to know its own index.
    pub(crate) fn reserve_chunk(&mut self) -> u32 {
        self.chunks.take().0
    }

    pub(crate) fn fill_chunk(&mut self, index: u32, chunk: Chunk) {
        self.charge(chunk.bytes());
        self.chunks[index] = Rc::new(chunk);
    }

    #[inline(always)]
    pub(crate) fn chunk(&self, code: Value) -> &Rc<Chunk> {
        &self.chunks[code.id()]
    }

    pub(crate) fn chunk_mut(&mut self, index: u32) -> &mut Rc<Chunk> {
        &mut self.chunks[index]
    }

    pub(crate) fn chunk_at(&self, index: u32) -> Option<&Rc<Chunk>> {
        self.chunks.get(index)
    }

    /// A string's text. An unknown value reads as empty.
    #[inline]
    pub fn text(&self, value: Value) -> Outcome<&EcoString> {
        static EMPTY: EcoString = EcoString::new();
        match self.as_text(value) {
            Some(text) => Ok(text),
            None if value.is(Type::Unknown) => Ok(&EMPTY),
            None => Err(value.is_not(Type::String)),
        }
    }

    /// An array's elements. An unknown value reads as empty.
    #[inline]
    pub fn items(&self, value: Value) -> Outcome<&[Value]> {
        match self.as_items(value) {
            Some(items) => Ok(items),
            None if value.is(Type::Unknown) => Ok(&[]),
            None => Err(value.is_not(Type::Array)),
        }
    }

    /// For a value that may well be something else, where making a fault would be a waste.
    #[inline(always)]
    pub fn as_items(&self, value: Value) -> Option<&[Value]> {
        if value.is(Type::Array) { Some(&self.arrays[value.id()]) } else { None }
    }

    /// An array's elements or a hash map's values. Anything else has none.
    pub(crate) fn elements(&self, value: Value) -> impl Iterator<Item = Value> {
        let entries = value.is(Type::HashMap).then(|| self.maps[value.id()].values());
        self.as_items(value).unwrap_or(&[]).iter().chain(entries.into_iter().flatten()).copied()
    }

    /// Those keys of a hash map that are strings. Anything else has none.
    pub(crate) fn text_keys(&self, value: Value) -> impl Iterator<Item = &EcoString> {
        let keys = value.is(Type::HashMap).then(|| self.maps[value.id()].keys());
        keys.into_iter().flatten().filter_map(|key| if let Key::String(text) = key { Some(text) } else { None })
    }

    /// Whether a slot holds a hash map, or else an array.
    pub(crate) fn is_in_use(&self, is_map: bool, slot: u32) -> bool {
        if is_map { self.maps.get(slot).is_some() } else { self.arrays.get(slot).is_some() }
    }

    #[inline(always)]
    pub fn as_text(&self, value: Value) -> Option<&EcoString> {
        if value.is(Type::String) { Some(&self.strings[value.id()]) } else { None }
    }

    /// The first `N` elements of an argument list, of which `required` must be there. Missing ones are nil.
    #[inline]
    pub fn arguments<const N: usize>(&self, list: Value, required: usize) -> Outcome<[Value; N]> {
        let items = self.items(list)?;
        if items.len() < required {
            return Err(Fault::wrong_count(items.len(), required));
        }
        Ok(std::array::from_fn(|index| items.get(index).copied().unwrap_or(Value::NIL)))
    }

    /// Must come before `array` gains `extra` elements.
    #[inline(always)]
    pub fn check_growth(&mut self, array: ArrayId, extra: usize) -> Outcome<()> {
        attempt!(check_length(self[array].len().saturating_add(extra)));
        self.charge(VALUE_BYTES * extra);
        Ok(())
    }

    /// Appends an element, and gives its index.
    #[inline]
    pub fn push(&mut self, array: ArrayId, value: Value) -> Outcome<usize> {
        attempt!(self.check_no_cycle(array, value));
        attempt!(self.check_growth(array, 1));
        let items = &mut self[array];
        items.push(value);
        Ok(items.len() - 1)
    }

    /// Stores a value, and gives the one that it replaced.
    pub fn insert(&mut self, map: MapId, key: Key, value: Value) -> Outcome<Option<Value>> {
        check_length(self[map].len() + 1)?;
        self.charge(ENTRY_BYTES + key.bytes());
        Ok(self[map].insert(key, value))
    }
}

impl Index<ArrayId> for Heap {
    type Output = Items;

    #[inline(always)]
    fn index(&self, array: ArrayId) -> &Items {
        &self.arrays[array.0]
    }
}

impl IndexMut<ArrayId> for Heap {
    #[inline(always)]
    fn index_mut(&mut self, array: ArrayId) -> &mut Items {
        &mut self.arrays[array.0]
    }
}

impl Index<MapId> for Heap {
    type Output = Map;

    #[inline(always)]
    fn index(&self, map: MapId) -> &Map {
        &self.maps[map.0]
    }
}

impl IndexMut<MapId> for Heap {
    #[inline(always)]
    fn index_mut(&mut self, map: MapId) -> &mut Map {
        &mut self.maps[map.0]
    }
}
