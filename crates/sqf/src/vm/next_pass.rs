//! The instruction loop's short cut for the end of a loop's block, when the loop goes round again and nothing else is due.
//!
//! It must do just what [`Runtime::end_pass`] would, and leaves every unusual case to that.

use super::loops::within;
use super::{Collect, Scope};
use crate::{Runtime, Symbol, Value};
use tickscope_base::limits::UNBROKEN_INSTRUCTIONS;

impl Runtime {
    /// `pc` is just past the `End`. Gives the fuel that is left, or nothing if it has done nothing.
    #[inline(always)]
    pub(super) fn next_pass(&mut self, pc: usize, fuel: i64) -> Option<i64> {
        match self.fiber.frame.scope {
            Scope::For { variable, to, step } => {
                let (next, fuel) = (self.local(variable).as_plain_number()? + step, fuel - self.costs.for_pass);
                let steps = self.steps_if_nothing_is_due(pc, fuel).filter(|_| within(next, to, step))?;
                self.go_round(steps, 1);
                self.slot(variable).value = Value::from(next);
                Some(fuel)
            }
            Scope::Each { collect, items, index, result } => {
                let fuel = fuel - self.costs.for_each_pass;
                let steps = self.steps_if_nothing_is_due(pc, fuel)?;
                let &[element, next, ..] = self.heap.as_items(items)?.get(index as usize..)? else { return None };
                let has_value = self.fiber.stack.len() > self.fiber.frame.stack_base as usize;
                let value = if has_value { *self.fiber.stack.peek(0) } else { Value::NIL };
                let gathered = match (collect, value.as_boolean()) {
                    (Collect::Last, _) | (Collect::Select | Collect::Count | Collect::FindIf, Some(false)) => None,
                    (Collect::Apply, _) => Some(value),
                    (Collect::Select, Some(true)) => Some(element),
                    _ => return None,
                };
                if let Some(gathered) = gathered {
                    self.gather(result, gathered).ok()?;
                }
                let is_for_each = collect == Collect::Last;
                if let Scope::Each { index: position, result, .. } = &mut self.fiber.frame.scope {
                    (*position, *result) = (index + 1, if is_for_each { value } else { *result });
                }
                self.go_round(steps, 1 + usize::from(is_for_each));
                self.slot(Symbol::X).value = next.with_origin(items.origin());
                if is_for_each {
                    self.slot(Symbol::FOR_EACH_INDEX).value = (index + 1).into();
                }
                Some(fuel)
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn steps_if_nothing_is_due(&self, pc: usize, fuel: i64) -> Option<u64> {
        let steps = self.meter.steps + u64::from(pc as u32 - self.fiber.frame.counted);
        let is_due = fuel < self.meter.sampler.due || steps > UNBROKEN_INSTRUCTIONS || self.heap.wants_collection();
        if is_due { None } else { Some(steps) }
    }

    #[inline(always)]
    fn go_round(&mut self, steps: u64, kept_variables: usize) {
        self.meter.steps = steps;
        self.fiber.stack.truncate(self.fiber.frame.stack_base as usize);
        self.repeat_block(kept_variables);
    }
}
