//! A large project has hundreds of notes. They are folded, so that its errors and findings can be seen.

use std::io;
use tickscope::diagnostic::{Diagnostic, Severity};
use tickscope::report::Run;
use tickscope_base::words::counted;

use crate::output::Printer;

/// Up to this many are printed like any other diagnostic.
const MOST_UNFOLDED: usize = 3;
const MOST_LINES: usize = 10;

pub struct FoldedNotes<'a> {
    run: &'a Run,
    notes: Vec<&'a Diagnostic>,
}

impl<'a> FoldedNotes<'a> {
    pub fn of(run: &'a Run, shows_all: bool) -> Self {
        let all = run.trace().machines().flat_map(|(_, own)| own.diagnostics()).map(|traced| &traced.diagnostic);
        let notes: Vec<_> = all.filter(|diagnostic| can_fold(run, diagnostic)).collect();
        Self { run, notes: if shows_all || notes.len() <= MOST_UNFOLDED { Vec::new() } else { notes } }
    }

    pub fn holds(&self, diagnostic: &Diagnostic) -> bool {
        !self.notes.is_empty() && can_fold(self.run, diagnostic)
    }

    /// A note with a hint asks for something to be done, and keeps a line. The others are only counted.
    pub fn print(&self, out: &mut Printer, locate: impl Fn(&str) -> String) -> io::Result<()> {
        if self.notes.is_empty() {
            return Ok(());
        }
        let mut seen = rustc_hash::FxHashSet::default();
        let advice = self.notes.iter().filter(|note| note.hint.is_some() && seen.insert((note.span, &note.message)));
        for note in advice.take(MOST_LINES) {
            let place = note.span.map(|span| self.run.sources().place(span));
            let at = place.map(|place| format!(" ({}:{})", locate(&place.file), place.line)).unwrap_or_default();
            out.with_margin("note: ", &format!("{}{at}", note.message))?;
        }
        out.line(&format!("{} are folded; --notes prints them in full.\n", counted(self.notes.len(), "note")))
    }
}

/// The answer to a console line is a note too, but it was asked for.
fn can_fold(run: &Run, diagnostic: &Diagnostic) -> bool {
    let sources = run.sources();
    let is_in_project = diagnostic.span.is_none_or(|span| sources.find(&sources.get(span.file).path).is_some());
    diagnostic.severity == Severity::Note && is_in_project
}
