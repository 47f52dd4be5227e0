//! Where an unscheduled call spends its virtual time, so that a long frame can be blamed on a line.
//!
//! It takes samples, so a short call pays only for one comparison after each command.

use std::collections::BTreeMap;

use crate::Runtime;
use crate::bytecode::Op;
use tickscope_base::clock::{FOREVER, MICROSECOND, Nanos};
use tickscope_base::source::{FileId, Span};

const PERIOD: i64 = 200 * MICROSECOND as i64;

#[derive(Clone, Default)]
pub struct Sampler {
    /// The next sample is taken once the fuel is below this.
    pub due: i64,
    /// Time by file and line, with a place on that line.
    lines: BTreeMap<(FileId, u32), (i64, Span)>,
}

impl Sampler {
    /// A scheduled script's turn is short anyway, and is not sampled.
    pub fn restart(&mut self, fuel: Nanos) {
        self.due = if fuel >= FOREVER { FOREVER as i64 - PERIOD } else { i64::MIN };
        if !self.lines.is_empty() {
            self.lines.clear();
        }
    }
}

impl Runtime {
    /// Gives the time since the last sample to the line that is running.
    #[cold]
    pub(super) fn sample(&mut self, after: &Op) {
        // The other instructions come this way only at times, as when they are observed, and that must change nothing.
        let is_command = matches!(after, Op::Nular(_) | Op::Unary(_) | Op::Binary(_) | Op::Call(_) | Op::Params(..));
        if !is_command && !matches!(after, Op::Function(_) | Op::StandIn(_) | Op::End) {
            return;
        }
        let Some(span) = self.current_span() else { return };
        let (line, fuel) = ((span.file, self.sources.get(span.file).line_of(span.start)), self.meter.fuel);
        let sampler = &mut self.meter.sampler;
        let (time, _) = sampler.lines.entry(line).or_insert((0, span));
        *time = time.saturating_add((sampler.due + PERIOD).saturating_sub(fuel));
        sampler.due = fuel - PERIOD;
    }

    /// The line on which the last unscheduled call spent most, if it was long enough to be sampled.
    pub fn costliest_line(&self) -> Option<Span> {
        let (_, span) = self.meter.sampler.lines.values().max_by_key(|(time, _)| *time)?;
        Some(Span::new(span.file, self.sources.get(span.file).code_on_line_of(span.start)))
    }
}
