//! `arma.schedule`: choices that the game is free to make, fixed. A hunt writes them into its witness.

use serde::{Deserialize, Serialize};

use super::MachineName;
use tickscope_base::source::Place;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Schedule {
    pub cuts: Vec<TimerCut>,
    /// Those that are new in one frame come last in this order.
    pub last: Vec<NewScript>,
    /// Whether late joiners run the JIP queue from its end.
    pub is_jip_reversed: bool,
}

/// The scheduler's timer runs out just before an instruction.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TimerCut {
    pub machine: MachineName,
    pub place: Place,
    /// Which time that scheduled code comes there on that machine, from 1.
    pub pass: u32,
    /// For how many turns the script gets no further.
    pub turns: u32,
    /// How much longer each of those frames lasts.
    pub stall_ms: u32,
}

/// A script that takes its first turn after the others that are new in its frame.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct NewScript {
    pub machine: MachineName,
    /// The name that it is created with.
    pub name: String,
    /// Among the scripts of that name on that machine, from 1.
    pub number: u32,
}

impl Schedule {
    pub fn count(&self) -> usize {
        self.cuts.len() + self.last.len() + usize::from(self.is_jip_reversed)
    }
}
