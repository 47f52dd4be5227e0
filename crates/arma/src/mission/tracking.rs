//! The mission's part in a hunt: giving each machine its share of `arma.schedule`, and gathering what they log.

use ecow::{EcoString, eco_format};

use super::Mission;
use crate::machine::Machine;
use tickscope_base::access::{Cut, Tracks};
use tickscope_base::clock::MILLISECOND;
use tickscope_base::source::Place;
use tickscope_model::scenario::{ActionKind, Scenario};
use tickscope_model::trace::network::MachineId;

/// Of all machines together. One takes about 130 bytes, and a hunt holds those of two runs on each core.
const MOST_ACCESSES: usize = 400_000;

/// How many accesses each machine of a tracked run may log.
pub(super) fn accesses_for_each(scenario: &Scenario) -> usize {
    let joins = scenario.actions.iter().filter(|action| matches!(action.kind, ActionKind::Join(_))).count();
    MOST_ACCESSES / (scenario.roster().machines().count() + joins)
}

impl Machine {
    pub(super) fn follow_schedule(&mut self, most_accesses: usize) {
        let (role, schedule) = (self.game.role, &self.game.settings.schedule);
        let cuts = schedule.cuts.iter().filter(|cut| cut.machine == role.name).map(|cut| Cut {
            place: cut.place.clone(),
            pass: cut.pass,
            turns: cut.turns,
            stall: u64::from(cut.stall_ms) * MILLISECOND,
        });
        self.runtime.track(role.id.0, cuts.collect(), most_accesses);
        self.game.scheduler.put_last(schedule.last.iter().filter(|script| script.machine == role.name));
    }

    pub(super) fn hand_in_accesses(&mut self, tracks: &mut Tracks) {
        let (accesses, is_cut_short) = self.runtime.take_accesses();
        tracks.accesses.extend(accesses);
        tracks.is_cut_short |= is_cut_short;
    }
}

impl Mission {
    /// What a run that began with [`Mission::start_tracked`] has logged, and the values that it has now.
    pub fn take_tracks(&mut self) -> Tracks {
        let machines = (0..=self.others.len()).map(|index| MachineId(index as u16));
        let values =
            machines.filter_map(|id| self.on(id, |machine| machine.runtime.final_values())).flatten().collect();
        Tracks { values, ..self.tracks.take().unwrap_or_default() }
    }

    /// The parts of the schedule that have had no effect, as after an edit that has moved their lines.
    pub fn unused_schedule(&self) -> Vec<(Option<Place>, EcoString)> {
        let unused = self.machines().flat_map(|machine| {
            let cuts = machine.runtime.unused_cuts();
            let cuts = cuts.map(|cut| (Some(cut.place.clone()), "no script came to the schedule's cut".into()));
            let scripts = machine.game.scheduler.missing_scripts();
            cuts.chain(scripts.map(|name| (None, eco_format!("the schedule names {name}, which did not start"))))
        });
        unused.collect()
    }
}
