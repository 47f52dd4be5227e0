//! A whole run: one list of each kind of thing.

mod delays;
mod digest;
mod limit;
mod machines;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use ecow::EcoString;
use rustc_hash::FxHashMap;

use super::diagnostics::Diagnostics;
use super::{FrameRecord, FrameSummary, LogEntry, ScriptInfo, TracedDiagnostic, Turn, TurnEnd};
pub use delays::{Delay, Pause};
use digest::Digest;
use limit::{log_bytes, script_bytes};
use tickscope_base::ScriptId;
use tickscope_base::hazard::Sighting;
use tickscope_base::limits::TRACE_BYTES;
use tickscope_base::stand_in::StandInUse;

#[derive(Clone, Debug)]
pub struct Trace {
    frames: Vec<FrameSummary>,
    /// Of each frame from `first_kept_frame` on. One long list would need twice its memory whenever it grew.
    turns: VecDeque<Box<[Turn]>>,
    turn_count: u64,
    digest: Digest,
    scripts: Vec<ScriptInfo>,
    /// By script id.
    ends: Vec<Option<ScriptEnd>>,
    log: Vec<LogEntry>,
    diagnostics: Diagnostics,
    stand_ins: Vec<StandInUse>,
    /// The frame of each of `stand_ins`.
    stand_in_frames: Vec<u32>,
    /// Each with its frame.
    sightings: Vec<(u32, Sighting)>,
    /// The first name that each script gave itself, with the frame.
    own_names: FxHashMap<ScriptId, (u32, EcoString)>,
    silences: super::Silences,
    first_kept_frame: u32,
    /// Which diagnostic tells of the dropped frames.
    drop_warning: Option<usize>,
    script_bytes: u64,
    log_bytes: u64,
    limit: u64,
    /// The part of `limit` that turns and log may take.
    detail_limit: u64,
    /// The part of that which is left for this machine, where there are several.
    detail_room: u64,
    machines: machines::Machines,
}

/// When a script ended, or a handler's first call did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScriptEnd {
    pub frame: u32,
    pub has_failed: bool,
}

impl Default for Trace {
    fn default() -> Self {
        Self::with_limit(TRACE_BYTES as u64)
    }
}

impl Trace {
    pub fn new() -> Self {
        Self::default()
    }

    /// One that drops early frames as soon as their turns and log take this many bytes.
    pub fn with_detail_limit(bytes: usize) -> Self {
        Self { detail_limit: bytes as u64, detail_room: bytes as u64, ..Self::default() }
    }

    fn with_limit(limit: u64) -> Self {
        Self {
            frames: Vec::new(),
            turns: VecDeque::new(),
            turn_count: 0,
            digest: Digest::default(),
            ends: Vec::new(),
            scripts: Vec::new(),
            log: Vec::new(),
            diagnostics: Diagnostics::default(),
            stand_ins: Vec::new(),
            stand_in_frames: Vec::new(),
            sightings: Vec::new(),
            own_names: FxHashMap::default(),
            silences: Default::default(),
            first_kept_frame: 0,
            drop_warning: None,
            script_bytes: 0,
            log_bytes: 0,
            limit,
            detail_limit: limit,
            detail_room: limit,
            machines: Default::default(),
        }
    }

    /// Adds the next frame, starting with frame 0. Its `detail` is not kept.
    pub fn push(&mut self, record: FrameRecord) {
        let frame = self.frames.len() as u32;
        debug_assert_eq!(record.summary.number, frame, "frames must be pushed in order");
        self.script_bytes += record.scripts.iter().map(script_bytes).sum::<u64>();
        self.log_bytes += record.log.iter().map(log_bytes).sum::<u64>();
        self.add_summary(record.summary);
        append(&mut self.scripts, record.scripts);
        self.ends.resize(self.scripts.len(), None);
        for turn in &record.turns {
            if matches!(turn.end, TurnEnd::Finished | TurnEnd::Terminated | TurnEnd::Failed) {
                let end = ScriptEnd { frame, has_failed: turn.end == TurnEnd::Failed };
                self.ends[turn.script.0 as usize].get_or_insert(end);
            }
        }
        self.turn_count += record.turns.len() as u64;
        self.turns.push_back(record.turns.as_slice().into());
        append(&mut self.log, record.log);
        self.sightings.extend(record.sightings.into_iter().map(|sighting| (frame, sighting)));
        for (script, name) in record.renamed {
            self.own_names.entry(script).or_insert((frame, name));
        }
        if let Some(silences) = record.silences {
            self.silences = *silences;
        }
        self.stand_ins.extend(record.stand_ins);
        self.stand_in_frames.resize(self.stand_ins.len(), frame);
        for (diagnostic, count) in record.diagnostics {
            self.diagnostics.add(frame, diagnostic, count);
        }
        if let Some(network) = record.network {
            let (limit, detail_limit, room) = (self.limit, self.detail_limit, self.shared_room());
            self.machines.push(frame, *network, room, || Self { detail_limit, ..Self::with_limit(limit) });
            self.detail_room = if self.machines.are_several() { room } else { detail_limit };
        }
        self.keep_within_limit();
    }

    /// This list grows for as long as a page plays. Each move leaves a hole that wasm never gives back, while room that
    /// is not yet used takes no real memory, so it moves seldom.
    fn add_summary(&mut self, summary: FrameSummary) {
        let count = self.frames.len();
        if count == self.frames.capacity() {
            self.frames.reserve_exact((3 * count).min(self.room_for_frames()).max(8));
        }
        self.frames.push(summary);
    }

    /// Forgets every frame after `last_frame`.
    pub fn truncate(&mut self, last_frame: u32) {
        if last_frame >= self.last_frame() {
            return;
        }
        self.machines.truncate(last_frame);
        if !self.machines.are_several() {
            self.detail_room = self.detail_limit;
        }
        self.frames.truncate(last_frame as usize + 1);
        let kept = (last_frame + 1).saturating_sub(self.first_kept_frame) as usize;
        self.turn_count -= self.turns.drain(kept..).map(|turns| turns.len() as u64).sum::<u64>();
        let scripts = self.scripts.partition_point(|script| script.created_frame <= last_frame);
        self.script_bytes -= self.scripts.drain(scripts..).map(|script| script_bytes(&script)).sum::<u64>();
        self.ends.truncate(scripts);
        self.ends.iter_mut().for_each(|end| *end = end.filter(|end| end.frame <= last_frame));
        let log = self.log.partition_point(|entry| entry.frame <= last_frame);
        self.log_bytes -= self.log.drain(log..).map(|entry| log_bytes(&entry)).sum::<u64>();
        self.diagnostics.truncate(last_frame);
        self.sightings.retain(|(frame, _)| *frame <= last_frame);
        self.own_names.retain(|_, (frame, _)| *frame <= last_frame);
        self.stand_ins.truncate(self.stand_in_frames.partition_point(|&frame| frame <= last_frame));
        self.stand_in_frames.truncate(self.stand_ins.len());
        if self.first_kept_frame > last_frame + 1 {
            self.first_kept_frame = last_frame + 1;
            self.digest.truncate(last_frame);
        }
        if self.first_kept_frame > 0 {
            self.drop_warning = self.drop_warning.filter(|&index| index < self.diagnostics().len());
            self.warn_of_drop();
        }
    }

    /// The index is the frame's number; frame 0 is start-up.
    pub fn frames(&self) -> &[FrameSummary] {
        &self.frames
    }

    pub fn silences(&self) -> &super::Silences {
        &self.silences
    }

    pub fn last_frame(&self) -> u32 {
        self.frames.len().saturating_sub(1) as u32
    }

    /// Empty for a frame that has not run or was dropped.
    pub fn turns(&self, frame: u32) -> &[Turn] {
        let turns = frame.checked_sub(self.first_kept_frame).and_then(|index| self.turns.get(index as usize));
        turns.map_or(&[], |turns| turns)
    }

    /// The index is the script's id.
    pub fn scripts(&self) -> &[ScriptInfo] {
        &self.scripts
    }

    /// It is known even if the turn was dropped.
    pub fn end_of(&self, script: ScriptId) -> Option<ScriptEnd> {
        self.ends[script.0 as usize]
    }

    /// The first name that a script gave itself, or else the one that it was created with.
    pub fn name_of(&self, script: ScriptId) -> &EcoString {
        self.own_names.get(&script).map_or(&self.scripts[script.0 as usize].name, |(_, name)| name)
    }

    pub fn sightings(&self) -> &[(u32, Sighting)] {
        &self.sightings
    }

    pub fn log(&self) -> &[LogEntry] {
        &self.log
    }

    /// In the order they first arose.
    pub fn diagnostics(&self) -> &[TracedDiagnostic] {
        self.diagnostics.list()
    }

    /// Each stand-in once, in order of first use.
    pub fn stand_ins(&self) -> &[StandInUse] {
        &self.stand_ins
    }

    /// Earlier frames have lost their turns and log to the memory limit.
    pub fn first_kept_frame(&self) -> u32 {
        self.first_kept_frame
    }
}

/// Grows by a quarter at a time: doubling a list near the limit would take twice the limit.
fn append<T>(list: &mut Vec<T>, more: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>) {
    let more = more.into_iter();
    if list.capacity() - list.len() < more.len() {
        list.reserve_exact(more.len().max(list.len() / 4));
    }
    list.extend(more);
}
