#![allow(unused_variables)]
use super::*;
use crate::diagnostic::{Diagnostic, Severity, Tally};
use crate::random::Random;
use crate::source::{FileId, Sources, Span};
use ecow::EcoString;
use std::rc::Rc;

pub struct Library {
    pub sources: &'static [&'static str],
    pub headers: &'static [&'static str],
}
pub fn compile(sources: &Sources, files: &[FileId], library: &Library) -> (Option<Rc<Program>>, Vec<Diagnostic>) {
    (None, vec![Diagnostic::error(None, "ZScript cannot be compiled yet")])
}
#[derive(Clone, Debug)]
pub struct Machine {
    pub diagnostics: Tally,
    random: Random,
}
#[derive(Clone, Debug)]
pub struct Coroutine {}
impl Coroutine {
    pub fn set_result(&mut self, value: Fixed) {}
}
impl Machine {
    pub fn new(program: Rc<Program>, random: Random) -> Self {
        Self { diagnostics: Tally::default(), random }
    }
    pub fn initializer(&mut self) -> Coroutine {
        Coroutine {}
    }
    pub fn start(&mut self, script: usize, this: Fixed, arguments: &[Fixed]) -> Coroutine {
        Coroutine {}
    }
    pub fn run(&mut self, coroutine: &mut Coroutine, host: &mut dyn Host) -> Stop {
        Stop::Finished
    }
    pub fn discard(&mut self, coroutine: Coroutine) {}
    pub fn span_of(&self, coroutine: &Coroutine) -> Option<Span> {
        None
    }
    pub fn global(&self, index: usize) -> Fixed {
        Fixed(0)
    }
    pub fn steps(&self) -> u64 {
        0
    }
    pub fn memory(&self) -> usize {
        0
    }
    pub fn current_span(&self) -> Option<Span> {
        None
    }
    pub fn report(&mut self, severity: Severity, message: impl Into<EcoString>) {}
    pub fn text(&mut self, string: Fixed) -> EcoString {
        EcoString::new()
    }
    pub fn write_text(&mut self, buffer: Fixed, text: &str) {}
    pub fn elements(&mut self, array: Fixed) -> Vec<Fixed> {
        Vec::new()
    }
    pub fn new_array(&mut self, items: &[Fixed]) -> Fixed {
        Fixed(0)
    }
    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }
}
