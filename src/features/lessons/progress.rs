//! How far a person has come in one lesson. These types are its stored form, version 1.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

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
            _ => Ok(serde_json::from_str(text).unwrap_or_default()),
        }
    }

    pub fn encode(&mut self, now: f64) -> Option<String> {
        (self.version, self.saved_at) = (VERSION, now);
        serde_json::to_string(self).ok()
    }

    /// Takes in what another tab has stored since `seen`. Where both changed the work, the other's is set aside.
    pub fn merge(&mut self, seen: &Self, theirs: &Self) {
        if self == seen {
            return self.clone_from(theirs);
        }
        self.standing = self.standing.max(theirs.standing);
        for work in theirs.attempts().filter(|work| !seen.attempts().any(|known| known == *work)) {
            if !self.attempts().any(|own| own == work) {
                self.set_aside.push(work.clone());
            }
        }
    }

    /// Makes `work` the latest of those set aside.
    pub fn put_aside(&mut self, work: Work) {
        self.set_aside.retain(|other| *other != work);
        self.set_aside.push(work);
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
        let mut progress = Progress::decode(text).unwrap();
        assert_eq!((progress.step, progress.choice, progress.standing), (Step::Fix, Some(2), Standing::Helped));
        assert_eq!(progress.work.as_ref().unwrap().scenario(&Scenario::from_files([("x.sqf", "")])), scenario("a"));
        assert_eq!(progress.set_aside[0].scenario(&scenario("start")), scenario("b"));
        assert_eq!(Progress::decode(&progress.encode(6.0).unwrap()), Ok(progress));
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
