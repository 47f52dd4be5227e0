//! The problems of all machines, as the page lists them.

use std::hash::Hash;

use ecow::{EcoString, eco_format};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::protocol::{Problem, SeenOn, Spot, Window};
use super::run::{Run, locate};

use tickscope_analysis::simulation::check_for_run;
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::source::{Sources, Span};
use tickscope_model::Checked;
use tickscope_model::scenario::{Action, ActionKind, Engine, FileRole, Scenario};
use tickscope_model::trace::network::MachineId;
use tickscope_model::trace::{Trace, TracedDiagnostic};

const LISTED_PROBLEMS: u32 = 200;
/// Bytes of a log line that the page gets.
const LINE_BYTES: usize = 2_000;

/// Every problem known in the run, or the `rejected` edit's, whose places match the text in the editor.
pub fn problems(run: &Run, rejected: Option<&[Problem]>) -> Window<Problem> {
    if let Some(problems) = rejected {
        return Window::of(problems.len(), &(0..LISTED_PROBLEMS), |index| problems[index].clone());
    }
    let each = run.trace.machines().flat_map(|(machine, own)| {
        let is_listed = move |seen: &&TracedDiagnostic| {
            !is_about_console(run, machine, seen) && !super::stand_ins::is_listed(own, &seen.diagnostic)
        };
        own.diagnostics().iter().filter(is_listed).map(move |seen| (machine, seen))
    });
    let mut alike = grouped(each, |(_, seen)| (seen.diagnostic.span, seen.diagnostic.message.clone()));
    let step = |(machine, seen): (MachineId, &TracedDiagnostic)| run.trace.step_of(machine, seen.first_frame);
    alike.sort_by_key(|group| (!group[0].1.diagnostic.is_error(), step(group[0])));
    Window::of(alike.len(), &(0..LISTED_PROBLEMS), |index| traced_problem(run, &alike[index]))
}

/// The result or the error of the last console line that the playhead has passed.
pub fn console_answer(run: &Run) -> Option<Problem> {
    let passed = run.scenario.actions.iter().filter(|action| action.frame <= run.frame());
    let (machine, frame) = passed.rev().find_map(|action| console_frame(run, action))?;
    let own = run.trace.machine(machine).filter(|_| run.trace.frame_at(machine, run.frame()) >= Some(frame))?;
    let answers = own.diagnostics().iter().filter(|it| it.first_frame == frame && is_about_console(run, machine, it));
    let answer = answers.max_by_key(|seen| seen.diagnostic.is_error());
    answer.map(|seen| traced_problem(run, &[(machine, seen)]))
}

/// For a console line: its machine, and the frame of that machine's which runs it.
fn console_frame(run: &Run, action: &Action) -> Option<(MachineId, u32)> {
    let ActionKind::Console { machine, .. } = action.kind else { return None };
    let id = run.trace.machine_infos().iter().find(|info| info.name == machine)?.id;
    Some((id, run.frames_in(id, action.frame).start))
}

fn is_about_console(run: &Run, machine: MachineId, seen: &TracedDiagnostic) -> bool {
    // Loose texts are numbered after the scenario's files.
    let is_loose = |span: Span| span.file.0 as usize >= run.scenario.files.len();
    seen.diagnostic.span.is_some_and(is_loose)
        && run.scenario.actions.iter().any(|action| console_frame(run, action) == Some((machine, seen.first_frame)))
}

/// One problem for a diagnostic that has arisen on each of some machines.
fn traced_problem(run: &Run, alike: &[(MachineId, &TracedDiagnostic)]) -> Problem {
    let (machine, seen) = alike[0];
    // The server's start-up holds what the compiler said, which is about no one machine.
    let is_general = alike.len() == 1 && machine == MachineId::SERVER && seen.first_frame == 0;
    let index =
        run.trace.machine(machine).and_then(|own| own.diagnostics().iter().position(|it| std::ptr::eq(it, seen)));
    Problem {
        traced: index
            .filter(|_| seen.diagnostic.is_error() && seen.first_frame > 0)
            .map(|index| (machine, index as u32)),
        frame: run.trace.step_of(machine, seen.first_frame),
        count: alike.iter().fold(0, |sum, (_, seen)| sum.saturating_add(seen.count)),
        seen_on: seen_on(&run.trace, alike.iter().map(|it| it.0), seen.first_frame).filter(|_| !is_general),
        ..problem(&seen.diagnostic, run.sources())
    }
}

/// `frame` is that of the first of the `machines`. Absent where there is only one machine.
pub fn seen_on(trace: &Trace, machines: impl Iterator<Item = MachineId>, frame: u32) -> Option<SeenOn> {
    let machines: Vec<_> = machines.collect();
    let first = Spot { machine: machines[0], frame, turn: None };
    trace.has_several_machines().then(|| SeenOn { names: names_in_brief(trace, &machines), first })
}

/// Such as "server, client 1" or "client 1 and 7 more".
pub fn names_in_brief(trace: &Trace, machines: &[MachineId]) -> EcoString {
    let name = |machine: &MachineId| trace.machine_name(*machine).unwrap_or_default();
    match machines {
        [] => EcoString::new(),
        [only] => eco_format!("{}", name(only)),
        [first, second] => eco_format!("{}, {}", name(first), name(second)),
        [first, rest @ ..] => eco_format!("{} and {} more", name(first), rest.len()),
    }
}

/// The items that share a key, in the order of each group's first.
pub fn grouped<T, K: Hash + Eq>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let mut groups = IndexMap::<K, Vec<T>, FxBuildHasher>::default();
    items.into_iter().for_each(|item| groups.entry(key(&item)).or_default().push(item));
    groups.into_values().collect()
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
        seen_on: None,
        traced: None,
    }
}

pub fn shortened(text: &EcoString) -> EcoString {
    if text.len() <= LINE_BYTES {
        return text.clone();
    }
    eco_format!("{}…", &text[..text.floor_char_boundary(LINE_BYTES)])
}
