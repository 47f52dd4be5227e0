//! Entries as SQF values, and the game's own classes, which come into being when a script asks for them.

use ecow::{EcoString, eco_format};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::addons::is_always_loaded;
use super::tree::{CATALOGUES, Id, Item, Kind, LONGEST_NAME, PATCHES, Tree};
use crate::game::Game;
use tickscope_sqf::{Fault, Outcome, Runtime, Type, Value, steps};

/// The ids from here up are places in [`GameClasses`].
const FIRST_GAME_CLASS: u32 = 1 << 31;
/// Several times what the game and the largest mods have together.
const MOST_GAME_CLASSES: usize = 200_000;

/// Each one's name as it was first asked for, by its parent and its name in lower case. It is part of the world, so that
/// all machines number them alike.
#[derive(Clone, Default)]
pub struct GameClasses(IndexMap<(Id, EcoString), EcoString, FxBuildHasher>);

pub fn id(config: Value) -> Id {
    Id(config.id())
}

impl Game {
    pub(super) fn tree(&self) -> &Tree {
        &self.description.configs.tree
    }

    /// The parent and the name of one of the game's classes.
    pub(super) fn game_class(&self, id: Id) -> Option<(Id, &EcoString)> {
        let ((parent, _), name) = self.world.game_classes.0.get_index(id.0.checked_sub(FIRST_GAME_CLASS)? as usize)?;
        Some((*parent, name))
    }

    pub(super) fn config_value(&self, rt: &mut Runtime, id: Id) -> Value {
        let value = Value::handle(Type::Config, id.0);
        if !matches!(id, Id::NULL | Id::UNKNOWN) && rt.heap.handles.is_null(value) {
            let path = match self.game_class(id) {
                Some((parent, name)) => eco_format!("{}/{name}", self.tree().path(parent)),
                None => self.tree().path(id),
            };
            rt.heap.handles.open(value, path);
        }
        value
    }

    pub(super) fn config_array(&self, rt: &mut Runtime, ids: impl Iterator<Item = Id>) -> Outcome {
        let values: Vec<_> = ids.map(|id| self.config_value(rt, id)).collect();
        rt.count_steps(steps::LOOK_UP * values.len() as u64)?;
        rt.heap.adopt_array(values)
    }

    /// What `>>` gives.
    pub(super) fn config_member(&mut self, rt: &mut Runtime, class: Id, name: &str) -> Outcome<Id> {
        let tree = &self.description.configs.tree;
        rt.heap.pay_text(name.len())?;
        rt.count_steps(tree.lineage(class).count() as u64)?;
        if let Some(found) = tree.find(class, name) {
            return Ok(found);
        }
        let entry = tree.get(class);
        let is_listed = CATALOGUES.contains(&&*entry.name) || (entry.name == PATCHES && is_always_loaded(name));
        if !(entry.parent == Id::GAME && is_listed && (1..=LONGEST_NAME).contains(&name.len())) {
            return Ok(if tree.is_open(class) { Id::UNKNOWN } else { Id::NULL });
        }
        let (classes, name) = (&mut self.world.game_classes.0, EcoString::from(name));
        let place = classes.entry((class, name.to_ascii_lowercase()));
        let index = place.index();
        if index >= MOST_GAME_CLASSES {
            return Err(Fault::limit(eco_format!(
                "Scripts have asked for over {MOST_GAME_CLASSES} of the game's classes"
            )));
        }
        place.or_insert(name);
        Ok(Id(FIRST_GAME_CLASS + index as u32))
    }

    /// The classes that an entry of `CfgGroups` lists, unless it is the game's own.
    pub fn classes_in_group(&self, config: Value) -> Option<Vec<EcoString>> {
        let (tree, group) = (self.tree(), id(config));
        let classes = || tree.classes(group).filter_map(|unit| Some(tree.text(unit, "vehicle")?.text.clone()));
        (!tree.is_open(group)).then(|| classes().collect())
    }

    /// A property's value, or nil for anything else.
    pub(super) fn config_contents(&self, rt: &mut Runtime, id: Id) -> Outcome {
        let items = match &self.tree().get(id).kind {
            Kind::Single(item) => return self.item_value(rt, item),
            Kind::List(items) => items,
            _ => return Ok(Value::NIL),
        };
        rt.count_steps(steps::MADE_VALUE * items.len() as u64)?;
        let (mut values, mut starts) = (Vec::new(), Vec::new());
        for item in items {
            match item {
                Item::Open => starts.push(values.len()),
                Item::Close => {
                    let inner = values.split_off(starts.pop().unwrap_or(0));
                    values.push(rt.heap.adopt_array(inner)?);
                }
                item => values.push(self.item_value(rt, item)?),
            }
        }
        rt.heap.adopt_array(values)
    }

    fn item_value(&self, rt: &mut Runtime, item: &Item) -> Outcome {
        let Item::Text(snippet, _) = item else { return Ok(item.number().unwrap_or(0.0).into()) };
        let translated = snippet.text.starts_with('$').then(|| self.description.configs.strings.get(&snippet.text));
        rt.heap.new_string(translated.flatten().unwrap_or(&snippet.text).clone())
    }
}
