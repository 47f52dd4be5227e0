//! The public way to run a scenario, whichever engine it is for.

use ecow::EcoString;

use crate::insight::findings::silences;
use tickscope_base::access::Tracks;
use tickscope_base::activity::{Activity, LiveScript};
use tickscope_base::observation::{Interest, Observation};
use tickscope_base::pasted::{self, Explainer};
use tickscope_base::source::{Place, Sources, Span};
use tickscope_model::Checked;
use tickscope_model::lobby::Lobby;
use tickscope_model::scenario::{self, Action, Scenario};
use tickscope_model::trace::network::{MachineId, StuckWait};
use tickscope_model::trace::{FrameRecord, Pending, Probe, Silences};
use {tickscope_arma as arma, tickscope_zquest as zquest};

/// A run between two frames. It is plain data, so a clone is a checkpoint.
#[derive(Clone)]
pub struct Simulation {
    engine: Engine,
    explainer: Explainer,
}

#[derive(Clone)]
enum Engine {
    Arma(Box<arma::Mission>),
    Zquest(Box<zquest::Engine>),
}

/// Calls a method that every engine has.
macro_rules! dispatch {
    ($engine:expr, $($call:tt)+) => {
        match $engine {
            Engine::Arma(engine) => engine.$($call)+,
            Engine::Zquest(engine) => engine.$($call)+,
        }
    };
}

impl Simulation {
    /// Compiles the files and runs start-up. The record is frame 0's, and holds the compiler's diagnostics.
    pub fn start(scenario: &Scenario) -> (Self, FrameRecord) {
        Self::start_by(scenario, arma::Mission::start)
    }

    /// The same, for a run that logs what Arma's scripts share. That is slower, and changes nothing.
    pub(crate) fn start_tracked(scenario: &Scenario) -> (Self, FrameRecord) {
        Self::start_by(scenario, arma::Mission::start_tracked)
    }

    fn start_by(scenario: &Scenario, start: fn(&Scenario) -> (arma::Mission, FrameRecord)) -> (Self, FrameRecord) {
        let (engine, mut record) = match scenario.engine {
            scenario::Engine::Arma => {
                let (engine, record) = start(scenario);
                (Engine::Arma(Box::new(engine)), record)
            }
            scenario::Engine::Zquest => {
                let (engine, record) = zquest::Engine::start(scenario);
                (Engine::Zquest(Box::new(engine)), record)
            }
        };
        let mut simulation = Self { engine, explainer: Explainer::default() };
        simulation.explain(&mut record);
        let warnings = pasted::warnings(simulation.sources(), &mut record.diagnostics.iter().map(|(each, _)| each));
        let (silences, misspelt) = silences(simulation.sources());
        record.diagnostics.extend(warnings.into_iter().chain(misspelt).map(|warning| (warning, 1)));
        record.silences = (silences != Silences::default()).then(|| Box::new(silences));
        (simulation, record)
    }

    /// Runs the next frame.
    pub fn step(&mut self, probe: Probe) -> FrameRecord {
        let mut record = dispatch!(&mut self.engine, step(probe));
        self.explain(&mut record);
        record
    }

    fn explain(&mut self, record: &mut FrameRecord) {
        let sources = dispatch!(&self.engine, sources());
        let others = record.network.iter_mut().flat_map(|it| &mut it.frames).map(|it| &mut it.record.diagnostics);
        for diagnostics in [&mut record.diagnostics].into_iter().chain(others) {
            self.explainer.explain(diagnostics, |(diagnostic, _)| diagnostic, sources);
        }
    }

    /// The last frame that has run.
    pub fn frame(&self) -> u32 {
        dispatch!(&self.engine, frame())
    }

    /// Whether nothing more can happen without a new action. Stepping on is harmless.
    pub fn is_idle(&self) -> bool {
        dispatch!(&self.engine, is_idle())
    }

    /// The scripts and callbacks that have code ahead of them which they have never reached.
    pub fn pending(&self) -> Vec<Pending> {
        dispatch!(&self.engine, pending())
    }

    /// The queue of an Arma machine, in order of creation and without the background load.
    pub(crate) fn live_scripts(&self, machine: MachineId) -> Vec<LiveScript> {
        if let Engine::Arma(mission) = &self.engine { mission.live_scripts(machine) } else { Vec::new() }
    }

    pub(crate) fn activity(&self, machine: MachineId) -> Option<Activity> {
        if let Engine::Arma(mission) = &self.engine { mission.activity(machine) } else { None }
    }

    /// What can be chosen before an Arma mission starts.
    pub fn lobby(&self) -> Lobby {
        if let Engine::Arma(mission) = &self.engine { mission.lobby().clone() } else { Lobby::default() }
    }

    pub(crate) fn take_tracks(&mut self) -> Tracks {
        if let Engine::Arma(mission) = &mut self.engine { mission.take_tracks() } else { Tracks::default() }
    }

    /// The parts of `arma.schedule` that have had no effect so far.
    pub(crate) fn unused_schedule(&self) -> Vec<(Option<Place>, EcoString)> {
        if let Engine::Arma(mission) = &self.engine { mission.unused_schedule() } else { Vec::new() }
    }

    pub(crate) fn review_waits(&mut self) -> Option<Vec<StuckWait>> {
        if let Engine::Arma(mission) = &mut self.engine { mission.review_waits_now() } else { None }
    }

    /// Whether an error is the compiler's, about a file that the run has had no use for.
    pub(crate) fn is_in_unused_file(&self, error: Span) -> bool {
        matches!(&self.engine, Engine::Arma(mission) if mission.is_in_unused_file(error))
    }

    pub fn has_actions_ahead(&self) -> bool {
        dispatch!(&self.engine, has_actions_ahead())
    }

    /// Replaces the actions still to come with those of `actions` that lie after the current frame.
    pub fn set_actions(&mut self, actions: &[Action]) {
        dispatch!(&mut self.engine, set_actions(actions));
    }

    /// The texts that spans so far point into. A console line joins them in the frame that runs it.
    pub fn sources(&self) -> &Sources {
        dispatch!(&self.engine, sources())
    }

    /// Roughly the bytes that a clone takes.
    pub fn memory(&self) -> usize {
        dispatch!(&self.engine, memory())
    }

    /// Instructions and turns so far: a portable measure of what a replay costs.
    pub fn work(&self) -> u64 {
        dispatch!(&self.engine, work())
    }

    /// From now on, follows every instruction for what `interest` names. That is slower, and changes nothing.
    pub fn observe(&mut self, interest: Interest) {
        dispatch!(&mut self.engine, observe(interest));
    }

    /// What was observed in the last frame. Take it after [`Simulation::observe`], and after every step.
    pub fn take_observation(&mut self) -> Observation {
        dispatch!(&mut self.engine, take_observation())
    }

    /// What another machine of a mission had when observing began. What it does later comes with its frames, in
    /// [`FrameRecord::network`].
    pub fn take_observation_on(&mut self, machine: MachineId) -> Observation {
        match &mut self.engine {
            Engine::Arma(mission) => mission.take_observation_on(machine),
            Engine::Zquest(engine) => engine.take_observation(),
        }
    }

    /// How many machines there have been so far.
    pub(crate) fn machine_count(&self) -> usize {
        if let Engine::Arma(mission) = &self.engine { mission.machine_count() } else { 1 }
    }

    /// Variables that the engine knows of now, and that can be observed. A name may be repeated.
    pub fn variable_names(&self) -> Vec<EcoString> {
        dispatch!(&self.engine, variable_names())
    }

    /// Frees unused values at every chance. It is slow and must change nothing, which tests rely on.
    pub fn collect_eagerly(&mut self) {
        if let Engine::Arma(engine) = &mut self.engine {
            engine.collect_eagerly();
        }
    }
}

/// Compiles each script file on its own, or only the scenario's `entry`, and runs nothing.
pub fn check(scenario: &Scenario) -> Checked {
    let mut checked = arma::check(scenario);
    if scenario.entry.is_none() {
        checked.diagnostics.extend(arma::config::check_other_missions(&checked.sources));
    }
    zquest::check(scenario, &mut checked);
    explained(checked)
}

/// Compiles as a run would. ZScript files then see each other without an import.
pub fn check_for_run(scenario: &Scenario) -> Checked {
    let checked = match scenario.engine {
        scenario::Engine::Arma => arma::check(scenario),
        scenario::Engine::Zquest => zquest::check_together(scenario),
    };
    // Without an error the run goes ahead, and it searches every file for flaws itself.
    if checked.diagnostics.iter().any(|it| it.is_error()) { explained(checked) } else { checked }
}

fn explained(mut checked: Checked) -> Checked {
    Explainer::default().explain(&mut checked.diagnostics, |diagnostic| diagnostic, &checked.sources);
    let warnings = pasted::warnings(&checked.sources, &mut checked.diagnostics.iter());
    checked.diagnostics.extend(warnings);
    checked.diagnostics.extend(silences(&checked.sources).1);
    checked
}
