//! Walks a file as its author meant it, so that a pasted quote opens and closes a string as a straight one would.

use std::ops::Range;

use super::characters::{self, Cause, Character};
use super::{Flaw, markup};
use crate::source::extension;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// Configs and headers have the same strings and comments.
    Sqf,
    Sqs,
    Fsm,
    /// The SQF in an FSM's string, where quotes are doubled and `" \n "` breaks a line.
    FsmCode,
    Zscript,
}

impl Dialect {
    pub fn of(path: &str) -> Self {
        match extension(path).as_str() {
            "sqs" => Self::Sqs,
            "fsm" => Self::Fsm,
            "zs" | "z" | "zh" => Self::Zscript,
            _ => Self::Sqf,
        }
    }
}

const FSM_CODE: [&str; 4] = ["init", "precondition", "condition", "action"];

pub fn flaws(path: &str, text: &str) -> Vec<Flaw> {
    let mut scan = Scan { text, at: 0, dialect: Dialect::of(path), flaws: Vec::new(), open_tag: None };
    scan.code();
    scan.end_unclosed_tag();
    scan.flaws
}

struct Scan<'a> {
    text: &'a str,
    at: usize,
    dialect: Dialect,
    flaws: Vec<Flaw>,
    /// A `[code]` that starts a line, until a `[/code]` shows that it is markup.
    open_tag: Option<Range<usize>>,
}

impl<'a> Scan<'a> {
    fn code(&mut self) {
        let (mut starts_line, mut word, mut previous) = (true, "", "");
        loop {
            if self.dialect != Dialect::FsmCode && self.markup(starts_line) {
                continue;
            }
            let Some(unit) = self.next() else { break };
            let (is_sqs, rest) = (self.dialect == Dialect::Sqs, self.rest());
            let is_in_word = previous.ends_with(char::is_alphanumeric) && rest.starts_with(char::is_alphabetic);
            match unit.plain {
                ";" if is_sqs && starts_line => self.skip_line(),
                "/" if !is_sqs && rest.starts_with('/') => self.skip_line(),
                "/" if !is_sqs && rest.starts_with('*') => self.skip_block_comment(),
                // In `a &&lt;` the second `&` begins no entity.
                "&" if unit.cause.is_none() && rest.starts_with('&') => self.at += 1,
                // An apostrophe in bare text or a label.
                "'" if is_in_word && !self.has_soon(['\'', '’']) => {}
                "\"" if unit.cause.is_none() && self.is_fsm_code(word) => self.fsm_code(),
                "\"" | "'" => self.string(unit),
                // Blogs set `--` as one dash.
                "-" if unit.cause.is_some() && self.dialect == Dialect::Zscript && rest.starts_with([';', ')']) => {
                    self.flag_as(unit, "--");
                }
                _ if unit.shown.is_ascii_alphabetic() => {
                    let start = self.at - 1;
                    self.at += rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count();
                    word = &self.text[start..self.at];
                }
                _ => self.flag(unit),
            }
            starts_line = unit.plain == "\n" || (starts_line && unit.plain.trim_ascii().is_empty());
            previous = unit.plain;
        }
    }

    /// Passes over a fence or a tag, if one comes next.
    fn markup(&mut self, starts_line: bool) -> bool {
        let rest = self.rest();
        if starts_line && self.open_tag.is_none() {
            // It is read on as code, in case it is.
            self.open_tag = markup::opening_tag(rest).map(|length| self.extent(length, true));
        }
        let closing_tag = markup::closing_tag(rest);
        // One backtick at each end of the whole text is Markdown's inline code.
        let is_inline = rest.starts_with('`') && self.text.starts_with('`');
        let Some(length) = closing_tag.or_else(|| markup::fence(rest, starts_line)).or(is_inline.then_some(1)) else {
            return false;
        };
        if let Some(opening) = self.open_tag.take_if(|_| closing_tag.is_some()) {
            self.delete(opening);
        }
        let bytes = self.extent(length, starts_line);
        self.at = bytes.end;
        self.flaws.push(Flaw { bytes, cause: Cause::Markup, plain: "" });
        true
    }

    /// Markup that has a line to itself goes with its line.
    fn extent(&self, length: usize, starts_line: bool) -> Range<usize> {
        let line_end = markup::line_end(&self.rest()[length..]).filter(|_| starts_line);
        self.at..self.at + length + line_end.unwrap_or(0)
    }

    /// A tag that is never closed is markup if it has the file's first line to itself, or if a comment swallowed its
    /// closing tag.
    fn end_unclosed_tag(&mut self) {
        let Some(tag) = self.open_tag.take().filter(|tag| self.text[..tag.start].trim_ascii().is_empty()) else {
            return;
        };
        let text = self.text.trim_ascii_end();
        let closing = text.rfind('[').filter(|at| markup::closing_tag(&text[*at..]) == Some(text.len() - at));
        if closing.is_some() || self.text[tag.clone()].ends_with('\n') {
            self.delete(tag);
        }
        if let Some(at) = closing {
            self.delete(at..text.len());
        }
    }

    /// Notes markup that was read as code, in place of any flaws found within it.
    fn delete(&mut self, bytes: Range<usize>) {
        let [from, to] = [bytes.start, bytes.end].map(|at| self.flaws.partition_point(|flaw| flaw.bytes.start < at));
        self.flaws.splice(from..to, [Flaw { bytes, cause: Cause::Markup, plain: "" }]);
    }

    /// Goes on from an opening quote to the end of its string.
    fn string(&mut self, opener: Character) {
        self.flag(opener);
        let is_one_line = matches!(self.dialect, Dialect::Sqs | Dialect::Zscript);
        // Curly pairs inside are part of the text.
        let (mut inner_pairs, mut previous) = (0, opener.shown);
        while let Some(unit) = self.next() {
            // Text that was escaped for a page was escaped throughout.
            let is_escaped = unit.cause == Some(Cause::Entity) && opener.cause == unit.cause;
            if unit.plain == opener.plain {
                let precedes_word = self.rest().starts_with(char::is_alphanumeric);
                let is_closer = match unit.cause {
                    None => true,
                    Some(Cause::Entity) => is_escaped,
                    // An empty string, or half of a doubled quote.
                    _ if opener.cause.is_some()
                        && characters::plain_form(previous) == Some(opener.plain)
                        && inner_pairs == 0 =>
                    {
                        true
                    }
                    _ if precedes_word
                        || (opener.cause.is_none() && previous == ' ' && matches!(unit.shown, '“' | '„')) =>
                    {
                        inner_pairs += usize::from(!previous.is_alphanumeric());
                        false
                    }
                    _ if inner_pairs > 0 => {
                        inner_pairs -= 1;
                        false
                    }
                    _ => opener.cause.is_some() || self.closes_straight_string(opener),
                };
                if is_closer {
                    return self.flag(unit);
                }
            } else if is_escaped && unit.shown.is_ascii() {
                self.flag(unit);
            } else if unit.shown == '\\' && self.dialect == Dialect::Zscript {
                if let Some(escaped) = self.next().filter(|next| opener.cause.is_some() && next.plain == opener.plain) {
                    self.flag(escaped);
                }
            } else if unit.shown == '\n' && is_one_line {
                self.at -= 1;
                return;
            }
            previous = unit.shown;
        }
    }

    /// Whether the curly quote just read ends `"a”;`, which no straight one would.
    fn closes_straight_string(&self, opener: Character) -> bool {
        opener.shown == '"' && self.rest().starts_with([';', ']', ')']) && !self.has_soon(['"'; 2])
    }

    /// Looks along the line, but only so far that a long one stays cheap.
    fn has_soon(&self, wanted: [char; 2]) -> bool {
        self.rest().chars().take(400).take_while(|next| *next != '\n').any(|next| wanted.contains(&next))
    }

    fn is_fsm_code(&self, property: &str) -> bool {
        self.dialect == Dialect::Fsm && FSM_CODE.iter().any(|name| name.eq_ignore_ascii_case(property))
    }

    fn fsm_code(&mut self) {
        self.dialect = Dialect::FsmCode;
        self.code();
        self.dialect = Dialect::Fsm;
        self.at += usize::from(self.rest().starts_with('"'));
    }

    fn skip_line(&mut self) {
        while self.peek().is_some_and(|unit| unit.shown != '\n') {
            self.next();
        }
    }

    fn skip_block_comment(&mut self) {
        self.at += 1;
        while !self.rest().starts_with("*/") && self.next().is_some() {}
        self.at += if self.rest().starts_with("*/") { 2 } else { 0 };
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn peek(&self) -> Option<Character<'a>> {
        let unit = characters::read(self.rest());
        match self.rest().strip_prefix('"').filter(|_| self.dialect == Dialect::FsmCode) {
            None => (unit.length > 0).then_some(unit),
            Some(after) if after.starts_with('"') => Some(Character { length: 2, ..unit }),
            Some(after) => {
                let next_line = after.trim_ascii_start().strip_prefix("\\n")?.trim_ascii_start().strip_prefix('"')?;
                Some(Character { length: self.rest().len() - next_line.len(), shown: '\n', plain: "\n", cause: None })
            }
        }
    }

    fn next(&mut self) -> Option<Character<'a>> {
        self.peek().inspect(|unit| self.at += unit.length)
    }

    /// Notes the unit just read, if it is a flaw.
    fn flag(&mut self, unit: Character) {
        match unit.cause.and_then(|_| characters::plain_form(unit.shown)) {
            Some("\"") if self.dialect == Dialect::FsmCode => self.flag_as(unit, "\"\""),
            Some(plain) => self.flag_as(unit, plain),
            None => {}
        }
    }

    fn flag_as(&mut self, unit: Character, plain: &'static str) {
        self.flaws.extend(unit.cause.map(|cause| Flaw { bytes: self.at - unit.length..self.at, cause, plain }));
    }
}
