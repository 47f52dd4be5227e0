//! How an action names a horde, and one of its units or flights.
//!
//! Hordes, jobs and units are numbered as they come to exist, so one more `create` in a script renumbers the rest. An
//! action outlives such an edit, and so it names a horde by where that came from.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::OptionChanges;

/// All of these count from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum HordeRef {
    /// In order of creation, whoever made it.
    Number(u32),
    /// The one that this `create` action made, counting only those actions.
    Placed(u32),
    Scripted(Scripted),
}

/// A horde that code created, as it was when an action named it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scripted {
    /// It was this one, in order of creation, `of` so many that code had created.
    pub number: u32,
    pub of: u32,
    pub creation: Creation,
}

/// What a `create` call gave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Creation {
    pub position: [f64; 2],
    /// Those that differ from the defaults, in the order of `HordeOption::ALL`.
    pub options: OptionChanges,
}

impl Scripted {
    /// Its index among the hordes that code has created in this run, unless the code has changed too much to tell.
    pub fn find(&self, created: &[&Creation]) -> Option<usize> {
        let former = (self.number as usize).saturating_sub(1);
        let indices = || 0..created.len();
        let unchanged = indices().filter(|&index| *created[index] == self.creation);
        if let Some(index) = unchanged.min_by_key(|index| index.abs_diff(former)) {
            return Some(index);
        }
        match created.len().cmp(&(self.of as usize)) {
            // Its own call was edited.
            std::cmp::Ordering::Equal => (former < created.len()).then_some(former),
            // Its options were edited, and another call was added.
            std::cmp::Ordering::Greater => {
                let mut there = indices().filter(|&index| created[index].position == self.creation.position);
                there.next().filter(|_| there.next().is_none())
            }
            // It may be the one that was deleted.
            std::cmp::Ordering::Less => None,
        }
    }
}

impl From<u32> for HordeRef {
    fn from(number: u32) -> Self {
        Self::Number(number)
    }
}

/// For the start of a sentence.
impl fmt::Display for HordeRef {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(out, "Horde {number}"),
            Self::Placed(number) => write!(out, "Placed horde {number}"),
            Self::Scripted(scripted) => write!(out, "Scripted horde {}", scripted.number),
        }
    }
}

/// A unit, or a job.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PayloadRef {
    pub horde: Option<HordeRef>,
    /// Which of that horde's launches it came from. Without a horde, the id that the trace gives the unit or the job.
    pub number: u32,
}

impl From<u32> for PayloadRef {
    fn from(number: u32) -> Self {
        Self { horde: None, number }
    }
}
