//! The replays that an explanation may wait for, a step at a time.

use std::task::Poll;

use super::Why;
use crate::session::run::Run;
use tickscope_analysis::insight::why::{Search, Wanted};
use tickscope_model::trace::Probe;

impl Why {
    /// Simulates one step on the way to the detail of `frame`. Absent if there is more to do, and false if the frame
    /// has no detail.
    pub(super) fn replay_towards(&mut self, run: &Run, frame: u32) -> Option<bool> {
        let goal = run.trace.step_of(self.machine, frame);
        let under_way = self.replay.take().filter(|simulation| simulation.frame() < goal);
        let mut simulation = under_way.unwrap_or_else(|| run.simulation_before(goal.saturating_sub(1)));
        if simulation.frame() + 1 < goal {
            simulation.step(Probe::OFF);
            self.replay = Some(simulation);
            return None;
        }
        let detail = simulation.step(self.probe).into_detail(self.machine, frame);
        Some(detail.map(|detail| self.details.push((frame, detail))).is_some())
    }

    /// Simulates one step in search of a variable's first write. Absent if there is more to do.
    pub(super) fn search_for(&mut self, run: &Run, wanted: Wanted) -> Option<bool> {
        self.search.take_if(|search| search.wanted != wanted);
        let start = || Search::start(run.simulation_before(0), wanted.clone(), run.frontier());
        let Poll::Ready(setter) = self.search.get_or_insert_with(start).step() else { return None };
        self.search = None;
        self.setters.push((wanted, setter));
        Some(true)
    }
}
