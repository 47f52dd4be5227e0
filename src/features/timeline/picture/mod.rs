//! The timeline as marks, in CSS pixels. An answer can be drawn for another stretch than its own, so a gesture shows
//! at once.

mod arrows;
mod header;
mod lanes;
mod ruler;

use ecow::EcoString;

use crate::features::timeline::View;
use crate::picture::{Area, Color, Figure, Mark, Pen, Picture};
use tickscope_analysis::insight::timeline::Stretch;
use tickscope_base::clock::Nanos;

pub const RULER: f32 = 22.0;
pub const FRAMES: f32 = 30.0;
pub const STRIP: f32 = 22.0;
pub const LANE: f32 = 20.0;
const TEXT: f32 = 10.0;
const LETTER: f32 = 0.61 * TEXT;

/// What the page shows now, which may be newer than the answer.
#[derive(Clone, Copy)]
pub struct Camera {
    pub shown: Stretch,
    pub size: [f32; 2],
    /// How far the lanes are scrolled.
    pub scroll: f32,
}

impl Camera {
    pub fn x(self, time: Nanos) -> f32 {
        (self.shown.share(time).clamp(-1.0, 2.0) * f64::from(self.size[0])) as f32
    }

    pub fn time(self, x: f32) -> Nanos {
        self.shown.at(f64::from(x / self.size[0]))
    }

    /// Where a pixel of the answer now falls.
    pub fn moved(self, view: &View) -> impl Fn(f32) -> f32 + Copy + use<> {
        let pixels = f64::from(self.size[0]);
        let factor = view.shown.length as f64 / self.shown.length as f64 * pixels / f64::from(view.look.width.max(1));
        let offset = self.shown.share(view.shown.start) * pixels;
        move |x| (offset + f64::from(x) * factor).clamp(-2.0, pixels + 2.0) as f32
    }

    pub fn lane_top(self, view: &View, row: u32) -> f32 {
        header_height(view) + row as f32 * LANE - self.scroll
    }
}

pub fn header_height(view: &View) -> f32 {
    RULER + FRAMES + if view.strip.is_some() { STRIP } else { 0.0 }
}

pub fn picture(view: &View, camera: Camera, measured: Option<Stretch>) -> Picture {
    let mut sketch = Sketch { marks: Vec::new(), view, camera };
    sketch.lanes();
    sketch.arrows();
    sketch.header();
    sketch.playhead(view.playhead, RULER);
    if let Some(measured) = measured {
        sketch.measure(measured);
    }
    sketch.marks
}

/// The whole run's load, with a window on the part that is `shown`.
pub fn overview(view: &View, shown: Stretch, size: [f32; 2]) -> Picture {
    let camera = Camera { shown: Stretch::between(0, view.end), size, scroll: 0.0 };
    let mut sketch = Sketch { marks: Vec::new(), view, camera };
    let ([width, height], [left, right]) = (size, [shown.start, shown.end()].map(|time| camera.x(time)));
    let (most, factor) =
        (view.overview.iter().map(|frames| frames.peak.work).max(), width / view.look.width.max(1) as f32);
    let (mut calm, mut overran) = (Vec::new(), Vec::new());
    for frames in &view.overview {
        let (across, share) =
            (frames.across.map(|x| x * factor), frames.peak.work as f32 / most.unwrap_or(0).max(1) as f32);
        let tall = (height - 5.0) * if frames.peak.overran { 1.0 } else { share.sqrt() };
        if tall > 0.0 {
            if frames.peak.overran { &mut overran } else { &mut calm }.push(band(across, height - tall, tall));
        }
    }
    sketch.boxes(calm, "--muted", 0.3);
    sketch.boxes(overran, "--error", 0.9);
    let window = band([left.min(width - 4.0), right.max(left + 4.0).min(width)], 0.0, height);
    sketch.boxes(vec![window], "--accent", if shown.length < view.end { 0.2 } else { 0.0 });
    sketch.outline(window.padded(-0.5), "--accent", 1.0);
    sketch.boxes(vec![Area::new(camera.x(view.playhead.start), 0.0, 1.5, height)], "--text", 1.0);
    sketch.marks
}

struct Sketch<'a> {
    marks: Picture,
    view: &'a View,
    camera: Camera,
}

impl Sketch<'_> {
    fn boxes(&mut self, areas: Vec<Area>, color: Color, opacity: f32) {
        if !areas.is_empty() {
            self.marks.push(Mark { figure: Figure::Boxes(areas), color, opacity, pen: Pen::Fill });
        }
    }

    fn outline(&mut self, area: Area, color: Color, width: f32) {
        self.marks.push(Mark { figure: Figure::Box(area), color, opacity: 1.0, pen: Pen::Line(width) });
    }

    fn text(&mut self, corner: [f32; 2], text: EcoString, color: Color) {
        self.marks.push(Mark::filled(Figure::Text { corner, height: TEXT, text }, color));
    }

    /// As much of a name as fits.
    fn name(&mut self, across: [f32; 2], y: f32, name: &str, color: Color) {
        let room = room(across);
        if name.chars().count() <= room {
            self.text([across[0].max(0.0) + 4.0, y], name.into(), color);
        } else if room >= 4 {
            self.text([across[0].max(0.0) + 4.0, y], name.chars().take(room - 1).chain(['…']).collect(), color);
        }
    }

    fn across(&self, time: Stretch) -> [f32; 2] {
        [time.start, time.end()].map(|time| self.camera.x(time))
    }

    fn playhead(&mut self, time: Stretch, top: f32) {
        let (across, height) = (self.across(time), self.camera.size[1] - top);
        if across[1] - across[0] < self.camera.size[0] * 0.9 {
            self.boxes(vec![band(across, top, height)], "--accent", 0.1);
        }
        self.boxes(vec![Area::new(across[0] - 0.75, top, 1.5, height)], "--accent", 1.0);
        let head = Figure::Path("M-4 -5h8l-4 6z".into(), [1.0, 0.0, 0.0, 1.0, across[0], top]);
        self.marks.push(Mark::filled(head, "--accent"));
    }

    fn measure(&mut self, time: Stretch) {
        let ([left, right], [width, height]) = (self.across(time), self.camera.size);
        if right < 0.0 || left > width {
            return;
        }
        self.boxes(vec![band([left, right], 0.0, height)], "--text", 0.07);
        self.boxes([left, right].map(|x| Area::new(x, 0.0, 1.0, height)).into(), "--text", 0.6);
        let text = ruler::duration(time.length);
        let wide = text.chars().count() as f32 * LETTER + 10.0;
        let x = ((left.max(0.0) + right.min(width) - wide) / 2.0).min(width - wide).max(0.0);
        self.boxes(vec![Area::new(x, 2.0, wide, 16.0)], "--text", 1.0);
        self.text([x + 5.0, 5.5], text, "--panel");
    }
}

/// How many letters fit.
fn room([left, right]: [f32; 2]) -> usize {
    ((right - left.max(0.0) - 7.0) / LETTER) as usize
}

fn band([left, right]: [f32; 2], top: f32, height: f32) -> Area {
    Area::new(left, top, right - left, height)
}

/// With a hairline between it and the next, where it can spare one.
fn parted([left, right]: [f32; 2]) -> [f32; 2] {
    [left, if right - left > 4.0 { right - 1.0 } else { right }]
}
