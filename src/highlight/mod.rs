//! Splits a file into coloured tokens for the editor. Any text is accepted, since most of it is half typed.

mod scanner;
mod sqf;
#[cfg(test)]
mod tests;
mod utf16;

use std::ops::Range;

pub use utf16::Utf16Offsets;

use crate::source::extension;

pub struct Language {
    extensions: &'static [&'static str],
    pub line_comment: &'static str,
    /// Gives tokens in order and without overlap. Text between them is plain.
    pub tokens: fn(&str) -> Vec<Token>,
}

const LANGUAGES: &[Language] =
    &[Language { extensions: &["sqf", "hpp", "h", "inc"], line_comment: "//", tokens: sqf::tokens }];

impl Language {
    pub fn of(path: &str) -> Option<&'static Self> {
        let extension = extension(path);
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension.as_str()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: Kind,
    pub bytes: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Comment,
    String,
    Number,
    Local,
    Global,
    Command,
    Keyword,
    Directive,
    Macro,
    Bracket,
}

impl Kind {
    /// Each kind's name in the style sheet, indexed by `kind as usize`.
    pub const NAMES: [&str; 10] =
        ["comment", "string", "number", "local", "global", "command", "keyword", "directive", "macro", "bracket"];
}

/// A file's tokens as the editor takes them: start, end and kind, in UTF-16 units, one token after another.
pub fn packed_tokens(path: &str, text: &str) -> Vec<u32> {
    let tokens = Language::of(path).map_or_else(Vec::new, |language| (language.tokens)(text));
    let mut offsets = Utf16Offsets::new(text);
    tokens
        .iter()
        .flat_map(|Token { kind, bytes }| [offsets.of(bytes.start), offsets.of(bytes.end), *kind as u32])
        .collect()
}
