//! Things that a person does during a run.

use serde::{Deserialize, Serialize};

use super::{Buttons, Engine, Freeze, GameAction, HordeAction, MachineName};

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
        machine: MachineName,
    },
    /// Picks the `addAction` entry with this title. Without a machine, the first player does.
    UseAction {
        title: String,
        machine: Option<MachineName>,
    },
    /// Raises an event for its handlers. `on` and `arguments` are SQF, and an empty `on` is the mission.
    Fire {
        event: String,
        on: String,
        arguments: String,
        machine: MachineName,
    },
    /// From now on, on every machine, the stand-in gives this literal.
    StandIn {
        name: String,
        result: String,
    },
    /// A player joins late, and stands this many metres east and north.
    Join([f64; 2]),
    Leave(MachineName),
    Fps(f64),
    /// Holds these buttons, and no others, until the next one.
    Hold(Buttons),
    /// Holds until the next one.
    Freeze(Freeze),
    Warp,
    Game(GameAction),
    /// Writes to `Game->Suspend[]`.
    Suspend {
        index: u8,
        on: bool,
    },
    Horde(HordeAction),
}

impl ActionKind {
    /// The machine that it names.
    pub fn machine(&self) -> Option<MachineName> {
        match *self {
            Self::Console { machine, .. } | Self::Fire { machine, .. } | Self::Leave(machine) => Some(machine),
            Self::UseAction { machine, .. } => machine,
            _ => None,
        }
    }

    pub fn suits(&self, engine: Engine) -> bool {
        match self {
            Self::Fps(_) => true,
            Self::Console { .. }
            | Self::Fire { .. }
            | Self::UseAction { .. }
            | Self::StandIn { .. }
            | Self::Join(_)
            | Self::Leave(_)
            | Self::Horde(_) => engine == Engine::Arma,
            Self::Hold(_) | Self::Freeze(_) | Self::Warp | Self::Game(_) | Self::Suspend { .. } => {
                engine == Engine::Zquest
            }
        }
    }
}
