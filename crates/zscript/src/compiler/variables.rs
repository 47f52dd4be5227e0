//! Variables and constants: their types, where they live and how they start.

use ecow::eco_format;

use super::Compiler;
use super::expressions::Value;
use super::references::claim_of;
use super::routines::Job;
use super::scopes::{Owner, ScopeId, Space};
use super::types::{Base, Type};
use crate::ast::{Declarator, Enum, Expr, ExprKind, Variables, Word};
use crate::library::is_library;
use crate::program::{Named, Op, Place};
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::fixed::Fixed;
use tickscope_base::source::Span;

#[derive(Clone, Copy)]
pub struct Variable<'a> {
    pub span: Span,
    pub scope: ScopeId,
    pub of_type: Type,
    pub is_const: bool,
    pub storage: Storage,
    pub definition: Definition<'a>,
    /// The routine that sets a global.
    pub initializer: Option<u32>,
}

#[derive(Clone, Copy)]
pub enum Storage {
    Unresolved,
    Resolving,
    Constant(Fixed),
    Place(Place),
    Field(u32),
}

#[derive(Clone, Copy)]
pub enum Definition<'a> {
    None,
    Declared(&'a Variables, &'a Declarator),
    /// It counts on by `offset` from `anchor`, the latest member that is given a value.
    Member {
        declared: &'a Enum,
        value: Option<&'a Expr>,
        anchor: Option<u32>,
        offset: i32,
    },
}

impl<'a> Compiler<'a> {
    /// Gives its index.
    pub(super) fn declare_known(&mut self, name: &'a str, span: Span, of_type: Type, storage: Storage) -> usize {
        let index = self.variables.len();
        if self.bind(Space::Variable, name, index).is_some() {
            self.already_declared(&Word { text: name.into(), span });
        }
        if let Storage::Place(place) = storage {
            self.body.name(place, name, of_type);
        }
        let (scope, definition) = (self.scope, Definition::None);
        self.variables.push(Variable { span, scope, of_type, is_const: false, storage, definition, initializer: None });
        index
    }

    pub(super) fn declare_variable(&mut self, name: &'a Word, of_type: Type, definition: Definition<'a>) {
        let index = self.declare_known(&name.text, name.span, of_type, Storage::Unresolved);
        self.variables[index].definition = definition;
    }

    pub(super) fn declare_local(&mut self, name: &'a Word, of_type: Type) -> Place {
        let place = self.body.new_local();
        self.declare_known(&name.text, name.span, of_type, Storage::Place(place));
        place
    }

    /// What the code being compiled calls a local or an instance variable.
    pub(super) fn name_of_place(&mut self, place: Place) -> Option<Named> {
        match place {
            Place::Local(slot) => self.body.names.get(slot as usize)?.clone(),
            Place::Instance(slot) => {
                let index = self.find(Space::Variable, "this")? + slot;
                let variable = self.variables.get(index as usize)?;
                let Definition::Declared(_, declarator) = variable.definition else { return None };
                Some(Named { name: declarator.name.text.clone(), is_array: variable.of_type.is_pointer() })
            }
            _ => None,
        }
    }

    /// The variable, with its type and storage worked out.
    pub(super) fn variable(&mut self, index: u32) -> Variable<'a> {
        let mut variable = self.variables[index as usize];
        match variable.storage {
            Storage::Unresolved if self.descend(variable.span) => {}
            Storage::Unresolved => return Variable { storage: Storage::Constant(Fixed::ONE), ..variable },
            Storage::Resolving => {
                self.error(variable.span, "This constant's value depends on itself");
                return Variable { storage: Storage::Constant(Fixed::ONE), ..variable };
            }
            _ => return variable,
        }
        self.variables[index as usize].storage = Storage::Resolving;
        let outer = std::mem::replace(&mut self.scope, variable.scope);
        match variable.definition {
            Definition::Declared(variables, declarator) => self.settle(index, &mut variable, variables, declarator),
            Definition::Member { declared, value, anchor, offset } => {
                let value = if let Some(value) = value {
                    self.constant(value)
                } else {
                    self.count_on(declared, anchor, offset)
                };
                variable.storage = Storage::Constant(value);
                if let Some(base) = declared.base.as_ref().filter(|_| declared.name.is_none()) {
                    variable.of_type = self.qualified_type(base).0;
                }
            }
            Definition::None => {}
        }
        self.scope = outer;
        self.depth -= 1;
        self.variables[index as usize] = variable;
        variable
    }

    fn count_on(&mut self, declared: &'a Enum, anchor: Option<u32>, offset: i32) -> Fixed {
        let unit = if declared.is_long { 1 } else { Fixed::SCALE };
        let from = match anchor.map(|anchor| self.variable(anchor).storage) {
            Some(Storage::Constant(value)) => Some(value.0),
            _ => None,
        };
        if declared.is_flags {
            let (from, offset) = if from == Some(0) { (unit, offset - 1) } else { (from.unwrap_or(unit), offset) };
            return Fixed(from.wrapping_shl(offset as u32));
        }
        let step = declared.increment.as_ref().map_or(unit, |step| self.constant(step).0);
        Fixed(from.unwrap_or(0).wrapping_add(step.wrapping_mul(offset)))
    }

    fn settle(
        &mut self,
        index: u32,
        variable: &mut Variable<'a>,
        variables: &'a Variables,
        declarator: &'a Declarator,
    ) {
        let name = &declarator.name;
        (variable.of_type, variable.is_const) = self.declared_type(variables, declarator);
        let wants_value = variable.of_type.base == Base::Auto || (variable.is_const && declarator.sizes.is_empty());
        if let Some(value) = declarator.value.as_ref().filter(|_| wants_value) {
            let value = self.probe(value);
            variable.of_type = inferred(variable.of_type, value);
            if let Some(value) = value.constant.filter(|_| variable.is_const) {
                variable.storage = Storage::Constant(value);
                return;
            }
        }
        let scope = self.current().clone();
        let is_static = variable.is_const || variables.modifiers.is_static.unwrap_or(scope.options.static_members);
        variable.storage = match scope.owner {
            _ if variables.modifiers.is_internal => Storage::Place(Place::Host {
                name: self.host_name(&name.text, name.span),
                on_object: false,
                indexed: false,
            }),
            Owner::Class(class) if let Ok(field) = self.classes[class as usize].fields.binary_search(&index) => {
                Storage::Field(field as u32)
            }
            Owner::Script if !is_static => {
                let this = self.find(Space::Variable, "this").unwrap_or(0);
                Storage::Place(Place::Instance(index.saturating_sub(this)))
            }
            _ => {
                let slot = self.program.global_slots;
                self.program.global_slots += 1;
                variable.initializer = Some(self.schedule(Job::Global(index)));
                if !is_library(name.span) && !variable.is_const {
                    let name = eco_format!("{}{}", scope.prefix, name.text);
                    self.program.globals.push(Named { name, is_array: variable.of_type.is_pointer() });
                    self.program.watched_slots.push(slot);
                }
                Storage::Place(Place::Global(slot))
            }
        };
    }

    fn declared_type(&mut self, variables: &'a Variables, declarator: &Declarator) -> (Type, bool) {
        let (of_type, is_const) = self.qualified_type(&variables.type_name);
        if of_type == Type::VOID {
            self.error(declarator.name.span, "A variable cannot be `void`");
        }
        if is_const && declarator.value.is_none() && declarator.sizes.is_empty() && !variables.modifiers.is_internal {
            self.error(declarator.name.span, "Expected `=` and a value for this constant");
        }
        (of_type.nested(declarator.sizes.len() as u8), is_const)
    }

    pub(super) fn local_variables(&mut self, variables: &'a Variables) {
        for declarator in &variables.declarators {
            let (of_type, is_const) = self.declared_type(variables, declarator);
            let (name, start) = (&declarator.name, self.here());
            let value = self.initial_value(declarator, of_type);
            let storage = match value.constant.filter(|_| is_const) {
                Some(value) => {
                    self.rewind(start);
                    Storage::Constant(value)
                }
                None => {
                    let place = self.body.new_local();
                    self.body.name(place, &name.text, inferred(of_type, value));
                    self.set_variable(place, inferred(of_type, value), name.span);
                    Storage::Place(place)
                }
            };
            let index = self.declare_known(&name.text, name.span, inferred(of_type, value), storage);
            self.variables[index].is_const = is_const;
        }
    }

    /// Pushes what a variable starts as.
    pub(super) fn initial_value(&mut self, declarator: &'a Declarator, declared: Type) -> Value {
        let span = declarator.name.span;
        if let Some(Some(inner)) = declarator.sizes.get(1) {
            let hint = "Declare each row as an array, and then an array of those.";
            self.report(
                Diagnostic::error(inner.span, "Only an array's first dimension can have a size").with_hint(hint),
            );
        }
        let value = match (declarator.sizes.first(), &declarator.value) {
            (Some(Some(size)), value) => self.sized_array(size, value.as_ref()),
            (_, Some(value)) => self.value(value),
            (Some(None), None) => {
                self.emit(Op::Array(0), span);
                Value::of(Type::UNTYPED)
            }
            (None, None) => self.push(Fixed::ZERO, Type::UNTYPED, span),
        };
        match declarator.value.as_ref().map(|value| &*value.kind) {
            None if !declarator.sizes.is_empty() && declared.element().is_number() => {
                self.emit_if_counting(&[Op::Numbers], span);
            }
            Some(ExprKind::Array { items, .. }) if declared.dimensions > 0 => {
                self.hold_elements(items.iter().map(|_| claim_of(declared.element())), span);
            }
            _ => {}
        }
        value
    }

    fn sized_array(&mut self, size: &'a Expr, contents: Option<&'a Expr>) -> Value {
        let (value, least) = match contents.map(|contents| (self.value(contents), &*contents.kind)) {
            Some((value, ExprKind::String(codes))) => (value, codes.len()),
            Some((value, ExprKind::Array { items, .. })) => (value, items.len()),
            Some((value, _)) => return value,
            None => {
                self.emit(Op::Array(0), size.span);
                (Value::of(Type::UNTYPED), 0)
            }
        };
        self.resize(size, least);
        value
    }

    /// Gives the array on the stack its declared size.
    pub(super) fn resize(&mut self, size: &'a Expr, least: usize) {
        if self.value(size).constant.is_some_and(|size| size.int() < least as i32) && !self.lacks_import {
            self.error(size.span, &eco_format!("Expected a size of at least {least}"));
        }
        self.call_prelude("ResizeArray", 2, size.span);
    }
}

fn inferred(declared: Type, value: Value) -> Type {
    if declared.base == Base::Auto { value.of_type } else { declared }
}
