use serde_json::json;

use crate::workspace::Workspace;

const COUNTER: &str = "funds = 0;
private _jobs = [1, 2] apply { [] spawn { funds = funds + 10 } };
waitUntil { _jobs findIf { !scriptDone _x } < 0 };
assert (funds == 20);";

fn space() -> Workspace {
    Workspace::with(&[
        ("racy.sqf", COUNTER),
        ("fixed.sqf", &COUNTER.replace("funds = funds + 10", "isNil { funds = funds + 10 }")),
        ("lost.sqf", "n = 0; { [] spawn { private _n = n; sleep 0.1; n = _n + 1 } } forEach [1, 2];"),
        ("early.sqf", "[] spawn { hint str x };\n[] spawn { x = 1 };"),
        ("open.sqf", "if (true) then {"),
        ("slip.sqf", "hint str x;"),
        ("dice.zs", "global script Active { void run() { Trace(1); } }"),
    ])
}

#[test]
fn a_break_is_explained_and_its_witness_replays() {
    let space = space();
    let parts = [
        "error at racy.sqf:4: Assertion failed",
        "also race at racy.sqf:2",
        "The timer cuts spawn racy.sqf:2 #1 off at racy.sqf:2, just before it sets funds.",
        "When it breaks",
        "`isNil {…}`",
        "Found 1 break",
    ];
    space.tickscope("hunt racy.sqf --save witness.json").assert_prints(1, &parts);
    space.tickscope("run witness.json").assert_prints(1, &["Assertion failed"]);
    let report = space.tickscope("hunt racy.sqf --json").report(1);
    let cut = json!({ "cuts": [{ "file": "racy.sqf", "line": 2, "column": 43 }] });
    assert_eq!(report["breaks"][0]["settings"]["arma"], json!({ "schedule": cut }));
}

#[test]
fn crossing_updates_are_one_break_whose_remedy_is_the_server() {
    let text = "n = 0; sleep 0.2; if (hasInterface) then { n = n + 1; publicVariable 'n' };";
    let (space, remedy) = (Workspace::with(&[("init.sqf", text)]), "have the others ask with `remoteExecCall`");
    let cause = "init.sqf on client 2 sends n before a message from client 1 sets n to 1";
    space.tickscope("hunt init.sqf --mode dedicated --clients 2").assert_prints(1, &[cause, remedy, "Found 1 break"]);
    space.tickscope("run init.sqf --mode dedicated --clients 2 --deny race").assert_prints(1, &[remedy]);
}

#[test]
fn finding_nothing_is_called_no_proof_and_saves_no_file() {
    let space = space();
    space.tickscope("hunt fixed.sqf --save witness.json").assert_prints(0, &["no proof", "5 to 120 FPS"]);
    space.tickscope("run witness.json").assert_refused("witness.json");
}

#[test]
fn the_answer_is_the_same_on_any_number_of_threads() {
    let space = space();
    for (command, status) in [("hunt racy.sqf", 1), ("hunt fixed.sqf", 0), ("sweep lost.sqf", 0)] {
        let [one, three] =
            [1, 3].map(|count| space.tickscope(&format!("{command} --json --threads {count}")).report(status));
        assert_eq!(one, three);
    }
}

#[test]
fn a_race_that_the_plain_run_hits_is_a_break_and_a_plain_mistake_is_not() {
    let space = space();
    space.tickscope("hunt lost.sqf").assert_prints(1, &["race at lost.sqf:1", "The plain run has this already"]);
    space
        .tickscope("hunt early.sqf")
        .assert_prints(1, &["The plain run has this already", "Another schedule hides it"]);
    space.tickscope("hunt slip.sqf").assert_prints(0, &["The plain run has 1 fault already"]);
    space.tickscope("hunt open.sqf").assert_prints(1, &["Nothing ran", "at open.sqf:1"]);
}

#[test]
fn a_witness_whose_cut_meets_no_script_proves_nothing() {
    let cut = json!({ "cuts": [{ "file": "init.sqf", "line": 2, "column": 43 }] });
    let stale = json!({ "version": 1, "files": { "init.sqf": "hint 'fixed';" }, "arma": { "schedule": cut } });
    let report = Workspace::with(&[("stale.json", &stale.to_string())]).tickscope("run stale.json --json").report(0);
    assert_eq!(json!([report["coverage"], report["unreached"][0]["line"]]), json!(["partial", 2]));
}

#[test]
fn what_cannot_be_hunted_is_refused() {
    for (arguments, reason) in [
        ("hunt dice.zs", "one fixed order"),
        ("hunt racy.sqf --runs 0", "0 is not in"),
        ("hunt racy.sqf --save racy.sqf", "is an input"),
    ] {
        space().tickscope(arguments).assert_refused(reason);
    }
}
