//! The state that commands can reach, and the bridge from the language to them.

use std::rc::Rc;

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashMap;

use super::cba::Cba;
use super::clock::Clocks;
use super::commands::{COMMANDS, FUNCTIONS};
use super::handlers::Handlers;
use super::horde::Hordes;
use super::library::Library;
use super::programs::Programs;
use super::recorder::Recorder;
use super::remote::Network;
use super::scheduler::Scheduler;
use super::script::{Body, Identity, Script, Wait};
use super::sqs::Jump;
use super::user_actions::UserActions;
use super::watchdog::Watchdog;
use super::world::World;
use tickscope_base::clock::Nanos;
use tickscope_base::limits::{LIVE_SCRIPTS, clipped};
use tickscope_base::source::{FileId, Span};
use tickscope_model::scenario::ArmaSettings;
use tickscope_model::trace::{LogEntry, ScriptInfo, ScriptKind, Sleep};
use tickscope_sqf::{Fault, Host, Marker, Outcome, Reply, Runtime, Type, Value};

/// As on Windows.
const LONGEST_PATH: usize = 260;

#[derive(Clone)]
pub struct Game {
    pub settings: Rc<ArmaSettings>,
    pub clock: Clocks,
    pub scheduler: Scheduler,
    pub handlers: Handlers,
    pub user_actions: UserActions,
    pub world: World,
    pub hordes: Hordes,
    pub network: Network,
    pub library: Library,
    pub cba: Cba,
    pub programs: Programs,
    /// The names of `CfgFunctions`' code, for the scripts that are spawned from it.
    pub function_names: FxHashMap<Value, EcoString>,
    pub recorder: Recorder,
    pub watchdog: Watchdog,
    /// Whose code is running, or ran last.
    pub running: Identity,
    /// Set by the command that makes the running fiber wait.
    pub requested_sleep: Option<Sleep>,
    pub requested_jump: Option<Jump>,
}

pub enum StartedFrom {
    /// With a name for it.
    Code(EcoString),
    File(FileId),
}

impl Game {
    pub const PLAYER: Value = Value::handle(Type::Object, 1);

    /// Real time, up to the running instruction.
    pub fn now(&self, runtime: &Runtime) -> Nanos {
        self.clock.now + runtime.spent()
    }

    /// Enters a new script, handler or console line in the trace. `origin` is the command that made it, if any did.
    pub fn introduce(&mut self, name: EcoString, kind: ScriptKind, origin: Option<Span>) -> Identity {
        let (id, parent) = (self.recorder.next_script_id(), origin.map(|_| self.running.id));
        let info = ScriptInfo { id, name: name.clone(), kind, origin, parent, created_frame: self.clock.frame };
        self.recorder.record.scripts.push(info);
        Identity { id, name, machine: self.running.machine }
    }

    /// Queues a script, and gives its handle.
    pub fn queue(&mut self, runtime: &mut Runtime, from: StartedFrom, mut body: Body) -> Outcome {
        if self.scheduler.len() >= LIVE_SCRIPTS {
            let fault = Fault::limit(eco_format!("There are more live scripts than the limit of {LIVE_SCRIPTS}"));
            return Err(fault.with_hint("Scripts are being started faster than they finish."));
        }
        let origin = runtime.current_span();
        let (name, is_file) = match from {
            StartedFrom::Code(name) => (name, false),
            StartedFrom::File(file) => (script_name(&runtime.sources.get(file).path), true),
        };
        let (kind, identity) = (body.kind(), self.introduce(name, body.kind(), origin));
        let handle = identity.handle();
        runtime.heap.handles.open(handle, identity.name.clone());
        runtime.heap.charge(512);
        body.set_handle(runtime, handle);
        let stamped_at = if origin.is_some() { self.now(runtime) } else { self.clock.now };
        self.scheduler.add(Script {
            identity,
            kind,
            is_file,
            wait: Wait::NotStarted,
            is_named: false,
            is_terminated: false,
            stamped_at,
            stamped_frame: self.clock.frame,
            body: Some(Box::new(body)),
        });
        Ok(handle)
    }

    /// Queues SQF code.
    pub fn spawn(&mut self, runtime: &mut Runtime, name: EcoString, code: Value, this: Value) -> Outcome {
        self.queue(runtime, StartedFrom::Code(name), Body::sqf(runtime, code, this))
    }

    /// Queues an SQF file. One that does not compile starts nothing.
    pub fn exec_vm(&mut self, runtime: &mut Runtime, file: FileId, this: Value) -> Outcome {
        match runtime.load(file) {
            Some(code) => self.queue(runtime, StartedFrom::File(file), Body::sqf(runtime, code, this)),
            None => Ok(Value::handle(Type::Script, 0)),
        }
    }

    pub fn log(&mut self, runtime: &mut Runtime, text: EcoString) {
        let Identity { id: script, name, .. } = self.running.clone();
        let (frame, game_time) = (self.clock.frame, self.clock.game_time);
        let entry =
            LogEntry { frame, at: self.now(runtime), game_time, script, name, span: runtime.current_span(), text };
        self.recorder.log(runtime, entry);
    }
}

/// A name is copied into every row and log line, so only the start of a very long path is kept.
fn script_name(path: &EcoString) -> EcoString {
    if path.len() > LONGEST_PATH { clipped(path, LONGEST_PATH).into() } else { path.clone() }
}

/// A name for something that has no file of its own: what it is, and the place that made it.
pub fn name_from_place(runtime: &Runtime, what: &str) -> EcoString {
    let Some(span) = runtime.current_span() else { return what.into() };
    let file = runtime.sources.get(span.file);
    eco_format!("{what} {}:{}", script_name(&file.path), file.line_of(span.start))
}

impl Host for Game {
    fn command(&mut self, runtime: &mut Runtime, number: u16, left: Value, right: Value) -> Outcome<Reply> {
        (COMMANDS[usize::from(number)].run)(self, runtime, left, right)
    }

    fn function(&mut self, runtime: &mut Runtime, number: u16, this: Value) -> Outcome<Reply> {
        let function = &FUNCTIONS[usize::from(number)];
        (function.run)(self, runtime, this).map_err(|fault| fault.in_command(function.name))
    }

    fn mark(&self, marker: &mut Marker) {
        self.scheduler.mark(marker);
        self.handlers.mark(marker);
        self.world.mark(marker);
        self.hordes.mark(marker);
        self.network.mark(marker);
        self.library.mark(marker);
        self.cba.mark(marker);
        self.programs.mark(marker);
        self.user_actions.mark(marker);
    }
}
