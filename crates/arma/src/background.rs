//! Background load: scripts with no code, which stand for everything else that a busy server has queued.

use ecow::eco_format;

use super::game::StartedFrom;
use super::script::Body;
use crate::machine::Machine;
use tickscope_base::clock::{MICROSECOND, Nanos};
use tickscope_model::trace::{ScriptInfo, TurnEnd};

/// What each does before it waits for its next turn, so six of them fill a cycle.
const WORK: Nanos = 500 * MICROSECOND;

impl Machine {
    /// They join behind the scenario's first scripts, and never end.
    pub(super) fn queue_background(&mut self) {
        for number in 1..=self.game.background_load {
            let name = StartedFrom::Code(eco_format!("{} {number}", ScriptInfo::BACKGROUND));
            if self.game.queue(&mut self.runtime, name, Body::Background { work_left: WORK }).is_err() {
                break;
            }
        }
    }

    pub(super) fn background_turn(&mut self, work_left: &mut Nanos, fuel: Nanos) -> TurnEnd {
        self.game.clock.advance(fuel.min(*work_left));
        if fuel < *work_left {
            *work_left -= fuel;
            TurnEnd::CutOff
        } else {
            *work_left = WORK;
            TurnEnd::Waiting
        }
    }
}
