//! The gaps between the turns of queued scripts, from which lateness and waiting are read.

use tickscope_base::ScriptId;
use tickscope_base::clock::Nanos;
use tickscope_base::source::Span;
use tickscope_model::trace::{Clock, FrameSummary, Sleep, Trace, TurnEnd};

/// A queued script between two turns.
#[derive(Clone, Copy)]
pub struct Pause {
    pub frame: u32,
    since: Nanos,
    pub sleep: Option<Sleep>,
    pub span: Option<Span>,
}

/// A pause from which the script could have gone on.
pub struct Delay<'a> {
    pub script: ScriptId,
    pub pause: Pause,
    /// The first frame in which it could have run.
    pub first_chance: &'a FrameSummary,
    /// The frame in which it ran, or the last one if it is still waiting.
    pub ended: &'a FrameSummary,
}

impl Delay<'_> {
    pub fn missed_frames(&self) -> u32 {
        self.ended.number - self.first_chance.number
    }

    /// How far a sleep went past its deadline, on its own clock.
    pub fn lateness(&self) -> Option<Nanos> {
        self.pause.sleep.map(|sleep| reading(self.ended, sleep.clock).saturating_sub(sleep.deadline))
    }

    /// How long it could run and had no turn. One that ran at its first chance did not wait.
    pub fn wait(&self) -> Nanos {
        let is_from_frame = self.pause.sleep.is_some() || self.missed_frames() == 0;
        self.ended.start.saturating_sub(if is_from_frame { self.first_chance.start } else { self.pause.since })
    }
}

/// Visits every delay up to frame `last`, in the order that they ended.
pub fn each_delay(trace: &Trace, last: u32, visit: &mut dyn FnMut(Delay)) {
    let Some(frames) = trace.frames().get(..=last as usize) else { return };
    let mut report = |script, pause: Pause, ended: u32, has_run: bool| {
        let frames = &frames[..=ended as usize];
        let due =
            pause.sleep.map_or(0, |sleep| frames.partition_point(|frame| reading(frame, sleep.clock) < sleep.deadline));
        let ended = &frames[ended as usize];
        // A sleep on the real clock can end within the frame that holds its deadline.
        if let Some(first_chance) = frames.get(due.max(pause.frame as usize + 1)).or(has_run.then_some(ended)) {
            visit(Delay { script, pause, first_chance, ended });
        }
    };
    // Where early turns were dropped, nothing is known of a script until its next one.
    let mut pauses: Vec<_> = (trace.scripts().iter().take_while(|script| script.created_frame <= last))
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
                report(turn.script, pause, frame.number, true);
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
    for (id, pause) in (0..).zip(pauses).filter_map(|(id, pause)| Some((ScriptId(id), pause?))) {
        report(id, pause, last, false);
    }
}

fn reading(frame: &FrameSummary, clock: Clock) -> Nanos {
    if clock == Clock::Game { frame.game_time } else { frame.start }
}
