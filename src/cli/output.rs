//! Writing for people and for programs. Colour reaches only a terminal.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstream::{AutoStream, ColorChoice};
use serde::Serialize;
use tickscope::diagnostic::{Diagnostic, Severity};
use tickscope::source::{Place, Sources};
use tickscope_base::words::counted;

use crate::Status;
use crate::load::LoadError;

/// The most of a line that is quoted on either side of a place. Laying out all of a very long line for each of its
/// many diagnostics would take minutes.
const CONTEXT_BYTES: usize = 300;

/// Writes a report to standard output, and gives the status to exit with.
pub fn print(status: Status, write: impl FnOnce(&mut Printer) -> io::Result<()>) -> Status {
    let coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let stream: Box<dyn Write> = if coloured { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
    let mut printer = Printer { out: BufWriter::new(stream), coloured };
    match write(&mut printer).and_then(|()| printer.out.flush()) {
        // A closed pipe means that the reader has seen enough.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => complain(&format!("cannot write the report: {error}")),
        _ => status,
    }
}

pub struct Printer {
    out: BufWriter<Box<dyn Write>>,
    coloured: bool,
}

impl Printer {
    pub fn json(&mut self, report: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer_pretty(&mut self.out, report)?;
        writeln!(self.out)
    }

    pub fn line(&mut self, text: &str) -> io::Result<()> {
        writeln!(self.out, "{text}")
    }

    /// `text` after a dimmed margin, with its later lines under its first.
    pub fn with_margin(&mut self, margin: &str, text: &str) -> io::Result<()> {
        let (dim, reset) = if self.coloured { ("\x1b[2m", "\x1b[0m") } else { ("", "") };
        let indent = format!("\n{}", " ".repeat(margin.chars().count()));
        writeln!(self.out, "{dim}{}{reset}{}", printable(margin), printable(text).replace('\n', &indent))
    }

    /// `locate` turns a file's name into the path to show.
    pub fn diagnostic(
        &mut self,
        diagnostic: &Diagnostic,
        sources: &Sources,
        locate: impl Fn(&str) -> String,
        note: Option<String>,
    ) -> io::Result<()> {
        let excerpt = diagnostic.span.map(|span| {
            let file = sources.get(span.file);
            let Place { line, column, .. } = file.place_of(span.start);
            Excerpt { path: locate(&file.path), text: &file.text, line, column, range: span.range() }
        });
        let renderer = if self.coloured { Renderer::styled() } else { Renderer::plain() };
        writeln!(self.out, "{}\n", render(&renderer, diagnostic, excerpt, note))
    }
}

/// Tells standard error why a PATH could not be loaded.
pub fn refuse(failure: &LoadError) -> Status {
    let LoadError { error, path, json } = failure;
    let excerpt = error.position.map(|at| {
        let line_start: usize = json.split_inclusive('\n').take(at.line as usize - 1).map(str::len).sum();
        let before: usize = json[line_start..].chars().take(at.column as usize - 1).map(char::len_utf8).sum();
        let start = line_start + before;
        Excerpt { path: path.display().to_string(), text: json, line: at.line, column: at.column, range: start..start }
    });
    let hint = error.hint.as_deref().map(Into::into);
    tell(&Diagnostic { hint, ..Diagnostic::error(None, error.message.as_str()) }, excerpt)
}

pub fn complain(message: &str) -> Status {
    tell(&Diagnostic::error(None, message), None)
}

pub fn warn(message: &str) {
    tell(&Diagnostic::warning(None, message), None);
}

fn tell(error: &Diagnostic, excerpt: Option<Excerpt>) -> Status {
    // With standard error closed as well, the status is all that is left.
    let _ = writeln!(anstream::stderr(), "{}", render(&Renderer::styled(), error, excerpt, None));
    Status::Unusable
}

struct Excerpt<'a> {
    path: String,
    text: &'a str,
    /// Where `range` starts.
    line: u32,
    column: u32,
    range: Range<usize>,
}

fn render(renderer: &Renderer, diagnostic: &Diagnostic, excerpt: Option<Excerpt>, note: Option<String>) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let (mut origin, mut snippet) = (None, None);
    if let Some(Excerpt { path, text, line, column, range }) = excerpt {
        // Only the first line: a block's span can be the rest of the file.
        let start = text.floor_char_boundary(range.start);
        let (least, most) = (start.saturating_sub(CONTEXT_BYTES), start + CONTEXT_BYTES);
        let (least, most) = (text.ceil_char_boundary(least), text.floor_char_boundary(most));
        let line_start = text[least..start].rfind('\n').map(|at| least + at + 1).or((least == 0).then_some(0));
        let (from, to) = (line_start.unwrap_or(least), text[start..most].find('\n').map_or(most, |at| start + at));
        let end = text.ceil_char_boundary(range.end.clamp(start, to));
        let mark = AnnotationKind::Primary.span(start - from..end - from);
        let quoted = Snippet::source(&text[from..to]).line_start(line as usize).annotation(mark);
        // A snippet counts the column from its own start, which is wrong once the line's start is cut off.
        if line_start.is_some() {
            snippet = Some(quoted.path(printable(&path)));
        } else {
            origin = Some(Origin::path(printable(&path)).line(line as usize).char_column(column as usize));
            snippet = Some(quoted);
        }
    }
    let group = Group::with_title(level.primary_title(printable(&diagnostic.message)))
        .elements(origin)
        .elements(snippet)
        .elements(note.map(|note| Level::NOTE.message(note)))
        .elements(diagnostic.hint.as_ref().map(|hint| Level::HELP.message(printable(hint))));
    renderer.render(&[group])
}

/// A script's text must not be able to steer the terminal.
fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() && c != '\n' && c != '\t' {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// "No errors", or "2 errors, 1 warning".
pub fn tally(severities: impl Iterator<Item = Severity> + Clone) -> String {
    let count = |wanted| severities.clone().filter(|severity| *severity == wanted).count();
    let errors = count(Severity::Error);
    let mut parts = vec![if errors == 0 { "No errors".into() } else { counted(errors, "error") }];
    let lesser = [(count(Severity::Warning), "warning"), (count(Severity::Note), "note")];
    parts.extend(lesser.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(count, noun)));
    parts.join(", ")
}
