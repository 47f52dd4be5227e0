//! What the person is working on: files, settings, and the example that they began as.

use std::rc::Rc;

use indexmap::IndexMap;

use super::editor::FileChange;
use crate::scenario::Scenario;
use crate::session::examples::Example;

#[derive(Clone, PartialEq)]
pub struct Project {
    /// The name of the example that it began as.
    pub example: String,
    pub files: Rc<IndexMap<String, String>>,
    /// The rest of the scenario. Its own `files` is not used.
    pub settings: Rc<Scenario>,
    /// The path of the file in the editor.
    pub active: String,
}

impl Project {
    pub fn new(example: &str, mut scenario: Scenario) -> Self {
        let files = std::mem::take(&mut scenario.files);
        let active = files.keys().next().cloned().unwrap_or_default();
        Self { example: example.into(), files: Rc::new(files), settings: Rc::new(scenario), active }
    }

    pub fn to_json(&self) -> String {
        Scenario { files: (*self.files).clone(), ..(*self.settings).clone() }.to_json()
    }

    pub fn origin<'a>(&self, examples: &'a [Example]) -> Option<&'a Example> {
        examples.iter().find(|example| example.name == self.example)
    }

    /// Whether it holds any text that its example does not.
    pub fn is_edited(&self, examples: &[Example]) -> bool {
        self.origin(examples).is_none_or(|example| example.scenario.files != *self.files)
    }

    pub fn apply(&mut self, change: FileChange) {
        let files = Rc::make_mut(&mut self.files);
        match change {
            FileChange::Edit { path, text } => drop(files.insert(path, text)),
            FileChange::Add { path, text } => {
                self.active.clone_from(&path);
                files.entry(path).or_insert(text);
            }
            FileChange::Rename { to, .. } if files.contains_key(&to) => {}
            FileChange::Rename { from, to } => {
                if self.active == from {
                    self.active.clone_from(&to);
                }
                if let Some((index, _, text)) = files.shift_remove_full(&from) {
                    files.shift_insert(index, to, text);
                }
            }
            FileChange::Remove { path } => {
                let index = files.shift_remove_full(&path).map_or(0, |(index, ..)| index);
                if self.active == path {
                    self.active =
                        files.get_index(index).or(files.last()).map(|(path, _)| path.clone()).unwrap_or_default();
                }
            }
        }
    }
}
