//! Answers questions about a run that has ended, and does the replays for them at once. The page spreads the same work
//! over many of its frames.

use std::task::Poll;

use super::{
    Crossing, Explanation, Need, Question, Records, Search, Setter, Subject, Wanted, explain_across, overlaps,
};
use crate::insight::findings::{Finding, Kind};
use crate::run::Run;
use crate::simulation::Simulation;
use tickscope_base::ScriptId;
use tickscope_base::hazard::Hazard;
use tickscope_base::observation::Interest;
use tickscope_model::scenario::Scenario;
use tickscope_model::trace::network::MachineId;
use tickscope_model::trace::{Probe, Trace};

/// How many checkpoints a run is given.
const CHECKPOINTS: u32 = 8;

pub struct Inquiry<'a> {
    scenario: &'a Scenario,
    run: &'a Run,
    /// In order of frame, from start-up on. They are made as replays pass by.
    checkpoints: Vec<Simulation>,
    setters: Vec<(Wanted, Option<Setter>)>,
}

impl<'a> Inquiry<'a> {
    /// `run` must be of this scenario.
    pub fn new(scenario: &'a Scenario, run: &'a Run) -> Self {
        Self { scenario, run, checkpoints: vec![Simulation::start(scenario).0], setters: Vec::new() }
    }

    /// The question is in that machine's trace and frames. `None` if a frame that it needs has no detail.
    pub fn explain(&mut self, machine: MachineId, question: Question) -> Option<Explanation> {
        let (run, scenario, mut details) = (self.run.trace(), self.scenario, Vec::new());
        loop {
            let records =
                Records { scenario, trace: run.machine(machine)?, sources: self.run.sources(), details: &details };
            match explain_across(records, Crossing { run, machine, setters: &self.setters }, question) {
                Ok(explanation) => return Some(explanation),
                Err(Need::Replay(frame)) => {
                    let step = self.before(run.step_of(machine, frame)).step(question.subject.probe());
                    details.push((frame, step.into_detail(machine, frame)?));
                }
                Err(Need::Setter(wanted)) => {
                    let mut search = Search::start(self.checkpoints[0].clone(), wanted.clone(), run.last_frame());
                    let setter = loop {
                        if let Poll::Ready(setter) = search.step() {
                            break setter;
                        }
                    };
                    self.setters.push((wanted, setter));
                }
            }
        }
    }

    /// What lies behind a finding: its script in its frame, or the frame if no one script is to blame.
    pub fn question_about(&mut self, finding: &Finding) -> Question {
        let own = self.run.trace().machine(finding.machine);
        let script = own.and_then(|own| self.script_of(finding, own));
        Question { subject: script.map_or(Subject::Frame, Subject::Script), frame: finding.frame.max(1), turn: None }
    }

    fn script_of(&mut self, finding: &Finding, own: &Trace) -> Option<ScriptId> {
        let (run, &Finding { kind, machine, span, frame, .. }) = (self.run.trace(), finding);
        match kind {
            Kind::Oversleep | Kind::Starvation => {
                let mut delays = Vec::new();
                own.each_delay(own.last_frame(), &mut |delay| {
                    if (delay.pause.span, delay.ended.number) == (Some(span), frame) {
                        delays.push((
                            delay.oversleep().filter(|_| kind == Kind::Oversleep),
                            delay.wait(),
                            delay.script,
                        ));
                    }
                });
                delays.into_iter().max().map(|(.., script)| script)
            }
            Kind::Stuck => {
                let mut waits = run.stuck_waits(run.last_frame()).iter();
                waits.find(|wait| (wait.machine, wait.span) == (machine, span)).map(|wait| wait.script)
            }
            Kind::Unsent => run.misses().find(|it| (it.machine, it.span) == (machine, span)).map(|it| it.script),
            Kind::Race if let Some(script) = self.stale_writer(finding, own) => Some(script),
            Kind::Backlog | Kind::FrameSpike => None,
            _ => {
                let turns = own.turns(frame);
                let stopped_there = turns.iter().find(|turn| turn.span.is_some_and(|it| overlaps(it, span)));
                let alone = turns.first().filter(|first| turns.iter().all(|turn| turn.script == first.script));
                stopped_there.or(alone).map(|turn| turn.script)
            }
        }
    }

    fn stale_writer(&mut self, finding: &Finding, own: &Trace) -> Option<ScriptId> {
        let variable = own.sightings().iter().find_map(|(_, sighting)| match &sighting.hazard {
            Hazard::LostUpdate { variable, .. } if sighting.span == finding.span => Some(variable.clone()),
            _ => None,
        })?;
        let mut simulation = self.before(self.run.trace().step_of(finding.machine, finding.frame));
        simulation.observe(Interest { variable, costs: false });
        let others = simulation.step(Probe::OFF).network.into_iter().flat_map(|network| network.frames);
        let all =
            others.map(|it| (it.machine, it.observation)).chain([(MachineId::SERVER, simulation.take_observation())]);
        let mut writes = all.filter(|(machine, _)| *machine == finding.machine).flat_map(|(_, seen)| seen.writes);
        writes.find(|write| write.is_stale && write.span == Some(finding.span))?.script
    }

    /// A simulation whose next step is this one.
    fn before(&mut self, step: u32) -> Simulation {
        let spacing = self.run.trace().last_frame().div_ceil(CHECKPOINTS).max(1);
        let nearest = self.checkpoints.partition_point(|checkpoint| checkpoint.frame() < step).max(1) - 1;
        let mut simulation = self.checkpoints[nearest].clone();
        while simulation.frame() + 1 < step {
            simulation.step(Probe::OFF);
            if simulation.frame() == spacing * self.checkpoints.len() as u32 {
                self.checkpoints.push(simulation.clone());
            }
        }
        simulation
    }
}
