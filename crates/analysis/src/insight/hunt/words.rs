//! Puts a break into words.

use ecow::{EcoString, eco_format};

use super::cause::Intrusion;
use super::change::Change;
use super::faults::RunFault;
use super::history::{Event, History, Index, name_of};
use super::results::Step;
use crate::insight::findings::SERVER_OWNS;
use crate::insight::sweep::Fault;
use crate::run::Run;
use tickscope_base::access::{Actor, Brief, Effect, Target};
use tickscope_base::limits::clipped;
use tickscope_base::source::Span;
use tickscope_model::scenario::{MachineName, TimerCut};

/// How much of a line is quoted, in bytes.
const QUOTED: usize = 54;

const TOGETHER: &str = "Put the steps that belong together in `isNil {…}`, which cannot be cut off.";
const WAIT: &str = "Have the reader wait for it with `waitUntil`, and set it before any flag says that it is ready. Values \
    that belong together go in one `isNil {…}`. A sleep, or the order of starting, promises nothing.";
const ONE_OWNER: &str = "Let one script own it, or have the second wait for the first with `waitUntil`.";
const NO_GUESS: &str = "Wait for the thing itself with `waitUntil`, and not for a time or a number of frames.";

/// A run with its history, which is all that is needed to tell of it.
#[derive(Clone, Copy)]
pub struct Teller<'a> {
    pub run: &'a Run,
    pub history: &'a History,
}

pub fn reported(run: &Run, fault: &RunFault) -> Fault {
    let trace = run.trace();
    Fault {
        kind: fault.key.kind.clone(),
        place: fault.span.map(|span| run.sources().place(span)),
        machine: trace.machine_name(fault.machine).filter(|_| trace.has_several_machines()),
        frame: fault.frame,
        step: trace.step_of(fault.machine, fault.frame),
        message: fault.message.clone(),
    }
}

impl Teller<'_> {
    /// The first access that a cut held up.
    pub fn held_by(self, cut: &TimerCut) -> Option<Index> {
        self.history.events.iter().position(|event| {
            let is_there = |span| self.run.sources().place(span) == cut.place;
            event.access.effect != Effect::Fault
                && event.access.cut_point.is_some_and(|point| point.pass == cut.pass && is_there(point.span))
                && name_of(self.run.trace(), self.history.threads[event.thread].machine) == cut.machine
        })
    }

    pub fn change(self, change: &Change) -> EcoString {
        let are_several = self.run.trace().has_several_machines();
        let on = |name: MachineName| if are_several { eco_format!(" on {name}") } else { EcoString::new() };
        let who = |name: Option<MachineName>| match name {
            Some(MachineName::Server) => "The server".into(),
            Some(name) => capitalised(&name.to_string()),
            None => EcoString::from(if are_several { "Every machine" } else { "The game" }),
        };
        match *change {
            Change::Cut(ref cut) => self.cut(cut),
            Change::Last(ref script) => {
                let number = if script.number > 1 { eco_format!(" #{}", script.number) } else { EcoString::new() };
                eco_format!(
                    "{}{number}{} has its first turn after the scripts that are new with it.",
                    script.name,
                    on(script.machine)
                )
            }
            Change::JipReversed => "The late joiner runs the JIP queue in the opposite order.".into(),
            Change::Fps(name, fps) => eco_format!("{} runs at {fps} FPS.", who(name)),
            Change::Load(name, load) => eco_format!("{} has {load} other busy scripts.", who(name)),
            Change::Latency(None, ms) => eco_format!("Messages take {ms} ms."),
            Change::Latency(Some(name), ms) => eco_format!("Messages to and from {name} take {ms} ms."),
            Change::Join(ms) => eco_format!("The late joiner comes at {} s.", f64::from(ms) / 1000.0),
        }
    }

    fn cut(self, cut: &TimerCut) -> EcoString {
        let (events, held) = (&self.history.events, self.held_by(cut));
        let who = held.map_or("a script".into(), |held| self.who(&events[held]));
        let before = held.filter(|held| events[*held].location.is_some()).map(|held| {
            let is_send =
                |next: &Event| next.access.effect == Effect::Start && next.access.span == events[held].access.span;
            let what = match events.get(held + 1) {
                Some(next) if is_send(next) => eco_format!("sends {}", subject(&events[held])),
                _ => action_with(&events[held], &Brief::Unknown),
            };
            eco_format!(", just before it {what}")
        });
        let turns = if cut.turns > 1 { eco_format!(", {} turns in a row", cut.turns) } else { EcoString::new() };
        let stall = match (cut.stall_ms, cut.turns) {
            (0, _) => EcoString::new(),
            (ms, 1) => eco_format!(", and its next turn comes {ms} ms later"),
            (ms, _) => eco_format!(", with {ms} ms between them"),
        };
        eco_format!(
            "The timer cuts {who} off at {}:{}{}{turns}{stall}.",
            cut.place.file,
            cut.place.line,
            before.unwrap_or_default()
        )
    }

    pub fn steps(self, indexes: &[Index], cuts: &[Index]) -> Vec<Step> {
        let step = |index: &Index| {
            let event = &self.history.events[*index];
            Step {
                who: self.who(event),
                place: event.access.span.map(|span| self.run.sources().place(span)),
                code: event.access.span.map(|span| self.quoted(span)).unwrap_or_default(),
                action: action(event),
                is_after_cut: cuts.contains(index),
            }
        };
        indexes.iter().map(step).collect()
    }

    /// What went wrong in this run, and the usual remedy.
    pub fn intrusion(self, Intrusion { before, change, after }: Intrusion) -> (EcoString, &'static str) {
        let [before, change, after] = [before, change, after].map(|index| &self.history.events[index]);
        let (who, rival) = (self.who(before), self.who(change));
        let then = match after.location == change.location {
            true if after.is_write() && after.access.value != change.access.value => {
                eco_format!("{}, which undoes that", action(after))
            }
            true => eco_format!("{}, unaware of that", action(after)),
            false => "goes on, unaware of that".into(),
        };
        let sentences = eco_format!(
            "{who} {}. Before its next step, {rival} {}. Then {who} {then}.",
            action(before),
            action(change)
        );
        (sentences, if is_message(change) { SERVER_OWNS } else { TOGETHER })
    }

    /// The same for a lost update whose culprit is a message, which a broadcast has crossed.
    pub fn crossing(self, fault: Index, culprit: Index) -> Option<(EcoString, &'static str)> {
        let arrival = Some(&self.history.events[culprit]).filter(|it| is_message(it))?;
        let (who, what, rival) = (self.who(&self.history.events[fault]), subject(arrival), self.who(arrival));
        let sentence = eco_format!("{who} sends {what} before {rival} {}, so each undoes the other.", action(arrival));
        Some((sentence, SERVER_OWNS))
    }

    /// The same, from the access of this run that has another place in the good one.
    pub fn changed_order(self, good: Teller, culprit: Option<Index>, cuts: &[Index]) -> (EcoString, &'static str) {
        let Some(culprit) = culprit else {
            return ("The hunt could not tie this to two uses of shared state that changed places.".into(), NO_GUESS);
        };
        let (events, event) = (&self.history.events, &self.history.events[culprit]);
        let (who, same) = (self.who(event), good.history.find(event).map(|same| &good.history.events[same]));
        let expected = same.and_then(|same| same.source).map(|write| &good.history.events[write]);
        let expected_here = expected.and_then(|write| self.history.find(write));
        let overwrites = |last: &Event, first: &Event| {
            let sentence = eco_format!(
                "{} {} after {} {}, and so undoes that.",
                self.opening(last),
                action(last),
                self.who(first),
                action(first)
            );
            (sentence, if is_message(last) || is_message(first) { SERVER_OWNS } else { ONE_OWNER })
        };
        match (expected, expected_here, event.source) {
            (_, _, Some(found)) if event.is_write() => overwrites(event, &events[found]),
            (Some(write), here, _) if here.is_none_or(|here| here > culprit) => (
                eco_format!(
                    "{who} {} before {} {}.",
                    action(event),
                    here.map_or_else(|| good.who(write), |it| self.who(&events[it])),
                    action(write)
                ),
                WAIT,
            ),
            (_, _, Some(found))
                if good.history.find(&events[found]).is_none_or(|there| Some(there) > good.history.find(event)) =>
            {
                let sentence = eco_format!(
                    "{} {} too soon: {who} then {}.",
                    self.opening(&events[found]),
                    action(&events[found]),
                    action(event)
                );
                (sentence, if cuts.contains(&culprit) { TOGETHER } else { ONE_OWNER })
            }
            (_, Some(here), Some(found)) if here != found => overwrites(&events[found], &events[here]),
            _ => (eco_format!("{who} {} at another point than in a run that works.", action(event)), WAIT),
        }
    }

    fn who(self, event: &Event) -> EcoString {
        let (thread, trace) = (&self.history.threads[event.thread], self.run.trace());
        let name = thread.name(trace);
        if trace.has_several_machines() && thread.script.is_some() {
            eco_format!("{name} on {}", name_of(trace, thread.machine))
        } else {
            name
        }
    }

    /// The same to begin a sentence. A script's name keeps its case.
    fn opening(self, event: &Event) -> EcoString {
        if is_message(event) { capitalised(&self.who(event)) } else { self.who(event) }
    }

    fn quoted(self, span: Span) -> EcoString {
        let file = self.run.sources().get(span.file);
        let line = file.code_on_line_of(span.start);
        let from =
            (span.start as usize).saturating_sub(QUOTED / 2).min(line.end.saturating_sub(QUOTED)).max(line.start);
        let rest = &file.text[file.text.ceil_char_boundary(from)..line.end];
        let [before, after] = [from > line.start, rest.len() > QUOTED].map(|is_cut| if is_cut { "…" } else { "" });
        eco_format!("{before}{}{after}", clipped(rest, QUOTED))
    }
}

fn is_message(event: &Event) -> bool {
    matches!(event.access.turn.actor, Actor::Message { .. })
}

/// What an access is to.
pub fn subject(event: &Event) -> EcoString {
    match (event.access.target, event.access.name.is_empty()) {
        (Target::Inside { .. }, true) => "a shared container".into(),
        (Target::Script(_), _) => "a script's handle".into(),
        (Target::Thing(_), true) => "a deleted object".into(),
        _ => event.access.name.clone(),
    }
}

fn action(event: &Event) -> EcoString {
    action_with(event, &event.access.value)
}

fn action_with(event: &Event, value: &Brief) -> EcoString {
    let what = subject(event);
    let value = match value {
        Brief::Unknown => None,
        Brief::Nil => Some("nil".into()),
        Brief::Number(number) => Some(eco_format!("{number}")),
        Brief::Boolean(truth) => Some(eco_format!("{truth}")),
        Brief::Text(text) => Some(eco_format!("\"{}{}\"", clipped(text, 24), if text.len() > 24 { "…" } else { "" })),
    };
    match (event.access.target, event.is_write(), value) {
        (Target::Script(_), true, _) if event.access.span.is_none() => "ends".into(),
        (Target::Inside { .. }, true, _) => eco_format!("changes the inside of {what}"),
        (Target::Inside { .. }, false, _) => eco_format!("looks into {what}"),
        (Target::Variable { .. }, true, Some(value)) => eco_format!("sets {what} to {value}"),
        (Target::Variable { .. }, true, None) => eco_format!("sets {what}"),
        (_, true, _) => eco_format!("changes {what}"),
        (_, false, Some(value)) => eco_format!("reads {what} as {value}"),
        (_, false, None) => eco_format!("reads {what}"),
    }
}

fn capitalised(text: &str) -> EcoString {
    let (first, rest) = text.split_at(text.len().min(1));
    eco_format!("{}{rest}", first.to_ascii_uppercase())
}
