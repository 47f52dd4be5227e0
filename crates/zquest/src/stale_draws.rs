//! Watches for draws that trail what they follow.
//!
//! Values carry no history, so the link between a read and a draw is inferred. For several frames running, the draw
//! must keep its distance from a coordinate that was read, and the engine must move that coordinate again before the
//! frame is rendered.

use rustc_hash::{FxHashMap, FxHashSet};

use super::world::World;
use tickscope_base::ScriptId;
use tickscope_base::fixed::Fixed;
use tickscope_base::hazard::{Hazard, Sighting};
use tickscope_base::source::Span;

const FRAMES_OF_EVIDENCE: u8 = 3;
/// Reads, and pairs of a read and a draw, that one frame keeps.
const MOST_WATCHED: usize = 256;

/// An object's X or Y.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Coordinate {
    pub object: Fixed,
    pub axis: usize,
}

#[derive(Clone, Copy)]
struct Read {
    script: ScriptId,
    coordinate: Coordinate,
    value: Fixed,
    span: Span,
}

#[derive(Clone, Copy)]
struct Pair {
    read: Read,
    draw: Span,
    drawn_at: Fixed,
}

#[derive(Clone, Default)]
pub struct StaleDraws {
    reads: Vec<Read>,
    pairs: Vec<Pair>,
    /// The pairs that were stale in the last frame, and for how many frames they have been.
    streaks: FxHashMap<(ScriptId, Coordinate, Span), (Pair, u8)>,
    sighted: FxHashSet<Span>,
    /// Those since the frame's record last took them.
    pub sightings: Vec<Sighting>,
}

impl Coordinate {
    pub fn named(object: Option<Fixed>, member: &str) -> Option<Self> {
        Some(Self { object: object?, axis: ["X", "Y"].iter().position(|name| *name == member)? })
    }
}

impl StaleDraws {
    /// Only what is read within a frame can be stale by that frame's end.
    pub fn begin_frame(&mut self) {
        self.reads.clear();
        self.pairs.clear();
    }

    pub fn note_read(&mut self, script: ScriptId, coordinate: Coordinate, value: Fixed, span: Span) {
        self.reads.retain(|read| (read.script, read.coordinate) != (script, coordinate));
        if self.reads.len() < MOST_WATCHED {
            self.reads.push(Read { script, coordinate, value, span });
        }
    }

    /// What a script moves is not the engine's doing.
    pub fn note_write(&mut self, coordinate: Coordinate) {
        self.reads.retain(|read| read.coordinate != coordinate);
        self.pairs.retain(|pair| pair.read.coordinate != coordinate);
    }

    pub fn note_draw(&mut self, script: ScriptId, position: [Fixed; 2], draw: Span) {
        let own = self.reads.iter().filter(|read| read.script == script).take(MOST_WATCHED - self.pairs.len());
        self.pairs.extend(own.map(|&read| Pair { read, draw, drawn_at: position[read.coordinate.axis] }));
    }

    /// Called as the frame is rendered.
    pub fn review(&mut self, world: &World) {
        let earlier = std::mem::take(&mut self.streaks);
        for pair in std::mem::take(&mut self.pairs) {
            let Read { script, coordinate, value, span } = pair.read;
            let Some(now) = world.coordinate(coordinate.object, coordinate.axis).filter(|now| *now != value) else {
                continue;
            };
            let key = (script, coordinate, pair.draw);
            let frames =
                earlier.get(&key).filter(|(last, _)| pair.follows(last)).map_or(1, |(_, n)| n.saturating_add(1));
            self.streaks.entry(key).or_insert((pair, frames));
            if frames >= FRAMES_OF_EVIDENCE && self.sighted.insert(span) {
                let owner = if coordinate.object == World::HERO.0 { "Hero->" } else { "a sprite's " };
                let member = ecow::eco_format!("{owner}{}", ["X", "Y"][coordinate.axis]);
                let hazard = Hazard::StaleDraw { member, read: value.to_f64(), rendered: now.to_f64() };
                self.sightings.push(Sighting { span, hazard });
            }
        }
    }
}

impl Pair {
    /// Whether the draw has moved as the coordinate did, give or take a script's rounding.
    fn follows(&self, last: &Self) -> bool {
        let moved = self.drawn_at.to_f64() - last.drawn_at.to_f64();
        moved != 0.0 && (moved - (self.read.value.to_f64() - last.read.value.to_f64())).abs() < 1.0
    }
}
