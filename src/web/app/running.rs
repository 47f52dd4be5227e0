//! Keeps the worker's run in step with the page: starting it, playing it, and replacing a worker that fails.

use super::{App, Message, Notice};
use crate::session::protocol::{Reply, Request};
use crate::web::connection::{Connection, STUCK};
use crate::web::host::Host;
use crate::web::worker::Answer;
use tickscope_base::clock::{MILLISECOND, Nanos, duration};

/// A longer gap between two paints, such as a spell in a hidden tab, counts as this long.
const LONGEST_TICK: Nanos = 250 * MILLISECOND;
/// Slow playback idles between its steps, to spare the battery. With a late timer, this must still fit in a tick.
const LONGEST_IDLE: Nanos = 150 * MILLISECOND;
/// Idling ends this much early, since the tick after it waits for a paint.
const PAINT: Nanos = 16 * MILLISECOND;

impl App {
    pub(super) fn start_run(&mut self, host: &Host, frame: u32) {
        self.notice.take_if(|notice| !matches!(notice, Notice::WorkKept(_)));
        if self.lessons.awaits_prediction() {
            self.connection = None;
            return;
        }
        let connection =
            self.connection.get_or_insert_with(|| Connection::new(host, self.send.reform(Message::Answer)));
        let open = connection.project.open(&self.project, frame);
        connection.queue(open);
        self.request(Request::Look(self.viewport.clone()));
        self.send_pin();
        self.send_lesson();
    }

    pub(super) fn rerun(&mut self, host: &Host) {
        self.save_work();
        (self.has_failed, self.is_rerun_due) = (false, false);
        match self.connection.as_mut().map(|connection| connection.project.edit(&self.project)) {
            Some(edit) => self.request(edit),
            None => self.start_run(host, 1),
        }
    }

    /// Replaces a dead or stuck worker, but only once for the same scenario, which may well be the cause.
    pub(super) fn recover(&mut self, host: &Host, reason: String) {
        (self.connection, self.replay, self.playing) = (None, None, false);
        if std::mem::replace(&mut self.has_failed, true) {
            self.notice = Some(Notice::Stopped(reason));
        } else {
            self.start_run(host, 1);
            self.notice = Some(Notice::Restarted(reason));
        }
    }

    pub(super) fn receive(&mut self, answer: Answer) {
        let Some(connection) = &mut self.connection else { return };
        self.replay = None;
        match connection.receive(answer) {
            Some(Reply::View(mut view)) => {
                if let Some(json) = view.export.take() {
                    self.host.save(&format!("{}.trace.json", self.project.file_stem()), &json);
                }
                let is_caught_up = connection.is_caught_up();
                if is_caught_up {
                    self.sought = None;
                    if view.actions != self.project.settings.actions {
                        self.project.set_actions(view.actions.clone());
                        self.save_work();
                    }
                }
                self.notice.take_if(|notice| matches!(notice, Notice::Refused(_)));
                if self.view.as_deref() != Some(&view) {
                    self.view = Some(view.into());
                }
                if is_caught_up {
                    self.note_outcome();
                }
            }
            Some(Reply::Replaying { frame, goal }) => self.replay = Some((frame, goal)),
            Some(Reply::Refused(reason)) => self.notice = Some(Notice::Refused(reason)),
            None => {}
        }
    }

    pub(super) fn tick(&mut self, now: f64) {
        let elapsed = self.last_tick.replace(now).map_or(0, |last| duration(now - last, MILLISECOND).min(LONGEST_TICK));
        self.is_tick_due = false;
        let is_moving = self.is_moving();
        let Some(connection) = &mut self.connection else { return };
        self.unplayed = if is_moving { (self.unplayed + elapsed).min(LONGEST_TICK) } else { 0 };
        if connection.is_stuck_after(elapsed) {
            self.send.emit(Message::Answer(Err(STUCK.into())));
        } else if is_moving && connection.is_caught_up() {
            let idle = connection.still_for.min(LONGEST_IDLE).saturating_sub(self.unplayed + PAINT);
            let speed = self.idled_at.take().unwrap_or(self.speed);
            self.is_idle = idle > 0 && speed == self.speed;
            if self.is_idle {
                self.idled_at = Some(speed);
                self.host.after_idling((idle / MILLISECOND) as u32, &self.on_wake);
            } else {
                connection.queue(Request::Advance { elapsed: std::mem::take(&mut self.unplayed), speed });
            }
        }
    }

    pub(super) fn is_moving(&self) -> bool {
        self.playing && !self.has_ended() && !matches!(self.notice, Some(Notice::Refused(_)))
    }

    pub(super) fn request(&mut self, request: Request) {
        if let Some(connection) = &mut self.connection {
            connection.queue(request);
        }
    }

    /// Sends what is queued, and asks for a tick only while there is something to play or wait for.
    pub(super) fn keep_going(&mut self, host: &Host) {
        let is_moving = self.is_moving();
        let Some(connection) = &mut self.connection else { return };
        connection.flush();
        self.is_idle &= connection.is_caught_up();
        if !is_moving && connection.is_caught_up() {
            self.last_tick = None;
        } else if !self.is_idle && !std::mem::replace(&mut self.is_tick_due, true) {
            host.request_frame(&self.on_tick);
        }
    }
}
