//! A lesson's side of a session: its goal, judged again after each edit, wherever the playhead is.

pub mod progress;
#[cfg(target_arch = "wasm32")]
pub(crate) mod ui;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::session::tools::{Moment, Tool};
use tickscope_analysis::lesson::{Check, Judgement, Lesson, LessonError};

/// A lesson as it travels: `pkg/lessons.json` is a list of these, and the page passes one to the worker.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Folder {
    pub name: String,
    pub files: IndexMap<String, String>,
}

impl Folder {
    pub fn read(&self) -> Result<Lesson, LessonError> {
        Lesson::from_folder(&self.name, self.files.clone())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub outcome: Judgement,
    /// An outcome stays on screen until its successor is ready, so that typing does not flicker.
    pub is_outdated: bool,
}

#[derive(Default)]
pub struct Judge {
    lesson: Option<Lesson>,
    check: Option<Check>,
    view: Option<View>,
}

impl Judge {
    pub fn set_lesson(&mut self, folder: Option<Folder>) {
        *self = Self { lesson: folder.and_then(|folder| folder.read().ok()), ..Self::default() };
    }

    pub fn view(&self) -> Option<View> {
        self.view.clone()
    }
}

impl Tool for Judge {
    fn forget_from(&mut self, _frame: u32) {
        self.check = None;
        if let Some(view) = &mut self.view {
            view.is_outdated = true;
        }
    }

    fn has_work(&self, _at: Moment) -> bool {
        self.lesson.is_some() && self.view.as_ref().is_none_or(|view| view.is_outdated)
    }

    fn work(&mut self, at: Moment, has_time: &mut dyn FnMut() -> bool) {
        let Some(lesson) = &self.lesson else { return };
        let check = self.check.get_or_insert_with(|| Check::new(lesson, &at.run.scenario));
        if let Some(outcome) = check.advance(has_time) {
            (self.check, self.view) = (None, Some(View { outcome, is_outdated: false }));
        }
    }
}
