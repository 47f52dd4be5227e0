//! `tickscope hunt`.

use std::io::{self, Write};

use tickscope::diagnostic::Diagnostic;
use tickscope::insight::hunt::{Break, Hunt, Options, Step};
use tickscope::insight::sweep::{Axis, Fault};
use tickscope::report::HuntReport;
use tickscope::source::Place;
use tickscope_base::words::counted;

use crate::ci::{Gate, Seen};
use crate::destination::Destination;
use crate::load::load_to_run;
use crate::output::{self, Printer};
use crate::{HuntOptions, Status, machines};

/// The width of each of the two interleavings.
const COLUMN: usize = 62;

pub fn hunt(options: &HuntOptions) -> Status {
    let mut loaded = match load_to_run(&options.path, &options.exclusions.compile()) {
        Ok(loaded) => loaded,
        Err(failure) => return output::refuse(&failure),
    };
    let network = [(Axis::Clients, options.clients), (Axis::Join, options.join)];
    loaded.scenario.frames = options.frames.unwrap_or(loaded.scenario.frames);
    let plan = Options { runs: options.runs, seed: options.seed };
    let started = machines::apply(&mut loaded.scenario, options.mode, &network).and_then(|()| {
        if options.join.is_some() && options.frames.is_none() {
            machines::make_time_for_joiner(&mut loaded.scenario);
        }
        Hunt::start(loaded.scenario.clone(), plan)
    });
    let mut hunt = match started {
        Ok(hunt) => hunt,
        Err(reason) => return output::complain(&reason),
    };
    let destination = match options.save.as_ref().map(|path| Destination::open(path, &loaded)).transpose() {
        Ok(file) => file,
        Err(failure) => return output::refuse(&failure),
    };
    let mut gate = match Gate::opened(&options.ci, "hunt", &options.path, &loaded) {
        Ok(gate) => gate,
        Err(status) => return status,
    };
    let is_interrupted = options.threads.search(&mut hunt, |hunt| {
        let results = hunt.results();
        format!("{}, {}", counted(results.covered.runs as usize, "schedule"), counted(results.breaks.len(), "break"))
    });
    let results = hunt.results();
    let saved = destination
        .zip(results.breaks.first())
        .map(|(file, first)| file.write(|out| writeln!(out, "{}", first.witness(&loaded.scenario).to_json())));

    gate.add(&loaded, results.breaks.iter().flat_map(seen_in));
    let status = gate.finish(Status::of_run(results.is_empty(), is_interrupted), options.json, |out| {
        if options.json {
            return out.json(&HuntReport::from(&results));
        }
        for file in &loaded.skipped {
            out.diagnostic(
                &Diagnostic::warning(None, file.message.as_str()),
                &Default::default(),
                str::to_owned,
                None,
            )?;
        }
        results.breaks.iter().try_for_each(|found| print_break(out, found))?;
        out.line(&results.headline())?;
        results.coverage().iter().try_for_each(|sentence| out.with_margin("", sentence))?;
        match (&options.save, &saved) {
            (Some(path), Some(Ok(()))) => out.line(&format!("`tickscope run {}` replays the first.", path.display())),
            (None, _) if !results.breaks.is_empty() => {
                out.line("--save FILE writes the first as a scenario, which `run` replays.")
            }
            _ => Ok(()),
        }
    });
    saved.and_then(Result::err).map_or(status, |failure| output::refuse(&failure))
}

fn seen_in(found: &Break) -> impl Iterator<Item = Seen<'_>> {
    let sentences = found.changes.iter().chain([&found.explanation, &found.remedy]);
    let advice = sentences.map(|sentence| sentence.as_str()).collect::<Vec<_>>().join("\n");
    [&found.fault].into_iter().chain(&found.also).map(move |Fault { kind, place, message, .. }| Seen {
        rule: kind,
        fails: true,
        place: place.clone(),
        message,
        advice: advice.clone(),
    })
}

fn print_break(out: &mut Printer, found: &Break) -> io::Result<()> {
    out.with_margin("", &fault_line(&found.fault))?;
    found.also.iter().try_for_each(|fault| out.with_margin("  also ", &fault_line(fault)))?;
    out.line("")?;
    found.changes.iter().chain([&found.explanation]).try_for_each(|sentence| out.with_margin("  ", sentence))?;
    let [good, bad] =
        [("When it works", &found.good), ("When it breaks", &found.bad)].map(|(title, steps)| column(title, steps));
    if !bad.is_empty() {
        out.line("")?;
    }
    for row in 0..good.len().max(bad.len()) {
        let [left, right] = [&good, &bad].map(|lines| lines.get(row).map_or("", String::as_str));
        let width = if good.is_empty() { 0 } else { COLUMN + 2 };
        out.with_margin("  ", format!("{left:width$}{right}").trim_end())?;
    }
    out.line("")?;
    out.with_margin("  help: ", &found.remedy)?;
    out.line("")
}

fn fault_line(Fault { kind, place, machine, message, .. }: &Fault) -> String {
    let at = place.as_ref().map(|place| format!(" at {}", short(place))).unwrap_or_default();
    format!("{kind}{at}{}: {message}", machine.map(|name| format!(" on {name}")).unwrap_or_default())
}

fn short(place: &Place) -> String {
    format!("{}:{}", place.file, place.line)
}

fn column(title: &str, steps: &[Step]) -> Vec<String> {
    let mut lines: Vec<_> = steps.first().map(|_| title.to_owned()).into_iter().collect();
    let line = |step: &Step| step.place.as_ref().map(|place| (short(place), step.code.clone()));
    for (number, step) in (1..).zip(steps) {
        let resumes = if step.is_after_cut { "resumes and " } else { "" };
        lines.push(format!("{number}. {} {resumes}{}", step.who, step.action));
        // Steps on one line share its text, which follows the last of them.
        if let Some((place, code)) = line(step).filter(|own| steps.get(number).and_then(line).as_ref() != Some(own)) {
            lines.extend([format!("   {place}"), format!("   | {code}")]);
        }
    }
    // A tab would push the right column out of line.
    let layout = textwrap::Options::new(COLUMN).subsequent_indent("   ");
    let wrapped = |line: &String| textwrap::fill(&line.replace(char::is_control, " "), &layout);
    lines.iter().flat_map(|line| wrapped(line).lines().map(String::from).collect::<Vec<_>>()).collect()
}
