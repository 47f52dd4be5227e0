//! Copying containers in depth, without recursion.

use super::heap::ENTRY_BYTES;
use super::{Heap, Key, Type, Value};
use crate::Outcome;

impl Heap {
    /// A copy that shares no array or hash map with the original.
    pub fn deep_copy(&mut self, value: Value) -> Outcome {
        let mut pending = Vec::new();
        let copy = self.shallow_copy(value, &mut pending)?;
        while let Some(container) = pending.pop() {
            if let Ok(array) = container.array() {
                for index in 0..self[array].len() {
                    self[array][index] = self.shallow_copy(self[array][index], &mut pending)?;
                }
            } else {
                let map = container.map()?;
                for index in 0..self[map].len() {
                    self[map][index] = self.shallow_copy(self[map][index], &mut pending)?;
                }
            }
        }
        Ok(copy)
    }

    fn shallow_copy(&mut self, value: Value, copies: &mut Vec<Value>) -> Outcome {
        let copy = match value.kind() {
            Type::Array => self.adopt_array(self.items(value)?.to_vec())?,
            Type::HashMap => {
                let (entries, copy) = (self[value.map()?].clone(), self.new_map());
                self.pay(entries.len())?;
                // The copy shares its keys, but every collection weighs them again.
                let key_bytes = entries.keys().map(Key::bytes).fold(0, usize::saturating_add);
                self.count_steps(key_bytes / 64)?;
                self.charge(key_bytes.saturating_add(ENTRY_BYTES * entries.len()));
                self.check_room()?;
                self[copy] = entries;
                value.copied_to(copy)
            }
            _ => return Ok(value),
        };
        copies.push(copy);
        Ok(copy)
    }
}
