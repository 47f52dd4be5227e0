//! Equality as `isEqualTo` sees it.

use super::types::{BOOL, HANDLE, NUMBER};
use super::{Heap, Type, Value};
use crate::Outcome;

impl Heap {
    #[inline]
    pub fn equal(&mut self, left: Value, right: Value) -> Outcome<bool> {
        match (left.as_number(), right.as_number()) {
            (Some(left), Some(right)) => Ok(left == right),
            _ if NUMBER.or(BOOL).holds(left) => Ok(left == right),
            _ => self.equal_in_depth(left, right),
        }
    }

    /// Where `wanted` first stands among an array's elements.
    pub fn position(&mut self, array: Value, wanted: Value) -> Outcome<Option<usize>> {
        let array = array.array()?;
        for index in 0..self[array].len() {
            self.pay(1)?;
            if self.equal(self[array][index], wanted)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn equal_in_depth(&mut self, left: Value, right: Value) -> Outcome<bool> {
        // Pairs of containers, each with the position to go on from.
        let mut open = Vec::new();
        let mut same = self.equal_on_top(left, right, &mut open)?;
        while same && let Some((left, right, position)) = open.last_mut() {
            let mut key_bytes = 0;
            let pair = if let Ok(array) = left.array() {
                self[array].get(*position).copied().zip(Some(self[right.array()?].get(*position).copied()))
            } else {
                let other = &self[right.map()?];
                let entry = self[left.map()?].get_index(*position).inspect(|(key, _)| key_bytes = key.bytes());
                entry.map(|(key, value)| (*value, other.get(key).copied()))
            };
            *position += 1;
            self.pay(1)?;
            self.count_steps(key_bytes / 16)?;
            match pair {
                Some((left, Some(right))) => same = self.equal_on_top(left, right, &mut open)?,
                Some((_, None)) => same = false,
                None => drop(open.pop()),
            }
        }
        Ok(same)
    }

    /// Compares all but the contents of containers, which join `open`.
    fn equal_on_top(&mut self, left: Value, right: Value, open: &mut Vec<(Value, Value, usize)>) -> Outcome<bool> {
        if !right.is(left.kind()) {
            return Ok(false);
        }
        let (same, length) = match left.kind() {
            Type::Number => return Ok(left.number()? == right.number()?),
            Type::Nil => return Ok(false),
            _ if left == right => return Ok(true),
            Type::String | Type::Text => texts_equal(&self.strings[left.id()], &self.strings[right.id()]),
            Type::Code if left.is_final() != right.is_final() => return Ok(false),
            Type::Code => texts_equal(self.chunk(left).text_of(left), self.chunk(right).text_of(right)),
            Type::Array | Type::HashMap => {
                // Only hash maps that contain themselves can go deeper than there are containers.
                if open.len() > self.arrays.slots() + self.maps.slots() {
                    return Err(crate::Fault::new("Hash maps that contain themselves cannot be compared"));
                }
                open.push((left, right, 0));
                (self.length(left)? == self.length(right)?, 0)
            }
            _ => (HANDLE.holds(left) && self.handles.is_null(left) && self.handles.is_null(right), 0),
        };
        self.pay_text(length)?;
        Ok(same)
    }

    fn length(&self, container: Value) -> Outcome<usize> {
        Ok(if container.is(Type::Array) { self.items(container)?.len() } else { self[container.map()?].len() })
    }
}

/// Whether they are equal, and how many bytes it takes to tell.
fn texts_equal(left: &str, right: &str) -> (bool, usize) {
    (left == right, if left.len() == right.len() { left.len() } else { 0 })
}
