//! Who is in a mission, and the edits that the page makes to that.

use tickscope_base::limits::PLAYERS;
use tickscope_model::scenario::{ActionKind, Engine, MachineName, Mode, Scenario};
use tickscope_model::trace::network::MachineId;

/// Every machine that a run ever has, by id, with the server's frame in which it comes. That is 0 from the start.
pub fn arrivals(scenario: &Scenario) -> Vec<(MachineName, u32)> {
    let roster = scenario.roster();
    let room = if roster.mode == Mode::SinglePlayer { 0 } else { PLAYERS.saturating_sub(roster.players.len()) };
    let joins = scenario.actions.iter().filter(|action| matches!(action.kind, ActionKind::Join(_))).take(room);
    let late = (roster.clients() + 1..).map(MachineName::Client).zip(joins.map(|action| action.frame));
    roster.machines().map(|name| (name, 0)).chain(late).collect()
}

pub fn are_several(scenario: &Scenario) -> bool {
    scenario.engine == Engine::Arma && arrivals(scenario).len() > 1
}

pub fn id_of(scenario: &Scenario, name: MachineName) -> Option<MachineId> {
    arrivals(scenario).iter().position(|(other, _)| *other == name).map(|index| MachineId(index as u16))
}

pub fn name_of(scenario: &Scenario, machine: MachineId) -> Option<MachineName> {
    arrivals(scenario).get(machine.index()).map(|(name, _)| *name)
}

/// The players stay, so a host becomes a client of a dedicated server.
pub fn set_mode(scenario: &mut Scenario, mode: Mode) {
    scenario.arma.mode = Some(mode).filter(|mode| *mode != Mode::Hosted || scenario.arma.world.players.is_empty());
}

/// Late joiners keep their settings and actions under their new numbers.
pub fn set_clients(scenario: &mut Scenario, count: u32) {
    let before = scenario.roster().clients();
    scenario.set_clients(count);
    rename(scenario, |name| match name {
        MachineName::Client(late) if late > before => {
            Some(late - before + count).filter(|number| *number as usize <= PLAYERS).map(MachineName::Client)
        }
        MachineName::Client(number) if number > count => None,
        _ => Some(name),
    });
}

pub fn set_headless_clients(scenario: &mut Scenario, count: u32) {
    scenario.arma.world.headless_clients = count;
    rename(scenario, |name| Some(name).filter(|name| !matches!(name, MachineName::Headless(it) if *it > count)));
}

/// A machine without a new name loses its settings and its actions, since any of them would bring it back.
fn rename(scenario: &mut Scenario, new_name: impl Fn(MachineName) -> Option<MachineName>) {
    let settings = std::mem::take(&mut scenario.arma.machines).into_iter();
    scenario.arma.machines = settings.filter_map(|(name, own)| Some((new_name(name)?, own))).collect();
    scenario.actions.retain_mut(|action| match &mut action.kind {
        ActionKind::Console { machine, .. }
        | ActionKind::UseAction { machine: Some(machine), .. }
        | ActionKind::Leave(machine) => new_name(*machine).map(|name| *machine = name).is_some(),
        _ => true,
    });
}
