//! What a program's names mean: a row of the table of members, or else a stand-in.

use std::rc::Rc;

use ecow::{EcoString, eco_format};
use rustc_hash::{FxHashMap, FxHashSet};

use super::World;
use super::members::{self, Member};
use super::object::{Class, Object};
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::fixed::Fixed;
use tickscope_base::stand_in::StandInUse;
use tickscope_zscript::{Name, Vm};

const MOST_STAND_IN_OBJECTS: usize = 4096;

#[derive(Clone, Default)]
pub struct Directory {
    /// By `Name`.
    bindings: Rc<[Binding]>,
    /// The name that made each stand-in object.
    makers: Rc<Vec<Name>>,
    /// So that loading the same thing twice gives the same object.
    loaded: Rc<FxHashMap<(u16, [Fixed; 2]), Object>>,
    /// A stand-in's owner (a class, or the maker of a stand-in object) and its name.
    listed: Rc<FxHashSet<(u32, u16)>>,
    first_uses: Vec<StandInUse>,
    pub stored_count: usize,
}

struct Binding {
    name: EcoString,
    /// With the classes that have each, as bits.
    members: Vec<(u32, Member)>,
}

impl Directory {
    pub fn has_object(&self, object: Object) -> bool {
        (object.id() as usize) < self.makers.len()
    }

    pub fn memory(&self) -> usize {
        self.stored_count * 16 + self.makers.len() * 24
    }

    pub fn name(&self, name: Name) -> &str {
        self.bindings.get(usize::from(name.0)).map_or("", |binding| &binding.name)
    }

    /// Absent if the program never uses the word.
    pub fn find(&self, word: &str) -> Option<Name> {
        self.bindings.iter().position(|binding| binding.name == word).map(|position| Name(position as u16))
    }

    pub fn member(&self, class: Class, name: Name) -> Option<Member> {
        let members = &self.bindings.get(usize::from(name.0))?.members;
        members.iter().find(|(classes, _)| classes & class.bit() != 0).map(|(_, member)| *member)
    }

    fn maker(&self, object: Object) -> Option<Name> {
        self.makers.get(object.id() as usize).copied().filter(|_| object.class() == Some(Class::StandIn))
    }

    /// As in `npc->Homing`. What `LoadMapData` made is a `mapdata`.
    pub fn title(&self, object: Option<Object>, name: Name) -> EcoString {
        let name = self.name(name);
        let Some((object, class)) = object.and_then(|object| Some((object, object.class()?))) else {
            return name.into();
        };
        let owner = self.maker(object).map_or(class.name(), |maker| self.name(maker));
        match made_kind(owner) {
            Some(kind) => eco_format!("{}->{name}", kind.to_ascii_lowercase()),
            None => eco_format!("{owner}->{name}"),
        }
    }
}

/// The `MapData` of `LoadMapData`.
fn made_kind(function: &str) -> Option<&str> {
    ["Load", "Create"].iter().find_map(|verb| function.strip_prefix(verb)).filter(|kind| !kind.is_empty())
}

impl World {
    /// Resolves a program's names, once.
    pub fn bind(&mut self, names: &[EcoString]) {
        let bind = |name: &EcoString| Binding { name: name.clone(), members: members::named(name) };
        self.directory.bindings = names.iter().map(bind).collect();
    }

    /// First uses since the last call.
    pub fn take_stand_ins(&mut self) -> Vec<StandInUse> {
        std::mem::take(&mut self.directory.first_uses)
    }

    pub(super) fn stand_in_call(
        &mut self,
        machine: &mut Vm,
        owner: Option<Object>,
        name: Name,
        arguments: &[Fixed],
    ) -> Fixed {
        if made_kind(self.directory.name(name)).is_none() {
            self.list_stand_in(machine, owner, name, "it does nothing and gives 0");
            return Fixed::ZERO;
        }
        self.list_stand_in(machine, owner, name, "it gives an object that only keeps what is written to it");
        self.load_stand_in(name, arguments).0
    }

    /// Once there are too many, the last one serves for all the rest.
    pub(super) fn load_stand_in(&mut self, name: Name, arguments: &[Fixed]) -> Object {
        let directory = &mut self.directory;
        let key = (name.0, [0, 1].map(|position| arguments.get(position).copied().unwrap_or_default()));
        if let Some(object) = directory.loaded.get(&key).filter(|_| !directory.name(name).starts_with("Create")) {
            return *object;
        }
        let object = Object::new(Class::StandIn, directory.makers.len().min(MOST_STAND_IN_OBJECTS - 1) as u32);
        if directory.makers.len() < MOST_STAND_IN_OBJECTS {
            Rc::make_mut(&mut directory.makers).push(name);
            Rc::make_mut(&mut directory.loaded).insert(key, object);
        }
        object
    }

    pub(super) fn list_stand_in(&mut self, machine: &mut Vm, object: Option<Object>, name: Name, behaviour: &str) {
        let directory = &mut self.directory;
        let class = object.and_then(Object::class);
        let maker = object.and_then(|object| directory.maker(object));
        let key = (maker.map_or(class.map_or(0, Class::bit), |maker| !u32::from(maker.0)), name.0);
        if directory.listed.contains(&key) {
            return;
        }
        Rc::make_mut(&mut directory.listed).insert(key);
        let (title, span) = (directory.title(object, name), machine.current_span());
        let mut note = Diagnostic::note(span, eco_format!("`{title}` is a stand-in: {behaviour}"));
        note.hint = class
            .and_then(|class| members::likely_meant(class, directory.name(name)))
            .map(|meant| eco_format!("Did you mean `{meant}`?"));
        machine.diagnostics.add(note);
        directory.first_uses.push(StandInUse { name: title, span, cost: Default::default(), result: EcoString::new() });
    }
}
