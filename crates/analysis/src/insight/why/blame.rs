//! Where the queue's time went while a script waited for its turn.

use std::ops::{Range, RangeInclusive};

use rustc_hash::FxHashMap;

use super::sentence::Prose;
use super::turns::Found;
use super::{Evidence, Fact, Part, Records, Replay};
use tickscope_base::ScriptId;
use tickscope_base::clock::Nanos;
use tickscope_model::trace::Turn;

/// What the scripts that one command started took between them.
#[derive(Clone, Copy, Default)]
struct Share {
    time: Nanos,
    scripts: u32,
    /// The longest turn's length, script and frame.
    longest: (Nanos, ScriptId, u32),
}

/// Ends the sentence that says how many scripts were `ahead` in the frame `due`, and names the costliest.
pub fn explain(records: Records, due: u32, ahead: u32, ran: Option<Found>, prose: &mut Prose) -> Result<(), Replay> {
    let (first, evidence) = (records.arma(due)?, Evidence::at(due, None));
    let last = ran.map_or(records.trace.last_frame(), |ran| ran.frame);
    let whole_frames = &records.trace.frames()[due as usize..last as usize + usize::from(ran.is_none())];
    let mut total: Nanos = whole_frames.iter().map(|frame| frame.scheduled_time).sum();
    if let Some(ran) = ran {
        total += ran.turn.start - records.arma(ran.frame)?.cycle_start;
    }
    let turns = || queued_turns(records, due..=last).take_while(|(_, turn)| ran.is_none_or(|ran| ran.turn != *turn));
    let budget = Part::time(Fact::Budget, first.budget, evidence);
    let is_whole = |turn: &Turn| turn.length.abs_diff(first.budget) <= first.budget / 100;
    if turns().count() == ahead as usize && turns().all(|(_, turn)| is_whole(turn)) {
        prose.add(if ahead == 1 { " and took the whole {}." } else { " and each took the whole {}." }, &[budget]);
    } else {
        let total = Part::time(Fact::TimeAhead, total, evidence);
        prose.add(".", &[]);
        prose.say("The turns before its own took {}, and the queue stops for the frame after {}.", &[total, budget]);
    }

    let shares = shares(records, &mut turns());
    let on_sleepers = total.saturating_sub(shares.iter().map(|share| share.time).sum());
    match shares.iter().max_by_key(|share| share.time).filter(|share| share.time >= on_sleepers) {
        Some(&Share { time, scripts, longest: (_, script, frame) }) => {
            let opening = Part::words(if time == total { "All of that time" } else { "The largest share" });
            let time = Part::time(Fact::Share, time, evidence);
            prose.say("{}, {}, went to {}", &[opening, time, records.name(script, frame)]);
            if scripts > 1 {
                let origin = records.trace.scripts()[script.0 as usize].origin;
                let text = if origin.is_some() { " and {} started{}" } else { " and {} of the background load" };
                prose.add(text, &[Part::count(Fact::Siblings, scripts - 1, "other", evidence), records.line(origin)]);
            }
            prose.add(".", &[]);
        }
        None => {
            let time = Part::time(Fact::SleeperTime, on_sleepers, evidence);
            prose.say("Testing the deadlines of sleeping scripts took {} of that.", &[time]);
        }
    }
    Ok(())
}

/// Says so if script work stretched the `frames` in which a sleep grew `late`, by a good part of that.
pub fn long_frames(records: Records, frames: Range<u32>, late: Nanos, prose: &mut Prose) {
    let frames = frames.map(|frame| records.summary(frame));
    let stretch: Nanos = frames.clone().map(|frame| frame.length.saturating_sub(frame.set_length)).sum();
    let Some(frame) = frames.max_by_key(|frame| frame.length).filter(|_| late > 0 && stretch > late / 4) else {
        return;
    };
    let evidence = Evidence::at(frame.number, None);
    let length = Part::time(Fact::FrameLength, frame.length, evidence);
    let set = Part::time(Fact::SetLength, frame.set_length, evidence);
    prose.say(
        "Long frames made it later: script work stretched one to {}, where the frame rate asks for {}.",
        &[length, set],
    );
    if let Some(turn) = records.trace.turns(frame.number).iter().max_by_key(|turn| turn.length) {
        let line = records.line(records.trace.place_of_spike(frame, turn));
        prose.say("Its longest turn was that of {}{}.", &[records.name(turn.script, frame.number), line]);
    }
}

/// Says so if sleepers took most of a frame's scheduled time.
pub fn sleepers_in(records: Records, frame: u32, prose: &mut Prose) {
    let working: Nanos = queued_turns(records, frame..=frame).map(|(_, turn)| turn.length).sum();
    let testing = records.summary(frame).scheduled_time.saturating_sub(working);
    if testing > working && frame >= records.trace.first_kept_frame() {
        let time = Part::time(Fact::SleeperTime, testing, Evidence::at(frame, None));
        prose.say("Testing the deadlines of sleeping scripts took {}.", &[time]);
    }
}

fn queued_turns(records: Records<'_>, frames: RangeInclusive<u32>) -> impl Iterator<Item = (u32, &Turn)> {
    let turns = frames.flat_map(move |frame| records.trace.turns(frame).iter().map(move |turn| (frame, turn)));
    turns.filter(move |(_, turn)| records.trace.scripts()[turn.script.0 as usize].kind.is_queued())
}

/// In order of first turn. The background load has one share, and any other script that no command started has its own.
fn shares(records: Records, turns: &mut dyn Iterator<Item = (u32, &Turn)>) -> Vec<Share> {
    let (mut shares, mut by_script) = (Vec::<Share>::new(), FxHashMap::<u32, u32>::default());
    let (mut by_origin, mut background) = (FxHashMap::default(), None);
    for (frame, turn) in turns {
        let index = *by_script.entry(turn.script.0).or_insert_with(|| {
            let (fresh, info) = (shares.len() as u32, &records.trace.scripts()[turn.script.0 as usize]);
            let index = match info.origin {
                Some(origin) => *by_origin.entry(origin).or_insert(fresh),
                None if info.is_background() => *background.get_or_insert(fresh),
                None => fresh,
            };
            if index == fresh {
                shares.push(Share { longest: (0, turn.script, frame), ..Share::default() });
            }
            shares[index as usize].scripts += 1;
            index
        });
        let share = &mut shares[index as usize];
        share.time += turn.length;
        if turn.length > share.longest.0 {
            share.longest = (turn.length, turn.script, frame);
        }
    }
    shares
}
