//! Each Arma example shows what its card says, and so does the change that the card suggests.

use tickscope::scenario::{Budget, Scenario, SqsLimit};
use tickscope::session::examples;
use tickscope::trace::{Probe, ScriptKind};

use crate::{log_of, records};

fn example(name: &str, frames: u32) -> Scenario {
    Scenario { frames, ..examples::all().into_iter().find(|example| example.name == name).unwrap().scenario }
}

/// The lines are printed in this order, perhaps among others.
#[track_caller]
fn assert_prints(scenario: &Scenario, lines: &[&str]) {
    let log = log_of(&records(scenario, Probe::OFF));
    let mut rest = log.iter();
    for line in lines {
        assert!(rest.any(|(_, text)| text == line), "{line:?} is not in its place in {log:?}");
    }
}

#[test]
fn examples_print_what_their_cards_promise() {
    let claims: &[(&str, u32, &[&str])] = &[
        ("just-missed", 160, &["1 s took 1.00 s", "1.0001 s took 2.00 s"]),
        (
            "lower-fps",
            190,
            &["At 100 FPS, 0.1 s took 0.20 s", "At 50 FPS, 0.1 s took 0.40 s", "At 20 FPS, 0.1 s took 1.00 s"],
        ),
        ("finish-time", 70, &["Rivals: 0, frames: 10", "Rivals: 2, frames: 30"]),
        ("race", 40, &["20 × 100 paid in, total 1000"]),
        ("loading-screen", 110, &["Behind a loading screen: 6 frames", "time is 0", "In the open: 100 frames"]),
        (
            "frame-order",
            2,
            &["EachFrame: unscheduled", "Condition: unscheduled", "Script: scheduled", "Draw3D: unscheduled"],
        ),
        (
            "critical-section",
            20,
            &[
                "Scheduled: cut off 4 times",
                "isNil: cut off 0 times",
                "Handler: cut off 0 times",
                "FSM: cut off 0 times",
                "SQS: cut off 0 times",
            ],
        ),
        ("cba-waits", 110, &["waitAndExecute took 0.50 s", "sleep took 1.00 s"]),
        (
            "mission-functions",
            20,
            &["preInit, unscheduled", "init.sqf, scheduled", "The save is loaded, scheduled", "Welcome, scheduled"],
        ),
        (
            "sqs-action",
            240,
            &["SQS waited for 0 more frames, and took 0.6 s", "SQF waited for 200 more frames, and took 6.1 s"],
        ),
        ("sqs-wrapper", 30, &["Spawned: cut off 20 times", "Through SQS: cut off 0 times"]),
        ("sqs-waits", 170, &["Queued for 0.22 s", "After &2, _time is 2.02", "The door opened at 3.22"]),
        ("fsm-overrun", 10, &["A frame took 31 ms"]),
    ];
    for (name, frames, lines) in claims {
        assert_prints(&example(name, *frames), lines);
    }
}

#[test]
fn the_two_readings_of_each_article_differ_as_the_cards_say() {
    let mut budget = example("per-script", 60);
    assert_prints(&budget, &["32 FPS"]);
    budget.arma.budget = Budget::Shared;
    assert_prints(&budget, &["50 FPS"]);

    let mut sqs = example("sqs-limit", 20);
    assert_prints(&sqs, &["30 steps in 11 frames", "The last frame took 20 ms"]);
    sqs.arma.sqs = SqsLimit::Uninterrupted;
    assert_prints(&sqs, &["30 steps in 1 frames", "The last frame took 49 ms"]);
}

#[test]
fn a_faster_processor_clears_the_backlog() {
    let longest = |scenario: &Scenario| records(scenario, Probe::OFF).iter().map(|record| record.summary.queued).max();
    let mut scenario = example("backlog", 60);
    assert!(longest(&scenario) > Some(15));
    scenario.arma.cpu_scale = 0.5;
    assert_eq!(longest(&scenario), Some(2));
}

#[test]
fn three_kinds_share_the_queue() {
    let created = records(&example("three-kinds", 1), Probe::OFF).remove(1).scripts;
    let kinds: Vec<_> = created.iter().map(|script| script.kind).collect();
    assert_eq!(kinds, [ScriptKind::Sqf, ScriptKind::Sqs, ScriptKind::Fsm]);
}
