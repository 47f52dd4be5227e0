//! The page's views. Each shows one engine's scenarios in its own way, and an engine may have several.

use serde::{Deserialize, Serialize};

use crate::scenario::{ActionKind, Engine, Scenario};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ViewKind {
    Scheduler,
    Zquest,
    Hordes,
}

impl ViewKind {
    /// In the masthead's order.
    pub const ALL: [Self; 3] = [Self::Scheduler, Self::Zquest, Self::Hordes];

    /// The view that a scenario opens in. A project then stays there, however it is edited.
    pub fn of(scenario: &Scenario) -> Self {
        let calls_hordes = |text: &String| text.to_ascii_lowercase().contains("ff_horror_fnc_");
        let acts_on_hordes = scenario.actions.iter().any(|action| matches!(action.kind, ActionKind::Horde(_)));
        match scenario.engine {
            Engine::Arma if acts_on_hordes || scenario.files.values().any(calls_hordes) => Self::Hordes,
            Engine::Arma => Self::Scheduler,
            Engine::Zquest => Self::Zquest,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Scheduler => "Arma scheduler",
            Self::Zquest => "ZQuest frame",
            Self::Hordes => "Hordes",
        }
    }

    /// Its name in storage and in style sheets.
    pub fn key(self) -> &'static str {
        match self {
            Self::Scheduler => "scheduler",
            Self::Zquest => "zquest",
            Self::Hordes => "hordes",
        }
    }
}
