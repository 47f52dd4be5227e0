//! One playground's state, and when it is drawn again.

mod files;
mod handling;
mod keeping;
mod lessons;
mod links;
mod message;
mod pin;
mod regions;
mod running;
mod views;

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use yew::prelude::*;

pub use self::keeping::Keeping;
pub use self::lessons::{Help, LessonMove, Spot};
pub use self::message::{Message, Notice};
pub use self::pin::Pinning;
pub use self::regions::Region;
use super::host::Host;
use super::{keys, layout};
use crate::features::editor::ui::{EditorBridge, FileChange, Reveal};
use crate::features::projects::examples::{self, Example};
use crate::features::projects::project::Project;
use crate::features::projects::ui::Intake;
use crate::features::projects::workspace::Workspace;
use crate::features::sharing::embedded;
use crate::features::sharing::link::SharedState;
use crate::features::sharing::ui::Sharing;
use crate::features::zquest::Watch;
use crate::session::protocol::{Drawer, Follow, Request, Speed, View, Viewport};
use crate::web::connection::Connection;
use tickscope_base::clock::Nanos;
use tickscope_model::view_kind::ViewKind;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub host: Host,
    pub editor: EditorBridge,
    /// What to show, if it is part of another page and so has the compact layout.
    pub embedded: Option<Rc<SharedState>>,
}

pub struct App {
    pub host: Host,
    pub send: Callback<Message>,
    /// Made once, so that the editor is not redrawn with every frame.
    pub on_select_file: Callback<String>,
    pub on_close_tab: Callback<String>,
    pub on_change_file: Callback<FileChange>,
    pub examples: Rc<[Example]>,
    pub workspace: Workspace,
    pub lessons: lessons::Lessons,
    pub sharing: Sharing,
    pub project: Project,
    /// Counts the projects opened, to give each a fresh editor and fresh lists.
    pub opened: u32,
    pub view: Option<Rc<View>>,
    /// The frame reached and the frame wanted, during a replay.
    pub replay: Option<(u32, u32)>,
    /// Where the scrubber was put, until the view catches up.
    pub sought: Option<u32>,
    pub playing: bool,
    pub is_embedded: bool,
    pub is_read_only: bool,
    pub speed: Speed,
    pub reveal: Option<Reveal>,
    pub notice: Option<Notice>,
    pub targets: keys::Targets,
    pub viewport: Viewport,
    /// The drawers that have been open since the project was.
    pub used_drawers: Vec<Drawer>,
    /// The views that are not on screen, if they have been.
    parked: Vec<views::Parked>,
    regions: regions::Regions,
    storage: keeping::Storage,
    /// Absent after repeated failures.
    connection: Option<Connection>,
    /// Whether the worker has failed since the last edit.
    has_failed: bool,
    /// Whether there is typing that has been neither sent to storage nor run.
    is_rerun_due: bool,
    is_tick_due: bool,
    /// Whether playback waits for [`Message::Wake`] before it asks for its next tick.
    is_idle: bool,
    /// The speed at which `unplayed` passed, if playback has idled in that time.
    idled_at: Option<Speed>,
    last_tick: Option<f64>,
    /// Time played that the worker has not been told of.
    unplayed: Nanos,
    on_tick: Closure<dyn Fn(f64)>,
    on_wake: Closure<dyn Fn()>,
    on_pause: Closure<dyn Fn()>,
    on_download_failure: Closure<dyn Fn(String)>,
    _on_upload: Closure<dyn Fn(String) -> Intake>,
    _on_key: Closure<dyn Fn(String) -> bool>,
}

impl Component for App {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let (host, send) = (&context.props().host, context.link().callback(|message| message));
        let (targets, tick, wake) = (keys::Targets::default(), send.reform(Message::Tick), send.clone());
        let is_embedded = context.props().embedded.is_some();
        let on_key = Closure::new(keys::handler(send.clone(), targets.clone(), is_embedded));
        host.on_key(&on_key);
        let (arrive, pause, fail) = (send.reform(Message::Receive), send.clone(), send.clone());
        let on_upload = Closure::new(move |name| Intake::new(name, arrive.clone()));
        host.on_upload(&on_upload);
        let examples: Rc<[Example]> = examples::all().into();
        let (storage, library) = keeping::Storage::open(host, context.link());
        let mut workspace = Workspace::new(library, examples.clone());
        let mut app = Self {
            project: workspace.resume(None, |key| host.bookmark(key)),
            on_select_file: send.reform(Message::SelectFile),
            on_close_tab: send.reform(Message::CloseTab),
            on_change_file: send.reform(Message::ChangeFile),
            lessons: lessons::Lessons::new(host, &send),
            sharing: Sharing::new(host, send.reform(Message::Share)),
            host: host.clone(),
            send,
            examples,
            workspace,
            storage,
            opened: 0,
            view: None,
            replay: None,
            sought: None,
            playing: false,
            is_embedded,
            is_read_only: false,
            speed: Speed::Times(1.0),
            reveal: None,
            notice: None,
            targets,
            viewport: Viewport { rows: 0..40, rows_beside: 0..40, log: 0..30, log_at_end: true, ..Viewport::default() },
            used_drawers: Vec::new(),
            parked: Vec::new(),
            regions: regions::Regions::default(),
            connection: None,
            has_failed: false,
            is_rerun_due: false,
            is_tick_due: false,
            is_idle: false,
            idled_at: None,
            last_tick: None,
            unplayed: 0,
            on_tick: Closure::new(move |now| tick.emit(now)),
            on_wake: Closure::new(move || wake.emit(Message::Wake)),
            on_pause: Closure::new(move || pause.emit(Message::TypingPaused)),
            on_download_failure: Closure::new(move |reason| fail.emit(Message::DownloadFailed(reason))),
            _on_upload: on_upload,
            _on_key: on_key,
        };
        match &context.props().embedded {
            Some(shared) => app.open(host, (**shared).clone()),
            None => app.present(host),
        }
        app.write_work(host);
        app.keep_going(host);
        app
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let host = &context.props().host;
        // These are all that playback sends, and they change nothing on screen but what is compared below.
        let is_routine = matches!(
            message,
            Message::Tick(_)
                | Message::Wake
                | Message::Answer(Ok(_))
                | Message::ShowRows(_)
                | Message::ShowRowsBeside(_)
                | Message::ShowLog { .. }
        );
        let (view, progress, rest) = (self.view.clone(), self.replay, self.answered_state());
        let viewport = self.viewport.clone();
        self.handle(host, message);
        self.outgrow_link(host);
        if !is_routine || rest != self.answered_state() {
            self.write_work(host);
        }
        self.viewport.playing = self.playing.then_some(self.speed);
        self.viewport.file = self.project.active.as_str().into();
        self.used_drawers.extend(self.viewport.drawer.filter(|drawer| !self.used_drawers.contains(drawer)));
        if self.viewport != viewport {
            self.request(Request::Look(self.viewport.clone()));
        }
        self.keep_going(host);
        match (&view, &self.view) {
            _ if !is_routine || rest != self.answered_state() => self.regions = regions::Regions::default(),
            (Some(old), Some(new)) if !Rc::ptr_eq(old, new) => {
                let played_at = self.last_tick.filter(|_| self.is_moving());
                self.regions.forget_changed(old, new, self.viewport.tab, played_at);
            }
            // At a slow speed, most answers repeat the one before.
            _ => return progress != self.replay,
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        html! {
            <ContextProvider<EditorBridge> context={context.props().editor.clone()}>
                { if self.is_embedded { embedded::layout::page(self) } else { layout::page(self) } }
            </ContextProvider<EditorBridge>>
        }
    }
}

impl App {
    pub fn has_ended(&self) -> bool {
        self.view.as_ref().is_some_and(|view| view.position.ended)
    }

    /// What an answer can change on screen, but for the view and the progress towards it.
    fn answered_state(&self) -> impl PartialEq + use<> {
        let standing = self.lessons.current().map(|entry| entry.progress.standing);
        let counts = (self.examples.len(), self.workspace.changes);
        (self.view.is_some(), Rc::as_ptr(&self.project.settings), counts, self.sought, self.notice.clone(), standing)
    }

    /// Starts the project playing, as its example asks.
    fn present(&mut self, host: &Host) {
        let card = self.project.origin(&self.examples).map(|example| &example.card);
        self.speed = card.map_or(Speed::Times(1.0), |card| card.speed.map_or(Speed::TurnByTurn, Speed::Times));
        self.playing = !host.prefers_stillness();
        self.viewport.follow = card.and_then(|card| card.follow.as_deref()).map(|name| Follow::Named(name.into()));
        self.viewport.watch = Watch::default();
        self.viewport.compare = Default::default();
        (self.viewport.timeline, self.viewport.why, self.viewport.variables) = Default::default();
        (self.viewport.horde, self.viewport.opened_line) = Default::default();
        (self.viewport.machine, self.viewport.beside, self.viewport.log_machine) = Default::default();
        self.viewport.on_map = self.project.view() == ViewKind::Hordes;
        let frame = card.filter(|_| !self.project.is_edited(&self.examples)).map_or(1, |card| card.frame);
        self.show_afresh(host, frame);
    }

    fn show_afresh(&mut self, host: &Host, frame: u32) {
        self.viewport.playing = self.playing.then_some(self.speed);
        self.viewport.file = self.project.active.as_str().into();
        (self.view, self.reveal, self.has_failed) = (None, None, false);
        self.opened += 1;
        self.used_drawers.clear();
        self.start_run(host, frame);
    }
}
