//! What a project's configs set up: its functions, its lobby parameters, and the code that runs as the mission starts.

mod functions;
mod init_code;
pub mod params;

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashMap;

use crate::cba::settings;
use crate::config::Configs;
use crate::config::tree::Id;
use crate::network::Whitelist;
use crate::start_up::ENTRIES;
use functions::functions_in;
pub use init_code::{Audience, InitCode};
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::source::{FileId, Sources};
use tickscope_model::scenario::Scenario;
use tickscope_sqf::{Runtime, Value};

/// How many missions an error lists.
const MOST_LISTED: usize = 40;

#[derive(Default)]
pub struct Description {
    pub configs: Configs,
    /// In the order that they run.
    pub pre_init: Vec<InitCode>,
    pub post_init: Vec<InitCode>,
    pub whitelist: Whitelist,
    pub has_cba_settings: bool,
    /// The one script to start, in place of those that the game would.
    pub entry: Option<FileId>,
}

impl Description {
    /// A file that the game looks for at the top of the mission, wherever in the project that lies.
    pub fn mission_file(sources: &Sources, name: &str) -> Option<FileId> {
        sources.in_mission(name)
    }

    /// Defines the functions in `runtime`, and gives their names by their code. `scripts` are the project's files.
    pub fn apply(
        runtime: &mut Runtime,
        scenario: &Scenario,
        scripts: &[FileId],
        has_editor_code: bool,
    ) -> (Self, FxHashMap<Value, EcoString>) {
        let (configs, written, diagnostics) = Configs::load(&runtime.sources, &scenario.arma.mods);
        diagnostics.into_iter().for_each(|diagnostic| runtime.diagnostics.add(diagnostic));
        let (tree, mut names) = (&configs.tree, FxHashMap::default());
        let mut functions: Vec<_> =
            [Id::GAME, Id::MISSION].into_iter().flat_map(|root| functions_in(tree, root)).collect();
        functions.retain(|function| function.define(runtime, &mut names));

        let has_cba_settings = settings::are_used(&runtime.sources);
        let mut pre_init = init_code::pre_start(tree, &functions);
        pre_init.extend(settings::file_reader(&runtime.sources).filter(|_| has_cba_settings));
        pre_init.extend(init_code::stage(tree, &functions, "preInit", "PreInit"));
        let mut post_init = params::apply(runtime, tree, &scenario.arma.params);
        post_init.extend(init_code::stage(tree, &functions, "postInit", "PostInit"));
        let whitelist = written.as_ref().and_then(|root| root.class("CfgRemoteExec")).map(Whitelist::read);

        let whitelist = whitelist.unwrap_or_default();
        let mut description = Self { configs, pre_init, post_init, whitelist, has_cba_settings, entry: None };
        description.entry = scenario.entry.as_ref().and_then(|path| runtime.sources.find(path));
        match mission_problem(&runtime.sources, scenario) {
            Some(error) => runtime.diagnostics.add(error),
            None if has_editor_code => {}
            None => description.choose_entry(runtime, scripts),
        }
        (description, names)
    }

    /// A lone script that the game would not start is meant to run, and takes the place of `init.sqf`.
    fn choose_entry(&mut self, runtime: &mut Runtime, scripts: &[FileId]) {
        let has_init = ENTRIES.iter().any(|path| Self::mission_file(&runtime.sources, path).is_some());
        match scripts {
            _ if self.entry.is_some() || has_init || !(self.pre_init.is_empty() && self.post_init.is_empty()) => {}
            [only] if !self.configs.has_addons => self.entry = Some(*only),
            _ => {
                let warning = Diagnostic::warning(None, "No script starts by itself");
                let hint = "Add an init.sqf that starts the others, for example with `execVM`.";
                runtime.diagnostics.add(warning.with_hint(hint));
            }
        }
    }
}

/// Why no mission could be chosen, if one was needed.
fn mission_problem(sources: &Sources, scenario: &Scenario) -> Option<Diagnostic> {
    let missions = sources.missions();
    let problem = match &scenario.arma.mission {
        _ if sources.has_chosen_mission() => return None,
        Some(name) => eco_format!("The project has no mission in \"{name}\""),
        None if missions.len() > 1 && scenario.entry.is_none() => "The project holds several missions".into(),
        None => return None,
    };
    let mut listed: Vec<_> = missions.iter().take(MOST_LISTED).map(|folder| folder.trim_end_matches('/')).collect();
    listed.extend((missions.len() > MOST_LISTED).then_some("…"));
    let message =
        if listed.is_empty() { problem } else { eco_format!("{problem}. Choose from: {}", listed.join(", ")) };
    Some(Diagnostic::error(None, message).with_hint("Set `arma.mission` to a mission's folder, or to \"\" for none."))
}
