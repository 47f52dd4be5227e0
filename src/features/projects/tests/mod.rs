//! Pages that share a pretend storage, which answers late, refuses when told to, and loses writes as a page closes.

mod keeping;
mod looking;

use std::collections::BTreeMap;

use super::examples;
use super::library::{Answer, Found, ItemId, Library, Record, Write};
use super::project::{FileChange, Project};
use super::workspace::Workspace;
use tickscope_model::scenario::Scenario;
use tickscope_model::view_kind::ViewKind;

#[derive(Default)]
struct Browser {
    records: BTreeMap<String, (String, BTreeMap<String, String>)>,
    local: BTreeMap<String, String>,
    is_full: bool,
    pages: u32,
}

struct Page {
    workspace: Workspace,
    project: Project,
    under_way: Vec<(ItemId, Write)>,
}

impl Browser {
    fn open(&mut self) -> Page {
        self.pages += 1;
        let records = self.records.keys().map(|key| (key.clone(), self.record(key).unwrap())).collect();
        let found = Found { records, leftovers: self.local.clone().into_iter().collect() };
        let mut workspace = Workspace::new(Library::open(format!("p{}", self.pages), found), examples::all().into());
        let project = workspace.resume(None, |key| self.local.get(key).cloned());
        Page { workspace, project, under_way: Vec::new() }
    }

    /// Gives whether it closed without asking. Writes that are under way are lost.
    fn close(&mut self, page: Page) -> bool {
        let bookmarks = page.workspace.bookmarks(page.project.view());
        self.local.extend(bookmarks.into_iter().map(|bookmark| (bookmark.key, bookmark.text)));
        page.workspace.library.write_journals(|key, text| {
            self.local.insert(key.into(), text.into());
            true
        })
    }

    fn reload(&mut self, page: Page) -> Page {
        self.close(page);
        self.open()
    }

    /// Answers the page's writes until it has no more.
    fn serve(&mut self, page: &mut Page) {
        let library = &mut page.workspace.library;
        page.under_way.extend(library.take_writes());
        while let Some((id, write)) = page.under_way.pop() {
            library.settle(id, self.write(write));
            page.under_way.extend(library.take_writes());
        }
        library.take_spent_keys().iter().for_each(|key| drop(self.local.remove(key)));
    }

    fn write(&mut self, Write { key, base, revision, parts }: Write) -> Answer {
        let theirs = self.record(&key);
        if theirs.as_ref().map(|record| &record.revision) != base.as_ref() {
            return Answer::Conflict { theirs };
        }
        match parts {
            None => drop(self.records.remove(&key)),
            Some(_) if self.is_full => return Answer::Refused,
            Some(parts) => {
                let record = self.records.entry(key).or_default();
                record.0 = revision;
                for (name, text) in parts {
                    record.1.remove(&name);
                    record.1.extend(text.map(|text| (name, text)));
                }
            }
        }
        Answer::Written
    }

    fn record(&self, key: &str) -> Option<Record> {
        let (revision, parts) = self.records.get(key)?.clone();
        Some(Record { revision, parts: parts.into_iter().collect() })
    }

    /// The text of each draft's open file, as a new page finds them.
    fn texts(&mut self) -> Vec<String> {
        let page = self.open();
        let drafts = page.workspace.library.drafts();
        let mut texts: Vec<_> = drafts.iter().map(|(_, draft)| text(&draft.project).to_owned()).collect();
        texts.sort();
        texts
    }
}

impl Page {
    fn change(&mut self, change: impl FnOnce(&mut Project)) {
        change(&mut self.project);
        self.workspace.keep(&self.project, 1.0);
        self.under_way.extend(self.workspace.library.take_writes());
    }

    fn type_in(&mut self, text: &str) {
        self.change(|project| project.apply(FileChange::Edit { path: project.active.clone(), text: text.into() }));
    }

    fn drop_mission(&mut self, name: &str, files: &[(&str, &str)]) {
        let mut project = mission(files);
        project.name = name.into();
        self.project = self.workspace.open_new(project, 1.0);
    }
}

fn mission(files: &[(&str, &str)]) -> Project {
    Project::new("", ViewKind::Scheduler, Scenario::from_files(files.iter().copied()))
}

fn text(project: &Project) -> &str {
    &project.files[&project.active]
}
