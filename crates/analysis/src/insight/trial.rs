//! One run of a sweep or a hunt, held to the span of time and the moments of the scenario's own run.
//!
//! Scripts can stretch frames, so the frame in which a moment falls is known only as the run gets there.

use super::measures::elapsed;
use super::search::GoOn;
use crate::run::{Ending, Run};
use tickscope_base::clock::{MICROSECOND, Nanos, SECOND, to_seconds};
use tickscope_model::scenario::{Action, ActionKind, Scenario};

/// Frame lengths are rounded, so one moment reads a little differently at two frame rates.
const ROUNDING: Nanos = MICROSECOND;
/// The frame of an action whose moment has not come. It keeps the run from ending.
const LATER: u32 = u32::MAX;

/// Where the scenario's own run finishes, another may take this many times as long and still be seen to finish.
const SLOWEST: Nanos = 4;

/// In real time.
pub struct Timing {
    pub span: Nanos,
    /// When each frame of the scenario's own run ended.
    ends: Vec<Nanos>,
    /// The frame rate at which that run stopped. Frames that it did not reach count at this rate.
    last_fps: f64,
}

impl Timing {
    pub fn of(scenario: &Scenario, run: &Run) -> Self {
        let trace = run.trace();
        let ends = trace.frames().iter().map(|frame| frame.start + frame.length).collect();
        let timing = Self { span: 0, ends, last_fps: rate_in(scenario, trace.last_frame()) };
        let overtime = if run.ending() == Some(Ending::Idle) { SLOWEST * elapsed(trace) } else { 0 };
        Self { span: timing.end_of(scenario.frames).max(overtime), ..timing }
    }

    fn end_of(&self, frame: u32) -> Nanos {
        let known = (frame as usize).min(self.ends.len() - 1);
        self.ends[known] + tickscope_base::clock::duration((frame as usize - known) as f64 / self.last_fps, SECOND)
    }
}

pub struct Trial {
    pub run: Run,
    /// With the actions placed so far.
    scenario: Scenario,
    span: Nanos,
    /// The real time of each of the actions.
    moments: Vec<Nanos>,
    placed: usize,
}

impl Trial {
    /// `scenario` is a changed copy of the one that `timing` is of. `None` if it was stopped.
    pub fn run(
        mut scenario: Scenario,
        timing: &Timing,
        overtime: Nanos,
        start: fn(&Scenario) -> Run,
        go_on: GoOn,
    ) -> Option<Self> {
        scenario.frames = u32::MAX;
        let postpone =
            |action: &mut Action| timing.end_of(std::mem::replace(&mut action.frame, LATER).saturating_sub(1));
        let moments = scenario.actions.iter_mut().map(postpone).collect();
        let mut trial = Self { run: start(&scenario), scenario, span: timing.span + overtime, moments, placed: 0 };
        while trial.step() {
            go_on().then_some(())?;
        }
        trial.run.review_waits();
        Some(trial)
    }

    /// Runs a frame, unless the run is over, and says whether it did.
    fn step(&mut self) -> bool {
        let (now, next) = (elapsed(self.run.trace()) + ROUNDING, self.run.trace().last_frame() + 1);
        if self.run.ending().is_some() || now >= self.span {
            return false;
        }
        let due = self.moments.partition_point(|moment| *moment <= now);
        if due > self.placed {
            self.scenario.actions[self.placed..due].iter_mut().for_each(|action| action.frame = next);
            self.placed = due;
            self.run.set_actions(&self.scenario.actions);
        }
        self.run.step();
        true
    }

    /// The run, and the scenario whose plain run it is.
    pub fn into_parts(self) -> (Run, Scenario) {
        let (frames, actions) = self.settings();
        (self.run, Scenario { frames, actions, ..self.scenario })
    }

    /// The `frames` and the actions with which a plain run is this one.
    pub fn settings(&self) -> (u32, Vec<Action>) {
        let (last, now) = (self.run.trace().last_frame(), elapsed(self.run.trace()) + ROUNDING);
        let fps = rate_in(&self.scenario, last);
        let frame_before =
            |moment: Nanos| last.saturating_add(libm::ceil(to_seconds(moment.saturating_sub(now)) * fps) as u32);
        let mut actions = self.scenario.actions.clone();
        for (action, moment) in actions.iter_mut().zip(&self.moments).skip(self.placed) {
            action.frame = frame_before(*moment).saturating_add(1);
        }
        (frame_before(self.span).max(1), actions)
    }
}

fn rate_in(scenario: &Scenario, frame: u32) -> f64 {
    let changed = scenario.actions.iter().rev().find_map(|action| match action.kind {
        ActionKind::Fps(fps) if action.frame <= frame => Some(fps),
        _ => None,
    });
    changed.unwrap_or(scenario.fps)
}
