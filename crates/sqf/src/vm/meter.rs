//! The two things that running costs: fuel, which is virtual time, and steps, which bound the real work.

use ecow::eco_format;

use crate::{Fault, Outcome, Runtime};
use tickscope_base::clock::{FOREVER, Nanos};
use tickscope_base::limits::UNBROKEN_INSTRUCTIONS;

#[derive(Clone, Default)]
pub struct Meter {
    /// Negative once it is overdrawn.
    pub fuel: i64,
    given: i64,
    /// Since the fiber last had a chance to suspend.
    pub steps: u64,
    earlier_steps: u64,
    pub sampler: super::sampler::Sampler,
}

impl Meter {
    pub fn refuel(&mut self, fuel: Nanos) {
        self.given = fuel.min(FOREVER) as i64;
        self.fuel = self.given;
        self.sampler.restart(fuel);
        self.earlier_steps += std::mem::take(&mut self.steps);
    }
}

#[cold]
pub fn frozen() -> Fault {
    let millions = UNBROKEN_INSTRUCTIONS / 1_000_000;
    Fault::limit(eco_format!(
        "This would freeze the game: over the limit of {millions} million instructions without a chance to suspend"
    ))
    .with_hint("End the loop, or run it in a scheduled script so that it is spread over frames.")
}

impl Runtime {
    /// Virtual time that the running fiber has taken so far, or that the last one took.
    pub fn spent(&self) -> Nanos {
        ((self.meter.given - self.meter.fuel) as Nanos).min(FOREVER)
    }

    /// Instructions and elements since the runtime was made.
    pub fn steps(&self) -> u64 {
        self.meter.earlier_steps + self.meter.steps
    }

    /// Counts work that the host does between two runs of a fiber.
    pub(crate) fn count_engine_steps(&mut self, steps: u64) {
        self.meter.earlier_steps += steps;
    }

    /// Takes virtual time at once, within the running command.
    #[inline]
    pub fn spend(&mut self, time: i64) {
        self.meter.fuel = self.meter.fuel.saturating_sub(time).max(-(FOREVER as i64));
    }

    #[inline(always)]
    pub fn count_steps(&mut self, steps: u64) -> Outcome<()> {
        self.meter.steps += steps;
        if self.meter.steps > UNBROKEN_INSTRUCTIONS { Err(frozen()) } else { Ok(()) }
    }

    /// Takes payment for the elements that the last command visited.
    #[inline(always)]
    pub(super) fn settle(&mut self) -> Outcome<()> {
        if self.heap.work | self.heap.steps == 0 { Ok(()) } else { self.settle_elements() }
    }

    fn settle_elements(&mut self) -> Outcome<()> {
        let (elements, steps) = (std::mem::take(&mut self.heap.work), std::mem::take(&mut self.heap.steps));
        self.pay_for_elements(elements);
        self.count_steps(elements + steps)
    }

    /// Work that the timer can cut off anywhere. Says whether it is done.
    pub(crate) fn begin_work(&mut self, time: i64) -> bool {
        self.fiber.owed = time;
        self.work_off()
    }

    /// Spends what the fiber owes, as far as its fuel goes. Says whether all is paid.
    pub(super) fn work_off(&mut self) -> bool {
        let owed = self.fiber.owed;
        let paid = if self.can_suspend() { owed.min(self.meter.fuel.max(0)) } else { owed };
        self.spend(paid);
        self.fiber.owed -= paid;
        self.fiber.owed == 0
    }
}
