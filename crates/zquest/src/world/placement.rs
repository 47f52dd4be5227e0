//! What the quest editor would do: putting scripted things into the game.

use std::rc::Rc;

use super::combos::{CELLS, COLUMNS, FIRST_SCRIPTED, cell_at, combo_data, corner_of};
use super::object::{Class, FFCS, Field, ITEMS, Object};
use super::{Assignment, Carrier, World};
use tickscope_model::trace::scene::Direction;

/// The ids before it are the game's own items.
const FIRST_CUSTOM_ITEM: i32 = 143;
/// `LW_SCRIPT1` and `EW_SCRIPT1`.
const SCRIPT_WEAPON: i32 = 31;
const FIRST_ENEMY: i32 = 20;
const NPCT_WALK: i32 = 1;

/// The place of each kind's first instance. No other kind takes it, so a crowd can always share it.
const HOMES: [(Class, usize); 6] = [
    (Class::Ffc, 2 * COLUMNS + 2),
    (Class::Combo, 2 * COLUMNS + 4),
    (Class::Enemy, 2 * COLUMNS + 11),
    (Class::EWeapon, 2 * COLUMNS + 13),
    (Class::LWeapon, 8 * COLUMNS + 4),
    (Class::ItemSprite, 7 * COLUMNS + 13),
];

#[derive(Clone, Debug, Default)]
pub struct Design {
    placed: Vec<Placed>,
    items: i32,
}

#[derive(Clone, Copy, Debug)]
struct Placed {
    class: Class,
    position: [i32; 2],
    /// An FFC's, a combo's, an enemy's or an item's number.
    number: i32,
    assignment: Assignment,
    exempt: bool,
}

impl Carrier {
    pub(super) fn class(self) -> Class {
        match self {
            Self::Ffc => Class::Ffc,
            Self::Enemy => Class::Enemy,
            Self::EWeapon => Class::EWeapon,
            Self::LWeapon => Class::LWeapon,
            Self::ItemSprite => Class::ItemSprite,
            Self::Combo => Class::Combo,
            Self::OwnedItem => Class::ItemData,
            Self::Screen => Class::Screen,
            Self::Dmap => Class::Dmap,
            Self::Hero => Class::Hero,
        }
    }
}

impl World {
    /// A default instance stands still, apart from the others and from the Hero. None when there is no room.
    pub fn place(
        &mut self,
        carrier: Carrier,
        position: Option<[i32; 2]>,
        assignment: Assignment,
        exempt: bool,
    ) -> Option<Object> {
        let class = carrier.class();
        let count = self.list(class).len() as i32;
        let number = match class {
            Class::Hero | Class::Screen | Class::Dmap => {
                // Each script gets a handle of its own, and all of them lead to the one thing's members.
                return Some(self.assign(Object::new(class, count as u32), assignment));
            }
            Class::ItemData => {
                let item = self.new_item()?;
                self.put(item, Field::Owned, 1);
                return Some(self.assign(item, assignment));
            }
            Class::Ffc => Some(count + 1).filter(|id| *id <= FFCS)?,
            Class::Combo => i32::from(FIRST_SCRIPTED) + 10 * self.list(Class::ComboData).len() as i32,
            Class::Enemy => FIRST_ENEMY,
            _ => 0,
        };
        let position = position.unwrap_or_else(|| self.free_place(class));
        if class == Class::Combo {
            cell_at(position).filter(|cell| self.cells[*cell].combo < FIRST_SCRIPTED)?;
        }
        self.add_to_design(Placed { class, position, number, assignment, exempt })
    }

    /// An enemy with no script, for an FFC script to drive.
    pub fn place_enemy(&mut self, id: i32, position: Option<[i32; 2]>) -> Option<Object> {
        let (class, assignment) = (Class::Enemy, Assignment::default());
        self.enemies.mark_driven(id);
        let position = position.unwrap_or_else(|| self.free_place(class));
        self.add_to_design(Placed { class, position, number: id, assignment, exempt: false })
    }

    /// Puts a script on the first FFC that has neither a script nor a combo.
    pub fn launch_ffc(&mut self, assignment: Assignment) -> Option<Object> {
        let is_spare = |ffc: &Object| self.thing(*ffc).assignment.script == 0 && !self.is(*ffc, Field::Data);
        let ffc = (1..=FFCS as u32).map(|id| Object::new(Class::Ffc, id)).find(is_spare)?;
        self.put(ffc, Field::Data, 1);
        self.last_serial = self.last_serial.wrapping_add(1);
        Some(self.assign(ffc, assignment))
    }

    /// An item on the floor, whose itemdata has this pickup script.
    pub fn place_pickup(&mut self, position: Option<[i32; 2]>, assignment: Assignment) -> Option<Object> {
        let (class, item) = (Class::ItemSprite, self.new_item()?);
        self.thing_mut(item).pickup = assignment;
        let position = position.unwrap_or_else(|| self.free_place(class));
        let number = item.id() as i32;
        self.add_to_design(Placed { class, position, number, assignment: Assignment::default(), exempt: false })
    }

    /// Brings back the placed things of these classes. Their scripts start afresh.
    pub(super) fn restore(&mut self, classes: &[Class]) {
        for placed in Rc::clone(&self.design).placed.iter().filter(|placed| classes.contains(&placed.class)) {
            self.instantiate(placed);
        }
    }

    /// What `Screen->Create…` makes, at the top left corner.
    pub(super) fn create(&mut self, class: Class, id: i32) -> Option<Object> {
        let sprite = self.spawn(class, &[(Field::Id, id)])?;
        if class == Class::Enemy {
            self.put_all(sprite, &[(Field::Hp, 8), (Field::Damage, 2), (Field::Dir, Direction::Down as i32)]);
            self.put(sprite, Field::Type, NPCT_WALK);
            self.define_enemy(sprite);
        }
        Some(sprite)
    }

    fn add_to_design(&mut self, placed: Placed) -> Option<Object> {
        let object = self.instantiate(&placed)?;
        Rc::make_mut(&mut self.design).placed.push(placed);
        Some(object)
    }

    fn instantiate(&mut self, placed: &Placed) -> Option<Object> {
        let object = match placed.class {
            Class::Combo => {
                let cell = cell_at(placed.position)?;
                self.cell_mut(cell).combo = placed.number as u16;
                self.assign(combo_data(placed.number as u16), placed.assignment);
                return Some(Object::new(Class::Combo, cell as u32));
            }
            Class::Ffc => Object::new(Class::Ffc, placed.number as u32),
            Class::Enemy => self.create(Class::Enemy, placed.number)?,
            Class::ItemSprite => self.create(Class::ItemSprite, placed.number)?,
            weapon => self.spawn(weapon, &[(Field::Id, SCRIPT_WEAPON), (Field::Damage, 2)])?,
        };
        let [x, y] = placed.position;
        self.put_all(object, &[(Field::X, x), (Field::Y, y), (Field::Data, 1), (Field::Exempt, placed.exempt.into())]);
        Some(self.assign(object, placed.assignment))
    }

    pub(super) fn assign(&mut self, object: Object, assignment: Assignment) -> Object {
        self.enlist(object);
        let serial = assignment.serial.wrapping_add(self.last_serial);
        self.thing_mut(object).assignment = Assignment { serial, ..assignment };
        object
    }

    fn new_item(&mut self) -> Option<Object> {
        let id = Some(FIRST_CUSTOM_ITEM + self.design.items).filter(|id| *id < ITEMS)?;
        Rc::make_mut(&mut self.design).items += 1;
        Some(Object::new(Class::ItemData, id as u32))
    }

    /// The bare floor nearest to the kind's home, off the lanes that lead from the Hero to the edges.
    pub(super) fn free_place(&self, class: Class) -> [i32; 2] {
        let home = corner_of(HOMES.iter().find(|(owner, _)| *owner == class).map_or(0, |(_, cell)| *cell));
        let mut is_covered = [false; CELLS];
        for [x, y] in self.design.placed.iter().map(|placed| placed.position).chain(self.enemies.positions()) {
            // A thing is as large as a cell, so it covers those that its corners are in.
            let corners =
                [[0, 0], [15, 0], [0, 15], [15, 15]].map(|[dx, dy]| [x.saturating_add(dx), y.saturating_add(dy)]);
            corners.into_iter().filter_map(cell_at).for_each(|cell| is_covered[cell] = true);
        }
        let is_free = |cell: &usize| {
            let in_lane = (4..=6).contains(&(cell / COLUMNS)) || (6..=9).contains(&(cell % COLUMNS));
            let is_reserved = HOMES.iter().any(|(owner, home)| home == cell && *owner != class);
            // A combo cannot share a place, and is in nobody's way.
            let is_taken = class != Class::Combo && in_lane || is_reserved || is_covered[*cell];
            self.cells[*cell].combo == 0 && !is_taken
        };
        let corners = (0..CELLS).filter(is_free).map(corner_of);
        corners.min_by_key(|[x, y]| x.abs_diff(home[0]) + y.abs_diff(home[1])).unwrap_or(home)
    }
}
