//! `tickscope run`.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use tickscope::clock::{MILLISECOND, to_seconds};
use tickscope::diagnostic::{Diagnostic, Severity};
use tickscope::insight::chrome_trace;
use tickscope::insight::findings::{self, Finding};
use tickscope::report::{self, Report, ReportDiagnostic};
use tickscope::report::{Ending, Run};
use tickscope::scenario::Engine;
use tickscope::trace::{LogEntry, TracedDiagnostic};

use crate::load::{LoadError, Loaded, load_to_run};
use crate::output::{self, Printer, counted, tally};
use crate::{RunOptions, Status};

const WIDEST_NAME_COLUMN: usize = 32;

pub fn run(options: &RunOptions) -> Status {
    let Loaded { mut scenario, home, passed_over, skipped } = match load_to_run(&options.path) {
        Ok(loaded) => loaded,
        Err(failure) => return output::refuse(&failure),
    };
    scenario.fps = options.fps.unwrap_or(scenario.fps);
    scenario.frames = options.frames.unwrap_or(scenario.frames);
    scenario.seed = options.seed.unwrap_or(scenario.seed);
    if options.load.is_some() && scenario.engine == Engine::Zquest {
        return output::complain("ZQuest has no scheduler, so it has no background load");
    }
    scenario.arma.background_load = options.load.unwrap_or(scenario.arma.background_load);

    let run = report::run(&scenario);
    if let Some(path) = &options.trace
        && let Err(error) = write_trace(&run, path)
    {
        return output::refuse(&LoadError::about(path, &format!("cannot be written: {error}")));
    }
    let found = findings::find(run.trace());
    let mut report = run.report_with(&found);
    let warnings: Vec<_> = skipped.iter().map(|file| Diagnostic::warning(None, file.message.as_str())).collect();
    report.diagnostics.splice(..0, warnings.iter().map(|warning| ReportDiagnostic::new(warning, 1, run.sources())));

    let is_denied = |kind: &str| options.deny.iter().any(|denied| denied == kind);
    let failed = report.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
        || report.findings.iter().any(|finding| is_denied(finding.kind));
    output::print(if failed { Status::ScriptErrors } else { Status::Clean }, |out| {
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
        print_summary(out, &run, &report, passed_over)
    })
}

fn write_trace(run: &Run, path: &Path) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    chrome_trace::write(run.trace(), run.sources(), &mut file)?;
    file.flush()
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
    if let Some(longest) = frames.iter().rev().max_by_key(|frame| frame.length) {
        let ending = match report.ended {
            Some(Ending::Idle) => "then nothing was left to run",
            Some(Ending::TraceFull) => "then the trace was full",
            Some(Ending::Frames) | None => "with more to run (raise --frames to see it)",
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
    } else if !run.trace().turns(0).is_empty() {
        out.line(&format!(
            "{} ran at start-up, then nothing was left to run.",
            counted(report.scripts as usize, "script")
        ))?;
    } else {
        out.line("Nothing ran.")?;
    }
    let tally = tally(report.diagnostics.iter().map(|diagnostic| diagnostic.severity));
    let tally = if report.findings.is_empty() {
        tally
    } else {
        format!("{tally}; {}", counted(report.findings.len(), "finding"))
    };
    match passed_over {
        0 => out.line(&format!("{tally}.")),
        _ => out.line(&format!("{tally}. Passed over {}.", counted(passed_over, "other file"))),
    }
}
