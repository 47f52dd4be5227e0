//! The page's views. Each shows one engine's scenarios in its own way, and an engine may have several.

use serde::{Deserialize, Serialize};

use crate::scenario::{Engine, Scenario};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ViewKind {
    Scheduler,
    Zquest,
    Hordes,
}

impl ViewKind {
    /// In the masthead's order.
    pub const ALL: [Self; 2] = [Self::Scheduler, Self::Zquest];

    /// The view that shows a scenario. It must not depend on the files, which the page keeps apart.
    pub fn of(scenario: &Scenario) -> Self {
        match scenario.engine {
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
