//! Outlines of where a grid of values passes a level, by marching squares.

use super::camera::{Point, between};

/// Closed loops around the values above `level` in a square grid, in columns and rows. The grid's rim counts as
/// below, and a hole winds against the loop around it.
pub fn outlines(values: &[f32], side: usize, level: f32) -> Vec<Vec<Point>> {
    let mut is_above = vec![false; values.len()];
    for row in 1..side - 1 {
        for node in row * side + 1..(row + 1) * side - 1 {
            is_above[node] = values[node] > level;
        }
    }
    // Edge `2 * node` leads to the next column, and `2 * node + 1` to the next row.
    let mut next = vec![None; 2 * values.len()];
    for node in 0..values.len() - side - 1 {
        let corners = [is_above[node], is_above[node + 1], is_above[node + side + 1], is_above[node + side]];
        if corners == [corners[0]; 4] {
            continue;
        }
        let edges = [2 * node, 2 * node + 3, 2 * (node + side), 2 * node + 1];
        for exit in (0..4).filter(|&edge| corners[edge] && !corners[(edge + 1) % 4]) {
            let entry = (exit + 1..exit + 4).find(|edge| corners[(edge + 1) % 4]);
            next[edges[exit]] = entry.map(|edge| edges[edge % 4] as u32);
        }
    }
    let crossing = |edge: usize| {
        let (from, to) = (edge / 2, edge / 2 + [1, side][edge % 2]);
        let share = ((level - values[from]) / (values[to] - values[from])).clamp(0.0, 1.0);
        let place = |node: usize| [(node % side) as f32, (node / side) as f32];
        between(place(from), place(to), share)
    };
    let mut loops = Vec::new();
    for start in 0..next.len() {
        let (mut edge, mut points) = (start, Vec::new());
        while let Some(following) = next[edge].take() {
            points.push(crossing(edge));
            edge = following as usize;
        }
        if !points.is_empty() {
            loops.push(points);
        }
    }
    loops
}
