//! The SQF inside configs: `__EXEC`, `__EVAL`, and sums such as `5 * 60`. It runs before there is a game, in a runtime
//! of its own, where every command of the game's is a stand-in.

use std::rc::Rc;

use ecow::{EcoString, eco_format};

use super::Snippet;
use super::tree::Item;
use tickscope_base::clock::FOREVER;
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::limits::{FILE_BYTES, UNBROKEN_INSTRUCTIONS};
use tickscope_base::random::Random;
use tickscope_base::source::Sources;
use tickscope_sqf::command::Commands;
use tickscope_sqf::cost::Costs;
use tickscope_sqf::data::Quotes;
use tickscope_sqf::dictionary::Operator;
use tickscope_sqf::{Fiber, Host, Marker, Mode, Outcome, Reply, Runtime, Stop, Symbol, Value, steps};

pub struct Evaluator<'s> {
    sources: &'s Sources,
    /// Few projects need one.
    runtime: Option<Runtime>,
    /// It keeps its locals, since an `__EVAL` may read what an `__EXEC` has set.
    fiber: Fiber,
    /// All expressions share the limit of one script.
    steps: u64,
}

impl<'s> Evaluator<'s> {
    pub fn new(sources: &'s Sources) -> Self {
        Self { sources, runtime: None, fiber: Fiber::default(), steps: 0 }
    }

    /// The number that a text comes to, if it is a sum of plain numbers.
    pub fn arithmetic(&mut self, value: &Snippet) -> Option<f32> {
        let is_sum = value.text.bytes().all(|byte| b"0123456789.+-*/^() \t".contains(&byte))
            && value.text.contains(['+', '-', '*', '/', '^', '(']);
        is_sum.then(|| self.items(value).ok()?.first()?.number())?
    }

    /// What the code gives. Anything but a number, a string or an array becomes its text.
    pub fn items(&mut self, code: &Snippet) -> Result<Vec<Item>, Diagnostic> {
        let failure = |why: &str| Diagnostic::warning(code.span, eco_format!("This config expression fails: {why}"));
        if self.steps > UNBROKEN_INSTRUCTIONS {
            return Err(failure("those before it have run for too long"));
        }
        let rt = self.runtime.get_or_insert_with(|| {
            let costs = Costs::new(Default::default(), |_| true);
            Runtime::new(self.sources.clone(), Rc::new(Commands::new([])), costs, Random::new(0, 0))
        });
        let compiled = rt.compile(&code.text, &code.map).map_err(|errors| {
            self.steps += steps::SYNTAX_ERROR;
            failure(errors.first().map_or("", |error| &error.message))
        })?;
        self.fiber.restart(rt, compiled, Mode::Unscheduled);
        let before = rt.steps();
        let stop = rt.run(&mut self.fiber, &mut NoGame, FOREVER);
        self.steps += if stop == Stop::RUNAWAY { UNBROKEN_INSTRUCTIONS } else { rt.steps() - before };
        let error = rt.diagnostics.take().into_iter().map(|(found, _)| found).find(Diagnostic::is_error);
        let (Stop::Finished(value), None) = (stop, &error) else {
            return Err(failure(error.as_ref().map_or("it does not finish", |error| &error.message)));
        };
        let (mut items, mut pending, mut size) = (Vec::new(), vec![Some(value)], 0);
        while let Some(next) = pending.pop() {
            let Some(value) = next else {
                items.push(Item::Close);
                continue;
            };
            if let Some(inner) = rt.heap.as_items(value) {
                size += 1 + inner.len();
                items.push(Item::Open);
                pending.push(None);
                pending.extend(inner.iter().rev().copied().map(Some));
            } else if let Some(number) = value.as_number() {
                items.push(Item::Number(number));
            } else {
                let printed = rt.heap.as_text(value).cloned();
                let text = printed.or_else(|| rt.heap.print(value, Quotes::Always).ok().map(EcoString::from));
                let snippet = Snippet { text: text.unwrap_or_default(), ..Snippet::empty(code.span) };
                size += snippet.text.len();
                let number = snippet.number().unwrap_or(0.0);
                items.push(Item::Text(Rc::new(snippet), number));
            }
            if size > FILE_BYTES {
                break;
            }
        }
        self.steps += size as u64;
        if size > FILE_BYTES { Err(failure("its result is too large")) } else { Ok(items) }
    }
}

struct NoGame;

impl Host for NoGame {
    fn command(&mut self, _: &mut Runtime, _: u16, _: Value, _: Value) -> Outcome<Reply> {
        Ok(Value::NIL.into())
    }

    fn function(&mut self, _: &mut Runtime, _: u16, _: Value) -> Outcome<Reply> {
        Ok(Value::NIL.into())
    }

    fn stand_in(&mut self, _: &mut Runtime, _: Operator, _: Value, _: Value) {}

    fn share(&mut self, _: &mut Runtime, _: Value, _: Symbol, _: Value) -> Outcome<()> {
        Ok(())
    }

    fn mark(&self, _: &mut Marker) {}
}
