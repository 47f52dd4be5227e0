//! What makes a trigger's `this` true: who must be in its area, and how.

use std::ops::RangeInclusive;

use ecow::EcoString;

use crate::world::{Object, ObjectId, Side, World};

#[derive(Clone)]
pub struct Activation {
    /// Both as `triggerActivation` gives them.
    pub by: EcoString,
    pub kind: EcoString,
    pub repeats: bool,
    /// What `triggerAttachVehicle` has tied it to.
    pub attached: ObjectId,
}

/// What can be in an area, listed once for all the triggers of a frame. Triggers are objects too, so each would
/// otherwise go through all the others.
#[derive(Default)]
pub struct Entities {
    /// The world's newest object when they were listed. A trigger's statement may make more.
    listed_at: Option<ObjectId>,
    /// Each has only entities in it, so one search of the world finds them all.
    stretches: Vec<RangeInclusive<ObjectId>>,
}

impl Entities {
    fn of<'w>(&mut self, world: &'w World) -> impl Iterator<Item = (ObjectId, &'w Object)> {
        if self.listed_at != Some(world.newest_object()) {
            *self = Self::list(world);
        }
        self.stretches.iter().flat_map(|ids| world.objects_among(ids.clone()))
    }

    fn list(world: &World) -> Self {
        let (mut stretches, mut is_open) = (Vec::<RangeInclusive<ObjectId>>::new(), false);
        for (id, object) in world.objects() {
            let is_entity = object.extent.is_none() && object.class.is_entity();
            match stretches.last_mut() {
                Some(last) if is_entity && is_open => *last = *last.start()..=id,
                _ => stretches.extend(is_entity.then_some(id..=id)),
            }
            is_open = is_entity;
        }
        Self { listed_at: Some(world.newest_object()), stretches }
    }
}

impl Activation {
    pub fn new(by: &str, kind: &str, repeats: bool) -> Self {
        let [by, kind] =
            [if by.is_empty() { "NONE" } else { by }, kind].map(|word| EcoString::from(word).to_ascii_uppercase());
        Self { by, kind, repeats, attached: ObjectId(0) }
    }

    /// False for `NONE`, and for the radio, which nobody here uses.
    pub fn can_hold(&self) -> bool {
        side_named(&self.by).is_some()
            || matches!(&*self.by, "ANY" | "ANYPLAYER" | "VEHICLE" | "GROUP" | "LEADER" | "MEMBER" | "STATIC")
    }

    /// `this` and `thisList`. A unit in a vehicle is listed as that vehicle.
    pub fn test(&self, world: &World, trigger: ObjectId, entities: &mut Entities) -> (bool, Vec<ObjectId>) {
        let Some(area) = world.area_of(trigger).filter(|_| self.can_hold()) else { return (false, Vec::new()) };
        let is_body = |it: &Object| it.vehicle.is_none() && it.is_alive();
        let inside: Vec<_> = entities.of(world).filter(|(_, it)| is_body(it) && area.contains(it.position)).collect();
        let side = side_named(&self.by);
        let mut list: Vec<_> =
            inside.iter().filter(|(id, it)| self.admits(world, side, *id, it)).map(|(id, _)| *id).collect();
        // "WEST D" is "detected by the west".
        if let Some(watcher) = self.kind.strip_suffix(" D").and_then(side_named) {
            let is_known =
                |id: ObjectId| world.groups().any(|(group, it)| it.side == watcher && world.knowledge(group, id) > 0.0);
            list.retain(|id| is_known(*id));
        }
        let group = world.own_group(self.attached).unwrap_or_default();
        let is_present = match side {
            Some(side) if self.by.ends_with("SEIZED") => {
                !list.is_empty() && !inside.iter().any(|(id, _)| world.is_hostile(side, world.side_of(*id)))
            }
            _ if self.by == "GROUP" => {
                let is_listed = |unit| list.contains(&world.object(unit).and_then(|it| it.vehicle).unwrap_or(unit));
                !list.is_empty() && world.members(group).all(is_listed)
            }
            _ => !list.is_empty(),
        };
        (is_present != (self.kind == "NOT PRESENT"), list)
    }

    /// `side` is the one that `by` names.
    fn admits(&self, world: &World, side: Option<Side>, id: ObjectId, object: &Object) -> bool {
        let holds = |test: &dyn Fn(ObjectId) -> bool| test(id) || object.crew.iter().any(|(_, unit)| test(*unit));
        let group = || world.own_group(self.attached);
        match &*self.by {
            "ANY" => !object.class.is_logic(),
            "ANYPLAYER" => holds(&|unit| world.object(unit).is_some_and(|it| it.is_player && it.class.is_person())),
            "VEHICLE" | "STATIC" => holds(&|unit| unit == self.attached),
            "LEADER" => holds(&|unit| group().is_some_and(|group| world.leader(group) == unit)),
            "GROUP" | "MEMBER" => holds(&|unit| group().is_some_and(|group| world.own_group(unit) == Some(group))),
            _ => {
                let is_manned = object.class.is_person() || object.class.is_logic() || !object.crew.is_empty();
                is_manned && side == Some(world.side_of_object(object))
            }
        }
    }
}

/// The side that a word such as `WEST` or `WEST SEIZED` begins with.
fn side_named(words: &str) -> Option<Side> {
    let word = words.split(' ').next()?;
    [Side::West, Side::East, Side::Independent, Side::Civilian, Side::Logic]
        .into_iter()
        .find(|side| side.label() == word)
}
