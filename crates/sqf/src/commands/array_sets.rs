//! Commands that look for each element of one array in another. The game compares them pair by pair, and a script
//! pays for that in virtual time. We find the same answer by hashing, so the real work grows only with the lengths.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::command::{Command, binary};
use crate::data::Heap;
use crate::data::types::*;
use crate::{Outcome, Runtime, Type, Value};

/// How much of a nested array goes into its hash.
const HASHED_DEPTH: u32 = 2;
const HASHED_ELEMENTS: usize = 8;

pub const COMMANDS: &[Command] = &[
    binary(ARRAY, "-", ARRAY, |rt, array, unwanted| {
        let unwanted = Members::of(rt, unwanted)?;
        filtered(rt, array, false, |rt, item| Ok(!unwanted.has(rt, item)?))
    }),
    binary(ARRAY, "arrayIntersect", ARRAY, |rt, array, other| {
        let other = Members::of(rt, other)?;
        filtered(rt, array, true, |rt, item| other.has(rt, item))
    }),
    binary(ARRAY, "findAny", ARRAY, |rt, array, wanted| {
        let wanted = Members::of(rt, wanted)?;
        for index in 0..rt.heap.items(array)?.len() {
            rt.heap.pay(1)?;
            if wanted.has(rt, rt.heap.items(array)?[index])? {
                return Ok(index.into());
            }
        }
        Ok(None.into())
    }),
];

/// A new array of the `values` that are not in `array`, each once.
pub fn new_to(rt: &mut Runtime, array: Value, values: Value) -> Outcome {
    let present = Members::of(rt, array)?;
    filtered(rt, values, true, |rt, item| Ok(!present.has(rt, item)?))
}

fn filtered(
    rt: &mut Runtime,
    array: Value,
    once_each: bool,
    keep: impl Fn(&mut Runtime, Value) -> Outcome<bool>,
) -> Outcome {
    let (mut kept, mut seen) = (Vec::new(), Members::default());
    for index in 0..rt.heap.items(array)?.len() {
        let item = rt.heap.items(array)?[index];
        rt.heap.pay(1)?;
        if keep(rt, item)? && !(once_each && seen.has(rt, item)?) {
            kept.push(item);
            if once_each {
                seen.add(rt, item)?;
            }
        }
    }
    rt.heap.charge(size_of_val(&kept[..]));
    let result = rt.heap.new_array(&[]);
    rt.heap[result.array()?] = kept.into();
    Ok(result)
}

#[derive(Default)]
struct Members {
    /// Each with its position.
    by_hash: FxHashMap<u64, Vec<(usize, Value)>>,
    count: usize,
}

impl Members {
    fn of(rt: &mut Runtime, array: Value) -> Outcome<Self> {
        let mut members = Self::default();
        for index in 0..rt.heap.items(array)?.len() {
            members.add(rt, rt.heap.items(array)?[index])?;
        }
        Ok(members)
    }

    fn add(&mut self, rt: &mut Runtime, value: Value) -> Outcome<()> {
        let hash = counted_hash(rt, value)?;
        self.by_hash.entry(hash).or_default().push((self.count, value));
        self.count += 1;
        Ok(())
    }

    fn has(&self, rt: &mut Runtime, value: Value) -> Outcome<bool> {
        let mut found = None;
        for &(position, member) in self.by_hash.get(&counted_hash(rt, value)?).into_iter().flatten() {
            rt.count_steps(1)?;
            if rt.heap.equal(member, value)? {
                found = Some(position);
                break;
            }
        }
        let compared = found.map_or(self.count, |position| position + 1);
        rt.pay_for_elements(compared as u64);
        Ok(found.is_some())
    }
}

fn counted_hash(rt: &mut Runtime, value: Value) -> Outcome<u64> {
    let mut steps = 4;
    let hash = hash(&rt.heap, value, HASHED_DEPTH, &mut steps);
    rt.count_steps(steps).map(|()| hash)
}

/// The same for any two values that `isEqualTo` finds equal.
fn hash(heap: &Heap, value: Value, depth: u32, steps: &mut u64) -> u64 {
    *steps += 1;
    if let Some(number) = value.as_number() {
        // Adding zero makes -0 the same as 0.
        (number + 0.0).to_bits().into()
    } else if let Some(text) = heap.as_text(value) {
        *steps += text.len() as u64 / 64;
        FxBuildHasher.hash_one(text)
    } else if let Some(items) = heap.as_items(value) {
        let head = items.iter().take(if depth > 0 { HASHED_ELEMENTS } else { 0 });
        head.fold(items.len() as u64, |all, item| FxBuildHasher.hash_one((all, hash(heap, *item, depth - 1, steps))))
    } else if value.is(Type::Bool) || (HANDLE.holds(value) && !heap.handles.is_null(value)) {
        value.id().into()
    } else {
        0
    }
}
