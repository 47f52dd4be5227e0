//! Why a scenario could not be loaded.

use std::fmt;

use tickscope_base::source::{SourceFile, normalize_text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScenarioError {
    pub message: String,
    pub hint: Option<String>,
    /// Where in the JSON. Absent when the fault lies in a folder's files.
    pub position: Option<Position>,
}

/// Lines and characters count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

impl ScenarioError {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), hint: None, position: None }
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Places it at a byte of the text that was read.
    pub fn at(self, text: &str, offset: usize) -> Self {
        let before = normalize_text(&text[..text.floor_char_boundary(offset)]);
        let place = SourceFile::new("", &before).place_of(before.len() as u32);
        Self { position: Some(Position { line: place.line, column: place.column }), ..self }
    }
}

impl fmt::Display for ScenarioError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(Position { line, column }) = self.position {
            write!(out, "line {line}, column {column}: ")?;
        }
        out.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(out, "; {hint}"))
    }
}

impl std::error::Error for ScenarioError {}
