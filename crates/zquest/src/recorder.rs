//! Builds the record of the frame in progress.

use std::mem::take;

use ecow::{EcoString, eco_format};

use super::detail::Detail;
use tickscope_base::ScriptId;
use tickscope_base::clock::Nanos;
use tickscope_base::diagnostic::Severity;
use tickscope_base::limits::FRAME_LOG_BYTES;
use tickscope_base::source::Span;
use tickscope_model::trace::zquest::{Run, Skip, Step, Timing};
use tickscope_model::trace::{FrameRecord, FrameSummary, LogEntry, ScriptInfo, Turn, TurnEnd};
use tickscope_zscript::Vm;

#[derive(Clone, Default)]
pub struct Recorder {
    record: FrameRecord,
    summary: FrameSummary,
    /// For each step so far, where its turns begin.
    step_starts: Vec<usize>,
    /// For each line of the log, the turn that printed it.
    log_turns: Vec<usize>,
    log_bytes: usize,
    scripts: u32,
    /// Kept for frame 1's detail.
    pub start_up: Vec<Run>,
    /// Present while a probe is on.
    pub detail: Option<Box<Detail>>,
}

impl Recorder {
    pub fn frame(&self) -> u32 {
        self.summary.number
    }

    /// How many steps of the frame have begun.
    pub fn steps(&self) -> u32 {
        self.step_starts.len() as u32
    }

    pub fn begin_frame(&mut self) {
        let summary = &mut self.summary;
        summary.number += 1;
        summary.start += summary.length;
        summary.game_time = summary.start;
    }

    pub fn set_length(&mut self, length: Nanos) {
        (self.summary.length, self.summary.set_length) = (length, length);
    }

    pub fn begin_step(&mut self, point: Option<u8>, label: &'static str) {
        self.step_starts.push(self.record.turns.len());
        let Some(detail) = &mut self.detail else { return };
        detail.frame.steps.push(Step {
            point,
            label,
            at: 0,
            skipped_work: None,
            is_partly_done: false,
            timing: Timing::Skipped,
            rules_matter: false,
            runs: Vec::new(),
            changes: Vec::new(),
            scene: detail.scene.clone(),
        });
    }

    /// Changes the current step, if a probe wants it.
    pub fn annotate(&mut self, change: impl FnOnce(&mut Step)) {
        if let Some(step) = self.detail.as_mut().and_then(|detail| detail.frame.steps.last_mut()) {
            change(step);
        }
    }

    /// The first reason is kept, unless it is only a quest rule.
    pub fn skip(&mut self, reason: Skip) {
        self.annotate(|step| {
            step.skipped_work = step.skipped_work.filter(|earlier| *earlier != Skip::QuestRule).or(Some(reason));
        });
    }

    pub fn next_script_id(&self) -> ScriptId {
        ScriptId(self.scripts)
    }

    pub fn introduce(&mut self, info: ScriptInfo) {
        self.scripts += 1;
        self.record.scripts.push(info);
    }

    /// Its time is given when the frame ends.
    pub fn turn(&mut self, script: ScriptId, end: TurnEnd, span: Option<Span>) {
        self.record.turns.push(Turn { script, start: 0, length: 0, end, span });
    }

    pub fn run(&mut self, run: Run) {
        if self.frame() == 0 {
            self.start_up.push(run);
        } else {
            self.annotate(|step| step.runs.push(run));
        }
    }

    pub fn has_log(&self) -> bool {
        !self.record.log.is_empty()
    }

    pub fn log(&mut self, machine: &mut Vm, script: ScriptId, name: EcoString, text: EcoString) {
        let was_full = self.log_bytes > FRAME_LOG_BYTES;
        self.log_bytes = self.log_bytes.saturating_add(96 + text.len());
        if self.log_bytes <= FRAME_LOG_BYTES {
            let FrameSummary { number: frame, start: at, game_time, .. } = self.summary;
            self.record.log.push(LogEntry { frame, at, game_time, script, name, span: machine.current_span(), text });
            self.log_turns.push(self.record.turns.len());
        } else if !was_full {
            let limit = FRAME_LOG_BYTES >> 20;
            let message = eco_format!("One frame printed more than the limit of {limit} MB; the rest is left out");
            machine.report(Severity::Warning, message);
        }
    }

    /// Scripts cost no time here, so the steps share the frame equally, and a step's turns share the step.
    pub fn finish_frame(&mut self) -> FrameRecord {
        let mut record = FrameRecord { summary: self.summary, ..take(&mut self.record) };
        let starts = take(&mut self.step_starts);
        let step_length = self.summary.length / starts.len().max(1) as Nanos;
        for (step, &first) in starts.iter().enumerate() {
            let at = self.summary.start + step_length * step as Nanos;
            let end = starts.get(step + 1).copied().unwrap_or(record.turns.len());
            let turns = &mut record.turns[if step == 0 { 0 } else { first }..end];
            let length = step_length / turns.len().max(1) as Nanos;
            for (index, turn) in (0..).zip(turns) {
                (turn.start, turn.length) = (at + length * index, length);
            }
            if let Some(step) = self.detail.as_mut().and_then(|detail| detail.frame.steps.get_mut(step)) {
                step.at = at;
            }
        }
        for (entry, turn) in record.log.iter_mut().zip(take(&mut self.log_turns)) {
            entry.at = record.turns.get(turn).map_or(entry.at, |turn| turn.start);
        }
        self.log_bytes = 0;
        record
    }
}
