//! Finds the variables that end with another value because two accesses changed order.
//!
//! Nearly every value of a mission that counts frames, reads a clock or draws a number differs between two schedules.
//! So a difference counts only if nothing of the kind went into it, its writers have finished, and a changed order leads
//! straight to it.

use ecow::{EcoString, eco_format};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cause::changed_read;
use super::faults::{FaultKey, RunFault, VALUE};
use super::history::{Event, History, Index};
use tickscope_base::access::{Actor, Effect, FinalValue, Target};
use tickscope_model::trace::network::MachineId;

/// How far back from a write a changed read is looked for, and how many of a variable's last writes are looked at.
const MOST_LOOKED_BACK: usize = 64;

/// Its machine, its owner, and its name in lower case.
type Variable = (u16, u64, EcoString);

/// A run's final values, with the writes that made each.
pub struct Values {
    variables: FxHashMap<Variable, Written>,
    /// Whether nothing more could happen.
    is_complete: bool,
}

#[derive(Default)]
struct Written {
    /// To it, or to something inside it.
    writes: Vec<Index>,
    /// Whether one line changes it in turn after turn, so that its value tells how long the run has been.
    is_ticking: bool,
    /// Whether the time or a random draw may have gone into it.
    is_timed: bool,
}

/// What a thread has learned that depends on time.
#[derive(Clone, Default, PartialEq)]
enum Taint {
    #[default]
    Clean,
    /// It may still add to this ticking variable.
    Only(Variable),
    Timed,
}

fn variable_of(event: &Event) -> Option<Variable> {
    let (Target::Variable { owner, .. } | Target::Inside { owner, .. }) = event.access.target else { return None };
    (!event.access.name.is_empty()).then(|| (event.access.turn.machine, owner, event.access.name.to_ascii_lowercase()))
}

impl Values {
    pub fn of(history: &History, is_complete: bool) -> Self {
        let (mut variables, mut turns) = (FxHashMap::<Variable, Written>::default(), FxHashMap::default());
        for (index, event) in history.events.iter().enumerate().filter(|(_, event)| event.is_write()) {
            let Some(variable) = variable_of(event) else { continue };
            // Each call of a handler may be a thread of its own. What two machines send is from two writers.
            let thread = &history.threads[event.thread];
            let writer = (thread.is_queued.then_some(event.thread), thread.sender);
            let first_turn = *turns.entry((event.location, writer, event.access.span)).or_insert(event.access.turn);
            let written = variables.entry(variable).or_default();
            written.writes.push(index);
            written.is_ticking |= first_turn != event.access.turn;
            written.is_timed |= event.access.turn.actor == Actor::Engine && written.is_ticking;
        }
        let mut values = Self { variables, is_complete };
        values.follow_time(history);
        values
    }

    /// A thread that has read a clock, drawn a number or read what did, taints all that it writes or starts after that.
    /// The condition of a wait only decides when it goes on.
    fn follow_time(&mut self, history: &History) {
        let (mut taints, mut was_tainted) =
            (vec![Taint::Clean; history.threads.len()], vec![false; history.events.len()]);
        for (index, event) in history.events.iter().enumerate() {
            let taint = &mut taints[event.thread];
            if event.started_by.is_some_and(|start| was_tainted[start]) {
                *taint = Taint::Timed;
            }
            let is_relevant = if event.is_write() { *taint != Taint::Clean } else { *taint != Taint::Timed };
            let variable = (is_relevant && !event.access.is_test).then(|| variable_of(event)).flatten();
            match (event.access.effect, variable.and_then(|it| Some((self.variables.get_mut(&it)?, it)))) {
                (Effect::Clock | Effect::Draw, _) if !event.access.is_test => *taint = Taint::Timed,
                (Effect::Read, Some((read, _))) if read.is_timed => *taint = Taint::Timed,
                (Effect::Read, Some((read, variable))) if read.is_ticking => {
                    let only = Taint::Only(variable);
                    *taint = if *taint == Taint::Clean || *taint == only { only } else { Taint::Timed };
                }
                (Effect::Write, Some((written, variable))) => written.is_timed |= *taint != Taint::Only(variable),
                _ => {}
            }
            was_tainted[index] = *taint != Taint::Clean;
        }
    }
}

/// A final value that differs, with the access in the bad run that changed places.
pub struct Difference {
    pub fault: RunFault,
    pub value: FinalValue,
    pub culprit: Index,
}

pub fn differences(good: (&History, &Values), bad: (&History, &Values)) -> Vec<Difference> {
    if good.0.is_cut_short || bad.0.is_cut_short {
        return Vec::new();
    }
    let key = |value: &FinalValue| (value.machine, value.owner, value.name.to_ascii_lowercase());
    let before: FxHashMap<_, _> = good.0.values.iter().map(|value| (key(value), value)).collect();
    let differences = bad.0.values.iter().filter_map(|value| {
        let variable = key(value);
        let was = before.get(&variable).filter(|was| was.digest != value.digest)?;
        let (old, new) = (good.1.variables.get(&variable)?, bad.1.variables.get(&variable)?);
        let is_ticking = old.is_ticking || new.is_ticking;
        let are_settled = (!is_ticking || (has_stopped(good, old) && has_stopped(bad, new)))
            && is_settled(good.0, old, bad, is_ticking)
            && is_settled(bad.0, new, good, is_ticking);
        let culprit = (are_settled && !old.is_timed && !new.is_timed).then(|| changed_order(good.0, bad.0, new))??;
        let last = &bad.0.events[*new.writes.last()?].access;
        let fault = RunFault {
            key: FaultKey { kind: VALUE.into(), place: None, variable: variable.2 },
            span: last.span,
            machine: MachineId(value.machine),
            frame: last.turn.frame,
            message: eco_format!("{} ends as {} instead of {}", value.name, value.text, was.text),
            remedy: None,
        };
        Some(Difference { fault, value: value.clone(), culprit })
    });
    differences.collect()
}

/// Whether no writer is left to change it again.
fn has_stopped((history, values): (&History, &Values), written: &Written) -> bool {
    let mut writers = written.writes.iter().map(|index| &history.threads[history.events[*index].thread]);
    values.is_complete || writers.all(|thread| thread.is_queued && thread.has_ended)
}

/// Whether each write of one run is in the other too, or is missing for another reason than that time ran out or a loop
/// went round less often.
fn is_settled(history: &History, written: &Written, (other, values): (&History, &Values), is_ticking: bool) -> bool {
    let missing =
        written.writes.iter().map(|index| &history.events[*index]).filter(|event| other.find(event).is_none());
    let writers: FxHashSet<_> = missing.map(|event| history.threads[event.thread].key).collect();
    let has_ended = |key: &u64| other.threads.iter().any(|it| it.key == *key && it.is_queued && it.has_ended);
    writers.is_empty() || (!is_ticking && (values.is_complete || writers.iter().all(has_ended)))
}

/// Two of the writes have changed places, or a writer has read something else before its write.
fn changed_order(good: &History, bad: &History, written: &Written) -> Option<Index> {
    let writes = &written.writes[written.writes.len().saturating_sub(MOST_LOOKED_BACK)..];
    let stale = writes.iter().rev().find_map(|write| {
        let mut reads = bad.leading_to(*write).take(MOST_LOOKED_BACK).filter(|it| !bad.events[*it].access.is_test);
        let is_of_variable =
            |it: &Index| matches!(bad.events[*it].access.target, Target::Variable { .. } | Target::Inside { .. });
        reads.find(|read| {
            let event = &bad.events[*read];
            let mut sources = [event.source.map(|it| &bad.events[it]), source_in(good, event)].into_iter().flatten();
            let is_allowed = is_shielded(event) || (event.access.is_unscheduled && sources.any(is_one_step));
            is_of_variable(read) && changed_read(good, bad, *read) && !is_allowed
        })
    });
    stale.or_else(|| {
        let mut pairs = writes.iter().enumerate().rev().flat_map(|(at, b)| writes[..at].iter().map(move |a| (*a, *b)));
        let flipped = pairs.find(|(a, b)| {
            let (a, b) = (&bad.events[*a], &bad.events[*b]);
            let is_flipped = good
                .find(a)
                .zip(good.find(b))
                .is_some_and(|(a, b)| b < a && good.events[a].location == good.events[b].location);
            is_flipped && a.location == b.location && !is_shielded(a) && !is_shielded(b)
        });
        flipped.map(|(_, later)| later)
    })
}

fn source_in<'a>(history: &'a History, read: &Event) -> Option<&'a Event> {
    history.events[history.find(read)?].source.map(|write| &history.events[write])
}

/// Code that cannot be cut off, and that looks before it writes, serves whoever comes first. That is how a server
/// settles a claim.
fn is_one_step(write: &Event) -> bool {
    write.access.is_unscheduled && matches!(write.access.turn.actor, Actor::Script(_))
}

/// A script that puts a step in `isNil` knows that others come before or after it, and allows either.
fn is_shielded(event: &Event) -> bool {
    event.access.is_unscheduled && event.access.cut_point.is_some()
}
