use serde_json::json;

use crate::workspace::Workspace;

fn space() -> Workspace {
    Workspace::with(&[
        ("job.sqf", "[] spawn { 60 call TS_fnc_work; loot = 5 };\nsleep 1;\nhint str loot;"),
        ("nap.sqf", "sleep 0.1; hint str diag_frameNo"),
        ("dice.zs", "global script Active { void run() { Trace(Rand(1000)); } }"),
        ("empty/notes.txt", ""),
    ])
}

#[test]
fn a_sweep_prints_a_table_and_its_answer() {
    let parts = [" FPS   Lateness  Completion  Output   Findings", "differs  error", "It breaks below 22 FPS"];
    space().tickscope("sweep job.sqf").assert_prints(1, &parts);
    space()
        .tickscope("sweep job.sqf --fps 30..60")
        .assert_prints(0, &["Nothing breaks at any frame rate tried (30 to 60)"]);
    space()
        .tickscope("sweep dice.zs")
        .assert_prints(0, &["any seed tried (1 to 20)", "your own settings for 19 of 20 seeds"]);
}

#[test]
fn the_json_of_a_point_agrees_with_a_run() {
    let space = space();
    let sweep = space.tickscope("sweep nap.sqf --load 0,60 --frames 50 --json").report(0);
    let head = ["version", "axis", "span", "breaks", "threshold"].map(|key| &sweep[key]);
    assert_eq!(json!(head), json!([1, "load", 1.0, "above", 0.0]));
    let (point, run) = (&sweep["points"][1], space.tickscope("run nap.sqf --load 60 --json").report(0));
    assert_eq!(
        (&point["value"], &point["lateness"], &point["completion"]),
        (&json!(60.0), &json!(0.1), &run["realTime"])
    );
    assert_eq!(point["output"], json!({ "line": 1, "text": "11", "insteadOf": "6" }));
    for key in ["kind", "file", "line", "frame", "message"] {
        assert_eq!(point["faults"][0][key], run["findings"][0][key]);
    }
}

#[test]
fn a_finding_fails_a_sweep_only_if_it_is_denied() {
    space().tickscope("sweep nap.sqf --load --deny race").assert_prints(0, &["oversleep"]);
    space().tickscope("sweep nap.sqf --load --deny oversleep").assert_prints(1, &["oversleep"]);
}

#[test]
fn bad_ranges_are_refused() {
    for (arguments, reason) in [
        ("sweep nap.sqf --fps 60..10", "a range must rise, and 60 is above 10"),
        ("sweep nap.sqf --fps 0..10", "a frame rate is a number from 1 to 1000"),
        ("sweep nap.sqf --fps NaN", "a frame rate is a number from 1 to 1000"),
        ("sweep nap.sqf --fps 10-60", "expected FROM..TO"),
        ("sweep nap.sqf --fps 10..60:0", "the step must be"),
        ("sweep nap.sqf --load 0..9:0.5", "a background load is a whole number from 0 to 1000"),
        ("sweep nap.sqf --seed 1..4000000000", "from 1 to 200 values"),
        ("sweep nap.sqf --seed --fps", "cannot be used with"),
        ("sweep dice.zs --load", "no background load"),
        ("sweep empty", "holds no script file"),
        ("run dice.zs --load 5", "no background load"),
        ("run nap.sqf --load 1001", "1001 is not in"),
    ] {
        space().tickscope(arguments).assert_refused(reason);
    }
}
