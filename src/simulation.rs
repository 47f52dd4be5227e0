//! The public way to run a scenario, whichever engine it is for.

use ecow::EcoString;

use crate::diagnostic::Diagnostic;
use crate::scenario::{self, Action, Scenario};
use crate::source::Sources;
use crate::trace::observation::{Interest, Observation};
use crate::trace::{FrameRecord, Probe};
use crate::{arma, pasted, zquest};

/// A run between two frames. It is plain data, so a clone is a checkpoint.
#[derive(Clone)]
pub struct Simulation {
    engine: Engine,
}

#[derive(Clone)]
enum Engine {
    Arma(Box<arma::Engine>),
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
        let (simulation, mut record) = match scenario.engine {
            scenario::Engine::Arma => {
                let (engine, record) = arma::Engine::start(scenario);
                (Self { engine: Engine::Arma(Box::new(engine)) }, record)
            }
            scenario::Engine::Zquest => {
                let (engine, record) = zquest::Engine::start(scenario);
                (Self { engine: Engine::Zquest(Box::new(engine)) }, record)
            }
        };
        pasted::explain(&mut record.diagnostics, |(diagnostic, _)| diagnostic, simulation.sources());
        let warnings = pasted::warnings(simulation.sources(), &mut record.diagnostics.iter().map(|(each, _)| each));
        record.diagnostics.extend(warnings.into_iter().map(|warning| (warning, 1)));
        (simulation, record)
    }

    /// Runs the next frame.
    pub fn step(&mut self, probe: Probe) -> FrameRecord {
        let mut record = dispatch!(&mut self.engine, step(probe));
        pasted::explain(&mut record.diagnostics, |(diagnostic, _)| diagnostic, self.sources());
        record
    }

    /// The last frame that has run.
    pub fn frame(&self) -> u32 {
        dispatch!(&self.engine, frame())
    }

    /// Whether nothing more can happen without a new action. Stepping on is harmless.
    pub fn is_idle(&self) -> bool {
        dispatch!(&self.engine, is_idle())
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
        checked.diagnostics.extend(arma::description_warnings(&checked.sources));
    }
    zquest::check(scenario, &mut checked);
    checked.explained()
}

/// Compiles as a run would. ZScript files then see each other without an import.
pub fn check_for_run(scenario: &Scenario) -> Checked {
    match scenario.engine {
        scenario::Engine::Arma => arma::check(scenario).explained(),
        scenario::Engine::Zquest => zquest::check_together(scenario).explained(),
    }
}

#[derive(Debug, Default)]
pub struct Checked {
    pub sources: Sources,
    /// How many of the files are scripts.
    pub scripts: usize,
    /// How many of those have an error, in themselves or in what they include.
    pub failed: usize,
    pub diagnostics: Vec<Diagnostic>,
}

impl Checked {
    fn explained(mut self) -> Self {
        pasted::explain(&mut self.diagnostics, |diagnostic| diagnostic, &self.sources);
        let warnings = pasted::warnings(&self.sources, &mut self.diagnostics.iter());
        self.diagnostics.extend(warnings);
        self
    }
}
