//! Where names are declared, and how they are found.

use ecow::{EcoString, eco_format};

use super::Compiler;
use crate::ast::{Expr, ExprKind, Path, Word};
use crate::library::is_library;
use tickscope_base::diagnostic::{Diagnostic, nearest};
use tickscope_base::fixed::Fixed;
use tickscope_base::limits;

pub type ScopeId = u32;
pub const PRELUDE: ScopeId = 0;
pub const LIBRARY: ScopeId = 1;
pub const GLOBAL: ScopeId = 2;

/// A variable, a function, a type and a script may all have the same name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Space {
    Variable,
    Function,
    Type,
    Scope,
    HostName,
}

#[derive(Clone)]
pub struct Scope {
    pub parent: Option<ScopeId>,
    /// Where its names are kept. Files share one table, as do the openings of a namespace.
    pub table: ScopeId,
    usings: Vec<ScopeId>,
    pub options: Options,
    pub owner: Owner,
    /// As in `shapes::`.
    pub prefix: EcoString,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Nobody,
    Script,
    Class(u32),
    Routine,
}

#[derive(Clone, Copy)]
pub struct Options {
    pub short_circuit: bool,
    pub no_logging: bool,
    pub wide_bits: bool,
    pub truncate_by_literal: bool,
    pub switch_any_case: bool,
    pub static_members: bool,
    pub margin: Fixed,
}

impl Options {
    const DEFAULT: Self = Self {
        short_circuit: true,
        no_logging: false,
        wide_bits: false,
        truncate_by_literal: false,
        switch_any_case: false,
        static_members: true,
        margin: Fixed(100),
    };

    fn flag(&mut self, name: &str) -> Option<&mut bool> {
        Some(match name {
            "SHORT_CIRCUIT" => &mut self.short_circuit,
            "NO_LOGGING" => &mut self.no_logging,
            "BINARY_32BIT" => &mut self.wide_bits,
            "TRUNCATE_DIVISION_BY_LITERAL_BUG" => &mut self.truncate_by_literal,
            "STRING_SWITCH_CASE_INSENSITIVE" => &mut self.switch_any_case,
            "DEFAULT_STATIC_SCRIPT_MEMBERS" => &mut self.static_members,
            _ => return None,
        })
    }

    pub fn value(mut self, name: &str) -> Fixed {
        if name == "APPROX_EQUAL_MARGIN" { self.margin } else { self.flag(name).is_some_and(|flag| *flag).into() }
    }
}

impl Scope {
    pub fn outermost() -> Vec<Self> {
        let scope = |table: ScopeId| Self {
            parent: table.checked_sub(1),
            table,
            usings: Vec::new(),
            options: Options::DEFAULT,
            owner: Owner::Nobody,
            prefix: EcoString::new(),
        };
        (PRELUDE..=GLOBAL).map(scope).collect()
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn current(&mut self) -> &mut Scope {
        &mut self.scopes[self.scope as usize]
    }

    /// Enters a new scope, and gives the one to go back to.
    pub(super) fn open(&mut self, table: Option<ScopeId>) -> ScopeId {
        let (outer, id) = (self.scope, self.scopes.len() as ScopeId);
        let scope =
            Scope { parent: Some(outer), table: table.unwrap_or(id), usings: Vec::new(), ..self.current().clone() };
        self.scopes.push(scope);
        self.scope = id;
        outer
    }

    /// Enters a namespace, a script or a class, declaring it if need be.
    pub(super) fn open_named(&mut self, name: &'a Word, owner: Owner) -> ScopeId {
        let (key, next) = ((self.current().table, Space::Scope, name.text.as_str()), self.scopes.len() as ScopeId);
        let table = *self.names.entry(key).or_insert(next);
        let is_clash = table != next && (owner != Owner::Nobody || self.scopes[table as usize].owner != Owner::Nobody);
        if is_clash {
            self.already_declared(name);
        }
        let outer = self.open((!is_clash).then_some(table));
        let scope = self.current();
        scope.owner = owner;
        if scope.prefix.len() < limits::NESTING {
            let name = &name.text[..name.text.len().min(limits::NESTING)];
            scope.prefix = eco_format!("{}{name}{}", scope.prefix, if owner == Owner::Nobody { "::" } else { "." });
        }
        outer
    }

    /// Gives what the name meant in this scope before.
    pub(super) fn bind(&mut self, space: Space, name: &'a str, index: usize) -> Option<u32> {
        let table = self.current().table;
        self.names.insert((table, space, name), index as u32)
    }

    pub(super) fn already_declared(&mut self, name: &Word) {
        self.error(name.span, &eco_format!("`{}` is already declared", name.text));
    }

    pub(super) fn find(&self, space: Space, name: &'a str) -> Option<u32> {
        self.find_from(self.scope, space, name, false).pop()
    }

    /// The nearest meaning of a name, or `all` of them from the inside out.
    fn find_from(&self, start: ScopeId, space: Space, name: &'a str, all: bool) -> Vec<u32> {
        let mut found = Vec::new();
        let mut next = Some(start);
        while let Some(scope) = next.map(|id| &self.scopes[id as usize]) {
            for &table in std::iter::once(&scope.table).chain(&scope.usings) {
                found.extend(self.names.get(&(table, space, name)));
                if !all && !found.is_empty() {
                    return found;
                }
            }
            next = scope.parent;
        }
        found.dedup();
        found
    }

    /// What a path may mean: one thing at most, unless it names functions. Reports it if there is none.
    pub(super) fn resolve(&mut self, space: Space, path: &'a Path) -> Vec<u32> {
        let start = if path.from_root { self.scope.min(GLOBAL) } else { self.scope };
        let mut table = None;
        let mut found = Vec::new();
        for (space, word) in path.scopes.iter().map(|word| (Space::Scope, word)).chain([(space, &path.name)]) {
            found = match table {
                None => self.find_from(start, space, &word.text, space == Space::Function),
                Some(table) => self.names.get(&(table, space, word.text.as_str())).copied().into_iter().collect(),
            };
            if found.is_empty() {
                self.unknown(space, word, table);
                break;
            }
            table = Some(found[0]);
        }
        found
    }

    pub(super) fn unknown(&mut self, space: Space, name: &'a Word, within: Option<ScopeId>) {
        // A missing import would have declared it, for all that we know.
        if self.lacks_import || self.diagnostics.len() >= 2 * super::MOST_ERRORS {
            return;
        }
        let what = match space {
            Space::Function => "function",
            Space::Type => "type",
            Space::Scope => "namespace, script or class",
            _ => "variable or constant",
        };
        let mut diagnostic = Diagnostic::error(name.span, eco_format!("There is no {what} named `{}`", name.text));
        let is_visible = |table: ScopeId| within.map_or_else(|| self.can_see(table), |within| within == table);
        // The map's order differs between platforms, and the nearest name must not.
        let known = self.names.keys().filter(|(table, other, _)| *other == space && is_visible(*table));
        let close: Vec<&str> = known.filter_map(|(_, _, known)| nearest(&name.text, [*known])).collect();
        let best = close.into_iter().min_by_key(|known| (strsim::osa_distance(known, &name.text), *known));
        if space == Space::Variable && within.is_none() && self.find(Space::Function, &name.text).is_some() {
            diagnostic = diagnostic.with_hint(eco_format!("To call the function, write `{}()`.", name.text));
        } else if name.text == "this" {
            diagnostic =
                diagnostic.with_hint("Only scripts and classes have one. Pass it to this function as an argument.");
        } else if let Some(header) = self.library.foreign_header_of(&name.text)
            && self.files.sources.guess(header).is_none()
        {
            let hint =
                eco_format!("It looks like part of `{header}`, which is not built in. Add that file beside this one.");
            diagnostic = diagnostic.with_hint(hint);
        } else if let Some(known) = best.filter(|_| !is_library(name.span)) {
            diagnostic = diagnostic.with_hint(eco_format!("Did you mean `{known}`?"));
        }
        self.report(diagnostic);
    }

    pub(super) fn can_see(&self, table: ScopeId) -> bool {
        let outwards = std::iter::successors(Some(self.scope), |&id| self.scopes[id as usize].parent);
        table <= GLOBAL || outwards.into_iter().any(|id| self.scopes[id as usize].table == table)
    }

    pub(super) fn use_namespace(&mut self, path: &'a Path, always: bool) {
        let Some(table) = self.resolve(Space::Scope, path).pop() else { return };
        let usings = &mut self.scopes[if always { GLOBAL } else { self.scope } as usize].usings;
        if usings.len() >= limits::NESTING {
            self.error(
                path.name.span,
                &eco_format!("A scope can use {} namespaces, which is the limit", limits::NESTING),
            );
        } else if !usings.contains(&table) {
            usings.push(table);
        }
    }

    /// Options that only tune the game's compiler messages are accepted, and change nothing.
    pub(super) fn set_option(&mut self, name: &Word, value: &'a Expr) {
        let word = if let ExprKind::Name(path) = &*value.kind { path.name.text.as_str() } else { "" };
        let value = match word {
            "inherit" => return,
            "default" => Options::DEFAULT.value(&name.text),
            "on" | "warn" | "error" => Fixed::ONE,
            "off" => Fixed::ZERO,
            _ => self.constant(value),
        };
        let options = &mut self.current().options;
        if let Some(flag) = options.flag(&name.text) {
            *flag = value.is_true();
        } else if name.text == "APPROX_EQUAL_MARGIN" {
            options.margin = value;
        } else if name.text == "BOOL_TRUE_RETURN_DECIMAL" && value.is_true() {
            self.report(Diagnostic::warning(name.span, "This option is ignored here: `true` is always 1"));
        }
    }
}
