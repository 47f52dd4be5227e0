//! Starting, naming, stopping and listing scheduled scripts.

use super::{Command, NOTHING, binary, nular, unary};
use crate::game::{Game, name_from_place};
use crate::script::Body;
use tickscope_base::limits::clipped;
use tickscope_model::trace::ScriptKind;
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Outcome, Reply, Runtime, Type, Value};

/// A name is copied into rows and log lines, so it is kept short.
const LONGEST_NAME: usize = 200;

pub const COMMANDS: &[Command] = &[
    binary(ANY_OR_NIL, "spawn", CODE, |game, rt, this, code| {
        let name = game.function_names.get(&code).cloned().unwrap_or_else(|| name_from_place(rt, "spawn"));
        Ok(game.spawn(rt, name, code, this)?.into())
    }),
    unary("execVM", STRING, |game, rt, _, path| {
        let this = rt.heap.new_array(&[]);
        exec_vm(game, rt, this, path)
    }),
    binary(ANY_OR_NIL, "execVM", STRING, exec_vm),
    unary("terminate", SCRIPT, |game, _, _, handle| {
        if let Some(slot) = game.scheduler.find_handle(handle) {
            game.scheduler.terminate(slot);
        }
        NOTHING
    }),
    unary("scriptDone", SCRIPT, |_, rt, _, handle| Ok(rt.heap.handles.is_null(handle).into())),
    unary("scriptName", STRING, |game, rt, _, name| {
        let name = rt.heap.text(name)?;
        if let Some(slot) = game.scheduler.find(game.running.id).filter(|_| !name.is_empty())
            && !std::mem::replace(&mut game.scheduler[slot].is_named, true)
        {
            game.running.name = clipped(name, LONGEST_NAME).into();
            game.recorder.record.renamed.push((game.running.id, game.running.name.clone()));
            game.scheduler[slot].identity.name = game.running.name.clone();
            rt.heap.handles.open(game.running.handle(), game.running.name.clone());
        }
        NOTHING
    }),
    nular("canSuspend", |_, rt, _, _| Ok(rt.can_suspend().into())),
    nular("diag_activeScripts", active_counts),
    nular("diag_activeSQFScripts", |game, rt, _, _| active_list(game, rt, ScriptKind::Sqf)),
    nular("diag_activeSQSScripts", |game, rt, _, _| active_list(game, rt, ScriptKind::Sqs)),
    nular("diag_activeMissionFSMs", active_machines),
];

fn exec_vm(game: &mut Game, rt: &mut Runtime, this: Value, path: Value) -> Outcome<Reply> {
    let Some(file) = rt.find_file(path)? else { return Ok(Value::handle(Type::Script, 0).into()) };
    rt.pay_for_file("execVM", file);
    Ok(game.exec_vm(rt, file, this)?.into())
}

/// How many scripts came from `spawn`, `execVM`, `exec` and `execFSM`.
fn active_counts(game: &mut Game, rt: &mut Runtime, _: Value, _: Value) -> Outcome<Reply> {
    rt.heap.pay(game.scheduler.len())?;
    let mut counts = [0_u32; 4];
    for script in game.scheduler.live() {
        counts[match script.kind {
            ScriptKind::Sqs => 2,
            ScriptKind::Fsm => 3,
            _ => usize::from(script.is_file),
        }] += 1;
    }
    Ok(rt.heap.new_array(&counts.map(Value::from)).into())
}

/// `[name, state, timeout]` for each FSM that is not in its own turn.
fn active_machines(game: &mut Game, rt: &mut Runtime, _: Value, _: Value) -> Outcome<Reply> {
    rt.heap.pay(8 * game.scheduler.len())?;
    let mut rows = Vec::new();
    for script in game.scheduler.live() {
        if let Some(Body::Fsm(machine)) = script.body.as_deref() {
            let [name, state] = machine.names().map(|name| rt.heap.store_string(name));
            rows.push(rt.heap.new_array(&[name, state, 0_u32.into()]));
        }
    }
    Ok(rt.heap.adopt_array(rows)?.into())
}

/// `[name, file, is running, line]` for each script of a kind.
fn active_list(game: &mut Game, rt: &mut Runtime, kind: ScriptKind) -> Outcome<Reply> {
    rt.heap.pay(8 * game.scheduler.len())?;
    let mut rows = Vec::new();
    for script in game.scheduler.live().into_iter().filter(|script| script.kind == kind) {
        let place = script.span(rt).or_else(|| rt.current_span()).map(|span| rt.sources.place(span));
        let (file, line) = place.map(|place| (place.file, place.line)).unwrap_or_default();
        let (name, file) = (rt.heap.new_string(script.identity.name.clone())?, rt.heap.new_string(file)?);
        rows.push(rt.heap.new_array(&[name, file, (!script.is_terminated).into(), line.into()]));
    }
    Ok(rt.heap.adopt_array(rows)?.into())
}
