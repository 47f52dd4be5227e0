//! The keys for several machines: `arma.mode`, `arma.network`, `arma.machines`, and a machine's name.

use serde::{Deserialize, Serialize};

use super::arma::changed;
use super::values::{BackgroundLoad, CpuScale, Fps, Latency, stored_enum};
use crate::scenario::{MachineName, MachineSettings, Mode, NetworkSettings};

stored_enum!(StoredMode for Mode { Hosted = "hosted", Dedicated = "dedicated", SinglePlayer = "singlePlayer" });

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct StoredName(pub MachineName);

#[cfg(test)]
tickscope_api_types::written_as!(StoredName, "string");

impl TryFrom<String> for StoredName {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse().map(Self)
    }
}

impl From<StoredName> for String {
    fn from(name: StoredName) -> Self {
        name.0.to_string()
    }
}

#[derive(PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "NetworkSettings", optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct StoredNetwork {
    /// One way, between the server and another machine.
    #[serde(skip_serializing_if = "Option::is_none")]
    latency_ms: Option<Latency>,
    /// Each message takes up to this much longer.
    #[serde(skip_serializing_if = "Option::is_none")]
    jitter_ms: Option<Latency>,
}

impl From<StoredNetwork> for NetworkSettings {
    fn from(stored: StoredNetwork) -> Self {
        let default = Self::default();
        Self {
            latency_ms: stored.latency_ms.map_or(default.latency_ms, f64::from),
            jitter_ms: stored.jitter_ms.map_or(default.jitter_ms, f64::from),
        }
    }
}

impl From<NetworkSettings> for StoredNetwork {
    fn from(settings: NetworkSettings) -> Self {
        let default = NetworkSettings::default();
        Self {
            latency_ms: changed(settings.latency_ms, default.latency_ms).map(Latency),
            jitter_ms: changed(settings.jitter_ms, default.jitter_ms).map(Latency),
        }
    }
}

#[derive(PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "MachineSettings", optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct StoredMachine {
    #[serde(skip_serializing_if = "Option::is_none")]
    fps: Option<Fps>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cpu_scale: Option<CpuScale>,
    #[serde(skip_serializing_if = "Option::is_none")]
    background_load: Option<BackgroundLoad>,
    #[serde(skip_serializing_if = "Option::is_none")]
    latency_ms: Option<Latency>,
}

impl From<StoredMachine> for MachineSettings {
    fn from(stored: StoredMachine) -> Self {
        Self {
            fps: stored.fps.map(f64::from),
            cpu_scale: stored.cpu_scale.map(f64::from),
            background_load: stored.background_load.map(u32::from),
            latency_ms: stored.latency_ms.map(f64::from),
        }
    }
}

impl From<MachineSettings> for StoredMachine {
    fn from(settings: MachineSettings) -> Self {
        Self {
            fps: settings.fps.map(Fps),
            cpu_scale: settings.cpu_scale.map(CpuScale),
            background_load: settings.background_load.map(BackgroundLoad),
            latency_ms: settings.latency_ms.map(Latency),
        }
    }
}
