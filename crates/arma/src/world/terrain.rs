//! The ground. An island is a formula of the seed, so there is no grid to build or to copy.

use std::f64::consts::TAU;

use super::geometry::{Point, distance, level, raised};
use tickscope_base::random::Random;
use tickscope_model::scenario::{MAP_SIZE, TerrainKind};

const TERRAIN_STREAM: u64 = 20;
/// The height of the level ground in the middle of an island.
const CLEARING_HEIGHT: f64 = 8.0;
const GREATEST_DEPTH: f64 = 40.0;
const TOWNS: u32 = 12;
/// The game's maps are multiples of this many metres across.
const MAP_STEP: f64 = 1024.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terrain {
    kind: TerrainKind,
    /// The side of the map, in metres.
    pub size: f64,
    salt: u32,
    /// The unit vector from the middle towards the inlet.
    axis: [f64; 2],
}

impl Default for Terrain {
    fn default() -> Self {
        Self::new(TerrainKind::Flat, 0)
    }
}

impl Terrain {
    pub fn new(kind: TerrainKind, seed: u64) -> Self {
        let mut random = Random::new(seed, TERRAIN_STREAM);
        let angle = f64::from(random.unit()) * TAU;
        Self { kind, size: MAP_SIZE, salt: random.below(1 << 30) as u32, axis: [libm::cos(angle), libm::sin(angle)] }
    }

    /// Flat land that reaches past all these places.
    pub fn widened(self, places: impl Iterator<Item = Point>) -> Self {
        let farthest = places.flat_map(|[x, y, _]| [x, y]).filter(|it| it.is_finite()).fold(MAP_SIZE, f64::max);
        Self { kind: TerrainKind::Flat, size: libm::ceil(farthest / MAP_STEP) * MAP_STEP, ..self }
    }

    /// Where the seed puts towns. All are on dry land.
    pub fn towns(&self) -> impl Iterator<Item = Point> {
        let mut random = Random::new(self.salt.into(), TERRAIN_STREAM);
        let mut part = move || libm::round(self.size * (0.1 + 0.8 * f64::from(random.unit())));
        (0..4 * TOWNS).map(move |_| [part(), part(), 0.0]).filter(|at| !self.is_water(level(*at))).take(TOWNS as usize)
    }

    /// The height as scripts see it: the sea bed is at 0. It comes in steps that a script's numbers hold exactly.
    pub fn height(&self, at: [f64; 2]) -> f64 {
        self.dry_height(at).unwrap_or(0.0)
    }

    /// `None` in the water.
    pub fn dry_height(&self, at: [f64; 2]) -> Option<f64> {
        let relief = self.relief(at);
        (relief >= 0.0).then(|| f64::from((relief * 1024.0) as u32) / 1024.0)
    }

    pub fn is_water(&self, at: [f64; 2]) -> bool {
        self.relief(at) < 0.0
    }

    pub fn slope_degrees(&self, at: [f64; 2]) -> f64 {
        libm::acos(self.normal(at)[2].min(1.0)).to_degrees()
    }

    pub fn normal(&self, [x, y]: [f64; 2]) -> Point {
        let fall = |dx: f64, dy: f64| self.height([x - dx, y - dy]) - self.height([x + dx, y + dy]);
        let normal = [fall(0.5, 0.0), fall(0.0, 0.5), 1.0];
        normal.map(|part| part / distance(normal, [0.0; 3]))
    }

    /// The height to draw, which is negative under the sea.
    pub fn relief(&self, [x, y]: [f64; 2]) -> f64 {
        match self.kind {
            TerrainKind::Flat => 0.0,
            TerrainKind::Water => -GREATEST_DEPTH,
            TerrainKind::Island => self.island(x - MAP_SIZE / 2.0, y - MAP_SIZE / 2.0),
        }
    }

    /// Of the ground or the water under a point.
    pub fn surface(&self, [x, y, _]: Point) -> f64 {
        self.height([x, y])
    }

    /// From AGL to ASL.
    pub fn above_surface(&self, at: Point) -> Point {
        raised(at, self.surface(at))
    }

    /// From ASL to AGL.
    pub fn over_surface(&self, at: Point) -> Point {
        raised(at, -self.surface(at))
    }

    /// A dome with a ragged coast. An inlet and a ridge reach to either side of the clearing in its middle.
    fn island(&self, east: f64, north: f64) -> f64 {
        let from_middle = (east * east + north * north).sqrt();
        if from_middle <= 62.0 {
            return CLEARING_HEIGHT;
        }
        if from_middle.is_nan() || from_middle > MAP_SIZE {
            return -GREATEST_DEPTH;
        }
        let [cos, sin] = self.axis;
        let (along, across) = (east * cos + north * sin, north * cos - east * sin);
        let noise = |layer: u32, size: f64| self.noise(layer, along / size, across / size);
        // The layout is held steady near the middle, and is the seed's farther out.
        let freedom = ramp(from_middle, 130.0, 480.0);
        let (broad, middling, fine) = (noise(0, 370.0), noise(1, 150.0), noise(2, 57.0));

        let dome = 1.0 - square(from_middle / 740.0) - ramp(from_middle, 800.0, 1000.0);
        let coast = dome + freedom * (0.62 * broad + 0.3 * middling) + 0.09 * fine;
        let bend = across + freedom * 150.0 * self.noise(3, along / 260.0, 0.5);
        let width = 62.0 - 32.0 * ramp(along, 200.0, 330.0) + 70.0 * ramp(along, 380.0, 800.0);
        let from_inlet = (square((along - 165.0).min(0.0)) + square(bend)).sqrt();
        let bank = (from_inlet - width + 11.0 * fine + 14.0 * freedom * middling) / 170.0;
        // Negative at sea, and about 1 far inland. It is the lesser of the two, with the corner rounded off.
        let inland = coast.min(bank) - 0.5 * square((0.5 - (coast - bank).abs()).max(0.0));
        if inland < 0.0 {
            return (30.0 * inland).max(-GREATEST_DEPTH);
        }

        let wander = ramp(across.abs(), 20.0, 330.0) * 150.0 * self.noise(4, across / 190.0, 0.5);
        let from_crest = along + 150.0 + 13.0 * fine + 14.0 * middling + wander;
        let ridge = (44.0 + 12.0 * middling) * ramp(from_crest.abs(), 72.0, 0.0) * ramp(across.abs(), 420.0, 70.0);
        let crests = square(1.0 - (0.72 * noise(5, 290.0) + 0.22 * middling + 0.06 * fine).abs());
        let hills = freedom * crests * (58.0 - 26.0 * broad + 7.0 * fine);
        let beach = mix(CLEARING_HEIGHT, 11.0 * inland, ramp(from_middle, 62.0, 88.0));
        let lowland = mix(beach, CLEARING_HEIGHT, ramp(inland, 0.0, 0.35));
        lowland + ramp(inland, 0.0, 0.8) * ramp(from_middle, 62.0, 100.0) * (ridge + hills)
    }

    /// Smooth, from -1 to 1, with features about 1 apart.
    fn noise(&self, layer: u32, x: f64, y: f64) -> f64 {
        // Each layer is turned and shifted, so that their grids do not line up. The shift also makes both positive.
        let lean = 0.3 + 0.13 * f64::from(layer);
        let (x, y) = (0.85 * x + lean * y + 200.37, 0.85 * y - lean * x + 200.61);
        let (column, row) = (x as u32, y as u32);
        let corner = |right: u32, up: u32| {
            let mut bits = self.salt ^ (layer << 24 | (row + up) << 12 | (column + right));
            for factor in [0x9E37_79B1_u32, 0x85EB_CA6B] {
                bits = (bits ^ bits >> 15).wrapping_mul(factor);
            }
            f64::from(bits) / f64::from(1_u32 << 31) - 1.0
        };
        let (right, up) = (ramp(x - f64::from(column), 0.0, 1.0), ramp(y - f64::from(row), 0.0, 1.0));
        mix(mix(corner(0, 0), corner(1, 0), right), mix(corner(0, 1), corner(1, 1), right), up)
    }
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
fn ramp(value: f64, from: f64, to: f64) -> f64 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

fn mix(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

fn square(value: f64) -> f64 {
    value * value
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A grid of places within `radius` of the middle.
    fn disc(radius: i32) -> Vec<[f64; 2]> {
        let line = || (-15..=15).map(|step| step * radius / 15);
        let offsets = line().flat_map(|x| line().map(move |y| [x, y]));
        offsets
            .filter(|[x, y]| x * x + y * y <= radius * radius)
            .map(|at| at.map(|part| f64::from(1000 + part)))
            .collect()
    }

    #[test]
    fn every_island_has_a_level_middle_with_some_water_and_steep_ground_near_it() {
        for seed in 0..60 {
            let island = Terrain::new(TerrainKind::Island, seed);
            assert!(disc(60).iter().all(|at| !island.is_water(*at) && island.slope_degrees(*at) == 0.0), "{seed}");
            let near = disc(150);
            let wet = near.iter().filter(|at| island.is_water(**at)).count();
            let steep = near.iter().filter(|at| island.slope_degrees(**at) > 25.0).count();
            assert!(wet > 10 && steep > 10 && 3 * (wet + steep) < near.len(), "{seed}: {wet} wet, {steep} steep");
        }
    }

    #[test]
    fn the_sea_surrounds_every_island() {
        for seed in 0..60 {
            let island = Terrain::new(TerrainKind::Island, seed);
            let edge = (0..=40).map(|step| f64::from(step) * 50.0).chain([-1e30, f64::INFINITY, f64::NAN]);
            let mut places = edge.flat_map(|at| [[at, 0.0], [0.0, at], [at, MAP_SIZE], [MAP_SIZE, at]]);
            assert!(places.all(|at| island.is_water(at) && island.height(at) == 0.0), "{seed}");
        }
    }
}
