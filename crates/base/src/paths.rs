//! Finds the file behind a path as a script writes it, which is seldom the path in the project.

use rustc_hash::{FxHashMap, FxHashSet};

/// The folder of one of these is a mission's root.
const MISSION_FILES: [&str; 5] = ["init.sqf", "init.sqs", "initserver.sqf", "initplayerlocal.sqf", "description.ext"];
/// No real path has more parts, and a bound keeps the index small.
const MOST_PARTS: usize = 16;
const LONGEST_PREFIX: usize = 260;

/// All paths here are keys, and a folder's ends in `/` unless it is the project's own.
#[derive(Debug, Default)]
pub(crate) struct PathIndex<Id> {
    exact: FxHashMap<String, Id>,
    /// Files by their path in the game, where a prefix file gives one.
    mounted: FxHashMap<String, Id>,
    missions: FxHashSet<String>,
    /// The other files by each ending of their path. `None` if several share it.
    endings: FxHashMap<String, Option<Id>>,
}

impl<Id: Copy + Default + PartialEq> PathIndex<Id> {
    /// Takes each file's id, path and text.
    pub fn new(files: &[(Id, &str, &str)]) -> Self {
        let mut index = Self::default();
        let mut prefixes = FxHashMap::default();
        for &(id, path, text) in files {
            let key = path_key(path);
            index.exact.insert(key.clone(), id);
            let (folder, name) = key.split_at(key.rfind('/').map_or(0, |slash| slash + 1));
            if MISSION_FILES.contains(&name) {
                index.missions.insert(folder.into());
            } else if is_prefix_file(name) {
                prefixes.extend(prefix_in(text).map(|prefix| (folder.to_owned(), prefix)));
            }
        }
        for &(id, path, _) in files {
            let key = path_key(path);
            if let Some((folder, prefix)) = folders(&key).find_map(|folder| Some((folder, prefixes.get(folder)?))) {
                index.mounted.entry(format!("{prefix}/{}", &key[folder.len()..])).or_insert(id);
                continue;
            }
            for folder in folders(&key) {
                index.endings.entry(key[folder.len()..].into()).and_modify(|only| *only = None).or_insert(Some(id));
            }
        }
        index
    }

    pub fn exactly(&self, path: &str) -> Option<Id> {
        self.exact.get(&path_key(path)).copied()
    }

    /// The file that the game would read for `path`, when the file `from` names it.
    pub fn find(&self, path: &str, from: &str) -> Option<Id> {
        let key = path_key(path);
        let from = path_key(from);
        let mission = folders(&from).find(|folder| self.missions.contains(*folder));
        let in_mission = mission.and_then(|folder| self.exactly(&format!("{folder}{key}")));
        in_mission.or_else(|| self.exactly(&key)).or_else(|| self.mounted.get(&key).copied())
    }

    /// The only file that shares the longest ending with `path`, for a project that does not say where it is mounted.
    pub fn guess(&self, path: &str) -> Option<Id> {
        // With the mission's root known, a wrong path is a mistake that the game would report too.
        if self.missions.contains("") && !path.starts_with(['\\', '/']) {
            return None;
        }
        let key = path_key(path);
        let mut found = None;
        for folder in folders(&key) {
            let ending = &key[folder.len()..];
            let Some(&only) = self.endings.get(ending) else { break };
            // A name alone is too little to go by, and the game's own files are never in a project by chance.
            let is_enough = ending.contains('/') || (!self.missions.contains("") && self.exactly(ending) == only);
            found = only.filter(|_| folder.is_empty() || (is_enough && !key.starts_with("a3/")));
        }
        found
    }
}

/// The form in which two paths to one file are equal.
pub fn path_key(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    let key = parts.join("/").to_lowercase();
    // macOS stores an accent apart from its letter, and a keyboard types them as one.
    if key.is_ascii() { key } else { decomposed(&key) }
}

#[cfg(not(target_arch = "wasm32"))]
fn decomposed(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfd(text).collect()
}

/// JavaScript has Unicode's tables already, so the download need not carry them.
#[cfg(target_arch = "wasm32")]
fn decomposed(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFD").into()
}

/// `name` is in lower case.
pub fn is_prefix_file(name: &str) -> bool {
    matches!(name.trim_end_matches(".txt"), "$pboprefix$" | "$prefix$" | "pboprefix")
}

/// A prefix file holds a bare path, or `key=value` lines with a `prefix` among them.
fn prefix_in(text: &str) -> Option<String> {
    let mut lines = text.lines().filter_map(|line| line.split("//").next()).map(str::trim);
    let prefix = lines.find_map(|line| match line.split_once('=') {
        Some((key, value)) => key.trim().eq_ignore_ascii_case("prefix").then_some(value),
        None => (!line.is_empty()).then_some(line),
    })?;
    (prefix.len() <= LONGEST_PREFIX).then(|| path_key(prefix.trim_matches([' ', '\t', '"', '\'', ';', '\0'])))
}

/// The folders that hold a file, innermost first.
pub fn folders(key: &str) -> impl Iterator<Item = &str> {
    key.rmatch_indices('/').map(|(slash, _)| &key[..=slash]).take(MOST_PARTS).chain([""])
}

/// The game takes a mission's map from the end of its folder's name, as in `Dawn.Altis`. A download may have added to
/// that, as in `Dawn.Altis-main`.
pub fn world_of_folder(name: &str) -> Option<&str> {
    let world = name.rsplit_once('.')?.1.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').next();
    world.filter(|world| world.starts_with(|first: char| first.is_ascii_alphabetic()))
}
