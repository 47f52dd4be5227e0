//! What an observed replay adds to a frame: the writes to one variable, and what each instruction cost.

use std::hash::BuildHasher;

use ecow::{EcoString, eco_format};
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};

use super::ScriptId;
use crate::fixed::Fixed;
use crate::source::Span;

/// A value's text is cut after about this many bytes.
pub const SHOWN_BYTES: usize = 200;
/// Past either of these, a turn's further writes to one holder are merged into the latest.
const WRITES_IN_A_TURN: usize = 200;
const WRITES_IN_A_FRAME: usize = 10_000;

/// What to observe.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Interest {
    /// Empty for none.
    pub variable: EcoString,
    pub costs: bool,
}

/// Both lists are in order of `stop`: the place in the frame, as the playhead counts. That is a turn in Arma, a
/// sleeper's included, and a step in ZQuest. What Arma does between two turns goes with the later one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Observation {
    pub writes: Vec<Write>,
    pub costs: Vec<Cost>,
}

/// Whose variable it is, since one name may stand for many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Holder {
    Global,
    Script(ScriptId),
    /// An object, a group or another namespace.
    Other(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum How {
    Assigned,
    /// Its array or hash map was changed, perhaps through another name.
    InPlace,
    /// A local that hid it has ended.
    Uncovered,
    /// It had this value when observing, or the script's turn, began.
    Found,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shown {
    pub text: EcoString,
    pub number: Option<f64>,
}

impl From<Fixed> for Shown {
    fn from(value: Fixed) -> Self {
        Self { text: eco_format!("{value}"), number: Some(value.to_f64()) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Write {
    pub stop: u32,
    pub holder: Holder,
    /// The name of a [`Holder::Other`].
    pub label: EcoString,
    pub value: Shown,
    pub how: How,
    /// Absent for the engine.
    pub script: Option<ScriptId>,
    pub span: Option<Span>,
    /// ZQuest's timing point, and what the engine was doing.
    pub step: (Option<u8>, &'static str),
    /// How many writes this one stands for, as their last.
    pub count: u32,
    /// Whether it was worked out from an older value, and so undoes the write before it.
    pub is_stale: bool,
}

/// One instruction: its place, if it has one, and a number that tells it from others in that place.
pub type Site = (Option<Span>, u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost {
    pub stop: u32,
    pub site: Site,
    /// Virtual nanoseconds in Arma. ZQuest's scripts take no time, so there it counts instructions.
    pub amount: u64,
    pub runs: u64,
    pub cut_offs: u32,
}

/// Where a language notes what it sees, and its engine says who is running.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    pub interest: Interest,
    pub script: Option<ScriptId>,
    pub step: (Option<u8>, &'static str),
    /// Becomes the next write's [`Write::is_stale`].
    pub is_next_stale: bool,
    stop: u32,
    /// How many writes came before this stop.
    earlier_writes: usize,
    frame: Observation,
    /// The latest entry in `frame` for each.
    sites: FxHashMap<Site, usize>,
    holders: FxHashMap<Holder, usize>,
    /// A hash of the text last noted.
    known: FxHashMap<Holder, u64>,
}

impl Notes {
    pub fn new(interest: Interest) -> Self {
        Self { interest, ..Self::default() }
    }

    pub fn move_to(&mut self, stop: u32) {
        if std::mem::replace(&mut self.stop, stop) != stop {
            self.earlier_writes = self.frame.writes.len();
        }
    }

    pub fn take(&mut self) -> Observation {
        self.sites.clear();
        self.holders.clear();
        (self.stop, self.earlier_writes) = (0, 0);
        std::mem::take(&mut self.frame)
    }

    pub fn cost(&mut self, site: Site, amount: u64, runs: u64, cut_offs: u32) {
        if !self.interest.costs {
            return;
        }
        let (costs, stop) = (&mut self.frame.costs, self.stop);
        let index = self.sites.entry(site).or_insert(usize::MAX);
        if let Some(cost) = costs.get_mut(*index).filter(|cost| cost.stop == stop) {
            cost.amount = cost.amount.saturating_add(amount);
            cost.runs += runs;
            cost.cut_offs += cut_offs;
        } else {
            *index = costs.len();
            costs.push(Cost { stop, site, amount, runs, cut_offs });
        }
    }

    pub fn has_seen(&self, holder: Holder) -> bool {
        self.known.contains_key(&holder)
    }

    /// Whether `value` reads differently from the last that was noted for `holder`.
    pub fn is_news(&self, holder: Holder, value: &Shown) -> bool {
        self.known.get(&holder) != Some(&FxBuildHasher.hash_one(&value.text))
    }

    pub fn write(&mut self, holder: Holder, label: EcoString, value: Shown, how: How, span: Option<Span>) {
        self.known.insert(holder, FxBuildHasher.hash_one(&value.text));
        let script = self.script.filter(|_| how != How::Found);
        let (stop, step, is_stale) = (self.stop, self.step, std::mem::take(&mut self.is_next_stale));
        let write = Write { stop, holder, label, value, how, script, span, step, count: 1, is_stale };
        let writes = &mut self.frame.writes;
        let is_crowded = writes.len() - self.earlier_writes >= WRITES_IN_A_TURN || writes.len() >= WRITES_IN_A_FRAME;
        let index = self.holders.entry(holder).or_insert(usize::MAX);
        if let Some(last) = writes.get_mut(*index).filter(|last| is_crowded && last.stop == write.stop) {
            *last = Write { count: last.count.saturating_add(1), is_stale: last.is_stale, ..write };
        } else {
            *index = writes.len();
            writes.push(write);
        }
    }
}
