//! Moving between the page's views. Each keeps its own project and its own place in the run.

use super::App;
use crate::features::projects::project::Project;
use crate::session::protocol::{Position, Request, Speed, Viewport};
use crate::web::host::Host;
use tickscope_model::view_kind::ViewKind;

/// A view as the person left it.
pub struct Parked {
    project: Project,
    pinned: Option<Project>,
    draft: Option<String>,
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
        let Some(parked) = parked else {
            let last = self.drafts.last_open_in(kind).unwrap_or_default();
            self.project = self.drafts.open(&last).unwrap_or_else(|| {
                let project = Project::starter(&self.examples, &last, kind);
                self.drafts.open_example(&project.example);
                project
            });
            return self.present(host);
        };
        if parked.draft.as_ref().and_then(|key| self.drafts.open(key)).is_none() {
            self.drafts.open_example(&parked.project.example);
        }
        self.unpark(host, parked);
    }

    /// Before a project that `kind` shows takes the place of the one on screen.
    pub(super) fn leave_for(&mut self, kind: ViewKind) {
        self.leave_lesson();
        if std::mem::take(&mut self.is_rerun_due) {
            self.drafts.save(&self.project);
        }
        if kind == self.project.view() {
            return self.put_away();
        }
        self.notice = None;
        self.drafts.leave(self.project.view());
        self.parked.retain(|parked| parked.project.view() != kind);
        let parked = self.park();
        self.parked.push(parked);
    }

    pub(super) fn park(&mut self) -> Parked {
        Parked {
            project: self.project.clone(),
            pinned: self.pinned.take(),
            draft: self.drafts.open_key().map(String::from),
            position: self.view.as_ref().map(|view| view.position).unwrap_or_default(),
            playing: self.playing,
            speed: self.speed,
            viewport: self.viewport.clone(),
        }
    }

    pub(super) fn unpark(&mut self, host: &Host, parked: Parked) {
        let Parked { project, pinned, position, playing, speed, viewport, .. } = parked;
        (self.project, self.playing, self.speed, self.viewport) = (project, playing, speed, viewport);
        self.pinned = pinned;
        self.show_afresh(host, position.frame);
        self.request(Request::SelectTurn(position.turn));
    }
}
