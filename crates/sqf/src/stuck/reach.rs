//! Everything that might still run on any machine, and what that might change.
//!
//! Variables are known by name alone. A name that one machine uses is followed on all of them, and a write anywhere
//! counts everywhere, since it might be sent.

use ecow::EcoString;
use rustc_hash::{FxHashMap, FxHashSet};

use super::effects::{Effect, is_of_the_game};
use super::text::{self, HOLE};
use super::{Input, Source};
use crate::bytecode::Op;
use crate::data::Heap;
use crate::vm::Scope;
use crate::{Fiber, Marker, Parcel, Runtime, Symbol, Type, Value};
use tickscope_base::source::{FileId, Span};

/// A search that takes longer than this gives up, and then anything may change.
const MOST_STEPS: usize = 8_000_000;

/// The machines of a run. The first has the sources, and the others are known by their position.
pub struct Scene<'r> {
    runtimes: Vec<&'r Runtime>,
    /// The first machine's code for a file that is not SQF.
    programs: &'r dyn Fn(FileId) -> Vec<Value>,
    /// For each machine, the variables of all owners but the mission.
    owned: Vec<FxHashMap<Symbol, Vec<Value>>>,
}

impl<'r> Scene<'r> {
    pub fn new(runtimes: Vec<&'r Runtime>, programs: &'r dyn Fn(FileId) -> Vec<Value>) -> Self {
        let index = |runtime: &&Runtime| {
            let (handles, mut owned) = (&runtime.heap.handles, FxHashMap::<_, Vec<_>>::default());
            for (symbol, value) in handles.all().into_iter().filter_map(|it| handles.variables_at_rest(it)).flatten() {
                owned.entry(*symbol).or_default().push(*value);
            }
            owned
        };
        Self { owned: runtimes.iter().map(index).collect(), runtimes, programs }
    }
}

enum Task {
    Value(usize, Value),
    /// A machine, a code value that names the chunk, and the first instruction.
    Code(usize, Value, u32),
    /// With the file that it was written in.
    Effect(Effect, Option<FileId>),
}

pub struct Reach<'r> {
    scene: &'r Scene<'r>,
    pending: Vec<Task>,
    code: FxHashSet<(usize, u32, u32)>,
    values: FxHashSet<(usize, u8, u32)>,
    files: FxHashSet<FileId>,
    used: FxHashSet<EcoString>,
    set: FxHashSet<EcoString>,
    /// Those of `set` that have holes.
    set_templates: Vec<EcoString>,
    alters: bool,
    terminates: bool,
    removes: bool,
    is_unbounded: bool,
    pub steps: usize,
}

impl<'r> Reach<'r> {
    pub fn new(scene: &'r Scene<'r>) -> Self {
        let (pending, code, values, files, used, set, set_templates) = Default::default();
        let (alters, terminates, removes, is_unbounded, steps) = Default::default();
        Self {
            scene,
            pending,
            code,
            values,
            files,
            used,
            set,
            set_templates,
            alters,
            terminates,
            removes,
            is_unbounded,
            steps,
        }
    }

    /// Follows all that has been added.
    pub fn spread(&mut self) {
        while let Some(task) = self.pending.pop().filter(|_| !self.is_unbounded) {
            match task {
                Task::Value(machine, value) => self.follow_value(machine, value),
                Task::Code(machine, code, start) => self.follow_code(machine, code, start),
                Task::Effect(effect, file) => self.follow_effect(effect, file),
            }
            self.steps += 1;
            self.is_unbounded |= self.steps > MOST_STEPS;
        }
    }

    pub fn may_change(&self, machine: usize, input: &Input) -> bool {
        match input.source {
            Source::Local => false,
            _ if self.is_unbounded || self.names(machine, input) => true,
            Source::Owner(owner) => {
                self.set_templates.iter().any(|template| text::fits(template, &input.name))
                    || (self.removes && !owner.is(Type::Namespace))
            }
            Source::Contents => false,
            Source::Script => self.terminates,
        }
    }

    /// Whether it has code that may change this very input, and not only code that might change anything.
    pub fn names(&self, machine: usize, input: &Input) -> bool {
        match input.source {
            Source::Owner(_) => self.set.contains(&input.name.to_ascii_lowercase()),
            Source::Contents => self.alters && self.holds(machine, input.value),
            Source::Local | Source::Script => false,
        }
    }

    /// Whether something may `terminate` the script with this handle.
    pub fn may_terminate(&self, machine: usize, script: Value) -> bool {
        self.terminates && self.holds(machine, script)
    }

    fn holds(&self, machine: usize, value: Value) -> bool {
        self.values.contains(&(machine, value.kind() as u8, value.id()))
    }

    /// Something may run of which nothing is known.
    pub fn add_anything(&mut self) {
        self.is_unbounded = true;
    }

    pub fn add_value(&mut self, machine: usize, value: Value) {
        self.pending.push(Task::Value(machine, value));
    }

    /// Whatever `mark` would keep from the collector.
    pub fn add_marked(&mut self, machine: usize, mark: impl FnOnce(&mut Marker)) {
        Marker::gather(mark).into_iter().for_each(|value| self.add_value(machine, value));
    }

    /// The code that a script has ahead of it, and all that it holds. A loop has its whole block ahead.
    pub fn add_fiber(&mut self, machine: usize, fiber: &Fiber) {
        for frame in fiber.frames().filter(|frame| !frame.code.is_nil()) {
            let repeats = frame.scope.is_loop() || matches!(frame.scope, Scope::WaitUntil | Scope::Measure { .. });
            self.pending.push(Task::Code(machine, frame.code, if repeats { frame.entry } else { frame.pc }));
            self.add_marked(machine, |marker| frame.scope.mark(marker));
        }
        // The game tells each function its own name, which is no sign that it will be called again.
        let is_own_name = |symbol| self.scene.runtimes[machine].name_of(symbol).starts_with("_fnc_scriptName");
        let locals = fiber.bindings.iter().filter(|(symbol, _)| !is_own_name(*symbol)).map(|(_, slot)| slot.value);
        self.pending.extend(locals.chain(fiber.stack.iter().copied()).map(|value| Task::Value(machine, value)));
    }

    /// A name, a path or code.
    pub fn add_text(&mut self, text: &str) {
        let mut effects = Vec::new();
        text::read(&text::template(text), &mut effects);
        self.steps += text.len() / 4;
        self.pending.extend(effects.into_iter().map(|effect| Task::Effect(effect, None)));
    }

    pub fn add_parcel(&mut self, parcel: &Parcel) {
        parcel.texts().for_each(|text| self.add_text(text));
    }

    pub fn add_file(&mut self, file: FileId) {
        if !self.files.insert(file) {
            return;
        }
        let runtime = self.scene.runtimes[0];
        let code = runtime.loaded_code(file).map_or_else(|| (self.scene.programs)(file), |code| vec![code]);
        if code.is_empty() {
            self.add_text(&crate::preprocess::strip_comments(&runtime.sources.get(file).text).text);
        }
        code.into_iter().for_each(|code| self.add_value(0, code));
    }

    /// What the real game might run on a machine and the model does not, and the handlers that our library keeps.
    pub fn add_unmodelled(&mut self, machine: usize) {
        let runtime = self.scene.runtimes[machine];
        let calls_unknown_code = runtime.stand_ins.functions().any(|(it, _)| !is_of_the_game(runtime.name_of(it)));
        self.is_unbounded |= runtime.clues.has_gap || calls_unknown_code;
        runtime.clues.code.iter().for_each(|code| self.add_value(machine, *code));
        runtime.clues.texts.iter().for_each(|text| self.add_text(text));
        runtime.reliances().into_iter().filter_map(|it| it.span).for_each(|span| self.add_branches(span));
        let kept = self.scene.owned[machine].iter().filter(|(symbol, _)| runtime.name_of(**symbol).starts_with("TS_"));
        kept.flat_map(|(_, values)| values).for_each(|value| self.add_value(machine, *value));
    }

    /// A stand-in has decided something here, so the game may go the other way.
    fn add_branches(&mut self, span: Span) {
        let runtime = self.scene.runtimes[0];
        let branch = runtime.loaded_code(span.file).and_then(|code| {
            let chunk = runtime.heap.chunk(code);
            self.steps += chunk.spans.len() / 8;
            let is_branch = |at: &usize| matches!(chunk.instructions[*at].op, Op::IfThen { .. } | Op::IfExitWith(_));
            let at = (0..chunk.spans.len()).find(|at| chunk.spans[*at] == span && is_branch(at))?;
            Some(Task::Code(0, code, at as u32))
        });
        match branch {
            Some(branch) => self.pending.push(branch),
            None if (span.file.0 as usize) < runtime.sources.count() => self.add_file(span.file),
            None => {}
        }
    }

    fn follow_value(&mut self, machine: usize, value: Value) {
        let heap = &self.scene.runtimes[machine].heap;
        match value.kind() {
            Type::Code | Type::While => self.follow_code(machine, value, heap.chunk(value).entry(value)),
            Type::String | Type::Array | Type::HashMap | Type::Script | Type::For | Type::Switch | Type::Try
                if self.values.insert((machine, value.kind() as u8, value.id())) =>
            {
                heap.as_text(value).into_iter().for_each(|text| self.add_text(text));
                let parts = heap.parts_of(value).inspect(|_| self.steps += 1).filter(|part| !part.is(Type::Number));
                self.pending.extend(parts.map(|part| Task::Value(machine, part)));
            }
            _ => {}
        }
    }

    fn follow_code(&mut self, machine: usize, code: Value, start: u32) {
        // Machines share the chunks of their files, but not the strings and symbols of those made later.
        let (first, runtime) = (self.scene.runtimes[0], self.scene.runtimes[machine]);
        let chunk = runtime.heap.chunk(code);
        let is_shared = first.heap.chunk_at(code.id()).is_some_and(|own| std::rc::Rc::ptr_eq(own, chunk));
        if !self.code.insert((if is_shared { 0 } else { machine }, code.id(), start)) {
            return;
        }
        let (mut effects, file) = (Vec::new(), chunk.spans.get(start as usize).map(|span| span.file));
        self.steps += 4 * runtime.read_block(chunk, start, &mut effects);
        self.pending.extend(effects.into_iter().map(|effect| match effect {
            Effect::Runs(entry) => Task::Code(machine, code, entry),
            _ => Task::Effect(effect, file),
        }));
    }

    fn follow_effect(&mut self, effect: Effect, file: Option<FileId>) {
        match effect {
            Effect::Uses(name) if self.used.insert(name.clone()) => self.follow_name(&name),
            Effect::Sets(name, _) if self.set.insert(name.clone()) && name.contains(HOLE) => {
                self.set_templates.push(name)
            }
            Effect::Opens(path) if self.used.insert(ecow::eco_format!("{file:?} {path}")) => self.open(&path, file),
            Effect::Alters => self.alters = true,
            Effect::Terminates => self.terminates = true,
            Effect::Removes => self.removes = true,
            Effect::Anything => self.is_unbounded = true,
            _ => {}
        }
    }

    fn follow_name(&mut self, name: &str) {
        for (machine, runtime) in self.scene.runtimes.iter().enumerate() {
            let symbols: Vec<_> = if name.contains(HOLE) {
                self.steps += runtime.globals.len() / 4;
                runtime.symbols.all().filter(|symbol| text::fits(name, runtime.name_of(*symbol))).collect()
            } else {
                runtime.symbols.find(name).into_iter().collect()
            };
            for symbol in symbols {
                let owned = self.scene.owned[machine].get(&symbol).into_iter().flatten();
                let values = owned.chain([&runtime.globals[symbol.index()]]).filter(|value| !value.is_nil());
                self.pending.extend(values.map(|value| Task::Value(machine, *value)));
            }
        }
    }

    /// A path that leads nowhere, or has holes, is taken for every file with such a name.
    fn open(&mut self, path: &str, from: Option<FileId>) {
        let sources = &self.scene.runtimes[0].sources;
        if let Some(file) = sources.find_from(path, from) {
            return self.add_file(file);
        }
        let last_part = |path| -> &str { str::rsplit(path, ['/', '\\']).next().unwrap_or_default() };
        let name = last_part(path);
        self.steps += sources.count() / 4;
        let files = sources.in_project().filter(|(_, file)| text::fits(name, last_part(&file.path)));
        files.for_each(|(file, _)| self.add_file(file));
    }
}

impl Heap {
    /// The values directly inside another.
    pub(super) fn parts_of(&self, value: Value) -> impl Iterator<Item = Value> {
        let is_list = matches!(value.kind(), Type::Array | Type::For | Type::Switch | Type::Try);
        let items = is_list.then(|| self.as_items(value.retyped(Type::Array))).flatten().unwrap_or_default();
        let map = value.is(Type::HashMap).then(|| value.map().ok()).flatten();
        items.iter().chain(map.into_iter().flat_map(|map| self[map].values())).copied()
    }
}
