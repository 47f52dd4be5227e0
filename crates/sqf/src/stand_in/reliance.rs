//! Finds the stand-ins that matter: those whose result reaches a wait, a loop or a branch.
//!
//! A neutral `false` or 0 carries no mark, so the result cannot be followed as the script runs. Instead, as a stand-in
//! answers, the code ahead of it is read: the rest of its block, and then the rest of each scope around that, callers
//! included. Blocks have no jumps, so that is the code which the script is about to run.

use ecow::EcoString;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::bytecode::{Chunk, Op};
use crate::vm::{Collect, Scope};
use crate::{Runtime, Symbol, Type};
use tickscope_base::activity::{Decision, Reliance};
use tickscope_base::source::Span;

/// A function's result may matter to only some of its callers, so a place's first few uses are followed.
const FOLLOWED_USES: u8 = 8;
/// How far a result is followed.
const MOST_INSTRUCTIONS: usize = 400;
const MOST_NESTING: usize = 4;

#[derive(Clone, Default)]
pub struct Reliances {
    uses: FxHashMap<Option<Span>, u8>,
    found: IndexSet<(EcoString, Decision, Option<Span>), FxBuildHasher>,
}

/// One result on its way through the code.
struct Flow {
    /// The variables that hold something made from it, and whether each is private to the scope being read.
    holders: Vec<(Symbol, bool)>,
    budget: usize,
    decisions: Vec<(Decision, Option<Span>)>,
}

impl Runtime {
    pub fn reliances(&self) -> Vec<Reliance> {
        let found = self.stand_ins.reliances.found.iter().cloned();
        found.map(|(stand_in, decision, span)| Reliance { stand_in, decision, span }).collect()
    }

    /// The running instruction is about to give a stand-in's result.
    pub(crate) fn follow_stand_in(&mut self, name: impl FnOnce(&Self) -> EcoString) {
        let here = self.current_span();
        let uses = self.stand_ins.reliances.uses.entry(here).or_insert(0);
        if *uses < FOLLOWED_USES {
            *uses += 1;
            let (name, decisions) = (name(self), self.decisions_ahead().into_iter());
            let found = decisions.map(|(decision, span)| (name.clone(), decision, span.or(here)));
            self.stand_ins.reliances.found.extend(found);
        }
    }

    #[cold]
    fn decisions_ahead(&self) -> Vec<(Decision, Option<Span>)> {
        let mut flow = Flow { holders: Vec::new(), budget: MOST_INSTRUCTIONS, decisions: Vec::new() };
        let (mut carries, mut is_skipped) = (true, false);
        for frame in self.fiber.frames().take(MOST_INSTRUCTIONS) {
            if !is_skipped {
                carries = flow.through(self.heap.chunk(frame.code), frame.pc as usize, vec![carries], 0);
            }
            let decision = match frame.scope {
                _ if is_skipped => None,
                Scope::WaitUntil => Some(Decision::Wait),
                Scope::While { in_body: false, .. } => Some(Decision::Loop),
                Scope::Each { collect: Collect::Select | Collect::Count | Collect::FindIf, .. } => {
                    Some(Decision::Branch)
                }
                _ => None,
            };
            if let Some(decision) = decision.filter(|_| std::mem::take(&mut carries)) {
                flow.decisions.push((decision, frame.span(&self.heap)));
            }
            is_skipped = matches!(frame.scope, Scope::ExitWith);
            flow.holders.retain(|(_, is_private)| !is_private);
            if !carries && flow.holders.is_empty() {
                break;
            }
        }
        flow.decisions
    }
}

impl Flow {
    /// Reads a block from `start`, and says whether its result is made from the stand-in's. `stack` says the same of
    /// each operand. A nested block may never run, so only its result counts, and not what it decides or assigns.
    fn through(&mut self, chunk: &Chunk, start: usize, mut stack: Vec<bool>, nesting: usize) -> bool {
        for (pc, instruction) in chunk.instructions.iter().enumerate().skip(start) {
            if self.budget == 0 || (self.holders.is_empty() && !stack.contains(&true)) {
                return false;
            }
            self.budget -= 1;
            let mut pop = || stack.pop().unwrap_or(false);
            let (carries, decision) = match instruction.op.unfused() {
                Op::End => return pop(),
                Op::Pop => {
                    pop();
                    continue;
                }
                op @ (Op::SetLocal(symbol) | Op::SetPrivate(symbol) | Op::SetGlobal(symbol)) => {
                    let carries = pop();
                    if nesting == 0 {
                        self.holders.retain(|(holder, _)| *holder != symbol);
                        self.holders.extend(carries.then_some((symbol, matches!(op, Op::SetPrivate(_)))));
                    }
                    continue;
                }
                Op::GetLocal(symbol) | Op::GetGlobal(symbol) => (self.holders.iter().any(|it| it.0 == symbol), None),
                Op::Push(code) if code.is(Type::Code) && nesting < MOST_NESTING => {
                    (self.through(chunk, chunk.entry(code) as usize, Vec::new(), nesting + 1), None)
                }
                Op::MakeArray(count) => (stack.drain(stack.len().saturating_sub(count as usize)..).any(|it| it), None),
                Op::IfThen { .. } | Op::IfExitWith(_) => (pop(), Some(Decision::Branch)),
                Op::Unary(operator) => (pop(), decision_of(operator.name())),
                Op::Binary(operator) | Op::Arithmetic(_, operator) => {
                    let (right, left) = (pop(), pop());
                    (left || right, decision_of(operator.name()).filter(|_| right))
                }
                _ => (false, None),
            };
            if let Some(decision) = decision.filter(|_| carries && nesting == 0) {
                self.decisions.push((decision, chunk.spans.get(pc).copied()));
            }
            stack.push(carries && decision.is_none());
        }
        false
    }
}

/// What a command decides by its right operand.
fn decision_of(command: &str) -> Option<Decision> {
    match command {
        "waitUntil" | "sleep" | "uiSleep" => Some(Decision::Wait),
        "while" | "forEach" | "forEachReversed" | "to" => Some(Decision::Loop),
        "if" | "switch" | "case" => Some(Decision::Branch),
        _ => None,
    }
}
