//! Joins the library to the browser's storage, and acts on the notices about trials, Undo and unsaved work.

use js_sys::{Date, Math};
use wasm_bindgen::prelude::*;
use yew::html::Scope;

use super::{App, Message};
use crate::features::projects::library::{Answer, ItemId, Library, Record};
use crate::features::projects::project::Project;
use crate::features::projects::workspace::Bookmark;
use crate::session::protocol::Request;
use crate::web::host::Host;
use crate::web::to_js;

#[derive(Clone)]
pub enum Keeping {
    Answered(ItemId, Answer),
    /// Another tab has changed the record with this key.
    Heard(String, Option<Record>),
    Retry,
    DownloadUnsaved(ItemId),
    EndTrial,
    AdoptTrial,
    Undo,
    DismissUndo,
    UndoDeletion,
    DismissDeletion,
}

pub(super) struct Storage {
    /// Those that this page has set, so that each is written only when it changes.
    bookmarks: Vec<Bookmark>,
    _on_elsewhere: Closure<dyn Fn(String, JsValue)>,
    _on_leave: Closure<dyn Fn() -> bool>,
}

impl Storage {
    pub fn open(host: &Host, link: &Scope<App>) -> (Self, Library) {
        let hear = link.callback(Message::Keep);
        let on_elsewhere = Closure::new(move |key, record| {
            hear.emit(Keeping::Heard(key, serde_wasm_bindgen::from_value(record).ok()));
        });
        host.on_work_elsewhere(&on_elsewhere);
        // It reads the page's state directly, since a message would be handled only after the browser had its answer.
        let link = link.clone();
        let on_leave = Closure::new(move || {
            link.get_component().is_none_or(|app| {
                app.workspace.library.write_journals(|key, text| app.host.store_at_once(key, Some(text)))
            })
        });
        host.on_leave(&on_leave);
        let page = format!("{}-{}", Date::now(), (Math::random() * 1e6) as u32);
        let library = Library::open(page, serde_wasm_bindgen::from_value(host.take_stored_work()).unwrap_or_default());
        (Self { bookmarks: Vec::new(), _on_elsewhere: on_elsewhere, _on_leave: on_leave }, library)
    }
}

impl App {
    pub(super) fn keep(&mut self, host: &Host, step: Keeping) {
        let library = &mut self.workspace.library;
        match step {
            Keeping::Answered(id, answer) => {
                library.settle(id, answer);
                self.lessons.refresh(library);
            }
            Keeping::Heard(key, record) => {
                library.hear(&key, record);
                self.lessons.refresh(library);
            }
            Keeping::Retry => library.retry(),
            Keeping::DownloadUnsaved(id) => {
                let project = library.unsaved().find(|(other, _)| *other == id).and_then(|(_, work)| work.project());
                project.into_iter().for_each(|project| self.download(host, &project));
            }
            Keeping::EndTrial => self.change_project(host, Project::end_trial),
            Keeping::AdoptTrial => self.change_project(host, Project::adopt_trial),
            Keeping::Undo => {
                self.change_project(host, Project::undo);
                self.send_pin();
            }
            Keeping::DismissUndo => self.project.dismiss_undo(),
            Keeping::UndoDeletion => self.workspace.undo(),
            Keeping::DismissDeletion => self.workspace.dismiss_undo(),
        }
    }

    /// Makes a change that may reach the project's actions, keeps it and reruns.
    pub(super) fn change_project(&mut self, host: &Host, change: impl FnOnce(&mut Project)) {
        let before = self.project.settings.clone();
        change(&mut self.project);
        if self.project.settings.actions != before.actions {
            self.request(Request::SetActions(self.project.settings.actions.clone()));
        }
        self.rerun(host);
    }

    /// Tells storage of whatever has changed.
    pub(super) fn write_work(&mut self, host: &Host) {
        // In a large project, typing waits for a pause. If the page closes first, the journal has it.
        if !self.is_rerun_due {
            for (id, write) in self.workspace.library.take_writes() {
                let send = self.send.clone();
                let done = Closure::once_into_js(move |answer: JsValue| {
                    let answer = serde_wasm_bindgen::from_value(answer).unwrap_or(Answer::Refused);
                    send.emit(Message::Keep(Keeping::Answered(id, answer)));
                });
                host.write_work(to_js(&write), done);
            }
        }
        for key in self.workspace.library.take_spent_keys() {
            host.store_at_once(&key, None);
        }
        // The address itself brings back a link or a lesson.
        if self.sharing.linked_at.is_none() {
            let view = self.lessons.view_left().unwrap_or(self.project.view());
            let bookmarks = self.workspace.bookmarks(view);
            for bookmark in bookmarks.iter().filter(|bookmark| !self.storage.bookmarks.contains(bookmark)) {
                host.set_bookmark(&bookmark.key, &bookmark.text, bookmark.is_for_all_tabs);
            }
            self.storage.bookmarks = bookmarks;
        }
    }
}
