//! Splits text into tokens.

use std::ops::Range;

use crate::dictionary::{self, Word};

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub kind: Kind,
    pub range: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number(f32),
    /// With its quotes.
    String,
    Variable,
    /// A word or a sign.
    Command(Word),
    Assign,
    /// `;` or `,`.
    Separator(u8),
    Open(u8),
    Close(u8),
    End,
    Invalid(Invalid),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Invalid {
    OpenString,
    Number,
    Character(char),
}

#[derive(Clone)]
pub struct Lexer<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    pub fn next_token(&mut self) -> Token {
        self.skip_blanks();
        let start = self.at;
        let kind = self.scan();
        Token { kind, range: start..self.at }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn peek(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.at + ahead).copied().unwrap_or(0)
    }

    fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        self.at += self.rest().bytes().take_while(|byte| wanted(*byte)).count();
    }

    /// Comments are skipped here too, for code that has not been through the preprocessor.
    fn skip_blanks(&mut self) {
        loop {
            self.skip_while(|byte| byte.is_ascii_whitespace());
            match (self.peek(0), self.peek(1)) {
                (b'/', b'/') => self.skip_while(|byte| byte != b'\n'),
                (b'/', b'*') => self.at += self.rest()[2..].find("*/").map_or(self.rest().len(), |end| end + 4),
                (b'#', b'l') if self.is_at_line_mark() => self.skip_line_mark(),
                _ => return,
            }
        }
    }

    /// `#line 12 "file"`, which the game's preprocessor leaves for its compiler and some macros write themselves.
    fn is_at_line_mark(&self) -> bool {
        self.rest().starts_with("#line ") && self.peek(6).is_ascii_digit()
    }

    fn skip_line_mark(&mut self) {
        self.at += "#line ".len();
        self.skip_while(|byte| byte.is_ascii_digit() || byte == b' ');
        if self.peek(0) == b'"' {
            self.string(b'"');
        }
    }

    fn scan(&mut self) -> Kind {
        let Some(first) = self.rest().chars().next() else { return Kind::End };
        match (first, self.peek(1)) {
            ('0', b'x' | b'X') => self.hexadecimal(2),
            ('$', _) => self.hexadecimal(1),
            ('0'..='9', _) | ('.', b'0'..=b'9') => self.decimal(),
            ('"' | '\'', _) => self.string(first as u8),
            ('a'..='z' | 'A'..='Z' | '_', _) => {
                let start = self.at;
                self.skip_while(is_name_byte);
                dictionary::find(&self.text[start..self.at]).map_or(Kind::Variable, Kind::Command)
            }
            ('=' | '!' | '<' | '>', b'=') | ('>', b'>') | ('&', b'&') | ('|', b'|') => self.sign(2, first),
            ('=', _) => self.single(Kind::Assign),
            (';' | ',', _) => self.single(Kind::Separator(first as u8)),
            ('(' | '[' | '{', _) => self.single(Kind::Open(first as u8)),
            (')' | ']' | '}', _) => self.single(Kind::Close(first as u8)),
            _ => self.sign(first.len_utf8(), first),
        }
    }

    fn single(&mut self, kind: Kind) -> Kind {
        self.at += 1;
        kind
    }

    fn sign(&mut self, length: usize, first: char) -> Kind {
        let word = dictionary::find(&self.rest()[..length]);
        self.at += length;
        word.map_or(Kind::Invalid(Invalid::Character(first)), Kind::Command)
    }

    fn hexadecimal(&mut self, prefix: usize) -> Kind {
        self.at += prefix;
        let start = self.at;
        self.skip_while(|byte| byte.is_ascii_hexdigit());
        let digits = self.text[start..self.at].chars().filter_map(|digit| digit.to_digit(16));
        let value = digits.fold(0.0, |value, digit| value * 16.0 + f64::from(digit));
        if start == self.at { Kind::Invalid(Invalid::Number) } else { Kind::Number(value as f32) }
    }

    fn decimal(&mut self) -> Kind {
        let start = self.at;
        self.skip_while(|byte| byte.is_ascii_digit() || byte == b'.');
        let sign = usize::from(matches!(self.peek(1), b'+' | b'-'));
        if matches!(self.peek(0), b'e' | b'E') && self.peek(1 + sign).is_ascii_digit() {
            self.at += 1 + sign;
            self.skip_while(|byte| byte.is_ascii_digit());
        }
        self.text[start..self.at].parse().map_or(Kind::Invalid(Invalid::Number), Kind::Number)
    }

    fn string(&mut self, quote: u8) -> Kind {
        while self.peek(0) == quote {
            self.at += 1;
            self.skip_while(|byte| byte != quote);
            if self.at == self.text.len() {
                return Kind::Invalid(Invalid::OpenString);
            }
            self.at += 1;
        }
        Kind::String
    }
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}
