//! The person's work, kept in the browser's storage. Each draft has its own key, so none overwrites another.

use indexmap::IndexMap;
use js_sys::Date;
use serde::{Deserialize, Serialize};

use super::project::{Displaced, Project};
use crate::web::host::Host;
use tickscope_model::scenario::Scenario;
use tickscope_model::view_kind::ViewKind;

const VERSION: u32 = 1;
/// Browsers store about five million characters for a site, so a longer project is not even tried.
pub const MOST_STORED_BYTES: usize = 5_000_000;
const DRAFT_PREFIX: &str = "draft:";
/// Holds the key of the draft on screen, or else the name of the example.
const LAST_OPEN: &str = "last-open";

#[derive(Clone, PartialEq)]
pub struct Draft {
    pub key: String,
    /// In milliseconds since 1970.
    pub saved_at: f64,
    pub project: Project,
    /// Whether storage refused its latest version, which only this page then holds.
    pub is_unsaved: bool,
}

/// The files are kept apart from the settings, so that nothing wrong with one can lose the other.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct StoredDraft {
    version: u32,
    #[serde(serialize_with = "as_whole")]
    saved_at: f64,
    example: String,
    active: String,
    files: IndexMap<String, String>,
    settings: String,
    #[serde(default)]
    name: String,
    #[serde(default)]
    tabs: Vec<String>,
    #[serde(default)]
    bin: Vec<Displaced>,
    #[serde(default)]
    view: Option<ViewKind>,
}

pub struct Drafts {
    host: Host,
    /// Newest first. It holds the work even where storage does not.
    pub all: Vec<Draft>,
    /// The draft on screen: its key, and its text in storage as this page last saw it.
    open: Option<(String, Option<String>)>,
    /// What this page would open again: a draft's key or an example's name. Storage may hold another tab's.
    shown: Option<String>,
    pub is_unsaved: bool,
    /// How many saves have reached storage.
    pub saves: u32,
}

impl Drafts {
    pub fn load(host: &Host) -> Self {
        let keys = host.stored_keys().into_iter().filter(|key| key.starts_with(DRAFT_PREFIX));
        let mut all: Vec<Draft> = Vec::new();
        for draft in keys.filter_map(|key| decode(&host.load(&key)?, key)) {
            all.insert(all.partition_point(|newer| newer.saved_at > draft.saved_at), draft);
        }
        Self { host: host.clone(), all, open: None, shown: host.load(LAST_OPEN), is_unsaved: false, saves: 0 }
    }

    /// A draft's key or an example's name.
    pub fn last_open(&self) -> Option<String> {
        self.host.load(LAST_OPEN)
    }

    /// The same, for a view that was left.
    pub fn last_open_in(&self, kind: ViewKind) -> Option<String> {
        self.host.load(&format!("{LAST_OPEN}:{}", kind.key()))
    }

    pub fn leave(&self, kind: ViewKind) {
        if let Some(shown) = &self.shown {
            self.host.store(&format!("{LAST_OPEN}:{}", kind.key()), Some(shown));
        }
    }

    fn remember(&mut self, shown: &str) {
        self.host.store(LAST_OPEN, Some(shown));
        self.shown = Some(shown.into());
    }

    pub fn open_key(&self) -> Option<&str> {
        self.open.as_ref().map(|(key, _)| key.as_str())
    }

    pub fn open(&mut self, key: &str) -> Option<Project> {
        let Draft { project, is_unsaved, .. } = self.all.iter().find(|draft| draft.key == key)?.clone();
        // Another tab may have written to it since this one read it.
        let stored =
            self.host.load(key).filter(|text| decode(text, key.into()).is_some_and(|draft| draft.project == project));
        self.open = Some((key.into(), stored));
        self.is_unsaved = is_unsaved;
        self.remember(key);
        Some(project)
    }

    /// Leaves the open draft as it is. The next save starts a new one.
    pub fn open_example(&mut self, name: &str) {
        self.open = None;
        self.remember(name);
    }

    /// As for an example, but for a project that has no name to come back to until it is saved.
    pub fn start_new(&mut self) {
        (self.open, self.shown) = (None, None);
    }

    pub fn save(&mut self, project: &Project) {
        let saved_at = Date::now();
        let open = self.open.take();
        self.all.retain(|draft| open.as_ref().is_none_or(|(key, _)| draft.key != *key));
        // If another tab has changed the draft, both versions are kept.
        let (key, seen) = open
            .filter(|(key, seen)| self.host.load(key) == *seen)
            .unwrap_or_else(|| (format!("{DRAFT_PREFIX}{saved_at}-{}", (js_sys::Math::random() * 1e6) as u32), None));
        let text = encode(project, saved_at);
        self.is_unsaved = !(text.is_some() && self.host.store(&key, text.as_deref()));
        if !self.is_unsaved {
            self.saves += 1;
            self.remember(&key);
        }
        self.all.insert(0, Draft { key: key.clone(), saved_at, project: project.clone(), is_unsaved: self.is_unsaved });
        self.open = Some((key, if self.is_unsaved { seen } else { text }));
    }

    pub fn delete(&mut self, key: &str) {
        self.all.retain(|draft| draft.key != key);
        self.host.store(key, None);
        // That may have made room for the open one.
        let open = self.all.iter().find(|draft| draft.is_unsaved && Some(draft.key.as_str()) == self.open_key());
        if let Some(draft) = open.cloned() {
            self.save(&draft.project);
        }
    }

    /// Deletes the open draft, unless another tab has changed it.
    pub fn discard_open(&mut self) {
        if let Some((key, _)) = self.open.take().filter(|(key, seen)| self.host.load(key) == *seen) {
            self.delete(&key);
        }
    }
}

fn as_whole<S: serde::Serializer>(number: &f64, output: S) -> Result<S::Ok, S::Error> {
    output.serialize_u64(*number as u64)
}

fn encode(project: &Project, saved_at: f64) -> Option<String> {
    if project.bytes() > MOST_STORED_BYTES {
        return None;
    }
    let entry = project.settings.entry.clone().unwrap_or_else(|| project.first_path().into());
    let placeholder = IndexMap::from([(entry, String::new())]);
    let stored = StoredDraft {
        version: VERSION,
        saved_at,
        example: project.example.clone(),
        active: project.active.clone(),
        name: project.name.clone(),
        tabs: project.tabs.clone(),
        bin: (*project.bin).clone(),
        view: Some(project.view()),
        files: (*project.files).clone(),
        settings: Scenario { files: placeholder, ..(*project.settings).clone() }.to_json(),
    };
    serde_json::to_string(&stored).ok()
}

/// A draft that this version cannot read is left in storage untouched.
fn decode(text: &str, key: String) -> Option<Draft> {
    let stored = serde_json::from_str::<StoredDraft>(text).ok().filter(|stored| stored.version == VERSION)?;
    let settings = Scenario::from_json(&stored.settings)
        .unwrap_or_else(|_| Scenario::from_files(stored.files.keys().map(|path| (path, ""))));
    let kind = stored.view.unwrap_or_else(|| ViewKind::of(&settings));
    let mut project = Project::new(&stored.example, kind, Scenario { files: stored.files, ..settings });
    (project.name, project.bin) = (stored.name, stored.bin.into());
    if !stored.tabs.is_empty() && stored.tabs.iter().all(|tab| project.files.contains_key(tab)) {
        project.tabs = stored.tabs;
    }
    project.show(stored.active);
    Some(Draft { key, saved_at: stored.saved_at, project, is_unsaved: false })
}
