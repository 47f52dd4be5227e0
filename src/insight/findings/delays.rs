//! Oversleep and starvation: a script could have run, and its turn did not come.

use ecow::eco_format;

use super::{Found, Kind, seconds};
use crate::clock::{Nanos, SECOND};
use crate::source::Span;
use crate::trace::{Clock, FrameSummary, ScriptId, Sleep, Trace, TurnEnd};

const STARVED: Nanos = SECOND / 2;
const LATE_FRAMES: u32 = 3;

/// A queued script between two turns.
#[derive(Clone, Copy)]
struct Pause {
    frame: u32,
    since: Nanos,
    sleep: Option<Sleep>,
    span: Option<Span>,
}

pub fn find(trace: &Trace, found: &mut Found) {
    let frames = trace.frames();
    // Where early turns were dropped, nothing is known of a script until its next one.
    let mut pauses: Vec<_> = (trace.scripts().iter())
        .map(|script| {
            let frame = script.created_frame;
            let pause = Pause { frame, since: frames[frame as usize].start, sleep: None, span: script.origin };
            (script.kind.is_queued() && frame >= trace.first_kept_frame()).then_some(pause)
        })
        .collect();
    for frame in frames {
        for turn in trace.turns(frame.number) {
            let index = turn.script.0 as usize;
            if let Some(pause) = pauses[index].take().filter(|_| turn.end != TurnEnd::Terminated) {
                judge(trace, turn.script, pause, frame, found);
            }
            let pause = |sleep| Pause { frame: frame.number, since: turn.start + turn.length, sleep, span: turn.span };
            pauses[index] = match turn.end {
                TurnEnd::Slept(sleep) => Some(pause(Some(sleep))),
                TurnEnd::CutOff | TurnEnd::Waiting if trace.scripts()[index].kind.is_queued() => Some(pause(None)),
                _ => None,
            };
        }
    }
    // Those that are still waiting have waited at least until the last frame.
    if let Some(last) = frames.last() {
        for (id, pause) in (0..).zip(pauses).filter_map(|(id, pause)| Some((ScriptId(id), pause?))) {
            judge(trace, id, pause, last, found);
        }
    }
}

fn judge(trace: &Trace, script: ScriptId, pause: Pause, ended: &FrameSummary, found: &mut Found) {
    let frames = &trace.frames()[..=ended.number as usize];
    let reading = |frame: &FrameSummary, clock| if clock == Clock::Game { frame.game_time } else { frame.start };
    let due =
        pause.sleep.map_or(0, |sleep| frames.partition_point(|frame| reading(frame, sleep.clock) < sleep.deadline));
    let ready = due.max(pause.frame as usize + 1);
    // A script that runs in the first frame that it could has only met a slow frame, which is another finding.
    let Some(first_chance) = frames.get(ready).filter(|frame| frame.number < ended.number) else { return };
    let (name, missed) = (trace.name_of(script), ended.number - first_chance.number);

    if let Some(sleep) = pause.sleep {
        let late = reading(ended, sleep.clock).saturating_sub(sleep.deadline);
        if missed > LATE_FRAMES && late > sleep.asked / 4 {
            found.add(Kind::Oversleep, pause.span, ended.number, late, || {
                let (asked, late) = (seconds(sleep.asked), seconds(late));
                eco_format!(
                    "{name} asked to sleep {asked} in frame {}, was due in frame {}, and by frame {} was {late} late",
                    pause.frame,
                    first_chance.number,
                    ended.number
                )
            });
        }
    }
    let waited = ended.start.saturating_sub(if pause.sleep.is_some() { first_chance.start } else { pause.since });
    if waited >= STARVED && missed > 1 {
        found.add(Kind::Starvation, pause.span, ended.number, waited, || {
            let (waited, queued) = (seconds(waited), first_chance.queued);
            eco_format!(
                "{name} could run but had no turn for {waited}, up to frame {}, in a queue of {queued}",
                ended.number
            )
        });
    }
}
