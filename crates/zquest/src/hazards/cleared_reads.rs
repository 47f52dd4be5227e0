//! Reads of `HitBy[]` and `Game->EventData[]` that come after the engine has cleared them.

use std::mem::take;

use rustc_hash::FxHashSet;

use super::Access;
use crate::game::Game;
use crate::world::{Object, World};
use tickscope_base::ScriptId;
use tickscope_base::fixed::Fixed;
use tickscope_base::hazard::Hazard;
use tickscope_zscript::Vm;

#[derive(Clone, Default)]
pub struct ClearedReads {
    /// Whose hits each script has seen since the last clearing.
    seen: FxHashSet<(ScriptId, Object)>,
    /// What this frame's clearing wiped: the sprite, the index and the value.
    wiped: Vec<(Object, i32, Fixed)>,
    /// Who had seen those.
    seen_in_time: FxHashSet<(ScriptId, Object)>,
}

impl ClearedReads {
    pub fn note_clearing(&mut self, world: &World) {
        (self.wiped, self.seen_in_time) = (world.hits(), take(&mut self.seen));
    }

    pub fn end_frame(&mut self) {
        self.wiped.clear();
    }
}

impl Game {
    pub(super) fn note_hit_read(&mut self, machine: &Vm, Access { script, cell }: Access, value: Fixed) {
        let (watcher, sprite) = (&mut self.hazards.cleared_reads, cell.object);
        if value.is_true() {
            watcher.seen.insert((script, sprite));
        } else if let Some((.., held)) = watcher.wiped.iter().find(|it| (it.0, Some(it.1)) == (sprite, cell.index))
            && !watcher.seen_in_time.contains(&(script, sprite))
            // A script that has only now begun could not have looked sooner.
            && self.scripts.get(script).is_some_and(|script| script.waiting != crate::script::Waiting::Start)
            && let Some(span) = machine.current_span()
        {
            let hazard = Hazard::ClearedRead { member: self.world.title_of(cell), held: Some(held.to_f64()) };
            self.hazards.sightings.add(span, hazard);
        }
    }

    pub(super) fn note_event_data_read(&mut self, machine: &Vm, Access { script, cell }: Access) {
        let has_heard_event = self.scripts.get(script).is_some_and(|script| script.has_heard_event);
        if let Some(span) = machine.current_span().filter(|_| has_heard_event && self.event_data.is_empty()) {
            self.hazards.sightings.add(span, Hazard::ClearedRead { member: self.world.title_of(cell), held: None });
        }
    }
}
