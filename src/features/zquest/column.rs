//! The column of steps, with each script where it ran and where it waits at the playhead.

use ecow::{EcoString, eco_format};

use super::{Column, Detail, Presence, Row, Stops, Work, unnumbered, words};
use crate::session::run::Run;
use tickscope_base::ScriptId;
use tickscope_base::source::Span;
use tickscope_model::trace::zquest::{Step, Timing, Wait};
use tickscope_zquest::pipeline::POINTS;

const GROUPS_IN_A_ROW: usize = 2;
const SCRIPTS_IN_DETAIL: usize = 60;

/// One script at one step.
#[derive(Clone, Copy)]
struct Visit<'a> {
    script: ScriptId,
    name: &'a EcoString,
    wait: Wait,
    span: Option<Span>,
    has_run: bool,
    returns: bool,
}

pub fn build(run: &Run, stops: Stops<'_>, current: Option<u32>) -> (Column, Detail) {
    let (visits, elsewhere) = visits(stops, current);
    let row = |(stop, visits): (u32, &Vec<Visit<'_>>)| {
        let (scripts, unlisted) = grouped(run, visits, GROUPS_IN_A_ROW);
        Row { scripts, unlisted, ..stops.step(stop).map_or_else(start_up_row, step_row) }
    };
    let rows: Vec<Row> = (0..).zip(&visits).map(row).collect();
    let here = current.and_then(|stop| visits.get(stop as usize)).map_or(&[][..], Vec::as_slice);
    let listed = here.iter().chain(elsewhere.iter().filter(|_| current.is_none()));
    let scripts: Vec<_> = listed.clone().take(SCRIPTS_IN_DETAIL).map(|visit| presence(run, visit)).collect();
    let notes = words::notes(stops, current);
    let detail = Detail { notes, unlisted: (listed.count() - scripts.len()) as u32, scripts };
    (Column { mode: stops.frame.mode, rows, current, is_sampled: false }, detail)
}

/// The scripts at each stop, and those that wait for none of them.
fn visits(stops: Stops<'_>, current: Option<u32>) -> (Vec<Vec<Visit<'_>>>, Vec<Visit<'_>>) {
    let passed = current.map_or(stops.count(), |stop| stop + 1);
    let mut visits = vec![Vec::new(); stops.count() as usize];
    let mut last_runs = rustc_hash::FxHashMap::default();
    for (stop, here) in (0..passed).zip(&mut visits) {
        for run in stops.runs(stop) {
            let (script, name, wait, span) = (run.script, &run.name, run.wait, run.span);
            last_runs.insert(script.0, (stop as usize, here.len()));
            here.push(Visit { script, name, wait, span, has_run: true, returns: false });
        }
    }
    let mut elsewhere = Vec::new();
    for instance in &stops.frame.scripts {
        let last_run = last_runs.get(&instance.script.0).copied();
        let (wait, span) = last_run.map_or((instance.wait, instance.span), |(stop, index)| {
            (visits[stop][index].wait, visits[stop][index].span)
        });
        if matches!(wait, Wait::Finished | Wait::Failed) {
            continue;
        }
        let visit = Visit { script: instance.script, name: &instance.name, wait, span, has_run: false, returns: false };
        let is_awaited = |stop: &u32| {
            awaited(wait).is_some_and(|point| stops.step(*stop).is_some_and(|step| step.point == Some(point)))
        };
        // The other loops run scripts in steps of their own, which no wait names.
        let will_run = |stop: &u32| stops.runs(*stop).iter().any(|run| run.script == instance.script);
        let mut ahead = passed..stops.count();
        let next = ahead.clone().find(is_awaited).filter(will_run).or_else(|| ahead.find(will_run));
        match next.or_else(|| (0..stops.count()).find(is_awaited)).map(|stop| stop as usize) {
            Some(stop) => match visits[stop].iter_mut().rfind(|ran| ran.script == instance.script) {
                Some(ran) => ran.returns = true,
                None => visits[stop].push(visit),
            },
            None => elsewhere.push(visit),
        }
    }
    (visits, elsewhere)
}

fn awaited(wait: Wait) -> Option<u8> {
    match wait {
        Wait::NotStarted { point } => point,
        Wait::Frames { point, .. } | Wait::Draw { point } | Wait::Timing { point, .. } => Some(point),
        Wait::Event | Wait::Blocked | Wait::Finished | Wait::Failed => None,
    }
}

/// Instances of one script that did the same are counted together.
fn grouped(run: &Run, visits: &[Visit<'_>], most: usize) -> (Vec<Presence>, u32) {
    let mut groups: Vec<(&Visit<'_>, Presence)> = Vec::new();
    let (kind, mut unlisted) = (|visit: &Visit<'_>| (visit.has_run, std::mem::discriminant(&visit.wait)), 0);
    for visit in visits {
        let is_alike = |(first, group): &(&Visit<'_>, Presence)| {
            group.family == run.family(visit.script) && kind(first) == kind(visit)
        };
        if let Some(index) = groups.iter().position(is_alike) {
            let (first, group) = &mut groups[index];
            group.count += 1;
            group.name = unnumbered(first.name);
            if matches!(visit.wait, Wait::Frames { .. }) && first.wait != visit.wait {
                group.stop = "Waitframes".into();
            }
        } else if groups.len() < most {
            groups.push((visit, Presence { location: None, ..presence(run, visit) }));
        } else {
            unlisted += 1;
        }
    }
    (groups.into_iter().map(|(_, group)| group).collect(), unlisted)
}

fn presence(run: &Run, visit: &Visit<'_>) -> Presence {
    Presence {
        script: visit.script,
        name: visit.name.clone(),
        family: run.family(visit.script),
        count: 1,
        has_run: visit.has_run,
        returns: visit.returns,
        stop: words::stop(visit.wait),
        location: run.locate(visit.span),
    }
}

fn step_row(step: &Step) -> Row {
    let point = step.point.and_then(|point| POINTS.get(usize::from(point)));
    let work = match step.skipped_work {
        Some(_) if step.is_partly_done => Work::Partial,
        Some(_) => Work::Skipped,
        None if point.is_some_and(|point| !point.is_modelled) => Work::Unmodelled,
        None => Work::Done,
    };
    Row {
        point: step.point,
        label: step.label.into(),
        constant: point.map(|point| eco_format!("SCR_TIMING_{}", point.name.trim_start_matches("SCR_TIMING_"))),
        is_waitdraw: point.is_some_and(|point| point.name.ends_with("WAITDRAW")),
        work,
        timing: step.timing,
        reason: words::reason(step, work),
        rules_matter: step.rules_matter,
        scripts: Vec::new(),
        unlisted: 0,
    }
}

fn start_up_row() -> Row {
    Row {
        point: None,
        label: "Start-up".into(),
        constant: Some("SCR_TIMING_INIT".into()),
        is_waitdraw: false,
        work: Work::Done,
        timing: Timing::Fired,
        reason: None,
        rules_matter: false,
        scripts: Vec::new(),
        unlisted: 0,
    }
}
