//! Commands and library functions that are not modelled. Each pays a cost and gives a neutral value, so that a
//! pasted script goes on.

use ecow::eco_format;
use rustc_hash::{FxHashMap, FxHashSet};

use super::bytecode::Op;
use super::data::Quotes;
use super::dictionary::Operator;
use super::{Fault, Marker, Outcome, Runtime, Symbol, Type, Value, cost};
use crate::diagnostic::Severity;
use crate::trace::StandInUse;

#[derive(Clone, Default)]
pub struct StandIns {
    noted_commands: FxHashSet<&'static str>,
    functions: FxHashMap<Symbol, Value>,
    first_uses: Vec<StandInUse>,
}

impl StandIns {
    pub fn mark(&self, marker: &mut Marker) {
        marker.mark_all(self.functions.values().copied());
    }
}

impl Runtime {
    /// The stand-ins first used since the last call.
    pub fn take_stand_in_uses(&mut self) -> Vec<StandInUse> {
        std::mem::take(&mut self.stand_ins.first_uses)
    }

    pub fn stand_in_command(&mut self, operator: Operator) -> Outcome {
        let value = self.neutral(operator.returns());
        if self.stand_ins.noted_commands.insert(operator.name()) {
            self.note_stand_in(operator.name(), value, self.costs.of(operator))?;
        }
        Ok(value)
    }

    /// Code for an undefined global that is named like a library function, `TAG_fnc_name`.
    pub(super) fn stand_in_function(&mut self, symbol: Symbol) -> Outcome<Option<Value>> {
        if let Some(code) = self.stand_ins.functions.get(&symbol) {
            return Ok(Some(*code));
        }
        let name = self.name_of(symbol).clone();
        if !name.as_bytes().windows(5).any(|part| part.eq_ignore_ascii_case(b"_fnc_")) {
            return Ok(None);
        }
        let cost = self.costs.given(&name).unwrap_or(self.costs.times(cost::STAND_IN, 1));
        self.note_stand_in(&name, Value::UNKNOWN, cost)?;
        let code = self.single_instruction(Op::Push(Value::UNKNOWN), cost, eco_format!("/* {name} */"));
        self.stand_ins.functions.insert(symbol, code);
        Ok(Some(code))
    }

    fn note_stand_in(&mut self, name: &str, value: Value, cost: i64) -> Outcome<()> {
        let result = if value.is_nil() { "nothing".into() } else { self.heap.print(value, Quotes::Always)? };
        let shown = if value.is_nil() { "" } else { result.as_str() }.into();
        let first = StandInUse { name: name.into(), span: self.current_span(), cost: cost as u64, result: shown };
        self.stand_ins.first_uses.push(first);
        let result = if result.is_empty() {
            eco_format!("an empty {}", value.kind().label().to_lowercase())
        } else {
            result.into()
        };
        let message = eco_format!("{name} is a stand-in: it takes {} µs and returns {result}", cost as f64 / 1000.0);
        self.report(Severity::Note, Fault::new(message));
        Ok(())
    }

    /// The zero, empty or null value of a type.
    pub fn neutral(&mut self, kind: Type) -> Value {
        match kind {
            Type::Nil => Value::NIL,
            Type::Number => 0_u32.into(),
            Type::Bool => Value::FALSE,
            Type::If => Value::FALSE.retyped(kind),
            Type::String | Type::Text => self.heap.store_string(ecow::EcoString::new()).retyped(kind),
            Type::Array => self.heap.new_array(&[]),
            Type::HashMap => self.heap.new_map().into(),
            Type::Code | Type::While => self.empty_code().retyped(kind),
            Type::For | Type::Switch | Type::Try | Type::With | Type::Unknown => Value::UNKNOWN,
            _ => Value::handle(kind, 0),
        }
    }
}
