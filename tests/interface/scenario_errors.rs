use tickscope::limits::{FILE_BYTES, SCENARIO_BYTES};
use tickscope::scenario::{Position, Scenario};

/// `¦` marks where the error must point.
#[track_caller]
fn refused(marked: &str, part: &str) {
    let error = Scenario::from_json(&marked.replace('¦', "")).unwrap_err();
    assert!(error.to_string().contains(part), "no {part:?} in: {error}");
    let lines: Vec<_> = marked.split_once('¦').unwrap().0.split('\n').collect();
    let position = Position { line: lines.len() as u32, column: lines[lines.len() - 1].chars().count() as u32 + 1 };
    assert_eq!(error.position, Some(position), "{error}");
}

#[track_caller]
fn key_refused(marked: &str, part: &str) {
    refused(&format!("{{\"version\": 1,\r\n\"files\": {{\"é.sqf\": \"\"}}, {marked}}}"), part);
}

fn folder(files: &[(&str, &str)]) -> Result<Scenario, String> {
    let files = files.iter().map(|&(path, text)| (path.into(), text.into()));
    Scenario::from_folder(files).map_err(|error| error.to_string())
}

#[test]
fn only_version_and_files_are_required() {
    let scenario = Scenario::from_json("\u{feff} {\"files\": {\"a.sqf\": \"x\"}, \"version\": 1}\n").unwrap();
    assert_eq!(scenario, Scenario::from_files([("a.sqf", "x")]));
    assert_eq!((scenario.fps, scenario.frames, scenario.seed), (50.0, 600, 1));
    refused(r#"¦{"files": {}}"#, "the key `version` is missing");
    refused(r#"¦{"version": 1}"#, "the key `files` is missing");
}

#[test]
fn a_key_or_an_action_for_the_other_engine_is_refused() {
    key_refused(r#""zquest": ¦{"rules": "source"}"#, "for the engine `zquest`, and the scenario's is `arma`");
    key_refused(r#""actions": [{"frame": 9, "fps": 5}, ¦{"frame": 1, "warp": true}]"#, "actions[1]: this is for");
    key_refused(r#""engine": "zquest", "actions": [¦{"frame": 1, "console": ""}]"#, "for the engine `arma`");
}

#[test]
fn zquests_values_are_checked() {
    key_refused(r#""actions": [{"frame": 1, "hold": ["a", ¦"rigth"]}]"#, "did you mean `right`?");
    key_refused(r#""actions": [{"frame": 1, "suspend": ¦"susptGUY"}]"#, "did you mean `susptGUYS`?");
    key_refused(r#""zquest": {"questRules": [¦"qr_MSG_FREEZE"]}"#, "did you mean `qr_MSGFREEZE`?");
    key_refused(r#""zquest": {"slots": [{"script": "A", "position": ¦[1]}]}"#, "expected `[x, y]`");
    key_refused(r#""zquest": {"slots": [{"script": "A", "count": ¦999}]}"#, "from 0 to 256");
}

#[test]
fn the_world_and_the_hordes_values_are_checked() {
    key_refused(r#""arma": {"world": {"terrain": ¦"iland"}}"#, "did you mean `island`?");
    key_refused(r#""arma": {"world": {"players": [¦[1, 2, 3]]}}"#, "expected `[x, y]`");
    key_refused(r#""arma": {"world": {"killRate": ¦-1}}"#, "from 0 to 1,000");
    let create = |options: &str| format!(r#""actions": [{{"frame": 1, "horde": "create", "options": {{{options}}}}}]"#);
    key_refused(&create(r#"¦"wavesize": 1"#), "did you mean `waveSize`?");
    key_refused(&create(r#""waves": ¦1.5"#), "options.waves: expected a whole number from 0 to 1000");
    key_refused(&create(r#""flightTime": ¦0"#), "a number from 0.1 to 120 s");
    key_refused(&create(r#""pool": ¦"A=-1""#), "cannot be negative");
    key_refused(r#""actions": [¦{"frame": 1, "horde": "create"}]"#, "the key `position` is missing");
    key_refused(r#""actions": [¦{"frame": 1, "horde": "stop"}]"#, "the key `controller` is missing");
    key_refused(r#""actions": [¦{"frame": 1, "kill": 2, "options": {}}]"#, "`options` goes only with");
}

#[test]
fn a_newer_version_is_told_before_its_new_keys() {
    refused(r#"{"weather": "rain", "version": ¦2}"#, "made by a newer Tickscope");
}

#[test]
fn an_unknown_name_is_given_the_nearest_known_one_at_any_depth() {
    refused(r#"{¦"verison": 1}"#, "did you mean `version`?");
    key_refused(r#"¦"FPS": 30"#, "unknown key `FPS`; did you mean `fps`?");
    key_refused(r#""arma": {¦"cpu_scale": 2}"#, "arma: unknown key `cpu_scale`; did you mean `cpuScale`?");
    key_refused(r#""arma": {¦"newScriptsGoTo": 2}"#, "the nearest is `newScripts`; use `mode`, ");
    key_refused(
        r#""actions": [{"frame": 1, ¦"consol": ""}]"#,
        "actions[0]: unknown key `consol`; did you mean `console`?",
    );
    key_refused(
        r#""arma": {"budget": ¦"perscript"}"#,
        "arma.budget: unknown value `perscript`; did you mean `perScript`?",
    );
    key_refused(r#""entry": ¦"e.sqf""#, "there is no script `e.sqf`; did you mean `é.sqf`?");
}

#[test]
fn a_wrong_type_says_what_was_expected() {
    refused("¦[1]", "expected an object in braces, found a list");
    refused(r#"{"version": 1, "files": {"a.sqf": ¦["x"]}}"#, "files.a.sqf: expected text in quotes, found a list");
    key_refused(r#""fps": ¦"50""#, r#"fps: expected a number, found "50""#);
    key_refused(r#""frames": ¦1.5"#, "frames: expected a whole number, found 1.5");
    key_refused(r#""actions": ¦{}"#, "expected a list");
    key_refused(r#""arma": {"ties": ¦true}"#, "expected `created` or `shuffled`, found true");
    key_refused(r#""seed": 1, ¦"seed": 2"#, "given twice");
}

#[test]
fn a_number_out_of_range_is_told_the_range() {
    key_refused(r#""fps": ¦1001"#, "fps: expected a frame rate from 1 to 1,000");
    key_refused(r#""frames": ¦4294967296"#, "at most 4294967295");
    key_refused(r#""seed": ¦-1"#, "not negative");
    key_refused(r#""arma": {"backgroundLoad": ¦1001}"#, "scripts from 0 to 1,000");
    key_refused(r#""arma": {"cpuScale": ¦0}"#, "from 0.001 to 1,000");
    key_refused(r#""arma": {"headroomMs": ¦1e999}"#, "finite");
    key_refused(r#""arma": {"costs": {"hint": ¦-1}}"#, "arma.costs.hint: expected a finite time that is not negative");
    key_refused(r#""actions": [{"frame": ¦0, "fps": 5}]"#, "frames count from 1");
    key_refused(r#""actions": [{"frame": 1, "fps": ¦0.5}]"#, "actions[0].fps: expected a frame rate");
}

#[test]
fn an_action_needs_a_frame_and_one_verb() {
    key_refused(r#""actions": [{"frame": 1, "fps": 5}, ¦{"frame": 1}]"#, "actions[1]: this action does nothing");
    key_refused(r#""actions": [¦{"frame": 1, "fps": 5, "console": ""}]"#, "both `console` and `fps`");
    key_refused(r#""actions": [¦{"fps": 5}]"#, "`frame` is missing");
    key_refused(r#""actions": [¦{"frame": 1, "fps": 5, "machine": "client"}]"#, "only with `console`");
}

#[test]
fn actions_are_sorted_by_frame_and_keep_their_order_within_one() {
    let with = |actions| Scenario::from_json(&format!(r#"{{"version": 1, "files": {{}}, "actions": [{actions}]}}"#));
    assert_eq!(
        with(r#"{"frame": 9, "fps": 3}, {"frame": 2, "fps": 1}, {"frame": 9, "fps": 2}"#).unwrap(),
        with(r#"{"frame": 2, "fps": 1}, {"frame": 9, "fps": 3}, {"frame": 9, "fps": 2}"#).unwrap(),
    );
}

#[test]
fn broken_json_is_pointed_at() {
    refused("¦", "it ends too soon");
    refused("{\"version\": 1¦\n", "it ends too soon");
    key_refused(r#""fps": 30,¦"#, "remove the last comma");
    key_refused("¦// slow\n", "JSON has no comments");
    key_refused("¦“fps”: 30", "straight double quotes");
    key_refused(r#""entry": "ai\¦patrol.sqf""#, "write a backslash as");
    key_refused(&format!(r#""fps": ¦{}{}"#, "[".repeat(100_000), "]".repeat(100_000)), "found a list");
}

#[test]
fn two_paths_to_one_file_are_refused() {
    refused(
        r#"{"version": 1, "files": {"ai/a.sqf": "", ¦"AI\\A.sqf": ""}}"#,
        r"`ai/a.sqf` and `AI\A.sqf` are one file",
    );
    refused(r#"{"version": 1, "files": {"a.sqf": "", ¦"a.sqf": ""}}"#, "given twice");
    assert!(folder(&[("a.sqf", ""), ("A.sqf", "")]).unwrap_err().contains("are one file"));
}

#[test]
fn the_size_limits_are_named() {
    let largest = " ".repeat(FILE_BYTES);
    assert!(folder(&[("a.sqf", &largest)]).is_ok());
    refused(&format!(r#"{{"version": 1, "files": {{¦"a.sqf": "{largest} "}}}}"#), "`a.sqf` is over the 2 MB limit");
    let endless = (0..).map(|index| (format!("{index}.sqf"), largest.clone()));
    assert!(Scenario::from_folder(endless).unwrap_err().message.contains("32 MB limit"));
    assert!(Scenario::from_json(&" ".repeat(SCENARIO_BYTES + 1)).unwrap_err().message.contains("32 MB limit"));
}

#[test]
fn a_folder_takes_its_settings_and_sorts_its_files() {
    let scenario = folder(&[("b.sqf", ""), ("Scenario.json", r#"{"version": 1, "seed": 7}"#), ("a.sqf", "")]).unwrap();
    assert_eq!(scenario.files.keys().collect::<Vec<_>>(), ["a.sqf", "b.sqf"]);
    assert_eq!(scenario.seed, 7);
    let error = folder(&[("scenario.json", r#"{"version": 1, "files": {}}"#)]).unwrap_err();
    assert!(error.contains("line 1, column 25: files: a folder's settings cannot hold files"), "{error}");
}
