//! Tokens of ZScript. A name's kind is judged by its neighbours, since half-typed code cannot be resolved.

use super::scanner::Scanner;
use super::{Kind, Token};

const KEYWORDS: &str = "always and auto bool break case char32 class const continue default delete do else enum \
    eweapon ffc float for generic global hero if import in int item itemdata itemsprite link long loop lweapon namespace \
    new not npc or player repeat return screendata script static switch this typedef unless until untyped using void \
    while xor dmapdata combodata mapdata genericdata bitmap";

pub fn tokens(text: &str) -> Vec<Token> {
    let mut scanner = Scanner::new(text);
    let mut tokens = Vec::new();
    let mut previous = "";
    loop {
        scanner.eat_while(char::is_whitespace);
        let start = scanner.position();
        let kind = if scanner.eat("//") {
            scanner.eat_while(|next| next != '\n');
            Some(Kind::Comment)
        } else if scanner.eat("/*") {
            scanner.eat_through("*/");
            Some(Kind::Comment)
        } else if scanner.eat("->") || !scanner.eat_while(|next| next == '.').is_empty() {
            None
        } else {
            let Some(first) = scanner.advance() else { return tokens };
            rest_of_token(&mut scanner, first, start, previous)
        };
        if kind != Some(Kind::Comment) {
            previous = scanner.since(start);
        }
        tokens.extend(kind.map(|kind| Token { kind, bytes: start..scanner.position() }));
    }
}

fn rest_of_token(scanner: &mut Scanner, first: char, start: usize, previous: &str) -> Option<Kind> {
    match first {
        '"' | '\'' => {
            while scanner.at(|next| next != '\n')
                && let Some(next) = scanner.advance().filter(|next| *next != first)
            {
                if next == '\\' && scanner.at(|next| next != '\n') {
                    scanner.advance();
                }
            }
            Some(Kind::String)
        }
        '0'..='9' => {
            scanner.eat_while(is_name_character);
            if !scanner.rest().starts_with("..") && scanner.eat(".") {
                scanner.eat_while(is_name_character);
            }
            Some(Kind::Number)
        }
        '#' | '@' => {
            scanner.eat_while(is_name_character);
            Some(Kind::Directive)
        }
        '(' | ')' | '[' | ']' | '{' | '}' => Some(Kind::Bracket),
        _ if is_name_character(first) => {
            scanner.eat_while(is_name_character);
            let is_called = scanner.rest().trim_start_matches(' ').starts_with('(');
            Some(name_kind(scanner.since(start), previous, is_called))
        }
        _ => None,
    }
}

fn name_kind(name: &str, previous: &str, is_called: bool) -> Kind {
    let is_constant = name.len() > 1 && !name.contains(|letter: char| letter.is_ascii_lowercase());
    match name {
        _ if previous == "->" => Kind::Property,
        "true" | "false" | "NULL" => Kind::Number,
        _ if KEYWORDS.split(' ').any(|keyword| keyword == name) => Kind::Keyword,
        _ if matches!(previous, "script" | "namespace" | "class") => Kind::Label,
        _ if is_called => Kind::Command,
        _ if is_constant || name.starts_with("qr_") || name.starts_with("suspt") => Kind::Macro,
        _ if name.starts_with(|first: char| first.is_ascii_uppercase()) => Kind::Global,
        _ => Kind::Local,
    }
}

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}
