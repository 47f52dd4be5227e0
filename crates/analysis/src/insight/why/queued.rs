//! A scheduled script from one turn to the next: why it stopped, when it could go on, and what kept it.

use super::arma::{place_of, slowdown};
use super::sentence::Prose;
use super::turns::{self, Found};
use super::{Evidence, Fact, Part, Records, Replay, blame};
use tickscope_arma::fsm::Definition;
use tickscope_base::ScriptId;
use tickscope_base::clock::Nanos;
use tickscope_model::trace::arma::ScriptState;
use tickscope_model::trace::{Clock, FrameSummary, ScriptKind, Sleep, TurnEnd};

/// Explains the wait that `turn` ends. Without a turn, the script is still waiting where the trace ends.
pub fn explain(
    records: Records,
    script: ScriptId,
    turn: Option<Found>,
    now: u32,
    prose: &mut Prose,
) -> Result<(), Replay> {
    let trace = records.trace;
    let previous = turn.map_or_else(|| turns::before(trace, script, now, usize::MAX), |turn| turn.previous(trace));
    let sleep = previous.and_then(|it| if let TurnEnd::Slept(sleep) = it.turn.end { Some(sleep) } else { None });
    let ready = match previous {
        Some(previous) => {
            stopped(records, previous, prose)?;
            Some(previous.frame + 1)
        }
        None if trace.scripts()[script.0 as usize].created_frame < trace.first_kept_frame() => {
            prose.say("Its earlier turns were dropped from the trace, to save memory.", &[]);
            if turn.is_none() {
                return without_turns(records, script, now, prose);
            }
            None
        }
        None => Some(started(records, script, prose)?),
    };
    let due = ready.map(|ready| ready.max(sleep.map_or(0, |sleep| due_frame(records, sleep, turn))));
    let last = turn.map_or(trace.last_frame(), |turn| turn.frame);
    if let Some(due) = due.filter(|due| *due <= last) {
        if let Some((sleep, previous)) = sleep.zip(previous) {
            slept(records, sleep, previous, due, turn, prose)?;
        }
        if turn.is_none_or(|turn| turn.frame > due) {
            held_up(records, script, due, sleep.is_some(), turn, prose)?;
        }
    }
    let Some(turn) = turn else {
        let is_asleep = sleep.is_some() && due.is_some_and(|due| due > last);
        let state = Part::words(if is_asleep { "It is not yet due" } else { "It has yet to run" });
        prose.say("{} {}, which is as far as the run has gone.", &[state, Part::frame(Fact::Frame, last, None)]);
        return Ok(());
    };
    ran(records, turn, sleep, due, now, prose)?;
    ended(records, turn, now, prose)
}

/// A script with no turn left in the trace has either ended or waited ever since.
fn without_turns(records: Records, script: ScriptId, now: u32, prose: &mut Prose) -> Result<(), Replay> {
    let is_alive = records.arma(now)?.queue.iter().any(|row| row.script == script);
    let kept = Part::frame(Fact::Frame, records.trace.first_kept_frame(), None);
    prose.say(if is_alive { "It has not run since before {_}." } else { "It ended before {_}." }, &[kept]);
    Ok(())
}

/// Gives the first frame whose queue held it.
fn started(records: Records, script: ScriptId, prose: &mut Prose) -> Result<u32, Replay> {
    let info = &records.trace.scripts()[script.0 as usize];
    let (created, line) = (info.created_frame, records.line(info.origin));
    let frame = Part::frame(Fact::CreatedIn, created, None);
    match info.parent {
        Some(parent) => prose.say("{} started it {}{}.", &[records.name(parent, created), frame, line]),
        None => prose.say("The game queued it {}.", &[frame]),
    }
    if created == 0 {
        return Ok(1);
    }
    let was_in_time = records.arma(created)?.queue.iter().any(|row| row.script == script);
    if !was_in_time {
        prose.say("That frame’s queue had already been sorted, so it had to wait for the next.", &[]);
    }
    Ok(created + u32::from(!was_in_time))
}

fn stopped(records: Records, found: Found, prose: &mut Prose) -> Result<(), Replay> {
    let (place, detail) = (place_of(records, found)?, records.arma(found.frame)?);
    let evidence = Evidence::at(found.frame, place);
    let (frame, line) = (Part::frame(Fact::StoppedIn, found.frame, place), records.line(found.turn.span));
    match (found.turn.end, kind_of(records, found)) {
        (TurnEnd::Slept(sleep), _) => {
            let clock = Part::words(if sleep.clock == Clock::Real { " of real time" } else { "" });
            let asked = Part::time(Fact::Asked, sleep.asked, evidence);
            prose.say("Asked to sleep {}{} {}{}.", &[asked, clock, frame, line]);
        }
        (TurnEnd::CutOff, ScriptKind::Sqs) => {
            let length = Part::time(Fact::TurnLength, found.turn.length, evidence);
            prose.say(
                "Stopped between two lines {}{}, as its own {} had reached the SQS limit.",
                &[frame, line, length],
            );
        }
        (TurnEnd::CutOff, _) => {
            let whose = Part::words(if detail.budget_per_script { "its own" } else { "the queue’s" });
            let budget = Part::time(Fact::Budget, detail.budget, evidence);
            prose.say("Cut off {}{}, when {} {} ran out, and sent to the back.", &[frame, line, whose, budget]);
        }
        (_, ScriptKind::Fsm) => prose.say("An FSM makes one update a turn, and the one before was {}.", &[frame]),
        (_, kind) => {
            let wait = Part::code(if kind == ScriptKind::Sqs { "@" } else { "waitUntil" });
            prose.say("Its {} condition{} was false {}, and is tested once a turn.", &[wait, line, frame]);
            let is_same = |it: &Found| it.turn.end == TurnEnd::Waiting && it.turn.span == found.turn.span;
            let streak = std::iter::successors(Some(found), |it| it.previous(records.trace).filter(is_same));
            if let Some((count @ 2.., first)) = (1..).zip(streak).last() {
                let count = Part::count(Fact::TurnsWaiting, count, "turn", Evidence::at(first.frame, None));
                let since = Part::frame(Fact::WaitingSince, first.frame, None);
                let is_cut_short = records.trace.scripts()[found.turn.script.0 as usize].created_frame
                    < records.trace.first_kept_frame()
                    && first.previous(records.trace).is_none();
                let [least, earlier] =
                    if is_cut_short { ["at least ", " or earlier"] } else { ["", ""] }.map(Part::words);
                prose.say("That made {}{} in a row to end there, since {_}{}.", &[least, count, since, earlier]);
            }
        }
    }
    Ok(())
}

/// It may lie past the trace's end.
fn due_frame(records: Records, sleep: Sleep, woke: Option<Found>) -> u32 {
    let reading = |frame: &FrameSummary| if sleep.clock == Clock::Game { frame.game_time } else { frame.start };
    let due = records.trace.frames().partition_point(|frame| reading(frame) < sleep.deadline) as u32;
    // Real time moves within a frame, so such a deadline can pass between its start and the turn.
    woke.filter(|woke| lateness(records, sleep, *woke).is_some()).map_or(due, |woke| due.min(woke.frame))
}

fn lateness(records: Records, sleep: Sleep, woke: Found) -> Option<Nanos> {
    let now = if sleep.clock == Clock::Game { records.summary(woke.frame).game_time } else { woke.turn.start };
    now.checked_sub(sleep.deadline)
}

/// What is out of the ordinary between the start of a sleep and its deadline.
fn slept(
    records: Records,
    sleep: Sleep,
    began: Found,
    due: u32,
    woke: Option<Found>,
    prose: &mut Prose,
) -> Result<(), Replay> {
    let (from, to) = (records.summary(began.frame), records.summary(due));
    if sleep.clock == Clock::Game && to.start - from.start != to.game_time - from.game_time {
        let end = woke.map_or(due, |woke| woke.frame);
        let real = Part::time(Fact::RealSleep, records.summary(end).start - from.start, Evidence::at(end, None));
        let what = Part::words(if woke.is_some() { "it really took" } else { "it fell due after" });
        prose.say("That is game time, which `setAccTime` or a loading screen changed: {} {}.", &[what, real]);
    }
    if woke.is_none_or(|woke| woke.frame > due)
        && let Some(row) = records.arma(due)?.queue.iter().find(|row| row.script == began.turn.script)
        && due - row.waited_frames > began.frame
    {
        let tested = Part::frame(Fact::TestedIn, due - row.waited_frames, None);
        prose.say("Its turn {} came too early, and sent it to the back of the queue.", &[tested]);
    }
    Ok(())
}

fn held_up(
    records: Records,
    script: ScriptId,
    due: u32,
    was_asleep: bool,
    turn: Option<Found>,
    prose: &mut Prose,
) -> Result<(), Replay> {
    let Some(ahead) = records.arma(due)?.queue.iter().position(|row| row.script == script) else { return Ok(()) };
    let parts = [
        Part::words(if was_asleep { "Due" } else { "Ready" }),
        Part::frame(Fact::DueIn, due, None),
        Part::count(Fact::Ahead, ahead as u32, "script", Evidence::at(due, None)),
        Part::words(if ahead == 1 { "was" } else { "were" }),
    ];
    prose.say("{} {}, when {} {} ahead of it", &parts);
    blame::explain(records, due, ahead as u32, turn, prose)
}

fn ran(
    records: Records,
    turn: Found,
    sleep: Option<Sleep>,
    due: Option<u32>,
    now: u32,
    prose: &mut Prose,
) -> Result<(), Replay> {
    let place = place_of(records, turn)?;
    let (frame, evidence) = (Part::frame(Fact::RanIn, turn.frame, place), Evidence::at(turn.frame, place));
    if turn.turn.end == TurnEnd::Terminated {
        let words = if records.trace.frames()[turn.frame as usize].mission_ended {
            "It ended with the mission on this machine, {}."
        } else {
            "It was told to `terminate`, which takes effect on its next turn: {}."
        };
        prose.say(words, &[frame]);
        return Ok(());
    }
    prose.say(if turn.frame > now { "Runs {}" } else { "Ran {}" }, &[frame]);
    let missed = due.map(|due| turn.frame.saturating_sub(due));
    let late = |late| [Part::time(Fact::Late, late, evidence)];
    match (sleep.and_then(|sleep| lateness(records, sleep, turn)), missed) {
        (Some(0), _) => prose.add(", on time.", &[]),
        (Some(time), Some(0)) => {
            prose
                .add(", its first chance. That is {} late, as a deadline is tested at most once a frame.", &late(time));
        }
        (Some(time), _) => prose.add(", {} late.", &late(time)),
        (None, Some(0)) => prose.add(", its first chance.", &[]),
        (None, Some(missed)) => prose.add(", {} later.", &[Part::count(Fact::FramesMissed, missed, "frame", evidence)]),
        (None, None) => prose.add(".", &[]),
    }
    if let Some((late, due)) = sleep.and_then(|sleep| lateness(records, sleep, turn)).zip(due) {
        blame::long_frames(records, due.saturating_sub(1)..turn.frame, late, prose);
    }
    Ok(())
}

fn ended(records: Records, found: Found, now: u32, prose: &mut Prose) -> Result<(), Replay> {
    let (turn, detail, kind) = (found.turn, records.arma(found.frame)?, kind_of(records, found));
    let evidence = Evidence::at(found.frame, place_of(records, found)?);
    let ending = match turn.end {
        TurnEnd::Terminated | TurnEnd::StillAsleep => return Ok(()),
        TurnEnd::Finished if kind == ScriptKind::Fsm => "in a final state",
        TurnEnd::Waiting if kind == ScriptKind::Fsm => "after one update",
        TurnEnd::Finished => "with the script finished",
        TurnEnd::CutOff => "cut off by the timer{}",
        TurnEnd::Slept(_) => "in a sleep{}",
        TurnEnd::Waiting => "waiting for the condition{}",
        TurnEnd::Failed => "in an error{}, which ends the script",
    };
    let length = [Part::time(Fact::TurnLength, turn.length, evidence)];
    prose.say(if found.frame > now { "That turn takes {} and ends " } else { "That turn took {} and ended " }, &length);
    prose.add(ending, &[records.line(turn.span)]);
    prose.add(".", &[]);
    if turn.end == TurnEnd::Failed {
        records.tell_error(turn, prose);
    } else if let Some(step) = detail.queue.iter().find(|row| row.script == turn.script).and_then(|row| row.fsm)
        && let Ok(definition) = Definition::read(records.sources, step.file)
        && let Some(after) = step.after.and_then(|state| definition.states.get(state as usize))
        && let Some(before) = definition.states.get(step.before.map_or(definition.initial, |state| state as usize))
    {
        match step.link.and_then(|link| before.links.get(link as usize)) {
            Some(link) => {
                let (from, to) = (Part::code(&before.name), Part::code(&after.name));
                let parts = [Part::code(&link.name), records.line(Some(link.span)), from, to];
                prose.say("The link {}{} is the first to hold, and leads from {} to {}.", &parts);
            }
            None if turn.end == TurnEnd::Waiting => prose.say("No link out of {} holds.", &[Part::code(&after.name)]),
            None => {}
        }
    }
    let timer_start = if detail.budget_per_script { turn.start } else { detail.cycle_start };
    let overrun = (turn.start + turn.length - timer_start).saturating_sub(detail.budget);
    if overrun > detail.budget / 10 {
        let cause = match kind {
            ScriptKind::Sqs => "SQS does not heed the queue’s timer, and a line is never split",
            ScriptKind::Fsm => "an update is never split",
            _ => "one command, or unscheduled code within it, is never split",
        };
        prose.say(
            "It overshoots the budget by {}: {}.",
            &[Part::time(Fact::Overrun, overrun, evidence), Part::words(cause)],
        );
        slowdown(records, found.frame, prose);
    }
    Ok(())
}

/// How the script stands in a frame in which it does not run.
pub fn standing(records: Records, script: ScriptId, now: u32, prose: &mut Prose) -> Result<(), Replay> {
    let queue = &records.arma(now)?.queue;
    let Some((ahead, row)) = (0..).zip(queue).find(|(_, row)| row.script == script) else { return Ok(()) };
    let (frame, evidence) = (Part::frame(Fact::Frame, now, None), Evidence::at(now, None));
    match (row.state, row.turn.map(|turn| turn.end)) {
        (ScriptState::Asleep { left, .. }, None | Some(TurnEnd::StillAsleep)) => {
            prose.say("Now, {}, it has {} left to sleep.", &[frame, Part::time(Fact::SleepLeft, left, evidence)]);
        }
        (_, None) => {
            let ahead = Part::count(Fact::Ahead, ahead, "script", evidence);
            prose.say("Now, {}, it stands behind {} and gets no turn.", &[frame, ahead]);
        }
        _ => {}
    }
    Ok(())
}

fn kind_of(records: Records, found: Found) -> ScriptKind {
    records.trace.scripts()[found.turn.script.0 as usize].kind
}
