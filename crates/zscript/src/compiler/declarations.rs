//! Gives names their meanings.

use ecow::eco_format;

use super::Compiler;
use super::calls::Function;
use super::scopes::{Owner, Space};
use super::types::{Base, Class, NamedType, Type};
use super::variables::{Definition, Storage};
use crate::ast::{self, Enum, Expr, Item, Word};
use crate::program::Place;
use crate::{ScriptDecl, ScriptType};
use tickscope_base::diagnostic::{Diagnostic, nearest};
use tickscope_base::limits;

/// The first word for each is also the type of its `this`, where the library has one.
pub const SCRIPT_TYPES: [(&str, ScriptType); 17] = [
    ("global", ScriptType::Global),
    ("hero", ScriptType::Hero),
    ("dmapdata", ScriptType::Dmap),
    ("screendata", ScriptType::Screen),
    ("ffc", ScriptType::Ffc),
    ("combodata", ScriptType::Combo),
    ("itemdata", ScriptType::Item),
    ("itemsprite", ScriptType::ItemSprite),
    ("npc", ScriptType::Npc),
    ("eweapon", ScriptType::EWeapon),
    ("lweapon", ScriptType::LWeapon),
    ("genericdata", ScriptType::Generic),
    ("subscreendata", ScriptType::Subscreen),
    ("generic", ScriptType::Generic),
    ("player", ScriptType::Hero),
    ("link", ScriptType::Hero),
    ("item", ScriptType::Item),
];

impl<'a> Compiler<'a> {
    pub(super) fn declare_all(&mut self, items: &'a [Item]) {
        items.iter().for_each(|item| self.declare(item));
    }

    pub(super) fn declare(&mut self, item: &'a Item) {
        let is_local = self.current().owner == Owner::Routine;
        match item {
            Item::Import { path, .. } if self.current().owner != Owner::Nobody => {
                self.error(path.span, "An import belongs outside scripts, classes and functions");
            }
            Item::Import { path, condition } => {
                if condition.as_ref().is_none_or(|condition| self.constant(condition).is_true()) {
                    self.import(path);
                }
            }
            Item::Option { name, value } => self.set_option(name, value),
            Item::Assert { condition, message } if is_local => self.assert(condition, message),
            Item::Assert { condition, message } => self.asserts.push((self.scope, condition, message)),
            Item::Using { path, always } if is_local => self.use_namespace(path, *always),
            Item::Using { path, always } => self.usings.push((self.scope, path, *always)),
            Item::Typedef { target, name } => self.declare_type(&name.text, NamedType::Alias(target, self.scope)),
            Item::ScriptTypedef { target, name } => {
                let kind = self.script_type(target);
                self.script_types.push((&name.text, kind));
            }
            Item::Enum(declared) => self.declare_enum(declared),
            Item::Variables(variables) if is_local => self.local_variables(variables),
            Item::Variables(variables) => self.declare_variables(variables),
            Item::Function(function) => self.declare_function(function),
            Item::Namespace { path, items } => {
                let outer = (self.scope, self.depth);
                self.open_namespaces(path.scopes.iter().chain([&path.name]).collect());
                self.declare_all(items);
                (self.scope, self.depth) = outer;
            }
            Item::Script { kind, name, init_weight, items } => {
                self.declare_script(kind, name, init_weight.as_ref(), items)
            }
            Item::Class { name, items } => {
                let class = self.classes.len() as u32;
                self.declare_type(&name.text, NamedType::Known(Type::of(Base::Class(class))));
                let outer = self.open_named(name, Owner::Class(class));
                self.classes.push(Class { name, scope: self.scope, fields: Vec::new(), allocator: None });
                self.declare_inside(name, items);
                self.scope = outer;
            }
            Item::EngineClass(class) => self.declare_type(&class.name.text, NamedType::Engine(class)),
        }
    }

    fn declare_inside(&mut self, name: &Word, items: &'a [Item]) {
        if self.descend(name.span) {
            self.declare_all(items);
            self.depth -= 1;
        }
    }

    /// The caller goes back to its own scope and depth.
    fn open_namespaces(&mut self, names: Vec<&'a Word>) {
        for name in names {
            if self.descend(name.span) {
                self.open_named(name, Owner::Nobody);
            }
        }
    }

    pub(super) fn assert(&mut self, condition: &'a Expr, message: &str) {
        if !self.constant(condition).is_true() && !self.lacks_import {
            self.error(condition.span, eco_format!("This assertion fails. {message}").trim_end());
        }
    }

    fn script_type(&mut self, word: &Word) -> ScriptType {
        if let Some(&(_, kind)) = self.script_types.iter().find(|(name, _)| word.text == *name) {
            return kind;
        }
        let hint = match nearest(&word.text, SCRIPT_TYPES.map(|(name, _)| name)) {
            Some(known) => eco_format!("Did you mean `{known}`?"),
            None => "The types are global, hero, dmapdata, screendata, ffc, combodata, itemdata, itemsprite, npc, \
                     eweapon, lweapon, generic and subscreendata."
                .into(),
        };
        let message = eco_format!("`{}` is not a type of script that is simulated", word.text);
        self.report(Diagnostic::error(word.span, message).with_hint(hint));
        ScriptType::Global
    }

    fn declare_script(&mut self, kind: &Word, name: &'a Word, init_weight: Option<&'a Expr>, items: &'a [Item]) {
        let init_weight = init_weight.map(|weight| self.constant(weight));
        let kind = self.script_type(kind);
        let outer = self.open_named(name, Owner::Script);
        let this = self.library_type(SCRIPT_TYPES[kind as usize].0);
        self.declare_known("this", name.span, this, Storage::Place(Place::Instance(0)));
        self.scripts.push(self.scope);
        self.program.scripts.push(ScriptDecl {
            name: eco_format!("{}{}", self.scopes[outer as usize].prefix, name.text),
            kind,
            span: name.span,
            parameters: Vec::new(),
            init_weight,
        });
        self.declare_inside(name, items);
        self.scope = outer;
    }

    fn declare_enum(&mut self, declared: &'a Enum) {
        let base = match &declared.name {
            _ if declared.is_long => Base::Long,
            Some(_) => Base::Enum(self.types.len() as u32),
            None => Base::Int,
        };
        if let Some(name) = &declared.name {
            self.declare_type(&name.text, NamedType::Known(Type::of(base)));
        }
        let (mut anchor, mut offset) = (None, 0);
        for (name, value) in &declared.members {
            if value.is_some() {
                (anchor, offset) = (Some(self.variables.len() as u32), 0);
            }
            self.declare_variable(
                name,
                Type::of(base),
                Definition::Member { declared, value: value.as_ref(), anchor, offset },
            );
            offset += 1;
        }
    }

    fn declare_variables(&mut self, variables: &'a ast::Variables) {
        for declarator in &variables.declarators {
            if let Owner::Class(class) = self.current().owner
                && variables.modifiers.is_static != Some(true)
                && !variables.type_name.is_const
            {
                self.classes[class as usize].fields.push(self.variables.len() as u32);
            }
            self.declare_variable(&declarator.name, Type::UNTYPED, Definition::Declared(variables, declarator));
        }
    }

    fn declare_function(&mut self, syntax: &'a ast::Function) {
        let outer = (self.scope, self.depth);
        self.open_namespaces(syntax.path.scopes.iter().collect());
        let name = &syntax.path.name;
        let mut earlier = self.bind(Space::Function, &name.text, self.functions.len());
        if self.overloads(earlier).len() >= limits::NESTING {
            self.error(
                name.span,
                &eco_format!("A function can have {} overloads, which is the limit", limits::NESTING),
            );
            earlier = None;
        }
        let class = match self.current().owner {
            Owner::Class(class) if syntax.modifiers.is_static != Some(true) && !syntax.modifiers.is_operator => {
                Some(class)
            }
            _ => None,
        };
        if !syntax.templates.is_empty() {
            self.open(None);
        }
        for template in &syntax.templates {
            self.declare_type(&template.text, NamedType::Known(Type::of(Base::Template)));
        }
        self.functions.push(Function { syntax, scope: self.scope, class, earlier, signature: None, routine: None });
        (self.scope, self.depth) = outer;
    }
}
