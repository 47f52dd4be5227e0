use super::*;
use tickscope_base::ScriptId;
use tickscope_model::trace::scene::{Draw, Shape};

/// A Hero at 40.5, 60, and a filled square on each of these layers, coloured by its layer.
fn scene(layers: &[u8], rendered: u32) -> Scene {
    let (position, size) = ([40.5, 60.0], [16.0, 16.0]);
    let hero = Sprite { kind: SpriteKind::Hero, position, size, facing: Direction::Left, is_hurt: false, script: None };
    let shape = Shape::Rectangle { corner: [42.0, 60.0], size, is_filled: true };
    let draw = |&layer| Draw { script: ScriptId(0), layer, color: layer, is_translucent: false, shape: shape.clone() };
    Scene { sprites: vec![hero], draws: layers.iter().map(draw).collect(), rendered, ..Scene::default() }
}

fn place_of(picture: &Picture, layer: usize) -> usize {
    picture.iter().position(|mark| mark.color == art::PALETTE[layer]).unwrap()
}

#[test]
fn draws_go_by_layer_with_sprites_between_two_and_three() {
    let picture = screen(&scene(&[7, 3, 2], 3));
    let hero = picture.iter().position(|mark| matches!(mark.figure, Figure::Path(..))).unwrap();
    assert!([place_of(&picture, 2), hero, place_of(&picture, 3), place_of(&picture, 7)].is_sorted());
}

#[test]
fn a_queued_draw_is_dashed() {
    let picture = screen(&scene(&[7, 3], 1));
    assert_eq!(picture[place_of(&picture, 7)].pen, Pen::Fill);
    assert!(matches!(picture[place_of(&picture, 3)].pen, Pen::Dashes(_)));
}

#[test]
fn the_close_up_centres_the_hero_and_makes_a_step_plain() {
    let (view, _) = close_up(&scene(&[], 0));
    let at = |x| view.project(Area::new(x, 60.0, 16.0, 16.0), [120.0, 120.0]);
    assert_eq!(at(40.5), Area::new(28.0, 28.0, 64.0, 64.0));
    assert_eq!(at(42.0).corner[0], 34.0);
}

#[test]
fn a_scroll_brings_the_next_screen_in_behind_the_old() {
    let picture = screen(&Scene { scroll: [-40, 0], ..Scene::default() });
    let grounds: Vec<_> = picture.into_iter().map(|mark| mark.figure).collect();
    assert_eq!(grounds, [-40.0, 216.0].map(|x| Figure::Box(Area { corner: [x, 0.0], ..SCREEN })));
}

#[test]
fn a_message_breaks_at_spaces_and_inside_a_word_that_cannot_fit() {
    let long = "é".repeat(MESSAGE_COLUMNS);
    assert_eq!(wrap(&format!("Go {long}é now\nBye")), ["Go", &long, "é now", "Bye"]);
}

#[test]
fn the_words_tell_rendered_from_queued() {
    assert_eq!(
        describe(&scene(&[7, 3], 1)),
        "Hero at 40.5, 60, facing left. Rendered rectangle at 42, 60. Queued rectangle at 42, 60."
    );
    assert!(describe(&scene(&[0; 50], 0)).ends_with("60. 50 draws in all."));
}
