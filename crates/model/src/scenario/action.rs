//! Things that a person does during a run.

use serde::{Deserialize, Serialize};

use super::{Buttons, Engine, Freeze, HordeAction};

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
    /// Holds these buttons, and no others, until the next one.
    Hold(Buttons),
    /// Holds until the next one.
    Freeze(Freeze),
    Warp,
    /// Writes to `Game->Suspend[]`.
    Suspend {
        index: u8,
        on: bool,
    },
    Horde(HordeAction),
}

impl ActionKind {
    pub fn suits(&self, engine: Engine) -> bool {
        match self {
            Self::Fps(_) => true,
            Self::Console { .. } | Self::UseAction(_) | Self::Horde(_) => engine == Engine::Arma,
            Self::Hold(_) | Self::Freeze(_) | Self::Warp | Self::Suspend { .. } => engine == Engine::Zquest,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Machine {
    #[default]
    Server,
    Client,
}
