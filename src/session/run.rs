//! One scenario's run: the trace so far, and a simulation that can be brought to any frame of it.

use ecow::EcoString;
use rustc_hash::FxHashMap;

use super::checkpoints::{Checkpoints, replay_cost};
use super::details::Details;
use super::findings::Findings;
use super::protocol::{Family, Location};
use crate::features::arma::fsm::Fsms;
use tickscope_analysis::insight::overview::{Overview, is_offered};
use tickscope_analysis::report::Coverage;
use tickscope_analysis::simulation::Simulation;
use tickscope_base::ScriptId;
use tickscope_base::limits::PAGE_DETAIL_BYTES;
use tickscope_base::source::{Sources, Span};
use tickscope_model::lobby::Lobby;
use tickscope_model::scenario::{Action, ActionKind, Engine, Scenario};
use tickscope_model::trace::network::MachineId;
use tickscope_model::trace::{FrameDetail, FrameRecord, Probe, Trace};

/// How much work goes into running ahead of the playhead, in instructions.
const LOOK_AHEAD_WORK: u64 = 60_000_000;

pub struct Run {
    pub scenario: Scenario,
    pub trace: Trace,
    /// The frame after which nothing more can happen, once it is known.
    pub end: Option<u32>,
    pub fsms: Fsms,
    pub findings: Findings,
    pub details: Details,
    simulation: Simulation,
    /// Of the simulation's last frame, if that was probed.
    detail: Option<FrameDetail>,
    probe: Probe,
    /// Runs ahead through the scenario's `frames`, so that its errors and its end are known early, and for a skip.
    scout: Option<Simulation>,
    checkpoints: Checkpoints,
    /// As of the trace's last frame, which may know console lines that the simulation has yet to run.
    sources: Sources,
    /// By machine, and then by script id.
    families: Vec<Vec<Family>>,
    family_by_origin: FxHashMap<(Option<Span>, EcoString), Family>,
}

impl Run {
    pub fn start(scenario: Scenario) -> Self {
        let (simulation, record) = Simulation::start(&scenario);
        let mut run = Self {
            scenario,
            trace: Trace::with_detail_limit(PAGE_DETAIL_BYTES),
            end: None,
            findings: Findings::default(),
            fsms: Fsms::default(),
            details: Details::default(),
            detail: None,
            probe: Probe::DETAIL,
            scout: None,
            checkpoints: Checkpoints::new(&simulation),
            sources: simulation.sources().clone(),
            simulation,
            families: Vec::new(),
            family_by_origin: FxHashMap::default(),
        };
        run.record(record);
        run
    }

    /// The frame that the simulation has reached.
    pub fn frame(&self) -> u32 {
        self.simulation.frame()
    }

    /// The furthest frame in the trace.
    pub fn frontier(&self) -> u32 {
        self.trace.last_frame()
    }

    /// The nearest frame to `frame` that the run is known or hoped to have.
    pub fn clamp(&self, frame: u32) -> u32 {
        frame.min(self.end.unwrap_or(u32::MAX)).max(1)
    }

    /// The detail of `frame`, if the simulation stands there.
    pub fn detail_of(&self, frame: u32) -> Option<&FrameDetail> {
        self.detail.as_ref().filter(|_| self.frame() == frame)
    }

    /// Sets what the playhead's frame is probed for. After a change it has to be replayed.
    pub fn set_probe(&mut self, probe: Probe) {
        if std::mem::replace(&mut self.probe, probe) != probe {
            self.detail = None;
            self.details.forget();
        }
    }

    /// A simulation to replay from: the nearest checkpoint that has not run past `frame`, with the run's actions.
    pub fn simulation_before(&self, frame: u32) -> Simulation {
        let mut simulation = self.checkpoints.at_or_before(frame).clone();
        simulation.set_actions(&self.scenario.actions);
        simulation
    }

    /// Simulates one frame on the way to the detail of `goal`.
    pub fn step_towards(&mut self, goal: u32) {
        let first = self.unprobed_step(goal).unwrap_or(goal);
        if self.frame() >= first || self.frame() < self.checkpoints.at_or_before(first - 1).frame() {
            self.simulation = self.simulation_before(first - 1);
        }
        let next = self.frame() + 1;
        let is_probed = next == first || (goal > self.frontier() && goal - next <= self.likely_lag());
        let mut record = self.simulation.step(if is_probed { self.probe } else { Probe::OFF });
        self.detail = record.detail.take();
        if is_probed {
            self.details.keep(record.network.as_deref_mut());
        }
        // Each checkpoint halves what is left of a long replay, so the replay is not slowed by many clones.
        if goal - self.frame() <= self.frame() - self.checkpoints.at_or_before(self.frame()).frame() {
            self.checkpoints.offer(&self.simulation);
        }
        if self.frame() > self.frontier() {
            self.end = end_of(&self.simulation, &self.scenario);
            adopt_sources(&mut self.sources, &self.simulation, &self.scenario);
            self.record(record);
        }
    }

    pub fn wants_look_ahead(&self) -> bool {
        let spent = replay_cost(self.scout.as_ref().unwrap_or(&self.simulation));
        self.end.is_none() && self.frontier() < self.scenario.frames && spent < LOOK_AHEAD_WORK
    }

    /// Simulates one frame ahead of the playhead.
    pub fn look_ahead(&mut self) {
        let mut scout = match self.scout.take() {
            Some(scout) if scout.frame() >= self.frame() => scout,
            _ => self.simulation.clone(),
        };
        let record = scout.step(Probe::OFF);
        if scout.frame() > self.frontier() {
            self.checkpoints.offer(&scout);
            self.end = end_of(&scout, &self.scenario);
            adopt_sources(&mut self.sources, &scout, &self.scenario);
            self.record(record);
        }
        self.scout = self.end.is_none().then_some(scout);
    }

    /// Brings the findings up to the frontier. It reads the whole trace, so playback does it only now and then.
    pub fn refresh_findings(&mut self) {
        if self.findings.through != self.frontier() {
            self.findings = Findings::of(&self.trace, &self.sources);
        }
    }

    /// Up to the simulation's frame.
    pub fn overview(&self, machine: MachineId) -> Option<Overview> {
        Overview::of(&self.simulation, &self.trace, machine)
    }

    /// Of every machine, up to the simulation's frame, if the project is large enough to have them.
    pub fn overviews(&self) -> Vec<Overview> {
        if is_offered(self.scenario.files.len()) { Overview::of_all(&self.simulation, &self.trace) } else { Vec::new() }
    }

    /// How much of the scripts the run has seen, if a simulation stands at its frontier.
    pub fn coverage(&self) -> Option<Coverage> {
        let furthest = self.scout.iter().chain([&self.simulation]).find(|it| it.frame() == self.frontier());
        furthest.map(|simulation| Coverage::of(simulation, &self.trace))
    }

    /// Makes `kind` happen in the frame after `frame`, and forgets the future that it replaces. Gives the first
    /// frame that has changed.
    pub fn act_after(&mut self, frame: u32, kind: ActionKind) -> u32 {
        let roster = self.scenario.roster();
        self.scenario.actions.retain(|action| action.frame <= frame);
        self.scenario.actions.push(Action { frame: frame + 1, kind });
        // A machine may be there from the start only because an action names it.
        if self.scenario.roster() != roster {
            *self = Self::start(self.scenario.clone());
            return 0;
        }
        self.details.forget();
        self.checkpoints.discard_after(frame);
        if self.frontier() > frame {
            self.trace.truncate(frame);
            self.findings = Findings::of(&self.trace, &self.sources);
            self.families.truncate(self.trace.machines().count());
            for (families, (_, own)) in self.families.iter_mut().zip(self.trace.machines()) {
                families.truncate(own.scripts().len());
            }
            let known = self.families.iter().flatten().max().copied();
            self.family_by_origin.retain(|_, family| Some(*family) <= known);
        }
        if self.frame() > frame {
            self.simulation = self.checkpoints.at_or_before(frame).clone();
            self.detail = None;
        }
        self.simulation.set_actions(&self.scenario.actions);
        (self.scout, self.end) = (None, None);
        frame + 1
    }

    pub fn lobby(&self) -> Lobby {
        self.simulation.lobby()
    }

    pub fn variable_names(&self) -> Vec<EcoString> {
        self.simulation.variable_names()
    }

    /// Of a script on the server, or on the only machine.
    pub fn family(&self, script: ScriptId) -> Family {
        self.family_on(MachineId::SERVER, script)
    }

    /// The same code has the same family on every machine.
    pub fn family_on(&self, machine: MachineId, script: ScriptId) -> Family {
        self.families.get(machine.index()).and_then(|own| own.get(script.0 as usize)).copied().unwrap_or_default()
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    pub fn locate(&self, span: Option<Span>) -> Option<Location> {
        span.map(|span| locate(&self.sources, span))
    }

    fn assign_families(&mut self, machine: MachineId, record: &FrameRecord) {
        self.families.resize(self.families.len().max(machine.index() + 1), Vec::new());
        for script in &record.scripts {
            let next = Family(self.family_by_origin.len() as u32);
            // ZQuest numbers the instances of a script, and they share a colour.
            let name = match self.scenario.engine {
                Engine::Arma if script.is_background() => tickscope_model::trace::ScriptInfo::BACKGROUND.into(),
                Engine::Arma => script.name.clone(),
                Engine::Zquest => crate::features::zquest::unnumbered(&script.name),
            };
            self.families[machine.index()].push(*self.family_by_origin.entry((script.origin, name)).or_insert(next));
        }
    }

    fn record(&mut self, record: FrameRecord) {
        self.assign_families(MachineId::SERVER, &record);
        for other in record.network.iter().flat_map(|network| &network.frames) {
            self.assign_families(other.machine, &other.record);
        }
        self.trace.push(record);
        // Without a frame's detail a replay is under way, and nobody would see them.
        let is_due = self.detail.is_some() && self.findings.is_due(&self.trace);
        if is_due || self.end.is_some() || self.frontier() == self.scenario.frames {
            self.refresh_findings();
        }
        if self.trace.is_full() {
            self.end = Some(self.frontier());
        }
    }
}

pub fn locate(sources: &Sources, span: Span) -> Location {
    let place = sources.place(span);
    Location {
        in_project: sources.find(&place.file) == Some(span.file),
        path: place.file,
        bytes: span.start..span.end,
        line: place.line,
        column: place.column,
    }
}

fn end_of(simulation: &Simulation, scenario: &Scenario) -> Option<u32> {
    let acts_later = scenario.actions.last().is_some_and(|action| action.frame > simulation.frame());
    (simulation.is_idle() && !acts_later).then(|| simulation.frame())
}

/// Cloning the sources costs a pointer for each file, so it is done only in frames that may have added one.
fn adopt_sources(sources: &mut Sources, simulation: &Simulation, scenario: &Scenario) {
    let acted = scenario.actions.binary_search_by_key(&simulation.frame(), |action| action.frame).is_ok();
    if acted || sources.iter().size_hint() != simulation.sources().iter().size_hint() {
        *sources = simulation.sources().clone();
    }
}
