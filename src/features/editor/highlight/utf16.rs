//! Rust counts bytes and the editor counts UTF-16 units. This is the one place where they meet.

/// Converts byte offsets into one text. It walks from the previous answer, so ascending offsets take one pass in all.
pub struct Utf16Offsets<'a> {
    text: &'a str,
    byte: usize,
    unit: u32,
}

impl<'a> Utf16Offsets<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, byte: 0, unit: 0 }
    }

    /// An offset from an older text may lie past the end or inside a character; it moves back to a boundary.
    pub fn of(&mut self, byte: usize) -> u32 {
        let byte = self.text.floor_char_boundary(byte);
        if byte >= self.byte {
            self.unit += units(&self.text[self.byte..byte]);
        } else {
            self.unit -= units(&self.text[byte..self.byte]);
        }
        self.byte = byte;
        self.unit
    }
}

/// The byte at an offset that the editor gives, or the end of the text.
pub fn byte_at(text: &str, mut unit: usize) -> usize {
    let mut passes = |c: char| unit.checked_sub(c.len_utf16()).map(|left| unit = left).is_some();
    text.find(|c| !passes(c)).unwrap_or(text.len())
}

fn units(text: &str) -> u32 {
    (if text.is_ascii() { text.len() } else { text.chars().map(char::len_utf16).sum() }) as u32
}
