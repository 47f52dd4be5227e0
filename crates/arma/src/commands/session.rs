//! What a machine knows about itself and its player.

use ecow::eco_format;

use super::{Command, NOTHING, nular, unary};
use crate::game::Game;
use crate::world::commands::id;
use tickscope_base::diagnostic::Severity;
use tickscope_base::limits::clipped;
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Fault, Outcome, Reply, Runtime, Value};

pub const COMMANDS: &[Command] = &[
    nular("player", |game, _, _, _| Ok(game.role.player.into())),
    nular("isServer", |game, _, _, _| Ok(game.role.is_server().into())),
    nular("isDedicated", |game, _, _, _| Ok(game.role.is_dedicated().into())),
    nular("hasInterface", |game, _, _, _| Ok(game.role.has_interface().into())),
    nular("isGameFocused", |game, _, _, _| Ok(game.role.has_interface().into())),
    nular("isMultiplayer", |game, _, _, _| Ok(game.role.is_multiplayer().into())),
    nular("didJIP", |game, _, _, _| Ok(game.role.did_jip().into())),
    nular("clientOwner", |game, _, _, _| Ok(game.role.owner.into())),
    nular("isMultiplayerSolo", no),
    nular("isGamePaused", no),
    nular("is3DEN", no),
    nular("getClientStateNumber", |game, _, _, _| Ok((10 * u32::from(game.role.is_multiplayer())).into())),
    nular("getClientState", |game, rt, _, _| {
        Ok(rt.heap.new_string(if game.role.is_multiplayer() { "BRIEFING READ" } else { "NONE" })?.into())
    }),
    nular("profileName", |game, rt, _, _| {
        let name = game.world.object(game.role.player).map_or("server".into(), |player| player.name.clone());
        Ok(rt.heap.new_string(name)?.into())
    }),
    unary("getPlayerUID", OBJECT, |game, rt, _, unit| {
        let is_player = game.world.object(id(unit)).is_some_and(|unit| unit.is_player);
        Ok(rt.heap.new_string(if is_player { game.world.player_uid(id(unit)) } else { "".into() })?.into())
    }),
    // The unit becomes a player's character, but `player` stays who it was.
    unary("selectPlayer", OBJECT, |game, _, _, unit| {
        if let Some(unit) = game.world.object_mut(id(unit)).filter(|unit| unit.class.is_person()) {
            (unit.is_player, unit.owner.machine) = (true, game.role.id);
        }
        NOTHING
    }),
];

/// A mission that keeps its data in an extension seldom starts without it, so the person is told which it is.
pub fn warn_of_extension(rt: &mut Runtime, name: Value) {
    if let Some(name) = rt.heap.as_text(name).filter(|_| !rt.has_given_result("callExtension")) {
        let warning =
            Fault::new(eco_format!("The extension \"{}\" is not here, so its answer is unknown", clipped(name, 64)));
        let hint = "Give the stand-in callExtension the answer as its result, or code that works it out from `_this`.";
        rt.report(Severity::Warning, warning.with_hint(hint));
    }
}

fn no(_: &mut Game, _: &mut Runtime, _: Value, _: Value) -> Outcome<Reply> {
    Ok(false.into())
}
