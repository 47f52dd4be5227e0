//! The project as a search sees it.

use std::rc::Rc;

use indexmap::IndexMap;

use crate::features::projects::project::Project;
use tickscope_model::scenario::Scenario;

/// A person can play on past `frames` and act there. A search then goes on this long after their last action.
const SECONDS_AFTER_ACTIONS: f64 = 2.0;

/// A search's results are out of date once the project's subject differs from the one that was searched.
#[derive(Clone, PartialEq)]
pub struct Subject {
    pub files: Rc<IndexMap<String, String>>,
    /// The person's own, which are what a search is about even while one of its runs is open.
    pub settings: Rc<Scenario>,
}

impl Subject {
    pub fn of(project: &Project) -> Self {
        Self { files: project.files.clone(), settings: project.own_settings().clone() }
    }

    /// Unlike `==`, this never reads the files.
    pub fn is_same(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.files, &other.files) && Rc::ptr_eq(&self.settings, &other.settings)
    }

    pub fn scenario(&self) -> Scenario {
        let mut scenario = Scenario { files: (*self.files).clone(), ..(*self.settings).clone() };
        if let Some(last) = scenario.actions.last().filter(|last| last.frame > scenario.frames) {
            scenario.frames = last.frame.saturating_add((SECONDS_AFTER_ACTIONS * scenario.fps) as u32);
        }
        scenario
    }
}
