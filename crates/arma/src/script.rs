//! A script in the scheduler's queue.

use ecow::EcoString;

use super::clock::Clocks;
use super::{fsm, sqs};
use tickscope_base::ScriptId;
use tickscope_base::clock::Nanos;
use tickscope_base::source::Span;
use tickscope_model::trace::arma::{Row, ScriptState};
use tickscope_model::trace::{ScriptKind, Sleep};
use tickscope_sqf::{Fiber, Marker, Mode, Runtime, Symbol, Type, Value};

/// Who a piece of code runs as.
#[derive(Clone, Debug, Default)]
pub struct Identity {
    pub id: ScriptId,
    pub name: EcoString,
    /// Present for code that a message started, but not for the scripts that this spawns.
    pub caller: Option<Caller>,
}

#[derive(Clone, Copy, Debug)]
pub struct Caller {
    /// The sender's `clientOwner`.
    pub owner: u32,
    pub is_jip: bool,
}

impl Identity {
    /// What `spawn` returns for it.
    pub fn handle(&self) -> Value {
        Value::handle(Type::Script, self.id.0 + 1)
    }
}

#[derive(Clone)]
pub struct Script {
    pub identity: Identity,
    pub kind: ScriptKind,
    /// Whether it was started from a file, and not from code.
    pub is_file: bool,
    /// Whether `scriptName` has named it, which it can do only once.
    pub is_named: bool,
    pub wait: Wait,
    /// The real time at which `wait` began, and where its last turn ended.
    pub since: Nanos,
    pub stopped_at: Option<Span>,
    pub is_terminated: bool,
    /// Absent during its own turn.
    pub body: Option<Box<Body>>,
}

#[derive(Clone)]
pub enum Body {
    Sqf(Fiber),
    Sqs(sqs::Cursor),
    Fsm(fsm::RunningFsm),
    /// Part of the background load.
    Background {
        work_left: Nanos,
    },
}

/// Why a script's last turn ended.
#[derive(Clone, Copy, Debug)]
pub enum Wait {
    NotStarted,
    CutOff,
    Sleep(Sleep),
    Condition,
}

impl Body {
    pub fn sqf(runtime: &Runtime, code: Value, this: Value) -> Self {
        let mut fiber = Fiber::new(runtime, code, Mode::Scheduled);
        fiber.set_local(Symbol::THIS, this);
        Self::Sqf(fiber)
    }

    pub fn kind(&self) -> ScriptKind {
        match self {
            Self::Sqf(_) | Self::Background { .. } => ScriptKind::Sqf,
            Self::Sqs(_) => ScriptKind::Sqs,
            Self::Fsm(_) => ScriptKind::Fsm,
        }
    }

    /// Tells a new script its own handle.
    pub fn set_handle(&mut self, runtime: &mut Runtime, handle: Value) {
        match self {
            Self::Sqf(fiber) => fiber.set_local(runtime.intern("_thisScript"), handle),
            Self::Sqs(_) | Self::Background { .. } => {}
            Self::Fsm(machine) => machine.fiber.set_local(runtime.intern("_thisFSM"), handle.id().into()),
        }
    }

    /// Where it stands.
    pub fn span(&self, runtime: &Runtime) -> Option<Span> {
        match self {
            Self::Sqf(fiber) => runtime.span_of(fiber),
            Self::Sqs(cursor) => cursor.span,
            Self::Fsm(machine) => Some(machine.span()),
            Self::Background { .. } => None,
        }
    }

    pub fn mark(&self, marker: &mut Marker) {
        match self {
            Self::Sqf(fiber) | Self::Sqs(sqs::Cursor { fiber, .. }) | Self::Fsm(fsm::RunningFsm { fiber, .. }) => {
                fiber.mark(marker)
            }
            Self::Background { .. } => {}
        }
    }
}

impl Script {
    pub fn span(&self, runtime: &Runtime) -> Option<Span> {
        self.body.as_ref().and_then(|body| body.span(runtime))
    }

    /// How it stands now, before any turn.
    pub fn row(&self, runtime: &Runtime, clocks: &Clocks, (waited, waited_frames): (Nanos, u32)) -> Row {
        let state = match self.wait {
            _ if self.is_terminated => ScriptState::Terminating,
            Wait::NotStarted => ScriptState::New,
            Wait::CutOff => ScriptState::Ready,
            Wait::Condition => ScriptState::Waiting,
            Wait::Sleep(sleep) => match clocks.read(sleep.clock).checked_sub(sleep.deadline) {
                Some(late) => ScriptState::Due { sleep, late },
                None => ScriptState::Asleep { sleep, left: sleep.deadline - clocks.read(sleep.clock) },
            },
        };
        Row {
            script: self.identity.id,
            name: self.identity.name.clone(),
            kind: self.kind,
            state,
            span: self.span(runtime),
            waited,
            waited_frames,
            turn: None,
            fsm: if let Some(Body::Fsm(machine)) = self.body.as_deref() { Some(machine.step()) } else { None },
        }
    }
}
