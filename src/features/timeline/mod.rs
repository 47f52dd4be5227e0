//! The timeline panel's side of a session. It keeps the index, and answers with only what is on screen.

mod arrows;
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
use tickscope_model::trace::network::MachineId;
use tickscope_model::trace::{FrameDetail, FrameSummary, Trace};

/// How many turns are read at a time: about a millisecond's work.
const BATCH: usize = 20_000;
const WIDEST: u32 = 8192;

#[derive(Default)]
pub struct Timeline {
    /// By machine.
    indexes: Vec<Index>,
}

impl Timeline {
    pub fn view(&mut self, at: Moment) -> Option<View> {
        if at.viewport.drawer != Some(Drawer::Timeline) {
            // It can be nearly as large as the trace, and is quick to make again.
            self.indexes.clear();
            return None;
        }
        self.read(at.run);
        let (run, look, indexes) = (at.run, &at.viewport.timeline, &self.indexes[..]);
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
        let rows = lanes::rows(indexes, &look.expanded);
        let sheet = Sheet {
            run,
            indexes,
            machine: MachineId::SERVER,
            trace: &run.trace,
            index: &indexes[0],
            rows: &rows,
            scale,
            end,
        };
        let slice = |pick: Option<Pick>| sheet.slice(pick?, at.scene.spot(), playhead.start, &stops);
        let (arrows, messages_per_arrow) = sheet.arrows();
        Some(View {
            look: look.clone(),
            zoom,
            shown: scale.shown,
            end,
            turns: indexes.iter().flat_map(Index::families).map(|kin| kin.track.entries().len() as u32).sum(),
            is_reading: !self.is_current(run),
            has_costs,
            kept_from: frames.get(run.trace.first_kept_frame() as usize).map_or(end, |frame| frame.start),
            playhead,
            frames: sheet.frames(scale, 1),
            overview: sheet.frames(Scale { shown: whole, ..scale }, 3),
            strip: sheet.strip(at.frame, &stops),
            markers: sheet.markers(),
            lanes: Window::of(rows.len(), &look.rows, |row| sheet.on(rows[row].0).lane(rows[row].1)),
            arrows,
            messages_per_arrow,
            hovered: slice(look.hovered),
            selected: slice(look.selected),
        })
    }

    fn read(&mut self, run: &Run) {
        self.indexes.resize_with(run.trace.machines().count(), Index::default);
        let batch = BATCH / self.indexes.len();
        for (index, (machine, trace)) in self.indexes.iter_mut().zip(run.trace.machines()) {
            index.extend(trace, &|script| run.family_on(machine, script).0, batch);
        }
    }

    fn is_current(&self, run: &Run) -> bool {
        let mut machines = run.trace.machines();
        machines.all(|(machine, trace)| self.indexes.get(machine.index()).is_some_and(|index| index.is_current(trace)))
    }
}

impl Tool for Timeline {
    fn forget_from(&mut self, frame: u32) {
        // The frame is the server's, so the other machines are read afresh.
        self.indexes.truncate(1);
        self.indexes.iter_mut().for_each(|index| index.forget_from(frame));
    }

    fn has_work(&self, at: Moment) -> bool {
        at.viewport.drawer == Some(Drawer::Timeline) && !self.is_current(at.run)
    }

    fn work(&mut self, at: Moment, has_time: &mut dyn FnMut() -> bool) {
        self.read(at.run);
        while self.has_work(at) && has_time() {
            self.read(at.run);
        }
    }
}

/// All that the parts of one view are made from.
#[derive(Clone, Copy)]
struct Sheet<'a> {
    run: &'a Run,
    indexes: &'a [Index],
    /// The machine that is being read, with its trace and its index.
    machine: MachineId,
    trace: &'a Trace,
    index: &'a Index,
    rows: &'a [(MachineId, lanes::Row)],
    scale: Scale,
    end: Nanos,
}

impl Sheet<'_> {
    fn on(self, machine: MachineId) -> Self {
        let trace = self.run.trace.machine(machine).expect("there is an index only for a machine of the run");
        Self { machine, trace, index: &self.indexes[machine.index()], ..self }
    }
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
    match at.run.detail_on(at.scene.machine, at.scene.frame) {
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
