//! The Hero, and the buttons that steer the Hero.

use super::access::{COUNTER, MAX_COUNTER};
use super::combos::cell_at;
use super::object::{Class, Field, Object};
use super::sprites::{DIRECTIONS, LW_SWORD, offset};
use super::{Happening, ScriptButton, World};
use tickscope_base::fixed::Fixed;
use tickscope_model::scenario::Buttons;
use tickscope_model::trace::scene::{COMBO_SIZE, Direction, HEIGHT, WIDTH};

const HERO: Object = World::HERO;
pub const START: [i32; 2] = [120, 80];
/// In hundredths of a pixel a frame.
const STEP: i32 = 150;
const SWING_FRAMES: i32 = 14;
const PUSH_FRAMES: i32 = 8;
const KNOCKBACK: Fixed = Fixed::from_int(4);
pub const BUTTON_A: i32 = 4;
pub const CR_LIFE: i32 = 0;
pub const CR_MAGIC: i32 = 4;
const I_SWORD1: u32 = 5;

/// The `LA_` values that we model.
pub enum Action {
    None = 0,
    Walking = 1,
    Attacking = 2,
    Frozen = 3,
    Hurt = 7,
    Scrolling = 9,
}

/// A bit for each `CB_` button. Scripts may overwrite `down` and `pressed`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Input {
    pub down: u32,
    pub pressed: u32,
    polled: u32,
}

impl Input {
    pub fn read(&mut self, held: Buttons) {
        let held = u32::from(held.0);
        *self = Self { down: held, pressed: held & !self.polled, polled: held };
    }
}

pub fn has_button(buttons: u32, button: i32) -> bool {
    buttons >> button & 1 != 0
}

pub fn set_button(buttons: &mut u32, button: i32, value: Fixed) {
    *buttons = *buttons & !(1 << button) | u32::from(value.is_true()) << button;
}

impl World {
    pub(super) fn equip_hero(&mut self) {
        let down = Direction::Down as i32;
        self.put_all(HERO, &[(Field::X, START[0]), (Field::Y, START[1]), (Field::Dir, down), (Field::Step, STEP)]);
        self.put(Object::new(Class::ItemData, I_SWORD1), Field::Owned, 1);
        // Life, rupees, bombs, arrows, magic and keys.
        for (counter, (amount, most)) in (0..).zip([(48, 48), (0, 255), (0, 8), (0, 30), (64, 64), (0, 255)]) {
            self.store(Self::GAME, COUNTER, counter, Fixed::from_int(amount));
            self.store(Self::GAME, MAX_COUNTER, counter, Fixed::from_int(most));
        }
    }

    pub(super) fn update_hero(&mut self) {
        self.clock = self.clock.wrapping_add(1);
        if self.stored(Self::GAME, COUNTER, CR_LIFE).0 <= 0 {
            return self.happenings.push(Happening::Died);
        }
        if let Some(destination) = self.destination {
            let direction = DIRECTIONS.get(self.int(HERO, Field::Dir) as usize).filter(|_| destination.scrolls);
            return self.happenings.push(direction.map_or(Happening::Warped, |way| Happening::LeftScreen(*way)));
        }
        self.await_enemies();
        self.count_down(HERO, Field::Invincible);
        self.count_down(HERO, Field::SwordJinx);
        self.fall(HERO);
        self.act();
        self.convey(HERO);
        self.hold_sword();
        self.hit_hero();
        self.pick_items_up();
        self.cross_edge();
        self.report_press(ScriptButton::Start);
        self.report_press(ScriptButton::Map);
    }

    pub fn is_pressed(&self, button: ScriptButton) -> bool {
        has_button(self.input.pressed, button as i32)
    }

    fn report_press(&mut self, button: ScriptButton) {
        if self.is_pressed(button) {
            self.happenings.push(Happening::Pressed(button));
        }
    }

    /// As after a game over: with full life, at the start.
    pub(super) fn revive_hero(&mut self) {
        self.store(Self::GAME, COUNTER, CR_LIFE, self.stored(Self::GAME, MAX_COUNTER, CR_LIFE));
        self.put_all(HERO, &[(Field::X, START[0]), (Field::Y, START[1]), (Field::Invincible, 0), (Field::Stun, 0)]);
        self.set_action(Action::None, 0);
    }

    pub(super) fn set_action(&mut self, action: Action, frames: i32) {
        self.put_all(HERO, &[(Field::Action, action as i32), (Field::Timer, frames)]);
    }

    fn is_doing(&self, action: Action) -> bool {
        self.int(HERO, Field::Action) == action as i32
    }

    fn act(&mut self) {
        if self.count_down(HERO, Field::Stun) || self.is_doing(Action::Frozen) {
            return;
        }
        let is_busy = self.count_down(HERO, Field::Timer);
        if is_busy && self.is_doing(Action::Hurt) {
            self.walk(HERO, self.int(HERO, Field::HitDir), KNOCKBACK);
        } else if is_busy && self.is_doing(Action::Attacking) {
            // A swing roots the Hero to the spot.
        } else if has_button(self.input.pressed, BUTTON_A) && !self.is(HERO, Field::SwordJinx) {
            self.set_action(Action::Attacking, SWING_FRAMES - 1);
            if self.sword().is_none() {
                self.spawn(Class::LWeapon, &[(Field::Id, LW_SWORD), (Field::Damage, 2), (Field::Owned, 1)]);
            }
        } else {
            self.report_press(ScriptButton::B);
            self.follow_buttons();
        }
    }

    fn follow_buttons(&mut self) {
        let down = self.input.down;
        let axis = |first: i32| (first..first + 2).find(|dir| has_button(down, *dir));
        let dirs = [axis(Direction::Up as i32), axis(Direction::Left as i32)];
        let Some(first) = dirs[0].or(dirs[1]) else {
            self.put(HERO, Field::Pushing, 0);
            return self.set_action(Action::None, 0);
        };
        self.set_action(Action::Walking, 0);
        if !dirs.contains(&Some(self.int(HERO, Field::Dir))) {
            self.put(HERO, Field::Dir, first);
        }
        let mut has_moved = false;
        for dir in dirs.into_iter().flatten() {
            has_moved |= self.walk(HERO, dir, self.speed(HERO));
        }
        let frames = if has_moved { 0 } else { (self.int(HERO, Field::Pushing) + 1).min(PUSH_FRAMES) };
        self.put(HERO, Field::Pushing, frames);
        let ([x, y], [dx, dy]) = (self.position(HERO), offset(first));
        if let Some(cell) = cell_at([x + 8 + dx * 10, y + 12 + dy * 6])
            && frames == PUSH_FRAMES
            && self.is_pushable(cell)
        {
            self.push_block(cell, DIRECTIONS[first as usize]);
        }
    }

    fn sword(&self) -> Option<Object> {
        self.list(Class::LWeapon).iter().copied().find(|weapon| self.is(*weapon, Field::Owned))
    }

    /// Keeps the sword in front of the Hero for as long as the swing lasts.
    fn hold_sword(&mut self) {
        let Some(sword) = self.sword() else { return };
        if !self.is_doing(Action::Attacking) {
            return self.remove(sword);
        }
        for field in [Field::X, Field::Y, Field::Z, Field::Dir] {
            self.write(sword, field, self.value(HERO, field));
        }
        self.advance(sword, self.int(HERO, Field::Dir), Fixed::from_int(12));
    }

    fn cross_edge(&mut self) {
        let [x, y] = [Field::X, Field::Y].map(|axis| self.value(HERO, axis).0);
        let [right, bottom] = [WIDTH, HEIGHT].map(|size| (size - COMBO_SIZE) * Fixed::SCALE);
        if let Some(edge) = [y < 0, y > bottom, x < 0, x > right].iter().position(|is_past| *is_past) {
            self.write(HERO, Field::X, Fixed(x.clamp(0, right)));
            self.write(HERO, Field::Y, Fixed(y.clamp(0, bottom)));
            self.happenings.push(Happening::LeftScreen(DIRECTIONS[edge]));
        }
    }
}
