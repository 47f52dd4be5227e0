//! The faults of a run that a hunt looks for.

use ecow::EcoString;
use serde::{Deserialize, Serialize};

use crate::insight::findings;
use crate::machines::shares;
use crate::run::Run;
use tickscope_base::diagnostic::Severity;
use tickscope_base::source::{Place, Span};
use tickscope_model::trace::network::MachineId;

pub const ERROR: &str = "error";
/// Some of the game's faults are only warnings here, such as a remote call that is dropped.
pub const WARNING: &str = "warning";
pub const RACE: &str = "race";
pub const UNSENT: &str = "unsent";
pub const VALUE: &str = "value";
/// The gravest first. The other findings are about time, which a hunt varies on purpose.
const KINDS: [&str; 6] = [ERROR, "stuck", RACE, UNSENT, WARNING, VALUE];

/// What makes a fault the same one in another run. Every client runs the same code, so the machine is no part of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FaultKey {
    pub kind: EcoString,
    pub place: Option<Place>,
    /// Of a final value, in lower case.
    pub variable: EcoString,
}

#[derive(Clone, Debug)]
pub struct RunFault {
    pub key: FaultKey,
    pub span: Option<Span>,
    pub machine: MachineId,
    /// That machine's own.
    pub frame: u32,
    pub message: EcoString,
    pub remedy: Option<EcoString>,
}

pub fn rank(kind: &str) -> usize {
    KINDS.iter().position(|other| *other == kind).unwrap_or(KINDS.len())
}

/// The gravest first, and among those the earliest, since one error often brings others.
pub fn of(run: &Run) -> Vec<RunFault> {
    let (trace, mut faults) = (run.trace(), Vec::<RunFault>::new());
    let mut add = |kind: &str, span: Option<Span>, machine, frame, message, remedy| {
        let key =
            FaultKey { kind: kind.into(), place: span.map(|it| run.sources().place(it)), variable: EcoString::new() };
        faults.push(RunFault { key, span, machine, frame, message, remedy });
    };
    for share in shares(trace, trace.last_frame()) {
        for seen in share.trace.diagnostics() {
            let kind = match (seen.diagnostic.severity, seen.diagnostic.span) {
                (Severity::Error, _) => ERROR,
                (Severity::Warning, Some(_)) => WARNING,
                _ => continue,
            };
            let (message, hint) = (seen.diagnostic.message.clone(), seen.diagnostic.hint.clone());
            add(kind, seen.diagnostic.span, share.id, seen.first_frame, message, hint);
        }
    }
    for finding in findings::find(trace).into_iter().filter(|finding| KINDS.contains(&finding.kind.name())) {
        let remedy = Some(finding.remedy.into());
        add(finding.kind.name(), Some(finding.span), finding.machine, finding.frame, finding.message, remedy);
    }
    faults.retain(|fault| !is_silenced(run, fault));
    faults.sort_by_key(|fault| (rank(&fault.key.kind), trace.step_of(fault.machine, fault.frame)));
    let mut seen = rustc_hash::FxHashSet::default();
    faults.retain(|fault| seen.insert(fault.key.clone()));
    faults
}

/// Whoever accepts a line's lost update accepts the final value that comes of it.
pub fn is_silenced(run: &Run, fault: &RunFault) -> bool {
    let covers = |kind| fault.span.is_some_and(|span| run.trace().silences().cover(kind, span));
    covers(&fault.key.kind) || (fault.key.kind == VALUE && covers(RACE))
}
