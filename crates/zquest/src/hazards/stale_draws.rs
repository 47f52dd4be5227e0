//! Draws that are made from a value which the engine changes again before the frame is rendered.
//!
//! Values carry no history, so the link between a read and a draw is found by experiment. A read whose value has changed
//! by the rendering is a suspect. A copy of the engine then runs the frame again with that read off by as much as it was
//! stale. If the copy's draws differ, they depend on the read, whatever arithmetic and variables lie between.

use std::mem::take;
use std::ops::Range;

use super::{Access, MOST_WATCHED};
use crate::world::{Cell, World};
use tickscope_base::fixed::Fixed;
use tickscope_base::hazard::Hazard;
use tickscope_base::source::Span;
use tickscope_model::trace::scene::Draw;
use tickscope_zscript::Vm;

/// So that one loop over an array does not crowd out every other read.
const MOST_READS_AT_A_PLACE: usize = 8;
/// The Hero's life and magic are counters too.
const COUNTERS: [&str; 3] = ["HP", "MP", "Counter"];

#[derive(Clone)]
struct Read {
    access: Access,
    span: Span,
    value: Fixed,
    /// The frame's draws that came after it, and before the script read a newer value.
    draws: Range<usize>,
}

#[derive(Clone)]
pub struct Suspect {
    read: Read,
    rendered: Fixed,
}

impl Suspect {
    fn lag(&self) -> i32 {
        self.read.value.0.wrapping_sub(self.rendered.0)
    }

    fn is(&self, access: Access, span: Span) -> bool {
        (self.read.access, self.read.span) == (access, span)
    }

    pub fn span(&self) -> Span {
        self.read.span
    }

    /// Whether the altered read changed a draw that relies on it, and nothing that is not merely its follower.
    pub fn is_proven(&self, real: &Conduct, altered: &Conduct) -> bool {
        // An enemy that steers by the Hero's position is then drawn elsewhere, but it is drawn where it truly is.
        let follows = |(real, altered): (&Fixed, &Fixed)| [0, self.lag()].contains(&altered.0.wrapping_sub(real.0));
        let mut draws = real.draws.iter().zip(&altered.draws).take(self.read.draws.end).skip(self.read.draws.start);
        (real.draws.len(), real.effects.len()) == (altered.draws.len(), altered.effects.len())
            && real.effects.iter().zip(&altered.effects).all(follows)
            && draws.any(|(real, altered)| real != altered)
    }

    pub fn hazard(&self, world: &World, frame: u32) -> Hazard {
        let (read, rendered) = (self.read.value.to_f64(), self.rendered.to_f64());
        Hazard::StaleDraw { member: world.title_of(self.read.access.cell), read, rendered, frame }
    }
}

/// What scripts did in a frame.
#[derive(Clone, Default)]
pub struct Conduct {
    /// With their arguments, since a tile's number leaves no mark in our picture of it.
    draws: Vec<(Draw, Vec<Fixed>)>,
    /// Every other value that they gave to the engine.
    effects: Vec<Fixed>,
}

#[derive(Clone, Default)]
pub struct StaleDraws {
    /// Reads are followed only while they can be tried, so that other runs pay nothing.
    is_watching: bool,
    reads: Vec<Read>,
    draws: usize,
    suspects: Vec<Suspect>,
    /// In a copy, the read that is altered.
    on_trial: Option<Suspect>,
    /// Kept only in a copy.
    conduct: Option<Conduct>,
}

impl StaleDraws {
    pub(super) fn begin_frame(&mut self, is_watching: bool) {
        self.reads.clear();
        (self.is_watching, self.draws) = (is_watching, 0);
    }

    pub(super) fn take_suspects(&mut self) -> Vec<Suspect> {
        take(&mut self.suspects)
    }

    /// With no suspect, the copy does what the original did.
    pub(super) fn begin_trial(&mut self, on_trial: Option<Suspect>) {
        self.begin_frame(true);
        (self.on_trial, self.conduct) = (on_trial, Some(Conduct::default()));
    }

    pub(super) fn end_trial(&mut self) -> Conduct {
        self.conduct.take().unwrap_or_default()
    }

    pub(super) fn note_read(&mut self, world: &World, machine: &Vm, access: Access, value: Fixed) -> Fixed {
        if !self.is_watching || world.reread(access.cell).is_none() {
            return value;
        }
        let Some(span) = machine.current_span() else { return value };
        let (mut is_known, mut at_place) = (false, 0);
        for read in self.reads.iter_mut().filter(|read| read.access.script == access.script) {
            at_place += usize::from(read.span == span);
            if read.access == access && read.value != value {
                read.draws.end = read.draws.end.min(self.draws);
            }
            is_known |= (read.access, read.span, read.value) == (access, span, value);
        }
        if !is_known && at_place < MOST_READS_AT_A_PLACE && self.reads.len() < MOST_WATCHED {
            self.reads.push(Read { access, span, value, draws: self.draws..usize::MAX });
        }
        let suspect = self.on_trial.as_ref().filter(|suspect| suspect.is(access, span));
        Fixed(value.0.wrapping_add(suspect.map_or(0, Suspect::lag)))
    }

    /// What a script changes is not the engine's doing.
    pub(super) fn note_write(&mut self, world: &World, cell: Cell, value: Fixed) {
        self.conduct.iter_mut().for_each(|conduct| conduct.effects.push(value));
        let is_counter = |cell: Cell| COUNTERS.contains(&world.word(cell.name));
        self.reads.retain(|read| read.access.cell != cell && !(is_counter(cell) && is_counter(read.access.cell)));
    }

    pub(super) fn note_call(&mut self, world: &World, cell: Cell, arguments: &[Fixed]) {
        self.conduct.iter_mut().for_each(|conduct| conduct.effects.extend(arguments));
        if world.word(cell.name).starts_with("Move") {
            self.reads.retain(|read| read.access.cell.object != cell.object);
        }
    }

    pub(super) fn note_draw(&mut self, world: &World, arguments: &[Fixed]) {
        self.draws += 1;
        if let Some((conduct, draw)) = self.conduct.as_mut().zip(world.last_draw()) {
            conduct.draws.push((draw.clone(), arguments.to_vec()));
        }
    }

    /// Called as the frame is rendered.
    pub(super) fn find_suspects(&mut self, world: &World) {
        for read in &mut self.reads {
            read.draws.end = read.draws.end.min(self.draws);
            if !read.draws.is_empty()
                && let Some(rendered) = world.reread(read.access.cell).filter(|rendered| *rendered != read.value)
            {
                self.suspects.push(Suspect { read: read.clone(), rendered });
            }
        }
    }
}
