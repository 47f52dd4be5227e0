//! `#include`.

use ecow::eco_format;

use super::{Done, Output, Preprocessor};
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::paths::path_key;
use tickscope_base::source::{FileId, Sources, Span};

/// The work of finding a file, in bytes.
pub const LOOK_UP: usize = 1024;

impl Preprocessor<'_> {
    pub(super) fn include(&mut self, rest: &str, at: Span, out: &mut Output) -> Done {
        let path = quoted_path(rest).ok_or_else(|| Diagnostic::error(at, "#include needs a path in quotes"))?;
        self.spend(LOOK_UP + path.len(), out, at)?;
        // Mods name their headers alike, so a guess that leads back to an open file is another mod's.
        let guessed = || self.sources.guess(path).filter(|file| !self.open.contains(file));
        let Some(file) = resolve(self.sources, at.file, path).or_else(guessed) else {
            self.miss(path, at);
            return Ok(());
        };
        if self.fragment == Some(file) {
            self.fragment_macros = Some(self.macros.clone());
            // Nothing more is wanted of this pass, and its diagnostics are dropped.
            return Err(Diagnostic::error(at, ""));
        }
        self.nested(at, |this| this.file(file, out))
    }

    fn miss(&mut self, path: &str, at: Span) {
        let key = path_key(path);
        let (is_games, is_cbas) = (key.starts_with("a3/"), key.starts_with("x/cba/addons/main/script_macros"));
        self.lacks_header = true;
        self.assumes_cba |= !is_games;
        let diagnostic = if is_cbas {
            Diagnostic::note(
                at,
                eco_format!("{path} is not in the project, so built-in versions of CBA's macros are used"),
            )
        } else {
            let hint = if is_games {
                "It is one of the game's own files. Its macros are stand-ins here."
            } else {
                "Add the file to the project. Until then CBA's common macros are assumed, and others are stand-ins."
            };
            Diagnostic::warning(at, eco_format!("Include file {path} not found")).with_hint(hint)
        };
        self.warnings.push(diagnostic);
    }
}

/// The path in `"path"`, `'path'` or `<path>`.
pub fn quoted_path(text: &str) -> Option<&str> {
    let inside = text.strip_prefix(['"', '\'', '<'])?;
    Some(&inside[..inside.find(['"', '\'', '>'])?])
}

/// A path is relative to the including file, unless it begins with a backslash.
pub fn resolve(sources: &Sources, from: FileId, path: &str) -> Option<FileId> {
    let beside = || sources.find(&format!("{}/../{path}", sources.get(from).path));
    if path.starts_with(['\\', '/']) { None } else { beside() }.or_else(|| sources.find_from(path, Some(from)))
}
