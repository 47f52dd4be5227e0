//! The action menu, which `addAction` fills. A condition is unscheduled; the action itself is a scheduled script.

use ecow::{EcoString, eco_format};

use super::Engine;
use super::game::Game;
use super::handlers::Numbered;
use super::script::Identity;
use tickscope_base::diagnostic::{Diagnostic, Severity, nearest};
use tickscope_base::source::FileId;
use tickscope_sqf::{Marker, Stop, Value};

#[derive(Clone)]
pub struct UserAction {
    /// Without its markup.
    pub title: EcoString,
    pub target: Value,
    pub script: ActionScript,
    pub arguments: Value,
    pub condition: Option<(Identity, Value)>,
    /// What the condition last gave, if it has been tested.
    pub is_on_offer: Option<bool>,
}

#[derive(Clone, Copy)]
pub enum ActionScript {
    Code(Value),
    File(FileId),
}

#[derive(Clone, Default)]
pub struct UserActions(pub Numbered<UserAction>);

impl UserActions {
    /// Whether any has a condition, which runs every frame.
    pub fn any_tested(&self) -> bool {
        self.0.entries.values().any(|action| action.condition.is_some())
    }

    pub fn titles_on_offer(&self) -> impl Iterator<Item = EcoString> {
        self.0.entries.values().filter(|action| action.is_on_offer == Some(true)).map(|action| action.title.clone())
    }

    pub fn mark(&self, marker: &mut Marker) {
        for action in self.0.entries.values() {
            marker.mark(action.arguments);
            marker.mark_all(action.condition.as_ref().map(|(_, code)| *code));
            if let ActionScript::Code(code) = action.script {
                marker.mark(code);
            }
        }
    }
}

/// A title without tags such as `<t color='#f00'>`.
pub fn plain_title(title: &str) -> EcoString {
    let mut pieces = title.split('<');
    let mut plain = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.split_once('>').filter(|_| piece.starts_with(|c: char| c == '/' || c.is_ascii_alphabetic())) {
            Some((_, after)) => plain.push_str(after),
            None => plain.extend(["<", piece]),
        }
    }
    plain.trim().into()
}

impl Engine {
    pub(super) fn test_action_conditions(&mut self) {
        for number in self.game.user_actions.0.numbers() {
            self.test_action_condition(number);
        }
    }

    fn test_action_condition(&mut self, number: u32) {
        let entries = &mut self.game.user_actions.0.entries;
        let Some(action) = entries.get(&number) else { return };
        let target = action.target;
        if self.runtime.heap.handles.is_null(target) {
            entries.remove(&number);
            return;
        }
        let Some((identity, code)) = action.condition.clone() else { return };
        let locals = [("_target", target), ("_originalTarget", target), ("_this", Game::PLAYER)];
        let stop = self.call_handler(&identity, code, &locals);
        if let Some(action) = self.game.user_actions.0.entries.get_mut(&number) {
            action.is_on_offer = Some(stop == Stop::Finished(Value::TRUE));
            action.condition.take_if(|_| stop == Stop::RUNAWAY);
        }
    }

    /// Picks the first entry on offer with this title.
    pub(super) fn use_action(&mut self, title: &str) {
        let title = plain_title(title);
        let entries = self.game.user_actions.0.entries.iter();
        let candidates: Vec<_> =
            entries.filter(|(_, action)| action.title == title).map(|(number, _)| *number).collect();
        for &number in &candidates {
            if self.game.user_actions.0.entries.get(&number).is_some_and(|action| action.is_on_offer.is_none()) {
                self.test_action_condition(number);
            }
            if let Some(action) = self.game.user_actions.0.entries.get(&number).filter(|a| a.is_on_offer == Some(true))
            {
                return self.start_action(number, &action.clone());
            }
        }
        let titles = self.game.user_actions.0.entries.values().map(|action| action.title.as_str());
        let hint = match nearest(&title, titles) {
            _ if !candidates.is_empty() => "Its condition is false.".into(),
            Some(similar) => eco_format!("Did you mean \"{similar}\"?"),
            None => "No `addAction` with that title has run by then.".into(),
        };
        let message = eco_format!("The action \"{title}\" is not on offer in frame {}", self.game.clock.frame);
        self.runtime.diagnostics.add(Diagnostic::warning(None, message).with_hint(hint));
    }

    fn start_action(&mut self, number: u32, action: &UserAction) {
        let (game, runtime) = (&mut self.game, &mut self.runtime);
        let this = runtime.heap.new_array(&[action.target, Game::PLAYER, number.into(), action.arguments]);
        game.running = Identity::default();
        let started = match action.script {
            ActionScript::Code(code) => game.spawn(runtime, eco_format!("action \"{}\"", action.title), code, this),
            ActionScript::File(file) => game.start_file(runtime, file, this),
        };
        if let Err(fault) = started {
            runtime.report(Severity::Error, fault);
        }
    }
}
