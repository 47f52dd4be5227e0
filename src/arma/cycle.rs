//! One cycle of the scheduler.

use super::Engine;
use super::scheduler::Slot;
use super::script::{Body, Wait};
use crate::clock::{MILLISECOND, Nanos};
use crate::scenario::{Budget, Machine};
use crate::sqf::{Fiber, Stop};
use crate::trace::{Turn, TurnEnd};

pub const BUDGET: Nanos = 3 * MILLISECOND;
const LOADING_SCREEN_BUDGET: Nanos = 50 * MILLISECOND;

impl Engine {
    pub(super) fn run_cycle(&mut self) {
        let start = self.game.clock.now;
        let budget = if self.game.clock.loading_screen { LOADING_SCREEN_BUDGET } else { BUDGET };
        let is_shared = self.game.settings.budget == Budget::Shared;
        // Scripts created from here on join behind these, and wait for the next frame.
        let queued = self.game.scheduler.sort();
        self.game.recorder.record.summary.loading_screen = self.game.clock.loading_screen;
        self.describe_cycle(budget);

        let mut served = 0;
        while served < queued && !self.game.watchdog.has_halted() {
            let left = if is_shared { budget.saturating_sub(self.game.clock.now - start) } else { budget };
            let Some(slot) = (left > 0).then(|| self.game.scheduler.next_turn()).flatten() else { break };
            if self.game.scheduler[slot].is_asleep(&self.game.clock) {
                self.pass_over_sleeper(slot);
            } else {
                self.give_turn(slot, left);
            }
            served += 1;
        }

        let summary = &mut self.game.recorder.record.summary;
        (summary.queued, summary.served) = (queued as u32, served as u32);
        summary.scheduled_time = self.game.clock.now - start;
    }

    /// A sleeper's deadline is tested only on its turn. The test is cheap, but it sends the script to the back.
    #[inline]
    fn pass_over_sleeper(&mut self, slot: Slot) {
        let (start, length) = (self.game.clock.now, self.runtime.costs.sleep_test as Nanos);
        self.game.clock.advance(length);
        self.game.recorder.sleepers += 1;
        if self.game.recorder.wants_detail() {
            let script = &self.game.scheduler[slot];
            let span = script.span(&self.runtime);
            self.game.recorder.queue_turn(Turn {
                script: script.identity.id,
                start,
                length,
                end: TurnEnd::StillAsleep,
                span,
            });
        }
        self.renew_stamp(slot);
    }

    #[inline]
    fn renew_stamp(&mut self, slot: Slot) {
        let script = &mut self.game.scheduler[slot];
        (script.stamped_at, script.stamped_frame) = (self.game.clock.now, self.game.clock.frame);
        self.game.scheduler.requeue(slot);
    }

    fn give_turn(&mut self, slot: Slot, fuel: Nanos) {
        let start = self.game.clock.now;
        let script = &mut self.game.scheduler[slot];
        let Some(mut body) = script.body.take() else { return };
        self.game.running = script.identity.clone();
        let is_terminated = script.is_terminated;
        self.observe_turn_start();
        let end = match &mut *body {
            _ if is_terminated => TurnEnd::Terminated,
            Body::Sqf(fiber) => self.sqf_turn(fiber, fuel),
            Body::Sqs(cursor) => self.sqs_turn(cursor),
            Body::Fsm(machine) => self.fsm_turn(machine),
            Body::Background { work_left } => self.background_turn(work_left, fuel),
        };
        let (script, length) = (self.game.running.id, self.game.clock.now - start);
        let span = body.span(&self.runtime);
        self.game.recorder.queue_turn(Turn { script, start, length, end, span });
        self.observe_turn_end(span.filter(|_| end == TurnEnd::CutOff));

        let wait = match end {
            TurnEnd::Slept(sleep) => Wait::Sleep(sleep),
            TurnEnd::Waiting | TurnEnd::StillAsleep => Wait::Condition,
            TurnEnd::CutOff => Wait::CutOff,
            TurnEnd::Finished | TurnEnd::Terminated | TurnEnd::Failed => {
                self.runtime.heap.handles.close(self.game.running.handle());
                return self.game.scheduler.remove(slot);
            }
        };
        let script = &mut self.game.scheduler[slot];
        (script.wait, script.body) = (wait, Some(body));
        self.renew_stamp(slot);
    }

    fn sqf_turn(&mut self, fiber: &mut Fiber, fuel: Nanos) -> TurnEnd {
        match self.run_fiber(fiber, fuel) {
            Stop::Finished(_) => TurnEnd::Finished,
            Stop::OutOfFuel => TurnEnd::CutOff,
            Stop::Waiting | Stop::Polling => self.game.requested_sleep.take().map_or(TurnEnd::Waiting, TurnEnd::Slept),
            Stop::Failed { .. } => TurnEnd::Failed,
        }
    }

    /// All script code runs through here, so that the clock and the watchdog see it.
    pub(super) fn run_fiber(&mut self, fiber: &mut Fiber, fuel: Nanos) -> Stop {
        let steps_before = self.runtime.steps();
        self.game.requested_sleep = None;
        self.runtime.is_client = self.game.running.machine == Machine::Client;
        let stop = self.runtime.run(fiber, &mut self.game, fuel);
        self.game.clock.advance(self.runtime.spent());
        self.game.watchdog.review(&mut self.runtime, fiber, stop, steps_before);
        stop
    }
}
