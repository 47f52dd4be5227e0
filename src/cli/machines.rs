//! The options that say who is in a mission: `--mode`, `--clients`, `--latency` and `--join`.

use clap::ValueEnum;
use tickscope::insight::sweep::{Axis, Plan};
use tickscope::scenario::{ActionKind, Engine, Mode, Scenario};

#[derive(Clone, Copy, ValueEnum)]
pub enum ModeOption {
    Hosted,
    Dedicated,
    #[value(name = "singlePlayer", alias = "single-player")]
    SinglePlayer,
}

/// What `sweep` makes of one of these options.
#[derive(Clone)]
pub enum Setting {
    /// A single number holds for every run.
    Fixed(f64),
    Varied(Plan),
}

impl Setting {
    pub fn parse(axis: Axis, text: &str) -> Result<Self, String> {
        if text.trim().parse::<f64>().is_ok() {
            number(axis, text).map(Self::Fixed)
        } else {
            Plan::parse(axis, text).map(Self::Varied)
        }
    }
}

pub fn number(axis: Axis, text: &str) -> Result<f64, String> {
    let value = text.trim().parse().unwrap_or(f64::NAN);
    axis.check(value).map(|()| value)
}

/// `values` are set in order, after the mode.
pub fn apply(scenario: &mut Scenario, mode: Option<ModeOption>, values: &[(Axis, Option<f64>)]) -> Result<(), String> {
    if let Some(mode) = mode {
        if scenario.engine == Engine::Zquest {
            return Err("ZQuest runs on one machine, so it has no mode".into());
        }
        scenario.arma.mode = Some(match mode {
            ModeOption::Hosted => Mode::Hosted,
            ModeOption::Dedicated => Mode::Dedicated,
            ModeOption::SinglePlayer => Mode::SinglePlayer,
        });
    }
    for (axis, value) in values.iter().filter_map(|(axis, value)| Some((*axis, (*value)?))) {
        if matches!(mode, Some(ModeOption::SinglePlayer)) && axis == Axis::Clients && value > 0.0 {
            return Err("a single-player game has no clients".into());
        }
        axis.check_in(scenario, value)?;
        axis.set(scenario, value);
    }
    Ok(())
}

/// The joiner gets as long as the others would have had.
pub fn make_time_for_joiner(scenario: &mut Scenario) {
    let join = scenario.actions.iter().find(|action| matches!(action.kind, ActionKind::Join(_)));
    scenario.frames = scenario.frames.saturating_add(join.map_or(0, |action| action.frame));
}
