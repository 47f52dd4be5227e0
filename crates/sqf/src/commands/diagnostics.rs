//! What a script can learn of its own stack, and the commands that have nothing to do outside the game.

use rustc_hash::FxHashMap;

use crate::command::{Command, nular, unary};
use crate::data::Key;
use crate::data::types::*;
use crate::vm::Scope;
use crate::{Outcome, Runtime, Value, steps};

pub const COMMANDS: &[Command] = &[
    nular("diag_scope", |rt| {
        Ok(rt
            .find_scope(|frame| matches!(frame.scope, Scope::Root | Scope::IsNil))
            .unwrap_or(rt.fiber.outer.len())
            .into())
    }),
    nular("diag_stacktrace", stack_trace),
    unary("comment", STRING, |_, _| Ok(Value::NIL)),
    unary("echo", STRING, |_, _| Ok(Value::NIL)),
    nular("disableSerialization", |_| Ok(Value::NIL)),
    nular("saveProfileNamespace", |_| Ok(Value::NIL)),
    nular("saveMissionProfileNamespace", |_| Ok(Value::TRUE)),
];

/// For each scope from the outermost: its file, line, name and variables.
fn stack_trace(rt: &mut Runtime) -> Outcome {
    let frames: Vec<_> = rt.fiber.frames().copied().collect();
    let mut end = rt.fiber.bindings.len();
    rt.heap.pay(end + frames.len())?;
    rt.count_steps(steps::MADE_VALUE * (end + 4 * frames.len()) as u64)?;
    // What the scopes passed so far were hiding.
    let mut hidden = FxHashMap::default();
    let mut trace = Vec::new();
    for frame in frames {
        let variables = rt.heap.new_map();
        for index in frame.bindings_base as usize..end {
            let (symbol, outer) = rt.fiber.bindings[index];
            let value = hidden.insert(symbol, outer.value).unwrap_or(rt.local(symbol));
            rt.heap.insert(variables, Key::String(rt.name_of(symbol).to_ascii_lowercase()), value)?;
        }
        end = frame.bindings_base as usize;
        let (path, line) = frame.span(&rt.heap).map_or(("", 0), |span| {
            let file = rt.sources.get(span.file);
            (file.path.as_str(), file.line_of(span.start))
        });
        let path = rt.heap.new_string(path)?;
        let name = rt.heap.new_string(frame.name.map(|name| rt.name_of(name).clone()).unwrap_or_default())?;
        trace.push(rt.heap.new_array(&[path, line.into(), name, variables.into()]));
        rt.heap.check_room()?;
    }
    trace.reverse();
    rt.heap.adopt_array(trace)
}
