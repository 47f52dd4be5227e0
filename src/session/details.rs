//! The probed frames that the stage needs beside the server's: those of the machines that are being looked at.

use super::protocol::Viewport;
use super::run::Run;
use tickscope_model::trace::FrameDetail;
use tickscope_model::trace::arma::ArmaFrame;
use tickscope_model::trace::network::{MachineId, Message, NetworkRecord};

#[derive(Default)]
pub struct Details {
    chosen: MachineId,
    beside: Option<MachineId>,
    /// For each of those two, its frames in the latest probed step that had any.
    frames: Vec<(MachineId, u32, FrameDetail)>,
    /// As the latest probed step ended.
    pub in_flight: Vec<Message>,
}

impl Details {
    pub fn look_at(&mut self, viewport: &Viewport) {
        (self.chosen, self.beside) = (viewport.machine, viewport.beside);
        self.frames.retain(|(machine, ..)| *machine == viewport.machine || Some(*machine) == viewport.beside);
    }

    pub fn forget(&mut self) {
        self.frames.clear();
    }

    /// Takes what it needs from a probed step.
    pub fn keep(&mut self, network: Option<&mut NetworkRecord>) {
        let Some(network) = network else { return self.in_flight.clear() };
        self.in_flight = std::mem::take(&mut network.in_flight);
        self.frames.retain(|(machine, ..)| network.frames.iter().all(|ran| ran.machine != *machine));
        for ran in &mut network.frames {
            if self.others().any(|machine| machine == ran.machine) {
                let detail = ran.record.detail.take().unwrap_or_else(|| FrameDetail::Arma(ArmaFrame::default()));
                self.frames.push((ran.machine, ran.record.summary.number, detail));
            }
        }
    }

    fn others(&self) -> impl Iterator<Item = MachineId> + use<> {
        [self.chosen].into_iter().chain(self.beside).filter(|machine| *machine != MachineId::SERVER)
    }
}

impl Run {
    /// The chosen machine. The server stands in for one that has yet to join, or has left.
    pub fn shown(&self, step: u32) -> MachineId {
        self.scene(self.details.chosen, step).map_or(MachineId::SERVER, |scene| scene.machine)
    }

    /// The detail of a frame at the playhead, on the server or on a machine that is being looked at.
    pub fn detail_on(&self, machine: MachineId, frame: u32) -> Option<&FrameDetail> {
        if machine == MachineId::SERVER {
            return self.detail_of(frame);
        }
        self.details.frames.iter().find(|kept| (kept.0, kept.1) == (machine, frame)).map(|(.., detail)| detail)
    }

    /// Whether the simulation stands at `step`, with all that the stage needs.
    pub fn is_ready(&self, step: u32) -> bool {
        self.detail_of(step).is_some() && self.unprobed_step(step).is_none()
    }

    /// The first step that must be replayed for what the other machines show at `goal`.
    pub(super) fn unprobed_step(&self, goal: u32) -> Option<u32> {
        let scenes = self.details.others().filter(|_| goal <= self.frontier()).filter_map(|it| self.scene(it, goal));
        let lacking = scenes.filter(|scene| self.detail_on(scene.machine, scene.frame).is_none());
        lacking.map(|scene| self.trace.step_of(scene.machine, scene.frame)).min()
    }

    /// How many steps before a new one the latest frames of the other machines are likely to have begun. Probing
    /// those on the way saves a replay at every paint.
    pub(super) fn likely_lag(&self) -> u32 {
        let length = |machine| Some(self.scene(machine, self.frontier())?.summary().length);
        let longest = self.details.others().filter_map(length).max().unwrap_or(0);
        longest.div_ceil(length(MachineId::SERVER).unwrap_or(1).max(1)) as u32
    }
}
