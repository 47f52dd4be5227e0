//! Entering, working through and leaving a lesson. Meanwhile the person's own project waits, and no draft is touched.

use js_sys::Date;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::views::Parked;
use super::{App, Message, Notice};
use crate::features::lessons::progress::{Standing, Step};
use crate::features::lessons::ui::{Course, Entry};
use crate::features::projects::library::Library;
use crate::session::protocol::{Follow, Request, Speed, Tab};
use crate::web::host::Host;
use tickscope_model::view_kind::ViewKind;

#[derive(Clone)]
pub enum LessonMove {
    /// Reads the lessons, unless they have been read.
    Browse,
    Open(String),
    /// Without a choice, the prediction is skipped.
    Predict(Option<u32>),
    BeginFixing,
    Toggle(Help),
    ApplySolution,
    BringBackAttempt,
    StartOver,
    Leave,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Help {
    Hint,
    Solution,
}

/// The part of the panel that the person is led to.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Spot {
    #[default]
    Title,
    Answer,
    Goal,
    Help,
}

pub struct Lessons {
    /// Read when it is first needed, so that a visit does not wait for it.
    pub course: Option<Course>,
    pub help: Option<Help>,
    /// With a count of the times that the focus has been sent anywhere.
    pub focus: (Spot, u32),
    pub menu: NodeRef,
    /// The lesson on screen, and what it took the place of.
    open: Option<(usize, Parked)>,
    _on_address: Closure<dyn Fn(String)>,
}

impl Lessons {
    pub(super) fn new(host: &Host, send: &Callback<Message>) -> Self {
        let addressed = send.clone();
        let on_address = Closure::new(move |name: String| {
            addressed.emit(Message::Lesson(if name.is_empty() { LessonMove::Leave } else { LessonMove::Open(name) }));
        });
        host.on_lesson_address(&on_address);
        Self {
            course: None,
            help: None,
            focus: Default::default(),
            menu: NodeRef::default(),
            open: None,
            _on_address: on_address,
        }
    }

    /// The lesson on screen, with its course and its place there.
    pub fn place(&self) -> Option<(&Course, usize)> {
        Some((self.course.as_ref()?, self.open.as_ref()?.0))
    }

    pub fn current(&self) -> Option<&Entry> {
        self.place().map(|(course, index)| &course.entries[index])
    }

    /// While it does, nothing runs, so nothing can give the answer away.
    pub fn awaits_prediction(&self) -> bool {
        self.current().is_some_and(|entry| entry.progress.step == Step::Predict)
    }

    /// The view whose project waits while a lesson is on screen.
    pub(super) fn view_left(&self) -> Option<ViewKind> {
        self.open.as_ref().map(|(_, before)| before.project.view())
    }

    fn current_mut(&mut self) -> Option<&mut Entry> {
        self.course.as_mut()?.entries.get_mut(self.open.as_ref()?.0)
    }

    fn lead_to(&mut self, spot: Spot) {
        self.focus = (spot, self.focus.1 + 1);
    }

    /// Copies each lesson's progress from the library, where another tab's may have joined it.
    pub(super) fn refresh(&mut self, library: &Library) {
        for entry in self.course.iter_mut().flat_map(|course| &mut course.entries) {
            entry.progress = library.progress(&entry.lesson.name);
        }
    }

    fn browse(&mut self, host: &Host, library: &Library) {
        if self.course.is_none() {
            self.course = Some(Course::read(&host.lessons()));
            self.refresh(library);
        }
    }
}

impl App {
    pub(super) fn move_in_lesson(&mut self, host: &Host, step: LessonMove) {
        if self.is_rerun_due {
            self.rerun(host);
        }
        match step {
            LessonMove::Browse => self.lessons.browse(host, &self.workspace.library),
            LessonMove::Open(name) => self.open_lesson(host, name),
            LessonMove::Leave => {
                self.leave_lesson();
                self.targets.lessons.cast::<HtmlElement>().map(|button| button.focus());
            }
            _ => self.work_on_lesson(host, step),
        }
    }

    /// Keeps the project: as a lesson's work in progress, or else as a draft.
    pub(super) fn save_work(&mut self) {
        let Some(Entry { lesson, progress, .. }) = self.lessons.current_mut() else {
            return self.workspace.keep(&self.project, Date::now());
        };
        progress.keep(lesson, &self.project);
        self.save_progress();
    }

    fn save_progress(&mut self) {
        let Some(Entry { lesson, progress, .. }) = self.lessons.current_mut() else { return };
        progress.saved_at = Date::now();
        self.workspace.library.set_progress(&lesson.name, progress.clone());
        self.workspace.changes += 1;
    }

    /// Puts back what was on screen before the lesson, if one is open.
    pub(super) fn leave_lesson(&mut self) {
        if let Some((_, before)) = self.lessons.open.take() {
            let host = self.host.clone();
            host.set_lesson_address(None);
            self.unpark(&host, before);
        }
    }

    pub(super) fn send_lesson(&mut self) {
        self.request(Request::Lesson(self.lessons.current().map(|entry| entry.folder.clone())));
    }

    /// Ticks the lesson off once the scripts on screen meet its goal.
    pub(super) fn note_outcome(&mut self) {
        let judged = self.view.as_ref().filter(|view| !view.stale).and_then(|view| view.tools.lesson.as_ref());
        let is_met = judged.is_some_and(|judged| !judged.is_outdated && judged.outcome.passed());
        let Some(entry) = self.lessons.current_mut().filter(|_| is_met) else { return };
        let standing = if entry.progress.has_seen_solution { Standing::Helped } else { Standing::Solved };
        if standing > entry.progress.standing {
            entry.progress.standing = standing;
            self.save_progress();
        }
    }

    fn open_lesson(&mut self, host: &Host, name: String) {
        self.lessons.browse(host, &self.workspace.library);
        let mut entries = self.lessons.course.iter().flat_map(|course| &course.entries);
        let Some(index) = entries.position(|entry| entry.lesson.name == name) else {
            let name: String = name.chars().take(60).collect();
            self.notice = Some(Notice::Failed(format!("There is no lesson called “{name}”. Lessons lists them all.")));
            return host.set_lesson_address(self.lessons.current().map(|entry| entry.lesson.name.as_str()));
        };
        self.lessons.menu.cast::<HtmlElement>().map(|menu| menu.hide_popover());
        let before = self.lessons.open.take().map_or_else(|| self.park(), |(_, before)| before);
        (self.lessons.open, self.lessons.help, self.notice) = (Some((index, before)), None, None);
        (self.viewport.tab, self.viewport.drawer) = (Tab::Log, None);
        host.set_lesson_address(Some(&name));
        self.lessons.lead_to(Spot::Title);
        self.show_lesson(host);
    }

    fn work_on_lesson(&mut self, host: &Host, step: LessonMove) {
        let shown = self.lessons.help;
        let Some(Entry { lesson, progress, .. }) = self.lessons.current_mut() else { return };
        let (mut help, mut is_new_run) = (None, true);
        let spot = match step {
            LessonMove::Predict(choice) => {
                (progress.step, progress.choice) = (Step::Watch, choice);
                Some(Spot::Answer)
            }
            LessonMove::BeginFixing => {
                (progress.step, is_new_run) = (Step::Fix, false);
                Some(Spot::Goal)
            }
            LessonMove::Toggle(asked) => {
                (help, is_new_run) = (Some(asked).filter(|_| shown != Some(asked)), false);
                progress.has_seen_solution |= asked == Help::Solution;
                help.map(|_| Spot::Help)
            }
            LessonMove::ApplySolution => {
                progress.apply_solution(lesson);
                Some(Spot::Goal)
            }
            LessonMove::BringBackAttempt => {
                progress.bring_back_attempt(lesson);
                Some(Spot::Goal)
            }
            LessonMove::StartOver => {
                progress.start_over(lesson);
                Some(Spot::Title)
            }
            LessonMove::Browse | LessonMove::Open(_) | LessonMove::Leave => return,
        };
        self.lessons.help = help;
        if let Some(spot) = spot {
            self.lessons.lead_to(spot);
        }
        if is_new_run { self.show_lesson(host) } else { self.save_work() }
    }

    /// Puts the lesson's work in progress on screen, and plays it unless a prediction is awaited.
    fn show_lesson(&mut self, host: &Host) {
        self.save_progress();
        let Some(Entry { lesson, progress, .. }) = self.lessons.current() else { return };
        let project = progress.project(lesson);
        let (frame, speed) = (lesson.frame, lesson.speed.map_or(Speed::TurnByTurn, Speed::Times));
        let follow = lesson.follow.as_deref().map(|name| Follow::Named(name.into()));
        self.project = project;
        self.present(host);
        (self.speed, self.viewport.follow, self.sought, self.replay) = (speed, follow, None, None);
        self.playing &= !self.lessons.awaits_prediction();
        self.show_afresh(host, frame);
    }
}
