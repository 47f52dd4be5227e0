//! A frame's waits, skips and loops in words.

use std::fmt::Write;

use ecow::{EcoString, eco_format};

use super::{Column, Detail, Stops, Work};
use tickscope_model::scenario::Freeze;
use tickscope_model::trace::zquest::{Change, Mode, Skip, Step, Timing, Wait};
use tickscope_zquest::pipeline::{POINTS, SUSPENDS};

/// How many scripts, and how many values, a screen reader hears of at one step.
const MOST_SPOKEN: usize = 4;

/// The call that a script stopped at, or how it ended.
pub fn stop(wait: Wait) -> EcoString {
    match wait {
        Wait::NotStarted { .. } => "yet to start".into(),
        Wait::Frames { left: ..=1, .. } => "Waitframe".into(),
        Wait::Frames { left, .. } => eco_format!("Waitframes, {left} left"),
        Wait::Draw { .. } => "Waitdraw".into(),
        Wait::Timing { point, or_later } => eco_format!("WaitTo {point}{}", if or_later { " or later" } else { "" }),
        Wait::Event => "WaitEvent".into(),
        Wait::Blocked => "RunFrozen".into(),
        Wait::Finished => "finished".into(),
        Wait::Failed => "failed".into(),
    }
}

/// Short enough for a row of the column.
pub fn reason(step: &Step, work: Work) -> Option<EcoString> {
    match (step.skipped_work, work) {
        (Some(skip), _) => Some(cause(skip)),
        (None, Work::Unmodelled) => Some("nothing to move".into()),
        (None, _) => None,
    }
}

fn cause(skip: Skip) -> EcoString {
    match skip {
        Skip::Frozen(Freeze::Message) => "message freeze".into(),
        Skip::Frozen(Freeze::Ffc) => "FFC freeze".into(),
        Skip::Frozen(_) => "screen freeze".into(),
        Skip::Suspended(index) => match SUSPENDS.iter().find(|(known, _)| *known == index) {
            Some((_, name)) => eco_format!("suspt{}", name.trim_start_matches("suspt")),
            None => eco_format!("Suspend[{index}]"),
        },
        Skip::Loop(Mode::Scrolling) => "scrolling".into(),
        Skip::Loop(Mode::Warping) => "warping".into(),
        Skip::Loop(_) => "RunFrozen".into(),
        Skip::ScrollPause => "pause before the scroll".into(),
        Skip::QuestRule => "quest rule".into(),
    }
}

/// What there is to say of a stop, or of the whole frame.
pub fn notes(stops: Stops<'_>, current: Option<u32>) -> Vec<EcoString> {
    let Some(stop) = current else { return about_loop(stops.frame.mode).into_iter().map(EcoString::from).collect() };
    let Some(step) = stops.step(stop) else {
        return vec!["Before frame 1, the start-up scripts run once. Generic scripts then begin.".into()];
    };
    let is_unmodelled =
        step.point.and_then(|point| POINTS.get(usize::from(point))).is_some_and(|point| !point.is_modelled);
    let work = match step.skipped_work {
        Some(Skip::QuestRule) => {
            Some("A quest rule decides whether itemdata scripts run here, and now they do not.".into())
        }
        Some(Skip::ScrollPause) => {
            Some("Scripts need qr_FIXSCRIPTSDURINGSCROLLING to run and draw in the pause before a scroll.".into())
        }
        Some(skip) => {
            let share = if step.is_partly_done { "Some of its" } else { "Its" };
            Some(eco_format!("{share} work is skipped: {}.", cause(skip)))
        }
        None => is_unmodelled.then(|| "The game has work here, but this world has nothing for it to move.".into()),
    };
    let timing = match step.timing {
        _ if step.point.is_none() => None,
        Timing::Fired => step.skipped_work.map(|_| "Its timing still fires."),
        Timing::Late => Some("Its timing fires late, just before the Waitdraw point."),
        Timing::Skipped => Some("Its timing does not fire."),
    };
    let rules = step.rules_matter.then_some("The two rule sets differ here.");
    work.into_iter().chain([timing, rules].into_iter().flatten().map(EcoString::from)).collect()
}

fn about_loop(mode: Mode) -> Option<&'static str> {
    match mode {
        Mode::Normal => None,
        Mode::Scrolling => Some("The screen is scrolling, in a loop of its own. No FFC, combo or sprite script runs."),
        Mode::Warping => Some("The Hero is warping. No timing fires, and scripts need qr_SCRIPTDRAWSINWARPS to run."),
        Mode::Frozen => Some("A generic script is running under RunFrozen. No timing fires and no other script runs."),
        Mode::Launch => Some("onLaunch is still running. Play begins once it ends."),
        Mode::Subscreen => {
            Some("The subscreen is open. No timing fires, and the scripts of play wait for it to close.")
        }
        Mode::Map => Some("The map is open. No timing fires and no other script runs."),
        Mode::Dying => Some("The Hero has died. No timing fires, and only onDeath runs."),
        Mode::F6Menu => Some("The F6 menu is open. No timing fires, and only onF6Menu runs."),
        Mode::Ending => Some("The game is won. No timing fires, and only onWin runs."),
        Mode::GameOver => Some("The game has exited, which stops its scripts and runs onExit. Start continues it."),
    }
}

pub fn spoken(column: &Column, detail: &Detail, changes: &[Change]) -> String {
    let mut text = String::new();
    match column.current.and_then(|current| column.rows.get(current as usize)) {
        Some(row) => {
            row.point.map(|point| write!(text, "Point {point}: "));
            write!(text, "{}.", row.label).ok();
        }
        None => {
            let skipped = column.rows.iter().filter(|row| row.work == Work::Skipped).count();
            let ran = column.rows.iter().filter(|row| row.scripts.iter().any(|script| script.has_run)).count();
            write!(text, "Scripts ran in {ran} of {} steps, with {skipped} skipped.", column.rows.len()).ok();
        }
    }
    for note in &detail.notes {
        write!(text, " {note}").ok();
    }
    for script in detail.scripts.iter().take(MOST_SPOKEN) {
        write!(text, " {} {} {}.", script.name, if script.has_run { "ran, then" } else { "waits:" }, script.stop).ok();
    }
    let unspoken = detail.scripts.len().saturating_sub(MOST_SPOKEN) as u32 + detail.unlisted;
    if unspoken > 0 {
        write!(text, " And {unspoken} more.").ok();
    }
    for change in changes.iter().take(MOST_SPOKEN) {
        change.value.map(|value| write!(text, " {} is now {value}.", change.name));
    }
    text
}
