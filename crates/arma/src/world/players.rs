//! The players, and what a person can make them do.

use ecow::{EcoString, eco_format};

use super::{Class, Object, ObjectId, Side, World};
use crate::Engine;
use tickscope_base::clock::Nanos;
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::limits::PLAYERS;
use tickscope_model::scenario::Machine;
use tickscope_sqf::data::Heap;

#[derive(Clone, Copy)]
pub struct Player {
    pub id: ObjectId,
    /// Game time. Absent for one who was there from the start.
    pub joined_at: Option<Nanos>,
    /// Kills that the kill rate has earned, and that are still to be made.
    pub(super) kills_due: f64,
}

impl World {
    /// Each has a group of their own, on the west side.
    pub(super) fn add_player(&mut self, heap: &mut Heap, [x, y]: [f64; 2], joined_at: Option<Nanos>) -> ObjectId {
        let name =
            if self.players.is_empty() { "Player".into() } else { eco_format!("Player {}", self.players.len() + 1) };
        let group = self.add_group(heap, Side::West, Machine::Server);
        let body = Object::new(Class::unit("B_Soldier_F".into()), self.terrain.above_surface([x, y, 0.0]));
        let id = self.add_object(heap, Object { is_player: true, name, ..body });
        self.join(heap, id, group);
        self.players.push(Player { id, joined_at, kills_due: 0.0 });
        id
    }

    /// In the order that they joined, living or dead, each with their body.
    pub fn players(&self) -> impl Iterator<Item = (Player, &Object)> {
        self.players.iter().filter_map(|player| Some((*player, self.object(player.id)?)))
    }
}

impl Engine {
    /// Gives the late joiner, unless the server is full.
    pub(crate) fn join_player(&mut self, position: [f64; 2]) -> Option<ObjectId> {
        if self.game.world.players.len() >= PLAYERS {
            self.refuse_action(eco_format!("The server is full, at {PLAYERS} players, so nobody joins"));
            return None;
        }
        Some(self.game.world.add_player(&mut self.runtime.heap, position, Some(self.game.clock.game_time)))
    }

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

    pub(super) fn kill(&mut self, id: ObjectId, killer: ObjectId) {
        if self.game.world.set_damage(id, 1.0) {
            for event in super::events::DEATH_EVENTS {
                self.fire_object_event(id, event, &[id.into(), killer.into(), killer.into(), true.into()]);
            }
        }
    }

    fn refuse_action(&mut self, reason: EcoString) {
        let message = eco_format!("{reason} in frame {}", self.game.clock.frame);
        self.runtime.diagnostics.add(Diagnostic::warning(None, message));
    }
}
