//! Hash maps. The game promises no order; here it is the order of insertion, until something is deleted.

use crate::command::{Command, Signature, binary, control, nular, unary};
use crate::data::types::*;
use crate::data::{Flag, Key, MapId};
use crate::vm::Scope;
use crate::{Fault, Outcome, Runtime, Type, Value, steps};

pub const COMMANDS: &[Command] = &[
    nular("createHashMap", |rt| Ok(rt.heap.new_map().into())),
    unary("createHashMapFromArray", ARRAY, |rt, pairs| {
        let map = rt.heap.new_map().into();
        fill(rt, map, pairs).map(|_| map)
    }),
    binary(ARRAY, "createHashMapFromArray", ARRAY, |rt, keys, values| {
        let map = rt.heap.new_map().into();
        fill_split(rt, map, keys, values).map(|_| map)
    }),
    binary(HASH_MAP, "insert", ARRAY, |rt, map, list| match *rt.heap.items(list)? {
        [is_split, lists] if is_split == Value::TRUE => {
            let [keys, values] = rt.heap.arguments(lists, 2)?;
            fill_split(rt, map, keys, values)
        }
        [is_split, pairs] if is_split == Value::FALSE => fill(rt, map, pairs),
        _ => fill(rt, map, list),
    }),
    binary(HASH_MAP, "merge", HASH_MAP, |rt, map, other| merge(rt, map, other, false)),
    binary(HASH_MAP, "merge", ARRAY, |rt, map, list| {
        let [other, overwrite] = rt.heap.arguments(list, 1)?;
        merge(rt, map, other, overwrite.or(false).boolean()?)
    }),
    unary("count", HASH_MAP, |rt, map| Ok(rt.heap[map.map()?].len().into())),
    binary(HASH_MAP, "get", ANY, |rt, map, key| Ok(look_up(rt, map, key)?.unwrap_or(Value::NIL))),
    binary(ANY, "in", HASH_MAP, |rt, key, map| Ok(look_up(rt, map, key)?.is_some().into())),
    binary(HASH_MAP, "getOrDefault", ARRAY, |rt, map, list| {
        let [key, default, keep_default] = rt.heap.arguments(list, 1)?;
        let found = look_up(rt, map, key)?;
        if found.is_none() && keep_default.or(false).boolean()? {
            rt.store(map, key, default)?;
        }
        Ok(found.unwrap_or(default))
    }),
    control(Signature::binary(HASH_MAP, "getOrDefaultCall", ARRAY), |rt, map, list| {
        let [key, code, keep_default] = rt.heap.arguments(list, 1)?;
        let found = look_up(rt, map, key)?;
        if found.is_some() || code.is_nil() {
            return rt.give(found.unwrap_or(Value::NIL));
        }
        let scope = if keep_default.or(false).boolean()? { Scope::Store { map, key } } else { Scope::Plain };
        rt.call(code.expect(Type::Code)?, scope)
    }),
    binary(HASH_MAP, "set", ARRAY, |rt, map, list| {
        let [key, value, only_if_new] = rt.heap.arguments(list, 2)?;
        if only_if_new.or(false).boolean()? && look_up(rt, map, key)?.is_some() {
            return Ok(Value::FALSE);
        }
        Ok(rt.store(map, key, value)?.into())
    }),
    binary(HASH_MAP, "deleteAt", ANY, |rt, map, key| {
        let key = rt.heap.key(key)?;
        Ok(rt.heap[writable(map, true)?].swap_remove(&key).unwrap_or(Value::NIL))
    }),
    unary("keys", HASH_MAP, keys),
    unary("values", HASH_MAP, values),
    unary("toArray", HASH_MAP, |rt, map| to_array(rt, map, Value::TRUE)),
    binary(HASH_MAP, "toArray", BOOL, to_array),
];

fn keys(rt: &mut Runtime, map: Value) -> Outcome {
    let keys: Vec<_> = rt.heap[map.map()?].keys().cloned().collect();
    rt.key_array(&keys)
}

fn values(rt: &mut Runtime, map: Value) -> Outcome {
    rt.heap.adopt_array(rt.heap[map.map()?].values().copied().collect())
}

fn to_array(rt: &mut Runtime, map: Value, split: Value) -> Outcome {
    let (keys, values) = (keys(rt, map)?.array()?, values(rt, map)?.array()?);
    if split.boolean()? {
        return Ok(rt.heap.new_array(&[keys.into(), values.into()]));
    }
    for index in 0..rt.heap[keys].len() {
        rt.heap[keys][index] = rt.heap.new_array(&[rt.heap[keys][index], rt.heap[values][index]]);
    }
    Ok(keys.into())
}

pub fn fill(rt: &mut Runtime, map: Value, pairs: Value) -> Outcome {
    for index in 0..rt.heap.items(pairs)?.len() {
        let [key, value] = rt.heap.arguments(rt.heap.items(pairs)?[index], 2)?;
        rt.store(map, key, value)?;
    }
    Ok(Value::NIL)
}

/// A key beyond the last value gets nil.
fn fill_split(rt: &mut Runtime, map: Value, keys: Value, values: Value) -> Outcome {
    for index in 0..rt.heap.items(keys)?.len() {
        let value = rt.heap.items(values)?.get(index).copied().unwrap_or(Value::VACANT);
        rt.store(map, rt.heap.items(keys)?[index], value)?;
    }
    Ok(Value::NIL)
}

pub fn merge(rt: &mut Runtime, map: Value, other: Value, overwrite: bool) -> Outcome {
    for (key, value) in rt.heap[other.map()?].clone() {
        rt.heap.pay(1 + key.bytes() / 8)?;
        rt.count_steps(steps::MADE_VALUE)?;
        if overwrite || !rt.heap[map.map()?].contains_key(&key) {
            rt.store_at(map, key, value)?;
        }
    }
    Ok(Value::NIL)
}

fn writable(map: Value, changes_keys: bool) -> Outcome<MapId> {
    if map.is_final() {
        Err(Fault::new("This hash map is final, so it cannot be changed"))
    } else if changes_keys && map.has(Flag::Sealed) {
        Err(Fault::new("This object is sealed, so its keys cannot change"))
    } else {
        map.map()
    }
}

fn look_up(rt: &mut Runtime, map: Value, key: Value) -> Outcome<Option<Value>> {
    let key = rt.heap.key(key)?;
    Ok(rt.heap[map.map()?].get(&key).copied())
}

impl Runtime {
    /// Says whether the key was there already.
    pub(crate) fn store(&mut self, map: Value, key: Value, value: Value) -> Outcome<bool> {
        let key = self.heap.key(key)?;
        self.heap.pay(1)?;
        self.store_at(map, key, value)
    }

    fn store_at(&mut self, map: Value, key: Key, value: Value) -> Outcome<bool> {
        let map = writable(map, map.has(Flag::Sealed) && !self.heap[map.map()?].contains_key(&key))?;
        self.heap.check_room()?;
        Ok(self.heap.insert(map, key, value)?.is_some())
    }

    /// A key as a script sees it: a fresh copy.
    pub fn key_value(&mut self, key: &Key) -> Outcome {
        match key {
            Key::Plain(value) => Ok(*value),
            Key::String(text) => self.heap.new_string(text.clone()),
            Key::Array(keys) => self.key_array(keys),
            Key::Code(text) => {
                self.heap.pay(text.len())?;
                let code = self.compile_here(text, None).unwrap_or(Value::NIL);
                self.count_steps(0).map(|()| code)
            }
        }
    }

    fn key_array(&mut self, keys: &[Key]) -> Outcome {
        self.count_steps(steps::MADE_VALUE * keys.len() as u64)?;
        let values = keys.iter().map(|key| self.key_value(key)).collect::<Outcome<_>>()?;
        self.heap.adopt_array(values)
    }
}
