//! How a script's `object->Member` reaches the table of members.

use std::rc::Rc;

use ecow::eco_format;

use super::World;
use super::members::{self, Member};
use super::object::{Class, Object};
use tickscope_base::ScriptId;
use tickscope_base::diagnostic::Severity;
use tickscope_base::fixed::Fixed;
use tickscope_zscript::{Name, Vm};

// Keys of the stored arrays that the engine reads too. All others are keyed by their `Name`.
pub const COUNTER: u32 = 1 << 16;
pub const MAX_COUNTER: u32 = COUNTER + 1;

const MOST_STORED: usize = 100_000;
/// What each element of a member that is read whole costs, in instructions.
const ELEMENT_STEPS: usize = 2;

/// One call of a modelled function.
pub struct Call<'a> {
    pub machine: &'a mut Vm,
    pub caller: ScriptId,
    pub this: Object,
    pub name: Name,
    pub arguments: &'a [Fixed],
}

impl Call<'_> {
    /// An absent argument is 0.
    pub fn value(&self, position: usize) -> Fixed {
        self.arguments.get(position).copied().unwrap_or_default()
    }

    pub fn int(&self, position: usize) -> i32 {
        self.value(position).int()
    }
}

impl World {
    pub fn get(&mut self, machine: &mut Vm, object: Option<Fixed>, name: Name, index: Option<Fixed>) -> Fixed {
        let Some(handle) = object else {
            return members::global(self.directory.name(name)).unwrap_or_else(|| self.load_stand_in(name, &[])).0;
        };
        let Some((object, member)) = self.resolve(machine, Object(handle), name) else { return Fixed::from_int(-1) };
        let Some(member) = member.filter(|member| !matches!(member, Member::Function(_))) else {
            self.list_stand_in(machine, Some(object), name, "it only keeps what is written to it");
            return self.stand_in_value(object, name, index.map_or(0, Fixed::int));
        };
        if let (None, Some(length)) = (index, member.length(self)) {
            machine.charge(ELEMENT_STEPS * length as usize);
            let items = (0..length).map(|index| self.read(object, name, member, index)).collect();
            return machine.view_of(handle, name, items);
        }
        match self.checked_index(machine, object, name, member, index) {
            Some(index) => self.read(object, name, member, index),
            None => Fixed::from_int(-1),
        }
    }

    pub fn set(&mut self, machine: &mut Vm, object: Option<Fixed>, name: Name, index: Option<Fixed>, value: Fixed) {
        let Some((object, member)) = object.and_then(|object| self.resolve(machine, Object(object), name)) else {
            return;
        };
        let Some(member) = member.filter(|member| !matches!(member, Member::Function(_))) else {
            self.list_stand_in(machine, Some(object), name, "it only keeps what is written to it");
            let change = Fixed(value.0.wrapping_sub(members::stand_in_start(self.directory.name(name)).0));
            return self.store_for(machine, object, name.0.into(), index.map_or(0, Fixed::int), change);
        };
        let Some(index) = self.checked_index(machine, object, name, member, index) else { return };
        match member {
            Member::Field(field) => self.write(object, field, value),
            Member::Array(_) => self.store_for(machine, object, name.0.into(), index, value),
            Member::Counter(key, fixed) => self.store_for(machine, Self::GAME, key, fixed.unwrap_or(index), value),
            Member::Button { is_press, button } => {
                let buttons = if is_press { &mut self.input.pressed } else { &mut self.input.down };
                super::hero::set_button(buttons, button.unwrap_or(index), value);
            }
            Member::Property(_, _, write) => write(self, object, index as usize, value),
            Member::List(_) | Member::Reading(_) | Member::Function(_) => {
                let title = self.directory.title(Some(object), name);
                machine.report(Severity::Warning, eco_format!("`{title}` can only be read, so this changes nothing"));
            }
        }
    }

    /// 0 for a member that is no array, and None once the object is gone.
    pub fn length(&self, object: Fixed, name: Name) -> Option<usize> {
        let class = Object(object).class().filter(|_| self.exists(Object(object)))?;
        let shared = || self.directory.member(Class::ComboData, name).filter(|_| class == Class::Combo);
        let member = self.directory.member(class, name).or_else(shared);
        Some(member.and_then(|member| member.length(self)).unwrap_or(0) as usize)
    }

    pub fn call(
        &mut self,
        machine: &mut Vm,
        caller: ScriptId,
        object: Option<Fixed>,
        name: Name,
        arguments: &[Fixed],
    ) -> Fixed {
        let mut owner = None;
        if let Some(object) = object.map(Object) {
            if self.directory.name(name) == "isValid" {
                return self.exists(object).into();
            }
            match self.resolve(machine, object, name) {
                None => return Fixed::ZERO,
                Some((this, Some(Member::Function(run)))) => {
                    return run(self, &mut Call { machine, caller, this, name, arguments });
                }
                // The old `GetCurScreen()` and the new `CurScreen` share a row.
                Some((this, Some(member))) if member.length(self).is_none() => return self.read(this, name, member, 0),
                Some((this, _)) => owner = Some(this),
            }
        }
        self.stand_in_call(machine, owner, name, arguments)
    }

    /// The thing that holds the member, and its row. None, with an error, for a dead or null object.
    fn resolve(&self, machine: &mut Vm, object: Object, name: Name) -> Option<(Object, Option<Member>)> {
        let Some(class) = object.class().filter(|_| self.exists(object)) else {
            let name = self.directory.name(name);
            let (problem, hint) = match object.class() {
                Some(class) => {
                    (eco_format!("this {} no longer exists", class.name()), "Check `->isValid()` after a wait.")
                }
                None => ("this points to nothing".into(), "Give it a value first, with a `Load` or `Create` function."),
            };
            let message = eco_format!("`->{name}` is ignored: {problem}");
            machine.complain(message, hint);
            return None;
        };
        let member = self.directory.member(class, name);
        Some(match class {
            Class::Hero | Class::Screen | Class::Dmap => (Object::new(class, 0), member),
            Class::Combo if member.is_none() => {
                (self.combo_at(object.id() as usize), self.directory.member(Class::ComboData, name))
            }
            _ => (object, member),
        })
    }

    fn checked_index(
        &self,
        machine: &mut Vm,
        object: Object,
        name: Name,
        member: Member,
        index: Option<Fixed>,
    ) -> Option<i32> {
        let problem = match (index.map(Fixed::int), member.length(self)) {
            (None, None) => return Some(0),
            (Some(index), Some(length)) if (-length..length).contains(&index) => return Some(index.rem_euclid(length)),
            (Some(index), Some(length)) => eco_format!("has no index {index}: its length is {length}"),
            (None, Some(_)) => "needs an index".into(),
            (Some(_), None) => "is not an array".into(),
        };
        machine.report(Severity::Error, eco_format!("`{}` {problem}", self.directory.title(Some(object), name)));
        None
    }

    pub(super) fn read(&self, object: Object, name: Name, member: Member, index: i32) -> Fixed {
        match member {
            Member::Field(field) => self.value(object, field),
            Member::Array(_) | Member::Function(_) => self.stored(object, name.0.into(), index),
            Member::Counter(key, fixed) => self.stored(Self::GAME, key, fixed.unwrap_or(index)),
            Member::Button { is_press, button } => {
                let buttons = if is_press { self.input.pressed } else { self.input.down };
                super::hero::has_button(buttons, button.unwrap_or(index)).into()
            }
            Member::Property(_, read, _) => read(self, object, index as usize),
            Member::List(class) => self.list(class)[index as usize].0,
            Member::Reading(read) => Fixed::from_int(read(self, object)),
        }
    }

    /// A stand-in is stored as its difference from what it starts as.
    pub(super) fn stand_in_value(&self, object: Object, name: Name, index: i32) -> Fixed {
        let start = members::stand_in_start(self.directory.name(name));
        Fixed(self.stored(object, name.0.into(), index).0.wrapping_add(start.0))
    }

    pub(super) fn stored(&self, object: Object, key: u32, index: i32) -> Fixed {
        self.thing(object).stored.as_ref().and_then(|stored| stored.get(&(key, index))).copied().unwrap_or_default()
    }

    /// False when there is no room for another value.
    pub(super) fn store(&mut self, object: Object, key: u32, index: i32, value: Fixed) -> bool {
        if self.stored(object, key, index) == value {
            return true;
        }
        let has_room = self.directory.stored_count < MOST_STORED;
        let stored = Rc::make_mut(self.thing_mut(object).stored.get_or_insert_default());
        let fits = has_room || stored.contains_key(&(key, index));
        if fits && stored.insert((key, index), value).is_none() {
            self.directory.stored_count += 1;
        }
        fits
    }

    fn store_for(&mut self, machine: &mut Vm, object: Object, key: u32, index: i32, value: Fixed) {
        if !self.store(object, key, index, value) {
            let message =
                eco_format!("Tickscope keeps {MOST_STORED} values of engine members at most, so this one is lost");
            machine.report(Severity::Warning, message);
        }
    }

    pub(super) fn complain(&self, call: &mut Call, problem: &str) {
        let title = self.directory.title(Some(call.this), call.name);
        call.machine.report(Severity::Error, eco_format!("`{title}` {problem}"));
    }
}
