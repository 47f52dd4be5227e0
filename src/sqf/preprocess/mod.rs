//! The game's preprocessor: comments, macros, includes and conditions. Its output maps back to what was typed.

mod comments;
mod condition;
mod directives;
mod include;
mod macros;

use std::rc::Rc;

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashMap;

use super::source_map::SourceMap;
use crate::diagnostic::Diagnostic;
use crate::limits::{MACRO_OUTPUT_BYTES, NESTING};
use crate::source::{FileId, Sources, Span};
use macros::Macro;

#[derive(Debug)]
pub struct Expanded {
    /// Empty if there was an error.
    pub text: EcoString,
    pub map: SourceMap,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn preprocess(sources: &Sources, file: FileId) -> Expanded {
    let mut preprocessor = Preprocessor {
        sources,
        macros: FxHashMap::default(),
        expanding: Vec::new(),
        depth: 0,
        work: 0,
        counter: 0,
        warnings: Vec::new(),
    };
    let mut out = Output::new(Span::new(file, 0..0));
    let error = preprocessor.file(file, &mut out).err();
    let text = if error.is_none() { out.text.into() } else { EcoString::new() };
    Expanded { text, map: out.map, diagnostics: preprocessor.warnings.into_iter().chain(error).collect() }
}

/// The first error ends the work, since what follows it would not mean what was intended.
type Done<T = ()> = Result<T, Diagnostic>;

struct Preprocessor<'s> {
    sources: &'s Sources,
    macros: FxHashMap<EcoString, Rc<Macro>>,
    /// A macro is not expanded inside its own body.
    expanding: Vec<Rc<Macro>>,
    depth: usize,
    /// Bytes read and written, the ones thrown away on the way included.
    work: usize,
    counter: u32,
    warnings: Vec<Diagnostic>,
}

struct Output {
    text: String,
    map: SourceMap,
}

impl Output {
    fn new(origin: Span) -> Self {
        Self { text: String::new(), map: SourceMap::generated(origin) }
    }
}

impl Preprocessor<'_> {
    /// Runs one level deeper in includes and macros.
    fn nested<T>(&mut self, at: Span, work: impl FnOnce(&mut Self) -> Done<T>) -> Done<T> {
        if self.depth >= NESTING {
            let message = eco_format!("Includes or macros are nested deeper than the limit of {NESTING}");
            return Err(Diagnostic::error(at, message).with_hint("Does a file include itself?"));
        }
        self.depth += 1;
        let done = work(self);
        self.depth -= 1;
        done
    }

    fn spend(&mut self, bytes: usize, out: &Output, at: Span) -> Done {
        self.work += bytes;
        if out.text.len() > MACRO_OUTPUT_BYTES || self.work > 4 * MACRO_OUTPUT_BYTES {
            let message = eco_format!("Macros and includes expand past the limit of {} MB", MACRO_OUTPUT_BYTES >> 20);
            return Err(Diagnostic::error(at, message));
        }
        Ok(())
    }
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// Splits off the run of letters, digits and underscores that `text` begins with.
fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(|byte| is_name_byte(*byte)).count())
}
