//! The horde map: what stands on the terrain, in the screen's pixels, so that symbols keep their size at any zoom.

pub mod camera;
mod contour;
mod flights;
pub mod gesture;
pub mod ground;
pub mod targets;
#[cfg(test)]
mod tests;
pub mod words;

use std::fmt::Write;

use camera::{Camera, Point};
use flights::{Arc, strength};

use crate::picture::{Color, Figure, Mark, Pen, Picture};
use tickscope_base::clock::{Nanos, SECOND};
use tickscope_model::scenario::HordeOption;
use tickscope_model::trace::horde::{Controller, HordeFrame, HordeState, Obstacle};

/// Each reason for a rejection, with its name, its colour and its shape as path data from its middle.
pub const OBSTACLES: [(Obstacle, &str, Color, &str); 4] = [
    (Obstacle::Water, "water", "--map-water", "m-4.5 0q2.25-4.5 4.5 0t4.5 0"),
    (Obstacle::Slope, "slope", "--map-slope", "m0-3.5l3.8 6.5h-7.6z"),
    (Obstacle::Occupied, "occupied", "--map-occupied", "m-3-3h6v6h-6z"),
    (Obstacle::NearPlayer, "near a player", "--error", "m-3-3l6 6m0-6l-6 6"),
];
pub const PLAYER: &str = "m0-7l7 7-7 7-7-7z";
const HUES: [Color; 7] = ["--hue-0", "--hue-1", "--hue-2", "--hue-3", "--hue-4", "--hue-5", "--hue-6"];
/// With more units than this in sight, each is a speck.
const CROWD: usize = 1000;

/// The controller whose limits on slope and on distance from players are drawn.
pub fn in_focus(frame: &HordeFrame, selected: Option<u32>) -> Option<&Controller> {
    frame.controllers.iter().find(|each| Some(each.number) == selected).or(frame.controllers.first())
}

pub fn overlay(frame: &HordeFrame, now: Nanos, selected: Option<u32>, camera: Camera) -> Picture {
    let mut sheet = Sheet { marks: Vec::new(), camera };
    let focus = in_focus(frame, selected);
    sheet.areas(frame, focus);
    sheet.rejections(frame, now);
    sheet.units(frame);
    sheet.flights(frame, now);
    sheet.pins(frame);
    sheet.marks
}

fn radius(controller: &Controller) -> f32 {
    controller.options[HordeOption::Radius] as f32
}

fn hue(controller: Option<u32>) -> Color {
    controller.map_or("--muted", |number| HUES[number.saturating_sub(1) as usize % HUES.len()])
}

struct Sheet {
    marks: Picture,
    camera: Camera,
}

impl Sheet {
    fn areas(&mut self, frame: &HordeFrame, focus: Option<&Controller>) {
        let Some(focus) = focus else { return };
        for each in &frame.controllers {
            let (disc, color) = (self.circle(each.center, radius(each) * self.camera.scale), hue(Some(each.number)));
            let (width, opacity) = if each.number == focus.number { (1.75, 1.0) } else { (1.0, 0.6) };
            let pen = if each.state == HordeState::Running { Pen::Line(width) } else { Pen::Dashes(width) };
            self.add(disc, color, opacity, pen);
        }
        let exclusion = focus.options[HordeOption::PlayerExclusion] as f32 * self.camera.scale;
        for player in frame.players.iter().filter(|player| player.is_alive) {
            self.add(self.circle(player.position, exclusion), "--error", 0.06, Pen::Fill);
            self.add(self.circle(player.position, exclusion), "--error", 0.7, Pen::Dashes(1.25));
        }
    }

    fn rejections(&mut self, frame: &HordeFrame, now: Nanos) {
        const OPACITY_BY_AGE: [f32; 4] = [1.0, 0.8, 0.6, 0.4];
        let mut paths: [[String; OPACITY_BY_AGE.len()]; OBSTACLES.len()] = Default::default();
        for each in &frame.rejections {
            let pixel @ [x, y] = self.camera.to_screen(each.position);
            let (kind, age) = (each.obstacle as usize, (now.saturating_sub(each.at) / SECOND).min(3) as usize);
            if self.camera.shows(pixel, 5.0) {
                write!(paths[kind][age], "M{} {}{}", x as i32, y as i32, OBSTACLES[kind].3).ok();
            }
        }
        for (by_age, (_, _, color, _)) in paths.into_iter().zip(OBSTACLES) {
            for (data, opacity) in by_age.into_iter().zip(OPACITY_BY_AGE).filter(|(data, _)| !data.is_empty()) {
                self.add(path(data, [0.0; 2]), color, opacity, Pen::Line(1.5));
            }
        }
    }

    fn units(&mut self, frame: &HordeFrame) {
        let mut by_hue: [(Color, Vec<Point>); HUES.len() + 1] = Default::default();
        for unit in &frame.units {
            let pixel = self.camera.to_screen(unit.position);
            if self.camera.shows(pixel, 5.0) {
                let group = &mut by_hue[unit.controller.map_or(HUES.len(), |number| number as usize % HUES.len())];
                group.0 = hue(unit.controller);
                group.1.push(pixel);
            }
        }
        let is_crowd = by_hue.iter().map(|(_, centers)| centers.len()).sum::<usize>() > CROWD;
        for (color, centers) in by_hue.into_iter().filter(|(_, centers)| !centers.is_empty()) {
            if !is_crowd {
                self.add(Figure::Dots { centers: centers.clone(), radius: 4.25 }, "--text", 0.7, Pen::Fill);
            }
            self.add(Figure::Dots { centers, radius: if is_crowd { 1.25 } else { 3.25 } }, color, 1.0, Pen::Fill);
        }
    }

    fn flights(&mut self, frame: &HordeFrame, now: Nanos) {
        let size = if frame.trails.len() > 60 { 0.6 } else { 1.0 };
        for job in &frame.jobs {
            self.add(self.circle(job.flight.to, 4.5 * size), hue(job.controller), 0.9, Pen::Line(1.25 * size));
        }
        for trail in &frame.trails {
            let (arc, color) = (Arc::of(&trail.flight, now), hue(trail.controller));
            let [tail, bend, head] = [arc.tail, arc.bend, arc.head].map(|place| self.camera.to_screen(place));
            let data = format!("M{} {}Q{} {} {} {}", tail[0], tail[1], bend[0], bend[1], head[0], head[1]);
            // A trail never quite vanishes while its event exists.
            self.add(path(data, [0.0; 2]), color, 0.08 + 0.6 * strength(trail, now), Pen::Line(1.75 * size));
            if now < trail.flight.end {
                self.add(Figure::Dots { centers: vec![head], radius: 8.0 * size }, color, 0.25, Pen::Fill);
                self.add(Figure::Dots { centers: vec![head], radius: 3.5 * size }, color, 1.0, Pen::Fill);
            }
        }
    }

    fn pins(&mut self, frame: &HordeFrame) {
        for each in &frame.controllers {
            // The number stands above the centre, where a player often is.
            let ([x, y], color) = (self.camera.to_screen(each.center), hue(Some(each.number)));
            let pin = path("M0 0L-6.4-11.2a9 9 0 1 1 12.8 0z".into(), [x, y]);
            self.add(pin.clone(), "--panel", 1.0, Pen::Fill);
            self.add(pin, color, 1.0, Pen::Line(1.75));
            let text = ecow::eco_format!("{}", each.number);
            let corner = [x - 3.3 * text.len() as f32, y - 22.5];
            self.add(Figure::Text { corner, height: 11.0, text }, "--text", 1.0, Pen::Fill);
        }
        for player in &frame.players {
            let diamond = path(format!("M0 0{PLAYER}"), self.camera.to_screen(player.position));
            self.add(diamond.clone(), "--text", if player.is_alive { 1.0 } else { 0.3 }, Pen::Fill);
            self.add(diamond, "--panel", 1.0, Pen::Line(1.5));
        }
    }

    fn circle(&self, center: Point, pixels: f32) -> Figure {
        let data = format!("M{pixels} 0A{pixels} {pixels} 0 0 0-{pixels} 0A{pixels} {pixels} 0 0 0 {pixels} 0z");
        path(data, self.camera.to_screen(center))
    }

    fn add(&mut self, figure: Figure, color: Color, opacity: f32, pen: Pen) {
        self.marks.push(Mark { figure, color, opacity, pen });
    }
}

fn path(data: String, [x, y]: Point) -> Figure {
    Figure::Path(data.into(), [1.0, 0.0, 0.0, 1.0, x, y])
}
