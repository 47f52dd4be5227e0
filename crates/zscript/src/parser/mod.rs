//! A recursive-descent parser that carries on after a mistake.

mod engine;
mod expressions;
mod items;
mod statements;

use ecow::eco_format;

use super::ast::{Item, Path, TypeName, Word};
use super::lexer::{Kind, Token, tokenize};
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::limits;
use tickscope_base::source::{FileId, Span};

/// Past this many, more messages help nobody.
pub const MOST_ERRORS: usize = 100;

pub struct Parsed {
    pub items: Vec<Item>,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn parse(file: FileId, text: &str) -> Parsed {
    let mut diagnostics = Vec::new();
    let tokens = tokenize(file, text, &mut diagnostics);
    let mut parser = Parser {
        tokens,
        at: 0,
        depth: 0,
        deepest: 0,
        operands: 0,
        in_switch: false,
        branch_start: 0,
        diagnostics,
        gave_up: false,
    };
    let mut items = parser.items(None);
    while parser.is("}") {
        parser.complain(parser.span(), "This `}` closes nothing");
        parser.advance();
        items.append(&mut parser.items(None));
    }
    Parsed { items, diagnostics: parser.diagnostics }
}

/// The mistake is already among the diagnostics.
struct Reported;
type Parse<T> = Result<T, Reported>;

struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    at: usize,
    depth: usize,
    /// How deep the tree of the operand being read goes, which each `[…]` or `->` after it adds to.
    deepest: usize,
    /// Right-hand operands being read, one inside another.
    operands: usize,
    in_switch: bool,
    /// The token that starts the body of the latest `if`.
    branch_start: usize,
    diagnostics: Vec<Diagnostic>,
    gave_up: bool,
}

fn is_reserved(word: &str) -> bool {
    matches!(word, "if" | "else" | "while" | "for" | "do" | "return" | "break" | "continue" | "switch" | "case")
        || matches!(word, "const" | "true" | "false" | "script")
}

impl<'a> Parser<'a> {
    fn ahead(&self, distance: usize) -> &Token<'a> {
        &self.tokens[(self.at + distance).min(self.tokens.len() - 1)]
    }

    fn text(&self) -> &'a str {
        self.tokens[self.at].text
    }

    fn span(&self) -> Span {
        self.tokens[self.at].span
    }

    fn last_span(&self) -> Span {
        self.tokens[self.at.saturating_sub(1)].span
    }

    fn since(&self, start: Span) -> Span {
        Span { end: self.last_span().end.max(start.end), ..start }
    }

    fn is(&self, text: &str) -> bool {
        self.text() == text
    }

    fn is_name(&self, distance: usize) -> bool {
        self.ahead(distance).kind == Kind::Word && !is_reserved(self.ahead(distance).text)
    }

    fn at_end(&self) -> bool {
        self.at + 1 == self.tokens.len()
    }

    fn advance(&mut self) -> Span {
        let span = self.span();
        self.at += usize::from(!self.at_end());
        span
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.is(text);
        if found {
            self.advance();
        }
        found
    }

    fn expect(&mut self, text: &str) -> Parse<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&eco_format!("`{text}`"))) }
    }

    /// One that is missing at the end of a line is reported there, and parsing goes on as if it were present.
    fn semicolon(&mut self) -> Parse<()> {
        if !self.is(";") && (self.ahead(0).starts_line || self.is("}")) {
            self.complain(self.last_span(), "Expected `;` after this");
            return Ok(());
        }
        self.expect(";")
    }

    fn expected(&mut self, what: &str) -> Reported {
        let found = match self.ahead(0).kind {
            Kind::End => "the end of the file".into(),
            Kind::String => "a string".into(),
            _ => eco_format!("`{}`", self.text()),
        };
        self.complain(self.span(), &eco_format!("Expected {what}, but found {found}"))
    }

    fn complain(&mut self, span: Span, message: &str) -> Reported {
        let is_echo = self.diagnostics.iter().any(|earlier| earlier.is_error() && earlier.span == Some(span));
        if !self.gave_up && !is_echo {
            self.diagnostics.push(Diagnostic::error(span, message));
            if self.diagnostics.len() > MOST_ERRORS {
                self.give_up();
            }
        }
        Reported
    }

    fn warn(&mut self, span: Span, message: &str) {
        if self.diagnostics.len() < MOST_ERRORS {
            self.diagnostics.push(Diagnostic::warning(span, message));
        }
    }

    fn give_up(&mut self) {
        self.gave_up = true;
        self.at = self.tokens.len() - 1;
    }

    fn too_deep(&mut self) -> Reported {
        self.complain(
            self.span(),
            &eco_format!("This is nested more than {} deep, which is the limit", limits::NESTING),
        );
        self.give_up();
        Reported
    }

    fn nested<T>(&mut self, parse: fn(&mut Self) -> Parse<T>) -> Parse<T> {
        if self.depth >= limits::NESTING {
            return Err(self.too_deep());
        }
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Skips the rest of the broken statement or declaration that began at token `start`.
    fn recover(&mut self, start: usize) {
        let count = |symbol| self.tokens[start..self.at].iter().filter(|token| token.text == symbol).count();
        let mut open = count("{").saturating_sub(count("}"));
        let in_header = self.tokens[start].text == "for";
        while !self.at_end() && (open > 0 || !self.is("}")) {
            let text = self.text();
            self.advance();
            open = open + usize::from(text == "{") - usize::from(text == "}");
            let ends = text == "}" || (text == ";" && (!in_header || self.ahead(0).starts_line));
            if open == 0 && ends && !self.is("else") {
                break;
            }
        }
    }

    /// Takes the `}` for the `{` at `opening`.
    fn close(&mut self, opening: Span) -> Parse<()> {
        if self.eat("}") {
            return Ok(());
        }
        self.complain(opening, "Expected a `}` to close this `{` before the end of the file");
        self.give_up();
        Err(Reported)
    }

    fn word(&mut self, what: &str) -> Parse<Word> {
        if !self.is_name(0) {
            return Err(self.expected(what));
        }
        Ok(Word { text: self.text().into(), span: self.advance() })
    }

    fn path(&mut self, what: &str) -> Parse<Path> {
        let from_root = self.eat("::");
        let mut path = Path { from_root, ..self.word(what)?.into() };
        while self.eat("::") || self.eat(".") {
            let name = self.word("a name")?;
            path.scopes.push(std::mem::replace(&mut path.name, name));
        }
        Ok(path)
    }

    fn type_name(&mut self) -> Parse<TypeName> {
        let is_const = self.eat("const");
        let path = self.path("a type")?;
        self.skip_element_type();
        Ok(TypeName { is_const: is_const | self.eat("const"), path, dimensions: self.empty_brackets() })
    }

    /// The `<int>` of `stack<int>`, the one type that takes another. Its elements are untyped here.
    fn skip_element_type(&mut self) {
        self.at -= 1;
        self.at += self.after_element_type(1);
    }

    /// How far ahead a type ends, given that its name ends at `distance`.
    fn after_element_type(&self, distance: usize) -> usize {
        if self.ahead(distance - 1).text != "stack" || self.ahead(distance).text != "<" {
            return distance;
        }
        let mut open = 0;
        for end in distance..distance + limits::NESTING {
            match self.ahead(end).text {
                "<" => open += 1,
                closing @ (">" | ">>") if open <= closing.len() => return end + 1,
                closing @ (">" | ">>") => open -= closing.len(),
                "[" | "]" | "::" => {}
                _ if self.ahead(end).kind == Kind::Word => {}
                _ => break,
            }
        }
        distance
    }

    fn empty_brackets(&mut self) -> u8 {
        let mut pairs = 0u8;
        while self.is("[") && self.ahead(1).text == "]" {
            self.at += 2;
            pairs = pairs.saturating_add(1);
        }
        pairs
    }

    /// How far ahead the path that starts at `distance` ends.
    fn after_path(&self, mut distance: usize) -> usize {
        while matches!(self.ahead(distance + 1).text, "::" | ".") && self.is_name(distance + 2) {
            distance += 2;
        }
        distance + 1
    }

    /// Whether a type and then a name come next.
    fn at_declaration(&self) -> bool {
        let after = self.after_element_type(self.after_path(0));
        let is_operator = expressions::infix(self.ahead(after).text).is_some()
            || expressions::assignment(self.ahead(after).text).is_some();
        let names = self.is_name(after) && (!is_operator || matches!(self.ahead(after + 1).text, "=" | ";" | ","));
        let is_array = self.ahead(after).text == "[" && self.ahead(after + 1).text == "]";
        self.is("const") || (self.is_name(0) && !self.at_prefix_word() && (names || is_array))
    }
}
