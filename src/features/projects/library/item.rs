//! The two kinds of work that the library holds. A key's prefix tells them apart in storage.

use std::rc::Rc;

use indexmap::IndexSet;

use crate::features::lessons::progress::{Progress, Standing};
use crate::features::projects::project::Project;
use crate::features::projects::stored::{Draft, HEAD, Parts};
use tickscope_model::view_kind::ViewKind;

const DRAFT_PREFIX: &str = "draft:";
const LESSON_PREFIX: &str = "lesson:";

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Item {
    Draft(Rc<Draft>),
    Lesson(Rc<Progress>),
}

/// Work that storage has refused.
pub enum Unsaved<'a> {
    Draft(&'a Project),
    /// With the lesson's name.
    Lesson(&'a str, &'a Progress),
}

impl Item {
    pub fn draft_key(name: &str) -> String {
        format!("{DRAFT_PREFIX}{name}")
    }

    pub fn lesson_key(name: &str) -> String {
        format!("{LESSON_PREFIX}{name}")
    }

    pub fn read(key: &str, parts: Vec<(String, String)>) -> Option<Self> {
        Self::from_parts(key, parts.into_iter().map(|(name, text)| (name, text.into())).collect())
    }

    pub fn from_parts(key: &str, parts: Parts) -> Option<Self> {
        match key.starts_with(LESSON_PREFIX) {
            true => Some(Self::Lesson(Progress::decode(parts.get(HEAD)?).ok()?.into())),
            false => Some(Self::Draft(Draft::from_parts(parts)?.into())),
        }
    }

    /// Reads a text that was stored in `localStorage`. Lesson progress had the form that it has now.
    pub fn from_version_1(key: &str, text: &str) -> Option<Self> {
        match key.starts_with(LESSON_PREFIX) {
            true => Self::from_parts(key, Parts::from([(HEAD.into(), text.into())])),
            false => Some(Self::Draft(Draft::from_version_1(text).filter(|_| key.starts_with(DRAFT_PREFIX))?.into())),
        }
    }

    pub fn parts(&self) -> Parts<'_> {
        match self {
            Self::Draft(draft) => draft.parts(),
            Self::Lesson(progress) => Parts::from([(HEAD.into(), progress.encode().into())]),
        }
    }

    /// The parts that turn any one of `bases` into this. A part without a text goes.
    pub fn changes_from(&self, bases: &[Option<&Self>]) -> Vec<(String, Option<String>)> {
        let own = self.parts();
        let bases: Vec<Parts> = bases.iter().map(|base| base.map(Self::parts).unwrap_or_default()).collect();
        let names: IndexSet<&String> = own.keys().chain(bases.iter().flat_map(Parts::keys)).collect();
        let changed = names.into_iter().filter(|name| bases.iter().any(|base| base.get(*name) != own.get(*name)));
        changed.map(|name| (name.clone(), own.get(name).map(|text| text.to_string()))).collect()
    }

    /// Takes in what has become of `seen` elsewhere. False if the two must stay apart, as differing drafts do.
    pub fn merge(&mut self, seen: Option<&Self>, theirs: &Self) -> bool {
        match (self, theirs) {
            (Self::Lesson(ours), Self::Lesson(theirs)) => {
                let seen = if let Some(Self::Lesson(seen)) = seen { seen.clone() } else { Rc::default() };
                Rc::make_mut(ours).merge(&seen, theirs);
                true
            }
            (Self::Draft(ours), Self::Draft(theirs)) => ours.project.has_same_work(&theirs.project),
            _ => false,
        }
    }

    pub fn as_draft(&self) -> Option<&Draft> {
        if let Self::Draft(draft) = self { Some(draft) } else { None }
    }

    /// Absent for a lesson that has only been opened, which nobody would miss.
    pub fn as_unsaved<'a>(&'a self, key: &'a str) -> Option<Unsaved<'a>> {
        match self {
            Self::Draft(draft) => Some(Unsaved::Draft(&draft.project)),
            Self::Lesson(progress) => {
                let name = key.strip_prefix(LESSON_PREFIX)?;
                (progress.has_attempt() || progress.standing != Standing::Unsolved)
                    .then_some(Unsaved::Lesson(name, progress))
            }
        }
    }
}

impl Unsaved<'_> {
    /// What to download: the files, with the person's own settings. A lesson may have nothing but a tick.
    pub fn project(&self) -> Option<Project> {
        match self {
            Self::Draft(project) => {
                let mut project = (*project).clone();
                project.end_trial();
                Some(project)
            }
            Self::Lesson(name, progress) => {
                let scenario = progress.latest_attempt()?;
                Some(Project::new(name, ViewKind::of(&scenario), scenario))
            }
        }
    }
}
