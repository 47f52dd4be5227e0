//! What forums and word processors do to code: finding it, naming it in messages, and mending it.

mod characters;
mod markup;
mod scan;
mod utf16;

use std::ops::Range;
use std::rc::Rc;

use ecow::eco_format;
use rustc_hash::FxHashMap;

pub use self::characters::Cause;
use crate::diagnostic::{Diagnostic, Severity};
use crate::source::{FileId, SourceFile, Sources, Span};

/// A character or an entity that stands where its author typed something plainer, or the markup around posted code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub bytes: Range<usize>,
    pub cause: Cause,
    /// What was typed.
    pub plain: &'static str,
}

/// A file's flaws, in order. Whatever a string or a comment holds is the author's own.
pub fn flaws(path: &str, text: &str) -> Vec<Flaw> {
    let has_entity = || text.match_indices('&').any(|(at, _)| characters::read(&text[at..]).cause.is_some());
    // A string table is prose, and entities belong in it.
    if crate::source::extension(path) == "xml" || (text.is_ascii() && !has_entity() && !markup::may_be_in(text)) {
        return Vec::new();
    }
    scan::flaws(path, text)
}

/// Words for the flaw at the start of `text`, if there is one.
pub fn name_at(text: &str) -> Option<&'static str> {
    characters::read(text).cause.map(Cause::name)
}

/// Rewords a run's diagnostics. It remembers each file's flaws, since an error may come again in every frame.
#[derive(Clone, Debug, Default)]
pub struct Explainer {
    flaws: FxHashMap<FileId, Rc<[Flaw]>>,
}

impl Explainer {
    /// Turns the errors on a flawed line into one that names the cause, once for each cause in a file. A parser sees
    /// only a stray character, or an `&` and a name.
    pub fn explain<T>(&mut self, entries: &mut Vec<T>, diagnostic: fn(&mut T) -> &mut Diagnostic, sources: &Sources) {
        let (mut named, mut undecoded) = (Vec::new(), Vec::new());
        entries.retain_mut(|entry| {
            let diagnostic = diagnostic(entry);
            let Some(span) = diagnostic.span.filter(|_| diagnostic.is_error()) else { return true };
            let source = sources.get(span.file);
            if utf16::is_unmarked(&source.text) {
                *diagnostic = utf16::describe(Severity::Error, span.file);
                let is_first = !undecoded.contains(&span.file);
                undecoded.extend(is_first.then_some(span.file));
                return is_first;
            }
            let flaws = self.flaws.entry(span.file).or_insert_with(|| flaws(&source.path, &source.text).into());
            let Some(flaw) = cause_of(span, source, flaws) else { return true };
            if named.contains(&(span.file, flaw.cause)) {
                return false;
            }
            named.push((span.file, flaw.cause));
            *diagnostic = describe(Severity::Error, span.file, source, flaw, flaws.len());
            true
        });
    }
}

/// A warning for each file with flaws that no error names: a config takes `“a”` for bare text, and a macro may be unused.
pub fn warnings(sources: &Sources, reported: &mut dyn Iterator<Item = &Diagnostic>) -> Vec<Diagnostic> {
    let errors: Vec<Span> = reported.filter(|each| each.is_error()).filter_map(|error| error.span).collect();
    let mut warnings = Vec::new();
    for (file, source) in sources.in_project() {
        if utf16::is_unmarked(&source.text) {
            if !errors.iter().any(|span| span.file == file) {
                warnings.push(utf16::describe(Severity::Warning, file));
            }
            continue;
        }
        let flaws = flaws(&source.path, &source.text);
        let is_named = |span: &Span| span.file == file && cause_of(*span, source, &flaws).is_some();
        if let Some(first) = flaws.first().filter(|_| !errors.iter().any(is_named)) {
            warnings.push(describe(Severity::Warning, file, source, first, flaws.len()));
        }
    }
    warnings
}

/// The first flaw on an error's line that its language cannot read.
fn cause_of<'a>(span: Span, source: &SourceFile, flaws: &'a [Flaw]) -> Option<&'a Flaw> {
    if flaws.is_empty() {
        return None;
    }
    let (line, line_of) = (source.line_of(span.start), |flaw: &Flaw| source.line_of(flaw.bytes.start as u32));
    let on_line = flaws[flaws.partition_point(|flaw| line_of(flaw) < line)..].iter();
    let takes_any_space = scan::Dialect::of(&source.path) == scan::Dialect::Zscript;
    on_line.take_while(|flaw| line_of(flaw) == line).find(|flaw| !(takes_any_space && flaw.cause == Cause::Space))
}

fn describe(severity: Severity, file: FileId, source: &SourceFile, flaw: &Flaw, in_file: usize) -> Diagnostic {
    let (found, name) = (&source.text[flaw.bytes.clone()], flaw.cause.name());
    let message = match flaw.cause {
        Cause::Space | Cause::Invisible => {
            eco_format!("This character, U+{:04X}, is {name}", found.chars().next().map_or(0, u32::from))
        }
        // Backticks set code apart in a message, so they cannot be quoted in one.
        Cause::Markup if !found.starts_with('[') => eco_format!("This code fence is {name}"),
        _ => eco_format!("`{}` is {name}", found.trim_ascii_end()),
    };
    let mut hint = eco_format!("It comes with code pasted from a forum or a word processor. ");
    hint.push_str(&match flaw.plain {
        "" => "Delete it.".into(),
        " " => "Write a plain space.".into(),
        "\n" => "Write a plain line break.".into(),
        plain => eco_format!("Write `{plain}`."),
    });
    if let others @ 1.. = in_file - 1 {
        hint.push_str(&eco_format!(" This file has {others} more to mend."));
    }
    Diagnostic::new(severity, Span::new(file, flaw.bytes.clone()), message).with_hint(hint)
}
