//! Timing faults seen in a trace. A false one costs more than a missed one, so each rule asks for firm evidence.

mod backlog;
mod delays;
mod hazards;
mod spikes;

use ecow::EcoString;
use rustc_hash::FxHashMap;

use tickscope_base::clock::{Nanos, to_seconds};
use tickscope_base::source::Span;
use tickscope_model::trace::Trace;

/// One for each kind and place, in order of frame. Where a fault repeats, the evidence is that of its worst case.
pub fn find(trace: &Trace) -> Vec<Finding> {
    find_up_to(trace, trace.last_frame())
}

/// What [`find`] would have said when `last` was the trace's last frame.
pub fn find_up_to(trace: &Trace, last: u32) -> Vec<Finding> {
    let mut found = Found::default();
    for rule in [delays::find, backlog::find, spikes::find, hazards::find] {
        rule(trace, last.min(trace.last_frame()), &mut found);
    }
    let mut findings: Vec<_> = found.0.into_values().map(|(finding, _)| finding).collect();
    findings.sort_unstable_by_key(|finding| (finding.frame, finding.kind as u8, finding.span));
    findings
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub kind: Kind,
    pub span: Span,
    /// The frame to look at.
    pub frame: u32,
    /// The evidence, in numbers.
    pub message: EcoString,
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
}

impl Kind {
    pub const ALL: [Self; 7] = [
        Self::Oversleep,
        Self::Starvation,
        Self::Backlog,
        Self::Race,
        Self::FrameSpike,
        Self::LoopCap,
        Self::StaleRead,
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
        }
    }

    pub fn remedy(self) -> &'static str {
        match self {
            Self::Oversleep => "For timing that must hold, use an EachFrame handler or `CBA_fnc_waitAndExecute`.",
            Self::Starvation => "Keep fewer scripts busy at once: let loops sleep, or merge many scripts into one.",
            Self::Backlog => "Start a new script only when the last has finished, or keep one loop that does the work.",
            Self::Race => "Put the read and the write together in `isNil {…}`, which cannot be cut off.",
            Self::FrameSpike => "Spread the work over frames: `spawn` it, or do a part of it in each frame.",
            Self::LoopCap => "Use `for` or `forEach`, which have no cap, or `spawn` the loop.",
            Self::StaleRead => "Read the position and draw after `Waitdraw()`.",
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
            self.0.insert((kind, span), (Finding { kind, span, frame, message: message() }, badness));
        }
    }
}

fn seconds(time: Nanos) -> EcoString {
    ecow::eco_format!("{} s", libm::round(to_seconds(time) * 1000.0) / 1000.0)
}
