//! The log and the problems, as the page lists them.

use ecow::EcoString;

use super::protocol::{LogLine, Problem, Viewport, Window};
use super::run::{Run, locate};
use crate::clock::Nanos;
use crate::diagnostic::Diagnostic;
use crate::scenario::Scenario;
use crate::simulation::{Checked, check};
use crate::source::Sources;

const LISTED_PROBLEMS: u32 = 200;
/// Bytes of a log line that the page gets.
const LINE_BYTES: usize = 2_000;

/// What has been printed by the playhead. Within its frame that is everything before `until`.
pub fn log(run: &Run, until: Option<Nanos>, viewport: &Viewport) -> Window<LogLine> {
    let log = run.trace.log();
    let printed = log.partition_point(|entry| {
        entry.frame < run.frame() || (entry.frame == run.frame() && until.is_none_or(|until| entry.at <= until))
    });
    let newest = u32::MAX - viewport.log.len() as u32..u32::MAX;
    Window::of(printed, if viewport.log_at_end { &newest } else { &viewport.log }, |index| {
        let entry = &log[index];
        LogLine {
            frame: entry.frame,
            game_time: entry.game_time,
            name: entry.name.clone(),
            family: run.family(entry.script),
            text: shortened(&entry.text),
            location: run.locate(entry.span),
        }
    })
}

/// Every problem known in the run, or the `rejected` edit's, whose places match the text in the editor.
pub fn problems(run: &Run, rejected: Option<&[Problem]>) -> Window<Problem> {
    if let Some(problems) = rejected {
        return Window::of(problems.len(), &(0..LISTED_PROBLEMS), |index| problems[index].clone());
    }
    let mut seen: Vec<_> = run.trace.diagnostics().iter().collect();
    seen.sort_by_key(|seen| !seen.diagnostic.is_error());
    Window::of(seen.len(), &(0..LISTED_PROBLEMS), |index| {
        let seen = seen[index];
        Problem { frame: seen.first_frame, count: seen.count, ..problem(&seen.diagnostic, run.sources()) }
    })
}

/// What the compiler says of `edited`, if it has an error in a file that compiled in `running`.
pub fn newly_broken(running: &Scenario, edited: &Scenario) -> Option<Vec<Problem>> {
    if running.files == edited.files {
        return None;
    }
    let checked = check(edited);
    let mut broken = broken_files(&checked);
    broken.retain(|path| running.files.contains_key(path.as_str()));
    if broken.is_empty() {
        return None;
    }
    let already_broken = broken_files(&check(running));
    let is_worse = broken.iter().any(|path| !already_broken.contains(path));
    is_worse.then(|| checked.diagnostics.iter().map(|diagnostic| problem(diagnostic, &checked.sources)).collect())
}

fn broken_files(checked: &Checked) -> Vec<EcoString> {
    let spans = checked.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).filter_map(|error| error.span);
    spans.map(|span| checked.sources.get(span.file).path.clone()).collect()
}

fn problem(diagnostic: &Diagnostic, sources: &Sources) -> Problem {
    Problem {
        severity: diagnostic.severity,
        message: shortened(&diagnostic.message),
        hint: diagnostic.hint.clone(),
        location: diagnostic.span.map(|span| locate(sources, span)),
        frame: 0,
        count: 1,
    }
}

pub fn shortened(text: &EcoString) -> EcoString {
    if text.len() <= LINE_BYTES {
        return text.clone();
    }
    ecow::eco_format!("{}…", &text[..text.floor_char_boundary(LINE_BYTES)])
}
