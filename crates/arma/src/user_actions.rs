//! The action menu, which `addAction` fills. A condition is unscheduled; the action itself is a scheduled script.
//!
//! The menu belongs to one machine's player. It has the entries of that player's own unit and vehicle, and those of
//! objects within each entry's radius. The game also wants the player to look at the object, which nobody here does.

use std::collections::BTreeMap;

use ecow::{EcoString, eco_format};

use super::game::Game;
use super::handlers::Numbered;
use super::machine::Machine;
use super::script::Identity;
use super::world::ObjectId;
use super::world::geometry::distance;
use tickscope_base::diagnostic::{Diagnostic, nearest};
use tickscope_base::source::FileId;
use tickscope_sqf::{Marker, Stop, Value};

/// What an entry counts towards the memory limit, apart from its title.
const ACTION_BYTES: usize = 256;

#[derive(Clone)]
pub struct UserAction {
    /// Without its markup.
    pub title: EcoString,
    pub script: ActionScript,
    pub arguments: Value,
    pub condition: Option<(Identity, Value)>,
    /// In metres.
    pub radius: f64,
    /// What the condition last gave, if it has been tested since the player came within reach.
    pub is_on_offer: Option<bool>,
}

#[derive(Clone, Copy)]
pub enum ActionScript {
    Code(Value),
    File(FileId),
}

#[derive(Clone, Default)]
pub struct UserActions {
    /// Each object numbers its own.
    pub by_object: BTreeMap<ObjectId, Numbered<UserAction>>,
    /// Whether a condition ran in the last frame, or has been added since.
    pub is_testing: bool,
}

impl UserActions {
    pub fn is_busy(&self) -> bool {
        self.is_testing
    }

    fn all(&self) -> impl Iterator<Item = (ObjectId, u32, &UserAction)> {
        let lists = self.by_object.iter();
        lists.flat_map(|(object, list)| list.entries.iter().map(|(number, action)| (*object, *number, action)))
    }

    fn get_mut(&mut self, object: ObjectId, number: u32) -> Option<&mut UserAction> {
        self.by_object.get_mut(&object)?.entries.get_mut(&number)
    }

    pub fn mark(&self, marker: &mut Marker) {
        for (_, _, action) in self.all() {
            marker.count(ACTION_BYTES + action.title.len());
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

impl Game {
    /// How far this machine's player is from an object. `None` if there is no such player or object.
    fn distance_to(&self, object: ObjectId) -> Option<f64> {
        let player = self.world.object(self.role.player).filter(|_| self.role.has_interface())?;
        Some(distance(self.world.position(player), self.world.position(self.world.object(object)?)))
    }

    fn is_in_reach(&self, object: ObjectId, action: &UserAction) -> bool {
        self.distance_to(object).is_some_and(|away| away == 0.0 || away <= action.radius)
    }

    pub(super) fn actions_on_offer(&self) -> impl Iterator<Item = EcoString> {
        let passed = self.user_actions.all().filter(|(_, _, action)| action.is_on_offer == Some(true));
        passed.filter(|(object, _, action)| self.is_in_reach(*object, action)).map(|(_, _, it)| it.title.clone())
    }
}

impl Machine {
    pub(super) fn test_action_conditions(&mut self) {
        let game = &mut self.game;
        game.user_actions.is_testing = false;
        if game.user_actions.by_object.is_empty() {
            return;
        }
        game.user_actions.by_object.retain(|object, _| game.world.object(*object).is_some());
        let tested = game.user_actions.all().filter(|(_, _, action)| action.condition.is_some());
        let tested: Vec<_> =
            tested.map(|(object, number, it)| (object, number, game.is_in_reach(object, it))).collect();
        for (object, number, is_in_reach) in tested {
            if is_in_reach {
                self.game.user_actions.is_testing = true;
                self.test_action_condition(object, number);
            } else if let Some(action) = self.game.user_actions.get_mut(object, number) {
                action.is_on_offer = None;
            }
        }
    }

    fn test_action_condition(&mut self, object: ObjectId, number: u32) {
        let condition = self.game.user_actions.get_mut(object, number).and_then(|action| action.condition.clone());
        let Some((identity, code)) = condition else { return };
        let vehicle = self.game.world.object(object).and_then(|it| it.vehicle).unwrap_or(object);
        let locals = [("_target", vehicle), ("_originalTarget", object), ("_this", self.game.role.player)];
        let stop = self.call_handler(&identity, code, &locals.map(|(name, object)| (name, object.into())));
        if let Some(action) = self.game.user_actions.get_mut(object, number) {
            action.is_on_offer = Some(stop == Stop::Finished(Value::TRUE));
            action.condition.take_if(|_| stop == Stop::RUNAWAY);
        }
    }

    /// Picks the first entry on offer with this title.
    pub(super) fn use_action(&mut self, title: &str) {
        let (title, game) = (plain_title(title), &self.game);
        let named = || game.user_actions.all().filter(|(_, _, action)| action.title == title);
        let near = named().filter(|(object, _, action)| game.is_in_reach(*object, action));
        let candidates: Vec<_> = near.map(|(object, number, _)| (object, number)).collect();
        let reach = named().find_map(|(object, _, action)| Some((game.distance_to(object)?, action.radius)));
        let similar = nearest(&title, game.user_actions.all().map(|(_, _, action)| action.title.as_str()));
        let hint = match reach {
            _ if !candidates.is_empty() => "Its condition is false.".into(),
            Some((away, radius)) => {
                eco_format!(
                    "The player is {away:.0} m from its object, and must be within {radius} m. See `movePlayer`."
                )
            }
            None if !game.role.has_interface() => eco_format!("There is no player at {}.", game.role.name),
            None if let Some(similar) = similar => eco_format!("Did you mean \"{similar}\"?"),
            None => "No `addAction` with that title has run on that machine by then.".into(),
        };
        for (object, number) in candidates {
            if self.game.user_actions.get_mut(object, number).is_some_and(|action| action.is_on_offer.is_none()) {
                self.test_action_condition(object, number);
            }
            if let Some(action) =
                self.game.user_actions.get_mut(object, number).filter(|it| it.is_on_offer == Some(true))
            {
                let action = action.clone();
                return self.start_action(object, number, &action);
            }
        }
        let message = eco_format!("The action \"{title}\" is not on offer in frame {}", self.game.clock.frame);
        self.runtime.diagnostics.add(Diagnostic::warning(None, message).with_hint(hint));
    }

    fn start_action(&mut self, object: ObjectId, number: u32, action: &UserAction) {
        let (game, runtime) = (&mut self.game, &mut self.runtime);
        let this = runtime.heap.new_array(&[object.into(), game.role.player.into(), number.into(), action.arguments]);
        let started = match action.script {
            ActionScript::Code(code) => game.spawn(runtime, eco_format!("action \"{}\"", action.title), code, this),
            ActionScript::File(file) => game.start_file(runtime, file, this),
        };
        if let Err(fault) = started {
            runtime.diagnostics.add(fault.at(None));
        }
    }
}
