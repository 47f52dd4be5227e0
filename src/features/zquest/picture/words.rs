//! The game screen in words, for those who cannot see it.

use super::hero;
use tickscope_model::trace::scene::{Direction, Draw, Scene, Shape, Sprite, SpriteKind};

/// Of sprites and of draws. The rest are counted.
const MOST_LISTED: usize = 6;

pub fn describe(scene: &Scene) -> String {
    let mut sentences: Vec<String> = hero(scene).map(sprite).into_iter().collect();
    let others = || scene.sprites.iter().filter(|each| !matches!(each.kind, SpriteKind::Hero | SpriteKind::Particle));
    sentences.extend(others().take(MOST_LISTED).map(sprite));
    sentences.extend(more(others().count(), "sprites"));
    let draws = scene.draws.iter().enumerate().take(MOST_LISTED);
    sentences.extend(draws.map(|(index, each)| draw(each, index < scene.rendered as usize)));
    sentences.extend(more(scene.draws.len(), "draws"));
    sentences.extend(scene.message.as_ref().map(|text| format!("Message: “{text}”.")));
    sentences.extend((scene.scroll != [0, 0]).then(|| "The screen is scrolling.".into()));
    sentences.extend((scene.fade > 0.0).then(|| "A warp darkens the screen.".into()));
    sentences.join(" ")
}

fn more(count: usize, things: &str) -> Option<String> {
    (count > MOST_LISTED).then(|| format!("{count} {things} in all."))
}

fn sprite(sprite: &Sprite) -> String {
    let name = match sprite.kind {
        SpriteKind::Hero => "Hero",
        SpriteKind::Ffc => "FFC",
        SpriteKind::Enemy => "Enemy",
        SpriteKind::EWeapon => "Enemy’s weapon",
        SpriteKind::LWeapon => "Hero’s weapon",
        SpriteKind::Item => "Item",
        SpriteKind::MovingBlock => "Moving block",
        SpriteKind::Particle => "Particle",
    };
    let facing = match sprite.facing {
        _ if sprite.kind != SpriteKind::Hero => "",
        Direction::Up => ", facing up",
        Direction::Down => ", facing down",
        Direction::Left => ", facing left",
        Direction::Right => ", facing right",
    };
    let [x, y] = sprite.position;
    format!("{name} at {x}, {y}{facing}{}.", if sprite.is_hurt { ", hurt" } else { "" })
}

fn draw(draw: &Draw, is_rendered: bool) -> String {
    let (name, [x, y]) = match &draw.shape {
        Shape::Pixel(at) => ("pixel".into(), *at),
        Shape::Path { points, .. } => {
            (if points.len() > 2 { "polygon" } else { "line" }.into(), points.first().copied().unwrap_or_default())
        }
        Shape::Rectangle { corner, .. } => ("rectangle".into(), *corner),
        Shape::Ellipse { center, .. } => ("ellipse".into(), *center),
        Shape::Tiles { corner, .. } => ("tile".into(), *corner),
        Shape::Text { corner, text } => (format!("text “{text}”"), *corner),
    };
    format!("{} {name} at {x}, {y}.", if is_rendered { "Rendered" } else { "Queued" })
}
