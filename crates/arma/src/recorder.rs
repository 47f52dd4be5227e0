//! Builds the record of the frame in progress.

use crate::machine::Machine;
use crate::script::Script;
use tickscope_base::ScriptId;
use tickscope_base::clock::Nanos;
use tickscope_base::diagnostic::Severity;
use tickscope_base::limits::FRAME_LOG_BYTES;
use tickscope_base::source::Span;
use tickscope_model::scenario::Budget;
use tickscope_model::trace::arma::{ArmaFrame, FsmStep, Row};
use tickscope_model::trace::{FrameDetail, FrameRecord, LogEntry, Probe, Turn, TurnEnd};
use tickscope_sqf::{Fault, Runtime};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Before,
    Cycle,
    After,
}

#[derive(Clone, Default)]
pub struct Recorder {
    pub record: FrameRecord,
    pub phase: Phase,
    detail: Option<ArmaFrame>,
    wants_hordes: bool,
    /// How many rows of the queue have had their turn.
    served: usize,
    /// Turns that only tested a deadline, which the record does not list.
    pub sleepers: u32,
    log_bytes: usize,
    /// Of the frame's unscheduled calls.
    longest_call: Nanos,
    scripts: u32,
}

impl Recorder {
    pub fn begin_frame(&mut self, probe: Probe) {
        self.detail = probe.detail.then(ArmaFrame::default);
        self.wants_hordes = probe.hordes;
        (self.served, self.sleepers, self.log_bytes, self.longest_call) = (0, 0, 0, 0);
    }

    /// How many turns the frame has had so far.
    pub fn stops(&self) -> u32 {
        self.record.turns.len() as u32 + self.sleepers
    }

    #[inline]
    pub fn wants_detail(&self) -> bool {
        self.detail.is_some()
    }

    pub fn scripts_made(&self) -> u32 {
        self.scripts
    }

    pub fn next_script_id(&mut self) -> ScriptId {
        self.scripts += 1;
        ScriptId(self.scripts - 1)
    }

    /// The turn of the next script in the queue.
    pub fn queue_turn(&mut self, turn: Turn) {
        if turn.end != TurnEnd::StillAsleep {
            self.record.turns.push(turn);
        }
        if let Some(row) = self.detail.as_mut().and_then(|detail| detail.queue.get_mut(self.served)) {
            row.turn = Some(turn);
            self.served += 1;
        }
    }

    /// What an FSM did in the turn that is about to be recorded.
    pub fn fsm_step(&mut self, step: FsmStep) {
        if let Some(row) = self.detail.as_mut().and_then(|detail| detail.queue.get_mut(self.served)) {
            row.fsm = Some(step);
        }
    }

    /// Keeps the costliest line of the frame's longest unscheduled call.
    pub fn note_cost(&mut self, length: Nanos, costliest: impl FnOnce() -> Option<Span>) {
        if length >= self.longest_call {
            (self.longest_call, self.record.summary.costliest) = (length, costliest());
        }
    }

    pub fn unscheduled_turn(&mut self, turn: Turn, row: impl FnOnce() -> Row) {
        self.record.turns.push(turn);
        self.record.summary.unscheduled_time += turn.length;
        if let Some(detail) = &mut self.detail {
            if self.phase == Phase::After { &mut detail.after } else { &mut detail.before }.push(row());
        }
    }

    pub fn log(&mut self, runtime: &mut Runtime, entry: LogEntry) {
        let was_full = self.log_bytes > FRAME_LOG_BYTES;
        self.log_bytes = self.log_bytes.saturating_add(96 + entry.text.len());
        if self.log_bytes <= FRAME_LOG_BYTES {
            self.record.log.push(entry);
        } else if !was_full {
            let message = ecow::eco_format!(
                "One frame printed more than the limit of {} MB; the rest is left out",
                FRAME_LOG_BYTES >> 20
            );
            runtime.report(Severity::Warning, Fault::new(message));
        }
    }
}

impl Machine {
    /// Notes the queue as the cycle finds it, if a probe wants it.
    pub(super) fn describe_cycle(&mut self, budget: Nanos) {
        let game = &mut self.game;
        let Some(detail) = &mut game.recorder.detail else { return };
        let row = |script: &Script| script.row(&self.runtime, &game.clock, game.scheduler.waited(script, &game.clock));
        detail.queue = game.scheduler.queued().map(row).collect();
        detail.cycle_start = game.clock.now;
        detail.budget = budget;
        detail.budget_per_script = game.settings.budget == Budget::PerScript;
        detail.loading_screen = game.clock.is_loading();
    }

    pub(super) fn finish_record(&mut self) -> FrameRecord {
        let game = &mut self.game;
        let mut record = std::mem::take(&mut game.recorder.record);
        let (summary, clock) = (&mut record.summary, &game.clock);
        (summary.number, summary.start, summary.game_time) = (clock.frame, clock.frame_start, clock.game_time);
        summary.set_length = clock.set_length;
        summary.length = if clock.frame == 0 { 0 } else { clock.now - clock.frame_start };
        summary.mission_ended = game.lifecycle.has_ended;
        summary.horde = game.hordes.totals();
        record.diagnostics = self.runtime.diagnostics.take();
        record.diagnostics.iter_mut().for_each(|(diagnostic, _)| game.editor.name_the_field(diagnostic));
        record.sightings = std::mem::take(&mut self.runtime.sightings);
        record.stand_ins = self.runtime.take_stand_in_uses();
        record.detail = game.recorder.detail.take().map(|detail| {
            let created = game
                .scheduler
                .newcomers()
                .map(|script| script.row(&self.runtime, clock, (0, game.scheduler.waited(script, clock).1)));
            let actions = game.actions_on_offer().collect();
            let horde = game.recorder.wants_hordes.then(|| game.horde_frame(&self.runtime));
            FrameDetail::Arma(ArmaFrame { created: created.collect(), actions, horde, ..detail })
        });
        record
    }
}
