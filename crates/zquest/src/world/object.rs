//! Things, the handles that scripts hold to them, and the values that the engine keeps for each.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Assignment, World};
use tickscope_base::fixed::Fixed;

/// Of each kind, as in the game.
pub const MOST_SPRITES: usize = 255;
pub const FFCS: i32 = 128;
pub const ITEMS: i32 = 256;
const ID_BITS: u32 = 26;

/// A class and an id in one raw integer, as scripts hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Object(pub Fixed);

impl Object {
    pub(super) const fn new(class: Class, id: u32) -> Self {
        Self(Fixed((((class as u32 + 1) << ID_BITS) | (id % (1 << ID_BITS))) as i32))
    }

    pub(super) fn class(self) -> Option<Class> {
        Class::ALL.get((self.0.0 as u32 >> ID_BITS).checked_sub(1)? as usize).map(|(class, _)| *class)
    }

    pub(super) fn id(self) -> u32 {
        self.0.0 as u32 % (1 << ID_BITS)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Hero,
    Screen,
    Game,
    Input,
    Dmap,
    Ffc,
    Enemy,
    EWeapon,
    LWeapon,
    ItemSprite,
    ItemData,
    /// A place on the screen, as a combo script's `this`.
    Combo,
    /// What all places with one combo number share.
    ComboData,
    Generic,
    Subscreen,
    Block,
    Decoration,
    Particle,
    /// Something that we do not model, which only stores values.
    StandIn,
}

impl Class {
    /// In the order of the variants, with the names that messages use.
    pub const ALL: [(Self, &str); 19] = [
        (Self::Hero, "Hero"),
        (Self::Screen, "Screen"),
        (Self::Game, "Game"),
        (Self::Input, "Input"),
        (Self::Dmap, "dmapdata"),
        (Self::Ffc, "ffc"),
        (Self::Enemy, "npc"),
        (Self::EWeapon, "eweapon"),
        (Self::LWeapon, "lweapon"),
        (Self::ItemSprite, "itemsprite"),
        (Self::ItemData, "itemdata"),
        (Self::Combo, "combodata"),
        (Self::ComboData, "combodata"),
        (Self::Generic, "genericdata"),
        (Self::Subscreen, "subscreendata"),
        (Self::Block, "block"),
        (Self::Decoration, "decoration"),
        (Self::Particle, "particle"),
        (Self::StandIn, "object"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub const fn bit(self) -> u32 {
        1 << self as u32
    }

    /// Whether its things come and go.
    fn is_transient(self) -> bool {
        use Class::*;
        matches!(self, Enemy | EWeapon | LWeapon | ItemSprite | Block | Decoration | Particle)
    }
}

/// A value that the engine itself reads or writes. Each class uses some of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    X,
    Y,
    Z,
    Jump,
    Dir,
    Id,
    Hp,
    Damage,
    Step,
    Angle,
    Angular,
    DeadState,
    /// A dead weapon is in the frame that `qr_WEAPONS_EXTRA_FRAME` grants it.
    Lingering,
    Collides,
    Invisible,
    HitWidth,
    HitHeight,
    HitXOffset,
    HitYOffset,
    DrawXOffset,
    DrawYOffset,
    TileWidth,
    TileHeight,
    Vx,
    Vy,
    Ax,
    Ay,
    /// Frames for which it stays put.
    Stun,
    /// Frames for which it cannot be hit again.
    Invincible,
    /// Frames left of a swing, a push block's slide or a particle's life.
    Timer,
    Action,
    HitDir,
    SwordJinx,
    /// Frames for which the Hero has leant on a block.
    Pushing,
    Immortal,
    Exempt,
    Pickup,
    /// The Hero has this item, or holds this weapon.
    Owned,
    Type,
    InherentFlag,
    Solidity,
    UnderCombo,
    RenderTarget,
    CurrentDmap,
    CurrentScreen,
    /// Frames played, as a `long`.
    Time,
    /// An FFC's combo number. Keep it last.
    Data,
}

impl Field {
    fn initial(self) -> Fixed {
        Fixed::from_int(match self {
            Self::HitWidth | Self::HitHeight => 16,
            Self::Collides | Self::TileWidth | Self::TileHeight => 1,
            Self::DeadState | Self::HitDir | Self::RenderTarget => -1,
            _ => 0,
        })
    }
}

/// An array's or a stand-in's key, and an index.
pub type Stored = FxHashMap<(u32, i32), Fixed>;

#[derive(Clone, Debug)]
pub struct Thing {
    /// Each is kept as its difference from the field's initial value, so that a fresh thing is all zeros.
    fields: [i32; Field::Data as usize + 1],
    pub assignment: Assignment,
    /// For itemdata: its pickup script.
    pub pickup: Assignment,
    pub hit_by: [Fixed; super::hits::HIT_BY_LENGTH],
    pub stored: Option<Rc<Stored>>,
}

impl Thing {
    const FRESH: Self = {
        let unassigned = Assignment { script: 0, init_d: [Fixed::ZERO; 8], serial: 0 };
        Self { fields: [0; _], assignment: unassigned, pickup: unassigned, hit_by: [Fixed::ZERO; _], stored: None }
    };
}

impl World {
    pub(super) fn exists(&self, object: Object) -> bool {
        let id = object.id() as i32;
        match object.class() {
            None => false,
            Some(class) if class.is_transient() => self.things.contains_key(&object),
            Some(Class::Ffc) => (1..=FFCS).contains(&id),
            Some(Class::ItemData) => id < ITEMS,
            Some(Class::Combo) => id < super::combos::CELLS as i32,
            Some(Class::StandIn) => self.directory.has_object(object),
            Some(_) => id < super::combos::COMBOS,
        }
    }

    pub(super) fn list(&self, class: Class) -> &[Object] {
        &self.lists[class as usize]
    }

    /// Puts a thing that always exists on its class's list, which goes by id.
    pub(super) fn enlist(&mut self, object: Object) {
        let Some(class) = object.class().filter(|class| !class.is_transient()) else { return };
        let list = &mut self.lists[class as usize];
        if let Err(place) = list.binary_search_by_key(&object.0, |listed| listed.0) {
            list.insert(place, object);
        }
    }

    pub(super) fn thing(&self, object: Object) -> &Thing {
        self.things.get(&object).unwrap_or(&Thing::FRESH)
    }

    /// The object must exist.
    pub(super) fn thing_mut(&mut self, object: Object) -> &mut Thing {
        if object.class() == Some(Class::Ffc) {
            self.enlist(object);
        }
        self.things.entry(object).or_insert(Thing::FRESH)
    }

    /// None when the class's list is full.
    pub(super) fn spawn(&mut self, class: Class, fields: &[(Field, i32)]) -> Option<Object> {
        if self.list(class).len() >= MOST_SPRITES {
            return None;
        }
        let object = loop {
            self.last_id = self.last_id.wrapping_add(1);
            let object = Object::new(class, self.last_id);
            if !self.things.contains_key(&object) {
                break object;
            }
        };
        self.things.insert(object, Thing::FRESH);
        self.lists[class as usize].push(object);
        self.put_all(object, fields);
        Some(object)
    }

    pub(super) fn remove(&mut self, object: Object) {
        let (Some(class), Some(thing)) = (object.class(), self.things.remove(&object)) else { return };
        self.lists[class as usize].retain(|listed| *listed != object);
        self.directory.stored_count -= thing.stored.map_or(0, |stored| stored.len());
    }

    pub(super) fn value(&self, object: Object, field: Field) -> Fixed {
        Fixed(self.thing(object).fields[field as usize].wrapping_add(field.initial().0))
    }

    pub(super) fn int(&self, object: Object, field: Field) -> i32 {
        self.value(object, field).int()
    }

    pub(super) fn is(&self, object: Object, field: Field) -> bool {
        self.value(object, field).is_true()
    }

    pub(super) fn write(&mut self, object: Object, field: Field, value: Fixed) {
        self.thing_mut(object).fields[field as usize] = value.0.wrapping_sub(field.initial().0);
    }

    pub(super) fn put(&mut self, object: Object, field: Field, whole: i32) {
        self.write(object, field, Fixed::from_int(whole));
    }

    pub(super) fn put_all(&mut self, object: Object, fields: &[(Field, i32)]) {
        for (field, whole) in fields {
            self.put(object, *field, *whole);
        }
    }

    pub(super) fn add(&mut self, object: Object, field: Field, amount: Fixed) {
        self.write(object, field, Fixed(self.value(object, field).0.saturating_add(amount.0)));
    }

    /// Takes a frame off a timer. True if it was running.
    pub(super) fn count_down(&mut self, object: Object, timer: Field) -> bool {
        let frames = self.int(object, timer);
        if frames > 0 {
            self.put(object, timer, frames - 1);
        }
        frames > 0
    }
}
