//! A scenario with some of its settings replaced.

use serde_json::Value;

use super::json::Node;
use super::stored::Stored;
use super::{Scenario, ScenarioError};

impl Scenario {
    /// `overrides` has any keys of a folder's `scenario.json`. Objects are merged key by key, and any other value
    /// replaces the scenario's, so new keys of the format need no code here.
    pub fn overridden(&self, overrides: &Node) -> Result<Self, ScenarioError> {
        // Reading them alone puts a mistake at its place in the person's text, which the merged text would lose.
        overrides.read::<Stored>()?;
        let parse = |json: &str| {
            serde_json::from_str(json).map_err(|error| overrides.blame(ScenarioError::new(error.to_string())))
        };
        let mut settings: Value = parse(&self.settings_json())?;
        merge(&mut settings, parse(overrides.text())?);
        let mut scenario = self.clone();
        let applied = scenario.apply_settings(&settings.to_string());
        applied.map_err(|error| overrides.blame(ScenarioError { position: None, ..error }))?;
        Ok(scenario)
    }
}

fn merge(base: &mut Value, overrides: Value) {
    match (base, overrides) {
        (Value::Object(base), Value::Object(overrides)) => {
            overrides.into_iter().for_each(|(key, value)| merge(base.entry(key).or_insert(Value::Null), value));
        }
        (base, other) => *base = other,
    }
}
