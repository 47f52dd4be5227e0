//! A horde's options, the world that it plays in, and what a person can do to both.
//!
//! The mod's code is not public, so every name, default and range here is our own.

use serde::{Deserialize, Serialize};

use super::{HordeRef, PayloadRef};

/// Those that are running or paused.
pub const MOST_CONTROLLERS: usize = 32;

/// One numeric option. The form, the stored format and SQF all read this table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OptionSpec {
    pub name: &'static str,
    pub label: &'static str,
    /// Empty for a count, which is a whole number.
    pub unit: &'static str,
    pub default: f64,
    pub least: f64,
    pub most: f64,
}

macro_rules! options {
    ($($variant:ident $name:literal $label:literal $unit:literal $default:literal $least:literal $most:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum HordeOption { $($variant,)* }

        impl HordeOption {
            pub const ALL: [Self; [$($name,)*].len()] = [$(Self::$variant,)*];

            pub const fn spec(self) -> OptionSpec {
                match self {
                    $(Self::$variant => OptionSpec {
                        name: $name, label: $label, unit: $unit, default: $default, least: $least, most: $most,
                    },)*
                }
            }
        }
    };
}

options! {
    Waves "waves" "Waves" "" 3.0 0.0 1000.0,
    WaveSize "waveSize" "Wave size" "" 12.0 1.0 10000.0,
    LaunchInterval "launchInterval" "Launch interval" "s" 0.5 0.0 600.0,
    WaveDelay "waveDelay" "Wave delay" "s" 10.0 0.0 3600.0,
    MaxAlive "maxAlive" "Living + incoming" "" 30.0 1.0 200.0,
    Radius "radius" "Radius" "m" 150.0 1.0 2000.0,
    PlayerExclusion "playerExclusion" "Player exclusion" "m" 30.0 0.0 2000.0,
    MaxSlope "maxSlope" "Steepest slope" "°" 25.0 0.0 90.0,
    Attempts "attempts" "Attempts" "" 20.0 1.0 200.0,
    FlightTime "flightTime" "Flight time" "s" 3.0 0.1 120.0,
    EffectTime "effectTime" "Effect time" "s" 2.0 0.0 120.0,
}

/// Every option of a horde.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HordeOptions {
    /// Such as `"A=3, B=1"`.
    pub pool: String,
    /// By [`HordeOption`].
    pub numbers: [f64; HordeOption::ALL.len()],
}

impl Default for HordeOptions {
    fn default() -> Self {
        Self { pool: "Zombie=1".into(), numbers: HordeOption::ALL.map(|option| option.spec().default) }
    }
}

impl std::ops::Index<HordeOption> for HordeOptions {
    type Output = f64;

    fn index(&self, option: HordeOption) -> &f64 {
        &self.numbers[option as usize]
    }
}

/// The options that a `create` or an `edit` gives. The others keep their defaults, or their present values.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OptionChanges {
    pub pool: Option<String>,
    pub numbers: Vec<(HordeOption, f64)>,
}

/// Players count from 1 in order of creation. Positions are metres east and north.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum HordeAction {
    Create {
        position: [f64; 2],
        options: OptionChanges,
    },
    Edit {
        controller: HordeRef,
        options: OptionChanges,
    },
    Pause(HordeRef),
    Resume(HordeRef),
    Stop(HordeRef),
    /// Stops it, and deletes its controller and its units.
    Remove(HordeRef),
    MovePlayer {
        player: u32,
        position: [f64; 2],
    },
    Kill(PayloadRef),
    /// A player takes over the payload of this job.
    TakeOver(PayloadRef),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum HordeTick {
    #[default]
    PerFrame,
    /// A script that sleeps between passes, so a busy scheduler starves the horde.
    Scheduled,
}

#[derive(Clone, Debug, PartialEq)]
pub struct WorldSettings {
    pub terrain: TerrainKind,
    /// The first is `player`.
    pub players: Vec<[f64; 2]>,
    /// Kills a second by each player, among nearby units.
    pub kill_rate: f64,
    pub headless_clients: u32,
    /// A file that is started with `execVM` for each new unit.
    pub unit_script: Option<String>,
}

impl Default for WorldSettings {
    fn default() -> Self {
        let players = vec![[MAP_SIZE / 2.0; 2]];
        Self { terrain: TerrainKind::default(), players, kill_rate: 0.0, headless_clients: 0, unit_script: None }
    }
}

/// The side of the square map, in metres.
pub const MAP_SIZE: f64 = 2000.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum TerrainKind {
    /// Made from the seed.
    #[default]
    Island,
    Flat,
    Water,
}
