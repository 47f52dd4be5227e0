//! Copying a hash map, which unlike an array can hold itself.

use crate::data::Type;
use crate::{Fault, Outcome, Runtime, Value};

/// A deep copy. One that could never end is refused before it fills the memory.
pub fn copy_map(rt: &mut Runtime, map: Value) -> Outcome {
    // Brent's method: each path remembers the map at its last power of two, and a loop comes back to that one.
    let mut pending = vec![(map, 1_u32, None)];
    while let Some((container, mut depth, mut landmark)) = pending.pop() {
        let is_container = |value: &&Value| value.is(Type::Array) || value.is(Type::HashMap);
        let length = if let Ok(map) = container.map() {
            if landmark == Some(map) {
                return Err(Fault::new("This cannot be copied, as a hash map in it contains itself"));
            }
            landmark = if depth.is_power_of_two() { Some(map) } else { landmark };
            depth += 1;
            pending.extend(rt.heap[map].values().filter(is_container).map(|value| (*value, depth, landmark)));
            rt.heap[map].len()
        } else {
            let items = rt.heap.items(container)?;
            pending.extend(items.iter().filter(is_container).map(|value| (*value, depth, landmark)));
            items.len()
        };
        rt.count_steps(length as u64)?;
    }
    rt.heap.deep_copy(map)
}
