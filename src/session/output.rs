//! The log and the problems, as the page lists them.

use ecow::EcoString;

use super::protocol::{LogLine, Problem, Viewport, Window};
use super::run::{Run, locate};

use tickscope_analysis::simulation::check_for_run;
use tickscope_base::ScriptId;
use tickscope_base::clock::Nanos;
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::source::{Sources, Span};
use tickscope_model::Checked;
use tickscope_model::scenario::{ActionKind, Engine, FileRole, Scenario};
use tickscope_model::trace::{LogEntry, TracedDiagnostic};

const LISTED_PROBLEMS: u32 = 200;
/// Bytes of a log line that the page gets.
const LINE_BYTES: usize = 2_000;

/// Where the turn after the playhead begins.
#[derive(Clone, Copy)]
pub struct Cut {
    pub at: Nanos,
    /// Whose turn it is, if another script may have printed at the same instant.
    pub script: Option<ScriptId>,
}

/// What has been printed by the playhead. Within its frame that is everything before the `next` turn.
pub fn log(run: &Run, next: Option<Cut>, viewport: &Viewport) -> Window<LogLine> {
    let log = run.trace.log();
    let is_before = |entry: &LogEntry, next: Cut| {
        entry.at < next.at || (entry.at == next.at && next.script.is_some_and(|script| script != entry.script))
    };
    let printed = log.partition_point(|entry| {
        entry.frame < run.frame() || (entry.frame == run.frame() && next.is_none_or(|next| is_before(entry, next)))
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

/// `printed` is how many lines there are by the playhead.
pub fn opened_line(run: &Run, printed: u32, viewport: &Viewport) -> Option<(u32, EcoString)> {
    let index = viewport.opened_line.filter(|index| *index < printed)?;
    Some((index, shortened(&run.trace.log()[index as usize].text)))
}

/// Every problem known in the run, or the `rejected` edit's, whose places match the text in the editor.
pub fn problems(run: &Run, rejected: Option<&[Problem]>) -> Window<Problem> {
    if let Some(problems) = rejected {
        return Window::of(problems.len(), &(0..LISTED_PROBLEMS), |index| problems[index].clone());
    }
    let mut seen: Vec<_> = run.trace.diagnostics().iter().filter(|seen| !is_about_console(run, seen)).collect();
    seen.retain(|seen| !super::stand_ins::is_listed(run, &seen.diagnostic));
    seen.sort_by_key(|seen| !seen.diagnostic.is_error());
    Window::of(seen.len(), &(0..LISTED_PROBLEMS), |index| traced_problem(run, seen[index]))
}

/// The result or the error of the last console line that the playhead has passed.
pub fn console_answer(run: &Run) -> Option<Problem> {
    let mut passed = run.scenario.actions.iter().filter(|action| action.frame <= run.frame());
    let line = passed.rfind(|action| matches!(action.kind, ActionKind::Console { .. }))?;
    let answers =
        run.trace.diagnostics().iter().filter(|seen| seen.first_frame == line.frame && is_about_console(run, seen));
    let answer = answers.max_by_key(|seen| seen.diagnostic.is_error());
    answer.map(|seen| traced_problem(run, seen))
}

fn is_about_console(run: &Run, seen: &TracedDiagnostic) -> bool {
    // Loose texts are numbered after the scenario's files.
    let is_loose = |span: Span| span.file.0 as usize >= run.scenario.files.len();
    seen.diagnostic.span.is_some_and(is_loose)
        && run
            .scenario
            .actions
            .iter()
            .any(|action| action.frame == seen.first_frame && matches!(action.kind, ActionKind::Console { .. }))
}

fn traced_problem(run: &Run, seen: &TracedDiagnostic) -> Problem {
    Problem { frame: seen.first_frame, count: seen.count, ..problem(&seen.diagnostic, run.sources()) }
}

/// What the compiler says of `edited`, if it has an error in a file that compiled in `running`.
pub fn newly_broken(running: &Scenario, edited: &Scenario) -> Option<Vec<Problem>> {
    if running.files == edited.files {
        return None;
    }
    // After an edit to one script only that one is compiled, which matters in a mission with a thousand.
    let changed: Vec<_> = edited.files.iter().filter(|(path, text)| running.files.get(*path) != Some(text)).collect();
    let entry = match changed[..] {
        [(path, _)] if edited.engine == Engine::Arma && FileRole::of(path) == FileRole::Script => Some(path.clone()),
        _ => None,
    };
    let check = |scenario: &Scenario| check_for_run(&Scenario { entry: entry.clone(), ..scenario.clone() });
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
