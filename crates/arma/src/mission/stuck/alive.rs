//! Where a search for what can still run begins.

use super::waits::Waiter;
use crate::machine::Machine;
use crate::mission::Mission;
use crate::network::Payload;
use crate::programs::kind_of;
use crate::script::Body;
use crate::start_up::ENTRIES;
use tickscope_base::source::extension;
use tickscope_model::scenario::ActionKind;
use tickscope_sqf::stuck::{Reach, fits};

/// They hold the code of dialogs, modules and classes' handlers, which the game runs when a player does something.
const CONFIGS: [&str; 6] = ["ext", "cpp", "hpp", "h", "inc", "sqm"];
/// The scripts that the game starts on an event, at any time.
const EVENT_SCRIPTS: [&str; 5] = ["onPlayer*", "onFlare.*", "onTeamSwitch.*", "exit.*", "initJIPCompatible.*"];

impl Machine {
    /// Its scripts and conditions for which `is_alive` holds, and all its handlers, triggers and actions.
    pub(super) fn add_alive(&self, reach: &mut Reach, machine: usize, is_alive: impl Fn(Waiter) -> bool) {
        let game = &self.game;
        if game.lifecycle.has_ended {
            return;
        }
        let scripts = game.scheduler.queued().chain(game.scheduler.newcomers());
        let scripts = scripts.map(|script| Waiter::Script(script.identity.id));
        let waiters = scripts.chain(game.cba.condition_numbers().map(Waiter::Condition));
        waiters.filter(|waiter| is_alive(*waiter)).for_each(|waiter| self.add_waiter(reach, machine, waiter));
        reach.add_marked(machine, |marker| {
            game.handlers.mark(marker);
            game.listeners.mark(marker);
            game.triggers.mark(marker);
            game.lifecycle.mark(marker);
            game.user_actions.mark(marker);
            game.cba.mark_timed(marker);
        });
        self.actions.iter().for_each(|action| add_action(reach, action));
        if game.clock.is_starting || game.start_up.is_busy() {
            reach.add_text(&ENTRIES.join(" "));
        }
    }

    /// What a script or a condition has ahead of it.
    pub(super) fn add_waiter(&self, reach: &mut Reach, machine: usize, waiter: Waiter) {
        let scheduler = &self.game.scheduler;
        let id = match waiter {
            Waiter::Script(id) => id,
            Waiter::Condition(it) => {
                return reach.add_marked(machine, |marker| self.game.cba.mark_condition(it, marker));
            }
        };
        match scheduler.find(id).and_then(|slot| scheduler[slot].body.as_deref()) {
            Some(Body::Sqf(fiber)) => reach.add_fiber(machine, fiber),
            Some(Body::Sqs(cursor)) => {
                reach.add_fiber(machine, &cursor.fiber);
                reach.add_marked(machine, |marker| cursor.mark_ahead(marker));
            }
            Some(Body::Fsm(fsm)) => {
                reach.add_fiber(machine, &fsm.fiber);
                reach.add_file(fsm.span().file);
            }
            Some(Body::Background { .. }) | None => {}
        }
    }
}

impl Mission {
    /// The scenario's actions that are still to come, and the messages on their way.
    pub(super) fn add_coming(&self, reach: &mut Reach) {
        self.actions.iter().for_each(|action| add_action(reach, &action.kind));
        for (_, packet) in self.server.game.network.packets() {
            match &packet.letter.payload {
                Payload::Call { name, arguments: parcel, .. }
                | Payload::CbaEvent { name, arguments: parcel }
                | Payload::Variable { name, value: parcel, .. } => {
                    reach.add_text(name);
                    reach.add_parcel(parcel);
                }
                Payload::Script { file, .. } => reach.add_file(*file),
                Payload::Event { arguments, .. } => reach.add_parcel(arguments),
                // These only start handlers, init fields and waypoints' statements, which count in any case.
                Payload::Death { .. } | Payload::Respawn { .. } | Payload::SlotFilled(_) | Payload::Waypoint { .. } => {
                }
                Payload::Handover(_) | Payload::Trail(_) | Payload::Nothing => {}
            }
        }
    }

    /// What the real game may run, though nothing here will.
    pub(super) fn add_unmodelled(&self, reach: &mut Reach) {
        (0..self.machines().count()).for_each(|machine| reach.add_unmodelled(machine));
        // An empty server is waiting for its first player.
        if !self.machines().any(|machine| machine.game.role.has_interface()) {
            reach.add_everything();
        }
        let sources = self.sources();
        for (file, source) in sources.in_project() {
            let name = source.path.rsplit('/').next().unwrap_or_default();
            let is_event_script = kind_of(sources, file).is_some() && EVENT_SCRIPTS.iter().any(|it| fits(it, name));
            if is_event_script || CONFIGS.contains(&extension(name).as_str()) {
                reach.add_file(file);
            }
        }
    }
}

fn add_action(reach: &mut Reach, action: &ActionKind) {
    match action {
        ActionKind::Console { code, .. } => reach.add_text(code),
        ActionKind::Fire { on, arguments, .. } => [on, arguments].iter().for_each(|code| reach.add_text(code)),
        ActionKind::StandIn { name, .. } => reach.add_text(name),
        // A joiner runs all of start-up again.
        ActionKind::Join(_) | ActionKind::Horde(_) => reach.add_everything(),
        ActionKind::Leave(_) => reach.add_text("deleteVehicle"),
        _ => {}
    }
}
