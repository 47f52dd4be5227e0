//! What a mission's `description.ext` sets up: its functions, and the code that runs as the mission starts.

use ecow::{EcoString, eco_format};

use super::config::{self, Class, Snippet};
use super::programs::kind_of;
use crate::network::Whitelist;
use crate::start_up::ENTRIES;
use rustc_hash::FxHashMap;
use tickscope_base::diagnostic::{Diagnostic, Severity};
use tickscope_base::limits::clipped;
use tickscope_base::source::{FileId, Sources, Span};
use tickscope_model::trace::ScriptKind;
use tickscope_sqf::{Runtime, Value};

/// Of a tag or a path in `CfgFunctions`. No real one is longer.
const LONGEST_VALUE: usize = 260;

#[derive(Default)]
pub struct Description {
    /// In the order that they run.
    pub pre_init: Vec<InitCode>,
    pub post_init: Vec<InitCode>,
    pub whitelist: Whitelist,
    /// The one script to start, in place of those that the game would.
    pub entry: Option<FileId>,
}

/// Something that runs as a machine starts.
pub struct InitCode {
    pub name: EcoString,
    pub audience: Audience,
    body: Body,
}

#[derive(Clone, Copy)]
pub enum Audience {
    All,
    Server,
    /// Every machine but a dedicated server.
    Clients,
}

enum Body {
    Function(EcoString),
    Handler(Snippet),
}

/// An entry of `CfgFunctions`.
struct Function {
    name: EcoString,
    path: EcoString,
    span: Span,
    runs_before_init: bool,
    runs_after_init: bool,
}

/// What a run would say of the file's syntax.
pub fn description_warnings(sources: &Sources) -> Vec<Diagnostic> {
    read(sources).map(|(_, warnings)| warnings).unwrap_or_default()
}

fn read(sources: &Sources) -> Option<(Class, Vec<Diagnostic>)> {
    let (root, mut diagnostics) = config::read(sources, sources.find("description.ext")?);
    // Most of the file is dialogs and the like, and a fault there need not keep any script from running.
    for diagnostic in diagnostics.iter_mut().filter(|diagnostic| diagnostic.is_error()) {
        diagnostic.severity = Severity::Warning;
    }
    Some((root, diagnostics))
}

impl Description {
    /// Defines the functions in `runtime`, and gives their names by their code. `scripts` are the project's files.
    pub fn apply(
        runtime: &mut Runtime,
        entry: Option<&str>,
        scripts: &[FileId],
    ) -> (Self, FxHashMap<Value, EcoString>) {
        let (mut description, mut names) = (Self::default(), FxHashMap::default());
        if let Some((root, warnings)) = read(&runtime.sources) {
            warnings.into_iter().for_each(|warning| runtime.diagnostics.add(warning));
            let mut functions = root.class("CfgFunctions").map(functions_in).unwrap_or_default();
            functions.retain(|function| define(runtime, function, &mut names));
            // CBA is an addon, so its handlers come before the mission's functions.
            let stage = |stage: &str, event: &str, runs: fn(&Function) -> bool| {
                let own = functions.iter().filter(|function| runs(function)).map(|Function { name, .. }| InitCode {
                    name: eco_format!("{stage} {name}"),
                    audience: Audience::All,
                    body: Body::Function(name.clone()),
                });
                extended_handlers(&root, event).into_iter().chain(own).collect()
            };
            description.pre_init = stage("preInit", "PreInit", |function| function.runs_before_init);
            description.post_init = stage("postInit", "PostInit", |function| function.runs_after_init);
            description.whitelist = root.class("CfgRemoteExec").map(Whitelist::read).unwrap_or_default();
        }
        description.choose_entry(runtime, entry, scripts);
        (description, names)
    }

    /// A lone script that the game would not start is meant to run, and takes the place of `init.sqf`.
    fn choose_entry(&mut self, runtime: &mut Runtime, chosen: Option<&str>, scripts: &[FileId]) {
        self.entry = chosen.and_then(|path| runtime.sources.find(path));
        let has_init = ENTRIES.iter().any(|path| runtime.sources.find(path).is_some());
        match scripts {
            _ if self.entry.is_some() || has_init || !(self.pre_init.is_empty() && self.post_init.is_empty()) => {}
            [only] => self.entry = Some(*only),
            _ => {
                let warning = Diagnostic::warning(None, "No script starts by itself");
                let hint = "Add an init.sqf that starts the others, for example with `execVM`.";
                runtime.diagnostics.add(warning.with_hint(hint));
            }
        }
    }
}

impl InitCode {
    /// CBA runs its extended handlers unscheduled, even in `postInit`.
    pub fn is_handler(&self) -> bool {
        matches!(self.body, Body::Handler(_))
    }

    pub fn code(&self, runtime: &mut Runtime) -> Option<Value> {
        let compiled = match &self.body {
            Body::Function(name) => runtime.compile_library(&eco_format!("_this call {name}")),
            Body::Handler(snippet) => runtime.compile(&snippet.text, &snippet.map),
        };
        runtime.reported(compiled)
    }
}

/// Says whether the function now exists.
fn define(runtime: &mut Runtime, function: &Function, names: &mut FxHashMap<Value, EcoString>) -> bool {
    let Some(file) = runtime.locate(&function.path) else {
        let message = eco_format!("Script {} not found, so {} is a stand-in", function.path, function.name);
        runtime.diagnostics.add(Diagnostic::warning(function.span, message));
        return false;
    };
    let code = if kind_of(&runtime.sources, file) == Some(ScriptKind::Fsm) {
        let path = runtime.sources.get(file).path.replace("\"", "\"\"");
        runtime.compile_library(&eco_format!("_this execFSM \"{path}\"")).ok()
    } else {
        runtime.load_function(file, &function.name)
    };
    let Some(code) = code.map(Value::made_final) else { return false };
    let symbol = runtime.intern(&function.name);
    if !runtime.variable(Runtime::MISSION_NAMESPACE, symbol).is_final() {
        runtime.set_variable(Runtime::MISSION_NAMESPACE, symbol, code);
        names.insert(code, function.name.clone());
    }
    true
}

/// `CfgFunctions` holds tags, a tag holds categories, and a category holds functions. Each level may set the path.
fn functions_in(config: &Class) -> Vec<Function> {
    // A tag or a path is copied into every function below it.
    let text = |value: Option<&Snippet>| {
        Some(clipped(&value?.text, LONGEST_VALUE)).filter(|text| !text.is_empty()).map(EcoString::from)
    };
    let is_set = |value: Option<&Snippet>| {
        value
            .filter(|value| value.text.len() <= LONGEST_VALUE)
            .and_then(Snippet::number)
            .is_some_and(|number| number > 0.0)
    };
    let is_name = |text: &EcoString| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let mut functions = Vec::new();
    for tag in &config.classes {
        let prefix = text(tag.value("tag")).filter(is_name).unwrap_or_else(|| clipped(&tag.name, LONGEST_VALUE).into());
        let root = text(tag.value("file")).unwrap_or_else(|| "functions".into());
        for (category, folder) in tag.classes.iter().zip(tag.inherited_by_each("file")) {
            let folder =
                text(folder).unwrap_or_else(|| eco_format!("{root}\\{}", clipped(&category.name, LONGEST_VALUE)));
            let [files, extensions, early, late] =
                ["file", "ext", "preInit", "postInit"].map(|name| category.inherited_by_each(name));
            for (index, function) in category.classes.iter().enumerate() {
                let extension = text(extensions[index]).unwrap_or_else(|| ".sqf".into());
                functions.push(Function {
                    name: eco_format!("{prefix}_fnc_{}", function.name),
                    path: text(files[index])
                        .unwrap_or_else(|| eco_format!("{folder}\\fn_{}{extension}", function.name)),
                    span: function.span,
                    runs_before_init: is_set(early[index]),
                    runs_after_init: is_set(late[index]),
                });
            }
        }
    }
    functions
}

/// CBA's way to run code as a mission starts: a property, or a class with `init`, `clientInit` and `serverInit`.
fn extended_handlers(root: &Class, event: &str) -> Vec<InitCode> {
    const KEYS: [(&str, Audience); 3] =
        [("init", Audience::All), ("clientInit", Audience::Clients), ("serverInit", Audience::Server)];
    let Some(class) = root.class(&eco_format!("Extended_{event}_EventHandlers")) else { return Vec::new() };
    let plain = class.properties.iter().filter_map(|(name, values)| Some((name, Audience::All, values.first()?)));
    let nested = class.classes.iter().flat_map(|owner| {
        KEYS.into_iter().filter_map(move |(key, audience)| Some((&owner.name, audience, owner.value(key)?)))
    });
    let handler = |(name, audience, code): (_, _, &Snippet)| InitCode {
        name: eco_format!("{event} {name}"),
        audience,
        body: Body::Handler(code.clone()),
    };
    plain.chain(nested).map(handler).collect()
}
