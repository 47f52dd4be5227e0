//! Control structures. They are commands on values: `if` makes an If Type, which `then` takes.

use ecow::eco_format;

use crate::command::{Command, Signature, binary, control, unary};
use crate::data::Quotes;
use crate::data::types::*;
use crate::vm::{Collect, Scope};
use crate::{Fault, Mode, Outcome, Runtime, Symbol, Type, Value};
use tickscope_base::limits::clipped;

pub const COMMANDS: &[Command] = &[
    control(Signature::unary("call", CODE), |rt, _, code| rt.call(code, Scope::Plain)),
    control(Signature::binary(ANY_OR_NIL, "call", CODE), |rt, this, code| call_with(rt, code, this, Scope::Plain)),
    unary("if", BOOL.or(UNKNOWN), |_, condition| Ok(condition.without_origin().retyped(Type::If))),
    binary(CODE, "else", CODE, |rt, then, otherwise| Ok(rt.heap.new_array(&[then, otherwise]))),
    control(Signature::binary(IF, "then", CODE), |rt, condition, code| enter_if(rt, condition, code, Scope::Plain)),
    control(Signature::binary(IF, "then", ARRAY), then_else),
    control(Signature::binary(IF, "exitWith", CODE), |rt, condition, code| {
        enter_if(rt, condition, code, Scope::ExitWith)
    }),
    unary("while", CODE, |_, condition| Ok(condition.retyped(Type::While))),
    control(Signature::binary(WHILE, "do", CODE), |rt, condition, body| {
        rt.enter(condition.retyped(Type::Code), Scope::While { other: body, in_body: false, passes: 0 })
    }),
    control(Signature::unary("waitUntil", CODE), |rt, _, condition| rt.enter(condition, Scope::WaitUntil)),
    // A For Type is an array: the variable's name, from, to and step; or three blocks.
    unary("for", STRING, |rt, name| {
        Ok(rt.heap.new_array(&[name, Value::NIL, Value::NIL, 1_u32.into()]).retyped(Type::For))
    }),
    unary("for", ARRAY, for_blocks),
    binary(FOR, "from", NUMBER.or(UNKNOWN), |rt, header, from| set_bound(rt, header, 1, from)),
    binary(FOR, "to", NUMBER.or(UNKNOWN), |rt, header, to| set_bound(rt, header, 2, to)),
    binary(FOR, "step", NUMBER, |rt, header, step| set_bound(rt, header, 3, step)),
    control(Signature::binary(FOR, "do", CODE), for_do),
    control(Signature::binary(CODE, "forEach", ARRAY.or(HASH_MAP)), |rt, body, items| {
        if rt.is_placeholder(items) {
            rt.doubt_lists_filled_by(body);
        }
        rt.begin_each(Collect::Last, items, body)
    }),
    control(Signature::binary(CODE, "forEachReversed", ARRAY), |rt, body, items| {
        rt.begin_each(Collect::LastReversed, items, body)
    }),
    control(Signature::binary(ARRAY.or(HASH_MAP), "apply", CODE), |rt, items, body| {
        rt.begin_each(Collect::Apply, items, body)
    }),
    control(Signature::binary(ARRAY, "select", CODE), |rt, items, body| rt.begin_each(Collect::Select, items, body)),
    control(Signature::binary(CODE, "count", ARRAY), |rt, body, items| rt.begin_each(Collect::Count, items, body)),
    control(Signature::binary(ARRAY, "findIf", CODE), |rt, items, body| rt.begin_each(Collect::FindIf, items, body)),
    control(Signature::nular("break"), |rt, _, value| leave_loop(rt, value)),
    control(Signature::unary("breakWith", ANY_OR_NIL), |rt, _, value| leave_loop(rt, value)),
    control(Signature::nular("continue"), |rt, _, value| end_pass(rt, value)),
    control(Signature::unary("continueWith", ANY_OR_NIL), |rt, _, value| end_pass(rt, value)),
    unary("switch", ANY, |rt, subject| Ok(rt.heap.new_array(&[subject]).retyped(Type::Switch))),
    control(Signature::binary(SWITCH, "do", CODE), |rt, header, body| {
        let [subject] = rt.heap.arguments(header.retyped(Type::Array), 1)?;
        rt.enter(body, Scope::Switch { subject, matched: false, default: Value::NIL })
    }),
    unary("case", ANY, case),
    control(Signature::binary(IF, ":", CODE), case_block),
    unary("default", CODE, |rt, code| {
        *enclosing_switch(rt)?.default = code;
        Ok(Value::NIL)
    }),
    unary("with", NAMESPACE, |_, namespace| Ok(namespace.retyped(Type::With))),
    control(Signature::binary(WITH, "do", CODE), |rt, namespace, body| {
        rt.enter(body, Scope::Plain)?;
        rt.fiber.frame.namespace = namespace.id().max(1) as u8;
        Ok(())
    }),
    unary("scopeName", STRING, |rt, name| {
        let name = rt.symbol(name)?;
        let frame = &mut rt.fiber.frame;
        // The passes of a loop share a frame, where the game has a scope for each.
        if frame.name.replace(name).is_some_and(|earlier| earlier != name) && !frame.scope.is_loop() {
            return Err(Fault::new("Scope name defined twice"));
        }
        Ok(Value::NIL)
    }),
    control(Signature::unary("breakOut", STRING), break_out),
    control(Signature::binary(ANY_OR_NIL, "breakOut", STRING), break_out),
    control(Signature::unary("breakTo", STRING), |rt, _, name| {
        if unwind_to_name(rt, name)? { rt.give(Value::NIL) } else { Err(no_such_scope(rt, name)) }
    }),
    // An Exception Type is an array of the code and, if it was given, its argument.
    unary("try", CODE, |rt, code| Ok(rt.heap.new_array(&[code]).retyped(Type::Try))),
    binary(ANY_OR_NIL, "try", CODE, |rt, this, code| Ok(rt.heap.new_array(&[code, this]).retyped(Type::Try))),
    control(Signature::binary(TRY, "catch", CODE), |rt, attempt, catch| {
        match *rt.heap.items(attempt.retyped(Type::Array))? {
            [code, this] => call_with(rt, code, this, Scope::Try { catch }),
            [code] => rt.call(code, Scope::Try { catch }),
            _ => rt.give(Value::NIL),
        }
    }),
    control(Signature::unary("throw", ANY), |rt, _, exception| throw(rt, exception)),
    control(Signature::binary(IF, "throw", ANY), |rt, condition, exception| {
        if holds(condition) { throw(rt, exception) } else { rt.give(Value::NIL) }
    }),
    control(Signature::unary("isNil", CODE), |rt, _, code| {
        rt.call(code, Scope::IsNil)?;
        rt.fiber.frame.mode = Mode::Unscheduled;
        Ok(())
    }),
    control(Signature::unary("diag_codePerformance", ARRAY), |rt, _, list| {
        let [code, this, passes, untimed] = rt.heap.arguments(list, 1)?;
        let wanted = passes.or(100_000_u32).index()?.max(1) as u32;
        call_with(
            rt,
            code.expect(Type::Code)?,
            this,
            Scope::Measure { passes: 0, wanted, fuel_before: rt.meter.fuel, is_timed: !untimed.or(false).boolean()? },
        )?;
        rt.fiber.frame.mode = Mode::Unscheduled;
        Ok(())
    }),
];

fn call_with(rt: &mut Runtime, code: Value, this: Value, scope: Scope) -> Outcome<()> {
    rt.call(code, scope)?;
    rt.bind(Symbol::THIS, this);
    Ok(())
}

/// Whether an If Type's condition was true.
fn holds(condition: Value) -> bool {
    condition.id() != 0
}

fn enter_if(rt: &mut Runtime, condition: Value, code: Value, scope: Scope) -> Outcome<()> {
    if holds(condition) { rt.enter(code, scope) } else { rt.give(Value::NIL) }
}

fn then_else(rt: &mut Runtime, condition: Value, blocks: Value) -> Outcome<()> {
    let [then, otherwise] = rt.heap.arguments(blocks, 2)?;
    rt.enter(if holds(condition) { then } else { otherwise }.expect(Type::Code)?, Scope::Plain)
}

fn for_blocks(rt: &mut Runtime, list: Value) -> Outcome {
    let blocks: [Value; 3] = rt.heap.arguments(list, 3)?;
    blocks.iter().try_for_each(|block| block.expect(Type::Code).map(drop))?;
    Ok(rt.heap.new_array(&blocks).retyped(Type::For))
}

fn set_bound(rt: &mut Runtime, header: Value, position: usize, bound: Value) -> Outcome {
    let parts = header.retyped(Type::Array).array()?;
    match &mut rt.heap[parts][..] {
        parts @ [_, _, _, _] => parts[position] = bound,
        _ => return Err(Fault::new("This follows `for \"_i\"`, and not `for […]`")),
    }
    Ok(header)
}

fn for_do(rt: &mut Runtime, header: Value, body: Value) -> Outcome<()> {
    match *rt.heap.items(header.retyped(Type::Array))? {
        [start, condition, step] => rt.begin_for_blocks([start, condition, step], body),
        [name, from, to, step] if !from.is(Type::Nil) && !to.is(Type::Nil) => {
            let variable = super::variables::local_name(rt, name)?;
            rt.begin_for(variable, [from.number()?, to.number()?, step.number()?], body)
        }
        _ => Err(Fault::new("This `for` needs both `from` and `to`")),
    }
}

fn unwind_to_loop(rt: &mut Runtime) -> Outcome<()> {
    let distance =
        rt.find_scope(|frame| frame.scope.is_loop()).ok_or_else(|| Fault::new("This is not inside a loop"))?;
    rt.unwind(distance);
    Ok(())
}

fn leave_loop(rt: &mut Runtime, value: Value) -> Outcome<()> {
    unwind_to_loop(rt)?;
    rt.exit(value);
    Ok(())
}

fn end_pass(rt: &mut Runtime, value: Value) -> Outcome<()> {
    unwind_to_loop(rt)?;
    rt.skip_to_end(value);
    Ok(())
}

struct Switch<'r> {
    distance: usize,
    subject: Value,
    matched: &'r mut bool,
    default: &'r mut Value,
}

fn enclosing_switch(rt: &mut Runtime) -> Outcome<Switch<'_>> {
    if let Some(distance) = rt.find_scope(|frame| matches!(frame.scope, Scope::Switch { .. }))
        && let Scope::Switch { subject, matched, default } = &mut rt.fiber.frame_at(distance).scope
    {
        return Ok(Switch { distance, subject: *subject, matched, default });
    }
    Err(Fault::new("This is not inside a `switch`"))
}

/// A match is remembered, so that a `case` with no block falls through to the next one.
fn case(rt: &mut Runtime, candidate: Value) -> Outcome {
    let subject = enclosing_switch(rt)?.subject;
    let is_equal = rt.heap.equal(subject, candidate)?;
    let matched = enclosing_switch(rt)?.matched;
    *matched |= is_equal;
    Ok(Value::from(*matched).retyped(Type::If))
}

fn case_block(rt: &mut Runtime, case: Value, code: Value) -> Outcome<()> {
    if !holds(case) {
        return rt.give(Value::NIL);
    }
    let distance = enclosing_switch(rt)?.distance;
    rt.unwind(distance);
    rt.skip_to_end(Value::NIL);
    rt.switch_to(code, Scope::Plain);
    Ok(())
}

fn unwind_to_name(rt: &mut Runtime, name: Value) -> Outcome<bool> {
    let name = rt.known_symbol(name)?;
    let distance = rt.find_scope(|frame| frame.name.is_some() && frame.name == name);
    Ok(distance.map(|distance| rt.unwind(distance)).is_some())
}

fn no_such_scope(rt: &Runtime, name: Value) -> Fault {
    let name = rt.heap.text(name).map_or("", |name| clipped(name, 64));
    Fault::new(eco_format!("No scope around this is named \"{name}\""))
}

fn break_out(rt: &mut Runtime, value: Value, name: Value) -> Outcome<()> {
    // An empty name is the innermost scope.
    if !rt.heap.text(name)?.is_empty() && !unwind_to_name(rt, name)? {
        return Err(no_such_scope(rt, name));
    }
    rt.exit(value);
    Ok(())
}

fn throw(rt: &mut Runtime, exception: Value) -> Outcome<()> {
    if let Some(distance) = rt.find_scope(|frame| matches!(frame.scope, Scope::Try { .. }))
        && let Scope::Try { catch } = rt.fiber.frame_at(distance).scope
    {
        rt.unwind(distance + 1);
        rt.enter(catch, Scope::Plain)?;
        rt.bind(Symbol::EXCEPTION, exception);
        return Ok(());
    }
    let text = rt.heap.print(exception, Quotes::Always)?;
    Err(Fault::new(eco_format!("Unhandled exception: {}", clipped(&text, 200))))
}
