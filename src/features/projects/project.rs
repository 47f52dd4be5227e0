//! What the person is working on: files, settings, and the example that they began as.

use std::rc::Rc;

use indexmap::IndexMap;

use super::bin::Displaced;
use super::examples::Example;
use super::pin::Version;
use super::trial::Trial;
use super::undo::Discarded;
use crate::features::editor::file_tree::is_within;
use crate::features::sharing::link::SharedState;
use tickscope_arma::ENTRIES;
use tickscope_model::scenario::{Engine, FileRole, Scenario};
use tickscope_model::view_kind::ViewKind;

/// A project with no more files than this opens with a tab for each.
pub const FEW_FILES: usize = 4;
const MOST_TABS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Project {
    /// The name of the example that it began as.
    pub example: String,
    /// The view that it belongs to.
    kind: ViewKind,
    /// The name of the folder or zip that it came from.
    pub name: String,
    pub files: Rc<IndexMap<String, String>>,
    /// The rest of the scenario on screen, which during a trial is the trial's. Its own `files` is not used.
    pub settings: Rc<Scenario>,
    /// The path of the file in the editor.
    pub active: String,
    pub tabs: Vec<String>,
    /// What can be had back, the latest last.
    pub bin: Rc<Vec<Displaced>>,
    /// The version that Compare sets beside this one.
    pub pinned: Option<Version>,
    pub(super) trial: Option<Trial>,
    /// What Undo brings back, the latest last. Unlike the bin, it lasts only while the project is open.
    pub(super) discarded: Vec<Discarded>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileChange {
    Edit {
        path: String,
        text: String,
    },
    Add {
        path: String,
        text: String,
    },
    /// A file or a folder.
    Rename {
        from: String,
        to: String,
    },
    /// A file or a folder, which goes to the bin.
    Remove {
        path: String,
    },
    /// Takes the latest files out of the bin.
    Restore,
    /// Forgets the latest files in the bin.
    Discard,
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
            pinned: None,
            trial: None,
            discarded: Vec::new(),
        }
    }

    /// The example with this name if the view shows it, or else the view's first.
    pub fn starter(examples: &[Example], name: &str, kind: ViewKind) -> Self {
        let mut shown = examples.iter().filter(|example| example.view() == kind);
        let example = shown.clone().find(|example| example.name == name).or(shown.next()).unwrap_or(&examples[0]);
        Self::new(example.name, example.view(), example.scenario.clone())
    }

    pub fn shared(shared: &SharedState) -> Self {
        let mut project = Self::new(&shared.example, shared.view, shared.scenario.clone());
        project.name.clone_from(&shared.title);
        project.show(shared.active.clone());
        project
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
        let stock = self.origin(examples).map(|example| Self::new(example.name, self.kind, example.scenario.clone()));
        stock.is_some_and(|stock| self.has_same_work(&stock))
    }

    /// Whether the two differ at most in what is being looked at.
    pub(super) fn has_same_work(&self, other: &Self) -> bool {
        (&self.files, self.own_settings(), &self.bin) == (&other.files, other.own_settings(), &other.bin)
            && (&self.pinned, self.changed_trial()) == (&other.pinned, other.changed_trial())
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
            FileChange::Discard => self.discarded.extend(Rc::make_mut(&mut self.bin).pop().map(Discarded::Files)),
        }
        self.forget_missing_entry();
    }

    pub(super) fn forget_missing_entry(&mut self) {
        let files = self.files.clone();
        let is_script = |entry: &&String| {
            FileRole::of(entry) == FileRole::Script && files.keys().any(|path| path.eq_ignore_ascii_case(entry))
        };
        self.change_entries(|entry| Some(entry).filter(is_script).cloned());
    }

    /// The person's own settings name a script too, while a trial's are on screen.
    fn change_entries(&mut self, change: impl Fn(&String) -> Option<String>) {
        for settings in [&mut self.settings].into_iter().chain(self.trial.iter_mut().flat_map(Trial::settings_mut)) {
            let entry = settings.entry.as_ref().and_then(&change);
            if entry != settings.entry {
                Rc::make_mut(settings).entry = entry;
            }
        }
    }

    fn rename(&mut self, from: &str, to: &str) {
        let moved =
            |path: &String| if is_within(path, from) { [to, &path[from.len()..]].concat() } else { path.clone() };
        let files: IndexMap<_, _> = self.files.iter().map(|(path, text)| (moved(path), text.clone())).collect();
        if files.len() == self.files.len() {
            self.files = files.into();
            self.active = moved(&self.active);
            self.tabs = self.tabs.iter().map(moved).collect();
            self.change_entries(|entry| Some(moved(entry)));
        }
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
