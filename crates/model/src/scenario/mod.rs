//! Everything that decides a run: files, settings, a seed and timed actions.

mod action;
mod arma;
mod binarized;
mod decode;
mod error;
mod files;
mod horde;
mod horde_draft;
mod horde_ref;
pub mod json;
mod machines;
mod overrides;
mod pbo;
mod pool;
mod schedule;
mod stored;
mod upload;
mod zquest;

use indexmap::IndexMap;

pub use action::{Action, ActionKind};
pub use arma::{ArmaSettings, Budget, NewScripts, SqsLimit, Ties};
pub use decode::decode;
pub use error::{Position, ScenarioError};
pub use files::{FileRole, Includable, SETTINGS_FILE, can_start, file_limit, is_built_copy, is_config, read_file};
pub use horde::{
    HordeAction, HordeOption, HordeOptions, HordeTick, MAP_SIZE, MOST_CONTROLLERS, OptionChanges, OptionSpec,
    TerrainKind, WorldSettings,
};
pub use horde_draft::{OptionsDraft, parse_map_position};
pub use horde_ref::{Creation, HordeRef, PayloadRef, Scripted};
pub use machines::{MachineName, MachineSettings, Mode, NetworkSettings, Roster};
pub use pbo::{Unpacked, unpack_pbo};
pub use pool::parse_pool;
pub use schedule::{NewScript, Schedule, TimerCut};
pub use upload::{Opened, Upload};
pub use zquest::{
    Buttons, EnemySetting, Freeze, GameAction, QuestRule, Rules, SUSPENDS, Slot, SlotSetting, Start, ZquestSettings,
};

use files::FileSet;
use json::Node;
use stored::Stored;
use tickscope_base::limits::{MEGABYTE, SCENARIO_BYTES};
use tickscope_base::paths::{path_key, world_of_folder};
use tickscope_base::source::extension;

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub engine: Engine,
    pub fps: f64,
    /// An upper bound: a run ends once nothing more can happen.
    pub frames: u32,
    pub seed: u64,
    /// Text by path, in the order given.
    pub files: IndexMap<String, String>,
    /// The one script to start with, in place of those that the game would start.
    pub entry: Option<String>,
    pub arma: ArmaSettings,
    pub zquest: ZquestSettings,
    /// Sorted by frame.
    pub actions: Vec<Action>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Arma,
    Zquest,
}

impl Engine {
    /// The engine whose language a file is written in, if its name tells.
    pub fn of_file(path: &str) -> Option<Self> {
        match extension(path).as_str() {
            "sqf" | "sqs" | "fsm" => Some(Self::Arma),
            "zs" | "z" | "zh" => Some(Self::Zquest),
            _ => None,
        }
    }

    /// ZQuest if there is ZScript and no script of Arma's.
    pub fn of_files<'a>(paths: impl IntoIterator<Item = &'a String>) -> Self {
        let engines = paths.into_iter().filter_map(|path| Self::of_file(path));
        engines.reduce(|one, other| if one == other { one } else { Self::Arma }).unwrap_or(Self::Arma)
    }

    pub fn default_fps(self) -> f64 {
        match self {
            Self::Arma => 50.0,
            Self::Zquest => 60.0,
        }
    }
}

impl Scenario {
    /// Of the JSON form.
    pub const FORMAT_VERSION: u32 = stored::VERSION;

    /// These files with every default.
    pub fn from_files<P: Into<String>, T: Into<String>>(files: impl IntoIterator<Item = (P, T)>) -> Self {
        let files: IndexMap<_, _> = files.into_iter().map(|(path, text)| (path.into(), text.into())).collect();
        let engine = Engine::of_files(files.keys());
        Self {
            engine,
            fps: engine.default_fps(),
            frames: 600,
            seed: 1,
            files,
            entry: None,
            arma: ArmaSettings::default(),
            zquest: ZquestSettings::default(),
            actions: Vec::new(),
        }
    }

    /// Reads a stored scenario, as `docs/scenarios.md` describes it.
    pub fn from_json(json: &str) -> Result<Self, ScenarioError> {
        let root = parse(json)?;
        let mut stored = Stored::read(&root)?;
        let Some(files) = stored.files.take() else {
            let hint = "add each script's text under its path, or open the folder that holds the scripts";
            return Err(root.blame(ScenarioError::new("the key `files` is missing").with_hint(hint)));
        };
        let mut scenario = Self::from_files(files.0);
        stored.apply(&root, &mut scenario)?;
        Ok(scenario)
    }

    /// Indented, for people to read and edit.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(&Stored::from(self)).expect("every stored type can be written as JSON")
    }

    /// All but the files, as a folder's `scenario.json` holds it.
    pub fn settings_json(&self) -> String {
        let mut stored = Stored::from(self);
        stored.files = None;
        serde_json::to_string_pretty(&stored).expect("every stored type can be written as JSON")
    }

    /// Takes text by relative path, with settings in an optional `scenario.json`. Every other file given is kept,
    /// so choose them with [`FileRole`]. An error with a position is about `scenario.json`.
    pub fn from_folder(files: impl IntoIterator<Item = (String, String)>) -> Result<Self, ScenarioError> {
        let (mut set, mut settings) = (FileSet::default(), None);
        for (path, text) in files {
            match FileRole::of(&path) {
                FileRole::Settings => settings = Some(text),
                _ => set.add(path, text).map_err(ScenarioError::new)?,
            }
        }
        // A folder has no order of its own, and the run must not depend on the one that it was listed in.
        let mut files = set.into_files();
        files.sort_unstable_keys();
        let mut scenario = Self::from_files(files);
        if let Some(json) = settings {
            scenario.apply_settings(&json)?;
        }
        Ok(scenario)
    }

    /// A mission at the top has lost its folder's name, which tells its map. This keeps that as `worldName`'s result,
    /// if a script asks for it and the settings give none.
    pub fn name_world_after(&mut self, folder: &str) {
        const COMMAND: &str = "worldName";
        let is_mission = self.files.keys().any(|path| ["mission.sqm", "description.ext"].contains(&&*path_key(path)));
        if let Some(world) = world_of_folder(folder.strip_suffix(".pbo").unwrap_or(folder)).filter(|_| is_mission)
            && !self.arma.stand_ins.keys().any(|name| name.eq_ignore_ascii_case(COMMAND))
            && self.files.values().any(|text| text.to_ascii_lowercase().contains("worldname"))
        {
            self.arma.stand_ins.insert(COMMAND.into(), format!("\"{world}\""));
        }
    }

    /// Takes the settings in a folder's `scenario.json`.
    pub fn apply_settings(&mut self, json: &str) -> Result<(), ScenarioError> {
        let root = parse(json)?;
        let stored = Stored::read(&root)?;
        if let Some(files) = root.get("files")? {
            let hint = "remove the key, or open this file by itself and not its folder";
            return Err(files.blame(ScenarioError::new("a folder's settings cannot hold files").with_hint(hint)));
        }
        stored.apply(&root, self)
    }
}

fn parse(json: &str) -> Result<Node<'_>, ScenarioError> {
    if json.len() > SCENARIO_BYTES {
        return Err(ScenarioError::new(format!("the scenario is over the {} MB limit", SCENARIO_BYTES / MEGABYTE)));
    }
    Node::parse(json.strip_prefix('\u{feff}').unwrap_or(json))
}
