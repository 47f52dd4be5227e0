//! Timing faults seen in a trace. A false one costs more than a missed one, so each rule asks for firm evidence.

mod backlog;
mod comments;
mod delays;
mod hazards;
mod network;
mod spikes;

use ecow::EcoString;
use rustc_hash::FxHashMap;

pub(crate) use comments::silences;
use tickscope_base::clock::{Nanos, to_seconds};
use tickscope_base::source::Span;
use tickscope_model::trace::Trace;
use tickscope_model::trace::network::{MachineId, StuckWait};

/// One for each kind, place and machine, in order of time, apart from those that a comment silences.
/// Where a fault repeats, the evidence is that of its worst case.
pub fn find(trace: &Trace) -> Vec<Finding> {
    find_up_to(trace, trace.last_frame())
}

/// What [`find`] would have said when `last` was the trace's last frame.
pub fn find_up_to(trace: &Trace, last: u32) -> Vec<Finding> {
    let mut findings: Vec<_> = network::find(trace, last).collect();
    for StuckWait { machine, frame, span, message, .. } in trace.stuck_waits(last).iter().cloned() {
        findings.push(Finding::new(Kind::Stuck, machine, span, frame, message));
    }
    for (machine, own) in trace.machines() {
        let Some(last) = trace.frame_at(machine, last) else { continue };
        let mut found = Found::default();
        for rule in [delays::find, backlog::find, spikes::find, hazards::find] {
            rule(own, last, &mut found);
        }
        findings.extend(found.0.into_values().map(|(finding, _)| Finding { machine, ..finding }));
    }
    findings.retain(|finding| !trace.silences().cover(finding.kind.name(), finding.span));
    findings.sort_by_key(|it| (trace.step_of(it.machine, it.frame), it.machine, it.frame, it.kind as u8, it.span));
    findings
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub kind: Kind,
    pub machine: MachineId,
    pub span: Span,
    /// The frame to look at, as that machine counts them.
    pub frame: u32,
    /// The evidence, in numbers.
    pub message: EcoString,
    /// Mostly that of its kind.
    pub remedy: &'static str,
}

/// For a race between machines, which `isNil` cannot mend.
pub(crate) const SERVER_OWNS: &str = "Let the server alone change it, and have the others ask with `remoteExecCall`.";

impl Finding {
    fn new(kind: Kind, machine: MachineId, span: Span, frame: u32, message: EcoString) -> Self {
        Self { kind, machine, span, frame, message, remedy: kind.remedy() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Oversleep,
    Starvation,
    Backlog,
    Race,
    FrameSpike,
    LoopCap,
    StaleRead,
    LostWrite,
    ClearedRead,
    SecondWaitdraw,
    EarlyCount,
    Unsent,
    WrongMachine,
    Flood,
    Stuck,
}

impl Kind {
    pub const ALL: [Self; 15] = [
        Self::Oversleep,
        Self::Starvation,
        Self::Backlog,
        Self::Race,
        Self::FrameSpike,
        Self::LoopCap,
        Self::StaleRead,
        Self::LostWrite,
        Self::ClearedRead,
        Self::SecondWaitdraw,
        Self::EarlyCount,
        Self::Unsent,
        Self::WrongMachine,
        Self::Flood,
        Self::Stuck,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Oversleep => "oversleep",
            Self::Starvation => "starvation",
            Self::Backlog => "backlog",
            Self::Race => "race",
            Self::FrameSpike => "frame-spike",
            Self::LoopCap => "loop-cap",
            Self::StaleRead => "stale-read",
            Self::LostWrite => "lost-write",
            Self::ClearedRead => "cleared-read",
            Self::SecondWaitdraw => "second-waitdraw",
            Self::EarlyCount => "early-count",
            Self::Unsent => "unsent",
            Self::WrongMachine => "wrong-machine",
            Self::Flood => "flood",
            Self::Stuck => "stuck",
        }
    }

    pub fn remedy(self) -> &'static str {
        match self {
            Self::Oversleep => "For timing that must hold, use an EachFrame handler or `CBA_fnc_waitAndExecute`.",
            Self::Starvation => "Keep fewer scripts busy at once: let loops sleep, or merge many scripts into one.",
            Self::Backlog => "Start a new script only when the last has finished, or keep one loop that does the work.",
            Self::Race => "Put the read and the write together in `isNil {…}`, which cannot be cut off.",
            Self::FrameSpike => {
                "Spread the work over frames: `spawn` it, or do a part in each. One command is never split, so give a slow one less to do."
            }
            Self::LoopCap => "Use `for` or `forEach`, which have no cap, or `spawn` the loop.",
            Self::StaleRead => "Read the value and draw after `Waitdraw()`.",
            Self::LostWrite => {
                "Set buttons in steps 3 to 15, the sword after step 16, and draw no later than `SCR_TIMING_PRE_DRAW`."
            }
            Self::ClearedRead => "Read `HitBy[]` after `Waitdraw()`, and `EventData[]` straight after `WaitEvent()`.",
            Self::SecondWaitdraw => "Call `Waitdraw()` once in a frame, and end the frame with `Waitframe()`.",
            Self::EarlyCount => "Call `Waitframes(4)` on a new screen before counting its enemies.",
            Self::Unsent => "Send it with `publicVariable` and wait for it with `isNil`, or set it on every machine.",
            Self::WrongMachine => {
                "Run the command where it works: `remoteExec` it to the object, or to 2 for the server."
            }
            Self::Flood => "Send only when the value has changed, or a few times a second at most.",
            Self::Stuck => "Set the variable before the wait, or in a script that does not wait for this one.",
        }
    }
}

/// The worst case so far of each kind at each place, with how bad it is.
#[derive(Default)]
struct Found(FxHashMap<(Kind, Span), (Finding, u64)>);

impl Found {
    fn add(&mut self, kind: Kind, span: Option<Span>, frame: u32, badness: u64, message: impl FnOnce() -> EcoString) {
        let Some(span) = span else { return };
        if self.0.get(&(kind, span)).is_none_or(|(_, worst)| badness > *worst) {
            self.0.insert((kind, span), (Finding::new(kind, MachineId::SERVER, span, frame, message()), badness));
        }
    }

    /// For a kind whose cases are all as bad.
    fn add_first(&mut self, finding: Finding) {
        self.0.entry((finding.kind, finding.span)).or_insert((finding, 0));
    }
}

fn seconds(time: Nanos) -> EcoString {
    ecow::eco_format!("{} s", libm::round(to_seconds(time) * 1000.0) / 1000.0)
}
