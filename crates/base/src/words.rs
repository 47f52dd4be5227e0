//! English that more than one layer writes.

use std::fmt::Display;

/// "1 script", "2 scripts".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
