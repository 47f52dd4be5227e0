//! What is kept of one run of a sweep.

use std::collections::BTreeMap;

use ecow::EcoString;
use serde::{Deserialize, Serialize};

use super::plan::Axis;
use crate::insight::findings;
use crate::insight::measures::Measures;
use crate::insight::trial::Trial;
use crate::machines::{Share, shares};
use crate::report::{Coverage, Ending, Extent, NOTHING_RAN};
use tickscope_base::clock::Nanos;
use tickscope_base::source::{Place, Span};
use tickscope_model::scenario::{Action, MachineName, Scenario};
use tickscope_model::trace::{LogEntry, Trace};

/// A line of the log is quoted up to this many bytes.
const QUOTED: usize = 80;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub value: f64,
    /// The scenario's `frames` and actions, moved so that they keep their time.
    pub frames: u32,
    pub actions: Vec<Action>,
    /// How late the latest sleep ended.
    pub lateness: Nanos,
    /// When nothing was left to run, handlers and hordes included, if that was within the span.
    pub completion: Option<Nanos>,
    pub coverage: Coverage,
    /// Errors, then findings.
    pub faults: Vec<Fault>,
    pub output: Option<OutputChange>,
}

/// An error or a finding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    /// A finding's kind, or [`Fault::ERROR`].
    pub kind: EcoString,
    pub place: Option<Place>,
    /// The first to have it, in a run with several.
    pub machine: Option<MachineName>,
    /// That machine's own.
    pub frame: u32,
    /// The server's frame at that time.
    pub step: u32,
    pub message: EcoString,
}

/// The first line in which a log departs from that of the scenario's own run. A text is absent if its log has ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OutputChange {
    /// Whose log it is, if either run has several. Each machine is compared with its namesake.
    pub machine: Option<MachineName>,
    pub line: u32,
    pub text: Option<EcoString>,
    pub instead_of: Option<EcoString>,
}

/// What the scenario's own run printed.
#[derive(Default)]
pub(super) struct OwnLog(BTreeMap<MachineName, MachineLog>);

#[derive(Default)]
struct MachineLog {
    lines: Vec<LogEntry>,
    has_lost_its_start: bool,
}

impl OwnLog {
    pub(super) fn of(trace: &Trace) -> Self {
        let log =
            |own: &Trace| MachineLog { lines: own.log().to_vec(), has_lost_its_start: own.first_kept_frame() > 0 };
        Self(shares(trace, trace.last_frame()).map(|share| (share.name, log(share.trace))).collect())
    }
}

impl Point {
    pub(super) fn of(value: f64, trial: &Trial, own_log: &OwnLog) -> Self {
        let (trace, sources) = (trial.run.trace(), trial.run.sources());
        let (shares, mut faults): (Vec<_>, Vec<Fault>) = (shares(trace, trace.last_frame()).collect(), Vec::new());
        let mut add = |share: Share, kind: &str, span: Option<Span>, frame, message| {
            let (place, step) = (span.map(|span| sources.place(span)), trace.step_of(share.id, frame));
            let fault = Fault { kind: kind.into(), place, machine: share.label, frame, step, message };
            // Every client runs the same code, and one mistake in it is one fault.
            if !faults.iter().any(|other| other.machine != fault.machine && other.is_like(&fault)) {
                faults.push(fault);
            }
        };
        let mut errors: Vec<_> =
            shares.iter().flat_map(|share| share.errors().map(move |seen| (*share, seen))).collect();
        let coverage = trial.run.coverage();
        // Every file is compiled at the start, which the game does not do. One that nothing asks for breaks no run.
        let is_unused = |span| coverage.extent != Extent::Nothing && trial.run.simulation().is_in_unused_file(span);
        errors.retain(|(_, seen)| !seen.diagnostic.span.is_some_and(is_unused));
        for (share, seen) in &errors {
            add(*share, Fault::ERROR, seen.diagnostic.span, seen.first_frame, seen.diagnostic.message.clone());
        }
        if coverage.extent == Extent::Nothing && errors.is_empty() {
            add(Share { label: None, ..shares[0] }, Fault::ERROR, None, 0, NOTHING_RAN.into());
        }
        let found = findings::find(trace);
        let measures = Measures::with_findings(trace, sources, trace.last_frame(), &found);
        for findings::Finding { kind, machine, span, frame, message, .. } in found {
            add(shares[machine.index()], kind.name(), Some(span), frame, message);
        }
        let (frames, actions) = trial.settings();
        Self {
            value,
            frames,
            actions,
            lateness: measures.worst_lateness,
            completion: (trial.run.ending() == Some(Ending::Idle)).then_some(measures.elapsed),
            coverage,
            faults,
            output: OutputChange::between(trace, own_log),
        }
    }

    /// Makes the scenario that was swept into this run's.
    pub fn apply(&self, axis: Axis, scenario: &mut Scenario) {
        axis.set(scenario, self.value);
        (scenario.frames, scenario.actions) = (self.frames, self.actions.clone());
    }

    pub(super) fn has(&self, fault: &Fault) -> bool {
        self.faults.iter().any(|own| own.is_like(fault))
    }

    /// Its kinds of fault, such as "error, oversleep ×2".
    pub fn fault_kinds(&self) -> String {
        let mut text = String::new();
        for kind in [Fault::ERROR].into_iter().chain(findings::Kind::ALL.map(findings::Kind::name)) {
            let comma = if text.is_empty() { "" } else { ", " };
            match self.faults.iter().filter(|fault| fault.kind == kind).count() {
                0 => {}
                1 => text += &format!("{comma}{kind}"),
                count => text += &format!("{comma}{kind} ×{count}"),
            }
        }
        text
    }
}

impl Fault {
    pub const ERROR: &str = "error";

    pub fn is_error(&self) -> bool {
        self.kind == Self::ERROR
    }

    /// Whether the two are of one kind and at one place, whatever their numbers.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.kind == other.kind && self.place == other.place
    }
}

impl OutputChange {
    fn between(run: &Trace, OwnLog(own_logs): &OwnLog) -> Option<Self> {
        let (silence, are_several) = (MachineLog::default(), run.has_several_machines() || own_logs.len() > 1);
        let traces: BTreeMap<_, _> = shares(run, run.last_frame()).map(|share| (share.name, share.trace)).collect();
        traces.keys().chain(own_logs.keys().filter(|name| !traces.contains_key(name))).find_map(|name| {
            let change = Self::on_machine(traces.get(name).copied(), own_logs.get(name).unwrap_or(&silence))?;
            Some(Self { machine: are_several.then_some(*name), ..change })
        })
    }

    fn on_machine(trace: Option<&Trace>, own_log: &MachineLog) -> Option<Self> {
        let (mut log, mut own) = (trace.map(Trace::log).unwrap_or_default(), &own_log.lines[..]);
        // Where the shorter log has lost its start to the trace's limit, only their ends can be compared.
        if own_log.has_lost_its_start {
            log = &log[log.len().saturating_sub(own.len())..];
        }
        if trace.is_some_and(|trace| trace.first_kept_frame() > 0) {
            own = &own[own.len().saturating_sub(log.len())..];
        }
        let alike = log.iter().zip(own).take_while(|(one, other)| one.text == other.text).count();
        let text = |log: &[LogEntry]| log.get(alike).map(|entry| excerpt(&entry.text));
        (alike < log.len().max(own.len())).then(|| Self {
            machine: None,
            line: alike as u32 + 1,
            text: text(log),
            instead_of: text(own),
        })
    }
}

pub(super) fn excerpt(text: &str) -> EcoString {
    let (start, rest) = text.split_at(text.floor_char_boundary(QUOTED));
    ecow::eco_format!("{start}{}", if rest.is_empty() { "" } else { "…" })
}

#[cfg(test)]
mod tests {
    use super::*;
    use tickscope_base::ScriptId;
    use tickscope_base::limits::TRACE_BYTES;
    use tickscope_model::trace::{FrameRecord, FrameSummary};

    /// A line in each frame, of which the trace keeps the last two or three.
    fn printing(lines: &[&EcoString]) -> Trace {
        let mut trace = Trace::new();
        for (frame, &text) in (0..).zip(lines) {
            let (script, name, text) = (ScriptId(0), EcoString::new(), text.clone());
            let line = LogEntry { frame, at: 0, game_time: 0, script, name, span: None, text };
            let summary = FrameSummary { number: frame, ..FrameSummary::default() };
            trace.push(FrameRecord { summary, log: vec![line; 64], ..FrameRecord::default() });
        }
        trace
    }

    #[test]
    fn logs_that_have_lost_their_starts_are_compared_by_their_ends() {
        let [a, b] = ["a", "b"].map(|letter| EcoString::from(letter.repeat(TRACE_BYTES / 256)));
        let (own, same, other) = (printing(&[&a, &a, &a, &b]), printing(&[&a, &a, &a, &a, &b]), printing(&[&a; 4]));
        assert_ne!(own.log().len(), same.log().len());
        assert_eq!(OutputChange::between(&same, &OwnLog::of(&own)), None);
        assert!(OutputChange::between(&other, &OwnLog::of(&own)).is_some());
    }
}
