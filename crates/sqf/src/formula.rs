//! Arithmetic on locals and literals, such as `(_sum + _i * 3) % 7`, worked out in one go.
//!
//! Where each operator has a local or a literal on one side, one running number is enough, so nothing is pushed and no
//! value is made until the end. Reading a local has no effect, so the order of the reads does not matter.

use crate::bytecode::{Arithmetic, Instruction, Op};
use crate::commands::remainder;
use crate::{Runtime, Symbol, Value};

#[derive(Clone, Copy, Debug)]
pub enum Operand {
    Local(Symbol),
    Number(f32),
}

/// What is done to the running number. It is the left operand, unless the name says otherwise.
#[derive(Clone, Copy, Debug)]
enum Operation {
    Add,
    Subtract,
    SubtractFrom,
    Multiply,
    Divide,
    DivideInto,
    Remainder,
}

#[derive(Clone, Copy, Debug)]
pub enum Destination {
    Stack,
    Local(Symbol),
    Private(Symbol),
}

#[derive(Debug)]
pub struct Formula {
    first: Operand,
    steps: Vec<(Operation, Operand)>,
    pub destination: Destination,
    /// How many instructions it stands for after the first, what the last of those costs, and what the others do.
    pub further: usize,
    pub last_cost: i64,
    pub middle_cost: i64,
}

/// A formula that is being read. Its instructions begin at `start`.
struct Draft {
    start: usize,
    first: Operand,
    steps: Vec<(Operation, Operand)>,
}

/// Puts [`Op::Formula`] in place of the first instruction of each. They must not be fused yet.
pub fn find_formulas(instructions: &mut [Instruction]) -> Vec<Formula> {
    // The drafts are the topmost values of the stack, so each ends where the next begins.
    let (mut formulas, mut drafts) = (Vec::new(), Vec::<Draft>::new());
    for at in 0..instructions.len() {
        if let Some(first) = Operand::of(instructions[at].op) {
            drafts.push(Draft { start: at, first, steps: Vec::new() });
        } else if join(&mut drafts, instructions[at].op).is_none() {
            let mut end = at;
            while let Some(draft) = drafts.pop() {
                let start = draft.start;
                if let Some((head, formula)) = Operand::of(instructions[start].op).zip(draft.finish(instructions, end))
                {
                    instructions[start].op = Op::Formula(head, formulas.len() as u32);
                    formulas.push(formula);
                }
                end = start;
            }
        }
    }
    formulas
}

/// Makes one draft of the last two, if `op` is an operator that can.
fn join(drafts: &mut Vec<Draft>, op: Op) -> Option<()> {
    let (Op::Arithmetic(arithmetic, _), [.., left, right]) = (op, &mut drafts[..]) else { return None };
    let (forwards, backwards) = match arithmetic {
        Arithmetic::Add => (Operation::Add, Some(Operation::Add)),
        Arithmetic::Subtract => (Operation::Subtract, Some(Operation::SubtractFrom)),
        Arithmetic::Multiply => (Operation::Multiply, Some(Operation::Multiply)),
        Arithmetic::Divide => (Operation::Divide, Some(Operation::DivideInto)),
        Arithmetic::Remainder => (Operation::Remainder, None),
        _ => return None,
    };
    if right.steps.is_empty() {
        left.steps.push((forwards, right.first));
    } else {
        right.steps.push((backwards.filter(|_| left.steps.is_empty())?, left.first));
        (left.first, left.steps) = (right.first, std::mem::take(&mut right.steps));
    }
    drafts.pop().map(drop)
}

impl Draft {
    /// Nothing where another short cut is as quick.
    fn finish(self, instructions: &[Instruction], end: usize) -> Option<Formula> {
        let (destination, end) = match instructions[end].op {
            _ if self.steps.is_empty() => return None,
            Op::SetLocal(symbol) => (Destination::Local(symbol), end + 1),
            Op::SetPrivate(symbol) => (Destination::Private(symbol), end + 1),
            _ if self.steps.len() == 1 => return None,
            _ => (Destination::Stack, end),
        };
        let (last, middle) = instructions[self.start + 1..end].split_last()?;
        let middle_cost = middle.iter().try_fold(0_i32, |sum, it| sum.checked_add(it.cost.try_into().ok()?))?.into();
        let Self { first, steps, .. } = self;
        Some(Formula { first, steps, destination, further: middle.len() + 1, last_cost: last.cost, middle_cost })
    }
}

impl Operand {
    fn of(op: Op) -> Option<Self> {
        match op {
            Op::GetLocal(symbol) => Some(Self::Local(symbol)),
            Op::Push(value) => value.as_number().map(Self::Number),
            _ => None,
        }
    }
}

impl Runtime {
    /// Nothing for a zero divisor, or a local that is no number or has an origin. The plain instructions see to those.
    #[inline(always)]
    pub(crate) fn work_out(&self, formula: &Formula) -> Option<Value> {
        let read = |operand| match operand {
            Operand::Local(symbol) => self.local(symbol).as_plain_number(),
            Operand::Number(number) => Some(number),
        };
        let mut running = read(formula.first)?;
        for &(operation, operand) in &formula.steps {
            let other = read(operand)?;
            running = match operation {
                Operation::Add => running + other,
                Operation::Subtract => running - other,
                Operation::SubtractFrom => other - running,
                Operation::Multiply => running * other,
                Operation::Divide | Operation::Remainder if other == 0.0 => return None,
                Operation::Divide => running / other,
                Operation::Remainder => remainder(running, other),
                Operation::DivideInto if running == 0.0 => return None,
                Operation::DivideInto => other / running,
            };
        }
        Some(running.into())
    }
}
