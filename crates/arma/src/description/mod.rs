//! What a project's configs set up: its functions, its lobby parameters, and the code that runs as the mission starts.

mod functions;
mod init_code;
pub mod params;

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashMap;

use crate::cba::settings;
use crate::config::tree::Id;
use crate::config::{Configs, MissionFiles};
use crate::network::Whitelist;
use crate::start_up::ENTRIES;
use functions::functions_in;
pub use init_code::{Audience, InitCode};
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::source::{FileId, Sources, Span, extension};
use tickscope_model::lobby::Lobby;
use tickscope_model::scenario::Scenario;
use tickscope_sqf::{Runtime, Value};

/// How many missions an error lists.
const MOST_LISTED: usize = 40;

#[derive(Default)]
pub struct Description {
    pub configs: Configs,
    pub lobby: Lobby,
    /// In the order that they run.
    pub pre_init: Vec<InitCode>,
    pub post_init: Vec<InitCode>,
    pub whitelist: Whitelist,
    pub has_cba_settings: bool,
    /// The one script to start, in place of those that the game would.
    pub entry: Option<FileId>,
}

impl Description {
    /// Defines the functions in `runtime`, and gives their names by their code.
    pub fn apply(
        runtime: &mut Runtime,
        scenario: &Scenario,
        configs: Configs,
        files: &MissionFiles,
    ) -> (Self, FxHashMap<Value, EcoString>) {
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
        let whitelist = files.description.as_ref().and_then(|root| root.class("CfgRemoteExec")).map(Whitelist::read);

        let missions =
            runtime.sources.missions().into_iter().map(|it| it.trim_end_matches(['/', '\\']).into()).collect();
        let lobby = Lobby { missions, parameters: params::listed(&configs) };
        let (whitelist, entry) = (whitelist.unwrap_or_default(), None);
        (Self { configs, lobby, pre_init, post_init, whitelist, has_cba_settings, entry }, names)
    }

    /// A lone script that the game would not start is meant to run, and takes the place of `init.sqf`. `scripts` are
    /// the project's files.
    pub fn choose_entry(&mut self, runtime: &mut Runtime, scenario: &Scenario, scripts: &[FileId], has_fields: bool) {
        self.entry = scenario.entry.as_ref().and_then(|path| runtime.sources.find(path));
        if let Some(error) = mission_problem(&runtime.sources, &self.lobby.missions, scenario) {
            return runtime.diagnostics.add(error);
        }
        missing_editor_file(&runtime.sources).into_iter().for_each(|warning| runtime.diagnostics.add(warning));
        let has_init = has_fields || ENTRIES.iter().any(|path| runtime.sources.in_mission(path).is_some());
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
fn mission_problem(sources: &Sources, missions: &[EcoString], scenario: &Scenario) -> Option<Diagnostic> {
    let problem = match &scenario.arma.mission {
        _ if sources.has_chosen_mission() => return None,
        Some(name) => eco_format!("The project has no mission in \"{name}\""),
        None if missions.len() > 1 && scenario.entry.is_none() => "The project holds several missions".into(),
        None => return None,
    };
    let mut listed: Vec<_> = missions.iter().take(MOST_LISTED).map(EcoString::as_str).collect();
    listed.extend((missions.len() > MOST_LISTED).then_some("…"));
    let message =
        if listed.is_empty() { problem } else { eco_format!("{problem}. Choose from: {}", listed.join(", ")) };
    let hint = "Choose one under Mission in the page, or set `arma.mission` to its folder, or to \"\" for none.";
    Some(Diagnostic::error(None, message).with_hint(hint))
}

/// Many repositories keep an editor's file for each terrain apart from the scripts, which then lack their objects.
fn missing_editor_file(sources: &Sources) -> Option<Diagnostic> {
    let description = sources.in_mission("description.ext").filter(|_| sources.in_mission("mission.sqm").is_none())?;
    let (_, other) = sources.in_project().find(|(_, file)| extension(&file.path) == "sqm")?;
    let message = "This mission has no mission.sqm, so the editor's objects and markers are missing";
    let hint = eco_format!("Put its own beside this file, under that name. The project has {}.", other.path);
    Some(Diagnostic::warning(Span::new(description, 0..0), message).with_hint(hint))
}
