//! Compiling a project. It is done once, and every machine begins as a copy of the result.

use std::rc::Rc;

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashMap;

use crate::commands::{COMMANDS, FUNCTIONS};
use crate::config::{Configs, MissionFiles};
use crate::description::Description;
use crate::editor::EditorFile;
use crate::horde::EFFECT_FUNCTION;
use crate::programs::{Programs, kind_of};
use crate::reference::cost_settings;
use tickscope_base::diagnostic::{Diagnostic, nearest};
use tickscope_base::random::Random;
use tickscope_base::source::{FileId, Sources};
use tickscope_model::Checked;
use tickscope_model::scenario::Scenario;
use tickscope_sqf::command::Commands;
use tickscope_sqf::cost::{self, Costs};
use tickscope_sqf::dictionary::{self, Operator, Word};
use tickscope_sqf::{Runtime, Value};

thread_local! {
    pub(crate) static TABLE: Rc<Commands> = Rc::new(Commands::new(COMMANDS.iter().map(|(command, _)| command.signature)));
}

/// Whether a command really runs, and is not a stand-in.
pub fn is_modelled(operator: Operator) -> bool {
    TABLE.with(|commands| commands.is_modelled(operator))
}

/// A runtime with every file compiled and every function defined, in which nothing has run. Copies share its code.
#[derive(Clone)]
pub struct Build {
    /// Each instruction has its price compiled in, so a machine with another speed needs a build of its own.
    pub cpu_scale: f64,
    pub runtime: Runtime,
    pub programs: Programs,
    /// The names of `CfgFunctions`' code, for the scripts that are spawned from it.
    pub function_names: Rc<FxHashMap<Value, EcoString>>,
    pub description: Rc<Description>,
    pub editor: Rc<EditorFile>,
}

impl Build {
    pub fn new(scenario: &Scenario, cpu_scale: f64) -> Self {
        let (mut runtime, mut programs) = (new_runtime(scenario, cpu_scale), Programs::default());
        // A function that the scenario gives a result is left undefined, which makes it a stand-in.
        let is_given = |name| scenario.arma.stand_ins.iter().any(|(given, _)| given.eq_ignore_ascii_case(name));
        for (number, function) in (0..).zip(FUNCTIONS.iter()).filter(|(_, function)| !is_given(function.name)) {
            // A project may bring its own copy of CBA, but not of the game. A horde's effect is meant to be replaced.
            let is_final = !function.name.starts_with("CBA_") && function.name != EFFECT_FUNCTION;
            runtime.define_function(function.name, number, is_final);
        }
        warn_of_unknown_costs(&mut runtime, scenario);
        let scripts = script_files(&runtime.sources);
        for file in &scripts {
            programs.load(&mut runtime, *file);
        }
        let (mut configs, files, editor) = read_configs(&mut runtime, scenario);
        configs.add_world(&runtime.sources, scenario, &editor);
        crate::lifecycle::note_silent_scripts(&mut runtime);
        let (mut description, function_names) = Description::apply(&mut runtime, scenario, configs, &files);
        description.choose_entry(&mut runtime, scenario, &scripts, editor.has_code());
        Self {
            cpu_scale,
            runtime,
            programs,
            function_names: Rc::new(function_names),
            description: Rc::new(description),
            editor: Rc::new(editor),
        }
    }
}

/// Compiles each script file and reads the configs, or compiles only the entry. It runs nothing.
pub fn check(scenario: &Scenario) -> Checked {
    let mut runtime = new_runtime(scenario, scenario.arma.cpu_scale);
    let mut scripts = script_files(&runtime.sources);
    if let Some(entry) = &scenario.entry {
        scripts.retain(|file| runtime.sources.find(entry) == Some(*file));
    }
    let mut programs = Programs::default();
    let failed = scripts.iter().filter(|file| !programs.load(&mut runtime, **file)).count();
    if scenario.entry.is_none() {
        read_configs(&mut runtime, scenario);
    }
    let diagnostics = runtime.diagnostics.take().into_iter().map(|(diagnostic, _)| diagnostic).collect();
    Checked { sources: runtime.sources, scripts: scripts.len(), failed, diagnostics }
}

fn read_configs(runtime: &mut Runtime, scenario: &Scenario) -> (Configs, MissionFiles, EditorFile) {
    let (configs, files, diagnostics) = Configs::load(&runtime.sources, &scenario.arma.mods);
    diagnostics.into_iter().for_each(|diagnostic| runtime.diagnostics.add(diagnostic));
    let editor = EditorFile::read(runtime, &files);
    (configs, files, editor)
}

/// Each machine is given a random stream of its own later.
fn new_runtime(scenario: &Scenario, cpu_scale: f64) -> Runtime {
    let mut sources = Sources::new(scenario.files.iter().map(|(path, text)| (path.as_str(), text.as_str())));
    sources.choose_mission(scenario.arma.mission.as_deref());
    let costs = Costs::new(cost::Settings { scale: cpu_scale, ..cost_settings(&scenario.arma) }, is_modelled);
    Runtime::new(sources, TABLE.with(Rc::clone), costs, Random::new(scenario.seed, 0))
}

fn script_files(sources: &Sources) -> Vec<FileId> {
    sources.iter().map(|(file, _)| file).filter(|file| kind_of(sources, *file).is_some()).collect()
}

fn warn_of_unknown_costs(runtime: &mut Runtime, scenario: &Scenario) {
    let is_known = |name: &&String| dictionary::find(name).is_some() || name.to_ascii_lowercase().contains("_fnc_");
    for name in scenario.arma.costs.keys().filter(|name| !is_known(name)) {
        let warning = Diagnostic::warning(None, eco_format!("The costs name \"{name}\", which is not a command"));
        let hint = nearest(name, dictionary::words().map(Word::name)).map(|name| eco_format!("Did you mean {name}?"));
        runtime.diagnostics.add(Diagnostic { hint, ..warning });
    }
    for name in scenario.arma.cost_rates.keys() {
        if crate::reference::tariffs(&runtime.costs, name).iter().all(|tariff| tariff.rate.is_none()) {
            let message = eco_format!("The cost rates name \"{name}\", whose cost does not grow with a size");
            runtime.diagnostics.add(Diagnostic::warning(None, message).with_hint("Give it a cost in `arma.costs`."));
        }
    }
}
