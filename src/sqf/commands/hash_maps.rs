//! Hash maps. The game promises no order; here it is the order of insertion, until something is deleted.

use crate::sqf::command::{Command, binary, nular, unary};
use crate::sqf::data::types::*;
use crate::sqf::data::{Key, MapId};
use crate::sqf::{Outcome, Runtime, Value};

pub const COMMANDS: &[Command] = &[
    nular("createHashMap", |rt| Ok(rt.heap.new_map().into())),
    unary("createHashMapFromArray", ARRAY, |rt, pairs| {
        let map = rt.heap.new_map();
        for index in 0..rt.heap.items(pairs)?.len() {
            let [key, value] = rt.heap.arguments(rt.heap.items(pairs)?[index], 2)?;
            store(rt, map, key, value)?;
        }
        Ok(map.into())
    }),
    unary("count", HASH_MAP, |rt, map| Ok(rt.heap[map.map()?].len().into())),
    unary("+", HASH_MAP, |rt, map| rt.heap.deep_copy(map)),
    binary(HASH_MAP, "get", ANY, |rt, map, key| Ok(look_up(rt, map, key)?.unwrap_or(Value::NIL))),
    binary(ANY, "in", HASH_MAP, |rt, key, map| Ok(look_up(rt, map, key)?.is_some().into())),
    binary(HASH_MAP, "getOrDefault", ARRAY, |rt, map, list| {
        let [key, default, keep_default] = rt.heap.arguments(list, 1)?;
        let found = look_up(rt, map, key)?;
        if found.is_none() && keep_default.or(false).boolean()? {
            store(rt, map.map()?, key, default)?;
        }
        Ok(found.unwrap_or(default))
    }),
    binary(HASH_MAP, "set", ARRAY, |rt, map, list| {
        let [key, value, only_if_new] = rt.heap.arguments(list, 2)?;
        if only_if_new.or(false).boolean()? && look_up(rt, map, key)?.is_some() {
            return Ok(Value::FALSE);
        }
        Ok(store(rt, map.map()?, key, value)?.into())
    }),
    binary(HASH_MAP, "deleteAt", ANY, |rt, map, key| {
        let key = rt.heap.key(key)?;
        Ok(rt.heap[map.map()?].swap_remove(&key).unwrap_or(Value::NIL))
    }),
    unary("keys", HASH_MAP, |rt, map| {
        let keys: Vec<_> = rt.heap[map.map()?].keys().cloned().collect();
        rt.key_array(&keys)
    }),
    unary("values", HASH_MAP, |rt, map| rt.heap.adopt_array(rt.heap[map.map()?].values().copied().collect())),
];

fn look_up(rt: &mut Runtime, map: Value, key: Value) -> Outcome<Option<Value>> {
    let key = rt.heap.key(key)?;
    Ok(rt.heap[map.map()?].get(&key).copied())
}

/// Says whether the key was there already.
fn store(rt: &mut Runtime, map: MapId, key: Value, value: Value) -> Outcome<bool> {
    let key = rt.heap.key(key)?;
    rt.heap.pay(1)?;
    Ok(rt.heap.insert(map, key, value)?.is_some())
}

impl Runtime {
    /// A key as a script sees it: a fresh copy.
    pub fn key_value(&mut self, key: &Key) -> Outcome {
        match key {
            Key::Plain(value) => Ok(*value),
            Key::String(text) => self.heap.new_string(text.clone()),
            Key::Array(keys) => self.key_array(keys),
            Key::Code(text) => {
                self.heap.pay(text.len())?;
                Ok(self.compile_here(text).unwrap_or(Value::NIL))
            }
        }
    }

    fn key_array(&mut self, keys: &[Key]) -> Outcome {
        let values = keys.iter().map(|key| self.key_value(key)).collect::<Outcome<_>>()?;
        self.heap.adopt_array(values)
    }
}
