//! Sentences as data: words, and facts with their evidence.

use std::fmt;

use ecow::{EcoString, eco_format};

use super::Subject;
use tickscope_base::clock::{MICROSECOND, MILLISECOND, Nanos, SECOND};
use tickscope_base::source::Span;
use tickscope_base::words::counted;
use tickscope_model::trace::network::MachineId;

/// The most characters of a name or a printed line that are repeated.
const LONGEST_QUOTE: usize = 120;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sentence {
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub text: EcoString,
    pub fact: Fact,
    /// The number that `text` stands for. Times are in nanoseconds.
    pub value: u64,
    pub evidence: Option<Evidence>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// A frame, and one of its turns or steps as the playhead counts them.
    Playhead {
        frame: u32,
        turn: Option<u32>,
    },
    Source(Span),
    Subject {
        subject: Subject,
        frame: u32,
    },
    /// Something on a machine that may not be the subject's, in a frame of that machine.
    On {
        machine: MachineId,
        subject: Subject,
        frame: u32,
    },
}

/// What a part states. Unless it says otherwise, a figure is of the frame and turn that its evidence names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Words,
    Code,
    /// Text that the scenario or the engine supplied.
    Quote,
    Script,
    Line,

    Frame,
    CreatedIn,
    PrintedIn,
    /// The frame of the subject's turn before the one explained.
    StoppedIn,
    /// The first frame of a run of turns that all ended in the same wait.
    WaitingSince,
    /// The last frame in which a deadline was tested too early.
    TestedIn,
    /// The first frame in which the subject could have run.
    DueIn,
    RanIn,

    Asked,
    Late,
    SleepLeft,
    /// Real time from the start of `StoppedIn` to the start of `RanIn`, or of `DueIn` if it has yet to run.
    RealSleep,
    /// Frames from `DueIn` to `RanIn`.
    FramesMissed,
    TurnsWaiting,
    /// Real time to a call from the call before, or from the start of the frame that added the handler.
    SinceLast,
    TurnLength,
    Ahead,
    Budget,
    Overrun,
    Queued,
    Served,
    FrameLength,
    SetLength,
    ScheduledTime,
    UnscheduledTime,
    /// The queue's time from the evidence's frame until the subject's turn.
    TimeAhead,
    /// The part of it that went to the script just named, and those started with it.
    Share,
    /// How many others of those had a turn.
    Siblings,
    /// The part of it that went on testing deadlines.
    SleeperTime,

    /// Real time since the run began.
    SentAt,
    /// From a read to the arrival of the value that it missed.
    TooLate,
    /// From the sender's first chance to run until the receiver's first turn. The next three are its parts.
    Trip,
    InSender,
    OnWire,
    InReceiver,

    Point,
    FramesLeft,
    /// Runs of scripts in the step, before the subject's.
    RanBefore,
    /// Runs of scripts in the step, or else in the frame.
    Runs,
    Changes,
    /// The frame of the action that froze or suspended.
    SetIn,

    PassIn,
    PassGap,
    StateSince,
    /// The frame of the controller's latest launch, or failed attempt at one.
    LaunchIn,
    HeldSince,
    CancelledIn,
    Job,
    Wave,
    TimeLeft,
    Living,
    Incoming,
    Limit,
    PendingJobs,
    /// Sites turned down in the latest failed launch, by the index of their obstacle.
    Rejected(u8),
    Skipped,
    Launched,
    Cancelled,
}

impl Evidence {
    /// Start-up shows in the first frame.
    pub(super) fn at(frame: u32, turn: Option<u32>) -> Self {
        Self::Playhead { frame: frame.max(1), turn }
    }
}

impl Part {
    pub(super) fn new(fact: Fact, value: u64, text: EcoString, evidence: Evidence) -> Self {
        Self { text, fact, value, evidence: Some(evidence) }
    }

    pub(super) fn words(text: &str) -> Self {
        Self { text: text.into(), fact: Fact::Words, value: 0, evidence: None }
    }

    pub(super) fn quote(text: &str) -> Self {
        Self { text: clipped(text), fact: Fact::Quote, value: 0, evidence: None }
    }

    pub(super) fn code(text: &str) -> Self {
        Self { fact: Fact::Code, ..Self::quote(text) }
    }

    /// Reads "in frame 12" or "at start-up".
    pub(super) fn frame(fact: Fact, frame: u32, turn: Option<u32>) -> Self {
        let text = if frame == 0 { "start-up".into() } else { eco_format!("frame {frame}") };
        Self::new(fact, frame.into(), text, Evidence::at(frame, turn))
    }

    pub(super) fn time(fact: Fact, time: Nanos, evidence: Evidence) -> Self {
        let (unit, symbol) = match time {
            _ if time >= SECOND / 10 || time == 0 => (SECOND, "s"),
            _ if time >= MILLISECOND / 10 => (MILLISECOND, "ms"),
            _ => (MICROSECOND, "µs"),
        };
        // A delay is repeated as it was typed, since its last digit can be what makes a script late.
        let decimals = if fact == Fact::Asked { 6 } else { 2 };
        let number = eco_format!("{:.decimals$}", time as f64 / unit as f64);
        Self::new(fact, time, eco_format!("{} {symbol}", number.trim_end_matches('0').trim_end_matches('.')), evidence)
    }

    /// Such as "2 scripts". With no noun it is the bare number.
    pub(super) fn count(fact: Fact, count: u32, noun: &str, evidence: Evidence) -> Self {
        let text = if noun.is_empty() { grouped(count) } else { counted(grouped(count), noun).into() };
        Self::new(fact, count.into(), text, evidence)
    }

    /// The word that leads up to it, unless the template has its own.
    fn preposition(&self) -> &'static str {
        match self.fact {
            Fact::Line => " at ",
            _ if self.evidence.is_none() || self.fact == Fact::Script => "",
            _ if self.text == "start-up" => "at ",
            _ if self.text.starts_with("frame ") => "in ",
            _ => "",
        }
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts.iter().try_for_each(|part| out.write_str(&part.text))
    }
}

#[derive(Default)]
pub(super) struct Prose {
    pub sentences: Vec<Sentence>,
}

impl Prose {
    /// Adds a sentence. Each `{}` takes a part with its preposition, each `{_}` one without, and backticks mark code.
    pub fn say(&mut self, template: &str, parts: &[Part]) {
        self.sentences.push(Sentence::default());
        self.add(template, parts);
    }

    /// Goes on with the last sentence.
    pub fn add(&mut self, template: &str, parts: &[Part]) {
        let Some(Sentence { parts: written }) = self.sentences.last_mut() else { return };
        let mut parts = parts.iter();
        for (index, piece) in template.split('{').enumerate() {
            let (hole, words) = piece.split_once('}').unwrap_or(("", piece));
            if let Some(part) = (index > 0).then(|| parts.next()).flatten() {
                written.push(Part::words(if hole.is_empty() { part.preposition() } else { "" }));
                written.push(part.clone());
            }
            for (index, text) in words.split('`').enumerate() {
                written.push(if index % 2 == 1 { Part::code(text) } else { Part::words(text) });
            }
        }
        written.retain(|part| !part.text.is_empty());
    }
}

pub(super) fn clipped(text: &str) -> EcoString {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => eco_format!("{}…", &text[..end]),
        None => text.into(),
    }
}

fn grouped(number: u32) -> EcoString {
    if number < 1000 { eco_format!("{number}") } else { eco_format!("{},{:03}", grouped(number / 1000), number % 1000) }
}
