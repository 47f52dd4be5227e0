//! The parsers and compilers, and the editor's view of the same text.

use tickscope::diagnostic::Diagnostic;
use tickscope::features::editor::assist::Cursor;
use tickscope::features::editor::highlight::{Language, packed_tokens};
use tickscope::report::ReportDiagnostic;
use tickscope::scenario::Scenario;
use tickscope::simulation::{self, Simulation};
use tickscope::source::Sources;

use crate::bundle;

pub fn check(path: &str, bytes: &[u8]) {
    let scenario = Scenario::from_files(bundle::unpack(path, bytes));
    let checked = simulation::check(&scenario);
    checked.diagnostics.iter().for_each(|diagnostic| assert_in_text(diagnostic, &checked.sources));
    edit(path, &scenario);
}

/// The same text as an FSM and as a mission's description, which only start-up reads.
pub fn check_config(bytes: &[u8]) {
    check("main.fsm", bytes);
    start("description.ext", bytes);
    edit("description.ext", &Scenario::from_files(bundle::unpack("description.ext", bytes)));
}

/// For a file that only start-up reads.
pub fn start(path: &str, bytes: &[u8]) {
    let scenario = Scenario::from_files(bundle::unpack(path, bytes));
    let (simulation, start_up) = Simulation::start(&scenario);
    start_up.diagnostics.iter().for_each(|(diagnostic, _)| assert_in_text(diagnostic, simulation.sources()));
}

pub fn assert_in_text(diagnostic: &Diagnostic, sources: &Sources) {
    if let Some(span) = diagnostic.span {
        assert!(sources.get(span.file).text.get(span.range()).is_some(), "{diagnostic:?} is outside its text");
    }
    ReportDiagnostic::new(diagnostic, 1, sources);
}

fn edit(path: &str, scenario: &Scenario) {
    let text = &scenario.files[path];
    let mut end = 0;
    for token in (Language::of(path).unwrap().tokens)(text) {
        assert!(end <= token.bytes.start && text.get(token.bytes.clone()).is_some(), "{token:?} is out of place");
        end = token.bytes.end;
    }
    packed_tokens(path, text);
    // Completion ranks every command, which would take most of the time if every input had it.
    if text.len().is_multiple_of(8) {
        let byte = text.floor_char_boundary(text.bytes().map(usize::from).sum::<usize>() % (text.len() + 1));
        let cursor = Cursor { path, text, byte, settings: scenario };
        cursor.complete();
        cursor.describe();
    }
}
