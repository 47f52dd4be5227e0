//! Runs a wait ahead on a copy of the runtime, to learn all that it depends on.

use ecow::EcoString;
use rustc_hash::FxHashSet;

use super::names::Names;
use crate::bytecode::{Arithmetic, Instruction, Op};
use crate::dictionary::Operator;
use crate::vm::{Frame, Scope};
use crate::{Fault, Fiber, Host, Marker, Mode, Outcome, Reply, Runtime, Stop, Symbol, Type, Value};
use tickscope_base::source::Span;

/// For one wait: its instructions, and the elements of the containers that it reads.
const MOST_STEPS: usize = 20_000;
/// The first pass is the rest of one that had begun, and the second may still find stale locals.
const MOST_PASSES: usize = 3;

/// The commands whose result follows from their operands, and that change nothing outside the script.
static PURE: Names = Names::new(
    "+ - * / % mod ^ < > <= >= == != ! not && || and or # min max abs floor ceil round sqrt if then else \
    exitWith call switch do case default : for from to step forEach apply select count findIf find in isEqualTo \
    isNotEqualTo isEqualType typeName isNil getVariable get keys values param params private format str toLower toUpper \
    arrayIntersect selectMax selectMin nil true false break continue missionNamespace uiNamespace localNamespace \
    profileNamespace parsingNamespace serverNamespace currentNamespace",
);
/// The rehearsal sees to these itself.
static ANSWERED: Names = Names::new(
    "sleep uiSleep random time scriptDone isNull player isServer isDedicated hasInterface isMultiplayer \
    getOrDefault",
);
static SLEEPING: Names = Names::new("sleep uiSleep");
/// A `waitUntil` that says what it waits for is still a wait. A `while` that prints is doing its job.
static PRINTING: Names = Names::new("diag_log systemChat hint hintSilent");

/// Something that a wait reads, with the name by which it does.
#[derive(Clone)]
pub struct Input {
    pub name: EcoString,
    pub source: Source,
    pub value: Value,
    /// Whether it would read differently once its object or group was deleted.
    pub(super) goes_with_owner: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// A variable of this namespace, object or group.
    Owner(Value),
    Local,
    /// The contents of an array or a hash map, at any depth in the variable.
    Contents,
    /// Whether a script has ended.
    Script,
}

pub struct Rehearsal<'r> {
    original: &'r Runtime,
    /// The results of the host's commands that are the same all through a machine's run, and of `time`.
    constants: Vec<(&'static str, Value)>,
    /// Made for the first wait that is worth it. Rehearsed code only adds garbage, so one copy serves them all.
    copy: Option<Box<Runtime>>,
    pub steps: usize,
}

impl<'r> Rehearsal<'r> {
    pub fn new(original: &'r Runtime, constants: Vec<(&'static str, Value)>) -> Self {
        Self { original, constants, copy: None, steps: 0 }
    }

    /// The inputs of the `waitUntil` or `while` that a script is in, if it will go round until one of them changes.
    pub fn of_script(&mut self, fiber: &Fiber) -> Option<Vec<Input>> {
        let (distance, frame) = waiting_frame(fiber)?;
        let blocks = match frame.scope {
            Scope::While { other, .. } => [frame.code, other],
            _ => [frame.code; 2],
        };
        let ops = || blocks.iter().flat_map(|code| self.original.ops_of(*code));
        let may_print = matches!(frame.scope, Scope::WaitUntil);
        let reads = |op| !matches!(op, Op::Push(value) if !value.is(Type::Code)) && !matches!(op, Op::Pop);
        let is_pause = |op| matches!(op, Op::Unary(it) if SLEEPING.has(it.name()));
        // Most loops fail here, which saves the copy.
        if !ops().all(|op| is_allowed(op, may_print)) || !ops().any(|op| reads(op) && !is_pause(op)) {
            return None;
        }
        self.rehearse(fiber.clone(), fiber.outer.len() - distance, may_print)
    }

    /// The same for unscheduled code that a host runs again until it gives true. `fiber` holds its locals.
    pub fn of_condition(&mut self, mut fiber: Fiber, code: Value) -> Option<Vec<Input>> {
        self.original.ops_of(code).all(|op| is_allowed(op, true)).then_some(())?;
        fiber.restart(self.original, code, Mode::Unscheduled);
        self.rehearse(fiber, 0, true)
    }

    fn rehearse(&mut self, mut fiber: Fiber, depth: usize, may_print: bool) -> Option<Vec<Input>> {
        let runtime = self.copy.get_or_insert_with(|| {
            self.steps += self.original.heap.footprint() / 64;
            Box::new(self.original.clone())
        });
        fiber.expose(&mut runtime.locals);
        runtime.fiber = fiber;
        (runtime.heap.work, runtime.heap.steps, runtime.meter.steps) = (0, 0, 0);
        let (constants, inputs, seen) = (&self.constants, Vec::new(), FxHashSet::default());
        let mut run = Run { runtime, constants, depth, may_print, inputs, seen, steps: 0 };
        let repeats = run.repeats();
        self.steps += run.steps;
        run.runtime.fiber.conceal(&mut run.runtime.locals);
        repeats.map(|()| run.inputs)
    }
}

/// The innermost loop that may be a wait, and how many scopes lie inside it.
fn waiting_frame(fiber: &Fiber) -> Option<(usize, &Frame)> {
    fiber.frames().enumerate().find(|(_, frame)| matches!(frame.scope, Scope::WaitUntil | Scope::While { .. }))
}

fn is_allowed(op: Op, may_print: bool) -> bool {
    match op {
        Op::SetGlobal(_) | Op::StandIn(_) | Op::Function(_) => false,
        Op::Nular(it) | Op::Unary(it) | Op::Binary(it) => {
            PURE.has(it.name()) || ANSWERED.has(it.name()) || (may_print && PRINTING.has(it.name()))
        }
        _ => true,
    }
}

impl Runtime {
    /// The place of the `waitUntil` or `while` that a script is in.
    pub fn span_of_wait(&self, fiber: &Fiber) -> Option<Span> {
        let (distance, frame) = waiting_frame(fiber)?;
        frame.span(&self.heap)?;
        fiber.frames().nth(distance + 1)?.span(&self.heap)
    }

    /// The place where a block begins, if the project wrote it.
    pub fn span_of_code(&self, code: Value) -> Option<Span> {
        let chunk = self.heap.chunk(code);
        chunk.spans.get(chunk.entry(code) as usize).copied()
    }

    fn ops_of(&self, code: Value) -> impl Iterator<Item = Op> {
        let chunk = self.heap.chunk(code);
        let ops = chunk.instructions[chunk.entry(code) as usize..].iter().map(|it| it.op.unfused());
        ops.take_while(|op| !matches!(op, Op::End))
    }
}

/// One wait's rehearsal. Its methods give `None` in any doubt.
struct Run<'r> {
    runtime: &'r mut Runtime,
    constants: &'r [(&'static str, Value)],
    /// How many scopes lie around the wait's own.
    depth: usize,
    may_print: bool,
    inputs: Vec<Input>,
    seen: FxHashSet<(Value, Option<Symbol>)>,
    steps: usize,
}

impl Run<'_> {
    /// Whether two passes in a row end with the same locals. Every later one then does as the last did.
    fn repeats(&mut self) -> Option<()> {
        let mut before = None;
        for _ in 0..MOST_PASSES {
            while !self.step()? {}
            let runtime = &self.runtime;
            let locals: Vec<_> = runtime.fiber.bindings.iter().map(|(symbol, _)| runtime.local(*symbol)).collect();
            if before.as_ref() == Some(&locals) {
                return Some(());
            }
            before = Some(locals);
        }
        None
    }

    /// Runs one instruction, and says whether that ended a pass.
    fn step(&mut self) -> Option<bool> {
        self.pay(1)?;
        let runtime = &mut *self.runtime;
        let frame = runtime.fiber.frame;
        let op = runtime.heap.chunk(frame.code).instructions[frame.pc as usize].op.unfused();
        runtime.fiber.frame.pc += 1;
        match op {
            Op::End => return self.end_block(frame),
            _ if !is_allowed(op, self.may_print) => return None,
            Op::Push(value) => runtime.push(value),
            Op::Pop | Op::SetLocal(_) | Op::SetPrivate(_) => match (op, runtime.fiber.stack.pop()?) {
                (Op::SetLocal(symbol), value) => runtime.assign(symbol, value),
                (Op::SetPrivate(symbol), value) => runtime.bind(symbol, value),
                _ => {}
            },
            Op::GetLocal(symbol) => {
                let value = self.read(None, symbol, Value::NIL).filter(|value| !value.is_nil())?;
                self.runtime.push(value);
            }
            Op::GetGlobal(symbol) => {
                let value = self.read(Some(self.runtime.current_namespace()), symbol, Value::NIL)?;
                self.runtime.push(value);
            }
            Op::Nular(it) | Op::Unary(it) | Op::Binary(it) | Op::Arithmetic(_, it) => self.command(op, it)?,
            _ => _ = runtime.perform(&op, &mut NoGame).ok()?,
        }
        self.is_inside().then_some(false)
    }

    fn is_inside(&self) -> bool {
        self.runtime.fiber.outer.len() >= self.depth
    }

    fn end_block(&mut self, ended: Frame) -> Option<bool> {
        let is_own = self.runtime.fiber.outer.len() == self.depth;
        match self.runtime.end_block().ok()? {
            Some(Stop::Finished(result)) => {
                self.runtime.fiber.frame = Frame { pc: ended.entry, counted: ended.entry, ..ended };
                (result == Value::FALSE).then_some(true)
            }
            Some(_) => is_own.then_some(true),
            None => self.is_inside().then_some(is_own && matches!(ended.scope, Scope::While { in_body: false, .. })),
        }
    }

    fn command(&mut self, op: Op, command: Operator) -> Option<()> {
        let stack = &mut self.runtime.fiber.stack;
        let right = if matches!(op, Op::Nular(_)) { Value::NIL } else { stack.pop()? };
        let left = if matches!(op, Op::Nular(_) | Op::Unary(_)) { Value::NIL } else { stack.pop()? };
        let first = self.runtime.heap.as_items(right).and_then(<[Value]>::first).copied().unwrap_or(right);
        let result = match command.name() {
            name if SLEEPING.has(name) || PRINTING.has(name) => Some(Value::NIL),
            "random" => Some(self.is_length_of_sleep().then_some(1_u32)?.into()),
            "time" => Some(self.constant("time").filter(|time| self.has_passed(*time))?),
            "isNull" if right.is(Type::Object) && Some(right) == self.constant("player") => {
                Some((!self.runtime.heap.handles.is_null(right)).then_some(Value::FALSE)?)
            }
            "scriptDone" | "isNull" => {
                let is_done = self.runtime.heap.handles.is_null(right.expect(Type::Script).ok()?);
                if !is_done && self.seen.insert((right, None)) {
                    self.inputs.push(Input {
                        name: EcoString::new(),
                        source: Source::Script,
                        value: right,
                        goes_with_owner: false,
                    });
                }
                Some(is_done.into())
            }
            "getOrDefault" if self.runtime.heap.as_items(right)?.len() > 2 => return None,
            "getVariable" | "isNil" if first.is(Type::String) => {
                let symbol = self.runtime.symbol(first).ok()?;
                let is_local = left.is_nil() && self.runtime.name_of(symbol).starts_with('_');
                let default =
                    self.runtime.heap.as_items(right).and_then(|items| items.get(1)).map_or(Value::NIL, |it| *it);
                self.read((!is_local).then(|| left.or(self.runtime.current_namespace())), symbol, default)?;
                None
            }
            // What these give for an object or a script changes when it is gone.
            _ if [left, right].iter().any(|it| it.is(Type::Object) || it.is(Type::Script))
                && command.name() != "call" =>
            {
                return None;
            }
            name => self.constant(name),
        };
        match result {
            Some(value) => self.runtime.push(value),
            None => _ = self.runtime.dispatch(command, left, right, &mut NoGame).ok()?,
        }
        Some(())
    }

    fn constant(&self, name: &str) -> Option<Value> {
        self.constants.iter().find(|(constant, _)| *constant == name).map(|(_, value)| *value)
    }

    /// Whether the time is read only for a test such as `time > 0`, which holds now and so always will.
    fn has_passed(&self, time: Value) -> bool {
        let frame = &self.runtime.fiber.frame;
        let next = self.runtime.heap.chunk(frame.code).instructions[frame.pc as usize].op;
        matches!(next, Op::WithNumber(Arithmetic::Greater | Arithmetic::AtLeast, moment, _) if time.as_number() > Some(moment))
    }

    /// Whether the value just made goes into a `sleep` and nowhere else, as in `sleep (1 + random 2)`.
    fn is_length_of_sleep(&self) -> bool {
        let frame = &self.runtime.fiber.frame;
        let is_sum = |it: &&Instruction| matches!(it.op.unfused(), Op::Push(_) | Op::Arithmetic(..));
        let ahead = &self.runtime.heap.chunk(frame.code).instructions[frame.pc as usize..];
        matches!(ahead.iter().find(|it| !is_sum(it)).map(|it| it.op), Some(Op::Unary(it)) if SLEEPING.has(it.name()))
    }

    /// Notes a variable as an input, with all the containers in it. A local has no owner.
    fn read(&mut self, owner: Option<Value>, symbol: Symbol, default: Value) -> Option<Value> {
        let runtime = &self.runtime;
        owner.is_none_or(|owner| !runtime.heap.handles.is_null(owner)).then_some(())?;
        let value = owner.map_or(runtime.local(symbol), |owner| runtime.variable(owner, symbol));
        let name = runtime.name_of(symbol).clone();
        // The search for writers reads texts word by word, and would miss a name that is not one word.
        name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_').then_some(())?;
        let is_outer = runtime.locals[symbol.index()].owner as usize <= self.depth.max(1);
        if (owner.is_some() || is_outer) && self.seen.insert((owner.unwrap_or(Value::NIL), Some(symbol))) {
            // A player cannot be deleted.
            let is_mortal = |owner: Value| !owner.is(Type::Namespace) && Some(owner) != self.constant("player");
            let (source, goes_with_owner) = (
                owner.map_or(Source::Local, Source::Owner),
                value.or(default) != default && owner.is_some_and(is_mortal),
            );
            self.inputs.push(Input { name: name.clone(), source, value, goes_with_owner });
        }
        let mut pending = vec![value];
        while let Some(part) = pending.pop() {
            self.pay(1)?;
            let heap = &self.runtime.heap;
            if part.is(Type::Unknown) || self.runtime.is_placeholder(part) {
                return None;
            }
            if (part.is(Type::Array) || part.is(Type::HashMap)) && self.seen.insert((part, None)) {
                pending.extend(heap.elements(part).take(MOST_STEPS + 1));
                self.inputs.push(Input {
                    name: name.clone(),
                    source: Source::Contents,
                    value: part,
                    goes_with_owner: false,
                });
            }
        }
        Some(value)
    }

    fn pay(&mut self, steps: usize) -> Option<()> {
        self.steps += steps;
        (self.steps + self.runtime.meter.steps as usize <= MOST_STEPS).then_some(())
    }
}

/// A wait that needs the game may be ended by it.
struct NoGame;

impl Host for NoGame {
    fn command(&mut self, _: &mut Runtime, _: u16, _: Value, _: Value) -> Outcome<Reply> {
        Err(Fault::limit("A rehearsal has no game"))
    }

    fn function(&mut self, runtime: &mut Runtime, number: u16, this: Value) -> Outcome<Reply> {
        self.command(runtime, number, Value::NIL, this)
    }

    fn stand_in(&mut self, runtime: &mut Runtime, _: Operator, _: Value, _: Value) {
        // Spending all its steps ends the rehearsal.
        runtime.meter.steps += MOST_STEPS as u64;
    }

    fn share(&mut self, _: &mut Runtime, _: Value, _: Symbol, _: Value) -> Outcome<()> {
        Ok(())
    }

    fn mark(&self, _: &mut Marker) {}
}
