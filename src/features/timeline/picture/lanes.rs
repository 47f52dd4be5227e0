//! Turns, and the waits between them.

use ecow::eco_format;

use super::{LANE, Sketch, band, header_height, parted, room, ruler};
use crate::features::timeline::{Lane, Slice, Wait};
use crate::picture::{Area, Color};

/// Each script colour, with that of text on it.
const HUES: [(Color, Color); 7] = [
    ("--hue-0", "#000"),
    ("--hue-1", "--panel"),
    ("--hue-2", "#000"),
    ("--hue-3", "#000"),
    ("--hue-4", "--panel"),
    ("--hue-5", "#000"),
    ("--hue-6", "#000"),
];
const SHADES: [f32; 4] = [0.55, 0.7, 0.85, 1.0];
const MARGIN: f32 = 3.0;
const BAR: f32 = LANE - 2.0 * MARGIN;

impl Sketch<'_> {
    pub(super) fn lanes(&mut self) {
        let (view, camera, [width, height]) = (self.view, self.camera, self.camera.size);
        let ticks = ruler::ticks(camera.shown, width).map(|(time, _)| Area::new(camera.x(time), 0.0, 1.0, height));
        self.boxes(ticks.collect(), "--border", 0.5);
        for (row, lane) in (view.lanes.first..).zip(&view.lanes.items) {
            let top = camera.lane_top(view, row);
            if top + LANE > header_height(view) && top < height {
                self.boxes(vec![Area::new(0.0, top + LANE - 1.0, width, 1.0)], "--border", 0.5);
                if lane.is_machine {
                    self.boxes(vec![Area::new(0.0, top, width, LANE)], "--text", 0.05);
                }
                self.gaps(lane, top);
                self.bars(lane, top);
            }
        }
        if view.kept_from > camera.shown.start {
            let across = [0.0, camera.x(view.kept_from)];
            self.boxes(vec![band(across, 0.0, height)], "--raised", 1.0);
            self.name(across, header_height(view) + 6.0, "These turns were dropped to save memory", "--muted");
        }
        self.ring(view.hovered.as_ref(), "--muted");
        self.ring(view.selected.as_ref(), "--text");
    }

    fn bars(&mut self, lane: &Lane, top: f32) {
        let ((hue, ink), moved) = (HUES[lane.family.0 as usize % HUES.len()], self.camera.moved(self.view));
        let mut shades: [Vec<Area>; 4] = Default::default();
        for bar in &lane.bars {
            let across = bar.across.map(moved);
            shades[usize::from(bar.shade)].push(band(
                if bar.shade == 3 { parted(across) } else { across },
                top + MARGIN,
                BAR,
            ));
        }
        for (areas, opacity) in shades.into_iter().zip(SHADES) {
            self.boxes(areas, hue, opacity);
        }
        for (bar, name) in &lane.names {
            self.name(lane.bars[*bar as usize].across.map(moved), top + 5.5, name, ink);
        }
    }

    fn gaps(&mut self, lane: &Lane, top: f32) {
        let (hue, moved) = (HUES[lane.family.0 as usize % HUES.len()].0, self.camera.moved(self.view));
        let (mut asleep, mut late, mut lines, mut late_lines) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for gap in &lane.gaps {
            let across = gap.across.map(moved);
            match gap.wait {
                Wait::Asleep(_) => asleep.push(band(across, top + MARGIN, BAR)),
                Wait::Late(_) if across[1] - across[0] < 1.0 => {}
                Wait::Late(_) => {
                    late.push(band(across, top + MARGIN, BAR));
                    late_lines.push(band(across, top + MARGIN + BAR - 1.5, 1.5));
                }
                Wait::ForTurn => lines.push(band(across, top + LANE / 2.0 - 0.5, 1.0)),
            }
        }
        self.boxes(asleep, hue, 0.16);
        self.boxes(lines, hue, 0.45);
        self.boxes(late, "--error", 0.16);
        self.boxes(late_lines, "--error", 0.9);
        for gap in &lane.gaps {
            let across = gap.across.map(moved);
            let (time, word, color) = match gap.wait {
                _ if room(across) < 6 => continue,
                Wait::Asleep(asked) => (asked, "sleep", "--muted"),
                Wait::Late(by) if by > 0 => (by, "late", "--error"),
                _ => continue,
            };
            let time = ruler::duration(time);
            let text = eco_format!("{time} {word}");
            let fitting = [text, time].into_iter().find(|text| text.chars().count() <= room(across));
            self.name(across, top + 5.5, &fitting.unwrap_or_default(), color);
        }
    }

    fn ring(&mut self, slice: Option<&Slice>, color: Color) {
        if let Some(slice) = slice {
            let area = band(self.across(slice.time), self.camera.lane_top(self.view, slice.row) + MARGIN, BAR);
            self.outline(area.padded(1.5), color, 1.5);
        }
    }
}
