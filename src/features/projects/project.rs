//! What the person is working on: files, settings, and the example that they began as.

use std::rc::Rc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::features::editor::file_tree::is_within;
use crate::features::editor::ui::{FileChange, names};
use crate::features::projects::examples::Example;
use crate::web::format::plural;
use tickscope_arma::ENTRIES;
use tickscope_base::paths::path_key;
use tickscope_model::scenario::{Engine, FileRole, Scenario};
use tickscope_model::view_kind::ViewKind;

/// A project with no more files than this opens with a tab for each.
pub const FEW_FILES: usize = 4;
const MOST_TABS: usize = 8;

#[derive(Clone, PartialEq)]
pub struct Project {
    /// The name of the example that it began as.
    pub example: String,
    /// The view that it belongs to.
    kind: ViewKind,
    /// The name of the folder or zip that it came from.
    pub name: String,
    pub files: Rc<IndexMap<String, String>>,
    /// The rest of the scenario. Its own `files` is not used.
    pub settings: Rc<Scenario>,
    /// The path of the file in the editor.
    pub active: String,
    pub tabs: Vec<String>,
    /// What can be had back, the latest last.
    pub bin: Rc<Vec<Displaced>>,
}

/// Files that one deletion or one drop took away.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Displaced {
    pub label: String,
    /// Each one's path, its text, and the text that replaced it.
    files: Vec<(String, String, Option<String>)>,
}

impl Project {
    pub fn new(example: &str, kind: ViewKind, mut scenario: Scenario) -> Self {
        let files = std::mem::take(&mut scenario.files);
        let find = |start: &str| files.keys().find(|path| path.eq_ignore_ascii_case(start));
        let first = scenario.entry.as_deref().into_iter().chain(ENTRIES).find_map(find);
        let script = files.keys().find(|path| FileRole::of(path) == FileRole::Script);
        let active = first.or(script).or(files.keys().next()).cloned().unwrap_or_default();
        let others = files.keys().filter(|path| files.len() <= FEW_FILES && **path != active);
        Self {
            example: example.into(),
            kind,
            name: String::new(),
            tabs: [&active].into_iter().chain(others).cloned().collect(),
            files: Rc::new(files),
            settings: Rc::new(scenario),
            active,
            bin: Rc::default(),
        }
    }

    /// The example with this name if the view shows it, or else the view's first.
    pub fn starter(examples: &[Example], name: &str, kind: ViewKind) -> Self {
        let mut shown = examples.iter().filter(|example| example.view() == kind);
        let example = shown.clone().find(|example| example.name == name).or(shown.next()).unwrap_or(&examples[0]);
        Self::new(example.name, example.view(), example.scenario.clone())
    }

    pub fn view(&self) -> ViewKind {
        self.kind
    }

    /// The name of a project's first file.
    pub fn first_path(&self) -> &'static str {
        match self.settings.engine {
            Engine::Arma => ENTRIES[0],
            Engine::Zquest => "main.zs",
        }
    }

    pub fn to_json(&self) -> String {
        Scenario { files: (*self.files).clone(), ..(*self.settings).clone() }.to_json()
    }

    pub fn bytes(&self) -> usize {
        self.files.values().map(String::len).sum()
    }

    pub fn origin<'a>(&self, examples: &'a [Example]) -> Option<&'a Example> {
        examples.iter().find(|example| example.name == self.example)
    }

    /// Whether it holds any text that its example does not.
    pub fn is_edited(&self, examples: &[Example]) -> bool {
        !self.bin.is_empty() || self.origin(examples).is_none_or(|example| example.scenario.files != *self.files)
    }

    /// Whether it is still its example in every way, settings and actions included.
    pub fn is_untouched(&self, examples: &[Example]) -> bool {
        let is_same =
            |example: &Example| *self.settings == Scenario { files: IndexMap::new(), ..example.scenario.clone() };
        !self.is_edited(examples) && self.origin(examples).is_some_and(is_same)
    }

    /// Puts a file in the editor, with a tab.
    pub fn show(&mut self, path: String) {
        if !self.files.contains_key(&path) {
            return;
        }
        if !self.tabs.contains(&path) {
            self.tabs.drain(..(self.tabs.len() + 1).saturating_sub(MOST_TABS));
            self.tabs.push(path.clone());
        }
        self.active = path;
    }

    /// Closes the tabs of a file or a folder. Some file always stays in the editor.
    pub fn close(&mut self, closed: &str) {
        let place = self.tabs.iter().position(|tab| *tab == self.active).unwrap_or(0);
        self.tabs.retain(|tab| !is_within(tab, closed));
        if is_within(&self.active, closed) {
            let next = self.tabs.get(place).or(self.tabs.last()).or(self.files.keys().next());
            self.show(next.cloned().unwrap_or_default());
        }
    }

    pub fn apply(&mut self, change: FileChange) {
        match change {
            FileChange::Edit { path, text } => drop(Rc::make_mut(&mut self.files).insert(path, text)),
            FileChange::Add { path, text } => {
                Rc::make_mut(&mut self.files).entry(path.clone()).or_insert(text);
                self.show(path);
            }
            FileChange::Rename { from, to } => self.rename(&from, &to),
            FileChange::Remove { path } => self.remove(&path),
            FileChange::Restore => self.restore(),
            FileChange::Discard => drop(Rc::make_mut(&mut self.bin).pop()),
        }
        let is_script = |entry: &String| {
            FileRole::of(entry) == FileRole::Script && self.files.keys().any(|path| path.eq_ignore_ascii_case(entry))
        };
        if !self.settings.entry.as_ref().is_none_or(is_script) {
            Rc::make_mut(&mut self.settings).entry = None;
        }
    }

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
            _ => format!("Replaced {}", plural(replaced.len() as u32, "file")),
        };
        Rc::make_mut(&mut self.bin).push(Displaced { label, files: replaced });
    }

    /// Takes another version's files and settings. The text that they replace goes in the bin, which is saved.
    pub fn go_back_to(&mut self, other: &Self) {
        const LABEL: &str = "Swapped with the pinned version";
        let lost = self.files.iter().filter(|(path, text)| other.files.get(*path) != Some(text));
        let lost: Vec<_> =
            lost.map(|(path, text)| (path.clone(), text.clone(), other.files.get(path).cloned())).collect();
        let bin = Rc::make_mut(&mut self.bin);
        let is_back = |(path, text, _): &(String, String, _)| other.files.get(path) == Some(text);
        bin.retain(|displaced| displaced.label != LABEL || !displaced.files.iter().all(is_back));
        if !lost.is_empty() {
            bin.push(Displaced { label: LABEL.into(), files: lost });
        }
        (self.files, self.settings) = (other.files.clone(), other.settings.clone());
        self.tabs.retain(|tab| other.files.contains_key(tab));
        self.show(if self.files.contains_key(&self.active) { self.active.clone() } else { other.active.clone() });
    }

    fn rename(&mut self, from: &str, to: &str) {
        let moved =
            |path: &String| if is_within(path, from) { [to, &path[from.len()..]].concat() } else { path.clone() };
        let files: IndexMap<_, _> = self.files.iter().map(|(path, text)| (moved(path), text.clone())).collect();
        if files.len() == self.files.len() {
            self.files = files.into();
            self.active = moved(&self.active);
            self.tabs = self.tabs.iter().map(moved).collect();
            Rc::make_mut(&mut self.settings).entry = self.settings.entry.as_ref().map(moved);
        }
    }

    fn remove(&mut self, removed: &str) {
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
    fn restore(&mut self) {
        let Some(displaced) = Rc::make_mut(&mut self.bin).pop() else { return };
        let taken: IndexMap<String, String> = self.files.keys().map(|path| (path_key(path), String::new())).collect();
        let mut first = None;
        for (path, text, replacement) in displaced.files {
            let is_untouched = self.files.get(&path).is_some_and(|now| *now == replacement.unwrap_or_default());
            let is_free = is_untouched || !taken.contains_key(&path_key(&path));
            let path = if is_free { path } else { names::unused(&path, &self.files) };
            first.get_or_insert_with(|| path.clone());
            Rc::make_mut(&mut self.files).insert(path, text);
        }
        self.show(first.unwrap_or_default());
    }

    /// What a file that is saved from it is called, without the extension.
    /// A link may give any name, and this one becomes a folder in a zip and a relative address in a snippet.
    pub fn file_stem(&self) -> String {
        let name = if self.name.is_empty() { &self.example } else { &self.name };
        let plain = name.replace(|c: char| c.is_control() || "/\\:*?\"<>|#%".contains(c), "-");
        let stem = plain.trim_matches(['.', ' ', '-']);
        if stem.is_empty() { "project" } else { stem }.into()
    }
}
