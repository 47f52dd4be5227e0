//! Collisions: what hurts the Hero, what hurts enemies, and picking items up.

use super::access::COUNTER;
use super::hero::{Action, CR_LIFE};
use super::object::{Class, Field, ITEMS, Object};
use super::sprites::LW_SWORD;
use super::{Happening, World};
use crate::trace::scene::Direction;
use crate::zscript::Fixed;

const HERO: Object = World::HERO;
pub const HIT_BY_LENGTH: usize = 17;
const HERO_INVINCIBLE_FRAMES: i32 = 48;
const ENEMY_INVINCIBLE_FRAMES: i32 = 33;
const KNOCKBACK_FRAMES: i32 = 8;
/// `Damage` is in quarter hearts, and a heart is 16 HP.
const HP_PER_DAMAGE: i32 = 4;
/// `IP_DUMMY`: the item cannot be picked up.
const DUMMY_PICKUP: i32 = 0x8;

/// The `GENSCR_EVENT_` numbers that the world throws.
#[derive(Clone, Copy)]
pub enum Event {
    ChangeScreen = 3,
    ChangeDmap = 4,
    HeroHit1 = 6,
    HeroHit2 = 7,
    CollectItem = 8,
    EnemyDeath = 11,
    EnemyHit1 = 12,
    EnemyHit2 = 13,
    PostCollectItem = 14,
}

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
        let damage = Fixed::from_int(self.int(attacker, Field::Damage) * HP_PER_DAMAGE);
        let ([x, y], [from_x, from_y]) = (self.position(HERO), self.position(attacker));
        let away = match ((x - from_x).abs() > (y - from_y).abs(), x < from_x, y < from_y) {
            (true, true, _) => Direction::Left,
            (true, false, _) => Direction::Right,
            (false, _, true) => Direction::Up,
            (false, _, false) => Direction::Down,
        } as i32;
        // The kind of attacker is `ZSD_NPC` or `ZSD_EWPN`.
        let [dir, frames, kind] = [away, HERO_INVINCIBLE_FRAMES, 2 * i32::from(weapon.is_some())].map(Fixed::from_int);
        let data = [damage, dir, Fixed::ZERO, Fixed::ZERO, frames, kind, attacker.0];
        self.throw(Event::HeroHit1, &data);
        self.throw(Event::HeroHit2, &data);

        let life = self.stored(Self::GAME, COUNTER, CR_LIFE).0.saturating_sub(damage.0);
        self.store(Self::GAME, COUNTER, CR_LIFE, Fixed(life.max(0)));
        self.put_all(HERO, &[(Field::HitDir, away), (Field::Invincible, HERO_INVINCIBLE_FRAMES)]);
        self.set_action(Action::Hurt, KNOCKBACK_FRAMES);
        self.record_hit(HERO, attacker);
    }

    pub(super) fn hit_enemies(&mut self) {
        if self.list(Class::LWeapon).is_empty() {
            return;
        }
        let boxed = |enemy: &Object| Some((*enemy, self.hitbox(*enemy)?));
        let enemies: Vec<_> = self.list(Class::Enemy).iter().filter_map(boxed).collect();
        for weapon in self.list(Class::LWeapon).to_vec() {
            let Some(hitbox) = self.hitbox(weapon) else { continue };
            for (enemy, _) in enemies.iter().filter(|(_, other)| overlap(&hitbox, other)) {
                let is_open = self.int(*enemy, Field::Invincible) <= 0 && self.int(*enemy, Field::Hp) > 0;
                if is_open && self.int(weapon, Field::DeadState) < 0 {
                    self.hit_enemy(*enemy, weapon);
                }
            }
        }
    }

    fn hit_enemy(&mut self, enemy: Object, weapon: Object) {
        let damage = self.value(weapon, Field::Damage);
        let data = [damage, enemy.0, Fixed::ZERO, weapon.0];
        self.throw(Event::EnemyHit1, &data);
        self.throw(Event::EnemyHit2, &data);
        self.add(enemy, Field::Hp, Fixed(damage.0.saturating_neg()));
        self.put(enemy, Field::Invincible, ENEMY_INVINCIBLE_FRAMES);
        self.record_hit(enemy, weapon);
    }

    /// Fills `HitBy[]` in, and spends a weapon other than the sword.
    fn record_hit(&mut self, victim: Object, attacker: Object) {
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
        if class != Class::Enemy && id.int() != LW_SWORD {
            self.put(attacker, Field::DeadState, 0);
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
            let [id, flags] = [Field::Id, Field::Pickup].map(|field| self.value(sprite, field));
            if flags.int() & DUMMY_PICKUP != 0 {
                continue;
            }
            let data = [id, flags, Fixed::ZERO, Fixed::ZERO, Fixed::ZERO, sprite.0];
            self.throw(Event::CollectItem, &data);
            let item = Object::new(Class::ItemData, id.int().clamp(0, ITEMS - 1) as u32);
            self.put(item, Field::Owned, 1);
            let pickup = Some(self.thing(item).pickup).filter(|pickup| pickup.script != 0);
            self.happenings.push(Happening::PickedUp { item, pickup });
            self.throw(Event::PostCollectItem, &data[..4]);
            self.puff(Class::Decoration, sprite);
            self.remove(sprite);
        }
    }
}
