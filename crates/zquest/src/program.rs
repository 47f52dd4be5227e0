//! Which of a scenario's files make a program.

use std::rc::Rc;

use super::library::LIBRARY;
use tickscope_base::diagnostic::{Diagnostic, Tally};
use tickscope_base::source::{FileId, Sources};
use tickscope_model::Checked;
use tickscope_model::scenario::{Engine, FileRole, Scenario};
use tickscope_zscript::{Program, compile};

pub fn sources_of(scenario: &Scenario) -> Sources {
    Sources::new(scenario.files.iter().map(|(path, text)| (path.as_str(), text.as_str())))
}

/// Every ZScript file together, or else the entry with what it imports.
pub fn build(scenario: &Scenario, sources: &Sources) -> (Option<Rc<Program>>, Vec<Diagnostic>) {
    compile(sources, &files_of(scenario, sources), &LIBRARY)
}

/// Compiles each script file, or only the entry, as a program of its own, and runs nothing.
pub fn check(scenario: &Scenario, checked: &mut Checked) {
    // A fault in a header is found again by each file that imports it.
    let mut found = Tally::default();
    for file in files_of(scenario, &checked.sources) {
        if FileRole::of(&checked.sources.get(file).path) == FileRole::Script {
            let (program, diagnostics) = compile(&checked.sources, &[file], &LIBRARY);
            checked.scripts += 1;
            checked.failed += usize::from(program.is_none());
            diagnostics.into_iter().for_each(|diagnostic| found.add(diagnostic));
        }
    }
    checked.diagnostics.extend(found.take().into_iter().map(|(diagnostic, _)| diagnostic));
}

/// Compiles the one program that a run would.
pub fn check_together(scenario: &Scenario) -> Checked {
    let sources = sources_of(scenario);
    let (program, diagnostics) = build(scenario, &sources);
    Checked { sources, scripts: 1, failed: program.is_none().into(), diagnostics }
}

fn files_of(scenario: &Scenario, sources: &Sources) -> Vec<FileId> {
    let entry = scenario.entry.as_ref().and_then(|entry| sources.find(entry));
    let files = sources.iter().filter(|(_, file)| Engine::of_file(&file.path) == Some(Engine::Zquest));
    files.map(|(id, _)| id).filter(|id| entry.is_none_or(|entry| entry == *id)).collect()
}
