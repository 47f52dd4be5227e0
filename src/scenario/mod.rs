//! Everything that decides a run: files, settings, a seed and timed actions.

mod action;
mod arma;

use indexmap::IndexMap;

pub use action::{Action, ActionKind, Machine};
pub use arma::{ArmaSettings, Budget, NewScripts, SqsLimit, Ties};

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub engine: Engine,
    pub fps: f64,
    /// An upper bound: a run ends once nothing more can happen.
    pub frames: u32,
    pub seed: u64,
    /// Text by path, in the order given.
    pub files: IndexMap<String, String>,
    pub arma: ArmaSettings,
    /// Sorted by frame.
    pub actions: Vec<Action>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Arma,
}

impl Scenario {
    /// These files with every default.
    pub fn from_files<P: Into<String>, T: Into<String>>(files: impl IntoIterator<Item = (P, T)>) -> Self {
        Self {
            engine: Engine::Arma,
            fps: 50.0,
            frames: 600,
            seed: 1,
            files: files.into_iter().map(|(path, text)| (path.into(), text.into())).collect(),
            arma: ArmaSettings::default(),
            actions: Vec::new(),
        }
    }
}
