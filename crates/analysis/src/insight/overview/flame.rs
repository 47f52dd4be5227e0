//! Time by call stack, as a flame graph and as lists of the dearest scripts and functions.

use std::cmp::Reverse;

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use tickscope_base::activity::CallNode;
use tickscope_base::clock::Nanos;
use tickscope_base::source::{Sources, Span};

/// A script, at depth 0, or a function under its caller. Bars lie side by side by size, and not by when they ran.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub depth: u32,
    pub start: Nanos,
    pub cost: Cost,
    /// A script that was started from a function of the same name is that function too.
    pub is_function: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    pub name: EcoString,
    /// Where its code begins.
    pub span: Option<Span>,
    /// With all that it called.
    pub total: Nanos,
    /// Without the functions that it called.
    pub own: Nanos,
}

#[derive(Default)]
struct Branch {
    /// In sampled time.
    cost: Cost,
    parent: Option<usize>,
    children: Vec<usize>,
    is_function: bool,
}

pub(super) fn bars(nodes: &[CallNode], sources: &Sources) -> Vec<Bar> {
    let (tree, mut scripts) = tree(nodes, sources);
    scripts.sort_by_key(|(_, time)| Reverse(*time));
    let (mut bars, mut start) = (Vec::new(), Nanos::MIN);
    for (script, time) in scripts.into_iter().filter(|(_, time)| *time > 0) {
        // A script's time is exact, and its samples only say how to divide it.
        let sampled = u128::from(tree[script].cost.total.max(1));
        let scale = |part: Nanos| (u128::from(part) * u128::from(time) / sampled) as Nanos;
        let mut pending: Vec<(usize, u32, Nanos, Nanos)> = vec![(script, 0, start, time)];
        while let Some((index, depth, start, total)) = pending.pop() {
            let (branch, first, mut end) = (&tree[index], pending.len(), start);
            for &child in &branch.children {
                let length = scale(tree[child].cost.total);
                pending.extend((length > 0).then_some((child, depth + 1, end, length)));
                end = end.saturating_add(length);
            }
            pending[first..].reverse();
            let cost = Cost { total, own: total - (end - start), ..branch.cost.clone() };
            bars.push(Bar { depth, start, cost, is_function: branch.is_function });
        }
        start = start.saturating_add(time);
    }
    bars
}

/// Joins the stacks that read alike, and gives each script's branch with its exact time.
fn tree(nodes: &[CallNode], sources: &Sources) -> (Vec<Branch>, Vec<(usize, Nanos)>) {
    let (mut tree, mut scripts) = (Vec::<Branch>::new(), Vec::new());
    let (mut branch_of, mut by_name) = (Vec::<usize>::new(), FxHashMap::default());
    for node in nodes {
        let Some(caller) = node.parent.map(|parent| parent as usize) else {
            scripts.push((tree.len(), node.time));
            branch_of.push(tree.len());
            let cost = Cost { name: node.name.clone().unwrap_or_default(), ..Cost::default() };
            tree.push(Branch { cost, ..Branch::default() });
            continue;
        };
        let (parent, is_outermost) = (branch_of[caller], nodes[caller].parent.is_none());
        // A script's name already stands for its outermost code, and a library's inner blocks belong to their function.
        let name = node.name.clone().or_else(|| node.span.filter(|_| !is_outermost).map(|span| place(span, sources)));
        let index = match name.filter(|name| !is_outermost || !name.eq_ignore_ascii_case(&tree[parent].cost.name)) {
            Some(name) => *by_name.entry((parent, name.clone())).or_insert_with(|| {
                let (index, cost) = (tree.len(), Cost { name, span: node.span, ..Cost::default() });
                tree[parent].children.push(index);
                tree.push(Branch { cost, parent: Some(parent), children: Vec::new(), is_function: true });
                index
            }),
            None => parent,
        };
        if is_outermost && index == parent {
            tree[parent].cost.span = tree[parent].cost.span.or(node.span);
            tree[parent].is_function |= node.name.is_some();
        }
        tree[index].cost.total = tree[index].cost.total.saturating_add(node.time);
        branch_of.push(index);
    }
    for index in (0..tree.len()).rev() {
        let mut children = std::mem::take(&mut tree[index].children);
        children.sort_by_key(|child| Reverse(tree[*child].cost.total));
        tree[index].children = children;
        if let Some(parent) = tree[index].parent {
            tree[parent].cost.total = tree[parent].cost.total.saturating_add(tree[index].cost.total);
        }
    }
    (tree, scripts)
}

fn place(span: Span, sources: &Sources) -> EcoString {
    let file = sources.get(span.file);
    eco_format!("{}:{}", file.path, file.line_of(span.start))
}

pub(super) fn scripts(bars: &[Bar]) -> Vec<Cost> {
    bars.iter().filter(|bar| bar.depth == 0).map(|bar| bar.cost.clone()).collect()
}

pub(super) fn functions(bars: &[Bar]) -> Vec<Cost> {
    let (mut list, mut rows) = (Vec::<Cost>::new(), FxHashMap::default());
    for Bar { start, cost, .. } in bars.iter().filter(|bar| bar.is_function) {
        let (row, counted_to) = rows.entry(&cost.name).or_insert_with(|| {
            list.push(Cost { total: 0, own: 0, ..cost.clone() });
            (list.len() - 1, 0)
        });
        list[*row].own = list[*row].own.saturating_add(cost.own);
        // A function that calls itself lies within its own bar, which has been counted.
        if *start >= *counted_to {
            list[*row].total = list[*row].total.saturating_add(cost.total);
            *counted_to = start.saturating_add(cost.total);
        }
    }
    list.sort_by_key(|cost| Reverse(cost.own));
    list
}
