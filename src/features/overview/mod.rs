//! The overview panel's side of a session: what one machine has done up to the playhead.

#[cfg(target_arch = "wasm32")]
pub(crate) mod ui;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::session::protocol::{Drawer, Location};
use crate::session::run::{Run, locate};
use crate::session::tools::{Moment, Tool};
use tickscope_analysis::insight::overview::Overview;
use tickscope_base::clock::{Nanos, SECOND};
use tickscope_base::source::Span;
use tickscope_model::scenario::MachineName;
use tickscope_model::trace::network::MachineId;

/// Of each list. The command line has no such limit.
const MOST_ROWS: usize = 50;
/// A bar narrower than this part of the whole could not be seen.
const NARROWEST_BAR: Nanos = 1000;
/// Playback renews the overview once in this much of the run, since figures that flicker cannot be read.
const HOLD: Nanos = SECOND;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// Its lists are cut short.
    pub overview: Overview,
    /// The real time up to which it speaks.
    pub until: Nanos,
    /// Absent if the run has only one.
    pub machine: Option<MachineName>,
    pub alive: u32,
    /// How many rows of `alive` were cut.
    pub unlisted_alive: u32,
    pub mattered: u32,
    pub script_time: Nanos,
    pub locations: Vec<(Span, Location)>,
}

#[derive(Default)]
pub struct Overseer {
    /// With the machine that was asked for, which may not have joined.
    shown: Option<(MachineId, View)>,
}

impl Overseer {
    pub fn view(&mut self, at: Moment) -> Option<View> {
        if at.viewport.drawer != Some(Drawer::Overview) {
            return None;
        }
        let (asked, frame) = (at.viewport.machine, at.run.trace.frames().get(at.frame as usize)?);
        let (until, hold) = (frame.start + frame.length, if at.viewport.playing.is_some() { HOLD } else { 1 });
        let has_ended = at.run.end == Some(at.frame);
        let is_fresh =
            |view: &View| view.until == until || (!has_ended && (view.until..view.until + hold).contains(&until));
        if !self.shown.as_ref().is_some_and(|(machine, view)| *machine == asked && is_fresh(view)) {
            self.shown = Some((asked, View::new(at.run, asked, until)?));
        }
        self.shown.as_ref().map(|(_, view)| view.clone())
    }
}

impl Tool for Overseer {
    fn forget_from(&mut self, _frame: u32) {
        self.shown = None;
    }
}

impl View {
    fn new(run: &Run, machine: MachineId, until: Nanos) -> Option<Self> {
        let mut overview = run.overview(machine).or_else(|| run.overview(MachineId::SERVER))?;
        let Overview { alive, scripts, functions, flame, stand_ins, .. } = &mut overview;
        let script_time = scripts.iter().fold(0, |sum: Nanos, script| sum.saturating_add(script.total));
        let (count, unlisted) = (alive.iter().map(|it| it.count).sum(), alive.len().saturating_sub(MOST_ROWS));
        let mattered = stand_ins.len() as u32;
        alive.truncate(MOST_ROWS);
        functions.truncate(MOST_ROWS);
        scripts.truncate(MOST_ROWS);
        stand_ins.truncate(MOST_ROWS);
        flame.retain(|bar| bar.cost.total >= script_time / NARROWEST_BAR);
        let costs = scripts.iter().chain(&*functions).chain(flame.iter().map(|bar| &bar.cost));
        let spans = costs.map(|it| it.span).chain(alive.iter().map(|it| it.span));
        let spans = spans.chain(stand_ins.iter().map(|it| it.reliance.span)).flatten();
        let locations: BTreeMap<_, _> = spans.map(|span| (span, locate(run.sources(), span))).collect();
        Some(Self {
            machine: run.trace.machine_name(overview.machine).filter(|_| run.trace.has_several_machines()),
            overview,
            until,
            alive: count,
            unlisted_alive: unlisted as u32,
            mattered,
            script_time,
            locations: locations.into_iter().collect(),
        })
    }

    pub fn location(&self, span: Option<Span>) -> Option<&Location> {
        let index = self.locations.binary_search_by_key(&span?, |(span, _)| *span).ok()?;
        Some(&self.locations[index].1)
    }
}
