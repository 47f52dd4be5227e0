//! Decides which routines a program needs, and compiles each in turn.

use ecow::eco_format;

use super::Compiler;
use super::references::claim_of;
use super::scopes::{Owner, Space};
use super::types::{Base, Type};
use super::variables::{Definition, Storage};
use crate::ast::Declarator;
use crate::library::is_library;
use crate::program::{Named, Op, Place, Routine};
use tickscope_base::fixed::Fixed;
use tickscope_base::source::Span;

/// Each holds an index into its own list.
#[derive(Clone, Copy)]
pub enum Job {
    Function(u32),
    /// Sets a script's instance variables, and calls its `run`.
    Entry {
        script: u32,
        run: u32,
    },
    /// Works out a default argument that is not a constant.
    Default {
        function: u32,
        parameter: usize,
    },
    Global(u32),
    Allocator(u32),
    /// Calls this function for the machine, which wants no result.
    Destructor(u32),
    /// Calls the destructors that are due as a script waits or ends.
    CleanUp,
    /// Calls the routine of every global.
    Initializer,
}

/// The routine being compiled.
#[derive(Default)]
pub struct Body {
    pub locals: u32,
    most_locals: u32,
    /// By slot. The compiler's own temporaries have none.
    pub names: Vec<Option<Named>>,
    pub returns: Type,
    pub is_constructor: bool,
    /// Some local so far may be a counted reference.
    pub has_references: bool,
    /// The loops and switches around the current statement.
    pub exits: Vec<Exit>,
}

/// Jumps that wait for their target.
#[derive(Default)]
pub struct Exit {
    pub is_loop: bool,
    pub breaks: Vec<u32>,
    pub continues: Vec<u32>,
}

impl Body {
    pub fn new_local(&mut self) -> Place {
        self.names.resize(self.locals as usize, None);
        self.names.push(None);
        self.locals += 1;
        self.most_locals = self.most_locals.max(self.locals);
        Place::Local(self.locals - 1)
    }

    pub fn name(&mut self, place: Place, name: &str, of_type: Type) {
        if let Place::Local(slot) = place
            && let Some(entry) = self.names.get_mut(slot as usize)
        {
            *entry = Some(Named { name: name.into(), is_array: of_type.is_pointer() });
        }
    }
}

impl<'a> Compiler<'a> {
    /// Compiles all that the person wrote, and what that uses of the library.
    pub(super) fn compile_all(&mut self, whole_library: bool) {
        self.decide_on_counting();
        for (scope, path, always) in std::mem::take(&mut self.usings) {
            self.scope = scope;
            self.use_namespace(path, always);
        }
        for index in 0..self.variables.len() {
            if whole_library || !is_library(self.variables[index].span) {
                self.variable(index as u32);
            }
        }
        for (scope, condition, message) in std::mem::take(&mut self.asserts) {
            self.scope = scope;
            self.assert(condition, message);
        }
        for index in 0..self.functions.len() as u32 {
            let syntax = self.functions[index as usize].syntax;
            if whole_library || !is_library(syntax.path.name.span) {
                self.check_unique(index);
                if !syntax.modifiers.is_internal {
                    self.routine(index);
                }
            }
        }
        (0..self.scripts.len()).for_each(|script| self.find_entry(script));
        self.compile_pending();
        self.program.initializer = self.schedule(Job::Initializer);
        self.compile_pending();
    }

    /// Gives the index that the routine will have.
    pub(super) fn schedule(&mut self, job: Job) -> u32 {
        self.jobs.push(job);
        self.jobs.len() as u32 - 1
    }

    pub(super) fn routine(&mut self, function: u32) -> u32 {
        let routine =
            self.functions[function as usize].routine.unwrap_or_else(|| self.schedule(Job::Function(function)));
        *self.functions[function as usize].routine.insert(routine)
    }

    fn find_entry(&mut self, script: usize) {
        let runs = self.overloads(self.names.get(&(self.scripts[script], Space::Function, "run")).copied());
        let declared = &mut self.program.scripts[script];
        let Some(&run) = runs.last() else {
            let (span, message) =
                (declared.span, eco_format!("Expected `void run()` in the script `{}`", declared.name));
            return self.error(span, &message);
        };
        let parameters = &self.functions[run as usize].syntax.parameters;
        declared.parameters = parameters.iter().map(|parameter| parameter.name.text.clone()).collect();
        let entry = self.schedule(Job::Entry { script: script as u32, run });
        self.program.entries.push(entry);
    }

    fn compile_pending(&mut self) {
        while let Some(&job) = self.jobs.get(self.program.routines.len()) {
            self.body = Body::default();
            let start = self.here();
            let parameters = match job {
                Job::Function(function) => self.function_body(function),
                Job::Entry { script, run } => self.entry(script as usize, run),
                Job::Default { function, parameter } => self.default_argument(function, parameter),
                Job::Global(index) => {
                    self.begin(self.variables[index as usize].span);
                    self.initialize(index);
                    self.finish(self.variables[index as usize].span);
                    0
                }
                Job::Allocator(class) => self.allocator(class as usize),
                Job::Destructor(function) => {
                    let (routine, span) = (self.routine(function), self.nowhere());
                    self.begin(span);
                    let this = self.body.new_local();
                    self.emit_all(&[Op::Load(this), Op::Call(routine), Op::EndDestructor], span);
                    1
                }
                Job::CleanUp => {
                    self.begin(self.nowhere());
                    self.emit(Op::Settle, self.nowhere());
                    self.finish(self.nowhere());
                    0
                }
                Job::Initializer => self.initializer(),
            };
            self.program.routines.push(Routine { start, parameters, locals: self.body.most_locals });
        }
    }

    /// A routine's first instruction never runs. It holds the routine's place in the text.
    fn begin(&mut self, span: Span) {
        self.emit(Op::Pop, span);
    }

    /// Returns without a value. A constructor gives its object.
    pub(super) fn finish(&mut self, span: Span) {
        self.emit(if self.body.is_constructor { Op::Load(Place::Local(0)) } else { Op::Push(Fixed::ZERO) }, span);
        self.emit_return(span);
    }

    /// Gives the number of parameters, as the other jobs do.
    fn function_body(&mut self, index: u32) -> u32 {
        let signature = self.signature(index);
        let function = &self.functions[index as usize];
        let (syntax, class, span) = (function.syntax, function.class, function.syntax.path.name.span);
        self.scope = function.scope;
        self.open(None);
        self.current().owner = Owner::Routine;
        self.begin(span);
        (self.body.returns, self.body.is_constructor) =
            (signature.returns, syntax.returns.is_none() && signature.returns != Type::VOID);
        if let Some(class) = class {
            let this = self.body.new_local();
            self.declare_known("this", span, Type::of(Base::Class(class)), Storage::Place(this));
            self.hold_parameter(this, Type::of(Base::Class(class)), span);
        }
        for (parameter, &of_type) in syntax.parameters.iter().zip(&signature.parameters) {
            let place = self.declare_local(&parameter.name, of_type);
            self.hold_parameter(place, of_type, span);
        }
        let parameters = self.body.locals;
        self.block(syntax.body.as_deref().unwrap_or_default());
        if let Some(fallback) = &syntax.fallback {
            self.value(fallback);
            self.emit_return(span);
        }
        self.finish(span);
        parameters
    }

    fn default_argument(&mut self, function: u32, parameter: usize) -> u32 {
        let function = &self.functions[function as usize];
        self.scope = function.scope;
        if let Some(default) = &function.syntax.parameters[parameter].default {
            self.begin(default.span);
            self.value(default);
            self.emit(Op::Return, default.span);
        }
        0
    }

    fn entry(&mut self, script: usize, run: u32) -> u32 {
        let (scope, span) = (self.scripts[script], self.program.scripts[script].span);
        self.begin(span);
        let this = self.names.get(&(scope, Space::Variable, "this")).copied().unwrap_or(0);
        let mut index = this + 1;
        while let Some(variable) = self.variables.get(index as usize).filter(|variable| variable.scope == scope) {
            if matches!(variable.storage, Storage::Place(Place::Instance(_))) {
                self.initialize(index);
            }
            index += 1;
        }
        for _ in &self.functions[run as usize].syntax.parameters {
            let parameter = self.body.new_local();
            self.emit(Op::Load(parameter), span);
        }
        let routine = self.routine(run);
        self.emit(Op::Call(routine), span);
        self.emit(Op::Return, span);
        self.body.locals
    }

    fn declarator(&mut self, variable: u32) -> Option<&'a Declarator> {
        let variable = self.variables[variable as usize];
        self.scope = variable.scope;
        if let Definition::Declared(_, declarator) = variable.definition { Some(declarator) } else { None }
    }

    fn initialize(&mut self, variable: u32) {
        if let (Some(declarator), Storage::Place(place)) =
            (self.declarator(variable), self.variables[variable as usize].storage)
        {
            let declared = self.variables[variable as usize].of_type;
            self.initial_value(declarator, declared);
            self.set_variable(place, declared, declarator.name.span);
        }
    }

    fn allocator(&mut self, class: usize) -> u32 {
        let (fields, span) = (self.classes[class].fields.clone(), self.classes[class].name.span);
        self.begin(span);
        for &field in &fields {
            let declared = self.variable(field).of_type;
            let is_array = declared.dimensions > 0;
            match self.declarator(field) {
                // Unlike a variable, a field such as `int[] list` starts as an empty array.
                Some(Declarator { sizes, value: None, .. }) if is_array && sizes.is_empty() => {
                    self.emit(Op::Array(0), span);
                }
                Some(declarator) => _ = self.initial_value(declarator, declared),
                None => {}
            }
        }
        self.emit(Op::Array(fields.len() as u32), span);
        if self.is_counting() {
            let destructor = self.destructor(class as u32).map(|function| self.schedule(Job::Destructor(function)));
            self.emit(Op::Instance(destructor), span);
            let claims: Vec<_> = fields.iter().map(|&field| claim_of(self.variables[field as usize].of_type)).collect();
            self.hold_elements(claims, span);
        }
        self.emit(Op::Return, span);
        0
    }

    fn initializer(&mut self) -> u32 {
        let nowhere = self.nowhere();
        self.begin(nowhere);
        for index in 0..self.variables.len() {
            if let Some(routine) = self.variables[index].initializer {
                self.emit(Op::Call(routine), nowhere);
                self.emit(Op::Pop, nowhere);
            }
        }
        self.finish(nowhere);
        0
    }
}
