//! What happens without a script: units walk, players shoot, and the hordes' dead are cleared away.

use std::collections::VecDeque;

use super::geometry::{Point, distance_2d, heading, level, placed, turned};
use super::{ObjectId, Terrain, World};
use crate::machine::Machine;
use tickscope_base::clock::{MILLISECOND, Nanos, to_seconds};

const STEP: Nanos = 100 * MILLISECOND;
/// Metres a second.
pub(super) const WALKING_SPEED: f64 = 2.5;
/// How far a player shoots, in metres.
const KILLING_RANGE: f64 = 50.0;
const CORPSE_TIME: Nanos = 30_000 * MILLISECOND;

#[derive(Clone, Default)]
pub struct Life {
    /// Kills a second by each player.
    pub kill_rate: f64,
    /// Whether a player has ever been revealed to a group.
    pub has_hunters: bool,
    /// Whether the last step found nothing to do, and nothing has been changed since.
    pub is_settled: bool,
    /// Game time.
    stepped_at: Nanos,
    /// How many were after a player in the last step.
    crowd: u32,
    /// Each with the game time at which it goes, soonest first.
    corpses: VecDeque<(Nanos, ObjectId)>,
}

impl Life {
    pub fn is_busy(&self) -> bool {
        !self.corpses.is_empty() || (!self.is_settled && (self.has_hunters || self.kill_rate > 0.0))
    }

    pub fn clear_later(&mut self, corpse: ObjectId) {
        self.corpses.push_back((self.stepped_at + STEP + CORPSE_TIME, corpse));
    }
}

impl Machine {
    /// This is the game's own work, so only the handlers that it fires take script time.
    pub(crate) fn advance_world(&mut self) {
        let (world, now) = (&mut self.game.world, self.game.clock.game_time);
        if now / STEP == world.life.stepped_at / STEP {
            return;
        }
        let seconds = to_seconds(now - std::mem::replace(&mut world.life.stepped_at, now));
        while let Some((_, corpse)) = world.life.corpses.pop_front_if(|corpse| corpse.0 <= now) {
            world.delete(&mut self.runtime.heap, corpse);
        }
        world.move_groups(seconds);
        if std::mem::replace(&mut world.life.is_settled, true) {
            return;
        }
        if world.life.has_hunters {
            world.walk(WALKING_SPEED * seconds);
        }
        if world.life.kill_rate > 0.0 {
            for player in 0..world.players.len() {
                self.shoot(player, seconds);
            }
        }
    }

    /// A player earns kills only while a target is in range, and spends them on the nearest.
    fn shoot(&mut self, player: usize, seconds: f64) {
        let world = &mut self.game.world;
        let (killer, mut earned) = (world.players[player].id, world.life.kill_rate * seconds);
        while let Some(target) = self.game.world.nearest_target(killer) {
            let world = &mut self.game.world;
            world.life.is_settled = false;
            let due = &mut world.players[player].kills_due;
            *due += std::mem::take(&mut earned);
            // Ten tenths fall just short of 1.
            if *due < 1.0 - 1e-9 {
                return;
            }
            *due -= 1.0;
            self.kill(target, killer);
        }
        let due = &mut self.game.world.players[player].kills_due;
        *due -= libm::trunc(*due);
    }
}

impl World {
    fn nearest_target(&self, player: ObjectId) -> Option<ObjectId> {
        let body = self.object(player).filter(|body| body.is_alive() && body.is_player)?;
        let (from, side) = (self.position(body), self.group(body.group).map(|group| group.side));
        let (mut nearest, mut range) = (None, KILLING_RANGE);
        for (id, unit) in self.objects() {
            let away = distance_2d(from, unit.position);
            let is_exposed = away < range && unit.is_roaming() && unit.is_damage_allowed;
            if is_exposed && self.group(unit.group).map(|group| group.side) != side {
                (nearest, range) = (Some(id), away);
            }
        }
        nearest
    }

    fn walk(&mut self, stride: f64) {
        let living = self.players().filter(|(_, body)| body.is_alive());
        let players: Vec<_> = living.map(|(player, body)| (player.id, self.position(body))).collect();
        let spread = (0.4 * f64::from(self.life.crowd).sqrt()).max(5.0);
        let mut crowd = 0;
        for (id, unit) in self.objects.iter_mut().filter(|(_, unit)| unit.is_roaming()) {
            let Some(group) = self.groups.get(&unit.group) else { continue };
            let known = players.iter().filter(|player| group.known.iter().any(|row| row.0 == player.0));
            let away = |at: &Point| distance_2d(unit.position, *at);
            let Some(player) = known.map(|player| player.1).min_by(|a, b| away(a).total_cmp(&away(b))) else {
                continue;
            };
            crowd += 1;
            if let Some(next) = step(&self.terrain, unit.position, station(*id, player, spread), stride) {
                (unit.direction, unit.position) = (heading(unit.position, next), next);
                self.life.is_settled = false;
            }
        }
        self.life.is_settled &= std::mem::replace(&mut self.life.crowd, crowd) == crowd;
    }
}

/// A unit's own place in the crowd round a player. Multiples of two irrational numbers fill the ring evenly.
fn station(id: ObjectId, player: Point, spread: f64) -> Point {
    let share = |irrational: u32| f64::from(id.0.wrapping_mul(irrational)) / f64::from(u32::MAX);
    placed(player, 360.0 * share(0x9E37_79B9), [0.0, 2.0 + spread * share(0x6A09_E667).sqrt(), 0.0])
}

/// Straight on, or else along the shore. Every step gains ground, so every walk ends.
fn step(terrain: &Terrain, from: Point, goal: Point, stride: f64) -> Option<Point> {
    let left = distance_2d(from, goal);
    if !(0.5..f64::INFINITY).contains(&left) {
        return None;
    }
    let stride = stride.min(left);
    let ahead = [(goal[0] - from[0]) * stride / left, (goal[1] - from[1]) * stride / left, 0.0];
    [0.0, 40.0, -40.0, 75.0, -75.0].into_iter().find_map(|degrees| {
        let [east, north, _] = if degrees == 0.0 { ahead } else { turned(ahead, degrees) };
        let next = [from[0] + east, from[1] + north, 0.0];
        let is_gain = left - distance_2d(next, goal) > 0.1 * stride;
        Some([next[0], next[1], is_gain.then(|| terrain.dry_height(level(next)))??])
    })
}
