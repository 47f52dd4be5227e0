//! The screen's combos. Type and solidity belong to a combo's number, so all places with that number share them.

use std::rc::Rc;

use super::World;
use super::object::{Class, Field, Object};
use tickscope_base::fixed::Fixed;
use tickscope_model::trace::scene::{COMBO_SIZE, Combo, Direction, HEIGHT, WIDTH};

pub const COLUMNS: usize = 16;
pub const CELLS: usize = 176;
pub const COMBOS: i32 = 65_280;

/// The Hero's row and columns are clear to every edge.
const LAYOUT: [&[u8; COLUMNS]; CELLS / COLUMNS] = [
    b"#####......#####",
    b"#..............#",
    b"#..............#",
    b"#..............#",
    b"................",
    b"................",
    b"................",
    b"#..........B...#",
    b"#~~............#",
    b"#~~.......>>>>.#",
    b"#####......#####",
];

// Far from 0 and from each other, since scripts often step to the next combo.
const WALL: u16 = 1000;
const WATER: u16 = 1010;
const BLOCK: u16 = 1020;
const CONVEYOR: u16 = 1030;
pub const FIRST_SCRIPTED: u16 = 2000;

const CT_WATER: i32 = 3;
const CT_CVUP: i32 = 14;
const CF_PUSH4WAY: u16 = 2;
const ALL_QUARTERS: i32 = 0b1111;

pub type Cells = [Cell; CELLS];

#[derive(Clone, Copy, Debug, Default)]
pub struct Cell {
    pub combo: u16,
    pub cset: u16,
    pub flag: u16,
}

/// The place that holds a pixel.
pub fn cell_at([x, y]: [i32; 2]) -> Option<usize> {
    ((0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y))
        .then(|| (y / COMBO_SIZE) as usize * COLUMNS + (x / COMBO_SIZE) as usize)
}

pub fn corner_of(cell: usize) -> [i32; 2] {
    [cell % COLUMNS, cell / COLUMNS].map(|count| count as i32 * COMBO_SIZE)
}

pub fn combo_data(number: u16) -> Object {
    Object::new(Class::ComboData, number.into())
}

impl World {
    pub(super) fn define_combos(&mut self) {
        for solid in [WALL, WATER, BLOCK] {
            self.put(combo_data(solid), Field::Solidity, ALL_QUARTERS);
        }
        self.put(combo_data(WATER), Field::Type, CT_WATER);
        self.put(combo_data(CONVEYOR), Field::Type, CT_CVUP + Direction::Right as i32);
    }

    pub(super) fn lay_combos(&mut self) {
        let cells = Rc::make_mut(&mut self.cells);
        for (cell, symbol) in cells.iter_mut().zip(LAYOUT.into_iter().flatten()) {
            let (combo, flag) = match symbol {
                b'#' => (WALL, 0),
                b'~' => (WATER, 0),
                b'B' => (BLOCK, CF_PUSH4WAY),
                b'>' => (CONVEYOR, 0),
                _ => (0, 0),
            };
            *cell = Cell { combo, cset: 2, flag };
        }
    }

    pub(super) fn cell_mut(&mut self, cell: usize) -> &mut Cell {
        &mut Rc::make_mut(&mut self.cells)[cell]
    }

    pub(super) fn combo_at(&self, cell: usize) -> Object {
        combo_data(self.cells.get(cell).map_or(0, |cell| cell.combo))
    }

    pub(super) fn scripted_cells(&self) -> Vec<Object> {
        if self.list(Class::ComboData).is_empty() {
            return Vec::new();
        }
        let scripted = (0..CELLS).filter(|cell| self.thing(self.combo_at(*cell)).assignment.script != 0);
        scripted.map(|cell| Object::new(Class::Combo, cell as u32)).collect()
    }

    /// Solidity has a bit for each quarter: top left, bottom left, top right, bottom right.
    pub(super) fn is_solid(&self, pixel: [i32; 2]) -> bool {
        let quarter = (pixel[0] & 8) / 4 + (pixel[1] & 8) / 8;
        cell_at(pixel).is_some_and(|cell| self.int(self.combo_at(cell), Field::Solidity) >> quarter & 1 != 0)
    }

    pub(super) fn conveyor_at(&self, cell: usize) -> Option<Direction> {
        super::sprites::DIRECTIONS.get((self.int(self.combo_at(cell), Field::Type) - CT_CVUP) as usize).copied()
    }

    pub(super) fn is_pushable(&self, cell: usize) -> bool {
        self.cells[cell].flag == CF_PUSH4WAY
    }

    /// Turns a push block into a sprite that slides one place on, if that place is free.
    pub(super) fn push_block(&mut self, cell: usize, direction: Direction) {
        let [x, y] = corner_of(cell);
        let [dx, dy] = super::sprites::offset(direction as i32);
        let target = [x + dx * COMBO_SIZE, y + dy * COMBO_SIZE];
        if cell_at(target).is_none() || self.is_solid(target) || !self.list(Class::Block).is_empty() {
            return;
        }
        let combo = self.cells[cell].combo.into();
        let (dir, frames) = (direction as i32, 2 * COMBO_SIZE);
        let fields = [(Field::X, x), (Field::Y, y), (Field::Dir, dir), (Field::Data, combo), (Field::Timer, frames)];
        self.spawn(Class::Block, &fields);
        let under = self.int(Self::SCREEN, Field::UnderCombo).clamp(0, COMBOS - 1) as u16;
        *self.cell_mut(cell) = Cell { combo: under, flag: 0, ..self.cells[cell] };
    }

    pub(super) fn move_block(&mut self, block: Object) {
        self.advance(block, self.int(block, Field::Dir), Fixed(Fixed::SCALE / 2));
        self.count_down(block, Field::Timer);
        if !self.is(block, Field::Timer) {
            if let Some(cell) = cell_at(self.position(block)) {
                self.cell_mut(cell).combo = self.int(block, Field::Data) as u16;
            }
            self.remove(block);
        }
    }

    pub(super) fn look_of(&self, cell: usize) -> Combo {
        let (number, data) = (self.cells[cell].combo, self.combo_at(cell));
        if self.thing(data).assignment.script != 0 {
            Combo::Scripted
        } else if self.is_pushable(cell) {
            Combo::PushBlock
        } else if let Some(direction) = self.conveyor_at(cell) {
            Combo::Conveyor(direction)
        } else if self.int(data, Field::Type) == CT_WATER {
            Combo::Water
        } else if self.is(data, Field::Solidity) {
            Combo::Solid
        } else if number == 0 {
            Combo::Floor
        } else {
            Combo::Other(number)
        }
    }
}
