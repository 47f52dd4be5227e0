//! An index of a trace by time, from which any stretch can be drawn at a cost set by its pixels and not by its turns.
//!
//! Start-up is left out, because it happens before the run's clock begins. It holds only the turns that the trace keeps,
//! in fewer bytes each, so the trace's limit bounds it too.

mod peaks;
mod stretch;
mod track;

use std::ops::Range;

pub use peaks::Peak;
use peaks::Peaks;
pub use stretch::Stretch;
pub use track::{Clump, Entry, Track};

use tickscope_base::ScriptId;
use tickscope_model::trace::Trace;

#[derive(Default)]
pub struct Index {
    /// By script id, each with the frame that created it.
    scripts: Vec<(u32, Track)>,
    families: Vec<Kin>,
    /// By frame number.
    peaks: Peaks,
    first_kept_frame: u32,
}

/// A family's scripts, and all their turns.
#[derive(Default)]
pub struct Kin {
    pub members: Vec<ScriptId>,
    pub track: Track,
}

impl Index {
    /// How many frames it has read, start-up included.
    pub fn frames(&self) -> u32 {
        self.peaks.len() as u32
    }

    pub fn is_current(&self, trace: &Trace) -> bool {
        self.peaks.len() == trace.frames().len() && self.first_kept_frame == trace.first_kept_frame()
    }

    /// Reads on, for about `most` turns and frames. A family that has no script in this trace stays empty.
    pub fn extend(&mut self, trace: &Trace, family_of: &dyn Fn(ScriptId) -> u32, mut most: usize) {
        if self.first_kept_frame != trace.first_kept_frame() {
            *self = Self { first_kept_frame: trace.first_kept_frame(), ..Self::default() };
        }
        while let Some(summary) = trace.frames().get(self.peaks.len()).filter(|_| most > 0) {
            let frame = self.frames();
            for script in trace.scripts()[self.scripts.len()..].iter().take_while(|new| new.created_frame <= frame) {
                let family = family_of(script.id) as usize;
                self.families.resize_with(self.families.len().max(family + 1), Kin::default);
                self.families[family].members.push(script.id);
                self.scripts.push((frame, Track::default()));
            }
            let turns = if frame == 0 { &[] } else { trace.turns(frame) };
            for (place, turn) in (0..).zip(turns) {
                self.scripts[turn.script.0 as usize].1.push(frame, place, turn);
                self.families[family_of(turn.script) as usize].track.push(frame, place, turn);
            }
            let mut peak = Peak::of(summary, turns);
            if (1..self.first_kept_frame).contains(&frame) {
                // Its turns are gone, but not their sum.
                peak.work = summary.scheduled_time + summary.unscheduled_time;
            }
            self.peaks.push(peak);
            most = most.saturating_sub(1 + turns.len());
        }
    }

    pub fn forget_from(&mut self, frame: u32) {
        if frame >= self.frames() {
            return;
        }
        self.peaks.truncate(frame as usize);
        let scripts = self.scripts.partition_point(|(created, _)| *created < frame);
        self.scripts.truncate(scripts);
        self.scripts.iter_mut().for_each(|(_, track)| track.forget_from(frame));
        for kin in &mut self.families {
            kin.members.truncate(kin.members.partition_point(|script| (script.0 as usize) < scripts));
            kin.track.forget_from(frame);
        }
        while self.families.pop_if(|kin| kin.members.is_empty()).is_some() {}
    }

    pub fn families(&self) -> &[Kin] {
        &self.families
    }

    pub fn script(&self, script: ScriptId) -> &Track {
        &self.scripts[script.0 as usize].1
    }

    /// Absent until the index has read that far.
    pub fn first_turn(&self, script: ScriptId) -> Option<Entry> {
        self.scripts.get(script.0 as usize)?.1.entries().first().copied()
    }

    /// The most that any of these frames had of each thing.
    pub fn peak(&self, frames: Range<u32>) -> Peak {
        self.peaks.over(frames.start as usize..frames.end as usize)
    }
}
