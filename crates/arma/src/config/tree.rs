//! Configs as scripts see them: every file merged into one tree, with each class joined to its base.
//!
//! The tree is built from the project alone and never changes, so an [`Id`] means the same on every machine.

use std::rc::Rc;

use ecow::EcoString;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Snippet;
use tickscope_base::limits::{NESTING, clipped};
use tickscope_base::source::Span;

/// The game's classes that a script may ask for by name.
pub const CATALOGUES: [&str; 4] = ["CfgVehicles", "CfgWeapons", "CfgMagazines", "CfgAmmo"];
pub const PATCHES: &str = "CfgPatches";
/// Of a name in an entry's path. No real one is longer.
pub const LONGEST_NAME: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Id(pub u32);

impl Id {
    pub const NULL: Self = Self(0);
    /// Whatever the game's own config might hold at some place.
    pub const UNKNOWN: Self = Self(1);
    pub const GAME: Self = Self(2);
    pub const MISSION: Self = Self(3);
    pub const CAMPAIGN: Self = Self(4);
    /// The scenario's attributes in `mission.sqm`.
    pub const EDITOR: Self = Self(5);
}

pub struct Tree(pub(super) Vec<Entry>);

pub struct Entry {
    pub name: EcoString,
    pub span: Option<Span>,
    pub parent: Id,
    pub base: Id,
    pub kind: Kind,
    /// Its own, by name in lower case.
    pub(super) members: IndexMap<EcoString, Id, FxBuildHasher>,
}

pub enum Kind {
    Nothing,
    Class,
    /// A class that the project names and does not define, so it is the game's.
    Declared,
    Single(Item),
    /// Without its outer braces.
    List(Vec<Item>),
}

#[derive(Clone)]
pub enum Item {
    Number(f32),
    /// With what `getNumber` makes of it.
    Text(Rc<Snippet>, f32),
    Open,
    Close,
}

impl Default for Tree {
    fn default() -> Self {
        let mut tree = Self(Vec::new());
        for _ in [Id::NULL, Id::UNKNOWN] {
            tree.add(Id::NULL, "", None, Kind::Nothing);
        }
        for name in ["bin\\config.bin", "description.ext", "", "mission.sqm"] {
            tree.add(Id::NULL, name, None, Kind::Class);
        }
        for name in CATALOGUES.into_iter().chain([PATCHES]) {
            tree.add(Id::GAME, name, None, Kind::Class);
        }
        tree
    }
}

impl Tree {
    /// An id from outside the tree is one of the game's classes, of which nothing is known.
    pub fn get(&self, id: Id) -> &Entry {
        self.0.get(id.0 as usize).unwrap_or(&self.0[Id::UNKNOWN.0 as usize])
    }

    pub(super) fn add(&mut self, parent: Id, name: &str, span: Option<Span>, kind: Kind) -> Id {
        let (id, name) = (Id(self.0.len() as u32), EcoString::from(name));
        if parent != Id::NULL {
            self.0[parent.0 as usize].members.insert(name.to_ascii_lowercase(), id);
        }
        self.0.push(Entry { name, span, parent, base: Id::NULL, kind, members: IndexMap::default() });
        id
    }

    /// The class, its base, and so on.
    pub fn lineage(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |id| Some(self.get(*id).base)).take_while(|id| *id != Id::NULL).take(NESTING)
    }

    /// The entry, the class that holds it, and so on.
    pub fn ancestry(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |id| Some(self.get(*id).parent)).take_while(|id| *id != Id::NULL)
    }

    /// A member that the project gives a class or one of its bases.
    pub fn find(&self, class: Id, name: &str) -> Option<Id> {
        let key = EcoString::from(name).to_ascii_lowercase();
        self.lineage(class).find_map(|id| self.get(id).members.get(&key).copied())
    }

    /// Its own members, in the order written.
    pub fn members(&self, class: Id) -> impl Iterator<Item = Id> {
        self.get(class).members.values().copied().filter(|id| !matches!(self.get(*id).kind, Kind::Declared))
    }

    pub fn classes(&self, class: Id) -> impl Iterator<Item = Id> {
        self.members(class).filter(|id| self.is_class(*id))
    }

    pub fn is_class(&self, id: Id) -> bool {
        matches!(self.get(id).kind, Kind::Class | Kind::Declared)
    }

    /// Whether the game may give it members that the project does not.
    pub fn is_open(&self, id: Id) -> bool {
        let Entry { name, parent, .. } = self.get(id);
        let is_named_as_games = ["Cfg", "Rsc"].iter().any(|start| clipped(name, 3).eq_ignore_ascii_case(start));
        matches!(id, Id::GAME | Id::UNKNOWN)
            || id.0 as usize >= self.0.len()
            || (*parent == Id::GAME && is_named_as_games && name != PATCHES)
            || self.lineage(id).any(|id| matches!(self.get(id).kind, Kind::Declared))
    }

    pub fn text(&self, class: Id, name: &str) -> Option<&Rc<Snippet>> {
        match &self.get(self.find(class, name)?).kind {
            Kind::Single(Item::Text(snippet, _)) => Some(snippet),
            _ => None,
        }
    }

    pub fn number(&self, class: Id, name: &str) -> Option<f32> {
        match &self.get(self.find(class, name)?).kind {
            Kind::Single(item) => item.number(),
            _ => None,
        }
    }

    pub fn list(&self, class: Id, name: &str) -> &[Item] {
        match self.find(class, name).map(|id| &self.get(id).kind) {
            Some(Kind::List(items)) => items,
            _ => &[],
        }
    }

    /// As `str` prints it.
    pub fn path(&self, id: Id) -> EcoString {
        let mut names: Vec<_> = self.ancestry(id).map(|id| clipped(&self.get(id).name, LONGEST_NAME)).collect();
        names.reverse();
        clipped(&names.join("/"), 4 * LONGEST_NAME).into()
    }
}

impl Item {
    pub fn number(&self) -> Option<f32> {
        match self {
            Self::Number(number) | Self::Text(_, number) => Some(*number),
            Self::Open | Self::Close => None,
        }
    }
}
