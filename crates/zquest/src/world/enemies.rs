//! The screen's own enemies, which are not there in its first frames.

use std::collections::BTreeSet;
use std::rc::Rc;

use ecow::EcoString;

use super::access::Call;
use super::object::{Class, Field, MOST_SPRITES, Object};
use super::{Assignment, Happening, World};
use tickscope_base::fixed::Fixed;

/// They come in this one of the Hero's updates on a screen, so FFC and global scripts first see them a frame later.
const ARRIVAL_UPDATE: u8 = 3;

/// The type that the engine leaves for a script to move.
pub const NPCT_OTHER: i32 = 41;
/// A script takes its enemy's speed from `Step` and divides by it, so a driven enemy has a slow walker's.
const DRIVEN_STEP: i32 = 50;

#[derive(Clone, Debug, Default)]
pub struct ListedEnemy {
    pub id: i32,
    pub name: EcoString,
    pub attributes: Vec<Fixed>,
    /// Its npc script.
    pub assignment: Assignment,
    /// The number of an FFC script that starts as it arrives, or 0.
    pub ffc_script: u32,
}

#[derive(Clone, Default)]
pub struct EnemyList {
    listed: Rc<Vec<(ListedEnemy, [i32; 2])>>,
    /// Until they arrive. It is 0 once they have, and if there are none.
    updates_left: u8,
    /// The numbers of the enemies that FFC scripts drive.
    driven: Rc<BTreeSet<i32>>,
}

impl EnemyList {
    /// A screen has begun.
    pub fn expect(&mut self) {
        self.updates_left = if self.listed.is_empty() { 0 } else { ARRIVAL_UPDATE };
    }

    pub fn mark_driven(&mut self, id: i32) {
        Rc::make_mut(&mut self.driven).insert(id);
    }

    pub fn positions(&self) -> impl Iterator<Item = [i32; 2]> {
        self.listed.iter().map(|(_, position)| *position)
    }

    /// A name and attributes belong to an enemy's number, so the first entry with that number speaks for all.
    fn definition(&self, id: i32) -> Option<&ListedEnemy> {
        self.listed.iter().map(|(enemy, _)| enemy).find(|enemy| enemy.id == id)
    }
}

impl World {
    /// False if the screen could not hold another.
    pub fn list_enemy(&mut self, enemy: ListedEnemy, position: Option<[i32; 2]>) -> bool {
        let has_room = self.enemies.listed.len() < MOST_SPRITES;
        if has_room {
            let position = position.unwrap_or_else(|| self.free_place(Class::Enemy));
            if enemy.ffc_script != 0 {
                self.enemies.mark_driven(enemy.id);
            }
            Rc::make_mut(&mut self.enemies.listed).push((enemy, position));
            self.enemies.expect();
        }
        has_room
    }

    /// How many of the screen's own enemies have yet to arrive.
    pub fn enemies_to_come(&self) -> usize {
        if self.enemies.updates_left > 0 { self.enemies.listed.len() } else { 0 }
    }

    pub(super) fn await_enemies(&mut self) {
        let is_due = self.enemies.updates_left == 1;
        self.enemies.updates_left = self.enemies.updates_left.saturating_sub(1);
        if !is_due {
            return;
        }
        for (listed, [x, y]) in Rc::clone(&self.enemies.listed).iter() {
            let Some(enemy) = self.create(Class::Enemy, listed.id) else { return };
            self.put_all(enemy, &[(Field::X, *x), (Field::Y, *y)]);
            self.set_attributes(enemy, &listed.attributes);
            self.assign(enemy, listed.assignment);
            if listed.ffc_script != 0 {
                self.happenings.push(Happening::Arrived { id: listed.id, ffc_script: listed.ffc_script });
            }
        }
    }

    /// Gives a new enemy the attributes of its number, whether the screen or a script has made it.
    pub(super) fn define_enemy(&mut self, enemy: Object) {
        if self.enemies.driven.contains(&self.int(enemy, Field::Id)) {
            self.put_all(enemy, &[(Field::Type, NPCT_OTHER), (Field::Step, DRIVEN_STEP)]);
        }
        if let Some(listed) = self.enemies.clone().definition(self.int(enemy, Field::Id)) {
            self.set_attributes(enemy, &listed.attributes);
        }
    }

    fn set_attributes(&mut self, enemy: Object, attributes: &[Fixed]) {
        let Some(key) = self.directory.find("Attributes") else { return };
        for (index, value) in (0..).zip(attributes) {
            self.store(enemy, key.0.into(), index, *value);
        }
    }
}

/// `npc->GetName`. An enemy that is not listed has an empty name.
pub fn write_name(world: &mut World, call: &mut Call) -> Fixed {
    let listed = world.enemies.definition(world.int(call.this, Field::Id));
    call.machine.write_text(call.value(0), listed.map_or("", |enemy| &enemy.name));
    Fixed::ZERO
}
