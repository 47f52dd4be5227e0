//! Why something happened when it did, in a few sentences whose numbers carry their evidence.

mod arma;
mod blame;
mod crossing;
mod horde;
mod inquiry;
mod missed;
mod queued;
mod sentence;
mod setter;
mod timing_point;
mod turns;
mod zscript;

use ecow::{EcoString, eco_format};
use serde::{Deserialize, Serialize};

pub use self::crossing::{Crossing, Need, explain_across};
pub use self::inquiry::Inquiry;
pub use self::sentence::{Evidence, Fact, Part, Sentence};
use self::sentence::{Prose, clipped};
pub use self::setter::{Search, Setter, Wanted};
use tickscope_base::ScriptId;
use tickscope_base::source::{Sources, Span};
use tickscope_model::scenario::{Engine, Scenario};
use tickscope_model::trace::arma::ArmaFrame;
use tickscope_model::trace::zquest::ZquestFrame;
use tickscope_model::trace::{FrameDetail, FrameSummary, LogEntry, Probe, Trace, TracedDiagnostic, Turn, TurnEnd};

/// What to explain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Subject {
    Script(ScriptId),
    /// An index into the trace's log.
    LogLine(u32),
    /// An index into the trace's diagnostics.
    Error(u32),
    /// A ZQuest timing point.
    Point(u8),
    /// A horde's controller, by its number.
    Controller(u32),
    Frame,
}

impl Subject {
    /// What its frames must be replayed with.
    pub fn probe(self) -> Probe {
        if matches!(self, Self::Controller(_)) { Probe::HORDES } else { Probe::DETAIL }
    }
}

/// A subject, as seen from a place of the playhead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    pub subject: Subject,
    pub frame: u32,
    pub turn: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    pub title: EcoString,
    /// The script that it is about.
    pub script: Option<ScriptId>,
    pub sentences: Vec<Sentence>,
}

/// What is known of a run.
#[derive(Clone, Copy)]
pub struct Records<'a> {
    pub scenario: &'a Scenario,
    pub trace: &'a Trace,
    pub sources: &'a Sources,
    /// The frames that have been replayed with the subject's probe.
    pub details: &'a [(u32, FrameDetail)],
}

/// Ask again with this frame's detail among the records. No answer needs more than five.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Replay(pub u32);

pub fn explain(records: Records, question: Question) -> Result<Explanation, Replay> {
    let (trace, is_arma) = (records.trace, records.scenario.engine == Engine::Arma);
    let mut prose = Prose::default();
    let (title, script) = match question.subject {
        _ if !(1..=trace.last_frame()).contains(&question.frame) => (absent(&mut prose), None),
        Subject::Script(script) if (script.0 as usize) < trace.scripts().len() => {
            let tell = if is_arma { arma::script } else { zscript::script };
            tell(records, question, script, &mut prose)?;
            (clipped(trace.name_of(script)), Some(script))
        }
        Subject::LogLine(index) if (index as usize) < trace.log().len() => {
            let entry = &trace.log()[index as usize];
            printed(records, entry, &mut prose);
            let tell = if is_arma { arma::log_line } else { zscript::log_line };
            tell(records, entry, &mut prose)?;
            (eco_format!("“{}”", clipped(&entry.text)), Some(entry.script))
        }
        Subject::Error(index) if (index as usize) < trace.diagnostics().len() => {
            let seen = &trace.diagnostics()[index as usize];
            let script = raiser(trace, seen);
            let (frame, line) = (Part::frame(Fact::Frame, seen.first_frame, None), records.line(seen.diagnostic.span));
            match script {
                Some(script) => {
                    prose.say("It first arose in {} {}{}.", &[records.name(script, seen.first_frame), frame, line])
                }
                None => prose.say("It first arose {}{}.", &[frame, line]),
            }
            if let Some(script) = script.filter(|_| seen.first_frame > 0) {
                let tell = if is_arma { arma::script } else { zscript::script };
                tell(records, Question { frame: seen.first_frame, turn: None, ..question }, script, &mut prose)?;
            }
            (eco_format!("“{}”", clipped(&seen.diagnostic.message)), script)
        }
        Subject::Point(point) if !is_arma && usize::from(point) < tickscope_zquest::pipeline::POINTS.len() => {
            timing_point::point(records, question.frame, point, &mut prose)?;
            (eco_format!("Timing point {point}"), None)
        }
        Subject::Controller(number) if is_arma => {
            horde::controller(records, question.frame, number, &mut prose)?;
            (eco_format!("Horde {number}"), None)
        }
        Subject::Frame => {
            let tell = if is_arma { arma::frame } else { timing_point::frame };
            tell(records, question.frame, &mut prose)?;
            ("This frame".into(), None)
        }
        _ => (absent(&mut prose), None),
    };
    Ok(Explanation { title, script, sentences: prose.sentences })
}

/// Says so, and gives true, if `frame` has lost its turns to the trace's limit.
fn tell_dropped(records: Records, frame: u32, prose: &mut Prose) -> bool {
    let kept = records.trace.first_kept_frame();
    if frame < kept {
        let kept = Part::frame(Fact::Frame, kept, None);
        prose.say("The trace dropped all turns before {_} to save memory, so this one cannot be told.", &[kept]);
    }
    frame < kept
}

/// The script whose turn ended at a diagnostic's place, in the frame in which that first arose.
fn raiser(trace: &Trace, seen: &TracedDiagnostic) -> Option<ScriptId> {
    let place = seen.diagnostic.span?;
    let is_there = |turn: &&Turn| turn.end == TurnEnd::Failed && turn.span.is_some_and(|span| overlaps(span, place));
    trace.turns(seen.first_frame).iter().find(is_there).map(|turn| turn.script)
}

fn overlaps(a: Span, b: Span) -> bool {
    a.file == b.file && a.start < b.end && b.start < a.end
}

fn absent(prose: &mut Prose) -> EcoString {
    prose.say("The run does not have what was selected, or has not reached it.", &[]);
    "Not in this run".into()
}

fn printed(records: Records, entry: &LogEntry, prose: &mut Prose) {
    let (name, frame) = (records.name(entry.script, entry.frame), Part::frame(Fact::PrintedIn, entry.frame, None));
    prose.say("{} printed this {}{}.", &[name, frame, records.line(entry.span)]);
}

impl<'a> Records<'a> {
    fn summary(self, frame: u32) -> &'a FrameSummary {
        &self.trace.frames()[frame as usize]
    }

    fn detail(self, frame: u32) -> Option<&'a FrameDetail> {
        self.details.iter().find(|(number, _)| *number == frame).map(|(_, detail)| detail)
    }

    fn arma(self, frame: u32) -> Result<&'a ArmaFrame, Replay> {
        if let Some(FrameDetail::Arma(detail)) = self.detail(frame) { Ok(detail) } else { Err(Replay(frame)) }
    }

    fn zquest(self, frame: u32) -> Result<&'a ZquestFrame, Replay> {
        if let Some(FrameDetail::Zquest(detail)) = self.detail(frame) { Ok(detail) } else { Err(Replay(frame)) }
    }

    /// A script's name, which leads to its own explanation at `frame`.
    fn name(self, script: ScriptId, frame: u32) -> Part {
        let evidence = Evidence::Subject { subject: Subject::Script(script), frame: frame.max(1) };
        Part::new(Fact::Script, script.0.into(), clipped(self.trace.name_of(script)), evidence)
    }

    /// Such as " at init.sqf:3", or nothing where the place is not known.
    fn line(self, span: Option<Span>) -> Part {
        let Some(span) = span else { return Part::words("") };
        let place = self.sources.place(span);
        let file = place.file.rsplit(['/', '\\']).next().unwrap_or_default();
        Part::new(Fact::Line, place.line.into(), eco_format!("{file}:{}", place.line), Evidence::Source(span))
    }

    /// Quotes the error that ended a turn, if one was reported at its place.
    fn tell_error(self, turn: &Turn, prose: &mut Prose) {
        let mut errors = self.trace.diagnostics().iter().map(|seen| &seen.diagnostic).filter(|it| it.is_error());
        if let Some(error) = errors.rfind(|error| error.span.zip(turn.span).is_some_and(|(a, b)| overlaps(a, b))) {
            prose.say("The error there: “{}”.", &[Part::quote(&error.message)]);
        }
    }
}
