//! Which element shows which line of the queue. Making a row costs several times as much as refilling one.

use crate::session::arma::{Item, Section};
use crate::session::protocol::{Family, Window};
use crate::trace::ScriptId;

/// What a line is about, whatever it says.
#[derive(Clone, Copy, PartialEq)]
pub enum Occupant {
    Heading(Section),
    OutOfBudget,
    Family(Family),
    Script(ScriptId),
}

impl Occupant {
    pub fn of(item: &Item) -> Self {
        match item {
            Item::Heading(section) => Self::Heading(*section),
            Item::OutOfBudget(_) => Self::OutOfBudget,
            Item::Family(row) => Self::Family(row.family),
            Item::Script(row) => Self::Script(row.script),
        }
    }
}

/// A line in sight.
#[derive(Clone, Copy)]
pub struct Seat {
    pub occupant: Occupant,
    /// Among the queue's items.
    pub index: u32,
    /// The key of its element.
    pub slot: u32,
}

/// A line that stays in sight keeps its element, and so the focus. Newcomers take the others in their old order.
pub fn seat(items: &Window<Item>, before: &[Seat]) -> Vec<Seat> {
    const NONE: u32 = u32::MAX;
    let (mut seats, mut spare) = (Vec::new(), before.to_vec());
    for (index, item) in (items.first..).zip(&items.items) {
        let occupant = Occupant::of(item);
        let own = spare.iter().position(|seat| seat.occupant == occupant);
        seats.push(Seat { occupant, index, slot: own.map_or(NONE, |own| spare.remove(own).slot) });
    }
    let unused = before.iter().map(|seat| seat.slot + 1).max().unwrap_or(0);
    let free = spare.iter().map(|seat| seat.slot).chain(unused..);
    seats.iter_mut().filter(|seat| seat.slot == NONE).zip(free).for_each(|(seat, slot)| seat.slot = slot);
    seats
}
