//! The game's preprocessor: comments, macros, includes and conditions. Its output maps back to what was typed.

mod assumed;
mod built_in;
mod comments;
mod condition;
mod directives;
mod include;
mod macros;
mod project;

use std::rc::Rc;

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashMap;

use super::source_map::SourceMap;
pub(crate) use comments::strip as strip_comments;
use macros::Macro;
pub use project::Project;
use project::WORK_PER_BYTE;
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::limits::{MACRO_OUTPUT_BYTES, NESTING};
use tickscope_base::paths::path_key;
use tickscope_base::source::{FileId, Sources, Span};

#[derive(Debug)]
pub struct Expanded {
    /// Empty if there was an error.
    pub text: EcoString,
    pub map: SourceMap,
    pub diagnostics: Vec<Diagnostic>,
    /// Variables in `text` that are taken for macros of a missing header.
    pub unknown_macros: Vec<EcoString>,
}

impl Project {
    pub fn preprocess(&mut self, sources: &Sources, file: FileId) -> Expanded {
        Preprocessor::new(self, sources, file).run(file)
    }

    /// Leaves `__EVAL` and `__EXEC` for the config parser.
    pub fn preprocess_config(&mut self, sources: &Sources, file: FileId) -> Expanded {
        Preprocessor { is_config: true, ..Preprocessor::new(self, sources, file) }.run(file)
    }

    /// Preprocesses a file with the macros that it has where `includer` includes it.
    pub fn preprocess_within(&mut self, sources: &Sources, file: FileId, includer: FileId) -> Expanded {
        let mut outer = Preprocessor { fragment: Some(file), ..Preprocessor::new(self, sources, file) };
        outer.run(includer);
        let Preprocessor { fragment_macros, lacks_header, assumes_cba, .. } = outer;
        let macros = fragment_macros.unwrap_or_default();
        Preprocessor { macros, lacks_header, assumes_cba, ..Preprocessor::new(self, sources, file) }.run(file)
    }
}

type Macros = FxHashMap<EcoString, Rc<Macro>>;

/// The first error ends the work, since what follows it would not mean what was intended.
type Done<T = ()> = Result<T, Diagnostic>;

struct Preprocessor<'s> {
    sources: &'s Sources,
    project: &'s mut Project,
    /// The file whose share of the limits is spent.
    payer: FileId,
    macros: Macros,
    /// The files being read, outermost first.
    open: Vec<FileId>,
    /// A macro is not expanded inside its own body.
    expanding: Vec<Rc<Macro>>,
    depth: usize,
    /// Bytes read and written, the ones thrown away on the way included.
    work: usize,
    allowance: usize,
    counter: u32,
    is_config: bool,
    lacks_header: bool,
    assumes_cba: bool,
    unknown_macros: Vec<EcoString>,
    /// A file at whose `#include` the macros are to be kept, in `fragment_macros`.
    fragment: Option<FileId>,
    fragment_macros: Option<Macros>,
    warnings: Vec<Diagnostic>,
}

struct Output {
    text: String,
    map: SourceMap,
}

impl Output {
    fn new(origin: Span) -> Self {
        Self { text: String::new(), map: SourceMap::generated(origin) }
    }
}

impl<'s> Preprocessor<'s> {
    fn new(project: &'s mut Project, sources: &'s Sources, payer: FileId) -> Self {
        Self {
            sources,
            allowance: project.allowance(sources, payer),
            project,
            payer,
            macros: Macros::default(),
            open: Vec::new(),
            expanding: Vec::new(),
            depth: 0,
            work: 0,
            counter: 0,
            is_config: false,
            lacks_header: false,
            assumes_cba: false,
            unknown_macros: Vec::new(),
            fragment: None,
            fragment_macros: None,
            warnings: Vec::new(),
        }
    }

    fn run(&mut self, file: FileId) -> Expanded {
        let empty = || Output::new(Span::new(file, 0..0));
        let mut out = empty();
        // CBA's settings are assignments, each perhaps after a `force` or two.
        if path_key(&self.sources.get(file).path).rsplit('/').next() == Some("cba_settings.sqf")
            && let Ok(force) = Macro::parse("force", Span::new(file, 0..0))
        {
            self.macros.insert(force.name.clone(), Rc::new(force));
        }
        let error = self.file(file, &mut out).err();
        self.project.charge(self.sources, self.payer, self.work.max(WORK_PER_BYTE * out.text.len()));
        if error.is_some() {
            out = empty();
        }
        Expanded {
            text: out.text.into(),
            map: out.map,
            diagnostics: self.warnings.drain(..).chain(error).collect(),
            unknown_macros: std::mem::take(&mut self.unknown_macros),
        }
    }

    /// Runs one level deeper in includes and macros.
    fn nested<T>(&mut self, at: Span, work: impl FnOnce(&mut Self) -> Done<T>) -> Done<T> {
        if self.depth >= NESTING {
            let message = eco_format!("Includes or macros are nested deeper than the limit of {NESTING}");
            return Err(Diagnostic::error(at, message).with_hint("Does a file include itself?"));
        }
        self.depth += 1;
        let done = work(self);
        self.depth -= 1;
        done
    }

    fn spend(&mut self, bytes: usize, out: &Output, at: Span) -> Done {
        self.work += bytes;
        if self.work.max(WORK_PER_BYTE * out.text.len()) > self.allowance {
            let message = eco_format!("Macros and includes expand past the limit of {} MB", MACRO_OUTPUT_BYTES >> 20);
            return Err(Diagnostic::error(at, message).with_hint("The files of a project share this limit."));
        }
        Ok(())
    }
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// Splits off the run of letters, digits and underscores that `text` begins with.
fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(|byte| is_name_byte(*byte)).count())
}
