//! Objects: making, moving, boarding, hurting and deleting them.

use std::ops::RangeInclusive;

use ecow::{EcoString, eco_format};

use super::geometry::{Area, Point};
use super::players::FIRST_SPARE_ID;
use super::{Class, ENTITY_BYTES, GroupId, Ownership, Properties, Seen, Side, World};
use crate::events::{ByEvent, HANDLER_BYTES};
use tickscope_base::source::Span;
use tickscope_model::trace::network::MachineId;
use tickscope_sqf::data::Heap;
use tickscope_sqf::{Parcel, Type, Value};

/// 0 is `objNull`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ObjectId(pub u32);

impl From<ObjectId> for Value {
    fn from(id: ObjectId) -> Self {
        Self::handle(Type::Object, id.0)
    }
}

/// In the order that `crew` lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Seat {
    Driver,
    Gunner,
    Commander,
    Cargo,
}

/// A trigger's area, about its object's place and direction. The fields are those of [`Area`].
#[derive(Clone, Copy)]
pub struct Extent {
    pub size: [f64; 2],
    pub is_rectangle: bool,
    pub height: Option<f64>,
}

#[derive(Clone)]
pub struct Object {
    pub class: Class,
    /// ASL. [`World::position`] allows for a vehicle.
    pub position: Point,
    pub direction: f64,
    pub velocity: Point,
    pub damage: f32,
    pub last_attacker: ObjectId,
    /// Present for a trigger.
    pub extent: Option<Extent>,
    pub synchronized: Vec<ObjectId>,
    /// For a player who has respawned: the unit that they began with.
    pub first_body: Option<ObjectId>,
    pub name: EcoString,
    pub variable_name: EcoString,
    /// [`World::owner_of`] allows for a leader or a driver.
    pub owner: Ownership,
    /// Present if it exists on one machine alone, as what `createVehicleLocal` makes does.
    pub only_on: Option<MachineId>,
    /// Whether it came with the map, and so is none of the mission's objects.
    pub is_of_map: bool,
    pub is_player: bool,
    pub is_hidden: Seen<bool>,
    pub is_simulated: Seen<bool>,
    pub is_captive: bool,
    /// `setDamage` and the `kill` action take no notice of it.
    pub is_damage_allowed: bool,
    pub is_deleted: bool,
    /// Whether it is deleted a while after it dies, as the units that a horde makes are.
    pub is_cleared_when_dead: bool,
    pub properties: Properties,
    /// Those of `addMPEventHandler`: their code, and where they were added.
    pub shared_handlers: ByEvent<(Parcel, Option<Span>)>,
    /// The best that any group of each side knows of it, by [`Side`]. `None` if that must be worked out again.
    pub known_to_sides: Option<[f32; Side::ALL.len()]>,
    /// Changed by [`World::join`].
    pub group: GroupId,
    /// Changed by [`World::board`] and [`World::dismount`], as is `crew`.
    pub vehicle: Option<ObjectId>,
    pub crew: Vec<(Seat, ObjectId)>,
}

impl Object {
    pub fn new(class: Class, position: Point, owner: MachineId) -> Self {
        Self {
            class,
            position,
            direction: 0.0,
            velocity: [0.0; 3],
            damage: 0.0,
            last_attacker: ObjectId(0),
            extent: None,
            synchronized: Vec::new(),
            first_body: None,
            name: EcoString::new(),
            variable_name: EcoString::new(),
            owner: Ownership::of(owner),
            only_on: None,
            is_of_map: false,
            is_player: false,
            is_hidden: Seen::new(false),
            is_simulated: Seen::new(true),
            is_captive: false,
            is_damage_allowed: true,
            is_deleted: false,
            is_cleared_when_dead: false,
            properties: Properties::default(),
            shared_handlers: ByEvent::default(),
            known_to_sides: Some(Default::default()),
            group: GroupId(0),
            vehicle: None,
            crew: Vec::new(),
        }
    }

    pub fn is_alive(&self) -> bool {
        self.damage < 1.0 && !self.is_deleted
    }

    /// Whether it is a living unit that is out on foot, with no player in control.
    pub(super) fn is_roaming(&self) -> bool {
        let is_active = *self.is_simulated.on(MachineId::SERVER) && !self.is_hidden.on(MachineId::SERVER);
        let is_present = self.is_alive() && is_active && self.vehicle.is_none();
        is_present && !self.is_player && self.class.is_person()
    }

    pub fn driver(&self) -> Option<ObjectId> {
        self.seated(Seat::Driver)
    }

    pub fn seated(&self, seat: Seat) -> Option<ObjectId> {
        self.crew.iter().take(4).find(|row| row.0 == seat).map(|row| row.1)
    }

    /// Who gives a vehicle its side and its name.
    pub fn chief(&self) -> Option<ObjectId> {
        [Seat::Commander, Seat::Gunner, Seat::Driver, Seat::Cargo].into_iter().find_map(|seat| self.seated(seat))
    }

    pub(super) fn bytes(&self) -> usize {
        let handlers = HANDLER_BYTES * self.shared_handlers.all().count();
        (ENTITY_BYTES + self.class.name.len() + handlers + 4 * self.synchronized.len())
            .saturating_add(self.properties.bytes())
    }
}

impl World {
    pub fn add_object(&mut self, heap: &mut Heap, object: Object) -> ObjectId {
        self.objects_made += 1;
        self.put_object(heap, ObjectId(self.objects_made), object)
    }

    pub(super) fn put_object(&mut self, heap: &mut Heap, id: ObjectId, object: Object) -> ObjectId {
        self.life.is_settled = false;
        heap.charge(object.bytes());
        self.objects.insert(id, object);
        self.relabel(heap, id);
        id
    }

    pub fn object(&self, id: ObjectId) -> Option<&Object> {
        self.objects.get(&id)
    }

    pub fn object_mut(&mut self, id: ObjectId) -> Option<&mut Object> {
        self.life.is_settled = false;
        self.objects.get_mut(&id)
    }

    /// Oldest first, without those that have been deleted or that only another machine has.
    pub fn objects(&self) -> impl Iterator<Item = (ObjectId, &Object)> {
        self.objects_among(ObjectId(0)..=ObjectId(u32::MAX))
    }

    pub fn objects_among(&self, ids: RangeInclusive<ObjectId>) -> impl Iterator<Item = (ObjectId, &Object)> {
        self.objects.range(ids).filter(|(_, object)| self.is_here(object)).map(|(id, object)| (*id, object))
    }

    pub fn newest_object(&self) -> ObjectId {
        ObjectId(self.objects_made)
    }

    /// Those made after `last` and up to `newest`. The players with spare ids were there before any other.
    pub fn made_between(&self, last: ObjectId, newest: ObjectId) -> Vec<ObjectId> {
        let spare = self.objects.range(ObjectId(FIRST_SPARE_ID)..).filter(|_| last.0 == 0 && newest.0 > 0);
        let made = self.objects.range(last..=newest).filter(|(id, _)| **id != last);
        spare.chain(made).filter(|(_, object)| self.is_here(object) && !object.is_of_map).map(|(id, _)| *id).collect()
    }

    fn is_here(&self, object: &Object) -> bool {
        !object.is_deleted && object.only_on.is_none_or(|only| only == self.viewer)
    }

    /// `None` for anything but a trigger.
    pub fn area_of(&self, trigger: ObjectId) -> Option<Area> {
        let object = self.object(trigger)?;
        let Extent { size, is_rectangle, height } = object.extent?;
        Some(Area { centre: object.position, size, direction: object.direction, is_rectangle, height })
    }

    /// A link always has both directions.
    pub fn synchronize(&mut self, one: ObjectId, other: ObjectId, is_linked: bool) {
        let is_linked = is_linked && self.object(one).and(self.object(other)).is_some();
        for (from, to) in [(one, other), (other, one)] {
            if let Some(object) = self.objects.get_mut(&from) {
                object.synchronized.retain(|id| *id != to);
                object.synchronized.extend(is_linked.then_some(to));
            }
        }
    }

    pub fn object_count(&self) -> usize {
        self.objects.len()
    }

    /// ASL. A passenger is where the vehicle is.
    pub fn position(&self, object: &Object) -> Point {
        object.vehicle.and_then(|vehicle| self.object(vehicle)).unwrap_or(object).position
    }

    /// The one who speaks for an object: a vehicle's chief, or else the object itself.
    pub fn spokesman(&self, id: ObjectId) -> Option<&Object> {
        self.spokesman_of(self.object(id)?)
    }

    fn spokesman_of<'a>(&'a self, object: &'a Object) -> Option<&'a Object> {
        object.chief().map_or(Some(object), |chief| self.object(chief))
    }

    pub fn side_of(&self, id: ObjectId) -> Side {
        self.object(id).map_or(Side::Unknown, |object| self.side_of_object(object))
    }

    pub fn side_of_object(&self, object: &Object) -> Side {
        match self.spokesman_of(object) {
            None => Side::Unknown,
            Some(object) if object.class.is_logic() => Side::Logic,
            Some(object) if object.is_captive || !object.is_alive() => Side::Civilian,
            Some(object) => self.group(object.group).map_or(Side::Civilian, |group| group.side),
        }
    }

    /// Says whether that killed it. The dead stay dead.
    pub fn set_damage(&mut self, id: ObjectId, damage: f32, attacker: ObjectId) -> bool {
        if damage >= 1.0 {
            self.settle_owner(id);
        }
        let Some(object) = self.object_mut(id).filter(|object| object.is_alive()) else { return false };
        object.damage = if damage > 0.0 { damage.min(1.0) } else { 0.0 };
        object.last_attacker = attacker;
        let has_died = !object.is_alive();
        if has_died && object.is_cleared_when_dead {
            self.life.clear_later(id);
        }
        has_died
    }

    /// Those aboard die with their vehicle. Gives the ones that it killed.
    pub fn kill_crew(&mut self, vehicle: ObjectId, attacker: ObjectId) -> Vec<ObjectId> {
        let mut crew: Vec<_> = self.object(vehicle).iter().flat_map(|it| &it.crew).map(|row| row.1).collect();
        crew.retain(|unit| self.object(*unit).is_some_and(|it| it.is_damage_allowed));
        crew.retain(|unit| self.set_damage(*unit, 1.0, attacker));
        crew
    }

    /// Says whether the seat was free and the unit could take it.
    pub fn board(&mut self, unit: ObjectId, vehicle: ObjectId, seat: Seat) -> bool {
        let can_board = self.object(unit).is_some_and(|unit| unit.class.is_person() && unit.vehicle.is_none());
        let is_free = |it: &&mut Object| !it.class.is_person() && (seat == Seat::Cargo || it.seated(seat).is_none());
        let Some(carrier) = self.object_mut(vehicle).filter(is_free).filter(|_| can_board) else { return false };
        carrier.crew.insert(carrier.crew.partition_point(|row| row.0 <= seat), (seat, unit));
        self.objects.entry(unit).and_modify(|unit| unit.vehicle = Some(vehicle));
        true
    }

    pub fn dismount(&mut self, unit: ObjectId) {
        let Some(vehicle) = self.object_mut(unit).and_then(|unit| unit.vehicle.take()) else { return };
        self.settle_owner(vehicle);
        let Some(carrier) = self.object_mut(vehicle) else { return };
        carrier.crew.retain(|row| row.1 != unit);
        let position = carrier.position;
        self.objects.entry(unit).and_modify(|unit| unit.position = position);
    }

    /// It leaves its group and every search now, and becomes null in the next frame. A player cannot be deleted.
    pub fn delete(&mut self, heap: &mut Heap, id: ObjectId) {
        if let Some(object) = self.object_mut(id).filter(|object| !object.is_player && !object.is_deleted) {
            object.is_deleted = true;
            self.doomed.push((self.viewer, id));
            self.leave_group(heap, id);
        }
    }

    /// What a machine has deleted since it last asked.
    pub fn take_doomed(&mut self, machine: MachineId) -> Vec<ObjectId> {
        self.doomed.extract_if(.., |(deleter, _)| *deleter == machine).map(|(_, id)| id).collect()
    }

    /// Makes it null, and gives the machines that have handlers on it.
    pub fn remove(&mut self, heap: &mut Heap, id: ObjectId) -> Vec<MachineId> {
        self.dismount(id);
        self.leave_group(heap, id);
        heap.handles.close(id.into());
        let Some(object) = self.objects.remove(&id) else { return Vec::new() };
        self.gone.push(id.into());
        for (_, unit) in object.crew {
            self.objects.entry(unit).and_modify(|unit| (unit.vehicle, unit.position) = (None, object.position));
        }
        object.owner.into_watchers()
    }

    /// Settles what `str` prints for it. A unit that has just joined is the last of its group.
    pub(super) fn relabel(&self, heap: &mut Heap, id: ObjectId) {
        let Some(object) = self.object(id) else { return };
        let label = match self.group(object.group) {
            _ if !object.variable_name.is_empty() => object.variable_name.clone(),
            Some(group) => {
                let number = group.units.iter().rposition(|unit| *unit == id).unwrap_or(0) + 1;
                let player = if object.is_player { eco_format!(" ({})", object.name) } else { EcoString::new() };
                eco_format!("{}:{number}{player}", group.label())
            }
            None => eco_format!("{}: {}", id.0, object.class.name),
        };
        heap.handles.open(id.into(), label);
    }
}
