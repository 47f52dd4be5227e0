//! How much of its scripts a run has seen. A run with no faults speaks only for that much.
//!
//! Most missions never end, so "still running" cannot count against them. What counts is code that a script has
//! ahead of it and has never reached. A script that goes round its last loop has none.

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::simulation::Simulation;
use tickscope_base::clock::to_seconds;
use tickscope_base::source::{Place, Span};
use tickscope_model::trace::horde::{HordeTotals, PASS_FUNCTION};
use tickscope_model::trace::{Holdup, Pending, ScriptInfo, ScriptKind, Trace, TurnEnd};

/// The most places that are listed.
const MOST_UNREACHED: usize = 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Coverage {
    pub extent: Extent,
    /// Once for each place, in the order in which the scripts were created.
    pub unreached: Vec<Unreached>,
}

/// From the least that a run can have seen to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Coverage"))]
#[serde(rename_all = "camelCase")]
pub enum Extent {
    /// No script started.
    Nothing,
    /// Some code or timed action was still to come for the first time.
    Partial,
    /// What still runs only repeats: loops, handlers, state machines and hordes.
    Steady,
    /// Nothing more can happen.
    Complete,
}

/// What a run stopped short of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unreached {
    /// Where the script stands.
    pub place: Option<Place>,
    /// Such as "init.sqf has 3 s left to wait".
    pub message: EcoString,
}

impl Coverage {
    /// `simulation` stands at the last frame of `trace`.
    pub fn of(simulation: &Simulation, trace: &Trace) -> Self {
        let has_hordes = || trace.frames().iter().any(|frame| frame.horde != HordeTotals::default());
        let is_built_in = |script: &ScriptInfo| script.is_background() || script.name == PASS_FUNCTION;
        // A witness whose cut no longer meets any code would pass, and seem to prove a fix.
        let unused = simulation.unused_schedule().into_iter().map(|(place, message)| Unreached { place, message });
        let mut unreached: Vec<_> = unused.collect();
        if simulation.is_idle() && unreached.is_empty() {
            let is_empty = trace.machines().flat_map(|(_, own)| own.scripts()).all(is_built_in) && !has_hordes();
            return Self { extent: if is_empty { Extent::Nothing } else { Extent::Complete }, unreached: Vec::new() };
        }
        unreached.extend(unreached_code(simulation, trace));
        if simulation.has_actions_ahead() {
            unreached.push(Unreached { place: None, message: "a timed action is still to come".into() });
        }
        Self { extent: if unreached.is_empty() { Extent::Steady } else { Extent::Partial }, unreached }
    }
}

impl std::fmt::Display for Unreached {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.place {
            Some(Place { file, line, .. }) => write!(out, "{} at {file}:{line}", self.message),
            None => out.write_str(&self.message),
        }
    }
}

fn unreached_code(simulation: &Simulation, trace: &Trace) -> Vec<Unreached> {
    // A loop that starts short scripts always has some under way. One that has ended has shown what the rest will do.
    let family = |script: &ScriptInfo| (script.origin, script.name.clone());
    let mut seen = FxHashSet::default();
    for (machine, own) in trace.machines() {
        seen.extend(
            own.scripts().iter().filter(|script| own.end_of(script.id).is_some()).map(|it| (machine, family(it))),
        );
    }
    let repeated = repeated_zscript_waits(trace);
    let (mut pending, mut places) = (simulation.pending(), FxHashSet::default());
    pending.sort_by_key(|pending| (pending.machine, pending.script));
    let unreached = pending.into_iter().filter_map(|Pending { machine, script, span, holdup }| {
        let name = trace.machine_name(machine).filter(|_| trace.has_several_machines());
        let (trace, on) = (trace.machine(machine)?, name.map(|name| eco_format!(" on {name}")).unwrap_or_default());
        let info = &trace.scripts()[script.0 as usize];
        let span = span.or(info.origin);
        // A condition's test ends each time, which says nothing of the code that waits for it.
        let is_seen = seen.contains(&(machine, family(info))) && (info.kind.is_queued() || holdup != Holdup::Condition);
        (!is_seen && !repeated.contains(&span) && places.insert(span)).then(|| Unreached {
            place: span.map(|span| simulation.sources().place(span)),
            message: eco_format!("{}{on} {}", trace.name_of(script), words(holdup)),
        })
    });
    unreached.take(MOST_UNREACHED).collect()
}

/// The waits that a ZScript script has come back to, and that so lie in a loop.
fn repeated_zscript_waits(trace: &Trace) -> FxHashSet<Option<Span>> {
    if trace.scripts().first().is_none_or(|script| script.kind != ScriptKind::ZScript) {
        return FxHashSet::default();
    }
    let turns = (trace.first_kept_frame()..=trace.last_frame()).flat_map(|frame| trace.turns(frame));
    let mut begun = FxHashSet::default();
    let repeats = turns.filter(|turn| turn.end != TurnEnd::StillAsleep && !begun.insert((turn.script, turn.span)));
    repeats.map(|turn| turn.span).collect()
}

fn words(holdup: Holdup) -> EcoString {
    match holdup {
        Holdup::Time { left } => eco_format!("has {} s left to wait", libm::ceil(to_seconds(left) * 100.0) / 100.0),
        Holdup::Frames { left: 1 } => "has 1 frame left to wait".into(),
        Holdup::Frames { left } => eco_format!("has {left} frames left to wait"),
        Holdup::Condition => "still waits for a condition".into(),
        Holdup::Work => "is still at work".into(),
    }
}
