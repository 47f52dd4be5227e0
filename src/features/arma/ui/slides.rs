//! How the queue's rows slide to their new places. Each moving element costs the browser a layer, so when most rows
//! move alike the whole list slides, and only the others move against it.

use yew::prelude::*;

use super::slots::Seat;
use crate::features::arma::{Item, TurnResult};
use crate::session::protocol::Window;

/// Fewer rows than this are as cheap to slide one by one.
const FEWEST_TOGETHER: usize = 6;

#[derive(Clone, Copy)]
pub struct Slide {
    /// How many rows lower it starts.
    rows: i64,
    /// Flips with each new frame. An animation starts again only when its name changes.
    is_odd: bool,
}

impl Slide {
    pub fn class(self) -> Classes {
        classes!((self.rows != 0).then_some(if self.is_odd { "slides-odd" } else { "slides-even" }))
    }

    pub fn style(self) -> String {
        if self.rows == 0 { String::new() } else { format!("--moved:{}", self.rows) }
    }
}

/// The slide of the whole list, and that of each item within it. `earlier` is the frame shown before.
pub fn slides(items: &Window<Item>, earlier: &[Seat], is_brief: bool, is_odd: bool) -> (Slide, Vec<Slide>) {
    let distance = |(index, item): (u32, &Item)| match item {
        // When a slide would take most of the time that a frame shows, those that had a turn stand still so that they can be read.
        Item::Script(row) if !is_brief || row.outcome == TurnResult::NoTurn => {
            // After the queue has shrunk, a slide from far past its end would leave the row out of sight.
            let seat = earlier.iter().find(|seat| seat.script == row.script);
            seat.map_or(0, |seat| i64::from(seat.index.min(items.total)) - i64::from(index))
        }
        _ => 0,
    };
    let distances: Vec<i64> = (items.first..).zip(&items.items).map(distance).collect();
    let middle = distances.get(distances.len() / 2).copied().unwrap_or(0);
    let alike = distances.iter().filter(|distance| **distance == middle).count();
    let together = if alike >= FEWEST_TOGETHER && 2 * alike > distances.len() { middle } else { 0 };
    let slide = |rows| Slide { rows, is_odd };
    (slide(together), distances.iter().map(|distance| slide(distance - together)).collect())
}
