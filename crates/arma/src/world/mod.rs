//! The small world: objects, groups and markers on a terrain. This is the model; `commands` shows it to scripts.

mod calendar;
mod class;
pub(super) mod commands;
mod events;
pub mod geometry;
mod groups;
mod life;
mod objects;
mod players;
mod terrain;

use std::collections::BTreeMap;

use ecow::EcoString;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

pub use calendar::Calendar;
pub use class::Class;
use geometry::Point;
pub use groups::{Group, GroupId, Side};
use life::Life;
pub use objects::{Object, ObjectId, Seat};
pub use players::Player;
pub use terrain::Terrain;
use tickscope_base::limits::clipped;
use tickscope_model::scenario::WorldSettings;
use tickscope_sqf::data::Heap;
use tickscope_sqf::{Marker, Value};

/// What an object, a group or a marker counts towards the memory limit, apart from its text and its lists.
const ENTITY_BYTES: usize = 512;

/// Ids are never reused, and maps are in the order of creation.
#[derive(Clone, Default)]
pub struct World {
    pub terrain: Terrain,
    pub calendar: Calendar,
    /// By lower-case name.
    pub markers: IndexMap<EcoString, MapMarker, FxBuildHasher>,
    objects: BTreeMap<ObjectId, Object>,
    groups: BTreeMap<GroupId, Group>,
    players: Vec<Player>,
    life: Life,
    objects_made: u32,
    groups_made: u32,
    /// Deleted in this frame. They become null in the next.
    doomed: Vec<ObjectId>,
    /// Bits by [`Side`]: whom each side has befriended or fallen out with since the start.
    changed_relations: [u16; Side::ALL.len()],
}

#[derive(Clone, Default)]
pub struct MapMarker {
    pub name: EcoString,
    /// Its height is above the ground.
    pub position: Point,
    pub size: [f64; 2],
    pub direction: f64,
    pub properties: Properties,
}

/// Values that scripts set and read back, and that nothing else depends on.
#[derive(Clone, Default)]
pub struct Properties(Vec<(&'static str, Value)>);

impl Properties {
    pub fn get(&self, name: &str) -> Option<Value> {
        self.0.iter().find(|(key, _)| *key == name).map(|(_, value)| *value)
    }

    pub fn set(&mut self, name: &'static str, value: Value) {
        self.0.retain(|(key, _)| *key != name);
        self.0.push((name, value));
    }

    fn mark(&self, marker: &mut Marker) {
        marker.mark_all(self.0.iter().map(|(_, value)| *value));
    }
}

impl World {
    /// Lays the ground, opens the sides and makes the players. Object 1 is `player`, and is null if there are none.
    pub fn populate(&mut self, heap: &mut Heap, settings: &WorldSettings, seed: u64) {
        self.terrain = Terrain::new(settings.terrain, seed);
        self.life.kill_rate = settings.kill_rate;
        for side in &Side::ALL[1..] {
            heap.handles.open((*side).into(), side.label().into());
        }
        for position in &settings.players {
            self.add_player(heap, *position, None);
        }
        self.objects_made = self.objects_made.max(1);
    }

    /// Whether something is left for the next frame to do.
    pub fn is_busy(&self) -> bool {
        !self.doomed.is_empty() || self.life.is_busy()
    }

    pub fn mark(&self, marker: &mut Marker) {
        for object in self.objects.values() {
            marker.count(object.bytes());
            object.properties.mark(marker);
            marker.mark_all(object.handlers.iter().filter_map(|handler| handler.code));
        }
        for group in self.groups.values() {
            marker.count(ENTITY_BYTES + 8 * group.known.len());
            group.properties.mark(marker);
        }
        for map_marker in self.markers.values() {
            marker.count(map_marker.bytes());
            map_marker.properties.mark(marker);
        }
    }
}

impl MapMarker {
    fn bytes(&self) -> usize {
        ENTITY_BYTES + 2 * self.name.len()
    }
}

/// Names are copied into labels and messages, so they are kept short.
pub fn shortened(text: &str) -> EcoString {
    clipped(text, 200).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn objects_count_towards_the_memory_limit() {
        let (mut world, mut heap, mut marker) = (World::default(), Heap::default(), Marker::default());
        for _ in 0..100 {
            world.add_object(&mut heap, Object::new(Class::guess("Thing".into()), [0.0; 3]));
        }
        world.mark(&mut marker);
        heap.collect(marker).unwrap();
        assert!(heap.bytes() >= 100 * ENTITY_BYTES);
    }
}
