//! A fixed list of commands. A search asks about each instruction and word of a whole mission, so it is split only once.

use std::sync::OnceLock;

pub struct Names(&'static str, OnceLock<Vec<&'static str>>);

impl Names {
    /// They have a space between them.
    pub const fn new(names: &'static str) -> Self {
        Self(names, OnceLock::new())
    }

    pub fn has(&self, name: &str) -> bool {
        self.1.get_or_init(|| self.0.split(' ').collect()).iter().any(|listed| listed.eq_ignore_ascii_case(name))
    }
}
