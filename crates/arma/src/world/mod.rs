//! The small world: objects, groups and markers on a terrain. This is the model; `commands` shows it to scripts.
//!
//! All machines share it, so it holds nothing that points into a heap. A command with a global effect changes it at once.

mod calendar;
mod class;
pub(super) mod commands;
pub mod geometry;
mod groups;
mod life;
mod objects;
mod owners;
mod players;
mod seen;
mod terrain;
pub mod towns;
mod waypoints;

use std::collections::BTreeMap;

use ecow::EcoString;

use crate::ordered::Ordered;
pub use calendar::Calendar;
pub use class::Class;
use geometry::Point;
pub use groups::{Group, GroupId, Side};
use life::Life;
pub use objects::{Extent, Object, ObjectId, Seat};
use owners::Ownership;
pub use players::Player;
pub use seen::Seen;
pub use terrain::Terrain;
use tickscope_base::limits::clipped;
use tickscope_model::scenario::WorldSettings;
use tickscope_model::trace::network::MachineId;
use tickscope_sqf::data::Heap;
use tickscope_sqf::{Parcel, Value};
use waypoints::{Route, Travel};
pub use waypoints::{Waypoint, WaypointStatement};

/// What an object, a group or a marker counts towards the memory limit, apart from its text and its lists.
const ENTITY_BYTES: usize = 512;

/// Ids are never reused, and maps are in the order of creation.
#[derive(Clone, Default)]
pub struct World {
    pub(crate) game_classes: crate::config::GameClasses,
    /// The machine whose frame is running.
    pub viewer: MachineId,
    pub terrain: Terrain,
    pub towns: std::rc::Rc<[Point]>,
    pub calendar: Calendar,
    /// By lower-case name. A machine that does not have one sees `None`.
    pub markers: Ordered<EcoString, Seen<Option<MapMarker>>>,
    /// The object or group that each of the editor's entities has become, or nil.
    pub placed: Vec<Value>,
    objects: BTreeMap<ObjectId, Object>,
    groups: BTreeMap<GroupId, Group>,
    players: Vec<Player>,
    life: Life,
    travel: Travel,
    objects_made: u32,
    groups_made: u32,
    /// Each becomes null in the next frame of the machine that deleted it.
    doomed: Vec<(MachineId, ObjectId)>,
    /// The objects and groups that have become null, until the network has forgotten them too.
    gone: Vec<Value>,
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
pub struct Properties(Vec<(&'static str, Parcel)>);

impl Properties {
    pub fn get(&self, name: &str) -> Option<&Parcel> {
        self.0.iter().find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    pub fn set(&mut self, name: &'static str, value: Parcel) {
        self.0.retain(|(key, _)| *key != name);
        self.0.push((name, value));
    }

    fn bytes(&self) -> usize {
        self.0.iter().map(|(_, value)| value.bytes()).fold(0, usize::saturating_add)
    }
}

impl World {
    /// Lays the ground and opens the sides.
    pub fn lay_out(&mut self, heap: &mut Heap, settings: &WorldSettings, seed: u64) {
        self.terrain = Terrain::new(settings.terrain, seed);
        self.life.kill_rate = settings.kill_rate;
        for side in &Side::ALL[1..] {
            heap.handles.open((*side).into(), side.label().into());
        }
        // Id 1 is the first player's, and stays unused if there is none.
        self.objects_made = u32::from(settings.players.is_empty());
    }

    /// Whether something is left for the next frame to do.
    pub fn is_busy(&self) -> bool {
        !self.doomed.is_empty() || self.life.is_busy() || self.travel.is_busy()
    }

    pub fn take_gone(&mut self) -> Vec<Value> {
        std::mem::take(&mut self.gone)
    }

    /// What it counts towards the memory limit.
    pub fn bytes(&self) -> usize {
        let groups = self.groups.values().map(Group::bytes);
        let markers = self.markers.values().flat_map(Seen::versions).flatten().map(MapMarker::bytes);
        self.objects.values().map(Object::bytes).chain(groups).chain(markers).fold(0, usize::saturating_add)
    }
}

impl MapMarker {
    fn bytes(&self) -> usize {
        (ENTITY_BYTES + 2 * self.name.len()).saturating_add(self.properties.bytes())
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
        let (mut world, mut heap) = (World::default(), Heap::default());
        for _ in 0..100 {
            world.add_object(&mut heap, Object::new(Class::guess("Thing".into()), [0.0; 3], MachineId::SERVER));
        }
        assert!(heap.bytes().min(world.bytes()) >= 100 * ENTITY_BYTES);
    }
}
