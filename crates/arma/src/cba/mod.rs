//! CBA's per-frame and wait helpers: one EachFrame handler that works through four lists.
//!
//! As in CBA, a list is walked by position, so an entry that is added during the walk is reached in the same frame.

mod events;
mod functions;
pub mod settings;

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashMap;

use super::handlers::Numbered;
use super::script::Identity;
use crate::machine::Machine;
use tickscope_base::ScriptId;
use tickscope_base::clock::{Nanos, to_seconds};
use tickscope_base::source::Span;
use tickscope_model::trace::network::MachineId;
use tickscope_model::trace::{Holdup, Pending};
use tickscope_sqf::{Marker, Stop, Value};

pub use events::local_event;

pub fn functions() -> Vec<crate::commands::Function> {
    [functions::FUNCTIONS, events::FUNCTIONS].concat()
}

#[derive(Clone, Default)]
pub struct Cba {
    per_frame: Numbered<PerFrame>,
    /// By deadline, and then in the order added.
    waits: BTreeMap<(Nanos, u64), Callback>,
    waits_added: u64,
    /// With their deadlines. They are sorted into `waits` when the next walk begins.
    new_waits: VecDeque<(Nanos, Callback)>,
    next_frame: VecDeque<NextFrame>,
    conditions: Numbered<Condition>,
    /// Callbacks from one place are one script in the trace, however many there are.
    identities: FxHashMap<(&'static str, Option<Span>), Identity>,
}

#[derive(Clone)]
struct Callback {
    identity: Identity,
    code: Value,
    arguments: Value,
}

#[derive(Clone)]
struct PerFrame {
    callback: Callback,
    delay: Nanos,
    /// In real time. It is due once that has passed.
    due: i64,
}

#[derive(Clone)]
struct NextFrame {
    callback: Callback,
    added_in: u32,
    frames_left: u32,
}

#[derive(Clone)]
struct Condition {
    test: Callback,
    statement: Value,
    /// The game time after which it gives up, and what it then runs.
    timeout: Option<(Nanos, Value)>,
}

impl Cba {
    fn len(&self) -> usize {
        let waits = self.waits.len() + self.new_waits.len();
        self.per_frame.entries.len() + waits + self.next_frame.len() + self.conditions.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The callbacks that are to run once, and have not yet.
    pub fn pending(&self, machine: MachineId, now: Nanos) -> impl Iterator<Item = Pending> {
        let waits = self.waits.iter().map(|((deadline, _), callback)| (deadline, callback));
        let waits = waits.chain(self.new_waits.iter().map(|(deadline, callback)| (deadline, callback)));
        (waits.map(move |(deadline, callback)| (callback, Holdup::Time { left: deadline.saturating_sub(now) })))
            .chain(self.next_frame.iter().map(|entry| (&entry.callback, Holdup::Frames { left: entry.frames_left })))
            .chain(self.conditions.entries.values().map(|entry| (&entry.test, Holdup::Condition)))
            .map(move |(callback, holdup)| Pending { machine, script: callback.identity.id, span: None, holdup })
    }

    pub fn condition_numbers(&self) -> impl Iterator<Item = u32> {
        self.conditions.entries.keys().copied()
    }

    /// The number, script, test and arguments of each condition that has no timeout.
    pub fn endless_conditions(&self) -> impl Iterator<Item = (u32, ScriptId, Value, Value)> {
        let endless = self.conditions.entries.iter().filter(|(_, entry)| entry.timeout.is_none());
        endless.map(|(number, entry)| (*number, entry.test.identity.id, entry.test.code, entry.test.arguments))
    }

    pub fn mark(&self, marker: &mut Marker) {
        self.mark_timed(marker);
        self.conditions.entries.values().for_each(|entry| entry.mark(marker));
    }

    pub fn mark_condition(&self, number: u32, marker: &mut Marker) {
        self.conditions.entries.get(&number).into_iter().for_each(|entry| entry.mark(marker));
    }

    /// All but the conditions.
    pub fn mark_timed(&self, marker: &mut Marker) {
        let callbacks = (self.per_frame.entries.values().map(|entry| &entry.callback))
            .chain(self.waits.values())
            .chain(self.new_waits.iter().map(|(_, callback)| callback))
            .chain(self.next_frame.iter().map(|entry| &entry.callback));
        callbacks.for_each(|callback| marker.mark_all([callback.code, callback.arguments]));
    }
}

impl Condition {
    fn mark(&self, marker: &mut Marker) {
        marker.mark_all([self.test.code, self.test.arguments, self.statement]);
        marker.mark_all(self.timeout.map(|(_, code)| code));
    }
}

impl Machine {
    pub(super) fn run_cba(&mut self) {
        self.runtime.set_global("CBA_missionTime", to_seconds(self.game.clock.game_time).into());
        if !self.game.cba.is_empty() {
            self.run_per_frame_handlers();
            self.run_due_waits();
            self.run_next_frame_entries();
            self.test_conditions();
        }
    }

    fn call_back(&mut self, callback: &Callback) -> Stop {
        self.call_handler(&callback.identity, callback.code, &[("_this", callback.arguments)])
    }

    fn run_per_frame_handlers(&mut self) {
        let mut from = 0;
        while let Some((&handle, entry)) = self.game.cba.per_frame.entries.range_mut(from..).next() {
            from = handle + 1;
            if self.game.clock.now as i64 > entry.due {
                // Adding to the old due time keeps the average rate, whatever the frames do.
                entry.due = entry.due.saturating_add(entry.delay as i64);
                let arguments = self.runtime.heap.new_array(&[entry.callback.arguments, handle.into()]);
                let callback = Callback { arguments, ..entry.callback.clone() };
                if self.call_back(&callback) == Stop::RUNAWAY {
                    self.game.cba.per_frame.entries.remove(&handle);
                }
            }
        }
    }

    fn run_due_waits(&mut self) {
        let (cba, now) = (&mut self.game.cba, self.game.clock.game_time);
        for (deadline, callback) in cba.new_waits.drain(..) {
            cba.waits_added += 1;
            cba.waits.insert((deadline, cba.waits_added), callback);
        }
        loop {
            let cba = &mut self.game.cba;
            let due = match cba.waits.first_entry() {
                Some(first) => (first.key().0 <= now).then(|| first.remove()),
                None => cba.new_waits.pop_front_if(|(deadline, _)| *deadline <= now).map(|(_, callback)| callback),
            };
            let Some(callback) = due else { return };
            self.call_back(&callback);
        }
    }

    fn run_next_frame_entries(&mut self) {
        let frame = self.game.clock.frame;
        while let Some(entry) = self.game.cba.next_frame.pop_front_if(|entry| entry.added_in < frame) {
            if entry.frames_left > 1 {
                self.game.cba.next_frame.push_back(NextFrame {
                    added_in: frame,
                    frames_left: entry.frames_left - 1,
                    ..entry
                });
            } else {
                self.call_back(&entry.callback);
            }
        }
    }

    fn test_conditions(&mut self) {
        let mut from = 0;
        while let Some((&number, entry)) = self.game.cba.conditions.entries.range(from..).next() {
            from = number + 1;
            let Condition { test, statement, timeout } = entry.clone();
            let outcome = match timeout.filter(|(deadline, _)| self.game.clock.game_time > *deadline) {
                Some((_, on_timeout)) => on_timeout,
                None => match self.call_back(&test) {
                    Stop::Finished(result) if result == Value::TRUE => statement,
                    Stop::RUNAWAY => Value::NIL,
                    _ => continue,
                },
            };
            self.game.cba.conditions.entries.remove(&number);
            if !outcome.is_nil() {
                self.call_back(&Callback { code: outcome, ..test });
            }
        }
    }
}
