//! The compare panel's side of a session: a pinned run, kept level in time with the present one.

mod comparison;
mod pinned;
#[cfg(target_arch = "wasm32")]
pub(crate) mod ui;
mod view;

use serde::{Deserialize, Serialize};

pub use view::{Detail, Doing, LOG_PAGE, Look, Section, Strips, Tables, View};

use crate::session::protocol::Drawer;
use crate::session::run::Run;
use crate::session::tools::{Moment, Tool};
use comparison::Comparison;
use pinned::Pinned;
use tickscope_analysis::insight::compare::Side;
use tickscope_analysis::insight::measures::elapsed;
use tickscope_base::clock::{Nanos, SECOND};
use tickscope_model::scenario::Scenario;

/// During playback the pinned run stays at least this far ahead, so that it is ready for each painted frame.
const LEAD: Nanos = SECOND;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// A scenario in its JSON form. The page holds it, so that it outlives a worker.
    Pin(String),
    Unpin,
}

#[derive(Default)]
pub struct Compare {
    pinned: Option<Pinned>,
    /// The pinned run's measures, which an edit leaves good unless it changes the span.
    measured: Option<Side>,
    comparison: Option<Comparison>,
    /// The comparison stays on screen until its successor is ready, so that typing does not flicker.
    is_outdated: bool,
}

impl Compare {
    pub fn handle(&mut self, request: Request) {
        let scenario = match request {
            Request::Pin(json) => Scenario::from_json(&json).ok(),
            Request::Unpin => None,
        };
        if scenario.as_ref() != self.pinned.as_ref().map(|pinned| &pinned.scenario) {
            let comparison = self.comparison.take().filter(|_| scenario.is_some());
            *self = Self { pinned: scenario.map(Pinned::new), measured: None, comparison, is_outdated: true };
        }
    }

    pub fn view(&mut self, at: Moment) -> Option<View> {
        let (pinned, comparison) = (self.shown(at)?, self.comparison.as_ref()?);
        let time = at.run.trace.frames().get(at.frame as usize)?.start;
        Some(View {
            is_outdated: self.is_outdated,
            time,
            doing: [Doing::at(&pinned.trace, time, pinned.has_ended()), Doing::at(&at.run.trace, time, false)],
            strips: comparison.strips(&at.viewport.compare),
            tables: comparison.tables(&at.viewport.compare),
        })
    }

    fn shown(&self, at: Moment) -> Option<&Pinned> {
        self.pinned.as_ref().filter(|_| at.viewport.drawer == Some(Drawer::Compare))
    }

    /// Measuring reads both traces whole, so playback has it done again only once the span has grown by an eighth.
    fn is_due(&self, span: Nanos, at: Moment) -> bool {
        let Some(comparison) = self.comparison.as_ref().filter(|_| !self.is_outdated) else { return true };
        let is_growing = at.viewport.playing.is_some() && at.run.end.is_none();
        if is_growing { span > comparison.span + comparison.span / 8 } else { span != comparison.span }
    }
}

/// The time over which both are known. A run that has ended is known for ever after.
fn span(pinned: &Pinned, run: &Run) -> Nanos {
    let (old, new) = (elapsed(&pinned.trace), elapsed(&run.trace));
    if !has_ended(run) {
        return if pinned.has_ended() { new } else { new.min(old) };
    }
    // What the pinned run has beyond its own frames depends on earlier comparisons.
    let own = pinned.trace.frames().get(pinned.scenario.frames as usize).map_or(old, |last| last.start + last.length);
    if pinned.trace.is_full() { old.min(new.max(own)) } else { new.max(own) }
}

fn has_ended(run: &Run) -> bool {
    run.end.is_some() && !run.trace.is_full()
}

fn falls_short(pinned: &Pinned, at: Moment, lead: Nanos) -> bool {
    let lead = if at.viewport.playing.is_some() { lead } else { 0 };
    pinned.falls_short(elapsed(&at.run.trace) + lead, has_ended(at.run))
}

impl Tool for Compare {
    fn forget_from(&mut self, _frame: u32) {
        self.is_outdated = true;
    }

    /// It lets the present run be scouted first, since that settles the span.
    fn has_work(&self, at: Moment) -> bool {
        let Some(pinned) = self.shown(at).filter(|_| !at.run.wants_look_ahead()) else { return false };
        falls_short(pinned, at, LEAD) || self.is_due(span(pinned, at.run), at)
    }

    fn work(&mut self, at: Moment, has_time: &mut dyn FnMut() -> bool) {
        let Some(pinned) = &mut self.pinned else { return };
        while falls_short(pinned, at, 2 * LEAD) {
            pinned.step();
            if !has_time() {
                // Playback may always want more, which must not keep the numbers waiting.
                if falls_short(pinned, at, 0) {
                    return;
                }
                break;
            }
        }
        let Some(pinned) = &self.pinned else { return };
        let span = span(pinned, at.run);
        let Some(sources) = pinned.sources().filter(|_| self.is_due(span, at)) else { return };
        self.measured.take_if(|side| side.until != span);
        let side = self.measured.get_or_insert_with(|| Side::of(&pinned.trace, sources, span));
        (self.comparison, self.is_outdated) = (Some(Comparison::of(pinned, side, at.run)), false);
    }
}
