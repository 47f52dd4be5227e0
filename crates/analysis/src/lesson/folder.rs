//! Reads a lesson's files. The types here are the format of `lesson.json`, version 1.

use serde::Deserialize;

use super::goal::Criterion;
use super::{Choice, Lesson, LessonError, Prediction, is_among, text};
use tickscope_base::paths::path_key;
use tickscope_base::source::normalize_text;
use tickscope_model::scenario::json::{Node, unknown};
use tickscope_model::scenario::{Engine, FileRole, SETTINGS_FILE, Scenario, ScenarioError};
use tickscope_model::view_kind::ViewKind;

const VERSION: u32 = 1;
pub(super) const TEXT: &str = "lesson.md";
pub(super) const CARD: &str = "lesson.json";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Card {
    #[serde(rename = "version")]
    _version: u32,
    track: String,
    view: Option<ViewKind>,
    speed: Option<f64>,
    #[serde(default)]
    frame: u32,
    follow: Option<String>,
    #[serde(default)]
    given: Vec<String>,
    prediction: StoredPrediction,
    goal: Vec<Criterion>,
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

type Files = [(String, String)];

pub(super) fn read(name: &str, files: &Files) -> Result<Lesson, LessonError> {
    let file = |name: &str| match files.iter().find(|(path, _)| path_key(path) == name) {
        Some((_, text)) => Ok(normalize_text(text)),
        None => Err(within(name, ScenarioError::new("this file is missing"))),
    };
    let (title, [body, task, hint, explanation]) = text::document(&file(TEXT)?).map_err(|error| within(TEXT, error))?;
    let (mut start, mut solution) = (scenario(files, "start/")?, scenario(files, "solution/")?);
    let (card, prediction) = read_card(&file(CARD)?, &start).map_err(|error| within(CARD, error))?;
    for scenario in [&mut start, &mut solution] {
        for (path, text) in scenario.files.clone().into_iter().filter(|(path, _)| is_among(&card.given, path)) {
            scenario.files.shift_remove(&path);
            scenario.files.insert(path, text);
        }
    }
    let unnumbered = name.split_once('-').filter(|(number, _)| number.bytes().all(|byte| byte.is_ascii_digit()));
    Ok(Lesson {
        name: unnumbered.map_or(name, |(_, rest)| rest).into(),
        title,
        track: card.track,
        view: card.view.unwrap_or_else(|| ViewKind::of(&start)),
        speed: card.speed,
        frame: card.frame,
        follow: card.follow,
        body,
        task,
        hint,
        explanation,
        prediction,
        goal: card.goal,
        given: card.given,
        start,
        solution,
    })
}

fn within(file: &str, error: ScenarioError) -> LessonError {
    LessonError { file: file.into(), error }
}

/// The files in `folder`, and those of `start/` that it lacks.
fn scenario(files: &Files, folder: &str) -> Result<Scenario, LessonError> {
    let inside = |folder: &str| -> Vec<(String, String)> {
        let inside = files.iter().filter_map(|(path, text)| {
            let (top, rest) = path.split_at_checked(folder.len())?;
            top.eq_ignore_ascii_case(folder).then(|| (rest.to_owned(), text.clone()))
        });
        inside.filter(|(path, _)| FileRole::of(path) != FileRole::Other).collect()
    };
    let mut own = inside(folder);
    if own.iter().all(|(path, _)| FileRole::of(path) == FileRole::Settings) {
        return Err(within(folder, ScenarioError::new("this folder is missing, or has no script")));
    }
    let paths: Vec<_> = own.iter().map(|(path, _)| path.clone()).collect();
    own.extend(inside("start/").into_iter().filter(|(path, _)| !is_among(&paths, path)));
    Scenario::from_folder(own).map_err(|error| match error.position {
        Some(_) => within(&format!("{folder}{SETTINGS_FILE}"), error),
        None => within(folder, error),
    })
}

fn read_card(json: &str, start: &Scenario) -> Result<(Card, Prediction), ScenarioError> {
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
    let stored = &card.prediction;
    for (keys, criteria) in [(&["goal"][..], &card.goal), (&["prediction", "evidence"], &stored.evidence)] {
        if criteria.is_empty() {
            return refuse(keys, "expected at least one check");
        }
        for (index, criterion) in criteria.iter().enumerate() {
            criterion
                .validate(start, !card.given.is_empty())
                .map_err(|error| blame(&root, keys, Some(index), error))?;
        }
    }
    let keys = ["prediction", "choices"];
    let mut right = (0..stored.choices.len()).filter(|index| stored.choices[*index].right);
    let (Some(answer), None, 2..) = (right.next(), right.next(), stored.choices.len()) else {
        return refuse(&keys, "expected two or more choices, and `\"right\": true` in just one");
    };
    let mut choices = Vec::new();
    for (index, choice) in stored.choices.iter().enumerate() {
        let inlines = |text| text::inlines(text).map_err(|error| blame(&root, &keys, Some(index), error));
        choices.push(Choice { text: inlines(&choice.text)?, why: inlines(&choice.why)? });
    }
    let question =
        text::inlines(&stored.question).map_err(|error| blame(&root, &["prediction", "question"], None, error))?;
    let prediction = Prediction { question, choices, answer, evidence: stored.evidence.clone() };
    Ok((card, prediction))
}

/// Places an error at the value under these keys, or at one of its items.
fn blame(root: &Node, keys: &[&str], item: Option<usize>, error: ScenarioError) -> ScenarioError {
    let node = keys.iter().fold(root.clone(), |node, key| node.get(key).ok().flatten().unwrap_or(node));
    item.and_then(|index| node.item(index)).unwrap_or(node).blame(error)
}
