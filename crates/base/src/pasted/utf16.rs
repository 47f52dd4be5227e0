//! UTF-16 without a byte-order mark. Nothing tells a decoder what it is, so it arrives with a NUL beside each letter.

use crate::diagnostic::{Diagnostic, Severity};
use crate::source::{FileId, Span};

/// How much of a file's start is looked at.
const SAMPLE_BYTES: usize = 256;

/// Code is mostly ASCII, so about half of its bytes are NUL. A quarter leaves room for words in other alphabets.
pub fn is_unmarked(text: &str) -> bool {
    let sample = &text.as_bytes()[..text.len().min(SAMPLE_BYTES)];
    sample.iter().filter(|byte| **byte == 0).count() * 4 > sample.len()
}

pub fn describe(severity: Severity, file: FileId) -> Diagnostic {
    Diagnostic::new(severity, Span::new(file, 0..0), "This file seems to be UTF-16 without a byte-order mark")
        .with_hint("Save it as UTF-8, as the game expects, and open it again.")
}
