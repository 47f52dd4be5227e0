//! Lessons: a text, a scenario, a prediction, and a goal that is checked against the trace.
//!
//! A lesson is a folder of plain files, which `docs/writing-a-lesson.md` describes.
//!
//! One run cannot tell a fix from a lucky guess, so a goal is judged in several: the start's, and one for each
//! [`Variation`], and for a race those of a hunt. [`Check`] makes those runs for a learner. [`Audit`] makes them for an
//! author, and also tries the other fixes and the non-fixes that the folder holds.

mod audit;
mod card;
mod check;
mod folder;
mod goal;
mod hunt;
mod measure;
mod run;
mod text;

use std::fmt;

pub use audit::Audit;
pub use check::{Check, Judgement, Verdict};
pub use goal::Criterion;
pub use measure::Measure;
pub use text::{Block, Inline, Style};

use tickscope_base::paths::path_key;
use tickscope_model::scenario::{Scenario, ScenarioError};
use tickscope_model::view_kind::ViewKind;

#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    /// The folder's name without the number that orders it.
    pub name: String,
    pub title: String,
    /// The heading that it stands under.
    pub track: String,
    pub view: ViewKind,
    /// A multiple of real time. Without one it plays turn by turn.
    pub speed: Option<f64>,
    /// Where the playhead starts.
    pub frame: u32,
    /// The name of a script to follow.
    pub follow: Option<String>,
    /// The situation. It is read before the prediction, so it does not give the answer away.
    pub body: Vec<Block>,
    /// Where to look and what to change, for after the prediction.
    pub task: Vec<Block>,
    pub hint: Vec<Block>,
    /// Why the solution works.
    pub explanation: Vec<Block>,
    pub prediction: Prediction,
    pub goal: Vec<Criterion>,
    /// The other conditions in which the goal must hold.
    pub variations: Vec<Variation>,
    /// Variables of the given files that the learner's scripts may not set.
    pub guarded: Vec<String>,
    /// The files of `start` that stand for the rest of the game. The goal always runs with them as they are there.
    pub given: Vec<String>,
    /// The learner's own files come first, in this and in `solution`.
    pub start: Scenario,
    pub solution: Scenario,
    /// Other answers that must pass.
    pub fixes: Vec<Answer>,
    /// Tempting answers that must fail.
    pub non_fixes: Vec<Answer>,
}

/// The start with other settings or actions.
#[derive(Clone, Debug, PartialEq)]
pub struct Variation {
    /// What a check's `only` calls it.
    pub name: String,
    /// It follows a measurement, as in "0 times, at 15 frames a second".
    pub text: String,
    pub scenario: Scenario,
}

impl Variation {
    /// What `only` calls the run that is not varied.
    const START: &str = "start";
}

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// Its folder, such as `non-fixes/longer-sleep/`.
    pub folder: String,
    pub scenario: Scenario,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Prediction {
    pub question: Vec<Inline>,
    pub choices: Vec<Choice>,
    /// The index of the right choice.
    pub answer: usize,
    /// What the start's run must show for that choice, and the figures in the text, to be right.
    pub evidence: Vec<Criterion>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub text: Vec<Inline>,
    /// Why it is right or wrong.
    pub why: Vec<Inline>,
}

impl Lesson {
    /// The files of a lesson's folder, beside `start/` and `solution/`.
    pub const FILES: [&str; 2] = [folder::TEXT, folder::CARD];

    /// Takes the folder's name, and each file's text by its path in the folder, such as `start/init.sqf`.
    pub fn from_folder(name: &str, files: impl IntoIterator<Item = (String, String)>) -> Result<Self, LessonError> {
        folder::read(name, &files.into_iter().collect::<Vec<_>>())
    }

    pub fn is_given(&self, path: &str) -> bool {
        is_among(&self.given, path)
    }
}

fn is_among(paths: &[String], path: &str) -> bool {
    let key = path_key(path);
    paths.iter().any(|other| path_key(other) == key)
}

/// Why a lesson could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LessonError {
    /// From the lesson's folder.
    pub file: String,
    /// Its position, if it has one, is in `file`.
    pub error: ScenarioError,
}

impl fmt::Display for LessonError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let joint = if self.error.position.is_some() { ", " } else { ": " };
        write!(out, "{}{joint}{}", self.file, self.error)
    }
}

impl std::error::Error for LessonError {}
