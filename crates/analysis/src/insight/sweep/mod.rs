//! Runs a scenario over a range of one setting, such as the frame rate or the latency, to find where it breaks.

mod cast;
mod plan;
mod point;
mod trial;
mod verdict;

use serde::{Deserialize, Serialize};

pub use self::plan::{Axis, Plan};
use self::point::OwnLog;
pub use self::point::{Fault, OutputChange, Point};
use self::trial::{Timing, Trial};
pub use self::verdict::{Breaks, Verdict};
use crate::run::Run;
use tickscope_base::clock::{Nanos, SECOND, duration};
use tickscope_model::scenario::Scenario;

/// Runs beyond the plan's, spent on pinning down thresholds.
const MOST_NARROWING_RUNS: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub plan: Plan,
    /// The real time that each run is given.
    pub span: Nanos,
    /// By rising value.
    pub points: Vec<Point>,
}

/// A sweep under way. It goes a frame at a time, so that its owner can report on it or drop it.
pub struct Sweep {
    scenario: Scenario,
    results: Results,
    own_log: OwnLog,
    stage: Stage,
}

enum Stage {
    /// The scenario runs as it is, to set the time for the rest.
    Own(Box<Run>),
    Trying(Box<Trial>, Timing),
    Done,
}

/// Runs a whole sweep.
pub fn run(scenario: &Scenario, plan: Plan) -> Result<Results, String> {
    let mut sweep = Sweep::start(scenario.clone(), plan)?;
    while !sweep.is_done() {
        sweep.step();
    }
    Ok(sweep.results)
}

impl Sweep {
    pub fn start(mut scenario: Scenario, plan: Plan) -> Result<Self, String> {
        plan.values.iter().try_for_each(|value| plan.axis.check_in(&scenario, *value))?;
        match (plan.axis, cast::joins(&scenario)) {
            (Axis::Latency, 0) if scenario.roster().machines().count() == 1 => {
                return Err("the mission has one machine, so latency changes nothing; add a client".into());
            }
            // The other joiners' logs are compared with this one's.
            (Axis::Join, 0) => plan.axis.set(&mut scenario, plan.values[0]),
            _ => {}
        }
        let stage = Stage::Own(Box::new(Run::start(&scenario)));
        Ok(Self { scenario, results: Results { plan, span: 0, points: Vec::new() }, own_log: OwnLog::default(), stage })
    }

    pub fn is_done(&self) -> bool {
        matches!(self.stage, Stage::Done)
    }

    pub fn results(&self) -> &Results {
        &self.results
    }

    /// From 0 to 1, which it reaches once the planned values have run.
    pub fn share_done(&self) -> f64 {
        let runs = match &self.stage {
            Stage::Own(run) => f64::from(run.trace().last_frame()) / f64::from(self.scenario.frames.max(1)),
            Stage::Trying(trial, _) => (1 + self.results.points.len()) as f64 + trial.share_done(),
            Stage::Done => return 1.0,
        };
        (runs / (1 + self.results.plan.values.len()) as f64).min(1.0)
    }

    /// Runs one frame, or ends one run and starts the next.
    pub fn step(&mut self) {
        let has_stepped = match &mut self.stage {
            Stage::Own(run) => run.ending().is_none().then(|| run.step()).is_some(),
            Stage::Trying(trial, _) => trial.step(),
            Stage::Done => true,
        };
        if has_stepped {
            return;
        }
        let timing = match std::mem::replace(&mut self.stage, Stage::Done) {
            Stage::Own(run) => {
                self.own_log = OwnLog::of(run.trace());
                let mut timing = Timing::of(&self.scenario, &run);
                if let Plan { axis: Axis::Join, values, .. } = &self.results.plan {
                    // The latest joiner gets as long as the mission itself did.
                    timing.span += duration(values[values.len() - 1], SECOND);
                }
                timing
            }
            Stage::Trying(trial, timing) => {
                let points = &mut self.results.points;
                let place = points.partition_point(|point| point.value < trial.value);
                points.insert(place, Point::of(&trial, &self.own_log));
                timing
            }
            Stage::Done => return,
        };
        self.results.span = timing.span;
        if let Some(value) = self.next_value() {
            let trial = Trial::start(&self.scenario, &timing, self.results.plan.axis, value);
            self.stage = Stage::Trying(Box::new(trial), timing);
        }
    }

    fn next_value(&self) -> Option<f64> {
        let Results { plan, points, .. } = &self.results;
        let planned = plan.values.get(points.len()).copied();
        if planned.is_some() || !plan.narrows || points.len() >= plan.values.len() + MOST_NARROWING_RUNS {
            return planned;
        }
        let is_worse = verdict::worse_points(points);
        (1..points.len()).filter(|index| is_worse[index - 1] != is_worse[*index]).find_map(|index| {
            let (low, high) = (points[index - 1].value, points[index].value);
            Some(libm::round((low + high) / 2.0)).filter(|middle| low < *middle && *middle < high)
        })
    }
}
