//! Booleans, comparisons and tests of type.

use crate::command::{Command, Signature, binary, control, nular, unary};
use crate::data::types::*;
use crate::vm::Scope;
use crate::{Fault, Outcome, Runtime, Type, Value};

const COMPARABLE: crate::data::Types = NUMBER.or(BOOL).or(STRING).or(TEXT).or(HANDLE.except(SCRIPT));
const TRUTH: crate::data::Types = BOOL.or(UNKNOWN);

pub const COMMANDS: &[Command] = &[
    nular("true", |_| Ok(Value::TRUE)),
    nular("false", |_| Ok(Value::FALSE)),
    nular("nil", |_| Ok(Value::NIL)),
    unary("!", TRUTH, not),
    unary("not", TRUTH, not),
    binary(TRUTH, "&&", TRUTH, and),
    binary(TRUTH, "and", TRUTH, and),
    binary(TRUTH, "||", TRUTH, or),
    binary(TRUTH, "or", TRUTH, or),
    control(Signature::binary(BOOL, "&&", CODE), lazy::<true>),
    control(Signature::binary(BOOL, "and", CODE), lazy::<true>),
    control(Signature::binary(BOOL, "||", CODE), lazy::<false>),
    control(Signature::binary(BOOL, "or", CODE), lazy::<false>),
    binary(COMPARABLE, "==", COMPARABLE, |rt, a, b| Ok(loosely_equal(rt, a, b)?.into())),
    binary(COMPARABLE, "!=", COMPARABLE, |rt, a, b| Ok((!loosely_equal(rt, a, b)?).into())),
    binary(ANY, "isEqualTo", ANY, |rt, a, b| Ok(rt.heap.equal(a, b)?.into())),
    binary(ANY, "isNotEqualTo", ANY, |rt, a, b| Ok((!rt.heap.equal(a, b)?).into())),
    binary(ANY, "isEqualType", ANY, |_, a, b| Ok(a.is(b.kind()).into())),
    binary(ANY, "isEqualTypeAny", ARRAY, |rt, value, samples| {
        rt.heap.pay(rt.heap.items(samples)?.len())?;
        Ok(rt.heap.items(samples)?.iter().any(|sample| sample.is(value.kind())).into())
    }),
    binary(ANY, "isEqualTypeAll", ANY, |rt, array, sample| {
        let items = rt.heap.as_items(array).unwrap_or(&[]);
        let (length, all_fit) = (items.len(), items.iter().all(|item| item.is(sample.kind())));
        rt.heap.pay(length)?;
        Ok((length > 0 && all_fit).into())
    }),
    binary(ANY, "isEqualTypeArray", ARRAY, |rt, array, samples| types_fit(rt, array, samples, false)),
    binary(ANY, "isEqualTypeParams", ARRAY, |rt, array, samples| types_fit(rt, array, samples, true)),
    binary(ANY, "isEqualRef", ANY, |_, a, b| Ok(is_same(a, b).into())),
    binary(ANY, "isNotEqualRef", ANY, |_, a, b| Ok((!is_same(a, b)).into())),
    unary("typeName", ANY, |rt, value| {
        let is_finite = value.as_number().is_none_or(f32::is_finite);
        rt.heap.new_string(if is_finite { value.kind().name() } else { "NaN" })
    }),
    unary("isNull", HANDLE, |rt, handle| Ok(rt.heap.handles.is_null(handle).into())),
    nular("objNull", |_| Ok(Value::handle(Type::Object, 0))),
    nular("grpNull", |_| Ok(Value::handle(Type::Group, 0))),
    nular("scriptNull", |_| Ok(Value::handle(Type::Script, 0))),
    nular("configNull", |_| Ok(Value::handle(Type::Config, 0))),
    nular("controlNull", |_| Ok(Value::handle(Type::Control, 0))),
    nular("displayNull", |_| Ok(Value::handle(Type::Display, 0))),
    nular("locationNull", |_| Ok(Value::handle(Type::Location, 0))),
    nular("taskNull", |_| Ok(Value::handle(Type::Task, 0))),
    nular("teamMemberNull", |_| Ok(Value::handle(Type::TeamMember, 0))),
    nular("diaryRecordNull", |_| Ok(Value::handle(Type::DiaryRecord, 0))),
    unary("assert", BOOL, |rt, truth| {
        if !truth.boolean()? {
            rt.report(tickscope_base::diagnostic::Severity::Error, Fault::new("Assertion failed"));
        }
        Ok(truth)
    }),
];

fn not(_: &mut Runtime, truth: Value) -> Outcome {
    Ok((!truth.boolean()?).into())
}

fn and(_: &mut Runtime, left: Value, right: Value) -> Outcome {
    Ok((left.boolean()? & right.boolean()?).into())
}

fn or(_: &mut Runtime, left: Value, right: Value) -> Outcome {
    Ok((left.boolean()? | right.boolean()?).into())
}

/// Runs the block only if `left` is `UNDECIDED`.
fn lazy<const UNDECIDED: bool>(rt: &mut Runtime, left: Value, block: Value) -> Outcome<()> {
    if left.boolean()? == UNDECIDED { rt.enter(block, Scope::Plain) } else { rt.give(left) }
}

fn is_same(left: Value, right: Value) -> bool {
    left == right || (left.is(Type::HashMap) && right.is(Type::HashMap) && left.id() == right.id())
}

/// As parameters, there may be more elements than samples, and a nil sample fits anything.
fn types_fit(rt: &mut Runtime, array: Value, samples: Value, as_parameters: bool) -> Outcome {
    rt.heap.pay(rt.heap.items(samples)?.len())?;
    let (Some(items), samples) = (rt.heap.as_items(array), rt.heap.items(samples)?) else { return Ok(Value::FALSE) };
    let length_fits = items.len() == samples.len() || (as_parameters && items.len() > samples.len());
    let fits = |(item, sample): (&Value, &Value)| item.is(sample.kind()) || (as_parameters && sample.is_nil());
    Ok((length_fits && items.iter().zip(samples).all(fits)).into())
}

/// `==` takes one type on both sides, and ignores the case of strings. A null equals nothing, unless it is a config.
fn loosely_equal(rt: &mut Runtime, left: Value, right: Value) -> Outcome<bool> {
    right.expect(left.kind()).map_err(Fault::fatal)?;
    if HANDLE.except(CONFIG.or(SIDE)).holds(left) && rt.heap.handles.is_null(left) {
        return Ok(false);
    }
    if !left.is(Type::String) {
        return rt.heap.equal(left, right);
    }
    rt.heap.pay_text(rt.heap.text(left)?.len())?;
    Ok(rt.heap.text(left)?.eq_ignore_ascii_case(rt.heap.text(right)?))
}
