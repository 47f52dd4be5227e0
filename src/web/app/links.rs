//! Puts what a link, an embed or a lesson holds on screen, and says what is on screen in the same terms.

use js_sys::Date;

use super::{App, Notice};
use crate::features::projects::project::Project;
use crate::features::sharing::link::SharedState;
use crate::features::sharing::ui::Event;
use crate::session::protocol::{Request, Spot};
use crate::web::host::Host;
use tickscope_analysis::simulation::check_for_run;
use tickscope_model::scenario::Scenario;
use tickscope_model::view_kind::ViewKind;

impl App {
    pub(super) fn share(&mut self, host: &Host, event: Event) {
        match event {
            Event::Arrive(json) => self.open_link(host, json),
            Event::Begin(purpose) => {
                let mut shared = SharedState { playing: false, ..self.shared_state() };
                // The worker may be a step further on, and the screen should show what the link will.
                if std::mem::take(&mut self.playing) {
                    self.request(Request::Seek(shared.frame));
                    self.go_within_frame(shared.own_frame, shared.turn);
                }
                // The playhead is then in an older run, which the link does not hold.
                let is_broken = self.view.as_ref().is_some_and(|view| view.stale)
                    || self.is_rerun_due && check_for_run(&shared.scenario).diagnostics.iter().any(|it| it.is_error());
                if is_broken {
                    (shared.frame, shared.own_frame, shared.turn, shared.why) = (1, None, None, None);
                }
                self.sharing.begin(host, purpose, shared, is_broken, &self.project.file_stem());
            }
            Event::Choose(choices) => self.sharing.choose(host, choices),
            Event::Packed(fragment) => self.sharing.finish(host, &self.examples, fragment.ok()),
            Event::Copy => self.sharing.copy(host),
            Event::Copied(is_copied) => self.sharing.copied(is_copied),
            Event::SaveFile => self.sharing.save_file(host),
        }
    }

    fn open_link(&mut self, host: &Host, json: Result<String, String>) {
        match json.and_then(|json| SharedState::from_json(&json).map_err(|error| error.to_string())) {
            Ok(mut shared) => {
                if shared.title.is_empty() && Project::shared(&shared).is_edited(&self.examples) {
                    shared.title = "Shared project".into();
                }
                self.open(host, shared);
            }
            Err(reason) => {
                self.notice = Some(Notice::Failed(format!("Could not open this link: {reason}.").replace('`', "")));
            }
        }
        self.sharing.linked_at = Some((self.opened, self.workspace.changes));
    }

    /// Once the person has moved on from a link, a reload should bring back their work instead.
    pub(super) fn outgrow_link(&mut self, host: &Host) {
        let now = (self.opened, self.workspace.changes);
        if self.sharing.linked_at.take_if(|then| *then != now).is_some() {
            host.leave_link();
        }
    }

    pub fn shared_state(&self) -> SharedState {
        let Self { project, viewport, .. } = self;
        let position = self.view.as_ref().map(|view| view.position).unwrap_or_default();
        SharedState {
            scenario: Scenario { files: (*project.files).clone(), ..(*project.settings).clone() },
            view: project.view(),
            title: project.name.clone(),
            example: project.example.clone(),
            active: project.active.clone(),
            frame: self.sought.or(self.replay.map(|(_, goal)| goal)).unwrap_or(position.frame).max(1),
            turn: position.turn.filter(|_| self.sought.is_none()),
            speed: self.speed,
            playing: self.playing && !self.has_ended(),
            follow: viewport.follow.clone(),
            on_map: Some(viewport.on_map).filter(|on_map| *on_map != (project.view() == ViewKind::Hordes)),
            machine: viewport.machine,
            beside: viewport.beside,
            own_frame: position.frame_elsewhere().filter(|_| self.sought.is_none()),
            tab: viewport.tab,
            drawer: viewport.drawer,
            watch: viewport.variables.name.to_string(),
            why: viewport.why.subject,
            horde: viewport.horde.selected,
        }
    }

    /// Every draft stays as it is. What is opened becomes a new one at its first edit.
    pub(super) fn open(&mut self, host: &Host, shared: SharedState) {
        self.leave_for(shared.view);
        self.project = self.workspace.open_link(&shared, Date::now());
        self.present_shared(host, shared);
    }

    /// Looks at the project's run where `shared` does.
    pub(super) fn present_shared(&mut self, host: &Host, shared: SharedState) {
        (self.speed, self.playing) = (shared.speed, shared.playing && !host.prefers_stillness());
        let viewport = &mut self.viewport;
        (self.sought, viewport.compare, viewport.watch) = Default::default();
        (viewport.timeline, viewport.why, viewport.variables) = Default::default();
        (viewport.horde, viewport.opened_line) = Default::default();
        (viewport.why.subject, viewport.horde.selected) = (shared.why, shared.horde);
        viewport.on_map = shared.on_map.unwrap_or(shared.view == ViewKind::Hordes);
        (viewport.follow, viewport.log_machine) = (shared.follow, None);
        (viewport.machine, viewport.beside) = (shared.machine, shared.beside);
        (viewport.tab, viewport.drawer, viewport.variables.name) = (shared.tab, shared.drawer, shared.watch.into());
        self.show_afresh(host, shared.frame);
        self.go_within_frame(shared.own_frame, shared.turn);
    }

    /// `own_frame` is the chosen machine's, unless that is the server.
    pub(super) fn go_within_frame(&mut self, own_frame: Option<u32>, turn: Option<u32>) {
        // A slow client's frame as a whole stays on screen through several of the server's.
        match own_frame.filter(|_| turn.is_some()) {
            Some(frame) => self.request(Request::Visit(Spot { machine: self.viewport.machine, frame, turn })),
            None if turn.is_some() => self.request(Request::SelectTurn(turn)),
            None => {}
        }
    }
}
