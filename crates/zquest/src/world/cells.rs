//! What the watchers of hazards need to know of a value that a script has used. None of it changes the world.

use ecow::{EcoString, eco_format};

use super::World;
use super::members::Member;
use super::object::{Class, Field, Object};
use tickscope_base::fixed::Fixed;
use tickscope_model::trace::scene::Draw;
use tickscope_zscript::Name;

/// One value of the engine's, such as `Hero->HitBy[2]`.
#[derive(Clone, Copy, PartialEq)]
pub struct Cell {
    pub object: Object,
    pub name: Name,
    pub index: Option<i32>,
}

impl Cell {
    pub fn new(object: Fixed, name: Name, index: Option<Fixed>) -> Self {
        let object = match Object(object).class() {
            // Each of their scripts has a handle of its own to the one thing.
            Some(class @ (Class::Hero | Class::Screen | Class::Dmap)) => Object::new(class, 0),
            _ => Object(object),
        };
        Self { object, name, index: index.map(Fixed::int) }
    }
}

impl World {
    fn member_at(&self, cell: Cell) -> Option<Member> {
        self.directory.member(cell.object.class()?, cell.name).filter(|_| self.exists(cell.object))
    }

    /// Its value now. None if it is gone, or is one that only scripts change.
    pub fn reread(&self, cell: Cell) -> Option<Fixed> {
        let member = self.member_at(cell)?;
        let index = match (member, cell.index, member.length(self)) {
            (Member::Array(_) | Member::Function(_) | Member::List(_), ..) => return None,
            (_, None, None) => 0,
            (_, Some(index), Some(length)) if (0..length).contains(&index) => index,
            _ => return None,
        };
        Some(self.read(cell.object, cell.name, member, index))
    }

    pub fn title_of(&self, cell: Cell) -> EcoString {
        let title = self.directory.title(Some(cell.object), cell.name);
        cell.index.map_or(title.clone(), |index| eco_format!("{title}[{index}]"))
    }

    /// Whether it is a press, and its `CB_` number.
    pub fn button_of(&self, cell: Cell) -> Option<(bool, i32)> {
        let Member::Button { is_press, button } = self.member_at(cell)? else { return None };
        Some((is_press, button.or(cell.index)?))
    }

    /// `Hero->PressA` and `Input->Press[CB_A]` are one value.
    pub fn is_same_value(&self, first: Cell, second: Cell) -> bool {
        first == second || self.button_of(first).is_some_and(|button| self.button_of(second) == Some(button))
    }

    /// Whether the Hero's update sets it, to keep the sword in the Hero's hand.
    pub fn is_pose_of_sword(&self, cell: Cell) -> bool {
        cell.object.class() == Some(Class::LWeapon)
            && self.is(cell.object, Field::Owned)
            && matches!(self.member_at(cell), Some(Member::Field(Field::X | Field::Y | Field::Z | Field::Dir)))
    }

    /// The cells of `HitBy[]` that are set: the sprite, the index and the value.
    pub fn hits(&self) -> Vec<(Object, i32, Fixed)> {
        let sprites = self.list(Class::Enemy).iter().chain([&Self::HERO]);
        let cells =
            sprites.flat_map(|&it| (0..).zip(self.thing(it).hit_by).map(move |(index, value)| (it, index, value)));
        cells.filter(|(.., value)| value.is_true()).collect()
    }

    pub fn last_draw(&self) -> Option<&Draw> {
        self.draws.last()
    }
}
