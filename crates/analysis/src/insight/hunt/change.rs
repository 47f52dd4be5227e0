//! The ways in which a hunt's schedule may differ from the plain run's. Each is something that the game does not promise.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use crate::insight::sweep::Axis;
use tickscope_base::clock::{MILLISECOND, Nanos};
use tickscope_model::scenario::{MachineName, NewScript, Scenario, TimerCut};

/// The longest that a message takes, and that a schedule holds up code which runs once. A script that allows longer
/// than this is taken to have waited long enough.
pub const LONGEST_DELAY_MS: u32 = 500;

/// A machine of `None` means all of them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Change {
    Cut(TimerCut),
    Last(NewScript),
    JipReversed,
    Fps(Option<MachineName>, u32),
    Load(Option<MachineName>, u32),
    /// In milliseconds.
    Latency(Option<MachineName>, u32),
    /// When the first late joiner comes, in milliseconds.
    Join(u32),
}

/// A schedule, as its differences from the plain one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Changes(pub Vec<Change>);

impl Change {
    /// Whether the two decide the same thing, so that a schedule can hold only one.
    fn rivals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Cut(a), Self::Cut(b)) => (a.machine, &a.place, a.pass) == (b.machine, &b.place, b.pass),
            (Self::Latency(a, _), Self::Latency(b, _)) => a == b,
            (Self::Join(_), Self::Join(_)) => true,
            _ => self == other,
        }
    }

    fn stall_ms(&self) -> u32 {
        if let Self::Cut(cut) = self { cut.stall_ms * cut.turns } else { 0 }
    }

    fn apply(&self, scenario: &mut Scenario) {
        let arma = &mut scenario.arma;
        match *self {
            Self::Cut(ref cut) => arma.schedule.cuts.push(cut.clone()),
            Self::Last(ref script) => arma.schedule.last.push(script.clone()),
            Self::JipReversed => arma.schedule.is_jip_reversed = true,
            Self::Fps(None, fps) => scenario.fps = fps.into(),
            Self::Fps(Some(name), fps) => arma.machines.entry(name).or_default().fps = Some(fps.into()),
            Self::Load(None, load) => arma.background_load = load,
            Self::Load(Some(name), load) => arma.machines.entry(name).or_default().background_load = Some(load),
            Self::Latency(None, ms) => arma.network.latency_ms = ms.into(),
            Self::Latency(Some(name), ms) => arma.machines.entry(name).or_default().latency_ms = Some(ms.into()),
            Self::Join(ms) => Axis::Join.set(scenario, f64::from(ms) / 1000.0),
        }
    }
}

impl Changes {
    /// One schedule with the changes of several, and how many those were.
    pub fn together<'a>(parts: impl Iterator<Item = &'a Self>) -> (Self, u32) {
        let (mut all, mut count) = (Self::default(), 0);
        for part in parts {
            count += 1;
            for change in &part.0 {
                if !all.0.iter().any(|other| other.rivals(change)) {
                    all.0.push(change.clone());
                }
            }
        }
        (all, count)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The same for the same changes in any order, but for the order of the scripts that come last.
    pub fn id(&self) -> u64 {
        let last: Vec<_> = self.0.iter().filter(|change| matches!(change, Change::Last(_))).collect();
        self.0.iter().map(fingerprint).fold(fingerprint(&last), u64::wrapping_add)
    }

    /// Such a schedule is never given a cut. That would hold a script up for seconds, and break even a generous guess.
    pub fn changes_speed(&self) -> bool {
        self.0.iter().any(|change| matches!(change, Change::Fps(..) | Change::Load(..)))
    }

    /// Whether its stalls add up to no more than the longest delay, or than one of them alone.
    pub fn is_gentle(&self) -> bool {
        let stalls = self.0.iter().map(Change::stall_ms);
        stalls.clone().sum::<u32>() <= stalls.fold(LONGEST_DELAY_MS, u32::max)
    }

    /// Of two that bring the same fault, the one with less is the easier to follow.
    pub fn weight(&self) -> usize {
        let each =
            |change: &Change| 2 + usize::from(matches!(change, Change::Cut(_))) + usize::from(change.stall_ms() > 0);
        self.0.iter().map(each).sum()
    }

    pub fn moves_join(&self) -> bool {
        self.0.iter().any(|change| matches!(change, Change::Join(_)))
    }

    /// How much longer than the plain run this one needs, to get as far.
    pub fn overtime(&self, own_join_ms: u32) -> Nanos {
        let each = |change: &Change| {
            if let Change::Join(ms) = change { ms.saturating_sub(own_join_ms) } else { change.stall_ms() }
        };
        self.0.iter().map(|change| Nanos::from(each(change)) * MILLISECOND).sum()
    }

    pub fn applied_to(&self, plain: &Scenario) -> Scenario {
        let mut scenario = plain.clone();
        // A join is placed by the scenario's own frame rate.
        let (joins, others): (Vec<_>, Vec<_>) = self.0.iter().partition(|change| matches!(change, Change::Join(_)));
        joins.into_iter().chain(others).for_each(|change| change.apply(&mut scenario));
        scenario
    }
}

/// It names things within one hunt, and decides no order, so it need not be the same on every platform.
pub fn fingerprint(parts: &impl Hash) -> u64 {
    // The hasher works in words, which in wasm have 32 bits. That is too few for the accesses of a long run.
    FxBuildHasher.hash_one(parts) ^ FxBuildHasher.hash_one((0x9E37_79B9_u32, parts, 1_u8)).rotate_left(32)
}
