//! All the lessons, and the person's progress in each. Each has its own key in storage, apart from the drafts.

use js_sys::Date;

use crate::features::lessons::Folder;
use crate::features::lessons::progress::{Progress, Standing};
use crate::web::host::Host;
use tickscope_analysis::lesson::Lesson;

pub struct Course {
    pub entries: Vec<Entry>,
    /// Why each lesson that is missing from them could not be read.
    pub faults: Vec<String>,
}

pub struct Entry {
    pub folder: Folder,
    pub lesson: Lesson,
    /// It holds the work even where storage does not.
    pub progress: Progress,
    /// What was in storage when this page last looked.
    seen: Progress,
    pub is_unsaved: bool,
}

impl Course {
    pub fn read(json: &str) -> Result<Self, String> {
        let folders: Vec<Folder> = serde_json::from_str(json).map_err(|_| "lessons.json is damaged")?;
        let mut course = Self { entries: Vec::new(), faults: Vec::new() };
        for folder in folders {
            match folder.read() {
                Ok(lesson) => {
                    let (progress, seen, is_unsaved) = Default::default();
                    course.entries.push(Entry { folder, lesson, progress, seen, is_unsaved });
                }
                Err(error) => course.faults.push(format!("Could not read the lesson {}: {error}", folder.name)),
            }
        }
        Ok(course)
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

    /// Takes in what other tabs have stored. False if a later version wrote it.
    pub fn refresh(&mut self, host: &Host) -> bool {
        let Some(text) = host.load(&self.key()) else { return true };
        let Ok(stored) = Progress::decode(&text) else { return false };
        self.progress.merge(&self.seen, &stored);
        self.seen = stored;
        true
    }

    pub fn save(&mut self, host: &Host) {
        // Being newer keeps what is on screen from giving way to another tab's.
        self.progress.saved_at = Date::now();
        let text = if self.refresh(host) { self.progress.encode(Date::now()) } else { None };
        self.is_unsaved = !(text.is_some() && host.store(&self.key(), text.as_deref()));
        if !self.is_unsaved {
            self.seen = self.progress.clone();
        }
    }

    fn key(&self) -> String {
        format!("lesson:{}", self.lesson.name)
    }
}
