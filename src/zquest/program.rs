//! Which of a scenario's files make a program.

use std::rc::Rc;

use super::library::LIBRARY;
use crate::diagnostic::Diagnostic;
use crate::scenario::{Engine, Scenario};
use crate::source::{FileId, Sources};
use crate::zscript::{Program, compile};

pub fn sources_of(scenario: &Scenario) -> Sources {
    Sources::new(scenario.files.iter().map(|(path, text)| (path.as_str(), text.as_str())))
}

/// Every ZScript file together, or else the entry with what it imports.
pub fn build(scenario: &Scenario, sources: &Sources) -> (Option<Rc<Program>>, Vec<Diagnostic>) {
    compile(sources, &files_of(scenario, sources), &LIBRARY)
}

fn files_of(scenario: &Scenario, sources: &Sources) -> Vec<FileId> {
    let entry = scenario.entry.as_ref().and_then(|entry| sources.find(entry));
    let files = sources.iter().filter(|(_, file)| Engine::of_file(&file.path) == Some(Engine::Zquest));
    files.map(|(id, _)| id).filter(|id| entry.is_none_or(|entry| entry == *id)).collect()
}
