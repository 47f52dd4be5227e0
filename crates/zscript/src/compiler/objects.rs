//! Methods, `new` and `delete`.

use ecow::eco_format;

use super::Compiler;
use super::expressions::Value;
use super::routines::Job;
use super::scopes::{LIBRARY, Space};
use super::types::{Base, Type};
use crate::ast::{Expr, Path, Word};
use crate::program::Op;

impl<'a> Compiler<'a> {
    pub(super) fn method(&mut self, object: &'a Expr, name: &'a Word, arguments: &'a [Expr]) -> Value {
        let of_type = self.object(object, name);
        let Base::Class(class) = of_type.base else { return self.engine_method(of_type, name, arguments) };
        let candidates = self.methods(class, &name.text);
        if candidates.is_empty() {
            self.unknown(Space::Function, name, Some(self.classes[class as usize].scope));
        }
        self.call_best(name, &candidates, arguments, true)
    }

    fn methods(&self, class: u32, name: &'a str) -> Vec<u32> {
        self.overloads(self.names.get(&(self.classes[class as usize].scope, Space::Function, name)).copied())
    }

    pub(super) fn construct(&mut self, path: &'a Path, arguments: &'a [Expr]) -> Value {
        let name = &path.name;
        let found = self.resolve(Space::Type, path).pop().map(|index| self.named_type(index).0);
        let Some(of_type @ Type { base: Base::Class(class), .. }) = found else {
            let makers = self.overloads(self.names.get(&(LIBRARY, Space::Function, name.text.as_str())).copied());
            if found.is_some() && makers.is_empty() {
                self.error(
                    name.span,
                    &eco_format!("`{}` is not one of your classes, so `new` cannot make one", name.text),
                );
            }
            return self.call_best(name, &makers, arguments, false);
        };
        let allocator = self.classes[class as usize].allocator.unwrap_or_else(|| self.schedule(Job::Allocator(class)));
        self.classes[class as usize].allocator = Some(allocator);
        self.emit(Op::Call(allocator), name.span);
        let constructors = self.methods(class, &self.classes[class as usize].name.text);
        if !constructors.is_empty() {
            self.call_best(name, &constructors, arguments, true);
        } else if !arguments.is_empty() {
            self.error(name.span, &eco_format!("`{}` has no constructor, so it takes no arguments", name.text));
        }
        Value::of(of_type)
    }

    /// Since 3.0 it does nothing: an object goes with its last reference.
    pub(super) fn delete(&mut self, object: &'a Expr) -> Value {
        self.value(object);
        Value::of(Type::VOID)
    }

    pub(super) fn destructor(&self, class: u32) -> Option<u32> {
        self.methods(class, "~").pop().filter(|&index| {
            let function = &self.functions[index as usize];
            function.class.is_some() && function.syntax.parameters.is_empty()
        })
    }
}
