//! Collisions: what hurts the Hero, what hurts enemies, and picking items up.

use super::World;
use super::object::{Class, Field, Object};
use super::sprites::LW_SWORD;
use tickscope_base::fixed::Fixed;
use tickscope_model::trace::scene::Direction;

const HERO: Object = World::HERO;
pub const HIT_BY_LENGTH: usize = 17;
/// `IP_DUMMY`: the item cannot be picked up.
const DUMMY_PICKUP: i32 = 0x8;

/// The lowest and the highest corner along x, y and z.
type Hitbox = [[i32; 2]; 3];

fn overlap(first: &Hitbox, second: &Hitbox) -> bool {
    first.iter().zip(second).all(|(a, b)| a[0].max(b[0]) < a[1].min(b[1]))
}

impl World {
    /// None for a sprite that nothing can touch.
    fn hitbox(&self, sprite: Object) -> Option<Hitbox> {
        let span = |start: i32, offset, size| {
            let start = start + self.int(sprite, offset);
            [start, start + self.int(sprite, size)]
        };
        let ([x, y], z) = (self.position(sprite), self.int(sprite, Field::Z));
        (self.is(sprite, Field::Collides) && self.int(sprite, Field::DeadState) < 0).then(|| {
            [span(x, Field::HitXOffset, Field::HitWidth), span(y, Field::HitYOffset, Field::HitHeight), [z, z + 8]]
        })
    }

    fn touching(&self, hitbox: &Hitbox, class: Class) -> Vec<Object> {
        let touches = |other: &Object| self.hitbox(*other).is_some_and(|other| overlap(hitbox, &other));
        self.list(class).iter().copied().filter(touches).collect()
    }

    pub(super) fn hit_hero(&mut self) {
        let Some(hitbox) = self.hitbox(HERO).filter(|_| self.int(HERO, Field::Invincible) <= 0) else { return };
        let weapon = self.touching(&hitbox, Class::EWeapon).first().copied();
        let is_alive = |enemy: &Object| self.int(*enemy, Field::Hp) > 0;
        let Some(attacker) = weapon.or_else(|| self.touching(&hitbox, Class::Enemy).into_iter().find(is_alive)) else {
            return;
        };
        let ([x, y], [from_x, from_y]) = (self.position(HERO), self.position(attacker));
        let away = match ((x - from_x).abs() > (y - from_y).abs(), x < from_x, y < from_y) {
            (true, true, _) => Direction::Left,
            (true, false, _) => Direction::Right,
            (false, _, true) => Direction::Up,
            (false, _, false) => Direction::Down,
        };
        self.announce_hero_hit(attacker, away as i32);
    }

    pub(super) fn hit_enemies(&mut self) {
        if self.list(Class::LWeapon).is_empty() {
            return;
        }
        let is_open = |enemy: &&Object| self.int(**enemy, Field::Invincible) <= 0 && self.int(**enemy, Field::Hp) > 0;
        let boxed = |enemy: &Object| Some((*enemy, self.hitbox(*enemy)?));
        let mut unhit: Vec<_> = self.list(Class::Enemy).iter().filter(is_open).filter_map(boxed).collect();
        for weapon in self.list(Class::LWeapon).to_vec() {
            let Some(hitbox) = self.hitbox(weapon) else { continue };
            while let Some(place) = unhit.iter().position(|(_, other)| overlap(&hitbox, other)) {
                self.announce_enemy_hit(unhit.remove(place).0, weapon);
                if self.int(weapon, Field::Id) != LW_SWORD {
                    break;
                }
            }
        }
    }

    /// Fills `HitBy[]` in, and spends a weapon other than the sword.
    pub(super) fn record_hit(&mut self, victim: Object, attacker: Object) {
        let (class, kind) = match attacker.class() {
            Some(Class::EWeapon) => (Class::EWeapon, 1),
            Some(Class::LWeapon) => (Class::LWeapon, 2),
            _ => (Class::Enemy, 0),
        };
        let index = self.list(class).iter().position(|listed| *listed == attacker).map_or(0, |index| index + 1);
        let id = self.value(attacker, Field::Id);
        let hit_by = &mut self.thing_mut(victim).hit_by;
        hit_by[kind] = Fixed::from_int(index as i32);
        (hit_by[4 + kind], hit_by[13 + kind]) = (attacker.0, attacker.0);
        hit_by[if class == Class::Enemy { 16 } else { 10 + kind }] = id;
        if class != Class::Enemy && id.int() != LW_SWORD && self.exists(attacker) {
            self.put(attacker, Field::DeadState, 1);
        }
    }

    pub(super) fn clear_hit_by(&mut self) {
        let clear = |world: &mut Self, sprite| world.thing_mut(sprite).hit_by = Default::default();
        clear(self, HERO);
        self.each(Class::Enemy, clear);
    }

    pub(super) fn pick_items_up(&mut self) {
        let ([x, y], z) = (self.position(HERO), self.int(HERO, Field::Z));
        for sprite in self.touching(&[[x, x + 16], [y, y + 16], [z, z + 8]], Class::ItemSprite) {
            if self.int(sprite, Field::Pickup) & DUMMY_PICKUP == 0 {
                self.announce_pickup(sprite);
            }
        }
    }
}
