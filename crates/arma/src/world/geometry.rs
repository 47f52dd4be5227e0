//! Points, headings and areas. Headings are in degrees, clockwise from north.

/// East, north and up, in metres. The world keeps heights above sea level (ASL).
pub type Point = [f64; 3];

/// Its place on the map.
pub fn level([x, y, _]: Point) -> [f64; 2] {
    [x, y]
}

pub fn raised([x, y, z]: Point, by: f64) -> Point {
    [x, y, z + by]
}

pub fn offset(from: Point, to: Point) -> Point {
    [to[0] - from[0], to[1] - from[1], to[2] - from[2]]
}

pub fn distance(from: Point, to: Point) -> f64 {
    let [x, y, z] = offset(from, to);
    (x * x + y * y + z * z).sqrt()
}

pub fn distance_2d(from: Point, to: Point) -> f64 {
    distance(from, [to[0], to[1], from[2]])
}

pub fn heading(from: Point, to: Point) -> f64 {
    wrapped(libm::atan2(to[0] - from[0], to[1] - from[1]).to_degrees())
}

/// From 0 up to but not including 360.
pub fn wrapped(degrees: f64) -> f64 {
    libm::fmod(libm::fmod(degrees, 360.0) + 360.0, 360.0)
}

/// A vector turned clockwise about the vertical.
pub fn turned([x, y, z]: Point, degrees: f64) -> Point {
    let (sin, cos) = (libm::sin(degrees.to_radians()), libm::cos(degrees.to_radians()));
    [x * cos + y * sin, y * cos - x * sin, z]
}

/// The point at `local` in the axes of something that stands at `from` and faces `degrees`.
pub fn placed(from: Point, degrees: f64, local: Point) -> Point {
    let [x, y, z] = turned(local, degrees);
    [from[0] + x, from[1] + y, from[2] + z]
}

#[derive(Clone, Copy)]
pub struct Area {
    pub centre: Point,
    /// Half its width and length. Two negative ones make an ellipse a hexagon.
    pub size: [f64; 2],
    pub direction: f64,
    pub is_rectangle: bool,
    /// Half its height, if it has a limit.
    pub height: Option<f64>,
}

impl Area {
    pub fn contains(&self, point: Point) -> bool {
        let [x, y, z] = turned(offset(self.centre, point), -self.direction);
        let share = |part: f64, size: f64| if part == 0.0 { 0.0 } else { (part / size).abs() };
        let (x, y) = (share(x, self.size[0]), share(y, self.size[1]));
        let is_within = if self.is_rectangle {
            x <= 1.0 && y <= 1.0
        } else if self.size[0] < 0.0 && self.size[1] < 0.0 {
            y <= 0.75_f64.sqrt() && x + y / 3.0_f64.sqrt() <= 1.0
        } else {
            x * x + y * y <= 1.0
        };
        is_within && self.height.is_none_or(|height| z.abs() <= height)
    }
}
