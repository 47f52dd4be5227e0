//! The scenario format, version 1. Stored scenarios must open for ever, so these types stand apart from the
//! internal ones. A new key is a field here and a line in each conversion; its errors come for free.
//! `cargo test -p tickscope-model api_types` then adds it to the npm package's types.

mod action;
#[cfg(test)]
mod api_types;
mod arma;
mod horde;
mod machines;
mod schedule;
mod values;
mod zquest;

use serde::{Deserialize, Serialize};

use self::action::StoredAction;
use self::arma::StoredArma;
use self::values::{Files, Fps, Frame, stored_enum};
use self::zquest::StoredZquest;
use super::json::Node;
use super::{Engine, FileRole, Scenario, ScenarioError};
use tickscope_base::diagnostic::nearest;
use tickscope_base::limits::PLAYERS;
use tickscope_base::paths::path_key;

pub(super) const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Scenario", optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Stored {
    #[cfg_attr(test, ts(type = "1", optional = false))]
    version: Option<u32>,
    engine: Option<StoredEngine>,
    fps: Option<Fps>,
    /// An upper bound: a run ends once nothing more can happen.
    frames: Option<Frame>,
    seed: Option<u64>,
    /// Text by path.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(as = "Files", optional = false))]
    pub files: Option<Files>,
    /// The one script to start with, in place of `init.sqf` and its like.
    #[serde(skip_serializing_if = "Option::is_none")]
    entry: Option<String>,
    #[serde(default, skip_serializing_if = "StoredArma::is_default")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    arma: StoredArma,
    #[serde(default, skip_serializing_if = "StoredZquest::is_default")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    zquest: StoredZquest,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    actions: Vec<StoredAction>,
}

stored_enum!(StoredEngine for Engine { Arma = "arma", Zquest = "zquest" });

impl Stored {
    pub fn read(root: &Node) -> Result<Self, ScenarioError> {
        // The version comes first: a newer scenario's keys are not mistakes.
        if let Some(node) = root.get("version")? {
            let version: u32 = node.read()?;
            if version != VERSION {
                let error = ScenarioError::new(format!("this Tickscope reads version {VERSION}, not {version}"));
                let newer = "the scenario was made by a newer Tickscope, so update this one";
                return Err(node.blame(error.with_hint(if version > VERSION { newer } else { "write `1`" })));
            }
        }
        // A missing version is told last, since it may be there under a misspelt key.
        let stored: Self = root.read()?;
        if stored.version.is_none() {
            return Err(
                root.blame(ScenarioError::new("the key `version` is missing").with_hint("add `\"version\": 1`"))
            );
        }
        Ok(stored)
    }

    /// Makes these settings the scenario's, which already has its files.
    pub fn apply(self, root: &Node, scenario: &mut Scenario) -> Result<(), ScenarioError> {
        if let (Some(entry), Some(node)) = (&self.entry, root.get("entry")?) {
            check_entry(entry, scenario).map_err(|error| node.blame(error))?;
        }
        scenario.engine = self.engine.map_or(scenario.engine, Engine::from);
        self.check_engine(root, scenario.engine)?;
        scenario.entry = self.entry;
        scenario.fps = self.fps.map_or(scenario.engine.default_fps(), f64::from);
        scenario.frames = self.frames.map_or(scenario.frames, u32::from);
        scenario.seed = self.seed.unwrap_or(scenario.seed);
        scenario.arma = self.arma.into();
        scenario.zquest = self.zquest.into();
        scenario.actions = self.actions.into_iter().map(|action| action.0).collect();
        scenario.actions.sort_by_key(|action| action.frame);
        if scenario.roster().players.len() > PLAYERS {
            let error = ScenarioError::new(format!("the machines named here make more than {PLAYERS} players"));
            return Err(root.blame(error.with_hint("a hosted game's server is one of them")));
        }
        Ok(())
    }

    /// Settings and actions that the run would ignore are mistakes.
    fn check_engine(&self, root: &Node, engine: Engine) -> Result<(), ScenarioError> {
        let (own, other, has_settings) = match engine {
            Engine::Arma => ("arma", "zquest", !self.zquest.is_default()),
            Engine::Zquest => ("zquest", "arma", !self.arma.is_default()),
        };
        let stray = match self.actions.iter().position(|action| !action.0.kind.suits(engine)) {
            Some(index) => root.get("actions")?.and_then(|actions| actions.item(index)),
            None => root.get(other)?.filter(|_| has_settings),
        };
        let Some(node) = stray else { return Ok(()) };
        let error = ScenarioError::new(format!("this is for the engine `{other}`, and the scenario's is `{own}`"));
        Err(node.blame(error.with_hint("remove it, or change `engine`, which follows from the file names if absent")))
    }
}

fn check_entry(entry: &str, scenario: &Scenario) -> Result<(), ScenarioError> {
    let scripts = || scenario.files.keys().map(String::as_str).filter(|path| FileRole::of(path) == FileRole::Script);
    let key = path_key(entry);
    if scripts().any(|path| path_key(path) == key) {
        return Ok(());
    }
    let hint = nearest(entry, scripts()).map(|path| format!("did you mean `{path}`?"));
    Err(ScenarioError { hint, ..ScenarioError::new(format!("there is no script `{entry}`")) })
}

impl From<&Scenario> for Stored {
    fn from(scenario: &Scenario) -> Self {
        let (arma, zquest) = match scenario.engine {
            Engine::Arma => ((&scenario.arma).into(), StoredZquest::default()),
            Engine::Zquest => (StoredArma::default(), (&scenario.zquest).into()),
        };
        let actions = scenario.actions.iter().filter(|action| action.kind.suits(scenario.engine));
        Self {
            version: Some(VERSION),
            engine: Some(scenario.engine.into()),
            fps: Some(Fps(scenario.fps)),
            frames: Some(Frame(scenario.frames)),
            seed: Some(scenario.seed),
            files: Some(Files(scenario.files.clone())),
            entry: scenario.entry.clone(),
            arma,
            zquest,
            actions: actions.cloned().map(StoredAction).collect(),
        }
    }
}
