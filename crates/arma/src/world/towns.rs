//! Towns. We have no real map, so they stand where the editor marks a location, and where the seed lays out a few
//! more. Their numbers count from 1.

use std::rc::Rc;

use ecow::{EcoString, eco_format};

use super::geometry::Point;
use super::{Class, Object, World};
use tickscope_model::trace::network::MachineId;
use tickscope_sqf::data::Heap;

/// Of each town, in metres.
pub const HALF_WIDTH: f64 = 200.0;
const KINDS: [&str; 3] = ["NameCityCapital", "NameCity", "NameVillage"];
pub const ROAD: &str = "Road";
const HOUSE: &str = "Land_House_F";
/// Each with its metres east and north of the town's middle.
const BUILDINGS: [(&str, [f64; 2]); 6] = [
    (HOUSE, [-20.0, 15.0]),
    (HOUSE, [25.0, 20.0]),
    (HOUSE, [35.0, -30.0]),
    (HOUSE, [-45.0, -40.0]),
    (ROAD, [-15.0, 0.0]),
    (ROAD, [15.0, 0.0]),
];

/// The first is the capital, and every third after it a city.
pub fn kind_of(number: u32) -> &'static str {
    KINDS[if number == 1 { 0 } else { 1 + usize::from(number % 3 != 1) }]
}

pub fn name_of(number: u32) -> EcoString {
    eco_format!("Town {number}")
}

impl World {
    pub fn town(&self, number: u32) -> Option<Point> {
        self.towns.get((number as usize).wrapping_sub(1)).copied()
    }

    /// Missions count a town's houses to size it, and search its houses and roads for places to spawn.
    pub fn build_towns(&mut self, heap: &mut Heap) {
        for &[x, y, _] in &*Rc::clone(&self.towns) {
            for (class, [east, north]) in BUILDINGS {
                let at = self.terrain.above_surface([x + east, y + north, 0.0]);
                let building = Object::new(Class::guess(class.into()), at, MachineId::SERVER);
                self.add_object(heap, Object { is_of_map: true, ..building });
            }
        }
    }
}
