//! `mission.sqm`: what a mission's author placed in the editor.
//!
//! `read.rs` turns the file into a list of entities, once, with `flat.rs` for the older format. The server then puts
//! them in the world (`place.rs`), and each machine gives them their names and runs their init fields as it starts
//! (`init.rs`).

mod commands;
mod flat;
mod init;
mod place;
mod read;

use std::ops::Range;

use ecow::{EcoString, eco_format};

use crate::respawn::RespawnRules;
use crate::triggers::Trigger;
use crate::world::{Extent, MapMarker, Seat, Side, Waypoint};
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::source::Span;
use tickscope_sqf::{Marker, Value};

pub use commands::COMMANDS;

#[derive(Default)]
pub struct EditorFile {
    /// In the file's order, with each group ahead of its members.
    entities: Vec<Entity>,
    /// Each layer's name, and the entities in it at any depth.
    layers: Vec<(EcoString, Range<usize>)>,
    /// Pairs of entities that are synchronised.
    links: Vec<[usize; 2]>,
    /// A unit, its vehicle and its seat.
    crews: Vec<(usize, usize, Seat)>,
    /// Where each piece of code stands in the file, in that order, and what it is.
    fields: Vec<(Span, EcoString)>,
    /// All the code that was compiled from it.
    code: Vec<Value>,
    /// Whether a playable slot that nobody takes has a unit all the same.
    has_slot_ai: bool,
    pub respawn: RespawnRules,
}

struct Entity {
    kind: Kind,
    class: EcoString,
    /// Of the global that holds it. It may be empty.
    name: EcoString,
    /// East, north, and the height above the ground.
    position: [f64; 3],
    direction: f64,
    /// The entity of its group.
    group: Option<usize>,
    init: Option<Value>,
    /// Each attribute's expression, and code that gives its value.
    attributes: Vec<(Value, Value)>,
}

enum Kind {
    Object { slot: Option<Slot>, damage: f32, is_logic: bool },
    Group(Side),
    Marker(MapMarker),
    Trigger { settings: Box<Trigger>, extent: Extent, is_server_only: bool },
    Waypoint(Waypoint),
}

/// Who may play a unit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    /// The one that the editor marks as the player.
    First,
    Player,
    Headless,
    /// A Zeus or a spectator, which nobody here takes.
    Virtual,
}

impl EditorFile {
    pub fn mark(&self, marker: &mut Marker) {
        marker.mark_all(self.code.iter().copied());
    }

    /// A line number in this file tells a person little, so a diagnostic there also says whose field it is in.
    pub fn name_the_field(&self, diagnostic: &mut Diagnostic) {
        let Some(span) = diagnostic.span else { return };
        let before = self.fields.partition_point(|(field, _)| (field.file, field.start) <= (span.file, span.start));
        if let Some((_, label)) = self.fields[..before].last().filter(|(field, _)| field.file == span.file) {
            diagnostic.message = eco_format!("{}, in {label}", diagnostic.message);
        }
    }

    /// Whether any of its code runs by itself.
    pub fn has_code(&self) -> bool {
        !self.fields.is_empty()
    }
}

impl Slot {
    fn of(class: &str, is_logic: bool, is_first: bool) -> Self {
        match (is_logic, is_first) {
            _ if class.eq_ignore_ascii_case("HeadlessClient_F") => Self::Headless,
            (true, _) => Self::Virtual,
            (_, true) => Self::First,
            _ => Self::Player,
        }
    }
}

impl Entity {
    fn new(kind: Kind, class: EcoString, name: EcoString, position: [f64; 3]) -> Self {
        Self { kind, class, name, position, direction: 0.0, group: None, init: None, attributes: Vec::new() }
    }

    fn label(&self) -> EcoString {
        let [x, y, _] = self.position;
        if self.name.is_empty() { eco_format!("the {} at {x:.0}, {y:.0}", self.class) } else { self.name.clone() }
    }
}
