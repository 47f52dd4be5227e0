//! Turns syntax into bytecode. Everything is declared first, and resolved when it is first used.

mod calls;
mod declarations;
mod engine;
mod expressions;
mod files;
mod loops;
mod objects;
mod operators;
mod places;
mod reference;
mod references;
mod routines;
mod scopes;
mod statements;
mod types;
mod variables;

use std::rc::Rc;

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashMap;

use self::calls::Function;
use self::files::Files;
pub use self::reference::{Declaration, Meaning, describe_library};
use self::routines::{Body, Job};
use self::scopes::{GLOBAL, LIBRARY, PRELUDE, Scope, ScopeId, Space};
use self::types::{Class, NamedType};
use self::variables::Variable;
use super::ast::{Expr, Path};
use super::library::is_library;
use super::parser::{MOST_ERRORS, Parsed};
use super::program::Op;
use super::{Library, Name, Program, ScriptType};
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::limits;
use tickscope_base::source::{FileId, Sources, Span};

/// Makes one program of `files` and all that they import. There is none if any diagnostic is an error.
pub fn compile(sources: &Sources, files: &[FileId], library: &Library) -> (Option<Rc<Program>>, Vec<Diagnostic>) {
    let (parsed_library, parsed) = (library.parsed(), Files::read(sources, files));
    let mut compiler = Compiler::new(library, &parsed_library, &parsed);
    for &file in files {
        compiler.include(file, GLOBAL);
    }
    // What a broken file failed to declare would only add echoes.
    if !compiler.has_syntax_errors {
        compiler.compile_all(false);
    }
    let Compiler { program, diagnostics, .. } = compiler;
    ((!diagnostics.iter().any(Diagnostic::is_error)).then(|| Rc::new(program)), diagnostics)
}

/// Compiles the whole of a library, used or not, and gives its mistakes.
pub fn check_library(library: &Library) -> Vec<Diagnostic> {
    let sources = Sources::default();
    let (parsed_library, files) = (library.parsed(), Files::read(&sources, &[]));
    let mut compiler = Compiler::new(library, &parsed_library, &files);
    compiler.compile_all(true);
    compiler.diagnostics
}

struct Compiler<'a> {
    library: &'a Library,
    files: &'a Files<'a>,
    included: Vec<bool>,
    has_syntax_errors: bool,
    lacks_import: bool,
    diagnostics: Vec<Diagnostic>,

    scopes: Vec<Scope>,
    /// Each gives an index into the list that its space names.
    names: FxHashMap<(ScopeId, Space, &'a str), u32>,
    variables: Vec<Variable<'a>>,
    functions: Vec<Function<'a>>,
    types: Vec<NamedType<'a>>,
    classes: Vec<Class<'a>>,
    script_types: Vec<(&'a str, ScriptType)>,
    /// The scope of each script.
    scripts: Vec<ScopeId>,
    /// These wait until everything is declared.
    usings: Vec<(ScopeId, &'a Path, bool)>,
    asserts: Vec<(ScopeId, &'a Expr, &'a str)>,

    program: Program,
    /// What each routine is to be made from.
    jobs: Vec<Job>,
    /// The routine that works out a default argument, by function and parameter.
    default_routines: FxHashMap<(u32, usize), u32>,
    body: Body,
    scope: ScopeId,
    depth: usize,
    probes: usize,
}

impl<'a> Compiler<'a> {
    fn new(library: &'a Library, parsed_library: &'a [Parsed], files: &'a Files<'a>) -> Self {
        let mut compiler = Self {
            library,
            files,
            included: vec![false; files.sources.count()],
            has_syntax_errors: false,
            lacks_import: false,
            diagnostics: Vec::new(),
            scopes: Scope::outermost(),
            names: FxHashMap::default(),
            variables: Vec::new(),
            functions: Vec::new(),
            types: Vec::new(),
            classes: Vec::new(),
            script_types: declarations::SCRIPT_TYPES.to_vec(),
            scripts: Vec::new(),
            usings: Vec::new(),
            asserts: Vec::new(),
            program: Program::default(),
            jobs: Vec::new(),
            default_routines: FxHashMap::default(),
            body: Body::default(),
            scope: PRELUDE,
            depth: 0,
            probes: 0,
        };
        compiler.declare_primitives();
        for parsed in parsed_library {
            parsed.diagnostics.iter().for_each(|diagnostic| compiler.report(diagnostic.clone()));
            compiler.declare_all(&parsed.items);
            compiler.scope = LIBRARY;
        }
        compiler
    }

    fn report(&mut self, mut diagnostic: Diagnostic) {
        if let Some(span) = diagnostic.span.filter(|span| is_library(*span)) {
            let hint = eco_format!("This is in Tickscope's own library: {}", self.library.line_at(span));
            diagnostic = Diagnostic { span: None, ..diagnostic }.with_hint(hint);
        }
        let most = if diagnostic.is_error() { 2 * MOST_ERRORS } else { MOST_ERRORS };
        if self.diagnostics.len() < most && !self.diagnostics.contains(&diagnostic) {
            self.diagnostics.push(diagnostic);
        }
    }

    fn error(&mut self, span: Span, message: &str) {
        self.report(Diagnostic::error(span, message));
    }

    /// Goes a level into definitions that use one another, or files that import one another, if the limit allows.
    fn descend(&mut self, span: Span) -> bool {
        let has_room = self.depth < limits::NESTING;
        if has_room {
            self.depth += 1;
        } else {
            self.error(span, &eco_format!("This is nested more than {} deep, which is the limit", limits::NESTING));
        }
        has_room
    }

    /// Gives the instruction's address.
    fn emit(&mut self, op: Op, span: Span) -> u32 {
        if let Op::Store(place) = op
            && let Some(name) = self.name_of_place(place).filter(|_| !is_library(span))
        {
            self.program.named_stores.push((self.program.code.len() as u32, name));
        }
        self.program.code.push(op);
        self.program.spans.push(Some(span).filter(|span| !is_library(*span)));
        self.here() - 1
    }

    fn emit_all(&mut self, ops: &[Op], span: Span) {
        for &op in ops {
            self.emit(op, span);
        }
    }

    /// The first variable is the prelude's, so its span is in no file.
    fn nowhere(&self) -> Span {
        self.variables[0].span
    }

    fn here(&self) -> u32 {
        self.program.code.len() as u32
    }

    /// Drops the instructions from `address` on.
    fn rewind(&mut self, address: u32) {
        self.program.code.truncate(address as usize);
        self.program.spans.truncate(address as usize);
        while self.program.named_stores.pop_if(|(at, _)| *at >= address).is_some() {}
    }

    /// Makes an earlier jump lead to the next instruction.
    fn land(&mut self, jump: u32) {
        let here = self.here();
        if let Op::Jump(target) | Op::JumpIf(_, target) = &mut self.program.code[jump as usize] {
            *target = here;
        }
    }

    fn host_name(&mut self, name: &'a str, span: Span) -> Name {
        let next = self.program.names.len() as u32;
        let index = *self.names.entry((PRELUDE, Space::HostName, name)).or_insert(next);
        if index == next {
            self.program.names.push(EcoString::from(name));
        }
        Name(u16::try_from(index).unwrap_or_else(|_| {
            self.error(span, "The program uses more than 65,536 different members, which is the limit");
            0
        }))
    }
}
