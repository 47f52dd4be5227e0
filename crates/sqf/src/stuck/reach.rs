//! Everything that might still run on any machine, and what that might change.
//!
//! Variables are known by name alone. A name that one machine uses is followed on all of them, and a write anywhere
//! counts everywhere, since it might be sent.

use ecow::EcoString;
use rustc_hash::{FxHashMap, FxHashSet};

use super::effects::{Effect, Owner, is_of_the_game};
use super::text::{self, HOLE};
use super::{Input, Source};
use crate::bytecode::{Instruction, Op};
use crate::vm::Scope;
use crate::{Fiber, Marker, Parcel, Runtime, Symbol, Type, Value};
use tickscope_base::source::{FileId, Span};

/// A search that takes longer than this gives up, and then anything may change.
const MOST_STEPS: usize = 8_000_000;
/// Of two texts that might be joined into a name, in bytes.
const LONGEST_START: usize = 64;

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

    /// Whether any machine has a global of this name with another value. Only numbers and Booleans can be compared.
    fn may_differ(&self, input: &Input) -> bool {
        let is_plain = input.value.is(Type::Number) || input.value.is(Type::Bool);
        let mut copies = self.runtimes.iter().filter_map(|it| Some(it.globals[it.symbols.find(&input.name)?.index()]));
        !is_plain || copies.any(|copy| copy != input.value && !copy.is_nil())
    }
}

#[derive(Clone)]
enum Task {
    Value(usize, Value),
    /// A machine, a code value that names the chunk, and the first instruction.
    Code(usize, Value, u32),
    /// With the file that it was written in.
    Effect(Effect, Option<FileId>),
    /// That of every variable that fits this template.
    AnyValue(EcoString),
    /// Every file whose name fits this template, in any folder.
    AnyFile(EcoString),
}

#[derive(Clone)]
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
    /// The places at which code sets a name outright.
    writers: FxHashSet<Span>,
    sent: FxHashSet<EcoString>,
    does: Does,
    /// What a name or a path might mean, though nothing shows that it does. [`Reach::widened`] takes them, and follows them.
    guesses: Option<Vec<Task>>,
    /// The search has given up, and anything may change.
    is_unbounded: bool,
    pub steps: usize,
}

/// Which of the [`Effect`]s that name nothing it has met.
#[derive(Clone, Default)]
struct Does {
    alter: bool,
    terminate: bool,
    remove: bool,
    set_global_by_value: bool,
    set_other_by_value: bool,
    make_text: bool,
    anything: bool,
}

/// Why an input might change though no code that can run names it. The stronger comes last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    /// The input is a global, and a name that is made at run time is set on what may be any owner.
    MadeName,
    /// Such a name is set on its kind of owner, code runs that cannot be read, or its owner may be deleted.
    Unseen,
}

impl<'r> Reach<'r> {
    pub fn new(scene: &'r Scene<'r>) -> Self {
        let (pending, code, values, files, used, set, set_templates) = Default::default();
        let (writers, sent, does, is_unbounded, steps) = Default::default();
        Self {
            scene,
            pending,
            code,
            values,
            files,
            used,
            set,
            set_templates,
            writers,
            sent,
            does,
            guesses: Some(Vec::new()),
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
                Task::AnyValue(name) if self.used.insert(name.clone()) => self.follow_name(&name),
                Task::AnyFile(name) => self.add_files(|path| text::fits(&name, file_name(path))),
                Task::AnyValue(_) => {}
            }
            self.steps += 1;
            self.is_unbounded |= self.steps > MOST_STEPS;
        }
    }

    /// With every variable and file that a name from elsewhere could be, as in `getVariable _name` or `execVM _path`.
    #[must_use]
    pub fn widened(&self) -> Self {
        let mut wide = Self { steps: 0, ..self.clone() };
        wide.pending.extend(wide.guesses.take().into_iter().flatten());
        wide.spread();
        wide
    }

    pub fn may_change(&self, machine: usize, input: &Input) -> bool {
        match input.source {
            Source::Local => false,
            _ if self.is_unbounded || self.names(machine, input) => true,
            Source::Owner(_) => self.may_build(&input.name.to_ascii_lowercase()),
            Source::Contents | Source::Script => false,
        }
    }

    /// Whether a name fits a template, or is two of the texts in reach put together.
    fn may_build(&self, name: &str) -> bool {
        let is_joined = |at| self.set.contains(&name[..at]) && self.set.contains(&name[at..]);
        self.set_templates.iter().any(|template| text::fits(template, name))
            || ((self.does.set_global_by_value || self.does.set_other_by_value)
                && (1..name.len().min(LONGEST_START)).any(is_joined))
    }

    /// For a [widened](Reach::widened) reach. A text that is written or held anywhere in reach already counts as a name
    /// that is set. So setting by value adds a doubt only where texts are also made.
    pub fn doubt(&self, machine: usize, input: &Input) -> Option<Doubt> {
        match input.source {
            Source::Local => None,
            _ if self.does.anything || self.may_change(machine, input) => Some(Doubt::Unseen),
            Source::Owner(_) if self.does.remove && input.goes_with_owner => Some(Doubt::Unseen),
            Source::Owner(_) if !self.does.make_text => None,
            Source::Owner(owner) if owner != Runtime::MISSION_NAMESPACE => {
                self.does.set_other_by_value.then_some(Doubt::Unseen)
            }
            Source::Owner(_) if self.does.set_global_by_value => Some(Doubt::Unseen),
            Source::Owner(_) => self.does.set_other_by_value.then_some(Doubt::MadeName),
            Source::Contents | Source::Script => None,
        }
    }

    /// Whether it has code that may change this very input, and not only code that might change anything.
    pub fn names(&self, machine: usize, input: &Input) -> bool {
        match input.source {
            Source::Owner(_) => {
                let name = input.name.to_ascii_lowercase();
                self.set.contains(&name) || (self.sent.contains(&name) && self.scene.may_differ(input))
            }
            Source::Contents => self.does.alter && self.holds(machine, input.value),
            Source::Local | Source::Script => false,
        }
    }

    pub fn has_writer(&self, span: Span) -> bool {
        self.writers.contains(&span)
    }

    /// Whether something may `terminate` the script with this handle.
    pub fn may_terminate(&self, machine: usize, script: Value) -> bool {
        self.does.terminate && self.holds(machine, script)
    }

    fn holds(&self, machine: usize, value: Value) -> bool {
        self.values.contains(&(machine, value.kind() as u8, value.id()))
    }

    pub fn has_unseen_code(&self) -> bool {
        self.does.anything
    }

    /// Any of the project's code may run, as when a player joins.
    pub fn add_everything(&mut self) {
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
        self.does.anything |= runtime.clues.has_gap || calls_unknown_code;
        self.is_unbounded |= runtime.clues.has_overflowed;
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
            // A loop's body is pushed before the command that decides, so the whole statement counts.
            let ends_statement = |it: &Instruction| {
                matches!(it.op, Op::Pop | Op::SetLocal(_) | Op::SetPrivate(_) | Op::SetGlobal(_) | Op::End)
            };
            let before = &chunk.instructions[..chunk.spans.iter().position(|it| *it == span)?];
            Some(Task::Code(0, code, before.iter().rposition(ends_statement).map_or(0, |end| end as u32 + 1)))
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
                heap.as_text(value).into_iter().chain(heap.text_keys(value)).for_each(|text| self.add_text(text));
                // A `for`, a `switch` and a `try` that are being put together keep their parts in an array.
                let is_list = matches!(value.kind(), Type::For | Type::Switch | Type::Try);
                let parts = heap.elements(if is_list { value.retyped(Type::Array) } else { value });
                let parts = parts.inspect(|_| self.steps += 1).filter(|part| !part.is(Type::Number));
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
            Effect::Uses(name) if text::is_vague(&name) => self.guess(Task::AnyValue(name)),
            Effect::Uses(name) if self.used.insert(name.clone()) => self.follow_name(&name),
            Effect::Sets(name, writer) => {
                self.writers.extend(writer.map(|writer| writer.span));
                if self.set.insert(name.clone()) && name.contains(HOLE) {
                    self.set_templates.push(name);
                }
            }
            Effect::Sends(name) => _ = self.sent.insert(name),
            Effect::Opens(path) if self.used.insert(ecow::eco_format!("{file:?} {path}")) => self.open(&path, file),
            Effect::SetsByValue(Owner::Mission) => self.does.set_global_by_value = true,
            Effect::SetsByValue(Owner::Other) => self.does.set_other_by_value = true,
            Effect::MakesText => self.does.make_text = true,
            Effect::Alters => self.does.alter = true,
            Effect::Terminates => self.does.terminate = true,
            Effect::Removes => self.does.remove = true,
            Effect::Anything => self.does.anything = true,
            _ => {}
        }
    }

    fn follow_name(&mut self, name: &str) {
        let fits = name.contains(HOLE).then(|| text::matcher(name));
        for (machine, runtime) in self.scene.runtimes.iter().enumerate() {
            let symbols: Vec<_> = if let Some(fits) = &fits {
                self.steps += runtime.globals.len() / 4;
                runtime.symbols.all().filter(|symbol| fits(runtime.name_of(*symbol))).collect()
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

    /// A path with holes opens every file that it fits. That it may mean a file of its name elsewhere is a guess.
    fn open(&mut self, path: &str, from: Option<FileId>) {
        if let Some(file) = self.scene.runtimes[0].sources.find_from(path, from) {
            return self.add_file(file);
        }
        let path = path.replace('\\', "/");
        if path.contains(HOLE) && !text::is_vague(path.split('.').next().unwrap_or_default()) {
            self.add_files(|own| text::fits(&path, own));
        }
        self.guess(Task::AnyFile(file_name(&path).into()));
    }

    fn add_files(&mut self, is_wanted: impl Fn(&str) -> bool) {
        let sources = &self.scene.runtimes[0].sources;
        self.steps += sources.count() / 4;
        sources.in_project().filter(|(_, file)| is_wanted(&file.path)).for_each(|(file, _)| self.add_file(file));
    }

    fn guess(&mut self, task: Task) {
        self.guesses.as_mut().unwrap_or(&mut self.pending).push(task);
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}
