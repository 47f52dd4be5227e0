//! Walks a file, obeying its directives and expanding the text between them.

use std::ops::Range;
use std::rc::Rc;

use ecow::eco_format;

use super::comments::{self, is_blank};
use super::macros::{Macro, Text};
use super::{Done, Output, Preprocessor, split_name};
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::source::{FileId, Span};

const DIRECTIVES: [&str; 10] =
    ["define", "undef", "include", "if", "ifdef", "ifndef", "else", "endif", "line", "pragma"];

/// What can be known of a file before any macro is. A header is scanned once, however many files include it.
pub struct Scanned {
    text: String,
    directives: Vec<Directive>,
    open_comment: Option<usize>,
}

struct Directive {
    name: &'static str,
    at: Span,
    /// The text since the last directive, unless it is all blanks and comments.
    before: Option<Range<usize>>,
    definition: Option<Rc<Macro>>,
}

impl Scanned {
    pub fn new(file: FileId, source: &str) -> Self {
        let comments::Stripped { text, directives: lines, open_comment } = comments::strip(source);
        let (mut directives, mut position) = (Vec::new(), 0);
        for line in lines {
            let (name, rest) = split_directive(&text[line.clone()]);
            // Any other `#` is the operator, at the start of a line.
            let Some(&name) = DIRECTIVES.iter().find(|known| **known == name) else { continue };
            let before = Some(position..line.start).filter(|range| !text[range.clone()].chars().all(is_blank));
            position = line.end;
            let at = Span::new(file, line);
            let definition = if name == "define" { Macro::parse(rest, at).ok().map(Rc::new) } else { None };
            directives.push(Directive { name, at, before, definition });
        }
        Self { text, directives, open_comment }
    }

    /// What follows each `#include`.
    pub fn includes(&self) -> impl Iterator<Item = &str> {
        self.directives.iter().filter(|directive| directive.name == "include").map(|directive| self.rest(directive))
    }

    fn rest(&self, directive: &Directive) -> &str {
        split_directive(&self.text[directive.at.range()]).1
    }
}

fn split_directive(line: &str) -> (&str, &str) {
    let (name, rest) = split_name(line[1..].trim_start_matches(is_blank));
    (name, rest.trim_matches(is_blank))
}

/// An `#if` that has not met its `#endif`.
struct Branch {
    at: Span,
    outer_is_active: bool,
    is_taken: bool,
}

impl Preprocessor<'_> {
    pub(super) fn file(&mut self, file: FileId, out: &mut Output) -> Done {
        let scanned = self.project.scan(self.sources, file, !self.open.is_empty());
        let mut branches: Vec<Branch> = Vec::new();
        let mut position = 0;
        self.open.push(file);
        if let Some(at) = scanned.open_comment.filter(|_| self.open.len() == 1) {
            let warning = Diagnostic::warning(Span::new(file, at..at + 2), "This comment is never closed");
            self.warnings.push(warning.with_hint("It hides the rest of the file. End it with `*/`."));
        }
        for directive in &scanned.directives {
            let Directive { name, at, .. } = *directive;
            let is_active = branches.last().is_none_or(|branch| branch.outer_is_active && branch.is_taken);
            match &directive.before {
                Some(before) if is_active => self.expand(Text::typed(&scanned.text, file, before.clone()), out)?,
                // An include must not join the word before it.
                None if name == "include" => Text::generated("\n", at, &[]).copy_to(out),
                _ => {}
            }
            position = at.end as usize;
            self.spend(if name == "define" { 16 } else { at.range().len() }, out, at)?;
            let rest = || scanned.rest(directive);
            let unmatched = || Diagnostic::error(at, eco_format!("This #{name} has no #if before it"));
            match name {
                "if" | "ifdef" | "ifndef" => {
                    let is_taken = is_active && self.test(name, rest(), at)?;
                    branches.push(Branch { at, outer_is_active: is_active, is_taken });
                }
                "else" => branches.last_mut().ok_or_else(unmatched)?.is_taken ^= true,
                "endif" => _ = branches.pop().ok_or_else(unmatched)?,
                "define" if is_active => {
                    let definition = directive.definition.clone();
                    let definition = definition.map_or_else(|| Macro::parse(rest(), at).map(Rc::new), Ok)?;
                    self.work += definition.name.len();
                    self.macros.insert(definition.name.clone(), definition);
                }
                "undef" if is_active => drop(self.macros.remove(split_name(rest()).0)),
                "include" if is_active => self.include(rest(), at, out)?,
                _ => {}
            }
        }
        self.open.pop();
        match branches.last() {
            Some(branch) => Err(Diagnostic::error(branch.at, "This #if has no #endif")),
            None => self.expand(Text::typed(&scanned.text, file, position..scanned.text.len()), out),
        }
    }
}
