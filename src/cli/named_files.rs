//! Finds the files that a lone script names, and those that they name, without walking its folder.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use tickscope::paths::path_key;
use tickscope::scenario::FileRole;

use crate::disk::{self, ListedFile};

/// How far above a script its mission's root may be.
const ROOT_SEARCH_DEPTH: usize = 4;
/// As on Windows, where the game runs.
const LONGEST_PATH: usize = 260;

pub struct NamedFiles {
    folder: PathBuf,
    /// Compiling needs no more.
    includes_only: bool,
    /// Keys of the paths already looked for.
    tried: BTreeSet<String>,
    /// Each folder's entries, by their names as keys.
    listings: BTreeMap<PathBuf, BTreeMap<String, Vec<OsString>>>,
}

impl NamedFiles {
    pub fn new(folder: &Path, entry: &str, includes_only: bool) -> Self {
        Self {
            folder: folder.join("."),
            includes_only,
            tried: BTreeSet::from([path_key(entry)]),
            listings: BTreeMap::new(),
        }
    }

    /// The files on disk that `text` is the first to name. Any quoted path counts, since a script may keep one in
    /// a variable long before it starts it.
    pub fn named_by(&mut self, name: &str, text: &str) -> Vec<ListedFile> {
        let beside = &name[..name.rfind('/').map_or(0, |slash| slash + 1)];
        let includes_only = self.includes_only;
        let lines =
            text.lines().filter(|line| !includes_only || line.trim_start().starts_with('#') || line.contains("import"));
        let pieces = lines.flat_map(|line| {
            let is_include = line.trim_start().starts_with("#include");
            line.split(['"', '\'', '<', '>']).enumerate().map(move |(index, piece)| (piece, is_include && index == 1))
        });
        let mut found = Vec::new();
        for (piece, is_included) in
            pieces.filter(|(piece, is_included)| piece.len() <= LONGEST_PATH && (*is_included || piece.contains('.')))
        {
            let role = if is_included { FileRole::Support } else { FileRole::of(piece) };
            if matches!(role, FileRole::Script | FileRole::Support) {
                // An include is relative to its own file, and any other path to the mission's root.
                found.extend([&format!("{beside}{piece}"), piece].map(|path| self.find(path, role)));
            }
        }
        found.into_iter().flatten().collect()
    }

    fn find(&mut self, path: &str, role: FileRole) -> Option<ListedFile> {
        let key = path_key(path);
        if !self.tried.insert(key.clone()) {
            return None;
        }
        // `scripts/a.sqf` calls its neighbour `scripts\b.sqf`, so a path with a folder in it may start higher up.
        let levels = if key.contains('/') && !key.starts_with("..") { ROOT_SEARCH_DEPTH } else { 0 };
        let in_mission = (0..=levels).find_map(|level| {
            let (path, name) = self.descend(self.folder.join("../".repeat(level)), &key, path)?;
            path.is_file().then_some(ListedFile { name, path, role })
        });
        in_mission.or_else(|| self.find_in_addon(&key, path, role))
    }

    /// `\x\tag\addons\main\a.hpp` begins with folders that only the game has, so ever shorter endings are tried.
    fn find_in_addon(&mut self, key: &str, typed: &str, role: FileRole) -> Option<ListedFile> {
        let endings = key.match_indices('/').map(|(slash, _)| &key[slash + 1..]);
        let mut endings = endings.filter(|ending| ending.contains('/') && typed.starts_with('\\'));
        endings.find_map(|ending| {
            (0..=ROOT_SEARCH_DEPTH).find_map(|level| {
                let (path, name) = self.descend(self.folder.clone(), &("../".repeat(level) + ending), typed)?;
                path.is_file().then_some(ListedFile { name, path, role })
            })
        })
    }

    /// Follows `key` in any letter case. Gives the path, and the name as the disk spells it.
    fn descend(&mut self, mut path: PathBuf, key: &str, typed: &str) -> Option<(PathBuf, String)> {
        let mut parts = Vec::new();
        for part in key.split('/') {
            let real = if part == ".." { part.into() } else { self.entry(&path, part, typed)? };
            parts.push(real.to_string_lossy().into_owned());
            path.push(real);
        }
        Some((path, parts.join("/")))
    }

    /// Of two entries that differ only in case, prefers the one spelt as in `typed`.
    fn entry(&mut self, folder: &Path, lower_case: &str, typed: &str) -> Option<OsString> {
        let listing = self.listings.entry(folder.into()).or_insert_with(|| {
            let mut names = BTreeMap::<_, Vec<_>>::new();
            for name in disk::sorted_entries(folder).unwrap_or_default().iter().map(|entry| entry.file_name()) {
                names.entry(path_key(&name.to_string_lossy())).or_default().push(name);
            }
            names
        });
        let names = listing.get(lower_case)?;
        names.iter().find(|name| typed.contains(&*name.to_string_lossy())).or(names.first()).cloned()
    }
}
