//! The settings under `arma`. Most are points on which the sources differ or are silent.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{HordeTick, MachineName, MachineSettings, Mode, NetworkSettings, Schedule, WorldSettings};

#[derive(Clone, Debug, PartialEq)]
pub struct ArmaSettings {
    /// Without one, a world that has players is hosted. [`super::Scenario::roster`] settles it.
    pub mode: Option<Mode>,
    pub network: NetworkSettings,
    pub machines: BTreeMap<MachineName, MachineSettings>,
    /// The folder of the mission to run, in a project that has several.
    pub mission: Option<String>,
    /// Lobby values by the name of their class in `Params`.
    pub params: BTreeMap<String, f64>,
    /// Addons that `CfgPatches` has, though the project does not.
    pub mods: Vec<String>,
    pub budget: Budget,
    pub sqs: SqsLimit,
    pub new_scripts: NewScripts,
    pub ties: Ties,
    pub schedule: Schedule,
    /// Script time that fits in a frame before the frame rate drops.
    pub headroom_ms: f64,
    /// Multiplies the cost table.
    pub cpu_scale: f64,
    /// How many scripts stand for the rest of a busy server.
    pub background_load: u32,
    /// Microseconds by command name, replacing the table's figure.
    pub costs: BTreeMap<String, f64>,
    /// Microseconds for each unit of a call's size, such as a hectare searched, by the same names.
    pub cost_rates: BTreeMap<String, f64>,
    /// What a stand-in returns, as the text of an SQF literal, by the name of its command or function.
    pub stand_ins: BTreeMap<String, String>,
    pub horde_tick: HordeTick,
    pub world: WorldSettings,
}

impl Default for ArmaSettings {
    fn default() -> Self {
        Self {
            mode: None,
            network: NetworkSettings::default(),
            machines: BTreeMap::new(),
            mission: None,
            params: BTreeMap::new(),
            mods: Vec::new(),
            budget: Budget::default(),
            sqs: SqsLimit::default(),
            new_scripts: NewScripts::default(),
            ties: Ties::default(),
            schedule: Schedule::default(),
            headroom_ms: 4.0,
            cpu_scale: 1.0,
            background_load: 0,
            costs: BTreeMap::new(),
            cost_rates: BTreeMap::new(),
            stand_ins: BTreeMap::new(),
            horde_tick: HordeTick::default(),
            world: WorldSettings::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Budget {
    /// One timer for the whole cycle.
    #[default]
    Shared,
    /// Every script gets the whole limit.
    PerScript,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum SqsLimit {
    /// A turn ends between lines once it has lasted 3 ms.
    #[default]
    Limited,
    /// A turn lasts until the script waits or ends.
    Uninterrupted,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum NewScripts {
    /// Stamped when created.
    #[default]
    Back,
    /// Older than any script that has run.
    Front,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Ties {
    /// Scripts that are new since the last cycle keep their order.
    #[default]
    Created,
    /// They are shuffled by the seed.
    Shuffled,
}
