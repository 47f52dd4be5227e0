//! The ruler with its markers, the frames, and a view's own strip. They stay put while the lanes scroll under them.

use ecow::eco_format;

use super::{FRAMES, RULER, STRIP, Sketch, band, header_height, parted, room, ruler};
use crate::features::timeline::{Step, Strip};
use crate::picture::{Area, Figure, Mark};

const STRIP_TOP: f32 = RULER + FRAMES;

impl Sketch<'_> {
    pub(super) fn header(&mut self) {
        let (view, camera, bottom) = (self.view, self.camera, header_height(self.view));
        self.boxes(vec![Area::new(0.0, 0.0, camera.size[0], bottom)], "--panel", 1.0);
        let mut lines = vec![Area::new(0.0, bottom - 1.0, camera.size[0], 1.0)];
        for (time, label) in ruler::ticks(camera.shown, camera.size[0]) {
            lines.push(Area::new(camera.x(time), 2.0, 1.0, RULER - 2.0));
            self.text([camera.x(time) + 4.0, 3.0], label, "--muted");
        }
        self.boxes(lines, "--border", 1.0);
        self.frames();
        match &view.strip {
            Some(Strip::Hordes { most }) => self.units(*most),
            Some(Strip::Steps(steps)) => self.steps(steps),
            None => {}
        }
        for marker in &view.markers {
            let (shape, color) =
                if marker.is_finding { ("M0 -9l5 9h-10z", "--warning") } else { ("M0 -8l4 4-4 4-4-4z", "--ok") };
            let place = [1.0, 0.0, 0.0, 1.0, camera.moved(view)(marker.x), RULER];
            self.marks.push(Mark::filled(Figure::Path(shape.into(), place), color));
        }
    }

    /// The longest on screen fills the height. The darker foot of each is the scripts' share.
    fn frames(&mut self) {
        let (view, moved) = (self.view, self.camera.moved(self.view));
        let longest = view.frames.iter().map(|frames| frames.peak.length).max().unwrap_or(1).max(1) as f32;
        let (mut calm, mut overran, mut work) = (Vec::new(), Vec::new(), Vec::new());
        for frames in &view.frames {
            let (across, peak) = (parted(frames.across.map(moved)), frames.peak);
            let bar = |time: u64| {
                let tall = (FRAMES - 5.0) * time as f32 / longest;
                band(across, STRIP_TOP - 3.0 - tall, tall)
            };
            if peak.overran { &mut overran } else { &mut calm }.push(bar(peak.length));
            if view.has_costs && peak.work > 0 && !peak.overran {
                work.push(bar(peak.work));
            }
        }
        self.boxes(calm, "--muted", 0.2);
        self.boxes(work, "--muted", 0.55);
        self.boxes(overran, "--error", 1.0);
        for frames in view.frames.iter().filter(|frames| frames.numbers.len() == 1) {
            let (across, peak) = (frames.across.map(moved), frames.peak);
            if room(across) >= 2 {
                let texts = [
                    eco_format!("#{} {}", peak.longest, ruler::duration(peak.length)),
                    eco_format!("#{}", peak.longest),
                ];
                let fitting = texts.into_iter().find(|text| text.chars().count() <= room(across));
                let color = if peak.overran { "--panel" } else { "--text" };
                self.name(across, RULER + 7.0, &fitting.unwrap_or_default(), color);
            }
        }
    }

    /// The living, with those in flight on top.
    fn units(&mut self, most: u32) {
        let (moved, floor) = (self.camera.moved(self.view), STRIP_TOP + STRIP - 2.0);
        let tall = |units: u32| (STRIP - 3.0) * units as f32 / most as f32;
        let (mut living, mut incoming) = (Vec::new(), Vec::new());
        for frames in &self.view.frames {
            let (across, below, above) =
                (frames.across.map(moved), tall(frames.peak.living), tall(frames.peak.units - frames.peak.living));
            living.extend((below > 0.0).then(|| band(across, floor - below, below)));
            incoming.extend((above > 0.0).then(|| band(across, floor - below - above, above)));
        }
        self.boxes(living, "--ok", 0.7);
        self.boxes(incoming, "--ok", 0.3);
    }

    fn steps(&mut self, steps: &[Step]) {
        let moved = self.camera.moved(self.view);
        for step in steps {
            let across = step.across.map(moved);
            let opacity = if step.is_skipped { 0.06 } else { 0.2 };
            self.boxes(vec![band(parted(across), STRIP_TOP, STRIP - 4.0)], "--muted", opacity);
            let (number, color) =
                (step.point.map(|point| eco_format!("{point}")), if step.is_skipped { "--muted" } else { "--text" });
            let text = if room(across) >= 8 { Some(step.label.clone()) } else { number };
            self.name(across, STRIP_TOP + 4.5, &text.unwrap_or_default(), color);
        }
    }
}
