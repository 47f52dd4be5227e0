//! Reads classes and properties. After an error it goes on at the next entry.

use std::ops::Range;

use ecow::{EcoString, eco_format};

use super::{Class, Snippet};
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::limits::{FILE_BYTES, NESTING};
use tickscope_sqf::source_map::SourceMap;

const MOST_ERRORS: usize = 20;
/// More than the largest file can hold without macros.
const MOST_VALUES: usize = FILE_BYTES / 2;

pub fn parse(text: &str, map: &SourceMap) -> (Class, Vec<Diagnostic>) {
    let mut parser = Parser { text, map, at: 0, values: 0, errors: Vec::new() };
    let mut root = parser.new_class(0..0);
    parser.members(&mut root, 0);
    (root, parser.errors)
}

type Parsed<T = ()> = Result<T, Diagnostic>;

struct Parser<'a> {
    text: &'a str,
    map: &'a SourceMap,
    at: usize,
    values: usize,
    errors: Vec<Diagnostic>,
}

impl Parser<'_> {
    /// Reads up to the end of the text, or the `}` of a class that is `depth` deep.
    fn members(&mut self, class: &mut Class, depth: usize) {
        while let Some(next) = self.peek().filter(|next| *next != b'}' || depth == 0) {
            let start = self.at;
            if next == b';' {
                self.at += 1;
            } else if let Err(error) = self.member(class, depth) {
                if self.errors.len() < MOST_ERRORS {
                    self.errors.push(error);
                }
                self.skip_entry(start);
            }
        }
    }

    fn member(&mut self, class: &mut Class, depth: usize) -> Parsed {
        let name = self.name("a property or a class")?;
        self.count_value()?;
        match &self.text[name.clone()] {
            "class" => class.classes.push(self.class(depth + 1)?),
            "delete" | "import" | "enum" if self.peek() != Some(b'=') => self.skip_entry(name.start),
            key => {
                let is_list = self.eat(b'[') && self.eat(b']');
                self.eat(b'+');
                self.expect(b'=')?;
                let mut values = Vec::new();
                if is_list {
                    self.list(&mut values)?;
                } else {
                    values.push(self.value(b";}\n")?);
                }
                class.properties.push((key.into(), values));
            }
        }
        Ok(())
    }

    fn class(&mut self, depth: usize) -> Parsed<Class> {
        let name = self.name("the name of the class")?;
        let mut class = self.new_class(name);
        if depth > NESTING {
            return Err(self.give_up(eco_format!("Classes are nested deeper than the limit of {NESTING}")));
        }
        if self.eat(b':') {
            class.base = Some(self.text[self.name("the name of a base class")?].into());
        }
        if !self.eat(b';') {
            self.expect(b'{')?;
            self.members(&mut class, depth);
            // Once something inside has gone wrong, a missing brace is only its echo.
            if !self.eat(b'}') && self.errors.is_empty() {
                self.errors
                    .push(Diagnostic::error(class.span, eco_format!("Missing `}}` to close class {}", class.name)));
            }
        }
        Ok(class)
    }

    fn new_class(&self, name: Range<usize>) -> Class {
        let span = self.map.span(name.clone());
        Class { name: self.text[name].into(), span, base: None, classes: Vec::new(), properties: Vec::new() }
    }

    fn list(&mut self, values: &mut Vec<Snippet>) -> Parsed {
        self.expect(b'{')?;
        let mut open = 1;
        while open > 0 {
            match self.peek() {
                Some(b'{') => open += 1,
                Some(b'}') => open -= 1,
                Some(b',') => {}
                None | Some(b';') => return Err(self.expected("`}` to close the list")),
                Some(_) => {
                    self.count_value()?;
                    values.push(self.value(b",;}")?);
                    continue;
                }
            }
            self.at += 1;
        }
        Ok(())
    }

    /// A string, or bare text up to one of `ends`.
    fn value(&mut self, ends: &[u8]) -> Parsed<Snippet> {
        if matches!(self.peek(), Some(b'"' | b'\'')) {
            return self.string();
        }
        let start = self.at;
        self.at += self.text[start..].bytes().take_while(|byte| !ends.contains(byte)).count();
        let text = self.text[start..self.at].trim_end();
        let span = self.map.span(start..start + text.len());
        Ok(Snippet { text: text.into(), map: SourceMap::generated(span), span })
    }

    /// Quotes inside are doubled, and a bare `\n` joins two pieces with a line break.
    fn string(&mut self) -> Parsed<Snippet> {
        let mut snippet = Snippet::empty(self.map.span(self.at..self.at + 1));
        while let Some(quote @ (b'"' | b'\'')) = self.peek() {
            let opener = self.at;
            self.at += 1;
            loop {
                let Some(length) = self.text[self.at..].bytes().position(|byte| byte == quote) else {
                    self.at = self.text.len();
                    return Err(Diagnostic::error(self.map.span(opener..opener + 1), "This string is never closed"));
                };
                let is_doubled = self.text.as_bytes().get(self.at + length + 1) == Some(&quote);
                self.append(&mut snippet, self.at..self.at + length + usize::from(is_doubled));
                self.at += length + 1 + usize::from(is_doubled);
                if !is_doubled {
                    break;
                }
            }
            if self.peek().is_none() || !self.text[self.at..].starts_with("\\n") {
                break;
            }
            self.at += 2;
            snippet.text.push('\n');
        }
        Ok(snippet)
    }

    fn append(&self, snippet: &mut Snippet, range: Range<usize>) {
        let origin = self.map.span(range.clone());
        if origin.range().len() == range.len() {
            snippet.map.push_copied(snippet.text.len(), origin);
        } else {
            snippet.map.push_generated(snippet.text.len(), origin);
        }
        snippet.text.push_str(&self.text[range]);
    }

    /// Goes back to `start`, and from there past the entry's `;` or up to the `}` around it.
    fn skip_entry(&mut self, start: usize) {
        if self.at == self.text.len() {
            return;
        }
        let (mut open, mut in_string) = (0_usize, false);
        let end = self.text[start..].bytes().enumerate().position(|(offset, byte)| {
            in_string ^= byte == b'"';
            match byte {
                _ if in_string => false,
                b';' | b'}' if open == 0 => offset > 0,
                b'{' | b'}' => {
                    open = if byte == b'{' { open + 1 } else { open - 1 };
                    false
                }
                _ => false,
            }
        });
        self.at = end.map_or(self.text.len(), |end| start + end);
    }

    fn count_value(&mut self) -> Parsed {
        self.values += 1;
        if self.values > MOST_VALUES {
            return Err(self.give_up(eco_format!("This file is over the limit of {MOST_VALUES} values")));
        }
        Ok(())
    }

    fn give_up(&mut self, message: EcoString) -> Diagnostic {
        let error = Diagnostic::error(self.map.span(self.at..self.at), message);
        self.at = self.text.len();
        error
    }

    /// The next byte that is not blank.
    fn peek(&mut self) -> Option<u8> {
        self.at += self.text[self.at..].bytes().take_while(u8::is_ascii_whitespace).count();
        self.text.as_bytes().get(self.at).copied()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.at += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, byte: u8) -> Parsed {
        if self.eat(byte) { Ok(()) } else { Err(self.expected(&eco_format!("`{}`", byte as char))) }
    }

    fn name(&mut self, what: &str) -> Parsed<Range<usize>> {
        self.peek();
        let start = self.at;
        self.at += self.text[start..].bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count();
        if self.at == start { Err(self.expected(what)) } else { Ok(start..self.at) }
    }

    fn expected(&self, what: &str) -> Diagnostic {
        let end = self.text.ceil_char_boundary(self.at + 1);
        Diagnostic::error(self.map.span(self.at..end), eco_format!("Expected {what}"))
    }
}
