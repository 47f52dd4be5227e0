//! What a run printed and reported, on all its machines, in order of time.

use std::io;

use tickscope::clock::to_seconds;
use tickscope::report::Run;
use tickscope::trace::network::MachineId;
use tickscope::trace::{LogEntry, Trace, TracedDiagnostic};

use crate::notes::FoldedNotes;
use crate::output::Printer;

const WIDEST_NAME_COLUMN: usize = 32;

/// The log, with each diagnostic after the server's frame in which it first arose.
pub fn print(
    out: &mut Printer,
    run: &Run,
    folded: &FoldedNotes,
    locate: impl Fn(&str) -> String + Copy,
) -> io::Result<()> {
    let (trace, log) = (run.trace(), run.log());
    let margin = Margin::for_log(trace, &log);
    let mut diagnostics = Vec::new();
    for (machine, own) in trace.machines() {
        diagnostics
            .extend(own.diagnostics().iter().map(|seen| (trace.step_of(machine, seen.first_frame), machine, seen)));
    }
    diagnostics.retain(|(.., traced)| !folded.holds(&traced.diagnostic));
    diagnostics.sort_by_key(|(step, ..)| *step);
    let mut log = &log[..];
    for (step, machine, traced) in diagnostics {
        let count = log.iter().take_while(|(machine, entry)| trace.step_of(*machine, entry.frame) <= step).count();
        margin.print(out, &log[..count])?;
        // The server's start-up holds what the compiler said, which is about no one machine.
        let on = on(trace, machine).filter(|_| (machine, step) != (MachineId::SERVER, 0));
        let note = when(traced).into_iter().chain(on).reduce(|when, on| format!("{when} {on}"));
        out.diagnostic(&traced.diagnostic, run.sources(), locate, note)?;
        log = &log[count..];
    }
    margin.print(out, log)
}

/// Such as "on client 1", in a run with several machines.
pub fn on(trace: &Trace, machine: MachineId) -> Option<String> {
    trace.machine_name(machine).filter(|_| trace.has_several_machines()).map(|name| format!("on {name}"))
}

/// The columns before a line's text.
struct Margin {
    /// By machine id, padded. With one machine there are none.
    machines: Vec<String>,
    frame_width: usize,
    name_width: usize,
}

impl Margin {
    fn for_log(trace: &Trace, log: &[(MachineId, &LogEntry)]) -> Self {
        let infos = trace.machine_infos().iter().filter(|_| trace.has_several_machines());
        let names: Vec<_> = infos.map(|info| info.name.to_string()).collect();
        let width = names.iter().map(String::len).max().unwrap_or(0);
        let longest_name = log.iter().map(|(_, entry)| entry.name.chars().count()).max().unwrap_or(0);
        Self {
            machines: names.iter().map(|name| format!("{name:<width$}  ")).collect(),
            frame_width: trace.machines().map(|(_, own)| own.last_frame()).max().unwrap_or(0).to_string().len(),
            name_width: longest_name.min(WIDEST_NAME_COLUMN),
        }
    }

    fn print(&self, out: &mut Printer, log: &[(MachineId, &LogEntry)]) -> io::Result<()> {
        let Self { frame_width, name_width, .. } = *self;
        for (machine, LogEntry { frame, game_time, name, text, .. }) in log {
            let machine = self.machines.get(machine.index()).map_or("", String::as_str);
            let (time, name) = (to_seconds(*game_time), name.as_str());
            out.with_margin(
                &format!("{machine}frame {frame:>frame_width$}  {time:>7.3} s  {name:<name_width$}  "),
                text,
            )?;
        }
        if log.is_empty() { Ok(()) } else { out.line("") }
    }
}

fn when(traced: &TracedDiagnostic) -> Option<String> {
    match (traced.count, traced.first_frame) {
        (1, 0) => None,
        (count, 0) => Some(format!("{count} times, first at start-up")),
        (1, frame) => Some(format!("in frame {frame}")),
        (count, frame) => Some(format!("{count} times, first in frame {frame}")),
    }
}
