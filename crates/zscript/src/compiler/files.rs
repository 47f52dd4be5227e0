//! Imports.

use ecow::eco_format;

use super::Compiler;
use super::scopes::{GLOBAL, ScopeId};
use crate::ast::{Item, Word};
use crate::library::is_library;
use crate::parser::{Parsed, parse};
use tickscope_base::diagnostic::{Diagnostic, nearest};
use tickscope_base::paths::path_key;
use tickscope_base::source::{FileId, Sources};

/// Every file that the program may include, parsed.
pub struct Files<'a> {
    pub sources: &'a Sources,
    parsed: Vec<Option<Parsed>>,
}

impl<'a> Files<'a> {
    pub fn read(sources: &'a Sources, first: &[FileId]) -> Self {
        let mut files = Self { sources, parsed: sources.iter().map(|_| None).collect() };
        let mut pending = first.to_vec();
        while let Some(file) = pending.pop() {
            if files.parsed[file.0 as usize].is_none() {
                let parsed = parse(file, &sources.get(file).text);
                files.find_imports(&parsed.items, &mut pending);
                files.parsed[file.0 as usize] = Some(parsed);
            }
        }
        files
    }

    fn find_imports(&self, items: &[Item], found: &mut Vec<FileId>) {
        for item in items {
            match item {
                Item::Import { path, .. } => found.extend(self.find(path)),
                Item::Namespace { items, .. } => self.find_imports(items, found),
                _ => {}
            }
        }
    }

    /// Beside the importing file, from the top, or in any folder, since each could be an include path.
    fn find(&self, path: &Word) -> Option<FileId> {
        if is_library(path.span) {
            return None;
        }
        let beside = format!("{}/../{}", self.sources.get(path.span.file).path, path.text);
        self.sources.find(&beside).or_else(|| self.sources.find(&path.text)).or_else(|| self.sources.guess(&path.text))
    }
}

impl<'a> Compiler<'a> {
    /// Declares a file's contents, unless that is done. It inherits the options of the scope that imports it.
    pub(super) fn include(&mut self, file: FileId, importer: ScopeId) {
        let Some(parsed) = &self.files.parsed[file.0 as usize] else { return };
        if std::mem::replace(&mut self.included[file.0 as usize], true) {
            return;
        }
        self.has_syntax_errors |= parsed.diagnostics.iter().any(Diagnostic::is_error);
        parsed.diagnostics.iter().for_each(|diagnostic| self.report(diagnostic.clone()));
        self.scope = GLOBAL;
        self.open(Some(GLOBAL));
        self.scopes[self.scope as usize].options = self.scopes[importer as usize].options;
        self.declare_all(&parsed.items);
        self.scope = importer;
    }

    pub(super) fn import(&mut self, path: &Word) {
        if let Some(file) = self.files.find(path) {
            if self.descend(path.span) {
                self.include(file, self.scope);
                self.depth -= 1;
            }
        } else if !self.is_header(path) {
            self.lacks_import = true;
            let known = self.files.sources.in_project().map(|(_, file)| file.path.as_str());
            let hint = match nearest(&path.text, known.chain(self.library.headers.iter().copied())) {
                Some(known) => eco_format!("Did you mean `{known}`?"),
                None => "Add it as a file beside this one. Only the standard headers, such as `std.zh`, are built in."
                    .into(),
            };
            let message = eco_format!("The imported file `{}` is missing", path.text);
            self.report(Diagnostic::error(path.span, message).with_hint(hint));
        }
    }

    pub(super) fn is_included(&self, path: &Word) -> bool {
        self.files.find(path).map_or_else(|| self.is_header(path), |file| self.included[file.0 as usize])
    }

    fn is_header(&self, path: &Word) -> bool {
        let key = path_key(&path.text);
        let name = key.rsplit('/').next().unwrap_or_default();
        self.library.headers.iter().any(|header| header.eq_ignore_ascii_case(name) || header.eq_ignore_ascii_case(&key))
    }
}
