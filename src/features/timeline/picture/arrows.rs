//! Messages, as arrows between the lanes.

use std::fmt::Write;

use ecow::eco_format;

use super::{LANE, LETTER, Sketch, TEXT};
use crate::features::timeline::Arrow;
use crate::picture::{Area, Figure, Mark, Pen};

const HEAD: f32 = 6.0;
/// With more arrows than this, their names would only be clutter.
const MOST_NAMED: usize = 8;
const UNMOVED: [f32; 6] = [1.0, 0.0, 0.0, 1.0, 0.0, 0.0];

impl Sketch<'_> {
    pub(super) fn arrows(&mut self) {
        let (view, [width, height]) = (self.view, self.camera.size);
        let lines: Vec<_> = view.arrows.iter().filter_map(|arrow| Some((arrow, self.line_of(arrow)?))).collect();
        if lines.is_empty() {
            return;
        }
        let (mut shafts, mut heads) = (String::new(), String::new());
        for (_, [[x0, y0], [x, y]]) in &lines {
            let length = libm::hypotf(x - x0, y - y0).max(1.0);
            let [dx, dy] = [x - x0, y - y0].map(|part| part / length * HEAD);
            let _ = write!(shafts, "M{x0:.1} {y0:.1}L{x:.1} {y:.1}");
            let _ = write!(heads, "M{x:.1} {y:.1}l{:.1} {:.1}l{:.1} {dx:.1}z", dy / 2.0 - dx, -dx / 2.0 - dy, -dy);
        }
        let opacity = if lines.len() > 5 * MOST_NAMED { 0.35 } else { 0.7 };
        for (path, pen) in [(shafts, Pen::Line(1.0)), (heads, Pen::Fill)] {
            self.marks.push(Mark { figure: Figure::Path(path.into(), UNMOVED), color: "--text", opacity, pen });
        }
        let mut taken: Vec<([f32; 2], f32)> = Vec::new();
        for (arrow, [[x0, y0], [x, y]]) in lines.iter().filter(|_| lines.len() <= MOST_NAMED) {
            let wide = arrow.name.chars().count().min(32) as f32 * LETTER + 10.0;
            let (across, top) = ([(x0 + x) / 2.0, (x0 + x) / 2.0 + wide], (y0 + y - TEXT) / 2.0);
            if taken.iter().all(|(other, y)| other[1] < across[0] || across[1] < other[0] || (y - top).abs() > TEXT) {
                self.name(across, top, &arrow.name, "--muted");
                taken.push((across, top));
            }
        }
        if view.messages_per_arrow > 1 {
            let note = eco_format!("1 message in {} is drawn", view.messages_per_arrow);
            let wide = note.len() as f32 * LETTER + 12.0;
            self.boxes(vec![Area::new(width - wide, height - 18.0, wide, 18.0)], "--panel", 0.9);
            self.text([width - wide + 6.0, height - 14.0], note, "--muted");
        }
    }

    /// The part of it that is on screen, or nearly so.
    fn line_of(&self, arrow: &Arrow) -> Option<[[f32; 2]; 2]> {
        let (camera, width) = (self.camera, f64::from(self.camera.size[0]));
        let [(x0, y0), (x1, y1)] = arrow.ends.map(|(time, row)| {
            (camera.shown.share(time) * width, f64::from(camera.lane_top(self.view, row) + LANE / 2.0))
        });
        let margin = f64::from(2.0 * HEAD);
        let cut = |x: f64, y: f64| {
            let kept = x.clamp(-margin, width + margin);
            [kept as f32, (if kept == x { y } else { y0 + (y1 - y0) * (kept - x0) / (x1 - x0) }) as f32]
        };
        (x1 >= 0.0 && x0 <= width).then(|| [cut(x0, y0), cut(x1, y1)])
    }
}
