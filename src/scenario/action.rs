//! Things that a person does during a run.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Action {
    /// It takes effect at the start of this frame, counted from 1.
    pub frame: u32,
    pub kind: ActionKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ActionKind {
    /// Runs code unscheduled, as the debug console does.
    Console {
        code: String,
        machine: Machine,
    },
    /// Picks the `addAction` entry with this title.
    UseAction(String),
    Fps(f64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Machine {
    #[default]
    Server,
    Client,
}
