//! The pinned version of the project. The page holds it, and tells each new worker.

use super::App;
use crate::features::compare;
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
        let present = (!matches!(change, Pinning::Unpin)).then(|| self.project.clone());
        let earlier = std::mem::replace(&mut self.pinned, present);
        if let (Pinning::Swap(frame), Some(earlier)) = (change, earlier) {
            self.project.go_back_to(&earlier);
            self.request(Request::SetActions(earlier.settings.actions.clone()));
            self.rerun(host);
            if let Some(frame) = frame {
                self.request(Request::Seek(frame));
            }
        }
        self.viewport.compare.log_page = 0;
        self.send_pin();
    }

    pub(super) fn send_pin(&mut self) {
        let pin = self.pinned.as_ref().map(|pinned| compare::Request::Pin(pinned.to_json()));
        self.request(Request::Compare(pin.unwrap_or(compare::Request::Unpin)));
    }
}
