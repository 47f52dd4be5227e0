//! Each example shows what its card says, and so does the change that the card suggests.

use tickscope::clock::SECOND;
use tickscope::features::projects::examples;
use tickscope::scenario::{Budget, HordeTick, QuestRule, Scenario, SqsLimit};
use tickscope::trace::scene::{Scene, Shape, SpriteKind};
use tickscope::trace::{FrameDetail, Probe, ScriptKind};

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
        ("missed-flag", 100, &["Signal 1 is up", "Signal 2 is up", "The trigger saw signal 2"]),
        ("held-loading-screen", 60, &["Prepared at time 0", "init.sqf starts in frame 22"]),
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
            &["preInit, unscheduled", "The save is loaded, scheduled", "Welcome, scheduled", "init.sqf, scheduled"],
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

#[test]
fn zquest_examples_print_what_their_cards_promise() {
    let claims: &[(&str, u32, &[&str])] = &[
        ("twelve-scripts", 1, &["Room", "Active", "Ring", "Active, after Waitdraw", "Room, after Waitdraw"]),
        ("ffc-order", 2, &["The screen script is first", "Behind by 2"]),
        ("sprite-scripts", 1, &["Global: 48 and 48", "Fireball: 49", "Arrow: 48"]),
        ("one-by-one", 2, &["Enemies at 34 and 33", "Enemies at 34 and 34"]),
        ("pickup", 20, &["Picked up", "Global notices after Waitdraw"]),
        ("item-timing", 1, &["Off by 0"]),
        ("every-timing", 1, &["Timing 0", "Timing 22", "Timing 38"]),
        ("input", 5, &["A is down, but was not a step ago"]),
        ("hit-by", 40, &["Hit in this frame", "Still there from last frame"]),
        ("screen-freeze", 45, &["FFC 21, enemy 19", "FFC 31, enemy 19", "FFC 41, enemy 20"]),
        ("message-freeze", 30, &["Guard 5, ghost 14", "Guard 5, ghost 24"]),
        ("suspend", 35, &["Moved 22.5", "Moved 0"]),
        ("start-up", 1, &["Init", "HeroInit", "onLaunch", "Active, in frame 1"]),
        ("scrolling", 30, &["Global 10, FFC 9", "Global 20, FFC 9"]),
        ("warping", 30, &["Global 10, generic 8", "Global 30, generic 8"]),
        ("run-frozen", 30, &["Before the menu, FFC 6", "After the menu, FFC 6"]),
    ];
    for (name, frames, lines) in claims {
        assert_prints(&example(name, *frames), lines);
    }

    let mut old_timing = example("item-timing", 1);
    old_timing.zquest.quest_rules.push(QuestRule::OldItemdataScriptTiming);
    assert_prints(&old_timing, &["Off by 1.5"]);

    let hits = log_of(&records(&example("hit-by", 60), Probe::OFF));
    assert!(hits.iter().all(|(_, text)| text != "This is never printed"));
}

/// The screen as a frame ends.
fn last_scene(scenario: &Scenario) -> Scene {
    let Some(FrameDetail::Zquest(frame)) = records(scenario, Probe::DETAIL).pop().unwrap().detail else { panic!() };
    Scene::clone(&frame.steps.last().unwrap().scene)
}

#[test]
fn the_marker_trails_until_it_is_drawn_after_waitdraw() {
    let gap = |scenario: &Scenario| {
        let scene = last_scene(scenario);
        let Shape::Rectangle { corner, .. } = scene.draws[0].shape else { panic!() };
        scene.sprites.iter().find(|sprite| sprite.kind == SpriteKind::Hero).unwrap().position[0] - corner[0]
    };
    let mut scenario = example("trailing-marker", 5);
    assert_eq!(gap(&scenario), 1.5);
    let text = &mut scenario.files["main.zs"];
    *text = text.replace("Waitdraw();", "").replace("int x =", "Waitdraw(); int x =");
    assert_eq!(gap(&scenario), 0.0);
}

#[test]
fn a_draw_after_the_draw_step_is_never_rendered() {
    let scene = last_scene(&example("late-draw", 3));
    assert_eq!((scene.draws.len(), scene.rendered), (2, 1));
}

#[test]
fn horde_examples_print_what_their_cards_promise() {
    let claims: &[(&str, u32, &[&str])] = &[
        ("three-waves", 1250, &["Wave 1", "Wave 2", "Wave 3", "Complete, with 30 units"]),
        ("endless", 510, &["20 living and incoming", "20 living and incoming"]),
        ("job-cap", 170, &["128 jobs"]),
        (
            "stop-or-pause",
            460,
            &[
                "stopped: living and incoming [4,6]",
                "paused: living and incoming [10,0]",
                "stopped: living and incoming [4,0]",
            ],
        ),
        ("late-joiner", 410, &["A player joined at 8 s, with 3 flights in the air"]),
        ("spawn-pending", 310, &["Careless attacks from mid-air, unseen", "Careful attacks"]),
    ];
    for (name, frames, lines) in claims {
        assert_prints(&example(name, *frames), lines);
    }
    let island = records(&example("island", 660), Probe::OFF).pop().unwrap().summary.horde;
    assert!(island.skipped > 20 && island.living + island.skipped == 100, "{island:?}");
    let attacks = log_of(&records(&example("spawn-pending", 310), Probe::OFF));
    assert!(attacks.iter().all(|(_, text)| !text.starts_with("Careful attacks from")));
}

#[test]
fn a_starved_horde_recovers_with_either_remedy() {
    let seconds = |scenario: &Scenario| {
        let log = records(scenario, Probe::OFF).into_iter().flat_map(|record| record.log);
        log.map(|entry| entry.game_time / SECOND).next().unwrap()
    };
    let starved = example("starved", 600);
    let mut per_frame = starved.clone();
    per_frame.arma.horde_tick = HordeTick::PerFrame;
    assert!(seconds(&starved) >= 20);
    assert!(seconds(&Scenario { fps: 60.0, ..starved }) <= 10);
    assert!(seconds(&per_frame) <= 5);
}

#[test]
fn only_the_examples_of_a_fault_have_findings() {
    let faulty = [
        ("late-sleep", "oversleep"),
        ("just-missed", "oversleep"),
        ("lower-fps", "oversleep"),
        ("race", "race"),
        ("backlog", "backlog"),
        ("five-thousand", "starvation"),
        ("heavy-handler", "frame-spike"),
        ("cba-waits", "oversleep"),
        ("sqs-action", "frame-spike"),
        ("sqs-wrapper", "frame-spike"),
        ("trailing-marker", "stale-read"),
        ("late-draw", "lost-write"),
        ("starved", "starvation"),
    ];
    for example in examples::all() {
        let report = tickscope::report::run(&Scenario { frames: 260, ..example.scenario }).report();
        let kinds: Vec<_> = report.findings.iter().map(|finding| finding.kind).collect();
        match faulty.iter().find(|(name, _)| *name == example.name) {
            Some((name, kind)) => assert!(kinds.contains(kind), "{name} has {kinds:?}"),
            None => assert!(kinds.is_empty(), "{} has {kinds:?}", example.name),
        }
    }
}

#[test]
fn multiplayer_examples_print_what_their_cards_promise() {
    let claims: &[(&str, &str, &[&str])] = &[
        ("round-trip", "client 1", &["There and back in 80 ms"; 4]),
        ("round-trip", "client 2", &["There and back in 280 ms"; 4]),
        (
            "own-variables",
            "client 1",
            &["The score here is 0", "The score here is 0", "The score here is 30", "The score here is 30"],
        ),
        ("join-in-progress", "client 2", &["Kept for late joiners", "The weather is rain as I arrive"]),
        ("init-field", "client 1", &["Stocking crate"]),
        ("init-field", "client 2", &["Stocking crate", "I joined late, and found crate"]),
    ];
    for (name, machine, lines) in claims {
        let log = tickscope::report::run(&example(name, 200)).report().log;
        let own = log.iter().filter(|entry| entry.machine.as_deref() == Some(machine));
        assert_eq!(own.map(|entry| entry.text.as_str()).collect::<Vec<_>>(), *lines, "{name}");
    }
}
