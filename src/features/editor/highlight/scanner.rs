//! The cursor that every language's tokeniser moves through its text.

pub struct Scanner<'a> {
    text: &'a str,
    position: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, position: 0 }
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn since(&self, start: usize) -> &'a str {
        &self.text[start..self.position]
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    pub fn at(&self, wanted: impl Fn(char) -> bool) -> bool {
        self.rest().starts_with(wanted)
    }

    pub fn advance(&mut self) -> Option<char> {
        let next = self.rest().chars().next()?;
        self.position += next.len_utf8();
        Some(next)
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        self.position += if found { prefix.len() } else { 0 };
        found
    }

    pub fn eat_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let start = self.position;
        self.position = self.text.len() - self.rest().trim_start_matches(wanted).len();
        self.since(start)
    }

    /// Moves past the next `closer`, or to the end if there is none.
    pub fn eat_through(&mut self, closer: &str) {
        self.position = self.rest().find(closer).map_or(self.text.len(), |at| self.position + at + closer.len());
    }
}
