//! What a machine's scripts are doing, and what they have done.

use super::script::{Body, Script, Wait};
use crate::machine::Machine;
use tickscope_base::activity::{Activity, LiveScript, LiveState};
use tickscope_base::clock::Nanos;
use tickscope_base::source::Span;

impl Script {
    /// Its turn has ended at `span`. A wait that goes on, or work that does, keeps the time at which it began.
    pub fn begin_wait(&mut self, wait: Wait, span: Option<Span>, now: Nanos) {
        let goes_on = match (self.wait, wait) {
            (Wait::Condition, Wait::Condition) => self.stopped_at == span,
            (Wait::NotStarted | Wait::CutOff, Wait::CutOff) => true,
            _ => false,
        };
        (self.wait, self.stopped_at, self.since) = (wait, span, if goes_on { self.since } else { now });
    }
}

impl Machine {
    /// In order of creation, without the background load.
    pub fn live_scripts(&self) -> Vec<LiveScript> {
        let (clock, runtime) = (&self.game.clock, &self.runtime);
        let described = self.game.scheduler.live().into_iter().filter_map(|script| {
            let condition = match script.body.as_deref()? {
                Body::Background { .. } => return None,
                Body::Sqf(fiber) => runtime.condition_of(fiber),
                Body::Sqs(_) | Body::Fsm(_) => None,
            };
            let (state, since) = match script.wait {
                _ if script.is_terminated => (LiveState::Ready, script.since),
                Wait::NotStarted | Wait::CutOff => (LiveState::Ready, script.since),
                Wait::Condition => (LiveState::Waiting, script.since),
                Wait::Sleep(sleep) => match clock.read(sleep.clock).checked_sub(sleep.deadline) {
                    Some(late) => (LiveState::Ready, clock.now.saturating_sub(late).max(script.since)),
                    None => (LiveState::Asleep { left: sleep.deadline - clock.read(sleep.clock) }, script.since),
                },
            };
            Some(LiveScript { name: script.identity.name.clone(), state, span: script.span(runtime), since, condition })
        });
        described.collect()
    }

    pub fn activity(&self) -> Activity {
        let runtime = &self.runtime;
        Activity { calls: runtime.call_nodes(), reliances: runtime.reliances(), stand_ins: runtime.stand_ins_used() }
    }
}
