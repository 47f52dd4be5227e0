//! The events that generic scripts wait for. What one announces takes effect only once its listeners have had their say.

use super::access::COUNTER;
use super::hero::{Action, CR_LIFE};
use super::object::{Class, Field, ITEMS, Object};
use super::{Happening, World};
use tickscope_base::fixed::Fixed;

// The `GENSCR_EVENT_` numbers that the world throws.
pub const CHANGE_SCREEN: i32 = 3;
pub const CHANGE_DMAP: i32 = 4;
const HERO_HIT_1: i32 = 6;
const HERO_HIT_2: i32 = 7;
const COLLECT_ITEM: i32 = 8;
const ENEMY_DEATH: i32 = 11;
const ENEMY_HIT_1: i32 = 12;
const ENEMY_HIT_2: i32 = 13;
const POST_COLLECT_ITEM: i32 = 14;

const NO: Fixed = Fixed::ZERO;
const HERO_INVINCIBLE_FRAMES: i32 = 48;
const ENEMY_INVINCIBLE_FRAMES: i32 = 33;
const KNOCKBACK_FRAMES: i32 = 8;
/// `Damage` is in quarter hearts, and a heart is 16 HP.
const HP_PER_DAMAGE: i32 = 4;
/// At this HP or below, an enemy goes without a puff.
const HP_SILENT: i32 = -1000;

impl World {
    /// Carries out what a [`Happening::Event`] announced, given its data as the listeners left it.
    /// More happenings may follow.
    pub fn answer(&mut self, number: i32, data: &[Fixed]) {
        match (number, data) {
            (HERO_HIT_1, [_, _, NO, ..]) => self.throw(HERO_HIT_2, data),
            (HERO_HIT_2, &[damage, dir, NO, is_protected, frames, _, attacker]) => {
                let life = self.stored(Self::GAME, COUNTER, CR_LIFE).0;
                let lost = if is_protected.is_true() { 0 } else { damage.0 };
                self.store(Self::GAME, COUNTER, CR_LIFE, Fixed(life.saturating_sub(lost).max(0)));
                self.put_all(Self::HERO, &[(Field::HitDir, dir.int()), (Field::Invincible, frames.int())]);
                self.set_action(Action::Hurt, KNOCKBACK_FRAMES);
                self.record_hit(Self::HERO, Object(attacker));
            }
            (ENEMY_HIT_1, [_, _, _, _, NO, ..]) => self.throw(ENEMY_HIT_2, data),
            (ENEMY_HIT_2, &[power, _, _, _, NO, enemy, weapon]) if self.has(Class::Enemy, enemy) => {
                self.add(Object(enemy), Field::Hp, Fixed(power.0.saturating_neg()));
                self.put(Object(enemy), Field::Invincible, ENEMY_INVINCIBLE_FRAMES);
                self.record_hit(Object(enemy), Object(weapon));
            }
            (ENEMY_DEATH, &[is_dying, enemy]) if is_dying.is_true() && self.has(Class::Enemy, enemy) => {
                if self.int(Object(enemy), Field::Hp) > HP_SILENT {
                    self.puff(Class::Particle, Object(enemy));
                }
                self.remove(Object(enemy));
            }
            (COLLECT_ITEM, &[id, _, _, _, NO, sprite, ..]) if self.has(Class::ItemSprite, sprite) => {
                let item = Object::new(Class::ItemData, id.int().clamp(0, ITEMS - 1) as u32);
                self.put(item, Field::Owned, 1);
                let pickup = Some(self.thing(item).pickup).filter(|pickup| pickup.script != 0);
                self.happenings.push(Happening::PickedUp { item, pickup });
                self.throw(POST_COLLECT_ITEM, &data[..4]);
                self.puff(Class::Decoration, Object(sprite));
                self.remove(Object(sprite));
            }
            _ => {}
        }
    }

    pub(super) fn announce_hero_hit(&mut self, attacker: Object, away: i32) {
        let damage = self.int(attacker, Field::Damage) * HP_PER_DAMAGE;
        // `OBJTYPE_EWPN` or `OBJTYPE_NPC`.
        let kind = if attacker.class() == Some(Class::EWeapon) { 2 } else { 0 };
        let [damage, dir, frames, kind] = [damage, away, HERO_INVINCIBLE_FRAMES, kind].map(Fixed::from_int);
        self.throw(HERO_HIT_1, &[damage, dir, NO, NO, frames, kind, attacker.0]);
    }

    pub(super) fn announce_enemy_hit(&mut self, enemy: Object, weapon: Object) {
        let [power, id] = [Field::Damage, Field::Id].map(|field| self.value(weapon, field));
        self.throw(ENEMY_HIT_1, &[power, NO, NO, id, NO, enemy.0, weapon.0]);
    }

    pub(super) fn announce_death(&mut self, enemy: Object) {
        self.throw(ENEMY_DEATH, &[Fixed::ONE, enemy.0]);
    }

    pub(super) fn announce_pickup(&mut self, sprite: Object) {
        let [id, flags] = [Field::Id, Field::Pickup].map(|field| self.value(sprite, field));
        self.throw(COLLECT_ITEM, &[id, flags, NO, NO, NO, sprite.0, NO, NO]);
    }

    pub(super) fn throw(&mut self, number: i32, data: &[Fixed]) {
        self.happenings.push(Happening::Event { number, data: data.to_vec() });
    }

    /// A listener may have removed the sprite, or written anything in its place.
    fn has(&self, class: Class, sprite: Fixed) -> bool {
        Object(sprite).class() == Some(class) && self.exists(Object(sprite))
    }
}
