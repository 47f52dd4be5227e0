//! Sides, groups, and what groups know.

use ecow::{EcoString, eco_format};

use super::{ENTITY_BYTES, ObjectId, Ownership, Properties, Route, Waypoint, World};
use tickscope_model::trace::network::MachineId;
use tickscope_sqf::data::Heap;
use tickscope_sqf::{Type, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Unknown,
    East,
    West,
    Independent,
    Civilian,
    Enemy,
    Friendly,
    Logic,
    Empty,
    AmbientLife,
}

impl Side {
    pub const ALL: [Self; 10] = {
        use Side::*;
        [Unknown, East, West, Independent, Civilian, Enemy, Friendly, Logic, Empty, AmbientLife]
    };

    pub fn of(value: Value) -> Self {
        Self::ALL.get(value.id() as usize).copied().filter(|_| value.is(Type::Side)).unwrap_or(Self::Unknown)
    }

    pub fn label(self) -> &'static str {
        ["UNKNOWN", "EAST", "WEST", "GUER", "CIV", "ENEMY", "FRIENDLY", "LOGIC", "EMPTY", "AMBIENT LIFE"][self as usize]
    }

    fn starts_hostile_to(self, other: Self) -> bool {
        use Side::*;
        matches!((self, other), (Enemy, _) | (_, Enemy) | (East, West | Independent) | (West | Independent, East))
    }
}

impl From<Side> for Value {
    fn from(side: Side) -> Self {
        Self::handle(Type::Side, side as u32)
    }
}

/// 0 is `grpNull`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct GroupId(pub u32);

impl From<GroupId> for Value {
    fn from(id: GroupId) -> Self {
        Self::handle(Type::Group, id.0)
    }
}

#[derive(Clone)]
pub struct Group {
    pub side: Side,
    pub name: EcoString,
    /// [`World::owner_of`] allows for a player who leads it.
    pub owner: Ownership,
    /// In the order that they joined.
    pub units: Vec<ObjectId>,
    pub chosen_leader: ObjectId,
    pub is_deleted_when_empty: bool,
    /// Targets that were revealed to it, each with a knowledge of up to 4.
    pub known: Vec<(ObjectId, f32)>,
    pub properties: Properties,
    pub route: Option<Route>,
}

impl Group {
    pub(super) fn bytes(&self) -> usize {
        let waypoints = self.route.as_ref().map_or(0, |route| route.waypoints.len());
        ENTITY_BYTES + 8 * self.known.len() + Waypoint::BYTES * waypoints + self.properties.bytes()
    }

    pub(super) fn label(&self) -> EcoString {
        eco_format!("{} {}", ["U", "O", "B", "R", "C", "E", "F", "L", "U", "A"][self.side as usize], self.name)
    }
}

impl World {
    pub fn add_group(&mut self, heap: &mut Heap, side: Side, owner: MachineId) -> GroupId {
        let owner = Ownership::of(owner);
        let name = eco_format!("Alpha {}-{}", self.groups_made / 6 + 1, self.groups_made % 6 + 1);
        self.groups_made += 1;
        let (id, (units, chosen_leader, known, properties)) = (GroupId(self.groups_made), Default::default());
        let group = Group {
            side,
            name,
            owner,
            units,
            chosen_leader,
            is_deleted_when_empty: false,
            known,
            properties,
            route: None,
        };
        heap.charge(ENTITY_BYTES);
        heap.handles.open(id.into(), group.label());
        self.groups.insert(id, group);
        id
    }

    pub fn group(&self, id: GroupId) -> Option<&Group> {
        self.groups.get(&id)
    }

    pub fn group_mut(&mut self, id: GroupId) -> Option<&mut Group> {
        self.groups.get_mut(&id)
    }

    pub fn groups(&self) -> impl ExactSizeIterator<Item = (GroupId, &Group)> {
        self.groups.iter().map(|(id, group)| (*id, group))
    }

    /// Does nothing to a group that has members.
    pub fn delete_group(&mut self, heap: &mut Heap, id: GroupId) {
        if self.members(id).next().is_none()
            && let Some(group) = self.groups.remove(&id)
        {
            heap.handles.close(id.into());
            self.gone.push(id.into());
            group.known.into_iter().for_each(|(target, _)| self.doubt_knowledge(target));
        }
    }

    /// The living units of a group.
    pub fn members(&self, id: GroupId) -> impl Iterator<Item = ObjectId> {
        let units = self.group(id).into_iter().flat_map(|group| group.units.iter().copied());
        units.filter(|unit| self.object(*unit).is_some_and(|unit| unit.is_alive()))
    }

    pub fn leader(&self, id: GroupId) -> ObjectId {
        let is_fit = |unit: &ObjectId| self.object(*unit).is_some_and(|unit| unit.is_alive() && unit.group == id);
        let chosen = self.group(id).map(|group| group.chosen_leader).filter(is_fit);
        chosen.or_else(|| self.members(id).next()).unwrap_or_default()
    }

    pub fn join(&mut self, heap: &mut Heap, unit: ObjectId, group: GroupId) {
        if self.group(group).is_none() || self.object(unit).is_none_or(|unit| unit.group == group) {
            return;
        }
        self.leave_group(heap, unit);
        self.objects.entry(unit).and_modify(|unit| unit.group = group);
        self.groups.entry(group).and_modify(|group| group.units.push(unit));
        self.relabel(heap, unit);
    }

    pub(super) fn leave_group(&mut self, heap: &mut Heap, unit: ObjectId) {
        let Some(id) = self.object_mut(unit).map(|unit| std::mem::take(&mut unit.group)) else { return };
        let Some(group) = self.group_mut(id) else { return };
        group.units.retain(|member| *member != unit);
        if group.is_deleted_when_empty {
            self.delete_group(heap, id);
        }
    }

    /// Knowledge only rises.
    pub fn reveal(&mut self, to: GroupId, target: ObjectId, knowledge: f32) {
        let exists = self.object(target).is_some();
        self.life.has_hunters |= self.object(target).is_some_and(|target| target.is_player);
        self.life.is_settled = false;
        let Some(group) = self.group_mut(to).filter(|_| exists && knowledge > 0.0) else { return };
        let (side, knowledge) = (group.side, knowledge.min(4.0));
        match group.known.iter_mut().find(|row| row.0 == target) {
            Some(row) => row.1 = row.1.max(knowledge),
            None => group.known.push((target, knowledge)),
        }
        if let Some(known) = self.objects.get_mut(&target).and_then(|target| target.known_to_sides.as_mut()) {
            known[side as usize] = known[side as usize].max(knowledge);
        }
    }

    pub fn forget_target(&mut self, id: GroupId, target: ObjectId) {
        self.group_mut(id).into_iter().for_each(|group| group.known.retain(|row| row.0 != target));
        self.doubt_knowledge(target);
    }

    fn doubt_knowledge(&mut self, target: ObjectId) {
        self.objects.entry(target).and_modify(|target| target.known_to_sides = None);
    }

    /// The best knowledge among a side's groups, and how many groups had to be asked. Each object remembers the
    /// answer, since every `reveal` wants it, and asking every group each time would make a crowd cost its square.
    pub fn side_knowledge(&mut self, side: Side, target: ObjectId) -> (f32, usize) {
        let Some(object) = self.objects.get_mut(&target) else { return (0.0, 0) };
        let asked = if object.known_to_sides.is_none() { self.groups.len() } else { 0 };
        let known = object.known_to_sides.get_or_insert_with(|| {
            let mut known = [0.0_f32; Side::ALL.len()];
            for group in self.groups.values() {
                let row = group.known.iter().find(|row| row.0 == target);
                known[group.side as usize] = known[group.side as usize].max(row.map_or(0.0, |row| row.1));
            }
            known
        });
        let is_own = self.groups.get(&object.group).is_some_and(|group| group.side == side);
        (if is_own { 4.0 } else { known[side as usize] }, asked)
    }

    pub fn knowledge(&self, id: GroupId, target: ObjectId) -> f32 {
        match (self.group(id), self.object(target)) {
            (Some(_), Some(object)) if object.group == id => 4.0,
            (Some(group), Some(_)) => group.known.iter().find(|row| row.0 == target).map_or(0.0, |row| row.1),
            _ => 0.0,
        }
    }

    pub fn is_hostile(&self, side: Side, to: Side) -> bool {
        side.starts_hostile_to(to) != (self.changed_relations[side as usize] >> to as u16 & 1 == 1)
    }

    pub fn set_hostile(&mut self, side: Side, to: Side, is_hostile: bool) {
        self.changed_relations[side as usize] ^= u16::from(self.is_hostile(side, to) != is_hostile) << to as u16;
    }
}
