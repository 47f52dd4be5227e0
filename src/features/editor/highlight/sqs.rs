//! Tokens of SQS, where the first character of a line says what the line is.

use super::{Kind, Token, sqf};

pub fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut line_start = 0;
    for line in text.split_inclusive('\n') {
        let start = line_start + line.len() - line.trim_start().len();
        line_start += line.len();
        let line = line.trim();
        match line.bytes().next() {
            None => {}
            Some(b';') => tokens.push(Token { kind: Kind::Comment, bytes: start..start + line.len() }),
            Some(b'#') => tokens.push(Token { kind: Kind::Label, bytes: start..start + line.len() }),
            Some(first) => {
                if matches!(first, b'~' | b'@' | b'&' | b'?') {
                    tokens.push(Token { kind: Kind::Keyword, bytes: start..start + 1 });
                }
                // SQS has no preprocessor, so `//` must not look like a comment.
                let code = sqf::tokens(line).into_iter().filter(|token| token.kind != Kind::Comment);
                tokens.extend(code.map(|token| token.shifted(start)));
            }
        }
    }
    tokens
}
