//! Arrays. They are references, and commands pay for each element that they visit.

use std::cmp::Ordering;
use std::ops::Range;

use ecow::eco_format;

use crate::command::{Command, binary, unary};
use crate::data::types::*;
use crate::data::{ArrayId, Heap, check_length};
use crate::{Fault, Outcome, Runtime, Type, Value};

/// Rows seldom agree for longer, so `sort` takes no virtual time for the rest. They still count as real work.
const PAID_COLUMNS: usize = 64;

pub const COMMANDS: &[Command] = &[
    unary("count", ARRAY, |rt, array| Ok(rt.heap.items(array)?.len().into())),
    binary(ARRAY, "select", NUMBER, element),
    binary(ARRAY, "#", NUMBER, element),
    binary(ARRAY, "select", BOOL, |rt, array, second| element(rt, array, u32::from(second.boolean()?).into())),
    binary(ARRAY, "select", ARRAY, |rt, array, window| {
        let range = window_of(&rt.heap, window, rt.heap.items(array)?.len())?;
        rt.heap.adopt_array(rt.heap.items(array)?[range].to_vec())
    }),
    binary(ARRAY, "set", ARRAY, set),
    binary(ARRAY, "pushBack", ANY, |rt, array, value| Ok(rt.heap.push(array.array()?, value)?.into())),
    binary(ARRAY, "pushBackUnique", ANY, |rt, array, value| {
        let is_new = rt.heap.position(array, value)?.is_none();
        Ok(if is_new { Some(rt.heap.push(array.array()?, value)?) } else { None }.into())
    }),
    binary(ARRAY, "append", ARRAY, |rt, array, more| {
        let more = rt.heap.items(more)?.to_vec();
        splice(&mut rt.heap, array.array()?, usize::MAX, more)
    }),
    binary(ARRAY, "insert", ARRAY, insert),
    binary(ARRAY, "resize", NUMBER, |rt, array, length| {
        resize(&mut rt.heap, array.array()?, length.index()?, Value::VACANT)
    }),
    binary(ARRAY, "resize", ARRAY, |rt, array, list| {
        let [length, filler] = rt.heap.arguments(list, 2)?;
        resize(&mut rt.heap, array.array()?, length.index()?, filler)
    }),
    binary(ARRAY, "deleteAt", NUMBER, |rt, array, index| {
        let array = array.array()?;
        let length = rt.heap[array].len();
        let Some(index) = usize::try_from(index.index()?).ok().filter(|index| *index < length) else {
            return Ok(Value::NIL);
        };
        // Closing the gap is a block move, which is far cheaper than visiting each element.
        rt.heap.pay((length - index) / 16)?;
        Ok(rt.heap[array].remove(index))
    }),
    binary(ARRAY, "deleteAt", ARRAY, delete_several),
    binary(ARRAY, "deleteRange", ARRAY, |rt, array, window| {
        let array = array.array()?;
        let range = window_of(&rt.heap, window, rt.heap[array].len())?;
        rt.heap.pay(rt.heap[array].len() / 16)?;
        rt.heap[array].drain(range);
        Ok(Value::NIL)
    }),
    unary("+", ARRAY, |rt, array| rt.heap.deep_copy(array)),
    binary(ARRAY, "+", ARRAY, |rt, left, right| {
        check_length(rt.heap.items(left)?.len() + rt.heap.items(right)?.len())?;
        rt.heap.adopt_array([rt.heap.items(left)?, rt.heap.items(right)?].concat())
    }),
    binary(ANY, "in", ARRAY, |rt, value, array| Ok(rt.heap.position(array, value)?.is_some().into())),
    binary(ARRAY, "find", ANY, |rt, array, value| Ok(rt.heap.position(array, value)?.into())),
    unary("reverse", ARRAY, |rt, array| {
        rt.heap.pay(rt.heap.items(array)?.len())?;
        rt.heap[array.array()?].reverse();
        Ok(Value::NIL)
    }),
    binary(ARRAY, "sort", BOOL, sort),
    unary("flatten", ARRAY, flatten),
    unary("selectMax", ARRAY, |rt, array| extreme(&mut rt.heap, array, Ordering::Greater)),
    unary("selectMin", ARRAY, |rt, array| extreme(&mut rt.heap, array, Ordering::Less)),
    unary("selectRandom", ARRAY, |rt, array| {
        let items = rt.heap.items(array)?;
        Ok(items.get(rt.random.below(items.len())).copied().unwrap_or(Value::NIL))
    }),
    unary("selectRandomWeighted", ARRAY, |rt, pairs| select_weighted(rt, pairs, pairs, 2)),
    binary(ARRAY, "selectRandomWeighted", ARRAY, |rt, values, weights| select_weighted(rt, values, weights, 1)),
];

/// Negative indexes count from the end.
pub fn from_end(index: i64, length: usize) -> Option<usize> {
    usize::try_from(if index < 0 { index + length as i64 } else { index }).ok()
}

fn out_of_range(index: i64, length: usize) -> Fault {
    Fault::new(eco_format!("Index {index} is out of range for an array of {length}"))
        .with_hint("`param` reads an element that may be missing.")
}

/// One past the end is nil, and further is an error.
fn element(rt: &mut Runtime, array: Value, index: Value) -> Outcome {
    let (items, index) = (rt.heap.items(array)?, index.index()?);
    match from_end(index, items.len()) {
        Some(position) if position <= items.len() => Ok(items.get(position).copied().unwrap_or(Value::NIL)),
        _ => Err(out_of_range(index, items.len())),
    }
}

/// The part of `0..length` that `[start, count]` names.
pub fn window_of(heap: &Heap, window: Value, length: usize) -> Outcome<Range<usize>> {
    let [start, count] = heap.arguments(window, 1)?;
    let start = usize::try_from(start.index()?).map_or(length, |start| start.min(length));
    let count = if count.is(Type::Nil) { length } else { count.index()?.max(0) as usize };
    Ok(start..start + count.min(length - start))
}

fn set(rt: &mut Runtime, array: Value, list: Value) -> Outcome {
    let filler = if array.was_placeholder() { Value::UNKNOWN } else { Value::VACANT };
    let ([index, value], array) = (rt.heap.arguments(list, 2)?, array.array()?);
    let (index, length) = (index.index()?, rt.heap[array].len());
    let position = from_end(index, length).ok_or_else(|| out_of_range(index, length))?;
    rt.heap.check_no_cycle(array, value)?;
    if position >= length {
        resize(&mut rt.heap, array, index + 1, filler)?;
    }
    rt.heap[array][position] = value;
    Ok(Value::NIL)
}

fn resize(heap: &mut Heap, array: ArrayId, length: i64, filler: Value) -> Outcome {
    let length = usize::try_from(length).map_err(|_| Fault::new("An array cannot have a negative size"))?;
    let before = heap[array].len();
    heap.check_growth(array, length.saturating_sub(before))?;
    heap.pay(length.saturating_sub(before))?;
    heap[array].truncate(length);
    if ARRAY.or(HASH_MAP).holds(filler) {
        // Each new element is its own copy, made before any is stored in case the filler is this very array.
        let copies = (before..length).map(|_| heap.deep_copy(filler)).collect::<Outcome<Vec<_>>>()?;
        copies.iter().try_for_each(|copy| heap.check_no_cycle(array, *copy))?;
        heap[array].extend(copies);
    }
    heap[array].resize(length, filler);
    Ok(Value::NIL)
}

/// Every index is a place in the array as it was. Gives what was there, in the order asked for.
fn delete_several(rt: &mut Runtime, array: Value, indexes: Value) -> Outcome {
    rt.heap.pay(rt.heap.items(array)?.len() + rt.heap.items(indexes)?.len())?;
    let mut remaining: Vec<_> = rt.heap.items(array)?.iter().copied().map(Some).collect();
    let mut deleted = Vec::new();
    for index in rt.heap.items(indexes)? {
        deleted.extend(from_end(index.index()?, remaining.len()).and_then(|index| remaining.get_mut(index)?.take()));
    }
    rt.heap[array.array()?] = remaining.into_iter().flatten().collect();
    rt.heap.adopt_array(deleted)
}

/// With a `stride` of 2, each value is followed by its weight.
fn select_weighted(rt: &mut Runtime, values: Value, weights: Value, stride: usize) -> Outcome {
    rt.heap.pay(rt.heap.items(values)?.len())?;
    let weights = rt.heap.items(weights)?.iter().skip(stride - 1).step_by(stride);
    let choices = rt.heap.items(values)?.iter().step_by(stride).zip(weights);
    let total =
        choices.clone().try_fold(0.0, |sum, (_, weight)| weight.number().map(|weight| sum + weight.max(0.0)))?;
    let (mut remaining, mut chosen) = (rt.random.unit() * total, Value::NIL);
    for (value, weight) in choices {
        if weight.number()? > 0.0 && remaining >= 0.0 {
            (remaining, chosen) = (remaining - weight.number()?, *value);
        }
    }
    Ok(chosen)
}

fn splice(heap: &mut Heap, array: ArrayId, position: usize, values: Vec<Value>) -> Outcome {
    let position = position.min(heap[array].len());
    heap.pay(values.len() + (heap[array].len() - position) / 16)?;
    values.iter().try_for_each(|value| heap.check_no_cycle(array, *value))?;
    heap.check_growth(array, values.len())?;
    let added = values.len();
    heap[array].extend(values);
    heap[array][position..].rotate_right(added);
    Ok(Value::NIL)
}

fn insert(rt: &mut Runtime, array: Value, list: Value) -> Outcome {
    let [index, mut values, only_new] = rt.heap.arguments(list, 2)?;
    if only_new.or(false).boolean()? {
        values = super::array_sets::new_to(rt, array, values)?;
    }
    // Here -1 is the place after the last element.
    let position = from_end(index.index()?, rt.heap.items(array)?.len() + 1).unwrap_or(0);
    let values = rt.heap.items(values)?.to_vec();
    splice(&mut rt.heap, array.array()?, position, values)
}

fn flatten(rt: &mut Runtime, array: Value) -> Outcome {
    let (mut flat, mut pending) = (Vec::new(), vec![array]);
    while let Some(item) = pending.pop() {
        if item.is(Type::Array) {
            pending.extend(rt.heap.items(item)?.iter().rev());
        } else {
            flat.push(item);
        }
        rt.heap.pay(1)?;
        check_length(flat.len().max(pending.len()))?;
    }
    rt.heap.adopt_array(flat)
}

/// Booleans count as 0 and 1, and anything else as 0.
fn extreme(heap: &mut Heap, array: Value, wanted: Ordering) -> Outcome {
    let size = |value: Value| value.as_number().unwrap_or(f32::from(u8::from(value == Value::TRUE)));
    heap.pay(heap.items(array)?.len())?;
    let better = |best, next| if size(next).partial_cmp(&size(best)) == Some(wanted) { next } else { best };
    Ok(heap.items(array)?.iter().copied().reduce(better).unwrap_or(Value::NIL))
}

fn sort(rt: &mut Runtime, array: Value, ascending: Value) -> Outcome {
    let (mut items, ascending) = (rt.heap.items(array)?.to_vec(), ascending.boolean()?);
    let rounds = items.len().max(2).ilog2();
    for item in &items {
        let row = rt.heap.as_items(*item).unwrap_or(std::slice::from_ref(item));
        let (head, tail) = row.split_at(row.len().min(PAID_COLUMNS));
        let [head, tail] = [head, tail].map(|part| comparison_work(&rt.heap, part) * u64::from(rounds));
        rt.heap.pay(usize::try_from(head).unwrap_or(usize::MAX))?;
        rt.count_steps(tail / 4)?;
    }
    items.sort_by(|a, b| if ascending { order(&rt.heap, *a, *b) } else { order(&rt.heap, *b, *a) });
    rt.heap[array.array()?] = items.into();
    Ok(Value::NIL)
}

fn comparison_work(heap: &Heap, values: &[Value]) -> u64 {
    values.iter().map(|value| 1 + heap.as_text(*value).map_or(0, |text| text.len() as u64 / 64)).sum()
}

/// Arrays are ordered by their elements, one level deep. Mixed types keep together, so that the order is total.
fn order(heap: &Heap, left: Value, right: Value) -> Ordering {
    let single = |(left, right): (&Value, &Value)| match (left.kind(), right.kind()) {
        (Type::Number, Type::Number) => {
            let comparable = |value: &Value| value.as_number().filter(|number| !number.is_nan());
            comparable(left).partial_cmp(&comparable(right)).unwrap_or(Ordering::Equal)
        }
        (Type::String, Type::String) => heap.as_text(*left).cmp(&heap.as_text(*right)),
        (left, right) => (left as u8).cmp(&(right as u8)),
    };
    if let (Some(left), Some(right)) = (heap.as_items(left), heap.as_items(right)) {
        return left.iter().zip(right).map(single).find(|order| order.is_ne()).unwrap_or(left.len().cmp(&right.len()));
    }
    single((&left, &right))
}
