//! Tokens of config files and FSMs. They share SQF's comments, strings and preprocessor, and differ in their words.

use super::{Kind, Token, sqf};

/// The properties of an FSM whose text is SQF, in lower case.
const CODE_PROPERTIES: [&str; 4] = ["init", "precondition", "condition", "action"];

pub fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = sqf::tokens(text);
    let (mut end, mut in_directive, mut after_class) = (0, false, false);
    for Token { kind, bytes } in &mut tokens {
        let (gap, word) = (&text[end..bytes.start], &text[bytes.clone()]);
        end = bytes.end;
        in_directive = *kind == Kind::Directive || (in_directive && !gap.contains('\n'));
        let is_word = matches!(kind, Kind::Local | Kind::Global | Kind::Command | Kind::Keyword);
        if is_word && !in_directive {
            *kind = match word {
                "class" | "delete" | "enum" | "import" => Kind::Keyword,
                _ if after_class || gap.trim() == ":" => Kind::Label,
                _ => Kind::Property,
            };
        }
        after_class = *kind == Kind::Keyword;
    }
    tokens
}

/// A header may be included by a script or by a config. It is taken for a config if it declares a class.
pub fn header_tokens(text: &str) -> Vec<Token> {
    if text.lines().any(|line| line.trim_start().starts_with("class ")) { tokens(text) } else { sqf::tokens(text) }
}

pub fn fsm_tokens(text: &str) -> Vec<Token> {
    let outer = tokens(text);
    let mut all = Vec::new();
    let mut holds_code = false;
    // A value is strings joined by `\n`, and the `n` has been read as a word.
    let is_piece = |token: &Token| token.kind == Kind::String || text[..token.bytes.end].ends_with("\\n");
    for run in outer.chunk_by(|left, right| is_piece(left) && is_piece(right)) {
        let first = &run[0];
        if holds_code && first.kind == Kind::String {
            all.extend(quoted_code(text, run));
            continue;
        }
        if first.kind != Kind::Comment {
            holds_code = CODE_PROPERTIES.iter().any(|name| name.eq_ignore_ascii_case(&text[first.bytes.clone()]));
        }
        all.extend_from_slice(run);
    }
    all
}

/// Reads the SQF in a run of strings from a copy that has the quoting blanked out and every byte in its place.
fn quoted_code(text: &str, pieces: &[Token]) -> impl Iterator<Item = Token> {
    let start = pieces[0].bytes.start;
    let mut code = String::new();
    for Token { bytes, .. } in pieces.iter().filter(|piece| piece.kind == Kind::String) {
        let inside = &text[bytes.start + 1..bytes.end];
        code += &"\n".repeat(bytes.start + 1 - start - code.len());
        code += &inside.strip_suffix('"').unwrap_or(inside).replace("\"\"", "\" ");
    }
    sqf::tokens(&code).into_iter().map(move |mut token| {
        let (kind, end) = (token.kind, token.bytes.end);
        token.bytes.end +=
            usize::from(kind == Kind::String && code[..end].ends_with('"') && code[end..].starts_with(' '));
        token.shifted(start)
    })
}
