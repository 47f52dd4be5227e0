//! The changes that take text out of a project. That text goes to the project's bin, which is stored with it.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::project::Project;
use crate::features::editor::file_tree::is_within;
use crate::features::editor::names;
use tickscope_base::paths::path_key;

/// With more files of one name than this, a notice has no room to offer each.
const MOST_OFFERS: usize = 3;

/// Files that one deletion or one drop took away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Displaced {
    pub label: String,
    /// Each one's path, its text, and the text that replaced it.
    pub(super) files: Vec<(String, String, Option<String>)>,
}

/// An offer to let loose files take the place of files of the same names in the project's folders.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replacement {
    pub label: String,
    /// Each loose file's path, and its namesake's.
    moves: Vec<(String, String)>,
}

impl Project {
    /// Adds files, and puts those that they replace in the bin.
    pub fn merge(&mut self, added: IndexMap<String, String>) {
        let known: IndexMap<String, String> = self.files.keys().map(|path| (path_key(path), path.clone())).collect();
        let mut replaced = Vec::new();
        for (path, text) in added {
            let path = known.get(&path_key(&path)).cloned().unwrap_or(path);
            let old = Rc::make_mut(&mut self.files).insert(path.clone(), text.clone());
            replaced.extend(old.filter(|old| *old != text).map(|old| (path.clone(), old, Some(text))));
            self.show(path);
        }
        let label = match &*replaced {
            [] => return,
            [(path, ..)] => format!("Replaced {path}"),
            _ => format!("Replaced {} files", replaced.len()),
        };
        Rc::make_mut(&mut self.bin).push(Displaced { label, files: replaced });
    }

    /// What to offer for loose files that are about to be merged. A browser does not say which folder one came from.
    pub fn replacements<'a>(&self, loose: impl Iterator<Item = &'a String>) -> Vec<Replacement> {
        let mut by_name: IndexMap<String, Vec<&String>> = IndexMap::new();
        for path in self.files.keys() {
            by_name.entry(path_key(path.rsplit('/').next().unwrap_or_default())).or_default().push(path);
        }
        // A file at the top is replaced without asking, since its path is the same.
        let namesakes =
            |path: &String| by_name.get(&path_key(path)).filter(|all| all.iter().all(|it| it.contains('/')));
        let found: Vec<_> = loose.filter_map(|path| Some((path, namesakes(path)?))).collect();
        let offer = |moves: Vec<(String, String)>| match &*moves {
            [] => None,
            [(_, path)] => Some(Replacement { label: format!("Replace {path}"), moves }),
            _ => Some(Replacement { label: format!("Replace the {} files of those names", moves.len()), moves }),
        };
        match &*found {
            [(path, all)] if all.len() <= MOST_OFFERS => {
                all.iter().filter_map(|other| offer(vec![((*path).clone(), (*other).clone())])).collect()
            }
            _ => {
                let certain = found.iter().filter(|(_, all)| all.len() == 1);
                offer(certain.map(|(path, all)| ((*path).clone(), all[0].clone())).collect()).into_iter().collect()
            }
        }
    }

    pub fn replace(&mut self, replacement: Replacement) {
        let files = Rc::make_mut(&mut self.files);
        let moved = replacement.moves.iter().filter_map(|(from, to)| Some((to.clone(), files.shift_remove(from)?)));
        let moved = moved.collect();
        self.tabs.retain(|tab| self.files.contains_key(tab));
        self.merge(moved);
        self.forget_missing_entry();
    }

    pub(super) fn remove(&mut self, removed: &str) {
        let label = match self.files.contains_key(removed) {
            true => format!("Deleted {removed}"),
            false => format!("Deleted the folder {removed}"),
        };
        let first_path = self.first_path();
        let files = Rc::make_mut(&mut self.files);
        let gone = files.iter().filter(|(path, _)| is_within(path, removed));
        let gone = gone.map(|(path, text)| (path.clone(), text.clone(), None)).collect();
        files.retain(|path, _| !is_within(path, removed));
        if files.is_empty() {
            files.insert(first_path.into(), String::new());
        }
        Rc::make_mut(&mut self.bin).push(Displaced { label, files: gone });
        self.close(removed);
    }

    /// A file whose place has since been typed in comes back beside it.
    pub(super) fn restore(&mut self) {
        let Some(displaced) = Rc::make_mut(&mut self.bin).pop() else { return };
        let taken: FxHashSet<String> = self.files.keys().map(|path| path_key(path)).collect();
        let mut first = None;
        for (path, text, replacement) in displaced.files {
            let is_untouched = self.files.get(&path).is_some_and(|now| *now == replacement.unwrap_or_default());
            let is_free = is_untouched || !taken.contains(&path_key(&path));
            let path = if is_free { path } else { names::unused(&path, &self.files) };
            first.get_or_insert_with(|| path.clone());
            Rc::make_mut(&mut self.files).insert(path, text);
        }
        self.show(first.unwrap_or_default());
    }
}
