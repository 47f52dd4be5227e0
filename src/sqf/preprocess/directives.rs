//! Walks a file, obeying its directives and expanding the text between them.

use std::rc::Rc;

use ecow::eco_format;

use super::comments::{self, is_blank};
use super::macros::{Macro, Text};
use super::{Done, Output, Preprocessor, include, split_name};
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Span};

const DIRECTIVES: [&str; 10] =
    ["define", "undef", "include", "if", "ifdef", "ifndef", "else", "endif", "line", "pragma"];

/// An `#if` that has not met its `#endif`.
struct Branch {
    at: Span,
    outer_is_active: bool,
    is_taken: bool,
}

impl Preprocessor<'_> {
    pub(super) fn file(&mut self, file: FileId, out: &mut Output) -> Done {
        let comments::Stripped { text, directives } = comments::strip(&self.sources.get(file).text);
        let mut branches: Vec<Branch> = Vec::new();
        let mut position = 0;
        for line in directives {
            let (name, rest) = split_name(text[line.start + 1..line.end].trim_start_matches(is_blank));
            // Any other `#` is the operator, at the start of a line.
            if !DIRECTIVES.contains(&name) {
                continue;
            }
            let is_active = branches.last().is_none_or(|branch| branch.outer_is_active && branch.is_taken);
            if is_active {
                self.expand(Text::typed(&text, file, position..line.start), out)?;
            }
            position = line.end;
            let (at, rest) = (Span::new(file, line), rest.trim_matches(is_blank));
            let unmatched = || Diagnostic::error(at, eco_format!("This #{name} has no #if before it"));
            match name {
                "if" | "ifdef" | "ifndef" => {
                    let is_taken = is_active && self.test(name, rest, at)?;
                    branches.push(Branch { at, outer_is_active: is_active, is_taken });
                }
                "else" => branches.last_mut().ok_or_else(unmatched)?.is_taken ^= true,
                "endif" => _ = branches.pop().ok_or_else(unmatched)?,
                "define" if is_active => {
                    let definition = Macro::parse(rest, at)?;
                    self.macros.insert(definition.name.clone(), Rc::new(definition));
                }
                "undef" if is_active => drop(self.macros.remove(split_name(rest).0)),
                "include" if is_active => self.include(rest, at, out)?,
                _ => {}
            }
        }
        match branches.last() {
            Some(branch) => Err(Diagnostic::error(branch.at, "This #if has no #endif")),
            None => self.expand(Text::typed(&text, file, position..text.len()), out),
        }
    }

    fn include(&mut self, rest: &str, at: Span, out: &mut Output) -> Done {
        let path =
            include::quoted_path(rest).ok_or_else(|| Diagnostic::error(at, "#include needs a path in quotes"))?;
        let Some(file) = include::resolve(self.sources, at.file, path) else {
            let warning = Diagnostic::warning(at, eco_format!("Include file {path} not found"));
            self.warnings.push(warning.with_hint("Its macros stay undefined. Add the file to the project."));
            return self.spend(1024, out, at);
        };
        self.spend(1024 + self.sources.get(file).text.len(), out, at)?;
        self.nested(at, |this| this.file(file, out))
    }
}
