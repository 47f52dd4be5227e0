//! Stored values that check themselves as they are read.

use std::fmt;

use indexmap::IndexMap;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::scenario::files::FileSet;
use tickscope_base::limits;

/// The stored names of an internal enum's variants.
macro_rules! stored_enum {
    ($stored:ident for $internal:ident { $($variant:ident = $name:literal),+ }) => {
        #[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
        pub(super) enum $stored {
            $(#[serde(rename = $name)] $variant),+
        }

        #[cfg(test)]
        tickscope_api_types::written_as!($stored, tickscope_api_types::union([$($name),+]));

        impl From<$stored> for $internal {
            fn from(value: $stored) -> Self {
                match value { $($stored::$variant => Self::$variant),+ }
            }
        }

        impl From<$internal> for $stored {
            fn from(value: $internal) -> Self {
                match value { $($internal::$variant => Self::$variant),+ }
            }
        }
    };
}
pub(super) use stored_enum;

macro_rules! bounded {
    ($name:ident($number:ty), $range:expr, $expected:literal) => {
        #[derive(Clone, Copy, PartialEq, Serialize)]
        pub struct $name(pub $number);

        #[cfg(test)]
        tickscope_api_types::written_as!($name, "number");

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let number = <$number>::deserialize(input)?;
                if !$range.contains(&number) {
                    return Err(D::Error::custom(concat!("expected ", $expected)));
                }
                Ok(Self(number))
            }
        }

        impl From<$name> for $number {
            fn from(value: $name) -> Self {
                value.0
            }
        }
    };
}

bounded!(Fps(f64), limits::FPS, "a frame rate from 1 to 1,000");
bounded!(Frame(u32), 1..=u32::MAX, "1 or more, since frames count from 1");
bounded!(CpuScale(f64), 0.001..=1000.0, "a number from 0.001 to 1,000");
bounded!(BackgroundLoad(u32), 0..=limits::BACKGROUND_LOAD, "a count of scripts from 0 to 1,000");
bounded!(Count(u32), 0..=limits::INSTANCES, "a count from 0 to 256");
bounded!(EnemyId(u32), 0..=limits::ENEMY_ID, "an enemy's number, from 0 to 511");
bounded!(ZscriptNumber(f64), limits::ZSCRIPT_NUMBER, "a number that ZScript can hold, within ±214748.3647");
bounded!(Id(u32), 1..=u32::MAX, "1 or more, since these count from 1");
bounded!(Metres(f64), -100_000.0..=100_000.0, "metres within ±100,000; the map runs from 0 to 2,000");
bounded!(KillRate(f64), limits::KILL_RATE, "from 0 to 1,000 kills a second");
bounded!(HeadlessClients(u32), 0..=limits::HEADLESS_CLIENTS, "a count from 0 to 64");
bounded!(Latency(f64), limits::LATENCY_MS, "from 0 to 60,000 milliseconds");
bounded!(Duration(f64), 0.0..=f64::MAX, "a finite time that is not negative");
bounded!(Turns(u32), 1..=100, "from 1 to 100 turns");
bounded!(Stall(u32), 0..=60_000, "from 0 to 60,000 milliseconds");

/// One of a schedule's lists.
#[derive(PartialEq, Serialize)]
pub struct Changes<T>(pub Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Changes<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let list = Vec::deserialize(input)?;
        if list.len() > limits::SCHEDULE_CHANGES {
            return Err(D::Error::custom(format!("expected at most {} of these", limits::SCHEDULE_CHANGES)));
        }
        Ok(Self(list))
    }
}

#[derive(Serialize)]
pub struct Files(pub IndexMap<String, String>);

impl<'de> Deserialize<'de> for Files {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(FilesVisitor)
    }
}

struct FilesVisitor;

impl<'de> Visitor<'de> for FilesVisitor {
    type Value = Files;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("each file's text under its path")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Files, A::Error> {
        let mut files = FileSet::default();
        while let Some((path, text)) = entries.next_entry()? {
            files.add(path, text).map_err(A::Error::custom)?;
        }
        Ok(Files(files.into_files()))
    }
}
