//! The game's config syntax, in which FSMs, `description.ext`, `mission.sqm` and addons are written.
//!
//! [`read`] gives one file as it is written. `tree.rs` is what scripts see, once a project's files have been merged.

mod addons;
mod commands;
mod evaluate;
mod merge;
mod parser;
mod project;
mod strings;
pub(crate) mod tree;
mod values;
mod world;

use ecow::EcoString;
use rustc_hash::FxHashMap;

pub(crate) use commands::COMMANDS;
pub use project::check_other_missions;
pub(crate) use project::{Configs, MissionFiles};
use tickscope_base::diagnostic::{Diagnostic, Severity};
use tickscope_base::limits::NESTING;
use tickscope_base::source::{FileId, Sources, Span};
use tickscope_sqf::preprocess::Project;
use tickscope_sqf::source_map::SourceMap;
pub(crate) use values::GameClasses;

#[derive(Debug)]
pub struct Class {
    pub name: EcoString,
    /// Of its name.
    pub span: Span,
    /// The class that it inherits from.
    pub base: Option<EcoString>,
    pub classes: Vec<Class>,
    properties: Vec<Property>,
    /// False of `class Name;`.
    has_body: bool,
    order: Vec<Member>,
}

#[derive(Debug)]
enum Member {
    /// By its position in `classes`.
    Class(usize),
    /// By its position in `properties`.
    Property(usize),
    Delete(EcoString),
    Import(EcoString),
    Exec(Snippet),
}

#[derive(Debug)]
struct Property {
    name: EcoString,
    /// A single value is a list of one, and nested lists are flattened.
    values: Vec<Snippet>,
    /// One for each of `values`, and one for each brace of a nested list.
    marks: Vec<Mark>,
    is_list: bool,
    /// Whether it has `+=`.
    appends: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Quoted,
    Bare,
    Open,
    Close,
}

/// A value's text, with the way back to where it was typed.
#[derive(Clone, Debug)]
pub struct Snippet {
    pub text: EcoString,
    pub map: SourceMap,
    pub span: Span,
}

/// The file as a class with no name. What cannot be read is reported and left out.
pub fn read(sources: &Sources, file: FileId) -> (Class, Vec<Diagnostic>) {
    read_in(&mut Project::default(), sources, file)
}

/// Most of a config is dialogs and the like, and a fault there need not keep any script from running.
fn read_leniently(project: &mut Project, sources: &Sources, file: FileId) -> (Class, Vec<Diagnostic>) {
    let (root, mut diagnostics) = read_in(project, sources, file);
    for diagnostic in diagnostics.iter_mut().filter(|diagnostic| diagnostic.is_error()) {
        diagnostic.severity = Severity::Warning;
    }
    (root, diagnostics)
}

fn read_in(project: &mut Project, sources: &Sources, file: FileId) -> (Class, Vec<Diagnostic>) {
    let expanded = project.preprocess_config(sources, file);
    let (root, errors) = parser::parse(&expanded.text, &expanded.map);
    (root, expanded.diagnostics.iter().cloned().chain(errors).collect())
}

impl Class {
    pub fn class(&self, name: &str) -> Option<&Self> {
        self.classes.iter().find(|class| class.name.eq_ignore_ascii_case(name))
    }

    pub fn list(&self, name: &str) -> &[Snippet] {
        self.properties.iter().rev().find(|it| it.name.eq_ignore_ascii_case(name)).map_or(&[], |it| &it.values)
    }

    pub fn value(&self, name: &str) -> Option<&Snippet> {
        self.list(name).first()
    }

    /// A property of `member`, or of the class beside it that it inherits from.
    pub fn inherited<'c>(&'c self, member: &'c Self, name: &str) -> Option<&'c Snippet> {
        member.value(name).or_else(|| {
            let base = *self.positions().get(&member.base.as_ref()?.to_ascii_lowercase())?;
            self.inherited_by_each(name)[base]
        })
    }

    /// A property of each of `classes`, or of the class beside it that it inherits from.
    pub(super) fn inherited_by_each(&self, name: &str) -> Vec<Option<&Snippet>> {
        let positions = self.positions();
        let base_of = |class: &Self| positions.get(&class.base.as_ref()?.to_ascii_lowercase()).copied();
        let rows: Vec<_> = self.classes.iter().map(|class| (class.value(name), base_of(class))).collect();
        let inherited = |mut at: usize| {
            for _ in 0..NESTING {
                match rows[at] {
                    (None, Some(base)) if base != at => at = base,
                    (value, _) => return value,
                }
            }
            None
        };
        (0..rows.len()).map(inherited).collect()
    }

    /// Where the first class of each name stands in `classes`, by that name in lower case.
    pub(super) fn positions(&self) -> FxHashMap<EcoString, usize> {
        let mut positions = FxHashMap::default();
        for (position, class) in self.classes.iter().enumerate() {
            positions.entry(class.name.to_ascii_lowercase()).or_insert(position);
        }
        positions
    }
}

impl Snippet {
    pub fn empty(span: Span) -> Self {
        Self { text: EcoString::new(), map: SourceMap::generated(span), span }
    }

    /// Configs write numbers bare or in quotes, and some as `true` or `false`.
    pub fn number(&self) -> Option<f32> {
        match self.text.trim().to_ascii_lowercase().as_str() {
            "true" => Some(1.0),
            "false" => Some(0.0),
            text => text.parse().ok().filter(|number: &f32| number.is_finite()),
        }
    }
}
