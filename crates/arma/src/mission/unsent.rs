//! Finds the variables that a machine has used without having them, while another machine has them.

use ecow::EcoString;

use super::Mission;
use crate::machine::Machine;
use crate::network::Payload;
use tickscope_base::clock::Nanos;
use tickscope_base::source::Span;
use tickscope_model::trace::network::{MachineId, Miss, NetworkFaultKind};
use tickscope_sqf::Value;

/// More misses than this are a mission that has failed to start, and the first ones say why.
const MOST_SUSPECTS: usize = 512;
/// Old suspects are looked at again this many frames apart, which keeps their cost small beside a frame's.
const REVIEW_FRAMES: u32 = 25;

#[derive(Clone, Default)]
pub(super) struct Suspects(Vec<Suspect>);

/// A read that found nothing. It is cleared when the machine has a value after all, since that read was only early.
#[derive(Clone)]
struct Suspect {
    machine: MachineId,
    frame: u32,
    span: Span,
    owner: Value,
    name: EcoString,
    /// The fault that it has been reported as.
    fault: Option<u32>,
}

impl Machine {
    /// After a turn that began at `start`: records the reads in it that found nothing.
    #[inline]
    pub(crate) fn note_misses(&mut self, start: Nanos) {
        for (read, spent) in self.runtime.take_missed_reads() {
            let (game, variable) = (&mut self.game, self.runtime.name_of(read.symbol).clone());
            let (machine, script, frame) = (game.role.id, game.running.id, game.clock.frame);
            let at = (start + spent).min(game.clock.moment());
            game.network.record.misses.push(Miss { machine, script, span: read.span, frame, at, variable });
            self.missed_reads.push(read);
        }
    }
}

impl Mission {
    /// After each step.
    pub(super) fn review_suspects(&mut self) {
        let mut suspects = std::mem::take(&mut self.suspects.0);
        let known = suspects.len();
        for machine in [&mut self.server].into_iter().chain(self.others.iter_mut().flatten()) {
            for read in std::mem::take(&mut machine.missed_reads) {
                let (id, frame) = (machine.game.role.id, machine.game.clock.frame);
                if suspects.len() < MOST_SUSPECTS && !suspects.iter().any(|it| (it.machine, it.span) == (id, read.span))
                {
                    let name = machine.runtime.name_of(read.symbol).clone();
                    suspects.push(Suspect {
                        machine: id,
                        frame,
                        span: read.span,
                        owner: read.owner,
                        name,
                        fault: None,
                    });
                }
            }
        }
        if !suspects.is_empty() && !self.others.is_empty() {
            let is_due = self.frame().is_multiple_of(REVIEW_FRAMES) || self.is_idle();
            let mut index = 0;
            suspects.retain_mut(|suspect| {
                index += 1;
                (index <= known && !is_due) || self.review(suspect)
            });
        }
        self.suspects.0 = suspects;
    }

    /// Says whether it is still a suspect.
    fn review(&mut self, suspect: &mut Suspect) -> bool {
        let has_it = |machine: &Machine| machine.runtime.has_variable(suspect.owner, &suspect.name);
        let reader = self.machines().find(|machine| machine.game.role.id == suspect.machine);
        let Some(is_supplied) = reader.map(has_it) else { return false };
        if is_supplied {
            self.server.game.network.record.withdrawn.extend(suspect.fault);
            return false;
        }
        let holder = self.machines().find(|machine| has_it(machine)).map(|machine| machine.game.role.id);
        if let Some(holder) = holder.filter(|_| suspect.fault.is_none())
            && !self.is_on_its_way(suspect)
        {
            let kind = NetworkFaultKind::Unsent { variable: suspect.name.clone(), holder };
            suspect.fault = Some(self.server.game.network.report(suspect.machine, suspect.frame, suspect.span, kind));
        }
        true
    }

    fn is_on_its_way(&self, suspect: &Suspect) -> bool {
        let game = &self.server.game;
        game.network.packets().any(|(_, packet)| match &packet.letter.payload {
            Payload::Variable { owner, name, .. } => {
                *owner == suspect.owner
                    && name.eq_ignore_ascii_case(&suspect.name)
                    && packet.letter.targets.include(game.network.role(suspect.machine), &game.world)
            }
            _ => false,
        })
    }
}
