//! The terrain as filled contours, which stay sharp at any zoom. Its pictures are in metres east and south.

use std::fmt::Write;

use super::camera::{Point, between};
use super::contour::outlines;
use crate::picture::{Area, Figure, Mark, Pen, Picture};
use tickscope_arma::Terrain;
use tickscope_model::scenario::{MAP_SIZE, TerrainKind};

/// Metres between samples.
const STEP: f32 = 8.0;
const SIDE: usize = (MAP_SIZE as f32 / STEP) as usize + 1;
/// Path data is in whole numbers of this part of a step, which are quicker to write and to read than fractions.
const FINENESS: f32 = 64.0;
/// Strides along an outline. What placement depends on keeps every point, and mere shading one in three.
const EXACT: usize = 1;
const ROUGH: usize = 3;

pub struct Ground {
    pub terrain: Terrain,
    slopes: Vec<f32>,
    relief: Picture,
}

impl Ground {
    pub fn survey(kind: TerrainKind, seed: u64) -> Self {
        let terrain = Terrain::new(kind, seed);
        let beyond = if terrain.is_water([0.0; 2]) { "--map-sea" } else { "--map-land" };
        let mut relief = vec![Mark::filled(Figure::Box(Area::default().padded(1e6)), beyond)];
        if kind != TerrainKind::Island {
            return Self { terrain, slopes: Vec::new(), relief };
        }
        let place = |node: usize| [node % SIDE, node / SIDE].map(|index| index as f64 * f64::from(STEP));
        let heights: Vec<f32> = (0..SIDE * SIDE).map(|node| terrain.relief(place(node)) as f32).collect();
        let (mut slopes, mut light) = (vec![0.0; heights.len()], vec![0.0; heights.len()]);
        for node in (SIDE..heights.len() - SIDE).filter(|&node| heights[node] > 0.0) {
            slopes[node] = terrain.slope_degrees(place(node)) as f32;
            // The sun is in the north-west. Shading eases off towards the shore, so that none spills on the sea.
            let rise = heights[node + 1] - heights[node - 1] + heights[node - SIDE] - heights[node + SIDE];
            light[node] = rise / (2.0 * STEP) * (heights[node] / 8.0).min(1.0);
        }
        let shade: Vec<f32> = light.iter().map(|light| -light).collect();
        let mut layer = |figure, color, opacity, pen| relief.push(Mark { figure, color, opacity, pen });
        for depth in [9.0, 5.0, 2.0] {
            layer(region(&heights, -depth, ROUGH), "--map-shallows", 0.3, Pen::Fill);
        }
        layer(region(&heights, 0.0, EXACT), "--map-shore", 1.0, Pen::Fill);
        layer(region(&heights, 1.5, EXACT), "--map-land", 1.0, Pen::Fill);
        for band in 1..=10 {
            layer(region(&light, band as f32 * 0.07, ROUGH), "--map-light", 0.06, Pen::Fill);
            layer(region(&shade, band as f32 * 0.07, ROUGH), "--map-shade", 0.025, Pen::Fill);
        }
        for band in 1..=10 {
            layer(region(&heights, band as f32 * 15.0, ROUGH), "--muted", 0.16, Pen::Line(0.6 * FINENESS / STEP));
        }
        Self { terrain, slopes, relief }
    }

    /// With the land that is steeper than `max_slope` degrees tinted.
    pub fn picture(&self, max_slope: Option<f32>) -> Picture {
        let mut picture = self.relief.clone();
        if let Some(level) = max_slope.filter(|_| !self.slopes.is_empty()) {
            picture.push(Mark { opacity: 0.17, ..Mark::filled(region(&self.slopes, level, EXACT), "--map-slope") });
        }
        picture
    }
}

/// Where the values are above a level, with the corners rounded off.
fn region(values: &[f32], level: f32, stride: usize) -> Figure {
    let mut data = String::new();
    let whole = |point: Point| point.map(|steps| (steps * FINENESS) as i32);
    for points in outlines(values, SIDE, level) {
        let points: Vec<_> = points.into_iter().step_by(stride).collect();
        let [x, y] = whole(between(points[points.len() - 1], points[0], 0.5));
        write!(data, "M{x} {y}").ok();
        for (index, &corner) in points.iter().enumerate() {
            let ([a, b], [x, y]) = (whole(corner), whole(between(corner, points[(index + 1) % points.len()], 0.5)));
            write!(data, "Q{a} {b} {x} {y}").ok();
        }
    }
    Figure::Path(data.into(), [STEP / FINENESS, 0.0, 0.0, -STEP / FINENESS, 0.0, 0.0])
}
