//! Reads a lesson's files.

use std::collections::BTreeSet;

use super::{Answer, Lesson, LessonError, card, is_among, text};
use tickscope_base::paths::path_key;
use tickscope_base::source::normalize_text;
use tickscope_model::scenario::{FileRole, SETTINGS_FILE, Scenario, ScenarioError};
use tickscope_model::view_kind::ViewKind;

pub(super) const TEXT: &str = "lesson.md";
pub(super) const CARD: &str = "lesson.json";

type Files = [(String, String)];

pub(super) fn read(name: &str, files: &Files) -> Result<Lesson, LessonError> {
    let file = |name: &str| match files.iter().find(|(path, _)| path_key(path) == name) {
        Some((_, text)) => Ok(normalize_text(text)),
        None => Err(within(name, ScenarioError::new("this file is missing"))),
    };
    let (title, [body, task, hint, explanation]) = text::document(&file(TEXT)?).map_err(|error| within(TEXT, error))?;
    let (start, solution) = (scenario(files, "start/")?, scenario(files, "solution/")?);
    let (card, prediction, variations) = card::read(&file(CARD)?, &start).map_err(|error| within(CARD, error))?;
    let [start, solution] = [start, solution].map(|scenario| with_given_last(scenario, &card.given));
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
        variations,
        guarded: card.guarded,
        given: card.given,
        start,
        solution,
        fixes: answers(files, "fixes")?,
        non_fixes: answers(files, "non-fixes")?,
    })
}

fn with_given_last(mut scenario: Scenario, given: &[String]) -> Scenario {
    scenario.files.sort_by_cached_key(|path, _| is_among(given, path));
    scenario
}

/// One for each folder in `parent`.
fn answers(files: &Files, parent: &str) -> Result<Vec<Answer>, LessonError> {
    let mut folders = BTreeSet::new();
    for (path, _) in files.iter().filter(|(path, _)| FileRole::of(path) != FileRole::Other) {
        let Some((top, rest)) = path.split_once('/').filter(|(top, _)| top.eq_ignore_ascii_case(parent)) else {
            continue;
        };
        let Some((name, _)) = rest.split_once('/') else {
            let error = ScenarioError::new("each answer needs a folder of its own");
            return Err(within(path, error.with_hint(format!("move it to `{parent}/NAME/`, named as in `start/`"))));
        };
        folders.insert(format!("{top}/{name}/"));
    }
    folders.into_iter().map(|folder| Ok(Answer { scenario: scenario(files, &folder)?, folder })).collect()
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
