//! Hash maps as objects: classes, constructors and methods.

use ecow::eco_format;

use super::hash_maps::{fill, merge};
use crate::command::{Command, Signature, control};
use crate::data::types::*;
use crate::data::{Flag, Key, MapId, Quotes};
use crate::vm::Scope;
use crate::{Fault, Mode, Outcome, Runtime, Symbol, Type, Value};
use tickscope_base::diagnostic::Severity;
use tickscope_base::limits::{NESTING, clipped};

/// A class adds to these entries of its base, and replaces any other.
const INHERITED: [&str; 4] = ["#type", "#create", "#clone", "#delete"];

pub const COMMANDS: &[Command] = &[
    control(Signature::unary("createHashMapObject", ARRAY), create),
    control(Signature::binary(HASH_MAP, "call", ARRAY), |rt, object, list| {
        let [name, this] = rt.heap.arguments(list, 1)?;
        let key = rt.heap.key(name)?;
        let Some(&method) = rt.heap[object.map()?].get(&key) else {
            let name = rt.heap.print(name, Quotes::Always)?;
            return Err(Fault::new(eco_format!("This hash map has no method {}", clipped(&name, 64))));
        };
        call_method(rt, object, method, Scope::Plain)?;
        if rt.heap.items(list)?.len() > 1 {
            rt.bind(Symbol::THIS, this);
        }
        Ok(())
    }),
    control(Signature::unary("str", HASH_MAP), |rt, _, object| match entry(rt, object.map()?, "#str") {
        Some(method) if method.is(Type::Code) => call_method(rt, object, method, Scope::Plain),
        _ => {
            let text = super::strings::build(rt, |heap, out| heap.write(out, object, Quotes::Always))?;
            rt.give(text)
        }
    }),
    control(Signature::unary("+", HASH_MAP), |rt, _, object| {
        if object.has(Flag::NoCopy) {
            return Err(Fault::new("This object has the flag \"noCopy\""));
        }
        let copy = super::copying::copy_map(rt, object)?;
        if copy.has(Flag::Object) { run_chain(rt, copy, "#clone", Value::NIL) } else { rt.give(copy) }
    }),
];

fn entry(rt: &Runtime, map: MapId, name: &str) -> Option<Value> {
    rt.heap[map].get(&Key::String(name.into())).copied()
}

/// An entry that may be one value or an array of them.
fn entries(rt: &mut Runtime, map: MapId, name: &str) -> Outcome<Vec<Value>> {
    let Some(value) = entry(rt, map, name) else { return Ok(Vec::new()) };
    let values = rt.heap.as_items(value).map_or(vec![value], <[Value]>::to_vec);
    rt.heap.pay(values.len())?;
    Ok(values)
}

fn call_method(rt: &mut Runtime, object: Value, method: Value, scope: Scope) -> Outcome<()> {
    rt.call(method.expect(Type::Code)?, scope)?;
    let name = rt.intern("_self");
    rt.bind(name, object);
    if object.has(Flag::Unscheduled) {
        rt.fiber.frame.mode = Mode::Unscheduled;
    }
    Ok(())
}

fn create(rt: &mut Runtime, _: Value, list: Value) -> Outcome<()> {
    let [class, this] = rt.heap.arguments(list, 1)?;
    let map = resolve(rt, class, 0)?;
    let mut object = Value::from(map).with(Flag::Object);
    for given in entries(rt, map, "#flags")? {
        for (name, flag) in [("sealed", Flag::Sealed), ("noCopy", Flag::NoCopy), ("unscheduled", Flag::Unscheduled)] {
            if rt.heap.text(given)?.eq_ignore_ascii_case(name) {
                object = object.with(flag);
            }
        }
    }
    if entry(rt, map, "#delete").is_some() {
        let warning = Fault::new("This object's \"#delete\" method will not run here");
        rt.report(Severity::Warning, warning.with_hint("The game runs it when the last reference goes."));
    }
    run_chain(rt, object, "#create", this)
}

/// A new hash map with a class's entries over those of its bases.
fn resolve(rt: &mut Runtime, class: Value, depth: usize) -> Outcome<MapId> {
    if depth > NESTING {
        return Err(Fault::limit(eco_format!("Classes inherit deeper than the limit of {NESTING}")));
    }
    let own = rt.heap.new_map();
    if class.is(Type::HashMap) {
        merge(rt, own.into(), class, true)?;
    } else {
        fill(rt, own.into(), class)?;
    }
    let Some(base) = entry(rt, own, "#base") else { return Ok(own) };
    let base = resolve(rt, base, depth + 1)?;
    for name in INHERITED {
        let chain = [entries(rt, base, name)?, entries(rt, own, name)?].concat();
        if !chain.is_empty() {
            let chain = rt.heap.adopt_array(chain)?;
            rt.heap.insert(own, Key::String(name.into()), chain)?;
        }
    }
    merge(rt, base.into(), own.into(), true)?;
    Ok(base)
}

/// Runs the methods of that name, the base's first, and gives the object.
fn run_chain(rt: &mut Runtime, object: Value, name: &str, this: Value) -> Outcome<()> {
    let mut methods = entries(rt, object.map()?, name)?;
    methods.reverse();
    methods.iter().try_for_each(|method| method.expect(Type::Code).map(drop))?;
    let Some(first) = methods.pop() else { return rt.give(object) };
    let pending = rt.heap.adopt_array(methods)?.array()?;
    // A constructor may still add keys.
    call_method(rt, object.without(Flag::Sealed), first, Scope::Construct { object, pending })?;
    rt.bind(Symbol::THIS, this);
    Ok(())
}
