//! Arrays, and the collector that frees those that nothing can reach.
//!
//! Old scripts keep arrays in plain `int`s, so no type says which values are pointers. The collector takes any value
//! that equals a live pointer for one, and pointers are numbers that scripts are unlikely to arrive at otherwise.

use std::rc::Rc;

use tickscope_base::fixed::Fixed;

const FIRST_POINTER: i32 = 1_876_543_211;
/// What an array costs beyond its elements. A constant, so that limits fall alike on every platform.
const ARRAY_BYTES: usize = 64;

/// Shared with checkpoints until one side writes.
pub type Elements = Rc<Vec<Fixed>>;

#[derive(Clone, Debug, Default)]
pub struct Heap {
    arrays: Vec<Option<Elements>>,
    vacant: Vec<u32>,
    pub bytes: usize,
}

fn slot(pointer: Fixed) -> usize {
    pointer.0.wrapping_sub(FIRST_POINTER) as u32 as usize
}

impl Heap {
    pub fn add(&mut self, elements: Elements) -> Fixed {
        self.bytes += ARRAY_BYTES + 4 * elements.len();
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.arrays.push(None);
            self.arrays.len() as u32 - 1
        });
        self.arrays[slot as usize] = Some(elements);
        Fixed(FIRST_POINTER + slot as i32)
    }

    pub fn get(&self, pointer: Fixed) -> Option<&Elements> {
        self.arrays.get(slot(pointer))?.as_ref()
    }

    /// Changes an array, and keeps count of its size.
    pub fn edit<T>(&mut self, pointer: Fixed, change: impl FnOnce(&mut Vec<Fixed>) -> T) -> Option<T> {
        let elements = Rc::make_mut(self.arrays.get_mut(slot(pointer))?.as_mut()?);
        let before = elements.len();
        let result = change(elements);
        self.bytes = self.bytes + 4 * elements.len() - 4 * before;
        Some(result)
    }

    pub fn free(&mut self, pointer: Fixed) {
        if let Some(elements) = self.arrays.get_mut(slot(pointer)).and_then(Option::take) {
            self.bytes -= ARRAY_BYTES + 4 * elements.len();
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
            self.free(Fixed(FIRST_POINTER + slot as i32));
            self.vacant.push(slot as u32);
        }
    }
}
