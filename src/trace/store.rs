//! A whole run, flattened: one list of each kind of thing, and an index by frame.

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashMap;

use super::{ScriptId, Sighting};

use super::diagnostics::Diagnostics;
use super::{FrameRecord, FrameSummary, LogEntry, ScriptInfo, StandInUse, TracedDiagnostic, Turn};
use crate::diagnostic::Diagnostic;
use crate::limits::{MEGABYTE, TRACE_BYTES};

// Fixed estimates and not `size_of`, so that wasm and native runs drop the same frames.
const FRAME_BYTES: u64 = 64;
const TURN_BYTES: u64 = 64;
const SCRIPT_BYTES: u64 = 56;
const LOG_ENTRY_BYTES: u64 = 72;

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
        if self.is_full() {
            let message = eco_format!("the run stopped here: its trace has reached the {} MB limit", self.limit_mb());
            let error = Diagnostic::error(None, message).with_hint("run fewer frames, or create fewer scripts");
            self.diagnostics.add(frame, error, 1);
        } else if self.memory() > self.limit {
            self.drop_early_frames();
        }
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

    /// Whether what cannot be dropped has all but filled the limit. The run must stop then; an error says why.
    pub fn is_full(&self) -> bool {
        self.lasting_bytes() > self.low_water()
    }

    /// An estimate in bytes, the same on every machine.
    pub fn memory(&self) -> u64 {
        self.lasting_bytes() + self.turns.len() as u64 * TURN_BYTES + self.log_bytes
    }

    fn lasting_bytes(&self) -> u64 {
        self.frames.len() as u64 * FRAME_BYTES + self.script_bytes + self.diagnostics.bytes()
    }

    /// Dropping goes well below the limit, so that it is seldom done.
    fn low_water(&self) -> u64 {
        self.limit / 4 * 3
    }

    fn limit_mb(&self) -> u64 {
        self.limit / MEGABYTE as u64
    }

    /// The newest frame always stays.
    fn drop_early_frames(&mut self) {
        let (mut turns, mut log) = (0, 0);
        while self.first_kept_frame < self.last_frame() && self.memory() - turns * TURN_BYTES > self.low_water() {
            turns = u64::from(self.turn_ends[self.first_kept_frame as usize]);
            while let Some(entry) = self.log.get(log).filter(|entry| entry.frame <= self.first_kept_frame) {
                self.log_bytes -= log_bytes(entry);
                log += 1;
            }
            self.first_kept_frame += 1;
        }
        self.turns.drain(..turns as usize);
        self.log.drain(..log);
        for end in &mut self.turn_ends {
            *end = end.saturating_sub(turns as u32);
        }
        self.warn_of_drop();
    }

    fn warn_of_drop(&mut self) {
        let Some(last_dropped) = self.first_kept_frame.checked_sub(1) else { return };
        let message = eco_format!(
            "the turns and log of frames 0 to {last_dropped} were dropped, to keep the trace within its {} MB limit",
            self.limit_mb()
        );
        match self.drop_warning {
            Some(index) => self.diagnostics.reword(index, message),
            None => {
                let warning = Diagnostic::warning(None, message).with_hint("run fewer frames to see the early ones");
                self.drop_warning = Some(self.diagnostics.add(self.last_frame(), warning, 1));
            }
        }
    }
}

/// Grows by a quarter at a time: doubling a list near the limit would take twice the limit.
fn append<T>(list: &mut Vec<T>, mut more: Vec<T>) {
    if list.capacity() - list.len() < more.len() {
        list.reserve_exact(more.len().max(list.len() / 4));
    }
    list.append(&mut more);
}

fn script_bytes(script: &ScriptInfo) -> u64 {
    SCRIPT_BYTES + script.name.len() as u64
}

fn log_bytes(entry: &LogEntry) -> u64 {
    LOG_ENTRY_BYTES + entry.text.len() as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::{FileId, Span};
    use crate::trace::{ScriptId, ScriptKind, TurnEnd};

    /// A frame with one new script, two turns and a log line, each marked with the frame's number.
    fn record(frame: u32) -> FrameRecord {
        let (script, at) = (ScriptId(frame), u64::from(frame));
        let kind = ScriptKind::Sqf;
        let info = ScriptInfo { id: script, name: "a".into(), kind, origin: None, parent: None, created_frame: frame };
        let text = "x".repeat(1000).into();
        FrameRecord {
            summary: FrameSummary { number: frame, ..FrameSummary::default() },
            scripts: vec![info],
            turns: vec![Turn { script, start: at, length: 1, end: TurnEnd::CutOff, span: None }; 2],
            log: vec![LogEntry { frame, at, game_time: at, script, name: "a".into(), span: None, text }],
            stand_ins: vec![StandInUse { name: "a".into(), span: None, cost: at, result: "0".into() }],
            ..FrameRecord::default()
        }
    }

    fn trace_of(last_frame: u32, limit: u64) -> Trace {
        let mut trace = Trace::with_limit(limit);
        (0..=last_frame).for_each(|frame| trace.push(record(frame)));
        trace
    }

    fn listed(trace: &Trace) -> Vec<(&str, u32, u32)> {
        trace.diagnostics().iter().map(|one| (one.diagnostic.message.as_str(), one.count, one.first_frame)).collect()
    }

    #[test]
    fn truncating_leaves_what_a_shorter_run_would_have() {
        let (mut cut, short) = (trace_of(9, u64::MAX), trace_of(4, u64::MAX));
        cut.truncate(20);
        assert_eq!(cut.turns(9), record(9).turns);
        cut.truncate(4);
        assert_eq!((cut.frames(), cut.scripts(), cut.log()), (short.frames(), short.scripts(), short.log()));
        assert_eq!((cut.stand_ins().len(), cut.stand_ins()), (5, short.stand_ins()));
        assert_eq!((cut.turns(4), cut.turns(5), cut.memory()), (short.turns(4), &[][..], short.memory()));
    }

    #[test]
    fn a_repeat_at_one_place_is_counted_whatever_its_numbers() {
        let error = |at: usize, message| Diagnostic::error(Span::new(FileId(0), at..at + 1), message);
        let frames = [
            vec![],
            vec![(error(0, "index 5 of 2"), 2)],
            vec![(error(0, "index -1.5e+006 of 30"), 3), (error(7, "index 5 of 2"), 1)],
            vec![(error(0, "no a1"), 1), (error(0, "no a2"), 1), (error(0, "index 6 of 2"), 1)],
        ];
        let mut trace = Trace::new();
        (0..).zip(frames).for_each(|(frame, diagnostics)| trace.push(FrameRecord { diagnostics, ..record(frame) }));
        assert_eq!(listed(&trace), [("index 5 of 2", 6, 1), ("index 5 of 2", 1, 2), ("no a1", 1, 3), ("no a2", 1, 3)]);
        trace.truncate(1);
        assert_eq!(listed(&trace), [("index 5 of 2", 2, 1)]);
        trace.push(FrameRecord { diagnostics: vec![(error(0, "no a2"), 1)], ..record(2) });
        assert_eq!(listed(&trace), [("index 5 of 2", 2, 1), ("no a2", 1, 2)]);
    }

    #[test]
    fn past_the_limit_early_frames_go_and_one_warning_names_them() {
        let mut trace = trace_of(2000, 1 << 20);
        let kept = trace.first_kept_frame();
        assert!(trace.memory() <= 1 << 20 && kept > 1000 && !trace.is_full());
        assert_eq!((trace.turns(kept - 1), trace.turns(kept)), (&[][..], &record(kept).turns[..]));
        assert_eq!((trace.log()[0].frame, trace.frames().len()), (kept, 2001));
        let [(message, 1, _)] = listed(&trace)[..] else { panic!("{:?}", listed(&trace)) };
        assert!(message.contains(&format!("frames 0 to {} were dropped", kept - 1)), "{message}");

        trace.truncate(10);
        trace.push(record(11));
        assert!(matches!(listed(&trace)[..], [(message, 1, 10)] if message.contains("frames 0 to 10 ")));
        assert_eq!((trace.turns(11), trace.log()), (&record(11).turns[..], &record(11).log[..]));
    }

    #[test]
    fn a_trace_with_nothing_left_to_drop_is_full() {
        let mut trace = trace_of(0, 1 << 20);
        while !trace.is_full() {
            trace.push(record(trace.last_frame() + 1));
        }
        assert!(trace.diagnostics().last().unwrap().diagnostic.is_error());
    }
}
