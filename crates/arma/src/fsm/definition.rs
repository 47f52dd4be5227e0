//! An FSM as the FSM Editor saves it.

use ecow::{EcoString, eco_format};

use crate::config::{self, Class, Snippet};
use tickscope_base::diagnostic::{Diagnostic, nearest};
use tickscope_base::limits::clipped;
use tickscope_base::source::{FileId, Sources, Span};

#[derive(Debug)]
pub struct Definition {
    pub name: EcoString,
    pub states: Vec<State>,
    pub initial: usize,
}

#[derive(Debug)]
pub struct State {
    pub name: EcoString,
    pub span: Span,
    pub is_final: bool,
    pub init: Snippet,
    pub precondition: Snippet,
    /// By falling priority, and then in the order written.
    pub links: Vec<Link>,
}

#[derive(Debug)]
pub struct Link {
    pub name: EcoString,
    pub span: Span,
    pub to: usize,
    pub priority: f32,
    pub precondition: Snippet,
    pub condition: Snippet,
    pub action: Snippet,
}

impl Definition {
    pub fn read(sources: &Sources, file: FileId) -> Result<Self, Vec<Diagnostic>> {
        let (root, diagnostics) = config::read(sources, file);
        if diagnostics.iter().any(Diagnostic::is_error) {
            return Err(diagnostics);
        }
        Self::from_config(&root).map_err(|error| vec![error])
    }

    fn from_config(root: &Class) -> Result<Self, Diagnostic> {
        let missing = |owner: &Class, what: &str| {
            Diagnostic::error(owner.span, eco_format!("This FSM has no {what}"))
                .with_hint("Tickscope reads scripted FSMs as the FSM Editor saves them.")
        };
        let fsm = root.class("FSM").ok_or_else(|| missing(root, "`class FSM`"))?;
        let all = fsm.class("States").ok_or_else(|| missing(fsm, "`class States`"))?;
        let (classes, indexes) = (&all.classes, all.positions());
        let find = |name: &Snippet| {
            indexes.get(&name.text.to_ascii_lowercase()).copied().ok_or_else(|| {
                let shown = clipped(&name.text, 64);
                let similar = nearest(shown, classes.iter().map(|class| class.name.as_str()));
                let hint = similar.map(|name| eco_format!("Did you mean \"{name}\"?"));
                Diagnostic { hint, ..Diagnostic::error(name.span, eco_format!("There is no state \"{shown}\"")) }
            })
        };

        let mut states = Vec::new();
        for class in classes {
            let mut links: Vec<Link> = Vec::new();
            for link in class.class("Links").map_or(&[][..], |links| &links.classes) {
                let target = link.value("to").ok_or_else(|| Diagnostic::error(link.span, "This link has no `to`"))?;
                let priority = priority_of(link)?;
                let (precondition, condition) = (code(link, "precondition"), code(link, "condition"));
                let (name, span, to, action) = (link.name.clone(), link.span, find(target)?, code(link, "action"));
                links.push(Link { name, span, to, priority, precondition, condition, action });
            }
            // Adding zero makes -0 the same priority as 0.
            links.sort_by(|a, b| (b.priority + 0.0).total_cmp(&(a.priority + 0.0)));
            let (init, precondition) = (code(class, "init"), code(class, "precondition"));
            states.push(State {
                name: class.name.clone(),
                span: class.span,
                is_final: false,
                init,
                precondition,
                links,
            });
        }
        for name in fsm.list("finalStates") {
            states[find(name)?].is_final = true;
        }
        let initial = fsm.value("initState").ok_or_else(|| missing(fsm, "`initState`"))?;
        // The FSM Editor leaves it empty when no state is marked as the start, and the game then takes the first.
        let initial = if initial.text.is_empty() && !states.is_empty() { 0 } else { find(initial)? };
        Ok(Self { name: code(fsm, "fsmName").text, states, initial })
    }
}

fn code(class: &Class, name: &str) -> Snippet {
    class.value(name).cloned().unwrap_or_else(|| Snippet::empty(class.span))
}

fn priority_of(link: &Class) -> Result<f32, Diagnostic> {
    let Some(value) = link.value("priority") else { return Ok(0.0) };
    value.number().ok_or_else(|| Diagnostic::error(value.span, "A link's priority must be a number"))
}
