//! Members of the engine's types, checked against the library's lists.

use ecow::eco_format;

use super::Compiler;
use super::expressions::Value;
use super::scopes::{LIBRARY, Space};
use super::types::{Base, NamedType, Type};
use crate::ast::{EngineClass, EngineMember, Expr, Word};
use crate::program::Op;
use tickscope_base::diagnostic::{Diagnostic, nearest};

impl<'a> Compiler<'a> {
    /// The object is on the stack.
    pub(super) fn engine_method(&mut self, owner: Type, name: &'a Word, arguments: &'a [Expr]) -> Value {
        let class = self.engine_class(owner.base);
        let namespace = class.and_then(|class| self.names.get(&(LIBRARY, Space::Scope, class.name.text.as_str())));
        let written = namespace.and_then(|&table| self.names.get(&(table, Space::Function, name.text.as_str())));
        if written.is_some() {
            return self.call_best(name, &self.overloads(written.copied()), arguments, true);
        }
        let count = self.arguments(arguments, name.span).len();
        let host_name = self.host_name(&name.text, name.span);
        self.emit(Op::Host { name: host_name, on_object: true, count: count as u16 }, name.span);
        self.emit_if_counting(&[Op::Settle], name.span);
        Value::of(self.engine_member(owner, name, Some(count)))
    }

    /// The type of a member, or of a call to it with a count of `arguments`. Reports a name that the owner lacks.
    ///
    /// Many members have been a function in one version of the game and a variable in another, so either use will do.
    pub(super) fn engine_member(&mut self, owner: Type, name: &Word, arguments: Option<usize>) -> Type {
        let Some(class @ EngineClass { members: Some(own), .. }) = self.engine_class(owner.base) else {
            return Type::UNTYPED;
        };
        let base = class.base.as_ref().map(|base| self.library_type(&base.text).base);
        let inherited = base.and_then(|base| self.engine_class(base)?.members.as_deref()).unwrap_or_default();
        let members = || own.iter().chain(inherited);
        let misfit = |member: &&EngineMember| member.parameters.as_ref().map(Vec::len) != arguments;
        let Some(member) = members().filter(|member| member.name.text == name.text).min_by_key(misfit) else {
            if self.diagnostics.len() < 2 * super::MOST_ERRORS {
                let message = eco_format!("`{}` has no member named `{}`", class.name.text, name.text);
                let meant = nearest(&name.text, members().map(|member| member.name.text.as_str()));
                let hint = meant.map(|meant| eco_format!("Did you mean `{meant}`?"));
                self.report(Diagnostic { hint, ..Diagnostic::error(name.span, message) });
            }
            return Type::UNTYPED;
        };
        let outer = std::mem::replace(&mut self.scope, LIBRARY);
        let of_type = self.qualified_type(&member.type_name).0;
        self.scope = outer;
        // Some functions have gained or lost a result between versions.
        if of_type == Type::VOID { Type::UNTYPED } else { of_type }
    }

    fn engine_class(&self, base: Base) -> Option<&'a EngineClass> {
        let Base::Engine(index) = base else { return None };
        if let NamedType::Engine(class) = self.types[index as usize] { Some(class) } else { None }
    }
}
