//! What scripts draw. A draw that is only queued is a dashed outline, or faint where it has none.

use std::fmt::Write;

use super::art::PALETTE;
use crate::picture::{Area, Figure, Mark, Pen, Picture};
use tickscope_model::trace::scene::{Draw, Shape};

const IN_PLACE: [f32; 6] = [1.0, 0.0, 0.0, 1.0, 0.0, 0.0];
/// Lines run through the middles of the pixels that they name.
const ON_PIXELS: [f32; 6] = [1.0, 0.0, 0.0, 1.0, 0.5, 0.5];

pub fn paint(picture: &mut Picture, draw: &Draw, is_rendered: bool) {
    let (figure, is_filled) = figure(&draw.shape);
    let has_outline = !matches!(draw.shape, Shape::Pixel(_) | Shape::Text { .. });
    let pen = match (is_rendered, is_filled) {
        (false, _) if has_outline => Pen::Dashes(0.6),
        (_, true) => Pen::Fill,
        (_, false) => Pen::Line(1.0),
    };
    let is_faint = if is_rendered { draw.is_translucent } else { !has_outline };
    // A tile is a white pane. Each of the game's sets of 16 colours has the same 16 here.
    let is_tile = matches!(draw.shape, Shape::Tiles { .. });
    let color = PALETTE[if is_tile { 1 } else { usize::from(draw.color) % PALETTE.len() }];
    let mark = Mark { figure, color, pen, opacity: if is_faint { 0.5 } else { 1.0 } };
    if is_rendered && is_tile {
        picture.push(Mark { opacity: 0.3 * mark.opacity, pen: Pen::Fill, ..mark.clone() });
    }
    picture.push(mark);
}

fn figure(shape: &Shape) -> (Figure, bool) {
    match *shape {
        Shape::Pixel(corner) => (Figure::Box(Area { corner, size: [1.0, 1.0] }), true),
        Shape::Rectangle { corner, size, is_filled } => {
            (Figure::Box(Area { corner, size }.padded(if is_filled { 0.0 } else { -0.5 })), is_filled)
        }
        Shape::Path { ref points, is_filled } => {
            let mut path = String::from("M");
            for [x, y] in points {
                write!(path, "{x} {y} ").ok();
            }
            let is_closed = points.len() > 2;
            path += if is_closed { "z" } else { "" };
            (Figure::Path(path.into(), ON_PIXELS), is_filled && is_closed)
        }
        Shape::Ellipse { center: [x, y], radii, is_filled } => {
            let [across, down] = radii.map(|radius| radius.abs().max(0.5));
            let (left, right) = (x - across, x + across);
            let path = format!("M{left} {y}A{across} {down} 0 0 0 {right} {y}A{across} {down} 0 0 0 {left} {y}z");
            (Figure::Path(path.into(), IN_PLACE), is_filled)
        }
        Shape::Tiles { corner: [x, y], size: [width, height] } => {
            let path = format!("M{x} {y}h{width}v{height}H{x}zl{width} {height}");
            (Figure::Path(path.into(), IN_PLACE), false)
        }
        Shape::Text { corner, ref text } => (Figure::Text { corner, height: 8.5, text: text.clone() }, true),
    }
}
