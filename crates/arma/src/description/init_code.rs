//! The code that configs set to run as a machine starts.

use std::rc::Rc;

use ecow::{EcoString, eco_format};

use super::functions::Function;
use crate::config::Snippet;
use crate::config::tree::{Id, Tree};
use tickscope_sqf::source_map::SourceMap;
use tickscope_sqf::{Runtime, Value};

/// `preStart` code runs in `uiNamespace`, where the game keeps a copy of every function.
const SHARE_FUNCTIONS: &str = "{ private _code = missionNamespace getVariable [_x, 0]; \
    if (_code isEqualType {}) then { uiNamespace setVariable [_x, _code] } } forEach allVariables missionNamespace";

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
    /// SQF of our own, which as a rule calls a function.
    Library(EcoString),
    Handler(Rc<Snippet>),
}

impl InitCode {
    pub(crate) fn library(name: EcoString, audience: Audience, code: EcoString) -> Self {
        Self { name, audience, body: Body::Library(code) }
    }

    /// CBA runs its extended handlers unscheduled, even in `postInit`.
    pub fn is_handler(&self) -> bool {
        matches!(self.body, Body::Handler(_))
    }

    pub fn code(&self, runtime: &mut Runtime) -> Option<Value> {
        let compiled = match &self.body {
            Body::Library(text) => runtime.compile_library(text),
            Body::Handler(snippet) => runtime.compile(&snippet.text, &snippet.map),
        };
        runtime.reported(compiled)
    }

    fn in_ui_namespace(self) -> Self {
        const START: &str = "with uiNamespace do {";
        let body = match self.body {
            Body::Library(text) => Body::Library(eco_format!("{START} ['preStart'] call {{ {text} }} }}")),
            Body::Handler(inner) => {
                let mut map = SourceMap::generated(inner.span);
                map.push_map(START.len(), &inner.map);
                Body::Handler(Rc::new(Snippet {
                    text: eco_format!("{START}{}\n}}", inner.text),
                    map,
                    span: inner.span,
                }))
            }
        };
        Self { body, ..self }
    }
}

/// What the addons run as the game itself starts.
pub fn pre_start(tree: &Tree, functions: &[Function]) -> Vec<InitCode> {
    let of_addons = functions.iter().filter(|function| tree.ancestry(function.class).last() == Some(Id::GAME));
    let own = extended_handlers(tree, Id::GAME, "PreStart").into_iter().chain(calls(tree, of_addons, "preStart"));
    let mut all: Vec<_> = own.map(InitCode::in_ui_namespace).collect();
    if !all.is_empty() {
        all.insert(0, InitCode::library("preStart".into(), Audience::All, SHARE_FUNCTIONS.into()));
    }
    all
}

/// CBA loads before the project, so all its handlers come before the functions.
pub fn stage(tree: &Tree, functions: &[Function], attribute: &str, event: &str) -> Vec<InitCode> {
    let handlers = [Id::GAME, Id::MISSION].into_iter().flat_map(|root| extended_handlers(tree, root, event));
    handlers.chain(calls(tree, functions.iter(), attribute)).collect()
}

fn calls<'f>(tree: &Tree, functions: impl Iterator<Item = &'f Function>, attribute: &str) -> Vec<InitCode> {
    let call = |Function { name, .. }: &Function| {
        InitCode::library(eco_format!("{attribute} {name}"), Audience::All, eco_format!("_this call {name}"))
    };
    functions.filter(|function| tree.number(function.class, attribute) > Some(0.0)).map(call).collect()
}

/// CBA's way to run code as a mission starts: a property, or a class with `init`, `clientInit` and `serverInit`.
fn extended_handlers(tree: &Tree, root: Id, event: &str) -> Vec<InitCode> {
    const KEYS: [(&str, Audience); 3] =
        [("init", Audience::All), ("clientInit", Audience::Clients), ("serverInit", Audience::Server)];
    let class = tree.find(root, &eco_format!("Extended_{event}_EventHandlers")).unwrap_or(Id::NULL);
    let mut handlers = Vec::new();
    for owner in tree.members(class) {
        let name = &tree.get(owner).name;
        let nested = KEYS.map(|(key, audience)| (tree.text(owner, key), audience));
        for (code, audience) in nested.into_iter().chain([(tree.text(class, name), Audience::All)]) {
            let body = code.cloned().map(Body::Handler);
            handlers.extend(body.map(|body| InitCode { name: eco_format!("{event} {name}"), audience, body }));
        }
    }
    handlers
}
