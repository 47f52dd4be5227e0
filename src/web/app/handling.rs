//! What each message changes.

use super::{App, Message, Notice};
use crate::features::editor::ui::Reveal;
use crate::session::protocol::{Location, Request};
use crate::web::host::Host;
use crate::web::transport;

impl App {
    pub(super) fn handle(&mut self, host: &Host, message: Message) {
        match message {
            Message::Tick(now) => self.tick(now),
            Message::Wake => self.is_idle = false,
            Message::Answer(Ok(answer)) => self.receive(answer),
            Message::Answer(Err(reason)) => self.recover(host, reason),
            Message::Restart => self.start_run(host, 1),
            Message::TogglePlay if self.has_ended() => {
                self.playing = true;
                self.request(Request::Seek(1));
            }
            Message::TogglePlay => self.playing = !self.playing,
            Message::SetSpeed(speed) => self.speed = speed,
            Message::ShiftSpeed(steps) => self.speed = transport::shifted(self.speed, steps),
            Message::Move(request) => {
                self.playing = false;
                self.sought = if let Request::Seek(frame) = request { Some(frame) } else { None };
                self.request(request);
            }
            Message::ShowMachine(machine) => self.viewport.show_machine(machine),
            Message::Visit(spot) => {
                self.handle(host, Message::ShowMachine(spot.machine));
                self.handle(host, Message::Move(Request::Visit(spot)));
            }
            Message::Ask(request) => self.request(request),
            Message::Look(change) => change(&mut self.viewport),
            Message::ShowTab(tab, change) => {
                self.viewport.tab = tab;
                change(&mut self.viewport);
            }
            Message::ToggleDrawer(drawer) => {
                self.viewport.drawer = Some(drawer).filter(|_| self.viewport.drawer != Some(drawer));
            }
            Message::Pin(change) => self.change_pin(host, change),
            Message::SeekEnd => {
                let last = self.view.as_ref().map_or(1, |view| view.position.last_frame);
                self.handle(host, Message::Move(Request::Seek(last)));
            }
            Message::Act(kind) => self.request(Request::Act(kind)),
            Message::ClearActions => self.request(Request::SetActions(Vec::new())),
            Message::ShowRows(rows) => self.viewport.rows = rows,
            Message::ShowRowsBeside(rows) => self.viewport.rows_beside = rows,
            Message::ShowLog { lines, at_end } => (self.viewport.log, self.viewport.log_at_end) = (lines, at_end),
            Message::Follow(follow) => self.viewport.follow = follow,
            Message::ShowMap(on_map) => self.viewport.on_map = on_map,
            Message::FilterValues(filter) => self.viewport.watch.filter = filter,
            Message::TogglePin(name) => {
                let pinned = &mut self.viewport.watch.pinned;
                match pinned.iter().position(|other| *other == name) {
                    Some(index) => drop(pinned.remove(index)),
                    None => pinned.push(name),
                }
            }
            Message::Reveal(Location { path, bytes, .. }) if self.project.files.contains_key(path.as_str()) => {
                self.project.show(path.to_string());
                let nonce = self.reveal.as_ref().map_or(0, |reveal| reveal.nonce + 1);
                self.reveal = Some(Reveal { path, offset: bytes.start, nonce });
            }
            Message::Reveal(_) => {}
            Message::SelectFile(path) => self.project.show(path),
            Message::CloseTab(path) if self.project.tabs.len() > 1 => self.project.close(&path),
            Message::ChangeFile(change) => self.change_file(host, change),
            Message::TypingPaused if self.is_rerun_due => self.rerun(host),
            Message::CloseTab(_) | Message::TypingPaused => {}
            Message::SetEntry(entry) => self.set_entry(host, entry),
            Message::PickFiles { as_folder } => host.pick_files(as_folder),
            Message::Receive(arrival) => self.receive_files(host, *arrival),
            Message::Replace(replacement) => self.replace_files(host, replacement),
            Message::Download => self.download(host, &self.project),
            Message::DownloadFailed(reason) => {
                self.notice = Some(Notice::Failed(format!("Could not make the zip: {reason}")));
            }
            Message::ChangeSettings(settings) => self.change_project(host, |project| {
                project.set_actions(settings.actions.clone());
                project.settings = settings.into();
            }),
            Message::UseProfile(profile) => self.change_project(host, |project| project.use_profile(&profile)),
            Message::Try { label, settings, frame } => {
                self.change_project(host, |project| project.begin_trial(label, settings));
                if let Some(frame) = frame {
                    self.handle(host, Message::Move(Request::Seek(frame.max(1))));
                }
            }
            Message::Keep(step) => self.keep(host, step),
            Message::SwitchView(kind) => self.switch_view(host, kind),
            Message::Lesson(step) => self.move_in_lesson(host, step),
            Message::Share(event) => self.share(host, event),
            Message::OpenExample(name) => self.open_example(host, name),
            Message::OpenDraft(id) => self.open_draft(host, id),
            Message::DeleteDraft(id) => {
                self.notice.take_if(|notice| notice.kept_draft() == Some(id));
                self.workspace.delete(id);
            }
            Message::SetReadOnly(is_read_only) => self.is_read_only = is_read_only,
            Message::DismissNotice => self.notice = None,
        }
    }
}
