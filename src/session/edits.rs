//! Which request tells a session of an edit. Writing and reading a large project's JSON takes a third of a rerun, so a
//! change to one file goes alone.

use std::rc::Rc;

use indexmap::IndexMap;

use super::protocol::Request;
use crate::features::projects::project::Project;
use tickscope_base::limits::SCENARIO_BYTES;
use tickscope_model::scenario::{Scenario, file_limit};

type Files = IndexMap<String, String>;

/// The project as a session last heard of it.
#[derive(Default)]
pub struct Sent(Option<(Rc<Files>, Rc<Scenario>)>);

impl Sent {
    pub fn open(&mut self, project: &Project, frame: u32) -> Request {
        self.0 = Some((Rc::clone(&project.files), Rc::clone(&project.settings)));
        Request::Open { scenario: project.to_json(), frame }
    }

    pub fn edit(&mut self, project: &Project) -> Request {
        let before = self.0.replace((Rc::clone(&project.files), Rc::clone(&project.settings)));
        let before = before.filter(|(_, settings)| *settings == project.settings);
        match before.and_then(|(files, _)| only_change(&files, &project.files)) {
            Some((path, text)) => Request::EditFile { path: path.clone(), text: text.clone() },
            None => Request::Edit { scenario: project.to_json() },
        }
    }
}

/// Files past a limit go whole, since it is the reader of a scenario that refuses them.
fn only_change<'f>(before: &Files, after: &'f Files) -> Option<(&'f String, &'f String)> {
    let mut changed = after.iter().zip(before.values()).filter(|((_, new), old)| new != old).map(|(file, _)| file);
    let (path, text) = changed.next().filter(|_| changed.next().is_none() && before.keys().eq(after.keys()))?;
    let fits = |files: &Files| {
        let bytes: usize = files.iter().map(|(path, text)| path.len() + text.len()).sum();
        bytes <= SCENARIO_BYTES && files.iter().all(|(path, text)| text.len() <= file_limit(path))
    };
    (fits(before) && fits(after)).then_some((path, text))
}
