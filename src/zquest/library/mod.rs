//! The ZScript that every script can use without an import.

use crate::zscript::Library;

pub const LIBRARY: Library = Library { sources: &[include_str!("engine.zh")], headers: &["std.zh", "string.zh"] };
