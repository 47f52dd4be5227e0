//! A player's death and return, which that player's own machine sees to.

use ecow::eco_format;

use crate::config::{Class, Snippet};
use crate::events::MISSION;
use crate::machine::Machine;
use crate::network::{Keep, Payload, Target};
use crate::world::{ObjectId, Side};
use tickscope_base::clock::{Nanos, delay, to_seconds};
use tickscope_sqf::{Parcel, Value};

/// The values of `respawn`, by their number.
const KINDS: [&str; 6] = ["NONE", "BIRD", "INSTANT", "BASE", "GROUP", "SIDE"];
const INSTANT: u32 = 2;
const BASE: u32 = 3;

/// As the editor and `description.ext` set them.
#[derive(Clone, Copy, Default)]
pub struct RespawnRules {
    kind: u32,
    delay: Nanos,
}

impl RespawnRules {
    /// What is not set there stays as it was.
    pub fn take(&mut self, settings: &Class) {
        let by_name = |value: &Snippet| KINDS.iter().position(|kind| kind.eq_ignore_ascii_case(value.text.trim()));
        let kind = settings.value("respawn").and_then(|it| it.number().map(|kind| kind as usize).or(by_name(it)));
        let seconds = settings.value("respawnDelay").and_then(Snippet::number);
        (self.kind, self.delay) = (kind.map_or(self.kind, |kind| kind as u32), seconds.map_or(self.delay, delay));
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum PlayerState {
    #[default]
    Alive,
    /// With the game time at which the player comes back.
    Waiting(Nanos),
    Dead,
}

impl Machine {
    /// A death is noticed at the start of the frame after it.
    pub(crate) fn follow_player(&mut self) {
        let (rules, game) = (self.game.editor.respawn, &mut self.game);
        let (old, now) = (game.role.player, game.clock.game_time);
        match game.lifecycle.player {
            PlayerState::Alive if let Some(body) = game.world.object(old).filter(|body| !body.is_alive()) => {
                let killer = body.last_attacker;
                let comes_back = game.role.is_multiplayer() && matches!(rules.kind, INSTANT | BASE);
                game.lifecycle.player =
                    if comes_back { PlayerState::Waiting(now + rules.delay) } else { PlayerState::Dead };
                self.start_event_script("onPlayerKilled.sqf", [old, killer], rules);
            }
            PlayerState::Waiting(due) if due <= now => {
                let base = game.base_of(old).filter(|_| rules.kind == BASE);
                let Some(new) = game.world.respawn(&mut self.runtime.heap, old, base) else { return };
                (game.role.player, game.lifecycle.player) = (new, PlayerState::Alive);
                game.network.set_player(game.role.id, new);
                game.tell(Payload::Respawn { new, old }, Target::AllBut(game.role.id).into(), Keep::No);
                self.raise_respawn(new, old);
                self.start_event_script("onPlayerRespawn.sqf", [new, old], rules);
            }
            _ => {}
        }
    }

    /// On each machine the new unit takes over the old one's name, variables and handlers.
    pub(crate) fn raise_respawn(&mut self, new: ObjectId, old: ObjectId) {
        let handles = &mut self.runtime.heap.handles;
        let variables = handles.variables(old.into()).cloned().unwrap_or_default();
        handles.variables_mut(new.into()).into_iter().for_each(|own| own.extend(variables.clone()));
        self.game.listeners.pass_on(old.into(), new.into());
        if let Some(name) = self.game.world.object(new).map(|it| it.variable_name.clone()).filter(|it| !it.is_empty()) {
            self.runtime.set_global(&name, new.into());
        }
        let arguments = Parcel::plain_array(&[new.into(), old.into()]);
        if self.game.role.player == new {
            self.raise(new.into(), "Respawn", &arguments);
            self.raise(new.into(), "MPRespawn", &arguments);
        }
        self.raise(MISSION, "EntityRespawned", &arguments);
    }

    fn start_event_script(&mut self, name: &str, [one, other]: [ObjectId; 2], rules: RespawnRules) {
        if let Some(file) = self.runtime.sources.in_mission(name) {
            let this: [Value; 4] = [one.into(), other.into(), rules.kind.into(), to_seconds(rules.delay).into()];
            let this = self.runtime.heap.new_array(&this);
            self.start_at_top(file, this);
        }
    }
}

impl crate::game::Game {
    /// The first marker whose name begins with `respawn_` and the unit's side, or else with `respawn`.
    fn base_of(&self, unit: ObjectId) -> Option<[f64; 3]> {
        let side = match self.world.group(self.world.own_group(unit)?)?.side {
            Side::West => "west",
            Side::East => "east",
            Side::Independent => "guerrila",
            _ => "civilian",
        };
        let markers = || self.world.markers.values().filter_map(|marker| marker.on(self.role.id).as_ref());
        let named = |prefix: &str| markers().find(|marker| marker.name.to_ascii_lowercase().starts_with(prefix));
        named(&eco_format!("respawn_{side}")).or_else(|| named("respawn")).map(|marker| marker.position)
    }
}
