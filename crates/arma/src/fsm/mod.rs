//! Scripted finite-state machines. A turn is one update, however long that takes, and all of its code is unscheduled.

mod commands;
mod definition;

use std::rc::Rc;

use super::config::Snippet;
use crate::machine::Machine;
use tickscope_base::clock::FOREVER;
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::source::{FileId, Span};
use tickscope_model::trace::TurnEnd;
use tickscope_model::trace::arma::FsmStep;
use tickscope_sqf::{Fiber, Marker, Mode, Runtime, Stop, Type, Value};

pub(super) use commands::COMMANDS;
pub use definition::{Definition, Link, State};

/// A definition with its code compiled. Code that is empty is nil.
pub struct Program {
    file: FileId,
    definition: Definition,
    states: Vec<StateCode>,
}

struct StateCode {
    init: Value,
    precondition: Value,
    /// Each link's precondition, condition and action.
    links: Vec<[Value; 3]>,
}

impl Program {
    /// Reports what is wrong with the file, if anything is.
    pub fn compile(runtime: &mut Runtime, file: FileId) -> Option<Self> {
        let read = Definition::read(&runtime.sources, file);
        let definition =
            read.map_err(|errors| errors.into_iter().for_each(|error| runtime.diagnostics.add(error))).ok()?;
        let mut has_failed = false;
        let mut compile = |snippet: &Snippet| {
            if snippet.text.trim().is_empty() {
                return Value::NIL;
            }
            let compiled = runtime.compile(&snippet.text, &snippet.map);
            has_failed |= compiled.is_err();
            runtime.reported(compiled).unwrap_or(Value::NIL)
        };
        let states = definition.states.iter().map(|state| StateCode {
            init: compile(&state.init),
            precondition: compile(&state.precondition),
            links: state
                .links
                .iter()
                .map(|link| [&link.precondition, &link.condition, &link.action].map(&mut compile))
                .collect(),
        });
        let states = states.collect();
        (!has_failed).then_some(Self { file, definition, states })
    }

    pub fn mark(&self, marker: &mut Marker) {
        for state in &self.states {
            marker.mark_all([state.init, state.precondition]);
            marker.mark_all(state.links.iter().flatten().copied());
        }
    }
}

/// A running FSM.
#[derive(Clone)]
pub struct RunningFsm {
    program: Rc<Program>,
    /// Its locals last from state to state.
    pub fiber: Fiber,
    /// Absent before the first update.
    state: Option<usize>,
    /// The link that the last update took.
    link: Option<usize>,
    pub allows_termination: bool,
}

impl RunningFsm {
    pub fn new(program: Rc<Program>) -> Self {
        Self { program, fiber: Fiber::default(), state: None, link: None, allows_termination: false }
    }

    fn current(&self) -> &State {
        let definition = &self.program.definition;
        &definition.states[self.state.unwrap_or(definition.initial)]
    }

    pub fn span(&self) -> Span {
        self.current().span
    }

    /// Its own name, and its state's.
    pub fn names(&self) -> [ecow::EcoString; 2] {
        [self.program.definition.name.clone(), self.current().name.clone()]
    }

    /// How it stands, as if no turn followed.
    pub fn step(&self) -> FsmStep {
        let state = self.state.map(|state| state as u32);
        FsmStep { file: self.program.file, before: state, after: state, link: None }
    }
}

impl Machine {
    pub(super) fn fsm_turn(&mut self, machine: &mut RunningFsm) -> TurnEnd {
        let before = machine.step();
        machine.link = None;
        let end = self.update(machine).unwrap_or(TurnEnd::Failed);
        let link = machine.link.map(|link| link as u32);
        self.game.recorder.fsm_step(FsmStep { after: machine.step().after, link, ..before });
        end
    }

    /// `None` if its code failed.
    fn update(&mut self, machine: &mut RunningFsm) -> Option<TurnEnd> {
        let program = Rc::clone(&machine.program);
        let states = &program.definition.states;
        let current = machine.state.unwrap_or(program.definition.initial);
        if machine.state.is_none() && self.enter_state(machine, current)? {
            return Some(TurnEnd::Finished);
        }
        // Even an update with no code takes time, or a crowd of idle machines would cost nothing.
        self.spend_overhead(machine.span(), self.runtime.costs.sleep_test as u64);
        self.run_fsm_code(machine, program.states[current].precondition)?;
        for (index, (link, code)) in states[current].links.iter().zip(&program.states[current].links).enumerate() {
            let [precondition, condition, action] = *code;
            self.run_fsm_code(machine, precondition)?;
            if condition.is_nil() || self.condition_holds(machine, condition, link)? {
                machine.link = Some(index);
                self.run_fsm_code(machine, action)?;
                return Some(if self.enter_state(machine, link.to)? { TurnEnd::Finished } else { TurnEnd::Waiting });
            }
        }
        Some(TurnEnd::Waiting)
    }

    /// Says whether the state is final.
    fn enter_state(&mut self, machine: &mut RunningFsm, state: usize) -> Option<bool> {
        machine.state = Some(state);
        self.run_fsm_code(machine, machine.program.states[state].init)?;
        Some(machine.program.definition.states[state].is_final)
    }

    fn condition_holds(&mut self, machine: &mut RunningFsm, condition: Value, link: &Link) -> Option<bool> {
        let value = self.run_fsm_code(machine, condition)?;
        if !value.is_nil() && !value.is(Type::Bool) {
            let message = ecow::eco_format!("This condition gives {}, and not true or false", value.kind().label());
            self.runtime.diagnostics.add(Diagnostic::error(link.condition.span, message));
            return None;
        }
        Some(value == Value::TRUE)
    }

    fn run_fsm_code(&mut self, machine: &mut RunningFsm, code: Value) -> Option<Value> {
        if code.is_nil() { Some(code) } else { self.run_in_scope(&mut machine.fiber, code) }
    }

    /// Runs unscheduled code among a fiber's lasting variables. `None` if it failed.
    pub(super) fn run_in_scope(&mut self, fiber: &mut Fiber, code: Value) -> Option<Value> {
        fiber.restart(&self.runtime, code, Mode::Unscheduled);
        match self.run_fiber(fiber, FOREVER) {
            Stop::Finished(value) if !self.game.watchdog.has_halted() => Some(value),
            _ => None,
        }
    }
}
