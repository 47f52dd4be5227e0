//! Where the code runs. The mission is hosted by a player, so its machine is both the server and a client.

use super::{Command, nular};
use crate::arma::game::Game;
use crate::scenario::Machine;

pub const COMMANDS: &[Command] = &[
    nular("player", |_, _, _, _| Ok(Game::PLAYER.into())),
    nular("isServer", |game, _, _, _| Ok((game.running.machine == Machine::Server).into())),
    nular("hasInterface", |_, _, _, _| Ok(true.into())),
    nular("isDedicated", |_, _, _, _| Ok(false.into())),
];
