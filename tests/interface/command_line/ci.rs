//! Baselines, SARIF, annotations, exclusions and silencing comments.

use serde_json::{Value, json};

use crate::workspace::Workspace;

const BROKEN: &str = "hint (1;";
const STUCK: &str = "ready = false;\nwaitUntil { ready };";
const LOSES: &str = "funds = 0;\nfor \"_i\" from 1 to 2 do { [] spawn {\n    funds = funds + 10;\n} };";

fn read(space: &Workspace, name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(space.path(name)).unwrap()).unwrap()
}

#[test]
fn a_baseline_passes_old_faults_wherever_they_move_and_fails_new_ones() {
    let space = Workspace::with(&[("m/init.sqf", STUCK), ("m/old.sqf", BROKEN)]);
    let run = "run m --frames 5 --deny stuck --baseline known.json";
    space.tickscope(run).assert_refused("--update-baseline");
    space.tickscope(&format!("{run} --update-baseline")).assert_prints(0, &["now lists"]);
    space.write("m/init.sqf", "\r\n// A comment\r\nready = false;\r\n\twaitUntil {ready};");
    space.tickscope(run).assert_prints(0, &["No new faults"]);
    space.tickscope("check m --baseline known.json --update-baseline").assert_prints(0, &["`check m`"]);
    space.tickscope(run).assert_prints(0, &["No new faults"]);
    space.write("m/new.sqf", BROKEN);
    space.tickscope(run).assert_prints(1, &["m/new.sqf:1: error"]);
}

#[test]
fn a_baseline_counts_lines_that_are_alike_and_never_excuses_an_empty_run() {
    let space = Workspace::with(&[("init.sqf", "0 spawn { hint str unset };\n")]);
    space.tickscope("run . --baseline b.json --update-baseline").assert_prints(0, &["1 fault"]);
    space.write("init.sqf", "0 spawn { hint str unset };\n0 spawn { hint str unset };");
    space.tickscope("run . --baseline b.json").assert_prints(1, &["init.sqf:2: error"]);
    space.write("init.sqf", BROKEN);
    space.tickscope("run . --baseline b.json --update-baseline").assert_prints(1, &["Nothing ran"]);
}

#[test]
fn no_output_replaces_a_persons_file() {
    let space = Workspace::with(&[("init.sqf", "1"), ("notes.json", "{\"a\": 1}"), ("b.json", "")]);
    space.tickscope("check . --sarif init.sqf").assert_refused("not written over");
    space.tickscope("check . --baseline notes.json --update-baseline").assert_refused("not a baseline");
    space.tickscope("check . --baseline b.json --sarif b.json").assert_refused("is the baseline");
    assert_eq!(read(&space, "notes.json"), json!({ "a": 1 }));
}

#[test]
fn sarif_gives_paths_from_the_repository_and_fingerprints_that_outlast_a_move() {
    let space =
        Workspace::with(&[(".git/HEAD", ""), ("maps/init.sqf", "execVM \"a b.sqf\";"), ("maps/a b.sqf", STUCK)]);
    let result = |command: &str| {
        let mut command = space.command(&format!("{command} . --frames 5 --sarif ../out.sarif"));
        assert!(command.current_dir(space.path("maps")).output().unwrap().status.success());
        read(&space, "out.sarif")["runs"][0]["results"][0].clone()
    };
    let before = result("run");
    let location = &before["locations"][0]["physicalLocation"];
    assert_eq!(
        json!([before["ruleId"], location["artifactLocation"]["uri"], location["region"]["startLine"]]),
        json!(["stuck", "maps/a%20b.sqf", 2])
    );
    space.write("maps/a b.sqf", format!("\n\n{STUCK}"));
    assert_eq!(result("sweep --fps 50,60")["partialFingerprints"], before["partialFingerprints"]);
}

#[test]
fn annotations_are_one_line_each_and_leave_json_alone() {
    let space = Workspace::with(&[("m/a,b.sqf", BROKEN), ("m/init.sqf", STUCK)]);
    let parts =
        ["\n::error file=m/a%2Cb.sqf,line=1,", "\n::warning file=m/init.sqf,line=2,col=1,title=Tickscope%3A stuck::"];
    space.tickscope("run m --frames 5 --github").assert_prints(1, &parts);
    let outcome = space.tickscope("check m --github --json");
    assert_eq!(outcome.report(1)["files"]["failed"], 1);
    assert!(outcome.err.starts_with("::error file=m/a%2Cb.sqf"), "{}", outcome.err);
}

#[test]
fn an_excluded_file_is_skipped_unless_it_is_included() {
    let space = Workspace::with(&[
        ("m/init.sqf", "#include \"Old\\two.hpp\"\nhint str TWO;"),
        ("m/Old/two.hpp", "#define TWO 2"),
        ("m/Old/a.sqf", BROKEN),
    ]);
    for pattern in ["old", "old\\", "m/Old/", "./m/Old/a.sqf", "a.*"] {
        assert_eq!(space.tickscope(&format!("run m --json --exclude {pattern}")).log(), ["2"]);
    }
    space.tickscope("check m/init.sqf m/Old/a.sqf --exclude old").assert_prints(0, &["1 script compiled"]);
    space.tickscope("check m --exclude other").assert_prints(1, &["1 failed"]);
}

#[test]
fn a_comment_silences_one_kind_on_one_line() {
    let kinds = |text: &str| {
        let report = Workspace::with(&[("init.sqf", text)]).tickscope("run . --frames 5 --json").report(0);
        (report["findings"].as_array().unwrap().len(), report["diagnostics"].as_array().unwrap().len())
    };
    assert_eq!(kinds(&format!("{STUCK} // tickscope-ignore race, stuck: the console ends it")), (0, 0));
    assert_eq!(kinds("ready = false;\n  /* tickscope-ignore stuck */\nwaitUntil { ready };"), (0, 0));
    assert_eq!(kinds("ready = false; // tickscope-ignore stuck\nwaitUntil { ready };"), (1, 0));
    assert_eq!(kinds(&format!("{STUCK} // tickscope-ignore race")), (1, 0));
    assert_eq!(kinds(&format!("{STUCK} // tickscope-ignore stuk")), (1, 1));
}

#[test]
fn a_hunt_heeds_comments_and_baselines_and_not_an_unused_file() {
    let space = Workspace::with(&[("init.sqf", LOSES), ("old.sqf", BROKEN)]);
    space.tickscope("hunt . --github").assert_prints(1, &["::error file=init.sqf,line=3,"]);
    space.tickscope("hunt . --baseline b.json --update-baseline").assert_prints(0, &[]);
    space.tickscope("hunt . --baseline b.json").assert_prints(0, &["No new faults"]);
    space.write("init.sqf", LOSES.replace("10;", "10; // tickscope-ignore race"));
    assert_eq!(space.tickscope("hunt . --json").report(0)["breaks"], json!([]));
}

#[test]
fn a_syntax_error_breaks_a_sweep_only_where_its_file_is_asked_for() {
    let init = "if (diag_fps < 20) then { execVM \"slow.sqf\" };";
    let space = Workspace::with(&[("init.sqf", init), ("slow.sqf", BROKEN), ("old.sqs", BROKEN)]);
    assert_eq!(space.tickscope("sweep . --fps 30,60 --json").report(0)["breaks"], "nowhere");
    assert_eq!(space.tickscope("sweep . --fps 10,60 --json").report(1)["breaks"], "below");
}
