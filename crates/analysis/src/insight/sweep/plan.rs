//! What a sweep varies, and the values that it tries.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::cast;
use tickscope_base::limits::{self, SWEEP_VALUES};
use tickscope_model::scenario::{Engine, Scenario};

/// A range with no step of its own is cut into about this many parts.
const PARTS: f64 = 12.0;
/// In seconds.
const LATEST_JOIN: f64 = 3600.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Axis {
    Fps,
    Load,
    Seed,
    /// One way, in milliseconds. A machine with a latency of its own keeps it.
    Latency,
    /// Those that are there from the start.
    Clients,
    /// When the first late joiner comes, in seconds.
    Join,
}

impl Axis {
    /// Those that an engine has, the most telling first. ZScript counts frames, so their rate seldom matters to it.
    pub fn of(engine: Engine) -> &'static [Self] {
        match engine {
            Engine::Arma => &[Self::Fps, Self::Load, Self::Seed, Self::Latency, Self::Clients, Self::Join],
            Engine::Zquest => &[Self::Seed, Self::Fps],
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Fps => "frame rate",
            Self::Load => "background load",
            Self::Seed => "seed",
            Self::Latency => "latency",
            Self::Clients => "number of clients",
            Self::Join => "time of joining",
        }
    }

    /// The heading of a column of its values.
    pub fn heading(self) -> &'static str {
        match self {
            Self::Fps => "FPS",
            Self::Load => "Load",
            Self::Seed => "Seed",
            Self::Latency => "Latency",
            Self::Clients => "Clients",
            Self::Join => "Join",
        }
    }

    /// What follows a bare value, where the noun does not say what it counts.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Latency => " ms",
            Self::Join => " s",
            _ => "",
        }
    }

    /// One or more values with their unit, such as "20 FPS".
    pub fn quantity(self, values: &dyn std::fmt::Display) -> String {
        match self {
            Self::Fps => format!("{values} FPS"),
            Self::Load => format!("a load of {values}"),
            Self::Seed => format!("seed {values}"),
            Self::Latency => format!("a latency of {values} ms"),
            Self::Clients if values.to_string() == "1" => "1 client".into(),
            Self::Clients => format!("{values} clients"),
            Self::Join => format!("a joining time of {values} s"),
        }
    }

    pub fn limits(self) -> RangeInclusive<f64> {
        match self {
            Self::Fps => limits::FPS,
            Self::Load => 0.0..=limits::BACKGROUND_LOAD.into(),
            Self::Seed => 0.0..=u32::MAX.into(),
            Self::Latency => limits::LATENCY_MS,
            Self::Clients => 0.0..=limits::PLAYERS as f64,
            Self::Join => 0.0..=LATEST_JOIN,
        }
    }

    pub fn usual_range(self) -> (f64, f64) {
        match self {
            Self::Fps => (5.0, 120.0),
            Self::Load => (0.0, 300.0),
            Self::Seed => (1.0, 20.0),
            Self::Latency => (0.0, 500.0),
            Self::Clients => (1.0, 8.0),
            Self::Join => (0.0, 10.0),
        }
    }

    pub fn set(self, scenario: &mut Scenario, value: f64) {
        match self {
            Self::Fps => scenario.fps = value,
            Self::Load => scenario.arma.background_load = value as u32,
            Self::Seed => scenario.seed = value as u64,
            Self::Latency => scenario.arma.network.latency_ms = value,
            Self::Clients => cast::set_clients(scenario, value as u32),
            Self::Join => cast::set_join(scenario, value),
        }
    }

    /// Whether [`Axis::set`] can give this scenario this value.
    pub fn check_in(self, scenario: &Scenario, value: f64) -> Result<(), String> {
        self.check(value)?;
        match self {
            _ if Self::of(scenario.engine).contains(&self) => {}
            Self::Load => return Err("ZQuest has no scheduler, so it has no background load".into()),
            _ => return Err(format!("ZQuest runs on one machine, so it has no {}", self.noun())),
        }
        match self {
            Self::Clients => cast::check_clients(scenario, value as u32),
            Self::Join => cast::check_join(scenario),
            _ => Ok(()),
        }
    }

    pub fn check(self, value: f64) -> Result<(), String> {
        let (limits, is_whole) = (self.limits(), !matches!(self, Self::Fps | Self::Latency | Self::Join));
        if limits.contains(&value) && (!is_whole || value.fract() == 0.0) {
            return Ok(());
        }
        let whole = if is_whole { "whole " } else { "" };
        Err(format!("a {} is a {whole}number from {} to {}", self.noun(), limits.start(), limits.end()))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub axis: Axis,
    /// Rising, and never empty.
    pub(super) values: Vec<f64>,
    /// Whether to try more values between two that fare differently.
    pub(super) narrows: bool,
}

impl Plan {
    pub fn usual(axis: Axis) -> Self {
        let (from, to) = axis.usual_range();
        Self::range(axis, from, to).expect("the usual ranges are good ones")
    }

    /// Every seed; or both ends with round values between, and then those that pin down a threshold.
    pub fn range(axis: Axis, from: f64, to: f64) -> Result<Self, String> {
        if axis == Axis::Seed {
            return Self::stepped(axis, from, to, 1.0);
        }
        check_range(axis, from, to)?;
        let step =
            [1.0, 2.0, 5.0, 10.0, 25.0, 50.0].into_iter().find(|step| step * PARTS >= to - from).unwrap_or(100.0);
        let round = (1..).map(|index| (libm::floor(from / step) + f64::from(index)) * step);
        let mut values = vec![from];
        values.extend(round.take_while(|value| *value < to).chain((to > from).then_some(to)));
        Ok(Self { axis, values, narrows: true })
    }

    pub fn stepped(axis: Axis, from: f64, to: f64, step: f64) -> Result<Self, String> {
        check_range(axis, from, to)?;
        if !step.is_finite() || step < 0.001 {
            return Err("the step must be a number above 0, and at least 0.001".into());
        }
        // Frame rates are kept in thousandths, and rounding to them keeps 0.1 + 0.2 from showing.
        let values = (0..=SWEEP_VALUES).map(|index| libm::round((from + index as f64 * step) * 1000.0) / 1000.0);
        Self::list(axis, &values.take_while(|value| *value <= to + 0.0005).collect::<Vec<_>>())
    }

    /// Exactly these values.
    pub fn list(axis: Axis, given: &[f64]) -> Result<Self, String> {
        if !(1..=SWEEP_VALUES).contains(&given.len()) {
            return Err(format!("a sweep takes from 1 to {SWEEP_VALUES} values"));
        }
        let mut values = Vec::new();
        for value in given {
            axis.check(*value)?;
            if !values.contains(value) {
                values.insert(values.partition_point(|other| other < value), *value);
            }
        }
        Ok(Self { axis, values, narrows: false })
    }

    /// Reads `FROM..TO`, `FROM..TO:STEP` or `A,B,C`.
    pub fn parse(axis: Axis, text: &str) -> Result<Self, String> {
        let number = |part: &str| {
            part.trim().parse().map_err(|_| "expected FROM..TO, FROM..TO:STEP or a list such as 10,20,30".to_string())
        };
        let Some((from, rest)) = text.split_once("..") else {
            return Self::list(axis, &text.split(',').map(number).collect::<Result<Vec<_>, _>>()?);
        };
        match rest.split_once(':') {
            Some((to, step)) => Self::stepped(axis, number(from)?, number(to)?, number(step)?),
            None => Self::range(axis, number(from)?, number(rest)?),
        }
    }

    pub fn values(&self) -> &[f64] {
        &self.values
    }
}

fn check_range(axis: Axis, from: f64, to: f64) -> Result<(), String> {
    axis.check(from)?;
    axis.check(to)?;
    if from <= to { Ok(()) } else { Err(format!("a range must rise, and {from} is above {to}")) }
}
