//! The keys under `arma.world`, and the values that the actions on hordes take.

use std::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::arma::changed;
use super::values::{HeadlessClients, KillRate, Metres, stored_enum};
use crate::scenario::{HordeOption, HordeTick, OptionChanges, OptionSpec, TerrainKind, WorldSettings, parse_pool};
use tickscope_base::limits::PLAYERS;

#[derive(PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "WorldSettings", optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct StoredWorld {
    #[serde(skip_serializing_if = "Option::is_none")]
    terrain: Option<StoredTerrain>,
    /// The first is `player`.
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<Players>,
    /// Kills a second by each player, among nearby units.
    #[serde(skip_serializing_if = "Option::is_none")]
    kill_rate: Option<KillRate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    headless_clients: Option<HeadlessClients>,
    /// A file that is started with `execVM` for each new unit.
    #[serde(skip_serializing_if = "Option::is_none")]
    unit_script: Option<String>,
}

stored_enum!(StoredHordeTick for HordeTick { PerFrame = "perFrame", Scheduled = "scheduled" });
stored_enum!(StoredTerrain for TerrainKind { Island = "island", Flat = "flat", Water = "water" });

impl From<StoredWorld> for WorldSettings {
    fn from(stored: StoredWorld) -> Self {
        let default = Self::default();
        Self {
            terrain: stored.terrain.map_or(default.terrain, Into::into),
            players: stored.players.map_or(default.players, |players| players.0),
            kill_rate: stored.kill_rate.map_or(default.kill_rate, Into::into),
            headless_clients: stored.headless_clients.map_or(default.headless_clients, Into::into),
            unit_script: stored.unit_script,
        }
    }
}

impl From<&WorldSettings> for StoredWorld {
    fn from(settings: &WorldSettings) -> Self {
        let default = WorldSettings::default();
        Self {
            terrain: changed(settings.terrain, default.terrain).map(Into::into),
            players: changed(&settings.players, &default.players).cloned().map(Players),
            kill_rate: changed(settings.kill_rate, default.kill_rate).map(KillRate),
            headless_clients: changed(settings.headless_clients, default.headless_clients).map(HeadlessClients),
            unit_script: settings.unit_script.clone(),
        }
    }
}

#[derive(Serialize)]
pub struct Place(pub [f64; 2]);

impl<'de> Deserialize<'de> for Place {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match Vec::deserialize(input)?[..] {
            [Metres(x), Metres(y)] => Ok(Self([x, y])),
            _ => Err(D::Error::custom("expected `[x, y]`, in metres east and north")),
        }
    }
}

#[derive(PartialEq, Serialize)]
pub struct Players(Vec<[f64; 2]>);

impl<'de> Deserialize<'de> for Players {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let places = Vec::<Place>::deserialize(input)?;
        if places.len() > PLAYERS {
            return Err(D::Error::custom(format!("expected at most {PLAYERS} players")));
        }
        Ok(Self(places.into_iter().map(|place| place.0).collect()))
    }
}

pub struct StoredOptions(pub OptionChanges);

/// The numeric options in their order, and then the pool.
const OPTION_NAMES: [&str; HordeOption::ALL.len() + 1] = {
    let (mut names, mut index) = (["pool"; _], 0);
    while index < HordeOption::ALL.len() {
        names[index] = HordeOption::ALL[index].spec().name;
        index += 1;
    }
    names
};

impl Serialize for StoredOptions {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let mut map = output.serialize_map(None)?;
        if let Some(pool) = &self.0.pool {
            map.serialize_entry("pool", pool)?;
        }
        for (option, value) in &self.0.numbers {
            match option.spec() {
                OptionSpec { name, unit: "", .. } => map.serialize_entry(name, &(*value as u32))?,
                OptionSpec { name, .. } => map.serialize_entry(name, value)?,
            }
        }
        map.end()
    }
}

impl<'de> Deserialize<'de> for StoredOptions {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(Self(OptionChanges::default()))
    }
}

impl<'de> Visitor<'de> for StoredOptions {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("each option's value under its name")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        let changes = &mut self.0;
        while let Some(name) = entries.next_key::<String>()? {
            match HordeOption::ALL.into_iter().find(|option| option.spec().name == name) {
                Some(option) if changes.numbers.iter().any(|given| given.0 == option) => {
                    return Err(A::Error::duplicate_field(option.spec().name));
                }
                Some(option) => changes.numbers.push((option, entries.next_value_seed(InRange(option.spec()))?)),
                None if name != "pool" => return Err(A::Error::unknown_field(&name, &OPTION_NAMES)),
                None if changes.pool.is_some() => return Err(A::Error::duplicate_field("pool")),
                None => changes.pool = Some(entries.next_value::<Pool>()?.0),
            }
        }
        Ok(self)
    }
}

struct InRange(OptionSpec);

impl<'de> DeserializeSeed<'de> for InRange {
    type Value = f64;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<f64, D::Error> {
        let (OptionSpec { unit, least, most, .. }, number) = (self.0, f64::deserialize(input)?);
        if (least..=most).contains(&number) && (!unit.is_empty() || number == f64::from(number as u32)) {
            return Ok(number);
        }
        let (what, gap) = if unit.is_empty() { ("a whole number", "") } else { ("a number", " ") };
        Err(D::Error::custom(format!("expected {what} from {least} to {most}{gap}{unit}")))
    }
}

struct Pool(String);

impl<'de> Deserialize<'de> for Pool {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let text = String::deserialize(input)?;
        parse_pool(&text).map_err(D::Error::custom)?;
        Ok(Self(text))
    }
}
