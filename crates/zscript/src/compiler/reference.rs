//! What a library declares, as a list for an editor to offer and describe.

use ecow::{EcoString, eco_format};

use super::Compiler;
use super::files::Files;
use super::scopes::{LIBRARY, Space};
use super::types::Type;
use super::variables::Storage;
use crate::Library;
use crate::ast::{EngineClass, Function, Item, TypeName, Word};
use tickscope_base::source::Sources;

#[derive(Clone, Debug)]
pub struct Declaration {
    /// The type that it is a member of, or nothing for a global name.
    pub owner: EcoString,
    pub name: EcoString,
    /// Its type, what it returns or, for a type, its base.
    pub type_name: EcoString,
    pub meaning: Meaning,
    /// It is the host's to provide, and is not written in ZScript.
    pub is_internal: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    Type,
    Variable,
    /// Its value, as a script would write it.
    Constant(EcoString),
    /// The names of its parameters, with `?` after any that may be left out.
    Function(EcoString),
}

/// Every name that scripts are meant to use, which leaves out those that start with `__`.
pub fn describe_library(library: &Library) -> Vec<Declaration> {
    let sources = Sources::default();
    let (parsed, files) = (library.parsed(), Files::read(&sources, &[]));
    let mut describer = Describer { compiler: Compiler::new(library, &parsed, &files), found: Vec::new() };
    describer.compiler.scope = LIBRARY;
    parsed.iter().for_each(|file| describer.items("", &file.items));
    describer.found.retain(|declaration| !declaration.name.starts_with("__"));
    describer.found
}

struct Describer<'a> {
    compiler: Compiler<'a>,
    found: Vec<Declaration>,
}

impl<'a> Describer<'a> {
    fn items(&mut self, owner: &str, items: &'a [Item]) {
        for item in items {
            match item {
                Item::Enum(declared) => {
                    declared.members.iter().for_each(|(name, _)| self.variable(owner, name, "int".into()));
                }
                Item::Variables(variables) => {
                    for declarator in &variables.declarators {
                        self.variable(owner, &declarator.name, written(&variables.type_name));
                    }
                }
                Item::Function(function) => self.function(owner, function),
                Item::Typedef { target, name } => self.add(owner, name, written(target), Meaning::Type, false),
                Item::Class { name, items } => {
                    self.add(owner, name, EcoString::new(), Meaning::Type, false);
                    self.items(&name.text, items);
                }
                Item::Namespace { path, items } => self.items(&path.name.text, items),
                Item::EngineClass(class) => self.engine_class(class),
                _ => {}
            }
        }
    }

    fn variable(&mut self, owner: &str, name: &'a Word, type_name: EcoString) {
        let index = self.compiler.find(Space::Variable, &name.text).filter(|_| owner.is_empty());
        let meaning = match index.map(|index| self.compiler.variable(index)).map(|found| (found.storage, found.of_type))
        {
            Some((Storage::Constant(value), Type::LONG)) => Meaning::Constant(eco_format!("{}L", value.0)),
            Some((Storage::Constant(value), _)) => Meaning::Constant(eco_format!("{value}")),
            _ => Meaning::Variable,
        };
        self.add(owner, name, type_name, meaning, false);
    }

    fn function(&mut self, owner: &str, function: &Function) {
        let Some(returns) = &function.returns else { return };
        let mut names: Vec<EcoString> = (function.parameters.iter())
            .map(|each| eco_format!("{}{}", each.name.text, if each.default.is_some() { "?" } else { "" }))
            .collect();
        if let Some(last) = names.last_mut().filter(|_| function.is_variadic) {
            *last = eco_format!("...{last}");
        }
        let meaning = Meaning::Function(names.join(", ").into());
        let is_prelude = self.compiler.names.contains_key(&(super::PRELUDE, Space::Function, &function.path.name.text));
        self.add(owner, &function.path.name, written(returns), meaning, function.modifiers.is_internal && !is_prelude);
    }

    fn engine_class(&mut self, class: &EngineClass) {
        let base = class.base.as_ref().map(|base| base.text.clone());
        self.add("", &class.name, base.unwrap_or_default(), Meaning::Type, true);
        for member in class.members.iter().flatten() {
            let meaning = member.parameters.as_ref().map(|names| Meaning::Function(names.join(", ").into()));
            let meaning = meaning.unwrap_or(Meaning::Variable);
            self.add(&class.name.text, &member.name, written(&member.type_name), meaning, true);
        }
    }

    fn add(&mut self, owner: &str, name: &Word, type_name: EcoString, meaning: Meaning, is_internal: bool) {
        self.found.push(Declaration { owner: owner.into(), name: name.text.clone(), type_name, meaning, is_internal });
    }
}

fn written(type_name: &TypeName) -> EcoString {
    eco_format!("{}{}", type_name.path.name.text, "[]".repeat(type_name.dimensions.into()))
}
