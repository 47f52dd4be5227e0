//! One screen of a quest: the things on it, how they move, and the members through which scripts reach them.
//!
//! The world never runs a script and knows nothing of the frame's order. The pipeline asks for each piece of [`Work`].

mod access;
mod cells;
mod combos;
mod directory;
mod draws;
mod enemies;
mod events;
mod functions;
mod hero;
mod hits;
mod members;
mod message;
mod object;
mod peek;
mod placement;
mod sprites;
#[cfg(test)]
mod tests;
mod transition;
mod view;

use std::rc::Rc;

use rustc_hash::FxHashMap;

pub use cells::Cell;
pub(crate) use draws::is_draw;
pub use enemies::ListedEnemy;
pub use object::Object;
use object::{Class, Field, Thing};

use tickscope_base::fixed::Fixed;
use tickscope_base::random::Random;
use tickscope_model::scenario::Buttons;
use tickscope_model::trace::scene::{Direction, Draw};

#[derive(Clone)]
pub struct World {
    /// What the player holds. Scripts see it once input has been read.
    pub held: Buttons,
    /// `qr_WEAPONS_EXTRA_FRAME`.
    pub dead_weapons_linger: bool,
    /// Whether the draws on screen are kept as they are, and new ones dropped, until they are next cleared.
    pub are_draws_held: bool,
    input: hero::Input,
    enemies: enemies::EnemyList,
    /// For look-ups alone. A thing that always exists, such as an FFC, is absent until something is written to it.
    things: FxHashMap<Object, Thing>,
    /// The things of each class that the engine visits, in its order.
    lists: [Vec<Object>; Class::ALL.len()],
    last_id: u32,
    last_serial: u32,
    cells: Rc<combos::Cells>,
    /// The screen as the quest editor left it, which comes back after a scroll or a warp.
    design: Rc<placement::Design>,
    animation: u32,
    /// Counts the Hero's updates, which pace conveyors.
    clock: u32,
    draws: Rc<Vec<Draw>>,
    rendered: u32,
    message: Option<message::Message>,
    transition: Option<transition::Transition>,
    /// A warp that the Hero's next update starts.
    destination: Option<transition::Destination>,
    happenings: Vec<Happening>,
    directory: directory::Directory,
    random: Random,
}

/// A kind of thing that carries scripts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Carrier {
    Ffc,
    Enemy,
    EWeapon,
    LWeapon,
    ItemSprite,
    Combo,
    OwnedItem,
    Screen,
    Dmap,
    Hero,
}

/// The script that a thing carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Assignment {
    /// Its number, or 0 for none.
    pub script: u32,
    pub init_d: [Fixed; 8],
    /// Rises whenever the script has to start afresh.
    pub serial: u32,
}

/// What the engine does between scripts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    ClearDraws,
    AnimateCombos,
    ReadInput,
    MoveFfcs,
    MoveBlocks,
    AnimateItems,
    ConveyItems,
    MoveEWeapons,
    ClearHitBy,
    MoveHero,
    AnimateDecorations,
    AnimateParticles,
    Collide,
    Render,
    AdvanceMessage,
}

/// Something that the pipeline has to answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Happening {
    /// `item` is the itemdata.
    PickedUp {
        item: Object,
        pickup: Option<Assignment>,
    },
    LeftScreen(Direction),
    Warped,
    /// The Hero's update met a press of a button that may start a script.
    Pressed(ScriptButton),
    Died,
    /// One of the screen's own enemies has come, and this FFC script is to drive it.
    Arrived {
        id: i32,
        ffc_script: u32,
    },
    /// A `GENSCR_EVENT_` number, with its `Game->EventData[]`. It is owed a [`World::answer`].
    Event {
        number: i32,
        data: Vec<Fixed>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptButton {
    B = 5,
    Start = 6,
    Map = 9,
}

impl World {
    pub const DMAP: Object = Object::new(Class::Dmap, 0);
    pub const SUBSCREEN: Object = Object::new(Class::Subscreen, 0);
    pub const HERO: Object = Object::new(Class::Hero, 0);
    pub const GAME: Object = Object::new(Class::Game, 0);
    pub const SCREEN: Object = Object::new(Class::Screen, 0);

    pub fn new(random: Random) -> Self {
        let mut world = Self {
            held: Buttons::default(),
            dead_weapons_linger: false,
            are_draws_held: false,
            enemies: Default::default(),
            input: hero::Input::default(),
            things: FxHashMap::default(),
            lists: Default::default(),
            last_id: 0,
            last_serial: 0,
            cells: Rc::new([combos::Cell::default(); combos::CELLS]),
            design: Rc::default(),
            animation: 0,
            clock: 0,
            draws: Rc::default(),
            rendered: 0,
            message: None,
            transition: None,
            destination: None,
            happenings: Vec::new(),
            directory: directory::Directory::default(),
            random,
        };
        world.define_combos();
        world.lay_combos();
        world.equip_hero();
        world
    }

    /// `Game->Time` counts between frames, frozen ones too.
    pub fn count_frame(&mut self) {
        self.add(Self::GAME, Field::Time, Fixed(1));
    }

    pub fn perform(&mut self, work: Work) {
        match work {
            Work::ClearDraws => (self.draws, self.rendered, self.are_draws_held) = (Rc::default(), 0, false),
            Work::AnimateCombos => self.animation = self.animation.wrapping_add(1),
            Work::ReadInput => self.input.read(self.held),
            Work::MoveFfcs => self.each(Class::Ffc, Self::move_ffc),
            Work::MoveBlocks => self.each(Class::Block, Self::move_block),
            Work::AnimateItems => self.each(Class::ItemSprite, Self::fall),
            Work::ConveyItems => self.each(Class::ItemSprite, Self::convey),
            Work::MoveEWeapons => self.each(Class::EWeapon, Self::move_weapon),
            Work::ClearHitBy => self.clear_hit_by(),
            Work::MoveHero => self.update_hero(),
            Work::AnimateDecorations => self.each(Class::Decoration, Self::fade),
            Work::AnimateParticles => self.each(Class::Particle, Self::fade),
            Work::Collide => self.hit_enemies(),
            Work::Render => self.rendered = self.draws.len() as u32,
            Work::AdvanceMessage => self.advance_message(),
        }
    }

    /// One enemy's or lweapon's own update.
    pub fn update(&mut self, sprite: Object) {
        match sprite.class() {
            Some(Class::Enemy) if self.exists(sprite) => self.update_enemy(sprite),
            Some(Class::LWeapon) if self.exists(sprite) => self.move_weapon(sprite),
            _ => {}
        }
    }

    /// Those that exist, in the order in which the engine visits them.
    pub fn carriers(&self, carrier: Carrier) -> Vec<Object> {
        match carrier {
            Carrier::Combo => self.scripted_cells(),
            Carrier::OwnedItem => {
                self.list(Class::ItemData).iter().copied().filter(|item| self.is(*item, Field::Owned)).collect()
            }
            _ => self.list(carrier.class()).to_vec(),
        }
    }

    /// None once the thing is gone, or is an item that the Hero does not own.
    pub fn assignment(&self, object: Object) -> Option<&Assignment> {
        let holder = match object.class()? {
            Class::Combo => self.combo_at(object.id() as usize),
            Class::ItemData if !self.is(object, Field::Owned) => return None,
            _ => object,
        };
        self.things.get(&holder).map(|thing| &thing.assignment)
    }

    /// What a script on this carrier runs for: the sprite itself, or the combo at the place. None once it is gone.
    pub fn body_of(&self, carrier: Object) -> Option<Object> {
        match carrier.class()? {
            Class::Combo => Some(self.combo_at(carrier.id() as usize)),
            _ => self.exists(carrier).then_some(carrier),
        }
    }

    /// Whether a write to `object->Script` would replace the script that this carrier runs.
    pub fn is_own_script(carrier: Object, object: Fixed) -> bool {
        match carrier.class() {
            // There is one of each, with a handle for each of its scripts.
            Some(Class::Screen | Class::Dmap) => carrier.class() == Object(object).class(),
            Some(Class::Combo) => false,
            _ => carrier.0 == object,
        }
    }

    /// Its script has ended. Scripts find a free FFC by its `Script` being 0.
    pub fn release(&mut self, object: Object) {
        if object.class() == Some(Class::Ffc) {
            self.thing_mut(object).assignment.script = 0;
        }
    }

    /// Whether the enemy moves during a message freeze.
    pub fn is_exempt(&self, enemy: Object) -> bool {
        self.is(enemy, Field::Exempt)
    }

    pub fn draw_count(&self) -> usize {
        self.draws.len()
    }

    pub fn take_happenings(&mut self) -> Vec<Happening> {
        std::mem::take(&mut self.happenings)
    }

    /// The `genericdata` of a slot.
    pub fn generic_object(slot: u32) -> Object {
        Object::new(Class::Generic, slot)
    }

    pub fn generic_slot(object: Fixed) -> Option<u32> {
        (Object(object).class() == Some(Class::Generic)).then_some(Object(object).id())
    }

    /// Roughly how many bytes a copy holds.
    pub fn memory(&self) -> usize {
        size_of::<Self>()
            + self.things.len() * size_of::<Thing>()
            + self.draws.len() * size_of::<Draw>()
            + self.directory.memory()
    }

    fn each(&mut self, class: Class, act: fn(&mut Self, Object)) {
        for object in self.list(class).to_vec() {
            act(self, object);
        }
    }
}
