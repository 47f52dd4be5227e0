//! A run's findings as the page lists them.

use super::output::{grouped, seen_on};
use super::protocol::{Problem, Tab, Viewport, Window};
use super::run::{Run, locate};
use ecow::{EcoString, eco_format};
use tickscope_analysis::insight::findings::{Finding, find};
use tickscope_analysis::report::{Coverage, Extent};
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
        // The same code often goes wrong in the same way on every machine.
        let found = grouped(find(trace), |finding| (finding.kind, finding.span));
        let list = Window::of(found.len(), &(0..MOST_LISTED), |index| {
            let Finding { kind, machine, span, frame, message, remedy } = &found[index][0];
            Problem {
                severity: Severity::Warning,
                message: eco_format!("`{}`: {message}.", kind.name()),
                hint: Some((*remedy).into()),
                location: Some(locate(sources, *span)),
                frame: trace.step_of(*machine, *frame),
                count: 1,
                traced: None,
                seen_on: seen_on(trace, found[index].iter().map(|it| it.machine), *frame),
            }
        });
        Self { list, through: trace.last_frame() }
    }

    /// Finding them reads the whole trace, so playback does it again only once that has grown by an eighth.
    pub fn is_due(&self, trace: &Trace) -> bool {
        trace.last_frame() > self.through.saturating_add(self.through / 8)
    }
}

/// How much of the scripts the findings speak for.
pub fn cover(run: &Run, viewport: &Viewport) -> EcoString {
    if viewport.tab != Tab::Findings {
        return EcoString::new();
    }
    let (last, is_current) = (run.findings.through, run.findings.through == run.frontier());
    let frames = eco_format!("This covers the run up to frame {last}.");
    match (is_current && (viewport.playing.is_none() || run.end.is_some())).then(|| run.coverage()).flatten() {
        Some(Coverage { extent: Extent::Nothing, .. }) => "Nothing ran, so nothing was tested.".into(),
        Some(Coverage { extent: Extent::Complete, .. }) => "This covers the whole run.".into(),
        Some(Coverage { unreached, .. }) if !unreached.is_empty() => {
            eco_format!(
                "{frames} What comes later is not tested yet: {}. Skip ahead, or lengthen the run.",
                unreached[0]
            )
        }
        // The simulation that ran ahead to the end is gone, so there is no coverage to ask for.
        None if run.end == Some(last) => "This covers the whole run.".into(),
        _ => eco_format!("{frames} The scripts go on after that."),
    }
}
