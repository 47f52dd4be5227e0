//! Lays a graph out in columns from left to right, in whole pixels.
//!
//! A state's column follows from its distance from the first state. Every link has a label in the column beside the
//! state that it leaves, and a longer link keeps a lane free in each column that it passes.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

const STATE_HEIGHT: i32 = 30;
const LABEL_HEIGHT: i32 = 18;
const ROW_GAP: i32 = 12;
const COLUMN_GAP: i32 = 28;
const MARGIN: i32 = 22;
const SWEEPS: usize = 8;

pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub label_width: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rect {
    /// Of its centre.
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

pub struct Layout {
    pub width: i32,
    pub height: i32,
    pub states: Vec<Rect>,
    /// Each edge's label, and its line and arrowhead as an SVG path.
    pub edges: Vec<(Rect, String)>,
}

/// A state, a label or a lane.
#[derive(Clone)]
struct Slot {
    column: usize,
    rect: Rect,
    neighbours: Vec<usize>,
}

pub fn lay_out(state_widths: &[i32], edges: &[Edge], first: usize) -> Layout {
    let slot = |column, width, height| Slot { column, rect: Rect { x: 0, y: 0, width, height }, neighbours: vec![] };
    let ranks = ranks(state_widths.len(), edges, first);
    let mut slots: Vec<_> =
        ranks.iter().zip(state_widths).map(|(rank, width)| slot(2 * rank, *width, STATE_HEIGHT)).collect();
    let mut chains = Vec::new();
    for edge in edges {
        let (from, to) = (slots[edge.from].column, slots[edge.to].column);
        let label = if to < from { from - 1 } else { from + 1 };
        let start = slots.len();
        slots.push(slot(label, edge.label_width, LABEL_HEIGHT));
        if to < from {
            slots.extend((to + 1..label).rev().map(|column| slot(column, 0, 0)));
        } else {
            slots.extend((label + 1..to).map(|column| slot(column, 0, 0)));
        }
        let chain: Vec<_> = [edge.from].into_iter().chain(start..slots.len()).chain([edge.to]).collect();
        for pair in chain.windows(2) {
            slots[pair[0]].neighbours.push(pair[1]);
            slots[pair[1]].neighbours.push(pair[0]);
        }
        chains.push(chain);
    }
    let mut columns = vec![Vec::new(); slots.iter().map(|slot| slot.column + 1).max().unwrap_or(0)];
    slots.iter().enumerate().for_each(|(index, slot)| columns[slot.column].push(index));
    arrange(&mut slots, &mut columns);

    let top = slots.iter().map(|slot| slot.rect.y - slot.rect.height / 2).min().unwrap_or(0) - ROW_GAP;
    let (mut left, mut widths) = (MARGIN, Vec::new());
    for column in &columns {
        let width = column.iter().map(|index| slots[*index].rect.width).max().unwrap_or(0);
        for index in column {
            let rect = &mut slots[*index].rect;
            (rect.x, rect.y) = (left + width / 2, rect.y - top);
        }
        widths.push(width);
        left += width + COLUMN_GAP;
    }
    Layout {
        width: left - COLUMN_GAP + MARGIN,
        height: slots.iter().map(|slot| slot.rect.y + slot.rect.height / 2).max().unwrap_or(0) + ROW_GAP,
        states: slots[..state_widths.len()].iter().map(|slot| slot.rect).collect(),
        edges: chains.iter().map(|chain| (slots[chain[1]].rect, route(&slots, &widths, chain))).collect(),
    }
}

/// Each state's longest distance from a start, leaving out the links that close a loop. Only those then go back.
fn ranks(count: usize, edges: &[Edge], first: usize) -> Vec<usize> {
    let leaving = |state: usize| edges.iter().filter(move |edge| edge.from == state).map(|edge| edge.to);
    let (mut seen, mut finished) = (vec![false; count], Vec::new());
    for root in [first].into_iter().chain(0..count) {
        let mut trail = if seen[root] { vec![] } else { vec![root] };
        while let Some(&state) = trail.last() {
            seen[state] = true;
            match leaving(state).find(|next| !seen[*next]) {
                Some(next) => trail.push(next),
                None => finished.extend(trail.pop()),
            }
        }
    }
    let (mut ranks, mut is_ranked) = (vec![0; count], vec![false; count]);
    for state in finished.into_iter().rev() {
        is_ranked[state] = true;
        for next in leaving(state).filter(|next| !is_ranked[*next]) {
            ranks[next] = ranks[next].max(ranks[state] + 1);
        }
    }
    ranks
}

/// Sweeps to and fro, drawing each slot towards its neighbours, and keeps the order with the fewest crossings.
fn arrange(slots: &mut Vec<Slot>, columns: &mut Vec<Vec<usize>>) {
    let mut best = (usize::MAX, Vec::new(), Vec::new());
    for sweep in 0..SWEEPS {
        for step in 0..columns.len() {
            let (at, behind) = match sweep % 2 {
                0 => (step, step.wrapping_sub(1)),
                _ => (columns.len() - 1 - step, columns.len() - step),
            };
            let mut wanted = pulls(slots, &columns[at], Some(behind));
            wanted.sort_by_key(|(y, _)| *y);
            columns[at] = wanted.iter().map(|(_, index)| *index).collect();
            place(slots, &wanted);
        }
        let crossings = crossings(slots, columns);
        if crossings < best.0 {
            best = (crossings, slots.clone(), columns.clone());
        }
    }
    (_, *slots, *columns) = best;
    for column in (0..SWEEPS).flat_map(|_| columns.iter()) {
        let wanted = pulls(slots, column, None);
        place(slots, &wanted);
    }
}

/// The mean height of each slot's neighbours, in one column or in both.
fn pulls(slots: &[Slot], column: &[usize], side: Option<usize>) -> Vec<(i32, usize)> {
    let pull = |slot: &Slot| {
        let near = slot
            .neighbours
            .iter()
            .map(|index| &slots[*index])
            .filter(|near| side.is_none_or(|side| near.column == side));
        let (sum, count) = near.fold((0, 0), |(sum, count), near| (sum + near.rect.y, count + 1));
        i32::checked_div(sum, count).unwrap_or(slot.rect.y)
    };
    column.iter().map(|index| (pull(&slots[*index]), *index)).collect()
}

/// Puts a column's slots in order, as near as they can be to where they are wanted. Those that collide move as one.
fn place(slots: &mut [Slot], wanted: &[(i32, usize)]) {
    let (mut offsets, mut bottom) = (Vec::new(), 0);
    // Each is a sum of wanted shifts, and a count.
    let mut blocks: Vec<(i32, i32)> = Vec::new();
    for (y, index) in wanted {
        let height = slots[*index].rect.height;
        offsets.push(bottom + height / 2);
        let (mut sum, mut count) = (y - bottom - height / 2, 1);
        while let Some(above) = blocks.pop_if(|above| above.0 / above.1 > sum / count) {
            (sum, count) = (sum + above.0, count + above.1);
        }
        blocks.push((sum, count));
        bottom += height + ROW_GAP;
    }
    let shifts = blocks.iter().flat_map(|(sum, count)| (0..*count).map(move |_| sum / count));
    for (((_, index), offset), shift) in wanted.iter().zip(offsets).zip(shifts) {
        slots[*index].rect.y = offset + shift;
    }
}

fn crossings(slots: &[Slot], columns: &[Vec<usize>]) -> usize {
    let mut count = 0;
    for column in columns {
        let mut lines = Vec::new();
        for slot in column.iter().map(|index| &slots[*index]) {
            let ahead = slot.neighbours.iter().map(|index| &slots[*index]).filter(|next| next.column > slot.column);
            lines.extend(ahead.map(|next| (slot.rect.y, next.rect.y)));
        }
        count += lines.iter().map(|a| lines.iter().filter(|b| a.0 < b.0 && a.1 > b.1).count()).sum::<usize>();
    }
    count
}

/// Lines run straight within a column and curve only between two, so they pass through no box.
fn route(slots: &[Slot], widths: &[i32], chain: &[usize]) -> String {
    let mut path = String::new();
    for (step, pair) in chain.windows(2).enumerate() {
        let (from, to) = (&slots[pair[0]], &slots[pair[1]]);
        let way = if to.column > from.column { 1 } else { -1 };
        // A link from a state to itself joins the same two slots twice.
        let repeat = usize::from(step == 1 && chain[0] == pair[1]);
        let (start, end) = (port(slots, from, pair[1], repeat), port(slots, to, pair[0], repeat));
        let (leave, enter) = (from.rect.x + way * widths[from.column] / 2, to.rect.x - way * widths[to.column] / 2);
        let (x, tip) = (from.rect.x + way * from.rect.width / 2, to.rect.x - way * to.rect.width / 2);
        let is_last = step + 2 == chain.len();
        let enter = enter - way * if is_last { 6 } else { 0 };
        let middle = (leave + enter) / 2;
        write!(path, "M{x} {start}H{leave}C{middle} {start} {middle} {end} {enter} {end}H{tip}").ok();
        if is_last {
            write!(path, "m{} -3l{} 3l{0} 3", -5 * way, 5 * way).ok();
        }
    }
    path
}

/// The height at which the line to `other` meets a slot. Lines on one side are spread in the order of their far ends.
fn port(slots: &[Slot], slot: &Slot, other: usize, repeat: usize) -> i32 {
    let side = slot.neighbours.iter().map(|index| &slots[*index]).filter(|near| near.column == slots[other].column);
    let above = side.clone().filter(|near| near.rect.y < slots[other].rect.y).count() + repeat;
    let count = side.count() as i32;
    let spread = (slot.rect.height - 8).clamp(0, 8 * (count - 1));
    slot.rect.y - spread / 2 + spread * above as i32 / (count - 1).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layout(count: usize, links: &[(usize, usize)]) -> Layout {
        let edges: Vec<_> = links.iter().map(|&(from, to)| Edge { from, to, label_width: 60 }).collect();
        lay_out(&(0..count as i32).map(|state| 50 + state % 4 * 20).collect::<Vec<_>>(), &edges, 0)
    }

    #[test]
    fn a_chain_is_one_straight_line() {
        let Layout { states, edges, .. } = layout(3, &[(0, 1), (1, 2)]);
        let boxes = [states[0], edges[0].0, states[1], edges[1].0, states[2]];
        assert!(boxes.windows(2).all(|pair| pair[0].x < pair[1].x && pair[0].y == pair[1].y), "{boxes:?}");
    }

    #[test]
    fn only_a_link_that_closes_a_loop_goes_back() {
        let states = layout(3, &[(0, 2), (0, 1), (1, 2), (1, 0)]).states;
        assert!(states[0].x < states[1].x && states[1].x < states[2].x);
    }

    #[test]
    fn branches_do_not_cross() {
        let states = layout(5, &[(0, 1), (0, 2), (2, 3), (1, 4)]).states;
        assert_eq!(states[1].y < states[2].y, states[4].y < states[3].y);
    }

    #[test]
    fn no_boxes_overlap_or_leave_the_picture() {
        for count in 1..=40 {
            // Among these are loops, repeated links, links that go back, and states that nothing reaches.
            let links: Vec<_> = (0..2 * count).map(|link| (link * 7 / 3 % count, (link * link + 1) % count)).collect();
            let Layout { width, height, mut states, edges } = layout(count, &links);
            states.extend(edges.iter().map(|(label, _)| label));
            for (index, a) in states.iter().enumerate() {
                assert!((a.width / 2..=width - a.width / 2).contains(&a.x), "{count} states");
                assert!((a.height / 2..=height - a.height / 2).contains(&a.y), "{count} states");
                let is_apart =
                    |b: &Rect| 2 * (a.x - b.x).abs() > a.width + b.width || 2 * (a.y - b.y).abs() > a.height + b.height;
                assert!(states[..index].iter().all(is_apart), "{count} states");
            }
        }
    }
}
