//! Everything that scripts share: the heap, names, global variables, files and prices.

use std::rc::Rc;

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashSet;

use super::command::Commands;
use super::cost::{Costs, Tariff};
use super::data::{Heap, Marker, Symbol, Symbols, Type, Value};
use super::loader::Loaded;
use super::stand_in::StandIns;
use super::vm::{CallStacks, Fiber, Meter, Observer, Slot};
use super::{Fault, Outcome, steps};
use tickscope_base::diagnostic::{Diagnostic, Severity, Tally};
use tickscope_base::random::Random;
use tickscope_base::source::{FileId, Sources, Span};

#[derive(Clone)]
pub struct Runtime {
    pub heap: Heap,
    pub sources: Sources,
    pub costs: Rc<Costs>,
    pub random: Random,
    pub call_stacks: CallStacks,
    /// What has gone wrong since the host last took them.
    pub diagnostics: Tally,
    /// Hazards seen since the host last took them.
    pub sightings: Vec<tickscope_base::hazard::Sighting>,
    /// The files that do not compile, and that were asked for again after their first loading.
    pub asked_in_vain: FxHashSet<FileId>,
    pub(super) sighted: FxHashSet<Span>,
    pub(super) races: super::races::Ledger,
    pub(super) undefined_hints: rustc_hash::FxHashMap<(Option<Span>, Symbol), EcoString>,
    /// Collect at every chance. It is slow, and shows at once a value that nobody marks.
    pub eager_collection: bool,
    pub(super) missed_reads: super::missed_reads::MissedReads,
    /// The globals that some compiled code assigns.
    pub(super) assigned: Rc<FxHashSet<Symbol>>,
    pub(super) commands: Rc<Commands>,
    pub(super) symbols: Rc<Symbols>,
    symbol_bytes: usize,
    /// The mission namespace, by symbol.
    pub(super) globals: Vec<Value>,
    /// The running fiber's innermost binding of each symbol, so that dynamic scope needs no search.
    pub(super) locals: Vec<Slot>,
    /// The fiber that is running.
    pub(super) fiber: Fiber,
    pub(super) meter: Meter,
    pub(super) assumed: super::cost::Assumed,
    /// By number, the few modelled functions that cost more than the instructions that they run.
    pub(super) function_tariffs: Vec<(u16, Symbol, Tariff)>,
    pub(super) loaded: Loaded,
    pub(super) stand_ins: StandIns,
    pub(super) clues: super::stuck::Clues,
    pub(super) observer: Option<Box<Observer>>,
    pub(super) tracker: Option<Box<super::tracker::Tracker>>,
    /// A buffer for building strings.
    pub(super) scratch: String,
}

impl Runtime {
    pub const MISSION_NAMESPACE: Value = Value::handle(Type::Namespace, 1);

    pub fn new(sources: Sources, commands: Rc<Commands>, costs: Costs, random: Random) -> Self {
        let symbols = Symbols::default();
        let count = symbols.all().len();
        let mut runtime = Self {
            heap: Heap::default(),
            sources,
            costs: Rc::new(costs),
            random,
            call_stacks: CallStacks::default(),
            assumed: Default::default(),
            function_tariffs: Vec::new(),
            diagnostics: Tally::default(),
            sightings: Vec::new(),
            asked_in_vain: Default::default(),
            sighted: Default::default(),
            races: Default::default(),
            undefined_hints: Default::default(),
            eager_collection: false,
            missed_reads: Default::default(),
            assigned: Default::default(),
            commands,
            symbols: Rc::new(symbols),
            symbol_bytes: 0,
            globals: vec![Value::NIL; count],
            locals: vec![Slot::UNBOUND; count],
            fiber: Fiber::default(),
            meter: Meter::default(),
            loaded: Loaded::default(),
            stand_ins: StandIns::default(),
            clues: Default::default(),
            observer: None,
            tracker: None,
            scratch: String::new(),
        };
        runtime.namespace(1);
        runtime
    }

    pub fn intern(&mut self, name: &str) -> Symbol {
        self.symbols.find(name).unwrap_or_else(|| {
            let bytes = 96 + 2 * name.len();
            self.symbol_bytes += bytes;
            self.heap.charge(bytes);
            self.globals.push(Value::NIL);
            self.locals.push(Slot::UNBOUND);
            Rc::make_mut(&mut self.symbols).add(name)
        })
    }

    pub fn name_of(&self, symbol: Symbol) -> &EcoString {
        self.symbols.name(symbol)
    }

    /// The symbol that a string value names.
    #[inline]
    pub fn symbol(&mut self, name: Value) -> Outcome<Symbol> {
        match self.known_symbol(name)? {
            Some(symbol) => Ok(symbol),
            None => Ok(self.intern(&self.heap.text(name)?.clone())),
        }
    }

    /// For reading: a name that was never interned has no variable, and need not be remembered.
    #[inline]
    pub fn known_symbol(&mut self, name: Value) -> Outcome<Option<Symbol>> {
        if let Some(symbol) = name.named_symbol() {
            return Ok(Some(symbol));
        }
        let length = self.heap.text(name)?.len();
        // Short names are free, so that the price does not depend on whether the compiler had resolved the name.
        self.heap.pay_text(length.saturating_sub(64))?;
        Ok(self.symbols.find(self.heap.text(name)?))
    }

    pub fn ui_namespace(&mut self) -> Value {
        self.namespace(2)
    }

    pub(super) fn namespace(&mut self, id: u32) -> Value {
        let namespace = Value::handle(Type::Namespace, id);
        if self.heap.handles.is_null(namespace) {
            self.heap.handles.open(namespace, "Namespace".into());
        }
        namespace
    }

    /// A variable of a namespace, an object or any other handle. Nil if there is none.
    pub fn variable(&self, owner: Value, symbol: Symbol) -> Value {
        if owner == Self::MISSION_NAMESPACE {
            return self.globals[symbol.index()];
        }
        self.heap.handles.variables(owner).and_then(|variables| variables.get(&symbol)).copied().unwrap_or(Value::NIL)
    }

    /// Whether it has a variable, asked from outside while it is not running. It may never have met the name.
    pub fn has_variable(&self, owner: Value, name: &str) -> bool {
        self.symbols.find(name).is_some_and(|symbol| match owner {
            _ if owner == Self::MISSION_NAMESPACE => !self.globals[symbol.index()].is(Type::Nil),
            _ => self.heap.handles.variables_at_rest(owner).is_some_and(|variables| variables.contains_key(&symbol)),
        })
    }

    /// For an observer: unlike interning the name, it changes nothing.
    pub fn variable_named(&self, owner: Value, name: &str) -> Option<Value> {
        self.symbols.find(name).map(|symbol| self.variable(owner, symbol))
    }

    /// Setting nil removes the variable. Final code is never replaced, and a null owner keeps nothing.
    pub fn set_variable(&mut self, owner: Value, symbol: Symbol, value: Value) {
        if self.variable(owner, symbol).is_final() {
            let message = eco_format!("Attempt to override final function {}", self.name_of(symbol));
            return self.report(Severity::Warning, Fault::new(message));
        }
        self.note_last_write(symbol);
        if owner == Self::MISSION_NAMESPACE {
            self.globals[symbol.index()] = value;
        } else if let Some(variables) = self.heap.handles.variables_mut(owner) {
            if value.is(Type::Nil) {
                variables.swap_remove(&symbol);
            } else if variables.insert(symbol, value).is_none() {
                self.heap.charge(64);
            }
        }
        if self.observer.is_some() {
            self.observe_write(owner, symbol);
        }
        if self.tracker.is_some() {
            self.track_write(owner, symbol);
        }
    }

    pub fn set_global(&mut self, name: &str, value: Value) {
        let symbol = self.intern(name);
        self.set_variable(Self::MISSION_NAMESPACE, symbol, value);
    }

    /// Defines a library function whose body is [`Host::function`](super::Host::function) with this number.
    pub fn define_function(&mut self, name: &str, number: u16, is_final: bool) {
        let (tariff, cost) = (self.costs.of_function(name, true), self.costs.given(name).unwrap_or(0));
        if tariff.grade.is_some() || tariff.rate.is_some() {
            let symbol = self.intern(name);
            self.function_tariffs.push((number, symbol, tariff));
        }
        let code = self.single_instruction(super::bytecode::Op::Function(number), cost, eco_format!("/* {name} */"));
        self.set_global(name, if is_final { code.made_final() } else { code });
    }

    /// Reports something at the running instruction, without stopping the script.
    pub fn report(&mut self, severity: Severity, fault: Fault) {
        self.meter.steps += steps::DIAGNOSTIC + fault.0.message.len() as u64 / 8;
        if self.tracker.is_some() && severity != Severity::Note {
            self.track_fault();
        }
        let span = self.current_span();
        self.diagnostics.add(Diagnostic { severity, span, message: fault.0.message, hint: fault.0.hint });
    }

    pub(super) fn mark(&self, marker: &mut Marker) {
        marker.count(self.symbol_bytes);
        marker.mark_all(self.globals.iter().copied());
        marker.mark_all(self.locals.iter().map(|slot| slot.value));
        self.fiber.mark(marker);
        self.loaded.mark(marker);
        self.stand_ins.mark(marker);
        self.clues.mark(marker);
    }
}
