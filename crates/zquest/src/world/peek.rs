//! Reads a member by its name for a watch, without charge or complaint.

use ecow::{EcoString, eco_format};

use super::World;
use super::members::{self, Member};
use super::object::{Class, Object};
use tickscope_base::fixed::Fixed;
use tickscope_zscript::Name;

impl World {
    /// `path` is like `Hero->Z`, `Screen->D[2]` or `npc 1->HP`. `names` are the program's.
    pub fn peek(&self, path: &str, names: &[EcoString]) -> Option<Fixed> {
        let (owner, rest) = path.split_once("->")?;
        let (name, index) = match rest.strip_suffix(']').and_then(|rest| rest.split_once('[')) {
            Some((name, index)) => (name, Some(index.parse::<i32>().ok()?)),
            None => (rest, None),
        };
        let object = members::global(owner).or_else(|| self.numbered(owner))?;
        let bound = names.iter().position(|known| known == name).map(|position| Name(position as u16));
        let Some(member) = self.member_named(object.class()?, name, bound) else {
            // A stand-in keeps what is written to it.
            return Some(self.stand_in_value(object, bound?, index.unwrap_or(0)));
        };
        let index = match (member, index, member.length(self)) {
            (Member::Function(_), ..) => return None,
            (_, None, None) => 0,
            (_, Some(index), Some(length)) if (0..length).contains(&index) => index,
            _ => return None,
        };
        Some(self.read(object, bound.unwrap_or(Name(u16::MAX)), member, index))
    }

    pub fn word(&self, name: Name) -> &str {
        self.directory.name(name)
    }

    /// As in `npc->Homing`. None for a member that is modelled.
    pub fn stand_in_title(&self, object: Fixed, name: Name) -> Option<EcoString> {
        let (object, is_modelled) = (Object(object), |class| self.directory.member(class, name).is_some());
        let class = object.class().filter(|_| self.word(name) != "isValid")?;
        let is_modelled = is_modelled(class) || (class == Class::Combo && is_modelled(Class::ComboData));
        (!is_modelled).then(|| self.directory.title(Some(object), name))
    }

    /// The members of the hero, the screen and the game that have one of the program's names.
    pub fn members_among(&self, names: &[EcoString]) -> Vec<EcoString> {
        let mut paths = Vec::new();
        for (owner, class) in [("Hero", Class::Hero), ("Screen", Class::Screen), ("Game", Class::Game)] {
            for (position, name) in (0..).zip(names) {
                match self.member_named(class, name, Some(Name(position))) {
                    None | Some(Member::Function(_) | Member::List(_)) => {}
                    Some(member) => {
                        paths.push(eco_format!("{owner}->{name}{}", member.length(self).map_or("", |_| "[0]")))
                    }
                }
            }
        }
        paths
    }

    fn member_named(&self, class: Class, name: &str, bound: Option<Name>) -> Option<Member> {
        let search = || members::named(name).into_iter().find(|(classes, _)| classes & class.bit() != 0);
        bound.map_or_else(|| search().map(|(_, member)| member), |name| self.directory.member(class, name))
    }

    /// An FFC by its own number, and another sprite by its place in its list.
    fn numbered(&self, owner: &str) -> Option<Object> {
        let (name, number) = owner.split_once(' ')?;
        let (number, classes) = (
            number.parse::<usize>().ok()?,
            [Class::Ffc, Class::Enemy, Class::EWeapon, Class::LWeapon, Class::ItemSprite],
        );
        match classes.into_iter().find(|class| class.name() == name)? {
            Class::Ffc => self.list(Class::Ffc).iter().copied().find(|ffc| ffc.id() as usize == number),
            class => self.list(class).get(number.checked_sub(1)?).copied(),
        }
    }
}
