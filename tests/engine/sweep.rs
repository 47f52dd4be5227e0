//! Sweeps: each point is a plain run, and the answer is true of the points.

use tickscope::clock::{MILLISECOND, SECOND};
use tickscope::features::projects::examples;
use tickscope::insight::measures::Measures;
use tickscope::insight::sweep::{self, Axis, Breaks, Plan, Results, Verdict};
use tickscope::report;
use tickscope::report::Ending;
use tickscope::scenario::{Action, ActionKind, MachineName, Scenario};

use crate::script;

/// The job needs 20 cycles from frame 2, and a little of frame 22. The sleeper reads its result in frame `fps + 1`.
const JOB: &str = "[] spawn { 60 call TS_fnc_work; loot = 5 };\nsleep 1;\nhint str loot;";

fn swept(scenario: &Scenario, axis: Axis, range: &str) -> Results {
    sweep::run(scenario, Plan::parse(axis, range).unwrap()).unwrap()
}

fn verdict(text: &str, axis: Axis, range: &str) -> Verdict {
    swept(&script(text, 100), axis, range).verdict().unwrap()
}

fn console(frame: u32, code: &str) -> Action {
    Action { frame, kind: ActionKind::Console { code: code.into(), machine: MachineName::Server } }
}

#[test]
fn each_point_is_a_plain_run_of_its_scenario_in_every_view() {
    let mut chosen = examples::all();
    chosen.retain(|example| {
        ["lower-fps", "race", "sqs-action", "screen-freeze", "stop-or-pause"].contains(&example.name)
    });
    assert_eq!(chosen.len(), 5);
    for example in chosen {
        let base = Scenario { frames: example.scenario.frames.min(200), ..example.scenario };
        // These examples have one machine. `across_machines.rs` has the same check for the other axes.
        for axis in Axis::of(base.engine).iter().filter(|axis| [Axis::Fps, Axis::Load, Axis::Seed].contains(axis)) {
            for point in swept(&base, *axis, "7,64").points {
                let mut scenario = base.clone();
                point.apply(*axis, &mut scenario);
                let run = report::run(&Scenario::from_json(&scenario.to_json()).unwrap());
                let (report, measures) = (run.report(), Measures::of(run.trace(), run.sources(), None));
                let completion = (report.ended == Some(Ending::Idle)).then_some(measures.elapsed);
                let context = format!("{} at {}", example.name, axis.quantity(&point.value));
                assert_eq!((point.lateness, point.completion), (measures.worst_lateness, completion), "{context}");
                let faults: Vec<_> = point.faults.iter().map(|fault| (fault.frame, &fault.message)).collect();
                let found: Vec<_> = report.findings.iter().map(|finding| (finding.frame, &finding.message)).collect();
                assert_eq!(faults, found, "{context}");
            }
        }
    }
}

#[test]
fn runs_share_a_span_and_actions_keep_their_time_even_in_stretched_frames() {
    // Every frame takes 20 ms more than its rate asks.
    let mut base = script(r#"addMissionEventHandler ["EachFrame", { 24 call TS_fnc_block }]"#, 100);
    base.actions = vec![console(1, ""), console(51, "hint 'now'"), console(500, "")];
    let own_moment = report::run(&base).trace().frames()[51].start;
    let results = swept(&base, Axis::Fps, "5,50,144");
    assert!(results.span.abs_diff(4 * SECOND) < 30 * MILLISECOND);
    for point in &results.points {
        let mut scenario = base.clone();
        point.apply(Axis::Fps, &mut scenario);
        let run = report::run(&scenario);
        let (frames, printed) = (run.trace().frames(), run.trace().log()[0].frame as usize);
        let last = frames.last().unwrap();
        assert!(last.start < results.span && results.span <= last.start + last.length, "{}", point.value);
        assert!(frames[printed - 1].start < own_moment && own_moment <= frames[printed].start, "{}", point.value);
        assert!(point.actions[0].frame == 1 && point.actions[2].frame > point.frames && point.output.is_none());
    }
    assert_eq!((results.points[1].frames, &results.points[1].actions), (100, &base.actions));
}

#[test]
fn only_a_sweep_of_frame_rates_leaves_out_changes_of_rate() {
    let base = Scenario { actions: vec![Action { frame: 51, kind: ActionKind::Fps(10.0) }], ..script("sleep 99", 100) };
    let (by_rate, by_seed) = (swept(&base, Axis::Fps, "20"), swept(&base, Axis::Seed, "2"));
    assert_eq!((by_rate.span, by_rate.points[0].frames, by_rate.points[0].actions.len()), (6 * SECOND, 120, 0));
    assert_eq!((by_seed.points[0].frames, &by_seed.points[0].actions), (100, &base.actions));
}

#[test]
fn a_threshold_of_frame_rate_is_pinned_to_a_whole_number() {
    let Verdict { breaks, threshold, sentence, output } = verdict(JOB, Axis::Fps, "5..120");
    let fails =
        |fps: u32| !report::run(&Scenario { fps: fps.into(), ..script(JOB, 200) }).trace().diagnostics().is_empty();
    assert_eq!((5..=120).filter(|fps| fails(*fps)).collect::<Vec<_>>(), (5..22).collect::<Vec<_>>());
    assert_eq!((breaks, threshold), (Breaks::Below, Some(22.0)));
    assert!(sentence.starts_with("It breaks below 22 FPS, with the error “Undefined variable"), "{sentence}");
    assert!(sentence.contains(" at init.sqf:3. At 5 FPS, the run ended before the scripts did"), "{sentence}");
    assert_eq!(
        output.unwrap(),
        "The log differs from that of your own settings at 5 to 21 FPS: at 5 FPS, it never prints its line 1, “5”."
    );
    assert!(verdict(JOB, Axis::Fps, "10,20,30").sentence.starts_with("It breaks at 20 FPS and below (but not at 30),"));
}

#[test]
fn a_threshold_of_load_is_found() {
    // Due in frame 2, and late if it misses that and three more: 30 scripts fill five cycles, less its own first turn.
    let verdict = verdict("sleep 0.01", Axis::Load, "0..100");
    assert_eq!((verdict.breaks, verdict.output), (Breaks::Above, None));
    assert_eq!(verdict.sentence, "It breaks above a load of 29, with oversleep at init.sqf:1.");
}

#[test]
fn the_answer_is_honest_where_there_is_no_threshold() {
    let spike = "isNil { 900 call TS_fnc_block };";
    let fail_if = |condition: &str| format!("if ({condition}) then {{ isNil {{ while {{true}} do {{}} }} }};");
    let cases = [
        ("sleep 0.1".into(), Breaks::Nowhere, "Nothing breaks at any frame rate tried (10 to 40)."),
        (
            spike.into(),
            Breaks::Everywhere,
            "It breaks at every frame rate tried (10 to 40), with frame-spike at init.sqf:1.",
        ),
        (
            fail_if("round diag_fps in [10, 30, 40]"),
            Breaks::InPlaces,
            "It breaks at 10 and 30 to 40 FPS, with loop-cap at init.sqf:1, so there is no single threshold.",
        ),
        (
            format!("{}\n{spike}", fail_if("diag_fps < 15")),
            Breaks::Everywhere,
            "It breaks at every frame rate tried (10 to 40), with frame-spike at init.sqf:2; \
             at 10 FPS and below (but not at 20) it also has loop-cap at init.sqf:1.",
        ),
        (
            format!("{}\n{}", fail_if("diag_fps < 15"), fail_if("diag_fps > 15")),
            Breaks::Everywhere,
            "It breaks at every frame rate tried (10 to 40), in more than one way, most often with loop-cap at init.sqf:2.",
        ),
    ];
    for (text, breaks, sentence) in cases {
        let verdict = verdict(&text, Axis::Fps, "10..40:10");
        assert_eq!((verdict.breaks, verdict.threshold, verdict.sentence.as_str()), (breaks, None, sentence));
    }
}

#[test]
fn the_seeds_that_break_are_named() {
    let base = script("if (random 1 < 0.3) then { 900 call TS_fnc_block }", 10);
    let breaks = |seed: &u64| !report::run(&Scenario { seed: *seed, ..base.clone() }).report().findings.is_empty();
    let bad: Vec<_> = (1..=20).filter(breaks).collect();
    let results = swept(&base, Axis::Seed, "1..20");
    let broken = results.points.iter().filter(|point| !point.faults.is_empty());
    assert_eq!(broken.map(|point| point.value as u64).collect::<Vec<_>>(), bad);
    let sentence = results.verdict().unwrap().sentence;
    assert!(sentence.starts_with(&format!("It breaks for {} of 20 seeds ({}", bad.len(), bad[0])), "{sentence}");
}

#[test]
fn ranges_give_round_values() {
    let values = |axis, text| Plan::parse(axis, text).unwrap().values().to_vec();
    assert_eq!(values(Axis::Fps, "7.5..52"), [7.5, 10.0, 15.0, 20.0, 25.0, 30.0, 35.0, 40.0, 45.0, 50.0, 52.0]);
    assert_eq!(values(Axis::Fps, "1.1..1.4:0.1"), [1.1, 1.2, 1.3, 1.4]);
    assert_eq!((values(Axis::Load, "9..9"), values(Axis::Seed, "3, 1,3")), (vec![9.0], vec![1.0, 3.0]));
}

#[test]
fn a_background_load_delays_a_script_as_the_sqf_that_it_stands_for_does() {
    let wakes = |scenario: Scenario| report::run(&scenario).trace().log().len();
    let sleeper = "while {true} do { sleep 0.01; hint '' }";
    let mut loaded = script(sleeper, 300);
    loaded.arma.background_load = 60;
    let spelt_out =
        format!("for '_i' from 1 to 60 do {{ 0 spawn {{ waitUntil {{ 0.5 call TS_fnc_work; false }} }} }}; {sleeper}");
    let (loaded, spelt_out) = (wakes(loaded), wakes(script(&spelt_out, 300)));
    assert!(loaded > 25 && loaded.abs_diff(spelt_out) <= 1, "{loaded} and {spelt_out}");
}

#[test]
fn a_slower_run_is_given_time_to_finish() {
    // Twenty sleeps of three frames each at 5 FPS end a second after the scenario's own 550 frames would.
    let countdown = script("for '_i' from 1 to 20 do { sleep 0.5 }; hint 'up'", 550);
    let point = &swept(&countdown, Axis::Fps, "5").points[0];
    assert_eq!((point.completion, &point.output), (Some(12_200 * MILLISECOND), &None));
}
