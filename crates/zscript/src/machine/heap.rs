//! Arrays, and the collector that frees those that nothing can reach.
//!
//! Pointers are small whole numbers, as in the game, because scripts pack them into a few bits of another value. Old
//! scripts also keep them in plain `int`s, so no type says which values are pointers. The collector therefore keeps
//! every array whose number any value equals: some garbage lasts longer than it need, and nothing in use is freed.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::Name;
use tickscope_base::fixed::Fixed;

/// How many whole numbers there are to point with. Further pointers have a fraction.
const WHOLE_POINTERS: usize = (i32::MAX / Fixed::SCALE) as usize;
/// What an array costs beyond its elements. A constant, so that limits fall alike on every platform.
const ARRAY_BYTES: usize = 64;

/// Shared with checkpoints until one side writes.
pub type Elements = Rc<Vec<Fixed>>;

#[derive(Clone, Debug, Default)]
pub struct Heap {
    arrays: Vec<Option<Elements>>,
    vacant: Vec<u32>,
    /// The arrays that stand for an engine object's member, both ways round.
    viewed: FxHashMap<Fixed, (Fixed, Name)>,
    views: FxHashMap<(Fixed, Name), Fixed>,
    pub bytes: usize,
    /// All that `bytes` has ever risen by.
    pub allocated: u64,
}

fn slot(pointer: Fixed) -> usize {
    if pointer < Fixed::ONE {
        return usize::MAX;
    }
    (pointer.0 % Fixed::SCALE) as usize * WHOLE_POINTERS + (pointer.int() - 1) as usize
}

fn pointer_to(slot: usize) -> Fixed {
    Fixed((slot % WHOLE_POINTERS + 1) as i32 * Fixed::SCALE + (slot / WHOLE_POINTERS) as i32)
}

/// A negative index counts from the end.
pub fn position_in(size: usize, index: Fixed) -> Option<usize> {
    let index = index.int();
    Some(if index < 0 { index + size as i32 } else { index } as usize).filter(|position| *position < size)
}

impl Heap {
    pub fn add(&mut self, elements: Elements) -> Fixed {
        self.bytes += ARRAY_BYTES + 4 * elements.len();
        self.allocated += (ARRAY_BYTES + 4 * elements.len()) as u64;
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.arrays.push(None);
            self.arrays.len() as u32 - 1
        });
        self.arrays[slot as usize] = Some(elements);
        pointer_to(slot as usize)
    }

    /// The one array that stands for a member, made if need be.
    pub fn view(&mut self, member: (Fixed, Name)) -> Fixed {
        let pointer = self.views.get(&member).copied().unwrap_or_else(|| self.add(Elements::default()));
        self.views.insert(member, pointer);
        self.viewed.insert(pointer, member);
        pointer
    }

    pub fn viewed(&self, pointer: Fixed) -> Option<(Fixed, Name)> {
        self.viewed.get(&pointer).copied()
    }

    pub fn get(&self, pointer: Fixed) -> Option<&Elements> {
        self.arrays.get(slot(pointer))?.as_ref()
    }

    pub fn bytes_of(&self, pointer: Fixed) -> usize {
        self.get(pointer).map_or(0, |elements| ARRAY_BYTES + 4 * elements.len())
    }

    /// Changes an array, and keeps count of its size.
    pub fn edit<T>(&mut self, pointer: Fixed, change: impl FnOnce(&mut Vec<Fixed>) -> T) -> Option<T> {
        let elements = Rc::make_mut(self.arrays.get_mut(slot(pointer))?.as_mut()?);
        let before = elements.len();
        let result = change(elements);
        self.bytes = self.bytes + 4 * elements.len() - 4 * before;
        self.allocated += 4 * elements.len().saturating_sub(before) as u64;
        Some(result)
    }

    pub fn free(&mut self, pointer: Fixed) {
        if let Some(elements) = self.arrays.get_mut(slot(pointer)).and_then(Option::take) {
            self.bytes -= ARRAY_BYTES + 4 * elements.len();
            if let Some(member) = self.viewed.remove(&pointer) {
                self.views.remove(&member);
            }
        }
    }

    /// Frees all that `roots` do not lead to. A freed array's pointer is used again only once nothing holds it.
    pub fn collect(&mut self, roots: &[&[Fixed]]) {
        let mut reached = vec![false; self.arrays.len()];
        let mut pending = roots.to_vec();
        while let Some(values) = pending.pop() {
            for &value in values {
                if let Some(mark @ false) = reached.get_mut(slot(value)) {
                    *mark = true;
                    pending.extend(self.get(value).map(|elements| elements.as_slice()));
                }
            }
        }
        self.vacant.clear();
        for slot in (0..reached.len()).rev().filter(|slot| !reached[*slot]) {
            self.free(pointer_to(slot));
            self.vacant.push(slot as u32);
        }
    }
}
