//! A whole run, flattened: one list of each kind of thing, and an index by frame.

mod limit;
#[cfg(test)]
mod tests;

use ecow::EcoString;
use rustc_hash::FxHashMap;

use super::diagnostics::Diagnostics;
use super::{FrameRecord, FrameSummary, LogEntry, ScriptInfo, TracedDiagnostic, Turn};
use limit::{log_bytes, script_bytes};
use tickscope_base::ScriptId;
use tickscope_base::hazard::Sighting;
use tickscope_base::limits::TRACE_BYTES;
use tickscope_base::stand_in::StandInUse;

#[derive(Clone, Debug)]
pub struct Trace {
    frames: Vec<FrameSummary>,
    /// For each frame, where its turns end in `turns`.
    turn_ends: Vec<u32>,
    turns: Vec<Turn>,
    scripts: Vec<ScriptInfo>,
    log: Vec<LogEntry>,
    diagnostics: Diagnostics,
    stand_ins: Vec<StandInUse>,
    /// The frame of each of `stand_ins`.
    stand_in_frames: Vec<u32>,
    /// Each with its frame.
    sightings: Vec<(u32, Sighting)>,
    /// The first name that each script gave itself, with the frame.
    own_names: FxHashMap<ScriptId, (u32, EcoString)>,
    first_kept_frame: u32,
    /// Which diagnostic tells of the dropped frames.
    drop_warning: Option<usize>,
    script_bytes: u64,
    log_bytes: u64,
    limit: u64,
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

    fn with_limit(limit: u64) -> Self {
        Self {
            frames: Vec::new(),
            turn_ends: Vec::new(),
            turns: Vec::new(),
            scripts: Vec::new(),
            log: Vec::new(),
            diagnostics: Diagnostics::default(),
            stand_ins: Vec::new(),
            stand_in_frames: Vec::new(),
            sightings: Vec::new(),
            own_names: FxHashMap::default(),
            first_kept_frame: 0,
            drop_warning: None,
            script_bytes: 0,
            log_bytes: 0,
            limit,
        }
    }

    /// Adds the next frame, starting with frame 0. Its `detail` is not kept.
    pub fn push(&mut self, record: FrameRecord) {
        let frame = self.frames.len() as u32;
        debug_assert_eq!(record.summary.number, frame, "frames must be pushed in order");
        self.script_bytes += record.scripts.iter().map(script_bytes).sum::<u64>();
        self.log_bytes += record.log.iter().map(log_bytes).sum::<u64>();
        self.frames.push(record.summary);
        append(&mut self.turns, record.turns);
        append(&mut self.scripts, record.scripts);
        append(&mut self.log, record.log);
        self.sightings.extend(record.sightings.into_iter().map(|sighting| (frame, sighting)));
        for (script, name) in record.renamed {
            self.own_names.entry(script).or_insert((frame, name));
        }
        self.stand_ins.extend(record.stand_ins);
        self.stand_in_frames.resize(self.stand_ins.len(), frame);
        self.turn_ends.push(self.turns.len() as u32);
        for (diagnostic, count) in record.diagnostics {
            self.diagnostics.add(frame, diagnostic, count);
        }
        self.keep_within_limit();
    }

    /// Forgets every frame after `last_frame`.
    pub fn truncate(&mut self, last_frame: u32) {
        let Some(&turn_end) = self.turn_ends.get(last_frame as usize) else { return };
        self.frames.truncate(last_frame as usize + 1);
        self.turn_ends.truncate(last_frame as usize + 1);
        self.turns.truncate(turn_end as usize);
        let scripts = self.scripts.partition_point(|script| script.created_frame <= last_frame);
        self.script_bytes -= self.scripts.drain(scripts..).map(|script| script_bytes(&script)).sum::<u64>();
        let log = self.log.partition_point(|entry| entry.frame <= last_frame);
        self.log_bytes -= self.log.drain(log..).map(|entry| log_bytes(&entry)).sum::<u64>();
        self.diagnostics.truncate(last_frame);
        self.sightings.retain(|(frame, _)| *frame <= last_frame);
        self.own_names.retain(|_, (frame, _)| *frame <= last_frame);
        self.stand_ins.truncate(self.stand_in_frames.partition_point(|&frame| frame <= last_frame));
        self.stand_in_frames.truncate(self.stand_ins.len());
        if self.first_kept_frame > 0 {
            self.first_kept_frame = self.first_kept_frame.min(last_frame + 1);
            self.drop_warning = self.drop_warning.filter(|&index| index < self.diagnostics().len());
            self.warn_of_drop();
        }
    }

    /// The index is the frame's number; frame 0 is start-up.
    pub fn frames(&self) -> &[FrameSummary] {
        &self.frames
    }

    pub fn last_frame(&self) -> u32 {
        self.frames.len().saturating_sub(1) as u32
    }

    /// Empty for a frame that has not run or was dropped.
    pub fn turns(&self, frame: u32) -> &[Turn] {
        let Some(&end) = self.turn_ends.get(frame as usize) else { return &[] };
        let start = frame.checked_sub(1).map_or(0, |previous| self.turn_ends[previous as usize]);
        &self.turns[start as usize..end as usize]
    }

    /// The index is the script's id.
    pub fn scripts(&self) -> &[ScriptInfo] {
        &self.scripts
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
fn append<T>(list: &mut Vec<T>, mut more: Vec<T>) {
    if list.capacity() - list.len() < more.len() {
        list.reserve_exact(more.len().max(list.len() / 4));
    }
    list.append(&mut more);
}
