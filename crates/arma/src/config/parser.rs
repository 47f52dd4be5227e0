//! Reads classes and properties. After an error it goes on at the next entry.

use std::ops::Range;

use ecow::{EcoString, eco_format};

use super::{Class, Mark, Member, Property, Snippet};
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
            "class" => {
                class.classes.push(self.class(depth + 1)?);
                class.order.push(Member::Class(class.classes.len() - 1));
            }
            word @ ("delete" | "import") if self.peek() != Some(b'=') => {
                let target = self.text[self.name("the name of a class")?].into();
                class.order.push(if word == "delete" { Member::Delete(target) } else { Member::Import(target) });
                self.skip_entry(name.start);
            }
            "enum" if self.peek() != Some(b'=') => self.skip_entry(name.start),
            "__EXEC" if self.peek() == Some(b'(') => {
                let start = self.at + 1;
                self.skip_brackets();
                class.order.push(Member::Exec(self.bare(start..self.at)));
                self.expect(b')')?;
            }
            key => {
                let (is_list, appends) = (self.eat(b'[') && self.eat(b']'), self.eat(b'+'));
                self.expect(b'=')?;
                let mut property =
                    Property { name: key.into(), values: Vec::new(), marks: Vec::new(), is_list, appends };
                if is_list && !self.text[self.at..].trim_start().starts_with("__EVAL") {
                    self.list(&mut property)?;
                } else {
                    property.is_list = false;
                    self.value(b";}\n", &mut property)?;
                }
                class.order.push(Member::Property(class.properties.len()));
                class.properties.push(property);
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
        class.has_body = !self.eat(b';');
        if class.has_body {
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
        let (classes, properties, order) = Default::default();
        Class { name: self.text[name].into(), span, base: None, classes, properties, has_body: true, order }
    }

    fn list(&mut self, property: &mut Property) -> Parsed {
        self.expect(b'{')?;
        let mut open = 1;
        while open > 0 {
            match self.peek() {
                Some(b'{') => {
                    self.count_value()?;
                    open += 1;
                    property.marks.push(Mark::Open);
                }
                Some(b'}') => {
                    open -= 1;
                    property.marks.extend((open > 0).then_some(Mark::Close));
                }
                Some(b',') => {}
                None | Some(b';') => return Err(self.expected("`}` to close the list")),
                Some(_) => {
                    self.count_value()?;
                    self.value(b",;}", property)?;
                    continue;
                }
            }
            self.at += 1;
        }
        Ok(())
    }

    /// A string, or bare text up to one of `ends`.
    fn value(&mut self, ends: &[u8], property: &mut Property) -> Parsed {
        if matches!(self.peek(), Some(b'"' | b'\'')) {
            property.values.push(self.string()?);
            property.marks.push(Mark::Quoted);
            return Ok(());
        }
        let (start, bytes) = (self.at, self.text.as_bytes());
        while bytes.get(self.at).is_some_and(|byte| !ends.contains(byte)) {
            if bytes[self.at] == b'(' && bytes[start..self.at].ends_with(b"__EVAL") {
                self.skip_brackets();
            } else {
                self.at += 1;
            }
        }
        property.values.push(self.bare(start..self.at));
        property.marks.push(Mark::Bare);
        Ok(())
    }

    fn bare(&self, range: Range<usize>) -> Snippet {
        let text = self.text[range.clone()].trim_end();
        let span = self.map.span(range.start..range.start + text.len());
        Snippet { text: text.into(), map: SourceMap::generated(span), span }
    }

    /// Goes from a `(` up to its `)`, past the SQF between them.
    fn skip_brackets(&mut self) {
        let (mut open, mut quote) = (0_usize, None);
        let inside = self.text[self.at..].bytes().take_while(|&byte| {
            match (quote, byte) {
                (None, b'"' | b'\'') => quote = Some(byte),
                (None, b'(') => open += 1,
                (None, b')') => open -= 1,
                _ => quote = quote.filter(|opener| *opener != byte),
            }
            open > 0
        });
        self.at += inside.count();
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
