//! The pinned version of the project. The project holds it, and the page tells each new worker.

use super::App;
use crate::features::compare;
use crate::features::projects::project::Project;
use crate::session::protocol::Request;
use crate::web::host::Host;

#[derive(Clone, Copy)]
pub enum Pinning {
    Pin,
    Unpin,
    /// Edits the pinned version, and pins the present one. The frame is the pinned run's at the playhead.
    Swap(Option<u32>),
}

impl App {
    pub(super) fn change_pin(&mut self, host: &Host, change: Pinning) {
        if self.is_rerun_due {
            self.rerun(host);
        }
        match change {
            Pinning::Pin => self.project.pin(),
            Pinning::Unpin => self.project.unpin(),
            Pinning::Swap(frame) => {
                self.change_project(host, Project::swap_with_pin);
                if let Some(frame) = frame {
                    self.request(Request::Seek(frame));
                }
            }
        }
        self.save_work();
        self.viewport.compare.log_page = 0;
        self.send_pin();
    }

    pub(super) fn send_pin(&mut self) {
        let pin = self.project.pinned.as_ref().map(|pinned| compare::Request::Pin(pinned.to_json()));
        self.request(Request::Compare(pin.unwrap_or(compare::Request::Unpin)));
    }
}
