//! Starting FSMs, and reaching into them by number.

use super::RunningFsm;
use crate::commands::{Command, NOTHING, binary, unary};
use crate::game::{Game, StartedFrom};
use crate::scheduler::Slot;
use crate::script::Body;
use tickscope_base::ScriptId;
use tickscope_base::source::FileId;
use tickscope_model::trace::ScriptKind;
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Outcome, Reply, Runtime, Symbol, Value};

pub const COMMANDS: &[Command] = &[
    unary("execFSM", STRING.or(ARRAY), |game, rt, _, path| {
        let this = rt.heap.new_array(&[]);
        exec_fsm(game, rt, this, path)
    }),
    binary(ANY_OR_NIL, "execFSM", STRING.or(ARRAY), exec_fsm),
    unary("completedFSM", NUMBER, |game, _, _, number| Ok(find(game, number)?.is_none().into())),
    unary("terminate", NUMBER, |game, _, _, number| {
        if let Some(slot) = find(game, number)? {
            let is_allowed = machine(game, slot).is_some_and(|machine| machine.allows_termination);
            if is_allowed {
                game.scheduler.terminate(slot);
            }
        }
        NOTHING
    }),
    binary(NUMBER, "getFSMVariable", STRING, |game, rt, number, name| Ok(variable(game, rt, number, name)?.into())),
    binary(NUMBER, "getFSMVariable", ARRAY, |game, rt, number, list| {
        let [name, default] = rt.heap.arguments(list, 2)?;
        Ok(variable(game, rt, number, name)?.or(default).into())
    }),
    binary(NUMBER, "setFSMVariable", ARRAY, |game, rt, number, list| {
        let [name, value] = rt.heap.arguments(list, 2)?;
        let symbol = rt.symbol(name)?;
        match find(game, number)?.map(|slot| machine(game, slot)) {
            Some(Some(machine)) => machine.fiber.set_local(symbol, value),
            Some(None) => rt.set_running_local(symbol, value),
            None => {}
        }
        NOTHING
    }),
];

fn exec_fsm(game: &mut Game, rt: &mut Runtime, this: Value, target: Value) -> Outcome<Reply> {
    let [path, allows_termination] =
        if rt.heap.as_items(target).is_some() { rt.heap.arguments(target, 1)? } else { [target, Value::NIL] };
    let Some(file) = rt.find_file(path)? else { return Ok(0_u32.into()) };
    rt.pay_for_file("execFSM", file);
    Ok(game.exec_fsm(rt, file, this, allows_termination.or(false).boolean()?)?.into())
}

impl Game {
    /// Gives the FSM's number, or 0 if its file does not compile.
    pub fn exec_fsm(&mut self, rt: &mut Runtime, file: FileId, this: Value, allows_termination: bool) -> Outcome {
        let Some(program) = self.programs.fsm(rt, file) else { return Ok(0_u32.into()) };
        let mut machine = RunningFsm { allows_termination, ..RunningFsm::new(program) };
        machine.fiber.set_local(Symbol::THIS, this);
        Ok(self.queue(rt, StartedFrom::File(file), Body::Fsm(machine))?.id().into())
    }
}

/// An FSM's number is that of its script handle.
fn find(game: &Game, number: Value) -> Outcome<Option<Slot>> {
    let slot = u32::try_from(number.index()? - 1).ok().and_then(|id| game.scheduler.find(ScriptId(id)));
    Ok(slot.filter(|slot| game.scheduler[*slot].kind == ScriptKind::Fsm))
}

/// `None` during its own turn, when its variables are those of the running fiber.
fn machine(game: &mut Game, slot: Slot) -> Option<&mut RunningFsm> {
    match game.scheduler[slot].body.as_deref_mut() {
        Some(Body::Fsm(machine)) => Some(machine),
        _ => None,
    }
}

fn variable(game: &mut Game, rt: &mut Runtime, number: Value, name: Value) -> Outcome {
    let (Some(slot), Some(symbol)) = (find(game, number)?, rt.known_symbol(name)?) else { return Ok(Value::NIL) };
    Ok(machine(game, slot).map_or_else(|| rt.running_local(symbol), |machine| machine.fiber.local(symbol)))
}
