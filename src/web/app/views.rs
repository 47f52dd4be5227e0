//! Moving between projects, and between the page's views. Each view keeps its own project and its own place in the run.

use super::{App, Notice};
use crate::features::projects::library::ItemId;
use crate::features::projects::project::Project;
use crate::session::protocol::{Position, Speed, Viewport};
use crate::web::host::Host;
use tickscope_model::view_kind::ViewKind;

/// A view as the person left it.
pub struct Parked {
    pub(super) project: Project,
    position: Position,
    playing: bool,
    speed: Speed,
    viewport: Viewport,
}

impl App {
    pub(super) fn switch_view(&mut self, host: &Host, kind: ViewKind) {
        if kind != self.project.view() {
            self.leave_lesson();
        }
        if kind == self.project.view() {
            return;
        }
        let parked = self.parked.iter().position(|parked| parked.project.view() == kind);
        let parked = parked.map(|index| self.parked.remove(index));
        self.leave_for(kind);
        match parked {
            Some(parked) => self.unpark(host, parked),
            None => self.resume(host, kind),
        }
    }

    pub(super) fn open_example(&mut self, host: &Host, name: &str) {
        let Some(kind) = self.examples.iter().find(|it| it.name == name).map(|it| it.view()) else { return };
        self.leave_for(kind);
        self.project = self.workspace.open_example(name, kind);
        self.present(host);
    }

    pub(super) fn open_draft(&mut self, host: &Host, id: ItemId) {
        let Some(kind) = self.workspace.library.draft(id).map(|draft| draft.project.view()) else { return };
        self.leave_for(kind);
        self.notice = None;
        self.project = self.workspace.open_draft(id).unwrap_or_else(|| self.project.clone());
        self.present(host);
    }

    fn resume(&mut self, host: &Host, kind: ViewKind) {
        self.project = self.workspace.resume(Some(kind), |key| host.bookmark(key));
        self.present(host);
    }

    /// Before a project that `kind` shows takes the place of the one on screen.
    pub(super) fn leave_for(&mut self, kind: ViewKind) {
        self.leave_lesson();
        (self.notice, self.is_rerun_due) = (None, false);
        if kind == self.project.view() {
            let edited = self.workspace.draft_in(kind).filter(|_| self.project.is_edited(&self.examples));
            self.notice = edited.map(Notice::WorkKept);
            return;
        }
        self.parked.retain(|parked| parked.project.view() != kind);
        let parked = self.park();
        self.parked.push(parked);
    }

    pub(super) fn park(&self) -> Parked {
        Parked {
            project: self.project.clone(),
            position: self.view.as_ref().map(|view| view.position).unwrap_or_default(),
            playing: self.playing,
            speed: self.speed,
            viewport: self.viewport.clone(),
        }
    }

    pub(super) fn unpark(&mut self, host: &Host, parked: Parked) {
        let Parked { project, position, playing, speed, viewport } = parked;
        if !self.workspace.has_project_in(project.view()) {
            return self.resume(host, project.view());
        }
        (self.project, self.playing, self.speed, self.viewport) = (project, playing, speed, viewport);
        self.show_afresh(host, position.frame);
        self.go_within_frame(position.frame_elsewhere(), position.turn);
    }
}
