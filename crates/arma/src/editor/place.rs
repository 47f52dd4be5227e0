//! Puts the editor's entities in the world, which the server does before anything runs, and gives out its slots.

use std::rc::Rc;

use super::{EditorFile, Entity, Kind, Slot};
use crate::game::Game;
use crate::world::geometry::Point;
use crate::world::{Class, GroupId, Object, ObjectId, Seat, Seen, Terrain};
use tickscope_model::scenario::{TerrainKind, WorldSettings};
use tickscope_model::trace::network::MachineId;
use tickscope_sqf::data::Heap;
use tickscope_sqf::{Type, Value};

const MOST_MARKED_TOWNS: usize = 100;

impl EditorFile {
    /// The ground that the mission will have.
    pub fn terrain(&self, settings: &WorldSettings, seed: u64) -> Terrain {
        let chosen = Terrain::new(settings.terrain, seed);
        self.widened(chosen, settings).unwrap_or(chosen)
    }

    /// Authors put the editor's location logics on the real map's towns.
    pub fn towns(&self, terrain: Terrain) -> Rc<[Point]> {
        let marks_town =
            |it: &&Entity| ["LocationCity", "LocationVillage"].iter().any(|kind| it.class.starts_with(kind));
        let marked = self.entities.iter().filter(marks_town).take(MOST_MARKED_TOWNS);
        terrain.towns().chain(marked.map(|it| [it.position[0], it.position[1], 0.0])).collect()
    }

    /// Our island is no map that a real mission was made for. This is the land for one that lies beyond it.
    fn widened(&self, terrain: Terrain, settings: &WorldSettings) -> Option<Terrain> {
        let places = || self.entities.iter().filter(|it| !matches!(it.kind, Kind::Group(_))).map(|it| it.position);
        let is_beyond = settings.terrain == TerrainKind::Island && places().any(|[x, y, _]| terrain.is_water([x, y]));
        is_beyond.then(|| terrain.widened(places()))
    }
}

impl Game {
    pub fn place_editor_entities(&mut self, heap: &mut Heap) {
        let editor = Rc::clone(&self.editor);
        let widened = editor.widened(self.world.terrain, &self.settings.world);
        self.world.terrain = widened.unwrap_or(self.world.terrain);
        self.world.towns = editor.towns(self.world.terrain);
        self.world.placed = vec![Value::NIL; editor.entities.len()];
        for (index, entity) in editor.entities.iter().enumerate() {
            let is_absent = match entity.kind {
                Kind::Object { slot: Some(slot), .. } => slot >= Slot::Headless || !editor.has_slot_ai,
                _ => false,
            };
            if !is_absent {
                self.place(heap, index, entity);
            }
        }
        editor.crews.iter().for_each(|crew| self.seat(*crew));
        for ends in &editor.links {
            let [one, other] = ends.map(|end| self.placed_object(end));
            self.world.synchronize(one, other, true);
        }
        if widened.is_some() {
            self.world.build_towns(heap);
        }
    }

    /// The unit of the first slot of a kind that nobody has. If there was none until now, its entity comes with it.
    pub fn free_slot(&mut self, heap: &mut Heap, wanted: Slot) -> Option<(Option<usize>, ObjectId)> {
        let editor = Rc::clone(&self.editor);
        let is_free = |index: usize| match self.world.object(self.placed_object(index)) {
            Some(unit) => !unit.is_player && unit.is_alive(),
            None => self.world.placed[index].is(Type::Nil),
        };
        let slots = editor.entities.iter().enumerate().filter_map(|(index, entity)| match entity.kind {
            Kind::Object { slot: Some(slot), .. } if slot.max(Slot::Player) == wanted.max(Slot::Player) => {
                Some((slot, index))
            }
            _ => None,
        });
        let (_, index) = slots.filter(|(_, index)| is_free(*index)).min()?;
        let is_new = self.world.placed[index].is(Type::Nil);
        if is_new {
            self.place(heap, index, &editor.entities[index]);
            editor.crews.iter().filter(|crew| crew.0 == index).for_each(|crew| self.seat(*crew));
        }
        Some((is_new.then_some(index), self.placed_object(index)))
    }

    pub(super) fn placed_object(&self, entity: usize) -> ObjectId {
        crate::world::commands::id(self.world.placed[entity])
    }

    fn seat(&mut self, (unit, vehicle, seat): (usize, usize, Seat)) {
        let (unit, vehicle) = (self.placed_object(unit), self.placed_object(vehicle));
        // A vehicle may have more turrets than the one gunner's seat that ours have.
        _ = self.world.board(unit, vehicle, seat) || self.world.board(unit, vehicle, Seat::Cargo);
    }

    fn place(&mut self, heap: &mut Heap, index: usize, entity: &Entity) {
        let world = &mut self.world;
        let group = GroupId(entity.group.map_or(0, |group| world.placed[group].id()));
        let object = |class| Object {
            direction: entity.direction,
            variable_name: entity.name.clone(),
            ..Object::new(class, world.terrain.above_surface(entity.position), MachineId::SERVER)
        };
        world.placed[index] = match &entity.kind {
            Kind::Group(side) => world.add_group(heap, *side, MachineId::SERVER).into(),
            Kind::Object { damage, is_logic, .. } => {
                let classify = match entity.group {
                    _ if *is_logic => Class::logic,
                    Some(_) => Class::unit,
                    None => Class::guess,
                };
                let body = Object { damage: damage.clamp(0.0, 1.0), ..object(classify(entity.class.clone())) };
                let id = world.add_object(heap, body);
                world.join(heap, id, group);
                id.into()
            }
            Kind::Trigger { extent, .. } => {
                let body = Object { extent: Some(*extent), ..object(Class::guess("EmptyDetector".into())) };
                world.add_object(heap, body).into()
            }
            Kind::Marker(marker) => {
                world.markers.push(marker.name.to_ascii_lowercase(), Seen::new(Some(marker.clone())));
                Value::NIL
            }
            Kind::Waypoint(waypoint) => {
                world.add_waypoint(group, waypoint.clone(), None);
                Value::NIL
            }
        };
    }
}
