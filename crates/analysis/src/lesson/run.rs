//! One of the runs by which a goal is judged, and what its checks can see of it.

use super::is_among;
use crate::machines::{Share, merged_log, shares};
use crate::simulation::Simulation;
use tickscope_base::observation::{Holder, Interest, Write};
use tickscope_base::source::{Sources, Span};
use tickscope_model::scenario::{ActionKind, Scenario};
use tickscope_model::trace::network::MachineId;
use tickscope_model::trace::{LogEntry, Probe, Trace};

pub(super) struct Run {
    pub scenario: Scenario,
    pub trace: Trace,
    /// The watched variable's last write in each frame that had one, with the server's frame at the time.
    pub values: Vec<(MachineId, u32, Option<f64>)>,
    simulation: Simulation,
    given: Vec<String>,
    variable: String,
    /// Where the learner's own code first wrote to the variable.
    meddled: Option<Write>,
}

impl Run {
    /// Watches `variable`, unless that is empty.
    pub fn start(scenario: Scenario, given: &[String], variable: &str) -> Self {
        let (mut simulation, first) = Simulation::start(&scenario);
        if !variable.is_empty() {
            simulation.observe(Interest { variable: variable.into(), ..Interest::default() });
        }
        let (trace, given, variable) = (Trace::new(), given.to_vec(), variable.into());
        let mut run = Self { scenario, trace, values: Vec::new(), simulation, given, variable, meddled: None };
        run.trace.push(first);
        for index in 0..run.trace.machine_infos().len().max(1) as u16 {
            let found = run.simulation.take_observation_on(MachineId(index));
            run.note_writes(MachineId(index), found.writes);
        }
        run
    }

    pub fn step(&mut self) {
        let mut record = self.simulation.step(Probe::OFF);
        let observed = self.simulation.take_observation();
        self.note_writes(MachineId::SERVER, observed.writes);
        for frame in record.network.iter_mut().flat_map(|network| &mut network.frames) {
            self.note_writes(frame.machine, std::mem::take(&mut frame.observation.writes));
        }
        self.trace.push(record);
    }

    pub fn is_over(&self) -> bool {
        self.simulation.frame() >= self.scenario.frames || self.simulation.is_idle() || self.trace.is_full()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        f64::from(self.simulation.frame()) / f64::from(self.scenario.frames.max(1))
    }

    pub fn sources(&self) -> &Sources {
        self.simulation.sources()
    }

    /// Each machine, up to the server's frame `last`.
    pub fn shares(&self, last: u32) -> impl Iterator<Item = Share<'_>> + Clone {
        shares(&self.trace, last)
    }

    /// What the lesson's own code printed on these machines. A learner cannot pass by printing the expected text.
    pub fn given_lines<'a>(
        &'a self,
        start: &'a str,
        shares: &[Share<'a>],
    ) -> impl Iterator<Item = &'a LogEntry> + use<'a> {
        let lines = merged_log(shares.iter().copied()).into_iter().map(|(_, line)| line);
        lines.filter(move |line| line.text.starts_with(start) && self.is_given(line.span))
    }

    /// Says where the learner's code set the watched variable, if it did.
    pub fn meddling(&self) -> Option<String> {
        let who = self.place(self.meddled.as_ref()?.span).unwrap_or("your code".into());
        Some(format!("{who} sets {}, which only the given files may do", self.variable))
    }

    /// The first error's message, and the same with its place.
    pub fn error(&self) -> Option<(&str, String)> {
        let firsts = self.shares(u32::MAX).filter_map(|share| Some((share, share.errors().next()?)));
        let (share, seen) = firsts.min_by_key(|(share, seen)| share.start_of(seen.first_frame))?;
        let error = &seen.diagnostic;
        let place = self.place(error.span).map(|place| format!("{place}{}: ", share.on())).unwrap_or_default();
        Some((&error.message, format!("{place}{}", error.message)))
    }

    fn place(&self, span: Option<Span>) -> Option<String> {
        span.map(|span| self.sources().place(span)).map(|at| format!("{}, line {}", at.file, at.line))
    }

    /// Whether the code at `span` is in a given file, or in one of the lesson's console actions.
    fn is_given(&self, span: Option<Span>) -> bool {
        let Some(span) = span else { return false };
        match self.sources().in_project().find(|(id, _)| *id == span.file) {
            Some((_, file)) => is_among(&self.given, &file.path),
            None => self.scenario.actions.iter().any(|action| {
                matches!(&action.kind, ActionKind::Console { code, .. } if **code == *self.sources().get(span.file).text)
            }),
        }
    }

    fn note_writes(&mut self, machine: MachineId, mut writes: Vec<Write>) {
        // A learner's local, or an object's variable, may happen to have the same name.
        writes.retain(|write| write.holder == Holder::Global);
        if self.meddled.is_none() {
            self.meddled = writes.iter().find(|write| write.script.is_some() && !self.is_given(write.span)).cloned();
        }
        self.values.extend(writes.last().map(|write| (machine, self.simulation.frame(), write.value.number)));
    }
}
