//! What the parser says when it cannot go on.

use std::ops::Range;

use ecow::{EcoString, eco_format};

use super::slips::Slip;
use super::{Parser, Reported};
use crate::dictionary::{self, Form, Word};
use crate::syntax::lexer::{Invalid, Kind};
use tickscope_base::diagnostic::{Diagnostic, nearest};
use tickscope_base::limits::{self, clipped};

/// Later errors are mostly echoes of the first ones.
const MOST_ERRORS: usize = 20;

impl Parser<'_, '_> {
    pub(super) fn error(&mut self, range: Range<usize>, message: EcoString, hint: Option<EcoString>) -> Reported {
        if !self.gave_up
            && let Some(Slip { range, message, hint }) = self.runaway_string()
        {
            self.errors.push(Diagnostic::error(self.map.span(range), message).with_hint(hint));
            // Strings and code have changed places from here on, so later errors would mean nothing.
            self.gave_up = true;
        }
        if !self.gave_up {
            self.errors.push(Diagnostic { hint, ..Diagnostic::error(self.map.span(range), message) });
        }
        // At the end of the text every open bracket would repeat the complaint.
        self.gave_up |= self.errors.len() >= MOST_ERRORS || self.token.kind == Kind::End;
        Reported
    }

    pub(super) fn blame(&mut self, slip: Slip) -> Reported {
        self.error(slip.range, slip.message, Some(slip.hint))
    }

    pub(super) fn too_deep(&mut self) -> Reported {
        let message = eco_format!("This code is nested deeper than the limit of {}", limits::NESTING);
        self.error(self.token.range.clone(), message, None);
        self.gave_up = true;
        Reported
    }

    /// The complaint about a token that is wrong wherever it stands, if the next one is.
    fn invalid(&mut self) -> Option<Reported> {
        let Kind::Invalid(invalid) = self.token.kind else { return None };
        let mut range = self.token.range.clone();
        let (message, hint) = match invalid {
            Invalid::OpenString => {
                range.end = range.start + 1;
                ("This string is never closed".into(), Some("To put a quote inside a string, write it twice."))
            }
            Invalid::Number => (eco_format!("`{}` is not a number", shorten(self.text_of(&self.token))), None),
            Invalid::Character(found) => (eco_format!("Unexpected character {found:?}"), character_hint(found)),
        };
        Some(self.error(range, message, hint.map(Into::into)))
    }

    pub(super) fn missing_value(&mut self) -> Reported {
        if let Some(reported) = self.invalid() {
            return reported;
        }
        if let Some(slip) = self.slip_before_value() {
            return self.blame(slip);
        }
        let (before, found) = (self.text_of(&self.previous), self.text_of(&self.token));
        match (self.previous.kind, self.token.kind) {
            (_, Kind::Command(_)) => {
                self.error(self.token.range.clone(), eco_format!("`{found}` needs a value on its left"), None)
            }
            (Kind::Separator(b','), Kind::Close(b']')) => {
                let hint = Some("An array cannot end with a comma.".into());
                self.error(self.previous.range.clone(), "Expected a value after `,`".into(), hint)
            }
            (Kind::End | Kind::Separator(b';') | Kind::Open(b'{'), _) => self.unexpected(),
            _ => self.error(self.previous.range.clone(), eco_format!("Expected a value after `{before}`"), None),
        }
    }

    fn unexpected(&mut self) -> Reported {
        let hint = match self.token.kind {
            Kind::Assign => Some("Only a variable can be assigned to. Compare with `==`; change an array with `set`."),
            Kind::Close(_) => Some("No bracket of its kind is open here."),
            _ => None,
        };
        let message = eco_format!("Unexpected `{}`", self.text_of(&self.token));
        self.error(self.token.range.clone(), message, hint.map(Into::into))
    }

    /// A whole expression is followed by something that cannot follow it.
    pub(super) fn missing(&mut self, expected: &str) -> Reported {
        if let Some(reported) = self.invalid() {
            return reported;
        }
        if matches!(self.token.kind, Kind::Assign | Kind::Close(_)) {
            return self.unexpected();
        }
        let found = shorten(self.text_of(&self.token));
        let on_new_line = self.text[self.previous.range.end..self.token.range.start].contains('\n');
        if on_new_line {
            return self.error(self.previous.range.clone(), eco_format!("Missing {expected} after this"), None);
        }
        // A word before a value can only be meant as a unary command, and one after a value as a binary one.
        for (suspect, form) in [(self.previous.clone(), Form::Unary), (self.token.clone(), Form::Binary)] {
            let fitting = dictionary::words().filter(|word| word.form(form).is_some()).map(Word::name);
            let name = self.text_of(&suspect);
            if suspect.kind == Kind::Variable
                && !name.starts_with('_')
                && let Some(command) = nearest(name, fitting.filter(|word| word.starts_with(char::is_alphabetic)))
            {
                let hint = eco_format!("Did you mean `{command}`?");
                return self.error(suspect.range, eco_format!("`{name}` is not a command"), Some(hint));
            }
        }
        let hint = match (self.previous.kind, self.token.kind) {
            (Kind::Close(b')' | b'}'), Kind::Open(b'{')) => Some("A block needs `then`, `do` or `else` before it."),
            (Kind::Variable, Kind::Open(b'[')) => Some("Read an element with `select` or `#`."),
            (Kind::Variable, Kind::Open(b'(')) => {
                Some("A function is run with `[arguments] call function`. A macro needs its #define or #include.")
            }
            _ => None,
        };
        self.error(self.token.range.clone(), eco_format!("Missing {expected} before `{found}`"), hint.map(Into::into))
    }
}

fn shorten(text: &str) -> &str {
    let line = text.lines().next().unwrap_or(text);
    clipped(line, 40)
}

fn character_hint(found: char) -> Option<&'static str> {
    match found {
        '“' | '”' | '„' | '‘' | '’' => {
            Some("This is a curly quote, as forums and word processors write them. Use a straight one.")
        }
        '\u{a0}' | '\u{200b}' | '\u{feff}' => {
            Some("This is an invisible character that came with pasted text. Replace it with a plain space.")
        }
        '&' => Some("Write `&&` or `and`."),
        '|' => Some("Write `||` or `or`."),
        _ => None,
    }
}
