//! Changing who is in a mission, and when they come, so that the scenario's actions stay with the same players.

use tickscope_base::limits::PLAYERS;
use tickscope_model::scenario::{Action, ActionKind, MachineName, Mode, Scenario};

/// Late joiners are numbered after those who are there from the start, so their names move along.
pub fn set_clients(scenario: &mut Scenario, clients: u32) {
    let (before, joins) = (scenario.roster().clients(), joins(scenario));
    let renamed = |name| match name {
        MachineName::Client(number) if (before + 1..=before + joins).contains(&number) => {
            MachineName::Client(number - before + clients)
        }
        _ => name,
    };
    for action in &mut scenario.actions {
        if let ActionKind::Console { machine, .. }
        | ActionKind::UseAction { machine: Some(machine), .. }
        | ActionKind::Leave(machine) = &mut action.kind
        {
            *machine = renamed(*machine);
        }
    }
    let own_settings = std::mem::take(&mut scenario.arma.machines);
    scenario.arma.machines = own_settings.into_iter().map(|(name, own)| (renamed(name), own)).collect();
    scenario.set_clients(clients);
}

pub fn check_clients(scenario: &Scenario, clients: u32) -> Result<(), String> {
    let roster = scenario.roster();
    let named = scenario.actions.iter().filter_map(|action| action.kind.machine());
    let mut named = named.chain(scenario.arma.machines.keys().copied());
    let is_dropped = |name: &MachineName| matches!(name, MachineName::Client(number) if (clients + 1..=roster.clients()).contains(number));
    if let Some(name) = named.find(is_dropped) {
        return Err(format!("the scenario names {name}, who is not there if the number of clients is {clients}"));
    }
    check_room(clients + u32::from(roster.mode != Mode::Dedicated) + joins(scenario))
}

/// Moves the first join to this many seconds, or adds one there. Later joins, and what the joiners do, move with it.
pub fn set_join(scenario: &mut Scenario, seconds: f64) {
    let (frame, clients) = (libm::round(seconds * scenario.fps) as u32 + 1, scenario.roster().clients());
    let is_joiners = |action: &Action| {
        is_join(action) || matches!(action.kind.machine(), Some(MachineName::Client(number)) if number > clients)
    };
    if let Some(first) = scenario.actions.iter().find(|action| is_join(action)).map(|action| action.frame) {
        for action in scenario.actions.iter_mut().filter(|action| is_joiners(action)) {
            action.frame = action.frame.saturating_sub(first).saturating_add(frame);
        }
    } else {
        // A client that the scenario only names would otherwise turn into the joiner.
        scenario.set_clients(clients);
        let place = scenario.roster().players.first().copied().unwrap_or_default();
        scenario.actions.push(Action { frame, kind: ActionKind::Join(place) });
    }
    scenario.actions.sort_by_key(|action| action.frame);
}

pub fn check_join(scenario: &Scenario) -> Result<(), String> {
    let roster = scenario.roster();
    if roster.mode == Mode::SinglePlayer {
        return Err("nobody can join a single-player game".into());
    }
    check_room(roster.players.len() as u32 + joins(scenario).max(1))
}

pub fn joins(scenario: &Scenario) -> u32 {
    scenario.actions.iter().filter(|action| is_join(action)).count() as u32
}

fn is_join(action: &Action) -> bool {
    matches!(action.kind, ActionKind::Join(_))
}

fn check_room(players: u32) -> Result<(), String> {
    if players as usize <= PLAYERS {
        return Ok(());
    }
    Err(format!("that makes {players} players, counting a host and late joiners, and the limit is {PLAYERS}"))
}
