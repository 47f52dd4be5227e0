//! Splits a file into coloured tokens for the editor. Any text is accepted, since most of it is half typed.

mod config;
mod scanner;
mod sqf;
mod sqs;
#[cfg(test)]
mod tests;
mod utf16;
mod zscript;

use std::ops::Range;

pub use utf16::{Utf16Offsets, byte_at};

use tickscope_base::source::extension;

pub struct Language {
    extensions: &'static [&'static str],
    pub line_comment: &'static str,
    /// Gives tokens in order and without overlap. Text between them is plain.
    pub tokens: fn(&str) -> Vec<Token>,
}

const LANGUAGES: &[Language] = &[
    Language { extensions: &["sqf"], line_comment: "//", tokens: sqf::tokens },
    Language { extensions: &["sqs"], line_comment: ";", tokens: sqs::tokens },
    Language { extensions: &["fsm"], line_comment: "//", tokens: config::fsm_tokens },
    Language { extensions: &["ext", "cpp", "sqm"], line_comment: "//", tokens: config::tokens },
    Language { extensions: &["hpp", "h", "hh", "inc"], line_comment: "//", tokens: config::header_tokens },
    Language { extensions: &["zs", "z", "zh"], line_comment: "//", tokens: zscript::tokens },
];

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

impl Token {
    fn shifted(self, by: usize) -> Self {
        Self { bytes: self.bytes.start + by..self.bytes.end + by, ..self }
    }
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
    /// An SQS label or the name of a config class.
    Label,
    Property,
}

impl Kind {
    /// Each kind's name in the style sheet, indexed by `kind as usize`.
    pub const NAMES: [&str; 12] = [
        "comment",
        "string",
        "number",
        "local",
        "global",
        "command",
        "keyword",
        "directive",
        "macro",
        "bracket",
        "label",
        "property",
    ];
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
