//! The timeline panel's side of a session. It keeps the index, and answers with only what is on screen.

mod lanes;
pub mod picture;
mod slice;
mod strips;
#[cfg(target_arch = "wasm32")]
pub(crate) mod ui;
mod view;

pub use view::*;

use super::arma;
use super::zquest::first_step;
use crate::session::protocol::{Drawer, Window};
use crate::session::run::Run;
use crate::session::tools::{Moment, Tool};
use tickscope_analysis::insight::timeline::{Index, Stretch};
use tickscope_base::clock::Nanos;
use tickscope_model::scenario::Engine;
use tickscope_model::trace::{FrameDetail, FrameSummary};

/// How many turns are read at a time: about a millisecond's work.
const BATCH: usize = 20_000;
const WIDEST: u32 = 8192;

#[derive(Default)]
pub struct Timeline {
    index: Index,
}

impl Timeline {
    pub fn view(&mut self, at: Moment) -> Option<View> {
        if at.viewport.drawer != Some(Drawer::Timeline) {
            // It can be nearly as large as the trace, and is quick to make again.
            self.index = Index::default();
            return None;
        }
        self.read(at.run);
        let (run, look, index) = (at.run, &at.viewport.timeline, &self.index);
        let frames = run.trace.frames();
        let (end, stops) = (stretch_of(frames.last()?).end(), stops(at));
        let frame = stretch_of(frames.get(at.frame as usize)?);
        let playhead = at.turn.and_then(|turn| stops.get(turn as usize).copied()).unwrap_or(frame);
        let has_costs = run.scenario.engine == Engine::Arma;
        let zoom = look.zoom.unwrap_or(if has_costs { Zoom::Run } else { Zoom::Frame });
        let whole = Stretch::between(0, end).within(end);
        let shown = match zoom {
            Zoom::Run => whole,
            Zoom::Frame => frame,
            Zoom::Stretch(shown) if at.viewport.playing.is_some() && !look.has_panned => {
                shown.within(end).following(playhead.start)
            }
            Zoom::Stretch(shown) => shown,
        };
        let scale = Scale { shown: shown.within(end), width: look.width.clamp(1, WIDEST) };
        let rows = lanes::rows(index, &look.expanded);
        let sheet = Sheet { run, index, rows: &rows, scale, end };
        let slice = |pick: Option<Pick>| sheet.slice(pick?, at.frame, playhead.start, &stops);
        Some(View {
            look: look.clone(),
            zoom,
            shown: scale.shown,
            end,
            turns: index.families().iter().map(|kin| kin.track.entries().len() as u32).sum(),
            is_reading: !index.is_current(&run.trace),
            has_costs,
            kept_from: frames.get(run.trace.first_kept_frame() as usize).map_or(end, |frame| frame.start),
            playhead,
            frames: sheet.frames(scale, 1),
            overview: sheet.frames(Scale { shown: whole, ..scale }, 3),
            strip: sheet.strip(at.frame, &stops),
            markers: sheet.markers(),
            lanes: Window::of(rows.len(), &look.rows, |row| sheet.lane(rows[row])),
            hovered: slice(look.hovered),
            selected: slice(look.selected),
        })
    }

    fn read(&mut self, run: &Run) {
        self.index.extend(&run.trace, &|script| run.family(script).0, BATCH);
    }
}

impl Tool for Timeline {
    fn forget_from(&mut self, frame: u32) {
        self.index.forget_from(frame);
    }

    fn has_work(&self, at: Moment) -> bool {
        at.viewport.drawer == Some(Drawer::Timeline) && !self.index.is_current(&at.run.trace)
    }

    fn work(&mut self, at: Moment, has_time: &mut dyn FnMut() -> bool) {
        self.read(at.run);
        while self.has_work(at) && has_time() {
            self.read(at.run);
        }
    }
}

/// All that the parts of one view are made from.
struct Sheet<'a> {
    run: &'a Run,
    index: &'a Index,
    rows: &'a [lanes::Row],
    scale: Scale,
    end: Nanos,
}

#[derive(Clone, Copy)]
struct Scale {
    shown: Stretch,
    width: u32,
}

impl Scale {
    /// The time in one pixel.
    fn column(self) -> Nanos {
        self.shown.length.div_ceil(self.width.into()).max(1)
    }

    /// What lies far off screen is brought nearer, where an `f32` is still exact enough.
    fn x(self, time: Nanos) -> f32 {
        (self.shown.share(time).clamp(-4.0, 5.0) * f64::from(self.width)) as f32
    }

    fn across(self, start: Nanos, end: Nanos) -> [f32; 2] {
        [self.x(start), self.x(end)]
    }
}

fn stretch_of(frame: &FrameSummary) -> Stretch {
    Stretch { start: frame.start, length: frame.length }
}

/// The time of each place in its frame where the playhead can stand.
fn stops(at: Moment) -> Vec<Stretch> {
    match at.run.detail_of(at.frame) {
        Some(FrameDetail::Arma(detail)) => {
            arma::turns(detail).map(|turn| Stretch { start: turn.start, length: turn.length }).collect()
        }
        Some(FrameDetail::Zquest(detail)) => {
            let length = at.run.trace.frames()[at.frame as usize].length / detail.steps.len().max(1) as Nanos;
            let start_up = (0..first_step(at.frame)).map(|_| Stretch::default());
            start_up.chain(detail.steps.iter().map(|step| Stretch { start: step.at, length })).collect()
        }
        None => Vec::new(),
    }
}
