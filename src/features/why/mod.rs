//! The why panel's side of a session: what to explain, the replays that takes, and how long the words stand.

mod chosen;
mod replay;
#[cfg(target_arch = "wasm32")]
pub(crate) mod ui;

use ecow::EcoString;
use serde::{Deserialize, Serialize};

use self::chosen::Chosen;
use super::arma;
use super::zquest::first_step;
use crate::session::protocol::{Family, Location, Speed, Tab};
use crate::session::run::Run;
use crate::session::tools::{Moment, Tool};
pub use tickscope_analysis::insight::why::Subject;
use tickscope_analysis::insight::why::{
    Crossing, Evidence, Fact, Need, Part, Question, Records, Search, Setter, Wanted, explain_across,
};
use tickscope_analysis::simulation::Simulation;
use tickscope_base::ScriptId;
use tickscope_base::clock::{MILLISECOND, Nanos, duration};
use tickscope_model::scenario::MachineName;
use tickscope_model::trace::network::MachineId;
use tickscope_model::trace::zquest::Step;
use tickscope_model::trace::{FrameDetail, Probe, Trace};

/// How long the words stand while frames play, in the viewer's time.
const HOLD: Nanos = 1_500 * MILLISECOND;
/// More than one answer needs, so that the next can use them too.
const MOST_DETAILS: usize = 8;

/// What the page wants to see of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Look {
    /// Without one, it explains the followed script, the running turn, the only script or the frame.
    pub subject: Option<Subject>,
    /// Rises each time that a subject is chosen, since after an edit the same number may stand for another.
    pub choice: u32,
    /// Where each link that was followed set out from, oldest first.
    pub trail: Vec<Visit>,
}

/// A subject and a place of the playhead, to come back to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Visit {
    pub subject: Option<Subject>,
    pub machine: MachineId,
    /// That machine's own.
    pub frame: u32,
    pub turn: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub subject: Subject,
    /// The frame that it speaks from. While frames play, or a replay is under way, the playhead may be elsewhere.
    pub frame: u32,
    /// The subject's machine, where there are several. `frame` is its own.
    pub machine: Option<MachineName>,
    pub title: EcoString,
    pub family: Option<Family>,
    pub sentences: Vec<Vec<Piece>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub text: EcoString,
    pub is_code: bool,
    /// Of the script that it names.
    pub family: Option<Family>,
    pub link: Option<Link>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Link {
    /// Without a subject, the present one stays.
    Visit(Visit),
    Source(Location),
}

#[derive(Default)]
pub struct Why {
    /// The last whole answer. It stays on screen until the next is ready.
    shown: Option<View>,
    /// What `shown` answers, with the end of the trace at the time.
    answered: Option<(Question, u32)>,
    /// The machine that all of this is about.
    machine: MachineId,
    /// A question that waits for a replay.
    pending: Option<(Question, Need)>,
    replay: Option<Simulation>,
    search: Option<Search>,
    setters: Vec<(Wanted, Option<Setter>)>,
    /// Oldest first, all made with `probe`.
    details: Vec<(u32, FrameDetail)>,
    probe: Probe,
    line: Option<ChosenLine>,
    chosen: Option<Chosen>,
}

/// A selected log line. Its index changes when the trace drops early frames, and its place in its frame does not.
#[derive(Clone, Copy)]
struct ChosenLine {
    /// As the page knows it.
    index: u32,
    frame: u32,
    place: usize,
}

impl Why {
    pub fn view(&mut self, at: Moment) -> Option<View> {
        if at.viewport.tab != Tab::Why {
            *self = Self { machine: self.machine, line: self.line, chosen: self.chosen.take(), ..Self::default() };
            return None;
        }
        // A chosen line may be of a machine that has left, or has yet to join.
        let own = at.run.trace.machine(at.viewport.machine).filter(|_| at.viewport.why.subject.is_some());
        let (machine, trace) = own.map_or((at.scene.machine, at.scene.trace), |own| (at.viewport.machine, own));
        let (frame, turn) = match machine == at.scene.machine {
            true => (at.scene.frame, at.turn),
            false => (at.run.trace.frame_at(machine, at.frame).unwrap_or(0).max(1), None),
        };
        if machine != self.machine {
            *self = Self { machine, ..Self::default() };
        }
        let records = Records { scenario: &at.run.scenario, trace, sources: at.run.sources(), details: &[] };
        let asked = at.viewport.why.subject.map(|subject| (subject, at.viewport.why.choice));
        self.chosen = self.chosen.take().filter(|it| Some(it.asked) == asked).or_else(|| Chosen::new(records, asked?));
        let is_playing = at.viewport.playing.is_some();
        let subject = self.chosen.as_mut().map_or_else(|| subject(at), |chosen| chosen.find(records, is_playing));
        let question = Question { subject: self.as_it_is_now(subject, trace), frame, turn };
        let latest = self.pending.as_ref().map(|(pending, _)| *pending).or(self.answered.map(|(answered, _)| answered));
        let is_held = match (at.viewport.playing, latest) {
            (Some(Speed::Times(speed)), Some(latest)) if at.run.end != Some(at.frame) => {
                let start = |frame: u32| trace.frames().get(frame as usize).map_or(0, |frame| frame.start);
                let is_recent = start(frame).abs_diff(start(latest.frame)) < duration(speed, HOLD);
                latest.subject == question.subject && (is_recent || self.pending.is_some())
            }
            _ => self.pending.is_none() && self.answered == Some((question, at.run.frontier())),
        };
        if !is_held {
            self.ask(at.run, question);
        }
        self.shown.clone()
    }

    fn as_it_is_now(&mut self, subject: Subject, trace: &Trace) -> Subject {
        let Subject::LogLine(index) = subject else {
            self.line = None;
            return subject;
        };
        let first_of = |frame: u32| trace.log().partition_point(|entry| entry.frame < frame);
        let chosen = |frame| ChosenLine { index, frame, place: index as usize - first_of(frame) };
        self.line.take_if(|line| line.index != index);
        self.line = self.line.or_else(|| Some(chosen(trace.log().get(index as usize)?.frame)));
        Subject::LogLine(match self.line {
            Some(line) if line.frame < trace.first_kept_frame() => u32::MAX,
            Some(line) => (first_of(line.frame) + line.place) as u32,
            None => index,
        })
    }

    /// Answers if it can, and otherwise notes the frame to replay.
    fn ask(&mut self, run: &Run, question: Question) {
        if std::mem::replace(&mut self.probe, question.subject.probe()) != self.probe {
            self.details.clear();
        }
        let suits =
            |detail: &&FrameDetail| !self.probe.hordes || matches!(detail, FrameDetail::Arma(it) if it.horde.is_some());
        if let Some(detail) = run.detail_on(self.machine, question.frame).filter(suits) {
            self.keep(question.frame, detail);
        }
        let (machine, trace) = (self.machine, run.trace.machine(self.machine).unwrap_or(&run.trace));
        let records = Records { scenario: &run.scenario, trace, sources: run.sources(), details: &self.details };
        match explain_across(records, Crossing { run: &run.trace, machine, setters: &self.setters }, question) {
            Ok(explanation) => {
                let pieces = |parts: Vec<Part>| parts.into_iter().map(|part| piece(run, machine, part)).collect();
                self.shown = Some(View {
                    subject: question.subject,
                    frame: question.frame,
                    title: explanation.title,
                    family: explanation.script.map(|script| run.family_on(machine, script)),
                    machine: run.trace.machine_name(machine).filter(|_| run.trace.has_several_machines()),
                    sentences: explanation.sentences.into_iter().map(|sentence| pieces(sentence.parts)).collect(),
                });
                (self.answered, self.pending) = (Some((question, run.frontier())), None);
                let excess = self.details.len().saturating_sub(MOST_DETAILS);
                self.details.drain(..excess);
            }
            Err(need) => self.pending = Some((question, need)),
        }
    }

    fn keep(&mut self, frame: u32, detail: &FrameDetail) {
        if self.details.iter().all(|(kept, _)| *kept != frame) {
            self.details.push((frame, detail.clone()));
        }
    }
}

impl Tool for Why {
    fn forget_from(&mut self, frame: u32) {
        // The frame is the server's, and says nothing of which of another machine's still stand.
        let frame = if self.machine == MachineId::SERVER { frame } else { 0 };
        self.details.retain(|(kept, _)| *kept < frame);
        (self.search, self.setters) = (None, Vec::new());
        if self.line.is_none_or(|line| line.frame >= frame) {
            self.line = None;
            self.chosen.iter_mut().for_each(Chosen::lose);
        }
        (self.answered, self.pending, self.replay) = (None, None, None);
    }

    fn has_work(&self, at: Moment) -> bool {
        self.pending.is_some() && at.viewport.tab == Tab::Why
    }

    fn work(&mut self, at: Moment, has_time: &mut dyn FnMut() -> bool) {
        while let Some((question, need)) = self.pending.clone() {
            let is_met = match need {
                Need::Replay(frame) => self.replay_towards(at.run, frame),
                Need::Setter(wanted) => self.search_for(at.run, wanted),
            };
            match is_met {
                Some(true) => self.ask(at.run, question),
                Some(false) => self.pending = None,
                None => {}
            }
            if !has_time() {
                break;
            }
        }
    }
}

fn subject(at: Moment) -> Subject {
    let implied = || match at.run.detail_on(at.scene.machine, at.scene.frame)? {
        FrameDetail::Arma(detail) => {
            let running = || Some(arma::turns(detail).nth(at.turn? as usize)?.script);
            let alone = || if let [only] = &detail.queue[..] { Some(only.script) } else { None };
            arma::followed(detail, at.viewport).or_else(running).or_else(alone).map(Subject::Script)
        }
        FrameDetail::Zquest(detail) => {
            let passed = detail.steps.get(..=at.turn?.checked_sub(first_step(at.frame))? as usize)?;
            // Playing hurries past the points at which nothing happens, too fast for their words to be read.
            let lingers =
                |step: &&Step| at.viewport.playing.is_none() || !(step.runs.is_empty() && step.changes.is_empty());
            passed.iter().rfind(lingers)?.point.map(Subject::Point)
        }
    };
    at.viewport.why.subject.or_else(implied).unwrap_or(Subject::Frame)
}

/// `machine` is the subject's.
fn piece(run: &Run, machine: MachineId, part: Part) -> Piece {
    let machine = if let Some(Evidence::On { machine, .. }) = part.evidence { machine } else { machine };
    let link = part.evidence.and_then(|evidence| match evidence {
        Evidence::Playhead { frame, turn } => Some(Link::Visit(Visit { subject: None, machine, frame, turn })),
        Evidence::Subject { subject, frame } | Evidence::On { subject, frame, .. } => {
            Some(Link::Visit(Visit { subject: Some(subject), machine, frame, turn: None }))
        }
        Evidence::Source(span) => run.locate(Some(span)).filter(|location| location.in_project).map(Link::Source),
    });
    let family = (part.fact == Fact::Script).then(|| run.family_on(machine, ScriptId(part.value as u32)));
    Piece { text: part.text, is_code: matches!(part.fact, Fact::Code | Fact::Line), family, link }
}
