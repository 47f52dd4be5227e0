//! `tickscope sweep`.

use std::io;

use serde::Serialize;
use tickscope::clock::{Nanos, to_seconds};
use tickscope::diagnostic::Diagnostic;
use tickscope::insight::sweep::{Axis, Breaks, Fault, OutputChange, Plan, Point, Results, Sweep, Verdict};
use tickscope::report::{Extent, ReportUnreached};
use tickscope::scenario::Scenario;
use tickscope_base::words::counted;

use crate::ci::{Gate, Seen};
use crate::denial::Denial;
use crate::load::load_to_run;
use crate::machines::{self, Setting};
use crate::output::{self, Printer};
use crate::{Status, SweepOptions};

/// Rises when a field changes its meaning or goes. Adding one does not raise it.
const VERSION: u32 = 1;

/// Times are in seconds.
#[derive(Serialize)]
struct SweepReport<'a> {
    version: u32,
    axis: &'static str,
    span: f64,
    breaks: Breaks,
    coverage: Extent,
    interrupted: bool,
    threshold: Option<f64>,
    answer: &'a str,
    output: Option<&'a str>,
    points: Vec<ReportPoint<'a>>,
    warnings: Vec<&'a str>,
}

#[derive(Serialize)]
struct ReportPoint<'a> {
    value: f64,
    frames: u32,
    lateness: f64,
    completion: Option<f64>,
    coverage: Extent,
    unreached: Vec<ReportUnreached>,
    faults: Vec<ReportFault<'a>>,
    output: Option<ReportOutput<'a>>,
}

#[derive(Serialize)]
struct ReportFault<'a> {
    kind: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    machine: Option<String>,
    file: Option<&'a str>,
    line: Option<u32>,
    frame: u32,
    message: &'a str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ReportOutput<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    machine: Option<String>,
    line: u32,
    text: Option<&'a str>,
    instead_of: Option<&'a str>,
}

pub fn sweep(options: &SweepOptions) -> Status {
    let loaded = match load_to_run(&options.path, &options.exclusions.compile()) {
        Ok(loaded) => loaded,
        Err(failure) => return output::refuse(&failure),
    };
    let mut gate = match Gate::opened(&options.ci, "sweep", &options.path, &loaded) {
        Ok(gate) => gate,
        Err(status) => return status,
    };
    let mut scenario = loaded.scenario.clone();
    scenario.frames = options.frames.unwrap_or(scenario.frames);
    let mut sweep = match plan(options, &mut scenario).and_then(|plan| Sweep::start(scenario, plan)) {
        Ok(sweep) => sweep,
        Err(reason) => return output::complain(&reason),
    };
    let is_interrupted = options.threads.search(&mut sweep, |sweep| counted(sweep.results().points.len(), "run"));
    let results = sweep.results();
    let verdict = results.verdict().unwrap_or_else(|| Verdict {
        breaks: Breaks::Unknown,
        threshold: None,
        sentence: "No run had ended, so nothing was tested.".into(),
        output: None,
    });
    let warnings: Vec<_> = loaded.skipped.iter().map(|file| file.message.as_str()).collect();

    let is_failure = |fault: &Fault| fault.is_error() || options.denial.denies(&fault.kind);
    let is_unseen = results.points.iter().any(|point| options.denial.refuses(point.coverage.extent));
    let faults = results.points.iter().flat_map(|point| point.faults.iter().map(|fault| (point.value, fault)));
    let seen = faults.map(|(value, fault)| Seen {
        rule: &fault.kind,
        fails: is_failure(fault),
        place: fault.place.clone(),
        message: &fault.message,
        advice: format!("A sweep of the {} first saw it at {value}.", results.plan.axis.noun()),
    });
    gate.add(&loaded, seen);
    gate.finish(Status::of_run(is_unseen || results.extent() == Extent::Nothing, is_interrupted), options.json, |out| {
        if options.json {
            return out.json(&report(results, &verdict, warnings, is_interrupted));
        }
        for warning in warnings {
            out.diagnostic(&Diagnostic::warning(None, warning), &Default::default(), str::to_owned, None)?;
        }
        print_table(out, results)?;
        let runs = counted(results.points.len(), "run");
        let ending = if is_interrupted { ", then it was interrupted" } else { "" };
        out.line(&format!("\n{runs} of up to {:.2} s each{ending}.", to_seconds(results.span)))?;
        [&verdict.sentence].into_iter().chain(&verdict.output).try_for_each(|text| out.with_margin("", text))?;
        if is_unseen { out.line(Denial::UNSEEN) } else { Ok(()) }
    })
}

/// Sets what holds for every run, and gives what is varied.
fn plan(options: &SweepOptions, scenario: &mut Scenario) -> Result<Plan, String> {
    let usual = |axis, plan: &Option<Plan>| plan.clone().unwrap_or_else(|| Plan::usual(axis));
    let given = [(Axis::Fps, &options.fps), (Axis::Load, &options.load), (Axis::Seed, &options.seed)];
    let mut plans: Vec<_> = given.iter().filter_map(|(axis, plan)| Some(usual(*axis, plan.as_ref()?))).collect();
    let mut fixed = Vec::new();
    for (axis, setting) in
        [(Axis::Clients, &options.clients), (Axis::Latency, &options.latency), (Axis::Join, &options.join)]
    {
        match setting {
            Some(Some(Setting::Fixed(value))) => fixed.push((axis, Some(*value))),
            Some(Some(Setting::Varied(plan))) => plans.push(plan.clone()),
            Some(None) => plans.push(Plan::usual(axis)),
            None => {}
        }
    }
    if let [one, other, ..] = &plans[..] {
        return Err(format!(
            "a sweep varies one thing, not both the {} and the {}",
            one.axis.noun(),
            other.axis.noun()
        ));
    }
    machines::apply(scenario, options.mode, &fixed)?;
    Ok(plans.pop().unwrap_or_else(|| Plan::usual(Axis::of(scenario.engine)[0])))
}

fn print_table(out: &mut Printer, results: &Results) -> io::Result<()> {
    let width = results
        .points
        .iter()
        .map(|point| point.value.to_string().len())
        .fold(results.plan.axis.heading().len().max(4), usize::max);
    let mut row = |[value, lateness, completion, output, faults]: [&str; 5]| {
        out.line(format!("{value:>width$}  {lateness:>9}  {completion:>10}  {output:<7}  {faults}").trim_end())
    };
    row([results.plan.axis.heading(), "Lateness", "Completion", "Output", "Findings"])?;
    let seconds = |time: Nanos| format!("{:.3} s", to_seconds(time));
    results.points.iter().try_for_each(|point| {
        let completion = point.completion.map_or("not done".into(), seconds);
        let output = if point.output.is_some() { "differs" } else { "same" };
        row([&point.value.to_string(), &seconds(point.lateness), &completion, output, &point.fault_kinds()])
    })
}

fn report<'a>(
    results: &'a Results,
    verdict: &'a Verdict,
    warnings: Vec<&'a str>,
    interrupted: bool,
) -> SweepReport<'a> {
    SweepReport {
        version: VERSION,
        axis: match results.plan.axis {
            Axis::Fps => "fps",
            Axis::Load => "load",
            Axis::Seed => "seed",
            Axis::Latency => "latency",
            Axis::Clients => "clients",
            Axis::Join => "join",
        },
        span: to_seconds(results.span),
        breaks: verdict.breaks,
        coverage: results.extent(),
        interrupted,
        threshold: verdict.threshold,
        answer: &verdict.sentence,
        output: verdict.output.as_deref(),
        points: results.points.iter().map(report_point).collect(),
        warnings,
    }
}

fn report_point(point: &Point) -> ReportPoint<'_> {
    let faults = point.faults.iter().map(|Fault { kind, place, machine, frame, message, .. }| ReportFault {
        kind,
        machine: machine.map(|name| name.to_string()),
        file: place.as_ref().map(|place| place.file.as_str()),
        line: place.as_ref().map(|place| place.line),
        frame: *frame,
        message,
    });
    ReportPoint {
        value: point.value,
        frames: point.frames,
        lateness: to_seconds(point.lateness),
        completion: point.completion.map(to_seconds),
        coverage: point.coverage.extent,
        unreached: point.coverage.unreached.iter().map(ReportUnreached::from).collect(),
        faults: faults.collect(),
        output: point.output.as_ref().map(|OutputChange { machine, line, text, instead_of }| ReportOutput {
            machine: machine.map(|name| name.to_string()),
            line: *line,
            text: text.as_deref(),
            instead_of: instead_of.as_deref(),
        }),
    }
}
