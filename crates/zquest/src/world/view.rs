//! The world as the trace records it.

use ecow::{EcoString, eco_format};

use super::World;
use super::access::COUNTER;
use super::combos::CELLS;
use super::hero::{CR_LIFE, has_button};
use super::object::{Class, Field, Object};
use super::sprites::DIRECTIONS;
use tickscope_base::ScriptId;
use tickscope_base::fixed::Fixed;
use tickscope_model::trace::scene::{COMBO_SIZE, Scene, Sprite, SpriteKind};

/// From the bottom up.
const DRAWN: [(Class, SpriteKind); 9] = [
    (Class::Ffc, SpriteKind::Ffc),
    (Class::Block, SpriteKind::MovingBlock),
    (Class::ItemSprite, SpriteKind::Item),
    (Class::Enemy, SpriteKind::Enemy),
    (Class::EWeapon, SpriteKind::EWeapon),
    (Class::LWeapon, SpriteKind::LWeapon),
    (Class::Hero, SpriteKind::Hero),
    (Class::Decoration, SpriteKind::Particle),
    (Class::Particle, SpriteKind::Particle),
];

/// A longer list of watched values would be unreadable.
const WATCHED_OF_A_KIND: usize = 4;
const WATCHED_BUTTONS: [&str; 6] =
    ["Hero->InputUp", "Hero->InputDown", "Hero->InputLeft", "Hero->InputRight", "Hero->InputA", "Hero->InputB"];

impl World {
    pub fn scene(&self, script_of: &dyn Fn(Object) -> Option<ScriptId>) -> Scene {
        let mut sprites = Vec::new();
        for (class, kind) in DRAWN {
            for &object in if class == Class::Hero { &[Self::HERO] } else { self.list(class) } {
                if !self.is(object, Field::Invisible) && (class != Class::Ffc || self.is(object, Field::Data)) {
                    sprites.push(self.sprite(object, kind, script_of(object)));
                }
            }
        }
        Scene {
            combos: (0..CELLS).map(|cell| self.look_of(cell)).collect(),
            animation: self.animation,
            sprites,
            draws: self.draws.to_vec(),
            rendered: self.rendered,
            message: self.message.as_ref().map(|message| message.shown()),
            scroll: self.transition.map_or([0; 2], |transition| transition.scroll()),
            fade: self.transition.map_or(0.0, |transition| transition.fade()),
        }
    }

    fn sprite(&self, object: Object, kind: SpriteKind, script: Option<ScriptId>) -> Sprite {
        let value = |field| self.value(object, field).to_f64() as f32;
        let size = match kind {
            SpriteKind::Particle => [Field::HitWidth, Field::HitHeight].map(value),
            _ => [Field::TileWidth, Field::TileHeight]
                .map(|tiles| (self.int(object, tiles).clamp(1, 20) * COMBO_SIZE) as f32),
        };
        Sprite {
            kind,
            position: [
                value(Field::X) + value(Field::DrawXOffset),
                value(Field::Y) + value(Field::DrawYOffset) - value(Field::Z),
            ],
            size,
            facing: DIRECTIONS.get(self.int(object, Field::Dir) as usize).copied().unwrap_or_default(),
            is_hurt: self.int(object, Field::Invincible) > 0,
            script,
        }
    }

    /// Adds the values that are worth following from step to step, named as a script would reach them.
    pub fn watched(&self, out: &mut Vec<(EcoString, Fixed)>) {
        for (name, field) in
            [("Hero->X", Field::X), ("Hero->Y", Field::Y), ("Hero->Dir", Field::Dir), ("Hero->Action", Field::Action)]
        {
            out.push((name.into(), self.value(Self::HERO, field)));
        }
        out.push(("Hero->HP".into(), self.stored(Self::GAME, COUNTER, CR_LIFE)));
        let hit_by = &self.thing(Self::HERO).hit_by;
        out.extend([("Hero->HitBy[0]".into(), hit_by[0]), ("Hero->HitBy[1]".into(), hit_by[1])]);
        for (button, name) in (0..).zip(WATCHED_BUTTONS) {
            out.push((name.into(), has_button(self.input.down, button).into()));
        }
        for class in [Class::Ffc, Class::Enemy, Class::EWeapon, Class::LWeapon, Class::ItemSprite] {
            for (index, &object) in self.list(class).iter().take(WATCHED_OF_A_KIND).enumerate() {
                let number = if class == Class::Ffc { object.id() as usize } else { index + 1 };
                let mut watch = |member, value| out.push((eco_format!("{} {number}->{member}", class.name()), value));
                watch("X", self.value(object, Field::X));
                watch("Y", self.value(object, Field::Y));
                if class == Class::Enemy {
                    watch("HP", self.value(object, Field::Hp));
                    watch("HitBy[2]", self.thing(object).hit_by[2]);
                }
            }
        }
    }
}
