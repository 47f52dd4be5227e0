//! `tickscope check`.

use std::io;

use serde::Serialize;
use tickscope::diagnostic::Diagnostic;
use tickscope::report::{ReportDiagnostic, VERSION};
use tickscope::scenario::{FileRole, is_config};
use tickscope::simulation;
use tickscope::source::Sources;
use tickscope_base::words::counted;

use crate::ci::{Gate, Seen};
use crate::load::{Home, Loaded, Purpose, load};
use crate::output::{self, Printer, tally};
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
struct PathResult {
    home: Home,
    sources: Sources,
    problems: Vec<Problem>,
}

struct Problem {
    diagnostic: Diagnostic,
    /// For a file that was not read, which no span can point into.
    file: Option<String>,
}

pub fn check(options: &CheckOptions) -> Status {
    let (mut status, mut files, mut outcomes) = (Status::Clean, FileCounts::default(), Vec::new());
    let mut gate = match Gate::new(&options.ci, "check", &options.paths) {
        Ok(gate) => gate,
        Err(failure) => return output::refuse(&failure),
    };
    let excluded = options.exclusions.compile();
    for path in &options.paths {
        match load(path, Purpose::Check, &excluded) {
            Ok(loaded) => match gate.open(&loaded) {
                Ok(()) => outcomes.push(check_one(loaded, &mut files, &mut gate)),
                Err(failure) => return output::refuse(&failure),
            },
            Err(failure) => status = output::refuse(&failure),
        }
    }
    let has_config = outcomes.iter().any(|outcome| outcome.sources.iter().any(|(_, file)| is_config(&file.path)));
    if files.compiled + files.failed == 0 && !has_config && !problems(&outcomes).any(|it| it.diagnostic.is_error()) {
        // A mistyped folder must not pass for a clean one.
        return if status == Status::Clean { output::complain("found no script file to compile") } else { status };
    }
    gate.finish(status, options.json, |out| {
        if options.json { out.json(&report(&outcomes, files)) } else { print(out, &outcomes, files) }
    })
}

fn check_one(loaded: Loaded, files: &mut FileCounts, gate: &mut Gate) -> PathResult {
    let Loaded { scenario, passed_over, skipped, .. } = &loaded;
    let checked = simulation::check(scenario);
    let unread_scripts = skipped.iter().filter(|file| file.is_script).count();
    files.compiled += checked.scripts - checked.failed;
    files.failed += checked.failed + unread_scripts;
    // A script in a language that no engine compiles must show in some count.
    let scripts = scenario.files.keys().filter(|path| FileRole::of(path) == FileRole::Script).count();
    let wanted = if scenario.entry.is_some() { 1 } else { scripts };
    files.passed_over += wanted.saturating_sub(checked.scripts) + passed_over + skipped.len() - unread_scripts;

    let unread = skipped.iter().map(|file| Problem {
        diagnostic: Diagnostic::new(file.severity, None, file.message.as_str()),
        file: Some(file.name.clone()),
    });
    let compiled = checked.diagnostics.into_iter().map(|diagnostic| Problem { diagnostic, file: None });
    let problems: Vec<_> = unread.chain(compiled).collect();
    let reported: Vec<_> = problems.iter().map(|problem| problem.reported(&checked.sources)).collect();
    gate.add(&loaded, reported.iter().filter_map(Seen::of));
    PathResult { home: loaded.home, sources: checked.sources, problems }
}

impl Problem {
    fn reported(&self, sources: &Sources) -> ReportDiagnostic {
        let diagnostic = ReportDiagnostic::new(&self.diagnostic, 1, sources);
        ReportDiagnostic { file: diagnostic.file.or(self.file.as_deref().map(Into::into)), ..diagnostic }
    }
}

fn problems(outcomes: &[PathResult]) -> impl Iterator<Item = &Problem> + Clone {
    outcomes.iter().flat_map(|outcome| &outcome.problems)
}

fn report(outcomes: &[PathResult], files: FileCounts) -> CheckReport {
    let mut diagnostics = Vec::new();
    for PathResult { home, sources, problems } in outcomes {
        for problem in problems {
            let diagnostic = problem.reported(sources);
            let path = diagnostic.file.as_ref().map(|file| home.locate(file));
            diagnostics.push(LocatedDiagnostic { diagnostic, path });
        }
    }
    CheckReport { version: VERSION, files, diagnostics }
}

fn print(out: &mut Printer, outcomes: &[PathResult], files: FileCounts) -> io::Result<()> {
    for PathResult { home, sources, problems } in outcomes {
        for Problem { diagnostic, .. } in problems {
            out.diagnostic(diagnostic, sources, |name| home.locate(name), None)?;
        }
    }
    let FileCounts { compiled, failed, passed_over } = files;
    let tally = tally(problems(outcomes).map(|problem| problem.diagnostic.severity));
    let (compiled, passed_over) = (counted(compiled, "script"), counted(passed_over, "other file"));
    out.line(&format!("{compiled} compiled, {failed} failed, {passed_over} passed over. {tally}."))
}
