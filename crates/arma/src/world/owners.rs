//! Which machine an object or a group is local to.

use super::{GroupId, ObjectId, World};
use tickscope_model::trace::network::MachineId;
use tickscope_sqf::{Type, Value};

/// The machine that an object or a group was made on, or was last handed to.
#[derive(Clone, Default)]
pub struct Ownership {
    pub machine: MachineId,
    /// The machine that it has been sent to, until it arrives there.
    heir: Option<MachineId>,
    /// The machines that have handlers on it, and so must hear of its events.
    watchers: Vec<MachineId>,
}

impl Ownership {
    pub fn of(machine: MachineId) -> Self {
        Self { machine, ..Self::default() }
    }

    pub(super) fn into_watchers(self) -> Vec<MachineId> {
        self.watchers
    }
}

impl World {
    /// A player's unit is local to that player, a unit to its leader's machine, and a vehicle to its driver's.
    /// `None` for a null, and for anything but an object or a group.
    pub fn owner_of(&self, thing: Value) -> Option<MachineId> {
        self.deciding(thing).map(|ownership| ownership.machine)
    }

    /// As [`World::owner_of`], once the handover that is under way has arrived.
    pub fn next_owner_of(&self, thing: Value) -> Option<MachineId> {
        self.deciding(thing).map(|ownership| ownership.heir.unwrap_or(ownership.machine))
    }

    /// Whether it is an object or a group that every machine knows.
    pub fn is_shared(&self, thing: Value) -> bool {
        match thing.kind() {
            Type::Object => self.object(ObjectId(thing.id())).is_some_and(|object| object.only_on.is_none()),
            _ => self.ownership(thing).is_some(),
        }
    }

    pub fn own_group(&self, unit: ObjectId) -> Option<GroupId> {
        self.object(unit).map(|unit| unit.group).filter(|group| self.group(*group).is_some())
    }

    pub fn is_led_by_player(&self, group: GroupId) -> bool {
        self.object(self.leader(group)).is_some_and(|leader| leader.is_player)
    }

    /// Notes a handover that is about to be sent, and says whether one is needed.
    pub fn promise(&mut self, thing: Value, heir: MachineId) -> bool {
        let ownership = self.ownership_mut(thing).filter(|it| it.heir.unwrap_or(it.machine) != heir);
        ownership.map(|ownership| ownership.heir = Some(heir)).is_some()
    }

    /// Gives the former owner.
    pub fn transfer(&mut self, thing: Value, heir: MachineId) -> Option<MachineId> {
        let ownership = self.ownership_mut(thing)?;
        ownership.heir.take_if(|promised| *promised == heir);
        Some(std::mem::replace(&mut ownership.machine, heir))
    }

    /// An object, or a group with the units that go with it and the vehicles that they drive.
    pub fn with_members(&self, thing: Value) -> Vec<Value> {
        let mut all = vec![thing];
        for unit in self.members(if thing.is(Type::Group) { GroupId(thing.id()) } else { GroupId(0) }) {
            let Some(body) = self.object(unit).filter(|body| !body.is_player) else { continue };
            let driven = body.vehicle.filter(|it| self.object(*it).is_some_and(|it| it.driver() == Some(unit)));
            all.extend([unit].into_iter().chain(driven).map(Value::from));
        }
        all
    }

    pub fn watch(&mut self, thing: Value, machine: MachineId) {
        if let Some(ownership) = self.ownership_mut(thing).filter(|it| !it.watchers.contains(&machine)) {
            ownership.watchers.push(machine);
        }
    }

    pub fn is_watched_by(&self, thing: Value, machine: MachineId) -> bool {
        self.ownership(thing).is_some_and(|ownership| ownership.watchers.contains(&machine))
    }

    /// Gives the server all that was local to a machine that has left, and lists it.
    pub fn inherit_from(&mut self, leaver: MachineId) -> Vec<Value> {
        let groups = self.groups.keys().map(|id| Value::from(*id));
        let shared = self.objects.iter().filter(|(_, it)| it.only_on.is_none()).map(|(id, _)| Value::from(*id));
        let inherited: Vec<_> = groups.chain(shared).filter(|thing| self.owner_of(*thing) == Some(leaver)).collect();
        let groups = self.groups.values_mut().map(|group| &mut group.owner);
        for ownership in groups.chain(self.objects.values_mut().map(|object| &mut object.owner)) {
            ownership.heir.take_if(|heir| *heir == leaver);
            ownership.machine = if ownership.machine == leaver { MachineId::SERVER } else { ownership.machine };
        }
        self.objects.retain(|_, object| object.only_on != Some(leaver));
        for (machine, _) in self.doomed.iter_mut().filter(|(machine, _)| *machine == leaver) {
            *machine = MachineId::SERVER;
        }
        inherited
    }

    /// The ownership that settles where something is local, which may be its leader's or its driver's.
    fn deciding(&self, thing: Value) -> Option<&Ownership> {
        let group = if thing.is(Type::Object) {
            let object = self.object(ObjectId(thing.id()))?;
            let unit = object.driver().and_then(|driver| self.object(driver)).unwrap_or(object);
            if unit.is_player || !unit.is_alive() || self.group(unit.group).is_none() {
                return Some(&unit.owner);
            }
            unit.group
        } else {
            GroupId(thing.is(Type::Group).then(|| thing.id())?)
        };
        match self.object(self.leader(group)) {
            Some(leader) if leader.is_player => Some(&leader.owner),
            _ => Some(&self.group(group)?.owner),
        }
    }

    fn ownership(&self, thing: Value) -> Option<&Ownership> {
        match thing.kind() {
            Type::Object => Some(&self.object(ObjectId(thing.id()))?.owner),
            Type::Group => Some(&self.group(GroupId(thing.id()))?.owner),
            _ => None,
        }
    }

    fn ownership_mut(&mut self, thing: Value) -> Option<&mut Ownership> {
        match thing.kind() {
            Type::Object => Some(&mut self.objects.get_mut(&ObjectId(thing.id()))?.owner),
            Type::Group => Some(&mut self.group_mut(GroupId(thing.id()))?.owner),
            _ => None,
        }
    }

    /// Leaves an object with the machine that has it now, before it loses the leader or the driver that decides that.
    pub(super) fn settle_owner(&mut self, id: ObjectId) {
        if let Some((machine, object)) = self.owner_of(id.into()).zip(self.objects.get_mut(&id)) {
            object.owner.machine = machine;
        }
    }
}
