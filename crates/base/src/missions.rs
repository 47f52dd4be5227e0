//! Finds the missions in a project, which may be a whole repository.

use std::collections::BTreeMap;

use crate::paths::{folders, path_key};

const INIT_SCRIPTS: [&str; 5] =
    ["init.sqf", "init.sqs", "initserver.sqf", "initplayerlocal.sqf", "initplayerserver.sqf"];

#[derive(Default)]
struct Folder<'p> {
    spelling: &'p str,
    has_description: bool,
    has_editors_file: bool,
    has_init: bool,
    is_addon: bool,
}

/// Their folders, each with its slash. The project's own is empty, and is then the only one.
///
/// Libraries have an `init.sqf` too, and some repositories keep a bare `mission.sqm` for each terrain, so such folders
/// count only where there is nothing better.
pub(crate) fn find<'p>(paths: impl Iterator<Item = &'p str>) -> Vec<&'p str> {
    let mut all = BTreeMap::<String, Folder>::new();
    for path in paths {
        let (spelling, name) = path.split_at(path.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
        let folder = all.entry(folder_key(spelling)).or_insert_with(|| Folder { spelling, ..Folder::default() });
        match name.to_ascii_lowercase().as_str() {
            "description.ext" => folder.has_description = true,
            "mission.sqm" => folder.has_editors_file = true,
            "config.cpp" => folder.is_addon = true,
            name => folder.has_init |= INIT_SCRIPTS.contains(&name),
        }
    }
    if all.get("").is_some_and(|top| top.has_description || top.has_editors_file || top.has_init) {
        return vec![""];
    }
    let is_in_addon = |key: &str| folders(key).any(|outer| all.get(outer).is_some_and(|outer| outer.is_addon));
    let rank = |key: &str| match all.get(key)? {
        folder if folder.has_description || (folder.has_editors_file && folder.has_init) => Some(0),
        folder if folder.has_init && !is_in_addon(key) => Some(1),
        folder => folder.has_editors_file.then_some(2),
    };
    let Some(best) = all.keys().filter_map(|key| rank(key)).min() else { return Vec::new() };
    let is_outermost = |key: &str| folders(key).skip(1).all(|outer| rank(outer) != Some(best));
    all.iter().filter(|(key, _)| rank(key) == Some(best) && is_outermost(key)).map(|(_, it)| it.spelling).collect()
}

/// A folder as [`path_key`] gives it, with its slash.
pub(crate) fn folder_key(folder: &str) -> String {
    let key = path_key(folder);
    if key.is_empty() { key } else { key + "/" }
}
