//! Turns a person's bytes into text, whichever editor saved them.

use tickscope_base::source::normalize_text;

/// Windows-1252 from 0x80 to 0x9F. Its other bytes are their own code points.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// Reads UTF-8, UTF-16 or Windows-1252. The text has `\n` line ends and no byte-order mark.
pub fn decode(bytes: &[u8]) -> String {
    normalize_text(&match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] => eight_bit(rest),
        _ if is_unmarked_utf16(bytes, 1) => utf16(bytes, u16::from_le_bytes),
        _ if is_unmarked_utf16(bytes, 0) => utf16(bytes, u16::from_be_bytes),
        _ => eight_bit(bytes),
    })
}

/// Code has ASCII in it, whose high bytes are zero. Zeros that pad an 8-bit file fall on both sides alike.
fn is_unmarked_utf16(bytes: &[u8], high: usize) -> bool {
    let units = bytes[..bytes.len().min(4096)].as_chunks::<2>().0;
    let count = |side: usize| units.iter().filter(|unit| unit[side] == 0 && unit[1 - side] != 0).count();
    let (ascii, reversed) = (count(high), count(1 - high));
    ascii > 4 * reversed && ascii * 16 > units.len() && (ascii > 1 || units.len() == 1)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
    char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn eight_bit(bytes: &[u8]) -> String {
    let (mut multibyte, mut invalid) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        multibyte += chunk.valid().bytes().filter(|&byte| byte >= 0xC0).count();
        invalid += chunk.invalid().len();
    }
    if invalid > multibyte {
        return bytes.iter().copied().map(windows_1252).collect();
    }
    // A UTF-8 file may have had a line pasted in from an older one.
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(windows_1252));
    }
    text
}

fn windows_1252(byte: u8) -> char {
    match byte {
        0x80..=0x9F => WINDOWS_1252.chars().nth(usize::from(byte - 0x80)).unwrap_or(char::REPLACEMENT_CHARACTER),
        _ => char::from(byte),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_unicode_form_and_line_end_reads_the_same() {
        for text in ["hint \"Grüße € 😀\";\nsleep 1;\n", "// 一二三 巡逻队的脚本\nx\n", "1", ""] {
            for (mark, line_end) in [("", "\n"), ("", "\r"), ("", "\r\n"), ("\u{feff}", "\r\n")] {
                let saved = format!("{mark}{}", text.replace('\n', line_end));
                let little: Vec<_> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
                let big: Vec<_> = saved.encode_utf16().flat_map(u16::to_be_bytes).collect();
                assert_eq!([decode(saved.as_bytes()), decode(&little), decode(&big)], [text; 3], "{saved:?}");
            }
        }
    }

    #[test]
    fn windows_1252_is_read_alone_or_mixed_in() {
        assert_eq!(decode(b"\x80 caf\xE9 \x93\xC4\x94 \x9F\r\n"), "€ café “Ä” Ÿ\n");
        assert_eq!(decode(b"\xC3\xBC \xC3\xB6 \xE9"), "ü ö é");
    }

    #[test]
    fn padding_does_not_make_a_file_utf16() {
        assert_eq!(decode(b"x = 1\0\0\0"), "x = 1\0\0\0");
    }
}
