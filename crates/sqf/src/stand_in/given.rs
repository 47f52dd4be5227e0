//! The results that a scenario gives to stand-ins. They are read as literals, and giving one runs no script.

use std::rc::Rc;

use ecow::{EcoString, eco_format};

use super::forms::has_unmodelled_form;
use crate::command::Body;
use crate::dictionary::{self, Form, Operator, Word};
use crate::source_map::SourceMap;
use crate::syntax::{self, Node};
use crate::{Host, Outcome, Reply, Runtime, Type, Value};
use tickscope_base::diagnostic::{Diagnostic, nearest};
use tickscope_base::source::{FileId, Span};

/// The commands that count as literals, apart from the nulls.
const CONSTANTS: &str =
    "true false nil pi player west east blufor opfor independent resistance civilian sideUnknown sideLogic";

/// In postfix order.
pub enum Part {
    Number(f32),
    String(EcoString),
    Array(u32),
    Code(EcoString),
    /// A constant, or a command that finds a display or a control.
    Command(Operator),
}

impl Runtime {
    /// Makes the stand-in `name` return the literal `text`, or warns why it cannot. A global that the scripts read
    /// starts with that value, so they must have been compiled.
    pub fn give_stand_in_result(&mut self, name: &str, text: &str, host: &mut dyn Host) {
        let word = dictionary::find(name);
        let is_variable = word.is_none() && name != "_this" && !name.to_ascii_lowercase().contains("_fnc_");
        let key = EcoString::from(name).to_ascii_lowercase();
        let (problem, hint) = if is_variable && (name.starts_with('_') || !self.is_mentioned(name, |_, _| true)) {
            let similar = nearest(name, dictionary::words().map(Word::name));
            (
                "it is not a command, a function or a global of these scripts",
                similar.map(|name| eco_format!("Did you mean {name}?")),
            )
        } else if word.is_some_and(|word| self.is_wholly_modelled(word)) {
            ("that command is modelled", None)
        } else if let Some(parts) = parse_literal(text) {
            Rc::make_mut(&mut self.stand_ins.given).insert(key, parts.into());
            if is_variable && let Ok(Some(value)) = self.given_result(name, host) {
                self.set_global(name, value);
                self.list_missing_global(name, text.trim().into());
            }
            return;
        } else {
            let hint = "Write one such as 5, true, \"text\", [1, 2, 0], objNull, player, { code } or findDisplay 46.";
            ("it is not a plain value", Some(hint.into()))
        };
        let message = eco_format!("The result given to the stand-in {name} is ignored: {problem}");
        self.diagnostics.add(Diagnostic { hint, ..Diagnostic::warning(None, message) });
    }

    fn is_wholly_modelled(&self, word: Word) -> bool {
        let mut operators = Form::ALL.into_iter().filter_map(|form| word.form(form));
        operators.all(|operator| self.commands.is_modelled(operator) && !has_unmodelled_form(operator))
    }

    /// A fresh copy of the result that the scenario gives to `name`.
    pub(super) fn given_result(&mut self, name: &str, host: &mut dyn Host) -> Outcome<Option<Value>> {
        let Some(parts) = self.stand_ins.given_to(name) else { return Ok(None) };
        self.count_steps(parts.len() as u64)?;
        let mut stack = Vec::new();
        for part in parts.iter() {
            let value = match *part {
                Part::Number(number) => number.into(),
                Part::String(ref text) => self.heap.store_string(text.clone()),
                Part::Array(count) => self.heap.new_array(&stack.split_off(stack.len() - count as usize)),
                Part::Code(ref text) => self.compile_here(text, None).unwrap_or_else(|_| self.empty_code()),
                Part::Command(operator) => {
                    let [right, left] = [operator.form() != Form::Nular, operator.form() == Form::Binary]
                        .map(|is_taken| is_taken.then(|| stack.pop()).flatten().unwrap_or(Value::NIL));
                    self.run_plain(operator, left, right, host)?
                }
            };
            stack.push(value);
        }
        Ok(stack.pop())
    }

    fn run_plain(&mut self, operator: Operator, left: Value, right: Value, host: &mut dyn Host) -> Outcome {
        match self.commands.find(operator, left, right).map(|command| command.body) {
            _ if matches!(operator.name(), "true" | "false") => Ok((operator.name() == "true").into()),
            Some(Body::Nular(run)) => run(self),
            Some(Body::Host(number)) if let Reply::Value(value) = host.command(self, number, left, right)? => Ok(value),
            _ => Ok(self.neutral(operator.returns())),
        }
    }
}

/// Code that is given to a command which never returns any works out the result, from the command's operands.
pub fn calls_given_code(operator: Operator) -> bool {
    !matches!(operator.returns(), Type::Code | Type::Unknown) || operator.name() == "callExtension"
}

/// Whether a text can be given as a result.
pub fn is_literal(text: &str) -> bool {
    parse_literal(text).is_some()
}

fn parse_literal(text: &str) -> Option<Vec<Part>> {
    let (syntax, errors) = syntax::parse(text, &SourceMap::generated(Span::new(FileId(0), 0..0)));
    let mut parts = Vec::new();
    for (node, _) in &syntax.blocks.last().filter(|_| errors.is_empty())?.nodes {
        let part = match *node {
            Node::Number(number) => Part::Number(number),
            Node::String(ref text) => Part::String(text.clone()),
            Node::Array(count) => Part::Array(count),
            Node::Command(sign) if (sign.name(), sign.form()) == ("-", Form::Unary) => match parts.pop()? {
                Part::Number(number) => Part::Number(-number),
                _ => return None,
            },
            Node::Code(block) => Part::Code(text[syntax.blocks[block as usize].text.clone()].into()),
            Node::Command(operator) if is_plain(operator) => Part::Command(operator),
            _ => return None,
        };
        parts.push(part);
    }
    (!parts.is_empty()).then_some(parts)
}

fn is_plain(operator: Operator) -> bool {
    match (operator.form(), operator.name()) {
        (Form::Nular, name) => name.ends_with("Null") || CONSTANTS.split(' ').any(|known| known == name),
        other => matches!(other, (Form::Unary, "findDisplay") | (Form::Binary, "displayCtrl")),
    }
}
