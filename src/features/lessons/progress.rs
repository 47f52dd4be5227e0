//! How far a person has come in one lesson. These types are its stored form, version 1.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::features::projects::project::{FEW_FILES, Project};
use crate::features::projects::stored::Extras;
use tickscope_analysis::lesson::Lesson;
use tickscope_model::scenario::{SETTINGS_FILE, Scenario};

const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Progress {
    version: u32,
    /// In milliseconds since 1970, and 0 if the lesson was never opened.
    pub saved_at: f64,
    pub step: Step,
    /// Absent if the prediction was skipped, or is still to make.
    pub choice: Option<u32>,
    pub has_seen_solution: bool,
    /// The best so far. Starting over keeps it.
    pub standing: Standing,
    /// Absent while the scenario is as the lesson starts.
    pub work: Option<Work>,
    /// Attempts that the solution, a fresh start or another tab took the place of, the latest last.
    pub set_aside: Vec<Work>,
    /// The bin, the pin and a changed trial. They outlast any one attempt.
    extras: Extras,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Step {
    #[default]
    Predict,
    Watch,
    Fix,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Standing {
    #[default]
    Unsolved,
    Helped,
    Solved,
}

/// The files are kept apart from the settings, so that nothing wrong with one can lose the other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Work {
    files: IndexMap<String, String>,
    settings: String,
}

/// What a later version stored, which must be left as it is.
#[derive(Debug, PartialEq, Eq)]
pub struct TooNew;

impl Work {
    pub fn new(files: &IndexMap<String, String>, settings: &Scenario) -> Self {
        Self { files: files.clone(), settings: settings.settings_json() }
    }

    pub fn of(scenario: &Scenario) -> Self {
        Self::new(&scenario.files, scenario)
    }

    /// Settings that cannot be read give way to those of `start`.
    pub fn scenario(&self, start: &Scenario) -> Scenario {
        let folder = self.files.clone().into_iter().chain([(SETTINGS_FILE.into(), self.settings.clone())]);
        Scenario { files: self.files.clone(), ..Scenario::from_folder(folder).unwrap_or_else(|_| start.clone()) }
    }

    pub fn has_files_of(&self, scenario: &Scenario) -> bool {
        self.files == scenario.files
    }
}

impl Progress {
    /// Damaged text counts as no progress.
    pub fn decode(text: &str) -> Result<Self, TooNew> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        match serde_json::from_str(text) {
            Ok(Versioned { version }) if version > VERSION => Err(TooNew),
            // The number is only for storage: with it, progress would differ from itself once stored.
            _ => Ok(Self { version: 0, ..serde_json::from_str(text).unwrap_or_default() }),
        }
    }

    pub fn encode(&self) -> String {
        serde_json::to_string(&Self { version: VERSION, ..self.clone() }).expect("every key is a string")
    }

    /// The work in progress, as the editor shows it.
    pub fn project(&self, lesson: &Lesson) -> Project {
        let scenario = self.work.as_ref().map_or_else(|| lesson.start.clone(), |work| work.scenario(&lesson.start));
        let mut project = Project::new("", lesson.view, scenario);
        project.name.clone_from(&lesson.name);
        project.tabs = project.files.keys().take(FEW_FILES).cloned().collect();
        project.show(project.tabs.first().cloned().unwrap_or_default());
        self.extras.clone().add_to(&mut project);
        project
    }

    /// Takes what is in the editor as the work in progress.
    pub fn keep(&mut self, lesson: &Lesson, project: &Project) {
        let work = Work::new(&project.files, project.own_settings());
        if self.step == Step::Watch && !work.has_files_of(&lesson.start) {
            self.step = Step::Fix;
        }
        self.work = Some(work).filter(|work| *work != Work::of(&lesson.start));
        self.extras = Extras::of(project);
    }

    pub fn apply_solution(&mut self, lesson: &Lesson) {
        self.put_attempt_aside(lesson);
        self.work = Some(Work::of(&lesson.solution));
    }

    /// What it replaces goes to the far end, so that each attempt comes round in turn.
    pub fn bring_back_attempt(&mut self, lesson: &Lesson) {
        let own = self.take_attempt(lesson);
        self.work = self.set_aside.pop();
        self.set_aside.splice(..0, own);
    }

    pub fn start_over(&mut self, lesson: &Lesson) {
        self.put_attempt_aside(lesson);
        (self.step, self.choice, self.has_seen_solution) = Default::default();
    }

    pub fn has_attempt(&self) -> bool {
        self.attempts().next().is_some()
    }

    /// The latest scripts that the person wrote, if they wrote any.
    pub fn latest_attempt(&self) -> Option<Scenario> {
        let work = self.attempts().last()?;
        Some(work.scenario(&Scenario::from_files(work.files.keys().map(|path| (path, "")))))
    }

    /// Takes in what another tab has stored since `seen`. Where both changed the work, the other's is set aside.
    pub fn merge(&mut self, seen: &Self, theirs: &Self) {
        if self == seen {
            return self.clone_from(theirs);
        }
        self.standing = self.standing.max(theirs.standing);
        self.extras.merge(&seen.extras, &theirs.extras);
        for work in theirs.attempts().filter(|work| !seen.attempts().any(|known| known == *work)) {
            if !self.attempts().any(|own| own == work) {
                self.set_aside.push(work.clone());
            }
        }
    }

    fn put_attempt_aside(&mut self, lesson: &Lesson) {
        if let Some(work) = self.take_attempt(lesson) {
            self.set_aside.retain(|other| *other != work);
            self.set_aside.push(work);
        }
    }

    /// Empties the work in progress, and gives it unless it is only the solution.
    fn take_attempt(&mut self, lesson: &Lesson) -> Option<Work> {
        self.work.take().filter(|work| *work != Work::of(&lesson.solution))
    }

    fn attempts(&self) -> impl Iterator<Item = &Work> {
        self.set_aside.iter().chain(&self.work)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scenario(text: &str) -> Scenario {
        Scenario { fps: 25.0, ..Scenario::from_files([("init.sqf", text)]) }
    }

    fn working_on(text: &str) -> Progress {
        Progress { work: Some(Work::of(&scenario(text))), ..Progress::default() }
    }

    #[test]
    fn version_1_opens_whole() {
        let text = r#"{"version":1,"savedAt":5.0,"step":"fix","choice":2,"hasSeenSolution":true,"standing":"helped",
            "work":{"files":{"init.sqf":"a"},"settings":"{\"version\":1,\"fps\":25}"},
            "setAside":[{"files":{"init.sqf":"b"},"settings":"damaged"}]}"#;
        let progress = Progress::decode(text).unwrap();
        assert_eq!((progress.step, progress.choice, progress.standing), (Step::Fix, Some(2), Standing::Helped));
        assert_eq!(progress.work.as_ref().unwrap().scenario(&Scenario::from_files([("x.sqf", "")])), scenario("a"));
        assert_eq!(progress.set_aside[0].scenario(&scenario("start")), scenario("b"));
        assert_eq!(Progress::decode(&progress.encode()), Ok(progress));
    }

    #[test]
    fn a_later_version_is_refused_and_damage_is_no_progress() {
        assert_eq!(Progress::decode(r#"{"version":2,"step":7}"#), Err(TooNew));
        assert_eq!(Progress::decode(r#"{"version":1,"st"#), Ok(Progress::default()));
    }

    #[test]
    fn two_tabs_lose_neither_work_nor_a_tick() {
        let (seen, mut ours) = (working_on("old"), working_on("ours"));
        let theirs = Progress { standing: Standing::Solved, ..working_on("theirs") };
        ours.merge(&seen, &theirs);
        assert_eq!((ours.standing, &ours.work), (Standing::Solved, &working_on("ours").work));
        assert_eq!(ours.set_aside, [Work::of(&scenario("theirs"))]);

        let mut idle = seen.clone();
        idle.merge(&seen, &theirs);
        assert_eq!(idle, theirs);

        let mut ahead = working_on("ours");
        ahead.merge(&seen, &Progress { saved_at: 9.0, ..seen.clone() });
        assert_eq!(ahead.set_aside, []);
    }
}
