//! Arma: which turn to explain, unscheduled code, and a frame as a whole.

use super::sentence::Prose;
use super::turns::{self, Found};
use super::{Evidence, Fact, Part, Question, Records, Replay, blame, queued, tell_dropped};
use tickscope_base::ScriptId;
use tickscope_model::trace::arma::{ArmaFrame, Row};
use tickscope_model::trace::{LogEntry, ScriptKind, TurnEnd};

/// The rows that had a turn, as the playhead counts them.
fn served(frame: &ArmaFrame) -> impl Iterator<Item = &Row> {
    frame.before.iter().chain(&frame.queue).chain(&frame.after).filter(|row| row.turn.is_some())
}

/// Where the playhead shows a turn. The trace leaves out sleepers' tests, so this takes a replay.
pub fn place_of(records: Records, found: Found) -> Result<Option<u32>, Replay> {
    if found.frame == 0 {
        return Ok(None);
    }
    Ok(served(records.arma(found.frame)?).position(|row| row.turn.as_ref() == Some(found.turn)).map(|it| it as u32))
}

pub fn script(records: Records, question: Question, script: ScriptId, prose: &mut Prose) -> Result<(), Replay> {
    let (trace, now) = (records.trace, question.frame);
    let last = || turns::before(trace, script, now, usize::MAX);
    if trace.scripts()[script.0 as usize].kind.is_queued() {
        let turn = turns::from(trace, script, now).or_else(|| last().filter(|last| last.is_last()));
        if !tell_dropped(records, now, prose) {
            queued::explain(records, script, turn, now, prose)?;
        }
        return queued::standing(records, script, now, prose);
    }
    let detail = records.arma(now)?;
    let running = question.turn.and_then(|turn| served(detail).nth(turn as usize)?.turn);
    let running = running.filter(|turn| turn.script == script);
    let call = running.and_then(|turn| turns::during(trace, script, now, turn.start));
    unscheduled(records, script, call.or_else(last).or_else(|| turns::from(trace, script, now)), now, prose)
}

pub fn log_line(records: Records, entry: &LogEntry, prose: &mut Prose) -> Result<(), Replay> {
    let turn = turns::during(records.trace, entry.script, entry.frame, entry.at);
    match records.trace.scripts().get(entry.script.0 as usize) {
        Some(info) if info.kind.is_queued() => queued::explain(records, entry.script, turn, entry.frame, prose),
        Some(_) => unscheduled(records, entry.script, turn, entry.frame, prose),
        None => Ok(()),
    }
}

fn unscheduled(
    records: Records,
    script: ScriptId,
    call: Option<Found>,
    now: u32,
    prose: &mut Prose,
) -> Result<(), Replay> {
    let info = &records.trace.scripts()[script.0 as usize];
    if let Some(parent) = info.parent {
        let added = Part::frame(Fact::CreatedIn, info.created_frame, None);
        prose.say("{} added it {}{}.", &[records.name(parent, info.created_frame), added, records.line(info.origin)]);
    }
    let caller = Part::words(if info.kind == ScriptKind::Console { "the console runs" } else { "the game calls" });
    prose.say("It is unscheduled: {} it directly, so it never queues, cannot wait and is never cut off.", &[caller]);
    if info.is_trigger() {
        prose.say("A trigger tests its condition twice a second, unless its interval was changed.", &[]);
        prose.say("So it acts late by up to that long, and misses what is true only between two tests.", &[]);
    }
    let has_lost_calls = info.created_frame < records.trace.first_kept_frame();
    if tell_dropped(records, now, prose) {
        return Ok(());
    }
    let Some(call) = call else {
        let last = Part::frame(Fact::Frame, records.trace.last_frame(), None);
        if has_lost_calls {
            let kept = Part::frame(Fact::Frame, records.trace.first_kept_frame(), None);
            prose.say("It has no call from {_} to {_}. Earlier ones were dropped, to save memory.", &[kept, last]);
            return Ok(());
        }
        prose.say("The trace has no call of it, up to {_}.", &[last]);
        return Ok(());
    };
    let place = place_of(records, call)?;
    let evidence = Evidence::at(call.frame, place);
    let verb = if call.frame > now {
        if has_lost_calls { "Next runs" } else { "First runs" }
    } else if call.frame < now {
        "Last ran"
    } else {
        "Ran"
    };
    let length = Part::time(Fact::TurnLength, call.turn.length, evidence);
    prose.say("{} {} for {}", &[Part::words(verb), Part::frame(Fact::RanIn, call.frame, place), length]);
    if call.frame > 0 {
        let is_after = records.arma(call.frame)?.after.iter().any(|row| row.turn.as_ref() == Some(call.turn));
        prose.add(if is_after { ", after the queue had its turns" } else { ", before the queue had its turns" }, &[]);
    }
    prose.add(".", &[]);
    let since = |start: u64| Part::time(Fact::SinceLast, call.turn.start.saturating_sub(start), evidence);
    match call.previous(records.trace) {
        Some(previous) if previous.frame > 0 => {
            let frame = Part::frame(Fact::StoppedIn, previous.frame, place_of(records, previous)?);
            prose.say("That is {} after the call before, {}.", &[since(previous.turn.start), frame]);
        }
        None if info.parent.is_some()
            && (records.trace.first_kept_frame().max(1)..call.frame).contains(&info.created_frame) =>
        {
            let start = records.summary(info.created_frame).start;
            prose.say("That is its first call, {} after the frame that added it began.", &[since(start)]);
        }
        _ => {}
    }
    if call.turn.end == TurnEnd::Failed {
        prose.say("The call failed{}.", &[records.line(call.turn.span)]);
        records.tell_error(call.turn, prose);
    }
    slowdown(records, call.frame, prose);
    Ok(())
}

/// Says so if scripts made a frame longer than the frame rate asks.
pub fn slowdown(records: Records, frame: u32, prose: &mut Prose) {
    let (summary, evidence) = (records.summary(frame), Evidence::at(frame, None));
    if summary.length > summary.set_length {
        let length = Part::time(Fact::FrameLength, summary.length, evidence);
        let set = Part::time(Fact::SetLength, summary.set_length, evidence);
        prose.say("Script work stretched the frame to {}, where the frame rate asks for {}.", &[length, set]);
    }
}

pub fn frame(records: Records, number: u32, prose: &mut Prose) -> Result<(), Replay> {
    let (summary, detail, evidence) = (records.summary(number), records.arma(number)?, Evidence::at(number, None));
    let frame = Part::frame(Fact::Frame, number, None);
    let queued = Part::count(Fact::Queued, summary.queued, "script", evidence);
    let time = Part::time(Fact::ScheduledTime, summary.scheduled_time, evidence);
    let budget = Part::time(Fact::Budget, detail.budget, evidence);
    if summary.queued == 0 {
        prose.say("No script was queued {}.", &[frame]);
    } else if summary.served < summary.queued {
        let served = Part::count(Fact::Served, summary.served, "", evidence);
        prose.say("Only {} of {} had a turn {}", &[served, queued, frame]);
        let is_spent = !detail.budget_per_script && summary.scheduled_time >= detail.budget;
        let cause = ", because the {} budget ran out. The others go first in the next frame.";
        prose.add(if is_spent { cause } else { ", because the run was halted." }, &[budget]);
    } else {
        prose.say("The whole queue, {}, had a turn {} and took {}", &[queued, frame, time]);
        prose.add(if detail.budget_per_script { ". Each may take {}." } else { ". The budget is {}." }, &[budget]);
    }
    if detail.loading_screen {
        prose.say(
            "A loading screen is up, which raises the budget. It stops game time, unless a script put it up in a game on a dedicated server.",
            &[],
        );
    }
    let longest = |is_queued: bool| {
        let rows = (0..).zip(served(detail)).filter(|(_, row)| row.kind.is_queued() == is_queued);
        let turns =
            rows.filter_map(|(place, row)| Some((place, row.turn.filter(|it| it.end != TurnEnd::StillAsleep)?)));
        let (place, turn) = turns.max_by_key(|(_, turn)| turn.length)?;
        Some([
            records.name(turn.script, number),
            Part::time(Fact::TurnLength, turn.length, Evidence::at(number, Some(place))),
        ])
    };
    if let Some(parts) = longest(true) {
        prose.say("The longest turn went to {}: {}.", &parts);
    }
    blame::sleepers_in(records, number, prose);
    if let Some(parts) = longest(false) {
        let time = Part::time(Fact::UnscheduledTime, summary.unscheduled_time, evidence);
        prose.say("Unscheduled code took {} outside the budget", &[time]);
        prose.add(", and its longest call was {}: {}.", &parts);
    }
    slowdown(records, number, prose);
    Ok(())
}
