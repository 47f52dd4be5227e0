//! Where a whole run's virtual time goes, by script and by call stack.
//!
//! A script's time is exact. Its call stacks are sampled, through the test for fuel that every instruction makes
//! anyway, so nothing is paid between two samples. Sampling only reads the runtime.

use ecow::EcoString;
use rustc_hash::FxHashMap;

use crate::data::Heap;
use crate::{Runtime, Type, Value};
use tickscope_base::activity::CallNode;
use tickscope_base::clock::{MICROSECOND, MILLISECOND, Nanos};
use tickscope_base::source::Span;

/// The gap between samples is this part of the time so far, so a short run has detail and a long one has few samples.
const GAPS_IN_RUN: Nanos = 500;
const SHORTEST_GAP: Nanos = 10 * MICROSECOND;
const LONGEST_GAP: Nanos = 4 * MILLISECOND;
/// Beyond this many stacks, a new function's time stays with its caller, and new scripts share one name.
const MOST_NODES: usize = 10_000;
const OTHER_SCRIPTS: &str = "other scripts";
/// Scopes deeper than this are not looked at.
const MOST_SCOPES: usize = 200;

/// A block of code. A file that is compiled twice gives the same one, and the collector cannot reuse it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Callee {
    Source { span: Span, entry: u32 },
    Library { chunk: u32, entry: u32 },
}

impl Callee {
    fn of(heap: &Heap, code: Value, entry: u32) -> Self {
        match heap.chunk(code).spans.get(entry as usize) {
            Some(&span) => Self::Source { span, entry },
            None => Self::Library { chunk: code.id(), entry },
        }
    }
}

#[derive(Clone)]
enum Node {
    Script(EcoString),
    Call(u32, Callee),
}

#[derive(Clone, Default)]
pub struct CallStacks {
    /// While a fiber runs, the next sample is taken once the fuel is down to this.
    pub(super) due: i64,
    /// The gap that ends with the next sample, and how much of it was left when the last fiber stopped.
    gap: i64,
    gap_left: i64,
    samples: u64,
    total: Nanos,
    nodes: Vec<(Node, Nanos)>,
    scripts: FxHashMap<EcoString, u32>,
    calls: FxHashMap<(u32, Callee), u32>,
    running: Option<u32>,
}

impl CallStacks {
    /// Time from now on belongs to the script with this name.
    pub fn switch_to(&mut self, name: &EcoString) {
        self.running = Some(self.scripts.get(name).copied().unwrap_or_else(|| self.add_script(name)));
    }

    /// Adds to the running script's time.
    pub fn charge(&mut self, time: Nanos) {
        self.total = self.total.saturating_add(time);
        if let Some((_, total)) = self.running.map(|node| &mut self.nodes[node as usize]) {
            *total = total.saturating_add(time);
        }
    }

    #[cold]
    fn add_script(&mut self, name: &EcoString) -> u32 {
        let name = if self.nodes.len() < MOST_NODES { name.clone() } else { OTHER_SCRIPTS.into() };
        *self.scripts.entry(name.clone()).or_insert_with(|| {
            self.nodes.push((Node::Script(name), 0));
            self.nodes.len() as u32 - 1
        })
    }

    fn child(&mut self, parent: u32, callee: Callee) -> Option<u32> {
        self.calls.get(&(parent, callee)).copied().or_else(|| {
            let node = (self.nodes.len() < MOST_NODES).then_some(self.nodes.len() as u32)?;
            self.nodes.push((Node::Call(parent, callee), 0));
            self.calls.insert((parent, callee), node);
            Some(node)
        })
    }

    /// From a half to one and a half of the mean. An even gap would meet a loop at the same point in every pass.
    fn next_gap(&mut self, spent: Nanos) -> i64 {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        self.samples += 1;
        let mean = (self.total.saturating_add(spent) / GAPS_IN_RUN).clamp(SHORTEST_GAP, LONGEST_GAP);
        (mean / 2 + mean * (self.samples.wrapping_mul(GOLDEN_RATIO) >> 54) / 1024) as i64
    }
}

impl Runtime {
    pub(super) fn resume_sampling(&mut self) {
        self.call_stacks.due = self.meter.fuel - self.call_stacks.gap_left;
    }

    pub(super) fn pause_sampling(&mut self) {
        if self.meter.fuel <= self.call_stacks.due {
            self.sample_call_stack();
        }
        self.call_stacks.gap_left = self.meter.fuel.saturating_sub(self.call_stacks.due);
        self.call_stacks.charge(self.spent());
    }

    /// Gives the time since the last sample to the running call stack.
    #[cold]
    #[inline(never)]
    pub(super) fn sample_call_stack(&mut self) {
        let (spent, fuel, stacks) = (self.spent(), self.meter.fuel, &mut self.call_stacks);
        let time = stacks.due.saturating_sub(fuel).saturating_add(stacks.gap) as Nanos;
        stacks.gap = stacks.next_gap(spent);
        stacks.due = fuel.saturating_sub(stacks.gap);
        let Some(script) = stacks.running else { return };
        let (mut node, mut calls) = (script, None);
        for frame in self.fiber.outer.iter().chain([&self.fiber.frame]).take(MOST_SCOPES) {
            if calls.replace(frame.calls) != Some(frame.calls) {
                let Some(child) = stacks.child(node, Callee::of(&self.heap, frame.code, frame.entry)) else { break };
                node = child;
            }
        }
        if node != script {
            let (_, sampled) = &mut stacks.nodes[node as usize];
            *sampled = sampled.saturating_add(time);
        }
    }

    /// Each function is named after the first global that holds it now.
    pub fn call_nodes(&self) -> Vec<CallNode> {
        let mut names = FxHashMap::default();
        let globals = self.symbols.all().zip(self.globals.iter().copied()).chain(self.stand_ins.functions());
        for (symbol, code) in globals.filter(|(_, value)| value.is(Type::Code)) {
            names.entry(Callee::of(&self.heap, code, self.heap.chunk(code).entry(code))).or_insert(symbol);
        }
        let described = self.call_stacks.nodes.iter().map(|(node, time)| match node {
            Node::Script(name) => CallNode { parent: None, name: Some(name.clone()), span: None, time: *time },
            Node::Call(parent, callee) => CallNode {
                parent: Some(*parent),
                name: names.get(callee).map(|symbol| self.name_of(*symbol).clone()),
                span: if let Callee::Source { span, .. } = callee { Some(*span) } else { None },
                time: *time,
            },
        });
        described.collect()
    }
}
