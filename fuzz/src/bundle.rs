//! Several files in one input. A line `@@ PATH` starts each, and what comes before the first is a file too.

use tickscope::scenario::decode;

const DIVIDER: &str = "\n@@ ";

pub fn pack<'a>(first: &str, others: impl IntoIterator<Item = (&'a String, &'a String)>) -> Vec<u8> {
    others.into_iter().fold(first.to_owned(), |all, (path, text)| format!("{all}{DIVIDER}{path}\n{text}")).into()
}

pub fn unpack(first_path: &str, bytes: &[u8]) -> Vec<(String, String)> {
    let text = format!("{first_path}\n{}", decode(bytes));
    let files = text.split(DIVIDER).map(|file| file.split_once('\n').unwrap_or((file, "")));
    files.map(|(path, text)| (path.into(), text.into())).collect()
}
