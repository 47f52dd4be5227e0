//! `CfgFunctions`, of the addons and of the mission.

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashMap;

use crate::config::tree::{Id, Tree};
use crate::programs::kind_of;
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::limits::clipped;
use tickscope_base::source::Span;
use tickscope_model::trace::ScriptKind;
use tickscope_sqf::{Runtime, Value};

/// Of a tag or a path in `CfgFunctions`. No real one is longer.
const LONGEST_VALUE: usize = 260;

pub struct Function {
    pub name: EcoString,
    /// Its class, which says when it runs by itself.
    pub class: Id,
    path: EcoString,
    span: Option<Span>,
}

/// `CfgFunctions` holds tags, a tag holds categories, and a category holds functions. Each level may set the path.
pub fn functions_in(tree: &Tree, root: Id) -> Vec<Function> {
    // A tag or a path is copied into every function below it.
    let text = |class, name| {
        Some(clipped(&tree.text(class, name)?.text, LONGEST_VALUE)).filter(|text| !text.is_empty()).map(EcoString::from)
    };
    let name_of = |class| clipped(&tree.get(class).name, LONGEST_VALUE);
    let is_name = |text: &EcoString| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let mut functions = Vec::new();
    for tag in tree.classes(tree.find(root, "CfgFunctions").unwrap_or(Id::NULL)) {
        let prefix = text(tag, "tag").filter(is_name).unwrap_or_else(|| name_of(tag).into());
        for category in tree.classes(tag) {
            let folder = text(category, "file").or_else(|| text(tag, "file"));
            let folder = folder.unwrap_or_else(|| eco_format!("functions\\{}", name_of(category)));
            for class in tree.classes(category) {
                let (name, extension) = (&tree.get(class).name, text(class, "ext").unwrap_or_else(|| ".sqf".into()));
                functions.push(Function {
                    name: eco_format!("{prefix}_fnc_{name}"),
                    class,
                    path: text(class, "file").unwrap_or_else(|| eco_format!("{folder}\\fn_{name}{extension}")),
                    span: tree.get(class).span,
                });
            }
        }
    }
    functions
}

impl Function {
    /// Says whether the function now exists.
    pub fn define(&self, runtime: &mut Runtime, names: &mut FxHashMap<Value, EcoString>) -> bool {
        let Some(file) = runtime.locate(&self.path) else {
            let message = eco_format!("Script {} not found, so {} is a stand-in", self.path, self.name);
            runtime.diagnostics.add(Diagnostic::warning(self.span, message));
            return false;
        };
        let code = if kind_of(&runtime.sources, file) == Some(ScriptKind::Fsm) {
            let path = runtime.sources.get(file).path.replace("\"", "\"\"");
            runtime.compile_library(&eco_format!("_this execFSM \"{path}\"")).ok()
        } else {
            runtime.load_function(file, &self.name)
        };
        let Some(code) = code.map(Value::made_final) else { return false };
        let symbol = runtime.intern(&self.name);
        if !runtime.variable(Runtime::MISSION_NAMESPACE, symbol).is_final() {
            runtime.set_variable(Runtime::MISSION_NAMESPACE, symbol, code);
            names.insert(code, self.name.clone());
        }
        true
    }
}
