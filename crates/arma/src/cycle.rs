//! One cycle of the scheduler.

use super::scheduler::Slot;
use super::script::{Body, Wait};
use crate::machine::Machine;
use tickscope_base::access::Actor;
use tickscope_base::clock::{FOREVER, MILLISECOND, Nanos};
use tickscope_model::scenario::Budget;
use tickscope_model::trace::{Turn, TurnEnd};
use tickscope_sqf::{Fiber, Stop};

pub const BUDGET: Nanos = 3 * MILLISECOND;
const LOADING_SCREEN_BUDGET: Nanos = 50 * MILLISECOND;

impl Machine {
    pub(super) fn run_cycle(&mut self) {
        let start = self.game.clock.now;
        let budget = if self.game.clock.is_loading() { LOADING_SCREEN_BUDGET } else { BUDGET };
        let is_shared = self.game.settings.budget == Budget::Shared;
        // Scripts created from here on join behind these, and wait for the next frame.
        let queued = self.game.scheduler.sort();
        self.game.recorder.record.summary.loading_screen = self.game.clock.is_loading();
        self.describe_cycle(budget);

        self.game.start_up.has_begun |= self.game.start_up.script.is_none();

        let mut served = 0;
        while served < queued && !self.game.watchdog.has_halted() {
            let left = if is_shared { budget.saturating_sub(self.game.clock.now - start) } else { budget };
            if left == 0 {
                break;
            }
            // A turn may begin while any of the budget is left.
            let test = self.runtime.costs.sleep_test as Nanos;
            let affordable = if is_shared && test > 0 { left.div_ceil(test) } else { Nanos::MAX };
            let sleepers = self.pass_over_sleepers(test, affordable.min((queued - served) as u64) as usize);
            if sleepers == 0 {
                let Some(slot) = self.game.scheduler.next_turn() else { break };
                self.give_turn(slot, left);
            }
            served += sleepers.max(1);
        }

        let summary = &mut self.game.recorder.record.summary;
        (summary.queued, summary.served) = (queued as u32, served as u32);
        summary.scheduled_time = self.game.clock.now - start;
    }

    /// A sleeper's deadline is tested only on its turn. The test is cheap, but it sends the script to the back.
    fn pass_over_sleepers(&mut self, test: Nanos, most: usize) -> usize {
        let game = &mut self.game;
        let mut start = game.clock.now;
        let passed = game.scheduler.pass_over_sleepers(&mut game.clock, test, most);
        game.recorder.sleepers += passed as u32;
        if game.recorder.wants_detail() {
            for script in game.scheduler.last_queued(passed) {
                let (script, span) = (script.identity.id, script.span(&self.runtime));
                game.recorder.queue_turn(Turn { script, start, length: test, end: TurnEnd::StillAsleep, span });
                start = (start + test).min(FOREVER);
            }
        }
        passed
    }

    fn give_turn(&mut self, slot: Slot, fuel: Nanos) {
        let start = self.game.clock.now;
        let script = &mut self.game.scheduler[slot];
        let Some(mut body) = script.body.take() else { return };
        self.game.running = script.identity.clone();
        let is_terminated = script.is_terminated;
        let is_post_init = self.game.start_up.script == Some(self.game.running.id);
        if is_post_init {
            self.before_post_init_turn();
        }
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
        self.note_misses(start);
        self.observe_turn_end(span.filter(|_| end == TurnEnd::CutOff));
        if is_post_init {
            self.after_post_init_turn(end, span);
        }

        let wait = match end {
            TurnEnd::Slept(sleep) => Wait::Sleep(sleep),
            TurnEnd::Waiting | TurnEnd::StillAsleep => Wait::Condition,
            TurnEnd::CutOff => Wait::CutOff,
            TurnEnd::Finished | TurnEnd::Terminated | TurnEnd::Failed => {
                self.runtime.heap.handles.close(self.game.running.handle());
                self.runtime.track_script_end(self.game.running.id);
                return self.game.scheduler.remove(slot);
            }
        };
        let script = &mut self.game.scheduler[slot];
        script.begin_wait(wait, span, self.game.clock.now);
        script.body = Some(body);
        self.game.scheduler.requeue(slot, &self.game.clock);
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
        self.runtime.call_stacks.switch_to(&self.game.running.name);
        let clock = &self.game.clock;
        self.runtime.begin_tracked_turn(Actor::Script(self.game.running.id), clock.frame, clock.moment(), None);
        let stop = self.runtime.run(fiber, &mut self.game, fuel);
        self.game.clock.stall += self.runtime.end_tracked_turn();
        self.game.clock.advance(self.runtime.spent());
        self.game.watchdog.review(&mut self.runtime, fiber, stop, steps_before);
        stop
    }
}
