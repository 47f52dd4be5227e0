//! ZQuest's screen at one moment, as plain shapes. Positions are pixels from the top left of 256 by 176.

use ecow::EcoString;
use serde::{Deserialize, Serialize};

pub const WIDTH: i32 = 256;
pub const HEIGHT: i32 = 176;
pub const COMBO_SIZE: i32 = 16;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// Row by row, 16 by 11.
    pub combos: Vec<Combo>,
    /// Counts up as combos animate.
    pub animation: u32,
    pub sprites: Vec<Sprite>,
    /// Script draws since the last clearing, in the order made.
    pub draws: Vec<Draw>,
    /// How many of `draws` the draw step has rendered. The rest are only queued.
    pub rendered: u32,
    /// As much of the message as has appeared.
    pub message: Option<EcoString>,
    /// How far a scroll has moved the old screen, in pixels.
    pub scroll: [i32; 2],
    /// How dark a warp has made the screen, from 0 to 1.
    pub fade: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Combo {
    #[default]
    Floor,
    Solid,
    Water,
    PushBlock,
    Conveyor(Direction),
    /// It carries a combo script.
    Scripted,
    /// A script has set it to a combo that we know nothing of.
    Other(u16),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    Up,
    #[default]
    Down,
    Left,
    Right,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprite {
    pub kind: SpriteKind,
    /// Of its top left corner.
    pub position: [f32; 2],
    pub size: [f32; 2],
    pub facing: Direction,
    pub is_hurt: bool,
    /// The script that it carries.
    pub script: Option<tickscope_base::ScriptId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SpriteKind {
    Hero,
    Ffc,
    Enemy,
    EWeapon,
    LWeapon,
    Item,
    MovingBlock,
    Particle,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draw {
    pub script: tickscope_base::ScriptId,
    /// 0 to 7. The Hero and other sprites stand between 2 and 3.
    pub layer: u8,
    /// An index into the game's palette of 256.
    pub color: u8,
    pub is_translucent: bool,
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Pixel([f32; 2]),
    /// Lines through these points: a line, a triangle, a quad.
    Path {
        points: Vec<[f32; 2]>,
        is_filled: bool,
    },
    Rectangle {
        corner: [f32; 2],
        size: [f32; 2],
        is_filled: bool,
    },
    Ellipse {
        center: [f32; 2],
        radii: [f32; 2],
        is_filled: bool,
    },
    /// Tiles or combos, whose pictures we do not have.
    Tiles {
        corner: [f32; 2],
        size: [f32; 2],
    },
    Text {
        corner: [f32; 2],
        text: EcoString,
    },
}
