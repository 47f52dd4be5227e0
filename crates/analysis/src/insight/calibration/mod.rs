//! Match my game: a script that measures a real game, and the settings that make Tickscope follow it.
//!
//! The [`script`] runs a list of steps, one at a time. Some are experiments that test a rule of the model, and the rest
//! are probes that time a command. Each gives a few numbers, which it prints as a *result*. A [`Calibration`] reads
//! that text and does all the judging, so a result that was kept is judged afresh by every later version.

mod costs;
mod experiments;
mod probes;
mod result;
mod rules;
mod scheduler;
mod script;

use std::collections::BTreeMap;

use serde::Serialize;

pub use self::costs::{MeasuredCost, SURPRISES};
use self::result::Measurements;
pub use self::rules::{CheckedRule, NOT_TESTED, Verdict};
pub use self::script::{FSM_FILE, FSM_SCRIPT, SQS_FILE, SQS_SCRIPT, script};
use tickscope_model::scenario::{Budget, NewScripts, Scenario, ScenarioError, SqsLimit, Ties};

#[derive(Clone, Debug, PartialEq)]
pub struct Calibration {
    /// The result alone, without the rest of the report file. [`Calibration::read`] takes it again.
    pub text: String,
    /// The frame rate while scripts fit in the headroom.
    pub fps: Option<f64>,
    pub settings: Settings,
    pub rules: Vec<CheckedRule>,
    /// Those that differ most from the table come first.
    costs: Vec<MeasuredCost>,
    /// What went wrong in the game, and how to do better.
    pub cautions: Vec<&'static str>,
    /// The game's version and build.
    version: Vec<f64>,
}

/// The keys of a scenario's `arma` that were measured.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<Budget>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sqs: Option<SqsLimit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new_scripts: Option<NewScripts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ties: Option<Ties>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub headroom_ms: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub background_load: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cpu_scale: Option<f64>,
    pub costs: BTreeMap<String, f64>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub cost_rates: BTreeMap<String, f64>,
}

impl Calibration {
    /// Takes the clipboard's text or a whole report file. Of several results, the last counts.
    pub fn read(text: &str) -> Result<Self, ScenarioError> {
        let measured = Measurements::read(text)?;
        let mut settings = Settings::default();
        let rules = rules::check(&measured, &mut settings);
        let fps = scheduler::fit(&measured, &mut settings);
        let searches = probes::record_of("nearestObjects");
        let costs = costs::fit(&measured, &mut settings);
        let cautions = [
            (
                settings.cpu_scale.is_none(),
                "No command was timed. In multiplayer the game allows that only if the mission enables the debug \
                 console. Run the script in the editor's preview.",
            ),
            (
                measured.has(&searches) && measured.get(&searches).is_none(),
                "This map has no town, and searches would look too cheap on it, so they were not timed.",
            ),
            (
                measured.has("burdened") && settings.headroom_ms.is_none(),
                "Other scripts used up the headroom, so it could not be measured.",
            ),
            (
                measured.get(script::OUT_OF_TIME).is_some(),
                "The script ran out of time, so some steps are missing. The game was very slow or very busy.",
            ),
        ];
        Ok(Self {
            version: measured.get("version").unwrap_or_default().into(),
            text: measured.to_text(),
            fps,
            settings,
            rules,
            costs,
            cautions: cautions.into_iter().filter_map(|(holds, words)| holds.then_some(words)).collect(),
        })
    }

    /// What was not measured stays as it is, and so do the costs of commands that the script does not time.
    pub fn apply(&self, scenario: &mut Scenario) {
        let (own, arma) = (&self.settings, &mut scenario.arma);
        scenario.fps = self.fps.unwrap_or(scenario.fps);
        (arma.budget, arma.sqs) = (own.budget.unwrap_or(arma.budget), own.sqs.unwrap_or(arma.sqs));
        (arma.new_scripts, arma.ties) = (own.new_scripts.unwrap_or(arma.new_scripts), own.ties.unwrap_or(arma.ties));
        arma.headroom_ms = own.headroom_ms.unwrap_or(arma.headroom_ms);
        arma.background_load = own.background_load.unwrap_or(arma.background_load);
        arma.cpu_scale = own.cpu_scale.unwrap_or(arma.cpu_scale);
        for (given, measured) in [(&mut arma.costs, &own.costs), (&mut arma.cost_rates, &own.cost_rates)] {
            given.retain(|name, _| !self.costs.iter().any(|cost| cost.name.eq_ignore_ascii_case(name)));
            given.extend(measured.clone());
        }
    }

    /// Puts back all that [`Calibration::apply`] can change, and nothing else.
    pub fn revert(scenario: &mut Scenario, before: &Scenario) {
        let (arma, old) = (&mut scenario.arma, before.arma.clone());
        (scenario.fps, arma.headroom_ms, arma.background_load) = (before.fps, old.headroom_ms, old.background_load);
        (arma.budget, arma.sqs, arma.new_scripts, arma.ties) = (old.budget, old.sqs, old.new_scripts, old.ties);
        (arma.cpu_scale, arma.costs, arma.cost_rates) = (old.cpu_scale, old.costs, old.cost_rates);
    }

    /// The costs that are more than a tenth off the table's, at the speed of that game's plain script.
    pub fn surprises(&self) -> impl Iterator<Item = &MeasuredCost> {
        self.costs.iter().take_while(|cost| cost.ratio() > 1.1)
    }

    /// The frame rate, the load and the speed, in a few sentences.
    pub fn summary(&self) -> String {
        let Settings { headroom_ms, background_load, cpu_scale, .. } = self.settings;
        let headroom = headroom_ms.map(|it| format!(", with {it} ms of headroom")).unwrap_or_default();
        let parts = [
            self.fps.map(|fps| format!("It ran at {fps} FPS{headroom}.")),
            background_load.map(|load| match load {
                0 => "Other scripts left the scheduler free.".into(),
                _ => format!("Other scripts came to a background load of {load}."),
            }),
            cpu_scale
                .map(|scale| format!("Plain script took {}% of the time in our table.", rounded(100.0 * scale, 3))),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// A text for our issue tracker, if the game contradicts a rule that no setting can change.
    pub fn report(&self) -> Option<String> {
        let line = |rule: &CheckedRule| Some(format!("- {} ({})\n", rule.text, rule.evidence.as_ref()?));
        let lines: String = self.rules.iter().filter_map(line).collect();
        let version = match self.version[..] {
            [version, build] => format!("Arma 3 {:.2}, build {build},", version / 100.0),
            _ => "My game".into(),
        };
        (!lines.is_empty())
            .then(|| format!("{version} contradicts these rules of Tickscope {}:\n{lines}", env!("CARGO_PKG_VERSION")))
    }
}

/// To this many significant digits, since a measurement has no more.
fn rounded(number: f64, digits: usize) -> f64 {
    format!("{number:.*e}", digits - 1).parse().unwrap_or(number)
}
