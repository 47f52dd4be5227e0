//! What a script does after an error. Most are logged and leave nil behind; docs/sqf.md has the table and its evidence.

use ecow::{EcoString, eco_format};

use super::{Scope, Stop};
use crate::{Fault, Outcome, Runtime, Symbol, Type, Value, cost, steps};
use tickscope_base::diagnostic::{Severity, nearest};

/// How many names are searched for the one that an undefined variable is a slip for.
const SEARCHED_NAMES: usize = 10_000;

impl Runtime {
    /// Logs an error that the script survives, and gives the nil that it goes on with. Any other is passed on.
    #[cold]
    pub(crate) fn survive(&mut self, fault: Fault) -> Outcome {
        if fault.0.is_fatal {
            return Err(fault);
        }
        self.pay("logging errors", cost::LOGGED_ERROR, 1);
        self.report(Severity::Error, fault);
        Ok(Value::NIL)
    }

    /// A fatal error ends the fiber, or only the `isNil` block or the handler that it is in. Library code that calls
    /// a handler marks the call with `scopeName "handler call"`.
    pub(super) fn fail(&mut self, fault: Fault) -> Option<Stop> {
        let runaway = fault.0.runaway;
        self.report(Severity::Error, fault);
        let name = self.symbols.find("handler call");
        let barrier =
            self.find_scope(|frame| matches!(frame.scope, Scope::IsNil) || (name.is_some() && frame.name == name));
        let Some(distance) = barrier.filter(|_| !runaway) else { return Some(Stop::Failed { runaway }) };
        self.unwind(distance);
        self.exit(Value::NIL);
        None
    }

    /// A command that fails on what a stand-in gave is not the script's mistake, so its result is unknown.
    #[cold]
    pub(super) fn excuse(&mut self, fault: Fault, left: Value, right: Value) -> Outcome {
        let with_elements = |value| self.heap.as_items(value).unwrap_or(&[]).iter().take(16).copied().chain([value]);
        let mut operands = with_elements(left).chain(with_elements(right));
        match operands
            .find(|value| value.is(Type::Unknown) || self.is_placeholder(*value) || self.is_stand_in_function(*value))
        {
            Some(cause) if !fault.0.runaway => {
                self.note_placeholder(cause);
                Ok(Value::UNKNOWN)
            }
            _ => self.survive(fault),
        }
    }

    /// An undefined variable reads as nil. Only scheduled code is told.
    pub(super) fn read_undefined(&mut self, symbol: Symbol) -> Outcome<()> {
        if self.can_suspend() {
            let fault = self.undefined(symbol);
            self.survive(fault)?;
        }
        self.give(Value::NIL)
    }

    /// A loop can repeat the error thousands of times in a frame, so each place works out its hint once.
    #[cold]
    fn undefined(&mut self, symbol: Symbol) -> Fault {
        let place = (self.current_span(), symbol);
        let hint = self.undefined_hints.get(&place).cloned().unwrap_or_else(|| {
            let hint = self.explain_undefined(symbol);
            self.undefined_hints.insert(place, hint.clone());
            hint
        });
        Fault::new(eco_format!("Undefined variable in expression: {}", self.name_of(symbol))).with_hint(hint)
    }

    fn explain_undefined(&mut self, symbol: Symbol) -> EcoString {
        let name = self.name_of(symbol).clone();
        let is_local = name.starts_with('_');
        if is_local && self.locals[symbol.index()].owner > 0 {
            return eco_format!(
                "`{name}` exists here, but holds nil: it was given no value, or something that gives nothing, such as \
                 a missing argument. Give it a default, or test `isNil \"{name}\"` first."
            );
        }
        let searched = self.symbols.all().len().min(SEARCHED_NAMES);
        self.meter.steps += steps::SUGGESTION * searched as u64;
        let is_defined = |other: &Symbol| {
            !(if is_local { self.locals[other.index()].value } else { self.globals[other.index()] }).is_nil()
        };
        let defined = self.symbols.all().take(searched).filter(is_defined).map(|other| self.name_of(other).as_str());
        match nearest(&name[..name.len().min(64)], defined).filter(|_| name.len() > 3).map(EcoString::from) {
            Some(similar) => eco_format!("Did you mean `{similar}`?"),
            None if is_local => {
                "A local ends with its scope, and spawned code gets only what is passed in `_this`.".into()
            }
            None if let Some(hint) = self.missing_global_hint(&name) => hint,
            None => "Nothing has set it yet on this machine. Set it first, or wait for it with `waitUntil { !isNil \"name\" }`. Another machine's variable must be sent, with `publicVariable`.".into(),
        }
    }

    /// The block of a loop or a filter gave something other than a Boolean, which counts as false. Nil is no error.
    #[cold]
    pub(super) fn misfit_condition(&mut self, value: Value, command: &str) -> Outcome<bool> {
        value.or(false).boolean().or_else(|fault| self.survive(fault.in_command(command)).map(|_| false))
    }
}

pub(super) fn cannot_suspend() -> Fault {
    Fault::new("Suspending not allowed in this context").with_hint(
        "This code is unscheduled, so it goes on without waiting. Start it with `spawn`, or test again in a later frame.",
    )
}
