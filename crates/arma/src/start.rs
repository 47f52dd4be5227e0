//! Start-up, which is frame 0: compile the files and queue the first scripts.

use std::rc::Rc;

use ecow::eco_format;

use super::Engine;
use super::clock::Clocks;
use super::commands::{COMMANDS, FUNCTIONS};
use super::game::Game;
use super::horde::Hordes;
use super::programs::{Programs, kind_of};
use super::scheduler::Scheduler;
use tickscope_base::diagnostic::{Diagnostic, Severity, nearest};
use tickscope_base::random::Random;
use tickscope_base::source::{FileId, Sources};
use tickscope_model::Checked;
use tickscope_model::scenario::Scenario;
use tickscope_model::trace::FrameRecord;
use tickscope_sqf::command::Commands;
use tickscope_sqf::cost::Costs;
use tickscope_sqf::dictionary::{self, Operator, Word};
use tickscope_sqf::{Fiber, Runtime, Value};

/// Queued before frame 1, in this order.
pub const ENTRIES: [&str; 4] = ["init.sqf", "init.sqs", "initServer.sqf", "initPlayerLocal.sqf"];

const SCRIPT_STREAM: u64 = 1;
const SCHEDULER_STREAM: u64 = 2;

thread_local! {
    pub(super) static TABLE: Rc<Commands> = Rc::new(Commands::new(COMMANDS.iter().map(|command| command.signature)));
}

/// Whether a command really runs, and is not a stand-in.
pub fn is_modelled(operator: Operator) -> bool {
    TABLE.with(|commands| commands.is_modelled(operator))
}

impl Engine {
    pub fn start(scenario: &Scenario) -> (Self, FrameRecord) {
        let game = Game {
            settings: Rc::new(scenario.arma.clone()),
            clock: Clocks::new(scenario.fps, scenario.arma.headroom_ms),
            scheduler: Scheduler::new(&scenario.arma, Random::new(scenario.seed, SCHEDULER_STREAM)),
            handlers: Default::default(),
            user_actions: Default::default(),
            recorder: Default::default(),
            watchdog: Default::default(),
            running: Default::default(),
            requested_sleep: None,
            requested_jump: None,
            world: Default::default(),
            hordes: Hordes::new(scenario.seed),
            network: Default::default(),
            library: Default::default(),
            cba: Default::default(),
            programs: Default::default(),
            function_names: Default::default(),
        };
        let actions = scenario.actions.iter().cloned().collect();
        let mut engine = Self { runtime: new_runtime(scenario), game, actions, spare_fiber: Fiber::default() };
        engine.game.world.populate(&mut engine.runtime.heap, &scenario.arma.world, scenario.seed);
        for (number, function) in (0..).zip(FUNCTIONS.iter()) {
            engine.runtime.define_function(function.name, number);
        }
        engine.start_hordes();
        engine.warn_of_unknown_costs();
        let scripts = script_files(&engine.runtime.sources);
        for file in &scripts {
            engine.game.programs.load(&mut engine.runtime, *file);
        }
        engine.runtime.set_global("CBA_missionTime", 0_u32.into());
        for (name, text) in &scenario.arma.stand_ins {
            engine.runtime.give_stand_in_result(name, text, &mut engine.game);
        }
        let has_started = engine.apply_description();
        engine.queue_entries(scenario.entry.as_deref(), &scripts, has_started);
        engine.queue_background();
        let record = engine.finish_record();
        (engine, record)
    }

    fn warn_of_unknown_costs(&mut self) {
        let is_known = |name: &&String| dictionary::find(name).is_some() || name.to_ascii_lowercase().contains("_fnc_");
        for name in self.game.settings.costs.keys().filter(|name| !is_known(name)) {
            let warning = Diagnostic::warning(None, eco_format!("The costs name \"{name}\", which is not a command"));
            let hint =
                nearest(name, dictionary::words().map(Word::name)).map(|name| eco_format!("Did you mean {name}?"));
            self.runtime.diagnostics.add(Diagnostic { hint, ..warning });
        }
    }

    fn queue_entries(&mut self, chosen: Option<&str>, scripts: &[FileId], has_started: bool) {
        let runtime = &mut self.runtime;
        let paths = if chosen.is_some() { chosen.as_slice() } else { &ENTRIES };
        let mut entries: Vec<_> = paths.iter().filter_map(|path| runtime.sources.find(path)).collect();
        match scripts {
            _ if has_started || !entries.is_empty() => {}
            [only] => entries.push(*only),
            _ => {
                let warning = Diagnostic::warning(None, "No script starts by itself");
                runtime
                    .diagnostics
                    .add(warning.with_hint("Add an init.sqf that starts the others, for example with `execVM`."));
            }
        }
        for file in entries {
            let is_for_player = runtime.sources.find("initPlayerLocal.sqf") == Some(file);
            let this = if is_for_player {
                Ok(runtime.heap.new_array(&[Game::PLAYER, Value::FALSE]))
            } else {
                runtime.stand_in_arguments(&mut self.game)
            };
            if let Err(fault) = this.and_then(|this| self.game.start_file(runtime, file, this)) {
                runtime.report(Severity::Error, fault);
            }
        }
    }
}

/// Compiles each script file, or only the entry, and runs nothing.
pub fn check(scenario: &Scenario) -> Checked {
    let mut runtime = new_runtime(scenario);
    let mut scripts = script_files(&runtime.sources);
    if let Some(entry) = &scenario.entry {
        scripts.retain(|file| runtime.sources.find(entry) == Some(*file));
    }
    let mut programs = Programs::default();
    let failed = scripts.iter().filter(|file| !programs.load(&mut runtime, **file)).count();
    let diagnostics = runtime.diagnostics.take().into_iter().map(|(diagnostic, _)| diagnostic).collect();
    Checked { sources: runtime.sources, scripts: scripts.len(), failed, diagnostics }
}

fn new_runtime(scenario: &Scenario) -> Runtime {
    let commands = TABLE.with(Rc::clone);
    let sources = Sources::new(scenario.files.iter().map(|(path, text)| (path.as_str(), text.as_str())));
    let costs = Costs::new(scenario.arma.cpu_scale, &scenario.arma.costs, is_modelled);
    Runtime::new(sources, commands, costs, Random::new(scenario.seed, SCRIPT_STREAM))
}

fn script_files(sources: &Sources) -> Vec<FileId> {
    sources.iter().map(|(file, _)| file).filter(|file| kind_of(sources, *file).is_some()).collect()
}
