//! Flying arrivals and hordes: one scheduler on the server owns every job and every controller.
//!
//! Actions and SQF both drive this model. What scripts see is a copy that is published from it, and never read back.

mod actions;
mod controller;
mod functions;
mod jobs;
mod options;
mod pass;
mod placement;
mod publish;
mod trails;
mod view;

pub use pass::PERIOD as PASS_PERIOD;

use std::collections::VecDeque;

use ecow::EcoString;

use controller::Controller;
use jobs::Job;
pub use jobs::{EFFECT_FUNCTION, Effect};
use pass::Ticker;
use placement::Survey;
use tickscope_base::clock::Nanos;
use tickscope_base::random::Random;
use tickscope_model::trace::horde::{Ending, HordeTotals, Pass, Rejection};
use tickscope_sqf::cost::Figure;
use tickscope_sqf::{Marker, Runtime, Value};

pub use functions::FUNCTIONS;

pub const MOST_JOBS: usize = 128;
const PLACEMENT_STREAM: u64 = 3;
/// What a controller or an effect counts towards the memory limit.
const ENTRY_BYTES: usize = 256;

/// Why a call or an action did nothing.
type Refusal = EcoString;

#[derive(Clone)]
pub struct Hordes {
    /// In order of creation. One that is over stays, so that the others keep their numbers.
    controllers: Vec<Controller>,
    /// The `create` actions so far, refused ones included.
    placed: u32,
    /// The pending ones, oldest first.
    jobs: Vec<Job>,
    jobs_made: u32,
    /// The JIP events, oldest first.
    effects: Vec<Effect>,
    rejections: VecDeque<Rejection>,
    /// The jobs that have ended since the last pass was recorded.
    ended: Vec<(u32, Ending)>,
    last_pass: Option<Pass>,
    ticker: Ticker,
    random: Random,
    /// What the call in progress has learnt about the world, and what it has cost.
    survey: Option<Survey>,
    bill: Nanos,
    /// `FF_horror_spawnJobs`.
    job_table: Value,
    /// `spawnFX` before any script replaces it.
    default_effect: Value,
}

impl Hordes {
    pub fn new(seed: u64) -> Self {
        Self {
            controllers: Vec::new(),
            placed: 0,
            jobs: Vec::new(),
            jobs_made: 0,
            effects: Vec::new(),
            rejections: VecDeque::new(),
            ended: Vec::new(),
            last_pass: None,
            ticker: Ticker::default(),
            random: Random::new(seed, PLACEMENT_STREAM),
            survey: None,
            bill: 0,
            job_table: Value::NIL,
            default_effect: Value::NIL,
        }
    }

    pub fn totals(&self) -> HordeTotals {
        let mut totals = HordeTotals::default();
        for controller in &self.controllers {
            totals.living += controller.units.len() as u32;
            totals.incoming += controller.incoming;
            totals.skipped += controller.skipped;
        }
        totals
    }

    pub fn mark(&self, marker: &mut Marker) {
        marker.count(ENTRY_BYTES * (self.controllers.len() + self.effects.len()));
        marker.mark_all([self.job_table, self.default_effect]);
        marker.mark_all(self.jobs.iter().map(|job| job.record));
        self.controllers.iter().for_each(|controller| marker.count(controller.config.bytes()));
    }

    /// Whether a pass would have nothing at all to look at.
    fn is_empty(&self) -> bool {
        self.controllers.is_empty() && self.jobs.is_empty() && self.effects.is_empty() && self.ended.is_empty()
    }

    fn charge(&mut self, rt: &mut Runtime, figure: Figure, count: usize) {
        self.bill = self.bill.saturating_add(rt.price("the hordes' own work", figure, count as u64) as Nanos);
    }
}

fn global(rt: &mut Runtime, name: &str) -> Value {
    let symbol = rt.intern(name);
    rt.variable(Runtime::MISSION_NAMESPACE, symbol)
}

/// A place as the trace keeps it.
fn on_map([x, y, _]: super::world::geometry::Point) -> [f32; 2] {
    [x as f32, y as f32]
}
