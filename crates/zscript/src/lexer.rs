//! Splits text into tokens. Keywords stay words, because old scripts use the newer ones as names.

use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::fixed::Fixed;
use tickscope_base::source::{FileId, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number(Fixed),
    Long(Fixed),
    Character(Fixed),
    String,
    Symbol,
    End,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Span,
    pub starts_line: bool,
}

/// Longest first.
const SYMBOLS: &str = "=..= ^^^= ... =.. ..= ^^^ <<= >>= &&= ||= ?:= .. -> :: := ++ -- << >> <= >= == != <> ~~ ^^ && || ?: \
    += -= *= /= %= &= |= ^= ~=";

/// The last token is always [`Kind::End`].
pub fn tokenize<'a>(file: FileId, text: &'a str, diagnostics: &mut Vec<Diagnostic>) -> Vec<Token<'a>> {
    let (mut tokens, mut at, mut starts_line) = (Vec::new(), 0, true);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        if first.is_whitespace() || first == '\u{feff}' {
            starts_line |= first == '\n';
            at += first.len_utf8();
            continue;
        }
        let is_path =
            tokens.last().is_some_and(|last: &Token| matches!(last.text, "import" | "include" | "includepath"));
        let (kind, length, complaint) = scan(rest, first, is_path);
        let span = Span::new(file, at..at + length);
        if let Some(complaint) = complaint.filter(|_| diagnostics.len() < super::parser::MOST_ERRORS) {
            diagnostics.push(match complaint {
                TOO_LARGE => Diagnostic::warning(span, complaint),
                _ => Diagnostic::error(span, complaint),
            });
        }
        if let Some(kind) = kind {
            tokens.push(Token { kind, text: &rest[..length], span, starts_line });
            starts_line = false;
        }
        at += length;
    }
    let end = tokens.last().map_or(Span::new(file, 0..0), |last| last.span);
    tokens.push(Token { kind: Kind::End, text: "", span: end, starts_line: true });
    tokens
}

const TOO_LARGE: &str = "This number is too large: an `int` holds up to 214748.3647, and a `long` 32 bits";

/// A token's kind (none for what is skipped), its length and what is wrong with it.
fn scan(rest: &str, first: char, is_path: bool) -> (Option<Kind>, usize, Option<&'static str>) {
    let bytes = rest.as_bytes();
    let word_end = |from: usize| {
        from + bytes[from..].iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count()
    };
    match (first, bytes.get(1).copied().unwrap_or(0)) {
        ('/', b'/') => (None, rest.find('\n').unwrap_or(rest.len()), None),
        ('/', b'*') => match rest[2..].find("*/") {
            Some(end) => (None, end + 4, None),
            None => (None, rest.len(), Some("Expected `*/` to close this comment")),
        },
        ('"' | '\'', _) => quoted(rest, is_path),
        ('0'..='9', _) | ('.', b'0'..=b'9') => {
            let mut length = word_end(0);
            if bytes.get(length) == Some(&b'.') && bytes.get(length + 1) != Some(&b'.') {
                length = word_end(length + 1);
            }
            let (kind, complaint) =
                number(&rest[..length]).unwrap_or((Kind::Number(Fixed::ZERO), Some("This is not a number")));
            (Some(kind), length, complaint)
        }
        ('a'..='z' | 'A'..='Z' | '_', _) => (Some(Kind::Word), word_end(0), None),
        ('(' | ')' | '{' | '}' | '[' | ']' | ',' | ';' | '#' | '@', _) => (Some(Kind::Symbol), 1, None),
        (_, second) if "+-*/%<>=!~^&|?:.".contains(first) => {
            let longer =
                second.is_ascii_punctuation().then(|| SYMBOLS.split(' ').find(|symbol| rest.starts_with(symbol)));
            (Some(Kind::Symbol), longer.flatten().map_or(1, str::len), None)
        }
        _ => (None, first.len_utf8(), Some("This character can only be used in a string or a comment")),
    }
}

fn quoted(rest: &str, is_path: bool) -> (Option<Kind>, usize, Option<&'static str>) {
    let bytes = rest.as_bytes();
    let mut end = 1;
    while end < bytes.len() && bytes[end] != bytes[0] && bytes[end] != b'\n' {
        end += if bytes[end] == b'\\' && !is_path && end + 1 < bytes.len() { 2 } else { 1 };
    }
    if bytes.get(end) != Some(&bytes[0]) {
        return (Some(Kind::String), end, Some("Expected a closing quote before the end of the line"));
    }
    if bytes[0] == b'"' {
        return (Some(Kind::String), end + 1, None);
    }
    match unescape(&rest[1..end])[..] {
        [code] => (Some(Kind::Character(code)), end + 1, None),
        _ => (
            Some(Kind::String),
            end + 1,
            Some("Expected one character between single quotes; a string takes double ones"),
        ),
    }
}

fn number(text: &str) -> Option<(Kind, Option<&'static str>)> {
    let is_long = text.contains('L');
    let digits: String = text.chars().filter(|c| !matches!(c, 'L' | '_')).map(|c| c.to_ascii_lowercase()).collect();
    let marked =
        |prefix, suffix| digits.strip_prefix(prefix).filter(|rest| !rest.is_empty()).or(digits.strip_suffix(suffix));
    let (radix, digits) = (digits.strip_prefix("0x").map(|digits| (16, digits)))
        .or(marked("0b", 'b').map(|digits| (2, digits)))
        .or(marked("0o", 'o').map(|digits| (8, digits)))
        .unwrap_or((10, &digits));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    if digits.is_empty()
        || (!fraction.is_empty() && (radix != 10 || is_long))
        || !fraction.bytes().all(|b| b.is_ascii_digit())
    {
        return None;
    }
    let places = if is_long { 0 } else { 4 };
    let mut raw = 0u64;
    for digit in whole.chars() {
        raw = (raw * u64::from(radix) + u64::from(digit.to_digit(radix)?)).min(1 << 40);
    }
    for place in 0..places {
        raw = raw * 10 + fraction.as_bytes().get(place).map_or(0, |digit| u64::from(digit - b'0'));
    }
    // One past the greatest number is allowed, so that the least can be written with a minus.
    let most = if is_long {
        u64::from(u32::MAX)
    } else if radix == 10 {
        1 << 31
    } else {
        0x3ffff * 10_000
    };
    let value = Fixed(if raw > most { i32::MAX } else { raw as i32 });
    Some((if is_long { Kind::Long(value) } else { Kind::Number(value) }, (raw > most).then_some(TOO_LARGE)))
}

/// The character codes that the text between two quotes stands for.
pub fn unescape(text: &str) -> Vec<Fixed> {
    let mut codes = Vec::new();
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        let escaped = if character == '\\' { characters.next() } else { None };
        let code = match escaped {
            None => character as u32,
            Some('x') => (0..2).fold(0, |code, _| {
                let digit = characters.next_if(char::is_ascii_hexdigit).and_then(|digit| digit.to_digit(16));
                digit.map_or(code, |digit| code * 16 + digit)
            }),
            Some('0') => 0,
            // These are the codes from 7 on.
            Some(other) => "abtnvfr".find(other).map_or(other as u32, |index| index as u32 + 7),
        };
        codes.push(Fixed::from_int(code as i32));
    }
    codes
}
