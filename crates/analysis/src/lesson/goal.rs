//! The language of goals: a number that is taken from a run, the bounds that it must keep, and the runs that count.

use serde::{Deserialize, Serialize};

use super::Variation;
use super::measure::Measure;
use super::run::Run;
use crate::insight::findings::Kind;
use crate::machines::Share;
use tickscope_base::limits;
use tickscope_model::scenario::json::unknown;
use tickscope_model::scenario::{Engine, MachineName, Scenario, ScenarioError};

/// In place of a machine's name: the check must hold on every machine that has a player.
const EACH_PLAYER: &str = "each player";
/// The page hunts again after each edit.
const MOST_SCHEDULES: u32 = 1000;

/// One worded check.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Criterion {
    /// Plain text.
    pub text: String,
    pub measure: Measure,
    /// The start of a line, a variable's name or a kind of finding.
    #[serde(default)]
    pub of: String,
    pub at_least: Option<f64>,
    pub at_most: Option<f64>,
    /// A machine's name, or `each player`. Without it, the number is taken over all machines.
    pub machine: Option<String>,
    /// The last frame that counts.
    pub by: Option<u32>,
    /// What is counted: the word for one, and then the word for more if that differs.
    #[serde(default)]
    pub unit: Vec<String>,
    /// The start of a line of the given files that says what went wrong.
    pub quote: Option<String>,
    /// The names of the runs in which it must hold. With none, that is all of them.
    #[serde(default)]
    pub only: Vec<String>,
    /// Settings for a run of this check's own.
    pub fps: Option<f64>,
    pub load: Option<u32>,
    pub seed: Option<u64>,
    /// The most that its hunt tries.
    pub schedules: Option<u32>,
}

impl Criterion {
    /// The variable that its run must watch, or nothing.
    pub(super) fn variable(&self) -> &str {
        if self.measure.is_of_variable() { &self.of } else { "" }
    }

    pub(super) fn is_hunt(&self) -> bool {
        self.measure == Measure::Breaks
    }

    pub(super) fn allows(&self, number: f64) -> bool {
        self.at_least.is_none_or(|least| number >= least) && self.at_most.is_none_or(|most| number <= most)
    }

    /// Whether it is judged in the run with this name. `is_varied` says whether it takes the variations unasked.
    pub(super) fn applies_to(&self, run: &str, is_varied: bool) -> bool {
        let has_own_run = self.fps.is_some() || self.load.is_some() || self.seed.is_some() || self.is_hunt();
        match self.only.as_slice() {
            [] => run == Variation::START || (is_varied && !has_own_run),
            names => names.iter().any(|name| name == run),
        }
    }

    pub(super) fn with_own_settings(&self, mut scenario: Scenario) -> Scenario {
        scenario.fps = self.fps.unwrap_or(scenario.fps);
        scenario.seed = self.seed.unwrap_or(scenario.seed);
        scenario.arma.background_load = self.load.unwrap_or(scenario.arma.background_load);
        scenario
    }

    pub(super) fn validate(
        &self,
        start: &Scenario,
        variations: &[Variation],
        has_given: bool,
    ) -> Result<(), ScenarioError> {
        let runs: Vec<_> = [Variation::START].into_iter().chain(variations.iter().map(|each| &*each.name)).collect();
        if let Some(name) = self.only.iter().find(|name| !runs.contains(&name.as_str())) {
            return Err(unknown("variation", name, &runs));
        }
        if let Some(Err(why)) =
            self.machine.as_deref().filter(|name| *name != EACH_PLAYER).map(str::parse::<MachineName>)
        {
            return Err(ScenarioError::new(format!("`machine` is neither `{EACH_PLAYER}` nor a machine: {why}")));
        }
        let frames = variations.iter().map(|each| each.scenario.frames).fold(start.frames, u32::max);
        let needs_of = self.measure.is_of_lines() || self.measure.is_of_variable();
        let message = match (self.at_least, self.at_most) {
            _ if self.text.trim().is_empty() => "`text` must say what is checked",
            (None, None) => "this check cannot fail: add `atLeast` or `atMost`",
            (Some(least), Some(most)) if least > most => "this check cannot pass: `atLeast` is above `atMost`",
            _ if needs_of && self.of.is_empty() => "this measure needs `of`",
            _ if self.measure.is_of_lines() && !has_given => {
                "only lines that a file in `given` prints count, and there is no such file"
            }
            _ if self.unit.len() > 2 => "`unit` has a word for one and a word for more, as in `[\"body\", \"bodies\"]`",
            _ if self.by.is_some_and(|by| by > frames) => "`by` is past the scenario's last frame",
            _ if self.fps.is_some_and(|fps| !limits::FPS.contains(&fps)) => "`fps` must be from 1 to 1,000",
            _ if self.load.is_some_and(|load| load > limits::BACKGROUND_LOAD) => "`load` must be from 0 to 1,000",
            _ if self.load.is_some() && start.engine != Engine::Arma => "`load` is only for Arma",
            _ if self.machine.is_some() && start.engine != Engine::Arma => "`machine` is only for Arma",
            _ if self.is_hunt() && start.engine != Engine::Arma => "`breaks` is only for Arma",
            _ if self.is_hunt() && (self.machine.is_some() || self.by.is_some() || self.quote.is_some()) => {
                "a hunt is of whole runs, so `breaks` takes no `machine`, `by` or `quote`"
            }
            _ if self.schedules.is_some() && !self.is_hunt() => "`schedules` is only for the measure `breaks`",
            _ if self.schedules.is_some_and(|count| !(1..=MOST_SCHEDULES).contains(&count)) => {
                "`schedules` must be from 1 to 1,000"
            }
            _ if needs_of || self.of.is_empty() => return Ok(()),
            _ if self.measure != Measure::Findings => "this measure takes no `of`",
            _ if Kind::ALL.iter().any(|kind| kind.name() == self.of) => return Ok(()),
            _ => return Err(unknown("finding", &self.of, &Kind::ALL.map(Kind::name))),
        };
        Err(ScenarioError::new(message))
    }

    /// Whether it holds, and what was measured. If it fails, also the line that it quotes.
    pub(super) fn judge<'a>(&'a self, run: &'a Run) -> (bool, String, Option<&'a str>) {
        let groups = self.groups(run);
        let judged = groups.iter().map(|group| (group, self.judge_on(run, group)));
        let Some((group, (holds, measured))) = judged.min_by_key(|(_, (holds, _))| *holds) else {
            return (false, "no such machine was there".into(), None);
        };
        let on = match group[..] {
            [share] if !holds || groups.len() == 1 => share.on(),
            _ => String::new(),
        };
        (holds, measured + &on, self.quoted(run, group).filter(|_| !holds))
    }

    /// The sets of machines from each of which the number is taken.
    fn groups<'a>(&self, run: &'a Run) -> Vec<Vec<Share<'a>>> {
        let all = run.shares(self.by.unwrap_or(u32::MAX));
        let each =
            |is_wanted: &dyn Fn(&Share) -> bool| all.clone().filter(is_wanted).map(|share| vec![share]).collect();
        match self.machine.as_deref() {
            Some(EACH_PLAYER) => each(&|share| run.trace.machine_infos()[share.id.index()].has_interface),
            Some(name) => each(&|share| name.parse() == Ok(share.name)),
            // Each machine has its own copy of a variable, and every copy counts.
            None if self.measure.is_of_variable() && !run.values.is_empty() => {
                each(&|share| run.values.iter().any(|(machine, ..)| *machine == share.id))
            }
            None => vec![all.clone().collect()],
        }
    }

    fn judge_on(&self, run: &Run, shares: &[Share]) -> (bool, String) {
        let reading = match self.measure.take(&self.of, self.by.unwrap_or(u32::MAX), run, shares) {
            Ok(reading) => reading,
            Err(why) => return (false, why),
        };
        // What is shown is what is judged.
        let number = libm::round(reading.number * 1000.0) / 1000.0;
        let holds = self.allows(number);
        let own_unit = if number == 1.0 { self.unit.first() } else { self.unit.last() };
        let shown = match own_unit.map_or(reading.unit[usize::from(number != 1.0)], String::as_str) {
            // A bare number would not say what it counts.
            "" if self.measure == Measure::Value => format!("{} is {number}", self.of),
            "" if self.measure == Measure::ValueSpread => format!("{} varies by {number}", self.of),
            unit => format!("{}{number} {unit}", reading.lead).trim_end().into(),
        };
        (holds, shown)
    }

    /// The line to show when it fails. One that is not the line looked for tells the most.
    fn quoted<'a>(&'a self, run: &'a Run, shares: &[Share<'a>]) -> Option<&'a str> {
        let whole: Vec<_> = shares.iter().map(|share| Share { last: share.trace.last_frame(), ..*share }).collect();
        let lines = run.given_lines(self.quote.as_ref()?, &whole).map(|line| line.text.as_str());
        lines.min_by_key(|text| text.starts_with(&self.of))
    }
}
