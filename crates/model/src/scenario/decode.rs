//! Turns a person's bytes into text, whichever editor saved them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use tickscope_base::source::normalize_text;

/// A byte-order mark names the encoding, and otherwise it is guessed as a browser would. The text has `\n` line ends
/// and no mark.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    normalize_text(&detector.guess(None, Utf8Detection::Allow).decode(bytes).0)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn every_unicode_form_and_line_end_reads_the_same() {
        for text in ["hint \"Grüße € 😀\";\nsleep 1;\n", "// 一二三 巡逻队的脚本\nx\n", "1", ""] {
            for line_end in ["\n", "\r", "\r\n"] {
                let plain = text.replace('\n', line_end);
                let marked = format!("\u{feff}{plain}");
                let little: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
                let big: Vec<_> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
                assert_eq!([plain.as_bytes(), marked.as_bytes(), &little, &big].map(decode), [text; 4], "{plain:?}");
            }
        }
    }

    #[test]
    fn sentences_in_windows_code_pages_are_read() {
        for (encoding, sentence) in [
            (WINDOWS_1252, "Viel „Spaß“ beim Überqueren der Brücke, es kostet 5 €."),
            (WINDOWS_1252, "L’hélicoptère est arrivé près de la forêt."),
            (WINDOWS_1252, "¡Atención! El camión llegará mañana."),
            (WINDOWS_1251, "Вертолёт прибыл, займите свои места."),
            (WINDOWS_1251, "Задание выполнено"),
            (WINDOWS_1250, "Śmigłowiec wylądował, proszę zająć miejsca."),
        ] {
            let text = format!("sleep 1;\nhint \"{sentence}\";\n");
            assert_eq!(decode(&encoding.encode(&text).0), text);
        }
    }
}
