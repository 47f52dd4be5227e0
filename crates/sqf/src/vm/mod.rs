//! The virtual machine. All of a script's state is in its [`Fiber`], so it can stop after any instruction.

mod arithmetic;
mod call_stacks;
mod dispatch;
mod errors;
mod execute;
mod fiber;
mod loops;
mod meter;
mod mismatch;
mod next_pass;
mod observer;
mod perform;
mod sampler;
mod scopes;

pub(super) use call_stacks::CallStacks;
pub(super) use fiber::{Collect, Frame, Scope, Slot, Unicode};
pub use fiber::{Fiber, Mode};
pub(super) use meter::Meter;
pub use meter::frozen;
pub(super) use observer::{Observer, changes_container};

use super::{Marker, Outcome, Runtime, Symbol, Value};
use crate::dictionary::Operator;
use tickscope_base::clock::Nanos;
use tickscope_base::source::Span;

/// The game, as the language sees it.
pub trait Host {
    /// Runs the command that had this position in [`Commands::new`](super::command::Commands::new).
    fn command(&mut self, runtime: &mut Runtime, number: u16, left: Value, right: Value) -> Outcome<Reply>;

    /// Runs a function from [`Runtime::define_function`].
    fn function(&mut self, runtime: &mut Runtime, number: u16, this: Value) -> Outcome<Reply>;

    /// Hears of a command that is about to be answered by a stand-in.
    fn stand_in(&mut self, runtime: &mut Runtime, operator: Operator, left: Value, right: Value);

    /// Follows a `setVariable` that has a third argument, `public`.
    fn share(&mut self, runtime: &mut Runtime, owner: Value, symbol: Symbol, public: Value) -> Outcome<()>;

    /// Marks every value and fiber that the host holds. Any other may be freed while a fiber runs.
    fn mark(&self, marker: &mut Marker);
}

/// What the VM is to do after a host's command.
pub enum Reply {
    Value(Value),
    /// Stop with [`Stop::Waiting`]. The host remembers what for.
    Wait,
    /// Spend this much time, across as many turns as it takes.
    Work(Nanos),
    /// Run code for the result.
    Call {
        code: Value,
        this: Value,
        mode: Mode,
    },
}

impl<T: Into<Value>> From<T> for Reply {
    fn from(value: T) -> Self {
        Self::Value(value.into())
    }
}

/// Why a fiber stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The value is safe only until another fiber runs.
    Finished(Value),
    OutOfFuel,
    /// A host's command asked to wait.
    Waiting,
    /// The condition of a `waitUntil` was false. It is tested again when the fiber next runs.
    Polling,
    /// The error is in [`Runtime::diagnostics`]. A runaway has passed one of our limits.
    Failed {
        runaway: bool,
    },
}

impl Stop {
    pub const RUNAWAY: Self = Self::Failed { runaway: true };
}

impl Runtime {
    /// Runs a fiber until it stops. Fuel is virtual time; unscheduled code, and any one command, may overdraw it.
    /// [`Runtime::spent`] then says how much went.
    pub fn run(&mut self, fiber: &mut Fiber, host: &mut dyn Host, fuel: Nanos) -> Stop {
        std::mem::swap(&mut self.fiber, fiber);
        let bytes_before = self.fiber.bytes();
        self.fiber.expose(&mut self.locals);
        self.meter.refuel(fuel);
        self.resume_sampling();
        // Swapping its variables in and out is work too, and SQS does it for every line.
        self.meter.steps = self.fiber.bindings.len() as u64 / 4;
        (self.heap.work, self.heap.steps, self.heap.decimals) = (0, 0, self.fiber.decimals);
        if self.observer.is_some() {
            self.observe_start();
        }
        let stop = loop {
            if let Some(stop) = self.execute(host).map_or_else(|fault| self.fail(fault), Some) {
                break stop;
            }
        };
        if self.observer.is_some() {
            self.observe_stop();
        }
        self.pause_sampling();
        self.fiber.stretch = self.fiber.stretch.filter(|_| stop == Stop::OutOfFuel);
        self.fiber.decimals = self.heap.decimals.take();
        self.note_race_records();
        self.fiber.conceal(&mut self.locals);
        self.heap.charge(self.fiber.bytes().saturating_sub(bytes_before));
        std::mem::swap(&mut self.fiber, fiber);
        stop
    }

    /// Whether the running code may wait.
    #[inline(always)]
    pub fn can_suspend(&self) -> bool {
        self.fiber.frame.mode == Mode::Scheduled
    }

    /// The place of the running instruction, or of the call into library code.
    pub fn current_span(&self) -> Option<Span> {
        self.fiber.span(&self.heap)
    }

    /// A local of the running fiber, as its code would read it.
    pub fn running_local(&self, symbol: Symbol) -> Value {
        self.local(symbol)
    }

    pub fn set_running_local(&mut self, symbol: Symbol, value: Value) {
        self.assign(symbol, value);
    }

    /// Where a fiber that is not running stands.
    pub fn span_of(&self, fiber: &Fiber) -> Option<Span> {
        fiber.span(&self.heap)
    }

    /// The code of the innermost `waitUntil` that a fiber is in, if the project wrote it.
    pub fn condition_of(&self, fiber: &Fiber) -> Option<ecow::EcoString> {
        let code = fiber.frames().find(|frame| matches!(frame.scope, Scope::WaitUntil))?.code;
        let chunk = self.heap.chunk(code);
        (!chunk.spans.is_empty()).then(|| tickscope_base::limits::clipped(chunk.text_of(code), 1000).into())
    }

    /// For a host that makes values while no fiber runs. Passing the memory limit is left for the next script to find.
    pub fn collect_if_due(&mut self, host: &dyn Host) {
        if self.heap.wants_collection() && self.collect(host).is_err() {
            self.heap.hasten_collection();
        }
    }

    #[cold]
    fn collect(&mut self, host: &dyn Host) -> Outcome<()> {
        let mut marker = Marker::default();
        self.mark(&mut marker);
        host.mark(&mut marker);
        let outcome = self.heap.collect_with_origins(marker).map(|live| self.races.keep(live, &self.heap.handles));
        self.forget_freed_containers();
        if self.eager_collection {
            self.heap.hasten_collection();
        }
        outcome
    }
}
