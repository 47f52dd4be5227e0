//! Reading the traces of all a run's machines as one. A run on one machine is the case with only the server.

use tickscope_base::clock::Nanos;
use tickscope_model::scenario::MachineName;
use tickscope_model::trace::network::MachineId;
use tickscope_model::trace::{LogEntry, Trace, TracedDiagnostic};

/// One machine's part of a run, up to one of the server's frames.
#[derive(Clone, Copy)]
pub struct Share<'a> {
    pub id: MachineId,
    pub name: MachineName,
    /// The name again, if there are other machines to tell it from.
    pub label: Option<MachineName>,
    pub trace: &'a Trace,
    /// The last of its own frames that counts.
    pub last: u32,
}

/// One for each machine that had joined by the server's frame `last`, the server first.
pub fn shares(run: &Trace, last: u32) -> impl Iterator<Item = Share<'_>> + Clone {
    (0..run.machine_infos().len().max(1) as u16).map(MachineId).filter_map(move |id| {
        let name = run.machine_name(id).unwrap_or_default();
        let label = run.has_several_machines().then_some(name);
        Some(Share { id, name, label, trace: run.machine(id)?, last: run.frame_at(id, last)? })
    })
}

/// The shares' logs as one, in order of real time.
pub fn merged_log<'a>(shares: impl Iterator<Item = Share<'a>>) -> Vec<(Share<'a>, &'a LogEntry)> {
    let mut lines: Vec<_> = shares.flat_map(|share| share.log().iter().map(move |entry| (share, entry))).collect();
    lines.sort_by_key(|(share, entry)| moment(share.trace, entry.frame, entry.at));
    lines
}

/// A key that orders what happened on different machines. Start-up comes before the moment at which its clocks begin.
pub fn moment(trace: &Trace, frame: u32, at: Nanos) -> (Nanos, bool) {
    if frame == 0 { (trace.frames()[0].start, false) } else { (at, true) }
}

impl<'a> Share<'a> {
    pub fn log(self) -> &'a [LogEntry] {
        &self.trace.log()[..self.trace.log().partition_point(|entry| entry.frame <= self.last)]
    }

    pub fn errors(self) -> impl Iterator<Item = &'a TracedDiagnostic> {
        self.trace.diagnostics().iter().filter(move |seen| seen.first_frame <= self.last && seen.diagnostic.is_error())
    }

    /// The real time at which one of its frames began.
    pub fn start_of(self, frame: u32) -> Nanos {
        self.trace.frames()[frame as usize].start
    }

    /// Such as " on client 1", or nothing in a run on one machine.
    pub fn on(self) -> String {
        self.label.map(|name| format!(" on {name}")).unwrap_or_default()
    }
}
