//! `tickscope run`.

use std::io;

use tickscope::clock::{MILLISECOND, to_seconds};
use tickscope::diagnostic::{Diagnostic, Severity};
use tickscope::insight::chrome_trace;
use tickscope::insight::findings::{self, Finding};
use tickscope::report::{Ending, Extent, Report, ReportDiagnostic, Run};
use tickscope::scenario::{Engine, Scenario};
use tickscope::trace::{LogEntry, TracedDiagnostic};

use crate::denial::Denial;
use crate::destination::Destination;
use crate::load::{Loaded, load_to_run};
use crate::output::{self, Printer, counted, tally};
use crate::progress::Progress;
use crate::{RunOptions, Status};

const WIDEST_NAME_COLUMN: usize = 32;

pub fn run(options: &RunOptions) -> Status {
    let mut loaded = match load_to_run(&options.path) {
        Ok(loaded) => loaded,
        Err(failure) => return output::refuse(&failure),
    };
    let scenario = &mut loaded.scenario;
    scenario.fps = options.fps.unwrap_or(scenario.fps);
    scenario.frames = options.frames.unwrap_or(scenario.frames);
    scenario.seed = options.seed.unwrap_or(scenario.seed);
    if options.load.is_some() && scenario.engine == Engine::Zquest {
        return output::complain("ZQuest has no scheduler, so it has no background load");
    }
    scenario.arma.background_load = options.load.unwrap_or(scenario.arma.background_load);

    let trace_file = match options.trace.as_ref().map(|path| Destination::open(path, &loaded)).transpose() {
        Ok(file) => file,
        Err(failure) => return output::refuse(&failure),
    };
    let Loaded { scenario, home, passed_over, skipped, .. } = loaded;

    let (run, is_interrupted) = simulate(&scenario);
    let written = trace_file.map(|file| file.write(|out| chrome_trace::write(run.trace(), run.sources(), out)));
    let found = findings::find(run.trace());
    let mut report = run.report_with(&found);
    report.ended.get_or_insert(Ending::Interrupted);
    let warnings: Vec<_> = skipped.iter().map(|file| Diagnostic::warning(None, file.message.as_str())).collect();
    report.diagnostics.splice(..0, warnings.iter().map(|warning| ReportDiagnostic::new(warning, 1, run.sources())));

    let is_denied = |kind: &str| options.denial.denies(kind);
    let is_unseen = options.denial.refuses(report.coverage);
    let failed = is_unseen
        || report.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
        || report.findings.iter().any(|finding| is_denied(finding.kind));
    let status = output::print(Status::of_run(failed, is_interrupted), |out| {
        if options.json {
            return out.json(&report);
        }
        // Console lines have names too, but are not on the disk.
        let locate = |name: &str| if scenario.files.contains_key(name) { home.locate(name) } else { name.into() };
        warnings.iter().try_for_each(|warning| out.diagnostic(warning, run.sources(), locate, None))?;
        print_events(out, &run, locate)?;
        for Finding { kind, span, message, .. } in found {
            let severity = if is_denied(kind.name()) { Severity::Error } else { Severity::Warning };
            let diagnostic = Diagnostic::new(severity, span, format!("[{}] {message}", kind.name()));
            out.diagnostic(&diagnostic.with_hint(kind.remedy()), run.sources(), locate, None)?;
        }
        print_summary(out, &run, &report, passed_over)?;
        if is_unseen { out.line(Denial::UNSEEN) } else { Ok(()) }
    });
    // A full disk is no reason to lose the report as well.
    written.and_then(Result::err).map_or(status, |failure| output::refuse(&failure))
}

/// Also says whether it was interrupted.
fn simulate(scenario: &Scenario) -> (Run, bool) {
    let (mut progress, mut run) = (Progress::start(), Run::start(scenario));
    while run.ending().is_none() && !progress.is_interrupted() {
        run.step();
        progress.report(|| format!("Frame {} of {}", run.trace().last_frame(), scenario.frames));
    }
    (run, progress.finish())
}

/// The log, with each diagnostic after the frame in which it first arose.
fn print_events(out: &mut Printer, run: &Run, locate: impl Fn(&str) -> String + Copy) -> io::Result<()> {
    let mut log = run.trace().log();
    let longest_name = log.iter().map(|entry| entry.name.chars().count()).max().unwrap_or(0);
    let widths = (run.trace().last_frame().to_string().len(), longest_name.min(WIDEST_NAME_COLUMN));
    for traced in run.trace().diagnostics() {
        let (earlier, later) = log.split_at(log.partition_point(|entry| entry.frame <= traced.first_frame));
        print_log(out, earlier, widths)?;
        out.diagnostic(&traced.diagnostic, run.sources(), locate, when(traced))?;
        log = later;
    }
    print_log(out, log, widths)
}

fn print_log(out: &mut Printer, log: &[LogEntry], (frame_width, name_width): (usize, usize)) -> io::Result<()> {
    for LogEntry { frame, game_time, name, text, .. } in log {
        let (time, name) = (to_seconds(*game_time), name.as_str());
        out.with_margin(&format!("frame {frame:>frame_width$}  {time:>7.3} s  {name:<name_width$}  "), text)?;
    }
    if log.is_empty() { Ok(()) } else { out.line("") }
}

fn when(traced: &TracedDiagnostic) -> Option<String> {
    match (traced.count, traced.first_frame) {
        (1, 0) => None,
        (count, 0) => Some(format!("{count} times, first at start-up")),
        (1, frame) => Some(format!("in frame {frame}")),
        (count, frame) => Some(format!("{count} times, first in frame {frame}")),
    }
}

fn print_summary(out: &mut Printer, run: &Run, report: &Report, passed_over: usize) -> io::Result<()> {
    let frames = &run.trace().frames()[1..];
    if report.coverage == Extent::Nothing {
        out.line("Nothing ran, so nothing was tested.")?;
    } else if let Some(longest) = frames.iter().rev().max_by_key(|frame| frame.length) {
        let ending = match report.ended {
            Some(Ending::Idle) => "then nothing was left to run",
            Some(Ending::TraceFull) => "then the trace was full",
            Some(Ending::Interrupted) | None => "then it was interrupted",
            Some(Ending::Frames) if report.coverage == Extent::Steady => "and what still runs is only repeating",
            Some(Ending::Frames) => "with more to run (raise --frames to see it)",
        };
        let (seconds, fps) = (report.real_time, frames.len() as f64 / report.real_time);
        let scripts = counted(report.scripts as usize, "script");
        out.line(&format!(
            "{scripts} ran for {} ({seconds:.2} s at {fps:.1} FPS), {ending}.",
            counted(frames.len(), "frame")
        ))?;
        if longest.length > longest.set_length {
            let length = longest.length as f64 / MILLISECOND as f64;
            out.line(&format!("Scripts held up the game: frame {} took {length:.1} ms.", longest.number))?;
        }
        let crowded = frames.iter().filter(|frame| frame.served < frame.queued).count();
        if crowded > 0 {
            out.line(&format!("In {} the budget ran out before every script had a turn.", counted(crowded, "frame")))?;
        }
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
