//! What a person chooses before an Arma mission starts: the mission itself, and its parameters.

use ecow::{EcoString, EcoVec};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lobby {
    /// The folders of the project's missions, as `arma.mission` names them.
    pub missions: EcoVec<EcoString>,
    pub parameters: EcoVec<Parameter>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    /// Its class's, which `arma.params` uses.
    pub name: EcoString,
    pub title: EcoString,
    pub default: f32,
    /// Each value with its text.
    pub choices: Vec<(f32, EcoString)>,
}
