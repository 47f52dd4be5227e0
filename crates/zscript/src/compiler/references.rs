//! Says where references are made and lost, for the machine's counts.
//!
//! Only a program that has a class or calls `RefCount` can tell that they are counted, so no other gets this code.

use super::Compiler;
use super::routines::Job;
use super::types::{Base, Type};
use crate::library::is_library;
use crate::program::{Claim, Op, Place};
use tickscope_base::source::Span;

/// What it means to keep a value in a variable or a field of this type.
pub fn claim_of(declared: Type) -> Claim {
    match declared.base {
        _ if declared.is_pointer() => Claim::Declared,
        Base::Engine(_) => Claim::Declared,
        Base::Template => Claim::Possible,
        _ => Claim::Number,
    }
}

/// The same for an element. Unlike an `untyped` variable, an `untyped` element is a reference if its value's type is.
pub fn element_claim(element: Type, value: Type) -> Claim {
    match (claim_of(element), claim_of(value)) {
        (Claim::Declared, _) => Claim::Declared,
        _ if element.is_number() => Claim::Number,
        (_, Claim::Declared) => Claim::Loose,
        (Claim::Possible, _) | (_, Claim::Possible) => Claim::Possible,
        _ => Claim::Number,
    }
}

impl Compiler<'_> {
    /// Called once everything is declared.
    pub(super) fn decide_on_counting(&mut self) {
        let has_class = self.classes.iter().any(|class| !is_library(class.name.span));
        if has_class || self.files.sources.iter().any(|(_, source)| source.text.contains("RefCount")) {
            self.program.clean_up = Some(self.schedule(Job::CleanUp));
        }
    }

    pub(super) fn is_counting(&self) -> bool {
        self.program.clean_up.is_some()
    }

    pub(super) fn emit_if_counting(&mut self, ops: &[Op], span: Span) {
        if self.is_counting() {
            self.emit_all(ops, span);
        }
    }

    /// Stores the value on the stack. With a claim, what the place held before is released.
    pub(super) fn emit_store(&mut self, place: Place, claim: Option<Claim>, span: Span) {
        match claim.filter(|_| self.is_counting()) {
            Some(claim) => {
                self.body.has_references |= matches!(place, Place::Local(_));
                self.emit_all(&[Op::Hold(place, claim), Op::Store(place), Op::Settle], span);
            }
            None => _ = self.emit(Op::Store(place), span),
        }
    }

    /// Moves the value on the stack into a variable.
    pub(super) fn set_variable(&mut self, place: Place, declared: Type, span: Span) {
        self.emit_store(place, Some(claim_of(declared)).filter(|claim| *claim != Claim::Number), span);
        self.emit(Op::Pop, span);
    }

    /// A parameter holds its argument.
    pub(super) fn hold_parameter(&mut self, place: Place, declared: Type, span: Span) {
        let claim = claim_of(declared);
        if claim != Claim::Number && self.is_counting() {
            self.body.has_references = true;
            self.emit_all(&[Op::Load(place), Op::Hold(place, claim), Op::Pop], span);
        }
    }

    /// For the new array on the stack.
    pub(super) fn hold_elements(&mut self, claims: impl IntoIterator<Item = Claim>, span: Span) {
        for (index, claim) in (0..).zip(claims).filter(|(_, claim)| *claim != Claim::Number) {
            self.emit_if_counting(&[Op::HoldElement(index, claim)], span);
        }
    }

    /// Ends the scope of the locals from `slot` on. It is harmless to repeat, so it goes wherever a jump out lands.
    pub(super) fn release_locals(&mut self, slot: u32) {
        if self.body.has_references {
            // It shares the last instruction's place, since it has no text of its own.
            let span = self.program.spans.last().copied().flatten().unwrap_or(self.nowhere());
            self.emit_all(&[Op::ReleaseLocals(slot), Op::Settle], span);
        }
    }

    /// Returns the value on the stack, which the pool keeps alive while the locals go.
    pub(super) fn emit_return(&mut self, span: Span) {
        if claim_of(self.body.returns) != Claim::Number {
            self.emit_if_counting(&[Op::Autorelease], span);
        }
        self.release_locals(0);
        self.emit(Op::Return, span);
    }
}
