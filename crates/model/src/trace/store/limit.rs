//! Keeps a trace within its memory limit, by dropping the turns and log of early frames.

use ecow::eco_format;

use super::Trace;
use crate::trace::{LogEntry, ScriptInfo};
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::limits::MEGABYTE;

// Fixed estimates and not `size_of`, so that wasm and native runs drop the same frames.
const FRAME_BYTES: u64 = 96;
const TURN_BYTES: u64 = 64;
const SCRIPT_BYTES: u64 = 64;
const LOG_ENTRY_BYTES: u64 = 72;

impl Trace {
    /// Follows each new frame.
    pub(super) fn keep_within_limit(&mut self) {
        if !self.is_full() && (self.own_memory() > self.limit || self.detail_bytes() > self.detail_room) {
            self.drop_early_frames();
        }
        // Dropping adds to the digest, so this comes second.
        if self.is_full() {
            let message = eco_format!("the run stopped here: its trace has reached the {} MB limit", self.limit_mb());
            let error = Diagnostic::error(None, message).with_hint("run fewer frames, or create fewer scripts");
            self.diagnostics.add(self.last_frame(), error, 1);
        }
    }

    /// Whether what cannot be dropped has all but filled the limit. The run must stop then; an error says why.
    pub fn is_full(&self) -> bool {
        self.lasting_bytes() > low_water(self.limit)
    }

    /// How many more frames could come before it is full.
    pub(super) fn room_for_frames(&self) -> usize {
        (low_water(self.limit).saturating_sub(self.lasting_bytes()) / FRAME_BYTES) as usize + 1
    }

    /// An estimate in bytes, the same on every machine.
    pub fn memory(&self) -> u64 {
        self.own_memory() + self.machines.detail_bytes_of_others()
    }

    fn own_memory(&self) -> u64 {
        self.lasting_bytes() + self.detail_bytes()
    }

    pub(super) fn detail_bytes(&self) -> u64 {
        self.turn_count * TURN_BYTES + self.log_bytes + self.machines.delivery_bytes()
    }

    /// Where there are several machines, the server's turns, log and messages may take this much, and so may all the
    /// others' together.
    pub(super) fn shared_room(&self) -> u64 {
        self.detail_limit.min(self.limit.saturating_sub(self.lasting_bytes())) / 2
    }

    pub(super) fn lasting_bytes(&self) -> u64 {
        self.frames.len() as u64 * FRAME_BYTES
            + self.script_bytes
            + self.diagnostics.bytes()
            + self.digest.bytes()
            + self.machines.lasting_bytes()
    }

    fn limit_mb(&self) -> u64 {
        self.limit / MEGABYTE as u64
    }

    /// The newest frame always stays.
    fn drop_early_frames(&mut self) {
        let mut log = 0;
        while self.first_kept_frame < self.last_frame()
            && (self.own_memory() > low_water(self.limit) || self.detail_bytes() > low_water(self.detail_room))
        {
            let mut digest = std::mem::take(&mut self.digest);
            digest.take_in(self);
            self.digest = digest;
            self.turn_count -= self.turns.pop_front().map_or(0, |turns| turns.len() as u64);
            while let Some(entry) = self.log.get(log).filter(|entry| entry.frame <= self.first_kept_frame) {
                self.log_bytes -= log_bytes(entry);
                log += 1;
            }
            self.machines.drop_through(self.first_kept_frame);
            self.first_kept_frame += 1;
        }
        self.log.drain(..log);
        self.warn_of_drop();
    }

    pub(super) fn warn_of_drop(&mut self) {
        let Some(last_dropped) = self.first_kept_frame.checked_sub(1) else { return };
        let message = eco_format!(
            "the turns and log of frames 0 to {last_dropped} were dropped, to keep the trace within its {} MB limit",
            self.detail_limit / MEGABYTE as u64
        );
        match self.drop_warning {
            Some(index) => self.diagnostics.reword(index, message),
            None => {
                let warning = Diagnostic::warning(None, message)
                    .with_hint("findings still cover them; run fewer frames to see the rest");
                self.drop_warning = Some(self.diagnostics.add(self.last_frame(), warning, 1));
            }
        }
    }
}

/// Dropping goes well below a limit, so that it is seldom done.
fn low_water(limit: u64) -> u64 {
    limit / 4 * 3
}

pub(super) fn script_bytes(script: &ScriptInfo) -> u64 {
    SCRIPT_BYTES + script.name.len() as u64
}

pub(super) fn log_bytes(entry: &LogEntry) -> u64 {
    LOG_ENTRY_BYTES + entry.text.len() as u64
}
