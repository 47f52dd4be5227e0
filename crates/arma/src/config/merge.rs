//! Adds files to the tree as the game does: a class that is there already is changed, and not replaced.

use std::rc::Rc;

use ecow::eco_format;

use super::evaluate::Evaluator;
use super::tree::{Id, Item, Kind, Tree};
use super::{Class, Mark, Member, Property, Snippet};
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::source::Sources;

/// Bases searched and elements copied. Each `+=` copies a list, so a small file could otherwise fill the memory.
const MOST_WORK: usize = 8_000_000;

pub struct Merger<'s> {
    pub tree: Tree,
    pub diagnostics: Vec<Diagnostic>,
    evaluator: Evaluator<'s>,
    work: usize,
}

impl<'s> Merger<'s> {
    pub fn new(sources: &'s Sources) -> Self {
        Self { tree: Tree::default(), diagnostics: Vec::new(), evaluator: Evaluator::new(sources), work: 0 }
    }

    pub fn merge(&mut self, into: Id, class: &Class) {
        for member in &class.order {
            if self.work > MOST_WORK {
                let message = "The configs inherit and append past the limit of 8 million entries";
                if self.diagnostics.last().is_none_or(|last| last.message != message) {
                    self.diagnostics.push(Diagnostic::error(class.span, message));
                }
                return;
            }
            match member {
                Member::Class(index) => self.class(into, &class.classes[*index]),
                Member::Property(index) => self.property(into, &class.properties[*index]),
                Member::Import(name) => self.declare(into, name),
                Member::Delete(name) => {
                    let members = &mut self.tree.0[into.0 as usize].members;
                    if members.shift_remove(&name.to_ascii_lowercase()).is_some() {
                        self.work += members.len() / 16;
                    }
                }
                Member::Exec(code) => self.diagnostics.extend(self.evaluator.items(code).err()),
            }
        }
    }

    fn declare(&mut self, parent: Id, name: &str) {
        if self.tree.find(parent, name).is_none() {
            self.tree.add(parent, name, None, Kind::Declared);
        }
    }

    fn class(&mut self, parent: Id, class: &Class) {
        if !class.has_body {
            return self.declare(parent, &class.name);
        }
        let known = self.tree.get(parent).members.get(&class.name.to_ascii_lowercase()).copied();
        let known = known.filter(|id| self.tree.is_class(*id));
        let id = known.unwrap_or_else(|| self.tree.add(parent, &class.name, None, Kind::Class));
        let was_declared = matches!(self.tree.get(id).kind, Kind::Declared);
        let entry = &mut self.tree.0[id.0 as usize];
        (entry.kind, entry.span) = (Kind::Class, Some(class.span));
        if let Some(name) = &class.base {
            self.tree.0[id.0 as usize].base = self.base(id, class, name, was_declared);
        }
        self.merge(id, class);
    }

    /// A base is looked for in the class around, with all that that inherits, and then further out.
    fn base(&mut self, id: Id, class: &Class, name: &str, was_declared: bool) -> Id {
        let (tree, key) = (&self.tree, ecow::EcoString::from(name).to_ascii_lowercase());
        let parent = tree.get(id).parent;
        let scopes = tree.ancestry(parent).flat_map(|scope| tree.lineage(scope)).inspect(|_| self.work += 1);
        let found = scopes
            .filter_map(|scope| tree.get(scope).members.get(&key).copied())
            .find(|base| *base != id && tree.is_class(*base));
        let is_own_name = class.name.eq_ignore_ascii_case(name);
        let may_be_games = tree.is_open(tree.get(parent).base) || (is_own_name && was_declared);
        let problem = match found {
            Some(base) if tree.lineage(base).all(|ancestor| ancestor != id) => return base,
            Some(_) => eco_format!("Class {} inherits from itself, through {name}", class.name),
            None if may_be_games => return self.tree.add(Id::NULL, name, None, Kind::Declared),
            None if is_own_name => eco_format!("Class {name} inherits from itself"),
            None => {
                let warning = Diagnostic::warning(class.span, eco_format!("Undefined base class {name}"));
                self.diagnostics.push(warning.with_hint("A base must be defined or declared before it is used."));
                return self.tree.add(parent, name, None, Kind::Declared);
            }
        };
        self.diagnostics.push(Diagnostic::error(class.span, problem).with_hint("Give it another base, or none."));
        Id::NULL
    }

    fn property(&mut self, class: Id, property: &Property) {
        let mut items = if property.appends { self.tree.list(class, &property.name).to_vec() } else { Vec::new() };
        self.work += items.len();
        let mut values = property.values.iter();
        for mark in &property.marks {
            match mark {
                Mark::Open => items.push(Item::Open),
                Mark::Close => items.push(Item::Close),
                _ => values.next().into_iter().for_each(|value| self.value(*mark, value, &mut items)),
            }
        }
        let kind = match &items[..] {
            [single] if !property.is_list => Kind::Single(single.clone()),
            [Item::Open, inner @ .., Item::Close] if !property.is_list => Kind::List(inner.to_vec()),
            _ => Kind::List(items),
        };
        self.tree.add(class, &property.name, None, kind);
    }

    fn value(&mut self, mark: Mark, value: &Snippet, items: &mut Vec<Item>) {
        if mark == Mark::Bare && value.text.contains("__EVAL") {
            match self.evaluator.items(&Snippet { text: value.text.replace("__EVAL", ""), ..value.clone() }) {
                Ok(made) => {
                    self.work += made.len();
                    items.extend(made);
                }
                Err(warning) => {
                    self.diagnostics.push(warning);
                    items.push(Item::Number(0.0));
                }
            }
        } else if let Some(number) = literal(&value.text).filter(|_| mark == Mark::Bare) {
            items.push(Item::Number(number));
        } else {
            let number = value.number().or_else(|| self.evaluator.arithmetic(value));
            items.push(Item::Text(Rc::new(value.clone()), number.unwrap_or(0.0)));
        }
    }
}

fn literal(text: &str) -> Option<f32> {
    match text.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16).ok().map(|number| number as f32),
        None => text.parse().ok().filter(|number: &f32| number.is_finite()),
    }
}
