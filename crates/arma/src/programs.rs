//! Script files of all three kinds, each compiled once.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::game::Game;
use super::{fsm, sqs};
use tickscope_base::source::{FileId, Sources, extension};
use tickscope_model::trace::ScriptKind;
use tickscope_sqf::{Marker, Outcome, Runtime, Value};

/// SQF is kept by the runtime. `None` is a file that does not compile.
#[derive(Clone, Default)]
pub struct Programs {
    sqs: FxHashMap<FileId, Option<Rc<sqs::Program>>>,
    fsm: FxHashMap<FileId, Option<Rc<fsm::Program>>>,
}

/// The kind of script that a file's extension says it is.
pub fn kind_of(sources: &Sources, file: FileId) -> Option<ScriptKind> {
    match extension(&sources.get(file).path).as_str() {
        "sqf" => Some(ScriptKind::Sqf),
        "sqs" => Some(ScriptKind::Sqs),
        "fsm" => Some(ScriptKind::Fsm),
        _ => None,
    }
}

impl Programs {
    /// Says whether the file compiles. If not, that is reported the first time.
    pub fn load(&mut self, runtime: &mut Runtime, file: FileId) -> bool {
        match kind_of(&runtime.sources, file) {
            Some(ScriptKind::Sqs) => self.sqs(runtime, file).is_some(),
            Some(ScriptKind::Fsm) => self.fsm(runtime, file).is_some(),
            _ => runtime.load(file).is_some(),
        }
    }

    pub fn sqs(&mut self, runtime: &mut Runtime, file: FileId) -> Option<Rc<sqs::Program>> {
        runtime.asked_in_vain.extend(matches!(self.sqs.get(&file), Some(None)).then_some(file));
        self.sqs.entry(file).or_insert_with(|| sqs::Program::compile(runtime, file).map(Rc::new)).clone()
    }

    pub fn fsm(&mut self, runtime: &mut Runtime, file: FileId) -> Option<Rc<fsm::Program>> {
        runtime.asked_in_vain.extend(matches!(self.fsm.get(&file), Some(None)).then_some(file));
        self.fsm.entry(file).or_insert_with(|| fsm::Program::compile(runtime, file).map(Rc::new)).clone()
    }

    /// Whether it is an SQS or FSM file that does not compile.
    pub fn is_broken(&self, file: FileId) -> bool {
        matches!(self.sqs.get(&file), Some(None)) || matches!(self.fsm.get(&file), Some(None))
    }

    /// All the code of an SQS or FSM file that has been compiled.
    pub fn code_of(&self, file: FileId) -> Vec<Value> {
        Marker::gather(|marker| {
            self.sqs.get(&file).into_iter().flatten().for_each(|program| program.mark(marker));
            self.fsm.get(&file).into_iter().flatten().for_each(|program| program.mark(marker));
        })
    }

    pub fn mark(&self, marker: &mut Marker) {
        self.sqs.values().flatten().for_each(|program| program.mark(marker));
        self.fsm.values().flatten().for_each(|program| program.mark(marker));
    }
}

impl Game {
    /// Queues a file as the kind of script that its extension says.
    pub fn start_file(&mut self, runtime: &mut Runtime, file: FileId, this: Value) -> Outcome {
        match kind_of(&runtime.sources, file) {
            Some(ScriptKind::Sqs) => self.exec(runtime, file, this),
            Some(ScriptKind::Fsm) => self.exec_fsm(runtime, file, this, false),
            _ => self.exec_vm(runtime, file, this),
        }
    }
}
