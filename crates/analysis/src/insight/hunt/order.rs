//! Which events must come before which, whatever the schedule: those of one script, a command and what it starts or sends,
//! and a write and what follows the wait that it ends.
//!
//! It only saves runs. A pair that it misses is tried in vain, and a replay has the last word.

use rustc_hash::FxHashMap;

use super::history::{History, Index};

/// A question that takes more than this is answered with no.
const MOST_STEPS: usize = 2_000;

/// For each thread, its events that wait for one of another thread, each with that one, in order.
pub struct Order(Vec<Vec<(Index, Index)>>);

impl Order {
    pub fn of(history: &History) -> Self {
        let mut edges = vec![Vec::new(); history.threads.len()];
        // What each thread's latest test has read. It counts only once the thread goes on, since the test may fail.
        let mut tested = vec![Vec::new(); history.threads.len()];
        for (index, event) in history.events.iter().enumerate() {
            let (edges, tested) = (&mut edges[event.thread], &mut tested[event.thread]);
            edges.extend(event.started_by.map(|start| (index, start)));
            if !event.access.is_test {
                edges.extend(tested.drain(..).map(|write| (index, write)));
            } else if event.is_read() {
                if event.previous.is_some_and(|it| history.events[it].access.turn != event.access.turn) {
                    tested.clear();
                }
                tested.extend(event.source.filter(|write| history.events[*write].thread != event.thread));
            }
        }
        Self(edges)
    }

    pub fn puts_before(&self, history: &History, earlier: Index, later: Index) -> bool {
        // Up to where each thread has been searched.
        let (mut pending, mut searched) = (vec![later], FxHashMap::default());
        for _ in 0..MOST_STEPS {
            let Some(index) = pending.pop() else { break };
            let thread = history.events[index].thread;
            if thread == history.events[earlier].thread {
                return true;
            }
            let from = searched.entry(thread).or_insert(earlier);
            let edges = &self.0[thread][self.0[thread].partition_point(|(at, _)| at <= from)..];
            let causes = edges.iter().take_while(|(at, _)| *at <= index).map(|(_, cause)| *cause);
            pending.extend(causes.filter(|cause| *cause >= earlier));
            *from = index.max(*from);
        }
        false
    }
}
