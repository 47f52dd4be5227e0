//! Turns a ZQuest frame into its view model.

mod column;
pub mod picture;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "wasm32")]
pub(crate) mod ui;
mod values;
mod view;
mod words;

use ecow::EcoString;
pub use view::*;

use crate::session::protocol::{Speed, Viewport};
use crate::session::run::Run;
use tickscope_base::ScriptId;
use tickscope_base::clock::Nanos;
use tickscope_base::source::Span;
use tickscope_model::trace::zquest as trace;
use tickscope_model::trace::zquest::{Step, ZquestFrame};

/// The places in a frame where the playhead can stand: its steps, and before those of frame 1, start-up.
#[derive(Clone, Copy)]
pub(crate) struct Stops<'a> {
    frame: &'a ZquestFrame,
    /// The stop of the first step.
    first: u32,
}

impl<'a> Stops<'a> {
    pub fn of(frame: &'a ZquestFrame, number: u32) -> Self {
        Self { frame, first: first_step(number) }
    }

    pub fn count(self) -> u32 {
        self.first + self.frame.steps.len() as u32
    }

    /// The timing point at a stop, if it is one.
    pub fn point(self, stop: u32) -> Option<u8> {
        self.step(stop)?.point
    }

    pub fn of_point(self, point: u8) -> Option<u32> {
        (0..self.count()).find(|stop| self.point(*stop) == Some(point))
    }

    /// Whether no script runs there and no value changes.
    pub fn is_quiet(self, stop: u32) -> bool {
        self.runs(stop).is_empty() && self.step(stop).is_none_or(|step| step.changes.is_empty())
    }

    /// When the step after it begins.
    pub fn end_of(self, stop: u32) -> Option<Nanos> {
        self.step(stop + 1).map(|next| next.at)
    }

    /// The line to mark in the editor: where the last script of the step, or else of the frame, stopped.
    pub fn running(self, stop: Option<u32>) -> Option<Span> {
        let stops = stop.map_or(0..self.count(), |stop| stop..stop + 1);
        stops.flat_map(|stop| self.runs(stop)).rev().find_map(|run| run.span)
    }

    /// Absent for start-up.
    fn step(self, stop: u32) -> Option<&'a Step> {
        self.frame.steps.get(stop.checked_sub(self.first)? as usize)
    }

    fn runs(self, stop: u32) -> &'a [trace::Run] {
        if stop < self.first { &self.frame.start_up } else { self.step(stop).map_or(&[], |step| &step.runs) }
    }
}

/// The stop of a frame's first step.
pub(crate) fn first_step(frame: u32) -> u32 {
    u32::from(frame <= 1)
}

/// What keeps the view calm while frames play.
#[derive(Default)]
pub(crate) struct Steadiness {
    /// The values that have changed since playing began. They keep their places at the top of the list.
    stirred: values::Names,
}

pub(crate) fn frame(
    run: &Run,
    stops: Stops<'_>,
    current: Option<u32>,
    viewport: &Viewport,
    steadiness: &mut Steadiness,
) -> ZquestView {
    if !matches!(viewport.playing, Some(Speed::Times(_))) {
        steadiness.stirred.clear();
    }
    let (column, detail) = column::build(run, stops, current);
    let ZquestFrame { steps, freeze, held, suspended, .. } = stops.frame;
    let shown = current.map_or(steps.last(), |stop| stops.step(stop).or(steps.first()));
    let changes = current.and_then(|stop| stops.step(stop)).map_or(&[][..], |step| &step.changes);
    ZquestView {
        spoken: words::spoken(&column, &detail, changes),
        column,
        detail,
        values: values::list(run, stops, current, viewport, &mut steadiness.stirred),
        scene: shown.map(|step| (*step.scene).clone()).unwrap_or_default(),
        freeze: *freeze,
        held: *held,
        suspended: suspended.clone(),
    }
}

/// The game screen and the controls of `live`, with the rest from `sample`. A new loop or freeze replaces the sample.
pub(crate) fn sampled(live: ZquestView, sample: &mut ZquestView) -> ZquestView {
    if (live.column.mode, live.freeze) != (sample.column.mode, sample.freeze) {
        sample.clone_from(&live);
    }
    let column = Column { is_sampled: true, ..sample.column.clone() };
    ZquestView { column, detail: sample.detail.clone(), values: sample.values.clone(), ..live }
}

/// The name of the script that an instance runs.
pub(crate) fn unnumbered(instance: &str) -> EcoString {
    instance.split(' ').next().unwrap_or_default().into()
}

fn name_of(run: &Run, stops: Stops<'_>, script: ScriptId) -> EcoString {
    let instance = stops.frame.scripts.iter().find(|instance| instance.script == script);
    let recorded = || run.trace.scripts().get(script.0 as usize).map(|info| &info.name);
    instance.map(|instance| &instance.name).or_else(recorded).cloned().unwrap_or_default()
}
