//! The first pass. It hides comments and line continuations without moving any byte, and finds the directives.

use std::ops::Range;

/// Stands for each byte that later passes must leave out.
pub const HIDDEN: u8 = 1;
/// Stands for a line break inside a block comment, which does not end a directive.
pub const HIDDEN_BREAK: u8 = 2;

pub struct Stripped {
    pub text: String,
    /// Each line whose first visible character is `#`, from there to its end.
    pub directives: Vec<Range<usize>>,
    /// Where a `/*` stands that nothing closes.
    pub open_comment: Option<usize>,
}

pub fn is_blank(character: char) -> bool {
    character.is_ascii_whitespace() || character == HIDDEN as char || character == HIDDEN_BREAK as char
}

pub fn strip(source: &str) -> Stripped {
    let mut bytes = source.as_bytes().to_vec();
    let (mut directives, mut open_comment) = (Vec::new(), None);
    let (mut at, mut line_is_blank, mut directive) = (0, true, None);
    while let Some(&byte) = bytes.get(at) {
        let rest = &source.as_bytes()[at..];
        let plain = rest.iter().take_while(|byte| !matches!(byte, b'/' | b'\\' | b'\n' | b'#' | b'"' | b'\'')).count();
        if plain > 0 {
            line_is_blank = line_is_blank && rest[..plain].iter().all(u8::is_ascii_whitespace);
            at += plain;
            continue;
        }
        let hidden = match (byte, rest.get(1)) {
            (b'/', Some(b'/')) => source[at..].find('\n').unwrap_or(rest.len()),
            (b'/', Some(b'*')) => source[at + 2..].find("*/").map(|end| end + 4).unwrap_or_else(|| {
                open_comment = Some(at);
                rest.len()
            }),
            (b'\\', _) => continuation(rest),
            _ => 0,
        };
        if hidden > 0 {
            let hide = |hidden: &mut u8| *hidden = if *hidden == b'\n' && byte == b'/' { HIDDEN_BREAK } else { HIDDEN };
            bytes[at..at + hidden].iter_mut().for_each(hide);
            line_is_blank |= directive.is_none() && bytes[at..at + hidden].contains(&HIDDEN_BREAK);
            at += hidden;
            continue;
        }
        match byte {
            b'\n' => directives.extend(directive.take().map(|start| start..at)),
            b'#' if line_is_blank => directive = Some(at),
            b'"' => at = skip_string(&mut bytes, at, directive.is_some()),
            b'\'' => at += single_quoted(rest).map_or(0, |length| length - 1),
            _ => {}
        }
        line_is_blank = byte == b'\n' || (line_is_blank && byte.is_ascii_whitespace());
        at += 1;
    }
    directives.extend(directive.map(|start| start..source.len()));
    // Only whole characters were replaced, and by ASCII.
    Stripped { text: String::from_utf8(bytes).unwrap_or_default(), directives, open_comment }
}

/// The length of a backslash that ends its line, with the line break; or 0.
fn continuation(rest: &[u8]) -> usize {
    let blanks = rest[1..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    if rest.get(1 + blanks) == Some(&b'\n') { blanks + 2 } else { 0 }
}

/// The position of a string's last byte. In a directive it ends with the line, which a backslash can continue.
fn skip_string(bytes: &mut [u8], start: usize, in_directive: bool) -> usize {
    for at in start + 1..bytes.len() {
        match bytes[at] {
            b'"' => return at,
            b'\n' if in_directive => return at - 1,
            b'\\' if in_directive => {
                let length = continuation(&bytes[at..]);
                bytes[at..at + length].fill(HIDDEN);
            }
            _ => {}
        }
    }
    bytes.len()
}

/// The length of a string in single quotes. It must close on its line, or an apostrophe would swallow the file.
pub fn single_quoted(rest: &[u8]) -> Option<usize> {
    let end = 1 + rest[1..].iter().position(|byte| matches!(byte, b'\'' | b'\n'))?;
    (rest[end] == b'\'').then_some(end + 1)
}
