//! The lines on which a comment has silenced a kind of fault.

use std::ops::Range;

use ecow::EcoString;

use tickscope_base::source::{FileId, Span};

/// Sorted by file and line. Each is the bytes of a whole line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Silences(Vec<(FileId, Range<u32>, EcoString)>);

impl Silences {
    /// Lines must come in order.
    pub fn add(&mut self, line: Span, kind: &str) {
        self.0.push((line.file, line.start..line.end, kind.into()));
    }

    /// Whether a fault of this kind is silenced on the line where `span` begins.
    pub fn cover(&self, kind: &str, span: Span) -> bool {
        let after = self.0.partition_point(|(file, line, _)| (*file, line.start) <= (span.file, span.start));
        let on_line = self.0[..after].iter().rev().take_while(|it| it.0 == span.file && it.1.contains(&span.start));
        on_line.into_iter().any(|(.., silenced)| silenced == kind)
    }
}
