//! Reading and writing variables, elements and members.

use ecow::eco_format;

use super::Compiler;
use super::expressions::Value;
use super::references::{claim_of, element_claim};
use super::scopes::Space;
use super::types::{Base, Type};
use super::variables::{Storage, Variable};
use crate::ast::{Expr, ExprKind, Infix, Path, Word};
use crate::operator::Operator;
use crate::program::{Claim, Op, Place};
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::fixed::Fixed;
use tickscope_base::source::Span;

/// What an expression refers to.
#[derive(Clone, Copy)]
enum Target {
    /// The place's operands are on the stack.
    Place { place: Place, of_type: Type, is_const: bool, is_element: bool },
    /// An element of an object whose class overloads `[]`. The object and the index are on the stack.
    Indexed([Value; 2]),
    /// It has no place, and is on the stack itself.
    Value(Value),
    /// The mistake has been reported.
    Unknown,
}

impl Target {
    fn operands(self) -> u8 {
        match self {
            Self::Place { place, .. } => place.operands(),
            Self::Indexed(_) => 2,
            Self::Value(_) | Self::Unknown => 0,
        }
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn read(&mut self, expr: &'a Expr) -> Value {
        let target = self.target(expr);
        self.load(target, expr.span)
    }

    fn load(&mut self, target: Target, span: Span) -> Value {
        match target {
            Target::Place { place, of_type, .. } => {
                self.emit(Op::Load(place), span);
                Value::of(of_type)
            }
            Target::Indexed(operands) => self.call_index_operator("index_get", &operands, span),
            Target::Value(value) => value,
            Target::Unknown => Value::of(Type::UNTYPED),
        }
    }

    /// Moves the value on the stack into a place.
    pub(super) fn set(&mut self, place: Place, span: Span) {
        self.emit(Op::Store(place), span);
        self.emit(Op::Pop, span);
    }

    pub(super) fn assign(&mut self, target: &'a Expr, infix: Option<Infix>, value: &'a Expr) -> Value {
        let (span, target) = (target.span, self.writable(target));
        let Some(infix) = infix else {
            let value = self.value(value);
            return self.store(target, value, span);
        };
        let old = self.load_again(target, span);
        let overloads = self.assignment_overloads(infix, old.of_type);
        if overloads.is_empty() {
            let new = self.infix(old, infix, value, span);
            return self.store(target, new, span);
        }
        // The overload changes the object itself, so nothing is stored.
        let operands = [old, self.value(value)];
        let result = self.call_operator(&overloads, &operands, span);
        self.emit(Op::Slide(target.operands()), span);
        result
    }

    pub(super) fn step(&mut self, target: &'a Expr, by: Fixed, gives_old: bool) -> Value {
        let (span, target) = (target.span, self.writable(target));
        let old = self.load_again(target, span);
        self.emit_all(&[Op::Push(by), Op::Binary(Operator::Add)], span);
        self.store(target, old, span);
        if gives_old {
            self.emit_all(&[Op::Push(by), Op::Binary(Operator::Subtract)], span);
        }
        old
    }

    /// Reads a target, and keeps its operands for a store.
    fn load_again(&mut self, target: Target, span: Span) -> Value {
        if target.operands() > 0 {
            self.emit(Op::Copy(target.operands()), span);
        }
        self.load(target, span)
    }

    fn store(&mut self, target: Target, value: Value, span: Span) -> Value {
        match target {
            Target::Place { place, of_type, is_element, .. } => {
                let claim = match place {
                    // Our lists do not say which of the engine's arrays can hold objects, so any may.
                    Place::Host { .. } => is_element.then(|| element_claim(Type::UNTYPED, value.of_type)),
                    _ if is_element => (!of_type.is_number()).then(|| element_claim(of_type, value.of_type)),
                    _ => Some(claim_of(of_type)).filter(|claim| *claim != Claim::Number),
                };
                self.emit_store(place, claim, span);
                Value::of(of_type)
            }
            Target::Indexed([object, index]) => self.call_index_operator("index_set", &[object, index, value], span),
            Target::Value(_) | Target::Unknown => Value::of(Type::UNTYPED),
        }
    }

    fn writable(&mut self, expr: &'a Expr) -> Target {
        match self.target(expr) {
            target @ (Target::Place { is_const: false, .. } | Target::Indexed(_) | Target::Unknown) => return target,
            _ if matches!(*expr.kind, ExprKind::Name(_)) => {
                self.error(expr.span, "This is a constant, so it cannot be changed")
            }
            _ => self.error(expr.span, "Expected a variable, an element or a member to change"),
        }
        Target::Unknown
    }

    fn target(&mut self, expr: &'a Expr) -> Target {
        match &*expr.kind {
            ExprKind::Name(path) => self.named(path),
            ExprKind::Member(object, name) => self.member(object, name),
            ExprKind::Index(array, index) => {
                let (place, of_type) = match self.target(array) {
                    Target::Place { place: Place::Host { name, on_object, indexed: false }, of_type, .. } => {
                        (Place::Host { name, on_object, indexed: true }, of_type)
                    }
                    other => (Place::Element, self.load(other, array.span).of_type),
                };
                let index = self.value(index);
                if self.overloads_index(of_type) {
                    return Target::Indexed([Value::of(of_type), index]);
                }
                Target::Place { place, of_type: of_type.element(), is_const: false, is_element: true }
            }
            _ => Target::Value(self.value(expr)),
        }
    }

    fn named(&mut self, path: &'a Path) -> Target {
        let Some(index) = self.resolve(Space::Variable, path).pop() else { return Target::Unknown };
        if matches!(self.variable(index).storage, Storage::Field(_)) && !self.load_this(path.name.span, true) {
            return Target::Unknown;
        }
        let Variable { storage, scope, .. } = self.variables[index as usize];
        if matches!(storage, Storage::Place(Place::Instance(_))) && !self.can_see(scope) {
            self.error(path.name.span, "Each running script has its own copy of this, so only that script can use it");
        }
        self.stored(index, path.name.span)
    }

    /// For a field, the object is on the stack.
    fn stored(&mut self, index: u32, span: Span) -> Target {
        let variable = self.variable(index);
        let (of_type, is_const) = (variable.of_type, variable.is_const);
        match variable.storage {
            Storage::Place(place) => Target::Place { place, of_type, is_const, is_element: false },
            Storage::Constant(value) => Target::Value(self.push(value, of_type, span)),
            Storage::Field(field) => {
                self.emit(Op::Push(Fixed::from_int(field as i32)), span);
                Target::Place { place: Place::Element, of_type, is_const, is_element: false }
            }
            Storage::Unresolved | Storage::Resolving => Target::Unknown,
        }
    }

    /// Pushes the object of the method being compiled, if it is one.
    pub(super) fn load_this(&mut self, span: Span, is_needed: bool) -> bool {
        let this = self.find(Space::Variable, "this").map(|index| self.variables[index as usize].of_type.base);
        let has_object = matches!(this, Some(Base::Class(_)));
        if has_object {
            self.emit(Op::Load(Place::Local(0)), span);
        } else if is_needed {
            self.error(span, "This field belongs to an object, and there is none here");
        }
        has_object
    }

    /// Pushes what stands before a `->`, and gives its type.
    pub(super) fn object(&mut self, object: &'a Expr, member: &Word) -> Type {
        let of_type = self.value(object).of_type;
        if of_type.is_number() && matches!(*object.kind, ExprKind::Name(_) | ExprKind::Number(_)) {
            let message = eco_format!("This is a number, so it has no member `{}`", member.text);
            self.report(
                Diagnostic::error(object.span, message)
                    .with_hint("`->` needs an object, such as an `ffc` or an `npc`."),
            );
        }
        of_type
    }

    fn member(&mut self, object: &'a Expr, name: &'a Word) -> Target {
        let owner = self.object(object, name);
        let Base::Class(class) = owner.base else {
            let place = Place::Host { name: self.host_name(&name.text, name.span), on_object: true, indexed: false };
            return Target::Place {
                place,
                of_type: self.engine_member(owner, name, None),
                is_const: false,
                is_element: false,
            };
        };
        let scope = self.classes[class as usize].scope;
        let Some(&index) = self.names.get(&(scope, Space::Variable, name.text.as_str())) else {
            self.unknown(Space::Variable, name, Some(scope));
            return Target::Unknown;
        };
        if matches!(self.variable(index).storage, Storage::Field(_)) {
            return self.stored(index, name.span);
        }
        self.emit(Op::Pop, name.span);
        match self.stored(index, name.span) {
            Target::Value(value) => Target::Value(Value::of(value.of_type)),
            other => other,
        }
    }
}
