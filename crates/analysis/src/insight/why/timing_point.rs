//! ZQuest: what a timing point does and did, and a frame as a whole.

use ecow::eco_format;

use super::sentence::Prose;
use super::{Evidence, Fact, Part, Records, Replay, Subject};
use tickscope_model::scenario::{ActionKind, Freeze};
use tickscope_model::trace::zquest::{Mode, Run, Skip, Step, Timing, ZquestFrame};
use tickscope_zquest::pipeline::{POINTS, SUSPENDS};

/// How many scripts or values a sentence names.
const MOST_NAMED: usize = 3;

/// A frame with its detail.
#[derive(Clone, Copy)]
pub struct Steps<'a> {
    pub number: u32,
    pub detail: &'a ZquestFrame,
}

impl<'a> Steps<'a> {
    pub fn of(records: Records<'a>, number: u32) -> Result<Self, Replay> {
        Ok(Self { number, detail: records.zquest(number)? })
    }

    pub fn find(self, point: u8) -> Option<(usize, &'a Step)> {
        self.detail.steps.iter().enumerate().rfind(|(_, step)| step.point == Some(point))
    }

    /// In the first frame, the playhead has start-up before the steps.
    pub fn evidence(self, step: usize) -> Evidence {
        Evidence::at(self.number, Some(step as u32 + u32::from(self.number == 1)))
    }

    /// Such as "point 12", which leads to that step.
    pub fn point(self, point: u8) -> Part {
        let elsewhere = Evidence::Subject { subject: Subject::Point(point), frame: self.number };
        let evidence = self.find(point).map_or(elsewhere, |(step, _)| self.evidence(step));
        Part::new(Fact::Point, point.into(), eco_format!("point {point}"), evidence)
    }

    /// A step by its point, or by its label in a loop that has no points.
    pub fn step(self, index: usize) -> Part {
        let step = &self.detail.steps[index];
        let part = match step.point {
            Some(point) => self.point(point),
            None => Part::quote(&eco_format!("the step “{}”", step.label)),
        };
        Part { evidence: Some(self.evidence(index)), ..part }
    }
}

pub fn point(records: Records, frame: u32, point: u8, prose: &mut Prose) -> Result<(), Replay> {
    let (steps, row) = (Steps::of(records, frame)?, &POINTS[usize::from(point)]);
    let constant = Part::code(&eco_format!("SCR_TIMING_{}", row.name));
    prose
        .say("The step at {} is “{}”, and {} fires after it.", &[steps.point(point), Part::quote(row.label), constant]);
    let when = [Part::frame(Fact::Frame, frame, None)];
    let Some((index, step)) = steps.find(point) else {
        prose.say("It was not reached {}.", &when);
        tell_loop(steps.detail.mode, prose);
        return Ok(());
    };
    if let Some(skip) = step.skipped_work {
        prose.say(
            if step.is_partly_done { "Some of its work was skipped {}" } else { "Its work was skipped {}" },
            &when,
        );
        tell_cause(records, frame, skip, prose);
    } else if !row.is_modelled {
        prose.say("The game has work here, but this world has nothing for it to move.", &[]);
    }
    let evidence = steps.evidence(index);
    if step.runs.is_empty() {
        prose.say("No script ran here {}.", &when);
    } else if let [only] = &step.runs[..] {
        prose.say("{} ran here {}.", &[records.name(only.script, frame), when[0].clone()]);
    } else {
        let count = Part::count(Fact::Runs, step.runs.len() as u32, "time", evidence);
        prose.say("Scripts ran {} here {}", &[count, when[0].clone()]);
        name_runs(records, frame, &step.runs, prose);
    }
    if !step.changes.is_empty() {
        prose.say("It made {}", &[Part::count(Fact::Changes, step.changes.len() as u32, "change", evidence)]);
        for (index, change) in step.changes.iter().take(MOST_NAMED).enumerate() {
            let opening = if step.changes.len() > MOST_NAMED { ", among them " } else { ": " };
            prose.add(if index == 0 { opening } else { ", " }, &[]);
            let value = change.value.map_or("gone".into(), |value| eco_format!("= {value}"));
            let by = change.by.map_or(Part::words("the engine"), |script| records.name(script, frame));
            prose.add(
                "{} by {}",
                &[Part { evidence: Some(evidence), ..Part::code(&eco_format!("{} {value}", change.name)) }, by],
            );
        }
        prose.add(".", &[]);
    }
    let timing = match step.timing {
        Timing::Fired if step.runs.iter().any(|run| run.on_timing) => {
            "Its timing fired, and woke the generic scripts that waited for it."
        }
        Timing::Fired if step.skipped_work.is_some() => "Its timing still fired.",
        Timing::Fired => "Its timing fired, and woke no generic script.",
        Timing::Late => "Its timing fired late, with the other missed ones, just before the Waitdraw point.",
        Timing::Skipped => "Its timing did not fire, so a `WaitTo` for it goes on waiting.",
    };
    prose.say(timing, &[]);
    if step.rules_matter {
        prose.say("The manual and the engine’s code differ here, so the choice of rules matters.", &[]);
    }
    Ok(())
}

fn name_runs(records: Records, frame: u32, runs: &[Run], prose: &mut Prose) {
    for (index, run) in runs.iter().take(MOST_NAMED).enumerate() {
        prose.add(if index == 0 { ": {}" } else { ", then {}" }, &[records.name(run.script, frame)]);
    }
    prose.add(if runs.len() > MOST_NAMED { ", and so on." } else { "." }, &[]);
}

/// Ends a sentence with the reason for a skip, and the action that brought it about.
pub fn tell_cause(records: Records, frame: u32, skip: Skip, prose: &mut Prose) {
    let cause = match skip {
        Skip::Frozen(Freeze::Message) => ", because a message is freezing the action",
        Skip::Frozen(Freeze::Ffc) => ", because FFCs are frozen",
        Skip::Frozen(_) => ", because the screen is frozen",
        Skip::Suspended(_) => ", because {} is set",
        Skip::Loop(Mode::Scrolling) => ", because the scrolling loop leaves it out",
        Skip::Loop(Mode::Warping) => ", because the warping loop leaves it out",
        Skip::Loop(_) => ", because it had been done before `RunFrozen` interrupted the frame",
        Skip::ScrollPause => {
            ", because scripts need `qr_FIXSCRIPTSDURINGSCROLLING` to run in the pause before a scroll"
        }
        Skip::QuestRule => ", because `qr_OLD_ITEMDATA_SCRIPT_TIMING` as set puts item scripts at their other step",
    };
    let name = SUSPENDS.iter().find(|(index, _)| skip == Skip::Suspended(*index)).map_or("…", |(_, name)| name);
    prose.add(cause, &[Part::code(&eco_format!("Game->Suspend[{name}]"))]);
    let mut earlier = records.scenario.actions.iter().rev().filter(|action| action.frame <= frame);
    let latest = earlier.find_map(|action| match (&action.kind, skip) {
        (ActionKind::Freeze(set), Skip::Frozen(freeze)) => Some((action.frame, *set == freeze)),
        (ActionKind::Suspend { index, on }, Skip::Suspended(set)) if *index == set => Some((action.frame, *on)),
        _ => None,
    });
    if let Some((frame, true)) = latest {
        prose.add(", by an action {}", &[Part::frame(Fact::SetIn, frame, None)]);
    }
    prose.add(".", &[]);
}

pub fn tell_loop(mode: Mode, prose: &mut Prose) {
    let text = match mode {
        Mode::Normal => return,
        Mode::Scrolling => "The screen is scrolling, in a loop that runs no FFC, combo or sprite script.",
        Mode::Warping => {
            "The Hero is warping, in a loop that fires no timing. With `qr_SCRIPTDRAWSINWARPS` it runs global, item, \
             Hero, DMap and preloaded screen scripts, and without it none."
        }
        Mode::Frozen => "A generic script is running under `RunFrozen`, so no timing fires and no other script runs.",
        Mode::Launch => "`onLaunch` has yet to end, so no timing fires and no other script runs.",
        Mode::Subscreen => {
            "The subscreen is open, in a loop that fires no timing. Beside its own script, only the DMap and passive \
             subscreen scripts can run, each by a quest rule."
        }
        Mode::Map => "The map is open, so no timing fires and only its script runs.",
        Mode::Dying => "The Hero has died, so no timing fires and only `onDeath` runs.",
        Mode::F6Menu => "The F6 menu is open, so no timing fires and only `onF6Menu` runs.",
        Mode::Ending => "The game is won, so no timing fires and only `onWin` runs.",
        Mode::GameOver => "The game has exited. That stops its scripts and runs `onExit` once.",
    };
    prose.say(text, &[]);
}

pub fn frame(records: Records, number: u32, prose: &mut Prose) -> Result<(), Replay> {
    let steps = Steps::of(records, number)?;
    let all = || steps.detail.steps.iter().enumerate();
    let runs = || all().flat_map(|(index, step)| step.runs.iter().map(move |run| (index, run)));
    let frame = Part::frame(Fact::Frame, number, None);
    let who = |(index, run): (usize, &Run)| [records.name(run.script, number), steps.step(index)];
    if let Some(first) = runs().next() {
        let count = runs().count() as u32;
        prose.say("Scripts ran {} {}", &[Part::count(Fact::Runs, count, "time", Evidence::at(number, None)), frame]);
        prose.add(if count > 1 { ": first {} at {}" } else { ": {} at {}" }, &who(first));
        if let Some(last) = runs().skip(1).last() {
            prose.add(", and last {} at {}", &who(last));
        }
        prose.add(".", &[]);
    } else {
        prose.say("No script ran {}.", &[frame]);
    }
    tell_loop(steps.detail.mode, prose);
    let is_unusual = |skip: &Skip| matches!(skip, Skip::Frozen(_) | Skip::Suspended(_));
    if let Some((index, skip)) = all().find_map(|(index, step)| Some((index, step.skipped_work.filter(is_unusual)?))) {
        prose.say("Work was skipped, first at {}", &[steps.step(index)]);
        tell_cause(records, number, skip, prose);
    }
    Ok(())
}
