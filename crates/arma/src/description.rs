//! What a mission's `description.ext` sets up: its functions, and the code that runs as the mission starts.

use ecow::{EcoString, eco_format};

use super::Engine;
use super::config::{self, Class, Snippet};
use super::programs::kind_of;
use tickscope_base::diagnostic::{Diagnostic, Severity};
use tickscope_base::limits::clipped;
use tickscope_base::source::{Sources, Span};
use tickscope_model::trace::ScriptKind;
use tickscope_sqf::{Runtime, Value};

/// Of a tag or a path in `CfgFunctions`. No real one is longer.
const LONGEST_VALUE: usize = 260;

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

impl Engine {
    /// Says whether anything was set to run.
    pub(super) fn apply_description(&mut self) -> bool {
        let Some((root, warnings)) = read(&self.runtime.sources) else { return false };
        for warning in warnings {
            self.runtime.diagnostics.add(warning);
        }
        let mut functions = root.class("CfgFunctions").map(functions_in).unwrap_or_default();
        functions.retain(|function| self.define(function));

        let early = functions.iter().filter(|function| function.runs_before_init);
        let ran_any = early.clone().next().is_some();
        for Function { name, .. } in early {
            let compiled = self.runtime.compile_library(&eco_format!("['preInit'] call {name}"));
            self.run_at_start(eco_format!("preInit {name}"), compiled);
        }
        let handlers = extended_handlers(&root);
        for (name, snippet) in &handlers {
            let compiled = self.runtime.compile(&snippet.text, &snippet.map);
            self.run_at_start(name.clone(), compiled);
        }
        self.queue_post_init(&functions) || ran_any || !handlers.is_empty()
    }

    /// Says whether the function now exists.
    fn define(&mut self, function: &Function) -> bool {
        let runtime = &mut self.runtime;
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
            self.game.function_names.insert(code, function.name.clone());
        }
        true
    }

    fn run_at_start(&mut self, name: EcoString, compiled: Result<Value, Vec<Diagnostic>>) {
        if let Some(code) = self.runtime.reported(compiled) {
            let identity = self.game.introduce(name, ScriptKind::Handler, None);
            self.call_handler(&identity, code, &[]);
        }
    }

    /// They are called one after another in a single scheduled script, so one that waits holds up the rest.
    fn queue_post_init(&mut self, functions: &[Function]) -> bool {
        let late = functions.iter().filter(|function| function.runs_after_init);
        let calls: EcoString = late
            .map(|function| eco_format!("['postInit', false] call {};", function.name))
            .fold(EcoString::new(), |all, call| all + call);
        match self.runtime.compile_library(&calls) {
            Ok(code) if !calls.is_empty() => {
                self.game.spawn(&mut self.runtime, "postInit".into(), code, Value::NIL).is_ok()
            }
            _ => false,
        }
    }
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

/// CBA's way to run code as a mission starts: a property, or a class with `init`, `serverInit` and `clientInit`.
fn extended_handlers(root: &Class) -> Vec<(EcoString, &Snippet)> {
    let mut handlers = Vec::new();
    for event in ["PreInit", "PostInit"] {
        let Some(class) = root.class(&eco_format!("Extended_{event}_EventHandlers")) else { continue };
        let plain = class.properties.iter().filter_map(|(name, values)| Some((name, values.first()?)));
        let nested = class.classes.iter().flat_map(|owner| {
            ["init", "serverInit", "clientInit"]
                .into_iter()
                .filter_map(move |key| Some((&owner.name, owner.value(key)?)))
        });
        handlers.extend(plain.chain(nested).map(|(name, code)| (eco_format!("{event} {name}"), code)));
    }
    handlers
}
