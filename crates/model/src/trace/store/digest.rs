//! What a trace remembers of the turns that it drops: enough for its findings and worst cases to stay the same.
//!
//! A finding quotes the worst case at its place, up to some frame. So it is enough to keep each case that was the
//! worst so far when it happened, and those are few.

use rustc_hash::FxHashMap;

use super::Trace;
use super::delays::{Delay, Pause, Pauses};
use crate::trace::{FrameSummary, Turn};
use tickscope_base::ScriptId;
use tickscope_base::clock::Nanos;
use tickscope_base::source::Span;

const PAUSE_BYTES: u64 = 56;
const CASE_BYTES: u64 = 72;

#[derive(Clone, Debug, Default)]
pub(super) struct Digest {
    /// As the first kept frame begins.
    pub pauses: Pauses,
    /// Each with the frame in which it ended.
    delays: Vec<(ScriptId, Pause, u32)>,
    /// Frames that were spikes, each with its longest turn.
    spikes: Vec<(u32, Turn)>,
    worst: FxHashMap<(Measure, Option<Span>), Nanos>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Measure {
    Lateness,
    Oversleep,
    Wait,
    Starvation,
    Spike,
}

impl Digest {
    pub fn delays(&self) -> &[(ScriptId, Pause, u32)] {
        &self.delays
    }

    pub fn bytes(&self) -> u64 {
        self.pauses.len() as u64 * PAUSE_BYTES + (self.delays.len() + self.spikes.len()) as u64 * CASE_BYTES
    }

    /// Takes in the first kept frame, which is about to be dropped.
    pub fn take_in(&mut self, trace: &Trace) {
        let (frame, mut pauses) = (trace.first_kept_frame, std::mem::take(&mut self.pauses));
        trace.follow_pauses(&mut pauses, frame, &mut |delay| {
            if self.is_worst_delay(&delay) && !trace.scripts[delay.script.0 as usize].is_background() {
                self.delays.push((delay.script, delay.pause, frame));
            }
        });
        self.pauses = pauses;
        let summary = &trace.frames[frame as usize];
        if let Some(turn) = trace.spike_turn(summary)
            && self.is_worst(Measure::Spike, trace.place_of_spike(summary, turn), Some(summary.length))
        {
            self.spikes.push((frame, *turn));
        }
    }

    /// Goes back to the end of a dropped frame. Nothing is then known of a script's pause until its next turn.
    pub fn truncate(&mut self, last_frame: u32) {
        self.delays.retain(|(.., frame)| *frame <= last_frame);
        self.spikes.retain(|(frame, _)| *frame <= last_frame);
        self.pauses.clear();
        self.worst.clear();
    }

    fn is_worst_delay(&mut self, delay: &Delay) -> bool {
        let values = [
            (Measure::Lateness, delay.lateness()),
            (Measure::Oversleep, delay.oversleep()),
            (Measure::Wait, Some(delay.wait())),
            (Measure::Starvation, delay.starvation()),
        ];
        values.map(|(measure, value)| self.is_worst(measure, delay.pause.span, value)).contains(&true)
    }

    fn is_worst(&mut self, measure: Measure, span: Option<Span>, value: Option<Nanos>) -> bool {
        let Some(value @ 1..) = value else { return false };
        let worst = self.worst.entry((measure, span)).or_default();
        std::mem::replace(worst, value.max(*worst)) < value
    }
}

impl Trace {
    /// The frames up to `last` that script work made more than twice their set length, each with its longest turn.
    /// Of those that were dropped, only the ones that were the worst so far at their place are left.
    pub fn spikes(&self, last: u32) -> impl Iterator<Item = (&FrameSummary, &Turn)> {
        let dropped = self.digest.spikes.iter().map(|(frame, turn)| (&self.frames[*frame as usize], turn));
        let kept = self.frames.iter().skip(self.first_kept_frame as usize);
        let kept = kept.filter_map(|frame| Some((frame, self.spike_turn(frame)?)));
        dropped.chain(kept).take_while(move |(frame, _)| frame.number <= last)
    }

    /// The code to blame for a spike, given its longest turn.
    pub fn place_of_spike(&self, frame: &FrameSummary, turn: &Turn) -> Option<Span> {
        let script = &self.scripts[turn.script.0 as usize];
        frame.costliest.filter(|_| !script.kind.is_queued()).or(turn.span).or(script.origin)
    }

    fn spike_turn(&self, frame: &FrameSummary) -> Option<&Turn> {
        // A loading screen is there to make frames long.
        let is_spike = frame.length > 2 * frame.set_length && !frame.loading_screen;
        is_spike.then(|| self.turns(frame.number).iter().max_by_key(|turn| turn.length))?
    }
}
