//! What the compare panel draws.

use ecow::EcoString;
use serde::{Deserialize, Serialize};

use crate::session::protocol::{Family, Location, Window};
use tickscope_analysis::insight::compare::{FamilyRow, FindingRow, Inputs, LogRow, Printed, Row, Series};
use tickscope_analysis::insight::measures::{elapsed, last_frame_before};
use tickscope_base::clock::Nanos;
use tickscope_model::trace::{FrameSummary, Trace, TurnEnd};

/// Rows of the log that are shown at once.
pub const LOG_PAGE: u32 = 50;
const NAMED_TURNS: usize = 3;

/// What the page wants to see of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Look {
    pub section: Section,
    /// If absent, the most telling one.
    pub series: Option<Series>,
    pub log_page: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Section {
    #[default]
    Changes,
    Scripts,
    Findings,
    Log,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// Whether `tables` and `strips` are of an earlier run, and being made again.
    pub is_outdated: bool,
    /// When the playhead's frame begins.
    pub time: Nanos,
    /// What the pinned run and the present one are doing then.
    pub doing: [Doing; 2],
    pub strips: Strips,
    pub tables: Tables,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Strips {
    pub span: Nanos,
    pub series: Series,
    pub choices: Vec<Series>,
    /// Of the pinned run, and of the present one.
    pub peaks: [u64; 2],
    /// For each bucket that the run reaches, in hundredths of the higher peak.
    pub heights: [Vec<u8>; 2],
    pub printed: [Vec<bool>; 2],
    /// The present run's frame in each bucket that it reaches.
    pub frames: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tables {
    pub measures: Vec<Row>,
    /// Whether either run has lost early turns to the memory limit.
    pub is_partial: bool,
    /// How many rows each [`Section`] has.
    pub counts: [u32; 4],
    pub detail: Detail,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Detail {
    Changes(Inputs),
    Scripts(Vec<(FamilyRow, Option<Family>)>),
    Findings(Vec<(FindingRow, Option<Location>)>),
    Log(Window<LogRow>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Doing {
    /// It has not been simulated this far.
    Unknown,
    EndedAt(Nanos),
    Frame {
        summary: FrameSummary,
        /// The first few turns: whose, and whether it was cut off.
        ran: Vec<(EcoString, bool)>,
        turns: u32,
        last_line: Option<Printed>,
    },
}

impl Doing {
    pub(super) fn at(trace: &Trace, time: Nanos, has_ended: bool) -> Self {
        let end = elapsed(trace);
        if time >= end {
            return if has_ended { Self::EndedAt(end) } else { Self::Unknown };
        }
        let frame = last_frame_before(trace, time + 1);
        let turns = trace.turns(frame);
        let named = turns.iter().take(NAMED_TURNS);
        Self::Frame {
            summary: trace.frames()[frame as usize],
            ran: named.map(|turn| (trace.name_of(turn.script).clone(), turn.end == TurnEnd::CutOff)).collect(),
            turns: turns.len() as u32,
            last_line: Printed::latest(trace, frame),
        }
    }
}
