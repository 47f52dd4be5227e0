//! Tokens of SQF as it is typed, before the preprocessor.

use rustc_hash::FxHashSet;

use super::{Kind, Token, scanner::Scanner};

/// Commands that read as syntax, in lower case.
const KEYWORDS: &str = "and break breakout breakto breakwith case catch continue continuewith default do else exitwith \
    for foreach foreachreversed from if not or params private step switch then throw to try waituntil while with";
const CONSTANTS: &str = "true false nil";

pub fn tokens(text: &str) -> Vec<Token> {
    let mut lexer = Lexer {
        scanner: Scanner::new(text),
        keywords: KEYWORDS.split(' ').collect(),
        macros: FxHashSet::default(),
        line_is_blank: true,
        directive: None,
        wants_macro_name: false,
    };
    let mut tokens = Vec::new();
    loop {
        let start = lexer.scanner.position();
        let Some(first) = lexer.scanner.advance() else { return tokens };
        if let Some(kind) = lexer.finish_token(first, start) {
            tokens.push(Token { kind, bytes: start..lexer.scanner.position() });
        }
    }
}

struct Lexer<'a> {
    scanner: Scanner<'a>,
    keywords: FxHashSet<&'static str>,
    /// The names that this file has defined so far.
    macros: FxHashSet<&'a str>,
    line_is_blank: bool,
    /// The name of the directive that this line belongs to.
    directive: Option<&'a str>,
    wants_macro_name: bool,
}

impl<'a> Lexer<'a> {
    fn finish_token(&mut self, first: char, start: usize) -> Option<Kind> {
        let opens_line = self.line_is_blank;
        self.line_is_blank = first == '\n' || (opens_line && first.is_whitespace());
        let scanner = &mut self.scanner;
        match first {
            '\n' => {
                (self.directive, self.wants_macro_name) = (None, false);
                None
            }
            '\\' if self.directive.is_some() && scanner.eat("\n") => Some(Kind::Directive),
            '/' if scanner.eat("/") => {
                scanner.eat_while(|c| c != '\n');
                Some(Kind::Comment)
            }
            '/' if scanner.eat("*") => {
                scanner.eat_through("*/");
                Some(Kind::Comment)
            }
            '"' | '\'' => Some(self.string(first)),
            '<' if self.directive == Some("include") => Some(self.string('>')),
            '#' if self.directive.is_some() => Some(Kind::Directive),
            '#' if opens_line && scanner.at(|c| c.is_ascii_alphabetic()) => Some(self.open_directive()),
            '$' if scanner.at(|c| c.is_ascii_hexdigit()) => Some(self.hexadecimal()),
            '0' if scanner.eat("x") || scanner.eat("X") => Some(self.hexadecimal()),
            '0'..='9' => Some(self.decimal()),
            '.' if scanner.at(|c| c.is_ascii_digit()) => Some(self.decimal()),
            '(' | ')' | '[' | ']' | '{' | '}' => Some(Kind::Bracket),
            _ if is_word_part(first) => {
                scanner.eat_while(is_word_part);
                let word = scanner.since(start);
                Some(self.classify(word))
            }
            _ => None,
        }
    }

    /// A string may span lines, and doubles its quote to contain one. In a directive it ends with the line.
    fn string(&mut self, quote: char) -> Kind {
        let in_directive = self.directive.is_some();
        let mut buffer = [0; 4];
        let closer = quote.encode_utf8(&mut buffer);
        loop {
            let piece = self.scanner.eat_while(|c| c != quote && !(in_directive && c == '\n'));
            let continued = piece.ends_with('\\') && self.scanner.eat("\n");
            if !(continued || self.scanner.eat(closer) && self.scanner.eat(closer)) {
                return Kind::String;
            }
        }
    }

    fn open_directive(&mut self) -> Kind {
        let name = self.scanner.eat_while(is_word_part);
        self.directive = Some(name);
        self.wants_macro_name = matches!(name, "define" | "undef" | "ifdef" | "ifndef");
        Kind::Directive
    }

    fn hexadecimal(&mut self) -> Kind {
        self.scanner.eat_while(|c| c.is_ascii_hexdigit());
        Kind::Number
    }

    fn decimal(&mut self) -> Kind {
        self.scanner.eat_while(|c| c.is_ascii_digit() || c == '.');
        let exponent =
            self.scanner.rest().strip_prefix(['e', 'E']).map(|rest| rest.strip_prefix(['+', '-']).unwrap_or(rest));
        if exponent.is_some_and(|digits| digits.starts_with(|c: char| c.is_ascii_digit())) {
            // The letter, then its sign or first digit.
            self.scanner.advance();
            self.scanner.advance();
            self.scanner.eat_while(|c| c.is_ascii_digit());
        }
        Kind::Number
    }

    fn classify(&mut self, word: &'a str) -> Kind {
        if std::mem::take(&mut self.wants_macro_name) {
            match self.directive {
                Some("define") => self.macros.insert(word),
                Some("undef") => self.macros.remove(word),
                _ => false,
            };
            return Kind::Macro;
        }
        let lower = word.to_ascii_lowercase();
        if self.macros.contains(word) || (word.starts_with("__") && is_upper_case(word)) {
            Kind::Macro
        } else if word.starts_with('_') {
            Kind::Local
        } else if self.keywords.contains(lower.as_str()) {
            Kind::Keyword
        } else if CONSTANTS.split(' ').any(|constant| constant == lower) {
            Kind::Number
        } else if tickscope_sqf::is_command(word) {
            Kind::Command
        } else if is_upper_case(word) && self.scanner.at(|c| c == '(') {
            // A variable cannot be followed by a bracket, so this is a macro from an included file.
            Kind::Macro
        } else {
            Kind::Global
        }
    }
}

fn is_word_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn is_upper_case(word: &str) -> bool {
    !word.contains(|c: char| c.is_ascii_lowercase())
}
