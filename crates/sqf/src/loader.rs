//! Script files as scripts ask for them. Each is preprocessed and compiled once.

use std::rc::Rc;

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashMap;

use super::preprocess::{Expanded, Project};
use super::source_map::SourceMap;
use super::{Fault, Marker, Outcome, Runtime, Value, cost, steps};
use tickscope_base::diagnostic::{Diagnostic, Severity, nearest};
use tickscope_base::limits::{MEGABYTE, SCRIPT_MEMORY_BYTES, clipped};
use tickscope_base::source::{FileId, Span};

#[derive(Clone, Default)]
pub struct Loaded {
    /// `None` for a file that does not compile.
    code: FxHashMap<FileId, Option<Value>>,
    expanded: FxHashMap<FileId, Rc<Expanded>>,
    /// The file behind each text that a script has read, so that `compile` can point into it.
    origins: FxHashMap<EcoString, Origin>,
    /// The places of the errors that keep each file from compiling.
    errors: FxHashMap<FileId, Vec<Span>>,
    project: Project,
    /// What the files' code takes in the heap.
    bytes: usize,
}

#[derive(Clone, Copy)]
enum Origin {
    Raw(FileId),
    Preprocessed(FileId),
}

impl Loaded {
    pub fn mark(&self, marker: &mut Marker) {
        marker.mark_all(self.code.values().flatten().copied());
    }
}

impl Runtime {
    /// A file's code, or `None` if it does not compile. Its diagnostics are reported the first time.
    pub fn load(&mut self, file: FileId) -> Option<Value> {
        if let Some(&code) = self.loaded.code.get(&file) {
            self.asked_in_vain.extend(code.is_none().then_some(file));
            return code;
        }
        let expanded = self.expand(file);
        self.note_errors(file, &expanded.diagnostics);
        let is_sound = !expanded.diagnostics.iter().any(Diagnostic::is_error) && self.has_room_for(file);
        let code = if is_sound { self.compile_file(file, &expanded.text, &expanded.map) } else { None };
        self.loaded.code.insert(file, code);
        code
    }

    /// A file's code, if it has been compiled.
    pub fn loaded_code(&self, file: FileId) -> Option<Value> {
        *self.loaded.code.get(&file)?
    }

    /// Nothing is collected while files load, so they are held to the limit here. If there is none, that is reported.
    fn has_room_for(&mut self, file: FileId) -> bool {
        let has_room = self.loaded.bytes <= SCRIPT_MEMORY_BYTES;
        if !has_room {
            let limit = SCRIPT_MEMORY_BYTES / MEGABYTE;
            let message = eco_format!("The files before this one fill the {limit} MB limit on script memory");
            self.diagnostics.add(Diagnostic::error(Span::new(file, 0..0), message));
        }
        has_room
    }

    fn compile_file(&mut self, file: FileId, text: &EcoString, map: &SourceMap) -> Option<Value> {
        let before = self.heap.bytes();
        let compiled = self.compile(text, map);
        self.loaded.bytes += self.heap.bytes().saturating_sub(before);
        compiled.as_ref().err().into_iter().for_each(|errors| self.note_errors(file, errors));
        self.reported(compiled)
    }

    fn note_errors(&mut self, file: FileId, diagnostics: &[Diagnostic]) {
        for span in diagnostics.iter().filter(|it| it.is_error()).filter_map(|it| it.span) {
            self.loaded.errors.entry(file).or_default().push(span);
        }
    }

    /// The SQF files that do not compile because of an error at this place, which may be in a header.
    pub fn files_broken_by(&self, error: Span) -> impl Iterator<Item = FileId> {
        self.loaded.errors.iter().filter(move |(_, spans)| spans.contains(&error)).map(|(file, _)| *file)
    }

    /// A file as a function of `CfgFunctions`, which the game tells its own name and its caller's.
    pub fn load_function(&mut self, file: FileId, name: &str) -> Option<Value> {
        self.load(file).filter(|_| self.has_room_for(file))?;
        let expanded = self.expand(file);
        let mut text = eco_format!(
            "private _fnc_scriptNameParent = if (isNil '_fnc_scriptName') then {{'{name}'}} else {{_fnc_scriptName}}; \
             private _fnc_scriptName = '{name}';\n"
        );
        let mut map = SourceMap::generated(Span::new(file, 0..0));
        map.push_map(text.len(), &expanded.map);
        text.push_str(&expanded.text);
        self.compile_file(file, &text, &map)
    }

    /// Reports a compiler's errors.
    pub fn reported(&mut self, compiled: Result<Value, Vec<Diagnostic>>) -> Option<Value> {
        compiled.map_err(|errors| errors.into_iter().for_each(|error| self.diagnostics.add(error))).ok()
    }

    fn expand(&mut self, file: FileId) -> Rc<Expanded> {
        if let Some(expanded) = self.loaded.expanded.get(&file) {
            return Rc::clone(expanded);
        }
        let (project, sources) = (&mut self.loaded.project, &self.sources);
        // A file that another includes is written for the macros that it has there.
        let expanded = Rc::new(match project.includer_of(sources, file) {
            Some(includer) => project.preprocess_within(sources, file, includer),
            None => project.preprocess(sources, file),
        });
        expanded.diagnostics.iter().for_each(|diagnostic| self.diagnostics.add(diagnostic.clone()));
        expanded.unknown_macros.iter().for_each(|name| self.stand_in_for_macro(name));
        self.loaded.expanded.insert(file, Rc::clone(&expanded));
        expanded
    }

    /// The file that the running script means by a path.
    pub fn locate(&self, path: &str) -> Option<FileId> {
        self.sources.find_from(path, self.current_span().map(|span| span.file)).or_else(|| self.sources.guess(path))
    }

    /// [`Runtime::locate`], paid for.
    pub(super) fn search_for_file(&mut self, path: &str) -> Outcome<Option<FileId>> {
        self.heap.pay_text(path.len())?;
        let own_path = self.current_span().map_or(0, |span| self.sources.get(span.file).path.len());
        self.count_steps(steps::FILE_SEARCH + (path.len() + own_path) as u64 / 2)?;
        Ok(self.locate(path))
    }

    /// The file that a script names. A missing one is a warning, since the game goes on too.
    pub fn find_file(&mut self, path: Value) -> Outcome<Option<FileId>> {
        let path = self.heap.text(path)?.clone();
        let file = self.search_for_file(&path)?;
        if file.is_none() {
            self.clues.has_gap = true;
            let shown = clipped(&path, 200);
            let warning = Fault::new(eco_format!("Script {shown} not found"));
            self.heap.pay(self.sources.count())?;
            self.count_steps(steps::SUGGESTION * self.sources.count() as u64)?;
            let similar = nearest(shown, self.sources.iter().map(|(_, file)| file.path.as_str()));
            let hint =
                similar.map_or("Add the file to the project.".into(), |path| eco_format!("Did you mean {path}?"));
            self.report(Severity::Warning, warning.with_hint(hint));
        }
        Ok(file)
    }

    /// Pays for reading a file, unless the scenario gives `command` a cost of its own.
    pub fn pay_for_file(&mut self, command: &str, file: FileId) {
        if self.costs.given(command).is_none() {
            self.pay("compiling", cost::COMPILED_BYTE, self.sources.get(file).text.len() as u64);
        }
    }

    pub(super) fn read_file(&mut self, file: FileId, preprocessed: bool) -> Outcome {
        self.asked_in_vain.extend(self.loaded.errors.contains_key(&file).then_some(file));
        let (text, origin) = if preprocessed {
            (self.expand(file).text.clone(), Origin::Preprocessed(file))
        } else {
            (self.sources.get(file).text.as_str().into(), Origin::Raw(file))
        };
        self.loaded.origins.insert(text.clone(), origin);
        self.heap.new_string(text)
    }

    /// Compiles a string at run time. If it does not compile, that is reported and the code is empty.
    pub fn compile_string(&mut self, string: Value) -> Outcome {
        let text = self.heap.text(string)?.clone();
        self.pay("compiling", cost::COMPILED_BYTE, text.len() as u64);
        self.count_steps(text.len() as u64)?;
        let code = match self.loaded.origins.get(&text).copied() {
            Some(Origin::Preprocessed(file)) => self.load(file),
            Some(Origin::Raw(file)) => {
                let compiled = self.compile_here(&text, Some(SourceMap::copied(Span::new(file, 0..text.len()))));
                self.reported(compiled)
            }
            None => {
                let compiled = self.compile_here(&text, None);
                let in_text = |error: Diagnostic| Diagnostic {
                    message: eco_format!("In text compiled here: {}", error.message),
                    ..error
                };
                self.reported(compiled.map_err(|errors| errors.into_iter().take(1).map(in_text).collect()))
            }
        };
        Ok(code.unwrap_or_else(|| self.empty_code()))
    }

    /// Code as it is, or a string compiled: handlers and actions take either.
    pub fn to_code(&mut self, value: Value) -> Outcome {
        if value.is(super::Type::Code) { Ok(value) } else { self.compile_string(value) }
    }

    pub fn is_empty_code(&self, code: Value) -> bool {
        self.heap.chunk(code).text_of(code).trim().is_empty()
    }

    /// [`Runtime::is_empty_code`] for the running script, which the blanks count against.
    pub fn is_blank(&mut self, code: Value) -> Outcome<bool> {
        let text = self.heap.chunk(code).text_of(code);
        let (length, rest) = (text.len(), text.trim_start().len());
        self.count_steps((length - rest) as u64 / 8).map(|()| rest == 0)
    }

    pub fn empty_code(&mut self) -> Value {
        self.single_instruction(super::bytecode::Op::End, 0, EcoString::new())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::command::Commands;
    use tickscope_base::random::Random;
    use tickscope_base::source::Sources;

    #[test]
    fn each_function_made_of_a_file_counts_towards_the_memory_limit() {
        let costs = cost::Costs::new(Default::default(), |_| true);
        let sources = Sources::new([("a.sqf", "1")]);
        let mut runtime = Runtime::new(sources, Rc::new(Commands::new([])), costs, Random::new(1, 1));
        runtime.loaded.bytes = SCRIPT_MEMORY_BYTES - 10_000;
        let made = (0..100).filter(|_| runtime.load_function(FileId(0), "T_fnc_a").is_some()).count();
        assert!((1..20).contains(&made), "{made}");
        assert!(runtime.diagnostics.take()[0].0.message.contains("256 MB limit"));
    }
}
