//! The version of a project that Compare sets beside the present one.

use std::rc::Rc;

use indexmap::IndexMap;

use super::bin::Displaced;
use super::project::Project;
use super::undo::Discarded;
use tickscope_model::scenario::Scenario;

#[derive(Clone, Debug, PartialEq)]
pub struct Version {
    pub(super) files: Rc<IndexMap<String, String>>,
    pub(super) settings: Rc<Scenario>,
}

impl Version {
    pub fn to_json(&self) -> String {
        Scenario { files: (*self.files).clone(), ..(*self.settings).clone() }.to_json()
    }
}

impl Project {
    pub fn pin(&mut self) {
        self.unpin();
        self.pinned = Some(self.version());
    }

    pub fn unpin(&mut self) {
        let lost = self.pinned.take().filter(|pinned| *pinned != self.version());
        self.discarded.extend(lost.map(Discarded::Pin));
    }

    /// Edits the pinned version, and pins the present one. The text that leaves the editor goes in the bin too.
    pub fn swap_with_pin(&mut self) {
        const LABEL: &str = "Swapped with the pinned version";
        let Some(other) = self.pinned.take() else { return };
        self.pinned = Some(self.version());
        let lost = self.files.iter().filter(|(path, text)| other.files.get(*path) != Some(text));
        let lost: Vec<_> =
            lost.map(|(path, text)| (path.clone(), text.clone(), other.files.get(path).cloned())).collect();
        let bin = Rc::make_mut(&mut self.bin);
        let is_back = |(path, text, _): &(String, String, _)| other.files.get(path) == Some(text);
        bin.retain(|displaced| displaced.label != LABEL || !displaced.files.iter().all(is_back));
        if !lost.is_empty() {
            bin.push(Displaced { label: LABEL.into(), files: lost });
        }
        (self.files, self.settings) = (other.files, other.settings);
        self.tabs.retain(|tab| self.files.contains_key(tab));
        let mut choices = std::iter::once(&self.active).chain(&self.tabs).chain(self.files.keys());
        let shown = choices.find(|path| self.files.contains_key(*path)).cloned();
        self.show(shown.unwrap_or_default());
    }

    pub(super) fn version(&self) -> Version {
        Version { files: self.files.clone(), settings: self.settings.clone() }
    }
}
