//! A run's findings as the page lists them.

use super::protocol::{Problem, Window};
use super::run::locate;
use tickscope_analysis::insight::findings::{Finding, find};
use tickscope_base::diagnostic::Severity;
use tickscope_base::source::Sources;
use tickscope_model::trace::Trace;

const MOST_LISTED: u32 = 100;

pub struct Findings {
    pub list: Window<Problem>,
    /// The last frame that they cover.
    pub through: u32,
}

impl Default for Findings {
    fn default() -> Self {
        Self { list: Window { total: 0, first: 0, items: Vec::new() }, through: 0 }
    }
}

impl Findings {
    pub fn of(trace: &Trace, sources: &Sources) -> Self {
        let found = find(trace);
        let list = Window::of(found.len(), &(0..MOST_LISTED), |index| {
            let Finding { kind, span, frame, message } = &found[index];
            Problem {
                severity: Severity::Warning,
                message: ecow::eco_format!("`{}`: {message}.", kind.name()),
                hint: Some(kind.remedy().into()),
                location: Some(locate(sources, *span)),
                frame: *frame,
                count: 1,
            }
        });
        Self { list, through: trace.last_frame() }
    }

    /// Finding them reads the whole trace, so playback does it again only once that has grown by an eighth.
    pub fn is_due(&self, trace: &Trace) -> bool {
        trace.last_frame() > self.through.saturating_add(self.through / 8)
    }
}
