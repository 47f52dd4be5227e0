//! `tickscope run`.

use std::io;

use tickscope::clock::MILLISECOND;
use tickscope::diagnostic::{Diagnostic, Severity};
use tickscope::insight::chrome_trace;
use tickscope::insight::findings::{self, Finding};
use tickscope::insight::overview::is_offered;
use tickscope::report::{Ending, Extent, Report, ReportDiagnostic, Run};
use tickscope::scenario::Scenario;
use tickscope::source::Place;
use tickscope::trace::Trace;
use tickscope::trace::network::MachineId;
use tickscope_base::words::counted;

use crate::ci::{Gate, Seen};
use crate::denial::Denial;
use crate::destination::Destination;
use crate::events::{self, on};
use crate::load::Loaded;
use crate::notes::FoldedNotes;
use crate::output::{self, Printer, tally};
use crate::progress::Progress;
use crate::{RunOptions, Status, overview};

pub fn run(options: &RunOptions) -> Status {
    let loaded = match options.settings.load(&options.path, &options.exclusions) {
        Ok(loaded) => loaded,
        Err(status) => return status,
    };
    let mut gate = match Gate::opened(&options.ci, "run", &options.path, &loaded) {
        Ok(gate) => gate,
        Err(status) => return status,
    };

    let trace_file = match options.trace.as_ref().map(|path| Destination::open(path, &loaded)).transpose() {
        Ok(file) => file,
        Err(failure) => return output::refuse(&failure),
    };
    let Loaded { scenario, home, passed_over, skipped } = &loaded;

    let (run, is_interrupted) = simulate(scenario);
    let has_overview = options.overview || is_offered(scenario.files.len());
    let overviews = if has_overview && (!options.json || trace_file.is_some()) { run.overviews() } else { Vec::new() };
    let written =
        trace_file.map(|file| file.write(|out| chrome_trace::write(run.trace(), run.sources(), &overviews, out)));
    let found = findings::find(run.trace());
    let mut report = run.report_with(&found);
    report.ended.get_or_insert(Ending::Interrupted);
    let warnings: Vec<_> =
        skipped.iter().map(|file| Diagnostic::new(file.severity, None, file.message.as_str())).collect();
    report.diagnostics.splice(..0, warnings.iter().map(|warning| ReportDiagnostic::new(warning, 1, run.sources())));

    let is_denied = |kind: &str| options.denial.denies(kind);
    let is_unseen = options.denial.refuses(report.coverage);
    let findings = report.findings.iter().map(|finding| Seen {
        rule: finding.kind,
        fails: is_denied(finding.kind),
        place: Some(Place { file: finding.file.clone(), line: finding.line, column: finding.column }),
        message: &finding.message,
        advice: finding.remedy.into(),
    });
    gate.add(&loaded, report.diagnostics.iter().filter_map(Seen::of).chain(findings));
    // No baseline excuses a run that tested nothing.
    let status = Status::of_run(is_unseen || report.coverage == Extent::Nothing, is_interrupted);
    let status = gate.finish(status, options.json, |out| {
        if options.json {
            return out.json(&report);
        }
        // Console lines have names too, but are not on the disk.
        let locate = |name: &str| if scenario.files.contains_key(name) { home.locate(name) } else { name.into() };
        warnings.iter().try_for_each(|warning| out.diagnostic(warning, run.sources(), locate, None))?;
        let notes = FoldedNotes::of(&run, options.notes);
        events::print(out, &run, &notes, locate)?;
        for Finding { kind, machine, span, message, remedy, .. } in found {
            let severity = if is_denied(kind.name()) { Severity::Error } else { Severity::Warning };
            let diagnostic = Diagnostic::new(severity, span, format!("[{}] {message}", kind.name()));
            out.diagnostic(&diagnostic.with_hint(remedy), run.sources(), locate, on(run.trace(), machine))?;
        }
        notes.print(out, locate)?;
        overview::print(out, &run, &overviews, options.overview)?;
        print_summary(out, &run, &report, *passed_over)?;
        if is_unseen { out.line(Denial::UNSEEN) } else { Ok(()) }
    });
    // A full disk is no reason to lose the report as well.
    written.and_then(Result::err).map_or(status, |failure| output::refuse(&failure))
}

/// Also says whether it was interrupted.
pub fn simulate(scenario: &Scenario) -> (Run, bool) {
    let (mut progress, mut run) = (Progress::start(), Run::start(scenario));
    while run.ending().is_none() && !progress.is_interrupted() {
        run.step();
        progress.report(|| format!("Frame {} of {}", run.trace().last_frame(), scenario.frames));
    }
    (run, progress.finish())
}

fn print_summary(out: &mut Printer, run: &Run, report: &Report, passed_over: usize) -> io::Result<()> {
    let frames = &run.trace().frames()[1..];
    if report.coverage == Extent::Nothing {
        out.line("Nothing ran, so nothing was tested.")?;
    } else if !frames.is_empty() {
        let ending = match report.ended {
            Some(Ending::Idle) => "then nothing was left to run",
            Some(Ending::TraceFull) => "then the trace was full",
            Some(Ending::Interrupted) | None => "then it was interrupted",
            Some(Ending::Frames) if report.coverage == Extent::Steady => "and what still runs is only repeating",
            Some(Ending::Frames) => "with more to run (raise --frames to see it)",
        };
        let (seconds, fps) = (report.real_time, frames.len() as f64 / report.real_time);
        let scripts = counted(report.scripts as usize, "script");
        let machines = run.trace().machines().count();
        let spread = if machines > 1 { format!(" on {machines} machines") } else { String::new() };
        out.line(&format!(
            "{scripts} ran{spread} for {} ({seconds:.2} s at {fps:.1} FPS), {ending}.",
            counted(frames.len(), "frame")
        ))?;
        print_early_ends(out, run.trace())?;
        print_strain(out, run.trace())?;
    } else if report.coverage == Extent::Complete {
        out.line(&format!(
            "{} ran at start-up, then nothing was left to run.",
            counted(report.scripts as usize, "script")
        ))?;
    }
    let unreached = run.coverage().unreached;
    if !unreached.is_empty() {
        out.line("The run ended before the scripts did, so what comes later was not tested:")?;
        unreached.iter().try_for_each(|unreached| out.with_margin("  ", &unreached.to_string()))?;
    }
    let tally = tally(report.diagnostics.iter().map(|diagnostic| diagnostic.severity));
    let tally = if report.findings.is_empty() {
        tally
    } else {
        format!("{tally}; {}", counted(report.findings.len(), "finding"))
    };
    let tally = if report.ended == Some(Ending::Idle) { tally } else { format!("{tally} so far") };
    match passed_over {
        0 => out.line(&format!("{tally}.")),
        _ => out.line(&format!("{tally}. Passed over {}.", counted(passed_over, "other file"))),
    }
}

/// The machines that dropped out of a run that went on, as one does whose player a script has kicked.
fn print_early_ends(out: &mut Printer, trace: &Trace) -> io::Result<()> {
    for (machine, own) in trace.machines().filter(|(machine, _)| *machine != MachineId::SERVER) {
        if let Some((frame, on)) = own.frames().iter().find(|frame| frame.mission_ended).zip(on(trace, machine)) {
            out.line(&format!("The mission ended {on} in frame {}, and nothing ran there after it.", frame.number))?;
        }
    }
    Ok(())
}

/// Where each machine had more script work than its frames had room for.
fn print_strain(out: &mut Printer, trace: &Trace) -> io::Result<()> {
    for (machine, own) in trace.machines() {
        let (frames, on) = (&own.frames()[1..], on(trace, machine).map(|on| format!(" {on}")).unwrap_or_default());
        if let Some(longest) =
            frames.iter().rev().max_by_key(|frame| frame.length).filter(|it| it.length > it.set_length)
        {
            let length = longest.length as f64 / MILLISECOND as f64;
            out.line(&format!("Scripts held up the game{on}: frame {} took {length:.1} ms.", longest.number))?;
        }
        let crowded = frames.iter().filter(|frame| frame.served < frame.queued).count();
        if crowded > 0 {
            out.line(&format!(
                "In {}{on} the budget ran out before every script had a turn.",
                counted(crowded, "frame")
            ))?;
        }
    }
    Ok(())
}
