//! Runs a frame again with one read altered, to see whether the frame's draws depend on that read.
//!
//! A read is suspected only as its frame ends, and a draw may never be made again. So an earlier copy of the engine is
//! kept, and is brought up to the start of the frame when there is a suspect.

use std::mem::take;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::stale_draws::{Conduct, Suspect};
use crate::Engine;
use tickscope_base::limits::MEGABYTE;
use tickscope_base::source::Span;
use tickscope_model::scenario::Action;
use tickscope_model::trace::Probe;

const TRIALS_OF_A_PLACE: u8 = 3;
const TRIALS_IN_A_FRAME: usize = 4;
/// What all of a run's trials may cost, in instructions, and the least that one counts for.
const BUDGET: u64 = 10_000_000;
const LEAST_COST: u64 = 50_000;
/// A larger game is too costly to copy.
const MOST_MEMORY: usize = 16 * MEGABYTE;
/// The copy is renewed when bringing it up to date would be more work than this. A frame counts for 1,000 at least.
const MOST_LAG: u64 = 100_000;

#[derive(Clone, Default)]
pub struct Trials {
    /// It has no earlier copy of its own.
    earlier: Option<Rc<Engine>>,
    /// The actions since that copy. A person may have added them later, so the copy's own list will not do.
    actions: Vec<Action>,
    counts: FxHashMap<Span, u8>,
    spent: u64,
}

impl Trials {
    pub fn note_action(&mut self, action: Action) {
        if self.earlier.is_some() {
            self.actions.push(action);
        }
    }
}

impl Engine {
    /// Called before a frame.
    pub(crate) fn prepare_trials(&mut self) {
        let can_try = self.game.hazards.may_draw && self.trials.spent < BUDGET && self.memory() < MOST_MEMORY;
        self.game.hazards.stale_draws.begin_frame(can_try);
        let work = self.work();
        if self.trials.earlier.take_if(|earlier| !can_try || work - earlier.work() > MOST_LAG).is_some() {
            self.trials.actions.clear();
        }
        if can_try && self.trials.earlier.is_none() {
            self.trials.earlier = Some(Rc::new(self.clone()));
        }
    }

    /// Called after it.
    pub(crate) fn try_suspects(&mut self) {
        let mut suspects = self.game.hazards.stale_draws.take_suspects();
        let mut left = TRIALS_IN_A_FRAME;
        suspects.retain(|suspect| {
            let tried = self.trials.counts.entry(suspect.span()).or_default();
            let is_tried = left > 0 && *tried < TRIALS_OF_A_PLACE;
            (*tried, left) = (*tried + u8::from(is_tried), left - usize::from(is_tried));
            is_tried
        });
        let Some(earlier) = self.trials.earlier.take_if(|_| !suspects.is_empty()) else { return };
        let (frame, mut before) = (self.frame(), Rc::unwrap_or_clone(earlier));
        self.trials.spent += self.work() - before.work();
        before.set_actions(&take(&mut self.trials.actions));
        while before.frame() + 1 < frame {
            before.game.hazards.stale_draws.begin_frame(false);
            before.run_frame(Probe::OFF);
            before.finish_frame();
        }
        let real = self.rerun(&before, None);
        for suspect in suspects {
            if self.trials.spent < BUDGET && suspect.is_proven(&real, &self.rerun(&before, Some(suspect.clone()))) {
                self.trials.counts.insert(suspect.span(), TRIALS_OF_A_PLACE);
                self.game.hazards.sightings.add(suspect.span(), suspect.hazard(&self.game.world, frame));
            }
        }
    }

    fn rerun(&mut self, before: &Self, altered: Option<Suspect>) -> Conduct {
        let mut copy = before.clone();
        copy.game.hazards.stale_draws.begin_trial(altered);
        copy.run_frame(Probe::OFF);
        self.trials.spent += LEAST_COST.max(copy.work() - before.work());
        copy.game.hazards.stale_draws.end_trial()
    }
}
