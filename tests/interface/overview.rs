use serde_json::Value;

use crate::workspace::Workspace;

const INIT: &str = "work = { for '_i' from 1 to 500 do { x = _i } };\ncall work;
call X_fnc_a; call X_fnc_b; call X_fnc_c; hint str missing;\nwaitUntil { visibleMap };";

fn printed(space: &Workspace, arguments: &str) -> String {
    String::from_utf8(space.command(arguments).output().unwrap().stdout).unwrap()
}

#[test]
fn only_a_larger_project_is_given_an_overview_unasked() {
    let space = Workspace::with(&[("m/init.sqf", INIT)]);
    assert!(!printed(&space, "run m").contains("Overview"));
    let parts = [
        "Overview of server",
        "its init scripts have not all ended",
        "for { visibleMap } at init.sqf:4",
        "    work ",
        "Stand-ins that mattered: 1 of 4",
        "visibleMap  decided a wait at init.sqf:4",
    ];
    space.tickscope("run m --overview").assert_prints(1, &parts);
    (1..8).for_each(|number| space.write(&format!("m/{number}.sqf"), ""));
    space.tickscope("run m --trace t.json").assert_prints(1, &parts);

    let trace: Value = serde_json::from_slice(&std::fs::read(space.path("t.json")).unwrap()).unwrap();
    let flame = trace["traceEvents"].as_array().unwrap().iter().filter(|event| event["tid"] == 3);
    let flame: Vec<_> = flame.map(|it| format!("{} {}", it["ph"], it["name"]).replace('"', "")).collect();
    assert_eq!(flame[..4], ["M thread_name", "B init.sqf", "B work", "E work"]);
    assert_eq!(flame.last().unwrap(), "E init.sqf");
}

#[test]
fn many_notes_are_folded_after_the_errors() {
    let space = Workspace::with(&[("init.sqf", INIT)]);
    let text = printed(&space, "run init.sqf");
    assert!(text.starts_with("error") && !text.contains("X_fnc_a is a stand-in"), "{text}");
    assert!(text.contains("note: This waitUntil tests visibleMap") && text.contains("5 notes are folded"), "{text}");
    assert!(printed(&space, "run init.sqf --notes").contains("X_fnc_a is a stand-in"));
}
