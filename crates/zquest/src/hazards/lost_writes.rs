//! Writes and draws that the engine wipes out before it, or any script, has used them.

use ecow::EcoString;

use super::MOST_WATCHED;
use crate::game::Game;
use crate::world::{Cell, Work, World};
use tickscope_base::fixed::Fixed;
use tickscope_base::hazard::{Hazard, Loss};
use tickscope_base::source::Span;
use tickscope_model::scenario::Freeze;
use tickscope_model::trace::zquest::Mode;
use tickscope_zscript::Vm;

const INPUT_POINT: u8 = 2;
const HERO_POINT: u8 = 16;

#[derive(Clone)]
struct Doomed {
    /// Absent for a draw.
    cell: Option<Cell>,
    loss: Loss,
    span: Span,
    frame: u32,
}

#[derive(Clone, Default)]
pub struct LostWrites {
    doomed: Vec<Doomed>,
    /// Whether the queued draws have been rendered, so that any more are too late.
    is_rendered: bool,
}

impl LostWrites {
    pub fn note_read(&mut self, world: &World, cell: Cell) {
        self.doomed.retain(|doomed| doomed.cell.is_none_or(|written| !world.is_same_value(written, cell)));
    }
}

impl Game {
    pub(super) fn note_doomed_write(&mut self, machine: &Vm, cell: Cell, value: Fixed) {
        let is_in_play = self.moment.mode == Mode::Normal && self.freezes.main() == Freeze::None;
        let Some(point) = self.moment.point.filter(|_| is_in_play) else { return };
        let is_after_hero = point > HERO_POINT || (point == HERO_POINT && self.moment.on_timing);
        let loss = if (is_after_hero || point < INPUT_POINT) && self.world.button_of(cell).is_some() {
            Loss::Button
        } else if point < HERO_POINT && self.world.is_pose_of_sword(cell) {
            Loss::Sword
        } else {
            return;
        };
        // A write that changes nothing has nothing to lose.
        if self.world.reread(cell) != Some(if loss == Loss::Button { value.is_true().into() } else { value }) {
            self.doom(machine, Some(cell), loss);
        }
    }

    pub(super) fn note_late_draw(&mut self, machine: &Vm) {
        if self.hazards.lost_writes.is_rendered && self.moment.point.is_some() {
            self.doom(machine, None, Loss::Draw);
        }
    }

    fn doom(&mut self, machine: &Vm, cell: Option<Cell>, loss: Loss) {
        let doomed = &mut self.hazards.lost_writes.doomed;
        if let Some(span) = machine.current_span().filter(|_| doomed.len() < MOST_WATCHED) {
            doomed.push(Doomed { cell, loss, span, frame: self.recorder.frame() });
        }
    }

    /// Settles the writes that this work wipes out, and those that it uses after all.
    pub(super) fn review_writes(&mut self, work: Work) {
        let (watcher, sightings) = (&mut self.hazards.lost_writes, &mut self.hazards.sightings);
        watcher.is_rendered = work == Work::Render || (watcher.is_rendered && work != Work::ClearDraws);
        watcher.doomed.retain(|&Doomed { cell, loss, span, frame }| {
            let (wiper, user) = match loss {
                Loss::Button => (Work::ReadInput, Work::MoveHero),
                Loss::Sword => (Work::MoveHero, Work::Render),
                Loss::Draw => (Work::ClearDraws, Work::Render),
            };
            if work == wiper {
                let member = cell.map_or_else(EcoString::new, |cell| self.world.title_of(cell));
                sightings.add(span, Hazard::LostWrite { loss, member, frame });
            }
            work != wiper && work != user
        });
    }
}
