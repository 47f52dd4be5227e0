//! Pictures as lists of marks, so that what a canvas shows can be worked out and tested without one.

use std::borrow::Cow;

use ecow::EcoString;

/// Marks in the order that they are painted, in units of the picture's own.
pub type Picture = Vec<Mark>;

/// A CSS colour, or the name of one of the theme's, such as `--accent`.
pub type Color = &'static str;

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub figure: Figure,
    pub color: Color,
    pub opacity: f32,
    pub pen: Pen,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// When filled, its edges fall on whole device pixels.
    Box(Area),
    /// SVG path data, and the matrix that places it.
    Path(Cow<'static, str>, [f32; 6]),
    /// Always filled.
    Dots { centers: Vec<[f32; 2]>, radius: f32 },
    /// One line of monospaced text, from its top left corner.
    Text { corner: [f32; 2], height: f32, text: EcoString },
    /// Always filled, on whole device pixels. Much quicker than a mark for each.
    Boxes(Vec<Area>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pen {
    Fill,
    /// Of this width.
    Line(f32),
    Dashes(f32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub corner: [f32; 2],
    pub size: [f32; 2],
}

impl Mark {
    pub fn filled(figure: Figure, color: Color) -> Self {
        Self { figure, color, opacity: 1.0, pen: Pen::Fill }
    }
}

impl Area {
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { corner: [x, y], size: [width, height] }
    }

    /// Grown on every side.
    pub fn padded(self, by: f32) -> Self {
        Self { corner: self.corner.map(|start| start - by), size: self.size.map(|length| length + 2.0 * by) }
    }

    /// Where `inner` falls when this area fills `pixels`. Areas that touch leave no seam, and none vanishes.
    pub fn project(self, inner: Area, pixels: [f32; 2]) -> Area {
        let edge = |axis: usize, at: f32| ((at - self.corner[axis]) * pixels[axis] / self.size[axis]).round();
        let corner = [0, 1].map(|axis| edge(axis, inner.corner[axis]));
        let size = [0, 1].map(|axis| (edge(axis, inner.corner[axis] + inner.size[axis]) - corner[axis]).max(1.0));
        Area { corner, size }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_meet_on_whole_pixels_at_an_awkward_scale() {
        let project =
            |x, width| Area::new(8.0, 0.0, 256.0, 176.0).project(Area::new(x, 0.0, width, 16.0), [333.0, 229.0]);
        assert_eq!(project(24.0, 16.0), Area::new(21.0, 0.0, 21.0, 21.0));
        assert_eq!(project(40.0, 16.0), Area::new(42.0, 0.0, 20.0, 21.0));
        assert_eq!(project(8.0, 0.1).size[0], 1.0);
    }
}
