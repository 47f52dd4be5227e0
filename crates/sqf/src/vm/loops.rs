//! Loops. Each is one frame whose block is started again, so a pass allocates nothing.

use super::{Collect, Mode, Scope};
use crate::data::ArrayId;
use crate::{Fault, Outcome, Runtime, Symbol, Type, Value};
use tickscope_base::clock::{MILLISECOND, SECOND};
use tickscope_base::diagnostic::Severity;

/// An unscheduled `while` leaves after this many passes.
const UNSCHEDULED_PASSES: u32 = 10_000;

const START: u8 = 0;
const CONDITION: u8 = 1;
const STEP: u8 = 2;
const BODY: u8 = 3;

impl Runtime {
    pub(crate) fn begin_for(&mut self, variable: Symbol, [from, to, step]: [f32; 3], body: Value) -> Outcome<()> {
        if !within(from, to, step) {
            return self.give(Value::NIL);
        }
        self.enter(body, Scope::For { variable, to, step })?;
        self.bind(variable, from.into());
        Ok(())
    }

    pub(crate) fn begin_for_blocks(&mut self, [start, condition, step]: [Value; 3], body: Value) -> Outcome<()> {
        let blocks = self.heap.new_array(&[start, condition, step, body]).array()?;
        self.enter(start, Scope::ForBlocks { blocks, running: START })
    }

    /// Loops over an array or a hash map.
    pub(crate) fn begin_each(&mut self, collect: Collect, items: Value, body: Value) -> Outcome<()> {
        let result = match collect {
            Collect::Last | Collect::LastReversed => Value::NIL,
            Collect::Apply | Collect::Select => self.heap.new_array(&[]).with_origin(items.origin()),
            Collect::Count => 0_u32.into(),
            Collect::FindIf => None.into(),
        };
        let index = match collect {
            Collect::LastReversed => (self.heap.items(items)?.len() as u32).wrapping_sub(1),
            _ => 0,
        };
        self.enter(body, Scope::Each { collect, items, index, result })?;
        self.begin_element(collect, items, index, result)
    }

    /// Binds the element at `index`, or leaves if there is none. The length is read anew, as the body may change it.
    #[inline(always)]
    fn begin_element(&mut self, collect: Collect, items: Value, index: u32, result: Value) -> Outcome<()> {
        let element = if let Some(items) = self.heap.as_items(items) {
            if (index as usize) < items.len() { Some(items[index as usize]) } else { None }
        } else {
            self.bind_map_value(items, index)?
        };
        let Some(element) = element else {
            self.leave(result);
            return Ok(());
        };
        self.bind(Symbol::X, element.with_origin(items.origin()));
        if matches!(collect, Collect::Last | Collect::LastReversed) {
            self.bind(Symbol::FOR_EACH_INDEX, index.into());
        }
        Ok(())
    }

    /// Binds `_y`, and gives the key.
    #[inline(never)]
    fn bind_map_value(&mut self, map: Value, index: u32) -> Outcome<Option<Value>> {
        let entry = self.heap[map.map()?].get_index(index as usize).map(|(key, value)| (key.clone(), *value));
        let Some((key, value)) = entry else { return Ok(None) };
        self.bind(Symbol::Y, value);
        self.key_value(&key).map(Some)
    }

    /// A loop's block has ended with `value`.
    #[inline(always)]
    pub(super) fn end_pass(&mut self, value: Value) -> Outcome<()> {
        match self.fiber.frame.scope {
            Scope::For { variable, to, step } => {
                self.meter.fuel -= self.costs.for_pass;
                // The body may have changed the variable, and the loop goes on from there.
                let next = match self.local(variable).number() {
                    Ok(position) => position + step,
                    Err(fault) => return Err(fault.in_command("for")),
                };
                if within(next, to, step) {
                    self.repeat_block(1);
                    self.slot(variable).value = Value::from(next);
                } else {
                    self.leave(value);
                }
                Ok(())
            }
            Scope::While { other, in_body, passes } => self.end_while_block(value, other, in_body, passes),
            Scope::Each { collect, items, index, result } => self.end_element(value, collect, items, index, result),
            Scope::ForBlocks { blocks, running } => self.end_for_block(value, blocks, running),
            Scope::Measure { passes, wanted, fuel_before, is_timed } => {
                self.end_measured_pass(passes + 1, wanted, fuel_before, is_timed);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    #[inline]
    fn end_while_block(&mut self, value: Value, other: Value, in_body: bool, passes: u32) -> Outcome<()> {
        let passes = passes.saturating_add(in_body.into());
        if in_body {
            self.meter.fuel -= self.costs.while_pass;
            if passes >= UNSCHEDULED_PASSES && self.fiber.frame.mode == Mode::Unscheduled {
                self.leave(value);
                let warning = Fault::new("This unscheduled `while` left after 10,000 passes, as it does in the game");
                self.note_hazard(tickscope_base::hazard::Hazard::LoopCap { passes });
                self.report(Severity::Warning, warning.with_hint("`for` and `forEach` have no such cap."));
                return Ok(());
            }
        } else if !attempt!(self.is_true(value, "while")) {
            self.leave(Value::NIL);
            return Ok(());
        }
        self.note_while_block(in_body, passes);
        self.unbind(0);
        self.switch_to(other, Scope::While { other: self.fiber.frame.code, in_body: !in_body, passes });
        Ok(())
    }

    /// The four blocks share one scope, so that the others see what the first one declares.
    #[inline(never)]
    fn end_for_block(&mut self, value: Value, blocks: ArrayId, running: u8) -> Outcome<()> {
        let running = match running {
            CONDITION if !self.is_true(value, "for")? => {
                self.leave(Value::NIL);
                return Ok(());
            }
            CONDITION => BODY,
            BODY => STEP,
            _ => CONDITION,
        };
        self.meter.fuel -= self.costs.while_pass;
        self.switch_to(self.heap[blocks][usize::from(running)], Scope::ForBlocks { blocks, running });
        Ok(())
    }

    #[inline]
    fn end_element(
        &mut self,
        value: Value,
        collect: Collect,
        items: Value,
        index: u32,
        mut result: Value,
    ) -> Outcome<()> {
        self.meter.fuel -= self.costs.for_each_pass;
        match collect {
            Collect::Last | Collect::LastReversed => result = value,
            // No script can reach the result yet, so it cannot come to contain itself.
            Collect::Apply => attempt!(self.gather(result, value)),
            Collect::Select if attempt!(self.is_true(value, "select")) => {
                let element = self.heap.items(items)?.get(index as usize).copied();
                self.gather(result, element.unwrap_or(Value::NIL))?;
            }
            Collect::Count if self.is_true(value, "count")? => result = (result.number()? + 1.0).into(),
            Collect::FindIf if self.is_true(value, "findIf")? => {
                self.leave(index.into());
                return Ok(());
            }
            _ => {}
        }
        let next = if collect == Collect::LastReversed { index.wrapping_sub(1) } else { index + 1 };
        if let Scope::Each { index, result: kept, .. } = &mut self.fiber.frame.scope {
            (*index, *kept) = (next, result);
        }
        let kept = 1 + usize::from(matches!(collect, Collect::Last | Collect::LastReversed));
        self.repeat_block(kept + usize::from(items.is(Type::HashMap)));
        self.begin_element(collect, items, next, result)
    }

    #[inline(always)]
    fn is_true(&mut self, value: Value, command: &str) -> Outcome<bool> {
        match value.as_boolean() {
            Some(truth) => Ok(truth),
            None => self.misfit_condition(value, command),
        }
    }

    #[inline(always)]
    pub(super) fn gather(&mut self, result: Value, value: Value) -> Outcome<()> {
        let result = attempt!(result.array());
        attempt!(self.heap.check_growth(result, 1));
        self.heap[result].push(value);
        Ok(())
    }

    /// The game stops measuring after a second, unless it is told not to.
    #[cold]
    fn end_measured_pass(&mut self, passes: u32, wanted: u32, fuel_before: i64, is_timed: bool) {
        let spent = fuel_before - self.meter.fuel;
        if passes < wanted && (!is_timed || spent < SECOND as i64) {
            self.fiber.frame.scope = Scope::Measure { passes, wanted, fuel_before, is_timed };
            self.repeat_block(1);
        } else {
            let milliseconds = spent as f64 / MILLISECOND as f64 / f64::from(passes);
            let result = self.heap.new_array(&[milliseconds.into(), passes.into()]);
            self.leave(result);
        }
    }
}

#[inline(always)]
pub(super) fn within(position: f32, to: f32, step: f32) -> bool {
    if step < 0.0 {
        std::hint::cold_path();
        position >= to
    } else {
        position <= to
    }
}
