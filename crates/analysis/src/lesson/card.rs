//! Reads `lesson.json`. The types here, with [`Criterion`], are version 1 of its format.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::goal::Criterion;
use super::text::inlines;
use super::{Choice, Prediction, Variation, is_among};
use tickscope_model::scenario::json::{Node, unknown};
use tickscope_model::scenario::{Engine, Scenario, ScenarioError};
use tickscope_model::view_kind::ViewKind;

const VERSION: u32 = 1;
/// The page runs them all after each edit.
const MOST_VARIATIONS: usize = 32;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Card {
    #[serde(rename = "version")]
    _version: u32,
    pub track: String,
    pub view: Option<ViewKind>,
    pub speed: Option<f64>,
    #[serde(default)]
    pub frame: u32,
    pub follow: Option<String>,
    #[serde(default)]
    pub given: Vec<String>,
    #[serde(default)]
    pub guarded: Vec<String>,
    #[serde(default)]
    variations: Vec<StoredVariation>,
    prediction: StoredPrediction,
    pub goal: Vec<Criterion>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredPrediction {
    question: String,
    choices: Vec<StoredChoice>,
    evidence: Vec<Criterion>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredChoice {
    text: String,
    why: String,
    #[serde(default)]
    right: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredVariation {
    name: String,
    text: String,
    /// Read by [`Scenario::overridden`].
    #[serde(rename = "scenario")]
    _scenario: IgnoredAny,
}

pub(super) fn read(json: &str, start: &Scenario) -> Result<(Card, Prediction, Vec<Variation>), ScenarioError> {
    let root = Node::parse(json)?;
    let refuse = |keys: &[&str], message: &str| Err(blame(&root, keys, None, ScenarioError::new(message)));
    // The version comes first: a newer lesson's keys are not mistakes.
    if let Some(version) = root.get("version")?
        && version.read::<u32>()? != VERSION
    {
        return refuse(&["version"], "this Tickscope reads only lessons of version 1");
    }
    let card: Card = root.read()?;
    if card.view.is_some_and(|view| (view == ViewKind::Zquest) != (start.engine == Engine::Zquest)) {
        return refuse(&["view"], "this view cannot show the scripts in `start/`");
    }
    if card.speed.is_some_and(|speed| !(speed > 0.0 && speed.is_finite())) {
        return refuse(&["speed"], "expected a number above 0");
    }
    if card.frame > start.frames {
        return refuse(&["frame"], "this is past the scenario's last frame");
    }
    let paths: Vec<_> = start.files.keys().cloned().collect();
    if let Some(index) = card.given.iter().position(|path| !is_among(&paths, path)) {
        let paths: Vec<_> = paths.iter().map(String::as_str).collect();
        return Err(blame(&root, &["given"], Some(index), unknown("file", &card.given[index], &paths)));
    }
    let variations = variations(&root, &card.variations, start)?;
    let stored = &card.prediction;
    for (keys, criteria) in [(&["goal"][..], &card.goal), (&["prediction", "evidence"], &stored.evidence)] {
        if criteria.is_empty() {
            return refuse(keys, "expected at least one check");
        }
        for (index, criterion) in criteria.iter().enumerate() {
            criterion
                .validate(start, &variations, !card.given.is_empty())
                .map_err(|error| blame(&root, keys, Some(index), error))?;
        }
    }
    let keys = ["prediction", "choices"];
    let mut right = (0..stored.choices.len()).filter(|index| stored.choices[*index].right);
    let (Some(answer), None, 2..) = (right.next(), right.next(), stored.choices.len()) else {
        return refuse(&keys, "expected two or more choices, and `\"right\": true` in just one");
    };
    let choice = |choice: &StoredChoice| Choice { text: inlines(&choice.text), why: inlines(&choice.why) };
    let (question, choices) = (inlines(&stored.question), stored.choices.iter().map(choice).collect());
    let prediction = Prediction { question, choices, answer, evidence: stored.evidence.clone() };
    Ok((card, prediction, variations))
}

fn variations(root: &Node, stored: &[StoredVariation], start: &Scenario) -> Result<Vec<Variation>, ScenarioError> {
    let Some(list) = root.get("variations")? else { return Ok(Vec::new()) };
    if stored.len() > MOST_VARIATIONS {
        return Err(list.blame(ScenarioError::new(format!("a lesson can have at most {MOST_VARIATIONS}"))));
    }
    let mut variations: Vec<Variation> = Vec::new();
    for (index, StoredVariation { name, text, .. }) in stored.iter().enumerate() {
        let node = list.item(index).expect("the list has been read");
        if name == Variation::START || variations.iter().any(|other| other.name == *name) {
            return Err(node.blame(ScenarioError::new(format!("the name `{name}` is taken"))));
        }
        let scenario = start.overridden(&node.get("scenario")?.expect("the key has been read"))?;
        if scenario == *start {
            return Err(node.blame(ScenarioError::new("this changes nothing from `start/scenario.json`")));
        }
        variations.push(Variation { name: name.clone(), text: text.clone(), scenario });
    }
    Ok(variations)
}

/// Places an error at the value under these keys, or at one of its items.
fn blame(root: &Node, keys: &[&str], item: Option<usize>, error: ScenarioError) -> ScenarioError {
    let node = keys.iter().fold(root.clone(), |node, key| node.get(key).ok().flatten().unwrap_or(node));
    item.and_then(|index| node.item(index)).unwrap_or(node).blame(error)
}
