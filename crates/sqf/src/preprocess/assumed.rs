//! What stands in for the macros of a header that is not in the project.

use std::rc::Rc;

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashMap;

use super::comments::is_blank;
use super::macros::{Macro, Text, argument_ranges};
use super::{Done, Output, Preprocessor, is_name_byte};
use crate::dictionary::{self, Form};
use crate::is_command;
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::source::{FileId, Span};

thread_local! {
    static ASSUMED: FxHashMap<EcoString, Rc<Macro>> = {
        let bodies = include_str!("assumed.hpp").lines().filter_map(|line| line.strip_prefix("#define "));
        let macros = bodies.filter_map(|text| Macro::parse(text, Span::new(FileId(0), 0..0)).ok());
        macros.map(|found| (found.name.clone(), Rc::new(Macro { is_assumed: true, ..found }))).collect()
    };
}

impl Preprocessor<'_> {
    /// Our own macro of this name. Unless a header is missing, only where the text could not be SQF as it stands.
    pub(super) fn assumed(&self, name: &str, has_arguments: bool) -> Option<Rc<Macro>> {
        if !(has_arguments || self.assumes_cba) || !is_in_capitals(name) || self.is_for_parser(name) {
            return None;
        }
        let found = ASSUMED.with(|all| match name.as_bytes() {
            [.., b'_', b'1'..=b'9'] => all.get(&eco_format!("{}n", &name[..name.len() - 1])).cloned(),
            _ => all.get(name).cloned(),
        })?;
        (self.assumes_cba || !is_command(name)).then_some(found)
    }

    fn is_for_parser(&self, name: &str) -> bool {
        self.is_config && matches!(name, "__EVAL" | "__EXEC")
    }

    pub(super) fn note_assumed(&mut self, name: &str, at: Span) {
        if !self.assumes_cba && !name.starts_with("__") {
            (self.assumes_cba, self.lacks_header) = (true, true);
            let message = eco_format!("The macro {name} is not defined, so CBA's meaning is assumed");
            let hint = "The game needs an #include of the header that defines it.";
            self.warnings.push(Diagnostic::warning(at, message).with_hint(hint));
        }
    }

    /// Whether a name that nothing defines is likely to be a macro of the missing header.
    pub(super) fn is_unknown_macro(&self, before: &str, name: &str, after: &str) -> bool {
        if !self.lacks_header || self.is_for_parser(name) || name.starts_with(|first: char| first.is_ascii_digit()) {
            return false;
        }
        let Some(word) = dictionary::find(name) else {
            return after.starts_with('(') || (name.len() > 2 && !name.starts_with('_') && is_in_capitals(name));
        };
        // `OR(a, b)` cannot be the command with nothing on its left, nor `NAME` with nothing on its right.
        let lacks_left = || before.trim_end_matches(is_blank).ends_with(['(', '[', '{', ',', ';', '=']);
        is_in_capitals(name)
            && word.form(Form::Nular).is_none()
            && (after.starts_with([')', ']', '}', ',', ';']) || (word.form(Form::Unary).is_none() && lacks_left()))
    }

    /// Writes an unknown macro as a variable, which the run treats as a stand-in. Gives the position after it.
    pub(super) fn replace_unknown(&mut self, input: Text, at: usize, name: &str, out: &mut Output) -> Done<usize> {
        let (mut variable, mut end) = (EcoString::from(name), at + name.len());
        let origin = input.slice(at..end).origin;
        if is_command(name) || name.starts_with('_') {
            variable = eco_format!("MACRO_{name}");
        }
        if input.text[end..].starts_with('(') {
            let (ranges, after) = argument_ranges(input, end, name, origin)?;
            // It may well build a name, as `GVAR(speed)` does, and then each name must stay a variable of its own.
            for word in ranges.into_iter().map(|range| &input.text[range]) {
                if word.starts_with(|first: char| first.is_ascii_alphabetic()) && word.bytes().all(is_name_byte) {
                    variable.push('_');
                    variable.push_str(word);
                }
            }
            end = after;
        }
        let ends_statement = input.is_typed && is_whole_statement(&out.text, &input.text[end..]);
        Text::generated(&variable, origin, &[]).copy_to(out);
        if ends_statement {
            Text::generated(";", origin, &[]).copy_to(out);
        } else if input.text.as_bytes().get(end).copied().is_some_and(is_name_byte) {
            Text::generated(" ", origin, &[]).copy_to(out);
        }
        self.unknown_macros.push(variable);
        self.spend(64, out, origin).map(|()| end)
    }
}

/// A macro that has a line to itself often brings its own `;`.
fn is_whole_statement(before: &str, after: &str) -> bool {
    let next = after.trim_start_matches(is_blank);
    after[..after.len() - next.len()].contains('\n')
        && next.chars().next().is_none_or(|first| first.is_ascii_alphabetic() || "_[{(".contains(first))
        && matches!(before.trim_end().bytes().last(), None | Some(b';' | b'{'))
}

fn is_in_capitals(name: &str) -> bool {
    !name.bytes().any(|byte| byte.is_ascii_lowercase())
}
