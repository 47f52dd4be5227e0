//! Works through the references that have gone: calls destructors, frees objects and breaks cycles.

use super::counts::Pending;
use super::{Frame, Thread, Vm};
use crate::{Host, Stop};
use tickscope_base::fixed::Fixed;

/// The least that is allocated between two searches for cycles. The game's also runs only now and then.
pub const CYCLE_BYTES: u64 = 256 * 1024;

impl Vm {
    pub fn is_in_destructor(&self) -> bool {
        self.running.destructors > 0
    }

    /// Follows the queue until a destructor is due. Gives its routine, with its object on the stack.
    fn next_destructor(&mut self) -> Option<u32> {
        if self.heap.allocated >= self.find_cycles_at {
            self.collect_cycles();
        }
        while let Some(pending) = self.counts.queue.pop_if(|pending| *pending != Pending::Barrier) {
            self.charge(1);
            let pointer = match pending {
                Pending::Release(pointer) | Pending::Destruct(pointer) => pointer,
                Pending::BreakCycles | Pending::Barrier => {
                    self.break_cycles();
                    continue;
                }
            };
            let Some(count) = self.counts.by_pointer.get_mut(&pointer) else { continue };
            count.references -= u32::from(pending == Pending::Release(pointer));
            let is_dead = count.references == 0 && !count.is_global;
            if let Some(routine) = count.destructor.take_if(|_| is_dead || pending == Pending::Destruct(pointer)) {
                // The destructor may store its object somewhere, so the object's fate is settled after it returns.
                count.references += 1;
                self.counts.queue.extend([Pending::Release(pointer), Pending::Barrier]);
                self.running.stack.push(pointer);
                self.running.destructors += 1;
                return Some(routine);
            }
            if is_dead {
                if count.is_instance {
                    self.heap.free(pointer);
                }
                self.counts.truncate(pointer, 0);
                self.counts.by_pointer.remove(&pointer);
            }
        }
        None
    }

    pub(super) fn end_destructor(&mut self) {
        self.running.stack.truncate(self.running.frame.base as usize);
        self.running.frame = self.running.callers.pop().unwrap_or_default();
        self.running.destructors -= 1;
        self.counts.queue.pop();
    }

    /// `GC()`. All the destructors run first, so each still finds the objects that its own refers to.
    pub(super) fn collect_cycles(&mut self) {
        let doomed = self.find_cycles();
        if !doomed.is_empty() {
            self.counts.queue.push(Pending::BreakCycles);
            self.counts.queue.extend(doomed.into_iter().rev().map(Pending::Destruct));
        }
    }

    fn break_cycles(&mut self) {
        let doomed = self.find_cycles();
        // A destructor has made a new cycle, whose own destructors wait for the next search.
        if doomed.iter().all(|pointer| self.counts.by_pointer[pointer].destructor.is_none()) {
            doomed.into_iter().for_each(|pointer| self.counts.truncate(pointer, 0));
        }
    }

    fn find_cycles(&mut self) -> Vec<Fixed> {
        let doomed = self.counts.unreachable();
        let all: usize = self.counts.by_pointer.keys().map(|&pointer| self.heap.bytes_of(pointer)).sum();
        let kept = all - doomed.iter().map(|&pointer| self.heap.bytes_of(pointer)).sum::<usize>();
        self.charge(all / 16);
        self.find_cycles_at = self.heap.allocated + CYCLE_BYTES + kept as u64;
        doomed
    }

    /// As a script waits or ends, the pool is drained. The destructors that are then due run in a thread of their own.
    pub(super) fn clean_up(&mut self, host: &mut dyn Host, routine: u32) {
        self.charge(self.held_by_engine.len());
        for object in self.held_by_engine.keys().copied().collect::<Vec<_>>() {
            self.review_engine_object(host, object);
        }
        self.counts.drain_pool();
        self.counts.lift_barriers();
        if !self.counts.queue.is_empty() {
            let frame = Frame { next: self.program.routines[routine as usize].start + 1, base: 0 };
            self.running = Thread { frame, ..Thread::default() };
            self.run_to_stop(host);
            let thread = std::mem::take(&mut self.running);
            self.release_thread(thread);
        }
    }

    /// Calls the next destructor that is due, and comes back to the same instruction after it.
    pub(super) fn settle(&mut self) -> Option<Stop> {
        let routine = self.next_destructor()?;
        self.running.frame.next -= 1;
        self.enter(routine)
    }
}
