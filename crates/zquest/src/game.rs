//! The state of the game, which scripts reach through their host.

use std::rc::Rc;

use super::freeze::Freezes;
use super::generic::Generics;
use super::hazards::Hazards;
use super::host::Member;
use super::interludes::{Exit, Interlude};
use super::loops::Transition;
use super::recorder::Recorder;
use super::script::{Scripts, Standby};
use super::work_queue::Moment;
use super::world::{Carrier, Work, World};
use tickscope_base::fixed::Fixed;
use tickscope_model::scenario::{Freeze, QuestRule, Rules};
use tickscope_zscript::Program;

#[derive(Clone)]
pub struct Game {
    pub program: Rc<Program>,
    /// For each of the program's names, what it means to the pipeline. The rest are the world's.
    pub members: Rc<[Option<Member>]>,
    pub world: World,
    pub scripts: Scripts,
    pub generics: Generics,
    pub recorder: Recorder,
    pub rules: Rules,
    pub quest_rules: Flags,
    pub suspended: Flags,
    /// By the latest action.
    pub asked_freeze: Freeze,
    pub freezes: Freezes,
    pub moment: Moment,
    /// The scroll or warp under way.
    pub transition: Option<Transition>,
    /// One that begins with the next frame.
    pub next_transition: Option<Transition>,
    /// Whether this frame is the pause before `next_transition`, a scroll.
    pub is_scroll_pause: bool,
    /// The loop that has taken the place of play.
    pub interlude: Option<Interlude>,
    /// A subscreen script has called `Close`.
    pub is_subscreen_closing: bool,
    /// A script has asked the game to exit, which it does after this frame.
    pub exit: Option<Exit>,
    /// An action has asked for a save, which comes before the next frame's first step.
    pub is_save_due: bool,
    /// F6 has been pressed, and its menu opens in place of the next frame of play.
    pub is_menu_due: bool,
    /// The scripts that no thing carries, which start whenever the game comes to their slot.
    pub standby: Rc<Vec<Standby>>,
    /// Whether a button can start a script.
    pub awaits_button: bool,
    /// How many calls of `RunFrozen` have yet to return.
    pub frozen_depth: usize,
    /// Of the events being thrown, innermost last.
    pub event_data: Vec<Vec<Fixed>>,
    pub hazards: Hazards,
}

impl Game {
    pub fn has_rule(&self, rule: QuestRule) -> bool {
        self.quest_rules.get(rule as u32)
    }

    pub fn set_rule(&mut self, rule: QuestRule, on: bool) {
        self.quest_rules.set(rule as u32, on);
        self.world.dead_weapons_linger = self.has_rule(QuestRule::WeaponsExtraFrame);
    }

    /// A freeze holds for a whole frame, so a message that a script shows freezes the next one.
    pub fn settle_freezes(&mut self) {
        let by_script = self.has_rule(QuestRule::MessageFreeze) && self.world.has_message();
        self.freezes =
            Freezes { asked: self.asked_freeze, has_message: by_script || self.asked_freeze == Freeze::Message };
    }

    /// The first of these indexes that is set.
    pub fn suspension(&self, indexes: &[u8]) -> Option<u8> {
        indexes.iter().copied().find(|index| self.suspended.get((*index).into()))
    }

    /// Whether another frame would change nothing.
    pub fn is_at_rest(&self) -> bool {
        if let Some(interlude) = self.interlude {
            return interlude == Interlude::GameOver;
        }
        self.scripts.is_empty()
            && !self.awaits_button
            && self.exit.is_none()
            && !self.is_menu_due
            && self.world.enemies_to_come() == 0
            && self.transition.is_none()
            && self.next_transition.is_none()
            && !self.world.has_message()
            && is_still(self.world.clone())
    }
}

/// Tries a frame on a copy of the world.
fn is_still(mut world: World) -> bool {
    let (mut before, mut after) = (Vec::new(), Vec::new());
    world.watched(&mut before);
    use Work::*;
    for work in [ReadInput, MoveFfcs, MoveBlocks, AnimateItems, ConveyItems, MoveEWeapons, MoveHero, Collide] {
        world.perform(work);
    }
    for sprite in [world.carriers(Carrier::Enemy), world.carriers(Carrier::LWeapon)].concat() {
        world.update(sprite);
    }
    world.watched(&mut after);
    before == after && world.take_happenings().is_empty()
}

/// Switches numbered from 0. One past the last is always off.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flags(u128);

impl Flags {
    pub const COUNT: u32 = u128::BITS;

    pub fn get(self, index: u32) -> bool {
        self.0 & Self::bit(index) != 0
    }

    pub fn set(&mut self, index: u32, on: bool) {
        self.0 = if on { self.0 | Self::bit(index) } else { self.0 & !Self::bit(index) };
    }

    fn bit(index: u32) -> u128 {
        1_u128.checked_shl(index).unwrap_or(0)
    }
}
