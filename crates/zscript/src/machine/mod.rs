//! The virtual machine. All its state is plain data, so a clone is a checkpoint.

mod arrays;
mod counts;
mod destructors;
mod format;
mod heap;
mod holders;
mod natives;
mod observer;
mod run;

use std::collections::BTreeMap;
use std::rc::Rc;

use ecow::EcoString;
use rustc_hash::FxHashMap;

use self::counts::Counts;
use self::heap::Heap;
use self::holders::Held;
pub(super) use self::natives::NATIVES;
use super::{Host, Name, Program, Stop};
use tickscope_base::diagnostic::{Diagnostic, Severity, Tally};
use tickscope_base::fixed::Fixed;
use tickscope_base::limits;
use tickscope_base::random::Random;
use tickscope_base::source::Span;

/// The least growth of memory between two collections.
const COLLECTION_BYTES: usize = 32 * 1024;
/// What a message or a line of output costs, in instructions.
const MESSAGE_STEPS: usize = 200;

/// Where the engine keeps a value: an object, a member and an index.
type Member = (Option<Fixed>, Name, Option<Fixed>);

#[derive(Clone, Debug)]
pub struct Vm {
    pub diagnostics: Tally,
    program: Rc<Program>,
    globals: Vec<Fixed>,
    heap: Heap,
    /// Arrays that scripts have stored in the engine, where the collector cannot look.
    lent: FxHashMap<Member, Fixed>,
    /// The size of `lent` at which the members of objects that are gone are next dropped from it.
    prune_at: usize,
    collect_at: usize,
    counts: Counts,
    held_by_globals: Held,
    /// By object.
    held_by_engine: BTreeMap<Fixed, Held>,
    /// Compared with all that the heap has allocated.
    find_cycles_at: u64,
    running: Thread,
    parked: FxHashMap<u64, Thread>,
    parked_bytes: usize,
    started: u64,
    steps: u64,
    random: Random,
    /// Output that no newline has ended yet.
    line: String,
    observer: Option<Box<observer::Observer>>,
}

/// A started script. The machine holds its stack, so give it to [`Vm::discard`] if it is not run to its end.
#[derive(Clone, Debug)]
pub struct Coroutine {
    thread: u64,
    result: Fixed,
}

impl Coroutine {
    /// Sets what the call that it is suspended in returns, which is otherwise 0.
    pub fn set_result(&mut self, value: Fixed) {
        self.result = value;
    }
}

#[derive(Clone, Debug, Default)]
struct Thread {
    id: u64,
    stack: Vec<Fixed>,
    instance: Vec<Fixed>,
    callers: Vec<Frame>,
    frame: Frame,
    awaits_result: bool,
    held: Held,
    /// What it has been given by `OwnObject`. Another may have taken some over.
    owned: Vec<Fixed>,
    /// How many of its calls are to destructors.
    destructors: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Frame {
    next: u32,
    /// Where its locals start on the stack.
    base: u32,
}

impl Thread {
    fn bytes(&self) -> usize {
        128 + 4 * (self.stack.len() + self.instance.len())
            + 8 * self.callers.len()
            + 16 * (self.held.len() + self.owned.len())
    }

    /// The innermost place that is in the person's own text.
    fn span(&self, program: &Program) -> Option<Span> {
        let mut frames = std::iter::once(&self.frame).chain(self.callers.iter().rev());
        frames.find_map(|frame| *program.spans.get((frame.next as usize).checked_sub(1)?)?)
    }
}

impl Vm {
    pub fn new(program: Rc<Program>, random: Random) -> Self {
        Self {
            diagnostics: Tally::default(),
            globals: vec![Fixed::ZERO; program.global_slots as usize],
            program,
            heap: Heap::default(),
            lent: FxHashMap::default(),
            prune_at: 0,
            collect_at: COLLECTION_BYTES,
            counts: Counts::default(),
            held_by_globals: Held::default(),
            held_by_engine: BTreeMap::default(),
            find_cycles_at: destructors::CYCLE_BYTES,
            running: Thread::default(),
            parked: FxHashMap::default(),
            parked_bytes: 0,
            started: 0,
            steps: 0,
            random,
            line: String::new(),
            observer: None,
        }
    }

    /// What sets the globals. The host runs it first.
    pub fn initializer(&mut self) -> Coroutine {
        self.spawn(self.program.initializer, Fixed::ZERO, &[])
    }

    /// Missing arguments are 0, and spare ones are dropped.
    pub fn start(&mut self, script: usize, this: Fixed, arguments: &[Fixed]) -> Coroutine {
        self.spawn(self.program.entries[script], this, arguments)
    }

    fn spawn(&mut self, routine: u32, this: Fixed, arguments: &[Fixed]) -> Coroutine {
        let routine = self.program.routines[routine as usize];
        let mut stack = arguments[..arguments.len().min(routine.parameters as usize)].to_vec();
        stack.resize(routine.locals as usize, Fixed::ZERO);
        self.started += 1;
        // A routine's first instruction only marks its place, so a script that has not run yet has a span too.
        let frame = Frame { next: routine.start + 1, base: 0 };
        self.park(Thread { id: self.started, stack, instance: vec![this], frame, ..Thread::default() });
        Coroutine { thread: self.started, result: Fixed::ZERO }
    }

    /// Runs a script until it waits or ends. A host may call this from inside another script's call.
    pub fn run(&mut self, coroutine: &mut Coroutine, host: &mut dyn Host) -> Stop {
        let Some(mut thread) = self.unpark(coroutine.thread) else { return Stop::Finished };
        if std::mem::take(&mut thread.awaits_result) {
            thread.stack.push(std::mem::take(&mut coroutine.result));
        }
        let outer = std::mem::replace(&mut self.running, thread);
        let outer_id = outer.id;
        if outer_id != 0 {
            self.park(outer);
        }
        let stop = self.run_to_stop(host);
        let thread = std::mem::take(&mut self.running);
        if stop == Stop::Suspended {
            self.park(thread);
        } else {
            self.release_thread(thread);
        }
        if let Some(routine) = self.program.clean_up.filter(|_| stop != Stop::Failed) {
            self.clean_up(host, routine);
        }
        // A script that ended within a destructor has left its barriers.
        self.counts.lift_barriers();
        self.running = self.unpark(outer_id).unwrap_or_default();
        stop
    }

    fn run_to_stop(&mut self, host: &mut dyn Host) -> Stop {
        let stop = self.execute(host);
        if self.observer.is_some() {
            self.observe_instruction(host, false);
        }
        if !self.line.is_empty() {
            self.print(host, "\n");
        }
        stop
    }

    fn park(&mut self, thread: Thread) {
        self.parked_bytes += thread.bytes();
        self.parked.insert(thread.id, thread);
    }

    fn unpark(&mut self, id: u64) -> Option<Thread> {
        self.parked.remove(&id).inspect(|thread| self.parked_bytes -= thread.bytes())
    }

    /// Ends a script early, so that what it holds can be freed. Any destructors run within the next script's turn.
    pub fn discard(&mut self, coroutine: Coroutine) {
        if let Some(thread) = self.unpark(coroutine.thread) {
            self.release_thread(thread);
        }
    }

    /// Where a script waits.
    pub fn span_of(&self, coroutine: &Coroutine) -> Option<Span> {
        let running = (self.running.id == coroutine.thread).then_some(&self.running);
        running.or(self.parked.get(&coroutine.thread))?.span(&self.program)
    }

    pub fn current_span(&self) -> Option<Span> {
        self.running.span(&self.program)
    }

    /// The value of one of [`Program::globals`].
    pub fn global(&self, index: usize) -> Fixed {
        self.globals[self.program.watched_slots[index] as usize]
    }

    /// Instructions run so far, with larger work counted as several.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Counts work towards the limit on a script that does not wait.
    pub fn charge(&mut self, steps: usize) {
        self.steps += steps as u64;
    }

    /// In bytes.
    pub fn memory(&self) -> usize {
        self.heap.bytes + self.parked_bytes + self.running.bytes() + 32 * self.lent.len() + self.counts.bytes()
    }

    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    /// Adds a diagnostic at the running line. The script goes on.
    pub fn report(&mut self, severity: Severity, message: impl Into<EcoString>) {
        self.charge(MESSAGE_STEPS);
        self.diagnostics.add(Diagnostic::new(severity, self.current_span(), message));
    }

    /// The same for an error with a hint.
    pub fn complain(&mut self, message: EcoString, hint: &str) {
        self.charge(MESSAGE_STEPS);
        self.diagnostics.add(Diagnostic::error(self.current_span(), message).with_hint(hint));
    }

    fn error(&mut self, message: EcoString) {
        self.report(Severity::Error, message);
    }

    fn print(&mut self, host: &mut dyn Host, text: &str) {
        for character in text.chars() {
            if character != '\n' {
                self.line.push(character);
            }
            if character == '\n' || self.line.len() >= limits::LENGTH {
                self.charge(MESSAGE_STEPS);
                let line = std::mem::take(&mut self.line);
                host.print(self, line.into());
            }
        }
    }

    /// Collects garbage when it is due, and says whether memory is within its limit.
    /// Call it only while every pointer in use is on a stack.
    fn has_room(&mut self) -> bool {
        if self.memory() < self.collect_at {
            return true;
        }
        // What is counted is left until its count says that it may go.
        let kept: Vec<Fixed> = self.lent.values().chain(self.counts.by_pointer.keys()).copied().collect();
        let mut roots = vec![self.globals.as_slice(), &kept];
        for thread in self.parked.values().chain([&self.running]) {
            roots.extend([thread.stack.as_slice(), &thread.instance]);
        }
        self.heap.collect(&roots);
        let live = self.memory();
        self.charge(live / 64);
        self.collect_at = (2 * live + COLLECTION_BYTES).min(limits::SCRIPT_MEMORY_BYTES / 8 * 9);
        live <= limits::SCRIPT_MEMORY_BYTES
    }
}
