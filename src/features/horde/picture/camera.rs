//! Which part of the world the map shows. The world is in metres east and north, the screen in pixels right and down.

use crate::picture::Area;
use tickscope_model::scenario::{HordeOption, MAP_SIZE};
use tickscope_model::trace::horde::HordeFrame;

pub type Point = [f32; 2];

const SIDE: f32 = MAP_SIZE as f32;
const SCALES: (f32, f32) = (0.04, 24.0);
/// A fit's edges fall on multiples of this many metres, so that it holds still while things move a little.
const FIT_GRID: f32 = 25.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub center: Point,
    /// Pixels to the metre.
    pub scale: f32,
    pub size: Point,
}

impl Camera {
    /// Shows every player and every controller's disc. Without a controller it shows the flights instead.
    pub fn fitting(frame: &HordeFrame, size: Point) -> Self {
        let (mut least, mut most) = ([f32::MAX; 2], [f32::MIN; 2]);
        let mut include = |point: Point, reach: f32| {
            least = [0, 1].map(|axis| least[axis].min(point[axis] - reach));
            most = [0, 1].map(|axis| most[axis].max(point[axis] + reach));
        };
        let room = if frame.controllers.is_empty() { 200.0 } else { FIT_GRID };
        frame.players.iter().for_each(|player| include(player.position, room));
        frame.controllers.iter().for_each(|each| include(each.center, each.options[HordeOption::Radius] as f32));
        if frame.controllers.is_empty() {
            frame.trails.iter().for_each(|trail| include(trail.flight.to, FIT_GRID));
        }
        if least[0] > most[0] {
            (least, most) = ([0.0; 2], [SIDE; 2]);
        }
        let least = least.map(|edge| (edge / FIT_GRID).floor() * FIT_GRID);
        let most = most.map(|edge| (edge / FIT_GRID).ceil() * FIT_GRID);
        let [across, down] = [0, 1].map(|axis| 0.88 * size[axis] / (most[axis] - least[axis]));
        Self { center: between(least, most, 0.5), scale: across.min(down).max(SCALES.0).min(SCALES.1), size }
    }

    pub fn to_screen(self, [east, north]: Point) -> Point {
        let [x, y] = self.center;
        [self.size[0] / 2.0 + (east - x) * self.scale, self.size[1] / 2.0 - (north - y) * self.scale]
    }

    pub fn to_world(self, [right, down]: Point) -> Point {
        let [x, y] = self.center;
        [x + (right - self.size[0] / 2.0) / self.scale, y - (down - self.size[1] / 2.0) / self.scale]
    }

    /// Whether a pixel is on screen, or within `margin` of it.
    pub fn shows(self, pixel: Point, margin: f32) -> bool {
        (0..2).all(|axis| (-margin..=self.size[axis] + margin).contains(&pixel[axis]))
    }

    /// Zooms by `factor`, and puts what was under the pixel `from` under `to`. The map cannot be lost from sight.
    pub fn moved(self, from: Point, to: Point, factor: f32) -> Self {
        let zoomed = Self { scale: (self.scale * factor).clamp(SCALES.0, SCALES.1), ..self };
        let (held, under) = (self.to_world(from), zoomed.to_world(to));
        let center = [0, 1].map(|axis| {
            let was = self.center[axis];
            (was + held[axis] - under[axis]).max(was.min(0.0)).min(was.max(SIDE))
        });
        Self { center, ..zoomed }
    }

    /// Pans just far enough to bring a place well into view.
    pub fn revealing(self, place: Point) -> Self {
        let center = [0, 1].map(|axis| {
            let reach = 0.45 * self.size[axis] / self.scale;
            self.center[axis].max(place[axis] - reach).min(place[axis] + reach)
        });
        Self { center, ..self }
    }

    /// What it shows of a picture in metres east and south.
    pub fn area(self) -> Area {
        let [west, north] = self.to_world([0.0; 2]);
        Area { corner: [west, -north], size: self.size.map(|length| length / self.scale) }
    }

    /// The longest round number of metres that takes at most 100 pixels.
    pub fn scale_bar(self) -> u32 {
        let lengths = [2000, 1000, 500, 200, 100, 50, 20, 10, 5, 2];
        lengths.into_iter().find(|metres| *metres as f32 * self.scale <= 100.0).unwrap_or(1)
    }
}

pub fn between(from: Point, to: Point, share: f32) -> Point {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

pub fn distance(from: Point, to: Point) -> f32 {
    let [x, y] = [to[0] - from[0], to[1] - from[1]];
    (x * x + y * y).sqrt()
}

/// The nearest whole metre that is on the map.
pub fn on_map(place: Point) -> Point {
    place.map(|metres| metres.round().clamp(0.0, SIDE))
}
