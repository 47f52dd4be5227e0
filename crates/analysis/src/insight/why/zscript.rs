//! ZQuest: why a script ran at the steps that it did, or not at all.

use super::sentence::Prose;
use super::timing_point::{Steps, tell_cause, tell_loop};
use super::{Evidence, Fact, Part, Question, Records, Replay, turns};
use tickscope_base::ScriptId;
use tickscope_base::source::Span;
use tickscope_model::scenario::{Freeze, QuestRule, Slot};
use tickscope_model::trace::zquest::{Instance, Mode, Run, Skip, Timing, Wait};
use tickscope_model::trace::{LogEntry, TurnEnd};
use tickscope_zquest::pipeline::POINTS;

/// How many of a script's runs in one frame are told.
const MOST_RUNS: usize = 3;

/// One run of a script, and the wait that it ended.
#[derive(Clone, Copy)]
struct Visit<'a> {
    step: usize,
    /// Among the step's runs.
    order: usize,
    run: &'a Run,
    after: Wait,
    after_span: Option<Span>,
}

fn visits<'a>(steps: Steps<'a>, instance: &Instance) -> Vec<Visit<'a>> {
    let (mut visits, mut after, mut after_span) = (Vec::new(), instance.wait, instance.span);
    for (step, runs) in steps.detail.steps.iter().map(|step| &step.runs).enumerate() {
        for (order, run) in runs.iter().enumerate().filter(|(_, run)| run.script == instance.script) {
            visits.push(Visit { step, order, run, after, after_span });
            (after, after_span) = (run.wait, run.span);
        }
    }
    visits
}

pub fn script(records: Records, question: Question, script: ScriptId, prose: &mut Prose) -> Result<(), Replay> {
    let (trace, now, steps) = (records.trace, question.frame, Steps::of(records, question.frame)?);
    let Some(instance) = steps.detail.scripts.iter().find(|it| it.script == script) else {
        absent(records, script, now, prose);
        return Ok(());
    };
    place(records, steps, instance.slot, prose);
    let visits = visits(steps, instance);
    if let Some(last) = visits.last() {
        // With too many to tell, the playhead chooses.
        let at = question.turn.map_or(0, |turn| turn.saturating_sub(u32::from(now == 1)) as usize);
        let first = visits.partition_point(|visit| visit.step < at).min(visits.len().saturating_sub(MOST_RUNS));
        let told = &visits[first..visits.len().min(first + MOST_RUNS)];
        told.iter().for_each(|visit| ran(records, steps, instance, *visit, prose));
        stopped(records, steps, told.last().unwrap_or(last).run, prose);
        return Ok(());
    }
    if turns::before(trace, script, now, usize::MAX).is_some_and(|last| last.is_last()) {
        absent(records, script, now, prose);
        return Ok(());
    }
    passed_over(records, steps, instance, prose);
    if let Some(last) = turns::before(trace, script, now, 0) {
        prose.say("It last ran {}.", &[Part::frame(Fact::StoppedIn, last.frame, None)]);
    }
    // Its next turn may be among those that the trace has dropped.
    let next = turns::from(trace, script, now).filter(|_| now + 1 >= trace.first_kept_frame());
    if let Some(next) = next.filter(|next| next.turn.end != TurnEnd::Terminated) {
        prose.say("It next runs {}.", &[Part::frame(Fact::RanIn, next.frame, None)]);
    }
    Ok(())
}

pub fn log_line(records: Records, entry: &LogEntry, prose: &mut Prose) -> Result<(), Replay> {
    if entry.frame == 0 {
        prose.say("Before the first frame, the start-up scripts run once and generic scripts then begin.", &[]);
        return Ok(());
    }
    let steps = Steps::of(records, entry.frame)?;
    let Some(instance) = steps.detail.scripts.iter().find(|it| it.script == entry.script) else { return Ok(()) };
    let earlier = records.trace.turns(entry.frame).iter().filter(|it| it.script == entry.script && it.start < entry.at);
    place(records, steps, instance.slot, prose);
    if let Some(visit) = visits(steps, instance).get(earlier.count()) {
        ran(records, steps, instance, *visit, prose);
        stopped(records, steps, visit.run, prose);
    }
    Ok(())
}

/// A script that has ended, or has yet to be created.
fn absent(records: Records, script: ScriptId, now: u32, prose: &mut Prose) {
    let created = records.trace.scripts()[script.0 as usize].created_frame;
    let Some(last) = turns::before(records.trace, script, now, usize::MAX) else {
        let text = if created > now { "It does not exist until {_}." } else { "It was created {}, and has ended." };
        return prose.say(text, &[Part::frame(Fact::CreatedIn, created, None)]);
    };
    let text = match last.turn.end {
        TurnEnd::Terminated => {
            "It was stopped {}: what carried it went, its script was replaced, the game exited, or the run was halted."
        }
        TurnEnd::Failed => "It failed {}{}, and does not run again.",
        _ => "It ended {}, and does not run again.",
    };
    prose.say(text, &[Part::frame(Fact::RanIn, last.frame, None), records.line(last.turn.span)]);
    if last.turn.end == TurnEnd::Failed {
        records.tell_error(last.turn, prose);
    } else if last.frame == 0 {
        prose.say("Start-up comes before the first frame, and any wait ends a start-up script but `onLaunch`.", &[]);
    }
}

/// The points that run a slot's scripts: the normal one, and that after `Waitdraw`.
fn points_of(records: Records, slot: Slot) -> (Option<u8>, Option<u8>) {
    let is_new_item = matches!(slot, Slot::PassiveItem | Slot::ItemAction)
        && !records.scenario.zquest.quest_rules.contains(&QuestRule::OldItemdataScriptTiming);
    let mut points = (0..).zip(&POINTS).filter(|(_, point)| point.slots.contains(&slot)).map(|(index, _)| index);
    let normal = points.nth(is_new_item.into());
    (normal, points.last())
}

/// What the slot is called, and how scripts of its type are ordered.
fn about(slot: Slot) -> (&'static str, &'static str) {
    const BY_LIST: &str = "sprites go in the order of their list";
    match slot {
        Slot::GlobalActive => ("The global script", ""),
        Slot::HeroActive => ("The Hero script", ""),
        Slot::DmapActive => ("A DMap script", ""),
        Slot::PassiveSubscreen => ("A passive subscreen script", ""),
        Slot::Screen | Slot::PreloadedScreen => ("A screen script", ""),
        Slot::Ffc => ("An FFC script", "screen scripts go first, then FFCs by ID"),
        Slot::Combo => ("A combo script", "combos go by layer, then by position"),
        Slot::PassiveItem => ("An item script", "items go by ID"),
        Slot::ItemAction => ("Once the Hero’s step has started it, an item’s action script", "items go by ID"),
        Slot::OnLaunch => ("The launch script", ""),
        Slot::ActiveSubscreen => ("An active subscreen script", ""),
        Slot::Subscreen => ("A subscreen script", ""),
        Slot::Map => ("A map script", ""),
        Slot::OnDeath => ("The Hero’s death script", ""),
        Slot::OnExit => ("The exit script", ""),
        Slot::OnSave => ("The save script", ""),
        Slot::OnF6Menu => ("The F6 menu’s script", ""),
        Slot::OnWin => ("The Hero’s win script", ""),
        Slot::Pickup => ("A pickup script", ""),
        Slot::ItemSprite => ("An item sprite script", BY_LIST),
        Slot::Npc => ("An enemy script", BY_LIST),
        Slot::EWeapon => ("An enemy weapon script", BY_LIST),
        Slot::LWeapon => ("A Hero weapon script", BY_LIST),
        Slot::Generic => ("A generic script", "generic scripts follow the step’s own work, and go by slot"),
        Slot::FrozenGeneric => ("A frozen generic script", ""),
        _ => ("A start-up script", ""),
    }
}

fn place(records: Records, steps: Steps, slot: Slot, prose: &mut Prose) {
    let kind = Part::words(about(slot).0);
    match points_of(records, slot) {
        (Some(normal), Some(resumed)) => {
            let parts = [kind, steps.point(normal), steps.point(resumed)];
            prose.say("{} has its place at {}, and after `Waitdraw` at {}.", &parts);
        }
        (Some(normal), None) => prose.say("{} runs once, within {}.", &[kind, steps.point(normal)]),
        _ if slot == Slot::Generic => prose.say("{} has no step of its own: it wakes at what it waits for.", &[kind]),
        _ if slot == Slot::FrozenGeneric => prose.say("{} runs alone, once a frame, until it ends.", &[kind]),
        _ if matches!(
            slot,
            Slot::OnLaunch
                | Slot::ActiveSubscreen
                | Slot::Subscreen
                | Slot::Map
                | Slot::OnDeath
                | Slot::OnF6Menu
                | Slot::OnWin
        ) =>
        {
            prose.say("{} runs in a loop of its own, while the game stands still.", &[kind]);
        }
        _ => prose.say("{} runs once, outside the frame’s steps.", &[kind]),
    }
}

fn ran(records: Records, steps: Steps, instance: &Instance, visit: Visit, prose: &mut Prose) {
    let (step, line) = (&steps.detail.steps[visit.step], records.line(visit.after_span));
    prose.say("It ran at {}", &[steps.step(visit.step)]);
    match visit.after {
        Wait::NotStarted { .. } => {
            let info = &records.trace.scripts()[instance.script.0 as usize];
            prose.add(
                ", for the first time since it was created {}",
                &[Part::frame(Fact::CreatedIn, info.created_frame, None)],
            );
            if let Some(parent) = info.parent {
                prose.add(" by {}", &[records.name(parent, info.created_frame)]);
            }
        }
        Wait::Draw { point } if step.point.is_some_and(|here| here != point) => {
            prose.add(", its normal step, which came before any step resumed its `Waitdraw`{}", &[line]);
        }
        Wait::Draw { .. } => prose.add(", resuming from its `Waitdraw`{}", &[line]),
        Wait::Frames { .. } if instance.slot == Slot::Generic => {
            prose.add(", where a generic script wakes from a frame’s wait like the one{}", &[line]);
        }
        Wait::Frames { .. } => prose.add(", as its wait for a new frame{} was over", &[line]),
        Wait::Timing { point, .. } if step.point == Some(point) => prose.add(", the timing of its `WaitTo`{}", &[line]),
        Wait::Timing { point, .. } => {
            prose.add(", as its `WaitTo`{} accepts any timing from {} on", &[line, steps.point(point)]);
        }
        Wait::Event => prose.add(", inside the step that threw an event for its `WaitEvent`{}", &[line]),
        Wait::Blocked => prose.add(", when its `RunFrozen`{} returned", &[line]),
        Wait::Finished | Wait::Failed => {}
    }
    prose.add(".", &[]);
    if visit.run.on_timing && step.timing == Timing::Late {
        prose.say("A screen freeze made that timing fire late, just before the Waitdraw point.", &[]);
    }
    if let Some(previous) = visit.order.checked_sub(1).map(|order| &step.runs[order]) {
        let count = Part::count(Fact::RanBefore, visit.order as u32, "run", steps.evidence(visit.step));
        let text =
            if visit.order == 1 { "It came after {} there, of {}" } else { "It came after {} there, the last of {}" };
        prose.say(text, &[count, records.name(previous.script, steps.number)]);
        let order = about(instance.slot).1;
        prose.add(if order.is_empty() || visit.after == Wait::Event { "." } else { ": {}." }, &[Part::words(order)]);
    }
}

fn stopped(records: Records, steps: Steps, run: &Run, prose: &mut Prose) {
    let line = records.line(run.span);
    let call = run.span.and_then(|span| records.sources.get(span.file).text.get(span.range())).unwrap_or_default();
    match run.wait {
        Wait::Frames { .. } if call.starts_with("Waitdraw") => {
            prose.say("It then called `Waitdraw` again{}, which in the same frame acts as `Waitframe`.", &[line]);
        }
        Wait::Frames { left: ..=1, .. } => prose.say("It then waits{} for the next frame.", &[line]),
        Wait::Frames { left, .. } => {
            let left = Part::count(Fact::FramesLeft, left, "frame", Evidence::at(steps.number, None));
            prose.say("It then waits{} for {}.", &[line, left]);
        }
        Wait::Draw { point } => prose.say("Its `Waitdraw`{} then waits for {}.", &[line, steps.point(point)]),
        Wait::Timing { point, .. } => prose.say("Its `WaitTo`{} then waits for {}.", &[line, steps.point(point)]),
        Wait::Event => prose.say("It then waits for an event{}.", &[line]),
        Wait::Blocked => prose.say("Its `RunFrozen`{} then blocks it until the frozen script ends.", &[line]),
        Wait::Finished | Wait::NotStarted { .. } => prose.say("It then ended.", &[]),
        Wait::Failed => {
            prose.say("It then failed{}.", &[line]);
            if let Some(last) = turns::before(records.trace, run.script, steps.number, usize::MAX) {
                records.tell_error(last.turn, prose);
            }
        }
    }
}

/// Why a live script did not run in the frame.
fn passed_over(records: Records, steps: Steps, instance: &Instance, prose: &mut Prose) {
    let (line, mode) = (records.line(instance.span), steps.detail.mode);
    prose.say("It did not run {}", &[Part::frame(Fact::Frame, steps.number, None)]);
    let awaited = match instance.wait {
        Wait::Event => return prose.add(": no event that it listens for came to its `WaitEvent`{}.", &[line]),
        Wait::Blocked => return prose.add(": its `RunFrozen`{} blocks it until the frozen script ends.", &[line]),
        Wait::NotStarted { point } => point,
        Wait::Frames { point, .. } | Wait::Draw { point } | Wait::Timing { point, .. } => Some(point),
        Wait::Finished | Wait::Failed => None,
    };
    let found = awaited.and_then(|point| steps.find(point));
    let is_generic = instance.slot == Slot::Generic;
    let skip = found.and_then(|(_, step)| match step.skipped_work? {
        skip if is_generic => (step.timing == Timing::Skipped).then_some(skip),
        Skip::Suspended(index) => suspension(records, steps, instance.slot, index),
        Skip::Loop(Mode::Scrolling) if instance.slot == Slot::PreloadedScreen => None,
        Skip::QuestRule => None,
        skip => Some(skip),
    });
    match (found, skip, instance.wait) {
        (Some((index, step)), Some(skip), _) => {
            let is_partial = skip == Skip::Frozen(Freeze::Message) && step.is_partly_done;
            let text = match (is_generic, is_partial) {
                (true, _) => ": the timing at {} did not fire",
                (_, true) => ": only exempt enemies are run at {}",
                _ => ": its work at {} was skipped",
            };
            prose.add(text, &[steps.step(index)]);
            tell_cause(records, steps.number, skip, prose);
        }
        (Some(_), _, Wait::Frames { left: left @ 2.., .. }) => {
            let left = Part::count(Fact::FramesLeft, left - 1, "frame", Evidence::at(steps.number, None));
            prose.add(": its `Waitframes`{} has {} to go.", &[line, left]);
        }
        (Some((index, _)), _, Wait::NotStarted { .. })
            if records.trace.scripts()[instance.script.0 as usize].created_frame == steps.number =>
        {
            prose.add(": it was created too late for {}.", &[steps.step(index)]);
        }
        _ => prose.add(".", &[]),
    }
    if skip.is_none() {
        tell_loop(mode, prose);
    }
}

/// A step keeps only its first reason to skip, which may be about another of its tasks.
fn suspension(records: Records, steps: Steps, slot: Slot, first: u8) -> Option<Skip> {
    let own = *POINTS[usize::from(points_of(records, slot).1?)].suspends.first()?;
    // These scripts run within their sprite's update, so pausing that pauses them.
    if first == own || matches!(slot, Slot::Npc | Slot::LWeapon) {
        return Some(Skip::Suspended(first));
    }
    steps.detail.suspended.contains(&own).then_some(Skip::Suspended(own))
}
