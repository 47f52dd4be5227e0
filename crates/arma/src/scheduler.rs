//! The queue of scheduled scripts.
//!
//! The game sorts scripts by a stamp that is renewed at every creation and every end of a turn. Stamps only rise, so
//! that order is a first-in, first-out queue, and nothing needs sorting here.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use ecow::EcoString;
use rustc_hash::FxHashMap;

use super::clock::Clocks;
use super::script::{Script, Wait};
use tickscope_base::ScriptId;
use tickscope_base::clock::{FOREVER, Nanos};
use tickscope_base::random::Random;
use tickscope_model::scenario::{ArmaSettings, NewScript, NewScripts, Ties};
use tickscope_model::trace::Clock;
use tickscope_sqf::{Marker, Value};

/// Where a live script is stored. It is used again once the script has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(u32);

/// All that a turn which only tests a deadline needs. These lie together, apart from the scripts, so that thousands of
/// sleepers fit in the processor's cache.
#[derive(Clone, Copy)]
struct Stamp {
    /// When its last turn ended, or it was created.
    at: Nanos,
    frame: u32,
    clock: Clock,
    /// It sleeps until `clock` reads this.
    deadline: Nanos,
}

#[derive(Clone)]
pub struct Scheduler {
    scripts: Vec<Script>,
    /// By slot.
    stamps: Vec<Stamp>,
    free: Vec<Slot>,
    by_id: FxHashMap<ScriptId, Slot>,
    /// Oldest stamp first.
    queue: VecDeque<Slot>,
    /// Scripts that wait ahead of the queue for a first turn, where newcomers go to the front.
    unstarted: VecDeque<Slot>,
    /// Created since the last sort, in order.
    newcomers: Vec<Slot>,
    new_scripts: NewScripts,
    /// Present if newcomers are shuffled.
    shuffle: Option<Random>,
    /// The scripts that the scenario's schedule puts behind the other newcomers, in that order.
    last: Vec<Latecomer>,
    pub turns_given: u64,
}

#[derive(Clone)]
struct Latecomer {
    name: EcoString,
    /// How many more scripts of that name are to be created, itself included.
    to_come: u32,
    id: Option<ScriptId>,
}

impl Scheduler {
    pub fn new(settings: &ArmaSettings, random: Random) -> Self {
        Self {
            scripts: Vec::new(),
            stamps: Vec::new(),
            free: Vec::new(),
            by_id: FxHashMap::default(),
            queue: VecDeque::new(),
            unstarted: VecDeque::new(),
            newcomers: Vec::new(),
            new_scripts: settings.new_scripts,
            shuffle: (settings.ties == Ties::Shuffled).then_some(random),
            last: Vec::new(),
            turns_given: 0,
        }
    }

    pub fn put_last<'a>(&mut self, scripts: impl Iterator<Item = &'a NewScript>) {
        self.last =
            scripts.map(|it| Latecomer { name: it.name.as_str().into(), to_come: it.number, id: None }).collect();
    }

    /// Those of [`Scheduler::put_last`] that have not been created.
    pub fn missing_scripts(&self) -> impl Iterator<Item = &EcoString> {
        self.last.iter().filter(|late| late.id.is_none()).map(|late| &late.name)
    }

    pub fn add(&mut self, script: Script, at: Nanos, frame: u32) {
        let stamp = Stamp { at, frame, clock: Clock::Game, deadline: 0 };
        for late in self.last.iter_mut().filter(|late| late.id.is_none() && late.name == script.identity.name) {
            late.to_come -= 1;
            late.id = (late.to_come == 0).then_some(script.identity.id);
        }
        let slot = self.free.pop().unwrap_or(Slot(self.scripts.len() as u32));
        self.by_id.insert(script.identity.id, slot);
        if let Some(vacant) = self.scripts.get_mut(slot.0 as usize) {
            (*vacant, self.stamps[slot.0 as usize]) = (script, stamp);
        } else {
            self.scripts.push(script);
            self.stamps.push(stamp);
        }
        self.newcomers.push(slot);
        if self.new_scripts == NewScripts::Back {
            self.queue.push_back(slot);
        }
    }

    /// Settles the order of a cycle, and says how many scripts are in it.
    pub fn sort(&mut self) -> usize {
        let Some(first) = self.newcomers.first().map(|slot| self[*slot].identity.id) else {
            return self.unstarted.len() + self.queue.len();
        };
        let mut newcomers = std::mem::take(&mut self.newcomers);
        if let Some(random) = &mut self.shuffle {
            random.shuffle(&mut newcomers);
        }
        for late in &self.last {
            if let Some(place) = newcomers.iter().position(|slot| Some(self[*slot].identity.id) == late.id) {
                newcomers[place..].rotate_left(1);
            }
        }
        if self.new_scripts == NewScripts::Front {
            // Behind earlier newcomers that have still not run, and ahead of everything that has.
            self.unstarted.extend(newcomers);
        } else if self.shuffle.is_some() || !self.last.is_empty() {
            let places = self.queue.iter_mut().rev().filter(|slot| self.scripts[slot.0 as usize].identity.id >= first);
            newcomers.into_iter().zip(places).for_each(|(newcomer, place)| *place = newcomer);
        }
        self.unstarted.len() + self.queue.len()
    }

    /// Takes the oldest script out of the queue for its turn.
    #[inline]
    pub fn next_turn(&mut self) -> Option<Slot> {
        self.turns_given += 1;
        self.unstarted.pop_front().or_else(|| self.queue.pop_front())
    }

    /// Gives their turns to up to `most` sleepers at the head of the queue, each taking `test`, and says how many.
    pub fn pass_over_sleepers(&mut self, clock: &mut Clocks, test: Nanos, most: usize) -> usize {
        if !self.unstarted.is_empty() {
            return 0;
        }
        let (stamps, (front, back)) = (self.stamps.as_mut_slice(), self.queue.as_slices());
        let (game_time, frame, mut now) = (clock.game_time, clock.frame, clock.now);
        let mut pass_over = |slots: &[Slot]| {
            let is_awake = |slot: &Slot| {
                let stamp = &mut stamps[slot.0 as usize];
                if stamp.deadline <= if stamp.clock == Clock::Game { game_time } else { now } {
                    return true;
                }
                now = (now + test).min(FOREVER);
                (stamp.at, stamp.frame) = (now, frame);
                false
            };
            slots.iter().position(is_awake).unwrap_or(slots.len())
        };
        let mut passed = pass_over(&front[..most.min(front.len())]);
        if passed == front.len() {
            passed += pass_over(&back[..most - passed]);
        }
        clock.now = now;
        self.turns_given += passed as u64;
        self.queue.rotate_left(passed);
        passed
    }

    /// Renews the stamp of a script whose turn has ended.
    #[inline]
    pub fn requeue(&mut self, slot: Slot, clocks: &Clocks) {
        let (clock, deadline) = match self[slot].wait {
            Wait::Sleep(sleep) if !self[slot].is_terminated => (sleep.clock, sleep.deadline),
            _ => (Clock::Game, 0),
        };
        self.stamps[slot.0 as usize] = Stamp { at: clocks.now, frame: clocks.frame, clock, deadline };
        self.queue.push_back(slot);
    }

    /// The script ends at the start of its next turn, even if it is asleep.
    pub fn terminate(&mut self, slot: Slot) {
        self[slot].is_terminated = true;
        self.stamps[slot.0 as usize].deadline = 0;
    }

    pub fn terminate_all(&mut self) {
        let slots: Vec<_> = self.by_id.values().copied().collect();
        slots.into_iter().for_each(|slot| self.terminate(slot));
    }

    /// How long a live script has gone without a turn, in time and in frames.
    pub fn waited(&self, script: &Script, clocks: &Clocks) -> (Nanos, u32) {
        let stamp = self.stamps[self.by_id[&script.identity.id].0 as usize];
        (clocks.now.saturating_sub(stamp.at), clocks.frame - stamp.frame)
    }

    /// Forgets a script that has ended in its turn.
    pub fn remove(&mut self, slot: Slot) {
        self[slot].body = None;
        self.by_id.remove(&self.scripts[slot.0 as usize].identity.id);
        self.free.push(slot);
    }

    pub fn find(&self, id: ScriptId) -> Option<Slot> {
        self.by_id.get(&id).copied()
    }

    /// For what `spawn` returns.
    pub fn find_handle(&self, handle: Value) -> Option<Slot> {
        self.find(ScriptId(handle.id().checked_sub(1)?))
    }

    pub fn len(&self) -> usize {
        self.by_id.len()
    }

    pub fn queued(&self) -> impl Iterator<Item = &Script> {
        self.unstarted.iter().chain(&self.queue).map(|slot| &self[*slot])
    }

    pub fn last_queued(&self, count: usize) -> impl Iterator<Item = &Script> {
        self.queue.range(self.queue.len() - count..).map(|slot| &self[*slot])
    }

    pub fn newcomers(&self) -> impl Iterator<Item = &Script> {
        self.newcomers.iter().map(|slot| &self[*slot])
    }

    /// Every live script, the running one included, in order of creation.
    pub fn live(&self) -> Vec<&Script> {
        let mut live: Vec<_> = self.by_id.values().map(|slot| &self[*slot]).collect();
        live.sort_unstable_by_key(|script| script.identity.id);
        live
    }

    pub fn mark(&self, marker: &mut Marker) {
        self.scripts.iter().filter_map(|script| script.body.as_ref()).for_each(|body| body.mark(marker));
    }
}

impl Index<Slot> for Scheduler {
    type Output = Script;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &Script {
        &self.scripts.as_slice()[slot.0 as usize]
    }
}

impl IndexMut<Slot> for Scheduler {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut Script {
        &mut self.scripts.as_mut_slice()[slot.0 as usize]
    }
}
