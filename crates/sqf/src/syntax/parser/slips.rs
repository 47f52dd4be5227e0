//! Habits from other languages, and a quote that was left out. Each shows up as some other error further on.

use std::ops::Range;

use ecow::{EcoString, eco_format};

use super::Parser;
use crate::syntax::lexer::{Invalid, Kind, Token};

pub(super) struct Slip {
    pub range: Range<usize>,
    pub message: EcoString,
    pub hint: EcoString,
}

impl Parser<'_, '_> {
    /// A string that lacks its closing quote runs on to the next string's opening one, and turns the rest inside out.
    pub(super) fn runaway_string(&self) -> Option<Slip> {
        let string = self.last_string.clone()?;
        let (text, after) = (&self.text[string.clone()], &self.text[string.end..]);
        let touches_word = self.previous.range == string && after.starts_with(|next: char| next.is_alphanumeric());
        let holds_code = text.contains(['\n', ';']);
        let (message, hint) = if holds_code && (touches_word || (text.contains('\n') && self.ends_in_open_string())) {
            (
                "This string is never closed",
                "It runs on to the quote that opens the next string. Add its closing quote.",
            )
        } else if touches_word && self.token.kind == Kind::Variable {
            ("This string ends in the middle of its text", "To put a quote inside a string, write it twice.")
        } else {
            return None;
        };
        Some(Slip { range: string.start..string.start + 1, message: message.into(), hint: hint.into() })
    }

    fn ends_in_open_string(&self) -> bool {
        let mut ahead = self.lexer.clone();
        let rest = std::iter::repeat_with(|| ahead.next_token().kind).take_while(|kind| *kind != Kind::End);
        rest.last().unwrap_or(self.token.kind) == Kind::Invalid(Invalid::OpenString)
    }

    /// Why no value stands where one must.
    pub(super) fn slip_before_value(&self) -> Option<Slip> {
        let (before, found) = (self.text_of(&self.previous), self.text_of(&self.token));
        let start = self.previous.range.start;
        let target = |end: usize| {
            let name = self.text[..end].trim_end().rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '_').next();
            name.filter(|name| (1..=40).contains(&name.len())).unwrap_or("_a")
        };
        let (range, message, hint) = match before {
            ";" if found.eq_ignore_ascii_case("else") => (
                self.previous.range.clone(),
                "This `;` ends the `if` before its `else`".into(),
                "Remove it: `if (…) then { … } else { … };`.".into(),
            ),
            "+" | "-" | "*" | "/" | "%" if found == "=" => (
                start..self.token.range.end,
                eco_format!("SQF has no `{before}=`"),
                eco_format!("Write `{0} = {0} {before} …`.", target(start)),
            ),
            "+" | "-" if self.text[..start].ends_with(before) => (
                start - 1..start + 1,
                eco_format!("SQF has no `{before}{before}`"),
                eco_format!("Write `{0} = {0} {before} 1`.", target(start - 1)),
            ),
            _ => return None,
        };
        Some(Slip { range, message, hint })
    }

    /// The word that belongs between the head of a control structure and its block.
    pub(super) fn missing_keyword(&self, first: &Token) -> Option<Slip> {
        let head = self.text_of(first).to_ascii_lowercase();
        let (keyword, example) = match head.as_str() {
            "for" => ("do", "for \"_i\" from 1 to 5 do { … }"),
            "while" => ("do", "while { … } do { … }"),
            "switch" => ("do", "switch (…) do { … }"),
            "if" if self.previous.kind != Kind::Close(b'}') => ("then", "if (…) then { … }"),
            _ => return None,
        };
        (self.token.kind == Kind::Open(b'{')).then(|| Slip {
            range: self.token.range.clone(),
            message: eco_format!("Missing `{keyword}` before this block"),
            hint: eco_format!("Write `{example}`."),
        })
    }
}
