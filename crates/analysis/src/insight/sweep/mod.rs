//! Runs a scenario over a range of one setting, such as the frame rate or the latency, to find where it breaks.

mod cast;
mod plan;
mod point;
mod verdict;

use serde::{Deserialize, Serialize};

pub use self::plan::{Axis, Plan};
use self::point::OwnLog;
pub use self::point::{Fault, OutputChange, Point};
pub use self::verdict::{Breaks, Verdict};
use super::search::{self, GoOn, Search, Worker};
use super::trial::{Timing, Trial};
use crate::run::Run;
use tickscope_base::clock::{Nanos, SECOND, duration};
use tickscope_model::scenario::{ActionKind, Scenario};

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

/// A sweep under way. Its first round is the plan's values, and each later one halves the gaps around thresholds.
pub struct Sweep {
    scenario: Scenario,
    results: Results,
}

/// One run.
#[derive(Serialize, Deserialize)]
pub struct SweepJob {
    axis: Axis,
    value: f64,
    /// Added to the time of the scenario's own run.
    overtime: Nanos,
}

pub struct Sweeper {
    scenario: Scenario,
    /// The scenario runs as it is first, to set the time for the rest.
    own: Option<(Timing, OwnLog)>,
}

/// Runs a whole sweep.
pub fn run(scenario: &Scenario, plan: Plan) -> Result<Results, String> {
    let mut sweep = Sweep::start(scenario.clone(), plan)?;
    search::finish(&mut sweep);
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
        Ok(Self { scenario, results: Results { plan, span: 0, points: Vec::new() } })
    }

    pub fn results(&self) -> &Results {
        &self.results
    }

    fn next_values(&self) -> Vec<f64> {
        let Results { plan, points, .. } = &self.results;
        if points.is_empty() {
            return plan.values.clone();
        }
        let is_worse = verdict::worse_points(points);
        let middles = (1..points.len()).filter(|index| is_worse[index - 1] != is_worse[*index]).filter_map(|index| {
            let (low, high) = (points[index - 1].value, points[index].value);
            Some(libm::round((low + high) / 2.0)).filter(|middle| low < *middle && *middle < high)
        });
        let most = if plan.narrows { plan.values.len() + MOST_NARROWING_RUNS } else { 0 };
        middles.take(most.saturating_sub(points.len())).collect()
    }
}

impl Search for Sweep {
    type Worker = Sweeper;

    fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    fn next_jobs(&mut self) -> Vec<SweepJob> {
        let Plan { axis, values, .. } = &self.results.plan;
        // The latest joiner gets as long as the mission itself did.
        let overtime = if *axis == Axis::Join { duration(values[values.len() - 1], SECOND) } else { 0 };
        self.next_values().into_iter().map(|value| SweepJob { axis: *axis, value, overtime }).collect()
    }

    fn take(&mut self, (span, point): (Nanos, Point)) {
        let points = &mut self.results.points;
        points.insert(points.partition_point(|other| other.value < point.value), point);
        self.results.span = span;
    }

    /// It reaches 1 once the planned values have run.
    fn share_done(&self) -> f64 {
        (self.results.points.len() as f64 / self.results.plan.values.len() as f64).min(1.0)
    }
}

impl Worker for Sweeper {
    type Job = SweepJob;
    /// With the real time that the run was given.
    type Outcome = (Nanos, Point);

    fn new(scenario: Scenario) -> Self {
        Self { scenario, own: None }
    }

    fn work(&mut self, &SweepJob { axis, value, overtime }: &SweepJob, go_on: GoOn) -> Option<Self::Outcome> {
        if self.own.is_none() {
            let run = Run::start(&self.scenario).finished(go_on)?;
            self.own = Some((Timing::of(&self.scenario, &run), OwnLog::of(run.trace())));
        }
        let ((timing, own_log), mut scenario) = (self.own.as_ref()?, self.scenario.clone());
        axis.set(&mut scenario, value);
        scenario.actions.retain(|action| axis != Axis::Fps || !matches!(action.kind, ActionKind::Fps(_)));
        let trial = Trial::run(scenario, timing, overtime, Run::start, go_on)?;
        Some((timing.span + overtime, Point::of(value, &trial, own_log)))
    }
}
