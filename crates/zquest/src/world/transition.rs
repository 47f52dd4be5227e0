//! Scrolls and warps. Every screen is a fresh copy of the one that we have.

use super::World;
use super::events::{CHANGE_DMAP, CHANGE_SCREEN};
use super::hero::{Action, START};
use super::object::{Class, Field};
use super::sprites::offset;
use tickscope_base::fixed::Fixed;
use tickscope_model::trace::scene::{COMBO_SIZE, Direction, HEIGHT, WIDTH};

/// In pixels a frame.
const SCROLL_SPEED: i32 = 4;
const WARP_FRAMES: i32 = 30;
/// A map is 16 screens by 8.
const MAP: [i32; 2] = [16, 8];
const SPRITES: [Class; 4] = [Class::Enemy, Class::EWeapon, Class::LWeapon, Class::ItemSprite];

#[derive(Clone, Copy, Debug)]
pub struct Transition {
    /// None for a warp.
    pub direction: Option<Direction>,
    frame: i32,
    frames: i32,
    /// Where a warp puts the Hero.
    arrival: [i32; 2],
}

/// Where a script has asked to warp to.
#[derive(Clone, Copy, Debug)]
pub struct Destination {
    pub dmap: Fixed,
    pub screen: Fixed,
    /// None for the screen's own arrival square.
    pub position: Option<[i32; 2]>,
    /// The screen scrolls the way that the Hero faces.
    pub scrolls: bool,
}

impl Transition {
    pub fn scroll(self) -> [i32; 2] {
        self.direction
            .map_or([0; 2], |direction| offset(direction as i32).map(|sign| -sign * self.frame * SCROLL_SPEED))
    }

    pub fn fade(self) -> f32 {
        let from_middle = (2 * self.frame - self.frames).abs() as f32 / self.frames as f32;
        if self.direction.is_some() { 0.0 } else { 1.0 - from_middle }
    }
}

impl World {
    /// The old screen stands for a moment before it moves.
    pub fn pause_for_scroll(&mut self) {
        self.set_action(Action::Scrolling, 0);
    }

    /// Starts the screen afresh after the game has exited.
    pub fn continue_game(&mut self) {
        (self.transition, self.destination) = (None, None);
        self.revive_hero();
        self.change_screen();
        self.restore(&SPRITES);
    }

    pub fn begin_scroll(&mut self, direction: Direction) {
        let [dx, dy] = offset(direction as i32);
        let frames = if dx == 0 { HEIGHT } else { WIDTH } / SCROLL_SPEED;
        self.transition = Some(Transition { direction: Some(direction), frame: 0, frames, arrival: START });
        self.set_action(Action::Scrolling, 0);
        let screen = self.int(Self::GAME, Field::CurrentScreen);
        let next = (screen % MAP[0] + dx).rem_euclid(MAP[0]) + (screen / MAP[0] + dy).rem_euclid(MAP[1]) * MAP[0];
        self.put(Self::GAME, Field::CurrentScreen, next);
        self.enter_screen();
    }

    /// True when the scroll has ended.
    pub fn advance_scroll(&mut self) -> bool {
        if let Some(Transition { direction: Some(direction), frame, frames, .. }) = self.transition {
            // The Hero walks one combo on while the screen passes underneath.
            let distance = frames * SCROLL_SPEED - COMBO_SIZE;
            let covered = |frame| distance * frame / frames;
            self.advance(Self::HERO, direction as i32, Fixed::from_int(covered(frame) - covered(frame + 1)));
        }
        self.advance_transition()
    }

    pub fn begin_warp(&mut self) {
        let arrival = self.destination.and_then(|destination| destination.position).unwrap_or(START);
        self.transition = Some(Transition { direction: None, frame: 0, frames: WARP_FRAMES, arrival });
        self.enter_screen();
    }

    /// Changes the screen, to the one that a script has asked for if there is one.
    fn enter_screen(&mut self) {
        let dmap = self.value(Self::GAME, Field::CurrentDmap);
        if let Some(Destination { dmap: new_dmap, screen, .. }) = self.destination.take() {
            self.write(Self::GAME, Field::CurrentDmap, new_dmap);
            self.write(Self::GAME, Field::CurrentScreen, screen);
        }
        self.change_screen();
        if dmap != self.value(Self::GAME, Field::CurrentDmap) {
            self.throw(CHANGE_DMAP, &[]);
        }
    }

    /// True when the warp has ended.
    pub fn advance_warp(&mut self) -> bool {
        if let Some(warp) = self.transition.filter(|warp| warp.frame + 1 == WARP_FRAMES / 2) {
            self.put_all(Self::HERO, &[(Field::X, warp.arrival[0]), (Field::Y, warp.arrival[1])]);
        }
        self.advance_transition()
    }

    fn advance_transition(&mut self) -> bool {
        let Some(transition) = &mut self.transition else { return true };
        transition.frame += 1;
        if transition.frame < transition.frames {
            return false;
        }
        self.transition = None;
        self.set_action(Action::None, 0);
        let [x, y] = self.position(Self::HERO);
        let (x, y) = (x.clamp(0, WIDTH - COMBO_SIZE), y.clamp(0, HEIGHT - COMBO_SIZE));
        self.put_all(Self::HERO, &[(Field::X, x), (Field::Y, y)]);
        self.restore(&SPRITES);
        true
    }

    /// Combos, FFCs and the screen's script are there from the start. Sprites wait until the Hero has arrived.
    fn change_screen(&mut self) {
        for class in SPRITES.into_iter().chain([Class::Ffc, Class::Block, Class::Decoration, Class::Particle]) {
            self.each(class, Self::remove);
        }
        self.open_message(0);
        self.enemies.expect();
        self.last_serial = self.last_serial.wrapping_add(1);
        self.each(Class::Screen, |world, screen| world.thing_mut(screen).assignment.serial = world.last_serial);
        self.lay_combos();
        self.restore(&[Class::Combo, Class::Ffc]);
        self.throw(CHANGE_SCREEN, &[]);
    }
}
