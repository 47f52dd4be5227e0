//! Mark and sweep. It runs only between two instructions, so a command never sees a value vanish.

use ecow::EcoString;

use super::heap::{ENTRY_BYTES, OBJECT_BYTES, VALUE_BYTES};
use super::{Heap, LiveOrigins, Map, Stack, Type, Value};
use crate::Outcome;
use tickscope_base::limits::SCRIPT_MEMORY_BYTES;

/// Small, so that short-lived values reuse slots that are still in the processor's cache.
const LEAST_GROWTH: usize = 256 * 1024;
/// A freed array keeps a buffer of up to this many elements for the slot's next occupant.
const KEPT_CAPACITY: usize = 8;

/// Gathers the roots: every value that is held outside the heap.
#[derive(Default)]
pub struct Marker {
    pending: Stack<Value>,
    bytes: usize,
    elsewhere: usize,
    origins: LiveOrigins,
}

impl Marker {
    /// The strings, containers and code that `mark` marks.
    pub fn gather(mark: impl FnOnce(&mut Self)) -> Vec<Value> {
        let mut marker = Self::default();
        mark(&mut marker);
        marker.pending.to_vec()
    }

    #[inline(always)]
    pub fn mark(&mut self, value: Value) {
        use super::types::{ARRAY, CODE, FOR, HASH_MAP, STRING, SWITCH, TEXT, TRY, WHILE};
        if const { STRING.or(TEXT).or(ARRAY).or(FOR).or(SWITCH).or(HASH_MAP).or(CODE).or(WHILE).or(TRY) }.holds(value) {
            self.pending.push(value);
        }
        if let Some(origin) = value.origin() {
            self.origins.add(origin);
        }
    }

    pub fn mark_all(&mut self, values: impl IntoIterator<Item = Value>) {
        values.into_iter().for_each(|value| self.mark(value));
    }

    /// Counts what other runtimes hold, which share the limit with this one.
    pub fn count_elsewhere(&mut self, bytes: usize) {
        self.elsewhere = self.elsewhere.saturating_add(bytes);
    }

    /// Counts memory outside the heap towards the scripts' limit.
    pub fn count(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_add(bytes);
    }
}

impl Heap {
    #[inline(always)]
    pub fn wants_collection(&self) -> bool {
        self.bytes > self.next_collection
    }

    /// Makes the next chance to collect a certain one. Tests use it to find values that nobody marks.
    pub fn hasten_collection(&mut self) {
        self.next_collection = 0;
    }

    /// Frees what the roots do not reach. Fails if what is left is over the limit.
    pub fn collect(&mut self, marker: Marker) -> Outcome<()> {
        self.collect_with_origins(marker).map(drop)
    }

    /// Also gives the origins that live values carry.
    pub(crate) fn collect_with_origins(&mut self, mut marker: Marker) -> Outcome<LiveOrigins> {
        marker.count(2 * OBJECT_BYTES * self.handles.count());
        for variables in self.handles.live_variables() {
            marker.count(ENTRY_BYTES * variables.len());
            marker.mark_all(variables.values().copied());
        }
        while let Some(value) = marker.pending.pop() {
            self.mark_inside(value, &mut marker);
        }
        self.strings
            .sweep(|text| if text.len() > EcoString::INLINE_LIMIT { *text = EcoString::new() } else { text.clear() });
        self.arrays
            .sweep(|items| if items.capacity() > KEPT_CAPACITY { *items = Default::default() } else { items.clear() });
        self.ranks = Default::default();
        self.maps.sweep(|entries| *entries = Map::default());
        self.chunks.sweep(|chunk| *chunk = std::rc::Rc::default());

        (self.bytes, self.live_bytes) = (marker.bytes, marker.bytes);
        // Waiting in proportion to the work of a collection keeps its share of the time constant.
        let slots = self.strings.slots() + self.arrays.slots() + self.maps.slots() + self.chunks.slots();
        let growth = self.bytes.max(slots * VALUE_BYTES).clamp(LEAST_GROWTH, SCRIPT_MEMORY_BYTES / 4);
        self.next_collection = self.bytes.saturating_add(growth);
        if self.bytes.saturating_add(marker.elsewhere) > SCRIPT_MEMORY_BYTES {
            Err(Self::out_of_memory())
        } else {
            Ok(marker.origins)
        }
    }

    fn mark_inside(&mut self, value: Value, marker: &mut Marker) {
        let index = value.id();
        match value.kind() {
            Type::String | Type::Text if self.strings.mark(index) => {
                marker.count(OBJECT_BYTES + self.strings[index].len());
            }
            Type::Array | Type::For | Type::Switch | Type::Try if self.arrays.mark(index) => {
                let items = &mut self.arrays[index];
                // Only the length is counted, so a shrunken array must not sit on its old buffer.
                if items.capacity() > 2 * items.len() + KEPT_CAPACITY {
                    items.shrink_to_fit();
                }
                marker.count(OBJECT_BYTES + VALUE_BYTES * items.len());
                for item in &*items {
                    marker.mark(*item);
                }
            }
            Type::HashMap if self.maps.mark(index) => {
                let entries = &mut self.maps[index];
                entries.shrink_to(2 * entries.len() + KEPT_CAPACITY);
                marker.count(2 * OBJECT_BYTES);
                for (key, value) in &*entries {
                    marker.count(ENTRY_BYTES + key.bytes());
                    marker.mark(*value);
                }
            }
            Type::Code | Type::While if self.chunks.mark(index) => {
                marker.count(self.chunks[index].bytes());
                marker.mark_all(self.chunks[index].constants.iter().copied());
            }
            _ => {}
        }
    }
}
