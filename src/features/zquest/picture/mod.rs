//! ZQuest's game screen, and the close-up that follows the Hero.

mod art;
mod draws;
#[cfg(test)]
mod tests;
mod words;

use ecow::EcoString;
pub use words::describe;

use crate::picture::{Area, Figure, Mark, Pen, Picture};
use tickscope_model::trace::scene::{COMBO_SIZE, Combo, Direction, HEIGHT, Scene, Sprite, SpriteKind, WIDTH};

pub const SCREEN: Area = Area::new(0.0, 0.0, WIDTH as f32, HEIGHT as f32);
const COLUMNS: usize = (WIDTH / COMBO_SIZE) as usize;
/// Sprites stand on this layer, under the next.
const SPRITE_LAYER: u8 = 2;
const CLOSE_UP_MARGIN: f32 = 7.0;
const MESSAGE_COLUMNS: usize = 38;
const MESSAGE_LINES: usize = 4;

pub fn screen(scene: &Scene) -> Picture {
    let mut picture = world(scene);
    if let Some(text) = &scene.message {
        message(&mut picture, text);
    }
    picture
}

/// The part of the world around the Hero, with guides along the Hero's edges to measure a draw against.
pub fn close_up(scene: &Scene) -> (Area, Picture) {
    let hero = hero(scene).map_or(Area::new(120.0, 80.0, 16.0, 16.0), bounds);
    let side = hero.size[0].max(hero.size[1]);
    let view = Area { corner: hero.corner, size: [side, side] }.padded(CLOSE_UP_MARGIN);
    let mut picture = vec![Mark::filled(Figure::Box(view), "--raised")];
    picture.extend(world(scene));
    let ([left, top], [width, height], hair) = (hero.corner, hero.size, 0.25);
    let upright = [left - hair, left + width].map(|x| Area::new(x, view.corner[1], hair, view.size[1]));
    let level = [top - hair, top + height].map(|y| Area::new(view.corner[0], y, view.size[0], hair));
    for guide in [upright, level].as_flattened() {
        picture.push(Mark { opacity: 0.7, ..Mark::filled(Figure::Box(*guide), art::GUIDE) });
    }
    (view, picture)
}

fn world(scene: &Scene) -> Picture {
    let mut picture = Vec::new();
    let scroll = scene.scroll.map(|pixels| pixels as f32);
    ground(&mut picture, scene, scroll);
    if scene.scroll != [0, 0] {
        // The screen that comes in is laid out like the one that leaves.
        let behind = [0, 1].map(|axis| scroll[axis] - scene.scroll[axis].signum() as f32 * SCREEN.size[axis]);
        ground(&mut picture, scene, behind);
    }
    for layer in 0..=7 {
        for (index, draw) in scene.draws.iter().enumerate().filter(|(_, draw)| draw.layer.min(7) == layer) {
            draws::paint(&mut picture, draw, index < scene.rendered as usize);
        }
        if layer == SPRITE_LAYER {
            let others = scene.sprites.iter().filter(|sprite| sprite.kind != SpriteKind::Hero);
            others.chain(hero(scene)).for_each(|each| sprite(&mut picture, each));
        }
    }
    if scene.fade > 0.0 {
        // Never quite black, so that what scripts draw during a warp can still be followed.
        picture.push(Mark { opacity: 0.85 * scene.fade.min(1.0), ..Mark::filled(Figure::Box(SCREEN), art::INK) });
    }
    picture
}

fn ground(picture: &mut Picture, scene: &Scene, origin: [f32; 2]) {
    let side = COMBO_SIZE as f32;
    picture.push(Mark::filled(Figure::Box(Area { corner: origin, ..SCREEN }), art::FLOOR[0]));
    for (index, &combo) in scene.combos.iter().enumerate() {
        let (column, row) = (index % COLUMNS, index / COLUMNS);
        let cell = Area::new(origin[0] + column as f32 * side, origin[1] + row as f32 * side, side, side);
        if combo == Combo::Water {
            picture.push(Mark::filled(Figure::Box(cell), art::WATER));
        } else if (column + row) % 2 == 1 {
            picture.push(Mark::filled(Figure::Box(cell), art::FLOOR[1]));
        }
        let is_late_beat = scene.animation / 16 % 2 == 1;
        let facing = if let Combo::Conveyor(direction) = combo { direction } else { Direction::Down };
        stamp(picture, art::combo(combo, is_late_beat), cell, facing);
    }
}

fn sprite(picture: &mut Picture, sprite: &Sprite) {
    let (body, face) = art::sprite(sprite.kind, sprite.facing);
    let turn = if sprite.kind == SpriteKind::LWeapon { sprite.facing } else { Direction::Down };
    let first = picture.len();
    stamp(picture, body, bounds(sprite), turn);
    if sprite.is_hurt {
        picture[first..].iter_mut().for_each(|mark| mark.color = art::HURT);
    }
    stamp(picture, face, bounds(sprite), Direction::Down);
}

/// Stretches a drawing over `area`, turned from facing down.
fn stamp(picture: &mut Picture, drawing: art::Drawing, area: Area, facing: Direction) {
    let ([x, y], [width, height]) = (area.corner, area.size);
    let (across, down) = (width / art::SIDE, height / art::SIDE);
    let matrix = match facing {
        Direction::Down => [across, 0.0, 0.0, down, x, y],
        Direction::Up => [across, 0.0, 0.0, -down, x, y + height],
        Direction::Right => [0.0, down, across, 0.0, x, y],
        Direction::Left => [0.0, down, -across, 0.0, x + width, y],
    };
    picture.extend(drawing.iter().map(|&(color, path)| Mark::filled(Figure::Path(path.into(), matrix), color)));
}

fn message(picture: &mut Picture, text: &str) {
    let frame = Figure::Box(Area::new(24.0, 14.0, 208.0, 52.0));
    picture.push(Mark { opacity: 0.92, ..Mark::filled(frame.clone(), art::INK) });
    picture.push(Mark { pen: Pen::Line(1.0), ..Mark::filled(frame, art::PAPER) });
    let lines = wrap(text);
    for (row, line) in lines[lines.len().saturating_sub(MESSAGE_LINES)..].iter().enumerate() {
        let corner = [31.0, 20.0 + 10.5 * row as f32];
        picture.push(Mark::filled(Figure::Text { corner, height: 8.5, text: line.clone() }, art::PAPER));
    }
}

fn wrap(text: &str) -> Vec<EcoString> {
    let mut lines = Vec::new();
    for mut rest in text.lines() {
        while let Some((limit, next)) = rest.char_indices().nth(MESSAGE_COLUMNS) {
            let end = if next == ' ' { limit } else { rest[..limit].rfind(' ').filter(|at| *at > 0).unwrap_or(limit) };
            lines.push(rest[..end].into());
            rest = rest[end..].trim_start();
        }
        lines.push(rest.into());
    }
    lines
}

fn hero(scene: &Scene) -> Option<&Sprite> {
    scene.sprites.iter().find(|sprite| sprite.kind == SpriteKind::Hero)
}

fn bounds(sprite: &Sprite) -> Area {
    Area { corner: sprite.position, size: sprite.size }
}
