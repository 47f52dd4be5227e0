//! `tickscope check`.

use std::io;

use indexmap::IndexMap;
use serde::Serialize;
use tickscope::diagnostic::{Diagnostic, Severity};
use tickscope::report::{ReportDiagnostic, VERSION};
use tickscope::simulation;
use tickscope::source::Sources;

use crate::load::{Home, Loaded, Purpose, load};
use crate::output::{self, Printer, counted, tally};
use crate::{CheckOptions, Status};

#[derive(Serialize)]
struct CheckReport {
    version: u32,
    files: FileCounts,
    diagnostics: Vec<LocatedDiagnostic>,
}

#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct FileCounts {
    compiled: usize,
    failed: usize,
    passed_over: usize,
}

#[derive(Serialize)]
struct LocatedDiagnostic {
    #[serde(flatten)]
    diagnostic: ReportDiagnostic,
    /// `file` as seen from the working folder, which tells several PATHs apart.
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
}

/// What came of one PATH.
struct Outcome {
    home: Home,
    sources: Sources,
    problems: Vec<Problem>,
}

struct Problem {
    diagnostic: Diagnostic,
    count: u32,
    /// For a file that was not read, which no span can point into.
    file: Option<String>,
}

pub fn check(options: &CheckOptions) -> Status {
    let (mut status, mut files, mut outcomes) = (Status::Clean, FileCounts::default(), Vec::new());
    for path in &options.paths {
        match load(path, Purpose::Check) {
            Ok(loaded) => outcomes.push(check_one(loaded, &mut files)),
            Err(failure) => status = output::refuse(&failure),
        }
    }
    if files.compiled + files.failed == 0 {
        // A mistyped folder must not pass for a clean one.
        return if status == Status::Clean {
            output::complain("found no script file (.sqf, .sqs or .fsm)")
        } else {
            status
        };
    }
    if problems(&outcomes).any(|problem| problem.diagnostic.is_error()) {
        status = status.max(Status::ScriptErrors);
    }
    output::print(
        status,
        |out| if options.json { out.json(&report(&outcomes, files)) } else { print(out, &outcomes, files) },
    )
}

fn check_one(Loaded { scenario, home, passed_over, skipped }: Loaded, files: &mut FileCounts) -> Outcome {
    let checked = simulation::check(&scenario);
    let unread_scripts = skipped.iter().filter(|file| file.is_script).count();
    let errors = checked.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
    let faulty: std::collections::BTreeSet<_> = errors.filter_map(|error| Some(error.span?.file)).collect();
    let failed = faulty.len().min(checked.scripts);
    files.compiled += checked.scripts - failed;
    files.failed += failed + unread_scripts;
    files.passed_over += passed_over + skipped.len() - unread_scripts;

    let unread = skipped.into_iter().map(|file| {
        let severity = if file.is_script { Severity::Error } else { Severity::Warning };
        Problem { diagnostic: Diagnostic::new(severity, None, file.message), count: 1, file: Some(file.name) }
    });
    // A fault in a header comes once for each script that includes it.
    let mut counts = IndexMap::<_, u32>::new();
    for diagnostic in checked.diagnostics {
        *counts.entry(diagnostic).or_default() += 1;
    }
    let compiled = counts.into_iter().map(|(diagnostic, count)| Problem { diagnostic, count, file: None });
    Outcome { home, sources: checked.sources, problems: unread.chain(compiled).collect() }
}

fn problems(outcomes: &[Outcome]) -> impl Iterator<Item = &Problem> + Clone {
    outcomes.iter().flat_map(|outcome| &outcome.problems)
}

fn report(outcomes: &[Outcome], files: FileCounts) -> CheckReport {
    let mut diagnostics = Vec::new();
    for Outcome { home, sources, problems } in outcomes {
        for problem in problems {
            let mut diagnostic = ReportDiagnostic::new(&problem.diagnostic, problem.count, sources);
            diagnostic.file = diagnostic.file.or(problem.file.as_deref().map(Into::into));
            let path = diagnostic.file.as_ref().map(|file| home.locate(file));
            diagnostics.push(LocatedDiagnostic { diagnostic, path });
        }
    }
    CheckReport { version: VERSION, files, diagnostics }
}

fn print(out: &mut Printer, outcomes: &[Outcome], files: FileCounts) -> io::Result<()> {
    for Outcome { home, sources, problems } in outcomes {
        for Problem { diagnostic, count, .. } in problems {
            let note = (*count > 1).then(|| format!("{count} times"));
            out.diagnostic(diagnostic, sources, |name| home.locate(name), note)?;
        }
    }
    let FileCounts { compiled, failed, passed_over } = files;
    let tally = tally(problems(outcomes).map(|problem| problem.diagnostic.severity));
    let (compiled, passed_over) = (counted(compiled, "script"), counted(passed_over, "other file"));
    out.line(&format!("{compiled} compiled, {failed} failed, {passed_over} passed over. {tally}."))
}
