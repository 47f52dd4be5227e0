//! The watched values at the playhead, each with the step that changed it.

use ecow::EcoString;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Stops, Value, ValueChange, name_of};
use crate::session::protocol::{Viewport, Window};
use crate::session::run::Run;
use tickscope_base::fixed::Fixed;
use tickscope_model::trace::zquest::Change;

pub type Names = FxHashSet<EcoString>;

/// The most names that are remembered as having changed.
const MOST_STIRRED: usize = 2_000;

struct Tracked<'a> {
    name: &'a EcoString,
    value: Option<Fixed>,
    /// With its stop and the value before it.
    change: Option<(&'a Change, u32, Option<Fixed>)>,
}

/// Pinned values come first, then those that change anywhere in the frame, so that rows stay put between its steps.
pub fn list(
    run: &Run,
    stops: Stops<'_>,
    current: Option<u32>,
    viewport: &Viewport,
    stirred: &mut Names,
) -> Window<Value> {
    let is_ahead = |stop: u32| current.is_some_and(|current| stop > current);
    let values = stops.frame.values.iter();
    let mut all: Vec<_> = values.map(|(name, value)| Tracked { name, value: Some(*value), change: None }).collect();
    let mut places: FxHashMap<_, _> = all.iter().enumerate().map(|(index, tracked)| (tracked.name, index)).collect();
    if stirred.len() > MOST_STIRRED {
        stirred.clear();
    }
    for (stop, step) in (stops.first..).zip(&stops.frame.steps) {
        for change in &step.changes {
            let place = *places.entry(&change.name).or_insert_with(|| {
                all.push(Tracked { name: &change.name, value: None, change: None });
                all.len() - 1
            });
            let tracked = &mut all[place];
            if !is_ahead(stop) {
                tracked.change = Some((change, stop, std::mem::replace(&mut tracked.value, change.value)));
            }
            tracked.change.get_or_insert((change, stop, tracked.value));
            stirred.insert(change.name.clone());
        }
    }

    let filter = viewport.watch.filter.trim().to_ascii_lowercase();
    let mut ranks = [const { Vec::new() }; 3];
    for tracked in &all {
        if viewport.watch.pinned.contains(tracked.name) {
            ranks[0].push(tracked);
        } else if filter.is_empty() || tracked.name.to_ascii_lowercase().contains(&filter) {
            ranks[if stirred.contains(tracked.name) { 1 } else { 2 }].push(tracked);
        }
    }
    let listed = ranks.concat();
    Window::of(listed.len(), &viewport.rows, |index| Value {
        name: listed[index].name.clone(),
        value: listed[index].value,
        is_pinned: index < ranks[0].len(),
        change: listed[index].change.map(|(change, row, before)| ValueChange {
            row,
            before,
            by: change.by.map(|script| (name_of(run, stops, script), run.family(script))),
            is_ahead: is_ahead(row),
        }),
    })
}
