//! Counts of the screen's enemies that are made before they arrive, and never made again.
//!
//! A loop that polls the count also looks early, and is right to, so a count is at fault only if its script ends, or
//! runs again after the arrival, without repeating it.

use super::MOST_WATCHED;
use crate::game::Game;
use tickscope_base::ScriptId;
use tickscope_base::hazard::Hazard;
use tickscope_base::source::Span;
use tickscope_zscript::Vm;

#[derive(Clone)]
struct Count {
    script: ScriptId,
    span: Span,
    frame: u32,
    missed: usize,
    /// The frame in which they came.
    arrival: Option<u32>,
    has_run_since: bool,
}

#[derive(Clone, Default)]
pub struct EarlyCounts(Vec<Count>);

impl EarlyCounts {
    pub fn note_run(&mut self, script: ScriptId) {
        for count in self.0.iter_mut().filter(|count| count.script == script) {
            count.has_run_since = count.arrival.is_some();
        }
    }

    /// A script that the engine stops had no chance to count again.
    pub fn forget(&mut self, script: ScriptId) {
        self.0.retain(|count| count.script != script);
    }
}

impl Game {
    pub(super) fn note_enemy_count(&mut self, machine: &Vm, script: ScriptId) {
        let (counts, missed) = (&mut self.hazards.early_counts.0, self.world.enemies_to_come());
        if missed == 0 && counts.is_empty() {
            return;
        }
        let Some(span) = machine.current_span() else { return };
        counts.retain(|count| (count.script, count.span) != (script, span));
        if missed > 0 && counts.len() < MOST_WATCHED {
            let frame = self.recorder.frame();
            counts.push(Count { script, span, frame, missed, arrival: None, has_run_since: false });
        }
    }

    pub(super) fn review_enemy_counts(&mut self) {
        if self.world.enemies_to_come() > 0 {
            return;
        }
        self.hazards.early_counts.0.retain_mut(|count| {
            let arrival = *count.arrival.get_or_insert(self.recorder.frame());
            let is_final = count.has_run_since || self.scripts.get(count.script).is_none();
            if is_final {
                let hazard = Hazard::EarlyCount { missed: count.missed as u32, frame: count.frame, arrival };
                self.hazards.sightings.add(count.span, hazard);
            }
            !is_final
        });
    }
}
