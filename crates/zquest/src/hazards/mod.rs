//! Timing faults that scripts make in the frame. The host tells each watcher what scripts read and write.

mod cleared_reads;
mod early_counts;
mod lost_writes;
mod stale_draws;
pub mod trials;

use std::mem::{Discriminant, discriminant, take};

use rustc_hash::FxHashSet;

use super::game::Game;
use super::world::{Cell, Work, is_draw};
use tickscope_base::ScriptId;
use tickscope_base::fixed::Fixed;
use tickscope_base::hazard::{Hazard, Sighting};
use tickscope_base::source::Span;
use tickscope_zscript::{Program, Vm};

/// How many reads or writes a watcher follows at once.
const MOST_WATCHED: usize = 256;

#[derive(Clone, Default)]
pub struct Hazards {
    /// Whether the program names a drawing function.
    may_draw: bool,
    pub stale_draws: stale_draws::StaleDraws,
    pub early_counts: early_counts::EarlyCounts,
    cleared_reads: cleared_reads::ClearedReads,
    lost_writes: lost_writes::LostWrites,
    pub sightings: Sightings,
}

impl Hazards {
    pub fn new(program: &Program) -> Self {
        Self { may_draw: program.names.iter().any(|name| is_draw(name)), ..Self::default() }
    }
}

/// One script's use of an engine value.
#[derive(Clone, Copy, PartialEq)]
pub struct Access {
    pub script: ScriptId,
    pub cell: Cell,
}

#[derive(Clone, Default)]
pub struct Sightings {
    sighted: FxHashSet<(Span, Discriminant<Hazard>)>,
    /// Those since the frame's record last took them.
    fresh: Vec<Sighting>,
}

impl Sightings {
    /// Only the first of a kind at a place is kept.
    pub fn add(&mut self, span: Span, hazard: Hazard) {
        if self.sighted.insert((span, discriminant(&hazard))) {
            self.fresh.push(Sighting { span, hazard });
        }
    }
}

impl Game {
    /// Gives the value that the script gets, which only a trial of a stale draw alters.
    pub fn note_read(&mut self, machine: &Vm, access: Access, value: Fixed) -> Fixed {
        self.hazards.lost_writes.note_read(&self.world, access.cell);
        match self.world.word(access.cell.name) {
            "HitBy" => self.note_hit_read(machine, access, value),
            "EventData" => self.note_event_data_read(machine, access),
            "NumNPCs" | "NPCs" => self.note_enemy_count(machine, access.script),
            _ => {}
        }
        self.hazards.stale_draws.note_read(&self.world, machine, access, value)
    }

    /// Called before the write.
    pub fn note_write(&mut self, machine: &Vm, cell: Cell, value: Fixed) {
        self.note_doomed_write(machine, cell, value);
        self.hazards.stale_draws.note_write(&self.world, cell, value);
    }

    /// Called after a function of the world. `draws` is how many were queued before it.
    pub fn note_call(
        &mut self,
        machine: &Vm,
        access: Access,
        arguments: &[Fixed],
        draws: usize,
        value: Fixed,
    ) -> Fixed {
        if self.world.draw_count() > draws {
            self.note_late_draw(machine);
            self.hazards.stale_draws.note_draw(&self.world, arguments);
        } else if arguments.is_empty() {
            // A getter such as `NumNPCs()` is a read.
            return self.note_read(machine, access, value);
        } else {
            if self.world.word(access.cell.name) == "LoadNPC" {
                self.note_enemy_count(machine, access.script);
            }
            self.hazards.stale_draws.note_call(&self.world, access.cell, arguments);
        }
        value
    }

    /// Called before the work.
    pub fn note_work(&mut self, work: Work) {
        self.review_writes(work);
        match work {
            Work::ClearHitBy => self.hazards.cleared_reads.note_clearing(&self.world),
            Work::Render => self.hazards.stale_draws.find_suspects(&self.world),
            _ => {}
        }
    }

    /// Called as a frame ends.
    pub fn take_sightings(&mut self) -> Vec<Sighting> {
        self.review_enemy_counts();
        self.hazards.cleared_reads.end_frame();
        take(&mut self.hazards.sightings.fresh)
    }
}
