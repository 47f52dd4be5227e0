//! Decides which functions and constants go in which piece, and gives a slot to each that is called across pieces.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::ops::Range;

use anyhow::{Result, ensure};
use wasmparser::ExternalKind;

use super::module::{FUNCTION_TABLE, Function, Module};
use super::references::{Node, References};
use super::rules::Rules;

/// In bytes. A stub would save little of a smaller function, and the compiler merges many such under one name.
/// One that a rule names in full is a gate all the same, for the constants behind it.
const SMALLEST_GATE: usize = 64;
/// Generic and derived functions are alike far more often, and so are merged at greater sizes.
const SMALLEST_GENERIC_GATE: usize = 200;

pub struct Plan {
    pub core: Piece,
    /// Code and constants never change, so two parts may each have a copy of what both need.
    pub parts: Vec<Piece>,
    /// The gates that another piece refers to, each with its part.
    pub gates: BTreeMap<u32, usize>,
    /// The function in each slot: the module's own slots, and then the new ones.
    pub slots: BTreeMap<u32, u32>,
    pub slot_of: BTreeMap<u32, u32>,
}

pub struct Piece {
    pub functions: BTreeSet<u32>,
    pub data: Vec<Range<usize>>,
}

impl Plan {
    pub fn make(module: &Module, references: &References, rules: &Rules) -> Result<Self> {
        let claims = claims(module, rules)?;
        let claim = |node: Node| claims.get(node).copied().flatten();
        let exports = module.exports.iter().filter(|export| export.kind == ExternalKind::Func);
        let mut roots: Vec<Node> = exports.map(|export| export.index as Node).chain(0..module.imports.len()).collect();
        roots.extend(&references.strays);

        // Piece 0 is the core. It is complete before any part begins, so a part holds nothing that the core does.
        let mut reached = vec![BTreeSet::new(); rules.parts.len() + 1];
        let mut gates = BTreeMap::new();
        let mut due: Vec<Vec<Node>> = vec![Vec::new(); reached.len()];
        due[0] = roots;
        while let Some(piece) = due.iter().position(|nodes| !nodes.is_empty()) {
            while let Some(node) = due[piece].pop() {
                match claim(node) {
                    Some(part) if part + 1 != piece => {
                        gates.insert(node as u32, part);
                        due[part + 1].push(node);
                    }
                    _ if reached[0].contains(&node) || !reached[piece].insert(node) => {}
                    _ => due[piece].extend(&references.from[node]),
                }
            }
        }

        let mut pieces = reached.into_iter().map(|nodes| Piece {
            functions: nodes.range(..module.functions.len()).map(|node| *node as u32).collect(),
            data: nodes.range(module.functions.len()..).map(|node| references.addresses[*node].clone()).collect(),
        });
        let core = pieces.next().expect("the core is the first piece");
        let slot_of = module.slots.iter().map(|(slot, function)| (*function, *slot)).collect();
        let mut plan = Self { core, parts: pieces.collect(), gates, slots: module.slots.clone(), slot_of };
        plan.add_slots(module)?;
        Ok(plan)
    }

    /// A line for each function: its piece, its size, its slot if it is a gate, and its name.
    pub fn describe(&self, module: &Module, rules: &Rules) -> String {
        let mut text = String::new();
        let parts = rules.parts.iter().map(String::as_str).zip(&self.parts);
        for (name, piece) in [("core", &self.core)].into_iter().chain(parts) {
            for index in &piece.functions {
                let function = &module.functions[*index as usize];
                let size = function.body.as_ref().map_or(0, |body| body.range().len());
                let slot = if self.gates.contains_key(index) { self.slot_of[index].to_string() } else { "-".into() };
                writeln!(text, "{name}\t{size}\t{slot}\t{}", function.name()).expect("a string takes any text");
            }
        }
        text
    }

    fn add_slots(&mut self, module: &Module) -> Result<()> {
        let mut called: BTreeSet<u32> = self.gates.keys().copied().collect();
        for part in &self.parts {
            for function in &part.functions {
                called.extend(module.callees(*function)?.into_iter().filter(|callee| !part.functions.contains(callee)));
            }
        }
        called.retain(|function| !self.slot_of.contains_key(function));
        for (slot, function) in (module.tables[FUNCTION_TABLE as usize].initial as u32..).zip(called) {
            self.slots.insert(slot, function);
            self.slot_of.insert(function, slot);
        }
        Ok(())
    }
}

/// The part that the rules give each function to.
fn claims(module: &Module, rules: &Rules) -> Result<Vec<Option<usize>>> {
    let find = |function: &Function| {
        let (size, name) = (function.body.as_ref()?.range().len(), function.name());
        let smallest =
            if name.contains(" as ") || name.contains("::<") { SMALLEST_GENERIC_GATE } else { SMALLEST_GATE };
        rules.find(&name).filter(|rule| size >= smallest || name.ends_with(&rules.rules[*rule].pattern))
    };
    let found: Vec<_> = module.functions.iter().map(find).collect();
    let idle = rules.rules.iter().enumerate().filter(|(index, _)| !found.contains(&Some(*index)));
    let idle: Vec<_> = idle.map(|(_, rule)| rule.pattern.as_str()).collect();
    if !idle.is_empty() {
        eprintln!("note: these rules fit no function, so it was renamed or inlined: {}", idle.join(", "));
    }
    ensure!(rules.rules.is_empty() || found.iter().any(Option::is_some), "no rule fits: the module has lost its names");
    Ok(found.into_iter().map(|rule| rules.rules[rule?].part).collect())
}
