//! All the lessons, and the person's progress in each.

use crate::features::lessons::Folder;
use crate::features::lessons::progress::{Progress, Standing};
use tickscope_analysis::lesson::Lesson;

pub struct Course {
    pub entries: Vec<Entry>,
    /// Why each lesson that is missing from them could not be read.
    pub faults: Vec<String>,
}

pub struct Entry {
    pub folder: Folder,
    pub lesson: Lesson,
    /// A copy of the library's.
    pub progress: Progress,
}

impl Course {
    pub fn read(json: &str) -> Self {
        let folders: Vec<Folder> = serde_json::from_str(json).expect("the build wrote this list");
        let mut course = Self { entries: Vec::new(), faults: Vec::new() };
        for folder in folders {
            match folder.read() {
                Ok(lesson) => course.entries.push(Entry { folder, lesson, progress: Progress::default() }),
                Err(error) => course.faults.push(format!("Could not read the lesson {}: {error}", folder.name)),
            }
        }
        course
    }

    /// The lesson that was open last, or else the next that is not solved.
    pub fn to_continue(&self) -> Option<&Entry> {
        let newest = self.entries.iter().fold(0.0, |newest, entry| entry.progress.saved_at.max(newest));
        let last = self.entries.iter().position(|entry| entry.progress.saved_at == newest)?;
        self.entries[last..].iter().chain(&self.entries).find(|entry| !entry.is_solved())
    }

    pub fn track<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Entry> {
        self.entries.iter().filter(move |entry| entry.lesson.track == name)
    }
}

impl Entry {
    pub fn is_solved(&self) -> bool {
        self.progress.standing != Standing::Unsolved
    }
}
