//! The players, and what a person can make them do.

use ecow::{EcoString, eco_format};

use super::geometry::Point;
use super::{Class, GroupId, Object, ObjectId, Side, World};
use crate::machine::Machine;
use crate::role::Role;
use tickscope_base::clock::Nanos;
use tickscope_base::diagnostic::Diagnostic;
use tickscope_model::scenario::MachineName;
use tickscope_model::trace::network::MachineId;
use tickscope_sqf::data::Heap;

/// Actions name units by id. The units of headless clients, and of clients that a scenario only names, take theirs from
/// here up, so that adding such a machine changes no other id.
pub(super) const FIRST_SPARE_ID: u32 = 1 << 30;

#[derive(Clone, Copy)]
pub struct Player {
    pub id: ObjectId,
    /// Game time. Absent for one who was there from the start.
    pub joined_at: Option<Nanos>,
    /// Kills that the kill rate has earned, and that are still to be made.
    pub(super) kills_due: f64,
}

impl World {
    /// Each has a group of their own, on the west side. `is_listed` is false for one that the scenario only names.
    pub fn add_player(
        &mut self,
        heap: &mut Heap,
        [x, y]: [f64; 2],
        machine: MachineId,
        joined_at: Option<Nanos>,
        is_listed: bool,
    ) -> ObjectId {
        let name = self.next_player_name();
        let group = self.add_group(heap, Side::West, machine);
        let body = Object::new(Class::unit("B_Soldier_F".into()), self.terrain.above_surface([x, y, 0.0]), machine);
        let body = Object { is_player: true, name, ..body };
        let id = if is_listed { self.add_object(heap, body) } else { self.put_object(heap, spare_id(machine), body) };
        self.join(heap, id, group);
        self.players.push(Player { id, joined_at, kills_due: 0.0 });
        id
    }

    /// A headless client's `player`: a game logic, which `allPlayers` lists.
    pub fn add_virtual_player(&mut self, heap: &mut Heap, number: u32, machine: MachineId) -> ObjectId {
        let body = Object::new(Class::guess("HeadlessClient_F".into()), [0.0; 3], machine);
        self.put_object(heap, spare_id(machine), Object { is_player: true, name: headless_name(number), ..body })
    }

    /// A player, or the headless client with this number, takes over a unit that the editor placed.
    pub fn take_slot(&mut self, heap: &mut Heap, unit: ObjectId, role: &Role, joined_at: Option<Nanos>) {
        let name = match role.name {
            MachineName::Headless(number) => headless_name(number),
            _ => {
                let name = self.next_player_name();
                // Actions count players by their place in the list, so one who has left this slot keeps theirs.
                self.players.iter_mut().filter(|it| it.id == unit).for_each(|former| former.id = ObjectId(0));
                self.players.push(Player { id: unit, joined_at, kills_due: 0.0 });
                name
            }
        };
        self.transfer(unit.into(), role.id);
        if let Some(body) = self.object_mut(unit) {
            (body.is_player, body.name) = (true, name);
        }
        self.relabel(heap, unit);
    }

    /// Gives a dead player a new body, at `base` or else where the old one lies.
    pub fn respawn(&mut self, heap: &mut Heap, old: ObjectId, base: Option<Point>) -> Option<ObjectId> {
        self.dismount(old);
        let terrain = self.terrain;
        let corpse = self.object_mut(old)?;
        let (group, position) = (corpse.group, base.map_or(corpse.position, |base| terrain.above_surface(base)));
        let first_body = corpse.first_body.or(Some(old));
        let body = Object { damage: 0.0, is_deleted: false, group: GroupId(0), position, first_body, ..corpse.clone() };
        (corpse.is_player, corpse.variable_name, corpse.shared_handlers) = Default::default();
        let new = self.add_object(heap, body);
        self.join(heap, new, group);
        // The first of a group leads it, and a respawn does not change who that is.
        if let Some(group) = self.group_mut(group) {
            group.units.retain(|unit| *unit != new);
            group.units.iter_mut().filter(|unit| **unit == old).for_each(|unit| *unit = new);
            if group.chosen_leader == old {
                group.chosen_leader = new;
            }
        }
        self.object_mut(old)?.group = GroupId(0);
        [old, new].into_iter().for_each(|id| self.relabel(heap, id));
        self.players.iter_mut().filter(|player| player.id == old).for_each(|player| player.id = new);
        self.placed.iter_mut().filter(|placed| **placed == old.into()).for_each(|placed| *placed = new.into());
        Some(new)
    }

    /// What `getPlayerUID` gives.
    pub fn player_uid(&self, unit: ObjectId) -> EcoString {
        eco_format!("{:017}", self.object(unit).and_then(|body| body.first_body).unwrap_or(unit).0)
    }

    fn next_player_name(&self) -> EcoString {
        if self.players.is_empty() { "Player".into() } else { eco_format!("Player {}", self.players.len() + 1) }
    }

    /// The unit of a player who has left is an ordinary one from then on.
    pub fn retire_player(&mut self, unit: ObjectId) {
        self.object_mut(unit).into_iter().for_each(|unit| unit.is_player = false);
    }

    /// Those who are connected, in the order that they joined, living or dead, each with their body.
    pub fn players(&self) -> impl Iterator<Item = (Player, &Object)> {
        self.players.iter().filter_map(|player| Some((*player, self.object(player.id).filter(|it| it.is_player)?)))
    }
}

fn headless_name(number: u32) -> EcoString {
    if number == 1 { "headlessclient".into() } else { eco_format!("headlessclient ({number})") }
}

fn spare_id(machine: MachineId) -> ObjectId {
    ObjectId(FIRST_SPARE_ID + u32::from(machine.0))
}

impl Machine {
    /// Players count from 1.
    pub(crate) fn move_player(&mut self, number: u32, [x, y]: [f64; 2]) {
        let world = &mut self.game.world;
        let Some(&Player { id, .. }) = world.players.get((number as usize).wrapping_sub(1)) else {
            return self.refuse_action(eco_format!("There is no player {number} to move"));
        };
        let position = world.terrain.above_surface([x, y, 0.0]);
        world.dismount(id);
        if let Some(body) = world.object_mut(id) {
            body.position = position;
        }
    }

    pub(crate) fn kill_unit(&mut self, id: u32) {
        if self.game.world.object(ObjectId(id)).is_some_and(|unit| unit.class.is_person() && unit.is_alive()) {
            self.kill(ObjectId(id), ObjectId(0));
        } else {
            self.refuse_action(eco_format!("There is no living unit {id} to kill"));
        }
    }

    fn refuse_action(&mut self, reason: EcoString) {
        let message = eco_format!("{reason} in frame {}", self.game.clock.frame);
        self.runtime.diagnostics.add(Diagnostic::warning(None, message));
    }
}
