mod ci;
mod why;

use std::process::Stdio;

use serde_json::json;
use tickscope::limits::{FILE_BYTES, SCENARIO_BYTES};

use crate::workspace::Workspace;

const NAP: &str = "sleep 0.5; systemChat str diag_frameNo;";

#[test]
fn a_script_a_folder_and_a_scenario_file_give_one_report() {
    let scenario = json!({ "version": 1, "files": { "init.sqf": NAP } }).to_string();
    let space = Workspace::with(&[("mission/init.sqf", NAP), ("mission/logo.paa", "?"), ("nap.json", &scenario)]);
    let report = space.tickscope("run nap.json --json").report(0);
    for (key, value) in
        [("version", json!(1)), ("frames", json!(26)), ("diagnostics", json!([])), ("findings", json!([]))]
    {
        assert_eq!(report[key], value);
    }
    let entry = &report["log"][0];
    assert_eq!(
        json!([entry["frame"], entry["time"], entry["script"], entry["text"]]),
        json!([26, 0.5, "init.sqf", "26"])
    );
    assert_eq!(space.tickscope("run mission --json").report(0), report);
    assert_eq!(space.tickscope("run mission/init.sqf --json").report(0), report);
}

#[test]
fn zscript_runs_alone_with_its_imports_and_is_checked_file_by_file() {
    let space = Workspace::with(&[
        ("q/main.zs", "import \"lib/Maths.zh\"\nglobal script Active { void run() { Trace(twice(2)); } }"),
        ("q/lib/maths.zh", "int twice(int n) { return 2 * n; }"),
        ("q/other.z", "ffc script Other { void run() { Trace(twice(3)); } }"),
    ]);
    assert_eq!(space.tickscope("run q/main.zs --json").log(), ["4.0000"]);
    assert_eq!(space.tickscope("run q --json").log(), ["6.0000", "4.0000"]);
    space.tickscope("run q").assert_prints(0, &["2 scripts ran for 1 frame", "60.0 FPS"]);
    space.tickscope("check q/main.zs").assert_prints(0, &["1 script compiled, 0 failed"]);
    space.tickscope("check q").assert_prints(1, &["other.z:1:", "1 script compiled, 1 failed"]);
}

#[test]
fn options_override_a_folders_settings() {
    let space = Workspace::with(&[("init.sqf", NAP), ("scenario.json", r#"{"version": 1, "fps": 10}"#)]);
    assert_eq!(space.tickscope("run . --json").log(), ["6"]);
    assert_eq!(space.tickscope("run . --json --fps 100").log(), ["51"]);
    assert_eq!(space.tickscope("run . --json --frames 3").report(0)["frames"], 3);
    space.write("init.sqf", "hint str random 1000");
    let draw = |seed| space.tickscope(&format!("run . --json {seed}")).log();
    assert_eq!(draw("--seed 1"), draw(""));
    assert_ne!(draw("--seed 2"), draw(""));
}

#[test]
fn readable_output_has_the_log_the_error_and_a_summary_without_escapes() {
    let space = Workspace::with(&[("m/init.sqf", "sleep 0.5; hint \"up\x1b[2J\";\nhint str unset;")]);
    let outcome = space.tickscope("run m");
    outcome.assert_prints(
        1,
        &["frame 26    0.500 s  init.sqf  up", "init.sqf:2:10", "hint str unset;", "26 frames", "1 error"],
    );
    assert!(!outcome.out.contains('\x1b'));
    let error = &space.tickscope("run m --json").report(1)["diagnostics"][0];
    assert_eq!(
        json!([error["severity"], error["file"], error["line"], error["column"]]),
        json!(["error", "init.sqf", 2, 10])
    );
}

#[test]
fn a_lone_script_is_the_entry_and_brings_only_what_it_names() {
    let space = Workspace::with(&[
        ("m/ai/Patrol.sqf", r#"hint "patrol"; private _next = "Lib\REST.sqf"; execVM _next;"#),
        ("m/ai/lib/rest.sqf", "hint 'rest'; execVM 'ai\\home.sqf';"),
        ("m/ai/home.sqf", "hint 'home';"),
        ("m/ai/init.sqf", "this does not ( compile"),
    ]);
    assert_eq!(space.tickscope("run m/ai/Patrol.sqf --json").log(), ["patrol", "rest", "home"]);
}

#[test]
fn a_lone_script_finds_includes_above_it_and_is_checked_alone() {
    let space = Workspace::with(&[
        ("addon/fn/a.sqf", "#include \"..\\Macros.hpp\"\nhint NAME; if (false) then { execVM 'b.sqf' };"),
        ("addon/macros.hpp", "#include \"inc\\name.h\"\n"),
        ("addon/inc/name.h", "#define NAME \"found\"\n"),
        ("addon/fn/b.sqf", "hint 'b'"),
    ]);
    assert_eq!(space.tickscope("run addon/fn/a.sqf --json").log(), ["found"]);
    space.write("addon/fn/b.sqf", "1 +");
    let report = space.tickscope("check addon/fn/a.sqf --json").report(0);
    assert_eq!((&report["files"]["compiled"], &report["diagnostics"]), (&json!(1), &json!([])));
}

#[test]
fn scripts_are_read_in_any_encoding() {
    let space = Workspace::with(&[]);
    space.write(
        "wide.SQF",
        "\u{feff}// one\rhint \"é€\";".encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>(),
    );
    space.write("old.sqf", b"// one\r\nhint \"Le caf\xE9 co\xFBte 2 \x80\";");
    assert_eq!(space.tickscope("run wide.SQF --json").log(), ["é€"]);
    assert_eq!(space.tickscope("run old.sqf --json").log(), ["Le café coûte 2 €"]);
}

#[test]
fn unusable_input_exits_with_2_and_says_why() {
    let space = Workspace::with(&[
        ("a.sqf", ""),
        ("bad.json", "{\"version\": 1,\r\n  \"é\": 1, \"files\": {}}"),
        ("notes/readme.txt", ""),
        ("folder/init.sqf", ""),
        ("folder/scenario.json", r#"{"version": 1, "fps": 0}"#),
    ]);
    space.write("big.sqf", " ".repeat(FILE_BYTES + 1));
    for (arguments, part) in [
        ("", "Usage"),
        ("run a.sqf --fps 0", "from 1 to 1000"),
        ("run a.sqf --fps NaN", "from 1 to 1000"),
        ("run a.sqf --frames -1", "--frames"),
        ("run nowhere.sqf --json", "`nowhere.sqf` does not exist"),
        ("run bad.json", "bad.json:2:3"),
        ("run folder", "scenario.json:1:23"),
        ("run notes", "no script file"),
        ("run notes/readme.txt", "is not a script"),
        ("run big.sqf", "`big.sqf` is over the 2 MB limit"),
        ("check notes", "no script file"),
    ] {
        space.tickscope(arguments).assert_refused(part);
    }
}

#[test]
fn check_counts_files_across_paths_and_runs_nothing() {
    let space = Workspace::with(&[
        ("a/init.sqf", "hint 'ran'; 1 / 0"),
        ("a/logo.paa", ""),
        ("a/.git/hook.sqf", "("),
        ("b/init.sqf", "x = 1;\ny = * 2;"),
        ("c.sqf", ""),
    ]);
    space.tickscope("check a c.sqf").assert_prints(0, &["2 scripts compiled, 0 failed, 1 other file passed over"]);
    let report = space.tickscope("check a b c.sqf --json").report(1);
    assert_eq!(report["files"], json!({ "compiled": 2, "failed": 1, "passedOver": 1 }));
    let (error, path) = (&report["diagnostics"][0], std::path::Path::new("b").join("init.sqf"));
    assert_eq!(json!([error["file"], error["path"], error["line"]]), json!(["init.sqf", path, 2]));
    space.tickscope("check nowhere a").assert_prints(2, &["1 script compiled"]);
}

#[test]
fn a_fault_in_a_header_is_listed_once_and_fails_each_script() {
    let include = "#include \"shared.hpp\"\n";
    let space = Workspace::with(&[("a.sqf", include), ("b.sqf", include), ("shared.hpp", "x = * 2;\n")]);
    let report = space.tickscope("check . --json").report(1);
    assert_eq!((&report["files"]["failed"], report["diagnostics"].as_array().unwrap().len()), (&json!(2), 1));
}

#[test]
fn check_takes_a_folder_that_is_too_large_to_run() {
    let space = Workspace::with(&[("init.sqf", "")]);
    let header = " ".repeat(FILE_BYTES);
    (0..=SCENARIO_BYTES / FILE_BYTES).for_each(|index| space.write(&format!("{index}.hpp"), &header));
    space.tickscope("run .").assert_refused("32 MB limit");
    space.write("huge.sqf", header + " ");
    space.tickscope("check .").assert_prints(1, &["`huge.sqf` is over the 2 MB limit", "1 script compiled, 1 failed"]);
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let space = Workspace::with(&[("init.sqf", r#"for "_i" from 1 to 5000 do { hint "more than a pipe holds" }"#)]);
    for arguments in ["run .", "run . --json"] {
        let mut child = space.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[cfg(unix)]
#[test]
fn links_are_followed_once_and_odd_files_are_named() {
    use std::os::unix::fs::symlink;

    let space = Workspace::with(&[("m/sub/a.sqf", ""), ("library/b.sqf", ""), ("outside.sqf", "(")]);
    for (target, link) in
        [("..", "sub/loop"), ("..", "up"), ("../library", "lib"), ("self.sqf", "self.sqf"), ("/dev/null", "device.sqf")]
    {
        symlink(target, space.path("m").join(link)).unwrap();
    }
    let parts = ["`device.sqf` is not an ordinary file", "2 scripts compiled, 1 failed"];
    space.tickscope("check m").assert_prints(1, &parts);
}

#[cfg(unix)]
#[test]
fn a_dangling_link_is_passed_over_and_a_gitignore_hides_nothing() {
    let files = [("m/init.sqf", "execVM 'lib/a.sqf'"), ("m/lib/a.sqf", "hint 'a'"), ("m/.git/b.sqf", "(")];
    let space = Workspace::with(&files);
    ["m/.gitignore", "m/.ignore"].iter().for_each(|path| space.write(path, "lib\n*.sqf\n"));
    for (target, link) in [("nowhere", "gone.sqf"), ("lib", "alias")] {
        std::os::unix::fs::symlink(target, space.path("m").join(link)).unwrap();
    }
    assert_eq!(space.tickscope("run m --json").log(), ["a"]);
    space.tickscope("check m").assert_prints(0, &["2 scripts compiled"]);
}

#[test]
fn a_denied_finding_fails_the_run() {
    let space = Workspace::with(&[("a.sqf", "isNil { 50 call TS_fnc_work };")]);
    let evidence = "Frame 1 took 66.0 ms instead of 20.0 ms. Its longest turn was 50.0 ms, by a.sqf";
    space.tickscope("run a.sqf --deny race").assert_prints(0, &["[frame-spike]", evidence, "1 finding"]);
    let report = space.tickscope("run a.sqf --json --deny race,frame-spike").report(1);
    assert_eq!(report["findings"][0]["message"], evidence);
    space.tickscope("run a.sqf --deny spike").assert_refused("frame-spike");
}

#[test]
fn the_trace_has_an_event_for_each_turn() {
    let space = Workspace::with(&[("a.sqf", r#"scriptName "say ""hi"""; 7 call TS_fnc_work;"#)]);
    space.tickscope("run a.sqf --json --trace out.json").report(0);
    let trace: serde_json::Value = serde_json::from_slice(&std::fs::read(space.path("out.json")).unwrap()).unwrap();
    let turns: Vec<_> = trace["traceEvents"].as_array().unwrap().iter().filter(|event| event["ph"] == "X").collect();
    assert_eq!(turns.iter().map(|turn| turn["ts"].as_f64().unwrap()).collect::<Vec<_>>(), [0.0, 20_000.0, 40_000.0]);
    assert_eq!(json!([turns[0]["name"], turns[0]["dur"]]), json!(["say \"hi\"", 3000.0]));
    space.tickscope("run a.sqf --trace missing/out.json").assert_refused("cannot be written");
}
