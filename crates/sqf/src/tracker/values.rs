//! The values that a tracked run ends with, in a form in which two runs can be compared.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::data::Heap;
use crate::{Runtime, Type, Value};
use tickscope_base::access::FinalValue;

/// Of one value. What lies further in is taken to be the same.
const MOST_ELEMENTS: usize = 20_000;
const MOST_DEPTH: usize = 6;

impl Runtime {
    pub fn final_values(&self) -> Vec<FinalValue> {
        let Some((tracker, log)) = self.tracker.as_ref().and_then(|it| Some((it, it.log.as_ref()?))) else {
            return Vec::new();
        };
        let described = log.changed.iter().map(|&(owner, symbol)| {
            let value = self.variable(owner, symbol);
            FinalValue {
                machine: tracker.turn.machine,
                owner: owner.handle_number(),
                name: self.name_of(symbol).clone(),
                is_global: owner == Self::MISSION_NAMESPACE,
                digest: loose_digest(&self.heap, value, MOST_DEPTH, &mut { MOST_ELEMENTS }),
                text: self.heap.shown(value).text,
            }
        });
        described.collect()
    }
}

/// Scripts that each add to a list or a sum are right in any order, though the list's order and the sum's last digits
/// differ. Objects and scripts are numbered as they are made. None of that counts.
fn loose_digest(heap: &Heap, value: Value, depth: usize, budget: &mut usize) -> u64 {
    let own = match value.kind() {
        Type::Number => {
            let number = f32::from_bits(value.id()) + 0.0;
            let is_whole = libm::truncf(number) == number;
            u64::from(if is_whole { number.to_bits() } else { number.to_bits().wrapping_add(1 << 9) >> 10 })
        }
        Type::Bool | Type::Side => value.id().into(),
        Type::String => FxBuildHasher.hash_one(heap.as_text(value)),
        Type::Code => FxBuildHasher.hash_one(heap.chunk(value).text_of(value)),
        Type::Array | Type::HashMap => {
            let count = heap.elements(value).count();
            let keys = value.map().ok().map(|map| heap[map].keys().map(|key| FxBuildHasher.hash_one(key)));
            let (mut keys, mut sum) = (keys.into_iter().flatten(), count as u64);
            if let Some(left) = budget.checked_sub(count).filter(|_| depth > 0) {
                *budget = left;
                for element in heap.elements(value) {
                    let digest = FxBuildHasher.hash_one((keys.next(), loose_digest(heap, element, depth - 1, budget)));
                    // The hasher is nearly linear, so that [1, 3] and [2, 2] would otherwise have one sum.
                    sum = sum.wrapping_add(digest.wrapping_mul(digest.rotate_left(32) | 1));
                }
            }
            sum
        }
        _ => 0,
    };
    FxBuildHasher.hash_one((value.kind() as u8, own))
}
