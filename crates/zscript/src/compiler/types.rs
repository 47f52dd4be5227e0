//! Static types. They choose between overloads and widths of bit operators, and forbid little.

use super::Compiler;
use super::scopes::{LIBRARY, ScopeId, Space};
use crate::ast::{EngineClass, TypeName, Word};

#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub struct Type {
    pub base: Base,
    pub dimensions: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub enum Base {
    #[default]
    Untyped,
    Void,
    Auto,
    Template,
    Int,
    Char,
    Long,
    Bool,
    /// These two hold an index into the named types.
    Enum(u32),
    Engine(u32),
    Class(u32),
}

impl Type {
    pub const UNTYPED: Self = Self::of(Base::Untyped);
    pub const VOID: Self = Self::of(Base::Void);
    pub const INT: Self = Self::of(Base::Int);
    pub const LONG: Self = Self::of(Base::Long);
    pub const BOOL: Self = Self::of(Base::Bool);

    pub const fn of(base: Base) -> Self {
        Self { base, dimensions: 0 }
    }

    pub fn nested(self, dimensions: u8) -> Self {
        Self { dimensions: self.dimensions.saturating_add(dimensions), ..self }
    }

    /// Old scripts index a plain `int`, or an `npc`, that holds an array of the same.
    pub fn element(self) -> Self {
        Self { dimensions: self.dimensions.saturating_sub(1), ..self }
    }

    /// Whether its values point into the heap.
    pub fn is_pointer(self) -> bool {
        self.dimensions > 0 || matches!(self.base, Base::Class(_))
    }

    pub fn is_number(self) -> bool {
        self.dimensions == 0 && matches!(self.base, Base::Int | Base::Char | Base::Long | Base::Bool | Base::Enum(_))
    }
}

#[derive(Clone, Copy)]
pub enum NamedType<'a> {
    Known(Type),
    Alias(&'a TypeName, ScopeId),
    Engine(&'a EngineClass),
}

/// An instance is an array of its fields.
pub struct Class<'a> {
    pub name: &'a Word,
    pub scope: ScopeId,
    /// Indexes into the variables.
    pub fields: Vec<u32>,
    /// The routine that makes a blank instance.
    pub allocator: Option<u32>,
}

/// The cost of an argument that the game's compiler would refuse.
pub const MISMATCH: u32 = 1000;

impl<'a> Compiler<'a> {
    pub(super) fn declare_primitives(&mut self) {
        use Base::{Auto, Bool, Char, Int, Long, Untyped, Void};
        let numbers = [("int", Int), ("float", Int), ("char32", Char), ("long", Long), ("rgb", Long), ("bool", Bool)];
        for (name, base) in numbers.into_iter().chain([("void", Void), ("untyped", Untyped), ("auto", Auto)]) {
            self.declare_type(name, NamedType::Known(Type::of(base)));
        }
    }

    pub(super) fn declare_type(&mut self, name: &'a str, meaning: NamedType<'a>) {
        self.bind(Space::Type, name, self.types.len());
        self.types.push(meaning);
    }

    /// The type, and whether it is constant.
    pub(super) fn qualified_type(&mut self, name: &'a TypeName) -> (Type, bool) {
        let index = self.resolve(Space::Type, &name.path).pop();
        let (found, is_const) = index.map_or((Type::UNTYPED, false), |index| self.named_type(index));
        (found.nested(name.dimensions), is_const || name.is_const)
    }

    pub(super) fn named_type(&mut self, index: u32) -> (Type, bool) {
        let meaning = self.types[index as usize];
        match meaning {
            NamedType::Known(known) => (known, false),
            NamedType::Engine(_) => (Type::of(Base::Engine(index)), false),
            NamedType::Alias(target, scope) if self.descend(target.path.name.span) => {
                let outer = std::mem::replace(&mut self.scope, scope);
                let found = self.qualified_type(target);
                self.scope = outer;
                self.depth -= 1;
                found
            }
            NamedType::Alias(..) => (Type::UNTYPED, false),
        }
    }

    /// What the library declares under a name.
    pub(super) fn library_type(&mut self, name: &'a str) -> Type {
        let index = self.names.get(&(LIBRARY, Space::Type, name)).copied();
        index.map_or(Type::UNTYPED, |index| self.named_type(index).0)
    }

    /// How badly an argument fits a parameter.
    pub(super) fn conversion_cost(&mut self, from: Type, to: Type) -> u32 {
        let from = if from.base == Base::Template { Type { base: Base::Untyped, ..from } } else { from };
        let is_open = matches!(to.base, Base::Untyped | Base::Template);
        let is_whole = |base| matches!(base, Base::Int | Base::Char | Base::Enum(_));
        let base = match (from.base, to.base) {
            _ if from == to => return 0,
            _ if from == Type::UNTYPED => return 2,
            _ if is_open && to.dimensions <= from.dimensions => return if to.dimensions > 0 { 2 } else { 3 },
            (a, b) if a == b => 0,
            (Base::Char | Base::Enum(_), Base::Int) => 1,
            (a, b) if is_open || a == Base::Untyped || (is_whole(a) && is_whole(b)) => 4,
            (Base::Engine(index), _) if self.engine_base(index) == to.base => 1,
            (a, b) if Type::of(a).is_number() && Type::of(b).is_number() => {
                if b == Base::Bool {
                    6
                } else {
                    5
                }
            }
            (_, Base::Bool) => 20,
            _ => MISMATCH,
        };
        base + if from.dimensions == to.dimensions { 0 } else { 7 }
    }

    fn engine_base(&mut self, index: u32) -> Base {
        let NamedType::Engine(EngineClass { base: Some(base), .. }) = self.types[index as usize] else {
            return Base::Void;
        };
        self.library_type(&base.text).base
    }
}
