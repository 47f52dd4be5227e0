//! The native half of `cargo xtask bench`. It reads a scenario from standard input and prints what `timing.ts` calls a
//! `Timing`. With `--until-end` it stops once a script prints `end`.

use std::alloc::{GlobalAlloc, Layout, System};
use std::error::Error;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;
use std::{env, io};

use serde_json::json;
use tickscope::clock::to_seconds;
use tickscope::report::Run;
use tickscope::scenario::Scenario;

#[allow(clippy::disallowed_methods, reason = "a benchmark reads the wall clock")]
fn main() -> Result<(), Box<dyn Error>> {
    let until_end = env::args().any(|argument| argument == "--until-end");
    let text = io::read_to_string(io::stdin())?;
    let start = Instant::now();
    let (mut run, mut marks) = (Run::start(&Scenario::from_json(&text)?), Vec::new());
    loop {
        let log = run.trace().log();
        for entry in log.iter().skip(marks.len()) {
            let (simulated, real) = (to_seconds(entry.game_time), start.elapsed().as_secs_f64());
            marks.push(json!({ "text": entry.text, "simulated": simulated, "real": real }));
        }
        if run.ending().is_some() || (until_end && log.last().is_some_and(|entry| entry.text == "end")) {
            break;
        }
        run.step();
    }
    let diagnostics = run.report().diagnostics;
    let (seconds, bytes) = (start.elapsed().as_secs_f64(), HEAP.peak.load(Relaxed));
    println!("{}", json!({ "marks": marks, "seconds": seconds, "bytes": bytes, "diagnostics": diagnostics }));
    Ok(())
}

#[global_allocator]
static HEAP: CountedHeap = CountedHeap { held: AtomicUsize::new(0), peak: AtomicUsize::new(0) };

/// The system's allocator, with a count of what it has given out.
struct CountedHeap {
    held: AtomicUsize,
    peak: AtomicUsize,
}

impl CountedHeap {
    /// There is one thread, so this need not pay for an atomic addition.
    fn count(&self, freed: usize, taken: usize) {
        let held = self.held.load(Relaxed) + taken - freed;
        self.held.store(held, Relaxed);
        self.peak.store(held.max(self.peak.load(Relaxed)), Relaxed);
    }
}

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for CountedHeap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.count(0, layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        self.count(layout.size(), 0);
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        self.count(layout.size(), size);
        unsafe { System.realloc(block, layout, size) }
    }
}
