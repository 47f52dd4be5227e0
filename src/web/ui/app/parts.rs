//! Fetches a part of the program before the page needs it, since loading it on demand would block the page.

use std::rc::Rc;

use indexmap::IndexMap;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

use super::{App, LessonMove, Message, Notice};
use crate::scenario::{Engine, Scenario};
use crate::session::examples::{self, Example};
use crate::session::protocol::Tab;
use crate::session::views::ViewKind;
use crate::web::ui::editor::FileChange;
use crate::web::ui::host::Host;
use crate::web::ui::project::Project;

// As `xtask/parts.txt` names them.
const ZQUEST: &str = "zquest";
const HORDES: &str = "hordes";
const TOOLS: &str = "tools";
const EXTRAS: &str = "extras";
const MISSION: &str = "mission";
const HORDES_AND_MISSION: &str = "hordes mission";
const LANGUAGE: &str = "language";
const LESSONS: &str = "lessons";

/// How the parts stand that the project on screen needs.
#[derive(Clone, Default, PartialEq)]
pub enum Readiness {
    #[default]
    Ready,
    Loading,
    Failed(String),
}

impl App {
    /// Gives the message back if it can be handled now. Otherwise it is sent again once its parts have come.
    pub(super) fn admit(&self, host: &Host, message: Message) -> Option<Message> {
        let parts = self.needs_of(&message);
        if parts.is_empty() || host.has_parts(&parts) {
            return Some(message);
        }
        let send = self.send.clone();
        load(host, &parts, move |fault| match (fault, message) {
            // Nothing has been asked for yet, so there is nothing to apologise for.
            (Some(_), Message::Approach) => {}
            (fault, message) => send.emit(fault.map_or(message, Message::PartFailed)),
        });
        None
    }

    pub(super) fn take_in_examples(&mut self, host: &Host) {
        if self.examples.len() == 1 && host.has_parts(EXTRAS) {
            self.examples = examples_at_hand(host);
        }
    }

    /// A project can also arrive unannounced, as the last draft and a link do.
    pub(super) fn check_readiness(&mut self, host: &Host) {
        let shows_tool = self.viewport.drawer.is_some() || is_a_tool(self.viewport.tab);
        let parts = &listed(&[of_project(&self.project), if shows_tool { TOOLS } else { "" }]);
        if parts.is_empty() || host.has_parts(parts) {
            self.readiness = Readiness::Ready;
        } else if self.readiness == Readiness::Ready {
            self.readiness = Readiness::Loading;
            let send = self.send.clone();
            load(host, parts, move |fault| send.emit(fault.map_or(Message::CheckParts, Message::PartFailed)));
        }
    }

    pub(super) fn miss_part(&mut self, reason: &str) {
        let text = format!("Part of Tickscope could not be downloaded: {reason}. Your work is kept.");
        match self.readiness {
            Readiness::Ready => self.notice = Some(Notice::Failed(text)),
            _ => self.readiness = Readiness::Failed(text),
        }
    }

    /// What stands in for the playground until it is ready.
    pub(super) fn stand_by(&self) -> Option<Html> {
        match &self.readiness {
            Readiness::Ready => None,
            Readiness::Loading => {
                Some(html! { <div class="playground"><p class="empty" role="status">{ "Loading…" }</p></div> })
            }
            Readiness::Failed(text) => Some(html! {
                <div class="playground">
                    <div class="notice error" role="alert">
                        <span>{ text }</span>
                        <button class="button" onclick={self.send.reform(|_| Message::CheckParts)}>{ "Try again" }</button>
                    </div>
                </div>
            }),
        }
    }

    fn needs_of(&self, message: &Message) -> String {
        let parts: &[&str] = match message {
            Message::SwitchView(kind) => &[EXTRAS, of_view(*kind)],
            Message::ShowMap(true) => &[HORDES],
            Message::ToggleDrawer(_) => &[TOOLS],
            Message::ShowTab(tab, _) if is_a_tool(*tab) => &[TOOLS],
            Message::Open(opening) => &[EXTRAS, of_scenario(opening.view, &opening.scenario)],
            Message::OpenExample(name) => {
                let example = self.examples.iter().find(|example| example.name == *name);
                &[example.map_or("", |example| of_scenario(example.view(), &example.scenario))]
            }
            Message::OpenDraft(key) => {
                let draft = self.drafts.all.iter().find(|draft| draft.key == *key);
                &[EXTRAS, draft.map_or("", |draft| of_project(&draft.project))]
            }
            Message::ChangeFile(FileChange::Edit { .. }) => &[],
            Message::ChangeFile(FileChange::Add { path, .. } | FileChange::Rename { to: path, .. }) if is_fsm(path) => {
                &[EXTRAS, MISSION]
            }
            Message::Approach | Message::ChangeFile(_) | Message::Download | Message::Share(_) => &[EXTRAS],
            Message::Receive(_) => &[EXTRAS, MISSION, LANGUAGE],
            Message::Lesson(LessonMove::Loaded(_)) => &[LESSONS, TOOLS, EXTRAS, ZQUEST, HORDES, MISSION],
            Message::Lesson(_) => &[LESSONS, EXTRAS],
            _ => &[],
        };
        listed(parts)
    }
}

/// As the host takes them.
fn listed(parts: &[&str]) -> String {
    parts.join(" ").trim().into()
}

fn is_a_tool(tab: Tab) -> bool {
    matches!(tab, Tab::Why | Tab::Watch | Tab::StandIns)
}

pub fn examples_at_hand(host: &Host) -> Rc<[Example]> {
    if host.has_parts(EXTRAS) { examples::all() } else { examples::only_first() }.into()
}

/// Its diagram is drawn by the page.
fn is_fsm(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("fsm"))
}

fn of_view(kind: ViewKind) -> &'static str {
    match kind {
        ViewKind::Scheduler => "",
        ViewKind::Zquest => ZQUEST,
        ViewKind::Hordes => HORDES,
    }
}

fn of_project(project: &Project) -> &'static str {
    of_files(project.view(), project.settings.engine, &project.files)
}

fn of_scenario(kind: ViewKind, scenario: &Scenario) -> &'static str {
    of_files(kind, scenario.engine, &scenario.files)
}

fn of_files(kind: ViewKind, engine: Engine, files: &IndexMap<String, String>) -> &'static str {
    match kind {
        _ if engine == Engine::Zquest => ZQUEST,
        _ if !files.keys().any(|path| is_fsm(path)) => of_view(kind),
        ViewKind::Hordes => HORDES_AND_MISSION,
        _ => MISSION,
    }
}

fn load(host: &Host, parts: &str, done: impl FnOnce(Option<String>) + 'static) {
    host.load_parts(parts, Closure::once_into_js(done));
}
