//! ZScript text that every program can use without an import.

use std::cell::RefCell;
use std::rc::Rc;

use super::parser::{Parsed, parse};
use tickscope_base::source::{FileId, Span};

/// The language's own functions. Those that it declares `internal` are written in Rust.
pub const PRELUDE: &str = include_str!("prelude.zh");

/// An engine's declarations and functions. A script's own names shadow them, and only what it uses is compiled.
///
/// Library text has no spans: its errors and waits belong to the calling line. It alone may declare these:
///
/// ```text
/// internal void Waitframes(int count);   // a host function; `...` allows more arguments
/// internal const hero Hero;              // a host global
/// internal class npc : sprite {          // an engine type, with its base
///     int HP, Stun;                      // its members; any other name is an error
///     bool Move(dir, pixels, special?);  // the names of parameters are only for the editor to show
/// }
/// ```
///
/// A function with the name of an engine type is what `new` calls. A namespace with that name holds those of the
/// type's methods that are written in ZScript.
pub struct Library {
    pub sources: &'static [&'static str],
    /// The imports that it satisfies.
    pub headers: &'static [&'static str],
    /// Well-known headers that it does not satisfy, each with the ways in which its names begin.
    pub foreign: &'static [(&'static str, &'static [&'static str])],
}

/// Library texts are numbered from here, far above any scenario's files.
const FIRST_FILE: u32 = 1 << 31;

pub fn is_library(span: Span) -> bool {
    span.file.0 >= FIRST_FILE
}

impl Library {
    pub(super) fn foreign_header_of(&self, name: &str) -> Option<&'static str> {
        let found = self.foreign.iter().find(|(_, starts)| starts.iter().any(|start| name.starts_with(start)));
        found.map(|(header, _)| *header)
    }

    fn texts(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(PRELUDE).chain(self.sources.iter().copied())
    }

    /// The prelude and then the sources. The latest library is kept, so that a keystroke does not parse it again.
    pub(super) fn parsed(&self) -> Rc<Vec<Parsed>> {
        type Cached = (&'static [&'static str], Rc<Vec<Parsed>>);
        thread_local!(static LATEST: RefCell<Option<Cached>> = const { RefCell::new(None) });
        LATEST.with_borrow_mut(|latest| {
            latest.take_if(|(sources, _)| *sources != self.sources);
            let parse_all = || (FIRST_FILE..).zip(self.texts()).map(|(file, text)| parse(FileId(file), text)).collect();
            latest.get_or_insert_with(|| (self.sources, Rc::new(parse_all()))).1.clone()
        })
    }

    /// The line that holds a span of library text.
    pub(super) fn line_at(&self, span: Span) -> &'static str {
        let text = self.texts().nth((span.file.0 - FIRST_FILE) as usize).unwrap_or_default();
        let start = text[..span.start as usize].rfind('\n').map_or(0, |at| at + 1);
        text[start..].lines().next().unwrap_or_default().trim()
    }
}
