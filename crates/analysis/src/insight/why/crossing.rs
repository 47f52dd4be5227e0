//! The part of an explanation that lies on other machines: who sent what started a script, and how long that took.

use super::sentence::{Prose, clipped};
use super::{Evidence, Explanation, Fact, Part, Question, Records, Replay, Setter, Subject, Wanted};
use super::{explain, missed, turns};
use tickscope_base::ScriptId;
use tickscope_base::clock::Nanos;
use tickscope_model::trace::Trace;
use tickscope_model::trace::network::{Delivery, MachineId, Origin};

/// What is known of a run beyond the subject's own machine.
#[derive(Clone, Copy)]
pub struct Crossing<'a> {
    /// The server's trace, which holds all the others.
    pub run: &'a Trace,
    /// The subject's. The records and the question are in its trace and its frames.
    pub machine: MachineId,
    /// The searches that have ended.
    pub setters: &'a [(Wanted, Option<Setter>)],
}

/// Ask again once this is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Need {
    /// A frame of the subject's machine.
    Replay(u32),
    /// The outcome of a [`super::Search`].
    Setter(Wanted),
}

/// As [`explain`], for a subject on any machine of a mission.
pub fn explain_across(records: Records, crossing: Crossing, question: Question) -> Result<Explanation, Need> {
    let mut explanation = explain(records, question).map_err(|Replay(frame)| Need::Replay(frame))?;
    if !crossing.run.has_several_machines() {
        return Ok(explanation);
    }
    let mut prose = Prose::default();
    missed::tell(records, crossing, question, explanation.script, &mut prose)?;
    let started =
        |delivery: &&Delivery| (delivery.message.to, delivery.script) == (crossing.machine, explanation.script);
    if let Some((delivery, script)) = crossing.deliveries().find(started).zip(explanation.script) {
        tell_trip(records, crossing, delivery, script, &mut prose);
    }
    // The first sentence about a line or an error says where it came from.
    let lead = usize::from(!matches!(question.subject, Subject::Script(_))).min(explanation.sentences.len());
    explanation.sentences.splice(lead..lead, prose.sentences);
    Ok(explanation)
}

fn tell_trip(records: Records, crossing: Crossing, delivery: &Delivery, script: ScriptId, prose: &mut Prose) {
    let (message, origin) = (&delivery.message, delivery.message.origin);
    let (sender, frame) =
        (crossing.capitalised(origin.machine), crossing.frame(origin.machine, origin.script, origin.frame));
    prose.say("{} sent {} {}", &[sender, Part::code(&message.name), frame]);
    prose.add(
        if origin.script.is_some() { ", from {}{}." } else { "." },
        &[crossing.script(origin), records.line(origin.span)],
    );
    let (sent, handled) = (crossing.sending(origin), Evidence::at(delivery.frame, None));
    if message.is_jip {
        let parts = [Part::time(Fact::SentAt, origin.at, sent), crossing.name(message.to)];
        return prose.say("That was at {}, before {} had joined, and the server kept it for late joiners.", &parts);
    }
    let first_turn = turns::from(records.trace, script, delivery.frame);
    let Some(turn) = first_turn.filter(|_| delivery.frame >= records.trace.first_kept_frame()) else { return };
    let in_sender = origin.at.saturating_sub(first_chance(crossing, origin));
    let (on_wire, in_receiver) = (message.arrives - origin.at, turn.turn.start.saturating_sub(message.arrives));
    let ran = Evidence::at(turn.frame, None);
    prose.say(
        "The call took {}: {} in the sender’s queue and turn, {} on the wire, and {} waiting for a frame and a turn here.",
        &[
            Part::time(Fact::Trip, in_sender + on_wire + in_receiver, ran),
            Part::time(Fact::InSender, in_sender, sent),
            Part::time(Fact::OnWire, on_wire, handled),
            Part::time(Fact::InReceiver, in_receiver, ran),
        ],
    );
    if ![origin.machine, message.to].contains(&MachineId::SERVER) {
        prose.say("The wire includes a stop at the server, which passes a client’s message on in its next frame.", &[]);
    }
}

/// The start of the first frame in which the sending turn could have run.
fn first_chance(crossing: Crossing, origin: Origin) -> Nanos {
    let Some(sender) = crossing.run.machine(origin.machine) else { return origin.at };
    let mut start = sender.frames()[origin.frame as usize].start;
    sender.each_delay(origin.frame, &mut |delay| {
        if Some(delay.script) == origin.script && delay.ended.number == origin.frame && delay.pause.frame < origin.frame
        {
            start = start.min(delay.first_chance.start);
        }
    });
    start
}

impl<'a> Crossing<'a> {
    pub(super) fn deliveries(self) -> impl Iterator<Item = &'a Delivery> {
        self.run.deliveries().iter().map(|(_, delivery)| delivery)
    }

    pub(super) fn name(self, machine: MachineId) -> Part {
        Part::words(&self.run.machine_name(machine).unwrap_or_default().in_prose())
    }

    pub(super) fn capitalised(self, machine: MachineId) -> Part {
        let mut name = self.name(machine).text.to_string();
        name[..1].make_ascii_uppercase();
        Part::words(&name)
    }

    /// A frame of any machine, which leads to what `script` did in it.
    pub(super) fn frame(self, machine: MachineId, script: Option<ScriptId>, frame: u32) -> Part {
        Part { evidence: Some(on(machine, script, frame)), ..Part::frame(Fact::Frame, frame, None) }
    }

    pub(super) fn sending(self, origin: Origin) -> Evidence {
        on(origin.machine, origin.script, origin.frame)
    }

    fn script(self, origin: Origin) -> Part {
        let Some((sender, script)) = self.run.machine(origin.machine).zip(origin.script) else {
            return Part::words("");
        };
        Part::new(Fact::Script, script.0.into(), clipped(sender.name_of(script)), self.sending(origin))
    }
}

fn on(machine: MachineId, script: Option<ScriptId>, frame: u32) -> Evidence {
    Evidence::On { machine, subject: script.map_or(Subject::Frame, Subject::Script), frame: frame.max(1) }
}
