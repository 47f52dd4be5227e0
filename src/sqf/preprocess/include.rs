//! Finds the file that an `#include` names.

use crate::source::{FileId, Sources};

/// The path in `"path"`, `'path'` or `<path>`.
pub fn quoted_path(text: &str) -> Option<&str> {
    let inside = text.strip_prefix(['"', '\'', '<'])?;
    Some(&inside[..inside.find(['"', '\'', '>'])?])
}

/// A path is relative to the including file, or with a leading backslash to the project's root.
pub fn resolve(sources: &Sources, from: FileId, path: &str) -> Option<FileId> {
    let beside = || sources.find(&format!("{}/../{path}", sources.get(from).path));
    if path.starts_with(['\\', '/']) { None } else { beside() }.or_else(|| sources.find(path))
}
