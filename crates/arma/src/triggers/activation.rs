//! What makes a trigger's `this` true: who must be in its area, and how.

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
    ids: Vec<ObjectId>,
}

impl Entities {
    fn of<'w>(&mut self, world: &'w World) -> impl Iterator<Item = (ObjectId, &'w Object)> {
        if self.listed_at.replace(world.newest_object()) != self.listed_at {
            let entities = world.objects().filter(|(_, it)| it.extent.is_none() && it.class.is_entity());
            self.ids = entities.map(|(id, _)| id).collect();
        }
        self.ids.iter().filter_map(|id| Some((*id, world.object(*id)?)))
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
        let is_body = |it: &Object| it.vehicle.is_none() && it.is_alive() && !it.is_deleted;
        let inside: Vec<_> = entities.of(world).filter(|(_, it)| is_body(it) && area.contains(it.position)).collect();
        let mut list: Vec<_> =
            inside.iter().filter(|(id, it)| self.admits(world, *id, it)).map(|(id, _)| *id).collect();
        // "WEST D" is "detected by the west".
        if let Some(watcher) = self.kind.strip_suffix(" D").and_then(side_named) {
            let is_known =
                |id: ObjectId| world.groups().any(|(group, it)| it.side == watcher && world.knowledge(group, id) > 0.0);
            list.retain(|id| is_known(*id));
        }
        let group = world.own_group(self.attached).unwrap_or_default();
        let is_present = match side_named(&self.by) {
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

    fn admits(&self, world: &World, id: ObjectId, object: &Object) -> bool {
        let holds = |test: &dyn Fn(ObjectId) -> bool| test(id) || object.crew.iter().any(|(_, unit)| test(*unit));
        let group = world.own_group(self.attached);
        match &*self.by {
            "ANY" => !object.class.is_logic(),
            "ANYPLAYER" => holds(&|unit| world.object(unit).is_some_and(|it| it.is_player && it.class.is_person())),
            "VEHICLE" | "STATIC" => holds(&|unit| unit == self.attached),
            "LEADER" => holds(&|unit| group.is_some_and(|group| world.leader(group) == unit)),
            "GROUP" | "MEMBER" => holds(&|unit| group.is_some() && world.own_group(unit) == group),
            by => {
                let is_manned = object.class.is_person() || object.class.is_logic() || !object.crew.is_empty();
                is_manned && side_named(by) == Some(world.side_of(id))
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
