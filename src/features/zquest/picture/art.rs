//! The game screen's colours and drawings. The ground is dark in both themes, so that scripts' colours stand out.

use crate::picture::Color;
use tickscope_model::trace::scene::{Combo, Direction, SpriteKind};

/// Filled SVG paths, from the back, in a square of [`SIDE`].
pub type Drawing = &'static [(Color, &'static str)];
pub const SIDE: f32 = 16.0;

pub const FLOOR: [Color; 2] = ["#2c4147", "#30464c"];
pub const WATER: Color = "#24618f";
pub const INK: Color = "#12181f";
pub const PAPER: Color = "#f4efe2";
pub const HURT: Color = "#ff7a6b";
pub const GUIDE: Color = "#8fd0ff";
const COAT: Color = "#f0a92e";
const HOOD: Color = "#ffc95e";
const FACE: Color = "#5a3413";

/// For scripts' draws. As in most quests, 0 is black and 1 is white.
pub const PALETTE: [Color; 16] = [
    "#000000", "#ffffff", "#ff5d73", "#4fe3a3", "#5ab8ff", "#ffe14d", "#ff8ae2", "#4fe8e8", "#ff9a4d", "#b79bff",
    "#b6ec5a", "#ffc4b0", "#c2cad4", "#8792a0", "#b5793f", "#3d6df2",
];

pub fn combo(combo: Combo, is_late_beat: bool) -> Drawing {
    const BELT: (Color, &str) = ("#222f36", "M1 0h14v16H1z");
    match (combo, is_late_beat) {
        (Combo::Floor, _) => &[],
        (Combo::Solid, _) => &[
            ("#45566a", "M3 .5h10q2.5 0 2.5 2.5v10q0 2.5-2.5 2.5H3Q.5 15.5.5 13V3Q.5.5 3 .5"),
            ("#63788f", "M3 .5h10q2.5 0 2.5 2.5v7q0 2.5-2.5 2.5H3Q.5 12.5.5 10V3Q.5.5 3 .5"),
        ],
        (Combo::Water, false) => &[("#6fb4e0", "M2 4q2.5 2 5 0v1q-2.5 2-5 0M8 10q2.5 2 5 0v1q-2.5 2-5 0")],
        (Combo::Water, true) => &[("#6fb4e0", "M4 4q2.5 2 5 0v1q-2.5 2-5 0M6 10q2.5 2 5 0v1q-2.5 2-5 0")],
        (Combo::PushBlock, _) => CRATE,
        (Combo::Conveyor(_), false) => &[BELT, ("#7c909c", "M4 0l4 3 4-3v2L8 5 4 2M4 8l4 3 4-3v2l-4 3-4-3")],
        (Combo::Conveyor(_), true) => &[BELT, ("#7c909c", "M4 3l4 3 4-3v2L8 8 4 5M4 11l4 3 4-3v2l-4 3-4-3")],
        (Combo::Scripted, _) => &[("#3f6b66", "M1 1h14v14H1z"), ("#86dcc4", "M8 3l5 5-5 5-5-5zv2L5 8l3 3 3-3-3-3z")],
        (Combo::Other(_), _) => &[("#4b4f6b", "M1 1h14v14H1z"), ("#777ca3", "M3 3h5v10h5V8H3z")],
    }
}

const CRATE: Drawing =
    &[("#7d5733", "M1 1h14v14H1z"), ("#b98a55", "M4 2.5h8L8 6.5M13.5 4v8l-4-4M12 13.5H4l4-4M2.5 12V4l4 4")];

/// A body, and the face to put on it.
pub fn sprite(kind: SpriteKind, facing: Direction) -> (Drawing, Drawing) {
    let body: Drawing = match kind {
        // A small traveller in a raincoat.
        SpriteKind::Hero => &[
            (FACE, "M4 13h3v3H4M9 13h3v3H9"),
            (COAT, "M3.5 8h9l3 5.5q-7.5 2-15 0z"),
            (HOOD, "M8 0q6 1.5 6 6.5Q14 11 8 11T2 6.5Q2 1.5 8 0"),
        ],
        SpriteKind::Ffc => &[("#8f7bea", "M8 0l8 8-8 8-8-8z"), ("#d9d0ff", "M8 4l4 4-4 4-4-4z")],
        SpriteKind::Enemy => &[("#d9628f", "M1 13Q1 7 3 5L2.5 1 6 3h4l3.5-2L13 5q2 2 2 8 0 2-2 2H3q-2 0-2-2")],
        SpriteKind::EWeapon => {
            &[("#e8672b", "M8 3a5 5 0 100 10A5 5 0 108 3"), ("#ffd9a0", "M8 6a2 2 0 100 4 2 2 0 100-4")]
        }
        SpriteKind::LWeapon => &[("#a9e2ff", "M7 1h2v8h3l-4 7-4-7h3z")],
        SpriteKind::Item => &[("#e8dc4a", "M8 1.5l2 4.2 4.5.6-3.3 3.2.8 4.5L8 11.8 4 14l.8-4.5-3.3-3.2L6 5.7z")],
        SpriteKind::MovingBlock => CRATE,
        SpriteKind::Particle => &[(PAPER, "M8 0q1 7 8 8-7 1-8 8-1-7-8-8 7-1 8-8")],
    };
    let face: Drawing = match (kind, facing) {
        (SpriteKind::Hero, Direction::Down) => {
            &[(FACE, "M7 4h2a2.7 2.7 0 010 5.4H7A2.7 2.7 0 017 4"), (PAPER, "M6 5.6h1.2v2H6M8.8 5.6H10v2H8.8")]
        }
        (SpriteKind::Hero, Direction::Left) => {
            &[(FACE, "M2.5 4H6a2.7 2.7 0 010 5.4H3Q1.3 7 2.5 4"), (PAPER, "M4 5.6h1.2v2H4")]
        }
        (SpriteKind::Hero, Direction::Right) => {
            &[(FACE, "M13.5 4H10a2.7 2.7 0 000 5.4h3Q14.7 7 13.5 4"), (PAPER, "M10.8 5.6H12v2h-1.2")]
        }
        (SpriteKind::Hero, Direction::Up) => &[("#a8672a", "M5.5 8.5h5V13q-2.5 1-5 0z")],
        (SpriteKind::Enemy, Direction::Down) => &[(INK, "M4.5 7l2.5 1v2H4.5M11.5 7L9 8v2h2.5")],
        (SpriteKind::Enemy, Direction::Left) => &[(INK, "M2.5 7L5 8v2H2.5M9 7L6.5 8v2H9")],
        (SpriteKind::Enemy, Direction::Right) => &[(INK, "M7 7l2.5 1v2H7M13.5 7L11 8v2h2.5")],
        _ => &[],
    };
    (body, face)
}
