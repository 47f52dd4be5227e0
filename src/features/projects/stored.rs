//! A draft's stored form. Version 2 is a set of named parts, one for each file, so that an edit to a large project
//! writes little. Version 1 was one text in `localStorage`.

use std::borrow::Cow;
use std::rc::Rc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::bin::Displaced;
use super::pin::Version;
use super::project::Project;
use tickscope_model::scenario::Scenario;
use tickscope_model::view_kind::ViewKind;

const VERSION: u32 = 2;
pub(super) const HEAD: &str = "head";
const EXTRAS: &str = "extras";
/// In a part of their own, since a large project has many and they seldom change.
const PATHS: &str = "paths";
const FILE_PREFIX: &str = "file:";

pub(super) type Parts<'a> = IndexMap<String, Cow<'a, str>>;

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    /// In milliseconds since 1970.
    pub saved_at: f64,
    pub project: Project,
}

/// The files are kept apart from the settings, so that nothing wrong with one can lose the other.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Head {
    version: u32,
    saved_at: f64,
    example: String,
    active: String,
    settings: String,
    #[serde(default)]
    name: String,
    #[serde(default)]
    tabs: Vec<String>,
    #[serde(default)]
    view: Option<ViewKind>,
}

/// What a project holds beside its files and its own settings. Lesson progress stores it too.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Extras {
    bin: Vec<Displaced>,
    pinned: Option<StoredPin>,
    /// A changed trial's label and settings.
    trial: Option<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StoredPin {
    files: IndexMap<String, Option<String>>,
    settings: String,
}

impl Draft {
    pub(super) fn parts(&self) -> Parts<'_> {
        let project = &self.project;
        let head = Head {
            version: VERSION,
            saved_at: self.saved_at,
            example: project.example.clone(),
            active: project.active.clone(),
            settings: write_settings(project.own_settings()),
            name: project.name.clone(),
            tabs: project.tabs.clone(),
            view: Some(project.view()),
        };
        let paths: Vec<_> = project.files.keys().collect();
        let own = [(HEAD, json(&head)), (PATHS, json(&paths)), (EXTRAS, json(&Extras::sharing_files_with(project)))];
        let files = project.files.iter().map(|(path, text)| (format!("{FILE_PREFIX}{path}"), text.into()));
        own.into_iter().map(|(name, text)| (name.into(), text.into())).chain(files).collect()
    }

    /// Absent if a later version wrote it. Damage to any other part than the head spares the files.
    pub(super) fn from_parts(mut parts: Parts) -> Option<Self> {
        let head = serde_json::from_str::<Head>(parts.get(HEAD)?).ok().filter(|head| head.version == VERSION)?;
        let extras = parts.get(EXTRAS).and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
        let order: Vec<String> = parts.get(PATHS).and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
        let mut take = |path: String| Some((parts.swap_remove(&format!("{FILE_PREFIX}{path}"))?, path));
        let mut files: IndexMap<_, _> =
            order.into_iter().filter_map(&mut take).map(|(text, path)| (path, text.into_owned())).collect();
        let unlisted = parts.into_iter();
        files.extend(unlisted.filter_map(|(name, text)| Some((name.strip_prefix(FILE_PREFIX)?.into(), text.into()))));
        Some(head.with(files, extras))
    }

    pub(super) fn from_version_1(text: &str) -> Option<Self> {
        #[derive(Deserialize)]
        struct Whole {
            #[serde(flatten)]
            head: Head,
            files: IndexMap<String, String>,
            #[serde(default)]
            bin: Vec<Displaced>,
        }
        let Whole { head, files, bin } = serde_json::from_str(text).ok()?;
        (head.version == 1).then(|| head.with(files, Extras { bin, ..Extras::default() }))
    }
}

impl Head {
    fn with(self, files: IndexMap<String, String>, extras: Extras) -> Draft {
        let settings = read_settings(&self.settings, &files);
        let kind = self.view.unwrap_or_else(|| ViewKind::of(&settings));
        let mut project = Project::new(&self.example, kind, Scenario { files, ..settings });
        project.name = self.name;
        if !self.tabs.is_empty() && self.tabs.iter().all(|tab| project.files.contains_key(tab)) {
            project.tabs = self.tabs;
        }
        project.show(self.active);
        extras.add_to(&mut project);
        Draft { saved_at: self.saved_at, project }
    }
}

impl Extras {
    pub fn of(project: &Project) -> Self {
        Self::leaving_out(project, |_, _| false)
    }

    /// A pinned file that is the same as the project's is stored without its text.
    fn sharing_files_with(project: &Project) -> Self {
        Self::leaving_out(project, |path, text| project.files.get(path) == Some(text))
    }

    fn leaving_out(project: &Project, is_left_out: impl Fn(&String, &String) -> bool) -> Self {
        let file = |(path, text): (&String, &String)| (path.clone(), (!is_left_out(path, text)).then(|| text.clone()));
        let pinned = project.pinned.as_ref().map(|pinned| StoredPin {
            files: pinned.files.iter().map(file).collect(),
            settings: write_settings(&pinned.settings),
        });
        let trial = project.changed_trial().map(|(label, settings)| (label.into(), write_settings(settings)));
        Self { bin: (*project.bin).clone(), pinned, trial }
    }

    pub fn add_to(self, project: &mut Project) {
        project.bin = self.bin.into();
        project.pinned = self.pinned.map(|StoredPin { files, settings }| {
            let file = |(path, text): (String, Option<String>)| {
                text.or_else(|| project.files.get(&path).cloned()).map(|text| (path, text))
            };
            let files = files.into_iter().filter_map(file).collect();
            Version { settings: read_settings(&settings, &files).into(), files: Rc::new(files) }
        });
        if let Some((label, settings)) = self.trial {
            project.resume_changed_trial(label, read_settings(&settings, &project.files).into());
        }
    }

    /// Takes in what another tab has added since `seen`.
    pub fn merge(&mut self, seen: &Self, theirs: &Self) {
        let added = theirs.bin.iter().filter(|files| !seen.bin.contains(files) && !self.bin.contains(files));
        self.bin.splice(..0, added.cloned().collect::<Vec<_>>());
        if self.pinned == seen.pinned {
            self.pinned.clone_from(&theirs.pinned);
        }
    }
}

/// As a scenario with one empty file, since the format checks that the script to start with exists.
fn write_settings(settings: &Scenario) -> String {
    let entry = settings.entry.clone().unwrap_or_else(|| tickscope_arma::ENTRIES[0].into());
    Scenario { files: IndexMap::from([(entry, String::new())]), ..settings.clone() }.to_json()
}

/// Settings that cannot be read give way to the defaults for these files.
fn read_settings(json: &str, files: &IndexMap<String, String>) -> Scenario {
    let settings = Scenario::from_json(json).unwrap_or_else(|_| Scenario::from_files(files.keys().map(|it| (it, ""))));
    Scenario { files: IndexMap::new(), ..settings }
}

pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}
