//! Script draws. Each function reads the game's own order of arguments, which starts with the layer.

use std::f64::consts::TAU;
use std::rc::Rc;

use ecow::{EcoString, eco_format};

use super::World;
use super::access::Call;
use super::object::Field;
use tickscope_base::fixed::Fixed;
use tickscope_model::trace::scene::{COMBO_SIZE, Draw, Shape};

/// In one frame, as in the game.
const MOST_DRAWS: usize = 10_000;
/// What working out a shape costs, in instructions. One that goes to a bitmap is under no other limit.
const DRAW_STEPS: usize = 32;
const MOST_LETTERS: usize = 256;
const LETTER_WIDTH: f32 = 8.0;
const CURVE_SEGMENTS: u8 = 16;
const OP_OPAQUE: i32 = 128;

type Point = [f32; 2];

/// Whether one of the functions here has this name.
pub fn is_draw(name: &str) -> bool {
    const SHAPES: [&str; 9] =
        ["PutPixel", "Line", "Rectangle", "Circle", "Ellipse", "Arc", "Spline", "Triangle", "Quad"];
    const TEXT_AND_TILES: [&str; 7] =
        ["DrawString", "DrawInteger", "DrawCharacter", "FastTile", "FastCombo", "DrawTile", "DrawCombo"];
    SHAPES.contains(&name) || TEXT_AND_TILES.contains(&name)
}

pub fn pixel(world: &mut World, call: &mut Call) -> Fixed {
    let shape = Shape::Pixel(turned(call, 4, call.point(1)));
    queue(world, call, shape, call.int(3), 7)
}

pub fn line(world: &mut World, call: &mut Call) -> Fixed {
    let points = scaled(call.point(1), call.point(3), call.scale(6)).map(|end| turned(call, 7, end)).to_vec();
    queue(world, call, Shape::Path { points, is_filled: false }, call.int(5), 10)
}

pub fn rectangle(world: &mut World, call: &mut Call) -> Fixed {
    let [[x1, y1], [x2, y2]] = scaled(call.point(1), call.point(3), call.scale(6));
    let is_filled = call.flag(10);
    let shape = if call.value(9).is_true() {
        let points = [[x1, y1], [x2, y1], [x2, y2], [x1, y2], [x1, y1]].map(|corner| turned(call, 7, corner)).to_vec();
        Shape::Path { points, is_filled }
    } else {
        // Both corners are pixels of the rectangle.
        Shape::Rectangle {
            corner: [x1.min(x2), y1.min(y2)],
            size: [(x2 - x1).abs() + 1.0, (y2 - y1).abs() + 1.0],
            is_filled,
        }
    };
    queue(world, call, shape, call.int(5), 11)
}

pub fn circle(world: &mut World, call: &mut Call) -> Fixed {
    let radii = [(call.number(3) * call.scale(5)).abs(); 2];
    let shape = Shape::Ellipse { center: turned(call, 6, call.point(1)), radii, is_filled: call.flag(9) };
    queue(world, call, shape, call.int(4), 10)
}

pub fn ellipse(world: &mut World, call: &mut Call) -> Fixed {
    let radii = call.point(3).map(|radius| (radius * call.scale(6)).abs());
    let shape = Shape::Ellipse { center: turned(call, 7, call.point(1)), radii, is_filled: call.flag(10) };
    queue(world, call, shape, call.int(5), 11)
}

/// Its angles are in degrees, and run anticlockwise.
pub fn arc(world: &mut World, call: &mut Call) -> Fixed {
    let (center, radius) = (turned(call, 8, call.point(1)), call.number(3) * call.scale(7));
    let [start, end] = [4, 5].map(|position| call.value(position).to_f64().to_radians());
    let sweep = (end - start).rem_euclid(TAU);
    let mut points = curve(&|share| {
        let (sine, cosine) = libm::sincos(start + sweep * f64::from(share));
        [center[0] + radius * cosine as f32, center[1] - radius * sine as f32]
    });
    let is_closed = call.flag(11);
    if is_closed {
        points.extend([center, points[0]]);
    }
    queue(world, call, Shape::Path { points, is_filled: is_closed && call.flag(12) }, call.int(6), 13)
}

/// A cubic Bézier curve.
pub fn spline(world: &mut World, call: &mut Call) -> Fixed {
    let [a, b, c, d] = [1, 3, 5, 7].map(|position| call.point(position));
    let points = curve(&|t| {
        let u = 1.0 - t;
        [0, 1].map(|i| u * u * u * a[i] + 3.0 * u * t * (u * b[i] + t * c[i]) + t * t * t * d[i])
    });
    queue(world, call, Shape::Path { points, is_filled: false }, call.int(9), 10)
}

/// A triangle or a quad. Its colour follows the corners and the texture's size, and it has no opacity.
pub fn polygon(world: &mut World, call: &mut Call, corners: usize) -> Fixed {
    let points = (0..=corners).map(|corner| call.point(1 + 2 * (corner % corners))).collect();
    queue(world, call, Shape::Path { points, is_filled: true }, call.int(2 * corners + 3), usize::MAX)
}

pub fn string(world: &mut World, call: &mut Call) -> Fixed {
    let text: EcoString = call.machine.text(call.value(7)).chars().take(MOST_LETTERS).collect();
    // `TF_CENTERED` is 1 and `TF_RIGHT` is 2.
    let shift = call.int(6).clamp(0, 2) as f32 * text.chars().count() as f32 * LETTER_WIDTH / 2.0;
    queue(world, call, Shape::Text { corner: [call.number(1) - shift, call.number(2)], text }, call.int(4), 8)
}

pub fn integer(world: &mut World, call: &mut Call) -> Fixed {
    let (number, places) = (call.value(8), call.int(9).clamp(0, 4) as usize);
    let text = if places == 0 {
        eco_format!("{}", number.int())
    } else {
        let (sign, size) = (if number.0 < 0 { "-" } else { "" }, number.0.unsigned_abs());
        eco_format!("{sign}{}.{}", size / 10_000, &eco_format!("{:04}", size % 10_000)[..places])
    };
    queue(world, call, Shape::Text { corner: call.point(1), text }, call.int(4), 10)
}

pub fn character(world: &mut World, call: &mut Call) -> Fixed {
    let text = char::from(call.int(8) as u8).into();
    queue(world, call, Shape::Text { corner: call.point(1), text }, call.int(4), 9)
}

pub fn fast_tile(world: &mut World, call: &mut Call) -> Fixed {
    let shape = Shape::Tiles { corner: call.point(1), size: [COMBO_SIZE as f32; 2] };
    queue(world, call, shape, first_color(call.int(4)), 5)
}

/// `DrawTile` and `DrawCombo`, which differ in the position of their opacity.
pub fn tiles(world: &mut World, call: &mut Call, opacity: usize) -> Fixed {
    let stretched = call.point(7);
    let is_stretched = stretched.iter().all(|pixels| *pixels > 0.0);
    let size =
        if is_stretched { stretched } else { [4, 5].map(|tiles| (call.int(tiles).clamp(1, 20) * COMBO_SIZE) as f32) };
    queue(world, call, Shape::Tiles { corner: call.point(1), size }, first_color(call.int(6)), opacity)
}

/// A CSet is 16 colours, of which the first is transparent.
fn first_color(cset: i32) -> i32 {
    cset * 16 + 1
}

fn queue(world: &mut World, call: &mut Call, shape: Shape, color: i32, opacity: usize) -> Fixed {
    call.machine.charge(DRAW_STEPS);
    if world.draws.len() >= MOST_DRAWS {
        world.complain(call, &eco_format!("drew nothing: a frame holds {MOST_DRAWS} draws at most"));
    } else if world.int(World::SCREEN, Field::RenderTarget) < 0 && !world.are_draws_held {
        let is_translucent = call.arguments.get(opacity).is_some_and(|opacity| opacity.int() < OP_OPAQUE);
        let layer = call.int(0).clamp(0, 7) as u8;
        let draw = Draw { script: call.caller, layer, color: color as u8, is_translucent, shape };
        Rc::make_mut(&mut world.draws).push(draw);
    }
    Fixed::ZERO
}

fn curve(point_at: &dyn Fn(f32) -> Point) -> Vec<Point> {
    (0..=CURVE_SEGMENTS).map(|step| point_at(f32::from(step) / f32::from(CURVE_SEGMENTS))).collect()
}

/// Two points, moved from or towards their middle.
fn scaled(first: Point, second: Point, scale: f32) -> [Point; 2] {
    let growth = [0, 1].map(|axis| (second[axis] - first[axis]) * (scale - 1.0) / 2.0);
    [[first[0] - growth[0], first[1] - growth[1]], [second[0] + growth[0], second[1] + growth[1]]]
}

/// Turns a point by the three arguments from `position` on: a pivot, and degrees anticlockwise.
fn turned(call: &Call, position: usize, point: Point) -> Point {
    let (pivot, angle) = (call.point(position), call.value(position + 2));
    if !angle.is_true() {
        return point;
    }
    let (sine, cosine) = libm::sincos(-angle.to_f64().to_radians());
    let (sine, cosine, x, y) = (sine as f32, cosine as f32, point[0] - pivot[0], point[1] - pivot[1]);
    [pivot[0] + x * cosine - y * sine, pivot[1] + x * sine + y * cosine]
}

impl Call<'_> {
    fn number(&self, position: usize) -> f32 {
        self.value(position).to_f64() as f32
    }

    fn point(&self, position: usize) -> Point {
        [self.number(position), self.number(position + 1)]
    }

    /// Scripts pass -1, 0 and 1 alike for "as it is".
    fn scale(&self, position: usize) -> f32 {
        Some(self.number(position)).filter(|scale| *scale > 0.0).unwrap_or(1.0)
    }

    /// An absent flag is on.
    fn flag(&self, position: usize) -> bool {
        self.arguments.get(position).is_none_or(|flag| flag.is_true())
    }
}
