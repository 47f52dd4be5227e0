//! The state that commands can reach, and the bridge from the language to them.

use std::rc::Rc;

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashMap;

use super::cba::Cba;
use super::clock::Clocks;
use super::commands::{COMMANDS, Displays, FUNCTIONS};
use super::description::Description;
use super::editor::EditorFile;
use super::events::Listeners;
use super::handlers::Handlers;
use super::horde::{Effect, Hordes};
use super::library::Library;
use super::lifecycle::Lifecycle;
use super::mission::Newcomer;
use super::network::{self, Network, Remote};
use super::programs::Programs;
use super::recorder::Recorder;
use super::role::Role;
use super::scheduler::Scheduler;
use super::script::{Body, Identity, Script, Wait};
use super::sqs::Jump;
use super::start_up::StartUp;
use super::triggers::Triggers;
use super::user_actions::UserActions;
use super::watchdog::Watchdog;
use super::world::World;
use tickscope_base::ScriptId;
use tickscope_base::clock::Nanos;
use tickscope_base::limits::{LIVE_SCRIPTS, clipped};
use tickscope_base::source::{FileId, Span};
use tickscope_model::scenario::ArmaSettings;
use tickscope_model::trace::{LogEntry, ScriptInfo, ScriptKind, Sleep};
use tickscope_sqf::dictionary::Operator;
use tickscope_sqf::{Fault, Host, Marker, Outcome, Reply, Runtime, Symbol, Type, Value};

/// As on Windows.
const LONGEST_PATH: usize = 260;

#[derive(Clone)]
pub struct Game {
    pub role: Role,
    pub settings: Rc<ArmaSettings>,
    pub background_load: u32,
    pub clock: Clocks,
    pub start_up: StartUp,
    pub scheduler: Scheduler,
    pub handlers: Handlers,
    pub listeners: Listeners,
    pub user_actions: UserActions,
    pub remote: Remote,
    pub triggers: Triggers,
    /// The game time at which it next tests the conditions of the waypoints that its groups have reached.
    pub waypoints_due: Nanos,
    pub displays: Displays,
    pub lifecycle: Lifecycle,
    pub cba: Cba,
    pub library: Library,
    pub programs: Programs,
    pub description: Rc<Description>,
    pub editor: Rc<EditorFile>,
    /// The names of `CfgFunctions`' code, for the scripts that are spawned from it.
    pub function_names: Rc<FxHashMap<Value, EcoString>>,
    /// Empty on any machine but the server.
    pub hordes: Hordes,
    /// The hordes' trails that this machine has been sent.
    pub trails: Vec<Effect>,
    /// On the server: the machines that have connected in this frame.
    pub newcomers: Vec<Newcomer>,
    pub recorder: Recorder,

    // All machines share these three. A machine has the real ones while its frame runs; see `Machine::swap_shared`.
    pub world: World,
    pub network: Network,
    pub watchdog: Watchdog,

    /// What the other machines' scripts hold, since the memory limit is for all together.
    pub bytes_elsewhere: usize,
    /// This machine's own part in that sum, which leaves out `shared_code_bytes`.
    pub bytes_counted: usize,
    /// The compiled files. Only the server counts them, since the others' are the same ones.
    pub shared_code_bytes: usize,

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
    /// Real time, up to the running instruction.
    pub fn now(&self, runtime: &Runtime) -> Nanos {
        self.clock.now + runtime.spent()
    }

    /// Enters a new script, handler or console line in the trace. `origin` is the command that made it, if any did.
    pub fn introduce(&mut self, name: EcoString, kind: ScriptKind, origin: Option<Span>) -> Identity {
        let (id, parent) = (self.recorder.next_script_id(), origin.map(|_| self.running.id));
        let info = ScriptInfo { id, name: name.clone(), kind, origin, parent, created_frame: self.clock.frame };
        self.recorder.record.scripts.push(info);
        Identity { id, name, caller: None }
    }

    /// Says where the trace's newest script came from, for one that starts after the command that asked for it.
    pub fn credit_newest(&mut self, origin: Option<Span>, parent: Option<ScriptId>) {
        if let Some(info) = self.recorder.record.scripts.last_mut() {
            (info.origin, info.parent) = (origin, parent);
        }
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
        let script = Script {
            identity,
            kind,
            is_file,
            wait: Wait::NotStarted,
            since: if self.clock.frame == 0 { self.clock.origin } else { stamped_at },
            stopped_at: None,
            is_named: false,
            is_terminated: false,
            body: Some(Box::new(body)),
        };
        self.scheduler.add(script, stamped_at, self.clock.frame);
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
        let (command, rule) = &COMMANDS[usize::from(number)];
        match *rule {
            Some((rule, operator)) if !self.obeys(runtime, rule, operator, left, right) => {
                Ok(runtime.neutral(operator.returns()).into())
            }
            _ => (command.run)(self, runtime, left, right),
        }
    }

    fn stand_in(&mut self, runtime: &mut Runtime, operator: Operator, left: Value, right: Value) {
        if operator.name() == "callExtension" {
            crate::commands::warn_of_extension(runtime, left);
        }
        if let Some(rule) = network::rule_for(operator) {
            self.obeys(runtime, rule, operator, left, right);
        }
    }

    fn share(&mut self, runtime: &mut Runtime, owner: Value, symbol: Symbol, public: Value) -> Outcome<()> {
        self.share_variable(runtime, owner, symbol, public)
    }

    fn function(&mut self, runtime: &mut Runtime, number: u16, this: Value) -> Outcome<Reply> {
        let function = &FUNCTIONS[usize::from(number)];
        (function.run)(self, runtime, this).map_err(|fault| fault.in_command(function.name))
    }

    fn mark(&self, marker: &mut Marker) {
        self.scheduler.mark(marker);
        self.handlers.mark(marker);
        self.listeners.mark(marker);
        self.hordes.mark(marker);
        self.remote.mark(marker);
        self.editor.mark(marker);
        marker.count(self.displays.bytes());
        self.triggers.mark(marker);
        self.lifecycle.mark(marker);
        self.library.mark(marker);
        self.cba.mark(marker);
        self.programs.mark(marker);
        self.user_actions.mark(marker);
        let shared = self.world.bytes().saturating_add(self.network.bytes());
        if self.role.is_server() {
            marker.count(shared);
        } else {
            // The server's part of the sum has it already, but may be many frames old.
            marker.count_elsewhere(shared.saturating_sub(self.bytes_elsewhere));
        }
        marker.count_elsewhere(self.bytes_elsewhere.saturating_sub(self.shared_code_bytes));
    }
}
