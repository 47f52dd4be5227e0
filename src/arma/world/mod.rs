//! The small world: objects, groups and markers on a terrain. This is the model; `commands` shows it to scripts.

mod calendar;
mod class;
pub(super) mod commands;
mod events;
pub mod geometry;
mod groups;
mod objects;
mod terrain;

use std::collections::BTreeMap;

use ecow::EcoString;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::scenario::Machine;
use crate::sqf::data::Heap;
use crate::sqf::{Marker, Value};
pub use calendar::Calendar;
pub use class::Class;
use geometry::Point;
pub use groups::{Group, GroupId, Side};
pub use objects::{Object, ObjectId, Seat};
pub use terrain::Terrain;

const PLAYER_START: [f64; 2] = [1000.0, 1000.0];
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
    /// Opens the sides and makes the first player, who is object 1.
    pub fn populate(&mut self, heap: &mut Heap) {
        for side in &Side::ALL[1..] {
            heap.handles.open((*side).into(), side.label().into());
        }
        self.add_player(heap, "Player", PLAYER_START);
    }

    pub fn add_player(&mut self, heap: &mut Heap, name: &str, [x, y]: [f64; 2]) -> ObjectId {
        let group = self.add_group(heap, Side::West, Machine::Server);
        let body = Object::new(Class::unit("B_Soldier_F".into()), self.terrain.above_surface([x, y, 0.0]));
        let player = self.add_object(heap, Object { is_player: true, name: name.into(), ..body });
        self.join(heap, player, group);
        player
    }

    /// Whether something is left for the next frame to do.
    pub fn is_busy(&self) -> bool {
        !self.doomed.is_empty()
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
    text[..text.floor_char_boundary(200)].into()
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
