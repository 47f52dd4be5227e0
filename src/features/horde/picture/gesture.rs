//! Tells a click from a drag or a pinch.

use super::camera::{Camera, Point, between, distance};

/// A press that strays fewer pixels than this is still a click.
const SLACK: f32 = 5.0;

#[derive(Default)]
pub struct Gesture {
    pointers: Vec<(i32, Point)>,
    is_drag: bool,
}

impl Gesture {
    pub fn press(&mut self, pointer: i32, pixel: Point) {
        self.pointers.retain(|(id, _)| *id != pointer);
        self.is_drag = !self.pointers.is_empty();
        self.pointers.push((pointer, pixel));
    }

    /// The camera after a pointer's move, if that is part of a drag or a pinch.
    pub fn slide(&mut self, pointer: i32, to: Point, camera: Camera) -> Option<Camera> {
        let other = self.pointers.iter().find(|(id, _)| *id != pointer).map(|(_, pixel)| *pixel);
        let (_, last) = self.pointers.iter_mut().find(|(id, _)| *id == pointer)?;
        self.is_drag |= distance(*last, to) >= SLACK;
        let from = self.is_drag.then(|| std::mem::replace(last, to))?;
        let Some(other) = other else { return Some(camera.moved(from, to, 1.0)) };
        let factor = distance(to, other).max(1.0) / distance(from, other).max(1.0);
        Some(camera.moved(between(from, other, 0.5), between(to, other, 0.5), factor))
    }

    /// Whether this ends a click.
    pub fn release(&mut self, pointer: i32) -> bool {
        let was_down = self.pointers.iter().any(|(id, _)| *id == pointer);
        self.pointers.retain(|(id, _)| *id != pointer);
        was_down && !self.is_drag
    }
}
