//! Keeps an array out of itself, without searching all of a value each time that it is stored.
//!
//! An array that has been searched gets a rank, above those of all the arrays inside it. So an array with no rank is
//! inside no ranked one, and no array is inside one of a lower rank. Either fact answers most stores at once.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{ArrayId, Heap, Type, Value};
use crate::{Fault, Outcome};

/// Between ranks as they are given out, to leave room for arrays that are stored further down later.
const GAP: i64 = 1 << 24;
/// A flat array of up to this many elements, such as a position, is quicker to read than to rank.
const SHORT: usize = 8;

/// By slot, so they are forgotten whenever slots are freed.
#[derive(Clone, Default)]
pub(super) struct Ranks {
    by_array: FxHashMap<u32, i64>,
    highest: i64,
}

impl Heap {
    /// Must come before `value` is stored in an array that a script can reach.
    #[inline(always)]
    pub fn check_no_cycle(&mut self, array: ArrayId, value: Value) -> Outcome<()> {
        if value.is(Type::Array) { self.place_under(array.0, value.id()) } else { Ok(()) }
    }

    fn place_under(&mut self, outer: u32, inner: u32) -> Outcome<()> {
        let ceiling = if self.ranks.by_array.is_empty() { None } else { self.rank(outer) };
        if ceiling.is_none() && outer != inner && self.arrays[inner].len() <= SHORT && self.inside(inner).count() == 0 {
            return Ok(());
        }
        self.give_ranks(inner)?;
        match ceiling {
            None if self.rank(outer).is_some() => Err(recursive()),
            None => Ok(()),
            Some(ceiling) => {
                self.search_for(outer, inner, ceiling)?;
                self.lower(inner, ceiling)
            }
        }
    }

    fn rank(&self, array: u32) -> Option<i64> {
        self.ranks.by_array.get(&array).copied()
    }

    fn inside(&self, array: u32) -> impl Iterator<Item = u32> {
        self.arrays[array].iter().filter(|item| item.is(Type::Array)).map(|item| item.id())
    }

    /// Innermost first.
    fn give_ranks(&mut self, top: u32) -> Outcome<()> {
        let mut pending = vec![(top, false)];
        while let Some((array, is_searched)) = pending.pop() {
            if is_searched {
                self.ranks.highest += GAP;
                self.ranks.by_array.insert(array, self.ranks.highest);
            } else if self.rank(array).is_none() {
                self.count_steps(1 + self.arrays[array].len())?;
                pending.push((array, true));
                pending.extend(self.inside(array).map(|inner| (inner, false)));
            }
        }
        Ok(())
    }

    fn search_for(&mut self, wanted: u32, top: u32, its_rank: i64) -> Outcome<()> {
        let (mut pending, mut seen) = (vec![top], FxHashSet::default());
        while let Some(array) = pending.pop() {
            if array == wanted {
                return Err(recursive());
            }
            if self.rank(array) > Some(its_rank) && seen.insert(array) {
                self.count_steps(1 + self.arrays[array].len())?;
                pending.extend(self.inside(array));
            }
        }
        Ok(())
    }

    fn lower(&mut self, top: u32, ceiling: i64) -> Outcome<()> {
        let mut pending = vec![(top, ceiling)];
        while let Some((array, ceiling)) = pending.pop() {
            if self.rank(array) >= Some(ceiling) {
                self.count_steps(1 + self.arrays[array].len())?;
                self.ranks.by_array.insert(array, ceiling - 1);
                pending.extend(self.inside(array).map(|inner| (inner, ceiling - 1)));
            }
        }
        Ok(())
    }
}

fn recursive() -> Fault {
    Fault::new("Recursive array: an array cannot contain itself")
}
