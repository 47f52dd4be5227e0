//! A verdict says what it covers, and no output takes the place of an input.

use std::fs;

use serde_json::json;

use crate::workspace::Workspace;

const SPIKE: &str = "isNil { 900 call TS_fnc_work };";

#[test]
fn deny_passes_on_endless_loops_and_fails_on_code_that_never_ran() {
    let zscript = |body| format!("global script Active {{ void run() {{ {body} }} }}");
    for (name, text, coverage) in [
        ("a.sqf", "sleep 1; hint ''".into(), "complete"),
        ("a.sqf", "while {true} do { sleep 1; hint '' };".into(), "steady"),
        ("a.sqf", "if (true) then { call { waitUntil { sleep 1; false }; }; };".into(), "steady"),
        ("a.sqf", "while {true} do { [] spawn { sleep 1; hint '' }; sleep 0.3 }".into(), "steady"),
        ("a.sqf", "onEachFrame { hint '' }".into(), "steady"),
        ("a.sqf", "f = { [f, [], 1] call CBA_fnc_waitAndExecute }; call f".into(), "steady"),
        ("a.sqs", "#top\n~1\ngoto \"top\"".into(), "steady"),
        ("a.zs", zscript("while (true) { Waitframes(70); Trace(1); }"), "steady"),
        ("a.sqf", format!("sleep 15; {SPIKE}"), "partial"),
        ("a.sqf", format!("call {{ sleep 15 }}; {SPIKE}"), "partial"),
        ("a.sqf", format!("waitUntil {{ time > 15 }}; {SPIKE}"), "partial"),
        ("a.sqf", format!("while {{ time < 15 }} do {{ sleep 1 }}; {SPIKE}"), "partial"),
        ("a.sqf", format!("while {{true}} do {{ sleep 15; {SPIKE} }}"), "partial"),
        ("a.sqf", "for '_i' from 1 to 20 do { sleep 1 }".into(), "partial"),
        ("a.sqf", format!("[{{ {SPIKE} }}, [], 15] call CBA_fnc_waitAndExecute"), "partial"),
        ("a.sqf", format!("[{{ time > 15 }}, {{ {SPIKE} }}] call CBA_fnc_waitUntilAndExecute"), "partial"),
        ("a.sqs", "~15\nhint \"late\"".into(), "partial"),
        ("a.zs", zscript("Waitframes(900); Trace(1);"), "partial"),
    ] {
        let space = Workspace::with(&[(name, &text)]);
        assert_eq!(space.tickscope(&format!("run {name} --json")).report(0)["coverage"], coverage, "{text}");
        let denying = format!("run {name} --deny frame-spike");
        assert_eq!(space.tickscope(&denying).status, i32::from(coverage == "partial"), "{text}");
        assert_eq!(space.tickscope(&format!("{denying} --allow-unreached")).status, 0, "{text}");
    }
}

#[test]
fn a_run_or_a_sweep_that_ends_before_its_scripts_says_so() {
    let space = Workspace::with(&[("a.sqf", &format!("sleep 15;\n{SPIKE}")), ("b.sqf", "while {true} do { sleep 1 }")]);
    let wait = "a.sqf has 3.02 s left to wait at a.sqf:1";
    space.tickscope("run a.sqf").assert_prints(0, &["ended before the scripts did", wait, "No errors so far."]);
    let unreached = json!([{ "file": "a.sqf", "line": 1, "message": "a.sqf has 3.02 s left to wait" }]);
    assert_eq!(space.tickscope("run a.sqf --json").report(0)["unreached"], unreached);
    space
        .tickscope("sweep a.sqf --fps 50 --deny race")
        .assert_prints(1, &["in the first 12 s", wait, "Raise --frames"]);
    let sweep = space.tickscope("sweep a.sqf --fps 20,50 --json").report(0);
    assert_eq!(json!([sweep["breaks"], sweep["coverage"]]), json!(["unknown", "partial"]));
    space.tickscope("sweep a.sqf --fps 50 --frames 800").assert_prints(0, &["with frame-spike at a.sqf:2."]);
    let endless = space.tickscope("sweep b.sqf --fps 20,50 --deny race");
    endless.assert_prints(0, &["No fault shows in the first 12 s", "only repeating"]);
}

#[test]
fn running_nothing_is_a_failure() {
    let space = Workspace::with(&[
        ("m/a.sqf", "hint 'a'"),
        ("m/b.sqf", "hint 'b'"),
        ("q/a.zs", "int twice(int n) { return n; }"),
    ]);
    for command in ["run m", "run m --load 5", "run m --json", "sweep m", "sweep m --load --json", "run q"] {
        space.tickscope(command).assert_prints(1, &["Nothing ran"]);
    }
}

#[test]
fn an_output_never_replaces_an_input() {
    let scenario = json!({ "version": 1, "files": { "init.sqf": "hint 'a'" } }).to_string();
    let files = [
        ("m/init.sqf", "hint 'a'"),
        ("m/unused.sqf", "1"),
        ("m/scenario.json", r#"{"version": 1}"#),
        ("s.json", &scenario),
    ];
    let space = Workspace::with(&files);
    fs::hard_link(space.path("m/init.sqf"), space.path("linked.json")).unwrap();
    for command in [
        "run m/init.sqf --trace m/init.sqf",
        "run m/init.sqf --trace m/unused.sqf",
        "run m --trace m/../m/scenario.json",
        "run m --trace linked.json",
        "run s.json --trace ./s.json",
    ] {
        space.tickscope(command).assert_refused("is an input");
    }
    files.iter().for_each(|(name, text)| assert_eq!(fs::read_to_string(space.path(name)).unwrap(), *text));
    space.write("m/out.json", " ".repeat(9999) + "old");
    space.tickscope("run m --trace m/out.json").assert_prints(0, &[]);
    assert!(!fs::read_to_string(space.path("m/out.json")).unwrap().contains("old"));
}

#[cfg(unix)]
#[test]
fn long_work_shows_progress_and_an_interrupt_keeps_what_it_has() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let space = Workspace::with(&[("a.sqf", "hint 'early'; n = 0; while {true} do { n = n + 1 }")]);
    space.tickscope("run a.sqf --frames 4000000000 --trace missing/out.json").assert_refused("cannot be written");
    for (command, kept) in [("run", "early"), ("sweep", "\"interrupted\": true")] {
        let mut command = space.command(&format!("{command} a.sqf --frames 4000000000 --json"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let progress = BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        let output = child.wait_with_output().unwrap();
        let report = String::from_utf8(output.stdout).unwrap();
        assert!(progress.contains("Ctrl-C"), "{progress}");
        assert!(
            output.status.code() == Some(130) && report.contains(kept) && report.contains("interrupted"),
            "{report}"
        );
    }
}

#[test]
fn a_place_far_along_a_line_is_quoted_briefly_and_keeps_its_column() {
    let space = Workspace::with(&[("a.sqf", &("x = 'é'; ".repeat(500) + "y = * 2;"))]);
    let outcome = space.tickscope("check a.sqf");
    outcome.assert_prints(1, &["a.sqf:1:4505", "y = * 2;"]);
    assert!(outcome.out.len() < 1000, "{}", outcome.out);
}

#[test]
fn exported_turns_have_a_length_and_nothing_that_keeps_them_from_being_totalled() {
    let space = Workspace::with(&[("a.sqf", "onEachFrame {}; terminate ([] spawn { sleep 1 }); sleep 0.1")]);
    space.tickscope("run a.sqf --frames 9 --trace out.json").assert_prints(0, &[]);
    let trace: serde_json::Value = serde_json::from_slice(&fs::read(space.path("out.json")).unwrap()).unwrap();
    let turns: Vec<_> = trace["traceEvents"].as_array().unwrap().iter().filter(|event| event["ph"] == "X").collect();
    assert!(turns.iter().any(|turn| turn["turn"]["ended"] == "terminated"));
    assert!(turns.iter().all(|turn| turn["args"].is_null() && turn["dur"].as_f64() > Some(0.0)));
}
