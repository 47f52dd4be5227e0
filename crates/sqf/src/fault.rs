//! A script's error at run time, before it has been given its place.

use ecow::{EcoString, eco_format};

use super::data::{Type, Types};
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::source::Span;

pub type Outcome<T = super::Value> = Result<T, Fault>;

/// Boxed, so that a command's result fits in two registers.
#[derive(Debug)]
pub struct Fault(pub(super) Box<Details>);

#[derive(Debug)]
pub(super) struct Details {
    pub message: EcoString,
    pub hint: Option<EcoString>,
    /// Whether the script ran into one of our limits, and did not merely make a mistake.
    pub runaway: bool,
    /// Whether it ends the script even though a command raised it, which usually only logs an error.
    pub is_fatal: bool,
}

impl Fault {
    #[cold]
    pub fn new(message: impl Into<EcoString>) -> Self {
        Self(Box::new(Details { message: message.into(), hint: None, runaway: false, is_fatal: false }))
    }

    #[cold]
    pub fn limit(message: impl Into<EcoString>) -> Self {
        Self(Box::new(Details { message: message.into(), hint: None, runaway: true, is_fatal: true }))
    }

    #[cold]
    pub fn wrong_type(found: Type, expected: Types) -> Self {
        Self::new(eco_format!("Type {}, expected {expected}", found.label()))
    }

    #[cold]
    pub fn wrong_count(found: usize, expected: usize) -> Self {
        // A script can expect any number, which must read the same in wasm, where `usize` is narrower.
        let expected = u32::try_from(expected).unwrap_or(u32::MAX);
        Self::new(eco_format!("{found} elements provided, {expected} expected"))
    }

    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<EcoString>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// For operands that no form of a command takes.
    #[must_use]
    pub(crate) fn fatal(mut self) -> Self {
        self.0.is_fatal = true;
        self
    }

    /// As an error at a place that the host knows better than the VM.
    pub fn at(self, span: impl Into<Option<Span>>) -> Diagnostic {
        Diagnostic { hint: self.0.hint, ..Diagnostic::error(span, self.0.message) }
    }

    /// Names the command that failed. A limit is about the script as a whole, and keeps its wording.
    #[must_use]
    #[cold]
    pub fn in_command(mut self, name: &str) -> Self {
        if !self.0.runaway {
            self.0.message = eco_format!("{name}: {}", self.0.message);
        }
        self
    }
}
