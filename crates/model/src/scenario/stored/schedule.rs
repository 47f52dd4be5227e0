//! The keys under `arma.schedule`.

use serde::{Deserialize, Serialize};

use super::arma::changed;
use super::machines::StoredName;
use super::values::{Changes, Id, Stall, Turns};
use crate::scenario::{MachineName, NewScript, Schedule, TimerCut};
use tickscope_base::source::Place;

#[derive(PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Schedule", optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct StoredSchedule {
    /// Where the scheduler's timer runs out.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(as = "Option<Vec<StoredCut>>"))]
    cuts: Option<Changes<StoredCut>>,
    /// Scripts that take their first turn after the others that are new in their frame.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(as = "Option<Vec<StoredNewScript>>"))]
    last: Option<Changes<StoredNewScript>>,
    /// Whether late joiners run the JIP queue from its end.
    #[serde(skip_serializing_if = "Option::is_none")]
    jip_reversed: Option<bool>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TimerCut", optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct StoredCut {
    #[serde(skip_serializing_if = "Option::is_none")]
    machine: Option<StoredName>,
    file: String,
    line: Id,
    column: Id,
    /// Which time that scheduled code comes there on that machine, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pass: Option<Id>,
    /// For how many turns the script gets no further.
    #[serde(skip_serializing_if = "Option::is_none")]
    turns: Option<Turns>,
    /// How much longer each of those frames lasts.
    #[serde(skip_serializing_if = "Option::is_none")]
    stall_ms: Option<Stall>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "NewScript", optional_fields))]
#[serde(deny_unknown_fields)]
struct StoredNewScript {
    #[serde(skip_serializing_if = "Option::is_none")]
    machine: Option<StoredName>,
    /// The name that it is created with.
    script: String,
    /// Among the scripts of that name on that machine, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<Id>,
}

impl From<StoredSchedule> for Schedule {
    fn from(stored: StoredSchedule) -> Self {
        let name = |machine: Option<StoredName>| machine.map_or(MachineName::Server, |name| name.0);
        let cuts = stored.cuts.into_iter().flat_map(|cuts| cuts.0).map(|cut| TimerCut {
            machine: name(cut.machine),
            place: Place { file: cut.file.into(), line: cut.line.0, column: cut.column.0 },
            pass: cut.pass.map_or(1, u32::from),
            turns: cut.turns.map_or(1, u32::from),
            stall_ms: cut.stall_ms.map_or(0, u32::from),
        });
        let last = stored.last.into_iter().flat_map(|last| last.0).map(|it| NewScript {
            machine: name(it.machine),
            name: it.script,
            number: it.number.map_or(1, u32::from),
        });
        Self { cuts: cuts.collect(), last: last.collect(), is_jip_reversed: stored.jip_reversed == Some(true) }
    }
}

impl From<&Schedule> for StoredSchedule {
    fn from(schedule: &Schedule) -> Self {
        let name = |machine| changed(machine, MachineName::Server).map(StoredName);
        let cuts = schedule.cuts.iter().map(|cut| StoredCut {
            machine: name(cut.machine),
            file: cut.place.file.to_string(),
            line: Id(cut.place.line),
            column: Id(cut.place.column),
            pass: changed(cut.pass, 1).map(Id),
            turns: changed(cut.turns, 1).map(Turns),
            stall_ms: changed(cut.stall_ms, 0).map(Stall),
        });
        let last = schedule.last.iter().map(|it| StoredNewScript {
            machine: name(it.machine),
            script: it.name.clone(),
            number: changed(it.number, 1).map(Id),
        });
        Self {
            cuts: (!schedule.cuts.is_empty()).then(|| Changes(cuts.collect())),
            last: (!schedule.last.is_empty()).then(|| Changes(last.collect())),
            jip_reversed: schedule.is_jip_reversed.then_some(true),
        }
    }
}
