//! Which element shows which script. Making a row costs several times as much as refilling one, and in a long queue
//! every row in sight changes with each frame.

use crate::features::arma::Item;
use crate::session::protocol::Window;
use tickscope_base::ScriptId;

/// A script in sight.
#[derive(Clone, Copy)]
pub struct Seat {
    pub script: ScriptId,
    /// Among the queue's items.
    pub index: u32,
    /// The key of its element.
    pub slot: u32,
}

/// A script that stays in sight keeps its element, and so the focus. Newcomers take the others in their old order.
pub fn seat(items: &Window<Item>, before: &[Seat]) -> Vec<Seat> {
    const NONE: u32 = u32::MAX;
    let (mut seats, mut spare) = (Vec::new(), before.to_vec());
    for (index, item) in (items.first..).zip(&items.items) {
        if let Item::Script(row) = item {
            let own = spare.iter().position(|seat| seat.script == row.script);
            seats.push(Seat { script: row.script, index, slot: own.map_or(NONE, |own| spare.remove(own).slot) });
        }
    }
    let unused = before.iter().map(|seat| seat.slot + 1).max().unwrap_or(0);
    let free = spare.iter().map(|seat| seat.slot).chain(unused..);
    seats.iter_mut().filter(|seat| seat.slot == NONE).zip(free).for_each(|(seat, slot)| seat.slot = slot);
    seats
}
