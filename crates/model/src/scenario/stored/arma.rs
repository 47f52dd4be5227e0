//! The keys under `arma`. Those at their default are not written.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::horde::{StoredHordeTick, StoredWorld};
use super::machines::{StoredMachine, StoredMode, StoredName, StoredNetwork};
use super::schedule::StoredSchedule;
use super::values::{BackgroundLoad, CpuScale, Duration, stored_enum};
use crate::scenario::{ArmaSettings, Budget, NewScripts, SqsLimit, Ties};

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ArmaSettings", optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct StoredArma {
    #[serde(skip_serializing_if = "Option::is_none")]
    mode: Option<StoredMode>,
    #[serde(skip_serializing_if = "Option::is_none")]
    network: Option<StoredNetwork>,
    /// Where a machine differs, by its name: `server`, `client 1`, `headless 1` and so on.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(test, ts(as = "Option<BTreeMap<String, StoredMachine>>"))]
    machines: BTreeMap<StoredName, StoredMachine>,
    /// The folder of the mission to run, in a project that has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    mission: Option<String>,
    /// Lobby values by the name of their class in `Params`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    params: BTreeMap<String, f64>,
    /// Addons that `CfgPatches` has, though the project does not.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    mods: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    budget: Option<StoredBudget>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sqs: Option<StoredSqs>,
    #[serde(skip_serializing_if = "Option::is_none")]
    new_scripts: Option<StoredNewScripts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ties: Option<StoredTies>,
    /// Choices that the game is free to make, fixed. A hunt writes them into its witness.
    #[serde(skip_serializing_if = "Option::is_none")]
    schedule: Option<StoredSchedule>,
    #[serde(skip_serializing_if = "Option::is_none")]
    headroom_ms: Option<Duration>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cpu_scale: Option<CpuScale>,
    /// How many scripts stand for the rest of a busy server, up to 1,000.
    #[serde(skip_serializing_if = "Option::is_none")]
    background_load: Option<BackgroundLoad>,
    /// Microseconds by command name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    costs: BTreeMap<String, Duration>,
    /// Microseconds for each unit of a call's size, such as a hectare searched, by command name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    cost_rates: BTreeMap<String, Duration>,
    /// What a stand-in returns, as an SQF literal, by the name of a command, function or global.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    stand_ins: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    horde_tick: Option<StoredHordeTick>,
    #[serde(skip_serializing_if = "Option::is_none")]
    world: Option<StoredWorld>,
}

stored_enum!(StoredBudget for Budget { Shared = "shared", PerScript = "perScript" });
stored_enum!(StoredSqs for SqsLimit { Limited = "limited", Uninterrupted = "uninterrupted" });
stored_enum!(StoredNewScripts for NewScripts { Back = "back", Front = "front" });
stored_enum!(StoredTies for Ties { Created = "created", Shuffled = "shuffled" });

impl StoredArma {
    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

impl From<StoredArma> for ArmaSettings {
    fn from(stored: StoredArma) -> Self {
        let default = Self::default();
        Self {
            mode: stored.mode.map(Into::into),
            network: stored.network.map_or(default.network, Into::into),
            machines: stored.machines.into_iter().map(|(name, own)| (name.0, own.into())).collect(),
            mission: stored.mission,
            params: stored.params,
            mods: stored.mods,
            budget: stored.budget.map_or(default.budget, Into::into),
            sqs: stored.sqs.map_or(default.sqs, Into::into),
            new_scripts: stored.new_scripts.map_or(default.new_scripts, Into::into),
            ties: stored.ties.map_or(default.ties, Into::into),
            schedule: stored.schedule.map_or(default.schedule, Into::into),
            headroom_ms: stored.headroom_ms.map_or(default.headroom_ms, Into::into),
            cpu_scale: stored.cpu_scale.map_or(default.cpu_scale, Into::into),
            background_load: stored.background_load.map_or(default.background_load, Into::into),
            costs: map_values(&stored.costs, f64::from),
            cost_rates: map_values(&stored.cost_rates, f64::from),
            stand_ins: stored.stand_ins,
            horde_tick: stored.horde_tick.map_or(default.horde_tick, Into::into),
            world: stored.world.map_or(default.world, Into::into),
        }
    }
}

impl From<&ArmaSettings> for StoredArma {
    fn from(settings: &ArmaSettings) -> Self {
        let default = ArmaSettings::default();
        Self {
            mode: settings.mode.map(Into::into),
            network: changed(settings.network, default.network).map(Into::into),
            machines: settings.machines.iter().map(|(name, own)| (StoredName(*name), (*own).into())).collect(),
            mission: settings.mission.clone(),
            params: settings.params.clone(),
            mods: settings.mods.clone(),
            budget: changed(settings.budget, default.budget).map(Into::into),
            sqs: changed(settings.sqs, default.sqs).map(Into::into),
            new_scripts: changed(settings.new_scripts, default.new_scripts).map(Into::into),
            ties: changed(settings.ties, default.ties).map(Into::into),
            schedule: changed(&settings.schedule, &default.schedule).map(Into::into),
            headroom_ms: changed(settings.headroom_ms, default.headroom_ms).map(Duration),
            cpu_scale: changed(settings.cpu_scale, default.cpu_scale).map(CpuScale),
            background_load: changed(settings.background_load, default.background_load).map(BackgroundLoad),
            costs: map_values(&settings.costs, Duration),
            cost_rates: map_values(&settings.cost_rates, Duration),
            stand_ins: settings.stand_ins.clone(),
            horde_tick: changed(settings.horde_tick, default.horde_tick).map(Into::into),
            world: changed(&settings.world, &default.world).map(Into::into),
        }
    }
}

pub(super) fn changed<T: PartialEq>(value: T, default: T) -> Option<T> {
    (value != default).then_some(value)
}

fn map_values<A: Copy, B>(map: &BTreeMap<String, A>, convert: fn(A) -> B) -> BTreeMap<String, B> {
    map.iter().map(|(name, value)| (name.clone(), convert(*value))).collect()
}
