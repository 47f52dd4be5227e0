//! The findings that only show between machines, put into words.

use ecow::eco_format;

use super::{Finding, Kind};
use tickscope_model::trace::Trace;
use tickscope_model::trace::network::{NetworkFault, NetworkFaultKind};

pub fn find(trace: &Trace, last: u32) -> impl Iterator<Item = Finding> {
    let name = |machine| trace.machine_name(machine).unwrap_or_default();
    trace.network_faults(last).map(move |&NetworkFault { machine, frame, span, ref kind, .. }| {
        let here = name(machine);
        let (kind, message) = match kind {
            NetworkFaultKind::Unsent { variable, holder } => (
                Kind::Unsent,
                eco_format!("{variable} has no value on {here}. It was set on {}, and never sent", name(*holder)),
            ),
            NetworkFaultKind::RemoteArgument { command, owner } => (
                Kind::WrongMachine,
                eco_format!("`{command}` did nothing on {here}, because its argument is local to {}", name(*owner)),
            ),
            NetworkFaultKind::ServerOnly { command } => (
                Kind::WrongMachine,
                eco_format!("`{command}` did nothing on {here}, because it works only on the server"),
            ),
            NetworkFaultKind::Flood { per_second } => {
                (Kind::Flood, eco_format!("This line sent {per_second} messages a second for three seconds"))
            }
        };
        Finding::new(kind, machine, span, frame, message)
    })
}
