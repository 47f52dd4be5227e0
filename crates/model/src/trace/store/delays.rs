//! The gaps between the turns of queued scripts, from which lateness and waiting are read.

use super::Trace;
use crate::trace::{Clock, FrameSummary, Sleep, TurnEnd};
use tickscope_base::ScriptId;
use tickscope_base::clock::{Nanos, SECOND};
use tickscope_base::source::Span;

const STARVED: Nanos = SECOND / 2;
const LATE_FRAMES: u32 = 3;

/// A queued script between two turns.
#[derive(Clone, Copy, Debug)]
pub struct Pause {
    pub frame: u32,
    since: Nanos,
    pub sleep: Option<Sleep>,
    pub span: Option<Span>,
}

/// The pause that each script is in, by its id.
pub(super) type Pauses = Vec<Option<Pause>>;

/// A pause from which the script could have gone on.
#[derive(Clone, Copy)]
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

    /// Its lateness, if that is far more than rounding up to a frame explains.
    pub fn oversleep(&self) -> Option<Nanos> {
        let asked = self.pause.sleep?.asked;
        self.lateness().filter(|late| self.missed_frames() > LATE_FRAMES && *late > asked / 4)
    }

    /// Its wait, if that is long and one slow frame does not explain it.
    pub fn starvation(&self) -> Option<Nanos> {
        Some(self.wait()).filter(|wait| *wait >= STARVED && self.missed_frames() > 1)
    }
}

impl Trace {
    /// Visits the delays up to frame `last`, in the order that they ended. Of those that ended in dropped frames,
    /// only the ones that were the worst so far at their place are left.
    pub fn each_delay<'a>(&'a self, last: u32, visit: &mut dyn FnMut(Delay<'a>)) {
        if last > self.last_frame() || self.frames.is_empty() {
            return;
        }
        for &(script, pause, ended) in self.digest.delays().iter().take_while(|(.., ended)| *ended <= last) {
            self.delay(script, pause, ended, true).map(&mut *visit);
        }
        if last < self.first_kept_frame {
            return;
        }
        let mut pauses = self.digest.pauses.clone();
        (self.first_kept_frame..=last).for_each(|frame| self.follow_pauses(&mut pauses, frame, visit));
        // Those that are still waiting have waited at least until the last frame.
        for (id, pause) in (0..).zip(pauses).filter_map(|(id, pause)| Some((ScriptId(id), pause?))) {
            self.delay(id, pause, last, false).map(&mut *visit);
        }
    }

    /// Brings `pauses` from the start of a frame to its end, and visits the delays that end in it.
    pub(super) fn follow_pauses<'a>(&'a self, pauses: &mut Pauses, frame: u32, visit: &mut dyn FnMut(Delay<'a>)) {
        let since = self.frames[frame as usize].start;
        for script in self.scripts[pauses.len()..].iter().take_while(|script| script.created_frame <= frame) {
            let pause = Pause { frame, since, sleep: None, span: script.origin };
            pauses.push((script.kind.is_queued() && script.created_frame == frame).then_some(pause));
        }
        for turn in self.turns(frame) {
            let index = turn.script.0 as usize;
            if let Some(pause) = pauses[index].take().filter(|_| turn.end != TurnEnd::Terminated) {
                self.delay(turn.script, pause, frame, true).map(&mut *visit);
            }
            let pause = |sleep| Pause { frame, since: turn.start + turn.length, sleep, span: turn.span };
            pauses[index] = match turn.end {
                TurnEnd::Slept(sleep) => Some(pause(Some(sleep))),
                TurnEnd::CutOff | TurnEnd::Waiting if self.scripts[index].kind.is_queued() => Some(pause(None)),
                _ => None,
            };
        }
    }

    /// Absent if the script has not run, and could not have by frame `ended`.
    fn delay(&self, script: ScriptId, pause: Pause, ended: u32, has_run: bool) -> Option<Delay<'_>> {
        let later = &self.frames[pause.frame as usize + 1..ended as usize + 1];
        let is_early = |frame: &_| pause.sleep.is_some_and(|sleep| reading(frame, sleep.clock) < sleep.deadline);
        let ended = &self.frames[ended as usize];
        // A sleep on the real clock can end within the frame that holds its deadline.
        let first_chance = later.get(later.partition_point(is_early)).or(has_run.then_some(ended))?;
        Some(Delay { script, pause, first_chance, ended })
    }
}

fn reading(frame: &FrameSummary, clock: Clock) -> Nanos {
    if clock == Clock::Game { frame.game_time } else { frame.start }
}
