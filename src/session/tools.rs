//! The analyses that sit beside the playhead. Each works only while its panel is open.

use serde::{Deserialize, Serialize};

use super::protocol::Viewport;
use super::run::Run;
use super::scene::Scene;
use crate::features::{compare, lessons as lesson, overview, timeline, watch, why};

/// What is on screen. The run's simulation stands at `frame`.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub run: &'a Run,
    pub frame: u32,
    /// The machine whose queue is shown, at its own frame. `turn` is one of that frame's.
    pub scene: Scene<'a>,
    pub turn: Option<u32>,
    pub viewport: &'a Viewport,
}

pub trait Tool {
    /// The run has changed from `frame` on. After an edit that is frame 0.
    fn forget_from(&mut self, frame: u32);

    /// Whether its view awaits work that is too long to do in a reply.
    fn has_work(&self, _at: Moment) -> bool {
        false
    }

    /// Does some of that work, and goes on while `has_time` allows.
    fn work(&mut self, _at: Moment, _has_time: &mut dyn FnMut() -> bool) {}
}

#[derive(Default)]
pub struct Tools {
    pub timeline: timeline::Timeline,
    pub why: why::Why,
    pub watch: watch::Watcher,
    pub compare: compare::Compare,
    pub overview: overview::Overseer,
    pub lesson: lesson::Judge,
}

/// A part is absent while its panel is closed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ToolViews {
    pub timeline: Option<Box<timeline::View>>,
    pub why: Option<Box<why::View>>,
    pub watch: Option<Box<watch::View>>,
    pub compare: Option<Box<compare::View>>,
    pub overview: Option<Box<overview::View>>,
    pub lesson: Option<lesson::View>,
}

impl Tools {
    pub fn forget_from(&mut self, frame: u32) {
        self.each().into_iter().for_each(|tool| tool.forget_from(frame));
    }

    pub fn has_work(&self, at: Moment) -> bool {
        let all: [&dyn Tool; 5] = [&self.timeline, &self.why, &self.watch, &self.compare, &self.lesson];
        all.iter().any(|tool| tool.has_work(at))
    }

    pub fn work(&mut self, at: Moment, has_time: &mut dyn FnMut() -> bool) {
        for tool in self.each().into_iter().filter(|tool| tool.has_work(at)) {
            tool.work(at, has_time);
        }
    }

    pub fn views(&mut self, at: Moment) -> ToolViews {
        ToolViews {
            timeline: self.timeline.view(at).map(Box::new),
            why: self.why.view(at).map(Box::new),
            watch: self.watch.view(at).map(Box::new),
            compare: self.compare.view(at).map(Box::new),
            overview: self.overview.view(at).map(Box::new),
            lesson: self.lesson.view(),
        }
    }

    fn each(&mut self) -> [&mut dyn Tool; 6] {
        [&mut self.timeline, &mut self.why, &mut self.watch, &mut self.compare, &mut self.overview, &mut self.lesson]
    }
}
