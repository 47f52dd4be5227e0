//! Commands and library functions that are not modelled. Each pays a cost and gives a neutral value, so that a
//! pasted script goes on.

mod forms;
mod given;
mod globals;
mod loops;
mod reliance;
mod waits;

use std::rc::Rc;

use ecow::{EcoString, eco_format};
use rustc_hash::{FxHashMap, FxHashSet};

use super::bytecode::Op;
use super::cost::Tariff;
use super::data::Quotes;
use super::dictionary::Operator;
use super::{Fault, Host, Marker, Outcome, Runtime, Symbol, Type, Value, steps};
pub(super) use forms::is_unmodelled_form;
pub(super) use given::calls_given_code;
pub use given::is_literal;
use tickscope_base::diagnostic::Severity;
use tickscope_base::limits::clipped;
use tickscope_base::source::Span;
use tickscope_base::stand_in::StandInUse;
pub(super) use waits::UnsetReads;

#[derive(Clone, Default)]
pub struct StandIns {
    noted: FxHashSet<EcoString>,
    functions: FxHashMap<Symbol, Value>,
    tariffs: FxHashMap<Symbol, Tariff>,
    /// Globals that are taken for macros of a missing header, while nothing sets them.
    macros: Rc<FxHashSet<Symbol>>,
    /// By name in lower case.
    given: Rc<FxHashMap<EcoString, Rc<[given::Part]>>>,
    first_uses: Vec<StandInUse>,
    /// The placeholders that first scripts have for `_this`.
    arguments: Vec<Value>,
    /// How often each `waitUntil` has found its condition false.
    false_waits: FxHashMap<Span, u8>,
    /// The globals that have been searched for, and whether no file sets them.
    missing_globals: FxHashMap<EcoString, bool>,
    searched_bytes: usize,
    reliances: reliance::Reliances,
}

impl StandIns {
    pub fn mark(&self, marker: &mut Marker) {
        marker.mark_all(self.functions.values().chain(&self.arguments).copied());
    }

    pub fn functions(&self) -> impl Iterator<Item = (Symbol, Value)> {
        self.functions.iter().map(|(symbol, code)| (*symbol, *code))
    }

    fn given_to(&self, name: &str) -> Option<Rc<[given::Part]>> {
        if self.given.is_empty() { None } else { self.given.get(&EcoString::from(name).to_ascii_lowercase()).cloned() }
    }
}

impl Runtime {
    /// The stand-ins first used since the last call.
    pub fn take_stand_in_uses(&mut self) -> Vec<StandInUse> {
        std::mem::take(&mut self.stand_ins.first_uses)
    }

    pub fn stand_ins_used(&self) -> usize {
        self.stand_ins.noted.len()
    }

    /// The result of a command that is not modelled, or not for what it was asked.
    pub fn stand_in_command(&mut self, operator: Operator, host: &mut dyn Host) -> Outcome {
        self.meter.steps += steps::GAME_COMMAND;
        let value = match self.given_result(operator.name(), host)? {
            Some(value) => value,
            None => self.neutral(operator.returns()).as_placeholder(),
        };
        if !value.is(Type::Nil) {
            self.follow_stand_in(|_| operator.name().into());
        }
        self.note_stand_in(operator.name(), value, *self.costs.of_command(operator))?;
        Ok(value)
    }

    pub(super) fn stand_in_for_macro(&mut self, name: &str) {
        let symbol = self.intern(name);
        Rc::make_mut(&mut self.stand_ins.macros).insert(symbol);
    }

    /// What an undefined global gives if it is a missing macro, or is named like a library function: `TAG_fnc_name`.
    pub(super) fn stand_in_global(&mut self, symbol: Symbol, host: &mut dyn Host) -> Outcome<Option<Value>> {
        if let Some(code) = self.stand_ins.functions.get(&symbol) {
            return Ok(Some(*code));
        }
        let name = self.name_of(symbol).clone();
        self.meter.steps += name.len() as u64 / 8;
        let is_function = self.is_library_name(symbol);
        if !is_function && !self.stand_ins.macros.contains(&symbol) {
            return Ok(None);
        }
        let value = self.stand_in_result(symbol, host)?;
        if !is_function {
            self.follow_stand_in(|_| name.clone());
            return self.note_stand_in(&name, value, Tariff::default()).map(|()| Some(value));
        }
        self.note_stand_in(&name, value, self.costs.of_function(&name, false))?;
        let cost = self.costs.given(&name).unwrap_or(0);
        let code = self.single_instruction(Op::StandIn(symbol), cost, eco_format!("/* {name} */"));
        self.stand_ins.functions.insert(symbol, code);
        Ok(Some(code))
    }

    /// Whether a global with no value is taken for a library's function. One that the project assigns is its own, and
    /// using it before that has run is a fault that a stand-in would hide.
    pub fn is_library_name(&self, symbol: Symbol) -> bool {
        let is_named_so = self.name_of(symbol).as_bytes().windows(5).any(|part| part.eq_ignore_ascii_case(b"_fnc_"));
        is_named_so && (!self.assigned.contains(&symbol) || self.has_given_result(self.name_of(symbol)))
    }

    /// Runs a function that is not modelled. Says whether its work is done, or is to go on in the next turn.
    pub(super) fn call_stand_in(&mut self, symbol: Symbol, host: &mut dyn Host) -> Outcome<bool> {
        self.hand_over(self.local(Symbol::THIS));
        self.follow_stand_in(|runtime| runtime.name_of(symbol).clone());
        let value = self.stand_in_result(symbol, host)?;
        self.push(value);
        let (costs, symbols) = (&self.costs, &self.symbols);
        let tariff =
            *self.stand_ins.tariffs.entry(symbol).or_insert_with(|| costs.of_function(symbols.name(symbol), false));
        let work = self.work_of_function(symbol, tariff);
        Ok(self.begin_work(work))
    }

    fn stand_in_result(&mut self, symbol: Symbol, host: &mut dyn Host) -> Outcome {
        Ok(self.given_result(&self.name_of(symbol).clone(), host)?.unwrap_or(Value::UNKNOWN))
    }

    /// `_this` for a script that nothing has started with arguments.
    pub fn stand_in_arguments(&mut self, host: &mut dyn Host) -> Outcome {
        let Some(value) = self.given_result("_this", host)? else {
            let placeholder = self.unknown_list();
            self.stand_ins.arguments.push(placeholder);
            return Ok(placeholder);
        };
        self.note_stand_in("_this", value, Tariff::default()).map(|()| value)
    }

    pub fn has_given_result(&self, name: &str) -> bool {
        self.stand_ins.given_to(name).is_some()
    }

    /// A list that only the game could fill. It is empty, and taking from it gives an unknown value.
    pub fn unknown_list(&mut self) -> Value {
        self.heap.new_array(&[]).as_placeholder()
    }

    /// Whether a value is an array that a stand-in left empty. Its elements are unknown, and not missing.
    pub fn is_placeholder(&self, value: Value) -> bool {
        value.was_placeholder() && self.heap.as_items(value).is_some_and(<[Value]>::is_empty)
    }

    /// Missions name their data `TAG_fnc_name` too, so such a global may not be code at all.
    pub(super) fn is_stand_in_function(&self, value: Value) -> bool {
        value.is(Type::Code) && matches!(self.heap.chunk(value).instructions[0].op, Op::StandIn(_))
    }

    /// The arguments as `params` is to see them.
    #[inline]
    pub(super) fn arguments_or_unknown(&mut self, arguments: Value) -> Value {
        if !self.is_placeholder(arguments) {
            return arguments;
        }
        self.note_placeholder(arguments);
        Value::UNKNOWN
    }

    /// A script has relied on what a placeholder holds. If that is its own arguments, it is told how to give them.
    pub(super) fn note_placeholder(&mut self, value: Value) {
        if self.stand_ins.arguments.contains(&value) && self.stand_ins.noted.insert("_this".into()) {
            let first = StandInUse { name: "_this".into(), span: self.current_span(), cost: 0, result: "[]".into() };
            self.stand_ins.first_uses.push(first);
            let note = Fault::new("_this is a stand-in: nothing gave this script arguments, so they are unknown");
            let hint = "Give _this a result such as [player, 5], or start the script from another with `execVM`.";
            self.report(Severity::Note, note.with_hint(hint));
        }
    }

    fn note_stand_in(&mut self, name: &str, value: Value, Tariff { call: cost, rate, .. }: Tariff) -> Outcome<()> {
        if self.stand_ins.noted.contains(name) {
            return Ok(());
        }
        self.stand_ins.noted.insert(name.into());
        let printed = if value.is_nil() { "".into() } else { self.heap.print(value, Quotes::Always)? };
        let result = EcoString::from(clipped(&printed, 200));
        let described = match value.kind() {
            Type::Nil => "nothing".into(),
            Type::Unknown => "an unknown value".into(),
            kind if result.is_empty() => eco_format!("an empty {}", kind.label().to_lowercase()),
            _ => result.clone(),
        };
        let more = rate.map(|it| eco_format!(", and {} µs for each {},", it.each / 1000.0, it.size.unit()));
        let (time, more) = (cost as f64 / 1000.0, more.unwrap_or_default());
        let message = eco_format!("{name} is a stand-in: it takes {time} µs{more} and returns {described}");
        self.report(Severity::Note, Fault::new(message));
        let first = StandInUse { name: name.into(), span: self.current_span(), cost: cost as u64, result };
        self.stand_ins.first_uses.push(first);
        Ok(())
    }

    /// The zero, empty or null value of a type.
    pub fn neutral(&mut self, kind: Type) -> Value {
        match kind {
            Type::Nil => Value::NIL,
            Type::Number => 0_u32.into(),
            Type::Bool => Value::FALSE,
            Type::If => Value::FALSE.retyped(kind),
            Type::String | Type::Text => self.heap.store_string(EcoString::new()).retyped(kind),
            Type::Array => self.heap.new_array(&[]),
            Type::HashMap => self.heap.new_map().into(),
            Type::Code | Type::While => self.empty_code().retyped(kind),
            Type::For | Type::Switch | Type::Try | Type::With | Type::Unknown => Value::UNKNOWN,
            _ => Value::handle(kind, 0),
        }
    }
}
