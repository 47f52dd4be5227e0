//! Properties that every run must have, tried on generated scripts and on the examples.

mod across_machines;
mod any_input;
mod calibration;
mod compare;
mod costs;
mod examples;
mod horde_form;
mod horde_names;
mod hordes;
mod lessons;
mod links;
mod machines;
mod overview;
mod pasted;
mod replay;
mod stamps;
mod stepping;
mod steps;
mod sweep;
mod timeline;
mod watch;
mod why;
mod zquest;
mod zscript;
mod zscript_library;

use proptest::test_runner::{Config, RngSeed};
use tickscope::scenario::Scenario;
use tickscope::session::Session;
use tickscope::session::protocol::{Reply, View};
use tickscope::simulation::Simulation;
use tickscope::trace::{FrameRecord, Probe};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn script(text: &str, frames: u32) -> Scenario {
    Scenario { frames, ..Scenario::from_files([("init.sqf", text)]) }
}

/// Every frame's record, start-up included.
fn records(scenario: &Scenario, probe: Probe) -> Vec<FrameRecord> {
    let (mut simulation, first) = Simulation::start(scenario);
    std::iter::once(first).chain((0..scenario.frames).map(|_| simulation.step(probe))).collect()
}

fn finish(session: &mut Session) -> View {
    match session.finish() {
        Reply::View(view) => *view,
        other => panic!("expected a view, got {other:?}"),
    }
}

fn log_of(records: &[FrameRecord]) -> Vec<(u32, String)> {
    records.iter().flat_map(|record| &record.log).map(|entry| (entry.frame, entry.text.to_string())).collect()
}
