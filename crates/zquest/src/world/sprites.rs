//! How FFCs, enemies, weapons, items and particles move.

use super::World;
use super::combos::cell_at;
use super::enemies::NPCT_OTHER;
use super::object::{Class, Field, Object};
use tickscope_base::fixed::Fixed;
use tickscope_model::trace::scene::{Direction, HEIGHT, WIDTH};

/// In the order of `DIR_UP` to `DIR_RIGHT`.
pub const DIRECTIONS: [Direction; 4] = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
pub const LW_SWORD: i32 = 1;
const WDS_ALIVE: i32 = -1;
const WDS_DEAD: i32 = 0;
const GRAVITY: Fixed = Fixed(1600);
const TERMINAL_VELOCITY: i32 = 32_000;
/// How far past an edge an FFC or a weapon lasts.
const MARGIN: i32 = 32;

/// One step in a `DIR_` direction. 4 to 7 are the diagonals.
pub fn offset(dir: i32) -> [i32; 2] {
    const OFFSETS: [[i32; 2]; 8] = [[0, -1], [0, 1], [-1, 0], [1, 0], [-1, -1], [1, -1], [-1, 1], [1, 1]];
    OFFSETS.get(dir as usize).copied().unwrap_or_default()
}

impl World {
    pub(super) fn position(&self, sprite: Object) -> [i32; 2] {
        [Field::X, Field::Y].map(|axis| self.value(sprite, axis).0.div_euclid(Fixed::SCALE))
    }

    pub(super) fn advance(&mut self, sprite: Object, dir: i32, distance: Fixed) {
        self.shift(sprite, offset(dir).map(|sign| Fixed(distance.0.saturating_mul(sign))));
    }

    fn shift(&mut self, sprite: Object, [dx, dy]: [Fixed; 2]) {
        self.add(sprite, Field::X, dx);
        self.add(sprite, Field::Y, dy);
    }

    /// Moves a pixel at a time, and stops short of anything solid. True if it went the whole way.
    pub(super) fn walk(&mut self, sprite: Object, dir: i32, distance: Fixed) -> bool {
        let mut left = distance.0.min(WIDTH * Fixed::SCALE);
        while left > 0 {
            let (before, stride) = (self.position(sprite), left.min(Fixed::SCALE));
            self.advance(sprite, dir, Fixed(stride));
            if self.position(sprite) != before && self.is_blocked(sprite, dir) {
                self.advance(sprite, dir, Fixed(-stride));
                return false;
            }
            left -= stride;
        }
        true
    }

    /// Only the leading edge counts, so that whatever stands in a wall can walk out of it.
    fn is_blocked(&self, sprite: Object, dir: i32) -> bool {
        let ([x, y], [dx, dy]) = (self.position(sprite), offset(dir));
        let is_hero = sprite == Self::HERO;
        // The Hero's head overlaps what is behind it, and only the Hero may leave the screen.
        let top = if is_hero { 8 } else { 0 };
        let stops = |pixel| self.is_solid(pixel) || !is_hero && cell_at(pixel).is_none();
        dx != 0 && [top, 8, 15].into_iter().any(|down| stops([x + if dx > 0 { 15 } else { 0 }, y + down]))
            || dy != 0 && [0, 8, 15].into_iter().any(|across| stops([x + across, y + if dy > 0 { 15 } else { top }]))
    }

    fn is_far_off(&self, sprite: Object) -> bool {
        let [x, y] = self.position(sprite);
        !(-MARGIN..WIDTH + MARGIN).contains(&x) || !(-MARGIN..HEIGHT + MARGIN).contains(&y)
    }

    pub(super) fn move_ffc(&mut self, ffc: Object) {
        if !self.is(ffc, Field::Data) || self.count_down(ffc, Field::Stun) {
            return;
        }
        let velocity = [Field::Vx, Field::Vy].map(|axis| self.value(ffc, axis));
        self.shift(ffc, velocity);
        self.add(ffc, Field::Vx, self.value(ffc, Field::Ax));
        self.add(ffc, Field::Vy, self.value(ffc, Field::Ay));
        if velocity != [Fixed::ZERO; 2] && self.is_far_off(ffc) {
            self.put(ffc, Field::Data, 0);
        }
    }

    pub(super) fn update_enemy(&mut self, enemy: Object) {
        if self.int(enemy, Field::Hp) <= 0 && !self.is(enemy, Field::Immortal) {
            return self.announce_death(enemy);
        }
        self.count_down(enemy, Field::Invincible);
        self.fall(enemy);
        let walks = !self.count_down(enemy, Field::Stun) && self.int(enemy, Field::Type) != NPCT_OTHER;
        if walks && !self.walk(enemy, self.int(enemy, Field::Dir), self.speed(enemy)) {
            let dir = self.random.below(DIRECTIONS.len()) as i32;
            self.put(enemy, Field::Dir, dir);
        }
    }

    /// A weapon is removed in the update that finds it dead, so its script sees that only if dead weapons linger.
    pub(super) fn move_weapon(&mut self, weapon: Object) {
        if self.int(weapon, Field::DeadState) == WDS_ALIVE {
            self.fly(weapon);
            if self.is_far_off(weapon) {
                self.put(weapon, Field::DeadState, WDS_DEAD);
            }
        }
        self.count_down(weapon, Field::DeadState);
        let is_dead = self.int(weapon, Field::DeadState) == WDS_DEAD;
        if is_dead && (!self.dead_weapons_linger || self.is(weapon, Field::Lingering)) {
            return self.remove(weapon);
        }
        self.put(weapon, Field::Lingering, is_dead.into());
    }

    fn fly(&mut self, weapon: Object) {
        let speed = self.speed(weapon);
        if self.is(weapon, Field::Angular) {
            let (sine, cosine) = libm::sincos(self.value(weapon, Field::Angle).to_f64());
            self.shift(weapon, [cosine, sine].map(|share| Fixed::from_f64(share * speed.to_f64())));
        } else {
            self.advance(weapon, self.int(weapon, Field::Dir), speed);
        }
    }

    /// `Step` is in hundredths of a pixel a frame.
    pub(super) fn speed(&self, sprite: Object) -> Fixed {
        Fixed(self.value(sprite, Field::Step).0 / 100)
    }

    pub(super) fn fall(&mut self, sprite: Object) {
        let jump = self.value(sprite, Field::Jump);
        if jump.0 <= 0 && !self.is(sprite, Field::Z) {
            return;
        }
        self.add(sprite, Field::Z, jump);
        self.write(sprite, Field::Jump, Fixed(jump.0.saturating_sub(GRAVITY.0).max(-TERMINAL_VELOCITY)));
        if self.value(sprite, Field::Z).0 <= 0 {
            self.put_all(sprite, &[(Field::Z, 0), (Field::Jump, 0)]);
        }
    }

    /// A conveyor moves what stands on it by two pixels in every third frame.
    pub(super) fn convey(&mut self, sprite: Object) {
        let under = cell_at(self.position(sprite).map(|corner| corner + 8));
        if let Some(direction) = under.and_then(|cell| self.conveyor_at(cell))
            && self.clock.is_multiple_of(3)
            && !self.is(sprite, Field::Z)
        {
            self.walk(sprite, direction as i32, Fixed::from_int(2));
        }
    }

    /// Leaves a short-lived speck at the middle of a sprite.
    pub(super) fn puff(&mut self, class: Class, sprite: Object) {
        let [x, y] = self.position(sprite);
        let size = [(Field::HitWidth, 8), (Field::HitHeight, 8)];
        self.spawn(class, &[(Field::X, x + 4), (Field::Y, y + 4), (Field::Timer, 16), size[0], size[1]]);
    }

    pub(super) fn fade(&mut self, speck: Object) {
        self.advance(speck, Direction::Up as i32, Fixed(Fixed::SCALE / 2));
        if !self.count_down(speck, Field::Timer) {
            self.remove(speck);
        }
    }
}
