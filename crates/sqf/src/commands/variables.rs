//! Variables by name: `private`, `params` and namespaces.

use ecow::eco_format;

use crate::command::{Command, Signature, binary, nular, unary, with_host};
use crate::data::Types;
use crate::data::types::*;
use crate::{Fault, Outcome, Runtime, Symbol, Type, Value};
use tickscope_base::diagnostic::Severity;
use tickscope_base::limits::clipped;

const OWNER: Types = NAMESPACE.or(OBJECT).or(GROUP);

pub const COMMANDS: &[Command] = &[
    unary("private", STRING.or(ARRAY), |rt, names| declare(rt, names, |rt, symbol| Ok(rt.own_local(symbol)))),
    unary("import", STRING.or(ARRAY), |rt, names| declare(rt, names, Runtime::outer_local)),
    nular("privateAll", |rt| rt.hide_outer_locals().map(|()| Value::NIL)),
    unary("params", ARRAY, |rt, list| params(rt, rt.local(Symbol::THIS), list)),
    binary(ANY_OR_NIL, "params", ARRAY, params),
    unary("param", ARRAY, |rt, rule| param(rt, rt.local(Symbol::THIS), rule)),
    binary(ANY_OR_NIL, "param", ARRAY, param),
    unary("isNil", STRING, |rt, name| {
        let is_nil = named(rt, name)?.is_nil();
        if is_nil && let Some(symbol) = rt.known_symbol(name)? {
            rt.note_unset(rt.current_namespace(), symbol);
        }
        Ok(is_nil.into())
    }),
    binary(OWNER, "isNil", STRING, |rt, owner, name| Ok(read(rt, owner, name)?.is_nil().into())),
    nular("missionNamespace", |_| Ok(Runtime::MISSION_NAMESPACE)),
    nular("uiNamespace", |rt| Ok(rt.ui_namespace())),
    nular("profileNamespace", |rt| Ok(rt.namespace(3))),
    nular("parsingNamespace", |rt| Ok(rt.namespace(4))),
    nular("localNamespace", |rt| Ok(rt.namespace(5))),
    nular("missionProfileNamespace", |rt| Ok(rt.namespace(6))),
    nular("serverNamespace", |rt| Ok(rt.namespace(7))),
    nular("currentNamespace", |rt| Ok(rt.current_namespace())),
    binary(OWNER, "getVariable", STRING, |rt, owner, name| {
        let value = read(rt, owner, name)?;
        if value.is(Type::Nil)
            && let Some(symbol) = rt.known_symbol(name)?
        {
            rt.note_missed_read(owner, symbol);
        }
        Ok(value)
    }),
    binary(HANDLE, "getVariable", ARRAY, |rt, owner, list| {
        let [name, default] = rt.heap.arguments(list, 2)?;
        rt.read_or_default(owner, name, default)
    }),
    with_host(Signature::binary(OWNER, "setVariable", ARRAY), |rt, host, owner, list| {
        let [name, value, public] = rt.heap.arguments(list, 2)?;
        let symbol = rt.symbol(name)?;
        rt.write_shared(owner, symbol, value);
        if !public.is_nil() {
            host.share(rt, owner, symbol, public)?;
        }
        Ok(Value::NIL)
    }),
    unary("allVariables", OWNER, |rt, owner| {
        rt.heap.pay(rt.globals.len())?;
        let symbols: Vec<_> = rt.symbols.all().filter(|symbol| !rt.variable(owner, *symbol).is(Type::Nil)).collect();
        let names = symbols.into_iter().map(|symbol| rt.heap.new_string(rt.name_of(symbol).to_ascii_lowercase()));
        let names = names.collect::<Outcome<_>>()?;
        rt.heap.adopt_array(names)
    }),
];

fn read(rt: &mut Runtime, owner: Value, name: Value) -> Outcome {
    let Some(symbol) = rt.known_symbol(name)? else { return Ok(Value::NIL) };
    Ok(rt.get_variable(owner, symbol, Value::NIL))
}

#[inline]
pub fn local_name(rt: &mut Runtime, name: Value) -> Outcome<Symbol> {
    let symbol = if let Some(symbol) = name.named_symbol() { symbol } else { rt.symbol(name)? };
    let name = rt.name_of(symbol);
    if let [b'_', ..] = name.as_bytes() {
        return Ok(symbol);
    }
    let name = clipped(name, 64);
    Err(Fault::new(eco_format!("\"{name}\" is not a local variable"))
        .with_hint("A local's name begins with an underscore."))
}

/// The local or global variable that a string names.
pub fn named(rt: &mut Runtime, name: Value) -> Outcome {
    let Some(symbol) = rt.known_symbol(name)? else { return Ok(Value::NIL) };
    Ok(if rt.name_of(symbol).starts_with('_') { rt.local(symbol) } else { rt.variable(rt.current_namespace(), symbol) })
}

/// Makes a variable of the innermost scope for one name, or for each in an array.
fn declare(rt: &mut Runtime, names: Value, initial: fn(&mut Runtime, Symbol) -> Outcome) -> Outcome {
    let count = rt.heap.as_items(names).map(<[Value]>::len);
    rt.heap.pay(count.unwrap_or(0))?;
    for index in 0..count.unwrap_or(1) {
        let symbol = local_name(rt, argument(rt, names, index))?;
        let value = initial(rt, symbol)?;
        rt.bind(symbol, value);
    }
    Ok(Value::NIL)
}

/// Anything but an array counts as an array of one.
#[inline(always)]
pub fn argument(rt: &Runtime, arguments: Value, index: usize) -> Value {
    match rt.heap.as_items(arguments) {
        Some(items) => items.get(index).copied().unwrap_or(Value::NIL).with_origin(arguments.origin()),
        None if index == 0 || arguments.is(Type::Unknown) => arguments,
        None => Value::NIL,
    }
}

fn params(rt: &mut Runtime, arguments: Value, list: Value) -> Outcome {
    let arguments = rt.arguments_or_unknown(arguments);
    let list = attempt!(list.array());
    let mut all_given = true;
    attempt!(rt.heap.pay(rt.heap[list].len()));
    for index in 0..rt.heap[list].len() {
        let (mut name, mut value) = (rt.heap[list][index], argument(rt, arguments, index));
        if name.is(Type::Array) {
            let given;
            (value, given) = checked(rt, value, name)?;
            [name] = rt.heap.arguments(name, 1)?;
            all_given &= given;
        } else {
            all_given &= !value.is_nil();
        }
        if name.named_symbol().is_some() || !rt.heap.text(name)?.is_empty() {
            let symbol = attempt!(local_name(rt, name));
            rt.bind(symbol, value);
        }
    }
    Ok(all_given.into())
}

fn param(rt: &mut Runtime, arguments: Value, rule: Value) -> Outcome {
    let arguments = rt.arguments_or_unknown(arguments);
    let [index] = rt.heap.arguments(rule, 1)?;
    let value = usize::try_from(index.index()?).map_or(Value::NIL, |index| argument(rt, arguments, index));
    Ok(checked(rt, value, rule)?.0)
}

/// `value` if it meets a rule of the form `[_, default, samples, sizes]`, or else the default; and whether it did.
fn checked(rt: &mut Runtime, value: Value, rule: Value) -> Outcome<(Value, bool)> {
    let [_, default, samples, sizes] = rt.heap.arguments(rule, 1)?;
    if value.is_nil() {
        let default = if value.is(Type::Unknown) { default.as_placeholder() } else { default };
        return Ok((default.or(value), false));
    }
    let samples = if samples.is_nil() { &[] } else { rt.heap.items(samples)? };
    let sizes = if sizes.is(Type::Number) { &[sizes][..] } else { rt.heap.as_items(sizes).unwrap_or(&[]) };
    let length = rt.heap.as_items(value).map_or(0, <[Value]>::len);
    let fault = if !samples.is_empty() && !samples.iter().any(|sample| sample.is(value.kind())) {
        Some(Fault::wrong_type(
            value.kind(),
            samples.iter().fold(Types::NONE, |all, sample| all.or(sample.kind().into())),
        ))
    } else if let Some(first) = sizes
        .first()
        .filter(|_| value.is(Type::Array) && !sizes.iter().any(|size| size.as_number() == Some(length as f32)))
    {
        Some(Fault::wrong_count(length, first.number()? as usize))
    } else {
        None
    };
    rt.heap.pay(samples.len() + sizes.len())?;
    let Some(fault) = fault else { return Ok((value, true)) };
    // The game shows the error, takes the default and goes on.
    rt.report(Severity::Warning, fault.in_command("params").with_hint("The default was used instead."));
    Ok((default, false))
}
