//! The one kind of message that serves the editor, the log and the command line.

use ecow::EcoString;
use serde::{Deserialize, Serialize};

use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Diagnostic {
    pub severity: Severity,
    /// Absent when the cause is a setting or the scenario as a whole.
    pub span: Option<Span>,
    pub message: EcoString,
    pub hint: Option<EcoString>,
}

impl Diagnostic {
    pub fn new(severity: Severity, span: impl Into<Option<Span>>, message: impl Into<EcoString>) -> Self {
        Self { severity, span: span.into(), message: message.into(), hint: None }
    }

    pub fn error(span: impl Into<Option<Span>>, message: impl Into<EcoString>) -> Self {
        Self::new(Severity::Error, span, message)
    }

    pub fn warning(span: impl Into<Option<Span>>, message: impl Into<EcoString>) -> Self {
        Self::new(Severity::Warning, span, message)
    }

    pub fn note(span: impl Into<Option<Span>>, message: impl Into<EcoString>) -> Self {
        Self::new(Severity::Note, span, message)
    }

    pub fn with_hint(self, hint: impl Into<EcoString>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// The known name that `typed` is most likely a slip for, if any is close.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let most = typed.len().div_ceil(4);
    // Each letter that `typed` lacks takes an edit, which rules out most names far sooner than their distance does.
    let letters = typed.bytes().fold(0_u64, |letters, byte| letters | 1 << (byte % 64));
    let is_lacking = |byte: &u8| byte.is_ascii() && letters >> (byte.to_ascii_lowercase() % 64) & 1 == 0;
    let candidates = known
        .into_iter()
        .filter(|name| name.len().abs_diff(typed.len()) <= 3 && name.bytes().filter(is_lacking).count() <= most);
    let distances = candidates.map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name));
    distances.min_by_key(|(distance, _)| *distance).filter(|(d, _)| *d <= most).map(|(_, name)| name)
}

/// Diagnostics in the order they arose, with repeats counted and not kept.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    entries: Vec<(Diagnostic, u32)>,
    positions: rustc_hash::FxHashMap<(Option<Span>, EcoString), usize>,
}

impl Tally {
    /// A loop can word a complaint differently on every pass, so past this many they are told apart by place alone.
    const MOST_WORDINGS: usize = 10_000;

    pub fn add(&mut self, diagnostic: Diagnostic) {
        let mut key = (diagnostic.span, diagnostic.message.clone());
        if self.entries.len() >= Self::MOST_WORDINGS && !self.positions.contains_key(&key) {
            key.1 = if diagnostic.is_error() { "error".into() } else { EcoString::new() };
        }
        let position = *self.positions.entry(key).or_insert(self.entries.len());
        match self.entries.get_mut(position) {
            Some((_, count)) => *count = count.saturating_add(1),
            None => self.entries.push((diagnostic, 1)),
        }
    }

    pub fn take(&mut self) -> Vec<(Diagnostic, u32)> {
        std::mem::take(self).entries
    }
}
