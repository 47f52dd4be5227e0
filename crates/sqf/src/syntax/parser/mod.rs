//! A precedence-climbing parser. After an error it skips to the end of the statement and goes on.

mod complaints;
mod slips;

use std::ops::Range;

use ecow::{EcoString, eco_format};

use super::lexer::{Kind, Lexer, Token};
use super::{Block, Node, Syntax};
use crate::dictionary::{Form, Operator, Word};
use crate::source_map::SourceMap;
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::limits;
use tickscope_base::source::Span;

/// Twice what the largest file can hold without macros.
const MOST_TOKENS: usize = 2 * limits::FILE_BYTES;

/// Always gives syntax, which is fit to compile only if there are no errors.
pub fn parse<'a>(text: &'a str, map: &SourceMap) -> (Syntax<'a>, Vec<Diagnostic>) {
    let mut lexer = Lexer::new(text);
    let mut parser = Parser {
        text,
        map,
        token: lexer.next_token(),
        previous: Token { kind: Kind::End, range: 0..0 },
        lexer,
        last_string: None,
        tokens: 0,
        open: Vec::new(),
        nodes: Vec::new(),
        syntax: Syntax::default(),
        errors: Vec::new(),
        gave_up: false,
    };
    parser.statements();
    parser.finish_block(Vec::new(), 0..text.len(), 0..0);
    (parser.syntax, parser.errors)
}

/// An error that has been reported already.
struct Reported;
type Parsed = Result<(), Reported>;

struct Parser<'a, 'm> {
    text: &'a str,
    map: &'m SourceMap,
    lexer: Lexer<'a>,
    token: Token,
    previous: Token,
    /// The last string of this statement.
    last_string: Option<Range<usize>>,
    tokens: usize,
    /// The closing brackets that are awaited, innermost last.
    open: Vec<u8>,
    nodes: Vec<(Node<'a>, Span)>,
    syntax: Syntax<'a>,
    errors: Vec<Diagnostic>,
    gave_up: bool,
}

impl<'a> Parser<'a, '_> {
    fn statements(&mut self) {
        let outer = self.open.len();
        let mut has_value = false;
        loop {
            match self.token.kind {
                Kind::End => return,
                Kind::Close(b'}') if outer > 0 => return,
                Kind::Separator(_) => drop(self.advance()),
                _ => {
                    if let (true, Some(&(_, span))) = (has_value, self.nodes.last()) {
                        self.nodes.push((Node::Discard, span));
                    }
                    if self.statement().is_err() {
                        self.skip_statement(outer);
                    }
                    has_value = !matches!(self.nodes.last(), Some((Node::Assign { .. }, _)));
                }
            }
        }
    }

    fn statement(&mut self) -> Parsed {
        self.last_string = None;
        let (first, mut ahead) = (self.token.clone(), self.lexer.clone());
        let second = ahead.next_token();
        let private = self.text_of(&self.token).eq_ignore_ascii_case("private")
            && matches!(second.kind, Kind::Variable | Kind::Command(_))
            && ahead.next_token().kind == Kind::Assign;
        if private || (second.kind == Kind::Assign && matches!(self.token.kind, Kind::Variable | Kind::Command(_))) {
            self.assignment(private)?;
        } else if second.kind == Kind::Assign && matches!(self.token.kind, Kind::Number(_)) {
            // `0 = [] spawn …` is an old way to throw a result away, and the game accepts it.
            let target = self.advance();
            self.advance();
            self.expression(0)?;
            self.push(Node::Assign { name: self.text_of(&target), private: false }, target.range);
        } else {
            self.expression(0)?;
        }
        match self.token.kind {
            Kind::Separator(_) | Kind::End => Ok(()),
            Kind::Close(b'}') if !self.open.is_empty() => Ok(()),
            _ if let Some(slip) = self.missing_keyword(&first) => Err(self.blame(slip)),
            _ => Err(self.missing("`;`")),
        }
    }

    fn assignment(&mut self, private: bool) -> Parsed {
        if private {
            self.advance();
        }
        let target = self.advance();
        let name = self.text_of(&target);
        if target.kind != Kind::Variable {
            let message = eco_format!("`{name}` is a command, and cannot be assigned to");
            return Err(self.error(target.range, message, Some("Give the variable another name.".into())));
        }
        if private && !name.starts_with('_') {
            let hint = eco_format!("A local variable begins with an underscore: `_{name}`.");
            return Err(self.error(target.range, eco_format!("`{name}` is global, and cannot be private"), Some(hint)));
        }
        self.advance();
        self.expression(0)?;
        self.push(Node::Assign { name, private }, target.range);
        Ok(())
    }

    /// An operand and the binary commands after it that bind tighter than `floor`.
    fn expression(&mut self, floor: u8) -> Parsed {
        self.operand()?;
        while let Kind::Command(word) = self.token.kind
            && let Some(operator) = word.form(Form::Binary)
            && precedence(word) > floor
        {
            let token = self.advance();
            self.expression(precedence(word))?;
            self.push(Node::Command(operator), token.range);
        }
        Ok(())
    }

    fn operand(&mut self) -> Parsed {
        // A run of unary commands is gathered in a list, so that it takes no recursion.
        let mut prefixes: Vec<(Operator, Range<usize>)> = Vec::new();
        while let Kind::Command(word) = self.token.kind
            && let Some(operator) = word.form(Form::Unary)
        {
            if prefixes.len() >= limits::NESTING {
                return Err(self.too_deep());
            }
            prefixes.push((operator, self.advance().range));
        }
        self.primary()?;
        for (operator, range) in prefixes.into_iter().rev() {
            self.push(Node::Command(operator), range);
        }
        Ok(())
    }

    fn primary(&mut self) -> Parsed {
        let node = match self.token.kind {
            Kind::Number(value) => Node::Number(value),
            Kind::String => Node::String(unquote(self.text_of(&self.token))),
            Kind::Variable => Node::Variable(self.text_of(&self.token)),
            Kind::Command(word) if let Some(operator) = word.form(Form::Nular) => Node::Command(operator),
            Kind::Open(bracket) => return self.bracketed(bracket),
            _ => return Err(self.missing_value()),
        };
        let token = self.advance();
        self.push(node, token.range);
        Ok(())
    }

    fn bracketed(&mut self, bracket: u8) -> Parsed {
        if self.open.len() >= limits::NESTING {
            return Err(self.too_deep());
        }
        let opener = self.advance().range;
        self.open.push(closer_of(bracket));
        let inside = match bracket {
            b'(' => self.expression(0),
            b'[' => self.elements(&opener),
            _ => {
                let outer = std::mem::take(&mut self.nodes);
                self.statements();
                let index = self.finish_block(outer, opener.end..self.token.range.start, opener.clone());
                self.push(Node::Code(index), opener.clone());
                Ok(())
            }
        };
        inside?;
        self.close(bracket, opener)
    }

    fn elements(&mut self, opener: &Range<usize>) -> Parsed {
        let mut count = 0;
        while count > 0 || self.token.kind != Kind::Close(b']') {
            self.expression(0)?;
            count += 1;
            if self.token.kind != Kind::Separator(b',') {
                break;
            }
            self.advance();
        }
        self.push(Node::Array(count), opener.clone());
        Ok(())
    }

    fn close(&mut self, bracket: u8, opener: Range<usize>) -> Parsed {
        let closer = closer_of(bracket);
        match self.token.kind {
            Kind::Close(found) if found == closer => {
                self.open.pop();
                self.advance();
                Ok(())
            }
            Kind::End | Kind::Close(_) | Kind::Separator(b';') => {
                let message = eco_format!("Missing `{}` to close this `{}`", closer as char, bracket as char);
                Err(self.error(opener, message, None))
            }
            _ => Err(self.missing(if bracket == b'[' { "`,` or `]`" } else { "`)`" })),
        }
    }

    fn finish_block(&mut self, outer: Vec<(Node<'a>, Span)>, text: Range<usize>, at: Range<usize>) -> u32 {
        let nodes = std::mem::replace(&mut self.nodes, outer);
        self.syntax.blocks.push(Block { nodes, text, span: self.map.span(at) });
        self.syntax.blocks.len() as u32 - 1
    }

    /// Moves past a broken statement, to its `;` or to the `}` of the block around it.
    fn skip_statement(&mut self, outer: usize) {
        self.open.truncate(outer);
        let mut braces = 0_usize;
        loop {
            match self.token.kind {
                Kind::End => return,
                Kind::Separator(b';') if braces == 0 => return,
                Kind::Close(b'}') if braces == 0 && outer > 0 => return,
                Kind::Close(b'}') => braces = braces.saturating_sub(1),
                Kind::Open(b'{') => braces += 1,
                _ => {}
            }
            self.advance();
        }
    }

    fn advance(&mut self) -> Token {
        self.tokens += 1;
        if self.tokens == MOST_TOKENS {
            let message = eco_format!("This code is over the limit of {MOST_TOKENS} words and signs");
            self.error(self.token.range.clone(), message, None);
            self.gave_up = true;
        }
        let end = self.text.len();
        let next = if self.gave_up { Token { kind: Kind::End, range: end..end } } else { self.lexer.next_token() };
        self.previous = std::mem::replace(&mut self.token, next);
        if self.previous.kind == Kind::String {
            self.last_string = Some(self.previous.range.clone());
        }
        self.previous.clone()
    }

    fn push(&mut self, node: Node<'a>, range: Range<usize>) {
        self.nodes.push((node, self.map.span(range)));
    }

    fn text_of(&self, token: &Token) -> &'a str {
        &self.text[token.range.clone()]
    }
}

/// Higher binds tighter. Unary commands bind tighter than all of these.
fn precedence(word: Word) -> u8 {
    match word.name() {
        "||" | "or" => 1,
        "&&" | "and" => 2,
        "==" | "!=" | "<" | ">" | "<=" | ">=" | ">>" => 3,
        "else" => 5,
        "+" | "-" | "min" | "max" => 6,
        "*" | "/" | "%" | "mod" | "atan2" => 7,
        "^" => 8,
        "#" => 9,
        _ => 4,
    }
}

fn closer_of(bracket: u8) -> u8 {
    match bracket {
        b'(' => b')',
        b'[' => b']',
        _ => b'}',
    }
}

fn unquote(literal: &str) -> EcoString {
    let (quote, inside) = (&literal[..1], &literal[1..literal.len() - 1]);
    if inside.contains(quote) { inside.replace(&quote.repeat(2), quote).into() } else { inside.into() }
}
